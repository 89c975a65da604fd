//! Following one search by the host's clock: its `progress=` lines, and whether it is to stop.

use std::sync::Mutex;
use std::time::Duration;

use slide::protocol::ProgressLines;
use slide::{Format, Progress, Watcher};

use crate::host;

pub struct Reporter {
    lines: Option<Mutex<ProgressLines>>,
    /// A later line of the same script is a `stop`.
    is_stopped: bool,
    began: Duration,
}

impl Reporter {
    pub fn new(format: Format, interval: Option<Duration>, is_stopped: bool) -> Self {
        Self {
            lines: interval.map(|it| ProgressLines::new(format, it).into()),
            is_stopped,
            began: host::now(),
        }
    }
}

impl Watcher for Reporter {
    fn report(&self, progress: Progress) {
        if let Some(Ok(mut lines)) = self.lines.as_ref().map(Mutex::lock) {
            lines.report(progress);
        }
    }

    fn is_cancelled(&self) -> bool {
        if let Some(Ok(mut lines)) = self.lines.as_ref().map(Mutex::lock)
            && let Some(line) = lines.line(host::now() - self.began)
        {
            host::write(line.as_bytes());
        }
        self.is_stopped || host::is_stopped()
    }

    fn now(&self) -> Option<Duration> {
        Some(host::now())
    }
}
