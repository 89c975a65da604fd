//! Solving one edge of a region with a beam, so that the steps also help the tiles on the way.

use super::beam::{Beam, Mark};
use super::carry;
use super::draft::Draft;
use super::edge::{BoardEdge, Spot};
use super::evaluation::Evaluation;
use super::pace::Pace;
use super::ply::Ply;
use super::region::Region;
use super::slant::{Peeling, Slant};
use super::square::{Square, square};
use super::subgoal::Leash;
use crate::puzzle::Metric;

/// With moves, the network alone leads well in a region up to this broad, however long it is.
pub(super) const NARROW: usize = 12;

/// The slant is levelled again after a ply for every so many cells. It ages as the tiles move,
/// but levelling looks at them all.
const fn cells_per_levelling(metric: Metric) -> usize {
    match metric {
        Metric::Steps => 8,
        Metric::Moves => 24,
    }
}

/// If the tiles are further than this from home on average, a beam does better to leave the windows
/// out, and be wider. The plain terms drown them, and along a long push their errors add up.
fn max_window_distance(metric: Metric, region: Region) -> usize {
    match metric {
        Metric::Moves if region.breadth() > NARROW => 3,
        _ => 25,
    }
}

/// How many times as fast it then is.
const fn plain_speed(metric: Metric) -> usize {
    match metric {
        Metric::Steps => 2,
        Metric::Moves => 3,
    }
}

/// Solves an edge, carrying home any tile that a beam does not bring, unless the search is lost.
pub(super) fn peel<P: Ply>(
    draft: &mut Draft,
    edge: BoardEdge,
    evaluation: &mut Evaluation,
    pace: &mut Pace,
) -> Option<()> {
    let (region, manhattan) = (draft.region, draft.manhattan());
    let has_windows = manhattan < max_window_distance(P::METRIC, region) * region.cells();
    let mut placed = 0;
    while placed < edge.length - 1 {
        if let Some(width) = pace.width(draft.length(P::METRIC)) {
            let beam = Beam::<P>::new(draft.workboard());
            if has_windows {
                evaluation.windows.aim(beam.board());
            }
            let mut peeler = Peeler {
                beam,
                start: draft.length(P::METRIC),
                evaluation,
                has_windows,
                slant: Slant::new(region, edge),
                leash: Leash::new(P::METRIC, region, manhattan, width),
                pace,
            };
            let end = peeler.run(edge, &mut placed);
            draft.follow(peeler.beam.path(end));
        }
        if pace.is_lost(draft.length(P::METRIC)) {
            return None;
        }
        carry::place(draft, edge, placed);
        placed += 1;
    }
    Some(())
}

/// One beam, which goes from subgoal to subgoal.
struct Peeler<'a, 'b, P: Ply> {
    beam: Beam<P>,
    /// How many plies came before the beam's.
    start: usize,
    evaluation: &'a Evaluation<'a>,
    has_windows: bool,
    slant: Slant,
    /// As each subgoal begins with it.
    leash: Leash,
    pace: &'a mut Pace<'b>,
}

impl<P: Ply> Peeler<'_, '_, P> {
    /// Brings an edge's tiles home in order, until a subgoal fails or is the last. `placed` counts
    /// the tiles before that subgoal.
    fn run(&mut self, edge: BoardEdge, placed: &mut i32) -> Mark<P> {
        let home = |along| square(edge.pos(Spot::new(along, 0)));
        let cells = (edge.length * edge.depth) as usize;
        (0..*placed).for_each(|along| self.beam.lock(home(along)));
        let mut next_levelling = 0;
        loop {
            if self.beam.depth() >= next_levelling {
                self.slant.level(self.evaluation, self.beam.board());
                next_levelling = self.beam.depth() + cells / cells_per_levelling(P::METRIC);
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
    fn fetch(&mut self, tiles: &[Square]) -> Result<(), Mark<P>> {
        let (beam, mut leash) = (&mut self.beam, self.leash);
        let speed = if self.has_windows {
            1
        } else {
            plain_speed(P::METRIC)
        };
        let mut nearest = beam.mark();
        while let Some(&tile) = tiles.iter().find(|&&tile| beam.board().place(tile) != tile) {
            if leash.observe(beam.board(), beam.last_ply(), tiles) {
                nearest = beam.mark();
            }
            let peeling = Peeling {
                evaluation: self.evaluation,
                slant: &self.slant,
                subgoal: leash
                    .subgoal(beam.board(), beam.last_ply(), tile)
                    .ok_or(nearest)?,
                has_windows: self.has_windows,
            };
            let advanced = self.pace.advance(beam, &peeling, speed, self.start);
            advanced.ok_or(nearest)?;
        }
        Ok(())
    }
}
