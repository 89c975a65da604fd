//! A board, and what a file keeps beside it.

use super::pairs::Side;
use crate::notation::ParseBoardError;
use crate::puzzle::{Board, Goal};

/// One record of a file. Even a bad one has its line, and its id if that could be read.
///
/// ```
/// use slide::{RecordOptions, RecordReader};
///
/// let file = r#"{"id": 7, "board": [1, 2, 2, 0]}"#;
/// let record = RecordReader::new(file.as_bytes(), RecordOptions::default())?.next().unwrap()?;
/// assert_eq!((record.line, record.id.as_deref()), (1, Some("7")));
/// assert!(record.board.is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its name or number, as text.
    pub id: Option<String>,
    /// The board, or what is wrong with the record.
    pub board: Result<Board, ParseBoardError>,
    /// Its own goal.
    pub goal: Option<Goal>,
    /// The text of its path, if [`paths`](super::RecordOptions::paths) asks for one.
    pub path: Option<String>,
    /// The text of each column in [`keep`](super::RecordOptions::keep), where it has that column.
    pub kept: Vec<Option<String>>,
    pub(super) side: Option<Side>,
}

impl Record {
    /// A record with nothing but its board.
    pub fn new(line: u64, board: Result<Board, ParseBoardError>) -> Self {
        Self {
            line,
            id: None,
            board,
            goal: None,
            path: None,
            kept: Vec::new(),
            side: None,
        }
    }

    pub(super) fn bad(line: u64, cause: impl Into<ParseBoardError>) -> Self {
        Self::new(line, Err(cause.into()))
    }
}
