//! The constructive method and the beam, with small budgets.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use fearless_simd::{Level, dispatch};

use super::board::{BeamBoard, Dir, STRIDE, apart, between, square};
use super::network::{Evaluation, LANES, View};
use super::ply::Ply;
use super::search::{Beam, Executor, Ranker};
use super::sweep::{beam_board, follow};
use super::*;
use crate::puzzle::{Goal, Scrambler, Size};
use crate::solver::construct::PartialSolution;
use crate::solver::construct::first_path;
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
    let budget = RoundSchedule::with_work(first.steps(), work, watch);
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
fn shuffles_of_any_size_and_goal_are_split_into_parts_that_join_up() {
    let (mut draws, mut most) = (Scrambler::new(4000), 0);
    for (seed, metric) in (4000..4200).zip(METRICS.into_iter().cycle()) {
        let mut draw = |below| draws.below(below) as usize;
        let (_, goal) = deal(2 + draw(40), 8 + draw(50), seed);
        let steps = goal.size().cells() * draw(12);
        let mut board = Scrambler::new(seed).shuffle(&goal, &goal, Some(steps));
        let parts = split::split(board.clone(), goal.clone(), 7 + draw(20), metric);
        for part in &parts {
            let path = first_path(&part.board, &part.goal);
            let steps = part.walk.directions().chain(path.directions());
            steps.for_each(|step| board.slide(step.into()).unwrap());
        }
        assert_eq!(board, goal);
        most = most.max(parts.len());
    }
    assert!(most > 20, "{most}");
}

#[test]
fn large_boards_take_little_more_than_their_tiles_must_travel() {
    for (rows, cols, metric, percent) in [
        (45, 45, Metric::Steps, 175),
        (12, 70, Metric::Steps, 200),
        (45, 45, Metric::Moves, 45),
    ] {
        let (board, goal) = deal(rows, cols, 1000);
        let length = improved(&board, &goal, metric, 1_200_000);
        let travel = board.manhattan(&goal);
        assert!(100 * length <= percent * travel, "{length} for {travel}");
    }
}

