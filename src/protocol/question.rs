//! The commands that search, with all their options.

use std::time::Duration;

use crate::notation::{PathStyle, WrittenPath};
use crate::solver::Search;

/// A search command.
///
/// ```
/// use slide::{Command, Effort, Question, Topic};
///
/// let mut question = Question::new(Topic::Hint);
/// question.search.effort = Effort::Optimal;
/// assert_eq!(Command::parse("hint optimal")?, Some(Command::Ask(question.into())));
/// # Ok::<(), slide::Failure>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// What is asked.
    pub topic: Topic,
    /// The effort, the time and the metric, which are for the whole question.
    pub search: Search,
    /// How the reply writes a path.
    pub style: PathStyle,
    /// How often to report while it runs.
    pub progress: Option<Duration>,
}

/// What a [`Question`] asks.
///
/// ```
/// use slide::{Command, Question, Topic};
///
/// let question = Question::new(Topic::SolveAll { limit: 3 });
/// assert_eq!(Command::parse("solve all limit=3")?, Some(Command::Ask(question.into())));
/// # Ok::<(), slide::Failure>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// `solve`
    Solve,
    /// `solve show`
    SolveShow,
    /// `solve apply`
    SolveApply {
        /// Whether it also draws each board, as `solve show` does.
        show: bool,
    },
    /// `solve all`
    SolveAll {
        /// How many of the paths to list.
        limit: usize,
    },
    /// `hint`
    Hint,
    /// `hint all`
    HintAll,
    /// `review`, of a path from the board, or else of the game's moves.
    Review(Option<WrittenPath>),
}

impl Topic {
    /// How many paths `solve all` lists unless it is told.
    pub const DEFAULT_LIMIT: usize = 100;
    /// The most that it can be told to list.
    pub const MAX_LIMIT: usize = 100_000;
}

impl Question {
    /// The question with no options.
    pub fn new(topic: Topic) -> Self {
        Self {
            topic,
            search: Search::new(),
            style: PathStyle::default(),
            progress: None,
        }
    }
}
