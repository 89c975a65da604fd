//! Solving one edge of a region with a beam, so that the steps also help the tiles on the way.

use super::beam::{Beam, Mark};
use super::carry::Journey;
use super::evaluation::Evaluation;
use super::pace::Pace;
use super::region::{Edge, Spot};
use super::slant::{Peeling, Slant};
use super::square::{Square, square};
use super::subgoal::Leash;

/// The slant is levelled again after a step for every so many cells. It ages as the tiles move,
/// but levelling looks at them all.
const CELLS_PER_LEVELLING_STEP: usize = 8;
/// If the tiles are further than this from home on average, their plain terms drown the windows.
/// A beam then does better to leave those out, and be wider.
const MAX_WINDOW_DISTANCE: usize = 25;
/// How many times as fast it then is.
const PLAIN_SPEED: usize = 2;

/// Solves an edge, carrying home any tile that a beam does not bring, unless the search is lost.
pub(super) fn peel(
    journey: &mut Journey,
    edge: Edge,
    evaluation: &mut Evaluation,
    pace: &mut Pace,
) -> Option<()> {
    let (region, manhattan) = (journey.region, journey.manhattan());
    let has_windows = manhattan < MAX_WINDOW_DISTANCE * region.cells();
    let mut placed = 0;
    while placed < edge.length - 1 {
        if let Some(width) = pace.width(journey.steps) {
            let beam = Beam::new(journey.workboard());
            if has_windows {
                evaluation.aim(beam.board());
            }
            let mut peeler = Peeler {
                beam,
                start: journey.steps,
                evaluation,
                has_windows,
                slant: Slant::new(region, edge),
                leash: Leash::new(region, manhattan, width),
                pace,
            };
            let end = peeler.run(edge, &mut placed);
            journey.follow(peeler.beam.path(end));
        }
        if pace.is_lost(journey.steps) {
            return None;
        }
        journey.place(edge, placed);
        placed += 1;
    }
    Some(())
}

/// One beam, which goes from subgoal to subgoal.
struct Peeler<'a, 'b> {
    beam: Beam,
    /// How many steps came before the beam's.
    start: usize,
    evaluation: &'a Evaluation<'a>,
    has_windows: bool,
    slant: Slant,
    /// As each subgoal begins with it.
    leash: Leash,
    pace: &'a mut Pace<'b>,
}

impl Peeler<'_, '_> {
    /// Brings an edge's tiles home in order, until a subgoal fails or is the last. `placed` counts
    /// the tiles before that subgoal.
    fn run(&mut self, edge: Edge, placed: &mut i32) -> Mark {
        let home = |along| square(edge.pos(Spot::new(along, 0)));
        let cells = (edge.length * edge.depth) as usize;
        (0..*placed).for_each(|along| self.beam.lock(home(along)));
        let mut next_levelling = 0;
        loop {
            if self.beam.depth() >= next_levelling {
                self.slant.level(self.evaluation, self.beam.board());
                next_levelling = self.beam.depth() + cells / CELLS_PER_LEVELLING_STEP;
            }
            if let Err(nearest) = self.fetch(&[home(*placed)]) {
                return nearest;
            }
            if *placed == edge.length - 2 {
                // The last tile cannot get in unless this one steps aside, so it is not locked.
                let fetched = self.fetch(&[home(*placed + 1), home(*placed)]);
                return fetched.err().unwrap_or(self.beam.mark());
            }
            self.beam.lock(home(*placed));
            *placed += 1;
        }
    }

    /// Advances until the best board has `tiles` home, or fails with the nearest that it came.
    fn fetch(&mut self, tiles: &[Square]) -> Result<(), Mark> {
        let (beam, mut leash) = (&mut self.beam, self.leash);
        let speed = if self.has_windows { 1 } else { PLAIN_SPEED };
        let mut nearest = beam.mark();
        while let Some(&tile) = tiles.iter().find(|&&tile| beam.board().place(tile) != tile) {
            if leash.observe(beam.board(), tiles) {
                nearest = beam.mark();
            }
            let peeling = Peeling {
                evaluation: self.evaluation,
                slant: &self.slant,
                subgoal: leash.subgoal(beam.board(), tile).ok_or(nearest)?,
                has_windows: self.has_windows,
            };
            let advanced = self.pace.advance(beam, &peeling, speed, self.start);
            advanced.ok_or(nearest)?;
        }
        Ok(())
    }
}
