//! The perfect hash that gives each placement of a pattern's tiles its entry in a table.
//!
//! A placement has a *block*, which stands for the cells that the tiles fill and the region that
//! the blank is in, and a *rank*, which stands for the permutation of the tiles. A table has a run
//! of bits for each rank, with one for each block. A search changes the cells far more often than
//! the permutation, so it keeps coming back to the same cache lines and pages.

use std::cmp::Ordering;

use super::bfs::Link;
use super::grid::{CellSet, Grid, MAX_CELLS, members};
use super::memory::{Memory, OutOfMemoryError, prefetch};
use crate::puzzle::Size;

/// A set of cells is looked up by this many low bits, and by the rest.
const LOW_BITS: usize = MAX_CELLS / 2;
const HIGH_BITS: usize = MAX_CELLS - LOW_BITS;

/// The blocks of one set of cells. Four bits for each cell hold the number of its region, and the
/// last 28 bits that of the set's first block.
type SetRow = [u8; 16];
/// The number of a set is the sum of an offset for its low bits and one for its high bits.
type Offsets = [[u32; 1 << HIGH_BITS]; 2];

/// Numbers the sets of so many cells, from 0 and in numerical order.
pub struct SetNumbers {
    offsets: Box<Offsets>,
    len: usize,
}

impl SetNumbers {
    /// From all of those sets, in order.
    pub fn new(sets: impl Iterator<Item = CellSet>) -> Self {
        let (mut offsets, mut len) = (Box::new([[u32::MAX; _]; 2]), 0);
        for set in sets {
            let [low, high] = split(set);
            offsets[1][high] = offsets[1][high].min(len);
            offsets[0][low] = len - offsets[1][high];
            len += 1;
        }
        let len = len as usize;
        Self { offsets, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn of(&self, set: CellSet) -> usize {
        number(&self.offsets, set)
    }
}

/// Where a pattern's tiles are.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub cells: CellSet,
    pub order: Order,
}

/// The part of an index that finds entries. It takes two steps, since a row may have to come from
/// memory.
#[derive(Clone, Copy)]
pub struct Directory<'a> {
    offsets: &'a Offsets,
    rows: &'a [SetRow],
    rank_bits: usize,
}

/// The index of every table with one size and number of tiles.
pub struct Index {
    pub grid: Grid,
    pub tiles: usize,
    /// How many blocks have each parity. The even ones come first.
    pub blocks: [usize; 2],
    /// A row for each set of cells.
    rows: Memory<SetRow>,
    sets: SetNumbers,
}

impl Index {
    pub fn new(size: Size, tiles: usize) -> Result<Self, OutOfMemoryError> {
        let grid = Grid::new(size);
        let sets = SetNumbers::new(grid.sets(tiles));
        let mut index = Self {
            grid,
            tiles,
            blocks: [0; 2],
            rows: Memory::zeroed(sets.len())?,
            sets,
        };
        for set in index.each_set() {
            let mut row = ((index.blocks[0] + index.blocks[1]) as u128) << (4 * MAX_CELLS);
            for (number, region) in (0..).zip(grid.regions(set)) {
                members(region).for_each(|cell| row |= number << (4 * cell));
                index.blocks[grid.parity(set)] += 1;
            }
            let at = index.directory().row(set);
            index.rows[at] = row.to_le_bytes();
        }
        Ok(index)
    }

    /// The length of a table.
    pub fn words(&self) -> usize {
        factorial(self.tiles) * self.rank_words()
    }

    /// How many words the entries of one rank take.
    pub fn rank_words(&self) -> usize {
        (self.blocks[0] + self.blocks[1]).div_ceil(64)
    }

    /// The sets of cells, in the order of their blocks.
    pub fn each_set(&self) -> impl Iterator<Item = CellSet> + use<> {
        let (grid, tiles) = (self.grid, self.tiles);
        let sets = move |parity| {
            grid.sets(tiles)
                .filter(move |&it| grid.parity(it) == parity)
        };
        (0..2).flat_map(sets)
    }

    #[inline]
    pub fn directory(&self) -> Directory<'_> {
        Directory {
            offsets: &self.sets.offsets,
            rows: &self.rows,
            rank_bits: self.rank_words() * 64,
        }
    }

    /// The entry of a placement, with the blank in a cell.
    #[inline]
    pub fn entry(&self, placement: Placement, blank: usize) -> usize {
        let (directory, rank) = (self.directory(), placement.order.rank(self.tiles));
        directory.entry(directory.row(placement.cells), blank, rank)
    }

    pub fn link(&self, cells: CellSet, from: usize, to: usize) -> Link {
        let (after, places) = slide(cells, from, to);
        Link {
            block: block(&self.rows[self.directory().row(after)], from),
            places: places.map(|it| it as u8),
            onward: None,
        }
    }
}

