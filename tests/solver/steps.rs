//! Shortest paths in steps.

use std::thread;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slide::{Board, Dealer, Effort, Goal, Metric, Scrambler, Search, Solution, Solver};

use crate::oracle::explore;
use crate::{assert_distance, board, custom_goals, deal, named, named_goals, on_threads, solve};

#[test]
fn every_tiny_board_gets_its_true_distance() {
    let solver = Solver::new();
    for (rows, cols) in [(2, 2), (2, 3), (3, 2)] {
        for goal in custom_goals(rows, cols).chain(named_goals(rows, cols)) {
            for (board, (distance, _)) in explore(&goal, Metric::Steps) {
                assert_distance(&solver, &board, &goal, distance);
            }
        }
    }
}

/// A new solver tries without tables, and one that has been busy uses them.
fn compare_samples(goals: impl IntoIterator<Item = Board>) {
    let busy = Solver::new();
    for goal in goals {
        let (distances, mut scrambler) = (explore(&goal, Metric::Steps), Scrambler::new(1));
        for sample in 0..500 {
            let board = scrambler.deal(&goal);
            let solution = assert_distance(&busy, &board, &goal, distances[&board].0);
            if sample >= 495 {
                let first = assert_distance(&Solver::new(), &board, &goal, distances[&board].0);
                assert_eq!(first.path, solution.path);
            }
        }
        let max = distances.values().max().unwrap().0;
        for depth in [1, 2, max / 2, max] {
            let dealt = deal(&busy, 1, &goal, depth);
            assert_eq!(distances[&dealt].0, depth);
            assert_distance(&busy, &dealt, &goal, depth);
        }
        let too_deep = Dealer::new(busy.clone(), goal, 1).at_depths(1..=max + 1);
        assert_eq!(too_deep.unwrap_err().max, max);
    }
}

#[test]
fn samples_of_2x4_get_their_true_distance() {
    compare_samples(
        custom_goals(2, 4)
            .chain(named_goals(2, 4))
            .chain(custom_goals(4, 2)),
    );
}

#[test]
fn samples_of_3x3_get_their_true_distance() {
    compare_samples(
        custom_goals(3, 3)
            .skip(1)
            .step_by(4)
            .chain(named_goals(3, 3)),
    );
}

#[test]
#[ignore = "takes several seconds"]
fn samples_of_2x5_get_their_true_distance() {
    // The named goals all have the blank in a corner, so one search of 1,814,400 boards serves.
    compare_samples(custom_goals(2, 5).skip(6).take(1));
    let solver = Solver::new();
    for goal in named_goals(2, 5) {
        for depth in [7, 34, 55] {
            let dealt = deal(&solver, 2, &goal, depth);
            assert_distance(&solver, &dealt, &goal, depth);
        }
    }
}

/// The way back needs other tables if the blank ends elsewhere, so each checks the other.
#[test]
fn the_way_back_is_as_long() {
    let solver = Solver::new();
    for (rows, cols) in [(3, 4), (4, 3), (2, 6)] {
        for goal in custom_goals(rows, cols) {
            let board = Scrambler::new(3).deal(&goal);
            let there = solve(&solver, &board, &goal, Effort::Optimal);
            assert_distance(&solver, &goal, &board, there.path.steps());
        }
    }
}

#[test]
fn the_largest_standard_tables_agree_with_deals_that_use_none() {
    let solver = Solver::new();
    for goal in [
        named(Goal::Last, 2, 7),
        named(Goal::Snail, 3, 5),
        named(Goal::First, 2, 8),
    ] {
        let mut scrambler = Scrambler::new(4);
        assert!(solve(&solver, &scrambler.deal(&goal), &goal, Effort::Normal).is_optimal());
        for depth in 24..=30 {
            // A solver takes to tables once it has dealt for a while.
            let dealt = deal(&Solver::new(), 4, &goal, depth);
            assert_distance(&solver, &dealt, &goal, depth);
        }
    }
}

