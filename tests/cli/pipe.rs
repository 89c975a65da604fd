//! The protocol through pipes and files: flags, statuses, flushing and limits.

use crate::{Client, file, run, slide};

const ONE_STEP: &str = "load 1 2/0 3\n";

#[test]
fn each_reply_arrives_before_the_next_command_is_sent() {
    let mut client = Client::new(slide(&[]));
    assert!(client.ask(b"\xff\n").starts_with("err syntax line 1:"));
    assert_eq!(client.ask("# no reply\n\nsolved?\nsolv"), "ok solved=false");
    assert_eq!(client.ask("ed?\r\n"), "ok solved=false");
    assert_eq!(Client::new(slide(&[])).ask("q\n"), "ok");

    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let mut client = Client::new(slide(&[]));
    assert_eq!(client.ask(utf16("\u{feff}solved?\r\n")), "ok solved=false");
    assert_eq!(client.ask(utf16("q\n")), "ok");
}

#[test]
fn replies_are_flushed_before_a_search() {
    let mut client = Client::new(slide(&["--size", "9"]));
    assert_eq!(
        client.ask("solved?\nsolve optimal\nquit\n"),
        "ok solved=false"
    );
}

#[test]
fn replies_end_in_lf_and_echo_cannot_forge_one() {
    let run = run(
        slide(&["--echo"]),
        "solved? \r\n\r\n#\rok\x1b[0m\u{2028}\tx\nquit\nshow",
    );
    assert_eq!(
        run.out,
        "> solved?\nok solved=false\n>\n> #\\rok\\u{1b}[0m\\u{2028}\tx\n> quit\nok\n"
    );
}

#[test]
fn an_err_gives_status_1_and_bail_stops_there() {
    for (flags, replies) in [(&[][..], 3), (&["--bail"], 2)] {
        let run = run(slide(flags), "reset\nundo\nsolved?\n");
        assert_eq!(
            (run.status, run.out.lines().count(), &*run.errors),
            (1, replies, "")
        );
    }
}

#[test]
fn scripts_share_a_game_and_count_their_own_lines() {
    let ((_first, first), (_last, last)) = (file(ONE_STEP), file("\nexpect solved=false"));
    let run = run(slide(&[&first, "-", &last]), "left\n");
    assert!(
        run.out
            .lines()
            .nth(2)
            .unwrap()
            .starts_with("err mismatch line 2:"),
        "{run:?}"
    );
    assert!(run.out.ends_with(&format!("(in {last:?})\n")), "{run:?}");
}

#[test]
fn flags_set_the_first_game() {
    let history = |flags: &[&str]| run(slide(flags), "history\n").out;
    let seeded = history(&["--size", "2x3", "--seed", "7", "--goal", "first"]);
    assert_eq!(
        seeded,
        "ok start=4,3,0/2,1,5 goal=0,1,2/3,4,5 path= redo=\n"
    );
    assert_eq!(history(&["--seed", "7", "--goal", "0 1 2/3 4 5"]), seeded);
    let (_board, board) = file("2 3\n4 3 0\n2 1 5\n");
    assert_eq!(history(&["--board", &board, "--goal", "first"]), seeded);
    let near = run(slide(&["-c", "new 3 7 depth=6", "-c", "history"]), "").out;
    assert!(near.ends_with(&history(&["--size", "3", "--seed", "7", "--depth", "6"])));
    assert_ne!(history(&[]), history(&[]));
}

#[test]
fn a_wrong_flag_or_file_gives_status_2_and_its_cause() {
    let files = ["1 2\n3 3", "1230\n1203\n", "", "1230"].map(file);
    for (args, cause) in [
        (&["--size", "1"][..], "2 to 100"),
        (&["--seed", "9007199254740992"], "--seed"),
        (&["--goal", "sideways"], "`sideways`"),
        (&["--size", "3", "--goal", "1,2/3,0"], "the goal is 2x2"),
        (&["--echo", "--format", "json"], "--echo"),
        (&["no-such-script"], "cannot read \"no-such-script\""),
        (&["sovle"], "neither a file nor a subcommand"),
        (&["."], "cannot read \".\""),
        (&["--board", &files[0].1], "line 1: tile 3 is repeated"),
        (&["--board", &files[1].1], "more than one board"),
        (&["--board", &files[2].1], "no board"),
        (&["--board", &files[3].1, "--size", "3"], "3x3 has 9 cells"),
        (&["solve", "--fast", "--optimal"], "--optimal"),
        (&["solve", "--time", "nan"], "seconds"),
        (&["solve", "--threads", "0"], "--threads"),
        (&["solve", "no-such-file"], "cannot read"),
        (&["play"], "needs a terminal"),
        (&["--seed", "1", "play"], "needs a terminal"),
        (&["--echo", "solve"], "'--echo'"),
        (&["--depth", "99"], "from 1 to 60"),
        (&["--depth", "1", "--board", &files[3].1], "leave one out"),
        (&["-c", "show", "script"], "cannot be used with"),
    ] {
        let run = run(slide(args), "");
        assert!(
            run.status == 2 && run.out.is_empty() && run.errors.contains(cause),
            "{args:?}: {run:?}"
        );
    }
}

