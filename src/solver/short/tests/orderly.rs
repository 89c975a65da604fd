//! Boards that are far from random, on which a beam has no slope to follow.

use super::*;

/// The steps for the goal `last` with some pairs of cells exchanged.
fn steps_with_swaps(rows: usize, cols: usize, swaps: &[(usize, usize)]) -> usize {
    let goal = last(rows, cols);
    let mut board = goal.clone();
    swaps.iter().for_each(|&(a, b)| board.swap(a, b));
    assert!(board.can_reach(&goal));
    improved(&board, &goal, Metric::Steps, 200_000)
}

#[test]
fn a_swap_at_each_end_costs_in_proportion_to_the_way_between() {
    for (side, limit) in [(30, 600), (100, 2200)] {
        let steps = steps_with_swaps(side, side, &[(0, 1), (side * side - 3, side * side - 2)]);
        assert!(steps <= limit, "{side}x{side}: {steps}");
    }
}

#[test]
fn three_far_neighbours_cost_little_more_than_the_walk_there_and_back() {
    assert!(steps_with_swaps(100, 100, &[(0, 1), (1, 100)]) <= 2 * 198 + 10);
}

#[test]
fn a_far_patch_costs_the_walk_and_what_it_would_cost_alone() {
    let (patch, goal) = (Scrambler::new(1000).deal(&last(5, 5)), last(60, 60));
    let cell = |index: usize| index / 5 * 60 + index % 5;
    let mut cells = goal.cells().to_vec();
    for (index, &tile) in patch.cells().iter().enumerate() {
        cells[cell(index)] = goal.cells()[cell(usize::from(tile))];
    }
    let mut board = Board::new(goal.size(), cells).unwrap();
    if !board.can_reach(&goal) {
        board.swap(0, 1);
    }
    let steps = improved(&board, &goal, Metric::Steps, 200_000);
    assert!(steps <= 2 * 110 + 140, "{steps}");
    let moves = improved(&board, &goal, Metric::Moves, 200_000);
    assert!(moves <= 2 * 2 + 75, "{moves}");
}

#[test]
fn a_few_tiles_anywhere_cost_in_proportion_to_their_distances() {
    let mut draws = Scrambler::new(3000);
    for seed in 3000..3025 {
        let mut draw = |below: usize| draws.below(below as u64) as usize;
        let (rows, cols) = (2 + draw(40), 20 + draw(40));
        let (_, goal) = deal(rows, cols, seed);
        let mut board = goal.clone();
        for _ in 0..1 + draw(3) {
            let cell = if draw(4) == 0 {
                board.place(0)
            } else {
                draw(rows * cols)
            };
            board.swap(cell, draw(rows * cols));
        }
        while !board.can_reach(&goal) {
            board.swap(draw(rows * cols), draw(rows * cols));
        }
        let steps = improved(&board, &goal, Metric::Steps, 100_000);
        let travel = board.manhattan(&goal) + rows + cols;
        assert!(steps <= 12 * travel, "{steps} for {travel}, seed {seed}");
    }
}

#[test]
fn a_thin_board_that_is_one_cell_out_gains_from_searching() {
    let (board, goal) = (
        Goal::First.board(Size::new(3, 30).unwrap()).unwrap(),
        last(3, 30),
    );
    let steps = improved(&board, &goal, Metric::Steps, 200_000);
    assert!(steps <= 400, "{steps}");
}
