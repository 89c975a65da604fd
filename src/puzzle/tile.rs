//! Tiles, and the ways in which some numbers fail to be those of a board.

use std::fmt;

use super::Size;

/// A tile's number, from 1. The blank is 0.
///
/// ```
/// let board: slide::Board = "1 2/0 3".parse()?;
/// let top: &[slide::Tile] = &board.cells()[..2];
/// assert_eq!(top, [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Tile = u16;

/// Why some numbers are not a board.
///
/// ```
/// use slide::{Board, BoardError, Size};
///
/// let error = Board::new(Size::new(2, 2)?, vec![1, 1, 3, 0]).unwrap_err();
/// assert_eq!(error, BoardError::Repeated { tile: 1, missing: 2 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are more or fewer numbers than cells.
    #[error("{size} has {} cells, not {found}", size.cells())]
    Count {
        /// The size asked for.
        size: Size,
        /// How many numbers there were.
        found: usize,
    },
    /// A number is too large for the size.
    #[error("{size} has no tile {tile}, and {} is missing", Named(*missing))]
    NoSuchTile {
        /// The size asked for.
        size: Size,
        /// The first such number.
        tile: Tile,
        /// The lowest tile that is not there, or 0 for the blank.
        missing: Tile,
    },
    /// A tile, or the blank, is there more than once.
    #[error("{} is repeated, and {} is missing", Named(*tile), Named(*missing))]
    Repeated {
        /// The first tile to come again, or 0 for the blank.
        tile: Tile,
        /// The lowest tile that is not there, or 0 for the blank.
        missing: Tile,
    },
}

struct Named(Tile);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.write_str("the blank (0)"),
            tile => write!(f, "tile {tile}"),
        }
    }
}
