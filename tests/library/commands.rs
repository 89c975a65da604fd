//! Lines as commands.

use std::time::Duration;

use slide::protocol::{Code, Command, Verb};

use crate::{ask, engine, field};

fn parse(line: &str) -> Command {
    Command::parse(line).unwrap().unwrap()
}

#[test]
fn other_spellings_mean_the_same() {
    for (usual, others) in [
        (
            "move 3 2 left",
            &[
                "3 2 left",
                "MOVE 3,2,L",
                " move\t3\u{a0}02 , Left, # go",
                "3, 2 l",
            ][..],
        ),
        ("move 14 up", &["14 up", "14 U"]),
        ("move down", &["down", "d", "Move D"]),
        ("click 3 2", &["3 2", "3,2"]),
        ("click 7", &["7"]),
        (
            "hint optimal time=2 progress=1",
            &["hint time=2 optimal progress=1"],
        ),
        ("review metric=moves", &["review METRIC=Move"]),
        ("solve", &["solve metric=steps"]),
        (
            "new 4 depth=3",
            &["new 4 uniform depth=3", "new UNIFORM depth=3 4"],
        ),
        ("shuffle 5", &["start 5"]),
        ("solved?", &["solved", "SOLVED?"]),
        ("help solved?", &["? solved"]),
        ("quit", &["exit", "q", "quit#"]),
        ("undo 1", &["undo"]),
        (
            "new 4x4 1 goal=first depth=3",
            &["new DEPTH=3 Goal=FIRST, 4 1", "new depth=3 4,1,goal=first"],
        ),
        (
            "apply R2U by=blank",
            &["apply by=Blank [\"right2\", \"up\"]"],
        ),
        ("apply R", &["apply R by=tiles", "apply r by=tile"]),
        (
            "solve time=0.5",
            &[
                "solve time=.5",
                "solve TIME=0.500",
                "solve time=5e-1",
                "solve time=+0.5",
            ],
        ),
    ] {
        for other in others {
            assert_eq!(parse(other), parse(usual), "{other}");
        }
    }
    for line in [
        &b""[..],
        b" \t",
        b"# note",
        b"  #",
        b"# caf\xe9",
        "\u{a0}".as_bytes(),
    ] {
        assert_eq!(Command::parse(line), Ok(None));
    }
}

#[test]
fn the_first_code_that_applies_is_given() {
    let huge = "9".repeat(10_000);
    for (line, code) in [
        ("frob 101", Code::UnknownCommand),
        ("new 101 x", Code::Syntax),
        ("new 101 goal=sideways", Code::Syntax),
        ("apply R999 X", Code::Syntax),
        ("expect size=101 moves=x", Code::Syntax),
        ("new 101 goal=1,1/2,3", Code::Limit),
        ("load 1 1 2 3 size=101", Code::Limit),
        ("new 4 9007199254740992 goal=1,1/2,3", Code::Limit),
        (&format!("new {huge}"), Code::Limit),
        (&format!("new 4 {huge}"), Code::Limit),
        (&format!("new depth={huge}"), Code::Limit),
        (&format!("redo {huge}"), Code::Limit),
        (&format!("apply R{huge}"), Code::Limit),
        ("solve progress=0.04", Code::Limit),
        ("new depth=5 progress=0", Code::Limit),
        ("hint progress=0 slow", Code::Syntax),
        ("load start=1,1/2,3 goal=last path=X", Code::Syntax),
        ("load start=1,1/2,3 goal=last path=L100", Code::BadBoard),
        ("apply R100000001", Code::Limit),
        ("apply R100000000", Code::IllegalMove),
        (&format!("move {huge} 1 up"), Code::IllegalMove),
        ("click 65537", Code::IllegalMove),
        ("undo 100000000", Code::NothingToDo),
        ("expect size=3 board=1,1/2,3", Code::BadBoard),
        (&format!("expect moves={huge}"), Code::Mismatch),
    ] {
        let error = engine().run(line).unwrap_err();
        assert_eq!(error.code, code, "{error}");
        assert!(error.message.len() < 200, "{error}");
    }
    assert!(engine().run("new 2 9007199254740991").is_ok());
}

#[test]
fn bytes_that_are_not_text_are_a_syntax_error() {
    for line in [&b"\xc3\xa9 \xff"[..], b"sh\0ow", "sh\u{fffd}".as_bytes()] {
        let error = Command::parse(line).unwrap_err();
        assert_eq!(error.code, Code::Syntax);
        assert!(error.message.contains("column 3 are not text"), "{error}");
    }
}

#[test]
fn time_is_in_seconds_and_a_huge_one_is_just_long() {
    let huge = "9".repeat(400);
    for (text, time) in [
        ("2", Duration::from_secs(2)),
        ("1.25", Duration::from_millis(1250)),
        (&huge, Duration::MAX),
    ] {
        let command = parse(&format!("solve time={text}"));
        assert!(matches!(command, Command::Ask(it) if it.search.time == Some(time)));
    }
}

#[test]
fn only_searches_ask_for_a_flush() {
    let searches =
        ["solve", "hint", "new depth=3", "new", "left"].map(|line| parse(line).may_search());
    assert_eq!(searches, [true, true, true, false, false]);
}

