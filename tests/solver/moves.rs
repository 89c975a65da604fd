//! Shortest paths in moves.

use std::fs;

use slide::{Board, Effort, Goal, Metric, Scrambler, Search, Solution, Solver};

use crate::oracle::{explore, explore_within};
use crate::{custom_goals, named, named_goals, on_threads, solve};

fn fewest(solver: &Solver, board: &Board, goal: &Board, effort: Effort) -> Solution {
    solve(
        solver,
        board,
        goal,
        Search::from(effort).with_metric(Metric::Moves),
    )
}

fn assert_moves(solver: &Solver, board: &Board, goal: &Board, distance: usize) -> Solution {
    let solution = fewest(solver, board, goal, Effort::Normal);
    let found = (solution.path.moves().len(), solution.bound);
    assert_eq!(found, (distance, distance), "{board} to {goal}");
    solution
}

/// A search starts at the higher of both heuristics, so if either overestimated a board it would
/// miss that board's distance. The solver takes to its tables after the first few boards.
fn compare_every_board(goals: impl IntoIterator<Item = Board>) {
    let busy = Solver::new();
    for goal in goals {
        for (at, (board, (distance, _))) in explore(&goal, Metric::Moves).into_iter().enumerate() {
            let solution = assert_moves(&busy, &board, &goal, distance);
            if at % 2_000 == 0 {
                assert_eq!(
                    assert_moves(&Solver::new(), &board, &goal, distance).path,
                    solution.path
                );
            }
        }
    }
}

#[test]
fn every_tiny_board_gets_its_true_distance() {
    for (rows, cols) in [(2, 2), (2, 3), (3, 2)] {
        compare_every_board(custom_goals(rows, cols).chain(named_goals(rows, cols)));
    }
}

#[test]
fn every_2x4_gets_its_true_distance() {
    let turned = custom_goals(4, 2).skip(2).take(1);
    compare_every_board(named_goals(2, 4).into_iter().chain(turned));
}

#[test]
fn every_3x3_gets_its_true_distance() {
    compare_every_board([named(Goal::Last, 3, 3)]);
}

#[test]
#[ignore = "takes several seconds"]
fn every_3x3_gets_its_true_distance_to_a_blank_in_the_middle() {
    compare_every_board([named(Goal::Snail, 3, 3)]);
}

/// The tables then serve only one axis.
#[test]
fn every_3x3_gets_its_true_distance_to_a_blank_on_an_edge() {
    compare_every_board(custom_goals(3, 3).skip(5).take(1));
}

#[test]
fn the_breadth_first_search_agrees_with_the_published_one() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/data/distances-moves.tsv"
    );
    let published = fs::read_to_string(path).ok();
    for (rows, cols, farthest) in [(2, 2, 6), (3, 2, 20), (4, 2, 25), (3, 3, 24)] {
        let distances = explore(&named(Goal::Last, rows, cols), Metric::Moves);
        assert_eq!(distances.values().max().unwrap().0, farthest);
        let count = |distance| {
            distances
                .values()
                .filter(|it| it.0 == distance)
                .count()
                .to_string()
        };
        let counts: Vec<_> = (0..=farthest).map(count).collect();
        let line = format!("{rows}x{cols}\t{}", counts.join(" "));
        assert!(
            published
                .as_ref()
                .is_none_or(|text| text.lines().any(|it| it == line)),
            "{line}"
        );
    }
}

/// The way back needs other tables if the blank ends elsewhere, so each checks the other.
#[test]
fn up_to_twelve_cells_the_way_back_is_as_long() {
    let solver = Solver::new();
    for (rows, cols) in [(2, 5), (3, 4), (4, 3), (2, 6), (6, 2)] {
        for goal in custom_goals(rows, cols) {
            let board = Scrambler::new(3).deal(&goal);
            let there = fewest(&solver, &board, &goal, Effort::Normal);
            assert!(there.is_optimal());
            assert_moves(&solver, &goal, &board, there.length());
        }
    }
}

#[test]
fn a_board_of_any_size_near_its_goal_gets_its_true_distance() {
    let solver = Solver::new();
    for (rows, cols, most) in [(3, 6, 7), (2, 9, 7), (5, 6, 4), (3, 30, 3)] {
        let goal = named(Goal::Snail, rows, cols);
        for (board, (distance, _)) in explore_within(&goal, Metric::Moves, most) {
            assert_moves(&solver, &board, &goal, distance);
        }
    }
}

#[test]
fn a_proof_is_the_same_on_any_threads() {
    let (solver, goal) = (Solver::new(), named(Goal::Last, 2, 7));
    for seed in 1..=4 {
        let board = Scrambler::new(seed).deal(&goal);
        let [one, three] = [1, 3].map(|threads| {
            fewest(
                &on_threads(&solver, threads),
                &board,
                &goal,
                Effort::Optimal,
            )
        });
        assert!(one.is_optimal());
        assert_eq!((one.path, one.bound), (three.path, three.bound));
    }
}

#[test]
#[ignore = "builds the tables for 15 and 16 cells, which takes half a minute"]
fn the_largest_tables_agree_on_the_way_back() {
    let solver = Solver::new();
    for (rows, cols) in [(4, 4), (3, 5), (8, 2)] {
        let goals: Vec<_> = custom_goals(rows, cols).collect();
        for (goal, blank) in [(&goals[0], 1), (&goals[rows * cols - 1], cols + 1)] {
            let has_blank_there = |board: &Board| board.cells()[blank] == 0;
            let board = (0..)
                .map(|seed| Scrambler::new(seed).deal(goal))
                .find(has_blank_there)
                .unwrap();
            let there = fewest(&solver, &board, goal, Effort::Optimal);
            let back = fewest(&solver, goal, &board, Effort::Optimal);
            assert!(there.is_optimal() && back.is_optimal());
            assert_eq!(there.length(), back.length(), "{board} to {goal}");
        }
    }
}
