//! Replies as bytes, for programs.
//!
//! The writers of a field are inlined, so that its key and kind are constants. That makes a reply
//! about three times as cheap to write.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use super::error::CommandError;
use super::reply::{Reply, Value};
use super::verb::Verb;
use crate::notation::escape::{self, is_control};

/// How replies are written.
///
/// ```
/// use slide::{Engine, Format};
///
/// let reply = Engine::default().run("solved?")?;
/// let mut out = Vec::new();
/// Format::Line.write_reply(&mut out, &reply)?;
/// Format::Json.write_reply(&mut out, &reply)?;
/// assert_eq!(out, b"ok solved=false\n{\"ok\":true,\"solved\":false}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `ok key=value …` or `err CODE line N: message`.
    #[default]
    Line,
    /// One JSON object on one line.
    Json,
}

impl Format {
    /// Writes a whole reply, with its line end. It does not flush.
    pub fn write_reply(self, out: &mut impl Write, reply: &Reply) -> io::Result<()> {
        match reply {
            // A script is mostly moves, so they get a copy of the writers that knows no other reply.
            Reply::Moved { board: None, .. } => self.write_inline(out, reply),
            Reply::Empty => Ok(()),
            _ => self.write_any(out, reply),
        }
    }

    #[inline(never)]
    fn write_any(self, out: &mut impl Write, reply: &Reply) -> io::Result<()> {
        self.write_inline(out, reply)
    }

    #[inline(always)]
    fn write_inline(self, out: &mut impl Write, reply: &Reply) -> io::Result<()> {
        match self {
            Self::Line => line_reply(out, reply),
            Self::Json => json_reply(out, reply),
        }
    }

    /// Writes the error of the command on input line `line`. It does not flush.
    pub fn write_error(
        self,
        out: &mut impl Write,
        error: &CommandError,
        line: u64,
    ) -> io::Result<()> {
        self.begin_error(out, error, line)?;
        match self {
            Self::Line => writeln!(out, " {error}"),
            Self::Json => out.write_all(b"}\n"),
        }
    }

    /// Writes an error up to where a batch adds its record's fields.
    pub(super) fn begin_error(
        self,
        out: &mut impl Write,
        CommandError { code, message }: &CommandError,
        line: u64,
    ) -> io::Result<()> {
        match self {
            Self::Line => write!(out, "err {code} line {line}:"),
            Self::Json => {
                write!(out, r#"{{"ok":false,"code":"{code}","line":{line},"#)?;
                out.write_all(br#""message":"#)?;
                json_text(out, message)
            }
        }
    }
}

/// The reply in the line format, without its last line end.
impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        (Format::Line.write_reply(&mut bytes, self)).map_err(|_| fmt::Error)?;
        f.write_str(String::from_utf8_lossy(&bytes).trim_end_matches('\n'))
    }
}

#[inline(always)]
fn line_reply(out: &mut impl Write, reply: &Reply) -> io::Result<()> {
    if let Some(text) = reply.text() {
        let mark = if matches!(reply.untried(), Reply::Help { .. }) {
            "# "
        } else {
            ""
        };
        text.lines()
            .try_for_each(|line| writeln!(out, "{mark}{line}"))?;
    }
    out.write_all(b"ok")?;
    reply.visit(
        #[inline(always)]
        |key, value| line_field(out, key, value),
    )?;
    out.write_all(b"\n")
}

#[inline(always)]
pub(super) fn line_field(out: &mut impl Write, key: &str, value: Value) -> io::Result<()> {
    out.write_all(b" ")?;
    out.write_all(key.as_bytes())?;
    out.write_all(b"=")?;
    line_value(out, value)
}

#[inline(always)]
pub(super) fn json_field(out: &mut impl Write, key: &str, value: Value) -> io::Result<()> {
    out.write_all(b",\"")?;
    out.write_all(key.as_bytes())?;
    out.write_all(b"\":")?;
    json_value(out, value)
}

