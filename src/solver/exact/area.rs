//! The smallest rectangle around some cells.

use std::ops::Range;

use crate::puzzle::Pos;

/// Its least and its greatest row and column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Area {
    least: [u8; 2],
    most: [u8; 2],
}

impl Area {
    pub fn at(pos: Pos) -> Self {
        let cell = [pos.row as u8, pos.col as u8];
        Self {
            least: cell,
            most: cell,
        }
    }

    /// Grown to take in one more cell.
    pub fn with(self, pos: Pos) -> Self {
        self.join(Self::at(pos))
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            least: [0, 1].map(|axis| self.least[axis].min(other.least[axis])),
            most: [0, 1].map(|axis| self.most[axis].max(other.most[axis])),
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.join(other) == self
    }

    /// Its rows (axis 0) or its columns (axis 1), counted from 0.
    pub fn span(self, axis: usize) -> Range<usize> {
        usize::from(self.least[axis]) - 1..usize::from(self.most[axis])
    }
}
