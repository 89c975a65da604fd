//! CSV, TSV, and columns that are separated by semicolons, bars or spaces.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};
use std::ops::Range;

use csv::{ByteRecord, Position, ReaderBuilder};

use super::cells::{self, Columns, MOST_COLUMNS, is_empty};
use super::error::RecordError;
use super::input::{self, AnyInput, LONGEST_RECORD};
use super::lines::{says_something, without_comment};
use super::names::Role;
use super::options::{Column, Field, RecordOptions};
use super::record::Record;
use crate::notation::escape::unguard_cell;
use crate::notation::words::{is_closer, is_opener, is_space};

/// The separators to try. One that is less often part of a cell's text comes first.
pub const SEPARATORS: [u8; 5] = *b"\t;,| ";

/// Splits one row at a time into cells.
pub struct Splitter {
    separator: u8,
    reader: csv::Reader<Cursor<Vec<u8>>>,
    row: ByteRecord,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder
            .delimiter(separator)
            .has_headers(false)
            .flexible(true);
        let mut reader = builder.from_reader(Cursor::default());
        reader.set_byte_headers(ByteRecord::new());
        let row = ByteRecord::new();
        Self {
            separator,
            reader,
            row,
        }
    }

    /// The row that begins with a line: it goes on while a quote is open. The `csv` crate would
    /// take all up to the next quote for one cell, so this looks at how the quote is closed.
    pub fn extent(
        &self,
        input: &mut AnyInput,
        first: Range<usize>,
        width: usize,
    ) -> Result<Range<usize>, RecordError> {
        #[derive(Clone, Copy, PartialEq)]
        enum At {
            Start,
            Text,
            Quoted,
            Closed,
        }
        let (mut line, mut at, mut cells) = (first.clone(), At::Start, 1);
        while line.end - first.start <= LONGEST_RECORD {
            for &byte in &input.ahead()[line.clone()] {
                at = match (at, byte) {
                    (At::Quoted, b'"') => At::Closed,
                    (At::Quoted, _) | (At::Start | At::Closed, b'"') => At::Quoted,
                    _ if byte == self.separator => {
                        cells += 1;
                        At::Start
                    }
                    (At::Closed, _) if line != first && byte != b' ' => {
                        return Err(RecordError::OpenQuote);
                    }
                    _ => At::Text,
                };
            }
            if cells > MOST_COLUMNS && self.separator != b' ' {
                return Err(RecordError::TooWide);
            } else if at != At::Quoted {
                return Ok(first.start..line.end);
            } else if cells > width || self.separator == b' ' {
                break;
            }
            line = input.line_at(line.end + 1).ok_or(RecordError::OpenQuote)?;
        }
        Err(if line == first && first.len() > LONGEST_RECORD {
            RecordError::TooLong
        } else {
            RecordError::OpenQuote
        })
    }

    /// The cells of a row. If there are more than `width`, lists that were cut are joined again.
    pub fn split(&mut self, row: &[u8], width: usize) -> Vec<Cow<'_, str>> {
        let is_spaced = self.separator == b' ';
        let bytes = self.reader.get_mut().get_mut();
        bytes.clear();
        match is_spaced {
            true => bytes.extend(input::text(row).replace(is_space, " ").trim().bytes()),
            false => bytes.extend(row),
        }
        // Reading from memory, with rows of any length, cannot fail.
        let _ = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        let _ = self.reader.read_byte_record(&mut self.row);

        let is_cut = is_spaced || self.row.len() > width;
        let mut cells: Vec<Cow<str>> = Vec::with_capacity(width.min(self.row.len()));
        let pieces = self.row.iter().filter(|it| !(is_spaced && it.is_empty()));
        for piece in pieces.take(MOST_COLUMNS).map(input::text) {
            match (cells.last_mut(), piece) {
                (Some(list), piece) if is_cut && is_unfinished(list) => {
                    list.to_mut().push(self.separator.into());
                    *list.to_mut() += &piece;
                }
                (_, Cow::Borrowed(piece)) => cells.push(unguard_cell(piece)),
                (_, piece) => cells.push(piece),
            }
        }
        // Markdown has a bar at each end.
        if self.separator == b'|' && row.trim_ascii().starts_with(b"|") {
            cells.remove(0);
            cells.pop_if(|last| is_empty(last));
        }
        cells
    }
}

/// Whether a cell is the start of a list that the separator has cut, because it has brackets and
/// no quotes, or a space before its quote.
fn is_unfinished(cell: &str) -> bool {
    const LONGEST: usize = 4 << 10;
    let list = cell.trim_start();
    let count = |is_wanted: fn(char) -> bool| list.matches(is_wanted).count();
    match list.chars().next() {
        _ if list.len() > LONGEST => false,
        Some('"') => list.len() < cell.len() && count(|c| c == '"') == 1,
        Some(first) => is_opener(first) && count(is_opener) > count(is_closer),
        None => false,
    }
}

/// What the head of a table fixes for all its rows.
#[derive(Clone)]
pub struct Layout {
    pub separator: u8,
    /// The header as it was written, or empty names.
    pub header: Vec<String>,
    pub columns: Columns,
}

impl Layout {
    pub fn new(separator: u8, header: Vec<String>) -> Self {
        let columns = Columns::new(&header, true);
        Self {
            separator,
            header,
            columns,
        }
    }

    pub fn is_spaced(&self) -> bool {
        self.separator == b' '
    }

    /// Whether a comment may follow a row, where it could not be the text of its last cell.
    fn may_end_in_comment(&self, row: &str, options: &RecordOptions) -> bool {
        let last = Column::Numbers(self.header.len()..=self.header.len());
        let ends_in_board = options.field(Field::Board) == Some(&last)
            && without_comment(row).contains(char::from(self.separator))
            && !row.contains('"');
        !self.columns.has_names() && (self.is_spaced() || ends_in_board) && row.is_ascii()
    }

