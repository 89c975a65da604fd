//! The lines of a file as text, with lookahead.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::bytes::ByteQueue;
use crate::notation::words::is_space;
use crate::notation::{LineReader, LineTooLong, encoding};

/// What a line costs to hold, beyond its text.
const OVERHEAD: usize = 64;
/// The lookahead holds about this many bytes at the most.
const ROOM: usize = crate::notation::lines::LONGEST_LINE;

#[derive(Clone)]
pub struct TextLine {
    pub number: u64,
    pub text: Result<String, LineTooLong>,
    /// Its line end, which is text too inside a quoted cell.
    pub end: &'static str,
}

impl TextLine {
    /// The text, or none of it if it is too long.
    pub fn as_str(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// Whether it is more than a comment, a ruled line or an empty row.
    pub fn says_something(&self) -> bool {
        let text = self.as_str();
        let start = text.trim_start_matches(is_space);
        let is_comment = start.starts_with(['#', '/']) && without_comment(start).is_empty();
        self.text.is_err() || (!is_comment && text.contains(char::is_alphanumeric))
    }

    fn cost(&self) -> usize {
        OVERHEAD + self.as_str().len()
    }
}

pub struct LineQueue<R> {
    lines: LineReader<ByteQueue<R>>,
    ahead: VecDeque<TextLine>,
    held: usize,
}

impl<R: Read> LineQueue<R> {
    pub fn new(input: ByteQueue<R>) -> io::Result<Self> {
        Ok(Self {
            lines: LineReader::new(input)?,
            ahead: VecDeque::new(),
            held: 0,
        })
    }

    pub fn next(&mut self) -> io::Result<Option<TextLine>> {
        self.peek(0)?;
        Ok(self.remove(0))
    }

    /// The line that is `skip` places after the next, unless the input ends or [`Self::is_full`].
    pub fn peek(&mut self, skip: usize) -> io::Result<Option<&TextLine>> {
        while self.ahead.len() <= skip
            && !self.is_full()
            && let Some(line) = self.lines.next_line()?
        {
            let line = TextLine {
                number: line.number,
                text: line.bytes.map(|bytes| encoding::text(bytes).into_owned()),
                end: self.lines.line_end(),
            };
            self.held += line.cost();
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(skip))
    }

    /// The place of the first line from `skip` on that says something.
    pub fn find(&mut self, mut skip: usize) -> io::Result<Option<usize>> {
        while let Some(line) = self.peek(skip)? {
            if line.says_something() {
                return Ok(Some(skip));
            }
            skip += 1;
        }
        Ok(None)
    }

    /// A line that has been peeked at.
    pub fn get(&self, skip: usize) -> &TextLine {
        &self.ahead[skip]
    }

    pub fn is_full(&self) -> bool {
        self.held > ROOM
    }

    /// Takes out a line that has been peeked at.
    pub fn remove(&mut self, skip: usize) -> Option<TextLine> {
        (self.ahead.remove(skip)).inspect(|line| self.held -= line.cost())
    }

    /// Drops the next lines, which have been peeked at.
    pub fn consume(&mut self, count: usize) {
        for line in self.ahead.drain(..count) {
            self.held -= line.cost();
        }
    }
}

/// The text up to its `#` or `//`.
pub fn without_comment(line: &str) -> &str {
    // Taken for a comment, a spreadsheet's broken cell would silently take its row with it.
    const BROKEN_CELLS: [&str; 7] = [
        "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
    ];
    let is_comment = |&at: &usize| !BROKEN_CELLS.iter().any(|cell| line[at..].starts_with(cell));
    let line = &line[..line.find('#').filter(is_comment).unwrap_or(line.len())];
    let slashes = line.as_bytes().windows(2).position(|pair| pair == b"//");
    &line[..slashes.unwrap_or(line.len())]
}
