//! Taking over the terminal, and giving it back on every way out.

use std::io;
use std::panic;

use anyhow::{Context, Result};
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use ratatui::{DefaultTerminal, Frame};

pub struct Screen(DefaultTerminal);

impl Screen {
    pub fn open() -> Result<Self> {
        // Ratatui's own panic hook leaves raw mode and the alternate screen, then calls this one.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            release_pointers();
            report(info);
        }));
        let screen = Self(ratatui::try_init().context("cannot use the terminal")?);
        execute!(io::stdout(), EnableMouseCapture)?;
        Ok(screen)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> Result<()> {
        self.0.draw(paint).context("cannot draw on the terminal")?;
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        release_pointers();
        // If this fails the terminal is gone, and there is nowhere to say so.
        let _ = ratatui::try_restore();
    }
}

fn release_pointers() {
    let _ = execute!(io::stdout(), DisableMouseCapture, Show);
}
