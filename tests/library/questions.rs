//! `review`, `hint all` and `solve all`, against breadth-first search and against each other.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use slide::{Board, Code, Direction, Engine, Goal, Move, Path, Scrambler, Solver};

use crate::oracle::{after, explore};
use crate::{NAMED_GOALS, ask, engine, field, size};

type Truth = HashMap<Board, (usize, u64)>;

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|it| it.to_string()).collect();
    items.join(",")
}

fn number(reply: &str, key: &str) -> usize {
    field(reply, key).parse().unwrap()
}

fn end_of(board: &Board, path: &Path) -> Board {
    path.into_iter()
        .fold(board.clone(), |board, &mv| after(&board, mv))
}

/// Checks that a path leads to the goal by the fewest steps.
#[track_caller]
fn assert_shortest(truth: &Truth, board: &Board, path: &str) {
    let path: Path = path.parse().unwrap();
    assert_eq!(
        (path.steps(), truth[&end_of(board, &path)].0),
        (truth[board].0, 0)
    );
}

/// Good moves with detours among them, and now and then an illegal one. `seed` picks them.
fn wander(truth: &Truth, start: &Board, seed: usize) -> Vec<Move> {
    let (mut board, mut moves) = (start.clone(), Vec::new());
    for turn in 0..seed % 45 {
        let draw = xxhash_rust::xxh3::xxh3_64(&(seed << 8 | turn).to_le_bytes()) as usize;
        let nearer = |&mv: &Move| truth[&after(&board, mv)].0 < truth[&board].0;
        let random = Move::new(Direction::ALL[draw / 4 % 4], 1 + draw / 16 % 2).unwrap();
        let good = board
            .legal()
            .map(Move::from)
            .find(nearer)
            .filter(|_| !draw.is_multiple_of(4));
        let mv = good.unwrap_or(random);
        if board.slide(mv).is_ok() || seed.is_multiple_of(3) {
            moves.push(mv);
        }
    }
    moves
}

fn check_review(engine: &mut Engine, truth: &Truth, start: &Board, moves: &[Move]) {
    let mut boards = vec![start.clone()];
    for &mv in moves {
        let mut next = boards[boards.len() - 1].clone();
        if next.slide(mv).is_err() {
            break;
        }
        boards.push(next);
    }
    let distances: Vec<_> = boards.iter().map(|board| truth[board].0).collect();
    let (count, distance) = (boards.len() - 1, distances[0]);
    let (legal, left): (Path, _) = (moves[..count].iter().copied().collect(), distances[count]);
    let mistakes = (1..=count).filter(|&n| distances[n] + moves[n - 1].steps() > distances[n - 1]);
    let (steps, mistakes) = (legal.steps(), list(mistakes));
    let expected = |illegal| {
        format!(
            "ok steps={steps} moves={count} illegal={illegal} solved={} distance={distance} left={left} \
         wasted={} mistakes={mistakes} exact=true",
            left == 0,
            steps + left - distance,
        )
    };

    let given = ask(engine, &format!("review path={}", list(moves)));
    engine
        .run(&format!(
            "load start={start} goal={} path={legal}",
            engine.game().goal()
        ))
        .unwrap();
    let own = ask(engine, "review");
    for (reply, illegal) in [
        (given, if count < moves.len() { count + 1 } else { 0 }),
        (own, 0),
    ] {
        let (verdict, path) = reply.split_once(" path=").unwrap();
        assert_eq!(verdict, expected(illegal), "{start} by {legal}");
        assert_shortest(truth, start, path);
    }
}

fn check_choices(engine: &mut Engine, truth: &Truth) {
    let board = engine.game().board().clone();
    let reply = ask(engine, "hint all");
    let distance = |way: Direction| truth[&after(&board, way.into())].0;
    let best: Vec<_> = board
        .legal()
        .filter(|&way| distance(way) < truth[&board].0)
        .collect();
    let expected = format!(
        " options={} distances={} best={} exact=true",
        list(board.legal().map(Direction::letter)),
        list(board.legal().map(distance)),
        list(best.iter().map(|way| way.letter())),
    );
    assert!(reply.ends_with(&expected), "{board}: {reply}");
    let (dir, cell): (Direction, _) = (
        field(&reply, "dir").parse().unwrap(),
        slide::Pos::new(number(&reply, "row"), number(&reply, "col")),
    );
    assert!(best.contains(&dir) && board.move_from(cell) == Some(dir.into()));
    assert_eq!(
        [number(&reply, "tile"), number(&reply, "steps")],
        [board[cell].into(), truth[&board].0]
    );
    let solution = ask(engine, "solve");
    assert_eq!(
        [field(&reply, "optimal"), field(&reply, "moves")],
        ["true", field(&solution, "moves")]
    );
}

