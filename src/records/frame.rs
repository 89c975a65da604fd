//! The values of a stream of JSON, found without parsing them. So a list of any length is read an
//! item at a time, and a broken value costs only itself.

use std::io::{self, Write};
use std::ops::Range;

use super::error::RecordError;
use super::input::{AnyInput, LONGEST_RECORD};
use crate::notation::BYTE_ORDER_MARK;

const DEEPEST: usize = 64;

/// One value of a stream.
pub struct Value {
    pub line: u64,
    last_line: u64,
    /// Its bytes in the stream.
    pub place: Range<u64>,
    /// Its first byte.
    pub kind: u8,
    /// None of it, if it is too long.
    pub text: String,
    pub error: Option<RecordError>,
}

impl Value {
    /// An error that has cost all of its lines.
    pub fn lost_to(&self, cause: RecordError) -> RecordError {
        cause.spanning(self.line..=self.last_line)
    }
}

/// What is known of a value from its bytes so far.
#[derive(Default)]
struct Frame {
    /// It is inside a list or an object, so a comma ends it.
    is_inside: bool,
    first: Option<u8>,
    depth: usize,
    /// A bit for each depth, which is set if that is an object.
    objects: u64,
    is_too_deep: bool,
    is_in_string: bool,
    is_escaped: bool,
    /// The last byte that was no white space.
    last_mark: u8,
    is_at_line_start: bool,
    has_line_end: bool,
    /// How many bytes have come since a comma that is not in a string.
    run: usize,
    end: Option<End>,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Whole,
    Broken(&'static str),
}

impl Frame {
    /// Goes on to the value's end, or until it is longer than a record, and returns its length.
    fn extend(&mut self, input: &mut AnyInput) -> usize {
        let mut length = 0;
        while self.end.is_none() && length <= LONGEST_RECORD {
            if input.peek(length).is_none() {
                let is_open = self.depth > 0 || self.is_in_string;
                self.end = Some(if is_open { CUT_SHORT } else { End::Whole });
            }
            let ahead = input.ahead()[length..].iter();
            length += ahead
                .take_while(|&&byte| self.end.is_none() && self.take(byte))
                .count();
        }
        length
    }

    /// Whether the value goes on with this byte.
    #[inline]
    fn take(&mut self, byte: u8) -> bool {
        // Most bytes are these, which end nothing.
        if self.depth > 0 && (byte.is_ascii_alphanumeric() || byte == b' ') {
            (self.run, self.is_escaped) = (self.run + 1, false);
            if byte != b' ' {
                (self.last_mark, self.is_at_line_start) = (byte, false);
            }
            return true;
        }
        let first = *self.first.get_or_insert(byte);
        self.end = self.end_before(byte, first);
        if self.end.is_some() {
            return false;
        }
        self.run += 1;
        match byte {
            // A line of words between the records may hold anything.
            _ if !self.is_inside && !b"[{".contains(&first) => {}
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' => self.is_escaped = self.is_in_string,
            b'"' => self.is_in_string = !self.is_in_string,
            _ if self.is_in_string => {}
            b',' => self.run = 0,
            b'[' | b'{' | b'(' => {
                let bit = 1u64.unbounded_shl(self.depth as u32);
                self.objects = if byte == b'{' {
                    self.objects | bit
                } else {
                    self.objects & !bit
                };
                self.depth += 1;
                self.is_too_deep |= self.depth > DEEPEST;
            }
            b']' | b'}' | b')' => self.depth = self.depth.saturating_sub(1),
            b'\n' | b'\r' => (self.has_line_end, self.is_at_line_start) = (true, true),
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            (self.last_mark, self.is_at_line_start) = (byte, false);
        }
        let ends_itself = first == b'{' || (self.is_inside && b"[\"".contains(&first));
        if ends_itself && self.depth == 0 && !self.is_in_string {
            self.end = Some(End::Whole);
        }
        true
    }

