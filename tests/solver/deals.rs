//! Boards that are dealt at an exact distance.

use std::collections::HashSet;

use slide::{Board, Dealer, Goal, Solver};

use crate::{assert_distance, custom_goals, deal, named};

#[test]
fn deals_never_change() {
    let pinned = [
        (Goal::Last, 3, 3, 31, "8,6,7/2,5,4/3,0,1"),
        (Goal::First, 2, 4, 12, "4,1,0,5/6,2,7,3"),
        (Goal::Last, 3, 4, 26, "3,0,8,6/1,9,7,5/10,2,11,4"),
    ];
    for (goal, rows, cols, depth, expected) in pinned {
        let dealt = deal(&Solver::new(), 1, &named(goal, rows, cols), depth);
        assert_eq!(dealt.to_string(), expected);
    }
}

#[test]
fn deals_vary_and_have_their_depth_on_any_size() {
    let solver = Solver::new();
    for (rows, cols) in [(2, 6), (4, 3), (3, 6), (5, 5), (2, 100), (100, 100)] {
        let goal = named(Goal::Snail, rows, cols);
        let deal = |seed| deal(&solver, seed, &goal, 30);
        let boards: HashSet<Board> = (0..4).map(deal).collect();
        assert_eq!(boards.len(), 4);
        for board in &boards {
            assert_distance(&solver, board, &goal, 30);
        }
    }
}

/// These are the sizes with the least room for a walk of 40 steps.
#[test]
#[ignore = "takes several seconds"]
fn the_deepest_walk_ends_wherever_the_blank_is() {
    let solver = Solver::new();
    for (rows, cols) in [(2, 7), (3, 5), (4, 4)] {
        for goal in custom_goals(rows, cols) {
            assert_distance(&solver, &deal(&solver, 8, &goal, 40), &goal, 40);
        }
    }
}

#[test]
fn a_depth_out_of_range_is_refused() {
    for (rows, cols, max) in [(2, 2, 6), (3, 3, 31), (3, 4, 40), (4, 4, 60), (2, 8, 40)] {
        for depth in [0, max + 1, usize::MAX] {
            let dealer = Dealer::new(Solver::new(), named(Goal::Last, rows, cols), 9);
            let error = dealer.at_depths(depth..=depth).unwrap_err();
            assert!(error.to_string().contains(&format!("from 1 to {max} ")));
        }
    }
}