    /// Gives a row one cell for each column, and tells whether that may have moved its fields.
    pub fn fit(&self, cells: &mut Vec<Cow<str>>, options: &RecordOptions) -> Option<RecordError> {
        let (columns, found, expected) = (&self.columns, width(cells), self.header.len());
        let is_padded = |name: &String| name.starts_with(' ') || name.ends_with(' ');
        if !columns.has_names() || self.header.iter().any(is_padded) {
            cells.iter_mut().for_each(trim);
        }
        let is_board = |text: &Cow<str>| {
            let scan = cells::like_a_board(text, options.stated_size());
            scan.is_some_and(|scan| scan.board_like(options.stated_size()).is_ok())
        };
        // Whether a column carries on a board that has a tile in each cell.
        let is_in_run = |index: usize| {
            let run = options.field(Field::Board).and_then(|it| columns.find(it));
            let is_in = |family: &Vec<usize>| family.len() >= 4 && family.contains(&index);
            run.map_or(columns.families.iter().any(is_in), |it| {
                it.len() > 1 && it.contains(&index)
            })
        };
        let is_sound = if found > expected {
            // A last cell with no quotes, such as a path or a note, may have been cut in pieces.
            let is_field = |role: Role| role.is_goal() || (role == Role::Path && options.paths);
            let (last, before) = columns.names.split_last()?;
            let is_last_used = last
                .role
                .is_some_and(|it| it == Role::Board || is_field(it));
            let may_have_moved =
                !is_last_used && before.iter().filter_map(|it| it.role).any(is_field);
            let pieces = &cells[expected - 1..found];
            let may_be_tile =
                cells::is_tile(&pieces[0]) && (0..expected).rev().take(8).any(is_in_run);
            let is_sound = !may_have_moved && !may_be_tile && !pieces[1..].iter().any(is_board);
            if !is_board(&pieces[0]) {
                cells[expected - 1] = pieces.join(&char::from(self.separator).to_string()).into();
            }
            is_sound
        } else {
            // In a short row, a board under `id` shows that the cells have moved.
            let id = columns.with_role(Role::Id).and_then(|it| cells.get(it));
            cells.len() >= expected || !(is_in_run(cells.len()) || id.is_some_and(is_board))
        };
        cells.resize(expected, "".into());
        (!is_sound).then_some(RecordError::Width { found, expected })
    }

    fn record(&self, line: u64, mut cells: Vec<Cow<str>>, options: &RecordOptions) -> Record {
        let damage = self.fit(&mut cells, options);
        Record::of(line, &self.columns, &cells, options).unless(damage)
    }
}

/// How many cells a row has, less the empty ones at its end.
pub fn width(cells: &[impl AsRef<str>]) -> usize {
    let last = cells.iter().rposition(|text| !is_empty(text.as_ref()));
    last.map_or(0, |last| last + 1)
}

fn trim(cell: &mut Cow<str>) {
    *cell = match &*cell {
        Cow::Borrowed(text) => text.trim().into(),
        Cow::Owned(text) => text.trim().to_owned().into(),
    };
}

pub struct TableReader {
    layout: Layout,
    splitter: Splitter,
    /// What is wrong with the first row, which the head of the file has shown.
    first_error: Option<RecordError>,
}

impl TableReader {
    pub fn new(layout: Layout, first_error: Option<RecordError>) -> Self {
        let splitter = Splitter::new(layout.separator);
        Self {
            layout,
            splitter,
            first_error,
        }
    }

    pub fn next(&mut self, input: &mut AnyInput, options: &RecordOptions) -> Option<Record> {
        let (layout, width) = (&self.layout, self.layout.header.len());
        let has_header = layout.columns.has_names();
        loop {
            let (mut line, number) = (input.line_at(0)?, input.line);
            let text = input.text(line.clone());
            let content = match has_header {
                true if text.trim_start().starts_with("//") => "",
                true => &text,
                false => without_comment(&text),
            };
            // An open quote may begin an id that is only a line end.
            let is_row = says_something(content) || content.matches('"').count() % 2 == 1;
            if !is_row && line.len() <= LONGEST_RECORD {
                input.consume_line(line.end);
                continue;
            } else if content.len() < text.len() && layout.may_end_in_comment(&text, options) {
                line.end = line.start + content.len();
            }

            let extent = self.splitter.extent(input, line.clone(), width + 1);
            let row = extent.clone().unwrap_or(line.clone());
            let mut damage = extent.err().or(self.first_error.take());
            let mut lines = input.ahead()[line.end..row.end].split(|it| b"\r\n".contains(it));
            // Two stray quotes would make one cell of the rows between them.
            let mut count = 0;
            let holds_rows = lines.all(|text| {
                let cells = self.splitter.split(text, width);
                count += u64::from(!text.is_empty());
                text.is_empty()
                    || (cells.len() == width && layout.record(0, cells, options).board.is_ok())
            });
            if holds_rows && count > 0 {
                damage = Some(RecordError::OpenQuote.spanning(number..=number + count));
            }

            let bytes = if damage == Some(RecordError::TooLong) {
                &[]
            } else {
                &input.ahead()[row.clone()]
            };
            let cells = self.splitter.split(bytes, width);
            // Files that are joined together repeat their header.
            let is_header = has_header && cells == layout.header;
            let record = (!is_header).then(|| layout.record(number, cells, options));
            input.consume_line(row.end);
            if let Some(record) = record {
                return Some(record.unless(damage));
            }
        }
    }
}
