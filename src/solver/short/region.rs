//! The part of a board that is still to be solved, and the edges that are peeled off it.

use super::edge::BoardEdge;
use crate::puzzle::{Board, Direction, Pos, Size};

/// A rectangle of cells. One that is being solved is at least 2x2, and holds the blank, the blank's
/// home and every tile that is not home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    /// The top left cell.
    pub first: Pos,
    /// The bottom right cell.
    pub last: Pos,
}

impl Region {
    pub fn whole(size: Size) -> Self {
        Self {
            first: Pos::new(1, 1),
            last: Pos::new(size.rows(), size.cols()),
        }
    }

    pub fn cell(pos: Pos) -> Self {
        let (first, last) = (pos, pos);
        Self { first, last }
    }

    /// The smallest region that has another cell too.
    pub fn with(self, pos: Pos) -> Self {
        let Self { first, last } = self;
        Self {
            first: Pos::new(first.row.min(pos.row), first.col.min(pos.col)),
            last: Pos::new(last.row.max(pos.row), last.col.max(pos.col)),
        }
    }

    /// With a margin on each side, as far as a board has room.
    pub fn widened(self, margin: usize, size: Size) -> Self {
        let (Self { first, last }, whole) = (self, Self::whole(size));
        let before = |line: usize| line.saturating_sub(margin);
        Self {
            first: whole.nearest(Pos::new(before(first.row), before(first.col))),
            last: whole.nearest(Pos::new(last.row + margin, last.col + margin)),
        }
    }

    /// The region's cell that is nearest to any other.
    pub fn nearest(self, pos: Pos) -> Pos {
        let Self { first, last } = self;
        Pos::new(
            pos.row.clamp(first.row, last.row),
            pos.col.clamp(first.col, last.col),
        )
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.nearest(pos) == pos
    }

    pub fn rows(self) -> usize {
        self.last.row - self.first.row + 1
    }

    pub fn cols(self) -> usize {
        self.last.col - self.first.col + 1
    }

    /// The shorter side.
    pub fn breadth(self) -> usize {
        self.rows().min(self.cols())
    }

    /// The longer side.
    pub fn length(self) -> usize {
        self.rows().max(self.cols())
    }

    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    pub fn positions(self) -> impl Iterator<Item = Pos> {
        let Self { first, last } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Pos::new(row, col)))
    }

    /// How many of the region's edges a cell lies on.
    pub fn edges_at(self, pos: Pos) -> i32 {
        let Self { first, last } = self;
        i32::from(pos.row == first.row || pos.row == last.row)
            + i32::from(pos.col == first.col || pos.col == last.col)
    }

    /// The edge to solve next, or `None` once the region is 2x2.
    ///
    /// An edge that is solved already is free, and goes first. Otherwise the shortest edge keeps
    /// the region square, and so keeps the tiles' journeys short.
    pub fn next_edge(self, board: &Board, goal: &Board) -> Option<BoardEdge> {
        let home = goal.blank();
        let edges = Direction::ALL.map(|inward| self.edge(inward, board.blank()));
        edges
            .into_iter()
            .filter(|edge| edge.depth > 2 && edge.spot(home).depth > 0)
            .min_by_key(|edge| {
                (
                    !edge.is_solved(board, goal),
                    edge.length,
                    -edge.spot(home).depth,
                )
            })
    }

    /// The edge from which `inward` leads into the region, starting at its end nearer to `near`.
    fn edge(self, inward: Direction, near: Pos) -> BoardEdge {
        use Direction::{Down, Left, Right, Up};
        let Self { first, last } = self;
        let (onward, length, depth) = match inward {
            Up | Down if 2 * near.col <= first.col + last.col => (Right, self.cols(), self.rows()),
            Up | Down => (Left, self.cols(), self.rows()),
            _ if 2 * near.row <= first.row + last.row => (Down, self.rows(), self.cols()),
            _ => (Up, self.rows(), self.cols()),
        };
        let heads = |direction| inward == direction || onward == direction;
        BoardEdge {
            start: Pos::new(
                if heads(Down) { first.row } else { last.row },
                if heads(Right) { first.col } else { last.col },
            ),
            onward,
            inward,
            length: length as i32,
            depth: depth as i32,
        }
    }

    /// What is left once an edge is solved.
    pub fn without(mut self, edge: BoardEdge) -> Self {
        match edge.inward {
            Direction::Down | Direction::Right => self.first = self.first.step(edge.inward),
            Direction::Up | Direction::Left => self.last = self.last.step(edge.inward),
        }
        self
    }
}