impl Placement {
    /// The tile in one of its cells.
    pub fn tile_in(self, cell: usize) -> usize {
        self.order.tile(place(self.cells, cell) as usize)
    }

    /// After the tile in `from` slides to `to`.
    #[inline(always)]
    pub fn slide(self, from: usize, to: usize) -> Self {
        let (cells, [was, is]) = slide(self.cells, from, to);
        let order = self.order.shift(was, is);
        Self { cells, order }
    }
}

impl Directory<'_> {
    /// The number of a set's row.
    #[inline(always)]
    pub fn row(&self, set: CellSet) -> usize {
        number(self.offsets, set)
    }

    /// Starts to bring a row into the processor's cache.
    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        prefetch(self.rows, row);
    }

    #[inline(always)]
    pub fn entry(&self, row: usize, blank: usize, rank: usize) -> usize {
        rank * self.rank_bits + block(&self.rows[row], blank) as usize
    }
}

/// The cells after a slide, and the tile's place in the order before and after it.
#[inline(always)]
pub fn slide(cells: CellSet, from: usize, to: usize) -> (CellSet, [u32; 2]) {
    let after = cells ^ (1 << from | 1 << to);
    (after, [place(cells, from), place(after, to)])
}

/// How many of some cells come before another.
#[inline(always)]
pub fn place(cells: CellSet, cell: usize) -> u32 {
    (cells & !(CellSet::MAX << cell)).count_ones()
}

#[inline(always)]
fn block(row: &SetRow, blank: usize) -> u32 {
    let first = u32::from_le_bytes([row[12], row[13], row[14], row[15]]) >> 4;
    first + (u32::from(row[blank / 2 % 16]) >> (blank % 2 * 4) & 15)
}

#[inline(always)]
fn number(offsets: &Offsets, set: CellSet) -> usize {
    let [low, high] = split(set);
    (offsets[0][low] + offsets[1][high]) as usize
}

#[inline(always)]
fn split(set: CellSet) -> [usize; 2] {
    let set = set as usize;
    [set % (1 << LOW_BITS), (set >> LOW_BITS) % (1 << HIGH_BITS)]
}

/// The most tiles in a pattern.
pub const MAX_TILES: usize = 8;
const BITS: u32 = 3;
const FACTORIALS: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5_040, 40_320];

/// The permutation of a pattern's tiles in reading order, three bits each. A tile is identified by
/// its place in the goal.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Order(u32);

impl Order {
    pub fn new(tiles: impl IntoIterator<Item = usize>) -> Self {
        let places = tiles.into_iter().zip(0..);
        Self(places.map(|(tile, at)| (tile as u32) << (BITS * at)).sum())
    }

    /// Every order of `count` tiles.
    pub fn all(count: usize) -> Vec<Self> {
        (0..count as u32).fold(vec![Self(0)], |shorter, tile| {
            let longer = |order: Self| (0..=tile).map(move |at| order.insert(at, tile));
            shorter.into_iter().flat_map(longer).collect()
        })
    }

    /// With the tile at one place taken out and put in at another. A tile that slides up or down
    /// passes others in this way; one that slides sideways passes none.
    #[inline]
    pub fn shift(self, from: u32, to: u32) -> Self {
        let before = (1 << (BITS * from)) - 1;
        let rest = self.0 & before | self.0 >> BITS & !before;
        Self(rest).insert(to, self.tile(from as usize) as u32)
    }

    /// Its rank among the permutations of `count` tiles, from 0 for the goal's. It is a Lehmer
    /// code: each tile's digit is how many lower ones come after it.
    #[inline]
    pub fn rank(self, count: usize) -> usize {
        // Four bits for each tile count the lower ones that have been met, coming from the end.
        let (mut lower, mut rank) = (0u32, 0);
        for tile in (0..count).rev().map(|at| self.tile(at)) {
            rank += (lower >> (4 * tile) & 15) as usize * FACTORIALS[tile];
            lower += 0x1111_1110 << (4 * tile);
        }
        rank
    }

    /// What the rank gains, modulo 2^16, when a tile that came just before another passes it.
    pub fn passing(tile: usize, other: usize) -> u16 {
        match tile.cmp(&other) {
            Ordering::Less => FACTORIALS[other] as u16,
            Ordering::Equal => 0,
            Ordering::Greater => (FACTORIALS[tile] as u16).wrapping_neg(),
        }
    }

    #[inline]
    fn insert(self, at: u32, tile: u32) -> Self {
        let before = (1 << (BITS * at)) - 1;
        Self(self.0 & before | tile << (BITS * at) | (self.0 & !before) << BITS)
    }

    #[inline]
    pub fn tile(self, at: usize) -> usize {
        (self.0 >> (BITS as usize * at) & 7) as usize
    }
}

pub fn factorial(count: usize) -> usize {
    FACTORIALS[count]
}
