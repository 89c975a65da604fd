//! Following one search: its `progress=` lines, its spinner, and whether it is to stop.

use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use slide::{Format, Progress, Watcher};

use crate::cli::monitor::Monitor;

pub struct Reporter<'a> {
    monitor: Monitor<'a>,
    stop: &'a AtomicBool,
    /// Called whenever the search asks whether to stop.
    look_ahead: &'a (dyn Fn() + Sync),
    ticker: Option<Mutex<Ticker>>,
}

/// Writes a line of progress at each interval.
pub struct Ticker {
    format: Format,
    interval: Duration,
    began: Instant,
    due: Duration,
    latest: Option<Progress>,
}

impl Ticker {
    pub fn new(format: Format, interval: Duration) -> Self {
        Self {
            format,
            interval,
            began: Instant::now(),
            due: interval,
            latest: None,
        }
    }

    /// The line that is due, if any is.
    fn line(&mut self) -> Option<Vec<u8>> {
        let time = Some(self.began.elapsed()).filter(|&time| time >= self.due)?;
        // Lines that were missed are not made up for.
        while self.due <= time {
            self.due += self.interval;
        }
        let mut line = Vec::new();
        self.format
            .write_progress(&mut line, time, self.latest)
            .ok()?;
        Some(line)
    }
}

impl<'a> Reporter<'a> {
    pub fn new(
        monitor: Monitor<'a>,
        stop: &'a AtomicBool,
        look_ahead: &'a (dyn Fn() + Sync),
        ticker: Option<Ticker>,
    ) -> Self {
        let ticker = ticker.map(Mutex::new);
        Self {
            monitor,
            stop,
            look_ahead,
            ticker,
        }
    }
}

impl Watcher for Reporter<'_> {
    fn report(&self, progress: Progress) {
        self.monitor.report(progress);
        if let Some(Ok(mut ticker)) = self.ticker.as_ref().map(Mutex::lock) {
            ticker.latest = Some(progress);
        }
    }

    fn is_cancelled(&self) -> bool {
        (self.look_ahead)();
        if let Some(Ok(mut ticker)) = self.ticker.as_ref().map(Mutex::try_lock)
            && let Some(line) = ticker.line()
            && self
                .monitor
                .beside(|| io::stdout().write_all(&line))
                .is_err()
        {
            // Writing the reply will fail too, and say why.
            return true;
        }
        self.monitor.is_cancelled() || self.stop.load(Ordering::Relaxed)
    }
}
