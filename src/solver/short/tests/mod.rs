use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

mod first;
mod moves;
mod network;
mod orderly;

use super::*;
use crate::puzzle::{Goal, Scrambler, Size};
use crate::solver::watch::{Watch, Watcher};

const METRICS: [Metric; 2] = [Metric::Steps, Metric::Moves];

fn last(rows: usize, cols: usize) -> Board {
    Goal::Last.board(Size::new(rows, cols).unwrap()).unwrap()
}

/// A random board and a random goal.
fn deal(rows: usize, cols: usize, seed: u64) -> (Board, Board) {
    let mut scrambler = Scrambler::new(seed);
    let goal = scrambler.deal(&last(rows, cols));
    (scrambler.deal(&goal), goal)
}

#[track_caller]
fn assert_solves(path: &Path, board: &Board, goal: &Board) {
    let mut end = board.clone();
    path.moves().iter().for_each(|&mv| end.slide(mv).unwrap());
    assert_eq!(end, *goal, "from {board}");
    assert_eq!(*path, Path::from_steps(path.directions()), "unmerged runs");
}

/// Every board that can reach a goal.
fn all_boards(goal: &Board) -> Vec<Board> {
    let mut seen = HashSet::from([goal.clone()]);
    let mut boards = vec![goal.clone()];
    let mut next = 0;
    while let Some(board) = boards.get(next).cloned() {
        for direction in board.legal() {
            let mut child = board.clone();
            child.step(direction);
            if seen.insert(child.clone()) {
                boards.push(child);
            }
        }
        next += 1;
    }
    boards
}

/// Improves the first path with a small part of the usual work.
fn improved(board: &Board, goal: &Board, metric: Metric, work: usize) -> usize {
    let path = improved_on(&Threads::default(), board, goal, metric, work, Watch::NEVER);
    metric.length(&path)
}

fn improved_on(
    threads: &Threads,
    board: &Board,
    goal: &Board,
    metric: Metric,
    work: usize,
    watch: Watch,
) -> Path {
    let first = first_path(board, goal);
    let bound = match metric {
        Metric::Steps => board.manhattan(goal),
        Metric::Moves => 0,
    };
    let lengths = Cost::new(metric, bound)..Cost::of(&first, metric);
    let budget = Budget::with_work(first.steps(), work, watch);
    let path =
        improve(board, goal, lengths.clone(), first.steps(), budget, threads).unwrap_or(first);
    assert_solves(&path, board, goal);
    assert!(Cost::of(&path, metric) <= lengths.end);
    path
}

#[test]
fn improve_solves_any_size_and_goal_with_any_budget() {
    let mut draws = Scrambler::new(2000);
    for (seed, metric) in (2000..2200).zip(METRICS.into_iter().cycle()) {
        let mut draw = |below| draws.below(below) as usize;
        let (board, goal) = deal(2 + draw(11), 2 + draw(11), seed);
        improved(&board, &goal, metric, 1 << draw(16));
    }
}

#[test]
fn improve_shortens_paths_on_extreme_sizes() {
    for (rows, cols, work) in [(2, 100, 300_000), (100, 3, 300_000), (40, 45, 500_000)] {
        let (board, goal) = deal(rows, cols, 1000);
        for metric in METRICS {
            let first = metric.length(&first_path(&board, &goal));
            assert!(
                improved(&board, &goal, metric, work) < first,
                "{rows}x{cols}"
            );
        }
    }
}

#[test]
fn improve_finds_the_shortest_path_on_every_2x3_board() {
    let goal = last(2, 3);
    let boards = all_boards(&goal);
    // They are in breadth-first order, and the furthest is known to be 21 steps away.
    let steps = boards
        .iter()
        .map(|board| improved(board, &goal, Metric::Steps, 10_000));
    let steps: Vec<usize> = steps.collect();
    assert!(steps.is_sorted());
    assert_eq!(steps.last(), Some(&21));
}

