//! Why a record, or a whole file, cannot be read.

use std::ops::RangeInclusive;

use crate::notation::ParseBoardError;
use crate::puzzle::Size;

/// Why a record cannot be read. The message names the cause, and any flag of `slide` that settles
/// it. Any input that a variant holds is cut short and escaped.
///
/// ```
/// let entry = slide::BoardReader::new(&b"<html></html>"[..], None)?.next().unwrap()?;
/// assert!(entry.board.unwrap_err().to_string().contains("HTML"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant is")]
pub enum RecordError {
    #[error(transparent)]
    Board(#[from] ParseBoardError),
    #[error("in the goal, {0}")]
    Goal(ParseBoardError),
    #[error("the goal {0} is not last, first, snail or a board; --field goal=none ignores it")]
    UnknownGoal(String),
    #[error("the {0} is not UTF-8 text; give the file's encoding, as in --encoding windows-1252")]
    NotText(&'static str),

    #[error("there is no board here: the file seems to be {0}")]
    Foreign(&'static str),
    #[error("no key or column holds a board: there are {0}; give --field board=NAME")]
    NoBoard(String),
    #[error("the record has no path; name it path, solution or answer, or give --field path=NAME")]
    NoPath,
    #[error("there is no column {wanted}, which a flag names; there are {found}")]
    NoSuchColumn { wanted: String, found: String },

    #[error("{0} could each be the board; give --field board= and --field goal=, or --pairs")]
    SeveralBoards(String),
    #[error("{0} could be the goal; give --field goal=NAME if it is, or else --field goal=none")]
    PossibleGoal(String),
    #[error("{0} could each be the path; give --field path=NAME")]
    SeveralPaths(String),
    #[error("the first number could be an id or a tile; give --field board=A-B")]
    IdOrTile,
    #[error("this could be a header or a board; give --header, or else --field board={0}")]
    HeaderOrBoard(String),
    #[error("the words beside this grid could be a title or one of its rows; give --size")]
    TitleOrRow,
    #[error("a start and its goal must come in turn, but this board has no partner")]
    Unpaired,
    #[error(
        "no board above was read with this goal; state it first, label each board Start:, or give --goal"
    )]
    LateGoal,

    #[error(
        "the first line says {stated}, which is neither the size of the boards ({size}) nor their number ({boards})"
    )]
    WrongCount {
        stated: u64,
        size: Size,
        boards: u64,
    },
    #[error("the row has {found} columns, but the table has {expected}")]
    Width { found: usize, expected: usize },
    #[error("a quote is opened here and not closed")]
    OpenQuote,
    #[error("the record is not JSON: {0}")]
    Json(String),
    #[error("the list is never closed, so the file may be cut short")]
    OpenList,
    #[error("the column {0} does not line up with the others")]
    UnevenColumns(String),
    #[error("the record is longer than 16 MiB, so it is skipped")]
    TooLong,
    #[error("the record has more than 100,000 columns or keys, so it is skipped")]
    TooWide,
    #[error("the record is nested more than 64 deep, so it is skipped")]
    TooDeep,

    /// The cause cost all of these lines.
    #[error("{cause} (lines {} to {})", lines.start(), lines.end())]
    Spanning {
        cause: Box<Self>,
        lines: RangeInclusive<u64>,
    },
    /// One of our own `err` replies, read back.
    #[error("the record is an earlier error: {message}")]
    Earlier { code: String, message: String },
}

impl RecordError {
    /// The same error, of a board that is a goal.
    pub(super) fn in_goal(self) -> Self {
        match self {
            Self::Board(cause) => Self::Goal(cause),
            Self::Spanning { cause, lines } => cause.in_goal().spanning(lines),
            other => other,
        }
    }

    /// The same error, which names its lines if there are several.
    pub(super) fn spanning(self, lines: RangeInclusive<u64>) -> Self {
        if lines.start() >= lines.end() {
            return self;
        }
        let cause = self.into();
        Self::Spanning { cause, lines }
    }
}
