//! The quick way to a depth, which favours boards whose Manhattan distance is near it.

use super::distances::Distances;
use crate::puzzle::{Board, Direction, Scrambler};

/// A climb keeps the distance within this of the Manhattan distance. Now and then a free one ties
/// a knot whose distance takes many seconds to prove.
const MAX_DETOUR: usize = 10;

/// Walks from the goal by random steps that each lead further from it, unless it meets a dead end.
pub fn try_one(distances: &Distances, scrambler: &mut Scrambler, depth: usize) -> Option<Board> {
    let mut board = distances.goal.clone();
    let mut back = None;
    for distance in 0..depth {
        let mut untried: Vec<Direction> = board.legal().collect();
        loop {
            if untried.is_empty() {
                return None;
            }
            let direction = untried.remove(scrambler.below(untried.len() as u64) as usize);
            board.step(direction);
            // A step changes the distance by one, so it has risen unless it has fallen.
            let has_fallen_to = |steps| distances.is_as_low_as(&board, steps);
            if Some(direction) != back
                && distance < board.manhattan(distances.goal) + MAX_DETOUR
                && !distance.checked_sub(1).is_some_and(has_fallen_to)
            {
                back = Some(direction.opposite());
                break;
            }
            board.step(direction.opposite());
        }
    }
    Some(board)
}