#[test]
fn improve_gives_the_same_path_on_any_thread_count() {
    // The first beams are wide enough for threads to share each step.
    for (rows, cols, metric, work) in [
        (5, 5, Metric::Steps, 450_000),
        (3, 14, Metric::Steps, 100_000),
        (12, 12, Metric::Steps, 100_000),
        (5, 5, Metric::Moves, 400_000),
        (18, 18, Metric::Moves, 100_000),
    ] {
        let (board, goal) = deal(rows, cols, 1000);
        let [one, several] = [1_usize, 4].map(|threads| {
            let threads = Threads::new(threads.try_into().unwrap());
            improved_on(&threads, &board, &goal, metric, work, Watch::NEVER)
        });
        assert_eq!(one, several);
    }
}

/// Cancels once it has been asked a number of times.
struct CancelAfter(AtomicUsize);

impl Watcher for CancelAfter {
    fn is_cancelled(&self) -> bool {
        let count_down = |left: usize| left.checked_sub(1);
        self.0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, count_down)
            .is_err()
    }
}

#[test]
fn a_cancelled_search_ends_with_a_valid_path() {
    for (side, metric) in [5, 11]
        .into_iter()
        .flat_map(|side| METRICS.map(|it| (side, it)))
    {
        let (board, goal) = deal(side, side, 1000);
        for checks in [0, 1, 2, 5, 20, 80, 300] {
            let watcher = CancelAfter(checks.into());
            let (threads, watch) = (Threads::default(), Watch::new(&watcher));
            improved_on(&threads, &board, &goal, metric, usize::MAX, watch);
            assert!(watcher.is_cancelled());
        }
    }
}

#[test]
fn a_past_deadline_leaves_the_path_as_it_is() {
    let (board, goal) = deal(6, 6, 1000);
    let watch = Watch::NEVER.within(Some(Duration::ZERO));
    for metric in METRICS {
        let path = improved_on(&Threads::default(), &board, &goal, metric, 200_000, watch);
        assert_eq!(path, first_path(&board, &goal));
    }
}

impl Watcher for Mutex<Vec<usize>> {
    fn report(&self, progress: Progress) {
        if let Progress::Searching { length, .. } = progress {
            self.lock().unwrap().push(length);
        }
    }
}

#[test]
fn each_better_path_is_reported() {
    let (board, goal) = deal(6, 6, 1000);
    for metric in METRICS {
        let (reports, threads) = (Mutex::new(Vec::new()), Threads::default());
        let path = improved_on(
            &threads,
            &board,
            &goal,
            metric,
            100_000,
            Watch::new(&reports),
        );
        let reports = reports.into_inner().unwrap();
        assert!(reports.is_sorted_by(|earlier, later| earlier > later));
        assert_eq!(reports.last(), Some(&metric.length(&path)));
    }
}

#[test]
fn improve_is_short_on_average() {
    for (side, limit) in [(6, 195), (10, 960), (20, 10_400)] {
        let goal = last(side, side);
        let boards = (1000..1004).map(|seed| Scrambler::new(seed).deal(&goal));
        let total: usize = boards
            .map(|board| improved(&board, &goal, Metric::Steps, 250_000))
            .sum();
        assert!(total <= 4 * limit, "{side}x{side}: {}", total / 4);
    }
}

#[test]
fn a_light_shuffle_of_a_large_board_gets_a_path_to_match() {
    let goal = last(100, 100);
    let board = Scrambler::new(1000).shuffle(&goal, &goal, Some(100));
    assert!(improved(&board, &goal, Metric::Steps, 300_000) <= 200);
}

#[test]
fn more_time_runs_the_same_rounds_and_then_more() {
    let rounds = |time| {
        let mut budget = Budget::new(700, 100, Watch::NEVER.within(time));
        let rounds = std::iter::from_fn(|| budget.next_round());
        Vec::from_iter(rounds.take(100).map(|it| (it.work, it.thousandths)))
    };
    let [usual, hour, year] =
        [None, Some(1), Some(8760)].map(|it| rounds(it.map(Duration::from_hours)));
    assert!(usual.len() < 10 && hour.len() == 100);
    assert!(hour.starts_with(&usual));
    assert!(hour.is_sorted_by_key(|&(work, _)| work));
    assert_eq!(hour, year);
}
