//! Why a command was refused, and which code each of the library's errors gets.

use std::fmt;

use strum::VariantArray;

use crate::notation::{LineTooLong, ParseBoardError};
use crate::puzzle::{GoalSizeError, SizeError};
use crate::solver::{DepthError, Unsolvable};

/// An `err` reply. The command that got it changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Failure {
    /// For programs.
    pub code: Code,
    /// For people: one line that names the cause. It may be reworded in any release.
    pub message: String,
}

/// The kind of a [`Failure`]. Where several apply, the first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
pub enum Code {
    /// The first word is no command.
    UnknownCommand,
    /// An argument is missing, extra or malformed, or the bytes are not text.
    Syntax,
    /// A size, count, seed, depth, line or game is out of range.
    Limit,
    /// The tiles are not a board.
    BadBoard,
    /// The cell or tile is not there, or cannot slide.
    IllegalMove,
    /// There is too little to undo or redo, or no move to hint at.
    NothingToDo,
    /// The goal cannot be reached.
    Unsolvable,
    /// `expect` found another value.
    Mismatch,
}

impl Code {
    /// Every code.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    pub(super) fn because(self, message: impl fmt::Display) -> Failure {
        Failure {
            code: self,
            message: message.to_string(),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownCommand => "unknown-command",
            Self::Syntax => "syntax",
            Self::Limit => "limit",
            Self::BadBoard => "bad-board",
            Self::IllegalMove => "illegal-move",
            Self::NothingToDo => "nothing-to-do",
            Self::Unsolvable => "unsolvable",
            Self::Mismatch => "mismatch",
        })
    }
}

impl From<ParseBoardError> for Failure {
    fn from(error: ParseBoardError) -> Self {
        match error {
            ParseBoardError::TooLarge(_) | ParseBoardError::LineTooLong(_) => Code::Limit,
            _ => Code::BadBoard,
        }
        .because(error)
    }
}

macro_rules! codes {
    ($($error:ty => $code:ident,)*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Code::$code.because(error)
            }
        }
    )*};
}

codes! {
    DepthError => Limit,
    GoalSizeError => BadBoard,
    LineTooLong => Limit,
    SizeError => Limit,
    Unsolvable => Unsolvable,
}
