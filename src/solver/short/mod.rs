//! Short paths on boards of any size, with no proof that they are the shortest.
//!
//! [`first_path`] carries the tiles home one by one. [`improve`] does better with beam searches of
//! growing width. `docs/short-paths.md` explains both.

mod attempt;
mod beam;
mod budget;
mod carry;
mod draft;
mod edge;
mod evaluation;
mod expansion;
mod feature;
mod gather;
mod network;
mod pace;
mod peel;
mod ply;
mod region;
mod shorten;
mod slant;
mod sparse;
mod square;
mod subgoal;
#[cfg(test)]
mod tests;
mod trail;
mod windows;
mod workboard;

use std::ops::Range;

use super::cost::Cost;
use super::threads::Threads;
use super::watch::Progress;
use crate::puzzle::{Board, Metric, Path};
use attempt::attempt;
pub(crate) use budget::Budget;
use draft::Draft;
use network::Network;
use pace::Pace;
use ply::Push;
pub(crate) use shorten::shorten;
use square::Way;

/// A path to a goal that the board can reach, in time and memory proportional to its length.
pub(crate) fn first_path(board: &Board, goal: &Board) -> Path {
    carry::finish(Draft::new(board, goal))
}

/// The shortest path that a budget finds, if any is shorter than the end of `lengths`, which is
/// that of a known path of `steps`. The search ends early at a path as short as their start, which
/// is a proved bound.
pub(crate) fn improve(
    board: &Board,
    goal: &Board,
    mut lengths: Range<Cost>,
    steps: usize,
    mut budget: Budget,
    threads: &Threads,
) -> Option<Path> {
    let (metric, mut best) = (lengths.end.metric(), None);
    // What each kind of search has to beat, and the network that leads it.
    let mut rivals = vec![(lengths.end, Network::trained(metric))];
    if metric == Metric::Moves && is_orderly(board, goal) {
        rivals.push((Cost::steps(steps), Network::trained(Metric::Steps)));
    }
    // The way back from the goal is as long, but leads a beam into other dead ends. Searches that
    // share nothing also give the same result on any number of threads.
    let searches = Vec::from_iter((0..rivals.len()).flat_map(|it| [(it, true), (it, false)]));
    while !lengths.is_empty()
        && let Some(round) = budget.next_round()
    {
        let paths = threads.map(&searches, |&(rival, is_forward)| {
            let (to_beat, network) = &rivals[rival];
            let attempt = match to_beat.metric() {
                Metric::Steps => attempt::<Way>,
                Metric::Moves => attempt::<Push>,
            };
            let pace = Pace::new(round, to_beat.count(), threads);
            let path = match is_forward {
                true => attempt(board, goal, pace, network)?,
                false => attempt(goal, board, pace, network)?.reversed(),
            };
            Some((rival, path))
        });
        for (rival, path) in paths.into_iter().flatten() {
            let (to_beat, length) = (&mut rivals[rival].0, Cost::of(&path, metric));
            *to_beat = Cost::of(&path, to_beat.metric()).min(*to_beat);
            if length < lengths.end {
                let progress = Progress::searching(lengths.start, length);
                round.watch.watcher.report(progress);
                (lengths.end, best) = (length, Some(path));
            }
        }
    }
    best
}

/// Whether the tiles are less than half as far from home as on a random board. Long pushes spoil
/// such order, so a search by steps may well find the path with fewer moves.
fn is_orderly(board: &Board, goal: &Board) -> bool {
    let size = board.size();
    6 * board.manhattan(goal) < size.cells() * (size.rows() + size.cols())
}
