//! What counts as solved.

use std::borrow::Cow;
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

/// A [`Goal`] or a [`Board`]. Every function that takes a goal accepts a reference to either.
///
/// A named goal takes the size of the board that it is used with. Where there is no such board, as
/// in [`Scrambler::deal`](crate::Scrambler::deal), it is 4x4, and [`Goal::board`] gives other
/// sizes.
///
/// ```
/// use slide::{Board, Goal};
///
/// let (board, solved): (Board, Board) = ("1 2/0 3".parse()?, "1 2/3 0".parse()?);
/// assert!(board.can_reach(&Goal::Last) && board.can_reach(&solved));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait AsGoal {
    /// The solved board at its own size, which for a named goal is 4x4.
    fn solved(&self) -> Cow<'_, Board>;

    /// The solved board of a size, unless the goal is a board of another.
    fn solved_at(&self, size: Size) -> Result<Cow<'_, Board>, GoalSizeError>;
}

impl AsGoal for Board {
    fn solved(&self) -> Cow<'_, Board> {
        Cow::Borrowed(self)
    }

    fn solved_at(&self, size: Size) -> Result<Cow<'_, Board>, GoalSizeError> {
        match self.size() {
            goal if goal == size => Ok(self.solved()),
            goal => Err(GoalSizeError { goal, board: size }),
        }
    }
}

impl AsGoal for Goal {
    fn solved(&self) -> Cow<'_, Board> {
        let solved = self.solved_at(self.size().unwrap_or_default());
        solved.expect("a goal fits its own size")
    }

    fn solved_at(&self, size: Size) -> Result<Cow<'_, Board>, GoalSizeError> {
        let tiles = 1..size.cells() as Tile;
        let cells = match self {
            Self::Last => tiles.chain([0]).collect(),
            Self::First => [0].into_iter().chain(tiles).collect(),
            Self::Snail => spiral(size),
            Self::Board(board) => return board.solved_at(size),
        };
        let board = Board::new(size, cells).expect("each pattern places every tile once");
        Ok(Cow::Owned(board))
    }
}

impl<G: AsGoal + ?Sized> AsGoal for &G {
    fn solved(&self) -> Cow<'_, Board> {
        G::solved(self)
    }

    fn solved_at(&self, size: Size) -> Result<Cow<'_, Board>, GoalSizeError> {
        G::solved_at(self, size)
    }
}

impl Board {
    /// Whether sliding can turn this board into `goal`. A goal of another size is out of reach.
    ///
    /// ```
    /// use slide::{Board, Goal};
    ///
    /// let board: Board = "1 2/0 3".parse()?;
    /// assert!(board.can_reach(&Goal::Last) && !board.can_reach(&Goal::First));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn can_reach(&self, goal: &impl AsGoal) -> bool {
        let Ok(goal) = goal.solved_at(self.size()) else {
            return false;
        };
        // A step is one swap and takes the blank one cell further or nearer, so the swaps that
        // sort the board and the blank's distance must be both odd or both even.
        let mut homes: Vec<usize> = self.cells().iter().map(|&tile| goal.place(tile)).collect();
        let mut odd = self.blank().distance(goal.blank()) % 2 == 1;
        for index in 0..homes.len() {
            while homes[index] != index {
                let home = homes[index];
                homes.swap(index, home);
                odd = !odd;
            }
        }
        !odd
    }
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
        self.solved_at(size).map(Cow::into_owned)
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
