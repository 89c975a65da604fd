//! JSON Lines, one object, or a list of objects or of boards, however it is laid out.

use std::collections::HashSet;
use std::io::Write;

use tempfile::SpooledTempFile;

use super::cells;
use super::document::Document;
use super::error::RecordError;
use super::frame::{self, Value, next_mark};
use super::input::{AnyInput, LONGEST_RECORD};
use super::lines::adds_to;
use super::names::{Name, Role};
use super::object;
use super::options::RecordOptions;
use super::record::{Keyed, Record};
use crate::puzzle::Size;

/// So many items of a list may be damaged before one shows what the list is.
const MOST_DOUBTFUL: usize = 8;
/// The end of a first key is looked for within so many bytes.
const LONGEST_KEY: usize = 1 << 10;

/// Whether an object, or a list of objects or of boards, begins at a place.
pub fn begins(input: &mut AnyInput, at: usize, size: Option<Size>) -> bool {
    match input.peek(at) {
        Some(b'{') => opens_object(input, at),
        Some(b'[') => opens_list(input, at, size),
        _ => false,
    }
}

/// Whether a key follows a brace. Braces hold boards too: `{{1,2},{3,0}}`.
fn opens_object(input: &mut AnyInput, at: usize) -> bool {
    let (at, mark) = next_mark(input, at + 1);
    let Some(quote @ (b'"' | b'\'')) = mark else {
        // A key may have lost its quotes.
        let mut rest = (at..at + LONGEST_KEY).map_while(|at| input.peek(at));
        return mark == Some(b'}') || rest.find(|it| b":,{}\r\n".contains(it)) == Some(b':');
    };
    for at in (at + 1..).take(LONGEST_KEY) {
        match input.peek(at) {
            None | Some(b'\n' | b'\r') => break,
            Some(byte) if byte == quote => return input.peek(at + 1) != Some(b','),
            Some(_) => {}
        }
    }
    true
}

/// Whether a bracket holds records, and not the rows or the tiles of one board.
fn opens_list(input: &mut AnyInput, at: usize, size: Option<Size>) -> bool {
    let (mut end, mut seen) = (at + 1, HashSet::new());
    for _ in 0..MOST_DOUBTFUL {
        let (start, mark) = next_mark(input, end);
        // Python's tuples and arrays pass too.
        match mark {
            Some(b'{') if opens_object(input, start) => return true,
            Some(b'{' | b'[' | b'"' | b'(' | b'a' | b'n') => {}
            _ => return false,
        }
        let Some(next) = frame::end_of_item(input, start) else {
            return false;
        };
        let text = input.text(start..next);
        // NumPy prints its lists with no commas to separate the items.
        if mark == Some(b'[') && !text.contains([',', '"']) && text.contains(' ') {
            return false;
        }
        let has_board = |item: &&str| cells::like_a_board(&object::cell(item), None).is_some();
        if object::items(&text).is_some_and(|row| row.iter().any(has_board)) {
            return true;
        }
        let scan = cells::scan(&object::cell(&text));
        if cells::has_tiles(&scan) && scan.numbers().count() > 3 {
            let has_name = mark == Some(b'[') && scan.error.is_some() && text.contains('"');
            let is_whole =
                scan.rows.len() > 1 || has_name || (size.is_some() && scan.board(size).is_ok());
            // A flat list may be a row, but rows share no number.
            if is_whole || (!seen.is_empty() && !adds_to(&seen, &scan)) {
                return true;
            }
            seen.extend(scan.numbers());
        }
        end = next;
    }
    false
}

#[derive(Default)]
pub struct JsonReader {
    keyed: Keyed,
    is_in_list: bool,
    /// The latest object, while it has records left.
    document: Option<Document>,
}

impl JsonReader {
    pub fn next(&mut self, input: &mut AnyInput, options: &RecordOptions) -> Option<Record> {
        loop {
            match self.document.as_mut().map(|it| it.next(options)) {
                Some(Ok(Some(record))) => return Some(record),
                Some(Err(error)) => input.error = Some(error),
                _ => {}
            }
            self.document = None;
            let Some((mark, indent)) = frame::skip_to_mark(input) else {
                let is_cut_off = std::mem::take(&mut self.is_in_list);
                return is_cut_off.then(|| Record::new(input.line, Err(RecordError::OpenList)));
            };
            let is_bracket = match self.is_in_list {
                true => mark == b']',
                false => mark == b'[' && opens_list(input, 0, options.stated_size()),
            };
            if is_bracket {
                self.is_in_list = !self.is_in_list;
                input.consume(1);
                continue;
            }

            let mut store = SpooledTempFile::new(LONGEST_RECORD);
            let value = frame::take(input, self.is_in_list, indent, &mut store);
            let record = object::record(&mut self.keyed, &value, &[], options);
            if mark == b'{' && may_hold_many(&value, &record, &self.keyed) {
                let text = &value.text;
                input.error = input
                    .error
                    .take()
                    .or(store.write_all(text.as_bytes()).err());
                self.document = Document::open(store, &value, options);
            }
            if self.document.is_none() {
                return Some(record);
            }
        }
    }
}

/// Whether an object that was read as one record is worth opening as a document of many.
fn may_hold_many(object: &Value, record: &Record, keyed: &Keyed) -> bool {
    if let Some(error) = &object.error {
        return *error == RecordError::TooLong;
    }
    let first_value = object
        .text
        .split_once(':')
        .map_or("", |it| it.1.trim_start());
    let is_plural = |key: &String| {
        key == "data" || key.strip_suffix('s').and_then(Role::of) == Some(Role::Board)
    };
    // A board that no name vouches for may be the goal of those in a list beside it.
    let has_objects =
        || (object.text.split('[').skip(1)).any(|it| it.trim_start().starts_with('{'));
    let is_board = |key: &String| Name::new(key).role == Some(Role::Board);
    (record.board.is_err() && object.text[1..].contains(['[', '{']))
        || (first_value.starts_with('{') && record.id.is_none())
        || record
            .id
            .as_ref()
            .is_some_and(|id| id.starts_with(['[', '{']))
        || keyed.keys.iter().any(is_plural)
        || (has_objects() && !keyed.keys.iter().any(is_board))
}
