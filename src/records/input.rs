//! The text of a file, with lookahead.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;

use memchr::{memchr2, memchr2_iter};

use crate::notation::{BYTE_ORDER_MARK, LONGEST_LINE};

/// The most bytes that one record may take.
pub const LONGEST_RECORD: usize = LONGEST_LINE;
/// Stands for bytes that are not text. Unlike U+FFFD, this is no character that a file would hold.
pub const NOT_TEXT: char = '\u{ffff}';

const CHUNK: usize = 64 << 10;

/// It never waits for a byte that is not asked for, so a batch can serve a program that waits for
/// each reply. Places count from the first byte that is not consumed.
pub struct Input<R: ?Sized> {
    buffer: Vec<u8>,
    /// The part of the buffer that is read and not yet consumed.
    unread: Range<usize>,
    chunk: usize,
    /// The line of the next byte, from 1.
    pub line: u64,
    /// How many bytes are consumed.
    pub position: u64,
    is_after_cr: bool,
    has_ended: bool,
    /// A failed read ends the input, and waits here to be reported.
    pub error: Option<io::Error>,
    source: R,
}

/// An input of any kind.
pub type AnyInput<'a> = Input<dyn Read + 'a>;

impl<R: Read> Input<R> {
    pub fn new(source: R) -> Self {
        Self::with_chunk(source, CHUNK)
    }

    /// An input that reads at most `chunk` bytes at a time.
    pub fn with_chunk(source: R, chunk: usize) -> Self {
        Self {
            buffer: Vec::new(),
            unread: 0..0,
            chunk: chunk.clamp(1, CHUNK),
            line: 1,
            position: 0,
            is_after_cr: false,
            has_ended: false,
            error: None,
            source,
        }
    }
}

impl<R: Read + ?Sized> Input<R> {
    /// The bytes that have come and are not consumed.
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    pub fn text(&self, range: Range<usize>) -> Cow<'_, str> {
        text(&self.ahead()[range])
    }

    #[inline]
    pub fn peek(&mut self, at: usize) -> Option<u8> {
        while self.unread.len() <= at {
            self.fill()?;
        }
        Some(self.buffer[self.unread.start + at])
    }

    /// Whether these bytes stand at a place. It waits for no byte after the first that differs.
    pub fn has(&mut self, at: usize, bytes: &[u8]) -> bool {
        (at..).zip(bytes).all(|(at, &it)| self.peek(at) == Some(it))
    }

    /// The line that starts at a place, without its end, which is one byte: LF or CR. Of a line
    /// that is longer than [`LONGEST_RECORD`] it gives only enough to show that.
    pub fn line_at(&mut self, mut at: usize) -> Option<Range<usize>> {
        let first = self.peek(at)?;
        let is_after_cr = match at.checked_sub(1) {
            Some(before) => self.ahead()[before] == b'\r',
            None => self.is_after_cr,
        };
        if is_after_cr && first == b'\n' {
            at += 1;
            self.peek(at)?;
        }
        // Files that are joined together keep their marks.
        if self.has(at, BYTE_ORDER_MARK) {
            at += BYTE_ORDER_MARK.len();
        }
        let mut end = at;
        while end - at <= LONGEST_RECORD && self.peek(end).is_some() {
            match memchr2(b'\n', b'\r', &self.ahead()[end..]) {
                Some(length) => return Some(at..end + length),
                None => end = self.unread.len(),
            }
        }
        Some(at..end)
    }

    pub fn consume(&mut self, count: usize) {
        let bytes = &self.buffer[self.unread.clone()][..count];
        for at in memchr2_iter(b'\n', b'\r', bytes) {
            let is_after_cr = at
                .checked_sub(1)
                .map_or(self.is_after_cr, |it| bytes[it] == b'\r');
            self.line += u64::from(bytes[at] == b'\r' || !is_after_cr);
        }
        self.is_after_cr = bytes.last().map_or(self.is_after_cr, |&it| it == b'\r');
        self.unread.start += count;
        self.position += count as u64;
    }

    /// Consumes all up to a place, and the rest of its line, however long.
    pub fn consume_line(&mut self, at: usize) {
        self.consume(at);
        while self.peek(0).is_some() {
            match memchr2(b'\n', b'\r', self.ahead()) {
                Some(end) => return self.consume(end + 1),
                None => self.consume(self.unread.len()),
            }
        }
    }

    /// Reads once more, unless the input has ended.
    fn fill(&mut self) -> Option<()> {
        if self.unread.start >= self.unread.len() {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        let room = self.unread.end..self.unread.end + self.chunk;
        self.buffer.resize(self.buffer.len().max(room.end), 0);
        while !self.has_ended {
            match self.source.read(&mut self.buffer[room.clone()]) {
                Ok(0) => self.has_ended = true,
                Ok(length) => {
                    self.unread.end += length;
                    return Some(());
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => (self.has_ended, self.error) = (true, Some(error)),
            }
        }
        None
    }
}

/// The bytes as text, with [`NOT_TEXT`] for those that are none.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let marked = |_| {
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text += chunk.valid();
            text.extend(chunk.invalid().first().map(|_| NOT_TEXT));
        }
        Cow::Owned(text)
    };
    str::from_utf8(bytes).map_or_else(marked, Cow::Borrowed)
}
