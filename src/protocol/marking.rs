//! Answering the records of a file, and scoring the answers that they hold.

use super::command::{Question, Topic};
use super::error::{Code, CommandError};
use super::reply::Reply;
use crate::notation::WrittenPath;
use crate::puzzle::Goal;
use crate::records::{Record, RecordError};
use crate::solver::{Review, Solver, Watcher};

impl Question {
    /// The reply for one record, which has `goal` unless it has its own. A review is of its path.
    pub fn answer_record(
        &self,
        solver: &Solver,
        record: &Record,
        goal: &Goal,
        watcher: &dyn Watcher,
    ) -> Result<Reply, CommandError> {
        let (board, goal) = (record.board.clone()?, record.goal.as_ref().unwrap_or(goal));
        let Topic::Review(_) = self.topic else {
            return self.answer(solver, board, goal, watcher);
        };
        let path = WrittenPath::find(record.path.as_ref().ok_or(RecordError::NoPath)?, self.style)?;
        let topic = Topic::Review(Some(path));
        Self {
            topic,
            ..self.clone()
        }
        .answer(solver, board, goal, watcher)
    }
}

impl Solver {
    /// Judges the answer of a record, as `slide review` does with no flags.
    ///
    /// ```
    /// use slide::records::RecordOptions;
    /// use slide::{RecordReader, Solver};
    ///
    /// let file = "board,answer\n1 2/0 3,left\n1 2/0 3,down\n";
    /// let (solver, mut marks) = (Solver::new(), Vec::new());
    /// for record in RecordReader::new(file.as_bytes(), RecordOptions::new().with_paths(true))? {
    ///     marks.push(solver.mark(&record?)?.is_correct());
    /// }
    /// assert_eq!(marks, [true, false]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mark(&self, record: &Record) -> Result<Review, CommandError> {
        match Question::new(Topic::Review(None)).answer_record(self, record, &Goal::Last, &())? {
            Reply::Reviewed { review, .. } => Ok(*review),
            _ => unreachable!("a review has no other reply"),
        }
    }
}

/// Whether a record's error is that its answer is missing or cannot be read.
pub(super) fn is_unreadable(record: &Record, error: &CommandError) -> bool {
    matches!(record.board, Ok(_) | Err(RecordError::NoPath))
        && matches!(error.code, Code::Syntax | Code::Limit)
}

/// How a group of answers did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// How many answers there were.
    pub count: u64,
    /// How many are legal throughout and end on the goal.
    pub correct: u64,
    /// How many of those no known path beats.
    pub shortest: u64,
    /// How many are missing or cannot be read.
    pub unreadable: u64,
    /// How many would be correct with their directions the other way round.
    pub reversed: u64,
}

impl Score {
    /// Counts the reply to a record. Returns false, and counts nothing, if the record has an error
    /// that is not its answer's.
    pub fn add(&mut self, record: &Record, reply: &Result<Reply, CommandError>) -> bool {
        match reply {
            Ok(Reply::Reviewed { review, fits, .. }) => {
                self.correct += u64::from(review.is_correct());
                self.shortest += u64::from(review.is_correct() && review.wasted() == 0);
                self.reversed += u64::from(fits.is_some());
                let is_blank = record.path.as_ref().is_some_and(|it| it.trim().is_empty());
                self.unreadable += u64::from(is_blank && !review.is_correct());
            }
            Err(error) if is_unreadable(record, error) => self.unreadable += 1,
            _ => return false,
        }
        self.count += 1;
        true
    }

    pub(super) fn fields(&self) -> [(&'static str, u64); 5] {
        [
            ("count", self.count),
            ("correct", self.correct),
            ("shortest", self.shortest),
            ("unreadable", self.unreadable),
            ("reversed", self.reversed),
        ]
    }
}
