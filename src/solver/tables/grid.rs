//! Sets of cells on a board of at most 25, one bit a cell in reading order.

use std::iter;

use crate::puzzle::Size;

/// The most cells that a size with tables has.
pub const MAX_CELLS: usize = 25;

pub type CellSet = u32;

/// The cells of a set, lowest first.
pub fn members(mut cells: CellSet) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

/// Which cells touch which.
#[derive(Clone, Copy)]
pub struct Grid {
    cols: usize,
    all: CellSet,
    first_column: CellSet,
    /// The dark squares of a chessboard.
    dark: CellSet,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let cols = size.cols();
        let those = |keep: &dyn Fn(usize) -> bool| -> CellSet {
            (0..size.cells())
                .map(|it| CellSet::from(keep(it)) << it)
                .sum()
        };
        Self {
            cols,
            all: those(&|_| true),
            first_column: those(&|cell| cell % cols == 0),
            dark: those(&|cell| (cell / cols + cell % cols) % 2 == 1),
        }
    }

    /// Every set of `count` cells, at least one, in numerical order.
    pub fn sets(self, count: usize) -> impl Iterator<Item = CellSet> {
        // Gosper's hack: carry the lowest run of ones upwards, and move the rest of it down.
        let next = |&set: &CellSet| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
        };
        iter::successors(Some((1 << count) - 1), next).take_while(move |&set| set <= self.all)
    }

    /// 0 or 1. Each step of one of the tiles changes it.
    pub fn parity(self, tiles: CellSet) -> usize {
        (tiles & self.dark).count_ones() as usize % 2
    }

    /// The cells that the blank can get to without moving any of `tiles`.
    pub fn region(self, tiles: CellSet, blank: usize) -> CellSet {
        let mut region = 1 << blank;
        loop {
            let grown = region | self.around(region) & !tiles;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The regions that `tiles` cut the other cells into.
    pub fn regions(self, tiles: CellSet) -> impl Iterator<Item = CellSet> {
        let mut rest = self.all & !tiles;
        iter::from_fn(move || {
            let region = self.region(tiles, members(rest).next()?);
            rest ^= region;
            Some(region)
        })
    }

    /// Whether some cells, at least one, all hang together.
    pub fn is_one_piece(self, cells: CellSet) -> bool {
        self.region(!cells, cells.trailing_zeros() as usize) == cells
    }

    /// How many pairs of some cells touch.
    pub fn neighbours(self, cells: CellSet) -> u32 {
        (cells & cells << 1 & !self.first_column).count_ones()
            + (cells & cells << self.cols).count_ones()
    }

    /// Each way for one of `tiles` to slide into the blank's region, as from and to.
    pub fn slides(self, tiles: CellSet, region: CellSet) -> impl Iterator<Item = (usize, usize)> {
        members(tiles & self.around(region)).flat_map(move |from| {
            members(self.around(1 << from) & region).map(move |to| (from, to))
        })
    }

    fn around(self, cells: CellSet) -> CellSet {
        let sideways = cells << 1 & !self.first_column | (cells & !self.first_column) >> 1;
        (sideways | cells << self.cols | cells >> self.cols) & self.all
    }
}
