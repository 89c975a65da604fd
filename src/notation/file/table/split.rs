//! From lines to a row's cells.

use std::borrow::Cow;
use std::io::{self, Read};

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};

use crate::notation::escape::unguard_cell;
use crate::notation::file::Refusal;
use crate::notation::file::columns::MOST_COLUMNS;
use crate::notation::file::queue::{LineQueue, without_comment};
use crate::notation::words::{CLOSERS, OPENERS, is_space};

/// The separators to try. One that is less often part of a cell's text comes first.
pub const SEPARATORS: [u8; 5] = *b"\t;,| ";

/// Splits rows at one separator. A row is given as soon as its last line has come.
pub struct Splitter {
    pub separator: u8,
    parser: csv_core::Reader,
    /// The last row's cells end to end, and where each ends. Both are longer than they need be.
    text: Vec<u8>,
    ends: Vec<usize>,
    filled: (usize, usize),
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        let mut parser = ReaderBuilder::new();
        parser
            .delimiter(separator)
            .terminator(Terminator::Any(b'\n'));
        Self {
            separator,
            parser: parser.build(),
            text: vec![0; 256],
            ends: vec![0; 32],
            filled: (0, 0),
        }
    }

    pub fn is_spaced(&self) -> bool {
        self.separator == b' '
    }

    /// Splits the row that starts on the line `at`, and returns the place of the line after it.
    pub fn split<R: Read>(
        &mut self,
        lines: &mut LineQueue<R>,
        mut at: usize,
    ) -> io::Result<Result<usize, Refusal>> {
        self.parser.reset();
        self.filled = (0, 0);
        while let Some(line) = lines.peek(at)? {
            let Ok(text) = &line.text else {
                return Ok(Err(Refusal::TooLong));
            };
            at += 1;
            match self.is_spaced() {
                true => self.feed(without_comment(text).replace(is_space, " ").trim()),
                false => self.feed(text),
            };
            // Only a quoted cell goes on past the end of its line.
            if self.feed(line.end) {
                // To the parser a CR is text, so that a stray one cuts no row short.
                if let Some(last) = self.ends[..self.filled.1].last_mut() {
                    *last -= line.end.len() - 1;
                }
                return Ok(Ok(at));
            } else if self.filled.1 == MOST_COLUMNS {
                return Ok(Err(Refusal::TooWide));
            } else if self.is_spaced() {
                return Ok(Err(Refusal::OpenQuote));
            }
        }
        Ok(Err(if lines.is_full() {
            Refusal::TooLong
        } else {
            Refusal::OpenQuote
        }))
    }

    /// Returns whether that ended the row.
    fn feed(&mut self, text: &str) -> bool {
        let mut input = text.as_bytes();
        while !input.is_empty() {
            let (bytes, cells) = self.filled;
            let (text, ends) = (&mut self.text[bytes..], &mut self.ends[cells..]);
            let (result, read, more_bytes, more_cells) = self.parser.read_record(input, text, ends);
            self.filled = (bytes + more_bytes, cells + more_cells);
            input = &input[read..];
            match result {
                ReadRecordResult::OutputFull => self.text.resize(2 * self.text.len(), 0),
                ReadRecordResult::OutputEndsFull if self.ends.len() == MOST_COLUMNS => break,
                ReadRecordResult::OutputEndsFull => {
                    self.ends.resize(MOST_COLUMNS.min(2 * self.ends.len()), 0)
                }
                ReadRecordResult::Record => return true,
                ReadRecordResult::InputEmpty | ReadRecordResult::End => {}
            }
        }
        false
    }

    /// The cells of the row that was last split. If there are more than `width`, lists are mended.
    pub fn cells(&self, width: usize) -> Vec<Cow<'_, str>> {
        let (bytes, count) = self.filled;
        let text = str::from_utf8(&self.text[..bytes]).unwrap_or_default();
        let mut cells: Vec<Cow<str>> = Vec::with_capacity(count);
        let mut start = 0;
        let is_cut = self.is_spaced() || count > width;
        for &end in &self.ends[..count] {
            let cell = text
                .get(std::mem::replace(&mut start, end)..end)
                .unwrap_or_default();
            match cells.last_mut() {
                _ if cell.is_empty() && self.is_spaced() => {}
                Some(list) if is_cut && is_unfinished(list) => {
                    list.to_mut()
                        .extend([self.separator.into()].into_iter().chain(cell.chars()));
                }
                _ => cells.push(unguard_cell(cell)),
            }
        }
        cells
    }
}

/// Whether a cell is the start of a list that the separator has cut, because it has brackets and
/// no quotes, or a space before its quote.
fn is_unfinished(cell: &str) -> bool {
    const LONGEST: usize = 4 << 10;
    let list = cell.trim_start();
    let count = |set: &str| list.chars().filter(|&c| set.contains(c)).count();
    match list.chars().next() {
        _ if list.len() > LONGEST => false,
        Some('"') => list.len() < cell.len() && count("\"") == 1,
        Some(first) => OPENERS.contains(first) && count(OPENERS) > count(CLOSERS),
        None => false,
    }
}
