//! One search from a board to its goal: peel lines off until the rest can be solved whole.

use super::beam::{Beam, Mark};
use super::budget::{Pace, Round};
use super::carry::Journey;
use super::grid::{Cell, cell};
use super::region::{Line, Spot};
use super::score::{Errand, Score};
use crate::puzzle::{Board, Path};

const WHOLE: f64 = 4.0;
const WHOLE_PATIENCE: usize = 40;
const PULL: f64 = 0.5;
const PULL_PER_HEAT: f64 = 0.7;
const RAMP: f64 = 0.02;
const RELAX: f64 = 0.3;
const ERRAND_PATIENCE: usize = 50;

/// A path to the goal, unless the search is stopped or cannot beat the best one so far.
pub(super) fn attempt(board: &Board, goal: &Board, round: Round) -> Option<Path> {
    let mut attempt = Attempt {
        journey: Journey::new(board, goal),
        score: Score::new(goal, round.number),
        pace: Pace::new(round),
        round,
    };
    loop {
        if attempt.can_see_the_whole() {
            attempt.descend();
        }
        let Journey { board, region, .. } = &attempt.journey;
        match region.next_line(board, goal) {
            Some(line) if board != goal => attempt.peel(line)?,
            _ => return Some(attempt.journey.finish()),
        }
    }
}

struct Attempt<'a> {
    journey: Journey<'a>,
    score: Score,
    pace: Pace<'a>,
    round: Round<'a>,
}

impl Attempt<'_> {
    fn can_see_the_whole(&mut self) -> bool {
        let sides = self.journey.region.rows() + self.journey.region.cols();
        let width = self.pace.width(self.journey.steps);
        width.is_some_and(|width| sides as f64 <= WHOLE + (width as f64).log2())
    }

    fn start_beam(&self) -> Beam {
        Beam::new(&self.journey.board, self.journey.goal, self.journey.region)
    }

    fn advance(&mut self, beam: &mut Beam, errand: Option<Errand>) -> Option<()> {
        let width = self.pace.width(self.journey.steps + beam.depth())?;
        self.pace.spend(beam.width());
        beam.advance(width, &self.score, errand, self.round.watch)
    }

    fn take(&mut self, beam: &Beam, mark: Mark) {
        beam.path(mark).for_each(|step| self.journey.step(step));
    }

    /// Searches the whole region, up to the goal or to the best board before the beam is stuck.
    fn descend(&mut self) {
        self.score.aim(self.journey.goal, self.journey.region, None);
        let mut beam = self.start_beam();
        let (mut record, mut idle) = (beam.mark(), 0);
        while !beam.is_solved() && idle < WHOLE_PATIENCE && self.advance(&mut beam, None).is_some()
        {
            idle += 1;
            if beam.mark().score < record.score {
                (record, idle) = (beam.mark(), 0);
            }
        }
        self.take(&beam, record);
    }

    /// Solves a line, carrying home any tile that the beam does not bring.
    fn peel(&mut self, line: Line) -> Option<()> {
        let Journey {
            board,
            goal,
            region,
            ..
        } = &self.journey;
        if line.cells().any(|pos| board[pos] != goal[pos]) {
            let heat = board.manhattan(goal) as f64 / (region.rows() * region.cols()) as f64;
            self.score.aim(goal, *region, Some(line));
            let mut placed = 0;
            while placed < line.length - 1 {
                if self.pace.width(self.journey.steps).is_some() {
                    placed = self.run_errands(line, placed, PULL + PULL_PER_HEAT * heat);
                }
                if self.journey.steps >= self.round.steps_to_beat || self.round.watch.should_stop()
                {
                    return None;
                }
                self.journey.place(line, placed);
                placed += 1;
            }
        }
        self.journey.region = self.journey.region.without(line);
        Some(())
    }

    fn run_errands(&mut self, line: Line, mut placed: i32, pull: f64) -> i32 {
        let home = |along| cell(line.pos(Spot::new(along, 0)));
        let mut beam = self.start_beam();
        (0..placed).for_each(|along| beam.lock(home(along)));
        let end = loop {
            let tile = home(placed);
            if placed == line.length - 2 {
                let corner = home(placed + 1);
                if let Err(mark) = self.fetch(&mut beam, &[(tile, tile)], pull) {
                    break mark;
                }
                break self
                    .fetch(&mut beam, &[(tile, tile), (corner, corner)], pull)
                    .err()
                    .unwrap_or(beam.mark());
            }
            if let Err(mark) = self.fetch(&mut beam, &[(tile, tile)], pull) {
                break mark;
            }
            beam.lock(tile);
            placed += 1;
        };
        self.take(&beam, end);
        placed
    }

    fn fetch(&mut self, beam: &mut Beam, jobs: &[(Cell, Cell)], pull: f64) -> Result<(), Mark> {
        let (mut record, mut closest, mut idle) = (beam.mark(), i32::MAX, 0);
        let mut p = pull;
        while let Some(&(tile, target)) = jobs
            .iter()
            .rfind(|&&(tile, target)| beam.grid().place(tile) != target)
        {
            let errand = Errand::new(tile, target, p);
            let left = jobs
                .iter()
                .map(|&(t, g)| {
                    Errand::new(t, g, p).steps_left(beam.grid().place(t), beam.grid().blank())
                })
                .sum();
            idle += 1;
            p *= 1.0 + RAMP;
            if left < closest {
                (record, closest, idle) = (beam.mark(), left, 0);
                p = pull.max(p / (1.0 + RAMP) / (1.0 + RELAX));
            }
            p = p.min(1000.0);
            if idle > ERRAND_PATIENCE {
                return Err(record);
            }
            self.advance(beam, Some(errand)).ok_or(record)?;
        }
        Ok(())
    }
}
