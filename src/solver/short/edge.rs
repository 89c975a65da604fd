//! The row or column at an edge of a region, which is solved as one.

use crate::puzzle::{Board, Direction, Pos};

/// An edge of a region, with coordinates in which every edge looks like the top row.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoardEdge {
    pub start: Pos,
    pub onward: Direction,
    pub inward: Direction,
    /// How many cells it has.
    pub length: i32,
    /// How many such lines the region has.
    pub depth: i32,
}

impl BoardEdge {
    pub fn is_solved(self, board: &Board, goal: &Board) -> bool {
        let mut cells = (0..self.length).map(|along| self.pos(Spot::new(along, 0)));
        cells.all(|pos| board[pos] == goal[pos])
    }

    /// Whether a spot is in the region.
    pub fn covers(self, spot: Spot) -> bool {
        (0..self.length).contains(&spot.along) && (0..self.depth).contains(&spot.depth)
    }

    pub fn spot(self, pos: Pos) -> Spot {
        let down = pos.row as i32 - self.start.row as i32;
        let right = pos.col as i32 - self.start.col as i32;
        let towards = |direction| match direction {
            Direction::Left => -right,
            Direction::Right => right,
            Direction::Up => -down,
            Direction::Down => down,
        };
        Spot::new(towards(self.onward), towards(self.inward))
    }

    /// The cell at a spot that the edge covers.
    pub fn pos(self, spot: Spot) -> Pos {
        let go = |pos: Pos, direction, cells| match direction {
            Direction::Left => Pos::new(pos.row, pos.col - cells),
            Direction::Right => Pos::new(pos.row, pos.col + cells),
            Direction::Up => Pos::new(pos.row - cells, pos.col),
            Direction::Down => Pos::new(pos.row + cells, pos.col),
        };
        let in_line = go(self.start, self.onward, spot.along as usize);
        go(in_line, self.inward, spot.depth as usize)
    }

    /// The direction on the board of an offset of one cell.
    pub fn direction(self, offset: Spot) -> Direction {
        match offset {
            Spot::ON => self.onward,
            Spot::BACK => self.onward.opposite(),
            Spot::IN => self.inward,
            _ => self.inward.opposite(),
        }
    }
}

/// A cell as seen from the start of a [`BoardEdge`], or the offset between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub along: i32,
    pub depth: i32,
}

impl Spot {
    pub const ON: Self = Self::new(1, 0);
    pub const BACK: Self = Self::new(-1, 0);
    pub const IN: Self = Self::new(0, 1);
    pub const OUT: Self = Self::new(0, -1);

    pub const fn new(along: i32, depth: i32) -> Self {
        Self { along, depth }
    }

    /// The offsets of one cell that lead towards `other`, the one with further to go first.
    pub fn towards(self, other: Self) -> impl Iterator<Item = Self> {
        let Self { along, depth } = other - self;
        let mut offsets = [Self::new(along.signum(), 0), Self::new(0, depth.signum())];
        if depth.abs() > along.abs() {
            offsets.reverse();
        }
        offsets.into_iter().filter(|&to| to != Self::new(0, 0))
    }
}

impl std::ops::Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.along + other.along, self.depth + other.depth)
    }
}

impl std::ops::Sub for Spot {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.along - other.along, self.depth - other.depth)
    }
}
