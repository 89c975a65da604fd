//! Following one search by the host's clock: its `progress=` lines, and whether it is to stop.

use std::sync::Mutex;
use std::time::Duration;

use slide::{Format, Progress, Watcher};

use crate::host;

pub struct Reporter {
    format: Format,
    interval: Option<Duration>,
    /// A later line of the same script is a `stop`.
    is_stopped: bool,
    began: Duration,
    news: Mutex<News>,
}

#[derive(Default)]
struct News {
    latest: Option<Progress>,
    /// How many intervals had passed at the last line.
    intervals: u128,
}

impl Reporter {
    pub fn new(format: Format, interval: Option<Duration>, is_stopped: bool) -> Self {
        Self {
            format,
            interval,
            is_stopped,
            began: host::now(),
            news: Mutex::default(),
        }
    }

    /// The line that is due, if any is.
    fn line(&self) -> Option<Vec<u8>> {
        let (interval, mut news) = (self.interval?, self.news.lock().ok()?);
        let time = host::now() - self.began;
        let intervals = time.as_nanos() / interval.as_nanos();
        (std::mem::replace(&mut news.intervals, intervals) < intervals).then_some(())?;
        let mut line = Vec::new();
        let written = self.format.write_progress(&mut line, time, news.latest);
        written.ok().map(|()| line)
    }
}

impl Watcher for Reporter {
    fn report(&self, progress: Progress) {
        if let Ok(mut news) = self.news.lock() {
            news.latest = Some(progress);
        }
    }

    fn is_cancelled(&self) -> bool {
        if let Some(line) = self.line() {
            host::write(&line);
        }
        self.is_stopped || host::is_stopped()
    }

    fn now(&self) -> Option<Duration> {
        Some(host::now())
    }
}
