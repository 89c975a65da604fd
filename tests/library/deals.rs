//! Runs of different boards, and fair ones.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;

use slide::protocol::Code;
use slide::solver::Dealt;
use slide::{Board, Dealer, Direction, Goal, Solver};

use crate::{ask, engine, field, size};

fn goal(rows: usize, cols: usize) -> Board {
    Goal::Last.board(size(rows, cols)).unwrap()
}

/// The boards at a distance, by breadth-first search.
fn layer(goal: &Board, depth: usize) -> HashSet<Board> {
    let (mut nearer, mut layer) = (HashSet::new(), HashSet::from([goal.clone()]));
    for _ in 0..depth {
        let step = |board: &Board, direction: Direction| {
            let mut board = board.clone();
            board.slide(direction.into()).ok().map(|()| board)
        };
        let further = (layer.iter()).flat_map(|it| Direction::ALL.map(|to| step(it, to)));
        let further = further
            .flatten()
            .filter(|it| !nearer.contains(it))
            .collect();
        nearer = std::mem::replace(&mut layer, further);
    }
    layer
}

#[test]
fn the_boards_at_one_depth_of_3x4_are_equally_frequent() {
    const DEPTH: usize = 11;
    const EACH: usize = 12;
    let (solver, goal) = (Solver::new(), goal(3, 4));
    let all = layer(&goal, DEPTH);
    let mut counts: HashMap<_, _> = all.iter().map(|board| (board, 0.0)).collect();
    for seed in 0..(EACH * all.len()) as u64 {
        let dealer = Dealer::new(solver.clone(), goal.clone(), seed);
        let dealt = dealer.at_depths(DEPTH..=DEPTH).unwrap().next();
        *counts.get_mut(&dealt.unwrap().board).unwrap() += 1.0;
    }
    let (expected, freedom) = (EACH as f64, all.len() as f64 - 1.0);
    let squares = counts.values().map(|it| (it - expected).powi(2) / expected);
    // How many standard deviations chi-squared lies above its mean.
    let excess = (squares.sum::<f64>() - freedom) / (2.0 * freedom).sqrt();
    assert!(excess.abs() < 3.0, "{excess}");
}

#[test]
fn uniform_deals_never_change() {
    for (command, board) in [
        (
            "new 4x4 7 goal=last depth=20 uniform",
            "1,6,4,8/2,3,7,11/5,10,15,12/9,13,14,0",
        ),
        (
            "new 4x4 1 goal=first depth=31 uniform",
            "1,6,14,3/0,2,15,11/10,5,4,7/8,9,12,13",
        ),
        (
            "new 3x4 2 goal=last depth=25 uniform",
            "5,2,0,6/1,8,3,4/9,10,11,7",
        ),
        (
            "new 2x7 3 goal=last depth=27 uniform",
            "1,2,4,8,6,12,7/3,0,9,10,11,5,13",
        ),
        (
            "new 5x5 4 goal=snail depth=24 uniform",
            "1,2,3,4,5/16,8,23,18,6/15,17,24,19,21/14,0,22,7,20/13,12,11,10,9",
        ),
    ] {
        assert_eq!(
            field(&ask(&mut engine(), command), "board"),
            board,
            "{command}"
        );
    }
}

#[test]
fn uniform_names_the_default_and_may_stand_among_the_options() {
    for command in [
        "new 3 5 depth=20",
        "new 3x4 5 depth=30",
        "new 4 5 depth=20",
        "new 4 5",
    ] {
        let [plain, uniform] =
            ["", " uniform"].map(|end| ask(&mut engine(), &(command.to_owned() + end)));
        assert_eq!(plain, uniform);
    }
    let last = ask(&mut engine(), "new 4 5 depth=9 uniform");
    assert_eq!(ask(&mut engine(), "new 4 5 UNIFORM depth=9"), last);
    assert_eq!(
        ask(&mut engine(), "new 4 5 depth=9 uniform goal=last"),
        last
    );
    let twice = engine().run("new 4 depth=9 uniform uniform");
    assert_eq!(twice.unwrap_err().code, Code::Syntax);
}

/// What a dealer is to give, worked out a try at a time with `new`.
fn by_hand(command: &str, depths: &[usize], counts: &[usize], most: usize) -> Vec<(u64, String)> {
    let (mut engine, mut seeds, mut dealt) = (engine(), 7.., Vec::<(u64, String)>::new());
    let mut turn: Vec<_> = depths.iter().zip(counts.iter().copied()).collect();
    while dealt.len() < most && !turn.is_empty() {
        let (depth, left) = turn.remove(0);
        let mut tries = seeds
            .by_ref()
            .take(if left == usize::MAX { 1000 } else { usize::MAX });
        let new = tries.find_map(|seed| {
            let line = command.replace("SEED", &format!("{seed} depth={depth}"));
            let board = field(&ask(&mut engine, &line), "board").to_owned();
            dealt
                .iter()
                .all(|it| it.1 != board)
                .then_some((seed, board))
        });
        if new.is_some() && left > 1 {
            turn.push((depth, if left == usize::MAX { left } else { left - 1 }));
        }
        dealt.extend(new);
    }
    dealt
}

#[test]
fn a_dealer_takes_its_seeds_and_depths_in_turn_on_any_threads() {
    const UNKNOWN: [usize; 9] = [usize::MAX; 9];
    let cases = [
        ("new 3 SEED", goal(3, 3), 1..=4, &[2, 4, 8, 16][..], 30),
        ("new 4 SEED", goal(4, 4), 1..=3, &UNKNOWN, 16),
        ("new 4 SEED uniform", goal(4, 4), 4..=12, &UNKNOWN, 150),
    ];
    for (command, goal, depths, counts, length) in cases {
        let expected = by_hand(command, &depths.clone().collect::<Vec<_>>(), counts, 150);
        assert_eq!(expected.len(), length);
        for threads in [1, 3] {
            let solver = Solver::new().with_threads(NonZeroUsize::new(threads).unwrap());
            let dealer = Dealer::new(solver, goal.clone(), 7);
            let dealer = dealer.at_depths(depths.clone());
            let describe = |dealt: Dealt| (dealt.seed, dealt.board.to_string());
            let dealt: Vec<_> = dealer.unwrap().take(150).map(describe).collect();
            assert_eq!(dealt, expected, "{command}");
        }
    }
}

#[test]
fn a_dealer_ends_with_the_last_board_and_refuses_a_depth_that_has_none() {
    let dealer = |rows, cols, seed| Dealer::new(Solver::new(), goal(rows, cols), seed);
    let boards: HashSet<_> = dealer(2, 3, 1).map(|dealt| dealt.board).collect();
    assert_eq!(boards.len(), 359);
    let seeds: Vec<_> = dealer(4, 4, (1 << 53) - 1)
        .take(2)
        .map(|it| it.seed)
        .collect();
    assert_eq!(seeds, [(1 << 53) - 1, 0]);
    for (side, depths, max) in [(3, 30..=32, 31), (3, 0..=1, 31), (4, 1..=usize::MAX, 60)] {
        let refusal = dealer(side, side, 1).at_depths(depths).unwrap_err();
        assert_eq!(refusal.max, max);
    }
}
