//! Text as other systems save it: UTF-16, Windows-1252, and CR for a line's end.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read, Seek};
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A named file, for a [`LineReader`](crate::LineReader) or a
/// [`RecordReader`](crate::RecordReader). If it has no LF, each CR reads as one.
///
/// ```
/// use slide::{LineReader, TextFile};
///
/// let file = tempfile::NamedTempFile::new()?;
/// std::fs::write(&file, "show\rquit\r")?;
/// let mut lines = LineReader::new(TextFile::open(&file)?)?;
/// assert_eq!(lines.next_line()?.unwrap().bytes, Ok(&b"show"[..]));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct TextFile(Contents);

enum Contents {
    AsItIs(File),
    EndedByCr(Decoded<File>),
}

impl TextFile {
    /// Opens a file, and looks for its first LF. A pipe or a device is taken as it comes.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut file = File::open(path)?;
        if !file.metadata()?.is_file() {
            return Ok(Self(Contents::AsItIs(file)));
        }
        // Opened as `/dev/stdin`, a file may be partly read already.
        let start = file.stream_position()?;
        let has_lf = has_lf(BufReader::new(Decoded::new(&file)?))?;
        file.seek(io::SeekFrom::Start(start))?;
        Ok(Self(match has_lf {
            true => Contents::AsItIs(file),
            false => Contents::EndedByCr(Decoded::new(file)?),
        }))
    }
}

fn has_lf(mut input: impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        if bytes.is_empty() || bytes.contains(&b'\n') {
            return Ok(!bytes.is_empty());
        }
        let length = bytes.len();
        input.consume(length);
    }
}

impl Read for TextFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.0 {
            Contents::AsItIs(file) => file.read(buffer),
            Contents::EndedByCr(text) => text
                .read(buffer)
                .inspect(|&length| cr_to_lf(&mut buffer[..length])),
        }
    }
}

impl fmt::Debug for TextFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TextFile").finish_non_exhaustive()
    }
}

pub fn cr_to_lf(bytes: &mut [u8]) {
    for byte in bytes.iter_mut().filter(|byte| **byte == b'\r') {
        *byte = b'\n';
    }
}

/// UTF-8, or failing that Windows-1252, which is how Excel saves a CSV file.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
}

/// The input as UTF-8.
pub enum Decoded<R> {
    AsItIs(Chain<Cursor<Vec<u8>>, R>),
    FromUtf16(Box<DecodeReaderBytes<R, Vec<u8>>>),
}

impl<R: Read> Decoded<R> {
    /// The decoder's own sniffing would wait for three bytes, and so hang on a first line `q`.
    pub fn new(mut input: R) -> io::Result<Self> {
        let mut head = Vec::new();
        (&mut input).take(1).read_to_end(&mut head)?;
        if matches!(head[..], [0xff | 0xfe]) {
            (&mut input).take(1).read_to_end(&mut head)?;
        }
        let encoding = match head[..] {
            [0xff, 0xfe] => UTF_16LE,
            [0xfe, 0xff] => UTF_16BE,
            _ => return Ok(Self::AsItIs(Cursor::new(head).chain(input))),
        };
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .build(input);
        Ok(Self::FromUtf16(Box::new(decoder)))
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::AsItIs(input) => input.read(buffer),
            Self::FromUtf16(input) => input.read(buffer),
        }
    }
}
