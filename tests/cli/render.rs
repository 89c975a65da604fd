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
