//! Where each placement of a pattern's tiles has its entry in a table.
//!
//! A table is a row of *blocks*: one for each set of cells that the tiles may fill and each region
//! that the blank may then be in. A block has one bit for each order of the tiles.

use super::grid::{Cells, Grid, members};
use super::memory::{Memory, OutOfMemory};
use super::order::{Order, Ranks, factorial};
use crate::puzzle::Size;

/// A slot's low bits count tiles, and the rest name a block.
const COUNT_BITS: u32 = 4;

/// Where a pattern's tiles are.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub cells: Cells,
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
    /// A set's first slot is the sum of an entry for its low bits and one for its high bits.
    rows: [Vec<u32>; 2],
    low_bits: usize,
    /// For each set and cell: how many tiles come before the cell, and the block if the blank is
    /// there.
    slots: Memory<u32>,
}

impl Index {
    pub fn new(size: Size, tiles: usize) -> Result<Self, OutOfMemory> {
        let (grid, cells) = (Grid::new(size), size.cells());
        let low_bits = cells / 2;
        let mut rows = [low_bits, cells - low_bits].map(|bits| vec![u32::MAX; 1 << bits]);
        let mut len = 0;
        for set in grid.sets(tiles) {
            let [low, high] = split(set, low_bits);
            rows[1][high] = rows[1][high].min(len);
            rows[0][low] = len - rows[1][high];
            len += cells as u32;
        }
        let mut index = Self {
            grid,
            tiles,
            ranks: Ranks::new(tiles),
            block_words: factorial(tiles).div_ceil(64),
            blocks: [0; 2],
            rows,
            low_bits,
            slots: Memory::zeroed(len as usize)?,
        };
        for (set, slots) in grid.sets(tiles).zip(index.slots.chunks_mut(cells)) {
            let mut before = 0;
            for (cell, slot) in slots.iter_mut().enumerate() {
                *slot = before;
                before += set >> cell & 1;
            }
        }
        for (block, (set, region)) in (0..).zip(index.each_block()) {
            let row = index.row(set);
            let slots = &mut index.slots[row..];
            members(region).for_each(|cell| slots[cell] |= block << COUNT_BITS);
            index.blocks[grid.parity(set)] += 1;
        }
        Ok(index)
    }

    /// The length of a table.
    pub fn words(&self) -> usize {
        (self.blocks[0] + self.blocks[1]) * self.block_words
    }

    /// The tiles' cells and the blank's region for each block, in order.
    pub fn each_block(&self) -> impl Iterator<Item = (Cells, Cells)> + use<> {
        let (grid, tiles) = (self.grid, self.tiles);
        let sets = move |parity| {
            grid.sets(tiles)
                .filter(move |&it| grid.parity(it) == parity)
        };
        let blocks = move |set| grid.regions(set).map(move |region| (set, region));
        (0..2).flat_map(sets).flat_map(blocks)
    }

    /// The entry of a placement, with the blank in a cell.
    pub fn entry(&self, placement: Placement, blank: usize) -> usize {
        let block = self.slots[self.row(placement.cells) + blank] >> COUNT_BITS;
        self.entry_in(block, placement.order)
    }

    /// The placement after the tile in `from` slides to `to`, and its entry.
    #[inline]
    pub fn slide(&self, placement: Placement, from: usize, to: usize) -> (Placement, usize) {
        let Link { block, places } = self.link(placement.cells, from, to);
        let cells = placement.cells ^ (1 << from | 1 << to);
        let order = placement.order.shift(places[0].into(), places[1].into());
        (Placement { cells, order }, self.entry_in(block, order))
    }

    #[inline]
    pub fn link(&self, cells: Cells, from: usize, to: usize) -> Link {
        let row = self.row(cells ^ (1 << from | 1 << to));
        let (left, entered) = (self.slots[row + from], self.slots[row + to]);
        let count = |slot: u32| (slot % (1 << COUNT_BITS)) as u8;
        Link {
            block: left >> COUNT_BITS,
            places: [count(left) - u8::from(to < from), count(entered)],
        }
    }

    #[inline]
    fn entry_in(&self, block: u32, order: Order) -> usize {
        block as usize * self.block_words * 64 + self.ranks.of(order)
    }

    #[inline]
    fn row(&self, set: Cells) -> usize {
        let [low, high] = split(set, self.low_bits);
        (self.rows[0][low] + self.rows[1][high]) as usize
    }
}

#[inline]
fn split(set: Cells, low_bits: usize) -> [usize; 2] {
    [set as usize % (1 << low_bits), set as usize >> low_bits]
}
