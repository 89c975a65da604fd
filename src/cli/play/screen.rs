//! Taking over the terminal, and giving it back on every way out.

use std::io;
use std::panic;

use anyhow::{Context, Result};
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::{DefaultTerminal, Frame, Terminal};

/// The terminal, while it is taken over.
pub struct Screen(Option<DefaultTerminal>);

impl Screen {
    pub fn open() -> Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
        let mut screen = Self(None);
        screen.take_over()?;
        Ok(screen)
    }

    /// Takes the terminal afresh, whatever was done to it meanwhile. The next frame is drawn whole.
    pub fn take_over(&mut self) -> Result<()> {
        self.give_back();
        let mut take = || {
            self.0 = Some(Terminal::new(CrosstermBackend::new(io::stdout()))?);
            terminal::enable_raw_mode()?;
            execute!(
                io::stdout(),
                EnterAlternateScreen,
                Clear(ClearType::All),
                EnableMouseCapture
            )
        };
        take().context("cannot use the terminal")
    }

    pub fn give_back(&mut self) {
        if let Some(terminal) = self.0.take() {
            restore();
            // Dropped on a terminal that is gone, it would panic as it complained to standard error.
            std::mem::forget(terminal);
        }
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> Result<()> {
        let drawn = self.0.as_mut().map(|terminal| terminal.draw(paint));
        drawn.transpose().context("cannot draw on the terminal")?;
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.give_back();
    }
}

/// If this fails the terminal is gone, and there is nowhere to say so.
fn restore() {
    let _ = execute!(
        io::stdout(),
        DisableMouseCapture,
        LeaveAlternateScreen,
        Show
    );
    let _ = terminal::disable_raw_mode();
}
