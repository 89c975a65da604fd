//! Where each placement of a pattern's tiles has its entry in a table.
//!
//! A table is a row of *blocks*: one for each set of cells that the tiles may fill and each region
//! that the blank may then be in. A block has one bit for each order of the tiles.

use super::grid::{CellSet, Grid, members};
use super::memory::{Memory, OutOfMemory};
use super::order::{Order, Ranks, factorial};
use crate::puzzle::Size;

/// A row starts with the number of its set's first block, in this many bytes.
const HEAD: usize = size_of::<u32>();
/// Then comes a byte for each cell: how many tiles come before it, in this many bits, and above
/// them the number of its region.
const COUNT_BITS: u32 = 4;

/// Where a pattern's tiles are.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub cells: CellSet,
    pub order: Order,
}

/// What the slide of one tile leads to.
#[derive(Clone, Copy)]
pub struct Link {
    pub block: u32,
    /// The tile's place in the order, before and after.
    pub places: [u8; 2],
}

/// The index of every table with one size and number of tiles.
pub struct Index {
    pub grid: Grid,
    pub tiles: usize,
    pub ranks: Ranks,
    /// How many words a block takes.
    pub block_words: usize,
    /// How many blocks have each parity. The even ones come first.
    pub blocks: [usize; 2],
    /// A row for each set of cells.
    rows: Memory<u8>,
    /// A set's row starts at the sum of an offset for its low bits and one for its high bits.
    offsets: [Vec<u32>; 2],
    low_bits: usize,
}

impl Index {
    pub fn new(size: Size, tiles: usize) -> Result<Self, OutOfMemory> {
        let (grid, cells) = (Grid::new(size), size.cells());
        let low_bits = cells / 2;
        let mut offsets = [low_bits, cells - low_bits].map(|bits| vec![u32::MAX; 1 << bits]);
        let mut len = 0;
        for set in grid.sets(tiles) {
            let [low, high] = split(set, low_bits);
            offsets[1][high] = offsets[1][high].min(len);
            offsets[0][low] = len - offsets[1][high];
            len += (HEAD + cells) as u32;
        }
        let mut index = Self {
            grid,
            tiles,
            ranks: Ranks::new(tiles),
            block_words: factorial(tiles).div_ceil(64),
            blocks: [0; 2],
            rows: Memory::zeroed(len as usize)?,
            offsets,
            low_bits,
        };
        for set in index.each_set() {
            let (start, first) = (index.start(set), index.blocks[0] + index.blocks[1]);
            let (head, row) = index.rows[start..][..HEAD + cells].split_at_mut(HEAD);
            head.copy_from_slice(&(first as u32).to_ne_bytes());
            let mut before = 0;
            for (cell, byte) in row.iter_mut().enumerate() {
                *byte = before;
                before += (set >> cell & 1) as u8;
            }
            for (number, region) in (0..).zip(grid.regions(set)) {
                members(region).for_each(|cell| row[cell] |= number << COUNT_BITS);
                index.blocks[grid.parity(set)] += 1;
            }
        }
        Ok(index)
    }

    /// The length of a table.
    pub fn words(&self) -> usize {
        (self.blocks[0] + self.blocks[1]) * self.block_words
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

    /// The entry of a placement, with the blank in a cell.
    pub fn entry(&self, placement: Placement, blank: usize) -> usize {
        let row = &self.rows[self.start(placement.cells)..];
        self.entry_in(block(row, blank), placement.order)
    }

    /// The placement after the tile in `from` slides to `to`, and its entry.
    #[inline(always)]
    pub fn slide(&self, placement: Placement, from: usize, to: usize) -> (Placement, usize) {
        let Link { block, places } = self.link(placement.cells, from, to);
        let cells = placement.cells ^ (1 << from | 1 << to);
        let order = placement.order.shift(places[0].into(), places[1].into());
        (Placement { cells, order }, self.entry_in(block, order))
    }

    #[inline]
    pub fn link(&self, cells: CellSet, from: usize, to: usize) -> Link {
        let row = &self.rows[self.start(cells ^ (1 << from | 1 << to))..];
        let before = |cell| row[HEAD + cell] % (1 << COUNT_BITS);
        Link {
            block: block(row, from),
            places: [before(from) - u8::from(to < from), before(to)],
        }
    }

    #[inline]
    fn entry_in(&self, block: u32, order: Order) -> usize {
        block as usize * self.block_words * 64 + self.ranks.of(order)
    }

    #[inline]
    fn start(&self, set: CellSet) -> usize {
        let [low, high] = split(set, self.low_bits);
        (self.offsets[0][low] + self.offsets[1][high]) as usize
    }
}

#[inline]
fn split(set: CellSet, low_bits: usize) -> [usize; 2] {
    [set as usize % (1 << low_bits), set as usize >> low_bits]
}

#[inline]
fn block(row: &[u8], blank: usize) -> u32 {
    let region = row[HEAD + blank] >> COUNT_BITS;
    bytemuck::pod_read_unaligned::<u32>(&row[..HEAD]) + u32::from(region)
}
