//! JSON Lines, one object, or a list of objects or of boards, however it is laid out.

mod frame;
mod members;
mod sniff;
mod values;
mod wrapper;

use std::collections::VecDeque;
use std::io::{self, Read};

pub use self::sniff::begins;
use self::values::Values;
use self::wrapper::Wrapper;
use super::bytes::ByteQueue;
use super::keyed::Keyed;
use super::record::SAMPLE;
use super::{Record, RecordOptions, Refusal};
use crate::notation::{ParseBoardError, RecordError};

pub struct JsonReader<R> {
    values: Values<R>,
    keyed: Keyed,
    /// The first value, while its lists have records left.
    wrapper: Option<Wrapper>,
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
            wrapper: None,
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

    /// Adds the next record, if there is one.
    fn read(&mut self, options: &RecordOptions) -> io::Result<bool> {
        if let Some(wrapper) = &mut self.wrapper
            && let Some(record) = wrapper.next(options)?
        {
            self.pending.push_back(record);
            return Ok(true);
        }
        self.wrapper = None;
        let Some((line, value)) = self.values.next(options.stated_size())? else {
            return Ok(false);
        };
        let record = members::record(&mut self.keyed, line, &value, &[], options);
        if self.opening == Preamble::Unread
            && let (Err(_), Ok(object)) = (&record.board, &value)
            && let Some(wrapper) = Wrapper::open(line, object, options)?
        {
            (self.wrapper, self.opening) = (Some(wrapper), Preamble::Sound);
            return self.read(options);
        }
        self.pending.push_back(record);
        Ok(true)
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
