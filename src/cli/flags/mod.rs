//! The command line. The doc comments in this folder are the text of `--help` and the manual page.

mod batch;
mod common;
mod single;

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::{Parser, Subcommand};

pub use self::batch::{AskFlags, DealFlags};
use self::batch::{HintFlags, ReviewFlags, SolveFlags};
pub use self::common::GameFlags;
pub use self::single::{PlayFlags, RenderFlags, SessionFlags, SessionFormat, TablesTask};

/// A sliding-tile puzzle engine: one command a line in, one reply out
#[derive(Default, Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "\
Examples:
  slide                          play at a prompt; `help` lists the commands
  slide play 3                   play full screen, with keys and mouse
  slide --echo game.txt          run a script, and show each line before its reply
  slide --seed 42 -c solve       ask one question
  slide solve boards.txt         solve every board in a file

Environment:
  SLIDE_CACHE_DIR  where solver tables are kept
  SLIDE_DATA_DIR   where saved games and records are kept
  SLIDE_THREADS    how many threads search
  NO_COLOR         turns colour off, as CLICOLOR=0 does; CLICOLOR_FORCE=1 turns it on

Exit status:
  0; 1 if a reply was `err`; 2 for a wrong flag or a file that fails")]
pub struct Flags {
    #[command(subcommand)]
    pub mode: Option<Mode>,
    #[command(flatten)]
    pub session: SessionFlags,
}

impl Flags {
    /// Parses the arguments, or exits. Flags that come before their subcommand are taken to be
    /// its own, unless a file has that name.
    pub fn of_process() -> Self {
        let args: Vec<OsString> = env::args_os().collect();
        if args.len() <= 1 {
            // Building the parser of every subcommand would be a tenth of such a start.
            return Self::default();
        }
        let is_subcommand = |word: &OsStr| {
            word.to_str().is_some_and(Mode::has_subcommand) && !Path::new(word).exists()
        };
        let parsed = Self::try_parse_from(&args);
        let is_misread = match &parsed {
            Ok(flags) => flags
                .session
                .scripts
                .first()
                .is_some_and(|it| is_subcommand(it.as_ref())),
            Err(error) => error.use_stderr(),
        };
        let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
        if is_misread
            && args.get(1).is_some_and(is_flag)
            && let Some(at) =
                (2..args.len()).find(|&at| is_subcommand(&args[at]) && args[at - 1] != "-c")
        {
            let mut meant = args;
            meant[1..=at].rotate_right(1);
            return Self::parse_from(meant);
        }
        parsed.unwrap_or_else(|error| error.exit())
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Mode {
    /// Solve every board in the files: one reply each, in order
    Solve(SolveFlags),
    /// Name the next move on every board in the files
    Hint(HintFlags),
    /// Judge the path of every record in the files
    Review(ReviewFlags),
    /// Deal different boards, each with the seed that deals it again
    Deal(DealFlags),
    /// Play full screen, with keys and mouse
    Play(PlayFlags),
    /// Draw a board as an SVG, still or playing a path
    Render(RenderFlags),
    /// List, build or delete the solver's tables
    #[command(subcommand)]
    Tables(TablesTask),
    /// Print a completion script for a shell
    #[command(after_help = "\
Examples:
  source <(slide completions bash)
  slide completions zsh > ~/.zfunc/_slide
  slide completions fish > ~/.config/fish/completions/slide.fish")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "\
Examples:
  slide man | man -l -
  slide man > ~/.local/share/man/man1/slide.1")]
    Man,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_are_those_of_the_parser() {
        assert_eq!(
            Flags::parse_from(["slide"]).session,
            Flags::default().session
        );
    }
}
