//! The bytes of a file, with lookahead.

use std::io::{self, ErrorKind, Read};

use memchr::memchr;

use crate::notation::encoding::{BYTE_ORDER_MARK, Decoded, cr_to_lf};

const CHUNK: usize = 64 << 10;

/// It never waits for a byte that is not asked for.
pub struct ByteQueue<R> {
    input: Decoded<R>,
    buffer: Vec<u8>,
    /// The part of the buffer that is read from the input, and not yet consumed.
    start: usize,
    end: usize,
    /// A terminal would wait again if it were asked after its end.
    ended: bool,
}

impl<R: Read> ByteQueue<R> {
    pub fn new(input: R) -> io::Result<Self> {
        Ok(Self {
            input: Decoded::new(input)?,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
        })
    }

    /// The byte that is `skip` places after the next.
    #[inline]
    pub fn peek(&mut self, skip: usize) -> io::Result<Option<u8>> {
        while self.end - self.start <= skip {
            if !self.fill()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.start + skip]))
    }

    /// The bytes that have come, and are not consumed.
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// Whether a byte order mark stands `skip` places after the next byte.
    pub fn has_mark_at(&mut self, skip: usize) -> io::Result<bool> {
        for (skip, &byte) in (skip..).zip(BYTE_ORDER_MARK) {
            if self.peek(skip)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first line, or `most` bytes of it. If the input ends with no LF, CR is its line end.
    pub fn first_line(&mut self, most: usize) -> io::Result<&[u8]> {
        let mut seen = 0;
        while seen < most && memchr(b'\n', &self.ahead()[seen..]).is_none() {
            seen = self.ahead().len();
            if !self.fill()? {
                cr_to_lf(&mut self.buffer[self.start..self.end]);
                break;
            }
        }
        let ahead = self.ahead();
        Ok(&ahead[..memchr(b'\n', ahead).unwrap_or(ahead.len())])
    }

    /// Reads once more. Returns whether anything came.
    fn fill(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(self.end + CHUNK, 0);
        }
        while !self.ended {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(length) => {
                    self.end += length;
                    break;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(!self.ended)
    }
}

impl<R: Read> Read for ByteQueue<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.peek(0)?;
        let length = self.ahead().read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
