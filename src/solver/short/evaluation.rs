//! How far a board looks from its goal, by the [`Network`].
//!
//! A beam needs no lower bound, only a good guess at which of two boards is nearer. It never needs
//! a whole evaluation either: a step changes little, so it adds up the changes.

use fearless_simd::Simd;

use super::expansion::Ranker;
use super::network::Network;
use super::ply::Ply;
use super::square::{Square, SquareMap, offset};
use super::windows::Windows;
use super::workboard::Workboard;
use crate::puzzle::Size;

/// The network, made ready for one size.
pub(super) struct Evaluation<'a> {
    /// The plain term, by a tile's offset from its home.
    plain: SquareMap<i32>,
    pub windows: Windows<'a>,
}

impl<'a> Evaluation<'a> {
    /// The plain term counts so many thousandths.
    pub fn new(network: &'a Network, size: Size, thousandths: i32) -> Self {
        let mut plain = SquareMap::new();
        for pos in size.positions() {
            let (rows, cols) = (pos.row - 1, pos.col - 1);
            let term = i64::from(network.plain(rows, cols)) * i64::from(thousandths) / 1000;
            for (down, right) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
                plain[offset(down * rows as i32, right * cols as i32)] = term as i32;
            }
        }
        Self {
            plain,
            windows: Windows::new(network),
        }
    }

    /// How the plain term changes when a tile goes from one square to another.
    #[inline(always)]
    pub fn plain_change(&self, tile: Square, from: Square, to: Square) -> i32 {
        self.plain[to.wrapping_sub(tile)] - self.plain[from.wrapping_sub(tile)]
    }
}

impl Ranker for Evaluation<'_> {
    #[inline(always)]
    fn change(&self, simd: impl Simd, board: &Workboard, ply: impl Ply) -> i32 {
        let from = ply.way().from(board.blank());
        self.plain_change(board.tile(from), from, board.blank())
            + self.windows.change(simd, board, ply.way(), ply.blank())
    }
}