#[test]
fn a_large_board_with_each_tile_one_cell_on_takes_a_few_steps_a_cell() {
    let goal = last(51, 51);
    let board = Goal::First.board(goal.size()).unwrap();
    let steps = improved(&board, &goal, Metric::Steps, 1_000_000);
    assert!(steps <= 6 * 51 * 51, "{steps}");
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
        (5, 5, Metric::Steps, 900_000),
        (3, 14, Metric::Steps, 100_000),
        (12, 12, Metric::Steps, 100_000),
        (17, 17, Metric::Steps, 700_000),
        (40, 45, Metric::Steps, 400_000),
        (60, 30, Metric::Moves, 400_000),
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
    for (side, metric) in [5, 11, 30]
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
    for (side, limit) in [(6, 195), (10, 960), (20, 9_400)] {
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
        let mut budget = RoundSchedule::new(700, 100, Watch::NEVER.within(time));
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

#[test]
fn a_fast_search_has_one_round_however_much_time_it_has() {
    let mut budget = RoundSchedule::once(9_000, Watch::NEVER.within(Some(Duration::from_hours(1))));
    let rounds = std::iter::from_fn(|| budget.next_round());
    assert_eq!(Vec::from_iter(rounds.take(9).map(|it| it.work)), [9_000]);
}

#[test]
fn first_path_solves_every_tiny_board() {
    for (rows, cols) in [(2, 2), (2, 3), (3, 2), (2, 4)] {
        let boards = all_boards(&last(rows, cols));
        for blank in 0..rows * cols {
            let goal = boards.iter().find(|goal| goal.place(0) == blank).unwrap();
            for board in &boards {
                assert_solves(&first_path(board, goal), board, goal);
            }
        }
    }
}

#[test]
fn first_path_solves_any_size_and_goal() {
    let mut sides = Scrambler::new(1000);
    let mut side = || 2 + sides.below(9) as usize;
    let small = (0..3000).map(|_| (side(), side()));
    let extreme = [(2, 100), (100, 2), (100, 3), (37, 61), (100, 100)];
    for (seed, (rows, cols)) in (1000..).zip(small.chain(extreme)) {
        let (board, goal) = deal(rows, cols, seed);
        let path = first_path(&board, &goal);
        assert_solves(&path, &board, &goal);
        assert!(path.moves().len() < 5_000_000);
    }
}

#[test]
fn first_path_undoes_a_few_steps() {
    let goal = last(100, 100);
    for steps in 0..6 {
        let board = Scrambler::new(1000).shuffle(&goal, &goal, Some(steps));
        assert_eq!(first_path(&board, &goal).steps(), steps);
    }
}

#[test]
fn first_path_is_short_on_average() {
    for (side, limit) in [(10, 2251), (20, 19_728)] {
        let goal = last(side, side);
        let boards = (1000..1050).map(|seed| Scrambler::new(seed).deal(&goal));
        let total: usize = boards.map(|board| first_path(&board, &goal).steps()).sum();
        assert!(total < 50 * limit, "{side}x{side}: {}", total / 50);
    }
}

/// The moves of the path that each metric leads to, with the same work.
fn moves_by_metric(board: &Board, goal: &Board, work: usize) -> [usize; 2] {
    let path = |metric| improved_on(&Threads::default(), board, goal, metric, work, Watch::NEVER);
    METRICS.map(|metric| path(metric).moves().len())
}

#[test]
fn random_boards_take_far_fewer_moves() {
    for (rows, cols, percent) in [
        (5, 5, 90),
        (7, 7, 80),
        (10, 10, 80),
        (20, 20, 70),
        (3, 20, 70),
    ] {
        let (board, goal) = deal(rows, cols, 1000);
        let [by_steps, by_moves] = moves_by_metric(&board, &goal, 150_000);
        assert!(
            100 * by_moves <= percent * by_steps,
            "{rows}x{cols}: {by_moves} for {by_steps}"
        );
    }
}

#[test]
fn orderly_boards_take_no_more_moves() {
    let one_cell_on = Goal::First.board(Size::new(15, 15).unwrap()).unwrap();
    let shuffled = Scrambler::new(1000).shuffle(&last(20, 20), &last(20, 20), Some(300));
    for board in [one_cell_on, shuffled] {
        let goal = Goal::Last.board(board.size()).unwrap();
        let [by_steps, by_moves] = moves_by_metric(&board, &goal, 100_000);
        assert!(by_moves <= by_steps, "{by_moves} for {by_steps}");
    }
}

#[test]
fn a_swap_at_each_end_of_a_large_board_takes_a_few_long_pushes() {
    let goal = last(30, 30);
    let mut board = goal.clone();
    board.swap(0, 1);
    board.swap(897, 898);
    let moves = improved(&board, &goal, Metric::Moves, 4_000_000);
    assert!(moves <= 60, "{moves}");
}

#[test]
fn the_longest_pushes_of_the_farthest_tiles_overflow_nothing() {
    let goal = last(100, 100);
    let mut board = Board::new(goal.size(), goal.cells().iter().rev().copied().collect()).unwrap();
    if !board.can_reach(&goal) {
        board.swap(1, 2);
    }
    let first = first_path(&board, &goal).moves().len();
    assert!(improved(&board, &goal, Metric::Moves, 200_000) < first);
}

#[test]
fn every_2x3_board_gets_its_fewest_moves() {
    let goal = last(2, 3);
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([goal.clone()]);
    while let Some(board) = queue.pop_front() {
        let distance = distances[&board];
        assert_eq!(
            improved(&board, &goal, Metric::Moves, 5000),
            distance,
            "{board}"
        );
        for direction in board.legal() {
            let mut next = board.clone();
            while next.slide(direction.into()).is_ok() {
                distances.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next.clone());
                    distance + 1
                });
            }
        }
    }
    assert_eq!(distances.len(), 360);
}

