//! The board that some cells of a record hold.

use std::borrow::Cow;

use super::names::Span;
use crate::notation::file::plain;
use crate::notation::file::queue::without_comment;
use crate::notation::scan::Scan;
use crate::notation::tiles::cell;
use crate::notation::words::{OPENERS, words_of};

/// The text of each column of one record.
pub type Cells<'a> = [Cow<'a, str>];

/// The cells of a span, so far as the record has them.
pub fn part<'a, 'b>(cells: &'a Cells<'b>, span: &Span) -> &'a Cells<'b> {
    &cells[span.start.min(cells.len())..span.end.min(cells.len())]
}

pub fn is_empty(text: &str) -> bool {
    text.trim().is_empty()
}

/// Whether it is what a spreadsheet, R or Python writes for a value that is missing.
pub fn is_missing(text: &str) -> bool {
    let text = text.trim().trim_matches(['"', '#', '<', '>']);
    (["na", "n/a", "nan", "none", "null"].iter()).any(|it| it.eq_ignore_ascii_case(text))
}

/// Whether a cell could be one of a board's: a tile, a letter or nothing.
pub fn is_tile(text: &str) -> bool {
    let text = text.trim();
    text.is_empty() || cell(text).is_some() || text.strip_suffix('.').and_then(cell).is_some()
}

/// Scans a whole board in one cell, a row in each, or a tile in each.
pub fn scan(cells: &Cells) -> Scan {
    let mut filled = cells.iter().filter(|text| !is_empty(text));
    match (filled.next(), filled.next()) {
        (Some(text), None) => scan_text(text),
        _ if cells.iter().any(|text| is_tile(text)) => {
            Scan::whole(without_comment(&cells.join(",")))
        }
        _ => Scan::whole(&cells.join("/")),
    }
}

fn scan_text(text: &str) -> Scan {
    if !text.contains('\n') {
        return Scan::whole(without_comment(text).trim_matches(' '));
    }
    let lines: Vec<_> = text.lines().map(without_comment).collect();
    // Where brackets mark the rows, a line may end anywhere.
    if text.contains(|c| OPENERS.contains(c)) {
        return Scan::whole(&lines.join(" "));
    }
    let rows = Scan::whole(&lines.join("\n"));
    let drawn = || plain::only_board(text).map(|board| Scan::whole(&board.to_string()));
    rows.board(None)
        .is_err()
        .then(drawn)
        .flatten()
        .unwrap_or(rows)
}

/// Whether a cell holds a board, maybe with a slip in it. Of the numbers that are one word, only
/// one of 9 or 16 digits passes: any other is more likely a count, a year or a seed.
pub fn resembles_a_board(text: &str) -> bool {
    if text.trim_start().starts_with('{') && text.contains(':') {
        return false;
    }
    let scan = scan_text(text);
    let is_number = words_of(text).nth(1).is_none();
    let is_board = scan.resembles_a_board() || scan.board(None).is_ok();
    is_board && (!is_number || matches!(scan.rows.concat().len(), 9 | 16))
}
