//! A board laid out for the beam's inner loop.

use std::ops::{Index, IndexMut};

use crate::puzzle::{Board, Direction, Pos};

/// A row in the high byte and a column in the low one. The wrapping difference of two cells is
/// a `Square` too, and stands for the offset between them.
pub(super) type Square = u16;

/// A [`Direction`] in two bits, cheap to pack and to turn round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

    /// This way's bit in a set of ways.
    pub fn flag(self) -> u8 {
        1 << self.0
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[usize::from(self.0)]
    }

    /// The cell from which a tile slides this way into `to`.
    pub fn from(self, to: Square) -> Square {
        const OFFSETS: [Square; 4] = [offset(0, 1), offset(0, -1), offset(1, 0), offset(-1, 0)];
        to.wrapping_add(OFFSETS[usize::from(self.0)])
    }
}

pub(super) fn cell(pos: Pos) -> Square {
    (pos.row << 8 | pos.col) as Square
}

/// What to add to a cell, wrapping, to go so many rows down and columns right.
pub(super) const fn offset(down: i32, right: i32) -> Square {
    (down * 256 + right) as Square
}

pub(super) fn row(cell: Square) -> u16 {
    cell >> 8
}

pub(super) fn col(cell: Square) -> u16 {
    cell & 0xff
}

pub(super) fn distance(a: Square, b: Square) -> i32 {
    (row(a).abs_diff(row(b)) + col(a).abs_diff(col(b))).into()
}

/// A value for every possible [`Square`], so that a look-up needs no bounds check.
pub(super) struct SquareMap<T>(Box<[T; 1 << Square::BITS]>);

impl<T: Copy + Default> SquareMap<T> {
    pub fn new() -> Self {
        let values = vec![T::default(); 1 << Square::BITS].try_into();
        Self(values.unwrap_or_else(|_| unreachable!("the lengths are equal")))
    }
}

impl<T> Index<Square> for SquareMap<T> {
    type Output = T;

    fn index(&self, cell: Square) -> &T {
        &self.0[usize::from(cell)]
    }
}

impl<T> IndexMut<Square> for SquareMap<T> {
    fn index_mut(&mut self, cell: Square) -> &mut T {
        &mut self.0[usize::from(cell)]
    }
}

/// A board whose tiles are named for their home cells, which makes every goal alike. It has
/// a frame of tiles that are home, so that every cell has eight neighbours.
pub(super) struct Workboard {
    tiles: SquareMap<Square>,
    places: SquareMap<Square>,
    blank: Square,
}

impl Workboard {
    pub fn new(board: &Board, goal: &Board) -> Self {
        let size = board.size();
        let mut grid = Self {
            tiles: SquareMap::new(),
            places: SquareMap::new(),
            blank: cell(board.blank()),
        };
        for row in 0..size.rows() + 2 {
            for col in 0..size.cols() + 2 {
                let at = cell(Pos::new(row, col));
                grid.tiles[at] = at;
            }
        }
        for (pos, &tile) in size.positions().zip(board.cells()) {
            let home = cell(size.pos(goal.place(tile)));
            grid.tiles[cell(pos)] = home;
            grid.places[home] = cell(pos);
        }
        grid
    }

    /// Sets what [`Workboard::tile`] gives for the blank's cell, which is otherwise arbitrary.
    pub fn fill_blank(&mut self, tile: Square) {
        self.tiles[self.blank] = tile;
    }

    pub fn blank(&self) -> Square {
        self.blank
    }

    pub fn tile(&self, at: Square) -> Square {
        self.tiles[at]
    }

    pub fn place(&self, tile: Square) -> Square {
        self.places[tile]
    }

    /// Makes steps, which must stay on the board.
    pub fn slide(&mut self, ways: impl Iterator<Item = Way>) {
        let mut blank = self.blank;
        for way in ways {
            let from = way.from(blank);
            let tile = self.tiles[from];
            self.tiles[blank] = tile;
            self.places[tile] = blank;
            blank = from;
        }
        self.blank = blank;
    }
}
