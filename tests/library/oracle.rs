//! The truth about every board of a small size, by breadth-first search.

use std::collections::{HashMap, VecDeque};

use slide::{Board, Direction, Metric, Move, Path};

/// For each board that can reach the goal, its distance and the number of its shortest paths.
pub fn explore(goal: &Board, metric: Metric) -> HashMap<Board, (usize, u64)> {
    explore_within(goal, metric, usize::MAX)
}

/// The same for those that are at most so far from it.
pub fn explore_within(goal: &Board, metric: Metric, most: usize) -> HashMap<Board, (usize, u64)> {
    explore_from(vec![goal.clone()], metric, most)
}

/// The same for the nearest of several boards.
pub fn explore_from(ends: Vec<Board>, metric: Metric, most: usize) -> HashMap<Board, (usize, u64)> {
    let mut known = HashMap::from_iter(ends.iter().map(|end| (end.clone(), (0, 1))));
    let mut boards = VecDeque::from(ends);
    while let Some(board) = boards.pop_front() {
        let (distance, paths) = known[&board];
        if distance == most {
            break;
        }
        for mv in units(&board, metric) {
            let child = known.entry(after(&board, mv)).or_insert_with_key(|child| {
                boards.push_back(child.clone());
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
    let (size, blank) = (board.size(), board.blank());
    let rooms = [
        size.cols() - blank.col,
        blank.col - 1,
        size.rows() - blank.row,
        blank.row - 1,
    ];
    let pushes = |(direction, room): (Direction, usize)| {
        let longest = if metric == Metric::Steps {
            room.min(1)
        } else {
            room
        };
        (1..=longest).map(move |steps| Move::new(direction, steps).unwrap())
    };
    Direction::ALL
        .into_iter()
        .zip(rooms)
        .flat_map(pushes)
        .collect()
}
