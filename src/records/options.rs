//! What the user can say about a file, where its text leaves doubt.

use std::convert::Infallible;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::notation::Encoding;
use crate::puzzle::{Board, Size};

/// How to read a file's records. The default suits most files.
///
/// ```
/// use slide::RecordReader;
/// use slide::records::{Field, RecordOptions};
///
/// let options = RecordOptions::new().with_field(Field::Goal, "before");
/// let file = "before,after\n1 2/0 3,1 2/3 0\n";
/// let record = RecordReader::new(file.as_bytes(), options)?.next().unwrap()?;
/// assert_eq!(record.board?, "1 2/3 0".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RecordOptions {
    pub(super) size: Option<Size>,
    pub(super) goal_size: Option<Size>,
    pub(super) board: Option<Board>,
    /// The text of a goal that the head of the file states for all its records.
    pub(super) goal: Option<String>,
    pub(super) encoding: Encoding,
    pub(super) header: bool,
    pub(super) pairs: bool,
    pub(super) paths: bool,
    pub(super) fields: [Option<Column>; 4],
    pub(super) keep: Vec<Column>,
}

impl RecordOptions {
    /// Options that leave all to the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the size of every board. Flat lists take that shape, and other sizes are refused.
    #[must_use]
    pub fn with_size(self, size: impl Into<Option<Size>>) -> Self {
        let size = size.into();
        Self { size, ..self }
    }

    /// The same, for only those records that have no goal of their own.
    #[must_use]
    pub fn with_goal_size(self, size: impl Into<Option<Size>>) -> Self {
        let goal_size = size.into();
        Self { goal_size, ..self }
    }

    /// Gives the board of records that have none.
    #[must_use]
    pub fn with_board(self, board: impl Into<Option<Board>>) -> Self {
        let board = board.into();
        Self { board, ..self }
    }

    /// Sets the encoding of a file that has no byte order mark.
    #[must_use]
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Takes the first row for a header, even if it looks like a board.
    #[must_use]
    pub fn with_header(self, header: bool) -> Self {
        Self { header, ..self }
    }

    /// Takes the boards in pairs: a start, then its goal.
    #[must_use]
    pub fn with_pairs(self, pairs: bool) -> Self {
        Self { pairs, ..self }
    }

    /// Reads each record's path, which it must then have.
    #[must_use]
    pub fn with_paths(self, paths: bool) -> Self {
        Self { paths, ..self }
    }

    /// Says which column holds a field.
    #[must_use]
    pub fn with_field(mut self, field: Field, column: impl Into<Column>) -> Self {
        self.fields[field as usize] = Some(column.into());
        self
    }

    /// Hands on a further column, as text.
    #[must_use]
    pub fn with_kept(mut self, column: impl Into<Column>) -> Self {
        let column = column.into();
        if !self.keep.contains(&column) {
            self.keep.push(column);
        }
        self
    }

    /// The columns that are handed on, in the order of [`Record::kept`](super::Record::kept).
    pub fn kept(&self) -> &[Column] {
        &self.keep
    }

    /// The column that was named for a field.
    pub fn field(&self, field: Field) -> Option<&Column> {
        self.fields[field as usize].as_ref()
    }

    /// The size of a board whose record has no goal.
    pub(super) fn stated_size(&self) -> Option<Size> {
        self.size.or(self.goal_size)
    }

    /// Every column that is asked for.
    pub(super) fn columns(&self) -> impl Iterator<Item = &Column> {
        let fields = self.fields.iter().flatten();
        fields.filter(|it| !it.is_none()).chain(&self.keep)
    }
}

/// A part of a record that a column may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The board.
    Board,
    /// The record's name or number.
    Id,
    /// The board's own goal.
    Goal,
    /// The path to judge.
    Path,
}

/// A column of a table, or a key of JSON.
///
/// ```
/// use slide::records::Column;
///
/// assert_eq!(Column::from("2-17"), Column::Numbers(2..=17));
/// assert_eq!(Column::from("input.state"), Column::Name("input.state".into()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// By its name, in any case. A key inside another is `outer.inner`. For a field, `none` says
    /// that no column holds it.
    Name(String),
    /// By its number from 1, or a run of columns by their numbers.
    Numbers(RangeInclusive<usize>),
}

impl Column {
    pub(super) fn is_none(&self) -> bool {
        matches!(self, Self::Name(name) if name.eq_ignore_ascii_case("none"))
    }
}

/// Reads a number, a range `2-17`, or else a name.
impl From<&str> for Column {
    fn from(text: &str) -> Self {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.parse(), last.parse()) {
            (Ok(first @ 1..), Ok(last)) if first <= last => Self::Numbers(first..=last),
            _ => Self::Name(text.to_owned()),
        }
    }
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.into())
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Numbers(run) if run.start() == run.end() => write!(f, "{}", run.start()),
            Self::Numbers(run) => write!(f, "{}-{}", run.start(), run.end()),
        }
    }
}
