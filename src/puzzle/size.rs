//! The shape of a board, and the cells in it.

use std::fmt;

use super::Direction;

/// The rows and columns of a board, each from 2 to 100.
///
/// ```
/// use slide::Size;
///
/// let size = Size::new(3, 5)?;
/// assert_eq!((size.cells(), size.to_string().as_str()), (15, "3x5"));
/// assert!(Size::new(1, 5).is_err());
/// # Ok::<(), slide::error::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

/// A side was shorter than 2 or longer than 100.
///
/// ```
/// let error = slide::Size::new(101, 2).unwrap_err();
/// assert!(error.to_string().contains("2 to 100"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has 2 to 100 rows and 2 to 100 columns")]
#[non_exhaustive]
pub struct SizeError;

impl Size {
    pub(crate) const MIN_SIDE: usize = 2;
    pub(crate) const MAX_SIDE: usize = 100;

    /// A size, if both sides are from 2 to 100.
    pub fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        let side = |length: usize| match length {
            Self::MIN_SIDE..=Self::MAX_SIDE => Ok(length as u8),
            _ => Err(SizeError),
        };
        Ok(Self {
            rows: side(rows)?,
            cols: side(cols)?,
        })
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The width.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells: one more than the tiles.
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// Whether a board of this size has that cell.
    pub fn contains(self, pos: Pos) -> bool {
        (1..=self.rows()).contains(&pos.row) && (1..=self.cols()).contains(&pos.col)
    }

    /// Every cell, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.cells()).map(move |index| self.pos(index))
    }

    /// Where a cell comes in reading order, from 0.
    pub(crate) fn index(self, pos: Pos) -> usize {
        (pos.row - 1) * self.cols() + pos.col - 1
    }

    /// The inverse of [`Size::index`].
    pub(crate) fn pos(self, index: usize) -> Pos {
        Pos::new(index / self.cols() + 1, index % self.cols() + 1)
    }

    /// How many cells lie beyond `pos` in that direction.
    pub(crate) fn room(self, pos: Pos, direction: Direction) -> usize {
        match direction {
            Direction::Left => pos.col - 1,
            Direction::Right => self.cols() - pos.col,
            Direction::Up => pos.row - 1,
            Direction::Down => self.rows() - pos.row,
        }
    }

    /// The next cell in that direction, if there is one.
    pub(crate) fn neighbour(self, pos: Pos, direction: Direction) -> Option<Pos> {
        (self.room(pos, direction) > 0).then(|| pos.step(direction))
    }
}

/// 4x4, the 15-puzzle.
impl Default for Size {
    fn default() -> Self {
        Self { rows: 4, cols: 4 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A cell. Rows and columns count from 1, from the top left, as in the protocol.
///
/// ```
/// let board: slide::Board = "1 2/0 3".parse()?;
/// assert_eq!(board.blank(), slide::Pos::new(2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pos {
    /// The row, from 1 at the top.
    pub row: usize,
    /// The column, from 1 at the left.
    pub col: usize,
}

impl Pos {
    /// The cell at that row and column.
    pub fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The rows plus the columns between two cells.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The next cell in that direction, which may lie just off the board.
    pub(crate) fn step(self, direction: Direction) -> Self {
        match direction {
            Direction::Left => Self::new(self.row, self.col - 1),
            Direction::Right => Self::new(self.row, self.col + 1),
            Direction::Up => Self::new(self.row - 1, self.col),
            Direction::Down => Self::new(self.row + 1, self.col),
        }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
}
