//! The lines of a board file that say something, with lookahead.

use std::collections::VecDeque;
use std::io::{self, Read};

use crate::notation::scan::{CLOSERS, OPENERS, Scan, is_separator, tile};
use crate::notation::words::is_space;
use crate::notation::{LineReader, ParseBoardError};
use crate::puzzle::SizeError;

/// Twice what the largest board needs. It bounds the memory of the lookahead.
const LONGEST_TEXT: usize = 256 << 10;

/// A line without its comment and frame, or several lines that one bracket holds together.
pub struct Record {
    pub line: u64,
    pub text: String,
    pub scan: Scan,
    /// An empty line comes before it.
    pub after_gap: bool,
}

impl Record {
    /// The words, whatever parts them.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text
            .split(is_separator)
            .filter(|word| !word.is_empty())
    }

    /// Whether this is prose or a header row, and could not be a board with a slip in it.
    pub fn is_title(&self) -> bool {
        let (mut names, mut numbers, mut prose) = (0, 0, false);
        for word in self.words() {
            let digits = word.bytes().filter(u8::is_ascii_digit).count();
            let letters = word.chars().filter(|c| c.is_alphabetic()).count();
            if digits > 0 && (tile(word).is_some() || (digits > 3 && digits + 1 >= word.len())) {
                numbers += 1;
            } else if tile(word).is_none() && word.starts_with(char::is_alphabetic) {
                names += 1;
                prose |= letters > 2;
            }
        }
        names > 0 && (numbers == 0 || (prose && numbers <= names.min(3)))
    }
}

pub struct Source<R> {
    lines: LineReader<R>,
    ahead: VecDeque<Record>,
    /// Brackets opened and not yet closed.
    pub depth: isize,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> io::Result<Self> {
        Ok(Self {
            lines: LineReader::new(input)?,
            ahead: VecDeque::new(),
            depth: 0,
        })
    }

    pub fn next(&mut self) -> io::Result<Option<Record>> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// The record that is `skip` places after the next.
    pub fn peek(&mut self, skip: usize) -> io::Result<Option<&Record>> {
        while self.ahead.len() <= skip
            && let Some(record) = self.read()?
        {
            self.ahead.push_back(record);
        }
        Ok(self.ahead.get(skip))
    }

    fn read(&mut self) -> io::Result<Option<Record>> {
        let mut after_gap = false;
        while let Some((line, text)) = self.read_text()? {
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
                return Ok(Some(Record {
                    line,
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
        while let Some(line) = self.lines.next_line()? {
            // Bytes that are not text do no harm in a comment or a title, and are no tile elsewhere.
            let whole = match line.bytes {
                Ok(bytes) => String::from_utf8_lossy(bytes),
                Err(too_long) => return Ok(Some((line.number, Err(too_long.into())))),
            };
            let content = without_comment(&whole);
            if content.len() < whole.len() && content.chars().all(is_space) {
                continue;
            }
            let number = *first.get_or_insert(line.number);
            if text.len() + content.len() > LONGEST_TEXT {
                return Ok(Some((number, Err(SizeError.into()))));
            }
            text += &without_stars(content.trim_start_matches(' '));
            if let Some(last) = content.rfind(|c| OPENERS.contains(c) || CLOSERS.contains(c)) {
                is_open = content[last..].starts_with(|c| OPENERS.contains(c));
            }
            // A list is carried on after a bracket or a comma. One that just stops on its first line
            // is a mistake, and must not swallow the boards after it.
            let goes_on = content
                .trim_end()
                .ends_with(|c| c == ',' || OPENERS.contains(c));
            if !is_open || (!goes_on && number == line.number) {
                break;
            }
            text.push(' ');
        }
        Ok(first.map(|line| (line, Ok(text))))
    }
}

fn without_comment(line: &str) -> &str {
    // Taken for a comment, a spreadsheet's broken cell would silently take its row with it.
    const BROKEN_CELLS: [&str; 7] = [
        "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
    ];
    let is_comment = |&at: &usize| !BROKEN_CELLS.iter().any(|cell| line[at..].starts_with(cell));
    let line = &line[..line.find('#').filter(is_comment).unwrap_or(line.len())];
    line.split_once("//").map_or(line, |(before, _)| before)
}

/// Turns a row of our own picture, with or without its row number, into one parted by bars.
/// Elsewhere a star is the blank.
fn without_stars(line: &str) -> String {
    let framed = line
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
