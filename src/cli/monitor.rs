//! Progress on standard error, for work that lasts long enough to want it.

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use slide::{Progress, Watcher};

/// Shorter work is over before anyone could read about it.
const QUIET_TIME: Duration = Duration::from_millis(400);

/// A spinner that clears itself when dropped. Where standard error is no terminal there is none.
pub struct Monitor<'a> {
    interrupt: &'a AtomicBool,
    spinner: Option<ProgressBar>,
    began: Instant,
    revealed: Once,
}

impl<'a> Monitor<'a> {
    pub fn new(interrupt: &'a AtomicBool) -> Self {
        let spinner = io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed} {prefix}{wide_msg}");
            ProgressBar::hidden()
                .with_style(style.expect("the template is valid"))
                .with_message("searching")
                .with_finish(ProgressFinish::AndClear)
        });
        Self {
            interrupt,
            spinner,
            began: Instant::now(),
            revealed: Once::new(),
        }
    }

    /// Writes a batch's next reply without tearing the spinner, and counts it.
    pub fn reply<T>(&self, done: u64, write: impl FnOnce() -> T) -> T {
        if let Some(spinner) = self.spinner() {
            spinner.set_prefix(format!("{done} done; "));
        }
        self.beside(write)
    }

    /// Writes to the output without tearing the spinner.
    pub fn beside<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.spinner() {
            Some(spinner) if io::stdout().is_terminal() => spinner.suspend(write),
            _ => write(),
        }
    }

    /// Takes the spinner off the screen for good.
    pub fn clear(&self) {
        self.revealed.call_once(|| ());
        if let Some(spinner) = &self.spinner {
            spinner.finish_and_clear();
        }
    }

    fn spinner(&self) -> Option<&ProgressBar> {
        let spinner = self.spinner.as_ref()?;
        if !self.revealed.is_completed() && self.began.elapsed() > QUIET_TIME {
            self.revealed.call_once(|| {
                spinner.set_draw_target(ProgressDrawTarget::stderr());
                spinner.enable_steady_tick(Duration::from_millis(120));
            });
        }
        Some(spinner)
    }
}

impl Watcher for Monitor<'_> {
    fn report(&self, progress: Progress) {
        if let Some(spinner) = self.spinner() {
            spinner.set_message(describe(progress));
        }
    }

    fn is_cancelled(&self) -> bool {
        // Reports can be far apart, but this is asked all the time.
        self.spinner();
        self.interrupt.load(Ordering::Relaxed)
    }
}

pub fn describe(progress: Progress) -> String {
    match progress {
        // The searches that follow a build may all be too short to report anything.
        Progress::Building { percent: 100, .. } => "searching".to_owned(),
        Progress::Building { size, percent, .. } => {
            format!("building the {size} tables: {percent}%")
        }
        Progress::Searching {
            bound,
            steps,
            wanted_tables,
            ..
        } => {
            let advice =
                wanted_tables.map(|size| format!("; `slide tables build {size}` is faster"));
            format!(
                "shortest is {bound} to {steps} steps{}",
                advice.unwrap_or_default()
            )
        }
        _ => "working".to_owned(),
    }
}
