//! Targets short of the goal, and stages, against breadth-first search.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use slide::solver::{GoalSet, Method, Target};
use slide::{Board, Effort, Goal, Metric, Path, Scrambler, Search, Solver, Tile};

use crate::oracle::{after, end_of, explore_from, units};
use crate::{board, custom_goals, named, named_goals, on_threads};

const METRICS: [Metric; 2] = [Metric::Steps, Metric::Moves];

/// Whether a board reaches a target, straight from the manual's words.
pub fn reaches(board: &Board, goal: &Board, target: &str) -> bool {
    let home = |tile| goal.find(tile).unwrap();
    if !target.contains(char::is_alphabetic) {
        return target.split(',').all(|range| {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            (first.parse().unwrap()..=last.parse().unwrap()).all(|it| board[home(it)] == it)
        });
    }
    let colour = |slide::Pos { row, col }| match target {
        "rows" => row,
        "columns" => col,
        "diagonals" => row + col,
        "checkerboard" => (row + col) % 2,
        "fringe" => row.min(col),
        "split-fringe" if col < row => 1000 + col,
        "split-fringe" => row,
        _ => target.split('/').nth(row - 1).unwrap().as_bytes()[col - 1].into(),
    };
    let mut cells = board.size().positions();
    board.blank() == goal.blank() && cells.all(|it| colour(it) == colour(home(board[it])))
}

fn goal_set(target: &str, goal: &Board) -> GoalSet {
    target.parse::<Target>().unwrap().of(goal).unwrap()
}

/// Every board of a size, whether it can be solved or not.
pub fn every_board(goal: &Board) -> Vec<Board> {
    let mut orders = vec![Vec::new()];
    for tile in 0..goal.size().cells() {
        let longer = |order: &Vec<Tile>| {
            Vec::from_iter(
                (0..=tile).map(|at| [&order[..at], &[tile as Tile], &order[at..]].concat()),
            )
        };
        orders = orders.iter().flat_map(longer).collect();
    }
    let boards = orders.into_iter().map(|it| Board::new(goal.size(), it));
    boards.map(Result::unwrap).collect()
}

/// For each board that can reach a target, its distance and the number of its shortest paths.
fn distances(
    all: &[Board],
    goal: &Board,
    target: &str,
    metric: Metric,
) -> HashMap<Board, (usize, u64)> {
    let ends = all.iter().filter(|it| reaches(it, goal, target));
    explore_from(ends.cloned().collect(), metric, usize::MAX)
}

/// Checks every form of search on every so-manieth board.
fn check_every_form(goal: &Board, targets: &[&str], stride: usize) {
    let all = every_board(goal);
    for (target, metric) in targets
        .iter()
        .flat_map(|&it| METRICS.map(|metric| (it, metric)))
    {
        // A new solver proves its first boards without tables, and the rest with them.
        let (solver, set) = (Solver::new(), goal_set(target, goal));
        let (truth, search) = (
            distances(&all, goal, target, metric),
            Search::new().with_metric(metric),
        );
        for (number, board) in all.iter().enumerate().step_by(stride) {
            let case = format!("{board} to {target} of {goal} in {metric}");
            assert_eq!(set.contains(board), reaches(board, goal, target), "{case}");
            let solved = solver.solve(board, &set, search, &());
            let Some(&(distance, count)) = truth.get(board) else {
                assert!(solved.is_err(), "{case}");
                continue;
            };
            let solution = solved.expect(&case);
            assert_eq!(
                (solution.length(), solution.bound),
                (distance, distance),
                "{case}"
            );
            let fast = solver
                .solve(board, &set, search.with_effort(Effort::Fast), &())
                .unwrap();
            assert!(fast.bound <= distance, "{case}");

            let paths = solver.all_paths(board, &set, 3, search, &()).unwrap();
            assert_eq!((paths.count, paths.complete), (count, true), "{case}");
            for path in paths.paths.iter().chain([&solution.path, &fast.path]) {
                assert!(reaches(&end_of(board, path), goal, target), "{case}");
            }

            let choices = solver.choices(board, &set, search, &()).unwrap();
            let expected = units(board, metric)
                .into_iter()
                .map(|mv| (mv, truth[&after(board, mv)].0, true));
            assert!(
                choices
                    .iter()
                    .map(|it| (it.push, it.distance, it.exact))
                    .eq(expected),
                "{case}"
            );

            let (mut at, mut walk, mut mistakes) = (board.clone(), Path::default(), Vec::new());
            for turn in 1..=6 {
                let choices = units(&at, metric);
                let mv = choices[(number / turn + turn) % choices.len()];
                let next = after(&at, mv);
                mistakes.extend((truth[&next].0 >= truth[&at].0).then_some(turn));
                walk.extend([mv]);
                at = next;
            }
            let review = solver.review(board, &set, &walk, search, &()).unwrap();
            let found = Vec::from_iter(review.mistakes.iter().map(|it| it.number));
            assert_eq!(
                (
                    review.distance,
                    review.left,
                    review.solved,
                    review.exact,
                    found
                ),
                (distance, truth[&at].0, truth[&at].0 == 0, true, mistakes),
                "{case} by {walk}"
            );
        }
    }
}

