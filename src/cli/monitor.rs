//! Progress on standard error, for work that lasts long enough to need it.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use slide::{Progress, Watcher};

use super::wording;

/// Shorter work is over before anyone could read about it.
const QUIET_TIME: Duration = Duration::from_millis(400);
const FRAME_TIME: Duration = Duration::from_millis(100);

/// A status line, with a spinner or a bar, that clears itself when dropped.
pub struct Monitor<'a> {
    interrupt: Option<&'a AtomicBool>,
    /// `None` unless standard error is a terminal.
    line: Option<ProgressBar>,
    began: Instant,
    shown: Once,
}

impl<'a> Monitor<'a> {
    /// `interrupt` cancels the work, and is set by Ctrl-C. Without one, Ctrl-C ends the process.
    pub fn new(interrupt: Option<&'a AtomicBool>) -> Self {
        let hidden = || ProgressBar::hidden().with_message("searching");
        Self {
            interrupt,
            line: io::stderr().is_terminal().then(hidden),
            began: Instant::now(),
            shown: Once::new(),
        }
    }

    /// Shows a bar, if the batch's `length` is known. That is only called if there is a terminal.
    pub fn with_bar(self, length: impl FnOnce() -> Option<u64>) -> Self {
        if let Some(line) = &self.line
            && let Some(length) = length()
        {
            line.set_length(length);
        }
        self
    }

    /// Shows how many replies are `done`, and how far along the bar that is.
    pub fn count(&self, done: u64, position: u64) {
        if let Some(line) = self.line() {
            line.set_position(position);
            line.set_prefix(format!("{done} done; "));
        }
    }

    /// Takes the status line off the screen while something is written to standard output.
    pub fn beside<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.line() {
            Some(line) if io::stdout().is_terminal() => line.suspend(write),
            _ => write(),
        }
    }

    /// Takes the status line off the screen for good.
    pub fn clear(&self) {
        self.shown.call_once(|| ());
        if let Some(line) = &self.line {
            line.finish_and_clear();
        }
    }

    /// The status line, which appears at the first call after the quiet time.
    fn line(&self) -> Option<&ProgressBar> {
        let line = self.line.as_ref()?;
        if !self.shown.is_completed() && self.began.elapsed() > QUIET_TIME {
            self.shown.call_once(|| {
                #[cfg(unix)]
                if self.interrupt.is_none() {
                    clear_on_signals();
                }
                show(line.clone());
            });
        }
        Some(line)
    }
}

impl Watcher for Monitor<'_> {
    fn report(&self, progress: Progress) {
        if let Some(line) = self.line() {
            line.set_message(wording::progress(progress));
        }
    }

    fn is_cancelled(&self) -> bool {
        // Reports can be far apart, but this is called all the time.
        self.line();
        self.interrupt.is_some_and(|it| it.load(Ordering::Relaxed))
    }
}

impl Drop for Monitor<'_> {
    fn drop(&mut self) {
        self.clear();
    }
}

fn show(line: ProgressBar) {
    // The `\r` leaves the cursor at the start of the line. At its end, the echo of Ctrl-C would wrap
    // to a new line, and the old one would never be cleared.
    let template = match line.length() {
        Some(_) => "{bar:24} {percent:>3}% {time} {prefix}{wide_msg}\r",
        None => "{spinner} {time} {prefix}{wide_msg}\r",
    };
    let time = |state: &ProgressState, out: &mut dyn Write| {
        let _ = out.write_str(&wording::roughly(state.elapsed()));
    };
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    line.set_style(style.with_key("time", time));
    line.set_draw_target(ProgressDrawTarget::stderr());
    // `enable_steady_tick` would panic if the system refused its thread, as under a memory limit.
    let _ = thread::Builder::new().spawn(move || {
        while !line.is_finished() {
            line.tick();
            thread::sleep(FRAME_TIME);
        }
    });
}

/// From now on, a signal that ends the process clears the status line first.
#[cfg(unix)]
fn clear_on_signals() {
    use ratatui::crossterm::execute;
    use ratatui::crossterm::style::Print;
    use ratatui::crossterm::terminal::{Clear, ClearType};
    use signal_hook::consts::{SIGINT, SIGTERM};

    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| {
        // If this fails, the line only stays on the screen.
        let _ = super::signals::clean_up_on(&[SIGINT, SIGTERM], || {
            // The lock is never released, so no later frame is drawn.
            std::mem::forget(io::stderr().lock());
            execute!(io::stderr(), Print('\r'), Clear(ClearType::CurrentLine))
        });
    });
}
