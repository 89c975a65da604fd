//! Short paths on boards of any size, by beam search, with no proof that they are optimal.
//!
//! [`improve`] runs rounds of growing width, each of one or more [`attempt`]s.
//! `docs/short-paths.md` explains the method.

mod attempt;
mod board;
mod budget;
mod levels;
mod network;
mod ply;
mod search;
mod sparse;
mod split;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::attempt::{MAX_SIDE, MAX_UNAIDED_CELLS, attempt, is_sparse};
use self::board::Dir;
pub use self::budget::RoundSchedule;
use self::budget::WidthSchedule;
use self::network::Network;
use self::ply::Push;
use crate::puzzle::{Board, Metric, Path};
use crate::solver::bounds::Cost;
use crate::solver::threads::Threads;
use crate::solver::watch::Progress;

/// The shortest path that the rounds find, if it beats the known one. `lengths` runs from a proved
/// lower bound to the known path's length, and `steps` is that path in steps. The search ends early
/// if it meets the bound.
pub fn improve(
    board: &Board,
    goal: &Board,
    mut lengths: Range<Cost>,
    steps: usize,
    mut budget: RoundSchedule,
    threads: &Threads,
) -> Option<Path> {
    let (metric, mut best) = (lengths.end.metric(), None);
    // For each kind of search, the length to beat and the network that guides it.
    let mut targets = vec![(lengths.end, Network::trained(metric))];
    if metric == Metric::Moves && is_orderly(board, goal) {
        targets.push((Cost::steps(steps), Network::trained(Metric::Steps)));
    }
    while !lengths.is_empty()
        && let Some(round) = budget.next_round()
    {
        let width = round.work / steps.max(1);
        let searches = Vec::from_iter(targets.iter().enumerate().flat_map(|(target, it)| {
            let count = count_searches(board, goal, it.0.metric(), width);
            (0..count).map(move |number| (target, number, count))
        }));
        let paths = threads.map(&searches, |&(target, number, count)| {
            let (to_beat, network) = &targets[target];
            let attempt = match to_beat.metric() {
                Metric::Steps => attempt::<Dir>,
                Metric::Moves => attempt::<Push>,
            };
            let schedule = WidthSchedule::new(round.share(number, count), to_beat.count(), threads);
            // The way back from the goal is as long, but leads a beam into other dead ends.
            let path = match number % 2 == 0 {
                true => attempt(board, goal, schedule, network)?,
                false => attempt(goal, board, schedule, network)?.reversed(),
            };
            Some((target, path))
        });
        for (target, path) in paths.into_iter().flatten() {
            let (to_beat, length) = (&mut targets[target].0, Cost::of(&path, metric));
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

/// A search with less work than this for each step to beat would be too narrow.
const MIN_SEARCH_WIDTH: usize = 30;
/// On more cells than this, the strips of one search are work enough for many threads.
const MAX_PAIRED_CELLS: usize = 2_000;

/// How many searches share a round that has `width` for each step to beat. They share nothing else,
/// so they give the same result on any number of threads.
fn count_searches(board: &Board, goal: &Board, metric: Metric, width: usize) -> usize {
    let cells = board.size().cells();
    // These have no strips, and beams that are too narrow to share between threads.
    let is_middling = (MAX_UNAIDED_CELLS + 1..=MAX_SIDE.pow(2)).contains(&cells);
    let most = match metric {
        Metric::Steps if is_middling => 8,
        _ if cells <= MAX_PAIRED_CELLS || is_sparse(board, goal) => 2,
        _ => 1,
    };
    (width / MIN_SEARCH_WIDTH).clamp(1, most)
}

/// Whether the tiles are less than half as far from home as on a random board. Long pushes spoil
/// such order, so a search by steps may well find the path with fewer moves.
fn is_orderly(board: &Board, goal: &Board) -> bool {
    let size = board.size();
    6 * board.manhattan(goal) < size.cells() * (size.rows() + size.cols())
}
