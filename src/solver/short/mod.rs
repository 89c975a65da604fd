//! Short paths on boards of any size, with no proof that they are the shortest.
//!
//! [`first_path`] carries the tiles home one by one. [`improve`] does better with beam searches of
//! growing width. `docs/short-paths.md` explains both.

mod attempt;
mod beam;
mod budget;
mod carry;
mod evaluation;
mod expansion;
mod feature;
mod gather;
mod network;
mod pace;
mod peel;
mod region;
mod shorten;
mod slant;
mod sparse;
mod square;
mod subgoal;
#[cfg(test)]
mod tests;
mod trail;
mod workboard;

use std::ops::Range;

use super::cost::Cost;
use super::threads::Threads;
use super::watch::Progress;
use crate::puzzle::{Board, Path};
use attempt::attempt;
pub(crate) use budget::Budget;
use carry::Journey;
use network::Network;
pub(crate) use shorten::shorten;

/// A path to a goal that the board can reach, in time and memory proportional to its length.
pub(crate) fn first_path(board: &Board, goal: &Board) -> Path {
    Journey::new(board, goal).finish()
}

/// The shortest path that a budget finds, if any is shorter than the end of `lengths`. The
/// search ends early at a path as short as its start, which is a proved bound.
pub(crate) fn improve(
    board: &Board,
    goal: &Board,
    mut lengths: Range<Cost>,
    mut budget: Budget,
    threads: &Threads,
) -> Option<Path> {
    let (network, mut best) = (Network::trained(), None);
    while !lengths.is_empty()
        && let Some(round) = budget.next_round(lengths.end.count())
    {
        // The way back from the goal is as long, but leads a beam into other dead ends. Two
        // searches that share nothing also give the same result on any number of threads.
        let paths = threads.map(&[true, false], |&forward| match forward {
            true => attempt(board, goal, round, &network, threads),
            false => attempt(goal, board, round, &network, threads).map(|path| path.reversed()),
        });
        for path in paths.into_iter().flatten() {
            let length = Cost::of(&path, lengths.end.metric());
            if length < lengths.end {
                let progress = Progress::searching(lengths.start, length, path.steps());
                round.watch.watcher.report(progress);
                (lengths.end, best) = (length, Some(path));
            }
        }
    }
    best
}
