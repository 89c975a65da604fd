//! Why text is not a board, or a record with a board in it. Each can be the cause of the other.

use std::fmt::Display;

use super::LineTooLong;
use super::message::{counted, list, quote};
use crate::puzzle::{BoardError, Size, SizeError};

/// Why text is not a board. Any input that a variant holds is cut short and escaped.
///
/// ```
/// use slide::{Board, ParseBoardError};
///
/// assert_eq!("1 2 3 4 5 0".parse::<Board>(), Err(ParseBoardError::NotSquare(6)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// There are no tiles.
    #[error("there is no board here; write one like 1 2 3/4 5 6/7 8 0")]
    Empty,
    /// A word is no tile's number and no mark for the blank.
    #[error("{0} is neither a tile nor the blank")]
    Stray(String),
    /// The brackets do not pair up, or nest deeper than a list of boards.
    #[error("the brackets do not pair up, or are nested too deeply")]
    Brackets,
    /// The rows differ in length.
    #[error("row {row} has {}, but row {other} has {expected}", counted(*found, "cell"))]
    #[non_exhaustive]
    Uneven {
        /// The odd row, from 1.
        row: usize,
        /// Its cells.
        found: usize,
        /// A row of the usual length.
        other: usize,
        /// That length.
        expected: usize,
    },
    /// A flat list of this many cells, with no size to shape it.
    #[error("no square board has {}; check for a missing tile or blank, or mark the rows with /", counted(*.0, "cell"))]
    NotSquare(usize),
    /// The board is not of the size that was stated.
    #[error("the board is {found}, but the stated size is {stated}")]
    #[non_exhaustive]
    WrongSize {
        /// The size stated.
        stated: Size,
        /// The size found.
        found: Size,
    },
    /// A file's first line fits neither the size nor the number of its boards.
    #[error(
        "the first line says {stated}, which is neither the size of the boards ({size}) nor their number ({boards})"
    )]
    #[non_exhaustive]
    WrongHeading {
        /// The number on that line.
        stated: u64,
        /// The size of the first board.
        size: Size,
        /// How many boards followed.
        boards: u64,
    },
    /// A line could be an id and a board, or a board that is one cell larger.
    #[error("the first number could be an id or a tile; state the size, or mark the rows with /")]
    IdOrTile,
    /// The numbers are not each tile once.
    #[error(transparent)]
    Tiles(#[from] BoardError),
    /// There are too many rows or columns.
    #[error(transparent)]
    TooLarge(#[from] SizeError),
    /// A line of a file is too long to hold.
    #[error(transparent)]
    LineTooLong(#[from] LineTooLong),
    /// A file or a record has no board to read, or no sound goal or path beside it.
    #[error(transparent)]
    Record(#[from] RecordError),
}

/// Why a file or a record cannot be read. The message names the cause, and any flag of `slide`
/// that settles it.
///
/// ```
/// use slide::{BoardReader, ParseBoardError};
///
/// let entry = BoardReader::new(&b"<html></html>"[..], None)?.next().unwrap()?;
/// let Err(ParseBoardError::Record(error)) = entry.board else { panic!() };
/// assert!(error.to_string().contains("HTML"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RecordError(pub(crate) Refusal);

/// Any input that a variant holds is cut short and escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no board here: the file seems to be {0}")]
    Foreign(&'static str),
    #[error("no key holds a board: there are {0}; give --field board=NAME")]
    NoBoard(String),
    #[error("the record has no path; name it path, solution or answer, or give --field path=NAME")]
    NoPath,
    #[error("{0} could each be the board; give --field board= and --field goal=, or --pairs")]
    SeveralBoards(String),
    #[error("{columns} could each be the {field}; give --field {field}=NAME")]
    Several {
        field: &'static str,
        columns: String,
    },
    #[error("there is no column {wanted}, which --field or --keep names{found}")]
    NoSuchColumn { wanted: String, found: String },

    #[error("the row has {found} columns, but the table has {expected}")]
    Width { found: usize, expected: usize },
    #[error("a quote is opened here and never closed")]
    OpenQuote,
    #[error("the record is not JSON: {0}")]
    Json(String),
    #[error("the list is never closed, so the file may be cut short")]
    OpenList,
    #[error("the record is longer than 16 MiB, so it is skipped")]
    TooLong,
    #[error("the record has more than 100,000 columns or keys, so it is skipped")]
    TooWide,
    #[error("the record is nested more than 64 deep, so it is skipped")]
    TooDeep,
    #[error("in the goal, {0}")]
    Goal(Box<ParseBoardError>),
    #[error("a start and its goal must come in turn, but this board has no partner")]
    Unpaired,
    /// One of our own `err` replies, read back.
    #[error("the record is an earlier error: {message}")]
    Failed { code: String, message: String },
}

impl From<Refusal> for ParseBoardError {
    fn from(refusal: Refusal) -> Self {
        Self::Record(RecordError(refusal))
    }
}

impl Refusal {
    pub(super) fn in_goal(cause: ParseBoardError) -> ParseBoardError {
        Self::Goal(cause.into()).into()
    }

    pub(super) fn no_such_column(wanted: &impl Display, names: &[String]) -> Self {
        Self::NoSuchColumn {
            wanted: quote(&wanted.to_string()),
            found: match names.iter().all(String::is_empty) {
                true => "; no header was found above a column of boards".to_owned(),
                false => format!("; there are {}", list(names.iter().map(|it| quote(it)))),
            },
        }
    }
}
