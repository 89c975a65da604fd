//! Where each placement of a pattern's tiles has its entry in a table.
//!
//! A table is a row of *blocks*: one for each set of cells that the tiles may fill and each region
//! that the blank may then be in. A block has one bit for each order of the tiles.

use super::order::{Order, Ranks, factorial};
use crate::puzzle::Size;
use crate::solver::tables::grid::{CellSet, Grid, MAX_CELLS, members};
use crate::solver::tables::memory::{Memory, OutOfMemory, prefetch};

/// A set of cells is looked up by this many low bits, and by the rest.
const LOW_BITS: usize = MAX_CELLS / 2;
const HIGH_BITS: usize = MAX_CELLS - LOW_BITS;

/// The blocks of one set of cells. Four bits for each cell hold the number of its region, and the
/// last 28 bits that of the set's first block.
type SetRow = [u8; 16];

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

/// An entry, as far as it is known without reading a row, which may have to come from memory.
#[derive(Clone, Copy, Default)]
pub struct Address {
    row: u32,
    rank: u16,
    blank: u8,
}

/// The part of an index that turns an address into an entry.
#[derive(Clone, Copy)]
pub struct Directory<'a> {
    rows: &'a [SetRow],
    block_bits: usize,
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
    rows: Memory<SetRow>,
    /// The number of a set's row is the sum of an offset for its low bits and one for its high bits.
    offsets: Box<[[u32; 1 << HIGH_BITS]; 2]>,
}

impl Index {
    pub fn new(size: Size, tiles: usize) -> Result<Self, OutOfMemory> {
        let grid = Grid::new(size);
        let (mut offsets, mut len) = (Box::new([[u32::MAX; _]; 2]), 0);
        for set in grid.sets(tiles) {
            let [low, high] = split(set);
            offsets[1][high] = offsets[1][high].min(len);
            offsets[0][low] = len - offsets[1][high];
            len += 1;
        }
        let mut index = Self {
            grid,
            tiles,
            ranks: Ranks::new(tiles),
            block_words: factorial(tiles).div_ceil(64),
            blocks: [0; 2],
            rows: Memory::zeroed(len as usize)?,
            offsets,
        };
        for set in index.each_set() {
            let mut row = ((index.blocks[0] + index.blocks[1]) as u128) << (4 * MAX_CELLS);
            for (number, region) in (0..).zip(grid.regions(set)) {
                members(region).for_each(|cell| row |= number << (4 * cell));
                index.blocks[grid.parity(set)] += 1;
            }
            let at = index.row_of(set) as usize;
            index.rows[at] = row.to_le_bytes();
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

    pub fn directory(&self) -> Directory<'_> {
        Directory {
            rows: &self.rows,
            block_bits: self.block_words * 64,
        }
    }

    /// The address of a placement, with the blank in a cell.
    #[inline(always)]
    pub fn address(&self, placement: Placement, blank: usize) -> Address {
        Address {
            row: self.row_of(placement.cells),
            rank: self.ranks.of(placement.order) as u16,
            blank: blank as u8,
        }
    }

    pub fn entry(&self, placement: Placement, blank: usize) -> usize {
        self.directory().entry(self.address(placement, blank))
    }

    pub fn link(&self, cells: CellSet, from: usize, to: usize) -> Link {
        let (after, places) = slide(cells, from, to);
        Link {
            block: block(&self.rows[self.row_of(after) as usize], from),
            places: places.map(|it| it as u8),
        }
    }

    #[inline(always)]
    fn row_of(&self, set: CellSet) -> u32 {
        let [low, high] = split(set);
        self.offsets[0][low] + self.offsets[1][high]
    }
}

impl Placement {
    /// After the tile in `from` slides to `to`.
    #[inline(always)]
    pub fn slide(self, from: usize, to: usize) -> Self {
        let (cells, [was, is]) = slide(self.cells, from, to);
        let order = self.order.shift(was, is);
        Self { cells, order }
    }
}

impl Directory<'_> {
    /// Starts to bring an address's row into the processor's cache.
    #[inline(always)]
    pub fn prefetch(&self, address: Address) {
        prefetch(self.rows, address.row as usize);
    }

    #[inline(always)]
    pub fn entry(&self, address: Address) -> usize {
        let block = block(&self.rows[address.row as usize], address.blank.into());
        block as usize * self.block_bits + usize::from(address.rank)
    }
}

/// The cells after a slide, and the tile's place in the order before and after it.
#[inline(always)]
fn slide(cells: CellSet, from: usize, to: usize) -> (CellSet, [u32; 2]) {
    let after = cells ^ (1 << from | 1 << to);
    let place = |cells: CellSet, cell: usize| (cells & !(CellSet::MAX << cell)).count_ones();
    (after, [place(cells, from), place(after, to)])
}

#[inline(always)]
fn block(row: &SetRow, blank: usize) -> u32 {
    let first = u32::from_le_bytes([row[12], row[13], row[14], row[15]]) >> 4;
    first + (u32::from(row[blank / 2 % 16]) >> (blank % 2 * 4) & 15)
}

#[inline(always)]
fn split(set: CellSet) -> [usize; 2] {
    let set = set as usize;
    [set % (1 << LOW_BITS), (set >> LOW_BITS) % (1 << HIGH_BITS)]
}
