//! Our own replies in the line format, read back.

use std::borrow::Cow;

use super::cells::MOST_COLUMNS;
use super::error::RecordError;
use super::input::{AnyInput, LONGEST_RECORD};
use super::lines::says_something;
use super::options::RecordOptions;
use super::record::{Keyed, Member, Record};
use crate::notation::escape::percent_decode;

/// Whether a line is a reply with a board in it, or an `err`.
pub fn is_reply(line: &str) -> bool {
    let has_board = line.contains(" board=") || line.contains(" start=");
    (line.starts_with("ok ") && has_board) || error(line).is_some()
}

#[derive(Default)]
pub struct ReplyReader(Keyed);

impl ReplyReader {
    pub fn next(&mut self, input: &mut AnyInput, options: &RecordOptions) -> Option<Record> {
        loop {
            let (range, number) = (input.line_at(0)?, input.line);
            let line = input.text(range.clone());
            let record = if range.len() > LONGEST_RECORD {
                Some(Record::new(number, Err(RecordError::TooLong)))
            } else if !says_something(&line) || line.starts_with(['*', '>', '#']) {
                // Pictures, echoed commands and progress come between replies.
                None
            } else {
                Some(self.0.record(number, members(&line), options))
            };
            input.consume_line(range.end);
            if record.is_some() {
                return record;
            }
        }
    }
}

fn members(line: &str) -> Vec<Member<'_>> {
    let Some(fields) = line.strip_prefix("ok ") else {
        return error(line).unwrap_or_else(|| vec![("board".into(), line.into())]);
    };
    let fields = fields.split(' ').filter_map(field).take(MOST_COLUMNS);
    [("ok".into(), "true".into())]
        .into_iter()
        .chain(fields)
        .collect()
}

fn field(word: &str) -> Option<Member<'_>> {
    let (key, value) = word.split_once('=')?;
    Some((percent_decode(key), percent_decode(value)))
}

/// The parts of `err CODE line N: id=ID message`.
fn error(line: &str) -> Option<Vec<Member<'_>>> {
    let (code, rest) = line.strip_prefix("err ")?.split_once(" line ")?;
    let (number, mut message) = rest.split_once(": ")?;
    number.parse::<u64>().ok()?;
    let mut members = vec![(Cow::from("err"), code.into())];
    // A message may begin with a quotation, and that may hold anything.
    while members.len() < MOST_COLUMNS
        && let Some((word, rest)) = message.split_once(' ')
        && let Some(member) = field(word).filter(|_| !word.starts_with('`'))
    {
        members.push(member);
        message = rest;
    }
    members.push(("message".into(), message.into()));
    Some(members)
}
