//! The truth about every board of a small size, by breadth-first search.

use std::collections::HashMap;

use slide::{Board, Move};

/// For each board that can reach the goal, its distance and the number of its shortest paths.
pub fn explore(goal: &Board) -> HashMap<Board, (usize, u64)> {
    let mut known = HashMap::from([(goal.clone(), (0, 1))]);
    let mut boards = vec![goal.clone()];
    for next in 0.. {
        let Some(board) = boards.get(next).cloned() else {
            break;
        };
        let (distance, paths) = known[&board];
        for direction in board.legal() {
            let child = known
                .entry(after(&board, direction.into()))
                .or_insert_with_key(|child| {
                    boards.push(child.clone());
                    (distance + 1, 0)
                });
            child.1 += if child.0 == distance + 1 { paths } else { 0 };
        }
    }
    known
}

pub fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.slide(mv).unwrap();
    next
}
