//! The search for a shortest path: iterative deepening A*.
//!
//! It looks for a path of exactly the lowest possible length, then for one two steps longer, and
//! so on. A [`Guide`] cuts off each branch that cannot arrive in the steps that are left. Which
//! of the shortest paths it finds never depends on the threads. Until a round is large enough to be
//! split, it does not depend on the guide either: it is the first in the order `LRUD`.

mod area;
mod conflicts;
mod patterns;
mod pruner;
mod round;
mod walk;

use std::ops::Range;

pub use conflicts::Conflicts;
pub use patterns::Patterns;
pub use pruner::Pruner;
pub use walk::Guide;

use super::watch::Watch;
use super::workers::Workers;
use crate::puzzle::{Board, Path};
use round::{Leads, Outcome, Round};
use walk::Walk;

/// A round is split into one task for each so many nodes of the round before it.
const NODES_PER_TASK: u64 = 2_000;
/// Fewer tasks than this are not worth waking a thread for, and more only cost time to list.
const TASKS: Range<u64> = 32..32_768;

/// A search that takes no more nodes than this finds the first shortest path in the order `LRUD`.
pub const UNSPLIT_NODES: u64 = TASKS.start * NODES_PER_TASK;

/// One exact search, and its limits.
#[derive(Clone, Copy)]
pub struct Exact<'a> {
    pub board: &'a Board,
    pub pruner: &'a Pruner,
    pub workers: &'a Workers,
    pub watch: Watch<'a>,
    /// The most nodes to generate.
    pub budget: u64,
    /// Hears the bound before each round that will take a while.
    pub on_bound: &'a dyn Fn(usize),
}

/// What an exact search found out.
pub struct Proof {
    /// No path is shorter than this.
    pub bound: usize,
    /// A path of `bound` steps, if the search got that far.
    pub path: Option<Path>,
    pub nodes: u64,
}

impl Exact<'_> {
    /// Looks for the shortest path with a length in `lengths`, whose start is a proved bound of
    /// the same parity as every path.
    pub fn run<G: Guide>(&self, guide: G, lengths: Range<usize>) -> Proof {
        let mut proof = Proof {
            bound: lengths.start.max(guide.start().1),
            path: None,
            nodes: 0,
        };
        let mut walk = Walk::new(self.board, guide, self.pruner);
        let (mut tasks, mut leads) = (0, Leads::default());
        while proof.bound < lengths.end {
            let round = Round {
                length: proof.bound,
                budget: self.budget - proof.nodes,
                watch: self.watch,
            };
            let (outcome, nodes) = if tasks < TASKS.start {
                round.run_whole(&mut walk)
            } else {
                (self.on_bound)(proof.bound);
                round.run_split(&mut walk, tasks as usize, &mut leads, self.workers)
            };
            proof.nodes += nodes;
            tasks = (nodes / NODES_PER_TASK).min(TASKS.end);
            match outcome {
                // Each step takes the blank to a cell of the other colour, as on a chessboard.
                Outcome::Exhausted => proof.bound += 2,
                Outcome::Stopped => break,
                Outcome::Found(steps) => {
                    proof.path = Some(Path::from_steps(steps));
                    break;
                }
            }
        }
        proof
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::puzzle::{Goal, Scrambler, Size};

    #[test]
    fn a_budget_ends_at_the_same_node_on_any_threads() {
        let goal = Goal::Last.board(Size::default()).unwrap();
        let (board, pruner) = (Scrambler::new(7).deal(&goal), Pruner::new());
        let run = |threads, budget| {
            let exact = Exact {
                board: &board,
                pruner: &pruner,
                workers: &Workers::new(NonZeroUsize::new(threads).unwrap()),
                watch: Watch::NEVER,
                budget,
                on_bound: &|_| {},
            };
            let proof = exact.run(Conflicts::new(&board, &goal), 0..usize::MAX);
            (proof.path, proof.bound, proof.nodes)
        };
        let (path, bound, nodes) = run(1, u64::MAX);
        assert!(nodes > 30 * UNSPLIT_NODES, "too easy to split");
        for threads in [1, 4] {
            assert_eq!(run(threads, nodes), (path.clone(), bound, nodes));
            assert_eq!(run(threads, nodes - 1), (None, bound, nodes - 1));
        }
    }
}
