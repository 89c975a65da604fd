//! Every example in the README and the manual is run.

use crate::{run, slide};

const README: &str = include_str!("../../README.md");
const PROTOCOL: &str = include_str!("../../protocol.md");
const RECORDS: &str = include_str!("../../docs/records.md");
const BENCHMARKS: &str = include_str!("../../docs/data-sets.md");
const PLAY: &str = include_str!("../../docs/play.md");

/// The blocks of code that are marked as `language`.
fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = [README, PROTOCOL, RECORDS, BENCHMARKS, PLAY]
        .into_iter()
        .flat_map(|page| page.split("```").skip(1).step_by(2));
    let blocks: Vec<_> = fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect();
    assert!(!blocks.is_empty());
    blocks
}

/// Compares line by line. A line of the manual that ends in `...` need only begin the same.
#[track_caller]
fn check(actual: &str, shown: &str) {
    let fits = |(actual, shown): (&str, &str)| match shown.strip_suffix("...") {
        Some(start) => actual.starts_with(start),
        None => actual == shown,
    };
    let same = actual.lines().count() == shown.lines().count()
        && actual.lines().zip(shown.lines()).all(fits);
    assert!(same, "the manual shows:\n{shown}\nbut it is:\n{actual}");
}

#[test]
fn sessions() {
    for block in blocks("text")
        .into_iter()
        .filter(|block| block.starts_with("> "))
    {
        let typed: Vec<_> = block
            .lines()
            .filter_map(|line| line.strip_prefix("> "))
            .collect();
        check(&run(slide(&["--echo"]), typed.join("\n")).out, block);
    }
}

#[cfg(unix)]
#[test]
fn shell_commands() {
    for block in blocks("console") {
        let (commands, output): (Vec<_>, Vec<_>) =
            block.lines().partition(|line| line.starts_with("$ "));
        let script: Vec<_> = commands.iter().map(|line| &line[2..]).collect();
        let (folder, mut shell) = (
            tempfile::tempdir().unwrap(),
            crate::shell(&script.join("\n")),
        );
        shell.current_dir(&folder);
        check(&run(shell, "").out, &output.join("\n"));
    }
}

#[test]
fn the_tables_of_board_forms() {
    let table = |page: &'static str| {
        let rows = page
            .lines()
            .skip_while(|line| !line.starts_with("| Form |"))
            .skip(2);
        rows.take_while(|line| line.starts_with('|'))
    };
    let mut examples = Vec::new();
    for row in [PROTOCOL, RECORDS].into_iter().flat_map(table) {
        let (_, cell) = row.trim_end_matches(" |").rsplit_once(" | ").unwrap();
        examples.extend(cell.split('`').skip(1).step_by(2));
    }
    assert!(examples.len() > 10);
    for example in examples {
        let file = example.replace('⏎', "\n").replace("\\|", "|");
        let out = run(slide(&["solve"]), file).out;
        assert!(
            out.lines().count() == 1 && out.split_whitespace().any(|it| it == "board=1,2/0,3"),
            "{example}: {out}"
        );
    }
}

#[test]
fn the_reference_has_every_command() {
    for verb in slide::Verb::all() {
        let has_row = |end| PROTOCOL.contains(&format!("\n| `{}{end}", verb.name()));
        assert!(has_row('`') || has_row(' '), "{}", verb.name());
    }
}
