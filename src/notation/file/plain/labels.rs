//! A grid whose rows have labels that count (`R0`, `A`, `1`), perhaps under the columns' numbers.

use std::collections::HashSet;
use std::io::{self, Read};

use super::grouping::{Outcome, adds_to};
use super::source::{ScannedLine, Source};
use super::{grid, id};
use crate::notation::scan::Scan;
use crate::notation::words::count_up;
use crate::puzzle::Size;

/// A row without its label.
struct LabelledRow {
    /// What the label counts: its number, or its letter's code.
    ordinal: u32,
    /// The label is a number alone, so it could be a tile.
    is_bare: bool,
    rest: ScannedLine,
}

/// Reads the labelled grid that begins with `first`, if one does.
pub fn read<R: Read>(
    first: &ScannedLine,
    source: &mut Source<R>,
    size: Option<Size>,
) -> io::Result<Option<Outcome>> {
    let as_row = LabelledRow::of(first).map(|row| vec![row]);
    let as_column_numbers = count_up(first.scan.numbers()).then(Vec::new);
    for mut rows in [as_row, as_column_numbers].into_iter().flatten() {
        let count = gather(&mut rows, source)?;
        let [top, _, ..] = &rows[..] else { continue };
        let outcome = grid::board(rows.iter().map(|row| &row.rest), size);
        // Numbers are labels only if the grid is a board without them, and so none with them.
        if !top.is_bare || (top.ordinal <= 1 && outcome.is_ok()) {
            source.consume(count);
            return Ok(Some(outcome));
        }
    }
    Ok(None)
}

/// Adds the next lines while their labels count on and their tiles are new. Returns how many.
fn gather<R: Read>(rows: &mut Vec<LabelledRow>, source: &mut Source<R>) -> io::Result<usize> {
    let mut seen: HashSet<_> = rows
        .iter()
        .flat_map(|row| row.rest.scan.numbers())
        .collect();
    let mut count = 0;
    while count <= Size::MAX_SIDE
        && let Some(next) = source.peek(count)?.and_then(LabelledRow::of)
        && rows.last().is_none_or(|last| last.is_above(&next))
        && adds_to(&seen, &next.rest.scan)
    {
        seen.extend(next.rest.scan.numbers());
        rows.push(next);
        count += 1;
    }
    Ok(count)
}

impl LabelledRow {
    fn of(line: &ScannedLine) -> Option<Self> {
        let start = line.text.trim_start_matches([' ', '|', '│']);
        let is_word = start
            .get(..4)
            .is_some_and(|word| word.eq_ignore_ascii_case("row "));
        let (label, rest) = id::split(&start[if is_word { 4 } else { 0 }..]);
        let digits = label.trim_start_matches(char::is_alphabetic);
        let ordinal = digits
            .parse()
            .ok()
            .or(label.parse::<char>().ok().map(u32::from))?;
        // Spaces in the label's place keep the columns lined up.
        let indent = line.text[..line.text.len() - rest.len()].chars().count();
        let rest = ScannedLine {
            text: " ".repeat(indent) + rest,
            scan: Scan::part(rest),
            ..*line
        };
        (rest.scan.rows.len() == 1).then(|| Self {
            ordinal,
            is_bare: digits == label && id::split_at_colon(start).is_none() && !is_word,
            rest,
        })
    }

    fn is_above(&self, next: &Self) -> bool {
        let width = |row: &Self| row.rest.scan.rows[0].len();
        self.ordinal.checked_add(1) == Some(next.ordinal) && width(self).abs_diff(width(next)) <= 1
    }
}
