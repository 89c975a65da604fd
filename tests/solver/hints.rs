//! Hints arrive, although each comes from an engine that remembers nothing.

use std::collections::HashSet;

use slide::protocol::{Code, Command, Question, Reply};
use slide::{Board, Engine, Goal, Metric, Move, Scrambler, Solver};

use crate::oracle::after;
use crate::targets::{every_board, reaches, spoilt};
use crate::{custom_goals, named, named_goals};

fn question(line: &str) -> Question {
    Command::parse(line)
        .unwrap()
        .unwrap()
        .question()
        .unwrap()
        .clone()
}

/// A hint's move, the steps that it says are left, and whether it is proved. The solver keeps only
/// its tables from one to the next.
fn hint(
    solver: &Solver,
    question: &Question,
    board: &Board,
    goal: &Board,
) -> Option<(Move, usize, bool)> {
    match question.answer(solver, board.clone(), goal, &()) {
        Ok(Reply::Hint {
            push,
            steps,
            optimal,
            placing,
            ..
        }) => {
            assert!(
                optimal || !placing.is_empty() || question.target.is_some(),
                "{board}"
            );
            Some((push, steps, optimal))
        }
        Err(error) if error.code == Code::NothingToDo => None,
        other => panic!("{other:?} on {board}"),
    }
}

/// Follows the hints to their end, and returns that board and their steps.
fn follow(solver: &Solver, line: &str, board: &Board, goal: &Board) -> (Board, usize) {
    let (question, mut at, mut seen, mut steps) =
        (question(line), board.clone(), HashSet::new(), 0);
    while let Some((push, ..)) = hint(solver, &question, &at, goal) {
        assert!(
            seen.insert(at.clone()),
            "{line} circles from {board} to {goal}"
        );
        (at, steps) = (after(&at, push), steps + push.steps());
    }
    (at, steps)
}

/// Each hint leaves just the steps that the next one says, so they all arrive.
fn check_every_board(goal: &Board, lines: &[&str]) {
    let solver = Solver::new();
    for question in lines.iter().map(|line| question(line)) {
        for board in every_board(goal)
            .iter()
            .filter(|it| it.can_reach(goal) && *it != goal)
        {
            let (push, steps, _) = hint(&solver, &question, board, goal).unwrap();
            let next = hint(&solver, &question, &after(board, push), goal);
            assert_eq!(
                next.map_or(0, |it| it.1) + push.steps(),
                steps,
                "{board} to {goal}"
            );
        }
    }
}

const WITHOUT_PROOFS: [&str; 3] = ["hint fast", "hint fast metric=moves", "hint method=fringe"];

#[test]
fn hints_without_proofs_arrive_from_every_board_of_the_smallest_sizes() {
    for goal in [(2, 2), (2, 3), (3, 2)]
        .into_iter()
        .flat_map(|(rows, cols)| custom_goals(rows, cols))
    {
        check_every_board(&goal, &WITHOUT_PROOFS);
    }
    check_every_board(&named(Goal::Snail, 2, 4), &WITHOUT_PROOFS[..1]);
}

#[test]
#[ignore = "slow"]
fn hints_without_proofs_arrive_from_every_board_of_up_to_ten_cells() {
    for goal in [named_goals(3, 3), named_goals(4, 2)].concat() {
        check_every_board(&goal, &WITHOUT_PROOFS);
    }
    check_every_board(&named(Goal::Last, 2, 5), &WITHOUT_PROOFS[..1]);
}

/// A random board, a lightly and a well shuffled one, and two orderly ones.
fn boards(goal: &Board, seed: u64) -> [Board; 5] {
    let solvable = |cells: Vec<_>| {
        let board = Board::new(goal.size(), cells).unwrap();
        if board.can_reach(goal) {
            board
        } else {
            spoilt(&board)
        }
    };
    let (mut turned, mut reversed) = (goal.cells().to_vec(), goal.cells().to_vec());
    turned.rotate_left(1);
    reversed.reverse();
    let shuffled = |steps| Scrambler::new(seed).shuffle(goal, goal, Some(steps));
    [
        Scrambler::new(seed).deal(goal),
        shuffled(25),
        shuffled(120),
        solvable(turned),
        solvable(reversed),
    ]
}

