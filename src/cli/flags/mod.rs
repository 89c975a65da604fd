//! The command line. The doc comments in this folder are the text of `--help` and the manual page.

mod batch;
mod common;

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum};
use slide::Size;
use slide::solver::Target;

pub use self::batch::{AskFlags, DealFlags, ReviewFlags};
use self::batch::{HintFlags, ReadFlags, SolveFlags};
pub use self::common::GameFlags;
use self::common::{By, GoalFlag, MethodName, Unit};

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
  SLIDE_DATA_DIR   where saved games and scores are kept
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
    /// Parses the arguments. Flags that come before a subcommand are taken to be its own, unless a
    /// file has that name. As usual in clap, `--help` and `--version` come back as errors.
    pub fn of_process() -> Result<Self, clap::Error> {
        let args: Vec<OsString> = env::args_os().collect();
        if args.len() <= 1 {
            // Building the parser of every subcommand would be a tenth of such a start.
            return Ok(Self::default());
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
            return Self::try_parse_from(meant);
        }
        parsed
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
    /// Draw a board as SVG or PNG, still or playing a path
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

#[derive(Args, Debug, Default, PartialEq)]
pub struct SessionFlags {
    /// Files of commands to run in order; `-`, or none, is standard input
    #[arg(value_name = "SCRIPT")]
    pub scripts: Vec<PathBuf>,
    /// Run this line in place of a script; may be repeated
    #[arg(short = 'c', value_name = "LINE", conflicts_with = "scripts")]
    pub lines: Vec<OsString>,
    /// The first game's size: N or ROWSxCOLS [default: 4]
    #[arg(long, value_name = "S")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub game: GameFlags,
    /// How to reply [default: human at a terminal, else line]
    #[arg(long)]
    pub format: Option<SessionFormat>,
    /// Print each input line after `> ` before its reply
    #[arg(long)]
    pub echo: bool,
    /// Add the board to the reply of each move
    #[arg(long)]
    pub with_board: bool,
    /// Stop at the first `err`, with status 1
    #[arg(long)]
    pub bail: bool,
    /// Play one game: status 0 once moves solve it, 1 on `quit` or the end of input
    #[arg(long)]
    pub until_solved: bool,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  slide play
  slide play 3 --depth 10
  slide play --metric moves
  slide play --method rows
  slide play --image holiday.jpg
  slide play --resume
  slide play 4 --resume
  slide play 3x5 --goal snail --seed 7")]
pub struct PlayFlags {
    /// N or ROWSxCOLS [default: 4]
    pub size: Option<Size>,
    #[command(flatten)]
    pub game: GameFlags,
    /// What hints, the coach and scores count; with moves, a click pushes a line
    /// [default: steps, or a saved game's own]
    #[arg(long, value_name = "M")]
    pub metric: Option<Unit>,
    /// Learn a method: mark each stage's tiles, hint within it, and show the splits after a win
    #[arg(long, value_name = "M")]
    pub method: Option<MethodName>,
    /// Cut this PNG or JPEG into the tiles
    #[arg(long, value_name = "FILE")]
    pub image: Option<PathBuf>,
    /// Continue the latest saved game, of SIZE if that is given
    #[arg(long, conflicts_with_all = ["seed", "goal", "depth", "board"])]
    pub resume: bool,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '8 6 7/2 5 4/3 0 1' | slide render > board.svg
  slide render board.txt --solve > solution.svg
  slide render board.txt --scheme fringe > layers.svg
  slide render board.txt --path '7, 4, 1' > three-moves.svg
  slide render boards.jsonl --format png --output pictures")]
pub struct RenderFlags {
    /// A file of one board, or with --output of any number; `-`, or none, is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    pub file: PathBuf,
    #[command(flatten)]
    pub goal: GoalFlag,
    /// The kind of picture
    #[arg(long, default_value = "svg")]
    pub format: PictureFormat,
    /// Write a file for each record into this folder, and list them
    #[arg(long, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Play this path, over and over
    #[arg(long, value_name = "P", conflicts_with = "solve")]
    pub path: Option<String>,
    /// Play the path that `solve` finds
    #[arg(long)]
    pub solve: bool,
    /// What the path of --solve has fewest of
    #[arg(long, value_name = "M", default_value = "steps", requires = "solve")]
    pub metric: Unit,
    /// How --path is written
    #[arg(long, default_value = "tiles")]
    pub by: By,
    /// How to colour the tiles: home, none, tiles as in 1-4, a colouring as in a,a/b,b, or rows,
    /// columns, diagonals, checkerboard, fringe or split-fringe
    /// [default: none, or home where a path is played]
    #[arg(long, value_name = "S", value_parser = scheme)]
    pub scheme: Option<Scheme>,
    #[command(flatten)]
    pub reading: ReadFlags,
}

impl RenderFlags {
    pub fn plays(&self) -> bool {
        self.solve || self.path.is_some()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PictureFormat {
    Svg,
    Png,
}

impl PictureFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }
}

#[derive(Clone)]
pub enum Scheme {
    /// Tiles that are home stand out.
    Home,
    None,
    /// Each tile has its colour in a target.
    Colouring(Target),
}

fn scheme(text: &str) -> Result<Scheme, String> {
    match &*text.to_ascii_lowercase() {
        "home" => Ok(Scheme::Home),
        "none" => Ok(Scheme::None),
        _ => {
            (text.parse().map(Scheme::Colouring)).map_err(|error| format!("{error}, home or none"))
        }
    }
}

#[derive(Subcommand)]
pub enum TablesTask {
    /// Show the tables, their sizes and place, and any that are damaged
    List,
    /// Build the best tables for a size, which are then used without a flag
    Build {
        /// N or ROWSxCOLS, of up to 25 cells, or 16 for moves
        size: Size,
        #[command(flatten)]
        goal: GoalFlag,
        /// What the searches that will use them count
        #[arg(long, value_name = "M", default_value = "steps")]
        metric: Unit,
    },
    /// Delete the tables, and nothing else
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SessionFormat {
    Line,
    Json,
    Human,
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
