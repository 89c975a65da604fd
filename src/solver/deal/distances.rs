//! The two questions that dealing asks of the exact search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::puzzle::{Board, Metric};
use crate::solver::cost::{Cost, Lengths};
use crate::solver::job::Job;
use crate::solver::known::Known;
use crate::solver::resources::Resources;
use crate::solver::watch::Watch;

/// One board is seldom worth opening tables for, and perhaps building them. After this many nodes
/// without them, a run of boards is.
const NODES_WITHOUT_TABLES: u64 = 10_000_000;

/// Distances to one goal.
pub struct Distances<'a> {
    pub resources: &'a Resources,
    /// The nodes that the solver's deals have searched without tables.
    pub spent: &'a AtomicU64,
    pub goal: &'a Board,
    pub watch: Watch<'a>,
}

impl Distances<'_> {
    /// Whether a board's distance is `steps`.
    pub fn is(&self, board: &Board, steps: usize) -> bool {
        let (steps, end) = (Cost::steps(steps), Some(Cost::steps(steps + 1)));
        Lengths::new(board, self.goal, steps, None).bound() == steps && {
            let mut known = Known::new(Metric::Steps);
            let job = Job::new(self.resources, board, self.goal, &mut known);
            job.prove(end, u64::MAX, self.watch).bound == steps
        }
    }

    /// The same, given that it is no less, and odd just if `steps` is.
    pub fn is_as_low_as(&self, board: &Board, steps: usize) -> bool {
        if board.manhattan(self.goal) > steps {
            return false;
        }
        let mut known = Known::new(Metric::Steps);
        let (steps, end) = (Cost::steps(steps), Some(Cost::steps(steps + 1)));
        known.raise(steps);
        let job = Job::new(self.resources, board, self.goal, &mut known);
        if let Some(budget @ 1..) = NODES_WITHOUT_TABLES.checked_sub(self.spent.load(Relaxed)) {
            let proof = job.prove_without_tables(end, budget, self.watch);
            self.spent.fetch_add(proof.nodes, Relaxed);
            if proof.is_finished {
                return proof.bound == steps;
            }
        }
        job.prove(end, u64::MAX, self.watch).bound == steps
    }
}
