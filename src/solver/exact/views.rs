//! The ways in which the tables for moves look at a board.
//!
//! A *view* is one table, and the board as it is or in a mirror. The tables count pushes along
//! columns. Turned about a diagonal, a board shows them its rows.

use std::array;

use crate::puzzle::Board;
use crate::solver::tables::{Colourings, Lift, MAX_COLOURINGS, Sequence};

/// View `v` reads table `v / 2`, in the mirror if `v` is odd.
pub const VIEWS: usize = 2 * MAX_COLOURINGS;

/// A cell with the blank in it, in each view of an axis.
#[derive(Clone, Copy)]
pub struct Sight {
    pub lift: Lift<VIEWS>,
    pub row: u8,
    /// Its column in the plain views and in the mirrored ones.
    pub cols: [u8; 2],
}

/// The views in which the tables count the pushes along one axis.
pub struct Views<'a> {
    colourings: &'a Colourings,
    goal: &'a Board,
    /// Where each cell is in the plain views and in the mirrored ones.
    turned: Vec<[usize; 2]>,
}

impl<'a> Views<'a> {
    /// `None` if no turn that makes the axis upright gives the tables' own size and goal.
    pub fn new(colourings: &'a Colourings, goal: &'a Board, axis: usize) -> Option<Self> {
        let (size, rows, cols) = (goal.size(), colourings.size.rows(), colourings.size.cols());
        let coords = |cell: usize| [cell / size.cols(), cell % size.cols()];
        let (home, home_row) = (coords(goal.place(0))[axis], colourings.home_row);
        let turn = |cell| {
            let (row, col) = (coords(cell)[axis], coords(cell)[1 - axis]);
            let row = if home == home_row {
                row
            } else {
                rows - 1 - row
            };
            [col, cols - 1 - col].map(|col| row * cols + col)
        };
        let fits =
            [size.rows(), size.cols()][axis] == rows && home.min(rows - 1 - home) == home_row;
        fits.then(|| Self {
            colourings,
            goal,
            turned: (0..size.cells()).map(turn).collect(),
        })
    }

    pub fn sights(&self) -> Vec<Sight> {
        let cols = self.colourings.size.cols();
        let sight = |cells: &[usize; 2]| Sight {
            lift: Lift::new(array::from_fn(|view| cells[view % 2]), cols),
            row: (cells[0] / cols) as u8,
            cols: cells.map(|cell| (cell % cols) as u8),
        };
        self.turned.iter().map(sight).collect()
    }

    /// The colours of a board's tiles in each view that has a table.
    pub fn colours(&self, board: &Board) -> [Sequence; VIEWS] {
        array::from_fn(|view| {
            let Some(solved) = self.colourings.goals.get(view / 2) else {
                return Sequence::default();
            };
            let place = |it: &Board, tile| {
                let [cell, blank] = [tile, 0].map(|tile| self.turned[it.place(tile)][view % 2]);
                cell - usize::from(cell > blank)
            };
            let tiles = board.cells().iter().filter(|&&tile| tile != 0);
            Sequence::placing(
                tiles.map(|&it| (place(board, it), solved.colour(place(self.goal, it)))),
            )
        })
    }
}
