//! Everything that touches the process: flags, files, the terminal and the exit status.

mod batch;
mod board_file;
mod flags;
mod monitor;
mod play;
mod render;
mod session;
mod setup;
#[cfg(unix)]
mod signals;
mod tables;
mod wording;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::CommandFactory;

pub use self::flags::Flags;
use self::flags::Mode;

const CANNOT_WRITE: &str = "cannot write the output";

pub fn run(flags: Flags) -> Result<ExitCode> {
    #[cfg(unix)]
    {
        signals::survive_file_size_limit()?;
        // The screen has a terminal to put back first, and a build is wanted for its file.
        if !matches!(flags.mode, Some(Mode::Play(_) | Mode::Tables(_))) {
            signals::end_with_output();
        }
    }
    match flags.mode {
        None => session::run(flags.session),
        Some(Mode::Solve(flags)) => batch::solve(flags),
        Some(Mode::Hint(flags)) => batch::hint(flags),
        Some(Mode::Review(flags)) => batch::review(flags),
        Some(Mode::Deal(flags)) => batch::deal(flags),
        Some(Mode::Play(flags)) => play::run(flags),
        Some(Mode::Render(flags)) => render::run(flags),
        Some(Mode::Tables(task)) => tables::run(task),
        Some(Mode::Completions { shell }) => {
            // `generate` panics if its writer fails, and a Vec never does.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Flags::command(), "slide", &mut script);
            io::stdout().write_all(&script).context(CANNOT_WRITE)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
