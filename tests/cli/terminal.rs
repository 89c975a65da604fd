//! The prompt and the full screen, in a pseudo-terminal.

use std::io::{BufReader, Read};

use portable_pty::{PtySize, native_pty_system};

use crate::pty::{Terminal, command};
use crate::{eventually, file};

const LONG_BATCH: &str = "slide deal 4 --count 1000000000 --depth 30 > /dev/null";

#[test]
fn the_prompt_edits_completes_remembers_and_leaves() {
    let mut terminal = Terminal::open("slide --seed 42");
    terminal.enter("", "*  2 *  4 * 11 *  1 *");
    terminal.press("quit", "slide> quit");
    terminal.enter("\x03", "slide> quit");
    terminal.enter("shwo\r", "did you mean `show`?");
    terminal.press("rese\t", "slide> reset");
    terminal.enter("\r", "*  1 *  2 *  3 *  4 *");
    terminal.enter("right\r\x1b[A\r", "2 moves so far");
    terminal.enter("4 4 left\r", "Congratulations");
    terminal.press("\x04", "");
    assert_eq!(terminal.end(), 0, "a mistake that was typed is no failure");
}

#[test]
fn tiles_have_colour_unless_asked_not_to() {
    let (_file, board) = file("1 2/0 3");
    for (setting, is_coloured) in [
        ("NO_COLOR=", true),
        ("NO_COLOR=1", false),
        ("CLICOLOR=0", false),
        ("CLICOLOR=0 CLICOLOR_FORCE=1", true),
    ] {
        for (mode, tile) in [("", "2 *"), ("play", "3")] {
            let mut terminal =
                Terminal::open(&format!("export {setting}; slide {mode} --board {board}"));
            terminal.wait_until(|screen| {
                screen.contains("Try also") || screen.contains("lists the keys")
            });
            let (x, y) = terminal.find(tile);
            let colour = terminal.parser.screen().cell(y, x).unwrap().fgcolor();
            assert_eq!(
                colour != vt100::Color::Default,
                is_coloured,
                "{setting} {mode}"
            );
        }
    }
}

#[test]
fn ctrl_c_stops_a_search_and_keeps_the_game() {
    // With no tables yet, the deal below lasts long enough to be stopped.
    let cache = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(&format!(
        "export SLIDE_CACHE_DIR={:?}; slide --size 7 --seed 1",
        cache.path()
    ));
    terminal.enter("", "Try also");
    terminal.press("solve optimal\r", "shortest is");
    terminal.enter("\x03", "A solution of");
    terminal.wait_until(|screen| !screen.contains("shortest is"));
    terminal.press("solve optimal metric=moves\r", "shortest is");
    terminal.press("", " moves");
    terminal.enter("\x03", "moves (none has fewer");
    terminal.press("new 4 1 goal=snail depth=60 progress=0.05\r", "# progress");
    terminal.enter("\x03", "Stopped before");
    terminal.enter("expect size=7 moves=0\r", "As expected");
}

#[test]
fn a_whole_game_by_mouse_and_by_keys() {
    let (_file, board) = file("4 1 3/7 2 6/0 5 8");
    let mut terminal = Terminal::open(&format!("slide play --board {board}"));
    terminal.press("", "lists the keys");
    terminal.press(&terminal.drag(" 4 ", " 7 "), "Moves 1   Steps 2");
    terminal.press("\x1b[D\x1b[A", "Moves 3");
    terminal.press("h", "Slide 5 up");
    terminal.press(&terminal.drag(" 5↑", " 5↑"), "Moves 4");
    terminal.press(&terminal.drag("Start", "Start"), "Moves 0");
    terminal.press("u", "Moves 4");
    terminal.press("\x1b[D", "No solution is shorter");
    terminal.press("e", "");
    assert_eq!(terminal.end(), 0);
}

#[test]
fn the_screen_follows_a_resize_and_answers_during_a_search() {
    let mut terminal = Terminal::open("slide play 12");
    terminal.press("", "lists the keys");
    terminal.press("h?", "Shift-Tab");
    let narrow = PtySize {
        cols: 60,
        ..PtySize::default()
    };
    terminal.master.resize(narrow).unwrap();
    terminal.press("", "needs a window of 71 columns");
    terminal.press("\x03", "");
    assert_eq!(terminal.end(), 0);
}

#[test]
fn a_key_that_arrives_with_a_resize_is_not_missed() {
    let mut terminal = Terminal::open("slide play");
    terminal.press("", "lists the keys");
    for (cols, keys, text) in [(70, "?", "Shift-Tab"), (80, "?r", "Moves 0")].repeat(50) {
        let size = PtySize {
            cols,
            ..PtySize::default()
        };
        terminal.master.resize(size).unwrap();
        terminal.press(keys, text);
        terminal.wait_until(|screen| screen.contains("Shift-Tab") == (keys == "?"));
    }
}

