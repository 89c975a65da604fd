//! Turning and flipping a board, by which goals and groups of tiles share tables.

use super::grid::MAX_CELLS;
use crate::puzzle::Size;

/// Where a turn or a flip takes each cell.
pub type Relabelling = [u8; MAX_CELLS];

/// One of the eight ways to turn or flip a board.
#[derive(Clone, Copy)]
pub struct Symmetry {
    size: Size,
    /// One bit each for: upside down, back to front, and then rows for columns.
    choice: u8,
}

impl Symmetry {
    /// Those that leave a board of this size at least as tall as it is wide.
    pub fn upright(size: Size) -> impl Iterator<Item = Self> {
        let kept = (0..4).filter(move |_| size.rows() >= size.cols());
        let transposed = (4..8).filter(move |_| size.rows() <= size.cols());
        kept.chain(transposed)
            .map(move |choice| Self { size, choice })
    }

    /// The one of those that takes a cell nearest to the start.
    pub fn least(size: Size, cell: usize) -> Self {
        let turn = Self::upright(size).min_by_key(|turn| turn.apply(cell));
        turn.expect("every board can stand upright")
    }

    /// The size afterwards.
    pub fn size(self) -> Size {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        Size::new(rows.max(cols), rows.min(cols)).expect("the sides are the same")
    }

    pub fn apply(self, cell: usize) -> usize {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let flip = |bit: u8, at, len: usize| match self.choice & bit {
            0 => at,
            _ => len - 1 - at,
        };
        let (row, col) = (flip(1, cell / cols, rows), flip(2, cell % cols, cols));
        match self.choice & 4 {
            0 => row * cols + col,
            _ => col * rows + row,
        }
    }

    pub fn map(self) -> Relabelling {
        let mut map = Relabelling::default();
        (0..self.size.cells()).for_each(|cell| map[cell] = self.apply(cell) as u8);
        map
    }
}
