//! The board as the heuristics without tables see it: where each cell's tile belongs.

use crate::puzzle::{Board, Pos};

/// A row and a column from 0, indexed by axis so that one piece of code serves both.
pub type Coords = [u8; 2];

/// The blank's home, which is in no line.
pub const NOWHERE: Coords = [u8::MAX; 2];

/// A board may have 10,000 cells, too many to copy into each node. So such a heuristic keeps a
/// single one, and slides it to the node that it is asked about.
#[derive(Clone)]
pub struct Homes {
    pub cells: Vec<Coords>,
    /// How far apart two neighbours are, along each axis.
    pub strides: [usize; 2],
    /// Where the tile in each cell belongs.
    pub of: Vec<Coords>,
}

impl Homes {
    pub fn new(board: &Board, goal: &Board) -> Self {
        let size = board.size();
        let cell = |pos: Pos| [pos.row as u8 - 1, pos.col as u8 - 1];
        let cells: Vec<Coords> = size.positions().map(cell).collect();
        let home = |&tile| match tile {
            0 => NOWHERE,
            _ => cells[goal.place(tile)],
        };
        Self {
            of: board.cells().iter().map(home).collect(),
            strides: [size.cols(), 1],
            cells,
        }
    }

    /// The place and the home of each tile that is not there.
    pub fn misplaced(&self) -> impl Iterator<Item = (Coords, Coords)> {
        let tiles = self.cells.iter().copied().zip(self.of.iter().copied());
        tiles.filter(|&(at, home)| at != home && home != NOWHERE)
    }

    /// The axis of a slide between two cells of one line.
    #[inline]
    pub fn axis(&self, from: usize, to: usize) -> usize {
        usize::from(self.cells[from][0] == self.cells[to][0])
    }

    /// How many rows and columns there are.
    pub fn sides(&self) -> [usize; 2] {
        [self.cells.len() / self.strides[0], self.strides[0]]
    }
}