#[test]
fn until_solved_ends_with_a_message_either_way() {
    let play = |flags: &[&str], moves: &str| {
        let run = run(
            slide(&[&["--until-solved"], flags].concat()),
            ONE_STEP.to_owned() + moves,
        );
        (run.status, run.out.lines().last().unwrap().to_owned())
    };
    let (won, lost) = (
        "The puzzle is solved. Thanks for playing!",
        "The game ends without a win. Better luck next time!",
    );
    assert_eq!(play(&[], "up\n2 2 left\nright\n"), (0, won.into()));
    assert_eq!(play(&[], "quit\nleft\n"), (1, lost.into()));
    assert_eq!(play(&[], "reset\n"), (1, lost.into()));
    assert_eq!(play(&[], "reset\nr\nundo\n"), (1, lost.into()));
    assert_eq!(play(&[], "try left\n"), (0, won.into()));
    assert_eq!(play(&["--format", "line"], "left"), (0, format!("# {won}")));
    assert_eq!(
        play(&["--format", "json"], ""),
        (1, format!(r#"{{"text":"{lost}"}}"#))
    );
}

#[test]
fn completions_serve_three_shells() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            run(slide(&["completions", shell]), "")
                .out
                .contains("until-solved")
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn outsized_input_is_refused_under_a_memory_cap() {
    let script = r#"
        many() { head -c "$1" /dev/zero | tr '\0' "$2"; }
        {
            head -c 1000000000 /dev/zero; echo
            printf 'new '; many 10000 9; echo
            printf 'load '; many 1000000 '['; echo
            printf 'load '; many 16000000 ,; echo 1
            printf 'apply '; many 16000000 R; echo
            printf 'new 101\nshuffle 100000001\napply R99999999999999999999\nsolved?\n'
        } | (ulimit -v 262144; slide) | cut -d' ' -f2 | xargs"#;
    let codes = "limit limit bad-board limit limit limit limit limit solved=false\n";
    assert_eq!(run(crate::shell(script), "").out, codes);
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    for pipeline in ["yes show | slide", "yes 1230 | slide solve"] {
        let closed = run(
            crate::shell(&format!("({pipeline}; echo $? >&2) | head -1")),
            "",
        );
        assert_eq!(closed.errors, "0\n");
        let full = run(crate::shell(&format!("{pipeline} > /dev/full")), "");
        assert!(
            full.status == 2 && full.errors.contains("No space left"),
            "{full:?}"
        );
    }
}

#[test]
fn the_help_of_a_subcommand_begins_with_what_it_does() {
    let list = run(slide(&["--help"]), "").out;
    for name in ["solve", "hint", "review", "deal", "play", "render"] {
        let help = run(slide(&[name, "--help"]), "").out;
        assert!(list.contains(help.lines().next().unwrap()), "{help}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn help_and_the_like_fail_if_they_cannot_be_written() {
    for args in [
        "--help",
        "-h",
        "--version",
        "help play",
        "solve --help",
        "--fast solve --help",
        "man",
        "completions bash",
        "tables list",
        "render",
    ] {
        let full = run(crate::shell(&format!("slide {args} > /dev/full")), "1230");
        assert!(
            full.status == 2 && full.errors.contains("No space left"),
            "{args}: {full:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_the_system_refuses_change_no_answer() {
    let script = "printf 'new 10 1\\nsolve\\nnew 4 3 depth=60\\nsolve\\n' | slide";
    let [free, capped] = ["", "ulimit -v 300000; export SLIDE_THREADS=256;"]
        .map(|cap| run(crate::shell(&format!("{cap} {script}")), ""));
    assert_eq!((capped.status, &capped.out), (0, &free.out), "{capped:?}");
}

#[test]
fn flags_may_come_before_a_subcommand_that_is_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let json = |more: &[&str]| {
        let mut command = slide(&[&["--format", "json", "solve"], more].concat());
        command.current_dir(&folder);
        run(command, "1 2/0 3").out
    };
    assert!(json(&[]).contains(r#""path":"L""#) && json(&["--fast", "-"]) == json(&[]));
    std::fs::write(folder.path().join("solve"), "quit").unwrap();
    assert_eq!(json(&[]), "{\"ok\":true}\n");
}

#[test]
fn try_neither_bails_nor_sets_the_status() {
    let run = run(
        slide(&["--bail"]),
        "try undo\nexpect reply err=nothing-to-do\ntry quit\nshow",
    );
    assert_eq!(
        (run.status, &*run.out),
        (0, "ok err=nothing-to-do\nok\nok err=\n")
    );
}

#[test]
fn with_board_adds_it_to_every_move() {
    let script = ONE_STEP.to_owned() + "move 3\nundo\nredo\napply R\nclick 3";
    let out = run(slide(&["--with-board"]), script).out;
    let boards = out
        .lines()
        .map(|line| line.rsplit_once(" board=").unwrap().1);
    assert!(boards.eq(["1,2/0,3", "1,2/3,0"].repeat(3)), "{out}");
}

#[test]
fn colour_can_be_forced_on_a_pipe() {
    let is_coloured = |no_color| {
        let mut command = slide(&["--format", "human"]);
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        run(command, "").out.contains('\x1b')
    };
    assert_eq!(["", "1"].map(is_coloured), [true, false]);
}
