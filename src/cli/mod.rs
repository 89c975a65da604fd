//! Everything that touches the process: flags, files, the terminal and the exit status.

mod batch;
mod board_file;
mod environment;
mod flags;
mod input;
mod manual;
pub mod memory;
mod monitor;
mod output;
mod play;
mod render;
mod session;
mod setup;
mod signals;
mod tables;
mod wording;

use std::process::ExitCode;

use anyhow::Result;

pub use self::flags::Flags;
use self::flags::Mode;

pub fn run(parsed: Result<Flags, clap::Error>) -> Result<ExitCode> {
    #[cfg(unix)]
    signals::survive_file_size_limit()?;
    let flags = match parsed {
        Ok(flags) => flags,
        Err(wrong_flag) if wrong_flag.use_stderr() => wrong_flag.exit(),
        // `--help` or `--version`. Their `exit` would ignore a failure to write.
        Err(text) => return output::flush_after(text.print()),
    };
    // `play` must restore the terminal first, and `tables build` is run for its file.
    #[cfg(unix)]
    if !matches!(flags.mode, Some(Mode::Play(_) | Mode::Tables(_))) {
        signals::end_with_output();
    }
    match flags.mode {
        None => session::run(flags.session),
        Some(Mode::Solve(flags)) => batch::ask(flags.topic(), flags.ask),
        Some(Mode::Hint(flags)) => batch::ask(flags.topic(), flags.ask),
        Some(Mode::Review(flags)) => batch::review(flags),
        Some(Mode::Deal(flags)) => batch::deal(flags),
        Some(Mode::Play(flags)) => play::run(flags),
        Some(Mode::Render(flags)) => render::run(flags),
        Some(Mode::Tables(task)) => tables::run(task),
        Some(Mode::Completions { shell }) => manual::completions(shell),
        Some(Mode::Man) => manual::man(),
    }
}
