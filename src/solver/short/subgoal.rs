//! Bringing one tile home, as a part of a beam's ranking.

use super::network::UNIT;
use super::region::Region;
use super::square::{Square, Way, distance};
use super::workboard::Workboard;

/// How much more a cell of the tile's way home counts than one of the blank's way to the tile.
/// It is less than the steps that it takes, since the evaluation rewards that cell too.
const CARRY: i32 = 2;

/// The weight of what is left of a subgoal. More ends subgoals sooner, and leaves the
/// beam less freedom to help the tiles on its way.
const PULL: f64 = 0.25;
/// More for each cell of the tiles' mean distance from home, which their evaluations grow with.
const PULL_PER_DISTANCE: f64 = 0.006;
/// More again, divided by the root of the width: a narrow beam finds few ways to use its freedom.
const NARROW_PULL: f64 = 0.22;
/// How the pull grows with each step that brings the end no nearer.
const TIGHTEN: f64 = 0.06;
/// A limit that keeps ranks within their integers.
const MAX_PULL: f64 = 100.0;
/// How it falls back with each step that does.
const RELAX: f64 = 0.5;
/// How many steps in a row may bring the end no nearer before the subgoal is given up.
const SUBGOAL_PATIENCE: usize = 35;

/// Draws the blank to a tile, and the tile home, from further away than a beam can see.
#[derive(Clone, Copy)]
pub(super) struct Subgoal {
    tile: Square,
    pull: i32,
    /// What the best board has left. Costs count from there, to keep within their integers.
    base: i32,
}

impl Subgoal {
    /// The subgoal's part of the rank after a step.
    #[inline(always)]
    pub fn cost_after(self, board: &Workboard, way: Way) -> i32 {
        let (place, from) = (board.place(self.tile), way.from(board.blank()));
        let place = if place == from { board.blank() } else { place };
        self.pull * (work_left(self.tile, place, from) - self.base)
    }
}

/// What is left to do, to fetch a tile from `place` and carry it home.
fn work_left(tile: Square, place: Square, blank: Square) -> i32 {
    match distance(place, tile) {
        0 => 0,
        cells => distance(blank, place) + CARRY * cells,
    }
}

/// Follows the progress of subgoals, and pulls only as hard as they need.
#[derive(Clone, Copy)]
pub(super) struct Leash {
    slack_pull: f64,
    pull: f64,
    fewest_left: i32,
    /// The steps since the end last came nearer.
    idle: usize,
}

impl Leash {
    /// For a beam of some width, in a region whose tiles are `manhattan` from home in all.
    pub fn new(region: Region, manhattan: usize, width: usize) -> Self {
        let mean_distance = manhattan as f64 / region.cells() as f64;
        // A thin region has too few routes to fill a wide beam with boards that really differ.
        let width = width.min(region.breadth().pow(3));
        let pull = PULL + mean_distance * (PULL_PER_DISTANCE + NARROW_PULL / (width as f64).sqrt());
        Self {
            slack_pull: pull,
            pull,
            fewest_left: i32::MAX,
            idle: 0,
        }
    }

    /// Looks at a beam's best board, and says whether `tiles` are nearer home than ever.
    pub fn observe(&mut self, board: &Workboard, tiles: &[Square]) -> bool {
        let left = tiles
            .iter()
            .map(|&tile| work_left(tile, board.place(tile), board.blank()));
        let left = left.sum();
        let nearer = left < self.fewest_left;
        if nearer {
            (self.fewest_left, self.idle) = (left, 0);
            self.pull = self.slack_pull.max(self.pull / (1.0 + RELAX));
        } else {
            self.idle += 1;
            self.pull = (self.pull * (1.0 + TIGHTEN)).min(MAX_PULL);
        }
        nearer
    }

    /// The subgoal for the next step, unless it is time to give up.
    pub fn subgoal(&self, board: &Workboard, tile: Square) -> Option<Subgoal> {
        let pull = (f64::from(UNIT) * self.pull) as i32;
        let base = work_left(tile, board.place(tile), board.blank());
        (self.idle <= SUBGOAL_PATIENCE).then_some(Subgoal { tile, pull, base })
    }
}