    #[inline]
    fn end_before(&self, byte: u8, first: u8) -> Option<End> {
        let bit = 1u64.unbounded_shl(self.depth.wrapping_sub(1) as u32);
        let is_in_object = self.objects & bit != 0;
        match byte {
            b'\n' | b'\r' if self.is_in_string => Some(End::Broken("a string is not closed")),
            _ if self.is_in_string => None,
            b'\n' | b'\r' if self.depth == 0 => Some(End::Whole),
            b'\n' | b'\r' => {
                // A value that is printed on several lines breaks its first after one of these.
                let goes_on = b",:[{".contains(&self.last_mark)
                    || (self.depth == 1 && b"]}".contains(&self.last_mark));
                let breaks_off = !self.has_line_end && !self.is_inside && !goes_on;
                (breaks_off || self.is_too_deep).then_some(CUT_SHORT)
            }
            // No value may stand here, so this is the next record, and the last was cut short.
            b'{' | b'[' if self.is_at_line_start => {
                let may_follow: &[u8] = if is_in_object { b":" } else { b"[,(" };
                let is_numpy = byte == b'[' && first == b'[' && self.last_mark == b']';
                (!may_follow.contains(&self.last_mark) && !is_numpy).then_some(CUT_SHORT)
            }
            b',' | b']' | b'}' if self.depth == 0 => {
                (self.is_inside && self.run > 0).then_some(End::Whole)
            }
            b']' | b'}' if self.depth <= DEEPEST && is_in_object != (byte == b'}') => {
                Some(End::Broken("its brackets do not pair up"))
            }
            _ => None,
        }
    }
}

const CUT_SHORT: End = End::Broken("it is cut short, or a bracket is not closed");

/// The place of the first byte from `from` on that is no white space, comma or comment, and that
/// byte. There is none if the input ends, or more has passed than a record may hold.
pub fn next_mark(input: &mut AnyInput, from: usize) -> (usize, Option<u8>) {
    let (mut at, mut is_comment) = (from, false);
    while let Some(byte) = input.peek(at).filter(|_| at - from <= LONGEST_RECORD) {
        match byte {
            b'\n' | b'\r' => is_comment = false,
            _ if is_comment || byte == b',' || byte.is_ascii_whitespace() => {}
            b'#' => is_comment = true,
            // Markdown's fence is as good as a comment.
            b'/' | b'`' if input.peek(at + 1) == Some(byte) => is_comment = true,
            _ if input.has(at, BYTE_ORDER_MARK) => at += BYTE_ORDER_MARK.len() - 1,
            _ => return (at, Some(byte)),
        }
        at += 1;
    }
    (at, None)
}

/// Consumes all before the next mark, and gives that and how far its line is indented.
pub fn skip_to_mark(input: &mut AnyInput) -> Option<(u8, usize)> {
    loop {
        let (at, mark) = next_mark(input, 0);
        let before = input.ahead()[..at].iter().rev();
        let indent = before.take_while(|byte| b" \t".contains(byte)).count();
        input.consume(at);
        if mark.is_some() || at == 0 {
            return mark.map(|mark| (mark, indent));
        }
    }
}

/// Where the item of a list that starts at a place ends, if it is whole. It consumes nothing.
pub fn end_of_item(input: &mut AnyInput, start: usize) -> Option<usize> {
    let mut frame = Frame {
        is_inside: true,
        ..Frame::default()
    };
    let mut end = start;
    while frame.end.is_none() && end - start <= LONGEST_RECORD {
        let byte = input.peek(end)?;
        end += usize::from(frame.take(byte));
    }
    (frame.end == Some(End::Whole)).then_some(end)
}

/// Consumes the value that begins with the next byte. One that is too long for a record goes to
/// `overflow`.
pub fn take(
    input: &mut AnyInput,
    is_inside: bool,
    indent: usize,
    overflow: &mut dyn Write,
) -> Value {
    let (line, start, kind) = (input.line, input.position, input.ahead()[0]);
    let mut frame = Frame {
        is_inside,
        ..Frame::default()
    };
    let mut length = frame.extend(input);
    let mut error = (length > LONGEST_RECORD).then_some(RecordError::TooLong);
    let text = input
        .text(0..if error.is_some() { 0 } else { length })
        .into_owned();
    let mut overflow = Some(overflow);
    while error.is_some() && length > 0 {
        // What has no end in sight is not worth keeping.
        overflow.take_if(|_| frame.run > LONGEST_RECORD || frame.is_too_deep);
        let written = overflow
            .as_mut()
            .map(|it| it.write_all(&input.ahead()[..length]));
        input.error = input.error.take().or(written.and_then(io::Result::err));
        input.consume(length);
        length = frame.extend(input);
    }

    let mut last_line = None;
    if let Some(End::Broken(cause)) = frame.end {
        error = Some(RecordError::Json(cause.to_owned()));
        // A line that breaks off at its end has taken no other, and the next may not have come.
        let is_one_line = !frame.has_line_end && (!is_inside || indent == 0);
        last_line = Some(skip_damage(input, kind, indent, is_inside, is_one_line));
    } else {
        input.consume(length);
    }
    Value {
        line,
        last_line: last_line.unwrap_or(input.line),
        place: start..input.position,
        kind,
        text,
        error: frame.is_too_deep.then_some(RecordError::TooDeep).or(error),
    }
}

/// Consumes a broken value, up to the next line that begins as it did. Returns its last line.
fn skip_damage(
    input: &mut AnyInput,
    kind: u8,
    indent: usize,
    is_inside: bool,
    is_one_line: bool,
) -> u64 {
    let (mut last_line, mut is_in_list) = (input.line, false);
    input.consume_line(0);
    while !is_one_line && let Some(range) = input.line_at(0) {
        let line = &input.ahead()[range.clone()];
        let (text, depth) = (
            line.trim_ascii(),
            line.len() - line.trim_ascii_start().len(),
        );
        // The items of a list that is broken are no records of their own: they share its goal.
        is_in_list |= !is_inside && text.ends_with(b"},");
        let is_next = match text.first() {
            Some(b']' | b'}') if is_inside => depth < indent || (depth == 0 && text == b"]"),
            Some(&first) => (first == kind || first == b'{') && depth <= indent && !is_in_list,
            None => false,
        };
        if is_next {
            break;
        } else if !text.is_empty() {
            last_line = input.line;
        }
        input.consume_line(range.end);
    }
    last_line
}

/// The same text, with what only Python allows in JSON replaced: `NaN` and `Infinity`.
pub fn without_constants(text: &str) -> String {
    let (mut plain, mut is_in_string, mut rest) = (String::new(), false, text);
    while let Some(at) = rest.find(['"', '\\', 'N', 'I']) {
        plain += &rest[..at];
        rest = &rest[at..];
        let (length, stands_for) = match rest.as_bytes() {
            [b'\\', b'"' | b'\\', ..] => (2, &rest[..2]),
            _ if !is_in_string && rest.starts_with("NaN") => (3, "null"),
            _ if !is_in_string && rest.starts_with("Infinity") => (8, "1e999"),
            _ => (1, &rest[..1]),
        };
        is_in_string ^= stands_for == "\"";
        plain += stands_for;
        rest = &rest[length..];
    }
    plain + rest
}
