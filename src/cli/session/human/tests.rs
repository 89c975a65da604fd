use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use slide::{Engine, Goal, Size};

use super::*;

const PLAIN: Window = Window {
    colour: false,
    width: || None,
};

/// Plays a script under a clock that is 1 hour, 1 minute and 1 second later at each reading.
fn transcript(window: Window, script: &str) -> String {
    let readings = AtomicU64::new(1);
    let clock = move || Duration::from_secs(3661 * readings.fetch_add(1, Ordering::Relaxed));
    let engine = Engine::new(Size::default(), 42, Goal::Last).unwrap();
    let mut engine = engine.with_clock(clock);
    let (mut human, mut out) = (Human::new(window), Vec::new());
    human.greet(&mut out, engine.game()).unwrap();
    for line in script.lines() {
        writeln!(out, "slide> {line}").unwrap();
        if let Ok(Some(command)) = Command::parse(line) {
            human.hear(&command);
        }
        match engine.run(line) {
            Ok(reply) => human.reply(&mut out, &reply, engine.game()),
            Err(failure) => human.failure(&mut out, &failure, None),
        }
        .unwrap();
    }
    String::from_utf8(out).unwrap()
}

#[test]
fn a_game_in_sentences() {
    let script = "load 1 2 3/4 5 6/0 7 8\n1 1 left\nclick 1\nsolved?\nhint\nsolve\nstate\n\
        3 3 left\nsolved?\nsolve\nundo\nredo\ntime\nhistory\nexpect moves=1\nnew 2 1\n\
        load 2 1/3 0\nstate\nhelp reset\nsovle\nnew 2x11 1\nquit";
    insta::assert_snapshot!(transcript(PLAIN, script));
}

#[test]
fn tiles_at_home_are_coloured_unless_colour_is_off() {
    let window = |colour| Window { colour, ..PLAIN };
    let coloured = transcript(window(true), "load 1 2/0 3");
    assert!(coloured.contains(&format!("{HOME} 2 {HOME:#}")));
    assert!(coloured.contains("*   * 3 *"));
    assert!(!transcript(window(false), "load 1 2/0 3").contains('\x1b'));
}

#[test]
fn a_board_too_wide_for_the_window_says_so() {
    let window = Window {
        width: || Some(80),
        ..PLAIN
    };
    assert!(!transcript(window, "new 12").contains("too wide"));
    assert!(transcript(window, "new 13").contains("needs 82 columns, and the window has 80"));
}

#[test]
fn the_numbered_picture_reads_back_as_the_same_board() {
    for (rows, cols) in [(2, 2), (4, 4), (11, 3)] {
        let engine = Engine::new(Size::new(rows, cols).unwrap(), 1, Goal::Last).unwrap();
        let mut picture = Vec::new();
        PLAIN.board(&mut picture, engine.game()).unwrap();
        let reader = slide::BoardReader::new(&picture[..], None).unwrap();
        let boards: Vec<_> = reader.map(|entry| entry.unwrap().board).collect();
        assert_eq!(boards, [Ok(engine.game().board().clone())]);
    }
}

#[test]
fn a_coach() {
    let script = "load 4 1 3/7 2 6/0 5 8\nreview\nhint all\nreview path=DDLRLUU\nreview path=D2 D\n\
        review by=number path=7,4,1,3\nreview path=D2L2U\nreview path=U2RD2R\n\
        review by=either path=U2RD2R\nreview path=D2LU2LR\nreview path=D2LU2L\nsolve by=cell\n\
        load 0 3/2 1\nsolve all\napply LURD\nsolve show apply\nreview\ntry undo 9\nstop\n\
        new 9 1\nsolve all time=0\nreview fast path=";
    let transcript = transcript(PLAIN, script);
    let (small, large) = transcript.split_once("slide> new 9").unwrap();
    insta::assert_snapshot!(small[small.find("slide>").unwrap()..]);
    assert!(large.contains("ended early, with 0 shortest paths") && large.contains("is at most"));
}

#[test]
fn a_coach_that_counts_moves() {
    let script = "load 0 2 3/1 8 6/4 5 7\nsolve metric=moves\nhint all metric=moves\n\
        review metric=moves path=LL\nreview metric=moves path=L2URULD2R2U2L2";
    let transcript = transcript(PLAIN, script);
    insta::assert_snapshot!(transcript[transcript.find("slide> solve").unwrap()..]);
}

#[test]
fn a_teacher() {
    let script = "load 8 6 7/2 5 4/3 0 1\nsolve method=rows\nhint method=rows\nsolve to=1-3 by=blank\n\
        hint to=rows\nsolve method=fringe metric=moves\nsolve apply to=1\nsolve to=1\nhint to=1\n\
        review to=1\nreview method=rows";
    let transcript = transcript(PLAIN, script);
    insta::assert_snapshot!(transcript[transcript.find("slide> solve").unwrap()..]);
}

#[test]
fn the_lines_of_tiles_solve_the_board_and_a_long_list_is_cut_short() {
    for options in ["fast", "method=rows by=blank", "method=fringe metric=moves"] {
        let text = transcript(PLAIN, &format!("new 4 3\nsolve {options}"));
        let lines = text.split_once("By hand").unwrap().1.lines();
        let tiles = lines
            .filter_map(|line| line.split_once(". "))
            .map(|it| it.1);
        let mut engine = Engine::default();
        engine.run("new 4 3").unwrap();
        engine
            .run(&format!("apply {}", String::from_iter(tiles)))
            .unwrap();
        assert!(engine.game().is_solved(), "{text}");
    }
    let text = transcript(PLAIN, "new 10 1\nsolve fast");
    assert!(
        text.contains("\n 200. ") && text.contains(" steps more.\n"),
        "{text}"
    );
}
