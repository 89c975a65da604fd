//! The lines of a board file that say something, scanned, with lookahead.

use std::collections::VecDeque;
use std::io::{self, Read};

use crate::notation::ParseBoardError;
use crate::notation::file::queue::{LineQueue, without_comment};
use crate::notation::scan::Scan;
use crate::notation::words::{CLOSERS, OPENERS, is_space, words_of};
use crate::puzzle::SizeError;

/// Twice what the largest board needs. It bounds the memory of the lookahead.
const LONGEST_TEXT: usize = 256 << 10;

/// A line without its comment and frame, or several lines that one bracket holds together.
#[derive(Clone)]
pub struct ScannedLine {
    pub number: u64,
    pub text: String,
    pub scan: Scan,
    /// An empty line comes before it.
    pub after_gap: bool,
}

impl ScannedLine {
    /// The words, whatever parts them.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        words_of(&self.text)
    }
}

pub struct Source<R> {
    lines: LineQueue<R>,
    ahead: VecDeque<ScannedLine>,
    /// Brackets opened and not yet closed.
    pub depth: isize,
}

impl<R: Read> Source<R> {
    pub fn new(lines: LineQueue<R>) -> Self {
        Self {
            lines,
            ahead: VecDeque::new(),
            depth: 0,
        }
    }

    pub fn next(&mut self) -> io::Result<Option<ScannedLine>> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// The line that is `skip` places after the next.
    pub fn peek(&mut self, skip: usize) -> io::Result<Option<&ScannedLine>> {
        while self.ahead.len() <= skip
            && let Some(line) = self.read()?
        {
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(skip))
    }

    /// The next lines, which have been peeked at.
    pub fn peeked(&self, count: usize) -> impl Iterator<Item = &ScannedLine> + Clone {
        self.ahead.range(..count)
    }

    /// Drops them.
    pub fn consume(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    fn read(&mut self) -> io::Result<Option<ScannedLine>> {
        let mut after_gap = false;
        while let Some((number, text)) = self.read_text()? {
            let (text, scan) = match text {
                Ok(text) => {
                    let scan = Scan::part(&text);
                    (text, scan)
                }
                Err(fault) => (String::new(), Scan::faulty(fault)),
            };
            let is_beyond_reading = !matches!(scan.fault, None | Some(ParseBoardError::Stray(_)));
            if !is_beyond_reading {
                // The bracket of an id such as `1)` closes nothing.
                self.depth = (self.depth + scan.depth).max(0);
            }
            if is_beyond_reading || text.contains(|c: char| c.is_alphanumeric() || c == '\u{fffd}')
            {
                return Ok(Some(ScannedLine {
                    number,
                    text,
                    scan,
                    after_gap,
                }));
            }
            // With no letter or digit, it is empty, a spreadsheet's empty row, or a ruled line.
            after_gap |= scan.rows.is_empty();
        }
        Ok(None)
    }

    /// The next line that is not just a comment, joined with those after it while it leaves a row's
    /// bracket open.
    fn read_text(&mut self) -> io::Result<Option<(u64, Result<String, ParseBoardError>)>> {
        let mut first = None;
        let mut text = String::new();
        let mut is_open = false;
        while let Some(line) = self.lines.next()? {
            let whole = match &line.text {
                Ok(whole) => whole,
                Err(too_long) => return Ok(Some((line.number, Err((*too_long).into())))),
            };
            let content = without_comment(whole);
            if content.len() < whole.len() && content.chars().all(is_space) {
                continue;
            }
            let number = *first.get_or_insert(line.number);
            if text.len() + content.len() > LONGEST_TEXT {
                return Ok(Some((number, Err(SizeError.into()))));
            }
            let is_first = number == line.number;
            text += &without_stars(if is_first {
                content
            } else {
                content.trim_start_matches(' ')
            });
            if let Some(last) = content.rfind(|c| OPENERS.contains(c) || CLOSERS.contains(c)) {
                is_open = content[last..].starts_with(|c| OPENERS.contains(c));
            }
            // A list is carried on after a bracket or a comma. One that just stops on its first line
            // is a mistake, and must not swallow the boards after it.
            let goes_on = content
                .trim_end()
                .ends_with(|c| c == ',' || OPENERS.contains(c));
            if !is_open || (!goes_on && is_first) {
                break;
            }
            text.push(' ');
        }
        Ok(first.map(|line| (line, Ok(text))))
    }
}

/// Turns a row of our own picture, with or without its row number, into one parted by bars.
/// Elsewhere a star is the blank.
fn without_stars(line: &str) -> String {
    let framed = line
        .trim_start_matches(' ')
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .trim_matches(is_space);
    if framed.starts_with('*')
        && framed.ends_with('*')
        && framed.contains(|c: char| c.is_ascii_digit())
    {
        framed.replace('*', "|")
    } else {
        line.to_owned()
    }
}
