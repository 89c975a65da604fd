//! Bytes to lines, however they were saved, in bounded memory.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use encoding_rs::{DecoderResult, UTF_8};
use memchr::{memchr, memchr2};

use super::words::ParseNameError;

pub const LONGEST_LINE: usize = 16 << 20;
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

const BUFFER: usize = 64 << 10;

/// The encoding of text that has no byte order mark. The default is UTF-8.
///
/// ```
/// use slide::records::Encoding;
///
/// assert_eq!("latin1".parse::<Encoding>(), "windows-1252".parse());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(UTF_8)
    }
}

/// Reads any label of the WHATWG Encoding Standard.
impl FromStr for Encoding {
    type Err = ParseNameError;

    fn from_str(label: &str) -> Result<Self, ParseNameError> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let examples = "an encoding such as windows-1252, shift_jis or utf-16le";
        encoding.map(Self).ok_or(ParseNameError(examples))
    }
}

/// The input as UTF-8, with the byte 0xFF wherever it is not text. The ready-made readers for
/// `encoding_rs` wait for three bytes, and so would hang on a first line `q`.
pub struct Decoder<R> {
    input: BufReader<R>,
    /// None once the input has ended.
    decoder: Option<encoding_rs::Decoder>,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R, encoding: Encoding) -> Self {
        let input = BufReader::with_capacity(BUFFER, input);
        let decoder = Some(encoding.0.new_decoder());
        Self { input, decoder }
    }
}

impl<R: Read> Read for Decoder<R> {
    /// The buffer must have room for a character and one byte more.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut length, room) = (0, buffer.len() - 1);
        while let (0, Some(decoder)) = (length, &mut self.decoder) {
            let bytes = self.input.fill_buf()?;
            let is_last = bytes.is_empty();
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(bytes, &mut buffer[..room], is_last);
            self.input.consume(read);
            buffer[written] = 0xff;
            length = written + usize::from(matches!(result, DecoderResult::Malformed(..)));
            self.decoder
                .take_if(|_| is_last && result == DecoderResult::InputEmpty);
        }
        Ok(length)
    }
}

/// Splits UTF-8, or UTF-16 with a byte order mark, into lines. It never waits for more input than
/// the line that it returns, so it can serve a client that waits for each reply.
///
/// ```
/// let mut lines = slide::protocol::LineReader::new("show\r\nquit".as_bytes());
/// assert_eq!(lines.next_line()?.unwrap().bytes, Ok(&b"show"[..]));
/// assert_eq!(lines.next_line()?.unwrap().number, 2);
/// assert!(lines.next_line()?.is_none());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct LineReader<R> {
    input: BufReader<Decoder<R>>,
    /// Whether a CR alone ends a line, and whether one ended the last.
    is_file: bool,
    is_after_cr: bool,
    /// How much of the input's buffer the last line was lent from.
    lent: usize,
    /// The length of the next line, if it is whole in that buffer.
    ready: Option<usize>,
    /// A line that was not whole in that buffer.
    gathered: Vec<u8>,
    number: u64,
    /// The last line was refused before its end, which is still to be skipped.
    skipping: bool,
}

/// One line of input.
///
/// ```
/// let mut lines = slide::protocol::LineReader::new(&b"show\r\n"[..]);
/// let line: slide::protocol::Line = lines.next_line()?.unwrap();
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
/// let mut lines = slide::protocol::LineReader::new(endless);
/// let refusal: slide::protocol::LineTooLong = lines.next_line()?.unwrap().bytes.unwrap_err();
/// assert!(refusal.to_string().contains("16 MiB"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than 16 MiB, so it is skipped")]
#[non_exhaustive]
pub struct LineTooLong;

impl<R: Read> LineReader<R> {
    /// Reads a pipe, where only LF and CRLF end a line. So text with a stray CR in it stays one command.
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(BUFFER, Decoder::new(input, Encoding::default())),
            is_file: false,
            is_after_cr: false,
            lent: 0,
            ready: None,
            gathered: Vec::new(),
            number: 0,
            skipping: false,
        }
    }

    /// Reads a file, where a CR alone ends a line too.
    pub fn of_file(input: R) -> Self {
        Self {
            is_file: true,
            ..Self::new(input)
        }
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
        let mut bytes = if lent.is_empty() {
            &self.gathered
        } else {
            lent
        };
        self.is_after_cr = bytes.ends_with(b"\r");
        self.ready = length_of_line(ahead, self.is_file)
            .filter(|_| !(self.skipping || (self.is_after_cr && ahead[0] == b'\n')));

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

    /// Reads the next line, or as much of it as shows it to be too long, and returns its length.
    fn gather(&mut self) -> io::Result<usize> {
        const ROOM: usize = BYTE_ORDER_MARK.len() + LONGEST_LINE + b"\r\n".len();
        self.gathered.clear();
        loop {
            let bytes = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            // A CRLF may have come in two reads.
            if std::mem::take(&mut self.is_after_cr) && self.is_file && bytes.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            let end = length_of_line(bytes, self.is_file);
            let piece = &bytes[..end.unwrap_or(bytes.len())];
            let (length, was_skipping) = (piece.len(), self.skipping);
            if was_skipping {
                (self.skipping, self.is_after_cr) = (end.is_none(), piece.ends_with(b"\r"));
            } else {
                self.gathered.extend(piece);
                self.skipping = end.is_none() && self.gathered.len() >= ROOM;
            }
            self.input.consume(length);
            if length == 0 || (!was_skipping && (end.is_some() || self.skipping)) {
                return Ok(self.gathered.len());
            }
        }
    }
}

/// The length of the first line with its end, if that is there.
#[inline]
fn length_of_line(bytes: &[u8], is_file: bool) -> Option<usize> {
    if !is_file {
        return Some(memchr(b'\n', bytes)? + 1);
    }
    let end = memchr2(b'\n', b'\r', bytes)?;
    Some(end + 1 + usize::from(bytes[end..].starts_with(b"\r\n")))
}

impl<R> fmt::Debug for LineReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("LineReader"))
            .field("number", &self.number)
            .finish_non_exhaustive()
    }
}
