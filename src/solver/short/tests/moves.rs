//! What counting moves gains over counting steps.

use std::collections::{HashMap, VecDeque};

use super::*;

/// The moves of the path that each metric leads to, with the same work.
fn moves_by_metric(board: &Board, goal: &Board, work: usize) -> [usize; 2] {
    let path = |metric| improved_on(&Threads::default(), board, goal, metric, work, Watch::NEVER);
    METRICS.map(|metric| path(metric).moves().len())
}

#[test]
fn random_boards_take_far_fewer_moves() {
    for (rows, cols, percent) in [
        (5, 5, 90),
        (7, 7, 80),
        (10, 10, 80),
        (20, 20, 70),
        (3, 20, 70),
    ] {
        let (board, goal) = deal(rows, cols, 1000);
        let [by_steps, by_moves] = moves_by_metric(&board, &goal, 150_000);
        assert!(
            100 * by_moves <= percent * by_steps,
            "{rows}x{cols}: {by_moves} for {by_steps}"
        );
    }
}

#[test]
fn orderly_boards_take_no_more_moves() {
    let one_cell_on = Goal::First.board(Size::new(15, 15).unwrap()).unwrap();
    let shuffled = Scrambler::new(1000).shuffle(&last(20, 20), &last(20, 20), Some(300));
    for board in [one_cell_on, shuffled] {
        let goal = Goal::Last.board(board.size()).unwrap();
        let [by_steps, by_moves] = moves_by_metric(&board, &goal, 100_000);
        assert!(by_moves <= by_steps, "{by_moves} for {by_steps}");
    }
}

#[test]
fn the_longest_pushes_of_the_farthest_tiles_overflow_nothing() {
    let goal = last(100, 100);
    let mut board = Board::new(goal.size(), goal.cells().iter().rev().copied().collect()).unwrap();
    if !board.can_reach(&goal) {
        board.swap(1, 2);
    }
    let first = first_path(&board, &goal).moves().len();
    assert!(improved(&board, &goal, Metric::Moves, 200_000) < first);
}

#[test]
fn every_2x3_board_gets_its_fewest_moves() {
    let goal = last(2, 3);
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([goal.clone()]);
    while let Some(board) = queue.pop_front() {
        let distance = distances[&board];
        assert_eq!(
            improved(&board, &goal, Metric::Moves, 5000),
            distance,
            "{board}"
        );
        for direction in board.legal() {
            let mut next = board.clone();
            while next.slide(direction.into()).is_ok() {
                distances.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next.clone());
                    distance + 1
                });
            }
        }
    }
    assert_eq!(distances.len(), 360);
}
