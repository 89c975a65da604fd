//! The flags of a session, and of the subcommands that are no batch.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use slide::Size;

use super::common::{By, GameFlags, GoalFlag, Unit};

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
  slide play --image holiday.jpg
  slide play --resume
  slide play 3x5 --goal snail --seed 7")]
pub struct PlayFlags {
    /// N or ROWSxCOLS [default: 4]
    pub size: Option<Size>,
    #[command(flatten)]
    pub game: GameFlags,
    /// What hints, the solution and the coach count; with moves, a click pushes a line
    #[arg(long, value_name = "M", default_value = "steps")]
    pub metric: Unit,
    /// Cut this PNG or JPEG into the tiles
    #[arg(long, value_name = "FILE")]
    pub image: Option<PathBuf>,
    /// Go on with the latest saved game
    #[arg(long, conflicts_with_all = ["size", "seed", "goal", "depth", "board"])]
    pub resume: bool,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '8 6 7/2 5 4/3 0 1' | slide render > board.svg
  slide render board.txt --solve > solution.svg
  slide render board.txt --path '7, 4, 1' > three-moves.svg")]
pub struct RenderFlags {
    /// A file of one board; `-`, or none, is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    pub file: PathBuf,
    #[command(flatten)]
    pub goal: GoalFlag,
    /// The board's size, which a flat list that is not square needs
    #[arg(long, value_name = "S")]
    pub size: Option<Size>,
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