const NAMES: [&str; 6] = [
    "rows",
    "columns",
    "diagonals",
    "checkerboard",
    "fringe",
    "split-fringe",
];

#[test]
fn every_form_agrees_with_breadth_first_search_on_the_smallest_sizes() {
    for goal in custom_goals(2, 2) {
        let lists = [
            "0", "1", "2", "3", "0,2", "1-2", "2-3", "1,3", "1-3", "0-2", "aa/aa", "ab/cd",
        ];
        check_every_form(&goal, &[&NAMES[..], &lists].concat(), 1);
    }
    let lists = [
        "2", "1-3", "0,1,4", "1-4", "2-5", "abc/dea", "abc/dae", "aab/bcc",
    ];
    check_every_form(&named(Goal::Last, 2, 3), &[&NAMES[..], &lists].concat(), 1);
    check_every_form(
        &board("3 1/0 5/2 4"),
        &["rows", "fringe", "1-2", "1-4", "0,5"],
        1,
    );
}

#[test]
fn every_form_agrees_on_samples_of_eight_cells() {
    check_every_form(&named(Goal::Last, 2, 4), &["1-6", "columns"], 401);
    check_every_form(&named(Goal::Snail, 4, 2), &["1,3", "fringe"], 401);
}

#[test]
#[ignore = "slow"]
fn every_form_agrees_on_every_board_of_eight_and_nine_cells() {
    check_every_form(
        &named(Goal::Last, 2, 4),
        &["1-6", "0-4", "columns", "abcd/efag"],
        1,
    );
    check_every_form(&named(Goal::Last, 3, 3), &["1-3", "fringe"], 1);
    check_every_form(
        &named(Goal::Snail, 3, 3),
        &["1-7", "diagonals", "abc/def/gha"],
        17,
    );
}

#[test]
fn the_means_on_4x4_are_those_of_an_independent_solver() {
    let (solver, goal) = (Solver::new(), named(Goal::Last, 4, 4));
    for (target, totals) in [("fringe", [3211, 1820]), ("checkerboard", [1853, 1153])] {
        let total = |metric| {
            let length = |seed| {
                let (board, search) = (
                    Scrambler::new(seed).deal(&goal),
                    Search::new().with_metric(metric),
                );
                let solution = solver
                    .solve(&board, &goal_set(target, &goal), search, &())
                    .unwrap();
                assert!(solution.is_optimal());
                solution.length()
            };
            (1..=100).map(length).sum::<usize>()
        };
        assert_eq!(METRICS.map(total), totals, "{target}");
    }
}

#[test]
fn a_target_of_several_tables_gets_the_same_proof_on_any_threads() {
    let (solver, goal) = (Solver::new(), named(Goal::Last, 4, 4));
    let (board, set) = (Scrambler::new(2).deal(&goal), goal_set("1-7", &goal));
    let [one, three] = [1, 3].map(|it| {
        on_threads(&solver, it)
            .solve(&board, &set, Search::new(), &())
            .unwrap()
    });
    assert!(one.is_optimal() && reaches(&end_of(&board, &one.path), &goal, "1-7"));
    assert_eq!(one, three);
}

