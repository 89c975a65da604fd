//! `review`, `hint all` and `solve all`, where no breadth-first search can check them.

use std::num::NonZeroUsize;

use slide::protocol::Code;
use slide::{Direction, Goal, Move, Path, Solver};

use crate::oracle::{after, end_of};
use crate::{ask, engine, field, number, size};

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
        one[1].contains("exact=true") && one[2].contains("complete=true"),
        "{one:?}"
    );
    assert_eq!(one, many);
}

#[test]
fn what_is_not_proved_says_so_and_still_adds_up() {
    let mut engine = engine();
    ask(&mut engine, "new 8 1");
    let start = engine.game().board().clone();
    let first = ask(&mut engine, "solve time=0 apply");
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
        choices.contains("exact=false") && least == Some(distance - 1),
        "{choices}"
    );
    assert!(ask(&mut engine, "solve all time=0").ends_with("count=0 complete=false paths="));
}

#[test]
fn no_search_is_longer_than_the_way_back() {
    for (size, search, key) in [
        (100, "solve", "steps"),
        (20, "hint fast", "steps"),
        (30, "review fast path=", "distance"),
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
