//! Why a file or a record cannot be read, other than for its board's tiles.

use crate::notation::ParseBoardError;
use crate::notation::words::quote;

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

    pub(super) fn no_such_column(wanted: &super::Column, names: &[String]) -> Self {
        Self::NoSuchColumn {
            wanted: quote(&wanted.to_string()),
            found: match names.iter().all(String::is_empty) {
                true => "; no header was found above a column of boards".to_owned(),
                false => format!("; there are {}", list(names.iter().map(|it| quote(it)))),
            },
        }
    }
}

/// The first few items, for a message.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    const MOST: usize = 8;
    let mut items: Vec<_> = items.into_iter().take(MOST + 1).collect();
    if let Some(beyond) = items.get_mut(MOST) {
        "...".clone_into(beyond);
    }
    match items.is_empty() {
        true => "none".to_owned(),
        false => items.join(", "),
    }
}
