//! `try` and `expect reply`.

use insta::assert_snapshot;
use slide::Format;

use crate::{ask, engine, transcript};

#[test]
fn try_makes_a_field_of_the_error() {
    let script = "try load 1 2/0 3\n try undo\n try sovle\n try move x\n try try show\n try show\n\
        try left\n try hint\n try expect moves=0\n try stop";
    let [line, json] = [Format::Line, Format::Json].map(|it| transcript(it, &mut engine(), script));
    assert_snapshot!(line + &json);
}

#[test]
fn expect_reply_reads_the_latest_reply_that_was_not_to_an_expect() {
    let mut engine = engine();
    for (line, outcome) in [
        ("expect reply solved=false", "err mismatch"),
        ("load 1 2 3/4 5 6/0 7 8", "ok"),
        ("solve", "ok"),
        ("expect reply steps=2 PATH=l2", "ok"),
        ("expect reply steps=02", "err mismatch"),
        ("expect reply blank=3,1", "err mismatch"),
        ("expect moves=0", "ok"),
        ("expect nonsense", "err syntax"),
        ("expect reply optimal=true", "ok"),
        ("sovle", "err unknown-command"),
        ("expect reply optimal=true", "err mismatch"),
        ("solved?", "ok"),
        ("undo", "err nothing-to-do"),
        ("expect reply solved=false", "err mismatch"),
        ("try undo", "ok"),
        ("expect reply err=nothing-to-do", "ok"),
        ("try left", "ok"),
        ("expect reply err= blank=3,2", "ok"),
        ("right", "ok"),
        ("expect reply moved=1 blank=3,1 moves=2", "ok"),
        ("right", "err illegal-move"),
        ("expect reply moved=1", "err mismatch"),
        ("try expect moves=9", "ok"),
        ("expect reply err=mismatch", "ok"),
    ] {
        let reply = ask(&mut engine, line);
        assert!(reply.starts_with(outcome), "{line}: {reply}");
    }
}

#[test]
fn a_mismatch_cuts_a_value_short_only_beyond_300_characters() {
    for (steps, is_cut) in [(300, false), (301, true)] {
        let mut engine = engine();
        ask(&mut engine, "load 1 2/3 0");
        ask(
            &mut engine,
            &format!("apply {}", &"RL".repeat(151)[..steps]),
        );
        ask(&mut engine, "history");
        let reply = ask(&mut engine, "expect reply path=L");
        assert!(reply.contains(&"RL".repeat(150)), "{reply}");
        assert_eq!(reply.contains("..."), is_cut, "{reply}");
    }
}
