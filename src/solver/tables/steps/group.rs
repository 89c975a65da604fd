//! Groups of tiles, and the turns by which groups of one shape share a table.

use super::index::Placement;
use super::order::Order;
use crate::puzzle::Size;
use crate::solver::tables::grid::{CellSet, Grid, members};
use crate::solver::tables::symmetry::Symmetry;

/// The goal of one table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    pub cells: CellSet,
    /// The first cell of the blank's region.
    pub blank: usize,
}

impl Pattern {
    /// The tiles at home.
    pub fn solved(self) -> Placement {
        Placement {
            cells: self.cells,
            order: Order::new(0..self.cells.count_ones() as usize),
        }
    }
}

/// Some tiles that are looked up together.
pub struct TileGroup {
    /// Their goal cells.
    pub cells: CellSet,
    /// The turn that makes them `pattern`.
    pub turn: Symmetry,
    pub pattern: Pattern,
}

impl TileGroup {
    /// The tiles of some cells, in a goal that has its blank in another.
    pub fn new(cells: CellSet, size: Size, blank: usize) -> Self {
        let grid = Grid::new(size);
        let turned = Symmetry::upright(size).map(|turn| {
            let turned = members(cells).map(|cell| 1 << turn.apply(cell)).sum();
            let region = grid.region(turned, turn.apply(blank));
            let pattern = Pattern {
                cells: turned,
                blank: region.trailing_zeros() as usize,
            };
            Self {
                cells,
                turn,
                pattern,
            }
        });
        let least = turned.min_by_key(|group| group.pattern);
        least.expect("every board can stand upright")
    }
}
