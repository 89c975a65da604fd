//! What counts as solved.

use std::fmt;

use super::{Board, Direction, Pos, Size, Tile};

/// The arrangement that solves a game: a pattern that fits any size, or one board.
///
/// ```
/// use slide::{Goal, Size};
///
/// let goal = Goal::Snail.board(Size::new(3, 3)?)?;
/// assert_eq!(goal.to_string(), "1,2,3/8,0,4/7,6,5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, … in reading order, then the blank.
    #[default]
    Last,
    /// The blank, then 1, 2, … in reading order.
    First,
    /// A clockwise spiral from the top left, with the blank at its end.
    Snail,
    /// Exactly this board.
    Board(Board),
}

/// A goal board was asked to serve another size.
///
/// ```
/// let goal: slide::Goal = "1 2/3 0".parse()?;
/// let error = goal.board("3".parse()?).unwrap_err();
/// assert_eq!(error.to_string(), "the goal is 2x2, but the board is 3x3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the goal is {goal}, but the board is {board}")]
#[non_exhaustive]
pub struct GoalSizeError {
    /// The goal's size.
    pub goal: Size,
    /// The size asked for.
    pub board: Size,
}

impl Goal {
    /// The goals that have a name.
    pub(crate) const NAMED: [(&str, Self); 3] = [
        ("last", Self::Last),
        ("first", Self::First),
        ("snail", Self::Snail),
    ];

    /// The solved board of a size. Only [`Goal::Board`] can fail.
    pub fn board(&self, size: Size) -> Result<Board, GoalSizeError> {
        let tiles = 1..size.cells() as Tile;
        let cells = match self {
            Self::Last => tiles.chain([0]).collect(),
            Self::First => [0].into_iter().chain(tiles).collect(),
            Self::Snail => spiral(size),
            Self::Board(board) if board.size() == size => return Ok(board.clone()),
            Self::Board(board) => {
                return Err(GoalSizeError {
                    goal: board.size(),
                    board: size,
                });
            }
        };
        Ok(Board::new(size, cells).expect("each pattern places every tile once"))
    }

    /// The size, if the goal fits only one.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Board(board) => Some(board.size()),
            Self::Last | Self::First | Self::Snail => None,
        }
    }
}

/// Its name, or its board.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Board(board) = self {
            return board.fmt(f);
        }
        let mut names = Self::NAMED.into_iter().filter(|(_, goal)| goal == self);
        names.try_for_each(|(name, _)| f.write_str(name))
    }
}

fn spiral(size: Size) -> Vec<Tile> {
    use Direction::{Down, Left, Right, Up};
    let mut cells = vec![0; size.cells()];
    let mut pos = Pos::new(1, 1);
    let mut tile = 1;
    for heading in [Right, Down, Left, Up].into_iter().cycle() {
        if usize::from(tile) == size.cells() {
            break;
        }
        while let Some(next) = size.neighbour(pos, heading)
            && cells[size.index(next)] == 0
        {
            cells[size.index(pos)] = tile;
            (pos, tile) = (next, tile + 1);
        }
    }
    cells
}