#[test]
fn a_target_of_few_boards_is_as_near_as_the_nearest_of_them() {
    let (solver, goal) = (Solver::new(), named(Goal::Last, 3, 4));
    let cases = [("abca/defg/hiij", [1, 4, 10, 11]), ("2-10", [1, 11, 0, 0])];
    for (target, loose) in cases {
        // Every way to put some tiles in each other's homes.
        let mut ends = HashSet::from([goal.clone()]);
        for (one, other) in loose.iter().flat_map(|&a| loose.map(|b| (a, b))) {
            let swap = |&it: &Tile| {
                if it == one {
                    other
                } else if it == other {
                    one
                } else {
                    it
                }
            };
            let swapped = |it: &Board| Board::new(it.size(), it.cells().iter().map(swap).collect());
            ends.extend(Vec::from_iter(ends.iter().flat_map(swapped)));
        }
        ends.retain(|end| reaches(end, &goal, target));
        for seed in 0..8 {
            let dealt = Scrambler::new(seed).deal(&goal);
            let board = if seed % 2 == 0 { spoilt(&dealt) } else { dealt };
            let each = ends
                .iter()
                .flat_map(|end| solver.all_paths(&board, end, 999, Search::new(), &()));
            let each = Vec::from_iter(each);
            let least = each.iter().map(|it| it.solution.length()).min().unwrap();
            let nearest = each.into_iter().filter(|it| it.solution.length() == least);
            let mut paths = Vec::from_iter(nearest.flat_map(|it| it.paths));
            paths.sort_by_key(|path| Vec::from_iter(path.directions().map(|it| it as u8)));

            let set = goal_set(target, &goal);
            let solution = solver.solve(&board, &set, Search::new(), &()).unwrap();
            assert!(
                solution.is_optimal() && paths.contains(&solution.path),
                "{board}"
            );
            let all = solver
                .all_paths(&board, &set, 999, Search::new(), &())
                .unwrap();
            assert_eq!(
                (all.count, all.paths),
                (paths.len() as u64, paths),
                "{board}"
            );
        }
    }
}

/// A board that cannot reach the goal.
pub fn spoilt(board: &Board) -> Board {
    let swap = |&tile: &Tile| {
        if matches!(tile, 1 | 2) {
            3 - tile
        } else {
            tile
        }
    };
    Board::new(board.size(), board.cells().iter().map(swap).collect()).unwrap()
}

#[test]
fn any_target_on_any_size_gets_a_path_that_ends_on_arrival() {
    let solver = Solver::new();
    for (rows, cols) in [(2, 13), (14, 2), (3, 9), (6, 6), (7, 12), (30, 30)] {
        let last = rows * cols - 1;
        let lists = [
            "0".into(),
            "1-4".into(),
            format!("{last}"),
            format!("3-{last}"),
            format!("0,2,{}", last - 1),
        ];
        let targets = NAMES.into_iter().chain(lists.iter().map(String::as_str));
        for (seed, target) in (0..).zip(targets) {
            let goal = &named_goals(rows, cols)[seed as usize % 3];
            let dealt = Scrambler::new(seed).deal(goal);
            for (board, metric) in [spoilt(&dealt), dealt].iter().zip(METRICS) {
                let search = Search::from(Effort::Fast).with_metric(metric);
                let solution = solver
                    .solve(board, &goal_set(target, goal), search, &())
                    .unwrap();
                assert!(solution.bound <= solution.length());
                let end = end_of(board, &solution.path);
                assert!(reaches(&end, goal, target), "{board} to {target}");
                let back = solution.path.directions().last().map(|it| it.opposite());
                assert!(back.is_none_or(|it| !reaches(&after(&end, it.into()), goal, target)));
            }
        }
    }
}

#[test]
fn a_colouring_of_a_large_board_is_far_nearer_than_its_first_path_says() {
    let (solver, goal) = (Solver::new(), named(Goal::Last, 7, 7));
    let (board, set) = (
        spoilt(&Scrambler::new(1).deal(&goal)),
        goal_set("rows", &goal),
    );
    let [first, normal] = [Search::new().with_time(Duration::ZERO), Search::new()]
        .map(|it| solver.solve(&board, &set, it, &()).unwrap());
    assert!(reaches(&end_of(&board, &normal.path), &goal, "rows"));
    assert!(normal.bound <= normal.length() && 2 * normal.length() < first.length());
}

#[test]
fn the_stages_of_each_method() {
    let stages = |method: Method, goal| format!("{:?}", method.stages(&goal)).replace(' ', "");
    #[rustfmt::skip]
    let cases = [
        (Method::Rows, named(Goal::Last, 4, 4), "[[1,2,3,4],[5,6,7,8],[9,13],[10,14],[11,12,15]]"),
        (Method::Fringe, named(Goal::Last, 4, 4), "[[1,2,3,4],[5,9,13],[6,7,8],[10,14],[11,12,15]]"),
        (Method::Rows, named(Goal::First, 3, 3), "[[6,7,8],[2,5],[1,3,4]]"),
        (Method::Fringe, named(Goal::Last, 3, 5), "[[1,2,3,4,5],[6,11],[7,12],[8,13],[9,10,14]]"),
        (Method::Fringe, named(Goal::Last, 5, 3), "[[1,2,3],[4,7,10,13],[5,6],[8,9],[11,12,14]]"),
        (Method::Rows, named(Goal::Snail, 3, 3), "[[1,2,3],[7,8],[4,5,6]]"),
        (Method::Rows, named(Goal::Last, 2, 2), "[[1,2,3]]"),
    ];
    for (method, goal, expected) in cases {
        assert_eq!(stages(method, goal), expected);
    }
}

