//! An arrangement of tiles, and how they slide.

use std::fmt;
use std::ops::Index;

use super::{Direction, IllegalMoveError, Move, Pos, Size};

/// Every tile of a size once, and the blank. Written `1,2,3/4,5,6/7,8,0`.
///
/// ```
/// use slide::{Board, Direction, Pos, Size};
///
/// let mut board = Board::new(Size::new(2, 2)?, vec![1, 2, 0, 3])?;
/// board.slide(Direction::Left.into())?;
/// assert_eq!(board[Pos::new(2, 1)], 3);
/// assert_eq!(board.to_string(), "1,2/3,0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// The tile in each cell, in reading order.
    cells: Vec<Tile>,
    /// The cell of each tile, so that finding one costs the same on any size.
    places: Vec<u16>,
}

impl Board {
    /// The board with these cells in reading order, if they hold each tile once and one 0.
    pub fn new(size: Size, cells: Vec<Tile>) -> Result<Self, BoardError> {
        const NOWHERE: u16 = u16::MAX;
        if cells.len() != size.cells() {
            let found = cells.len();
            return Err(BoardError::Count { size, found });
        }
        let mut places = vec![NOWHERE; cells.len()];
        let mut misfit = None;
        for (index, &tile) in cells.iter().enumerate() {
            match places.get_mut(usize::from(tile)) {
                Some(place) if *place == NOWHERE => *place = index as u16,
                _ => misfit = misfit.or(Some(tile)),
            }
        }
        let Some(tile) = misfit else {
            return Ok(Self {
                size,
                cells,
                places,
            });
        };
        let missing = places.iter().take_while(|&&at| at != NOWHERE).count() as Tile;
        Err(if usize::from(tile) < cells.len() {
            BoardError::Repeated { tile, missing }
        } else {
            BoardError::NoSuchTile {
                size,
                tile,
                missing,
            }
        })
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile in each cell, in reading order.
    pub fn cells(&self) -> &[Tile] {
        &self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.cells.chunks(self.size.cols())
    }

    /// Where the blank is.
    pub fn blank(&self) -> Pos {
        self.size.pos(self.place(0))
    }

    /// Where a tile is, if the board has it.
    pub fn find(&self, tile: Tile) -> Option<Pos> {
        (usize::from(tile) < self.cells.len()).then(|| self.size.pos(self.place(tile)))
    }

    /// The index in [`Board::cells`] of a tile that the board has.
    pub(crate) fn place(&self, tile: Tile) -> usize {
        self.places[usize::from(tile)].into()
    }

    /// The directions that some tile can go, in the order `LRUD`.
    pub fn legal(&self) -> impl Iterator<Item = Direction> + use<> {
        let (size, blank) = (self.size, self.blank());
        Direction::ALL
            .into_iter()
            .filter(move |direction| size.room(blank, direction.opposite()) > 0)
    }

    /// The tiles in line with the blank, in reading order: those that a move can push.
    pub fn movable(&self) -> impl Iterator<Item = Tile> {
        let cells = self
            .size
            .positions()
            .filter(|&pos| self.move_from(pos).is_some());
        cells.map(|pos| self[pos])
    }

    /// The move that pushes the tile at `pos` towards the blank, if they share a row or column.
    ///
    /// ```
    /// let board: slide::Board = "1 2 3/0 4 5".parse()?;
    /// assert_eq!(board.move_from(slide::Pos::new(2, 3)), Some("L2".parse()?));
    /// assert_eq!(board.move_from(slide::Pos::new(1, 3)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn move_from(&self, pos: Pos) -> Option<Move> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let blank = self.blank();
        let direction = match (pos.row.cmp(&blank.row), pos.col.cmp(&blank.col)) {
            _ if !self.size.contains(pos) => return None,
            (Equal, Greater) => Direction::Left,
            (Equal, Less) => Direction::Right,
            (Greater, Equal) => Direction::Up,
            (Less, Equal) => Direction::Down,
            _ => return None,
        };
        Move::new(direction, pos.distance(blank))
    }

