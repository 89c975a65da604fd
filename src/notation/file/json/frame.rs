//! Where one value ends, without parsing it. So a list of any length is read an item at a time, and
//! a broken value costs only itself.

use std::io::{self, Read};

use crate::notation::encoding::BYTE_ORDER_MARK;
use crate::notation::file::bytes::ByteQueue;
use crate::notation::lines::LONGEST_LINE;

pub const LONGEST_VALUE: usize = LONGEST_LINE;
pub const DEEPEST: usize = 64;

/// What is known of a value from its bytes so far.
#[derive(Default)]
pub struct Frame {
    /// It is an item of a list, so a comma ends it.
    in_list: bool,
    first: Option<u8>,
    depth: usize,
    pub deepest: usize,
    in_string: bool,
    is_escaped: bool,
    /// The last byte, and the last that was no white space.
    previous: u8,
    last_mark: u8,
    pub line_ends: u64,
    is_whole: bool,
}

impl Frame {
    pub fn new(in_list: bool) -> Self {
        Self {
            in_list,
            ..Self::default()
        }
    }

    /// Goes on from the byte `from` to the value's end, and returns that. If the value grows too
    /// long first, it stops there, and is not [`Self::is_whole`].
    pub fn extend<R: Read>(&mut self, bytes: &mut ByteQueue<R>, from: usize) -> io::Result<usize> {
        let mut end = from;
        while !self.is_whole && end - from <= LONGEST_VALUE {
            self.is_whole = bytes.peek(end)?.is_none();
            let ahead = bytes.ahead()[end..].iter();
            end += ahead
                .take_while(|&&byte| !self.is_whole && self.take(byte))
                .count();
        }
        Ok(end)
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Whether the value goes on with this byte.
    #[inline]
    fn take(&mut self, byte: u8) -> bool {
        let first = *self.first.get_or_insert(byte);
        if self.ends_before(byte, first) {
            self.is_whole = true;
            return false;
        }
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' => self.is_escaped = self.in_string,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => {}
            b'[' | b'{' | b'(' => {
                self.depth += 1;
                self.deepest = self.deepest.max(self.depth);
            }
            b']' | b'}' | b')' => {
                self.depth = self.depth.saturating_sub(1);
                self.is_whole = self.depth == 0 && matches!(first, b'[' | b'{');
            }
            b'\n' => self.line_ends += 1,
            _ => {}
        }
        self.previous = byte;
        if !byte.is_ascii_whitespace() {
            self.last_mark = byte;
        }
        true
    }

    #[inline]
    fn ends_before(&self, byte: u8, first: u8) -> bool {
        match byte {
            // Printed on several lines, a value breaks its first line only after one of these.
            b'\n' => {
                let breaks_off = self.line_ends == 0 && !b",:[{".contains(&self.last_mark);
                self.in_string || self.depth == 0 || (breaks_off && !self.in_list)
            }
            // It is the next line of JSON Lines, and this one was cut short.
            b'{' => self.previous == b'\n' && first == b'{',
            b',' | b']' => self.in_list && self.depth == 0 && !self.in_string,
            _ => false,
        }
    }
}

/// The place of the first byte from `from` on that is no white space, comma or comment, and that
/// byte. There is none if the input ends, or more has passed than a value may hold.
pub fn next_mark<R: Read>(
    bytes: &mut ByteQueue<R>,
    from: usize,
) -> io::Result<(usize, Option<u8>)> {
    let (mut at, mut in_comment) = (from, false);
    while let Some(byte) = bytes.peek(at)? {
        match byte {
            b'\n' if at - from > LONGEST_VALUE => break,
            b'\n' => in_comment = false,
            _ if at - from > 2 * LONGEST_VALUE => break,
            _ if in_comment || byte == b',' || byte.is_ascii_whitespace() => {}
            b'#' => in_comment = true,
            // Markdown's fence is as good as a comment.
            b'/' | b'`' if bytes.peek(at + 1)? == Some(byte) => in_comment = true,
            _ if bytes.has_mark_at(at)? => at += BYTE_ORDER_MARK.len() - 1,
            _ => return Ok((at, Some(byte))),
        }
        at += 1;
    }
    Ok((at, None))
}
