//! Standard output, and what it can show.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::environment::{is_dumb_terminal, variable};

pub const CANNOT_WRITE: &str = "cannot write the output";

/// Writes all that a subcommand has to say.
pub fn print(text: impl AsRef<[u8]>) -> Result<ExitCode> {
    let written = io::stdout().write_all(text.as_ref());
    written.map(|()| ExitCode::SUCCESS).context(CANNOT_WRITE)
}

/// Whether the output gets colour, by the same rules as `--help`.
pub fn has_colour() -> bool {
    match ["NO_COLOR", "CLICOLOR_FORCE", "CLICOLOR"].map(variable) {
        [Some(_), ..] => false,
        [_, Some(force), _] if force != "0" => true,
        [.., Some(wish)] => wish != "0" && io::stdout().is_terminal(),
        _ => !is_dumb_terminal() && io::stdout().is_terminal(),
    }
}

/// The columns of the process's terminal, if it has one that tells.
pub fn terminal_width() -> Option<u16> {
    let (columns, _) = ratatui::crossterm::terminal::size().ok()?;
    (columns > 0).then_some(columns)
}
