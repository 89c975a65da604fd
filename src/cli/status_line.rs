//! The line of the terminal that a spinner is drawn on.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressDrawTarget, TermLike};
use ratatui::crossterm::terminal::{Clear, ClearType};
use ratatui::crossterm::{Command, cursor, queue};

use super::{environment, output};

/// One line on standard error, with the cursor at its start. indicatif's own target leaves the
/// cursor at its end, where the echo of Ctrl-C opens a new line, and the old one is never cleared.
#[derive(Debug, Default)]
pub struct StatusLine {
    /// What is not yet flushed.
    frame: Mutex<Vec<u8>>,
}

impl StatusLine {
    pub fn is_possible() -> bool {
        io::stderr().is_terminal() && !environment::is_dumb_terminal()
    }

    pub fn target() -> ProgressDrawTarget {
        const FRAMES_A_SECOND: u8 = 20;
        ProgressDrawTarget::term_like_with_hz(Box::new(Self::default()), FRAMES_A_SECOND)
    }

    /// From now on, a signal that ends the process clears the line first.
    pub fn wipe_on_signals() {
        #[cfg(unix)]
        {
            static ONCE: std::sync::Once = std::sync::Once::new();
            ONCE.call_once(|| {
                // If this fails, the line only stays on the screen.
                let _ = super::signals::before_interruption(|| {
                    let line = Self::default();
                    // The lock is never given back, so no later frame is drawn.
                    std::mem::forget(io::stderr().lock());
                    line.clear_line().and_then(|()| line.flush())
                });
            });
        }
    }

    fn with_frame(&self, change: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<()> {
        change(&mut self.frame.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// A terminal would take a count of 0 for 1.
    fn go<C: Command>(&self, way: fn(u16) -> C, count: usize) -> io::Result<()> {
        match count {
            0 => Ok(()),
            _ => self.with_frame(|frame| queue!(frame, way(count as u16))),
        }
    }
}

impl TermLike for StatusLine {
    fn width(&self) -> u16 {
        output::terminal_width().unwrap_or(80)
    }

    fn move_cursor_up(&self, count: usize) -> io::Result<()> {
        self.go(cursor::MoveUp, count)
    }

    fn move_cursor_down(&self, count: usize) -> io::Result<()> {
        self.go(cursor::MoveDown, count)
    }

    fn move_cursor_right(&self, count: usize) -> io::Result<()> {
        self.go(cursor::MoveRight, count)
    }

    fn move_cursor_left(&self, count: usize) -> io::Result<()> {
        self.go(cursor::MoveLeft, count)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.with_frame(|frame| writeln!(frame, "{text}"))
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.with_frame(|frame| write!(frame, "{text}"))
    }

    fn clear_line(&self) -> io::Result<()> {
        self.write_str("\r")?;
        self.with_frame(|frame| queue!(frame, Clear(ClearType::CurrentLine)))
    }

    fn flush(&self) -> io::Result<()> {
        self.write_str("\r")?;
        self.with_frame(|frame| io::stderr().write_all(&std::mem::take(frame)))
    }
}
