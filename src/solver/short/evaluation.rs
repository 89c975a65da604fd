//! How far a board looks from its goal.
//!
//! A beam needs no lower bound, only a good guess at which of two boards is nearer, so the score
//! is free to count what the Manhattan distance misses. Its weights were fitted on random boards,
//! and only their ratios matter. Its tables use plain arithmetic and square roots, which give the
//! same result on every machine.

use super::region::{Edge, Region};
use super::workboard::{Square, SquareMap, Workboard, cell, col, distance, offset, row};
use crate::puzzle::{Board, Scrambler};

/// Scores are integers, in which a weight of 1 is this much.
pub(super) const UNIT: f64 = 256.0;
/// Tangles are kept this much smaller, so that they fit a byte and the processor's cache.
const TANGLE_SHRINK: i32 = 4;

/// For a tile that is not home.
const AWAY: f64 = 0.37;
/// For each row and column between a tile and its home.
const MANHATTAN: f64 = 0.62;
/// For the square of that distance in a straight line. A lone far tile costs up to five steps a
/// cell, whereas near ones help each other along.
const SQUARED: f64 = 0.7;
/// Taken off for the straight-line distance. The first cell or two are almost free, because a
/// tile that is home early will be moved again.
const STRAIGHT: f64 = 1.7;
/// Added to [`MANHATTAN`] for each edge that the home lies on, where the blank seldom passes.
const EDGE: f64 = 0.35;
/// For two tiles that are in their home row or column in the wrong order.
const CONFLICT: f64 = 2.8;
/// For two tiles that touch, whose homes touch the opposite way round.
const NEAR_TANGLE: f64 = 1.5;
/// The same where the homes are far apart.
const FAR_TANGLE: f64 = 2.1;
/// Added to [`MANHATTAN`] in the line that is being solved. More finishes the line sooner, and
/// does less for the rest.
const LINE_URGENCY: f64 = 4.0;
/// How much of that is left one line further in.
const LINE_FADE: f64 = 0.6;
/// How much of the slope [`Evaluation::level`] takes out. What is left favours the edges,
/// which are solved first.
const LEVELLING: f64 = 0.85;