fn check_all_paths(engine: &mut Engine, truth: &Truth) {
    let board = engine.game().board().clone();
    let (distance, count) = truth[&board];
    let reply = ask(engine, "solve all limit=1000");
    let paths: Vec<_> = field(&reply, "paths").split(',').collect();
    let first: Path = paths[0].parse().unwrap();
    let start = format!(
        "ok steps={distance} moves={} optimal=true bound={distance} path={first} count={count} complete=true ",
        first.moves().len()
    );
    assert!(
        reply.starts_with(&start) && paths.len() as u64 == count,
        "{board}: {reply}"
    );
    paths
        .iter()
        .for_each(|path| assert_shortest(truth, &board, path));
    let order = |path: &&str| -> Vec<_> {
        path.parse::<Path>()
            .unwrap()
            .directions()
            .map(|it| it as u8)
            .collect()
    };
    assert!(paths.iter().map(order).is_sorted_by(|a, b| a < b));
    for limit in [0, 2] {
        let fewer = ask(engine, &format!("solve all limit={limit}"));
        assert_eq!(
            fewer,
            format!("{start}paths={}", list(paths.iter().take(limit)))
        );
    }
}

fn check_all(rows: usize, cols: usize) {
    let named = NAMED_GOALS.map(|goal| goal.board(size(rows, cols)).unwrap());
    let custom = Scrambler::new(3).deal(&named[0]);
    for goal in named.into_iter().chain([custom]) {
        let (truth, mut engine) = (explore(&goal), engine());
        for seed in 0..60 {
            let start = Scrambler::new(seed as u64).deal(&goal);
            let load = format!("load {start} goal={goal}");
            for check in [check_choices, check_all_paths] {
                engine.run(&load).unwrap();
                check(&mut engine, &truth);
            }
            engine.run(&load).unwrap();
            check_review(&mut engine, &truth, &start, &wander(&truth, &start, seed));
            // Now with all that the review has found out.
            if !engine.game().is_solved() {
                check_choices(&mut engine, &truth);
            }
            check_all_paths(&mut engine, &truth);
        }
    }
}

#[test]
fn every_field_is_true_on_3x2_and_2x4() {
    check_all(3, 2);
    check_all(2, 4);
}

#[test]
fn every_field_is_true_on_3x3() {
    check_all(3, 3);
}

#[test]
fn the_answers_are_the_same_on_any_threads() {
    let solver = Solver::new();
    let [one, many] = [1, 5].map(|threads| {
        let mut engine = engine().with_solver(
            solver
                .clone()
                .with_threads(NonZeroUsize::new(threads).unwrap()),
        );
        let script = [
            "new 3x5 8",
            "hint all",
            "solve all limit=3",
            "new 3x5 9",
            "reset",
            "shuffle 150 2",
            "solve apply",
            "review",
            "new 6 1",
            "hint all",
        ];
        script.map(|line| ask(&mut engine, line))
    });
    assert!(
        one[1].ends_with("exact=true") && one[2].contains("complete=true"),
        "{one:?}"
    );
    assert_eq!(one, many);
}