/// The steps for the goal `last` with some pairs of cells exchanged.
fn steps_with_swaps(rows: usize, cols: usize, swaps: &[(usize, usize)]) -> usize {
    let goal = last(rows, cols);
    let mut board = goal.clone();
    swaps.iter().for_each(|&(a, b)| board.swap(a, b));
    assert!(board.can_reach(&goal));
    improved(&board, &goal, Metric::Steps, 200_000)
}

#[test]
fn a_swap_at_each_end_costs_in_proportion_to_the_way_between() {
    for (side, limit) in [(30, 600), (100, 2200)] {
        let steps = steps_with_swaps(side, side, &[(0, 1), (side * side - 3, side * side - 2)]);
        assert!(steps <= limit, "{side}x{side}: {steps}");
    }
}

#[test]
fn three_far_neighbours_cost_little_more_than_the_walk_there_and_back() {
    assert!(steps_with_swaps(100, 100, &[(0, 1), (1, 100)]) <= 2 * 198 + 10);
}

#[test]
fn a_far_patch_costs_the_walk_and_what_it_would_cost_alone() {
    let (patch, goal) = (Scrambler::new(1000).deal(&last(5, 5)), last(60, 60));
    let cell = |index: usize| index / 5 * 60 + index % 5;
    let mut cells = goal.cells().to_vec();
    for (index, &tile) in patch.cells().iter().enumerate() {
        cells[cell(index)] = goal.cells()[cell(usize::from(tile))];
    }
    let mut board = Board::new(goal.size(), cells).unwrap();
    if !board.can_reach(&goal) {
        board.swap(0, 1);
    }
    let steps = improved(&board, &goal, Metric::Steps, 200_000);
    assert!(steps <= 2 * 110 + 140, "{steps}");
    let moves = improved(&board, &goal, Metric::Moves, 200_000);
    assert!(moves <= 2 * 2 + 75, "{moves}");
}

#[test]
fn a_few_tiles_anywhere_cost_in_proportion_to_their_distances() {
    let mut draws = Scrambler::new(3000);
    for seed in 3000..3025 {
        let mut draw = |below: usize| draws.below(below as u64) as usize;
        let (rows, cols) = (2 + draw(40), 20 + draw(40));
        let (_, goal) = deal(rows, cols, seed);
        let mut board = goal.clone();
        for _ in 0..1 + draw(3) {
            let cell = if draw(4) == 0 {
                board.place(0)
            } else {
                draw(rows * cols)
            };
            board.swap(cell, draw(rows * cols));
        }
        while !board.can_reach(&goal) {
            board.swap(draw(rows * cols), draw(rows * cols));
        }
        let steps = improved(&board, &goal, Metric::Steps, 100_000);
        let travel = board.manhattan(&goal) + rows + cols;
        assert!(steps <= 12 * travel, "{steps} for {travel}, seed {seed}");
    }
}

#[test]
fn a_thin_board_that_is_one_cell_out_gains_from_searching() {
    let (board, goal) = (
        Goal::First.board(Size::new(3, 30).unwrap()).unwrap(),
        last(3, 30),
    );
    let steps = improved(&board, &goal, Metric::Steps, 200_000);
    assert!(steps <= 400, "{steps}");
}

/// Every kind of vector instructions that this processor has, the plain path first.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    let lesser = lesser.into_iter().flatten();
    [Level::fallback(), best]
        .into_iter()
        .chain(lesser)
        .collect()
}

