//! One call of the solver: a goal, an effort and a time, for as many searches as it takes.

use std::borrow::Cow;

use super::job::Job;
use super::known::Known;
use super::resources::Resources;
use super::solution::{Effort, Search, Unsolvable};
use super::strategy;
use super::threads::Loan;
use super::watch::{Watch, Watcher};
use crate::puzzle::{AsGoal, Board};

pub struct Inquiry<'a> {
    pub(super) resources: &'a Resources,
    pub(super) goal: Cow<'a, Board>,
    pub(super) effort: Effort,
    pub(super) watch: Watch<'a>,
    _seat: Loan<'a>,
}

impl<'a> Inquiry<'a> {
    /// For questions about `board` and the boards that it can reach. The time runs from now.
    pub(super) fn new(
        resources: &'a Resources,
        board: &Board,
        goal: &'a impl AsGoal,
        search: Search,
        watcher: &'a dyn Watcher,
    ) -> Result<Self, Unsolvable> {
        Ok(Self {
            resources,
            goal: Unsolvable::check(board, goal)?,
            effort: search.effort,
            watch: Watch::new(watcher).within(search.time),
            _seat: resources.threads.enter(),
        })
    }

    /// Improves what is known with all of the work or time. Returns the exact search's nodes.
    pub fn refine(&self, board: &Board, known: &mut Known) -> u64 {
        self.job(board, known).refine(self.effort, 100, self.watch)
    }

    /// Improves a known path with a few milliseconds' work.
    pub fn mend(&self, board: &Board, known: &mut Known) {
        let percent = strategy::moment(board.size().cells());
        self.job(board, known)
            .refine(Effort::Normal, percent, self.watch);
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }

    pub fn is_timed(&self) -> bool {
        self.watch.time_left().is_some()
    }

    pub fn is_cancelled(&self) -> bool {
        self.watch.watcher.is_cancelled()
    }

    /// Whether its searches had all the work or time of a plain one, or were given their own.
    pub fn was_thorough(&self) -> bool {
        self.effort != Effort::Fast && !self.is_cancelled()
    }

    /// Whether the boards are so small that a search nearly always ends in a proof.
    pub fn expects_proof(&self) -> bool {
        self.goal.size().cells() <= strategy::MAX_EXACT_CELLS
    }

    pub(super) fn job<'b>(&'b self, board: &'b Board, known: &'b mut Known) -> Job<'b> {
        Job::new(self.resources, board, &self.goal, known)
    }
}
