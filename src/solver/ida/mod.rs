//! The exact search: iterative deepening A*, or IDA* (Korf, 1985).
//!
//! Each iteration looks for a path of exactly the lowest length that is still possible. A
//! [`Heuristic`] prunes each branch that cannot arrive in the length that is left. Which optimal
//! path it finds never depends on the threads. Until an iteration is large enough to be split, it
//! does not depend on the heuristic either: it is the first in the order `LRUD`.

#[cfg(test)]
mod enumerate;
mod iteration;
mod pruner;
mod tree;

use std::collections::BinaryHeap;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use self::iteration::{Iteration, Outcome, TaskHistory};
pub use self::pruner::Pruner;
pub use self::tree::{Branching, Edge, Heuristic, Node, alternating, alternating_from_either};
use self::tree::{DepthFirst, Event, Subtree};
use crate::puzzle::{Board, Direction, Move, Path};
use crate::solver::bounds::{Cost, Lengths};
use crate::solver::threads::{Threads, lock};
use crate::solver::watch::{Progress, Watch};

/// An iteration is split into one task for every this many nodes of the previous one.
const NODES_PER_TASK: u64 = 2_000;
/// Fewer tasks than this are not worth waking a thread for, and more only cost time to list.
const TASKS: Range<u64> = 32..32_768;
/// An iteration of fewer tasks is over before anyone would ask how far it has come.
const MIN_ESTIMATED_TASKS: u64 = 512;

/// A search that takes no more nodes than this finds the first optimal path in the order `LRUD`.
pub const UNSPLIT_NODES: u64 = TASKS.start * NODES_PER_TASK;

/// One IDA* search, and its limits.
#[derive(Clone, Copy)]
pub struct Ida<'a> {
    pub board: &'a Board,
    pub threads: &'a Threads,
    pub watch: Watch<'a>,
    /// A step that no path worth finding starts with.
    pub not_first: Option<Direction>,
    /// The most nodes to generate.
    pub budget: u64,
    /// What to tell the watcher, if anything, while an iteration with this bound takes a while.
    pub progress: &'a dyn Fn(Cost) -> Option<Progress>,
}

/// What an IDA* search proved.
pub struct Proof {
    /// No path is shorter than this.
    pub bound: Cost,
    /// A path as long as `bound`, if the search got that far.
    pub path: Option<Path>,
    /// Whether it found a path or ruled out every length, before anything stopped it.
    pub is_finished: bool,
    pub nodes: u64,
}

type Reversal<Answer> = fn(Answer) -> Answer;

/// What IDA* is run for, whichever heuristic it gets: to find an optimal path, or to count them.
pub trait Query: Clone {
    type Answer;

    /// If a search from the goal to the board serves as well, how to convert its answer.
    const REVERSAL: Option<Reversal<Self::Answer>> = None;

    fn search_with<H: Heuristic>(self, ida: &Ida, heuristic: H) -> Self::Answer;

    /// The answer in steps from `board` to the nearest of several ends. `search` gives that for one end, with
    /// a share of the budget.
    fn search_each(
        self,
        board: &Board,
        ends: &[Board],
        budget: u64,
        search: impl Fn(Self, &Board, u64) -> Self::Answer,
    ) -> Self::Answer;
}

impl Query for Lengths {
    type Answer = Proof;

    const REVERSAL: Option<Reversal<Proof>> = Some(|proof| Proof {
        path: proof.path.as_ref().map(Path::reversed),
        ..proof
    });

    fn search_with<H: Heuristic>(self, ida: &Ida, heuristic: H) -> Proof {
        ida.run(heuristic, self)
    }

    /// Each length is tried for every end before the next.
    fn search_each(
        mut self,
        board: &Board,
        ends: &[Board],
        budget: u64,
        search: impl Fn(Self, &Board, u64) -> Proof,
    ) -> Proof {
        let mut nodes = 0;
        while let Some(bound) = self.first() {
            let next = Cost::new(bound.metric(), bound.count() + 1);
            for end in ends {
                let proof = search(
                    Self::new(board, end, bound, Some(next)),
                    end,
                    budget - nodes,
                );
                nodes += proof.nodes;
                if proof.path.is_some() || !proof.is_finished {
                    return Proof {
                        bound,
                        nodes,
                        ..proof
                    };
                }
            }
            self.pass();
        }
        Proof {
            bound: self.bound(),
            path: None,
            is_finished: true,
            nodes,
        }
    }
}

