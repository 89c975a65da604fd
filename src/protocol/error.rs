//! Why a command was refused, and which code each of the library's errors gets.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use crate::notation::{LineTooLong, ParseBoardError, ParseNameError, ParsePathError};
use crate::puzzle::{GoalSizeError, PlayError, SizeError, TargetError};
use crate::records::RecordError;
use crate::solver::{DepthError, Unsolvable};

/// The largest count of steps or moves that a command may name.
pub(super) const MAX_COUNT: u64 = 100_000_000;

/// An `err` reply. The command that got it changed nothing.
///
/// ```
/// let error = slide::protocol::Command::parse("sovle").unwrap_err();
/// assert_eq!(error.code, slide::protocol::Code::UnknownCommand);
/// assert!(error.message.contains("`solve`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CommandError {
    /// For programs.
    pub code: Code,
    /// For people: one line that names the cause. It may be reworded in any release.
    pub message: String,
}

/// The kind of a [`CommandError`]. Where several apply, the first is given.
///
/// ```
/// use slide::protocol::Code;
///
/// assert_eq!("illegal-move".parse(), Ok(Code::IllegalMove));
/// assert_eq!(Code::BadBoard.to_string(), "bad-board");
/// ```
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
    /// `stop` came before a board at the depth was found.
    Stopped,
}

impl Code {
    /// Every code.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// An error with this code.
    pub fn because(self, message: impl fmt::Display) -> CommandError {
        CommandError {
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
            Self::Stopped => "stopped",
        })
    }
}

/// Reads a code as a reply has it.
impl FromStr for Code {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        let code = Self::all().find(|code| code.to_string() == text);
        code.ok_or(ParseNameError("an error code such as illegal-move"))
    }
}

impl From<ParseBoardError> for CommandError {
    fn from(error: ParseBoardError) -> Self {
        RecordError::Board(error).into()
    }
}

impl From<RecordError> for CommandError {
    fn from(error: RecordError) -> Self {
        fn code(error: &RecordError) -> Code {
            use RecordError::*;
            match error {
                Board(ParseBoardError::TooLarge(_)) | TooLong | TooWide | TooDeep => Code::Limit,
                NoPath | SeveralPaths(_) | NotText(_) => Code::Syntax,
                Earlier { code, .. } => code.parse().unwrap_or(Code::BadBoard),
                Spanning { cause, .. } => code(cause),
                _ => Code::BadBoard,
            }
        }
        code(&error).because(error)
    }
}

impl From<ParsePathError> for CommandError {
    fn from(error: ParsePathError) -> Self {
        match error {
            ParsePathError::TooFar {
                steps: ..=MAX_COUNT,
                ..
            } => Code::IllegalMove.because(error),
            ParsePathError::TooFar { .. } => Code::Limit.because(error),
            ParsePathError::NotAMove { .. } | ParsePathError::Unmarked => {
                Code::Syntax.because(error)
            }
            ParsePathError::Unclear { offset, .. } => {
                Code::Syntax.because(format_args!("{error} at byte {} of the path", offset + 1))
            }
        }
    }
}

impl From<PlayError> for CommandError {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Illegal { .. } => Code::IllegalMove.because(error),
            PlayError::TooLong => Code::Limit.because(format_args!("{error}; begin another")),
        }
    }
}

macro_rules! codes {
    ($($error:ty => $code:ident,)*) => {$(
        impl From<$error> for CommandError {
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
    TargetError => BadBoard,
    Unsolvable => Unsolvable,
}

#[cfg(feature = "picture")]
codes! {
    crate::picture::TooLongError => Limit,
}