/// The whole evaluation as the network module defines it, in integers too wide to overflow.
fn afresh(network: &Network, board: &BeamBoard) -> i64 {
    let tiles = board
        .positions()
        .map(square)
        .filter(|&at| at != board.blank());
    let offsets = tiles.map(|at| apart(at, board.tile(at)));
    let mut value: i64 = offsets
        .map(|(rows, cols)| i64::from(network.plain(rows, cols)))
        .sum();
    for (view, features) in [
        (View::BY_PLACE, board.by_place()),
        (View::BY_HOME, board.by_home()),
    ] {
        let (first, last) = view.windows(board);
        for window in between(first, last) {
            let vectors: Vec<usize> = (0..view.side * view.side)
                .map(|cell| {
                    let at = cell / view.side * STRIDE + cell % view.side;
                    view.vector(features.onward(window)[at], cell)
                })
                .chain(view.position_vectors(board, window))
                .collect();
            for lane in 0..LANES {
                let sum: i64 = vectors
                    .iter()
                    .map(|&it| i64::from(network.0[it].0[lane]))
                    .sum();
                value += sum.max(0).pow(2) * if lane < LANES / 2 { 1 } else { -1 };
            }
        }
    }
    value
}

/// Compares the changes along a random path with [`afresh`].
fn assert_updates<P: Ply>(rows: usize, cols: usize, plies: usize) {
    let (network, mut draws) = (Network::trained(P::METRIC), Scrambler::new(1000));
    let (board, goal) = deal(rows, cols, 1000);
    let mut partial = PartialSolution::new(&board, &goal);
    let (mut updated, mut last) = (beam_board(&partial), P::default());
    let mut evaluation = Evaluation::new(&network, goal.size(), 1000);
    evaluation.windows.aim(&updated);
    let mut value = afresh(&network, &updated);
    for _ in 0..plies {
        let dirs: Vec<Dir> = last.successors(updated.legal()).collect();
        let dir = dirs[draws.below(dirs.len() as u64) as usize];
        let mut children = Vec::new();
        last.each(&mut updated, dir, |board, ply| {
            let change = |level| dispatch!(level, simd => evaluation.change(simd, board, ply));
            let changes = Vec::from_iter(levels().into_iter().map(change));
            assert!(changes.iter().all(|&it| it == changes[0]), "{changes:?}");
            value += i64::from(changes[0]);
            children.push((ply, value));
        });
        (last, value) = children[draws.below(children.len() as u64) as usize];
        updated.slide(last.dirs(), last.blank());
        follow(&mut partial, last.dirs());
        let mut fresh = beam_board(&partial);
        fresh.slide([], last.blank());
        assert_eq!(value, afresh(&network, &fresh), "{rows}x{cols}");
    }
}

#[test]
fn the_updated_evaluation_is_the_one_computed_afresh_with_any_instructions() {
    for (rows, cols, plies) in [
        (2, 2, 30),
        (5, 5, 300),
        (2, 100, 100),
        (19, 7, 200),
        (100, 100, 6),
    ] {
        assert_updates::<Dir>(rows, cols, plies);
        assert_updates::<Push>(rows, cols, plies);
    }
}

fn assert_one_path<P: Ply>() {
    let (network, (board, goal)) = (Network::trained(P::METRIC), deal(6, 7, 1000));
    let paths = levels().into_iter().map(|level| {
        let mut beam = Beam::<P>::new(beam_board(&PartialSolution::new(&board, &goal)));
        let mut evaluation = Evaluation::new(&network, goal.size(), 1000);
        evaluation.windows.aim(beam.board());
        let executor = Executor {
            threads: &Threads::default(),
            level,
            should_stop: &|| false,
        };
        let end = beam.descend(100, |beam| beam.advance(100, &evaluation, executor));
        Path::from_steps(beam.path(end).map(Dir::direction))
    });
    let paths: Vec<Path> = paths.collect();
    assert_solves(&paths[0], &board, &goal);
    assert!(paths.iter().all(|path| *path == paths[0]));
}

#[test]
fn a_beam_takes_the_plain_path_with_any_instructions() {
    assert_one_path::<Dir>();
    assert_one_path::<Push>();
}