/// Each size takes each kind of board with each of the lines, and each goal in turn.
fn check_sizes(sizes: &[(usize, usize)], lines: &[&str]) {
    let (solver, mut seed) = (Solver::new(), 0);
    for (&(rows, cols), line) in sizes
        .iter()
        .flat_map(|size| lines.iter().map(move |it| (size, it)))
    {
        let mut goals = Vec::from(named_goals(rows, cols));
        goals.extend(custom_goals(rows, cols).nth(cols + 1));
        for kind in 0..5 {
            seed += 1;
            let goal = &goals[seed as usize % goals.len()];
            assert_eq!(
                follow(&solver, line, &boards(goal, seed)[kind], goal).0,
                *goal
            );
        }
    }
}

#[test]
fn hints_arrive_from_random_shuffled_and_orderly_boards() {
    let lines = [&WITHOUT_PROOFS[..], &["hint method=rows metric=moves"]].concat();
    check_sizes(&[(4, 4), (5, 5), (6, 7), (2, 15), (11, 3)], &lines);
}

#[test]
fn hints_arrive_across_the_border_of_those_that_are_proved() {
    let solver = Solver::new();
    for (seed, (rows, cols), metric) in [
        (1, (2, 10), "steps"),
        (2, (3, 6), "moves"),
        (3, (5, 5), "steps"),
    ] {
        let (goal, question) = (
            named(Goal::Last, rows, cols),
            question(&format!("hint metric={metric}")),
        );
        let (mut at, mut proofs) = (Scrambler::new(seed).deal(&goal), Vec::new());
        while let Some((push, _, is_proved)) = hint(&solver, &question, &at, &goal) {
            at = after(&at, push);
            proofs.push(is_proved);
            assert!(proofs.len() < 300);
        }
        assert!(
            proofs.is_sorted() && !proofs[0] && proofs[proofs.len() - 8],
            "{proofs:?}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn hints_arrive_on_up_to_20x20() {
    check_sizes(
        &[(3, 6), (5, 5), (6, 6), (10, 10), (2, 20)],
        &["hint", "hint metric=moves"],
    );
    check_sizes(&[(20, 3), (4, 20), (13, 9), (20, 20)], &WITHOUT_PROOFS);
}

#[test]
fn hints_arrive_at_a_target_even_if_the_goal_is_out_of_reach() {
    let solver = Solver::new();
    let small = named(Goal::Last, 2, 3);
    for target in ["rows", "1,5", "3-5", "0,2", "abc/dae", "aab/cde"] {
        for board in every_board(&small) {
            let (end, _) = follow(&solver, &format!("hint fast to={target}"), &board, &small);
            assert!(reaches(&end, &small, target), "{board} to {target}");
        }
    }
    let picture = "abcdef/ghijkl/mnobqr/stuvwx/yzabcd/efghij";
    for (seed, target) in (1..).zip([
        "rows",
        "checkerboard",
        "split-fringe",
        "7-9,30,35",
        "0,8",
        picture,
    ]) {
        for (goal, metric) in named_goals(6, 6).iter().zip(["steps", "moves", "steps"]) {
            let dealt = Scrambler::new(seed).deal(goal);
            for board in [spoilt(&dealt), dealt] {
                let line = format!("hint fast to={target} metric={metric}");
                assert!(reaches(
                    &follow(&solver, &line, &board, goal).0,
                    goal,
                    target
                ));
            }
        }
    }
}

#[test]
fn following_the_hints_is_no_longer_than_the_first_path() {
    let solver = Solver::new();
    for (rows, cols) in [(3, 3), (5, 5), (10, 10), (25, 25), (2, 40), (30, 3)] {
        let goal = named(Goal::Last, rows, cols);
        let [hinted, first] = ["hint fast", "solve time=0"].map(|line| {
            let steps = |seed| match question(line).answer(
                &solver,
                Scrambler::new(seed).deal(&goal),
                &goal,
                &(),
            ) {
                Ok(Reply::Hint { steps, .. }) => steps,
                Ok(Reply::Solution { path, .. }) => Metric::Steps.length(&path),
                other => panic!("{other:?}"),
            };
            (1..=20).map(steps).sum::<usize>()
        });
        assert!(hinted <= first, "{rows}x{cols}: {hinted} > {first}");
    }
}

#[test]
fn the_second_hint_of_a_new_engine_does_not_undo_the_first() {
    let mut game = Engine::default();
    game.run("new 10 4").unwrap();
    let directions = [(); 2].map(|()| {
        let mut engine = Engine::default();
        engine
            .run(&format!("load {}", game.game().board()))
            .unwrap();
        let Ok(Reply::Hint { dir, .. }) = engine.run("hint") else {
            panic!()
        };
        game.run(&dir.to_string()).unwrap();
        dir
    });
    assert_ne!(directions[1], directions[0].opposite());
}
