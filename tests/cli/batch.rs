//! `slide solve`.

use slide::{Goal, Scrambler, Size};

use crate::{Client, file, run, slide};

#[test]
fn a_bad_board_costs_one_line_and_files_count_their_own() {
    let (_file, file) = file("# first\n1 2/0 3\n1 1/2 0\n");
    let run = run(slide(&["solve", &file, "-"]), "2 1/3 0\n1 2/3 0");
    let starts = [
        "ok steps=1 moves=1 optimal=true bound=1 path=L board=1,2/0,3",
        "err bad-board line 3:",
        "err unsolvable line 1:",
        "ok steps=0 moves=0 optimal=true bound=0 path= board=1,2/3,0",
    ];
    assert_eq!(
        (run.status, run.out.lines().count(), &*run.errors),
        (1, 4, "")
    );
    assert!(
        run.out
            .lines()
            .zip(starts)
            .all(|(line, start)| line.starts_with(start)),
        "{run:?}"
    );
}

#[test]
fn replies_keep_their_order_and_bytes_on_any_thread_count() {
    let mut scrambler = Scrambler::new(1);
    let boards: Vec<_> = (0..300)
        .map(|n| {
            Goal::Last
                .board(Size::new(2 + n % 2, 2 + n % 3 / 2).unwrap())
                .unwrap()
        })
        .map(|goal| scrambler.deal(&goal).to_string())
        .collect();
    let [one, many] =
        ["1", "5"].map(|n| run(slide(&["solve", "--threads", n]), boards.join("\n")).out);
    assert_eq!(one, many);
    assert!(
        one.lines()
            .map(|line| line.rsplit_once("board=").unwrap().1)
            .eq(&boards)
    );
}

#[test]
fn each_reply_comes_without_waiting_for_more_boards() {
    let mut client = Client::new(slide(&[
        "solve", "--size", "2x3", "--goal", "first", "--by", "blank", "--format", "json",
    ]));
    let reply = r#"{"ok":true,"steps":2,"moves":1,"optimal":true,"bound":2,"path":"L2","board":[[1,2,0],[3,4,5]],"goal":"first"}"#;
    assert_eq!(client.ask("1 2 0 3 4 5\n"), reply);
    assert!(
        client
            .ask("1 2/3 0\n")
            .contains(r#""code":"bad-board","line":2"#)
    );
}

#[test]
fn the_effort_flags_reach_the_solver() {
    let board = "2 1 3 4/5 6 7 8/9 10 11 12/0 15 14 13";
    let is_optimal = |flags: &[&str]| {
        let run = run(slide(&[&["solve"], flags].concat()), board);
        run.out.contains("optimal=true")
    };
    let flags: [&[&str]; 4] = [&["--fast"], &["--time", "0"], &[], &["--optimal"]];
    assert_eq!(flags.map(is_optimal), [false, false, true, true]);
}

#[cfg(target_os = "linux")]
#[test]
fn workers_that_the_system_refuses_change_no_reply() {
    let script = "slide deal 3 --count 3000 --seed 1 | slide solve";
    let [free, capped] = ["", "ulimit -v 300000; export SLIDE_THREADS=256;"]
        .map(|cap| run(crate::shell(&format!("{cap} {script}")), ""));
    assert_eq!(free.out.lines().count(), 3000);
    assert!(
        capped.status == 0 && capped.out == free.out,
        "{}",
        capped.errors
    );
}

#[test]
fn a_deal_without_a_seed_starts_at_one_that_a_spreadsheet_keeps() {
    for _ in 0..4 {
        let dealt = run(slide(&["deal", "3", "--format", "json"]), "").out;
        let dealt: serde_json::Value = serde_json::from_str(&dealt).unwrap();
        assert!(dealt["seed"].to_string().len() <= 12 && dealt["seed"].is_u64());
    }
}
