//! Snapshots of the replies, in both formats.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use insta::assert_snapshot;
use slide::protocol::Reply;
use slide::{Engine, Format};

use crate::{ask, engine, transcript};

/// An engine whose clock is 1.025 seconds later at each reading.
fn ticking() -> Engine {
    let readings = AtomicU64::new(1);
    engine()
        .with_clock(move || Duration::from_millis(1025 * readings.fetch_add(1, Ordering::Relaxed)))
}

fn errors(script: &str) -> String {
    let mut engine = engine();
    ask(&mut engine, "load 1 2 3/4 5 6/0 7 8");
    transcript(Format::Line, &mut engine, script)
}

#[test]
fn json() {
    let script = "new 2x3 7\n shuffle 3\n reset\n load 1 2 3/4 5 6/0 7 8\n show\n solve\n hint\n\
        move 3 3 left\n solved?\n state\n history\n expect moves=1\n time\n help undo\n\
        \"quo\\ted\"\n quit";
    assert_snapshot!(transcript(Format::Json, &mut ticking(), script));
}

#[test]
fn a_reply_prints_in_the_line_format() {
    let mut engine = Engine::default();
    let mut printed = |line| engine.run(line).unwrap().to_string();
    assert_eq!(
        printed("load 1 2/0 3"),
        "ok size=2x2 solvable=true board=1,2/0,3"
    );
    assert!(printed("show").ends_with("*   * 3 *\n*********\nok"));
    assert_eq!(printed("# a comment"), "");
}

#[test]
fn help() {
    assert_snapshot!(transcript(
        Format::Line,
        &mut engine(),
        "help\nhelp move\nhelp q"
    ));
}

#[test]
fn the_clocks_run_from_the_game_and_from_the_last_solve() {
    let mut engine = ticking();
    ask(&mut engine, "load 1 2/0 3");
    assert_eq!(ask(&mut engine, "time"), "ok game=1.025 since_solve=2.050");
    let mut won_after = |line| match engine.run(line) {
        Ok(Reply::Moved { won_after, .. }) => won_after.map(|time| time.as_millis()),
        other => panic!("{other:?}"),
    };
    let wins = ["left", "click 1", "apply RL", "right", "undo"].map(&mut won_after);
    assert_eq!(wins, [Some(3075), None, None, None, Some(1025)]);
    ask(&mut engine, "restart");
    assert_eq!(ask(&mut engine, "time"), "ok game=4.100 since_solve=1.025");
}

#[test]
fn expect_compares_values() {
    let mut engine = engine();
    ask(&mut engine, "load 1 2 3/0 4 5");
    for pairs in [
        "size=2X3 blank=2,1 moves=00 steps=0 solved=FALSE solvable=true",
        "legal=dl manhattan=2 misplaced=2",
        "legal=left,down board=123045 goal=last",
        "movable=5,1,4",
        "board=[[1,2,3],[null,4,5]] goal=1,2,3,4,5,",
    ] {
        assert_eq!(ask(&mut engine, &format!("expect {pairs}")), "ok");
    }
}

#[test]
fn unknown_command() {
    assert_snapshot!(errors(
        "mvoe 1 1 up\nshuf\nlfet\nsolver\nplay\nsave\nzzz\n3x\n, ,"
    ));
}

#[test]
fn quoted_input_is_short_and_harmless() {
    let reply = ask(
        &mut engine(),
        &format!("\x1b[2J\u{202e}'\\{}", "é".repeat(99)),
    );
    assert!(
        reply.contains(&format!(
            "`\\u{{1b}}[2J\\u{{202e}}'\\{}...`",
            "é".repeat(25)
        )),
        "{reply}"
    );
}

#[test]
fn syntax() {
    assert_snapshot!(errors(
        "move\n move 3 3 lft\n click 3 3 3\n left 2\n click\n show me\n new 4x\n new 4 -1\n\
        new 4 1 2\n new size=4\n new goal=last goal=last\n new goal=\n new 4 depth=1 5\n load\n\
        load size=3\n apply L\u{a0}R0\n apply L by=me\n undo two\n expect\n expect solved\n\
        expect colour=red\n expect blank=3\n expect legal=X\n expect solved=1\n solve slow\n\
        solve time=-1\n solve time=inf\n help me\n solve fast optimal\n try\n expect reply\n\
        expect reply ok\n expect reply a=1 A=2\n load start=1,2/3,0\n load 1 2/3 0 path=R\n\
        load 1 2/3 0 start=1,2/3,0 goal=last"
    ));
}

#[test]
fn limit() {
    assert_snapshot!(errors(
        "new 1\n new 2x101\n new 4 9007199254740992\n shuffle 100000001\n new 2 depth=7\n\
        new depth=0\n apply L R99999999999999999999"
    ));
}

#[test]
fn bad_board() {
    assert_snapshot!(errors("load 1 1/2 0\n load 1 2/3\n new 3 goal=1,2/3,0"));
}

#[test]
fn illegal_move() {
    assert_snapshot!(errors(
        "move 1 1 left\n move 1 2 left\n move 1 2 up\n move 3 1 up\n move 3 1 left\n right\n\
        move 4 1 up\n move 1 0 up\n move 9 up\n click 0\n click 1 4\n apply L3\n apply L D3\n\
        apply L R2\n apply R2 U\n apply L2 by=blank\n apply L100\n move 5\n move 3 1\n\
        load start=1,2/3,0 goal=last path=RR\n load start=1,2/3,0 goal=last path=R redo=U"
    ));
}

#[test]
fn nothing_to_do() {
    assert_snapshot!(errors(
        "undo\n redo\n left\n left\n hint\n undo 3\n undo\n redo 2"
    ));
}

#[test]
fn unsolvable() {
    assert_snapshot!(errors(
        "load 2 1/3 0 goal=1,2/3,0\n hint\n load 2 8 3/1 6 4/7 0 5\n solve"
    ));
}

#[test]
fn mismatch() {
    assert_snapshot!(errors(
        "expect size=4 blank=1,3 legal=L solved=true\n expect goal=first\n expect board=1,2/3,0\n\
        new 11 1\n expect board=last"
    ));
}
