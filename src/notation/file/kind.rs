//! Deciding what a file is. Nothing here consumes a record, and it looks ahead only while in doubt.

use std::io::{self, Read};

use super::bytes::ByteQueue;
use super::columns::Names;
use super::json::{self, JsonReader};
use super::plain::{self, Heading, PlainReader};
use super::queue::{LineQueue, TextLine, without_comment};
use super::record::SAMPLE;
use super::replies::{self, ReplyReader};
use super::table::{self, TableReader};
use super::{Column, Record, RecordOptions, Refusal, foreign};
use crate::notation::lines::LONGEST_LINE;
use crate::notation::scan::Scan;
use crate::notation::words::{count_up, words_of};

/// The reader of one kind of file.
pub enum KindReader<R> {
    Json(Box<JsonReader<R>>),
    Table(Box<TableReader<R>>),
    Replies(Box<ReplyReader<R>>),
    Plain(Box<PlainReader<R>>),
    /// Nothing is left, but perhaps the reason why the whole file is refused.
    Spent(Option<Box<Record>>),
}

impl<R: Read> KindReader<R> {
    pub fn next(&mut self, options: &RecordOptions) -> io::Result<Option<Record>> {
        let mut record = match self {
            Self::Json(reader) => reader.next(options)?,
            Self::Table(reader) => reader.next()?,
            Self::Replies(reader) => reader.next(options)?,
            Self::Plain(reader) => reader.next()?,
            Self::Spent(last) => last.take().map(|record| *record),
        };
        if let Some(record) = &mut record
            && (options.paths && record.path.is_none() && record.board.is_ok())
        {
            record.board = Err(Refusal::NoPath.into());
        }
        Ok(record)
    }

    fn refused(line: u64, refusal: Refusal) -> Self {
        Self::Spent(Some(Record::bad(line, refusal).into()))
    }
}

pub fn decide<R: Read>(
    mut bytes: ByteQueue<R>,
    options: &RecordOptions,
) -> io::Result<KindReader<R>> {
    if json::begins(&mut bytes, options.stated_size())? {
        return Ok(KindReader::Json(JsonReader::new(bytes).into()));
    }
    match foreign::binary(bytes.first_line(LONGEST_LINE)?) {
        Some(what) => Ok(KindReader::refused(1, Refusal::Foreign(what))),
        None => decide_by_lines(LineQueue::new(bytes)?, options),
    }
}

/// Goes through the titles to the first line of numbers, and tries each as the start of a table.
fn decide_by_lines<R: Read>(
    mut lines: LineQueue<R>,
    options: &RecordOptions,
) -> io::Result<KindReader<R>> {
    let Some(first) = lines.find(0)? else {
        return Ok(KindReader::Plain(PlainReader::new(lines, options).into()));
    };
    let top = lines.get(first).clone();
    // What the lines so far leave of the options, or add to them.
    let mut known = options.clone();
    let (mut from, mut records, mut last_width, mut has_heading) = (first, 0, 0, false);
    while records < SAMPLE
        && let Some(at) = lines.find(from)?
    {
        let (number, whole) = (lines.get(at).number, lines.get(at).as_str());
        if replies::is_reply(whole) {
            return Ok(KindReader::Replies(ReplyReader::new(lines).into()));
        }
        let text = without_comment(whole).to_owned();
        let (is_title, has_board) = (plain::is_title(&text), plain::holds_a_board(&text, &known));
        // Titles may stand above a header, so below them only the columns' numbers pass for one.
        // A title that is as wide as the line below it was the header.
        let width = words_of(&text).count();
        known.header &= std::mem::replace(&mut last_width, width) != width || is_title;
        let is_header =
            known.header && ((at == first && !is_title) || count_up(Scan::part(&text).numbers()));
        if let Some(shape) = table::table_at(&mut lines, at, is_header, &known)? {
            return Ok(match TableReader::new(lines, shape, &known) {
                Ok(reader) => KindReader::Table(reader.into()),
                Err(refusal) => KindReader::refused(number, refusal),
            });
        }
        from = at + 1;
        if is_header {
            lines.remove(at);
            (from, known.header) = (at, false);
        } else if let Some(heading) = Heading::of(&text).filter(|_| !has_heading && !has_board) {
            has_heading = true;
            if let Heading::Size(Ok(size)) = heading {
                known.size.get_or_insert(size);
            }
        } else if has_board
            || lines.get(at).text.is_err()
            || (!is_title && foreign::is_mostly_numbers(&text))
        {
            return Ok(plain_reader(lines, &top, options));
        } else {
            records += usize::from(!is_title);
        }
    }
    Ok(match has_heading {
        false => KindReader::refused(top.number, Refusal::Foreign(foreign::text(top.as_str()))),
        true => plain_reader(lines, &top, options),
    })
}

/// Grids and lines are one column, under the line `first` as its name, and have no other.
fn plain_reader<R: Read>(
    lines: LineQueue<R>,
    first: &TextLine,
    options: &RecordOptions,
) -> KindReader<R> {
    let names = Names::new(&[first.as_str().trim().trim_matches('"')]);
    let is_missing =
        |column: &&Column| options.board.as_ref() != Some(column) || names.find(column).is_err();
    match options.columns().find(is_missing) {
        Some(column) => KindReader::refused(first.number, Refusal::no_such_column(column, &[])),
        None => KindReader::Plain(PlainReader::new(lines, options).into()),
    }
}
