//! Our own replies in the line format, read back.

use std::borrow::Cow;
use std::io::{self, Read};

use super::columns::MOST_COLUMNS;
use super::keyed::{Keyed, Member};
use super::queue::LineQueue;
use super::{Record, RecordOptions};
use crate::notation::escape::percent_decode;

/// Whether a line is a reply with a board in it, or an `err`.
pub fn is_reply(line: &str) -> bool {
    let has_board = line.contains(" board=") || line.contains(" start=");
    (line.starts_with("ok ") && has_board) || failure(line).is_some()
}

pub struct ReplyReader<R> {
    lines: LineQueue<R>,
    keyed: Keyed,
}

impl<R: Read> ReplyReader<R> {
    pub fn new(lines: LineQueue<R>) -> Self {
        let keyed = Keyed::default();
        Self { lines, keyed }
    }

    pub fn next(&mut self, options: &RecordOptions) -> io::Result<Option<Record>> {
        while let Some(line) = self.lines.next()? {
            let text = match &line.text {
                Ok(text) => text,
                Err(too_long) => return Ok(Some(Record::bad(line.number, *too_long))),
            };
            // Pictures and echoed commands come between replies.
            if !line.says_something() || text.starts_with(['*', '>']) {
                continue;
            }
            let members = match (failure(text), text.strip_prefix("ok ")) {
                (Some(members), _) => members,
                (None, Some(fields)) => fields
                    .split(' ')
                    .filter_map(field)
                    .take(MOST_COLUMNS)
                    .collect(),
                (None, None) => vec![("board".into(), text.into())],
            };
            return Ok(Some(self.keyed.record(line.number, members, options)));
        }
        Ok(None)
    }
}

fn field(word: &str) -> Option<Member<'_>> {
    let (key, value) = word.split_once('=')?;
    Some((percent_decode(key), percent_decode(value)))
}

/// The parts of `err CODE line N: id=ID message`.
fn failure(line: &str) -> Option<Vec<Member<'_>>> {
    let (code, rest) = line.strip_prefix("err ")?.split_once(" line ")?;
    let (number, mut message) = rest.split_once(": ")?;
    number.parse::<u64>().ok()?;
    let mut members = vec![(Cow::from("err"), code.into())];
    // A message may begin with a quotation, and that may hold anything.
    while let Some((word, rest)) = message.split_once(' ')
        && let Some(member) = field(word).filter(|_| !word.starts_with('`'))
    {
        members.push(member);
        message = rest;
    }
    members.push(("message".into(), message.into()));
    Some(members)
}