#[inline(always)]
fn json_reply(out: &mut impl Write, reply: &Reply) -> io::Result<()> {
    out.write_all(br#"{"ok":true"#)?;
    reply.visit(
        #[inline(always)]
        |key, value| json_field(out, key, value),
    )?;
    if let Some(text) = reply.text() {
        out.write_all(br#","text":"#)?;
        serde_json::to_writer(&mut *out, text.trim_end())?;
    }
    out.write_all(b"}\n")
}

#[inline(always)]
pub(super) fn line_value(out: &mut impl Write, value: Value) -> io::Result<()> {
    match value {
        Value::Number(n) => integer(out, n),
        Value::Bool(true) => out.write_all(b"true"),
        Value::Bool(false) => out.write_all(b"false"),
        Value::Seconds(time) => write!(out, "{}.{:03}", time.as_secs(), time.subsec_millis()),
        Value::Word(word) => out.write_all(word.as_bytes()),
        Value::Size(size) => write!(out, "{size}"),
        Value::Cell(pos) => pair(out, pos.row, pos.col),
        Value::Board(board) => write!(out, "{board}"),
        Value::Path(path) => write!(out, "{path}"),
        Value::Numbers(numbers) => commas(out, numbers, |out, &n| integer(out, n as u64)),
        Value::Paths(paths) => commas(out, paths, |out, path| write!(out, "{path}")),
        Value::Commands(topic) => commas(out, names(topic), |out, name| write!(out, "{name}")),
    }
}

#[inline(always)]
pub(super) fn json_value(out: &mut impl Write, value: Value) -> io::Result<()> {
    match value {
        Value::Number(_) | Value::Bool(_) | Value::Seconds(_) => line_value(out, value),
        Value::Word(word) => write!(out, "\"{word}\""),
        Value::Path(path) => write!(out, "\"{path}\""),
        Value::Size(size) => brackets(out, |out| pair(out, size.rows(), size.cols())),
        Value::Cell(pos) => brackets(out, |out| pair(out, pos.row, pos.col)),
        Value::Board(board) => array(out, board.rows(), |out, row| {
            array(out, row.iter().map(|&tile| tile.into()), integer)
        }),
        Value::Numbers(_) => brackets(out, |out| line_value(out, value)),
        Value::Paths(paths) => array(out, paths, |out, path| write!(out, "\"{path}\"")),
        Value::Commands(topic) => array(out, names(topic), |out, name| write!(out, "\"{name}\"")),
    }
}

/// JSON demands an escape for only some of the characters that can end a line or steer a terminal.
pub(super) fn json_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    let json = serde_json::to_string(text)?;
    let json = escape::replace(&json, is_control, |c, out| {
        write!(out, "\\u{:04x}", u32::from(c))
    });
    out.write_all(json.as_bytes())
}

fn names(topic: Option<Verb>) -> impl Iterator<Item = &'static str> {
    Verb::all()
        .filter(move |&verb| topic.is_none_or(|topic| topic == verb))
        .map(Verb::name)
}

/// Most of a move's reply is numbers, and `write!` takes several times as long over them.
#[inline(always)]
fn integer(out: &mut impl Write, n: u64) -> io::Result<()> {
    match n {
        0..10 => out.write_all(&[b'0' + n as u8]),
        // Byte by byte, since a copy of unknown length would be a call.
        _ => (itoa::Buffer::new().format(n).bytes()).try_for_each(|digit| out.write_all(&[digit])),
    }
}

#[inline(always)]
fn pair(out: &mut impl Write, first: usize, second: usize) -> io::Result<()> {
    integer(out, first as u64)?;
    out.write_all(b",")?;
    integer(out, second as u64)
}

fn commas<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write(out, item)?;
    }
    Ok(())
}

fn array<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    brackets(out, |out| commas(out, items, write))
}

#[inline]
fn brackets<W: Write>(
    out: &mut W,
    inside: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    inside(out)?;
    out.write_all(b"]")
}