#[test]
fn a_tried_command_still_stops_and_asks_for_progress() {
    let stops = ["stop", "try stop", "try show", "try stpo"].map(|line| parse(line).is_stop());
    assert_eq!(stops, [true, true, false, false]);
    let every = Some(Duration::from_secs(2));
    for line in ["solve progress=2", "new depth=3 progress=2"] {
        assert_eq!(parse(line).progress(), every);
        assert_eq!(parse(&format!("try {line}")).progress(), every);
    }
    assert_eq!(parse("try show").progress(), None);
}

#[test]
fn every_help_page_fits_a_small_terminal_and_has_an_example_that_parses() {
    let mut engine = engine();
    for topic in Verb::all().map(Verb::name).chain([""]) {
        let page = ask(&mut engine, &format!("help {topic}"));
        let text: Vec<_> = page.lines().filter(|line| line.starts_with("# ")).collect();
        assert!(
            text.len() <= 22 && text.iter().all(|line| line.len() <= 80),
            "{page}"
        );
        if !topic.is_empty() {
            let example = text.last().unwrap().strip_prefix("# Example: ").unwrap();
            assert!(example.starts_with(topic) && Command::parse(example).is_ok());
        }
    }
}

#[test]
fn a_command_is_suggested_only_if_it_is_near() {
    let message = |word| Command::parse(word).unwrap_err().message;
    for (word, meant) in [
        ("hnit", "hint"),
        ("hist", "history"),
        ("shufel", "shuffle"),
        ("reveiw", "review"),
        ("dwon", "down"),
        ("give up", "quit"),
        ("Scramble", "shuffle"),
        ("step", "hint"),
    ] {
        let message = message(word);
        assert!(message.contains(&format!("mean `{meant}`?")), "{message}");
    }
    for word in ["frobnicate", "zzz", "hello", "remove", "ok", "x", "D2LX"] {
        assert_eq!(message(word), format!("`{word}` is no command (try: help)"));
    }
}

#[test]
fn what_no_command_does_gets_advice() {
    for (line, advice) in [
        ("play", "`slide play`"),
        ("save", "`history` tells what `load` needs"),
        ("SAVE game.txt", "`history` tells what `load` needs"),
        ("open game.txt", "no command reads a file"),
        ("resume", "what `history` told"),
        ("render", "from the shell"),
    ] {
        let error = Command::parse(line).unwrap_err();
        assert_eq!(error.code, Code::UnknownCommand);
        assert!(error.message.contains(advice), "{error}");
    }
}

#[test]
fn a_line_that_is_only_a_path_is_applied() {
    for path in [
        "up up",
        "D2LU2L",
        "r2",
        "left, down",
        "[\"down\", \"left\"]",
        "↓↓←",
        "7 4 1",
        "7 down, 4 down",
        "(2,1) (1,1)",
        "up by=blank",
        "R100",
    ] {
        for before in ["", "try "] {
            let [bare, whole] = ["", "apply "].map(|verb| format!("{before}{verb}{path}"));
            assert_eq!(Command::parse(bare), Command::parse(whole), "{path}");
        }
    }
    for (line, code) in [
        ("[]", Code::UnknownCommand),
        ("by=blank", Code::UnknownCommand),
        ("// note", Code::UnknownCommand),
        ("up up x", Code::Syntax),
        ("move up up", Code::Syntax),
    ] {
        assert_eq!(Command::parse(line).unwrap_err().code, code, "{line}");
    }
}

#[test]
fn the_path_that_solve_prints_can_be_typed_back() {
    for (asked, typed) in [
        ("", ""),
        ("by=number", ""),
        ("by=blank", "by=blank"),
        ("by=cell", "by=cell"),
    ] {
        let mut engine = engine();
        ask(&mut engine, "load 4 1 3/7 2 6/0 5 8");
        let solution = ask(&mut engine, &format!("solve {asked}"));
        let reply = ask(
            &mut engine,
            &format!("{} {typed}", field(&solution, "path")),
        );
        assert!(reply.ends_with("steps=6 solved=true"), "{reply}");
    }
}

#[test]
fn only_ascii_letters_match_in_any_case() {
    // The Kelvin sign is a capital of `k`, but three bytes long.
    let error = Command::parse("apply L by=blan\u{212a}").unwrap_err();
    assert_eq!(error.code, Code::Syntax);
}

#[test]
fn completion_offers_what_can_come_next() {
    assert_eq!(Verb::next_words("").len(), Verb::all().count() + 4);
    assert_eq!(Verb::next_words("help ").len(), Verb::all().count());
    assert_eq!(Verb::next_words("4 3 "), ["left", "right", "up", "down"]);
    assert_eq!(Verb::next_words("move "), ["left", "right", "up", "down"]);
    assert_eq!(
        Verb::next_words("solve "),
        [
            "fast",
            "optimal",
            "show",
            "apply",
            "all",
            "limit=",
            "time=",
            "progress=",
            "by=tiles",
            "by=blank",
            "by=number",
            "by=cell",
            "metric=steps",
            "metric=moves",
            "to=rows",
            "to=columns",
            "to=diagonals",
            "to=checkerboard",
            "to=fringe",
            "to=split-fringe",
            "method=rows",
            "method=fringe",
        ]
    );
    assert_eq!(
        Verb::next_words("new 3 "),
        [
            "goal=last",
            "goal=first",
            "goal=snail",
            "depth=",
            "uniform",
            "progress="
        ]
    );
    assert_eq!(Verb::next_words("try expect "), ["reply"]);
    assert!(Verb::next_words("undo ").is_empty());
}
