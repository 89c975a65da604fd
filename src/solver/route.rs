//! A path to the goal that stays true as its board moves.

use std::sync::Arc;

use super::cost::Cost;
use crate::puzzle::{Direction, Metric, Move, Path};

/// Following a step and cloning cost the same however long the path is that a search found.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// A search's path, of which the first `passed` moves no longer count.
    found: Arc<Path>,
    passed: usize,
    /// From the start of the rest to the board. Each step that is made is added to it, so one along
    /// the route cancels its end, and any other can be taken back.
    lead: Path,
    steps: usize,
}

impl Route {
    /// The path must have its runs of one direction merged.
    pub fn new(path: Path) -> Self {
        Self {
            steps: path.steps(),
            found: path.into(),
            ..Self::default()
        }
    }

    /// Becomes the route of the goal itself.
    pub fn clear(&mut self) {
        (self.passed, self.lead, self.steps) = (self.found.moves().len(), Path::default(), 0);
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    pub fn moves(&self) -> usize {
        self.lead.moves().len() + self.rest().len()
    }

    pub fn length(&self, metric: Metric) -> Cost {
        let count = match metric {
            Metric::Steps => self.steps(),
            Metric::Moves => self.moves(),
        };
        Cost::new(metric, count)
    }

    /// The memory that it takes, less what it shares with another.
    pub fn bytes_beside(&self, other: Option<&Self>) -> usize {
        let is_shared = other.is_some_and(|other| Arc::ptr_eq(&self.found, &other.found));
        let found = if is_shared { &[] } else { self.found.moves() };
        size_of_val(found) + size_of_val(self.lead.moves())
    }

    /// The move to make next, unless the board is the goal.
    pub fn first(&self) -> Option<Move> {
        let back = self.lead.moves().last().map(|mv| mv.opposite());
        back.or(self.rest().first().copied())
    }

    /// Takes note of a step that was made, and returns whether it was the route's own.
    pub fn follow(&mut self, step: Direction) -> bool {
        if self.lead.moves().is_empty()
            && let Some(&next) = self.rest().first()
        {
            self.lead.extend([next.opposite()]);
            self.passed += 1;
        }
        let is_own = self.first().is_some_and(|mv| mv.direction() == step);
        self.steps = if is_own {
            self.steps - 1
        } else {
            self.steps + 1
        };
        self.lead.push_step(step);
        is_own
    }

    pub fn to_path(&self) -> Path {
        let mut path = self.lead.reversed();
        path.extend(self.rest().iter().copied());
        path
    }

    /// The same as [`Route::to_path`], without a copy if it can be spared.
    pub fn into_path(self) -> Path {
        match (self.passed, self.lead.moves()) {
            (0, []) => Arc::unwrap_or_clone(self.found),
            _ => self.to_path(),
        }
    }

    fn rest(&self) -> &[Move] {
        &self.found.moves()[self.passed..]
    }
}
