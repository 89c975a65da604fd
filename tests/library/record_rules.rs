//! The rules of reading records, on seeded random files of every kind.

use proptest::prelude::*;
use slide::records::{Record, RecordOptions};
use slide::{Board, Goal, RecordReader, Scrambler};

use crate::{seeded, size};

/// What comes before the records, the text of one, and what comes after.
type Form = (&'static str, fn(usize, &Board) -> String, &'static str);

fn flat(board: &Board, separator: &str) -> String {
    board.to_string().replace([',', '/'], separator)
}

fn grid(board: &Board) -> String {
    board.to_string().replace(',', " ").replace('/', "\n")
}

fn goal(number: usize) -> &'static str {
    ["first", "", "snail"][number % 3]
}

fn object(n: usize, board: &Board) -> String {
    format!(
        r#"{{"id": {n}, "board": [{}], "goal": "{}"}}"#,
        flat(board, ", "),
        goal(n)
    )
}

const FORMS: [Form; 12] = [
    ("", |n, it| object(n, it) + "\n", ""),
    ("[\n", |n, it| format!("  {},\n", object(n, it)), "]"),
    (
        "{\"goal\": \"first\", \"puzzles\": [\n",
        |n, it| format!("  {},\n", object(n, it)),
        "]}",
    ),
    (
        "id,board,goal\n",
        |n, it| format!("p{n},\"{it}\",{}\n", goal(n)),
        "",
    ),
    (
        "name\tstate\tnote\n",
        |n, it| format!("#{n}\t{}\tfine\n", flat(it, " ")),
        "",
    ),
    ("id,board\n", |n, it| format!("{n},\"{}\"\n", grid(it)), ""),
    ("", |n, it| format!("ok steps=1 board={it} id={n}\n"), ""),
    ("", |_, it| flat(it, " ") + "\n", ""),
    ("Goal: first\n", |n, it| format!("case {n}: {it}\n"), ""),
    ("", |_, it| grid(it) + "\n\n", ""),
    ("", |_, it| it.picture(), ""),
    ("", |n, it| format!("{},{}\n", 100 + n, flat(it, ",")), ""),
];

/// Boards near their goal, since those share rows and so are the easiest to confuse.
fn boards(side: usize, seed: u64) -> Vec<(usize, Board)> {
    let (goal, mut scrambler) = (
        Goal::Last.board(size(side, side)).unwrap(),
        Scrambler::new(seed),
    );
    (0..6)
        .map(|n| (n, scrambler.shuffle(&goal, &goal, Some(5 + 9 * n))))
        .collect()
}

fn read(form: Form, texts: &[String]) -> Vec<Record> {
    let file = [form.0, &texts.concat(), form.2].concat();
    let records = RecordReader::new(file.as_bytes(), RecordOptions::new()).unwrap();
    records.map(Result::unwrap).collect()
}

fn gist(record: &Record) -> String {
    format!(
        "{:?} {:?} {:?}",
        record.id,
        record.board.as_ref().map(Board::to_string),
        record.goal
    )
}

/// The last line that an error names.
fn last_line(record: &Record) -> u64 {
    let message = record.board.as_ref().unwrap_err().to_string();
    let named = message
        .strip_suffix(')')
        .and_then(|it| it.rsplit_once(" to ")?.1.parse().ok());
    named.unwrap_or(record.line)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_record_means_the_same_alone_and_in_any_order(
        form in 0..FORMS.len(),
        side in 3..6usize,
        seed: u64,
        order in Just(vec![0, 1, 2, 3, 4, 5]).prop_shuffle(),
    ) {
        let (form, boards) = (FORMS[form], boards(side, seed));
        let texts: Vec<_> = order.iter().map(|&it: &usize| form.1(it, &boards[it].1)).collect();
        let records = read(form, &texts);
        prop_assert_eq!(records.len(), texts.len());
        for ((record, text), &index) in records.iter().zip(&texts).zip(&order) {
            prop_assert_eq!(record.board.as_ref(), Ok(&boards[index].1));
            let alone: Vec<_> = read(form, std::slice::from_ref(text)).iter().map(gist).collect();
            prop_assert_eq!(alone, [gist(record)]);
        }
    }

    #[test]
    fn damage_to_one_record_changes_no_other_or_is_reported(
        form in 0..FORMS.len(),
        side in 3..6usize,
        seed: u64,
        victim in 0..6usize,
        (place, length) in (any::<prop::sample::Index>(), 0..12usize),
        junk in prop::sample::select(vec!["", "", "7", " ", ",", "\"", "[", "]", "{", "}", "\n", "oops", "\\", ":"]),
    ) {
        let (form, boards) = (FORMS[form], boards(side, seed));
        let mut texts: Vec<_> = boards.iter().map(|(n, board)| form.1(*n, board)).collect();
        let clean = read(form, &texts);
        let end = texts[victim].trim_end().len();
        let start = place.index(end);
        texts[victim].replace_range(start..end.min(start + length), junk);

        let records = read(form, &texts);
        let lines = |text: &str| text.matches('\n').count() as u64;
        let line_of = |index: usize| 1 + lines(form.0) + lines(&texts[..index].concat());
        let file = [form.0, &texts.concat(), form.2].concat();
        for index in (0..6).filter(|&it| it != victim) {
            let (own, wanted) = (line_of(index)..line_of(index + 1), gist(&clean[index]));
            let is_same = |it: &Record| own.contains(&it.line) && gist(it) == wanted;
            let is_named = |it: &Record| it.board.is_err() && it.line < own.start && own.start <= last_line(it);
            // The first record fixes the layout. By another one, the rest may be refused or lose their ids.
            let is_same_task = |it: &Record| (&it.board, &it.goal) == (&clean[index].board, &clean[index].goal);
            let is_laid_out = |it: &Record| victim == 0 && own.contains(&it.line) && (it.board.is_err() || is_same_task(it));
            prop_assert!(records.iter().any(|it| is_same(it) || is_named(it) || is_laid_out(it)), "{index} of\n{file}\n{records:#?}");
        }
        // Only the damaged record itself can have become another board, by losing whole rows, or its
        // 0, for which a gap may stand.
        let has_gap = !texts[victim].split_whitespace().any(|it| it == "0") && texts[victim].ends_with("\n\n");
        for record in records.iter().filter(|it| it.board.is_ok()) {
            let board = record.board.as_ref().unwrap();
            let is_own = (line_of(victim)..line_of(victim + 1)).contains(&record.line);
            let is_known = boards.iter().any(|it| it.1 == *board);
            prop_assert!(is_known || (is_own && (has_gap || board.size() != size(side, side))), "{board} in\n{file}");
        }
    }
}
