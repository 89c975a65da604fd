//! The first path.

use super::*;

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
