//! The commands that search, with all their options.

use std::time::Duration;

use super::Letters;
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
    /// The effort and the time, which are for the whole question.
    pub search: Search,
    /// How the reply writes a path.
    pub style: Letters,
    /// How often to report while it runs.
    pub progress: Option<Duration>,
}

/// What a [`Question`] asks.
///
/// ```
/// use slide::{Question, Topic};
///
/// assert_eq!(Question::new(Topic::Solve).topic, Topic::Solve);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// `solve`
    Solve,
    /// `hint`
    Hint,
}

impl Question {
    /// The question with no options.
    pub fn new(topic: Topic) -> Self {
        Self {
            topic,
            search: Search::new(),
            style: Letters::default(),
            progress: None,
        }
    }
}
