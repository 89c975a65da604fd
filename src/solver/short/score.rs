//! How far a board looks from its goal.
//!
//! A beam needs no lower bound, only a good guess at which of two boards is nearer. So the score
//! is free to count what the Manhattan distance misses. It is computed in integers and square
//! roots, which give the same result on every machine.

use super::grid::{Cell, CellMap, Grid, Way, cell, col, distance, row};
use super::region::{Line, Region};
use crate::puzzle::{Board, Scrambler};

/// The score of one tile's one step. The weights below are in such steps.
const STEP: f64 = 256.0;
/// The part of [`STEP`] that is in a tile's weight, the rest being in its distance.
const WEIGHT_ONE: f64 = 16.0;

/// For the square of a tile's straight-line distance. A lone far tile costs up to five steps a
/// cell, whereas many near ones help each other along.
const SQUARE: f64 = 0.29;
/// For the straight-line distance itself, taken off. It spares tiles that are in line with home.
const STRAIGHT: f64 = 0.47;
/// Taken off for a tile that is not home, since a tile that is home too early must leave again.
const EARLY: f64 = 0.87;
/// For two tiles that are in their home row or column in the wrong order.
const CONFLICT: f64 = 3.8;
/// For each cell by which two tiles that belong side by side are out of that position. Tiles
/// that are together travel together.
const STRAIN: f64 = 0.35;
/// More weight for each edge that a tile's home lies on: it has fewer ways in.
const EDGE: f64 = 0.36;
/// More weight for the tiles of the line that is being solved.
const LINE: f64 = 1.0;
/// How much of that is left one line further in.
const LINE_FADE: f64 = 0.5;

pub(super) struct Score {
    /// By a tile's offset from home.
    away: CellMap<i32>,
    /// By the difference between two neighbours' offsets from home.
    strain: CellMap<i16>,
    /// By tile. It is zero for the blank and for cells off the board.
    weight: CellMap<u8>,
    /// The corners of the region.
    first: Cell,
    last: Cell,
}

impl Score {
    /// Each `variant` weighs a little differently, so that a repeated search finds another path.
    pub fn new(goal: &Board, variant: u64) -> Self {
        let square = SQUARE * (0.9 + Scrambler::new(variant).below(200) as f64 / 1000.0);
        let (rows, cols) = (goal.size().rows() as i32, goal.size().cols() as i32);
        let (mut away, mut strain) = (CellMap::new(), CellMap::new());
        for down in -rows..=rows {
            for right in -cols..=cols {
                let offset = (down * 256 + right) as Cell;
                let steps = f64::from(down.abs() + right.abs());
                let squared = f64::from(down * down + right * right);
                let straight = squared.sqrt();
                let cost = (1.0 + STRAIGHT) * steps + square * squared
                    - STRAIGHT * straight
                    - EARLY * steps.min(1.0);
                away[offset] = (STEP / WEIGHT_ONE * cost).round() as i32;
                strain[offset] = (STEP * STRAIN * straight).round() as i16;
            }
        }
        Self {
            away,
            strain,
            weight: CellMap::new(),
            first: 0,
            last: 0,
        }
    }

    /// Weighs the tiles for solving one line of a region, or all of it.
    pub fn aim(&mut self, goal: &Board, region: Region, line: Option<Line>) {
        (self.first, self.last) = (cell(region.first), cell(region.last));
        for pos in region.positions().filter(|&pos| goal[pos] != 0) {
            let urgency = line.map_or(0.0, |line| {
                (0..line.spot(pos).depth).fold(LINE, |urgency, _| urgency * LINE_FADE)
            });
            let weight = 1.0 + EDGE * f64::from(region.edges_at(pos)) + urgency;
            self.weight[cell(pos)] = (WEIGHT_ONE * weight).round() as u8;
        }
    }

    /// The change in score when the tile at `from` slides into the blank.
    #[inline(always)]
    pub fn change(&self, grid: &Grid, from: Cell) -> i32 {
        let tile = grid.tile(from);
        let (before, after) = (from.wrapping_sub(tile), grid.blank().wrapping_sub(tile));
        let mut change = i32::from(self.weight[tile]) * (self.away[after] - self.away[before]);
        for way in Way::ALL {
            let neighbour = way.from(tile);
            let offset = grid.place(neighbour).wrapping_sub(neighbour);
            let strain = |own: Cell| i32::from(self.strain[own.wrapping_sub(offset)]);
            change += (strain(after) - strain(before)) * i32::from(self.weight[neighbour] != 0);
        }
        change + (STEP * CONFLICT) as i32 * self.conflict_change(grid, from)
    }

    /// A tile that slides along a row passes nothing in it, but enters one column and leaves
    /// another, and only its home column counts. Likewise the other way round.
    #[inline(always)]
    fn conflict_change(&self, grid: &Grid, from: Cell) -> i32 {
        let (tile, to) = (grid.tile(from), grid.blank());
        let (mask, stride) = if row(from) == row(to) {
            (0x00ff, 256)
        } else {
            (0xff00, 1)
        };
        let line = tile & mask;
        let sign = i32::from(to & mask == line) - i32::from(from & mask == line);
        if sign == 0 {
            return 0;
        }
        let in_line = |at: Cell| line | at & !mask;
        let (mut at, mut conflicts) = (in_line(self.first), 0);
        while at <= in_line(self.last) {
            let other = grid.tile(at);
            let reversed = (at < in_line(to)) != (other < tile);
            conflicts += i32::from((other & mask == line) & (other != tile) & reversed);
            at += stride;
        }
        sign * conflicts
    }
}

/// What a cell of the errand's tile's journey costs, against one of the blank's.
const CARRY: f64 = 4.0;
const SKEW: f64 = 1.5;

/// One tile to bring home. It draws the blank to that tile from further than a beam can see.
#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub tile: Cell,
    pub target: Cell,
    /// The score of each step that the errand still needs.
    pub pull: i32,
}

impl Errand {
    pub fn new(tile: Cell, target: Cell, pull: f64) -> Self {
        Self {
            tile,
            target,
            pull: (STEP * pull / 4.0) as i32,
        }
    }

    /// About how many steps the errand still needs.
    pub fn steps_left(self, place: Cell, blank: Cell) -> i32 {
        let skew = i32::from(
            row(place)
                .abs_diff(row(self.target))
                .abs_diff(col(place).abs_diff(col(self.target))),
        );
        match distance(place, self.target) {
            0 => 0,
            cells => {
                (4.0 * CARRY) as i32 * cells
                    + 4 * distance(blank, place)
                    + (4.0 * SKEW) as i32 * skew
            }
        }
    }

    /// The errand's part of the rank once the tile at `from` has slid into the blank.
    #[inline(always)]
    pub fn cost_after(self, grid: &Grid, from: Cell) -> i32 {
        let place = grid.place(self.tile);
        let place = if place == from { grid.blank() } else { place };
        self.pull * self.steps_left(place, from)
    }
}
