//! The order in which a pattern's tiles come on the board, and a number for each order.

/// The most tiles in a pattern.
pub const MAX_TILES: usize = 8;
const BITS: u32 = 3;
/// How many values half of an order can have.
const HALF: usize = 1 << (BITS as usize * MAX_TILES / 2);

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

    #[inline]
    fn insert(self, at: u32, tile: u32) -> Self {
        let before = (1 << (BITS * at)) - 1;
        Self(self.0 & before | tile << (BITS * at) | (self.0 & !before) << BITS)
    }

    #[inline]
    fn tile(self, at: usize) -> usize {
        (self.0 >> (BITS as usize * at) & 7) as usize
    }
}

/// Numbers the orders of some tiles from 0, which is the goal's.
///
/// The number's digits say how many higher tiles come before each place. Those of the first four
/// places depend on those places alone, and so do those of the rest, so two lookups give it.
pub struct Ranks {
    halves: Box<[[u16; HALF]; 2]>,
}

impl Ranks {
    pub fn new(count: usize) -> Self {
        let mut halves = Box::new([[0; HALF]; 2]);
        for bits in 0..HALF {
            let orders = [bits, bits * HALF].map(|bits| Order(bits as u32));
            for at in 0..count {
                let half = at / (MAX_TILES / 2);
                let (order, tile) = (orders[half], orders[half].tile(at));
                let higher = |&other: &usize| order.tile(other) > tile;
                // Bits that are no order are never looked up, but must not overflow.
                let digit = match half {
                    0 => (0..at).filter(higher).count(),
                    _ => count.saturating_sub(tile + 1 + (at..count).filter(higher).count()),
                };
                halves[half][bits] += (digit * factorial(at)) as u16;
            }
        }
        Self { halves }
    }

    #[inline]
    pub fn of(&self, order: Order) -> usize {
        let bits = order.0 as usize;
        usize::from(self.halves[0][bits % HALF]) + usize::from(self.halves[1][bits / HALF % HALF])
    }
}

pub fn factorial(count: usize) -> usize {
    (1..=count).product()
}
