//! Boards of at most 25 cells as bit sets, one bit a cell in reading order, and their symmetries.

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

/// Every set of `count` of the first `cells` cells, in numerical order.
pub fn sets(cells: usize, count: usize) -> impl Iterator<Item = CellSet> {
    // Gosper's hack: carry the lowest run of ones upwards, and move the rest of it down.
    let next = |&set: &CellSet| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried).checked_shr(set.trailing_zeros() + 2)?)
    };
    iter::successors(Some((1 << count) - 1), next).take_while(move |&set| set < 1 << cells)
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

    /// Every set of `count` cells, in numerical order.
    pub fn sets(self, count: usize) -> impl Iterator<Item = CellSet> {
        sets(self.all.count_ones() as usize, count)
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

    /// Whether some cells, at least one, are connected.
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

/// Where a symmetry takes each cell.
pub type Relabelling = [u8; MAX_CELLS];

/// One of the eight rotations and reflections of a board, by which goals and groups of tiles share
/// tables.
#[derive(Clone, Copy)]
pub struct Symmetry {
    size: Size,
    /// One bit each for: upside down, back to front, and then rows for columns.
    choice: u8,
}

impl Symmetry {
    /// Those that leave a board of this size at least as tall as it is wide.
    pub fn upright(size: Size) -> impl Iterator<Item = Self> {
        let kept = (0..4).filter(move |_| size.rows() >= size.cols());
        let transposed = (4..8).filter(move |_| size.rows() <= size.cols());
        kept.chain(transposed)
            .map(move |choice| Self { size, choice })
    }

    /// The upright symmetry that takes a cell nearest to the start, in reading order.
    pub fn least(size: Size, cell: usize) -> Self {
        let turn = Self::upright(size).min_by_key(|turn| turn.apply(cell));
        turn.expect("every board can stand upright")
    }

    /// The size afterwards.
    pub fn size(self) -> Size {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        Size::new(rows.max(cols), rows.min(cols)).expect("the sides are the same")
    }

    pub fn apply(self, cell: usize) -> usize {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let flip = |bit: u8, at, len: usize| match self.choice & bit {
            0 => at,
            _ => len - 1 - at,
        };
        let (row, col) = (flip(1, cell / cols, rows), flip(2, cell % cols, cols));
        match self.choice & 4 {
            0 => row * cols + col,
            _ => col * rows + row,
        }
    }

    pub fn map(self) -> Relabelling {
        let mut map = Relabelling::default();
        (0..self.size.cells()).for_each(|cell| map[cell] = self.apply(cell) as u8);
        map
    }
}