/// The rows down and columns right to each of a cell's neighbours.
const AROUND: [(i32, i32); 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

pub(super) struct Evaluation {
    /// By a tile's offset from its home.
    distances: SquareMap<i32>,
    /// By the offset between two tiles' homes, and then by where in [`AROUND`] the second is.
    tangles: SquareMap<[u8; 8]>,
    /// By tile, what is added to [`MANHATTAN`].
    weights: SquareMap<i16>,
    /// By the blank's cell.
    levels: SquareMap<i32>,
    /// The corners of the region.
    first: Square,
    last: Square,
}

impl Evaluation {
    /// Each `variant` weighs a little differently, so that a repeated search finds another path.
    pub fn new(goal: &Board, variant: u64) -> Self {
        let squared = SQUARED * (0.95 + Scrambler::new(variant).below(100) as f64 / 1000.0);
        let (rows, cols) = (goal.size().rows() as i32, goal.size().cols() as i32);
        let (mut distances, mut tangles) = (SquareMap::new(), SquareMap::new());
        for down in -rows..=rows {
            for right in (-cols..=cols).filter(|&right| (down, right) != (0, 0)) {
                let steps = f64::from(down.abs() + right.abs());
                let straight = length((down, right));
                let cost = AWAY + MANHATTAN * steps + (squared * straight - STRAIGHT) * straight;
                distances[offset(down, right)] = (UNIT * cost).round() as i32;
                tangles[offset(down, right)] = AROUND.map(|now| {
                    (UNIT / f64::from(TANGLE_SHRINK) * tangle(now, (down, right))).round() as u8
                });
            }
        }
        Self {
            distances,
            tangles,
            weights: SquareMap::new(),
            levels: SquareMap::new(),
            first: 0,
            last: 0,
        }
    }

    /// Weighs the tiles for solving one line of a region, or all of it.
    pub fn aim(&mut self, region: Region, line: Option<Edge>) {
        (self.first, self.last) = (cell(region.first), cell(region.last));
        let fading = std::iter::successors(Some(LINE_URGENCY), |urgency| Some(urgency * LINE_FADE));
        let by_depth: Vec<f64> = fading.take(region.length()).collect();
        for pos in region.positions() {
            let urgency = line.map_or(0.0, |line| by_depth[line.spot(pos).depth as usize]);
            let weight = EDGE * f64::from(region.edges_at(pos)) + urgency;
            self.weights[cell(pos)] = (UNIT * weight) as i16;
            self.levels[cell(pos)] = 0;
        }
    }

    /// Takes out the slope on which the blank would slide into a corner.
    ///
    /// On a mixed board most tiles want to go inward, so a blank that goes outward lowers the
    /// score. It gains nothing, as it must come back, but it would stay there. So each cell gets
    /// a level that repays the mean change of crossing the rows and columns on the way to it.
    pub fn level(&mut self, grid: &Workboard, region: Region) {
        // Entry `n` is about the border before row or column `n`.
        let mut row_slopes = vec![0; region.last.row + 2];
        let mut col_slopes = vec![0; region.last.col + 2];
        for pos in region.positions().filter(|&pos| cell(pos) != grid.blank()) {
            let (from, tile) = (cell(pos), grid.tile(cell(pos)));
            let change = |down, right| {
                i64::from(self.distance_change(tile, from, from.wrapping_add(offset(down, right))))
            };
            row_slopes[pos.row] -= change(-1, 0);
            row_slopes[pos.row + 1] += change(1, 0);
            col_slopes[pos.col] -= change(0, -1);
            col_slopes[pos.col + 1] += change(0, 1);
        }
        let levels = |slopes: Vec<i64>, cells: usize| -> Vec<i32> {
            let sums = slopes.into_iter().scan(0, |sum, slope| {
                *sum += slope;
                Some(*sum)
            });
            sums.map(|sum| (LEVELLING * sum as f64 / (2 * cells) as f64) as i32)
                .collect()
        };
        let rows = levels(row_slopes, region.cols());
        let cols = levels(col_slopes, region.rows());
        for pos in region.positions() {
            self.levels[cell(pos)] = rows[pos.row] + cols[pos.col];
        }
    }

    /// The change in score when the tile at `from` slides into the blank.
    #[inline(always)]
    pub fn change(&self, grid: &mut Workboard, from: Square) -> i32 {
        let (tile, to) = (grid.tile(from), grid.blank());
        // A tile neither tangles nor conflicts with itself, so this hides the blank from both.
        grid.fill_blank(tile);
        self.distance_change(tile, from, to)
            + TANGLE_SHRINK * (self.tangles_at(grid, tile, to) - self.tangles_at(grid, tile, from))
            + (UNIT * CONFLICT) as i32 * self.conflict_change(grid, tile, from, to)
            + (self.levels[from] - self.levels[to])
    }

    #[inline(always)]
    fn distance_change(&self, tile: Square, from: Square, to: Square) -> i32 {
        let cost = |at: Square| self.distances[at.wrapping_sub(tile)];
        cost(to) - cost(from)
            + i32::from(self.weights[tile]) * (distance(to, tile) - distance(from, tile))
    }

    #[inline(always)]
    fn tangles_at(&self, grid: &Workboard, tile: Square, at: Square) -> i32 {
        let with = |(side, (down, right))| {
            let other = grid.tile(at.wrapping_add(offset(down, right)));
            let tangles: &[u8; 8] = &self.tangles[other.wrapping_sub(tile)];
            i32::from(tangles[side])
        };
        AROUND.into_iter().enumerate().map(with).sum()
    }

    /// A tile that slides along a row passes nothing in it, but leaves one column for another,
    /// and only its home column counts. Likewise with rows and columns exchanged.
    #[inline(always)]
    fn conflict_change(&self, grid: &Workboard, tile: Square, from: Square, to: Square) -> i32 {
        // `mask` keeps the half of a cell that names such a line.
        let (mask, stride) = if row(from) == row(to) {
            (col(Square::MAX), offset(1, 0))
        } else {
            (!col(Square::MAX), offset(0, 1))
        };
        let line = tile & mask;
        let sign = i32::from(to & mask == line) - i32::from(from & mask == line);
        if sign == 0 {
            return 0;
        }
        let in_line = |at: Square| line | at & !mask;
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

fn length((down, right): (i32, i32)) -> f64 {
    f64::from(down * down + right * right).sqrt()
}

/// The cost of two neighbours that are one offset apart now and another when home. They must
/// turn round each other by the angle between the two, and get in each other's way meanwhile.
fn tangle(now: (i32, i32), home: (i32, i32)) -> f64 {
    let cosine = f64::from(now.0 * home.0 + now.1 * home.1) / (length(now) * length(home));
    let turn = (1.0 - cosine) / 2.0;
    // Tiles that will part anyway mind a quarter turn less than tiles that stay together.
    let near = 1.0 / length(home);
    (near * NEAR_TANGLE * turn + (1.0 - near) * FAR_TANGLE * turn * turn) / length(now)
}
