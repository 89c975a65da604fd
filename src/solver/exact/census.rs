//! Counting every path of one length.

use std::collections::BinaryHeap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::depth_first::{DepthFirst, Event, Heuristic, Subtree};
use super::iteration::Iteration;
use super::pruner::Pruner;
use super::search::{Exact, Purpose};
use crate::puzzle::{Direction, Move, Path};
use crate::solver::threads::lock;

/// A shorter search is over before a second thread could help.
const LEAST_SPLIT_LENGTH: usize = 32;
const TASKS: usize = 256;

/// Asks for the paths of a length that is the board's distance.
#[derive(Clone)]
pub struct Census {
    pub length: usize,
    /// How many of them to keep.
    pub limit: usize,
}

pub struct Tally {
    pub count: u64,
    /// Whether it went through the whole tree.
    pub is_complete: bool,
    /// The first of those found, in the order `LRUD`.
    pub paths: Vec<Path>,
}

impl Purpose for Census {
    type Finding = Tally;

    fn pursue<H: Heuristic>(self, exact: &Exact, heuristic: H) -> Tally {
        let (pruner, length, watch) = (Pruner::for_all_paths(), self.length, exact.watch);
        let mut search = DepthFirst::new(exact.board, heuristic, &pruner, None);
        let iteration = Iteration {
            length,
            budget: u64::MAX,
            watch,
        };
        let prefixes = iteration.split(
            &mut search,
            if length < LEAST_SPLIT_LENGTH {
                1
            } else {
                TASKS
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
        exact
            .threads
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
        Tally {
            count,
            is_complete: is_complete.into_inner(),
            paths: kept.into_sorted_vec().into_iter().map(path).collect(),
        }
    }
}