/// Checks each stage of a solution, and each split and par of another path.
fn check_stages(goal: &Board, stride: usize) {
    let (solver, all) = (Solver::new(), every_board(goal));
    for (method, metric) in [Method::Rows, Method::Fringe].into_iter().zip(METRICS) {
        let (search, stages) = (Search::new().with_metric(metric), method.stages(goal));
        let truth = Vec::from_iter((1..=stages.len()).map(|count| {
            let tiles = Vec::from_iter(stages[..count].concat().iter().map(Tile::to_string));
            distances(&all, goal, &tiles.join(","), metric)
        }));
        // The split and the par of each stage.
        let judge = |board: &Board, path: &Path| {
            let (mut at, mut found) = (board.clone(), Vec::new());
            let mut units = Vec::from_iter(path.directions().map(Into::into)).into_iter();
            if metric == Metric::Moves {
                units = path.clone().into_iter();
            }
            for truth in &truth {
                let (par, mut split) = (truth[&at].0, 0);
                while truth[&at].0 > 0 {
                    (at, split) = (after(&at, units.next().unwrap()), split + 1);
                }
                found.push((split, par, true));
            }
            found
        };
        let told = |stages: Vec<slide::solver::Stage>| {
            Vec::from_iter(stages.iter().map(|it| (it.length, it.par, it.is_proved())))
        };
        for board in all.iter().filter(|it| it.can_reach(goal)).step_by(stride) {
            let (solution, stages) = solver
                .solve_by_stages(board, goal, method, search, &())
                .unwrap();
            assert!(stages.iter().all(|it| it.length == it.par));
            assert_eq!(
                stages.iter().map(|it| it.length).sum::<usize>(),
                solution.length()
            );
            assert!(solution.bound <= truth[truth.len() - 1][board].0);
            assert_eq!(told(stages), judge(board, &solution.path), "{board}");

            let path = solver
                .solve(board, goal, Effort::Fast.into(), &())
                .unwrap()
                .path;
            let splits = solver
                .splits(board, goal, &path, method, search, &())
                .unwrap();
            assert_eq!(told(splits), judge(board, &path), "{board}");
        }
    }
}

#[test]
fn stages_are_shortest_and_pars_are_true() {
    custom_goals(2, 3).for_each(|goal| check_stages(&goal, 1));
    check_stages(&named(Goal::Last, 4, 2), 97);
}

#[test]
#[ignore = "slow"]
fn stages_are_shortest_and_pars_are_true_on_3x3() {
    named_goals(3, 3)
        .iter()
        .for_each(|goal| check_stages(goal, 23));
}

#[test]
fn every_stage_of_a_4x4_is_proved_and_large_boards_are_solved_by_stages() {
    let solver = Solver::new();
    let sizes = [(4, 4); 12].into_iter().chain([(7, 9), (2, 15), (12, 3)]);
    for (seed, (rows, cols)) in (0..).zip(sizes) {
        let goal = &named_goals(rows, cols)[seed as usize % 3];
        let (board, method) = (
            Scrambler::new(seed).deal(goal),
            [Method::Rows, Method::Fringe][seed as usize / 2 % 2],
        );
        let search = Search::new().with_metric(METRICS[seed as usize % 2]);
        let (solution, stages) = solver
            .solve_by_stages(&board, goal, method, search, &())
            .unwrap();
        assert_eq!(end_of(&board, &solution.path), *goal);
        assert!(
            rows * cols > 16 || stages.iter().all(|it| it.is_proved()),
            "{board}"
        );
        let ends = stages.iter().scan(0, |end, it| {
            *end += it.length;
            Some(*end)
        });
        assert!(ends.eq(method.ends(&board, goal, solution.path.moves(), search.metric)));
        let tiles: HashSet<_> = stages.iter().flat_map(|it| &it.tiles).collect();
        assert_eq!(tiles.len(), rows * cols - 1);
    }
}
