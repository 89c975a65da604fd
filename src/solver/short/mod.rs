//! Short paths on boards of any size, with no proof that they are the shortest.
//!
//! [`first_path`] carries the tiles home one by one. [`improve`] does better with beam searches of
//! growing width. `docs/short-paths.md` explains both.

mod attempt;
mod beam;
mod budget;
mod carry;
mod errand;
mod grid;
mod region;
mod score;
#[cfg(test)]
mod tests;

use super::watch::{Progress, Watch};
use crate::puzzle::{Board, Path};
use attempt::attempt;
use budget::Budget;
use carry::Journey;

/// A path to a goal that the board can reach, in time and memory proportional to its length.
pub(crate) fn first_path(board: &Board, goal: &Board) -> Path {
    Journey::new(board, goal).finish()
}

/// The shortest path that can be found in the time given, or else with a fixed amount of work.
/// That is `best` if no shorter one turns up. The search ends early at a path of `bound` steps.
pub(crate) fn improve(board: &Board, goal: &Board, best: Path, bound: usize, watch: Watch) -> Path {
    let budget = Budget::new(best.steps(), watch);
    improve_within(board, goal, best, bound, budget)
}

fn improve_within(
    board: &Board,
    goal: &Board,
    mut best: Path,
    bound: usize,
    mut budget: Budget,
) -> Path {
    let mut steps = best.steps();
    while steps > bound
        && let Some(round) = budget.next_round(steps)
    {
        // The way back from the goal is as long, but leads a beam into other dead ends. Two
        // searches that share nothing also give the same result on any number of threads.
        let (forward, backward) = rayon::join(
            || attempt(board, goal, round),
            || attempt(goal, board, round).map(|path| path.reversed()),
        );
        for path in [forward, backward].into_iter().flatten() {
            if path.steps() < steps {
                (steps, best) = (path.steps(), path);
                round.watch.watcher.report(Progress::Searching {
                    bound,
                    steps,
                    wanted_tables: None,
                });
            }
        }
    }
    best
}
