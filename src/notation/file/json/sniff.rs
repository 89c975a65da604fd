//! Telling JSON's records from one board in brackets, which is a matter for the plain reader.

use std::io::{self, Read};

use super::frame::{Frame, next_mark};
use crate::notation::file::bytes::ByteQueue;
use crate::notation::file::columns::cells;
use crate::notation::file::plain::adds_to;
use crate::notation::scan::Scan;
use crate::puzzle::Size;

/// Whether the input begins with an object, or with a list of objects or of boards.
pub fn begins<R: Read>(bytes: &mut ByteQueue<R>, size: Option<Size>) -> io::Result<bool> {
    Ok(match next_mark(bytes, 0)? {
        (at, Some(b'{')) => opens_object(bytes, at)?,
        (at, Some(b'[')) => opens_list(bytes, at, size)?,
        _ => false,
    })
}

/// Whether a key follows the brace `at`. Braces hold boards too: `{{1,2},{3,0}}`.
fn opens_object<R: Read>(bytes: &mut ByteQueue<R>, at: usize) -> io::Result<bool> {
    let (at, mark) = next_mark(bytes, at + 1)?;
    let Some(quote @ (b'"' | b'\'')) = mark else {
        return Ok(mark == Some(b'}'));
    };
    for at in (at + 1..).take(1 << 10) {
        match bytes.peek(at)? {
            None | Some(b'\n') => break,
            Some(byte) if byte == quote => return Ok(bytes.peek(at + 1)? != Some(b',')),
            Some(_) => {}
        }
    }
    Ok(true)
}

/// Whether the bracket `at` holds records, and not the rows or tiles of one board.
pub fn opens_list<R: Read>(
    bytes: &mut ByteQueue<R>,
    at: usize,
    size: Option<Size>,
) -> io::Result<bool> {
    let (at, mark) = next_mark(bytes, at + 1)?;
    if mark == Some(b'{') {
        return opens_object(bytes, at);
    }
    let Some((first, end)) = item(bytes, at)?.filter(|(first, _)| first.resembles_a_board()) else {
        return Ok(false);
    };
    if first.rows.len() > 1 || (size.is_some() && first.board(size).is_ok()) {
        return Ok(true);
    }
    // A flat list may be a row, but rows share no number.
    let (at, _) = next_mark(bytes, end)?;
    let repeats =
        |second: &Scan| second.resembles_a_board() && !adds_to(&first.numbers().collect(), second);
    Ok(item(bytes, at)?.is_some_and(|(second, _)| repeats(&second)))
}

/// The list or string at `at` as a board, and its end. Python's tuples and arrays pass too.
fn item<R: Read>(bytes: &mut ByteQueue<R>, at: usize) -> io::Result<Option<(Scan, usize)>> {
    if !matches!(bytes.peek(at)?, Some(b'[' | b'"' | b'(' | b'a')) {
        return Ok(None);
    }
    let end = Frame::new(true).extend(bytes, at)?;
    // NumPy prints its lists with no commas to part the items by.
    let text = str::from_utf8(&bytes.ahead()[at..end]).ok();
    let text = text.filter(|text| text.starts_with('"') || text.contains(','));
    Ok(text.map(|text| (cells::scan(&[super::members::text(text)]), end)))
}
