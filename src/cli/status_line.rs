//! One line on standard error that shows some work going on.
//!
//! The cursor stays at its start. At its end, the echo of Ctrl-C would open a new line, and the old
//! one would never be cleared.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::crossterm::queue;
use ratatui::crossterm::style::Print;
use ratatui::crossterm::terminal::{Clear, ClearType};

use super::{environment, output, wording};

const FRAME: Duration = Duration::from_millis(100);
const SPINNER: [char; 8] = ['⠁', '⠂', '⠄', '⡀', '⢀', '⠠', '⠐', '⠈'];
const BAR_WIDTH: usize = 24;

#[derive(Clone, Default)]
pub struct StatusLine(Arc<Mutex<Status>>);

#[derive(Default)]
pub struct Status {
    pub message: String,
    /// How many replies a batch has written.
    pub done: Option<u64>,
    /// With a length, a bar takes the spinner's place.
    pub position: u64,
    pub length: Option<u64>,
    is_drawn: bool,
    is_over: bool,
}

impl StatusLine {
    pub fn is_possible() -> bool {
        io::stderr().is_terminal() && !environment::is_dumb_terminal()
    }

    pub fn status(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Draws it again and again until its end, with the time since the work `began`.
    pub fn show(&self, began: Instant) {
        let line = self.clone();
        // If the system refuses the thread, the work only goes on unseen.
        let _ = thread::Builder::new().spawn(move || {
            while line.status().draw(began.elapsed()) {
                thread::sleep(FRAME);
            }
        });
    }

    /// Keeps it off the screen while something else is written.
    pub fn beside<T>(&self, write: impl FnOnce() -> T) -> T {
        let mut status = self.status();
        status.wipe();
        write()
    }

    pub fn end(&self) {
        let mut status = self.status();
        status.is_over = true;
        status.wipe();
    }

    /// From now on, a signal that ends the process clears the line first.
    pub fn wipe_on_signals() {
        #[cfg(unix)]
        {
            static ONCE: std::sync::Once = std::sync::Once::new();
            ONCE.call_once(|| {
                // If this fails, the line only stays on the screen.
                let _ = super::signals::before_interruption(|| {
                    // The lock is never given back, so no later frame is drawn.
                    std::mem::forget(io::stderr().lock());
                    overwrite("")
                });
            });
        }
    }
}

impl Status {
    /// Returns whether there is any use in drawing it again.
    fn draw(&mut self, elapsed: Duration) -> bool {
        if self.is_over {
            return false;
        }
        self.is_drawn = true;
        overwrite(&self.text(elapsed, output::terminal_width().unwrap_or(80))).is_ok()
    }

    fn wipe(&mut self) {
        if std::mem::take(&mut self.is_drawn) {
            let _ = overwrite("");
        }
    }

    /// It leaves the last column free, where a terminal would wrap.
    fn text(&self, elapsed: Duration, columns: u16) -> String {
        let head = match self.length {
            Some(length) => {
                let percent =
                    (100 * u128::from(self.position) / u128::from(length.max(1))).min(100);
                let full = "█".repeat(BAR_WIDTH * percent as usize / 100);
                format!("{full:░<BAR_WIDTH$} {percent:>3}%")
            }
            None => {
                SPINNER[(elapsed.as_millis() / FRAME.as_millis()) as usize % SPINNER.len()].into()
            }
        };
        let done = self
            .done
            .map_or_else(String::new, |it| format!("{it} done; "));
        let text = format!(
            "{head} {} {done}{}",
            wording::roughly(elapsed),
            self.message
        );
        text.chars()
            .take(columns.saturating_sub(1).into())
            .collect()
    }
}

fn overwrite(text: &str) -> io::Result<()> {
    let mut frame = Vec::new();
    queue!(
        frame,
        Print('\r'),
        Print(text),
        Clear(ClearType::UntilNewLine),
        Print('\r')
    )?;
    io::stderr().write_all(&frame)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_a_spinner_or_a_bar_and_fits_the_terminal() {
        let mut status = Status {
            message: "searching".into(),
            ..Status::default()
        };
        let elapsed = Duration::from_millis(3_300);
        assert_eq!(status.text(elapsed, 80), "⠂ 3 s searching");
        assert_eq!(status.text(elapsed, 10), "⠂ 3 s sea");
        (status.done, status.position, status.length) = (Some(7), 1, Some(4));
        let bar = "██████░░░░░░░░░░░░░░░░░░";
        assert_eq!(
            status.text(elapsed, 80),
            format!("{bar}  25% 3 s 7 done; searching")
        );
        (status.position, status.length) = (u64::MAX, Some(0));
        assert!(status.text(elapsed, 80).contains("█ 100% "));
    }
}
