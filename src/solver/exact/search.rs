//! One exact search: its limits, its iterations in turn, and what it finds.

use std::ops::Range;

use super::depth_first::{DepthFirst, Heuristic};
use super::iteration::Iteration;
use super::pruner::Pruner;
use super::tasks::{Leads, Verdict};
use crate::puzzle::{Board, Direction, Move, Path};
use crate::solver::cost::{Cost, Lengths};
use crate::solver::threads::Threads;
use crate::solver::watch::{Progress, Watch};

/// An iteration is split into one task for each so many nodes of the iteration before it.
const NODES_PER_TASK: u64 = 2_000;
/// Fewer tasks than this are not worth waking a thread for, and more only cost time to list.
const TASKS: Range<u64> = 32..32_768;
/// An iteration of fewer tasks is over before anyone would ask how far it has come.
const GAUGED_TASKS: u64 = 512;

/// A search that takes no more nodes than this finds the first shortest path in the order `LRUD`.
pub const UNSPLIT_NODES: u64 = TASKS.start * NODES_PER_TASK;

/// One exact search, and its limits.
#[derive(Clone, Copy)]
pub struct Exact<'a> {
    pub board: &'a Board,
    pub pruner: &'a Pruner,
    pub threads: &'a Threads,
    pub watch: Watch<'a>,
    /// A step that no path worth finding starts with.
    pub not_first: Option<Direction>,
    /// The most nodes to generate.
    pub budget: u64,
    /// What to tell the watcher, if anything, while an iteration with this bound takes a while.
    pub progress: &'a dyn Fn(Cost) -> Option<Progress>,
}

/// What an exact search found out.
pub struct Proof {
    /// No path is shorter than this.
    pub bound: Cost,
    /// A path as long as `bound`, if the search got that far.
    pub path: Option<Path>,
    /// Whether it found a path or ruled out every length, before anything stopped it.
    pub is_finished: bool,
    pub nodes: u64,
}

type Reversal<Finding> = fn(Finding) -> Finding;

/// What an exact search is run for, whichever heuristic it gets.
pub trait Purpose: Clone {
    type Finding;

    /// What makes a search from the goal to the board serve as well, if anything does.
    const REVERSAL: Option<Reversal<Self::Finding>> = None;

    fn pursue<H: Heuristic>(self, exact: &Exact, heuristic: H) -> Self::Finding;
}

impl Purpose for Lengths {
    type Finding = Proof;

    const REVERSAL: Option<Reversal<Proof>> = Some(|proof| Proof {
        path: proof.path.as_ref().map(Path::reversed),
        ..proof
    });

    fn pursue<H: Heuristic>(self, exact: &Exact, heuristic: H) -> Proof {
        exact.run(heuristic, self)
    }
}

impl Exact<'_> {
    /// Looks for the shortest path that has one of these lengths.
    fn run<H: Heuristic>(&self, heuristic: H, mut lengths: Lengths) -> Proof {
        lengths.raise(heuristic.bound());
        let mut search = DepthFirst::new(self.board, heuristic, self.pruner, self.not_first);
        let (mut path, mut spent) = (None, 0);
        let (mut tasks, mut leads) = (0, Leads::default());
        while let Some(length) = lengths.first() {
            let iteration = Iteration {
                length: length.count(),
                budget: self.budget - spent,
                watch: self.watch,
            };
            tasks = H::TASKS.unwrap_or(tasks);
            let (verdict, nodes) = if tasks < TASKS.start {
                iteration.run_whole(&mut search)
            } else {
                let progress = (self.progress)(length);
                progress.inspect(|&it| self.watch.watcher.report(it));
                let gauged = progress.filter(|_| tasks >= GAUGED_TASKS);
                iteration.run_split(
                    &mut search,
                    tasks as usize,
                    &mut leads,
                    self.threads,
                    gauged,
                )
            };
            spent += nodes;
            tasks = (nodes / NODES_PER_TASK).min(TASKS.end);
            match verdict {
                Verdict::Exhausted => lengths.pass(),
                Verdict::Stopped | Verdict::Interrupted => break,
                Verdict::Found(moves) => {
                    let steps = moves.into_iter().flat_map(Move::directions);
                    path = Some(Path::from_steps(steps));
                    break;
                }
            }
        }
        Proof {
            bound: lengths.bound(),
            is_finished: path.is_some() || lengths.first().is_none(),
            path,
            nodes: spent,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::puzzle::{Goal, Scrambler, Size};
    use crate::solver::exact::conflicts::LinearConflicts;

    #[test]
    fn a_budget_ends_at_the_same_node_on_any_threads() {
        let goal = Goal::Last.board(Size::default()).unwrap();
        let (board, pruner) = (Scrambler::new(7).deal(&goal), Pruner::new());
        let run = |threads, budget| {
            let exact = Exact {
                board: &board,
                pruner: &pruner,
                threads: &Threads::new(NonZeroUsize::new(threads).unwrap()),
                watch: Watch::NEVER,
                not_first: None,
                budget,
                progress: &|_| None,
            };
            let lengths = Lengths::new(&board, &goal, Cost::steps(0), None);
            let proof = exact.run(LinearConflicts::new(&board, &goal), lengths);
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