    /// Makes a move, or changes nothing.
    ///
    /// ```
    /// let mut board: slide::Board = "1 2 3/0 4 5".parse()?;
    /// board.slide("L2".parse()?)?;
    /// assert_eq!(board.to_string(), "1,2,3/4,5,0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn slide(&mut self, mv: Move) -> Result<(), IllegalMoveError> {
        self.check(self.blank(), mv)?;
        self.push(mv);
        Ok(())
    }

    /// Makes the moves before the first that is illegal, and returns how many those are.
    pub(crate) fn slide_while_legal(&mut self, moves: &[Move]) -> usize {
        moves
            .iter()
            .take_while(|&&mv| self.slide(mv).is_ok())
            .count()
    }

    /// Makes a legal move, and returns the tile that was pushed.
    #[inline]
    pub(crate) fn push(&mut self, mv: Move) -> Tile {
        (0..mv.steps()).fold(0, |_, _| self.step(mv.direction()))
    }

    /// Whether a move could be made, were the blank at `blank`.
    pub(crate) fn check(&self, blank: Pos, attempt: Move) -> Result<(), IllegalMoveError> {
        match self.size.room(blank, attempt.direction().opposite()) {
            room if attempt.steps() <= room => Ok(()),
            room => Err(IllegalMoveError {
                attempt,
                blank,
                room,
            }),
        }
    }

    /// Slides one tile in a legal direction, and returns it.
    #[inline]
    pub(crate) fn step(&mut self, direction: Direction) -> Tile {
        let blank = self.place(0);
        let from = match direction {
            Direction::Left => blank + 1,
            Direction::Right => blank - 1,
            Direction::Up => blank + self.size.cols(),
            Direction::Down => blank - self.size.cols(),
        };
        self.swap(blank, from);
        self.cells[blank]
    }

    /// Exchanges the contents of two cells, which need not be a legal move.
    pub(crate) fn swap(&mut self, a: usize, b: usize) {
        self.cells.swap(a, b);
        self.places.swap(self.cells[a].into(), self.cells[b].into());
    }

    /// Whether the tile at `from` would be nearer to its cell in a goal of this size at `to`.
    pub(crate) fn is_homeward(&self, goal: &Self, from: Pos, to: Pos) -> bool {
        let home = goal.size.pos(goal.place(self[from]));
        to.distance(home) < from.distance(home)
    }

    /// How many tiles are not in their cell in a goal of this size.
    pub(crate) fn misplaced(&self, goal: &Self) -> usize {
        let pairs = self.cells.iter().zip(&goal.cells);
        pairs
            .filter(|&(&tile, &home)| tile != 0 && tile != home)
            .count()
    }

    /// The rows and columns between each tile and its cell in a goal of this size, summed.
    pub(crate) fn manhattan(&self, goal: &Self) -> usize {
        let tiles = self.size.positions().zip(&self.cells);
        tiles
            .filter(|&(_, &tile)| tile != 0)
            .map(|(pos, &tile)| pos.distance(goal.size.pos(goal.place(tile))))
            .sum()
    }
}

/// The tile in a cell. Like a slice, it panics if there is no such cell.
impl Index<Pos> for Board {
    type Output = Tile;

    fn index(&self, pos: Pos) -> &Tile {
        assert!(self.size.contains(pos), "{} has no {pos}", self.size);
        &self.cells[self.size.index(pos)]
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut text, mut digits) = (
            String::with_capacity(3 * self.cells.len()),
            itoa::Buffer::new(),
        );
        for row in self.rows() {
            for &tile in row {
                text += digits.format(tile);
                text.push(',');
            }
            text.pop();
            text.push('/');
        }
        f.write_str(&text[..text.len() - 1])
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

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
/// use slide::error::BoardError;
/// use slide::{Board, Size};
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