#[test]
fn a_signal_restores_the_terminal() {
    let mut terminal = Terminal::open("slide play 3 --depth 4");
    terminal.press("", "lists the keys");
    terminal.press("p", "Solved in 4 moves");
    terminal.signal("TERM");
    assert_eq!(terminal.end(), 143);

    for signal in ["TERM", "HUP", "QUIT"] {
        let mut terminal = Terminal::open("ulimit -c 0; slide");
        terminal.enter("", "Try also");
        assert!(terminal.is_raw());
        terminal.signal(signal);
        assert_ne!(terminal.end(), 0);
    }
}

#[test]
fn under_a_shell_the_screen_is_suspended_and_comes_back() {
    let suspended = "echo Suspended; read key; fg";
    let mut terminal = Terminal::open(&format!("set -m; (slide play); {suspended}; {suspended}"));
    for by_key in [true, false] {
        terminal.press("", "lists the keys");
        let job = terminal.master.process_group_leader().unwrap();
        match by_key {
            true => terminal.press("\x1a", ""),
            false => crate::kill(job as u32, "TSTP"),
        }
        let times = if by_key { 1 } else { 2 };
        terminal.wait_until(|screen| screen.matches("Suspended").count() == times);
        terminal.assert_restored();
        terminal.press("\r", "");
    }
    terminal.press("", "lists the keys");
    terminal.press("?", "Shift-Tab");
    terminal.press("\x03", "");
    assert_eq!(terminal.end(), 0);
}

#[test]
fn with_no_shell_to_continue_it_ctrl_z_leaves_the_screen_running() {
    let mut terminal = Terminal::open("slide play");
    for _ in 0..2 {
        terminal.press("", "lists the keys");
        // The screen is drawn whole when it comes back, and only then.
        terminal.parser.process(b"\x1b[2J");
        terminal.press("\x1a", "S L I D E");
    }
    terminal.press("?", "Shift-Tab");
    terminal.press("\x03", "");
    assert_eq!(terminal.end(), 0);
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let mut batch = Terminal::open(&format!("trap '' INT; {LONG_BATCH}"));
    batch.press("", " done; ");
    batch.signal("INT");
    batch.signal("TERM");
    let status = batch.child.wait().unwrap();
    assert!(
        status.signal().unwrap().starts_with("Terminated"),
        "{status}"
    );

    for (command, start, keys, text) in [
        ("slide play", "lists the keys", "?", "Shift-Tab"),
        ("slide", "slide>", "solved?\r", "Not yet"),
    ] {
        let mut terminal = Terminal::open(&format!("trap '' HUP QUIT TERM; {command}"));
        terminal.press("", start);
        for signal in ["HUP", "QUIT", "TERM"] {
            terminal.signal(signal);
        }
        terminal.press(keys, text);
        terminal.signal("KILL");
    }
}

#[test]
fn closing_the_terminal_ends_the_screen_with_status_129() {
    let (_file, solved) = file("1 2/3 0");
    // In the second, the signal goes to a shell that ignores it, and no clock wakes the screen.
    for line in [
        "slide play".to_owned(),
        format!("trap '' HUP; (slide play --board {solved}); exit $?"),
    ] {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let data = tempfile::tempdir().unwrap();
        let mut child = pty.slave.spawn_command(command(&line, &data)).unwrap();
        let output = BufReader::new(pty.master.try_clone_reader().unwrap());
        assert!(
            output.bytes().map(Result::unwrap).any(|byte| byte == b'M'),
            "Moves"
        );
        drop(pty);
        assert_eq!(
            eventually(|| child.try_wait().unwrap()).exit_code(),
            129,
            "{line}"
        );
    }
}

#[test]
fn a_dumb_terminal_is_pointed_to_the_prompt() {
    let mut terminal = Terminal::open("export TERM=dumb; slide play");
    terminal.press("", "has a prompt");
    assert_eq!(terminal.end(), 2);
}

#[test]
fn a_long_batch_shows_a_bar_that_ctrl_c_takes_away() {
    let mut terminal = Terminal::open(LONG_BATCH);
    terminal.wait_until(|screen| screen.contains("0% ") && screen.contains(" done; "));
    terminal.press("\x03", "");
    terminal.wait_until(|screen| !screen.contains(" done; "));
    assert_ne!(terminal.end(), 0);
}
