//! A board, and what a file keeps beside it.

use crate::notation::{ParseBoardError, Refusal};
use crate::puzzle::{Board, Goal};

/// So many records are enough to judge a file by.
pub const SAMPLE: usize = 20;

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

    /// Gives it a goal that was read apart from it. The board's own fault comes first.
    pub(super) fn aim_at(&mut self, goal: Result<Board, ParseBoardError>) {
        match goal {
            Ok(goal) => self.goal = Some(Goal::Board(goal)),
            Err(cause) if self.board.is_ok() => self.board = Err(Refusal::in_goal(cause)),
            Err(_) => {}
        }
    }
}

/// Which part of a pair a record is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Start,
    Goal,
    /// It has a place for its goal already.
    Both,
}

impl Side {
    /// The one side that a title or an id names, as `Initial state` does.
    pub fn named_in(label: &str) -> Option<Self> {
        let names = |names: &[&str]| {
            let mut words = label.split(|c: char| !c.is_alphabetic());
            words.any(|word| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
        };
        match (
            names(&["start", "initial"]),
            names(&["goal", "target", "final", "end"]),
        ) {
            (true, false) => Some(Self::Start),
            (false, true) => Some(Self::Goal),
            _ => None,
        }
    }
}
