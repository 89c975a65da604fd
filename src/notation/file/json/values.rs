//! The values of a stream, with a list of records taken an item at a time.

use std::io::{self, Read};

use super::frame::{DEEPEST, Frame, LONGEST_VALUE, next_mark};
use super::sniff::opens_list;
use crate::notation::encoding;
use crate::notation::file::Refusal;
use crate::notation::file::bytes::ByteQueue;
use crate::puzzle::Size;

pub struct Values<R> {
    bytes: ByteQueue<R>,
    line: u64,
    in_list: bool,
}

impl<R: Read> Values<R> {
    /// The input begins on the line `line`.
    pub fn new(bytes: ByteQueue<R>, line: u64) -> Self {
        Self {
            bytes,
            line,
            in_list: false,
        }
    }

    /// The line and the text of the next value.
    pub fn next(
        &mut self,
        size: Option<Size>,
    ) -> io::Result<Option<(u64, Result<String, Refusal>)>> {
        loop {
            let (at, mark) = next_mark(&mut self.bytes, 0)?;
            self.line += memchr::memchr_iter(b'\n', &self.bytes.ahead()[..at]).count() as u64;
            self.bytes.consume(at);
            match mark {
                None if at > 0 => continue,
                None => {
                    let is_cut_off = std::mem::take(&mut self.in_list);
                    return Ok(is_cut_off.then_some((self.line, Err(Refusal::OpenList))));
                }
                Some(b']') if self.in_list => self.in_list = false,
                Some(b'[') if !self.in_list && opens_list(&mut self.bytes, 0, size)? => {
                    self.in_list = true
                }
                Some(_) => return Ok(Some((self.line, self.take()?))),
            }
            self.bytes.consume(1);
        }
    }

    fn take(&mut self) -> io::Result<Result<String, Refusal>> {
        let mut frame = Frame::new(self.in_list);
        let length = frame.extend(&mut self.bytes, 0)?;
        let text = if length > LONGEST_VALUE {
            Err(Refusal::TooLong)
        } else if frame.deepest > DEEPEST {
            Err(Refusal::TooDeep)
        } else {
            Ok(encoding::text(&self.bytes.ahead()[..length]).into_owned())
        };
        self.bytes.consume(length);
        while !frame.is_whole() {
            let length = frame.extend(&mut self.bytes, 0)?;
            self.bytes.consume(length);
        }
        self.line += frame.line_ends;
        Ok(text)
    }
}
