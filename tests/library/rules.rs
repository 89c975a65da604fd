//! The moves and the parity rule against breadth-first search, and the seeded boards.

use slide::error::BoardError;
use slide::{Board, Direction, Goal, Metric, Move, Pos, Size};

use crate::oracle::explore;
use crate::{NAMED_GOALS, ask, board, engine, size};

#[test]
fn the_moves_reach_the_published_number_of_boards() {
    for (rows, cols, boards, farthest) in [
        (2, 2, 12, 6),
        (2, 3, 360, 21),
        (2, 4, 20_160, 36),
        (3, 3, 181_440, 31),
    ] {
        let seen = explore(&Goal::Last.board(size(rows, cols)).unwrap(), Metric::Steps);
        let depth = seen.values().map(|&(distance, _)| distance).max().unwrap();
        assert_eq!((seen.len(), depth), (boards, farthest), "{rows}x{cols}");
    }
}

#[test]
fn solvable_means_reached_by_the_search() {
    for size in [size(2, 3), size(3, 2)] {
        for goal in NAMED_GOALS.map(|goal| goal.board(size).unwrap()) {
            let reached = explore(&goal, Metric::Steps);
            let digits = |n: u32| {
                (0..6)
                    .map(|place| (n / 6u32.pow(place) % 6) as u16)
                    .collect()
            };
            let boards = (0..6u32.pow(6)).filter_map(|n| Board::new(size, digits(n)).ok());
            let agree =
                boards.filter(|board| board.can_reach(&goal) == reached.contains_key(board));
            assert_eq!(agree.count(), 720, "{goal}");
        }
    }
    assert!(!board("1 2 3/4 5 0").can_reach(&board("1 2/3 4/5 0")));
}

#[test]
fn seeds_match_an_independent_implementation() {
    let mut engine = engine();
    for (line, reply) in [
        (
            "new 4 42",
            "ok size=4x4 seed=42 board=2,4,11,1/10,3,14,8/7,15,6,12/5,13,9,0",
        ),
        (
            "shuffle 10",
            "ok board=3,2,11,1/10,4,14,8/0,15,6,12/7,5,13,9",
        ),
        (
            "new",
            "ok size=4x4 seed=2651412543756348 board=9,7,3,10/15,11,13,14/4,2,0,8/5,12,1,6",
        ),
        (
            "new 2x3 7 goal=first",
            "ok size=2x3 seed=7 board=4,3,0/2,1,5",
        ),
        ("shuffle", "ok board=1,0,4/5,2,3"),
        (
            "new 3 1 goal=snail",
            "ok size=3x3 seed=1 board=7,8,5/2,6,1/0,4,3",
        ),
    ] {
        assert_eq!(ask(&mut engine, line), reply);
    }
}

#[test]
fn a_shuffle_that_would_end_solved_takes_one_more_step() {
    // On 2x2 the blank can only circle, and is back at the goal after 12 steps.
    let mut engine = engine();
    for (steps, distance) in [(0, 0), (12, 1), (11, 1), (2, 2)] {
        for line in ["new 2", "reset", &format!("shuffle {steps}")] {
            ask(&mut engine, line);
        }
        assert_eq!(engine.game().manhattan(), distance);
    }
}

#[test]
fn the_snail_winds_in_on_any_shape() {
    for snail in [
        "1,2/0,3",
        "1,2,3/0,5,4",
        "1,2/0,3/5,4",
        "1,2,3,4/10,11,0,5/9,8,7,6",
        "1,2,3,4/12,13,14,5/11,0,15,6/10,9,8,7",
    ] {
        assert_eq!(
            Goal::Snail.board(board(snail).size()).unwrap().to_string(),
            snail
        );
    }
}

#[test]
fn values_out_of_range_are_refused() {
    assert!(Size::new(2, 100).is_ok());
    assert!(
        [(1, 2), (2, 1), (101, 2), (2, 258)]
            .iter()
            .all(|&(r, c)| Size::new(r, c).is_err())
    );
    assert_eq!(
        [0, 1, 99, 100].map(|n| Move::new(Direction::Up, n).is_some()),
        [false, true, true, false]
    );
    let repeated = BoardError::Repeated {
        tile: 3,
        missing: 1,
    };
    assert_eq!(Board::new(size(2, 2), vec![3, 3, 0, 0]), Err(repeated));

    let mut board = board("1 2 3/4 5 0");
    assert_eq!(format!("{board:?}"), "Board(1,2,3/4,5,0)");
    assert_eq!(board.move_from(Pos::new(2, 4)), None);
    assert_eq!((board.find(5), board.find(6)), (Some(Pos::new(2, 2)), None));
    let too_far = board.slide(Move::new(Direction::Right, 3).unwrap());
    assert_eq!(
        (too_far.unwrap_err().room, board.blank()),
        (2, Pos::new(2, 3))
    );
}

#[test]
fn a_cell_in_line_with_the_blank_has_its_move() {
    let board = board("1 2 3 4/5 6 0 7/8 9 10 11/12 13 14 15");
    let letters = |cell| {
        board
            .move_from(cell)
            .map_or(".".into(), |mv| mv.to_string())
    };
    let moves: Vec<_> = board.size().positions().map(letters).collect();
    assert_eq!(moves.join(" "), ". . D . R2 R . L . . U . . . U2 .");
}
