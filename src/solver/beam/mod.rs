//! Short paths on boards of any size, by beam search, with no proof that they are optimal.
//!
//! [`improve`] runs rounds of growing width. Each attempt in a round peels edges off the board
//! until one beam can solve the rest. `docs/short-paths.md` explains the method.

mod board;
mod budget;
mod network;
mod peel;
mod ply;
mod search;
mod sparse;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::board::Dir;
pub use self::budget::RoundSchedule;
use self::budget::WidthSchedule;
use self::network::{Evaluation, Network};
use self::peel::{NARROW, peel};
use self::ply::{Ply, Push};
use self::search::Beam;
use crate::puzzle::{Board, Metric, Path};
use crate::solver::bounds::Cost;
use crate::solver::construct::{self, PartialSolution};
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
    // The way back from the goal is as long, but leads a beam into other dead ends. Searches that
    // share nothing also give the same result on any number of threads.
    let searches = Vec::from_iter((0..targets.len()).flat_map(|it| [(it, true), (it, false)]));
    while !lengths.is_empty()
        && let Some(round) = budget.next_round()
    {
        let paths = threads.map(&searches, |&(target, is_forward)| {
            let (to_beat, network) = &targets[target];
            let attempt = match to_beat.metric() {
                Metric::Steps => attempt::<Dir>,
                Metric::Moves => attempt::<Push>,
            };
            let schedule = WidthSchedule::new(round, to_beat.count(), threads);
            let path = match is_forward {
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

/// Whether the tiles are less than half as far from home as on a random board. Long pushes spoil
/// such order, so a search by steps may well find the path with fewer moves.
fn is_orderly(board: &Board, goal: &Board) -> bool {
    let size = board.size();
    6 * board.manhattan(goal) < size.cells() * (size.rows() + size.cols())
}

/// The Manhattan distance that one beam can solve, for each doubling of its width. A beam that
/// takes on more gets stuck, with the last tiles scattered far apart.
const fn reach(metric: Metric) -> usize {
    match metric {
        Metric::Steps => 330,
        Metric::Moves => 180,
    }
}

/// A region is lightly shuffled if its tiles are at most this far from home on average.
const LIGHT_DISTANCE: usize = 2;
/// How many plies a beam over the whole region may take without a better evaluation before it
/// counts as stuck.
const PATIENCE: usize = 40;
/// The moves that a region is expected to take for each cell, beside half its Manhattan distance.
const EXPECTED_PER_CELL: usize = 3;
/// A board is sparse if it has this many cells for each misplaced tile.
const SPARSE_CELLS: usize = 3;

/// A path to the goal, unless the search is stopped or cannot beat the best one so far.
fn attempt<P: Ply>(
    board: &Board,
    goal: &Board,
    schedule: WidthSchedule,
    network: &Network,
) -> Option<Path> {
    let mut attempt = Attempt {
        partial: PartialSolution::new(board, goal),
        evaluation: Evaluation::new(network, goal.size(), schedule.round.thousandths),
        schedule,
        repaired: None,
        manhattan_to_repair: usize::MAX,
        network,
    };
    let end = attempt
        .run::<P>()
        .map(|()| construct::finish(attempt.partial));
    end.into_iter()
        .chain(attempt.repaired)
        .min_by_key(|path| P::METRIC.length(path))
}

/// One search from a board to its goal: it peels edges off until one beam can solve the rest.
struct Attempt<'a> {
    partial: PartialSolution<'a>,
    evaluation: Evaluation<'a>,
    schedule: WidthSchedule<'a>,
    /// The best path so far that ends by the method for sparse boards.
    repaired: Option<Path>,
    /// That method is tried again only once the board is this near its goal.
    manhattan_to_repair: usize,
    network: &'a Network,
}

impl Attempt<'_> {
    /// Solves all but the last 2x2 square. `None` if the attempt is given up.
    fn run<P: Ply>(&mut self) -> Option<()> {
        self.repair::<P>();
        while self.partial.unsolved_edge().is_some() {
            if P::METRIC == Metric::Moves {
                self.forecast_moves();
            }
            if self.is_in_reach::<P>() {
                self.descend::<P>();
                self.repair::<P>();
            }
            if let Some(edge) = self.partial.unsolved_edge() {
                peel::<P>(
                    &mut self.partial,
                    edge,
                    &mut self.evaluation,
                    &mut self.schedule,
                )?;
            }
        }
        Some(())
    }

    /// The first path has several times the moves that a beam needs, so it is no guide to how
    /// thinly the work must be spread.
    fn forecast_moves(&mut self) {
        let (partial, start) = (&self.partial, self.partial.length(Metric::Moves));
        let to_go = partial.manhattan() / 2 + EXPECTED_PER_CELL * partial.region.cells();
        self.schedule.forecast = start..start + to_go;
    }

    /// Whether one beam has a fair chance to solve the whole region. In steps a thin region is
    /// harder, since tiles there can hardly pass each other, but moves turn it like a conveyor. A
    /// lightly shuffled one is always worth a try, since subgoals would lead the blank through
    /// solved areas and spoil them.
    fn is_in_reach<P: Ply>(&mut self) -> bool {
        let region = self.partial.region;
        let is_conveyor = P::METRIC == Metric::Moves && region.breadth() <= NARROW;
        let width = self.schedule.width(self.partial.length(P::METRIC));
        width.is_some_and(|width| {
            let reach = reach(P::METRIC) * width.ilog2() as usize;
            let reach = reach * region.breadth().pow(2) / region.length().pow(2);
            is_conveyor || self.partial.manhattan() <= reach.max(LIGHT_DISTANCE * region.cells())
        })
    }

    /// Searches the whole region, up to the goal or to the best board before the beam is stuck.
    fn descend<P: Ply>(&mut self) {
        let mut beam = Beam::<P>::new(self.partial.beam_board());
        self.evaluation.windows.aim(beam.board());
        let (schedule, start) = (&mut self.schedule, self.partial.length(P::METRIC));
        let record = beam.descend(PATIENCE, |beam| {
            schedule.advance(beam, &self.evaluation, 1, start)
        });
        self.partial.follow(beam.path(record));
    }

    /// Tries to finish from here by the method for sparse boards, if this is one.
    fn repair<P: Ply>(&mut self) {
        let (board, goal) = (&self.partial.board, self.partial.goal);
        let cells = board.cells().iter().zip(goal.cells());
        let misplaced = cells.filter(|(tile, owner)| tile != owner).count();
        let is_sparse = SPARSE_CELLS * misplaced <= board.size().cells();
        let manhattan = self.partial.manhattan();
        if !is_sparse || !(1..=self.manhattan_to_repair).contains(&manhattan) {
            return;
        }
        self.manhattan_to_repair = manhattan / 2;
        let solve = |board: &Board, goal: &Board, schedule: WidthSchedule| {
            attempt::<P>(board, goal, schedule, self.network)
        };
        if let Some(rest) = sparse::repair(&self.partial, P::METRIC, &mut self.schedule, solve) {
            let path = Path::from_steps(self.partial.path.directions().chain(rest.directions()));
            if P::METRIC.length(&path) < self.schedule.length_to_beat {
                self.schedule.length_to_beat = P::METRIC.length(&path);
                self.repaired = Some(path);
            }
        }
    }
}
