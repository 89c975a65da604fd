//! The bound where the blank is far from the misplaced tiles.

use slide::{Board, Effort, Goal, Metric, Solver};

use crate::oracle::{end_of, explore_within};
use crate::{assert_distance, custom_goals, named, solve};

#[test]
fn a_walk_to_far_tiles_and_back_is_proved_at_once() {
    for (side, path, distance) in [
        (12, "R10D10 RDLU U10L10", 44),
        (12, "D10R10 DRUL L10U10", 44),
        (12, "R4D9 RDLU U9L4", 30),
        (100, "R98D98 RDLU U98L98", 396),
    ] {
        let goal = named(Goal::Last, side, side);
        let solution = assert_distance(
            &Solver::new(),
            &end_of(&goal, &path.parse().unwrap()),
            &goal,
            distance,
        );
        assert!(solution.nodes < 64_000, "{path}: {}", solution.nodes);
    }
}

#[test]
fn three_tiles_rotated_in_the_far_corner_count_the_way_there() {
    let goal = named(Goal::Last, 100, 100);
    for places in [[0, 1, 2], [0, 1, 100], [0, 100, 200]] {
        let mut cells = goal.cells().to_vec();
        cells.swap(places[0], places[1]);
        cells.swap(places[1], places[2]);
        let board = Board::new(goal.size(), cells).unwrap();
        assert!(solve(&Solver::new(), &board, &goal, Effort::Fast).bound >= 380);
    }
}

/// `fast` gives the heuristic's own estimate. Beyond 16 cells a search uses it on every node.
#[test]
fn the_journey_never_overestimates() {
    let (solver, mut journeys) = (Solver::new(), 0);
    for (rows, cols, most) in [(2, 4, 36), (3, 3, 16), (10, 2, 19), (3, 6, 12), (5, 5, 10)] {
        for goal in custom_goals(rows, cols).step_by(rows * cols / 2 + 1) {
            for (board, (distance, _)) in explore_within(&goal, Metric::Steps, most) {
                let cells = board.cells().iter().zip(goal.cells());
                let travels = must_travel(&board, &goal);
                if travels || cells.filter(|(tile, wanted)| tile != wanted).count() <= 5 {
                    assert_distance(&solver, &board, &goal, distance);
                    journeys += usize::from(travels);
                }
            }
        }
    }
    assert!(journeys > 200, "{journeys}");
}

/// Whether the blank is at home, and no misplaced tile is next to it.
fn must_travel(board: &Board, goal: &Board) -> bool {
    let cols = board.size().cols();
    let misplaced = (0..board.size().cells()).filter(|&at| board.cells()[at] != goal.cells()[at]);
    let far = |at: usize| {
        (at / cols + 1).abs_diff(board.blank().row) + (at % cols + 1).abs_diff(board.blank().col)
    };
    board.blank() == goal.blank() && misplaced.map(far).min() >= Some(2)
}
