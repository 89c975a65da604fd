//! `to=`, `method=` and `placing` in the protocol.

use insta::assert_snapshot;
use slide::Format;

use crate::{ask, engine, field, number, transcript};

#[test]
fn every_form_takes_a_target_or_a_method() {
    let script = "load 8 6 7/2 5 4/3 0 1
        solve to=1-3
        solve to=0,1-3 metric=moves by=number
        solve all to=AAA/BBB/CC_ limit=2
        hint to=fringe
        hint all to=1
        review to=1 path=LDRULDD
        review to=1 by=either path=RULURDLULDRRUL
        solve method=rows
        hint
        hint method=rows
        review method=fringe path=LDRULDDLUU
        solve apply to=1-3
        hint to=1-3
        solved?
        solve apply method=rows metric=moves
        review method=rows
        load 2 1 3/4 5 6/7 8 0
        solve to=rows
        solve to=3-8
        solve to=1-7
        solve method=rows";
    assert_snapshot!(transcript(Format::Line, &mut engine(), script));
}

#[test]
fn a_target_or_a_method_that_does_not_fit_says_why() {
    let script = "load 1 2 3/4 5 6/0 7 8
        solve to=
        solve to=4-1
        solve to=1-
        solve to=1,,2
        solve to=plaid
        solve to=a,a,a/b,b/c,c,c
        solve to=a,a/b,b
        solve to=aaaa/bbbb/cccc
        hint to=9
        review to=1-99999999999999999999999
        solve to=1 to=2
        solve method=spiral
        solve method=rows to=1
        solve all method=rows
        hint all method=rows
        hint optimal method=rows";
    assert_snapshot!(transcript(Format::Line, &mut engine(), script));
}

#[test]
fn what_is_known_of_one_target_is_not_taken_for_another() {
    let (mut mixed, lines) = (
        engine(),
        [
            "solve to=1",
            "solve",
            "solve to=rows",
            "hint to=1-3",
            "hint",
        ],
    );
    ask(&mut mixed, "new 3 5");
    for step in ["up", "left", "down", "right", "up"] {
        ask(&mut mixed, step);
        for line in lines {
            let mut fresh = engine();
            ask(&mut fresh, &format!("load {}", mixed.game().board()));
            let steps = [&mut mixed, &mut fresh].map(|it| number(&ask(it, line), "steps"));
            assert_eq!(steps[0], steps[1], "{line}");
        }
    }
}

#[test]
fn a_hint_has_stages_only_while_no_other_path_is_in_hand() {
    let placing = |lines: &[&str]| {
        let mut engine = engine();
        let replies = lines.iter().map(|line| ask(&mut engine, line));
        field(&replies.last().unwrap(), "placing").to_owned()
    };
    assert_eq!(placing(&["new 7 1", "hint"]), "1");
    assert_eq!(placing(&["new 7 1", "hint", "hint metric=moves"]), "1");
    assert_eq!(
        placing(&["new 7 1", "solve fast method=rows", "hint"]),
        "1,2,3,4,5,6,7"
    );
    assert_eq!(
        placing(&["new 7 1", "solve fast", "hint method=fringe"]),
        "1"
    );
    assert_eq!(placing(&["new 3 1", "hint fast"]), "1,2,3");
    assert_eq!(placing(&["new 3 1", "hint fast", "hint"]), "");
    assert_eq!(placing(&["new 7 1", "solve fast", "hint fast"]), "");
    assert_eq!(placing(&["new 7 1", "hint time=0"]), "");
    assert_eq!(
        placing(&["new 7 1", "reset", "shuffle 300", "hint fast"]),
        ""
    );
}

#[test]
fn a_hint_places_its_tiles_before_it_names_others() {
    let mut engine = engine();
    ask(&mut engine, "new 6 2");
    let mut placed: Vec<String> = Vec::new();
    while !engine.game().is_solved() {
        let reply = ask(&mut engine, "hint fast");
        let placing = field(&reply, "placing").to_owned();
        if placed.last() != Some(&placing) {
            for tile in placed.iter().flat_map(|it| it.split(',')) {
                let tile = tile.parse().unwrap();
                assert_eq!(
                    engine.game().board().find(tile),
                    engine.game().goal().find(tile)
                );
            }
            placed.push(placing);
        }
        ask(&mut engine, field(&reply, "dir"));
    }
    assert!(placed.len() > 10);
}

#[test]
fn a_search_after_one_by_stages_gives_no_worse_answer() {
    let mut engine = engine();
    ask(&mut engine, "new 9 1");
    let [hinted, solved] = ["hint", "solve fast"].map(|it| number(&ask(&mut engine, it), "steps"));
    assert!(solved <= hinted);
    ask(&mut engine, "load 8 6 7/2 5 4/3 0 1");
    let [staged, fast] = ["solve method=rows", "solve fast"].map(|it| ask(&mut engine, it));
    assert!(number(&fast, "steps") <= number(&staged, "steps"));
    assert!(number(&fast, "bound") >= number(&staged, "bound"));
}
