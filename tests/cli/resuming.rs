//! `slide play` from one run to the next, in a pseudo-terminal.

use tempfile::{TempDir, tempdir};

use crate::file;
use crate::pty::Terminal;

fn play(data: &TempDir, flags: &str) -> Terminal {
    Terminal::open(&format!(
        "export SLIDE_DATA_DIR={:?}; slide play {flags}",
        data.path()
    ))
}

#[test]
fn a_game_survives_every_ending() {
    let (_file, board) = file("4 1 3/7 2 6/0 5 8");
    for ending in ["", "HUP", "KILL"] {
        let data = tempdir().unwrap();
        let mut first = play(&data, &format!("--board {board}"));
        first.press("", "lists the keys");
        first.press("\x1b[B\x1b[B\x1b[D", "Moves 3");
        first.wait_until(|screen| !screen.contains("0:00:00"));
        if ending.is_empty() {
            // The last move is still on its way when the game is left.
            first.press("ue", "");
        } else {
            first.press("u", "Moves 2");
            first.signal(ending);
        }
        first.child.wait().unwrap();

        let mut second = play(&data, "--resume");
        second.press("", "Moves 2");
        assert!(!second.parser.screen().contents().contains("0:00:00"));
        second.press("d\x1b[A\x1b[A\x1b[D", "No solution is shorter");
    }
}

#[test]
fn plain_play_offers_the_game_and_declining_loses_nothing() {
    let data = tempdir().unwrap();
    let mut first = play(&data, "--resume");
    first.press("", "There is no saved game");
    first.press("n3\r", "3x3");
    first.press("p", "Moves 1");
    first.press("\x03", "");
    assert_eq!(first.end(), 0);
    for (key, size) in [("?", "Shift-Tab"), ("\r", "D E  3x3")] {
        let mut later = play(&data, "");
        later.press("", "Resume your saved game?");
        later.press(key, size);
        later.press("\x03", "");
        assert_eq!(later.end(), 0);
    }
}

#[test]
fn games_that_were_replaced_just_before_the_end_are_all_offered() {
    for ending in ["q", "\x03", "TERM", "KILL"] {
        let data = tempdir().unwrap();
        let mut first = play(&data, "3 --metric moves");
        first.press("", "lists the keys");
        let two_games = "r\x1b[Bn5\rr\x1b[B\x1b[Bs";
        if ending.len() == 1 {
            first.press(&format!("{two_games}{ending}"), "");
        } else {
            first.press(&two_games[..two_games.len() - 1], "Moves 2");
            first.signal(ending);
        }
        first.child.wait().unwrap();

        let mut second = play(&data, "");
        second.press("", "5x5    last   moves       2");
        second.press("", "3x3    last   moves       1");
        second.press("\x1b[B\r", "in moves");
    }
}

#[test]
fn a_file_that_is_no_picture_is_refused_before_the_screen_opens() {
    // A PNG's header that claims 20,000 by 20,000 pixels, and the start of its data.
    let huge = tempfile::NamedTempFile::new().unwrap();
    let header =
        b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0N \0\0N \x01\0\0\0\0\xcb\x0b\x7b\x94\0\0\0\0IDAT";
    std::fs::write(&huge, header).unwrap();
    let (_file, text) = file("1 2/3 0");
    for (path, cause) in [
        (&*text, "neither a PNG"),
        ("/dev/zero", "not a file"),
        ("nowhere", "No such file"),
        (huge.path().to_str().unwrap(), "20000x20000"),
    ] {
        let mut terminal = play(&tempdir().unwrap(), &format!("--image {path}"));
        terminal.press("", cause);
        assert_eq!(terminal.end(), 2);
    }
}
