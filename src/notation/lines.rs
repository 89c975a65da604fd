//! Bytes to lines, however they were saved, in bounded memory.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use memchr::memchr;

use super::encoding::{BYTE_ORDER_MARK, Decoded};

pub(super) const LONGEST_LINE: usize = 16 << 20;

/// Splits UTF-8, or UTF-16 with a byte order mark, into lines. It never waits for more input than
/// the line that it returns, so it can serve a client that waits for each reply.
///
/// ```
/// let mut lines = slide::LineReader::new("show\r\nquit".as_bytes())?;
/// assert_eq!(lines.next_line()?.unwrap().bytes, Ok(&b"show"[..]));
/// assert_eq!(lines.next_line()?.unwrap().number, 2);
/// assert!(lines.next_line()?.is_none());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct LineReader<R> {
    input: BufReader<Decoded<R>>,
    /// How much of the input's buffer the last line was lent from.
    lent: usize,
    /// The length of the next line, if it is whole in that buffer.
    ready: Option<usize>,
    /// A line that was not whole in that buffer.
    gathered: Vec<u8>,
    number: u64,
    /// The last line was refused before its end, which is still to be passed over.
    skipping: bool,
}

/// One line of input.
///
/// ```
/// let mut lines = slide::LineReader::new(&b"show\r\n"[..])?;
/// let line: slide::Line = lines.next_line()?.unwrap();
/// assert_eq!((line.number, line.bytes), (1, Ok(&b"show"[..])));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Which line, from 1.
    pub number: u64,
    /// The line, without its end or a byte order mark. It is UTF-8 if it is text at all.
    pub bytes: Result<&'a [u8], LineTooLong>,
}

/// A line was longer than 16 MiB, and was skipped.
///
/// ```
/// let endless = std::io::repeat(b'x');
/// let mut lines = slide::LineReader::new(endless)?;
/// let refusal: slide::LineTooLong = lines.next_line()?.unwrap().bytes.unwrap_err();
/// assert!(refusal.to_string().contains("16 MiB"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than 16 MiB, so it is skipped")]
#[non_exhaustive]
pub struct LineTooLong;

impl<R: Read> LineReader<R> {
    /// Starts to read. It waits for the first byte, which tells the encoding.
    pub fn new(input: R) -> io::Result<Self> {
        Ok(Self {
            input: BufReader::with_capacity(64 << 10, Decoded::new(input)?),
            lent: 0,
            ready: None,
            gathered: Vec::new(),
            number: 0,
            skipping: false,
        })
    }

    /// The next line, or `None` at the end of input.
    pub fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        self.input.consume(self.lent);
        self.lent = self.ready.unwrap_or(0);
        if self.ready.is_none() && self.gather()? == 0 {
            return Ok(None);
        }
        self.number += 1;
        let (lent, ahead) = self.input.buffer().split_at(self.lent);
        self.ready = memchr(b'\n', ahead)
            .filter(|_| !self.skipping)
            .map(|end| end + 1);

        let mut bytes = if lent.is_empty() {
            &self.gathered
        } else {
            lent
        };
        bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
        bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
        bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        Ok(Some(Line {
            number: self.number,
            bytes: if bytes.len() <= LONGEST_LINE {
                Ok(bytes)
            } else {
                Err(LineTooLong)
            },
        }))
    }

    /// Whether [`LineReader::next_line`] can answer without waiting. If not, flush first.
    pub fn has_line(&self) -> bool {
        self.ready.is_some()
    }

    /// What ended the last line, taking the end of input for an LF.
    pub(super) fn line_end(&self) -> &'static str {
        let whole = match self.lent {
            0 => &self.gathered,
            lent => &self.input.buffer()[..lent],
        };
        if whole.ends_with(b"\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// Reads the next line, or as much of it as shows it to be too long, and returns its length.
    fn gather(&mut self) -> io::Result<usize> {
        const ROOM: usize = BYTE_ORDER_MARK.len() + LONGEST_LINE + b"\r\n".len();
        if self.skipping {
            self.input.skip_until(b'\n')?;
        }
        self.gathered.clear();
        let mut input = (&mut self.input).take(ROOM as u64);
        let length = input.read_until(b'\n', &mut self.gathered)?;
        self.skipping = length == ROOM && !self.gathered.ends_with(b"\n");
        Ok(length)
    }
}

impl<R> fmt::Debug for LineReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("LineReader"))
            .field("number", &self.number)
            .finish_non_exhaustive()
    }
}