#[test]
fn fifteen_puzzles_are_proved_alike_on_any_threads() {
    let (solver, goal) = (Solver::new(), named(Goal::Last, 4, 4));
    let hard = deal(&solver, 1, &goal, 60);
    assert_eq!(hard.to_string(), "8,12,2,9/7,5,14,3/6,4,13,1/15,0,10,11");
    assert_distance(&solver, &hard, &goal, 60);

    let mut scrambler = Scrambler::new(5);
    let boards: Vec<Board> = (0..30).map(|_| scrambler.deal(&goal)).collect();
    let solve_all = |solver: Solver| -> Vec<Solution> {
        let each = |board| solve(&solver, board, &goal, Effort::Normal);
        boards.iter().map(each).collect()
    };
    let alone = solve_all(on_threads(&solver, 1));
    assert!(alone.iter().all(Solution::is_optimal));
    let shared = on_threads(&solver, 5);
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_eq!(solve_all(shared.clone()), alone));
        }
    });
}

#[test]
fn conflicts_count_tiles_and_not_pairs() {
    let (solver, goal) = (Solver::new(), named(Goal::Last, 3, 3));
    // The Manhattan distance is 20. Two tiles must leave the middle row and one the middle column;
    // counting the four pairs in conflict would give 28.
    let reversed = board("8,7,0/6,5,4/3,2,1");
    assert_eq!(solve(&solver, &reversed, &goal, Effort::Fast).bound, 26);
    assert_distance(&solver, &reversed, &goal, 26);
}

#[test]
fn a_huge_board_near_its_goal_is_proved_at_once() {
    let solver = Solver::new();
    for (seed, goal) in (0..).zip(named_goals(100, 100)) {
        let board = Scrambler::new(seed).shuffle(&goal, &goal, Some(20));
        let solution = solve(&solver, &board, &goal, Effort::Normal);
        assert!(solution.is_optimal() && solution.bound <= 20 && solution.nodes < 10_000);
    }
}

#[test]
fn an_unsolvable_board_is_told_which_goals_it_can_reach() {
    let refusal = |text, goal: Board| {
        let result = Solver::new().solve(&board(text), &goal, Search::default(), &());
        result.unwrap_err().to_string()
    };
    let plain = "two tiles are probably swapped: no moves lead from this board to the goal";
    let one = refusal("0,1/2,3", named(Goal::Last, 2, 2));
    assert_eq!(one, format!("{plain}; as it is, it can reach goal=first"));
    let two = refusal("1,2/3,0", named(Goal::First, 2, 2));
    assert_eq!(
        two,
        format!("{plain}; as it is, it can reach goal=last or goal=snail")
    );
    let misfit = refusal("1,2/3,0", named(Goal::Last, 3, 3));
    assert_eq!(misfit, "the goal is 3x3, but the board is 2x2");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    #[ignore = "takes several seconds"]
    fn any_board_gets_a_sound_answer_that_threads_do_not_change(
        (rows, cols) in (2..9_usize, 2..9_usize),
        seed: u64,
        steps in prop_oneof![3 => 0..60_usize, 1 => 1_000..1_002_usize],
    ) {
        let mut scrambler = Scrambler::new(seed);
        let goal = scrambler.deal(&named(Goal::Last, rows, cols));
        let board = scrambler.shuffle(&goal, &goal, Some(steps));
        let solver = Solver::new();
        let fast = solve(&solver, &board, &goal, Effort::Fast);
        let one = solve(&on_threads(&solver, 1), &board, &goal, Effort::Normal);
        let many = solve(&on_threads(&solver, 3), &board, &goal, Effort::Normal);
        prop_assert!(fast.bound <= one.bound && one.bound <= steps + 1);
        prop_assert!(one.path.steps() <= fast.path.steps());
        prop_assert_eq!((one.path, one.bound), (many.path, many.bound));
    }
}

#[test]
fn a_named_goal_and_its_board_ask_the_same_question() {
    let (solver, start) = (Solver::new(), board("4 1 3/7 2 6/0 5 8"));
    let by_board = solver.solve(&start, &named(Goal::Last, 3, 3), Search::new(), &());
    let by_name = solver.solve(&start, &Goal::Last, Search::new(), &());
    assert_eq!(by_board.as_ref().unwrap().path.to_string(), "D2LU2L");
    assert_eq!([&by_name, &slide::solve(&start)], [&by_board; 2]);
    let dealt = Scrambler::new(1).deal(&named(Goal::Snail, 4, 4));
    assert_eq!(Scrambler::new(1).deal(&Goal::Snail), dealt);
}
