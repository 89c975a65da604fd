//! One search from a board to its goal: peel edges off until the rest can be solved whole.

use super::beam::Beam;
use super::carry;
use super::draft::Draft;
use super::evaluation::Evaluation;
use super::network::Network;
use super::pace::Pace;
use super::peel::{NARROW, peel};
use super::ply::Ply;
use super::sparse;
use crate::puzzle::{Board, Metric, Path};

/// The Manhattan distance that a beam can take on whole, for each doubling of its width. A beam
/// that takes on too much gets stuck, with the last tiles scattered far apart.
const fn reach(metric: Metric) -> usize {
    match metric {
        Metric::Steps => 330,
        Metric::Moves => 180,
    }
}

/// A region is lightly shuffled if its tiles are at most this far from home on average.
const LIGHT_DISTANCE: usize = 2;
/// How many plies such a beam may take without a better evaluation before it counts as stuck.
const PATIENCE: usize = 40;
/// The moves that a region is expected to take for each cell, beside half its Manhattan distance.
const EXPECTED_PER_CELL: usize = 3;
/// A board is sparse if it has this many cells for each misplaced tile.
const SPARSE_CELLS: usize = 3;

/// A path to the goal, unless the search is stopped or cannot beat the best one so far.
pub(super) fn attempt<P: Ply>(
    board: &Board,
    goal: &Board,
    pace: Pace,
    network: &Network,
) -> Option<Path> {
    let mut attempt = Attempt {
        draft: Draft::new(board, goal),
        evaluation: Evaluation::new(network, goal.size(), pace.round.thousandths),
        pace,
        mended: None,
        manhattan_to_mend: usize::MAX,
        network,
    };
    let end = attempt.run::<P>().map(|()| carry::finish(attempt.draft));
    end.into_iter()
        .chain(attempt.mended)
        .min_by_key(|path| P::METRIC.length(path))
}

struct Attempt<'a> {
    draft: Draft<'a>,
    evaluation: Evaluation<'a>,
    pace: Pace<'a>,
    /// The best path that left the draft on the way, to end by the method for sparse boards.
    mended: Option<Path>,
    /// That method is tried again only once the board is this near its goal.
    manhattan_to_mend: usize,
    network: &'a Network,
}

impl Attempt<'_> {
    /// Takes the draft as far as its last square, unless it is lost.
    fn run<P: Ply>(&mut self) -> Option<()> {
        self.mend::<P>();
        while self.draft.unsolved_edge().is_some() {
            if P::METRIC == Metric::Moves {
                self.forecast_moves();
            }
            if self.is_in_reach::<P>() {
                self.descend::<P>();
                self.mend::<P>();
            }
            if let Some(edge) = self.draft.unsolved_edge() {
                peel::<P>(&mut self.draft, edge, &mut self.evaluation, &mut self.pace)?;
            }
        }
        Some(())
    }

    /// The first path has several times the moves that a beam needs, so it is no guide to how
    /// thinly the work must be spread.
    fn forecast_moves(&mut self) {
        let (draft, start) = (&self.draft, self.draft.length(Metric::Moves));
        let to_go = draft.manhattan() / 2 + EXPECTED_PER_CELL * draft.region.cells();
        self.pace.forecast = start..start + to_go;
    }

    /// Whether a beam has a fair chance with the whole region. A thin region gives steps less of
    /// one, since tiles there can hardly pass each other, but moves turn it like a conveyor. A
    /// lightly shuffled one is always worth a try, since subgoals would lead the blank over solved
    /// ground and spoil it.
    fn is_in_reach<P: Ply>(&mut self) -> bool {
        let region = self.draft.region;
        let is_conveyor = P::METRIC == Metric::Moves && region.breadth() <= NARROW;
        let width = self.pace.width(self.draft.length(P::METRIC));
        width.is_some_and(|width| {
            let reach = reach(P::METRIC) * width.ilog2() as usize;
            let reach = reach * region.breadth().pow(2) / region.length().pow(2);
            is_conveyor || self.draft.manhattan() <= reach.max(LIGHT_DISTANCE * region.cells())
        })
    }

    /// Searches the whole region, up to the goal or to the best board before the beam is stuck.
    fn descend<P: Ply>(&mut self) {
        let mut beam = Beam::<P>::new(self.draft.workboard());
        self.evaluation.windows.aim(beam.board());
        let (pace, start) = (&mut self.pace, self.draft.length(P::METRIC));
        let record = beam.descend(PATIENCE, |beam| {
            pace.advance(beam, &self.evaluation, 1, start)
        });
        self.draft.follow(beam.path(record));
    }

    /// Tries to end the draft from here by the method for sparse boards, if this is one.
    fn mend<P: Ply>(&mut self) {
        let (board, goal) = (&self.draft.board, self.draft.goal);
        let cells = board.cells().iter().zip(goal.cells());
        let misplaced = cells.filter(|(tile, owner)| tile != owner).count();
        let is_sparse = SPARSE_CELLS * misplaced <= board.size().cells();
        let manhattan = self.draft.manhattan();
        if !is_sparse || !(1..=self.manhattan_to_mend).contains(&manhattan) {
            return;
        }
        self.manhattan_to_mend = manhattan / 2;
        let solve =
            |board: &Board, goal: &Board, pace: Pace| attempt::<P>(board, goal, pace, self.network);
        if let Some(rest) = sparse::mend(&self.draft, P::METRIC, &mut self.pace, solve) {
            let path = Path::from_steps(self.draft.path.directions().chain(rest.directions()));
            if P::METRIC.length(&path) < self.pace.length_to_beat {
                self.pace.length_to_beat = P::METRIC.length(&path);
                self.mended = Some(path);
            }
        }
    }
}
