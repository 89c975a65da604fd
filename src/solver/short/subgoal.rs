//! Bringing one tile home, as a part of a beam's ranking.

use super::network::UNIT;
use super::ply::Ply;
use super::region::Region;
use super::square::{Square, Way, col, distance, row};
use super::workboard::Workboard;
use crate::puzzle::Metric;

/// How much more a cell of the tile's way home counts than one of the blank's way to the tile.
/// It is less than the steps that it takes, since the evaluation rewards that cell too.
const STEPS_PER_CELL: i32 = 2;
/// With moves it is more than the three that it takes, since a push has much else to gain.
const MOVES_PER_CELL: i32 = 5;

/// The weight of what is left of a subgoal. More ends subgoals sooner, and leaves the
/// beam less freedom to help the tiles on its way.
const fn pull(metric: Metric) -> f64 {
    match metric {
        Metric::Steps => 0.25,
        Metric::Moves => 0.6,
    }
}

/// More for each cell of the tiles' mean distance from home, which their evaluations grow with.
const PULL_PER_DISTANCE: f64 = 0.006;
/// More again, divided by the root of the width: a narrow beam finds few ways to use its freedom.
const NARROW_PULL: f64 = 0.22;
/// How the pull grows with each ply that brings the end no nearer.
const TIGHTEN: f64 = 0.06;
/// A limit that keeps ranks within their integers.
const MAX_PULL: f64 = 100.0;
/// How it falls back with each ply that does.
const RELAX: f64 = 0.5;
/// How many plies in a row may bring the end no nearer before the subgoal is given up.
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
    /// The subgoal's part of the rank after the last step of a ply.
    #[inline(always)]
    pub fn cost_after(self, board: &Workboard, ply: impl Ply) -> i32 {
        let (place, from) = (board.place(self.tile), ply.way().from(board.blank()));
        let place = if place == from { board.blank() } else { place };
        self.pull * (work_left(self.tile, place, from, ply) - self.base)
    }
}

/// What is left to do after a ply, to fetch a tile from `place` and carry it home.
#[inline(always)]
fn work_left<P: Ply>(tile: Square, place: Square, blank: Square, last: P) -> i32 {
    match (distance(place, tile), P::METRIC) {
        (0, _) => 0,
        (cells, Metric::Steps) => distance(blank, place) + STEPS_PER_CELL * cells,
        (cells, Metric::Moves) => {
            moves_to_push(tile, place, blank, last.way()) + MOVES_PER_CELL * cells
        }
    }
}

/// About how many moves it takes, after one that went `last`, to push a tile homeward once. The
/// blank's distance does not matter, only whether it is in line with the tile and on which side.
#[inline(always)]
fn moves_to_push(tile: Square, place: Square, blank: Square, last: Way) -> i32 {
    let moves = |along: fn(Square) -> usize, across: fn(Square) -> usize, is_next| {
        let homeward = along(tile).cmp(&along(place));
        let is_ahead = along(blank).cmp(&along(place)) == homeward;
        let is_in_line = across(blank) == across(place);
        match (is_next, is_in_line, is_ahead) {
            _ if homeward.is_eq() => 5,
            (true, true, true) => 1,
            (false, false, true) => 2,
            (true, false, _) => 3,
            (false, _, _) => 4,
            (true, true, false) => 5,
        }
    };
    moves(col, row, !last.is_horizontal()).min(moves(row, col, last.is_horizontal()))
}

/// Follows the progress of subgoals, and pulls only as hard as they need.
#[derive(Clone, Copy)]
pub(super) struct Leash {
    slack_pull: f64,
    pull: f64,
    fewest_left: i32,
    /// The plies since the end last came nearer.
    idle: usize,
}

impl Leash {
    /// For a beam of some width, in a region whose tiles are `manhattan` from home in all.
    pub fn new(metric: Metric, region: Region, manhattan: usize, width: usize) -> Self {
        let mean_distance = manhattan as f64 / region.cells() as f64;
        // A thin region has too few routes to fill a wide beam with boards that really differ.
        let width = width.min(region.breadth().pow(3));
        let pull = pull(metric)
            + mean_distance * (PULL_PER_DISTANCE + NARROW_PULL / (width as f64).sqrt());
        Self {
            slack_pull: pull,
            pull,
            fewest_left: i32::MAX,
            idle: 0,
        }
    }

    /// Looks at a beam's best board, and says whether `tiles` are nearer home than ever.
    pub fn observe(&mut self, board: &Workboard, last: impl Ply, tiles: &[Square]) -> bool {
        let left = tiles
            .iter()
            .map(|&tile| work_left(tile, board.place(tile), board.blank(), last));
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

    /// The subgoal for the next ply, unless it is time to give up.
    pub fn subgoal(&self, board: &Workboard, last: impl Ply, tile: Square) -> Option<Subgoal> {
        let pull = (f64::from(UNIT) * self.pull) as i32;
        let base = work_left(tile, board.place(tile), board.blank(), last);
        (self.idle <= SUBGOAL_PATIENCE).then_some(Subgoal { tile, pull, base })
    }
}
