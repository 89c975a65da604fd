//! Paths as people write them.

use proptest::prelude::*;
use slide::protocol::PathStyle;
use slide::{Goal, Scrambler};

use crate::{ask, engine, field, seeded, size};

/// The reply to a line on `4 1 3/7 2 6/0 5 8`, and the moves that it made.
fn made(line: &str) -> (String, String) {
    let mut engine = engine();
    ask(&mut engine, "load 4 1 3/7 2 6/0 5 8");
    (ask(&mut engine, line), engine.game().path().to_string())
}

#[test]
fn every_notation_gives_the_same_moves() {
    for text in [
        "D;D;L",
        "down -> down->left",
        "1. down 2. down 3. left.",
        "1) D 2) D 3) L",
        "1: D, 2: D, 3: L",
        "1.down. 2.down. 3.left.",
        "↓↓←",
        "⬇️ ⬇️ ⬅️",
        "↓ -> ↓ -> ←",
        "\\boxed{DDL}",
        "$\\boxed{\\text{down, down, left}}$.",
        "DDL // U, by=blank",
        "['D', 'D', 'L']",
        "‘DDL’",
        "'D''D''L'.",
        "```DDL```",
        "↑↑→ by=blank",
        "7 4 1",
        "7,4,1.",
        "[7, 4, 1]",
        "7 -> 4 -> 1",
        "1. 7 2. 4 3. 1",
        "\\boxed{7, 4, 1}",
        "(7) (4) (1)",
        "7,4,1 by=tiles",
        "[7,4],1 by=number",
        "7 down, 4 D, 1 left",
        "7 ↓ 4 ↓ 1 ←",
        "7 down, 4, 1",
        "1. 7 down 2. 4 down 3. 1 left",
        "7 up 4 up 1 right by=blank",
        "(2,1) (1,1) (1,2)",
        "[[2, 1], [1, 1], [1, 2]]",
        "1. (2,1) 2. (1,1) 3. (1,2)",
        "1. 2,1 2. 1,1 3. 1,2 by=cell",
        "2,1/1,1/1,2 by=cell",
        "by=cell 2 1; 1 1; 1 2",
        "(2,1)->(1,1)->(1,2) by=cell",
    ] {
        assert_eq!(made(&format!("apply {text}")).1, "DDL", "{text}");
    }
    for text in ["4", "4.", "4 down", "↓2", "(1,1) by=cell", "\\boxed{4}"] {
        assert_eq!(made(&format!("apply {text}")).1, "D2", "{text}");
    }
}

#[test]
fn a_mark_is_a_blank_only_where_it_is_nothing_else() {
    let read = |text: &str| text.parse::<slide::protocol::WrittenPath>().unwrap();
    assert_eq!(read("1 2\n3\n- "), read("1 2 3 0"));
    assert_eq!(read("; 1. →23"), read("R23"));
}

#[test]
fn what_cannot_be_read_for_certain_is_refused_at_its_column() {
    // The `^` marks the column.
    for marked in [
        "L^'",
        "D2^’ L",
        "'D' L^'",
        "(DL)^'",
        "\"L^'\"",
        "7^'",
        "down ^→ down",
        "↓ ^down",
        "^7 → 4 → 1",
        "D ^2",
        "2^D",
        "7 down ^D",
        "7 down^2",
        "7, ^down",
        "^[7, 4]",
        "^[(2, 1)]",
        "^(2,1) (1,1) 1",
        "2,1^/1,1",
        "^2. down",
        "1. D ^3. D",
        "^1. D D",
        "1. D 2. D D ^3. L",
        "D ^1. D",
        "^7. 4. 1.",
        "7^.4",
        "D.^..",
        "^.D",
        "D ^\\boxed{D}",
        "^\\boxed{D} D",
        "^The answer is D",
        "D, ^then L",
        "D ^- D",
        "^D0",
        "^-7",
    ] {
        let (before, after) = marked.split_once('^').unwrap();
        let text = marked.replace('^', "");
        for start in ["apply ", "review path="] {
            let (reply, moves) = made(&format!("{start}{text}"));
            let column = format!(
                " at column {}, not",
                start.len() + before.chars().count() + 1
            );
            assert!(
                reply.starts_with("err syntax") && reply.contains(&column) && moves.is_empty(),
                "{before}|{after}: {reply}"
            );
        }
    }
    for text in [
        "D by=number",
        "D by=cell",
        "2,1,1 by=cell",
        "2/1 by=cell",
        "(2)(1) by=cell",
        "2,1 down by=cell",
    ] {
        assert!(
            made(&format!("apply {text}")).0.starts_with("err syntax"),
            "{text}"
        );
    }
}

#[test]
fn a_tile_or_cell_that_does_not_fit_is_an_illegal_move() {
    for text in [
        "7 3",
        "7 down, 4 left",
        "7 0",
        "7 99999999",
        "(2,1) (2,1)",
        "(2,1) (0,1)",
        "(2,1) (65538,2)",
        "D D100",
    ] {
        let (reply, moves) = made(&format!("apply {text}"));
        assert!(
            reply.starts_with("err illegal-move line 1: move 2 ") && moves.is_empty(),
            "{reply}"
        );
        let review = made(&format!("review path={text}")).0;
        assert!(
            review.starts_with("ok steps=1 moves=1 illegal=2 "),
            "{review}"
        );
    }
}

#[test]
fn by_blank_turns_every_letter_but_not_dir() {
    assert!(made("hint all by=blank").0.ends_with(
        "dir=down tile=7 steps=6 optimal=true moves=4 options=R,U distances=7,5 best=U exact=true placing="
    ));
    assert!(
        made("solve all by=blank")
            .0
            .ends_with("path=U2RD2R count=1 complete=true paths=U2RD2R")
    );
    assert!(
        made("solve all by=number")
            .0
            .ends_with("path=7,4,1,2,5,8 count=1 complete=true paths=D2LU2L")
    );
    assert!(
        made("review by=blank path=U2")
            .0
            .ends_with("wasted=0 mistakes= exact=true path=U2RD2R correct=false fits=")
    );
    assert_eq!(made("solve apply by=blank").1, "D2LU2L");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_path_in_each_style_reads_back_as_itself((rows, cols) in (2..7usize, 2..7usize), seed: u64, steps in 0..200usize) {
        let goal = Goal::Last.board(size(rows, cols)).unwrap();
        let board = Scrambler::new(seed).shuffle(&goal, &goal, Some(steps));
        let styles = [("tiles", PathStyle::Tiles), ("blank", PathStyle::Blank), ("number", PathStyle::Number), ("cell", PathStyle::Cell)];
        for (name, style) in styles {
            let mut engine = engine();
            ask(&mut engine, &format!("load {board}"));
            let path: slide::Path = field(&ask(&mut engine, "solve time=0"), "path").parse().unwrap();
            let reply = ask(&mut engine, &format!("solve time=0 by={name}"));
            let text = field(&reply, "path");
            prop_assert_eq!(style.write(&path, &board).unwrap(), text);
            engine.run(&format!("apply {text} by={name}")).unwrap();
            prop_assert!(engine.game().path().directions().eq(path.directions()));
        }
    }
}
