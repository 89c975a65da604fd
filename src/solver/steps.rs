//! What holds for lengths that are counted in steps.

use crate::puzzle::Board;

/// The lengths that a shortest path may still have, lowest first.
///
/// Each step takes the blank to a cell of the other colour, as on a chessboard. So a board's paths
/// are all odd or all even, and ruling out one length rules out the next as well.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lengths {
    least: usize,
    end: usize,
}

impl Lengths {
    /// Those from `bound`, and below `end` if there is one.
    pub fn new(board: &Board, goal: &Board, bound: usize, end: Option<usize>) -> Self {
        Self {
            least: bound + (bound + board.blank().distance(goal.blank())) % 2,
            end: end.unwrap_or(usize::MAX),
        }
    }

    /// No path is shorter than this.
    pub fn bound(&self) -> usize {
        self.least
    }

    /// The next length to try, if any is left.
    pub fn first(&self) -> Option<usize> {
        (self.least < self.end).then_some(self.least)
    }

    /// Rules out every length below `bound`.
    pub fn raise(&mut self, bound: usize) {
        self.least += bound.saturating_sub(self.least).next_multiple_of(2);
    }
}
