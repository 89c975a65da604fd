//! JSON Lines, one object, or a list of objects or of boards, however it is laid out.

mod frame;
mod members;
mod sniff;
mod values;

use std::collections::VecDeque;
use std::io::{self, Read};

pub use self::sniff::begins;
use self::values::Values;
use super::bytes::ByteQueue;
use super::columns::{Keyed, Member, Role, normal};
use super::record::SAMPLE;
use super::{Record, RecordOptions, Refusal};
use crate::notation::{ParseBoardError, RecordError};

pub struct JsonReader<R> {
    values: Values<R>,
    keyed: Keyed,
    /// Records that are read, and not yet given.
    pending: VecDeque<Record>,
    /// How the file has begun.
    opening: Preamble,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Preamble {
    Unread,
    /// The first record had no board at all. If the next ones have none either, its error stands
    /// for the whole file.
    Boardless,
    Sound,
}

impl<R: Read> JsonReader<R> {
    pub fn new(bytes: ByteQueue<R>) -> Self {
        Self {
            values: Values::new(bytes, 1),
            keyed: Keyed::default(),
            pending: VecDeque::new(),
            opening: Preamble::Unread,
        }
    }

    pub fn next(&mut self, options: &RecordOptions) -> io::Result<Option<Record>> {
        while self.opening == Preamble::Boardless {
            if self.pending.len() + 1 >= SAMPLE || !self.read(options)? {
                return Ok(None);
            } else if !self.pending.iter().all(is_boardless) {
                self.opening = Preamble::Sound;
            }
        }
        if self.pending.is_empty() {
            self.read(options)?;
        }
        if self.opening == Preamble::Unread {
            self.opening = match self.pending.iter().all(is_boardless) {
                true => Preamble::Boardless,
                false => Preamble::Sound,
            };
        }
        Ok(self.pending.pop_front())
    }

    /// Adds the records of the next value, if there is one.
    fn read(&mut self, options: &RecordOptions) -> io::Result<bool> {
        let Some((line, value)) = self.values.next(options.stated_size())? else {
            return Ok(false);
        };
        let record = self.record(line, &value, &[], options);
        let inner = match (&record.board, &value) {
            (Err(_), Ok(object)) if self.opening == Preamble::Unread => {
                self.unwrap(line, object, options)?
            }
            _ => Vec::new(),
        };
        match inner.is_empty() {
            true => self.pending.push_back(record),
            false => self.pending.extend(inner),
        }
        Ok(true)
    }

    /// The record of one value. It has the `shared` members too, unless it has its own.
    fn record(
        &mut self,
        line: u64,
        value: &Result<String, Refusal>,
        shared: &[Member],
        options: &RecordOptions,
    ) -> Record {
        let value = match value {
            Ok(value) => value,
            Err(refusal) => return Record::bad(line, refusal.clone()),
        };
        let mut members = Vec::new();
        let parsed = if value.starts_with('{') {
            members::collect(value, &mut members)
        } else {
            members.push(("board".into(), members::text(value)));
            Ok(())
        };
        for member in shared {
            if !members.iter().any(|(key, _)| *key == member.0) {
                members.push(member.clone());
            }
        }
        let mut record = self.keyed.record(line, members, options);
        if let Err(refusal) = parsed {
            record.board = Err(refusal.into());
        }
        record
    }

    /// The records of an object that is only a wrapper of their lists: `{"puzzles": [...]}`.
    fn unwrap(
        &mut self,
        line: u64,
        object: &str,
        options: &RecordOptions,
    ) -> io::Result<Vec<Record>> {
        let (mut members, size) = (Vec::new(), options.stated_size());
        if members::collect(object, &mut members).is_err() {
            return Ok(Vec::new());
        }
        let (mut lists, mut shared) = (Vec::new(), Vec::new());
        for (key, text) in members {
            if text.starts_with('[') && begins(&mut ByteQueue::new(text.as_bytes())?, size)? {
                lists.push(text);
            } else if !text.starts_with('{') && Role::of(&normal(&key)) != Some(Role::Id) {
                shared.push((key, text));
            }
        }
        // With a board of its own, it is a bad record that has a list beside it.
        if Keyed::has_board(&shared, options) {
            return Ok(Vec::new());
        }
        let mut records = Vec::new();
        for list in lists {
            let before = object.find(&*list).map_or("", |at| &object[..at]);
            let line = line + before.matches('\n').count() as u64;
            let (mut values, mut items) = (
                Values::new(ByteQueue::new(list.as_bytes())?, line),
                Vec::new(),
            );
            while let Some((line, value)) = values.next(size)? {
                items.push(self.record(line, &value, &shared, options));
            }
            if items.iter().any(|item| item.board.is_ok()) {
                records.append(&mut items);
            }
        }
        Ok(records)
    }
}

fn is_boardless(record: &Record) -> bool {
    matches!(
        record.board,
        Err(ParseBoardError::Record(RecordError(
            Refusal::NoBoard(_) | Refusal::NoSuchColumn { .. }
        )))
    )
}
