//! Boards that are dealt at an exact distance.

use std::collections::HashSet;

use slide::{Board, Effort, Goal, Scrambler, Solver};

use crate::{assert_distance, custom_goals, named, solve};

#[test]
fn deals_never_change() {
    let pinned = [
        (Goal::Last, 3, 3, 31, "8,6,7/2,5,4/3,0,1"),
        (Goal::First, 2, 4, 12, "4,1,0,5/6,2,7,3"),
        (Goal::Last, 3, 4, 25, "3,7,9,8/2,4,5,11/1,6,0,10"),
        (Goal::Last, 3, 4, 26, "3,0,8,6/1,9,7,5/10,2,11,4"),
        (
            Goal::Last,
            4,
            4,
            10,
            "1,6,2,4/5,10,3,7/13,9,11,8/14,0,15,12",
        ),
        (
            Goal::Last,
            4,
            4,
            40,
            "5,1,2,3/15,10,13,0/7,4,14,8/9,6,12,11",
        ),
        (
            Goal::Snail,
            5,
            5,
            40,
            "15,16,20,3,19/17,1,18,5,4/0,14,24,22,6/13,2,23,21,7/11,12,10,9,8",
        ),
    ];
    for (goal, rows, cols, depth, expected) in pinned {
        let dealt = Solver::new().deal(&mut Scrambler::new(1), &named(goal, rows, cols), depth);
        assert_eq!(dealt.unwrap().to_string(), expected);
    }
}

#[test]
fn deals_vary_and_have_their_depth_on_any_size() {
    let solver = Solver::new();
    for (rows, cols) in [(2, 6), (4, 3), (3, 6), (5, 5), (2, 100), (100, 100)] {
        let goal = named(Goal::Snail, rows, cols);
        let deal = |seed| solver.deal(&mut Scrambler::new(seed), &goal, 40).unwrap();
        let boards: HashSet<Board> = (0..4).map(deal).collect();
        assert_eq!(boards.len(), 4);
        for board in &boards {
            assert_distance(&solver, board, &goal, 40);
        }
    }
}

/// These are the sizes with the least room for a climb of 40 steps.
#[test]
#[ignore = "takes several seconds; CI runs it"]
fn the_deepest_climb_ends_wherever_the_blank_is() {
    let solver = Solver::new();
    for (rows, cols) in [(2, 7), (3, 5), (4, 4)] {
        for goal in custom_goals(rows, cols) {
            let dealt = solver.deal(&mut Scrambler::new(8), &goal, 40).unwrap();
            assert!(solve(&solver, &dealt, &goal, Effort::Fast).bound >= 30);
        }
    }
}

#[test]
fn a_depth_out_of_range_is_refused_and_draws_nothing() {
    for (rows, cols, max) in [(2, 2, 6), (3, 3, 31), (3, 4, 40), (4, 4, 60), (2, 8, 40)] {
        for depth in [0, max + 1, usize::MAX] {
            let (goal, mut scrambler) = (named(Goal::Last, rows, cols), Scrambler::new(9));
            let error = Solver::new()
                .deal(&mut scrambler, &goal, depth)
                .unwrap_err();
            assert!(error.to_string().contains(&format!("from 1 to {max} ")));
            assert_eq!(scrambler, Scrambler::new(9));
        }
    }
}
