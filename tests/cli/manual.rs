//! Every example in the README and the manual is run.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{run, slide};

const PROTOCOL: &str = include_str!("../../protocol.md");
const BOARD_FILES: &str = include_str!("../../docs/board-files.md");

/// Each page, and its text.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root.to_owned(), root.join("docs")].map(|it| fs::read_dir(it).unwrap());
    let paths = files.into_iter().flatten().map(|it| it.unwrap().path());
    let pages = paths.filter(|path| path.extension() == Some("md".as_ref()));
    pages
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// The blocks of code that are marked as `language`.
fn blocks(language: &str) -> Vec<String> {
    let pages = pages();
    let fenced = pages
        .iter()
        .flat_map(|(_, page)| page.split("```").skip(1).step_by(2));
    let blocks: Vec<_> = fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .map(str::to_owned)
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
        check(&run(slide(&["--echo"]), typed.join("\n")).out, &block);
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

/// The code in the last column of the table whose first heading is `heading`.
fn examples(page: &'static str, heading: &str) -> Vec<&'static str> {
    let start = format!("| {heading} |");
    let rows = page.lines().skip_while(|line| !line.starts_with(&start));
    let rows = rows.skip(2).take_while(|line| line.starts_with('|'));
    let cells = rows.map(|row| row.trim_end_matches(" |").rsplit_once(" | ").unwrap().1);
    let examples: Vec<_> = cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .collect();
    assert!(examples.len() > 3, "{heading}");
    examples
}

#[test]
fn the_tables_of_board_forms() {
    for example in [PROTOCOL, BOARD_FILES]
        .map(|page| examples(page, "Form"))
        .concat()
    {
        let file = example.replace('⏎', "\n").replace("\\|", "|");
        let out = run(slide(&["solve"]), file).out;
        assert!(
            out.lines().count() == 1 && out.split_whitespace().any(|it| it == "board=1,2/0,3"),
            "{example}: {out}"
        );
    }
}

#[test]
fn the_tables_of_paths() {
    let free = examples(PROTOCOL, "A path may")
        .into_iter()
        .map(String::from);
    let styles = examples(PROTOCOL, "`by=`").into_iter();
    let styled = (styles.zip(["tiles", "blank", "number", "cell"]))
        .map(|(path, by)| format!("{path} by={by}"));
    for path in free.chain(styled) {
        let script =
            format!("load 4 1 3/7 2 6/0 5 8\napply {path}\nexpect board=1,0,3/4,2,6/7,5,8");
        let run = run(slide(&[]), script);
        assert_eq!(run.status, 0, "{path}: {run:?}");
    }
}

/// The lines of the `sh` blocks that hold `words`.
#[cfg(unix)]
fn shell_lines(words: &str) -> Vec<String> {
    let all = blocks("sh").concat();
    let lines: Vec<_> = (all.lines().filter(|it| it.contains(words)).map(Into::into)).collect();
    assert!(!lines.is_empty());
    lines
}

#[cfg(unix)]
#[test]
fn the_ways_to_start_the_full_screen() {
    let folder = tempfile::tempdir().unwrap();
    let photo = image::RgbImage::new(64, 64);
    photo.save(folder.path().join("holiday.jpg")).unwrap();
    for line in shell_lines("slide play") {
        let mut terminal = crate::pty::Terminal::open(&format!("cd {:?} && {line}", folder.path()));
        terminal.wait_until(|screen| screen.contains("Moves 0"));
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_ways_to_share_a_file_out() {
    let deal = "slide deal 3 --count 2500 --seed 1 --format";
    let files = format!(
        "{deal} json > boards.jsonl; {deal} csv > boards.csv; \
        {deal} line | sed 's/.*board=//' > boards.txt"
    );
    for line in shell_lines("parallel --pipe") {
        let (folder, mut shell) = (
            tempfile::tempdir().unwrap(),
            crate::shell(&format!("{files}\n{line}")),
        );
        shell.current_dir(&folder).env("HOME", folder.path());
        let run = run(shell, "");
        let proved = run.out.lines().filter(|it| it.contains("optimal=true"));
        assert_eq!((run.status, proved.count()), (0, 2500), "{line}");
    }
}

#[test]
fn the_reference_has_every_command() {
    for verb in slide::protocol::Verb::all() {
        let has_row = |end| PROTOCOL.contains(&format!("\n| `{}{end}", verb.name()));
        assert!(has_row('`') || has_row(' '), "{}", verb.name());
    }
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |line: &str| {
        let heading = line.strip_prefix('#')?.trim_start_matches(['#', ' ']);
        let kept = heading.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
        Some(kept.to_lowercase().replace(' ', "-"))
    };
    for (path, page) in pages() {
        let links = page
            .split("](")
            .skip(1)
            .filter_map(|it| Some(it.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            let has_part = |text: String| text.lines().filter_map(anchor).any(|it| it == part);
            let is_there = target.exists()
                && (part.is_empty() || fs::read_to_string(&target).is_ok_and(has_part));
            assert!(is_there, "{path:?} links to {link}");
        }
    }
}

#[test]
fn the_pages_the_completions_and_the_man_page_have_every_subcommand_and_flag() {
    let out = |args: &[&str]| run(slide(args), "").out;
    let mut texts: Vec<_> = ["bash", "zsh", "fish"]
        .map(|it| out(&["completions", it]))
        .into();
    texts.push(out(&["man"]).replace("\\-", "-"));
    texts.push(pages().into_iter().map(|(_, page)| page).collect());
    for name in crate::subcommands_and_flags() {
        // Fish has `-l name` for `--name`.
        let spellings = [name.clone(), name.replace("--", "-l ")];
        let missing = texts
            .iter()
            .position(|text| !spellings.iter().any(|it| text.contains(it)));
        assert!(
            missing.is_none() || name == "--help",
            "{name} in text {missing:?}"
        );
    }
}
