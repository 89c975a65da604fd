//! Cancels the slopes on which the blank would drift into a corner and stay there.
//!
//! On a mixed board most tiles want to go inward, so a blank that goes outward lowers the
//! evaluation. It gains nothing, as it must come back. So each cell gets a *level* that repays the
//! mean change on the way to it.

use fearless_simd::Simd;

use super::board::{BeamBoard, Square, between, col, offset, row, square};
use super::network::Evaluation;
use super::ply::Ply;
use super::search::Ranker;
use crate::solver::construct::Region;

/// The evaluation with the levels of the cells that the blank may go to.
pub struct Levelled<'a> {
    pub evaluation: &'a Evaluation<'a>,
    /// Whether the network's windows count, or only its plain term.
    pub has_windows: bool,
    first: Square,
    last: Square,
    /// By the blank's square, counted from the first.
    levels: Vec<i32>,
}

impl<'a> Levelled<'a> {
    /// With every level at zero.
    pub fn new(evaluation: &'a Evaluation<'a>, has_windows: bool, region: Region) -> Self {
        let (first, last) = (square(region.first), square(region.last));
        Self {
            evaluation,
            has_windows,
            first,
            last,
            levels: vec![0; usize::from(last - first) + 1],
        }
    }

    /// Takes out `percent` of the mean slope between each two rows and each two columns of a board.
    /// Then it takes out half of the hollows that are left, as far as some rounds of Gauss-Seidel
    /// relaxation find them.
    pub fn level(&mut self, board: &BeamBoard, percent: i32, rounds: usize) {
        let (first, last) = (self.first, self.last);
        let (rows, cols) = (row(last - first) + 1, col(last - first) + 1);
        let at = |row: usize, col: usize| first + offset(row as i32, col as i32);
        let change = |from, to| match from == board.blank() {
            true => 0,
            false => self.evaluation.plain_change(board.tile(from), from, to),
        };
        // Half of what a tile loses by going from one cell to the next, less the same backwards.
        let slope = |from, to| i64::from(change(from, to) - change(to, from)) / 2;
        // The hollows have a border of zeros, so that each cell has four neighbours.
        let (stride, cells) = (cols + 1, (rows + 2) * (cols + 1));
        let (mut inflows, mut neighbours) = (vec![0; cells], vec![0; cells]);
        let mut lines = [vec![0; rows], vec![0; cols]];
        for (axis, levels) in lines.iter_mut().enumerate() {
            let (mut slopes, count) = (Vec::new(), [cols, rows][axis]);
            for line in 1..levels.len() {
                let cell = |line, it| [(line, it), (it, line)][axis];
                let pairs = (0..count).map(|it| [cell(line - 1, it), cell(line, it)]);
                slopes.clear();
                slopes.extend(
                    pairs
                        .clone()
                        .map(|[from, to]| slope(at(from.0, from.1), at(to.0, to.1))),
                );
                let mean = slopes.iter().sum::<i64>() * i64::from(percent) / (100 * count) as i64;
                levels[line] = levels[line - 1] + mean as i32;
                for (pair, slope) in pairs.zip(&slopes) {
                    for ((row, col), sign) in pair.into_iter().zip([-1, 1]) {
                        inflows[(row + 1) * stride + col] += sign * (slope - mean) as i32;
                        neighbours[(row + 1) * stride + col] += 1;
                    }
                }
            }
        }
        let mut hollows = vec![0; cells];
        for _ in 0..rounds {
            for it in (stride..cells - stride).filter(|&it| neighbours[it] > 0) {
                let around =
                    hollows[it - stride] + hollows[it - 1] + hollows[it + 1] + hollows[it + stride];
                hollows[it] = (inflows[it] + around) / neighbours[it];
            }
        }
        for it in between(0, last - first) {
            let hollow = hollows[(row(it) + 1) * stride + col(it)];
            self.levels[usize::from(it)] = lines[0][row(it)] + lines[1][col(it)] + hollow / 2;
        }
    }
}

impl Ranker for Levelled<'_> {
    #[inline(always)]
    fn change(&self, simd: impl Simd, board: &BeamBoard, ply: impl Ply) -> i32 {
        let (from, to) = (ply.dir().from(board.blank()), board.blank());
        let level = |at: Square| self.levels[usize::from(at - self.first)];
        let change = match self.has_windows {
            true => self.evaluation.change(simd, board, ply),
            false => self.evaluation.plain_change(board.tile(from), from, to),
        };
        change + level(from) - level(to)
    }
}
