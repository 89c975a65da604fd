//! Progress on standard error, for work that lasts long enough to want it.

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use slide::{Progress, Watcher};

use super::status_line::StatusLine;
use super::wording;

/// Shorter work is over before anyone could read about it.
const QUIET_TIME: Duration = Duration::from_millis(400);

/// A spinner that clears itself when dropped. Where standard error cannot show it there is none.
pub struct Monitor<'a> {
    interrupt: Option<&'a AtomicBool>,
    spinner: Option<StatusLine>,
    began: Instant,
    revealed: Once,
}

impl<'a> Monitor<'a> {
    /// `interrupt` cancels the work, and is set by Ctrl-C. Without one, Ctrl-C ends the process.
    pub fn new(interrupt: Option<&'a AtomicBool>) -> Self {
        let spinner = StatusLine::is_possible().then(|| {
            let line = StatusLine::default();
            line.status().message = "searching".to_owned();
            line
        });
        Self {
            interrupt,
            spinner,
            began: Instant::now(),
            revealed: Once::new(),
        }
    }

    /// Shows a bar too, if the batch's `length` is known. That is not asked unless it is shown.
    pub fn with_bar(self, length: impl FnOnce() -> Option<u64>) -> Self {
        if let Some(spinner) = &self.spinner {
            spinner.status().length = length();
        }
        self
    }

    /// Shows how many replies are `done`, and how far along the bar that is.
    pub fn count(&self, done: u64, position: u64) {
        if let Some(spinner) = self.spinner() {
            let mut status = spinner.status();
            (status.done, status.position) = (Some(done), position);
        }
    }

    /// Writes to the output without tearing the spinner.
    pub fn beside<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.spinner() {
            Some(spinner) if io::stdout().is_terminal() => spinner.beside(write),
            _ => write(),
        }
    }

    /// Takes the spinner off the screen for good.
    pub fn clear(&self) {
        self.revealed.call_once(|| ());
        if let Some(spinner) = &self.spinner {
            spinner.end();
        }
    }

    fn spinner(&self) -> Option<&StatusLine> {
        let spinner = self.spinner.as_ref()?;
        if !self.revealed.is_completed() && self.began.elapsed() > QUIET_TIME {
            self.revealed.call_once(|| {
                if self.interrupt.is_none() {
                    StatusLine::wipe_on_signals();
                }
                spinner.show(self.began);
            });
        }
        Some(spinner)
    }
}

impl Watcher for Monitor<'_> {
    fn report(&self, progress: Progress) {
        if let Some(spinner) = self.spinner() {
            spinner.status().message = wording::progress(progress);
        }
    }

    fn is_cancelled(&self) -> bool {
        // Reports can be far apart, but this is asked all the time.
        self.spinner();
        self.interrupt.is_some_and(|it| it.load(Ordering::Relaxed))
    }
}

impl Drop for Monitor<'_> {
    fn drop(&mut self) {
        self.clear();
    }
}
