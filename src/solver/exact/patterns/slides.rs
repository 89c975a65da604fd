//! What a step does to the placements of all groups at once, in a few vector instructions.
//!
//! A slide changes two bits of a group's cells. It changes the rank too if, as the table has the
//! board turned, it goes up or down: the tile then passes the cells between in reading order.
//! A table reads those lines either forwards or backwards, so there are two such sets of cells.

use std::array;
use std::sync::Arc;

use super::catalogue::{Catalogue, GroupView};
use crate::puzzle::{Direction, Pos, Size};
use crate::solver::tables::{CellSet, MAX_CELLS, Order, members};

/// No table has more than five columns.
const MOST_PASSED: usize = 4;

/// Where the tiles of so many groups are.
#[derive(Clone, Copy)]
pub struct Placements<const GROUPS: usize> {
    pub cells: [CellSet; GROUPS],
    pub ranks: [u16; GROUPS],
}

pub struct Slides<const GROUPS: usize> {
    /// For each cell, its bit in each group's cells.
    bits: [[CellSet; GROUPS]; MAX_CELLS],
    /// For each tile, all ones in the groups that have it.
    masks: [[CellSet; GROUPS]; MAX_CELLS],
    /// For each cell and direction, the two sets of cells that a tile from there may pass.
    passed: [[[[u8; MOST_PASSED]; 2]; 4]; MAX_CELLS],
    /// For each direction and set: 1 in the groups where it passes them forwards, and -1 backwards.
    signs: [[[u16; GROUPS]; 2]; 4],
    /// For each tile and other, what each group's rank gains when it passes that one forwards.
    gains: [[[u16; GROUPS]; MAX_CELLS]; MAX_CELLS],
}

impl<const GROUPS: usize> Placements<GROUPS> {
    pub fn new(groups: &[GroupView; GROUPS]) -> Self {
        let rank = |it: &GroupView| it.placement.order.rank(it.table.index.tiles) as u16;
        Self {
            cells: groups.each_ref().map(|it| it.placement.cells),
            ranks: groups.each_ref().map(rank),
        }
    }
}

impl<const GROUPS: usize> Slides<GROUPS> {
    /// Every search starts with this, so it is filled in the place where its threads share it.
    pub fn new(Catalogue { board, groups, .. }: &Catalogue) -> Arc<Self> {
        let size = board.size();
        let mut shared = Arc::new(Self {
            bits: [[0; _]; _],
            masks: [[0; _]; _],
            passed: [[[[0; _]; _]; _]; _],
            signs: [[[0; _]; _]; _],
            gains: [[[0; _]; _]; _],
        });
        let slides = Arc::get_mut(&mut shared).expect("it is new");
        for (from, ways) in size.positions().zip(&mut slides.passed) {
            for (direction, sets) in Direction::ALL.into_iter().zip(ways) {
                if let Some(to) = size.neighbour(from, direction) {
                    *sets = passed(size, from, to);
                }
            }
        }
        for (number, group) in groups.iter().enumerate() {
            for (bits, &cell) in slides.bits.iter_mut().zip(&group.map) {
                bits[number] = 1 << cell;
            }
            let mut numbers = [0; MAX_CELLS];
            members(group.tiles).for_each(|tile| numbers[tile] = group.number(tile));
            for tile in members(group.tiles) {
                slides.masks[tile][number] = CellSet::MAX;
                for other in members(group.tiles) {
                    slides.gains[tile][other][number] =
                        Order::passing(numbers[tile], numbers[other]);
                }
            }
            // One slide in each direction shows how the table has the board turned.
            let (right, below) = (1, size.cols());
            let examples = [(right, 0), (0, right), (below, 0), (0, below)];
            for (direction, (from, to)) in examples.into_iter().enumerate() {
                for (set, cells) in slides.passed[from][direction].iter().enumerate() {
                    let [from, via, to] = [from, cells[0].into(), to].map(|it| group.map[it]);
                    let sign =
                        i16::from(from < via && via < to) - i16::from(to < via && via < from);
                    slides.signs[direction][set][number] = sign as u16;
                }
            }
        }
        shared
    }

    /// Sets `after` to the placements once the tile in `from` has slid to `to`, on a board with
    /// these tiles.
    #[inline(always)]
    pub fn slide(
        &self,
        (before, tiles): (&Placements<GROUPS>, &[u8; MAX_CELLS]),
        ([from, to], direction): ([usize; 2], Direction),
        after: &mut Placements<GROUPS>,
    ) {
        let (tile, direction) = (usize::from(tiles[from]), direction as usize);
        let Placements {
            mut cells,
            mut ranks,
        } = *before;
        for (passed, signs) in self.passed[from][direction]
            .iter()
            .zip(&self.signs[direction])
        {
            let mut gains = [0u16; GROUPS];
            for &cell in passed {
                let more = &self.gains[tile][usize::from(tiles[usize::from(cell)])];
                for group in 0..GROUPS {
                    gains[group] = gains[group].wrapping_add(more[group]);
                }
            }
            for group in 0..GROUPS {
                ranks[group] = ranks[group].wrapping_add(gains[group].wrapping_mul(signs[group]));
            }
        }
        let (from, to, masks) = (&self.bits[from], &self.bits[to], &self.masks[tile]);
        for group in 0..GROUPS {
            cells[group] ^= (from[group] | to[group]) & masks[group];
        }
        (after.cells, after.ranks) = (cells, ranks);
    }
}

/// The cells that a tile passes if the lines across its way are read forwards, and if they are read
/// backwards. Its own cell fills up the sets, since a tile gains nothing by passing itself.
fn passed(size: Size, from: Pos, to: Pos) -> [[u8; MOST_PASSED]; 2] {
    let (own, stride, length) = match from.row == to.row {
        true => (from.row - 1, size.cols(), size.rows()),
        false => (from.col - 1, 1, size.cols()),
    };
    let [from, to] = [from, to].map(|it| size.index(it));
    let [earlier, later] = [from.min(to), from.max(to)].map(|it| it - own * stride);
    let set = |before: usize, after: usize| {
        array::from_fn(|slot| match slot {
            _ if slot < own => before + slot * stride,
            _ if slot + 1 < length => after + (slot + 1) * stride,
            _ => from,
        } as u8)
    };
    [set(later, earlier), set(earlier, later)]
}
