//! Telling a title from a board.

use super::id;
use super::source::ScannedLine;
use crate::notation::file::columns::Role;
use crate::notation::file::record::Side;
use crate::notation::scan::Scan;
use crate::notation::tiles::{run, tile};
use crate::notation::words::words_of;

/// Whether this is prose or a header row, and could not be a board with a slip in it.
pub fn is_title(text: &str) -> bool {
    let (mut names, mut numbers, mut prose) = (0, 0, false);
    for word in words_of(text) {
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        let letters = word.chars().filter(|c| c.is_alphabetic()).count();
        if digits > 0 && (tile(word).is_some() || (digits > 3 && digits + 1 >= word.len())) {
            numbers += 1;
        } else if tile(word).is_none() && word.starts_with(char::is_alphabetic) {
            names += 1;
            prose |= letters > 2;
        }
    }
    // Digits that are run together make one word of a whole board.
    let is_board = |text| Scan::part(text).board(None).is_ok();
    let holds_a_run = || {
        let rest = id::split(text).1;
        is_board(text) || (rest.trim().len() >= 9 && is_board(rest))
    };
    names > 0 && (numbers == 0 || (prose && numbers <= names.min(3))) && !holds_a_run()
}

/// Whether a line is the header of a lone column of boards. `Puzzle` is as likely a title, and
/// `start` a label.
pub fn is_header(text: &str) -> bool {
    let name = text.trim().trim_matches('"');
    Role::of(name) == Some(Role::Board) && Side::named_in(name).is_none()
}

/// Whether a line that looks like a title is a row like its neighbour: `x12` beside `345`.
pub fn is_row_like(line: &ScannedLine, neighbour: &ScannedLine) -> bool {
    let word = line.text.trim();
    let is_marked = word.starts_with(['x', 'X']) && run(word).is_some();
    is_marked && word.len() == neighbour.text.trim().len() && neighbour.words().count() == 1
}

/// Whether a first line that looks like a title is an id and a board like the `next`, as
/// `easy: 1203` is above `hard: 3120`. Above anything else it is a title with a year in it.
pub fn is_record_like(line: &ScannedLine, next: Option<&ScannedLine>) -> bool {
    let rest = id::split(&line.text).1.trim();
    let is_alike = |next: &ScannedLine| id::split(&next.text).1.trim().len() == rest.len();
    let is_run = run(rest).is_some() && (rest.len() >= 9 || Scan::part(rest).board(None).is_ok());
    is_run
        && next.is_none_or(|next| is_alike(next) && run(id::split(&next.text).1.trim()).is_some())
}
