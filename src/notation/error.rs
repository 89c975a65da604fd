//! Why text is not a board, a path or a size.

use super::{LineTooLong, RecordError};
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
    #[error("row {row} has {}, but row {other} has {expected}", cells(*found))]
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
    #[error("no square board has {}; check for a missing tile or blank, or mark the rows with /", cells(*.0))]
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

fn cells(count: usize) -> String {
    super::words::counted(count, "cell")
}

/// Why text is not a path.
///
/// ```
/// use slide::{ParsePathError, Path};
///
/// let error = "L2 X".parse::<Path>().unwrap_err();
/// assert!(matches!(error, ParsePathError::NotAMove { number: 2, offset: 3, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePathError {
    /// Something is not a move.
    #[error("move {number} is not L, R, U or D with an optional count from 1")]
    #[non_exhaustive]
    NotAMove {
        /// Which move, from 1.
        number: usize,
        /// Where it starts, in bytes from 0.
        offset: usize,
    },
    /// A move pushes more tiles than any board has in a line.
    #[error("move {number} pushes more than 99 tiles, which no board has room for")]
    #[non_exhaustive]
    TooFar {
        /// Which move, from 1.
        number: usize,
        /// Its count, or `u64::MAX` if that is less.
        steps: u64,
    },
    /// The text could mean more than one path.
    #[error("expected {wanted}")]
    #[non_exhaustive]
    Unclear {
        /// Where the doubt arises, in bytes from 0.
        offset: usize,
        /// What would have left none, in words.
        wanted: &'static str,
    },
}

/// Why text is not a size.
///
/// ```
/// use slide::{ParseSizeError, Size};
///
/// assert_eq!("3x".parse::<Size>(), Err(ParseSizeError::Malformed));
/// assert!(matches!("1x9".parse::<Size>(), Err(ParseSizeError::OutOfRange(_))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseSizeError {
    /// It is neither `N` nor `ROWSxCOLS`.
    #[error("a size is N or ROWSxCOLS, such as 4 or 3x5")]
    Malformed,
    /// A side is too short or too long.
    #[error(transparent)]
    OutOfRange(#[from] SizeError),
}
