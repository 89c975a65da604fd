use std::collections::HashSet;

use super::*;
use crate::puzzle::{Goal, Scrambler, Size};

fn last(rows: usize, cols: usize) -> Board {
    Goal::Last.board(Size::new(rows, cols).unwrap()).unwrap()
}

/// A random board and a random goal.
fn deal(rows: usize, cols: usize, seed: u64) -> (Board, Board) {
    let mut scrambler = Scrambler::new(seed);
    let goal = scrambler.deal(&last(rows, cols));
    (scrambler.deal(&goal), goal)
}

#[track_caller]
fn assert_solves(path: &Path, board: &Board, goal: &Board) {
    let mut end = board.clone();
    path.moves().iter().for_each(|&mv| end.slide(mv).unwrap());
    assert_eq!(end, *goal, "from {board}");
    assert_eq!(*path, Path::from_steps(path.directions()), "unmerged runs");
}

/// Every board that can reach a goal.
fn all_boards(goal: &Board) -> Vec<Board> {
    let mut seen = HashSet::from([goal.clone()]);
    let mut boards = vec![goal.clone()];
    let mut next = 0;
    while let Some(board) = boards.get(next).cloned() {
        for direction in board.legal() {
            let mut child = board.clone();
            child.step(direction);
            if seen.insert(child.clone()) {
                boards.push(child);
            }
        }
        next += 1;
    }
    boards
}

#[test]
fn first_path_solves_every_tiny_board() {
    for (rows, cols) in [(2, 2), (2, 3), (3, 2), (2, 4)] {
        let boards = all_boards(&last(rows, cols));
        for blank in 0..rows * cols {
            let goal = boards.iter().find(|goal| goal.place(0) == blank).unwrap();
            for board in &boards {
                assert_solves(&first_path(board, goal), board, goal);
            }
        }
    }
}

#[test]
fn first_path_solves_any_size_and_goal() {
    let mut sides = Scrambler::new(1000);
    let mut side = || 2 + sides.below(9) as usize;
    let small = (0..3000).map(|_| (side(), side()));
    let extreme = [(2, 100), (100, 2), (100, 3), (37, 61), (100, 100)];
    for (seed, (rows, cols)) in (1000..).zip(small.chain(extreme)) {
        let (board, goal) = deal(rows, cols, seed);
        let path = first_path(&board, &goal);
        assert_solves(&path, &board, &goal);
        assert!(path.moves().len() < 5_000_000);
    }
}

#[test]
fn first_path_undoes_a_few_steps() {
    let goal = last(100, 100);
    for steps in 0..6 {
        let board = Scrambler::new(1000).shuffle(&goal, &goal, Some(steps));
        assert_eq!(first_path(&board, &goal).steps(), steps);
    }
}

#[test]
fn first_path_is_short_on_average() {
    for (side, limit) in [(10, 2251), (20, 19_728)] {
        let goal = last(side, side);
        let boards = (1000..1050).map(|seed| Scrambler::new(seed).deal(&goal));
        let total: usize = boards.map(|board| first_path(&board, &goal).steps()).sum();
        assert!(total < 50 * limit, "{side}x{side}: {}", total / 50);
    }
}
