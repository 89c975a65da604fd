//! The network's weights, and what each is for. `scripts/train` makes them.
//!
//! A square window is laid over the board in every position. Each cell under it picks a vector by
//! its [`Feature`], and the window's own position picks three more. The vectors are added up. Each
//! lane that is then above zero is squared, and the first half of the lanes count for the
//! evaluation and the second half against it. A plain term for each tile's distance is added.

use super::feature::{Feature, feature};
use super::square::{Square, col, offset, row, square};
use super::workboard::Workboard;
use crate::puzzle::Metric;

/// The hidden units of a window. They fill one AVX2 register.
pub(super) const LANES: usize = 16;
/// A weight of 1 is stored as this.
pub(super) const SCALE: i32 = 128;
/// An evaluation of 1, which makes a board `e` times less likely to lie on a good path.
pub(super) const UNIT: i32 = 2 * SCALE * SCALE;

const FEATURES: usize = 1 << Feature::BITS;
/// A window knows how far it is from each wall, up to one less than this.
const WALL_RANGE: usize = 5;
/// Offsets of fewer rows and columns than this have a plain weight of their own.
const NEAR: usize = 8;

/// The first vector of the plain term's weights.
const PLAIN: usize = View::BY_HOME.end();
/// How many vectors there are.
pub(super) const VECTORS: usize = PLAIN + (NEAR * NEAR + 3).div_ceil(LANES);

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Vector(pub [i16; LANES]);

pub(super) struct Network(pub Box<[Vector; VECTORS]>);

impl Network {
    /// The weights for a metric, which are built into the binary.
    pub fn trained(metric: Metric) -> Self {
        Self::from_bytes(match metric {
            Metric::Moves => include_bytes!("moves.bin"),
            _ => include_bytes!("steps.bin"),
        })
    }

    /// Each weight is two bytes, the low one first.
    pub fn from_bytes(bytes: &[u8; 2 * LANES * VECTORS]) -> Self {
        let weights = bytes.as_chunks().0.as_chunks().0.iter();
        let vectors: Vec<_> = weights
            .map(|it: &[_; LANES]| Vector(it.map(i16::from_le_bytes)))
            .collect();
        Self(
            vectors
                .try_into()
                .unwrap_or_else(|_| unreachable!("the lengths are equal")),
        )
    }

    /// The plain term of a tile that is so many rows and columns from home.
    pub fn plain(&self, rows: usize, cols: usize) -> i32 {
        let term = |(index, input): (usize, i32)| {
            i32::from(self.0[index / LANES].0[index % LANES]) * input
        };
        plain_inputs(rows, cols).map(term).iter().sum()
    }
}

/// The weights of the plain term, counted in lanes, and what each is multiplied by: the offset
/// itself if it is near, its Manhattan length, its straight length, and the square of that.
pub(super) fn plain_inputs(rows: usize, cols: usize) -> [(usize, i32); 4] {
    const ONE: usize = (UNIT / SCALE) as usize;
    let (long, short) = (rows.max(cols), rows.min(cols));
    let squared = rows * rows + cols * cols;
    let inputs = [
        if long < NEAR {
            (long * NEAR + short, 2 * ONE)
        } else {
            (0, 0)
        },
        (NEAR * NEAR, ONE * (rows + cols)),
        (NEAR * NEAR + 1, (ONE * ONE * squared).isqrt()),
        (NEAR * NEAR + 2, ONE * squared / 8),
    ];
    inputs.map(|(index, input)| (PLAIN * LANES + index, input as i32))
}

/// One of the two ways in which the network looks at a board, each with weights of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct View {
    /// The rows and columns of a window.
    pub side: usize,
    /// The first of its vectors.
    start: usize,
}

impl View {
    /// Tiles that stand together: they get in each other's way now.
    pub const BY_PLACE: Self = Self { side: 3, start: 0 };
    /// Tiles that belong together: they will get in each other's way in the end.
    pub const BY_HOME: Self = Self {
        side: 2,
        start: Self::BY_PLACE.end(),
    };

    /// The vector for a feature in one cell of a window, the cells counted in reading order.
    #[inline(always)]
    pub const fn vector(self, feature: Feature, cell: usize) -> usize {
        self.start + feature as usize * self.slots() + cell
    }

    /// The vectors that each feature has: one for each cell, and one for the window's offset from
    /// the blank's home.
    pub const fn slots(self) -> usize {
        self.side * self.side + 1
    }

    const fn walls(self) -> usize {
        self.start + FEATURES * self.slots()
    }

    const fn end(self) -> usize {
        self.walls() + 2 * WALL_RANGE * WALL_RANGE
    }

    /// The top left square of the first window that covers a square.
    #[inline(always)]
    pub fn first_window(self, at: Square) -> Square {
        at.wrapping_add(offset(1 - self.side as i32, 1 - self.side as i32))
    }

    /// The top left squares of the first and last windows that cover any of a board.
    pub fn windows(self, board: &Workboard) -> (Square, Square) {
        let (first, last) = board.corners();
        (self.first_window(square(first)), square(last))
    }

    /// The vectors for a window's position, which no step changes.
    pub fn position_vectors(self, board: &Workboard, window: Square) -> [usize; 3] {
        let (first, last) = self.windows(board);
        let walls = |axis: fn(Square) -> usize| {
            let clip = |cells: usize| cells.min(WALL_RANGE - 1);
            clip(axis(window) - axis(first)) * WALL_RANGE + clip(axis(last) - axis(window))
        };
        let middle = (self.side as i32 - 1) / 2;
        let from_home = feature(window + offset(middle, middle), board.blank_home());
        [
            self.vector(from_home, self.slots() - 1),
            self.walls() + walls(row),
            self.walls() + WALL_RANGE * WALL_RANGE + walls(col),
        ]
    }
}
