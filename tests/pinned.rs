//! Node counts and paths of each method, so that a refactoring shows that it changed nothing.
//!
//! They are no promise to users. A change that means to move them accepts the new snapshots, and
//! says so in its commit.

use insta::assert_snapshot;
use slide::{Board, Effort, Goal, Metric, Scrambler, Search, Solver};
use xxhash_rust::xxh3::xxh3_64;

/// Solves boards in turn with one new solver. Each is a size, a goal, and the steps of its
/// shuffle unless it is fully mixed.
fn bench(search: impl Into<Search>, boards: &[(&str, &str, Option<usize>)]) -> String {
    let (solver, search) = (Solver::new(), search.into());
    let line = |(seed, &(size, name, shuffle)): (u64, &(&str, &str, Option<usize>))| {
        let goal: Goal = name.parse().unwrap();
        let goal: Board = goal.board(size.parse().unwrap()).unwrap();
        let board = match shuffle {
            Some(_) => Scrambler::new(seed).shuffle(&goal, &goal, shuffle),
            None => Scrambler::new(seed).deal(&goal),
        };
        let solution = solver.solve(&board, &goal, search, &()).unwrap();
        let (steps, mut path) = (solution.path.steps(), solution.path.to_string());
        if steps > 100 {
            path = format!("hashes to {:016x}", xxh3_64(path.as_bytes()));
        }
        let (bound, nodes) = (solution.bound, solution.nodes);
        format!("{size} {name}: steps {steps}, bound {bound}, nodes {nodes}, path {path}\n")
    };
    (1..).zip(boards).map(line).collect()
}

#[test]
fn fast_searches() {
    let boards = [
        ("4", "last", None),
        ("7x3", "snail", None),
        ("2x30", "first", None),
        ("30", "last", None),
    ];
    assert_snapshot!(bench(Effort::Fast, &boards));
}

#[test]
fn linear_conflicts() {
    let boards = [
        ("3", "snail", None),
        ("5", "last", Some(50)),
        ("3x9", "first", Some(50)),
        ("40", "snail", Some(36)),
    ];
    assert_snapshot!(bench(Effort::Optimal, &boards));
}

#[test]
fn pattern_databases() {
    let boards = [
        ("4", "last", None),
        ("4", "first", None),
        ("4", "last", None),
        ("4", "last", None),
        ("2x6", "last", None),
        ("4x3", "snail", None),
    ];
    assert_snapshot!(bench(Effort::Normal, &boards));
}

#[test]
fn crossings_and_colourings() {
    let boards = [
        ("5", "last", Some(30)),
        ("3x9", "first", Some(24)),
        ("3", "snail", None),
        ("3x4", "last", None),
        ("6x2", "snail", None),
        ("2x7", "first", None),
    ];
    let search = Search::from(Effort::Optimal).with_metric(Metric::Moves);
    assert_snapshot!(bench(search, &boards));
}

#[test]
fn the_beam() {
    let boards = [
        ("5", "first", None),
        ("3x10", "snail", None),
        ("12", "last", None),
        ("36", "last", None),
    ];
    assert_snapshot!(bench(Effort::Normal, &boards));
}

#[test]
fn the_beam_for_moves() {
    let boards = [("5", "first", None), ("24", "snail", None)];
    assert_snapshot!(bench(Search::default().with_metric(Metric::Moves), &boards));
}
