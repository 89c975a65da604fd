//! The flags that several subcommands have.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum, value_parser};
use slide::protocol::PathStyle;
use slide::solver::Method;
use slide::{Goal, Metric, Scrambler};

use crate::cli::board_file;

#[derive(Args, Debug, Default, PartialEq)]
pub struct GameFlags {
    /// The seed of the first game [default: from the system]
    #[arg(long, value_name = "N", value_parser = seed())]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub goal: GoalFlag,
    /// Deal a board whose shortest solution is exactly D steps
    #[arg(long, value_name = "D")]
    pub depth: Option<usize>,
    /// Start on this board, or on the one in this file
    #[arg(long, value_name = "B")]
    pub board: Option<PathBuf>,
}

#[derive(Args, Debug, Default, PartialEq)]
pub struct GoalFlag {
    /// The goal: last, first, snail, a board or a file that holds one
    #[arg(id = "goal", long, value_name = "G", default_value = "last")]
    #[arg(value_parser = board_file::goal)]
    pub value: Goal,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Unit {
    /// Each tile that slides
    Steps,
    /// Each push, of however many tiles
    Moves,
}

impl From<Unit> for Metric {
    fn from(unit: Unit) -> Self {
        match unit {
            Unit::Steps => Self::Steps,
            Unit::Moves => Self::Moves,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum MethodName {
    /// One row after another, and the last two column by column
    Rows,
    /// The top row and the left column in turn
    Fringe,
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Self {
        match name {
            MethodName::Rows => Self::Rows,
            MethodName::Fringe => Self::Fringe,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum By {
    /// Letters for where the tiles go
    Tiles,
    /// Letters for where the blank goes
    Blank,
    /// The tiles that are pushed
    Number,
    /// Their cells
    Cell,
    /// For a review, the letters of the tiles or the blank, whichever get further
    Either,
}

impl From<By> for PathStyle {
    fn from(by: By) -> Self {
        match by {
            By::Tiles => Self::Tiles,
            By::Blank => Self::Blank,
            By::Number => Self::Number,
            By::Cell => Self::Cell,
            By::Either => Self::Either,
        }
    }
}

pub fn seed() -> RangedU64ValueParser {
    value_parser!(u64).range(..=Scrambler::MAX_SEED)
}
