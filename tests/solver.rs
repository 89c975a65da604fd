//! The solver's answers, against breadth-first search and against each other.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet, VecDeque};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once, mpsc};
use std::thread;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slide::{
    Board, Effort, Game, Goal, Progress, Scrambler, Search, Size, Solution, Solver, Watcher,
};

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

fn on_threads(solver: &Solver, threads: usize) -> Solver {
    let threads = NonZeroUsize::new(threads).unwrap();
    solver.clone().with_threads(threads)
}

/// The true distance of every board that can reach the goal.
fn distances(goal: &Board) -> HashMap<Board, usize> {
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for direction in board.legal() {
            let mut next = board.clone();
            next.slide(direction.into()).unwrap();
            if let Entry::Vacant(entry) = distances.entry(next) {
                queue.push_back((entry.key().clone(), distance + 1));
                entry.insert(distance + 1);
            }
        }
    }
    distances
}

/// Checks what holds for every solution.
fn check(board: &Board, goal: &Board, solution: &Solution) {
    let mut game = Game::new(board.clone(), &Goal::Board(goal.clone())).unwrap();
    let (moves, steps) = (solution.path.moves(), solution.path.steps());
    assert!((game.manhattan()..=steps).contains(&solution.bound));
    assert_eq!(solution.bound % 2, steps % 2);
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

#[test]
fn every_tiny_board_gets_its_true_distance() {
    let solver = Solver::new();
    for (rows, cols) in [(2, 2), (2, 3), (3, 2)] {
        for goal in custom_goals(rows, cols).chain(named_goals(rows, cols)) {
            for (board, distance) in distances(&goal) {
                assert_distance(&solver, &board, &goal, distance);
            }
        }
    }
}

/// A new solver tries without tables, and one that has been busy uses them.
fn compare_samples(goals: impl IntoIterator<Item = Board>) {
    let busy = Solver::new();
    for goal in goals {
        let (distances, mut scrambler) = (distances(&goal), Scrambler::new(1));
        for sample in 0..500 {
            let board = scrambler.deal(&goal);
            let solution = assert_distance(&busy, &board, &goal, distances[&board]);
            if sample >= 495 {
                let first = assert_distance(&Solver::new(), &board, &goal, distances[&board]);
                assert_eq!(first.path, solution.path);
            }
        }
        let max = *distances.values().max().unwrap();
        for depth in [1, 2, max / 2, max] {
            let dealt = busy.deal(&mut scrambler, &goal, depth).unwrap();
            assert_eq!(distances[&dealt], depth);
            assert_distance(&busy, &dealt, &goal, depth);
        }
        assert_eq!(
            busy.deal(&mut scrambler, &goal, max + 1).unwrap_err().max,
            max
        );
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
fn samples_of_2x5_get_their_true_distance() {
    // The named goals all have the blank in a corner, so one search of 1,814,400 boards serves.
    compare_samples(custom_goals(2, 5).skip(6).take(1));
    let solver = Solver::new();
    for goal in named_goals(2, 5) {
        for depth in [7, 34, 55] {
            let dealt = solver.deal(&mut Scrambler::new(2), &goal, depth).unwrap();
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
        for depth in 30..=40 {
            // A solver takes to tables once it has dealt for a while.
            let dealt = Solver::new().deal(&mut scrambler, &goal, depth).unwrap();
            assert_distance(&solver, &dealt, &goal, depth);
        }
    }
}

#[test]
fn fifteen_puzzles_are_proved_alike_on_any_threads() {
    let (solver, goal) = (Solver::new(), named(Goal::Last, 4, 4));
    let hard = solver.deal(&mut Scrambler::new(1), &goal, 60).unwrap();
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
    let plain = "no moves lead from this board to the goal";
    let one = refusal("0,1/2,3", named(Goal::Last, 2, 2));
    assert_eq!(one, format!("{plain}; it can reach goal=first"));
    let two = refusal("1,2/3,0", named(Goal::First, 2, 2));
    assert_eq!(
        two,
        format!("{plain}; it can reach goal=last or goal=snail")
    );
    assert!(refusal("1,2/3,0", named(Goal::Last, 3, 3)).starts_with(plain));
}

#[test]
fn any_time_gives_a_path() {
    let timed = |effort: Effort, time| {
        let mut search = Search::from(effort);
        search.time = Some(time);
        search
    };
    for (rows, cols) in [(3, 3), (4, 4), (5, 5), (20, 3)] {
        let goal = named(Goal::Last, rows, cols);
        let board = Scrambler::new(6).deal(&goal);
        for effort in [Effort::Fast, Effort::Normal, Effort::Optimal] {
            solve(&Solver::new(), &board, &goal, timed(effort, Duration::ZERO));
        }
        let near = Scrambler::new(6).shuffle(&goal, &goal, Some(9));
        let endless = timed(Effort::Normal, Duration::MAX);
        assert!(solve(&Solver::new(), &near, &goal, endless).is_optimal());
    }
}

/// Cancels a search once it has heard of so many different bounds.
struct Impatient {
    patience: usize,
    heard: Mutex<Vec<(usize, Option<Size>)>>,
}

impl Watcher for Impatient {
    fn report(&self, progress: Progress) {
        let mut heard = self.heard.lock().unwrap();
        if let Progress::Searching {
            bound,
            steps,
            wanted_tables,
            ..
        } = progress
            && heard.last().is_none_or(|last| last.0 != bound)
        {
            assert!(bound <= steps);
            heard.push((bound, wanted_tables));
        }
    }

    fn is_cancelled(&self) -> bool {
        self.heard.lock().unwrap().len() >= self.patience
    }
}

#[test]
fn a_long_search_reports_its_bound_and_can_be_cancelled() {
    let goal = named(Goal::Last, 5, 5);
    let board = Scrambler::new(7).deal(&goal);
    let (patience, heard) = (2, Mutex::default());
    let watcher = Impatient { patience, heard };
    let solution = Solver::new().solve(&board, &goal, Effort::Optimal.into(), &watcher);
    let (solution, heard) = (solution.unwrap(), watcher.heard.into_inner().unwrap());
    check(&board, &goal, &solution);
    assert!(!solution.is_optimal());
    assert_eq!(
        heard,
        [2, 0].map(|less| (solution.bound - less, Some(goal.size())))
    );
}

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

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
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

/// Runs `then` at its first report, and cancels once `done` is set.
struct Holds<'a, F> {
    first: Once,
    then: F,
    done: &'a AtomicBool,
}

impl<F: Fn() + Sync> Watcher for Holds<'_, F> {
    fn report(&self, _: Progress) {
        self.first.call_once(&self.then);
    }

    fn is_cancelled(&self) -> bool {
        self.done.load(Relaxed)
    }
}

#[test]
fn an_endless_beam_does_not_starve_a_build() {
    let solver = on_threads(&Solver::new(), 2);
    let (large, small) = (named(Goal::Last, 20, 20), named(Goal::Last, 2, 7));
    let (done, (began, has_begun)) = (AtomicBool::new(false), mpsc::channel());
    thread::scope(|scope| {
        scope.spawn(|| {
            let (first, then, done) = (Once::new(), || began.send(()).unwrap(), &done);
            let mut endless = Search::default();
            endless.time = Some(Duration::from_secs(600));
            let board = Scrambler::new(1).deal(&large);
            solver.solve(&board, &large, endless, &Holds { first, then, done })
        });
        has_begun.recv().unwrap();
        let mut patient = Search::default();
        patient.time = Some(Duration::from_secs(120));
        let solution = solver.solve(&Scrambler::new(1).deal(&small), &small, patient, &());
        done.store(true, Relaxed);
        assert!(solution.unwrap().is_optimal());
    });
}
