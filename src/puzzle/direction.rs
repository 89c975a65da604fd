//! The four ways that a tile can go.

use std::fmt;

/// Where the tiles go. The blank goes the opposite way.
///
/// ```
/// use slide::Direction;
///
/// let direction: Direction = "left".parse()?;
/// assert_eq!((direction.letter(), direction.opposite()), ('L', Direction::Right));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards column 1.
    Left,
    /// Away from column 1.
    Right,
    /// Towards row 1.
    Up,
    /// Away from row 1.
    Down,
}

impl Direction {
    /// All four, in the protocol's order `LRUD`.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The direction that takes this one back.
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    /// The capital letter that stands for it in a path.
    pub fn letter(self) -> char {
        match self {
            Self::Left => 'L',
            Self::Right => 'R',
            Self::Up => 'U',
            Self::Down => 'D',
        }
    }

    /// 0 if it changes a tile's row, and 1 if it changes its column.
    pub(crate) fn axis(self) -> usize {
        usize::from(matches!(self, Self::Left | Self::Right))
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "up",
            Self::Down => "down",
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}
