//! The records of a file of any kind.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::detect::{Head, Kind};
use super::error::RecordError;
use super::foreign;
use super::input::{AnyInput, Input};
use super::json::JsonReader;
use super::options::{Field, RecordOptions};
use super::record::Record;
use super::replies::ReplyReader;
use super::table::TableReader;
use super::text::TextReader;
use crate::notation::Decoder;
use crate::puzzle::{Goal, Size};

/// At most so many records are held back while a file may yet prove to have no board.
const MOST_HELD: usize = 1000;

/// Reads any number of records in constant memory: from JSON, CSV and other tables, the replies of
/// `slide`, or boards that are one a line or grids.
///
/// A bad record is one bad entry, and reading goes on. An I/O error ends it.
///
/// ```
/// use slide::records::RecordOptions;
/// use slide::{Goal, RecordReader};
///
/// let file = "id,state,goal\nwarm up,\"[1, 0, 2, 3]\",first\n";
/// let record = RecordReader::new(file.as_bytes(), RecordOptions::new())?.next().unwrap()?;
/// assert_eq!(record.board?, "1 0/2 3".parse()?);
/// assert_eq!((record.id.as_deref(), record.goal), (Some("warm up"), Some(Goal::First)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RecordReader<R> {
    input: Input<Decoder<R>>,
    options: RecordOptions,
    reader: Reader,
    /// Records that are read and not yet given.
    ready: VecDeque<Record>,
}

enum Reader {
    Undecided,
    Json(Box<JsonReader>),
    Replies(ReplyReader),
    Table(Box<TableReader>),
    Text(Box<TextReader>),
    Ended,
}

impl Reader {
    fn next(&mut self, input: &mut AnyInput, options: &RecordOptions) -> Option<Record> {
        match self {
            Self::Json(reader) => reader.next(input, options),
            Self::Replies(reader) => reader.next(input, options),
            Self::Table(reader) => reader.next(input, options),
            Self::Text(reader) => reader.next(input, options),
            Self::Undecided | Self::Ended => None,
        }
    }
}

impl<R: Read> RecordReader<R> {
    /// Starts to read. It waits for the first byte, so an input that cannot be read fails here.
    pub fn new(input: R, options: RecordOptions) -> io::Result<Self> {
        let mut input = Input::new(Decoder::new(input, options.encoding));
        input.peek(0);
        input.error.take().map_or(Ok(()), Err)?;
        Ok(Self {
            input,
            options,
            reader: Reader::Undecided,
            ready: VecDeque::new(),
        })
    }

    /// Reads the head of the file, and chooses its reader.
    fn begin(&mut self) {
        let mut head = Head::new(&mut self.input, &self.options);
        let (kind, first_line) = (head.detect(), head.first_line);
        let mut guess = None;
        self.reader = match kind {
            Kind::Json => {
                self.options.goal = head.options.goal;
                Reader::Json(Box::default())
            }
            Kind::Replies => Reader::Replies(ReplyReader::default()),
            Kind::Table(layout, error) => {
                self.options = head.options;
                let is_located = self.options.field(Field::Board).is_some();
                if !is_located && layout.columns.position("board").is_none() {
                    guess = Some("a table with no column of boards; --field board=NAME names one");
                }
                Reader::Table(TableReader::new(layout, error).into())
            }
            Kind::Text { has_ids } => {
                guess = Some("prose, or a table with no rows or no column of boards");
                Reader::Text(TextReader::new(has_ids, &self.options).into())
            }
            Kind::Refused(error) => {
                self.ready.push_back(Record::new(1, Err(error)));
                Reader::Ended
            }
        };
        if let Some(guess) = guess.filter(|_| !first_line.is_empty()) {
            self.read_to_first_board(foreign::text(&first_line), guess);
        }
    }

    /// Reads on until the records show that the file is one of boards. If none does, one error
    /// stands for them all, and tells what the file is known or else guessed to be.
    fn read_to_first_board(&mut self, known: Option<&'static str>, guess: &'static str) {
        let (mut count, mut with_tiles, mut lines) = (0, 0, None::<RangeInclusive<u64>>);
        let mut first_board = None;
        while let Some(record) = self.reader.next(&mut self.input, &self.options) {
            (count, with_tiles) = (count + 1, with_tiles + usize::from(record.has_tiles));
            if record.board.is_ok() || 2 * with_tiles >= count {
                first_board = Some(record);
                break;
            }
            lines = Some(lines.map_or(record.line, |it| *it.start())..=record.line);
            self.ready.extend((count <= MOST_HELD).then_some(record));
        }
        let is_all_lost = first_board.is_none() && (count != 1 || known.is_some());
        if is_all_lost || count > MOST_HELD + 1 {
            let lines = lines.unwrap_or(1..=1);
            let (line, error) = (*lines.start(), RecordError::Foreign(known.unwrap_or(guess)));
            self.ready = [Record::new(line, Err(error.spanning(lines)))].into();
        }
        self.ready.extend(first_board);
    }

    fn read(&mut self) -> Option<Record> {
        if matches!(self.reader, Reader::Undecided) {
            self.begin();
        }
        (self.ready.pop_front()).or_else(|| self.reader.next(&mut self.input, &self.options))
    }

    /// Under `--pairs`, takes the next record for the goal of one that has no place for its own.
    fn read_pair(&mut self) -> Option<Record> {
        let mut start = self.read()?;
        if self.options.pairs && !start.is_pair {
            let goal = self
                .read()
                .map_or(Err(RecordError::Unpaired), |it| it.board);
            match goal {
                Ok(goal) => start.goal = Some(Goal::Board(goal)),
                Err(error) => start.board = start.board.and(Err(error.in_goal())),
            }
        }
        Some(start)
    }
}

impl<R: Read> Iterator for RecordReader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.read_pair();
        // A record that a failed read has cut short is none.
        let Some(error) = self.input.error.take() else {
            return record.map(Ok);
        };
        (self.reader, self.ready) = (Reader::Ended, VecDeque::new());
        Some(Err(error))
    }
}

impl<R> fmt::Debug for RecordReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut reader = f.debug_struct("RecordReader");
        reader
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

/// The boards of the records that a [`RecordReader`] finds.
///
/// ```
/// let file = "Easy ones\n1: 1 2 3 4 5 6 7 0 8\n2: 1 2 3 4 5 6 7 7 0\n";
/// let entries = slide::BoardReader::new(file.as_bytes(), None)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(entries[0].board, Ok("1 2 3/4 5 6/7 0 8".parse()?));
/// assert_eq!((entries[1].line, entries[1].board.is_err()), (3, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BoardReader<R>(RecordReader<R>);

impl<R: Read> BoardReader<R> {
    /// Starts to read. With a `size`, flat lists take that shape, and other sizes are refused.
    pub fn new(input: R, size: Option<Size>) -> io::Result<Self> {
        RecordReader::new(input, RecordOptions::new().with_size(size)).map(Self)
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}
