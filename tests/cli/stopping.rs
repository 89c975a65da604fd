//! Following a search and stopping it, and ending when nobody listens.

use serde_json::Value;

use crate::{Client, file, run, slide};

/// A game on which `solve optimal` never ends.
fn endless(flags: &[&str]) -> Client {
    Client::new(slide(&[&["--size", "9", "--seed", "1"], flags].concat()))
}

/// The next line that is no progress.
fn reply(client: &mut Client) -> String {
    let mut lines = std::iter::repeat_with(|| client.read());
    lines.find(|line| !line.contains("progress")).unwrap()
}

#[test]
fn progress_comes_until_stop_and_the_game_goes_on() {
    let mut client = endless(&[]);
    let mut line = client.ask("solve optimal progress=0.05\n");
    while !line.contains("length=") {
        line = client.read();
    }
    let keys: Vec<_> = line
        .split([' ', '='])
        .filter(|it| it.parse::<f64>().is_err())
        .collect();
    assert_eq!(keys, ["#", "progress", "time", "length", "bound"]);
    client.send("stop\n");
    assert!(reply(&mut client).contains("optimal=false"));
    assert_eq!(client.read(), "ok");
    assert_eq!(client.ask("expect size=9 moves=0\n"), "ok");
    assert_eq!(client.ask("stop\n"), "ok", "a late one does nothing");
    assert!(client.ask("new 3 1 depth=31\n").starts_with("ok"));
}

#[test]
fn progress_is_in_the_metric_of_its_search() {
    let mut client = endless(&["--format", "json"]);
    client.send("solve optimal metric=moves progress=0.05\n");
    let json = |line: String| serde_json::from_str::<Value>(&line).unwrap();
    let mut lines = std::iter::repeat_with(|| json(client.read())["progress"].take());
    let told = lines.find(|it| it["length"].is_u64()).unwrap();
    client.send("stop\n");
    let found = json(reply(&mut client));
    // The bound in steps is at least the Manhattan distance, which is far above that in moves.
    let state = json(
        run(slide(&["--format", "json"]), "new 9 1\nstate")
            .out
            .lines()
            .nth(1)
            .unwrap()
            .into(),
    );
    assert!(
        told["bound"].as_u64() <= found["bound"].as_u64()
            && found["bound"].as_u64() < state["manhattan"].as_u64()
    );
    assert!(told["length"].as_u64() >= found["moves"].as_u64());
}

#[test]
fn one_stop_ends_every_search_before_it_and_none_after() {
    let mut client = endless(&[]);
    let script = "solve optimal\nsolved?\ntry hint optimal\nnew 4 depth=60\nSTOP # now\n\
        load 8 6 7/2 5 4/3 0 1\nsolve\n";
    assert!(client.ask(script).contains("optimal=false"));
    for start in [
        "ok solved=false",
        "ok row=",
        "err stopped line 4:",
        "ok",
        "ok size=3x3",
        "ok steps=31",
    ] {
        let line = client.read();
        assert!(line.starts_with(start), "{line}");
    }
}

#[test]
fn a_build_reports_in_json_and_can_be_stopped() {
    let cache = tempfile::tempdir().unwrap();
    let mut command = slide(&["--format", "json", "--seed", "1", "--goal", "snail"]);
    command.env("SLIDE_CACHE_DIR", cache.path());
    let mut client = Client::new(command);
    let mut line = client.ask("solve progress=0.05\n");
    while !line.contains("building") {
        line = client.read();
    }
    let line: Value = serde_json::from_str(&line).unwrap();
    assert!(line["progress"]["time"].is_f64() && line["progress"]["building"].is_u64());
    assert_eq!(line.get("ok"), None);
    client.send("stop\n");
    assert!(reply(&mut client).contains(r#""optimal":false"#));
    assert_eq!(client.read(), r#"{"ok":true}"#);
}

#[test]
fn a_stop_is_found_in_a_later_script_in_utf16_and_after_c() {
    let (_first, first) = file("new 9 1\nsolve optimal\n");
    let utf16: Vec<_> = "\u{feff}stop\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let lines = ["-c", "new 9 1", "-c", "solve optimal", "-c", "try stop"];
    for args in [&[&first, "-"][..], &lines] {
        let run = run(slide(args), &utf16[..]);
        assert_eq!((run.status, run.out.lines().count()), (0, 3), "{run:?}");
    }
}

#[test]
fn lines_that_were_read_ahead_are_answered_in_order() {
    // More than is read ahead, so that the reading passes back and forth.
    let moves = "reset\n".to_owned() + &"right\nleft\n".repeat(60_000);
    let script = format!("new 9 1\nsolve time=0.1\n{moves}").repeat(2) + "nonsense\nquit\nshow";
    let out = run(slide(&[]), script).out;
    let last: Vec<_> = out.lines().rev().take(3).collect();
    assert_eq!(out.lines().count(), 240_008);
    assert!(last[1].starts_with("err unknown-command line 240007:"));
    assert!(last[2].ends_with("moves=120000 steps=120000 solved=true"));
}

#[test]
fn neither_quit_nor_the_end_of_input_cuts_a_search_short() {
    let solved = |end: &str| run(slide(&[]), format!("new 4 1 depth=55\nsolve\n{end}")).out;
    assert!(solved("quit").contains("optimal=true") && solved("").contains("optimal=true"));
}

#[cfg(unix)]
#[test]
fn a_closed_output_ends_a_search_and_a_wait() {
    let board =
        slide::Scrambler::new(1).deal(&slide::Goal::Last.board("9".parse().unwrap()).unwrap());
    for (args, input) in [
        (&[][..], "new 9 1\nsolve optimal\n".to_owned()),
        (&[], "show\n".to_owned()),
        (&["solve", "--optimal"], format!("1 2/3 0\n{board}\n")),
    ] {
        use std::io::{Read, Write};
        let mut child = crate::spawn(slide(args));
        child
            .stdin
            .as_ref()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let status = crate::eventually(|| child.try_wait().unwrap());
        assert!(status.success(), "{input}");
    }
}

#[test]
fn each_question_reports_and_stops() {
    for (question, end) in [
        ("review optimal", "exact=false"),
        ("hint all optimal", "exact=false"),
        ("solve all", "complete=false"),
    ] {
        let mut client = endless(&[]);
        assert!(
            client
                .ask(format!("{question} progress=0.05\n"))
                .starts_with("# progress")
        );
        client.send("stop\n");
        assert!(reply(&mut client).contains(end), "{question}");
    }
}
