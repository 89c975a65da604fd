//! Paths as the manual shows them, and as people have written them.

use crate::{run, slide};

#[test]
fn the_table_of_path_forms() {
    let (_, table) = include_str!("../../protocol.md")
        .split_once("| A path may |")
        .unwrap();
    let rows = table.lines().skip(2).take_while(|row| row.starts_with('|'));
    let cells = rows.map(|row| row.rsplit_once(" | ").unwrap().1);
    let examples: Vec<_> = cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .collect();
    assert!(examples.len() > 8);
    for example in examples {
        let script = format!("load 4 1 3/7 2 6/0 5 8\napply {example}\nhistory");
        assert!(
            run(slide(&[]), script).out.contains(" path=DDL "),
            "{example}"
        );
    }
}

#[test]
fn paths_from_the_wild() {
    for (name, last) in [
        ("boxed", "steps=1 solved=true"),
        ("prime", "err syntax line 2:"),
        ("separators", "steps=5 solved=true"),
        ("tile-numbers", "steps=7 solved=true"),
    ] {
        let script = format!(
            "{}/tests/cli/paths/path-{name}.txt",
            env!("CARGO_MANIFEST_DIR")
        );
        let out = run(slide(&[&script]), "").out;
        assert!(out.lines().nth(1).unwrap().contains(last), "{out}");
    }
}
