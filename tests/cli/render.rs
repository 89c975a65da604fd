//! `slide render`.

use crate::{run, slide};

const BOARD: &str = "1 2 3/0 4 5";

fn render(flags: &[&str]) -> String {
    let run = run(slide(&[&["render"], flags].concat()), BOARD);
    assert_eq!((run.status, &*run.errors), (0, ""));
    run.out
}

#[test]
fn a_still_board_and_a_path() {
    insta::assert_snapshot!(render(&["--goal", "first"]) + &render(&["--path", "DL2"]));
}

#[test]
fn every_way_to_give_the_path_draws_the_same() {
    let solved = render(&["--solve"]);
    for flags in [
        &["--path", "L2"][..],
        &["--path", "5"],
        &["--path", "R2", "--by", "blank"],
        &["--path", "2,3", "--by", "cell"],
    ] {
        assert_eq!(render(flags), solved, "{flags:?}");
    }
    assert!(solved.contains("<animateTransform") && !render(&[]).contains("<animate"));
}

/// The colour of each tile, in reading order.
fn fills(svg: &str) -> Vec<&str> {
    let tiles = svg.lines().filter(|line| line.starts_with("<g "));
    tiles.map(|line| line.split('"').nth(3).unwrap()).collect()
}

#[test]
fn tiles_are_coloured_by_the_scheme() {
    assert_eq!(render(&["--scheme", "home"]), render(&[]));
    for (scheme, expected) in [
        ("home", "aaabb"),
        ("none", "aaaaa"),
        ("rows", "aaabb"),
        ("columns", "abcab"),
        ("x,y,y/y,x,z", "abbba"),
        ("2", "abaaa"),
    ] {
        let svg = render(&["--scheme", scheme, "--solve"]);
        let mut distinct = Vec::new();
        let letters = fills(&svg).into_iter().map(|fill| {
            distinct.extend((!distinct.contains(&fill)).then_some(fill));
            char::from(b'a' + distinct.iter().position(|&it| it == fill).unwrap() as u8)
        });
        assert_eq!(String::from_iter(letters), expected, "{scheme}");
        assert_eq!(svg.contains("<animate "), scheme == "home", "{scheme}");
    }
}

#[test]
fn what_cannot_be_drawn_writes_nothing_and_says_why() {
    let long = run(slide(&["--size", "100", "-c", "history"]), "").out;
    let large = long.split([' ', '=']).nth(2).unwrap();
    let first_path = "R99D99L99U99".repeat(1000);
    for (flags, board, cause) in [
        (&["--path", "LLL"][..], BOARD, "move 3 of the path"),
        (&["--path", "L'"], BOARD, "apostrophe"),
        (&["--solve"], "2 1/3 0", "no moves lead"),
        (&["--goal", "1 2/3 0"], BOARD, "2x2"),
        (&[], "1 2/3 0\n1 2/0 3", "more than one board"),
        (&[], "", "no board"),
        (&["--scheme", "a,a/b,b"], BOARD, "the target is 2x2"),
        (&["--scheme", "plaid"], BOARD, "home or none"),
        (
            &["--path", &first_path],
            &slide::Goal::Last
                .board("100".parse().unwrap())
                .unwrap()
                .to_string(),
            "8 MiB",
        ),
    ] {
        let run = run(slide(&[&["render"], flags].concat()), board);
        assert!(
            run.status == 2 && run.out.is_empty() && run.errors.contains(cause),
            "{cause}: {}",
            run.errors
        );
    }
    assert_eq!(run(slide(&["render"]), large).status, 0);
}
