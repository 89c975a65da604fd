//! The value of a field, and how each format writes it.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::time::Duration;

use super::Verb;
use crate::notation::escape::{self, is_control};
use crate::puzzle::{Board, Path, Pos, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value<'a> {
    Number(u64),
    Bool(bool),
    Seconds(Duration),
    /// Text that needs no escaping.
    Word(&'a str),
    Size(Size),
    Cell(Pos),
    Board(&'a Board),
    Path(&'a Path),
    Numbers(&'a [usize]),
    Paths(&'a [Path]),
    /// One command's name, or all of them.
    Commands(Option<Verb>),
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
