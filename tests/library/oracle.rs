//! The truth about every board of a small size, by breadth-first search.

use std::collections::HashMap;

use slide::{Board, Direction, Metric, Move, Path};

/// For each board that can reach the goal, its distance and the number of its shortest paths.
pub fn explore(goal: &Board, metric: Metric) -> HashMap<Board, (usize, u64)> {
    let mut known = HashMap::from([(goal.clone(), (0, 1))]);
    let mut boards = vec![goal.clone()];
    for next in 0.. {
        let Some(board) = boards.get(next).cloned() else {
            break;
        };
        let (distance, paths) = known[&board];
        for mv in units(&board, metric) {
            let child = known.entry(after(&board, mv)).or_insert_with_key(|child| {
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

pub fn end_of(board: &Board, path: &Path) -> Board {
    path.into_iter()
        .fold(board.clone(), |board, &mv| after(&board, mv))
}

/// Every move that can be made and costs one, in the order `LRUD`, shorter first.
pub fn units(board: &Board, metric: Metric) -> Vec<Move> {
    let longest = if metric == Metric::Steps {
        1
    } else {
        usize::MAX
    };
    let pushes = |direction| {
        let pushes = (1..=longest).map(move |steps| Move::new(direction, steps).unwrap());
        pushes.take_while(|&mv| board.clone().slide(mv).is_ok())
    };
    Direction::ALL.into_iter().flat_map(pushes).collect()
}