impl Ida<'_> {
    /// Looks for the shortest path that has one of these lengths.
    fn run<H: Heuristic>(&self, heuristic: H, mut lengths: Lengths) -> Proof {
        lengths.raise(heuristic.bound());
        let mut search = DepthFirst::new(
            self.board,
            heuristic,
            Pruner::for_first_path(),
            self.not_first,
        );
        let (mut path, mut spent) = (None, 0);
        let (mut tasks, mut history) = (0, TaskHistory::default());
        while let Some(length) = lengths.first() {
            let iteration = Iteration {
                length: length.count(),
                budget: self.budget - spent,
                watch: self.watch,
            };
            tasks = H::TASKS.unwrap_or(tasks);
            let (outcome, nodes) = if tasks < TASKS.start {
                iteration.run_whole(&mut search)
            } else {
                let progress = (self.progress)(length);
                progress.inspect(|&it| self.watch.watcher.report(it));
                let estimated = progress.filter(|_| tasks >= MIN_ESTIMATED_TASKS);
                iteration.run_split(
                    &mut search,
                    tasks as usize,
                    &mut history,
                    self.threads,
                    estimated,
                )
            };
            spent += nodes;
            tasks = (nodes / NODES_PER_TASK).min(TASKS.end);
            match outcome {
                Outcome::Exhausted => lengths.pass(),
                Outcome::Stopped | Outcome::Interrupted => break,
                Outcome::Found(moves) => {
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

/// A shorter search is over before a second thread could help.
const MIN_SPLIT_LENGTH: usize = 32;
const COUNTING_TASKS: usize = 256;

/// Asks for all the optimal paths. No path may be shorter than `length`.
#[derive(Clone)]
pub struct PathCounter {
    pub length: usize,
    /// How many of them to keep.
    pub limit: usize,
}

/// What a [`PathCounter`] found.
pub struct PathCount {
    pub count: u64,
    /// Whether it went through the whole tree.
    pub is_complete: bool,
    /// The first of those found, in the order `LRUD`.
    pub paths: Vec<Path>,
}

impl Query for PathCounter {
    type Answer = PathCount;

    fn search_with<H: Heuristic>(self, ida: &Ida, heuristic: H) -> PathCount {
        if heuristic.bound().count() > self.length {
            return PathCount {
                count: 0,
                is_complete: true,
                paths: Vec::new(),
            };
        }
        let (pruner, length, watch) = (Pruner::for_all_paths(), self.length, ida.watch);
        let mut search = DepthFirst::new(ida.board, heuristic, &pruner, None);
        let iteration = Iteration {
            length,
            budget: u64::MAX,
            watch,
        };
        let prefixes = iteration.split(
            &mut search,
            if length < MIN_SPLIT_LENGTH {
                1
            } else {
                COUNTING_TASKS
            },
            0,
        );
        let is_complete = AtomicBool::new(prefixes.is_some());
        // The heap's top is the last of the paths that are kept, which an earlier one pushes out.
        let found = Mutex::new((0, BinaryHeap::new()));
        let visit = |event| {
            if let Event::Reached(moves) = event {
                let (count, kept) = &mut *lock(&found);
                *count += 1;
                let steps = moves.into_iter().flat_map(Move::directions);
                kept.push(steps.map(|step| step as u8).collect::<Vec<_>>());
                if kept.len() > self.limit {
                    kept.pop();
                }
            } else if watch.should_stop() {
                is_complete.store(false, Relaxed);
                return Break(());
            }
            Continue(())
        };
        ida.threads
            .share(prefixes.unwrap_or_default().iter(), |prefixes| {
                let mut search = search.clone();
                for prefix in prefixes.take_while(|_| is_complete.load(Relaxed)) {
                    search.run(
                        &Subtree {
                            prefix,
                            depth: length,
                            length,
                        },
                        visit,
                    );
                }
            });
        let (count, kept) = std::mem::take(&mut *lock(&found));
        let path = |steps: Vec<u8>| {
            Path::from_steps(steps.into_iter().map(|it| Direction::ALL[usize::from(it)]))
        };
        PathCount {
            count,
            is_complete: is_complete.into_inner(),
            paths: kept.into_sorted_vec().into_iter().map(path).collect(),
        }
    }

    fn search_each(
        self,
        board: &Board,
        ends: &[Board],
        budget: u64,
        search: impl Fn(Self, &Board, u64) -> PathCount,
    ) -> PathCount {
        let (mut count, mut is_complete, mut paths) = (0, true, Vec::new());
        let length = Cost::steps(self.length);
        for end in ends
            .iter()
            .filter(|end| Lengths::new(board, end, length, None).bound() == length)
        {
            let found = search(self.clone(), end, budget);
            (count, is_complete) = (count + found.count, is_complete && found.is_complete);
            paths.extend(found.paths);
        }
        paths.sort_by_cached_key(|path| Vec::from_iter(path.directions().map(|it| it as u8)));
        paths.truncate(self.limit);
        PathCount {
            count,
            is_complete,
            paths,
        }
    }
}
