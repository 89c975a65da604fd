//! What a beam ranks by while it solves one edge of a region that is too large to solve whole.

use fearless_simd::Simd;

use super::edge::BoardEdge;
use super::evaluation::Evaluation;
use super::expansion::Ranker;
use super::network::UNIT;
use super::ply::Ply;
use super::region::Region;
use super::square::{Square, SquareMap, distance, offset, square};
use super::subgoal::Subgoal;
use super::workboard::Workboard;

/// For each step of a tile of the edge that is being solved. More finishes the edge sooner, and
/// does less for the rest.
const URGENCY: f64 = 0.8;
/// How much of that is left one line further in.
const FADE: f64 = 0.6;
/// More for each border of the region that a tile's home lies on, where the blank seldom passes.
const BORDER: f64 = 0.15;
/// How much of the slope [`Slant::level`] takes out. What is left favours the edges, which are
/// solved first.
const LEVELLING: f64 = 0.95;

/// The evaluation, slanted towards an edge and one tile of it.
pub(super) struct Peeling<'a> {
    pub evaluation: &'a Evaluation<'a>,
    pub slant: &'a Slant,
    pub subgoal: Subgoal,
    /// Whether the network's windows count, or only its plain term.
    pub has_windows: bool,
}

impl Ranker for Peeling<'_> {
    #[inline(always)]
    fn change(&self, simd: impl Simd, board: &Workboard, ply: impl Ply) -> i32 {
        let way = ply.way();
        let (from, to) = (way.from(board.blank()), board.blank());
        let windows = match self.has_windows {
            true => self
                .evaluation
                .windows
                .change(simd, board, way, ply.blank()),
            false => 0,
        };
        let levels = &self.slant.levels;
        self.slant
            .change(self.evaluation, board.tile(from), from, to)
            + (levels[from] - levels[to])
            + windows
    }

    #[inline(always)]
    fn surcharge(&self, board: &Workboard, ply: impl Ply) -> i32 {
        self.subgoal.cost_after(board, ply)
    }
}

/// What is added to the evaluation for the sake of an edge.
pub(super) struct Slant {
    region: Region,
    /// By tile, for each row and column between it and its home.
    urgencies: SquareMap<i32>,
    /// By the blank's square.
    levels: SquareMap<i32>,
}

impl Slant {
    pub fn new(region: Region, edge: BoardEdge) -> Self {
        let fading = std::iter::successors(Some(URGENCY), |urgency| Some(urgency * FADE));
        let by_depth: Vec<f64> = fading.take(region.length()).collect();
        let mut urgencies = SquareMap::new();
        for pos in region.positions() {
            let urgency =
                by_depth[edge.spot(pos).depth as usize] + BORDER * f64::from(region.edges_at(pos));
            urgencies[square(pos)] = (f64::from(UNIT) * urgency) as i32;
        }
        let levels = SquareMap::new();
        Self {
            region,
            urgencies,
            levels,
        }
    }

    /// Takes out the slope on which the blank would slide into a corner.
    ///
    /// On a mixed board most tiles want to go inward, so a blank that goes outward lowers the
    /// evaluation. It gains nothing, as it must come back, but it would stay there. So each cell
    /// gets a level that repays the mean change of crossing the rows and columns on the way to it.
    pub fn level(&mut self, evaluation: &Evaluation, board: &Workboard) {
        let region = self.region;
        // Entry `n` is about the border before row or column `n`.
        let mut row_slopes = vec![0; region.last.row + 2];
        let mut col_slopes = vec![0; region.last.col + 2];
        for pos in region
            .positions()
            .filter(|&pos| square(pos) != board.blank())
        {
            let (from, tile) = (square(pos), board.tile(square(pos)));
            let change = |down, right| {
                let to = from.wrapping_add(offset(down, right));
                i64::from(self.change(evaluation, tile, from, to))
            };
            if pos.row > region.first.row {
                row_slopes[pos.row] -= change(-1, 0);
            }
            if pos.row < region.last.row {
                row_slopes[pos.row + 1] += change(1, 0);
            }
            if pos.col > region.first.col {
                col_slopes[pos.col] -= change(0, -1);
            }
            if pos.col < region.last.col {
                col_slopes[pos.col + 1] += change(0, 1);
            }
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
            self.levels[square(pos)] = rows[pos.row] + cols[pos.col];
        }
    }

    #[inline(always)]
    fn change(&self, evaluation: &Evaluation, tile: Square, from: Square, to: Square) -> i32 {
        evaluation.plain_change(tile, from, to)
            + self.urgencies[tile] * (distance(to, tile) - distance(from, tile))
    }
}