#[test]
fn what_is_not_proved_says_so_and_still_adds_up() {
    let mut engine = engine();
    ask(&mut engine, "new 8 1");
    let start = engine.game().board().clone();
    let first = ask(&mut engine, "solve fast apply");
    assert!(first.ends_with(" blank=8,8 solved=true") && engine.game().is_solved());
    ask(&mut engine, "apply RL");
    let review = ask(&mut engine, "review");
    let [steps, moves, distance] = ["steps", "moves", "distance"].map(|key| number(&review, key));
    assert!(
        3 * distance < 2 * steps && number(&review, "wasted") == steps - distance,
        "{review}"
    );
    assert!(field(&review, "mistakes").ends_with(&(moves - 1).to_string()));
    assert_eq!(field(&review, "exact"), "false");
    let path: Path = field(&review, "path").parse().unwrap();
    assert_eq!(
        (path.steps(), &end_of(&start, &path)),
        (distance, engine.game().goal())
    );

    ask(&mut engine, "restart");
    let choices = ask(&mut engine, "hint all fast");
    let least = field(&choices, "distances")
        .split(',')
        .map(|it| it.parse::<usize>().unwrap())
        .min();
    assert!(
        choices.ends_with("exact=false") && least == Some(distance - 1),
        "{choices}"
    );
    assert!(ask(&mut engine, "solve all time=0").ends_with("count=0 complete=false paths="));
}

#[test]
fn no_search_is_longer_than_the_way_back() {
    for (size, search, key) in [
        (100, "solve", "steps"),
        (20, "hint", "steps"),
        (30, "review path=", "distance"),
        (40, "hint all time=0", "steps"),
    ] {
        let mut engine = engine();
        for line in [
            &format!("new {size} 1"),
            "reset",
            "apply R9D9",
            "shuffle 600 1",
            "apply",
            "shuffle 382",
        ] {
            engine.run(line).unwrap();
        }
        assert!(number(&ask(&mut engine, search), key) <= 1000, "{search}");
    }
}

#[test]
fn the_way_back_ends_at_a_solved_board_in_the_middle_of_a_path() {
    let (mut engine, goal) = (engine(), Goal::Last.board(size(30, 30)).unwrap());
    let start = after(&goal, Direction::Right.into());
    engine
        .run(&format!(
            "load start={start} goal=last path=LD20R20U19L18D3RDRDRD"
        ))
        .unwrap();
    assert!(number(&ask(&mut engine, "hint time=0"), "steps") < engine.game().steps());
}

#[test]
fn a_front_end_that_starts_afresh_hands_its_path_back() {
    let mut engine = engine();
    ask(&mut engine, "new 7 1");
    let mut path: Path = field(&ask(&mut engine, "solve time=0.05"), "path")
        .parse()
        .unwrap();
    let mut board = engine.game().board().clone();
    while path.steps() > 0 {
        let mut fresh = crate::engine();
        ask(&mut fresh, &format!("load {board}"));
        let review = ask(&mut fresh, &format!("review fast path={path}"));
        let hint = ask(&mut fresh, "hint");
        let best: Path = field(&review, "path").parse().unwrap();
        let dir: Direction = field(&hint, "dir").parse().unwrap();
        assert!(best.steps() <= path.steps() && number(&hint, "steps") == best.steps());
        assert_eq!(best.directions().next(), Some(dir));
        (board, path) = (
            after(&board, dir.into()),
            best.directions().skip(1).map(Move::from).collect(),
        );
    }
    assert_eq!(&board, engine.game().goal());
}

#[test]
fn a_question_that_fails_names_its_cause() {
    for (first, line, code) in [
        ("load 2 1/3 0", "review", Code::Unsolvable),
        ("load 2 1/3 0", "hint all", Code::Unsolvable),
        ("load 2 1/3 0", "solve all", Code::Unsolvable),
        ("reset", "hint all", Code::NothingToDo),
        ("new 12 1", "solve fast show", Code::Limit),
        ("new 100 1", "solve show", Code::Limit),
        ("reset", "solve all limit=100001", Code::Limit),
        ("reset", "review path=R100000001", Code::Limit),
        ("reset", "solve limit=3", Code::Syntax),
        ("reset", "solve all fast", Code::Syntax),
        ("reset", "solve show all", Code::Syntax),
        ("reset", "solve all apply", Code::Syntax),
        ("reset", "review R", Code::Syntax),
        ("reset", "review path=R time=0", Code::Syntax),
    ] {
        let mut engine = engine();
        engine.run(first).unwrap();
        assert_eq!(engine.run(line).unwrap_err().code, code, "{line}");
    }
}
