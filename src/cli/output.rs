//! Standard output, and what it can show.

use std::io::{self, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};

pub const CANNOT_WRITE: &str = "cannot write the output";

/// Writes all that a subcommand has to say.
pub fn print(text: impl AsRef<[u8]>) -> Result<ExitCode> {
    flush_after(io::stdout().write_all(text.as_ref()))
}

/// Ends a subcommand, which has succeeded only if all that it has `written` can be flushed.
pub fn flush_after(written: io::Result<()>) -> Result<ExitCode> {
    let flushed = written.and_then(|()| io::stdout().flush());
    flushed.map(|()| ExitCode::SUCCESS).context(CANNOT_WRITE)
}

/// Whether the output gets colour, by the same rules as `--help`.
pub fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// The columns of the process's terminal, if it has one that tells.
pub fn terminal_width() -> Option<u16> {
    let (columns, _) = ratatui::crossterm::terminal::size().ok()?;
    (columns > 0).then_some(columns)
}
