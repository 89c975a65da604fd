//! One search from a board to its goal: peel lines off until the rest can be solved whole.

use super::beam::{Beam, Mark};
use super::budget::{Pace, Round};
use super::carry::Journey;
use super::evaluation::Evaluation;
use super::region::{Edge, Spot};
use super::subgoal::{Leash, Subgoal};
use super::workboard::{Square, cell};
use crate::puzzle::{Board, Path};

/// The Manhattan distance that a beam can take on whole, for each doubling of its width. A beam
/// that takes on too much gets stuck, with the last tiles scattered far apart.
const REACH: usize = 250;
/// How many steps such a beam may take without a better score before it counts as stuck.
const PATIENCE: usize = 40;
/// The score is levelled again after a step for every so many cells. It ages as the tiles move,
/// but levelling looks at them all.
const CELLS_PER_LEVELLING_STEP: usize = 8;

/// How many steps a search that is told to stop may still carry, so as not to lose its work. It is
/// a few milliseconds' worth.
const LAST_DASH: usize = 100_000;

/// A path to the goal, unless the search is stopped or cannot beat the best one so far.
pub(super) fn attempt(board: &Board, goal: &Board, round: Round) -> Option<Path> {
    let mut attempt = Attempt {
        journey: Journey::new(board, goal),
        evaluation: Evaluation::new(goal, round.number),
        pace: Pace::new(round),
        round,
    };
    while let Some(line) = attempt.journey.unsolved_line() {
        let line = if attempt.is_in_reach() {
            attempt.descend();
            attempt.journey.unsolved_line()
        } else {
            Some(line)
        };
        if let Some(line) = line {
            attempt.peel(line)?;
        }
    }
    Some(attempt.journey.finish())
}

struct Attempt<'a> {
    journey: Journey<'a>,
    evaluation: Evaluation,
    pace: Pace<'a>,
    round: Round<'a>,
}

impl Attempt<'_> {
    fn manhattan(&self) -> usize {
        self.journey.board.manhattan(self.journey.goal)
    }

    /// Whether a beam has a fair chance with the whole region. A thin region gives it less of
    /// one, since tiles there can hardly pass each other. A lightly shuffled one is always worth
    /// a try, since subgoals would lead the blank over solved ground and spoil it.
    fn is_in_reach(&mut self) -> bool {
        let region = self.journey.region;
        self.pace.width(self.journey.steps).is_some_and(|width| {
            let reach = REACH * width.ilog2() as usize;
            let reach = reach * region.breadth().pow(2) / region.length().pow(2);
            self.manhattan() <= reach.max(region.cells())
        })
    }

    /// Searches the whole region, up to the goal or to the best board before the beam is stuck.
    fn descend(&mut self) {
        self.evaluation.aim(self.journey.region, None);
        let mut beam = Beam::new(&self.journey);
        let (mut record, mut idle) = (beam.mark(), 0);
        while !beam.is_solved() && idle < PATIENCE && self.advance(&mut beam, None).is_some() {
            idle += 1;
            if beam.is_solved() || beam.mark().score < record.score {
                (record, idle) = (beam.mark(), 0);
            }
        }
        beam.path(record).for_each(|step| self.journey.step(step));
    }

    /// Solves a line, carrying home any tile that a beam does not bring.
    fn peel(&mut self, line: Edge) -> Option<()> {
        self.evaluation.aim(self.journey.region, Some(line));
        let manhattan = self.manhattan();
        let mut placed = 0;
        while placed < line.length - 1 {
            if let Some(width) = self.pace.width(self.journey.steps) {
                placed = self.run_subgoals(
                    line,
                    placed,
                    Leash::new(self.journey.region, manhattan, width),
                );
            }
            if self.is_lost() {
                return None;
            }
            self.journey.place(line, placed);
            placed += 1;
        }
        Some(())
    }

    /// Whether this search can no longer win, or must stop too far from the end to carry the rest.
    fn is_lost(&self) -> bool {
        match self.round.steps_to_beat.saturating_sub(self.journey.steps) {
            0 => true,
            to_go => to_go > LAST_DASH && self.round.watch.should_stop(),
        }
    }

    /// Brings a line's tiles home in order with one beam, until a subgoal fails or is the last.
    /// Returns how many tiles come before that subgoal.
    fn run_subgoals(&mut self, line: Edge, mut placed: i32, leash: Leash) -> i32 {
        let home = |along| cell(line.pos(Spot::new(along, 0)));
        let region = self.journey.region;
        let mut beam = Beam::new(&self.journey);
        (0..placed).for_each(|along| beam.lock(home(along)));
        let mut next_levelling = 0;
        let end = loop {
            if beam.depth() >= next_levelling {
                self.evaluation.level(beam.grid(), region);
                next_levelling = beam.depth() + region.cells() / CELLS_PER_LEVELLING_STEP;
            }
            if let Err(nearest) = self.fetch(&mut beam, &[home(placed)], leash) {
                break nearest;
            }
            if placed == line.length - 2 {
                // The last tile cannot get in unless this one steps aside, so it is not locked.
                let both = [home(placed + 1), home(placed)];
                let fetched = self.fetch(&mut beam, &both, leash);
                break fetched.err().unwrap_or(beam.mark());
            }
            beam.lock(home(placed));
            placed += 1;
        };
        beam.path(end).for_each(|step| self.journey.step(step));
        placed
    }

    /// Advances until the best board has `tiles` home, or fails with the nearest that it came.
    fn fetch(&mut self, beam: &mut Beam, tiles: &[Square], mut leash: Leash) -> Result<(), Mark> {
        let mut nearest = beam.mark();
        while let Some(&tile) = tiles.iter().find(|&&tile| beam.grid().place(tile) != tile) {
            if leash.observe(beam.grid(), tiles) {
                nearest = beam.mark();
            }
            let subgoal = leash.subgoal(tile).ok_or(nearest)?;
            self.advance(beam, Some(subgoal)).ok_or(nearest)?;
        }
        Ok(())
    }

    fn advance(&mut self, beam: &mut Beam, subgoal: Option<Subgoal>) -> Option<()> {
        let width = self.pace.width(self.journey.steps + beam.depth())?;
        self.pace.spend(beam.width());
        beam.advance(width, &self.evaluation, subgoal, self.round.watch)
    }
}
