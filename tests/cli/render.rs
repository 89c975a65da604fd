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
    assert_eq!(render(&["--scheme", "none"]), render(&[]));
    assert_eq!(
        render(&["--scheme", "home", "--solve"]),
        render(&["--solve"])
    );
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
        (&["--format", "png", "--solve"], BOARD, "a PNG is still"),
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

#[test]
fn each_record_gets_a_file_and_none_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |records: &str| {
        let mut command = slide(&[
            "render", "--format", "png", "--output", "out", "--keep", "file",
        ]);
        command.current_dir(&folder);
        run(command, format!("id,board,file\n{records}"))
    };
    let records = "../a,1 2 3 4/5 6 7 8/9 10 0 11,x\nb,oops,y\nc,1203,z\n";
    let first = draw(records);
    let replies: Vec<_> = first.out.lines().collect();
    let file = std::path::Path::new("out").join("000003.png");
    assert_eq!(
        replies[2],
        format!("ok board=1,2/0,3 id=c kept_file=z file={}", file.display())
    );
    assert!(first.status == 1 && replies[1].starts_with("err bad-board line 3: id=b"));
    assert_eq!(draw(records).out, first.out);
    let other = draw("a,1230,x\n");
    assert!(
        other.status == 2 && other.errors.contains("another picture"),
        "{other:?}"
    );

    // The picture has every digit, and is the same on every machine.
    let out = folder.path().join("out");
    assert_eq!(std::fs::read_dir(&out).unwrap().count(), 2);
    insta::assert_binary_snapshot!(".png", std::fs::read(out.join("000001.png")).unwrap());
}
