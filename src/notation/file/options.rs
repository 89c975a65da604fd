//! What the user can say about a file, where its text leaves doubt.

use std::convert::Infallible;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::puzzle::Size;

/// How to read a file's records. Start from the default, and set those that you need.
///
/// ```
/// use slide::{RecordOptions, RecordReader};
///
/// let mut options = RecordOptions::default();
/// options.board = Some("after".parse()?);
/// let file = "before,after\n1 2/0 3,1 2/3 0\n";
/// let record = RecordReader::new(file.as_bytes(), options)?.next().unwrap()?;
/// assert_eq!(record.board, "1 2/3 0".parse());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordOptions {
    /// The size of every board. Flat lists take that shape, and other sizes are refused.
    pub size: Option<Size>,
    /// The same, for those records only that have no goal of their own.
    pub goal_size: Option<Size>,
    /// The first row is a header, even if it looks like a board.
    pub header: bool,
    /// Boards alternate: a start, then its goal.
    pub pairs: bool,
    /// Each record must have a path.
    pub paths: bool,
    /// Where the board is.
    pub board: Option<Column>,
    /// Where the id is.
    pub id: Option<Column>,
    /// Where the goal is.
    pub goal: Option<Column>,
    /// Where the path is.
    pub path: Option<Column>,
    /// Further columns to hand on, as text.
    pub keep: Vec<Column>,
}

impl RecordOptions {
    /// The size of a board whose record has no goal.
    pub(super) fn stated_size(&self) -> Option<Size> {
        self.size.or(self.goal_size)
    }

    /// Every column that is asked for.
    pub(super) fn columns(&self) -> impl Iterator<Item = &Column> {
        let fields = [&self.board, &self.id, &self.goal, &self.path];
        fields.into_iter().flatten().chain(&self.keep)
    }
}

/// A column of a table, or a key of JSON.
///
/// ```
/// use slide::Column;
///
/// assert_eq!("2-17".parse(), Ok(Column::Numbers(2..=17)));
/// assert_eq!("input.state".parse(), Ok(Column::Name("input.state".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// By its name, in any case. A key inside another is `outer.inner`.
    Name(String),
    /// By its number from 1, or a run of columns by their numbers.
    Numbers(RangeInclusive<usize>),
}

/// Reads a number, a range `2-17`, or else a name.
impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Ok(match (first.parse(), last.parse()) {
            (Ok(first @ 1..), Ok(last)) if first <= last => Self::Numbers(first..=last),
            _ => Self::Name(text.to_owned()),
        })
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
