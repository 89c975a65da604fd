//! Cells and directions, packed for the beam's inner loop.

use std::ops::{Index, IndexMut};

use crate::puzzle::{Direction, Pos};

/// A row in the high byte and a column in the low one. The wrapping difference of two squares is
/// a `Square` too, and stands for the offset between them.
pub(super) type Square = u16;

/// What a row down adds to a square.
pub(super) const STRIDE: usize = 256;

/// Leaves two rows and columns before the first cell, where the network sees wall.
pub(super) fn square(pos: Pos) -> Square {
    ((pos.row + 1) * STRIDE + pos.col + 1) as Square
}

/// What to add to a square, wrapping, to go so many rows down and columns right.
pub(super) const fn offset(down: i32, right: i32) -> Square {
    (down * STRIDE as i32 + right) as Square
}

pub(super) fn row(square: Square) -> usize {
    usize::from(square) / STRIDE
}

pub(super) fn col(square: Square) -> usize {
    usize::from(square) % STRIDE
}

/// The rows and the columns between two squares.
pub(super) fn apart(a: Square, b: Square) -> (usize, usize) {
    (row(a).abs_diff(row(b)), col(a).abs_diff(col(b)))
}

pub(super) fn distance(a: Square, b: Square) -> i32 {
    let (rows, cols) = apart(a, b);
    (rows + cols) as i32
}

/// The squares of a rectangle, in reading order.
pub(super) fn between(first: Square, last: Square) -> impl Iterator<Item = Square> {
    let starts = (first..=last).step_by(STRIDE);
    starts.flat_map(move |start| start..=start + (col(last) - col(first)) as Square)
}

/// A [`Direction`] in two bits, cheap to pack and to turn round.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Way(u8);

impl Way {
    /// In the order of [`Direction::ALL`].
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// The way in the lowest two bits.
    pub fn from_bits(bits: u8) -> Self {
        Self(bits & 3)
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn is_horizontal(self) -> bool {
        self.0 < 2
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[usize::from(self.0)]
    }

    /// The square from which a tile slides this way into `to`.
    pub fn from(self, to: Square) -> Square {
        const OFFSETS: [Square; 4] = [offset(0, 1), offset(0, -1), offset(1, 0), offset(-1, 0)];
        to.wrapping_add(OFFSETS[usize::from(self.0)])
    }
}

/// A set of ways, a bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Ways(u8);

impl Ways {
    pub fn with(self, way: Way) -> Self {
        Self(self.0 | 1 << way.0)
    }

    pub fn without(self, way: Way) -> Self {
        Self(self.0 & !(1 << way.0))
    }

    pub fn contains(self, way: Way) -> bool {
        self.0 & 1 << way.0 != 0
    }
}

impl Iterator for Ways {
    type Item = Way;

    fn next(&mut self) -> Option<Way> {
        let way = (self.0 != 0).then(|| Way::from_bits(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(way)
    }
}

/// Room after the last square, so that a few rows can be read from any square on.
const SLACK: usize = 6 * STRIDE;

/// A value for every possible [`Square`], so that a look-up needs no bounds check.
#[derive(Clone)]
pub(super) struct SquareMap<T>(Box<[T; (1 << Square::BITS) + SLACK]>);

impl<T: Copy + Default> SquareMap<T> {
    pub fn new() -> Self {
        let values = vec![T::default(); (1 << Square::BITS) + SLACK].try_into();
        Self(values.unwrap_or_else(|_| unreachable!("the lengths are equal")))
    }

    /// The values from a square on, for a few rows.
    pub fn onward(&self, first: Square) -> &[T] {
        &self.0[usize::from(first)..][..SLACK]
    }

    /// Takes another map's values for the squares up to `last`.
    pub fn copy_from(&mut self, other: &Self, last: Square) {
        self.0[..=last.into()].copy_from_slice(&other.0[..=last.into()]);
    }
}

impl<T> Index<Square> for SquareMap<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.0[usize::from(square)]
    }
}

impl<T> IndexMut<Square> for SquareMap<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[usize::from(square)]
    }
}
