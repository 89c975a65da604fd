//! The order in which a pattern's tiles come on the board, and a number for each order.

use std::cmp::Ordering;

/// The most tiles in a pattern.
pub const MAX_TILES: usize = 8;
const BITS: u32 = 3;
const FACTORIALS: [usize; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5_040, 40_320];

/// A pattern's tiles in reading order, three bits each. A tile is known by its place in the goal.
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

    /// Its number among the orders of `count` tiles, from 0 for the goal's. Each tile gives one
    /// digit: how many lower ones come after it.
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
