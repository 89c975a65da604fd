//! Short paths on boards of any size, with no proof that they are the shortest.

mod carry;
mod region;
#[cfg(test)]
mod tests;

use crate::puzzle::{Board, Path};
use carry::Journey;

/// A path to a goal that the board can reach, in time and memory proportional to its length.
pub(crate) fn first_path(board: &Board, goal: &Board) -> Path {
    Journey::new(board, goal).finish()
}
