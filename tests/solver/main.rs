//! The solver's answers, against breadth-first search and against each other.

mod deals;
mod detours;
mod hints;
mod moves;
#[path = "../library/oracle.rs"]
mod oracle;
mod steps;
mod targets;
mod watching;

use std::num::NonZeroUsize;

use slide::{Board, Dealer, Effort, Game, Goal, Metric, Scrambler, Search, Size, Solution, Solver};

fn named(goal: Goal, rows: usize, cols: usize) -> Board {
    goal.board(Size::new(rows, cols).unwrap()).unwrap()
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// A goal with the blank in each cell in turn, and the tiles in no order.
fn custom_goals(rows: usize, cols: usize) -> impl Iterator<Item = Board> {
    let last = named(Goal::Last, rows, cols);
    (0..rows * cols).map(move |blank| {
        let mut cells = Scrambler::new(blank as u64).deal(&last).cells().to_vec();
        cells.retain(|&tile| tile != 0);
        cells.insert(blank, 0);
        Board::new(last.size(), cells).unwrap()
    })
}

fn named_goals(rows: usize, cols: usize) -> [Board; 3] {
    [Goal::Last, Goal::First, Goal::Snail].map(|goal| named(goal, rows, cols))
}

/// The board of `new SIZE SEED depth=D`.
fn deal(solver: &Solver, seed: u64, goal: &Board, depth: usize) -> Board {
    let dealer = Dealer::new(solver.clone(), goal.clone(), seed);
    let mut dealer = dealer.at_depths(depth..=depth).unwrap();
    dealer.next().unwrap().board
}

fn on_threads(solver: &Solver, threads: usize) -> Solver {
    let threads = NonZeroUsize::new(threads).unwrap();
    solver.clone().with_threads(threads)
}

/// Checks what holds for every solution.
fn check(board: &Board, goal: &Board, solution: &Solution) {
    let mut game = Game::new(board.clone(), &Goal::Board(goal.clone())).unwrap();
    let (moves, steps) = (solution.path.moves(), solution.path.steps());
    assert!(solution.bound <= solution.length());
    if solution.metric == Metric::Steps {
        assert!(solution.bound >= game.manhattan());
        assert_eq!(solution.bound % 2, steps % 2);
    }
    assert!(
        moves
            .windows(2)
            .all(|it| it[0].direction() != it[1].direction())
    );
    game.play(moves).unwrap();
    assert!(game.is_solved(), "{board} to {goal} by {}", solution.path);
}

fn solve(solver: &Solver, board: &Board, goal: &Board, search: impl Into<Search>) -> Solution {
    let solution = solver.solve(board, goal, search.into(), &()).unwrap();
    check(board, goal, &solution);
    solution
}

fn assert_distance(solver: &Solver, board: &Board, goal: &Board, distance: usize) -> Solution {
    let solution = solve(solver, board, goal, Effort::Normal);
    let found = (solution.path.steps(), solution.bound);
    assert_eq!(found, (distance, distance), "{board} to {goal}");
    assert!(solve(solver, board, goal, Effort::Fast).bound <= distance);
    solution
}
