//! `metric=` in commands and replies.

use slide::Format;
use slide::protocol::{Command, Reply};

use crate::{ask, ask_in, engine, field, number};

/// Breadth-first search gives it one path of 12 steps, and another of 9 moves.
const LOAD: &str = "load 0 2 3/1 8 6/4 5 7";

#[test]
fn each_search_counts_moves() {
    let hint = "row=1 col=3 dir=left tile=3 steps=14 optimal=true moves=9";
    let solve = "steps=14 moves=9 optimal=true bound=9";
    let path = "path=L2URULD2R2U2L2";
    for (line, fields) in [
        ("solve", format!("{solve} {path}")),
        ("solve by=blank", format!("{solve} path=R2DLDRU2L2D2R2")),
        ("solve by=number", format!("{solve} path=3,6,8,5,7,6,2,4,8")),
        (
            "solve by=cell",
            format!("{solve} path=1,3/2,3/2,2/3,2/3,3/1,3/1,1/3,1/3,3"),
        ),
        (
            "solve apply",
            format!("{solve} {path} blank=3,3 solved=true"),
        ),
        (
            "solve all",
            format!("{solve} {path} count=1 complete=true paths=L2URULD2R2U2L2"),
        ),
        ("hint", format!("{hint} placing=")),
        (
            "hint all",
            format!("{hint} options=L,L2,U,U2 distances=9,8,10,10 best=L2 exact=true placing="),
        ),
        (
            "hint all by=blank",
            format!("{hint} options=R,R2,D,D2 distances=9,8,10,10 best=R2 exact=true placing="),
        ),
        (
            "review by=number path=2 3",
            "steps=2 moves=2 illegal=0 solved=false distance=9 left=8 wasted=1 mistakes=1 \
            exact=true path=3,6,8,5,7,6,2,4,8 correct=false fits="
                .to_owned(),
        ),
    ] {
        let (mut engine, (verb, rest)) = (engine(), line.split_once(' ').unwrap_or((line, "")));
        ask(&mut engine, LOAD);
        let reply = ask(&mut engine, &format!("{verb} metric=moves {rest}"));
        assert_eq!(reply, format!("ok {fields}"), "{line}");
    }
}

#[test]
fn one_game_keeps_the_two_metrics_apart() {
    let mut engine = engine();
    ask(&mut engine, LOAD);
    for (line, bound) in [
        ("solve", "12"),
        ("solve metric=moves", "9"),
        ("solve fast", "12"),
        ("solve fast metric=moves", "9"),
    ] {
        let reply = ask(&mut engine, line);
        assert_eq!(
            [field(&reply, "bound"), field(&reply, "optimal")],
            [bound, "true"],
            "{line}"
        );
    }
}

#[test]
fn a_path_found_in_one_metric_serves_the_other() {
    for (first, second) in [("steps", "moves"), ("moves", "steps")] {
        let mut engine = engine();
        ask(&mut engine, "new 3 1 depth=28");
        let found = ask(&mut engine, &format!("solve optimal metric={first}"));
        let later = ask(&mut engine, &format!("solve fast metric={second}"));
        assert!(number(&later, second) <= number(&found, second), "{later}");
    }
}

#[test]
fn hints_and_named_paths_take_as_many_moves_as_they_say_on_any_size() {
    for new in ["new 2x5 1", "new 7x3 2 goal=snail", "new 6 3 goal=first"] {
        let mut engine = engine();
        ask(&mut engine, new);
        for by in ["by=number", "by=cell"] {
            let found = ask(&mut engine, &format!("solve fast metric=moves {by}"));
            let made = ask(
                &mut engine,
                &format!("apply {} {by}", field(&found, "path")),
            );
            assert_eq!(
                [field(&made, "moves"), field(&made, "solved")],
                [field(&found, "moves"), "true"]
            );
            ask(&mut engine, "restart");
        }
        let mut before = usize::MAX;
        while let Ok(Reply::Hint {
            cell, dir, moves, ..
        }) = engine.run("hint fast metric=moves")
        {
            assert!(std::mem::replace(&mut before, moves) > moves, "{new}");
            engine
                .run(&format!("move {} {} {dir}", cell.row, cell.col))
                .unwrap();
        }
        assert!(engine.game().is_solved() && before == 1, "{new}");
    }
}

#[test]
fn options_are_an_array_in_json() {
    let mut engine = engine();
    ask(&mut engine, LOAD);
    let reply = ask_in(Format::Json, &mut engine, "hint all metric=moves");
    assert!(
        reply.contains(r#""options":["L","L2","U","U2"],"distances":[9,8,10,10],"best":["L2"]"#)
    );
}

#[test]
fn a_metric_that_is_misplaced_or_unknown_is_put_right() {
    for (line, advice) in [
        ("solve metric=mtm", "expected steps or moves at column 14"),
        ("hint metric=", "expected steps or moves"),
        ("solve metric=moves metric=steps", "each key only once"),
        ("solve moves", "expected metric=moves"),
        ("review STM", "expected metric=steps"),
        ("metric=moves", "did you mean `solve metric=moves`"),
        ("new 3 metric=moves", "expected a known key"),
    ] {
        let message = Command::parse(line).unwrap_err().message;
        assert!(message.contains(advice), "{message}");
    }
}
