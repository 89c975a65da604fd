//! One search from a board to its goal: peel edges off until the rest can be solved whole.

use super::beam::Beam;
use super::budget::Round;
use super::carry::Journey;
use super::evaluation::Evaluation;
use super::network::Network;
use super::pace::Pace;
use super::peel::peel;
use super::sparse;
use crate::puzzle::{Board, Path};
use crate::solver::threads::Threads;

/// The Manhattan distance that a beam can take on whole, for each doubling of its width. A beam
/// that takes on too much gets stuck, with the last tiles scattered far apart.
const REACH: usize = 330;
/// A region is lightly shuffled if its tiles are at most this far from home on average.
const LIGHT_DISTANCE: usize = 2;
/// How many steps such a beam may take without a better evaluation before it counts as stuck.
const PATIENCE: usize = 40;
/// A board is sparse if it has this many cells for each misplaced tile.
const SPARSE_CELLS: usize = 3;

/// A path to the goal, unless the search is stopped or cannot beat the best one so far.
pub(super) fn attempt(
    board: &Board,
    goal: &Board,
    round: Round,
    network: &Network,
    threads: &Threads,
) -> Option<Path> {
    let mut attempt = Attempt {
        journey: Journey::new(board, goal),
        evaluation: Evaluation::new(network, goal.size(), round.thousandths),
        pace: Pace::new(round, threads),
        mended: None,
        manhattan_to_mend: usize::MAX,
        network,
    };
    let end = attempt.run().map(|()| attempt.journey.finish());
    end.into_iter()
        .chain(attempt.mended)
        .min_by_key(Path::steps)
}

struct Attempt<'a> {
    journey: Journey<'a>,
    evaluation: Evaluation<'a>,
    pace: Pace<'a>,
    /// The best path that left the journey on the way, to end by the method for sparse boards.
    mended: Option<Path>,
    /// That method is tried again only once the board is this near its goal.
    manhattan_to_mend: usize,
    network: &'a Network,
}

impl Attempt<'_> {
    /// Takes the journey as far as its last square, unless it is lost.
    fn run(&mut self) -> Option<()> {
        self.mend();
        while self.journey.unsolved_line().is_some() {
            if self.is_in_reach() {
                self.descend();
                self.mend();
            }
            if let Some(edge) = self.journey.unsolved_line() {
                peel(
                    &mut self.journey,
                    edge,
                    &mut self.evaluation,
                    &mut self.pace,
                )?;
            }
        }
        Some(())
    }

    /// Whether a beam has a fair chance with the whole region. A thin region gives it less of
    /// one, since tiles there can hardly pass each other. A lightly shuffled one is always worth
    /// a try, since subgoals would lead the blank over solved ground and spoil it.
    fn is_in_reach(&mut self) -> bool {
        let region = self.journey.region;
        self.pace.width(self.journey.steps).is_some_and(|width| {
            let reach = REACH * width.ilog2() as usize;
            let reach = reach * region.breadth().pow(2) / region.length().pow(2);
            self.journey.manhattan() <= reach.max(LIGHT_DISTANCE * region.cells())
        })
    }

    /// Searches the whole region, up to the goal or to the best board before the beam is stuck.
    fn descend(&mut self) {
        let mut beam = Beam::new(self.journey.workboard());
        self.evaluation.aim(beam.board());
        let (pace, steps) = (&mut self.pace, self.journey.steps);
        let record = beam.descend(PATIENCE, |beam| {
            pace.advance(beam, &self.evaluation, 1, steps)
        });
        self.journey.follow(beam.path(record));
    }

    /// Tries to end the journey from here by the method for sparse boards, if this is one.
    fn mend(&mut self) {
        let (board, goal) = (&self.journey.board, self.journey.goal);
        let cells = board.cells().iter().zip(goal.cells());
        let misplaced = cells.filter(|(tile, owner)| tile != owner).count();
        let is_sparse = SPARSE_CELLS * misplaced <= board.size().cells();
        let manhattan = self.journey.manhattan();
        if !is_sparse || !(1..=self.manhattan_to_mend).contains(&manhattan) {
            return;
        }
        self.manhattan_to_mend = manhattan / 2;
        let (network, threads) = (self.network, self.pace.threads);
        let solve = |board: &Board, goal: &Board, round: Round| {
            attempt(board, goal, round, network, threads)
        };
        if let Some(rest) = sparse::mend(board, goal, self.journey.steps, &mut self.pace, solve) {
            let path = Path::from_steps(self.journey.path.directions().chain(rest.directions()));
            if path.steps() < self.pace.round.steps_to_beat {
                self.pace.round.steps_to_beat = path.steps();
                self.mended = Some(path);
            }
        }
    }
}
