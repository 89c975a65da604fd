//! CSV, TSV, and columns apart by semicolons, bars or spaces.

mod header;
mod sample;
mod split;
mod survey;
mod vote;

use std::borrow::Cow;
use std::io::{self, Read};

use self::split::Splitter;
pub use self::survey::{TableShape, table_at};
use super::columns::cells::{Cells, is_tile};
use super::columns::{Columns, Names, Role};
use super::queue::LineQueue;
use super::record::Side;
use super::{Record, RecordOptions, Refusal};

pub struct TableReader<R> {
    lines: LineQueue<R>,
    splitter: Splitter,
    header: Vec<String>,
    columns: Columns,
    options: RecordOptions,
    /// The board runs to the end of each row, however long that is.
    is_open_ended: bool,
    /// Spaces around a cell are for looks, and no part of an id.
    is_padded: bool,
}

impl<R: Read> TableReader<R> {
    pub fn new(
        mut lines: LineQueue<R>,
        shape: TableShape,
        options: &RecordOptions,
    ) -> Result<Self, Refusal> {
        let names = Names::new(&shape.header);
        for column in options.columns() {
            names.find(column)?;
        }
        let is_padded = !names.is_header() || shape.header.iter().any(|name| name.trim() != name);
        let could_be_an_id = matches!(names.role(0), None | Some(Role::Board))
            || names.position(&["index", "label"]) == Some(0);
        let mut columns = Columns::new(names, &shape.boards, options);
        let board = columns.board.clone()?;
        if board.start == 1 && could_be_an_id && options.goal.is_none() && options.path.is_none() {
            columns.id.get_or_insert(0..1);
        }
        let is_open_ended = board.end == shape.header.len() && board.start <= 1 && board.len() > 1;
        if is_open_ended {
            columns.board = Ok(board.start..usize::MAX);
        }
        lines.consume(shape.first_row);
        Ok(Self {
            lines,
            splitter: Splitter::new(shape.separator),
            header: shape.header,
            columns,
            options: options.clone(),
            is_open_ended,
            is_padded,
        })
    }

    pub fn next(&mut self) -> io::Result<Option<Record>> {
        while let Some(line) = self.lines.peek(0)? {
            let number = line.number;
            if !line.says_something() {
                self.lines.consume(1);
                continue;
            }
            let end = self.splitter.split(&mut self.lines, 0)?;
            // After a quote that is never closed, the next line is a row again.
            self.lines.consume(*end.as_ref().unwrap_or(&1));
            let mut cells = self.splitter.cells(self.header.len());
            // Files that are joined together repeat their header.
            if cells == self.header {
                continue;
            }
            if self.is_padded {
                cells.iter_mut().for_each(trim);
            }
            let fault = end.err().or(self.fold(&mut cells).err());
            let mut record = self.columns.record(number, &cells, &self.options);
            if let Some(fault) = fault {
                record.board = Err(fault.into());
            }
            if self.header.iter().all(String::is_empty) {
                record.side = record
                    .side
                    .or(record.id.as_deref().and_then(Side::named_in));
            }
            return Ok(Some(record));
        }
        Ok(None)
    }

    /// Fits a row that is too long into the table. Only its last cell can have been cut in pieces
    /// by a separator with no quotes: were it any other, the board would have moved.
    fn fold(&self, cells: &mut Vec<Cow<str>>) -> Result<(), Refusal> {
        let (found, expected) = (header::width(cells), self.header.len());
        if found <= expected || self.is_open_ended {
            return Ok(());
        }
        let board = self.columns.board.clone()?;
        let rest: &Cells = &cells[expected - 1..found];
        if board.len() > 1 && is_tile(&rest[0]) {
            return Err(Refusal::Width { found, expected });
        }
        let last = rest.join(&char::from(self.splitter.separator).to_string());
        cells.splice(expected - 1.., [last.into()]);
        Ok(())
    }
}

fn trim(cell: &mut Cow<str>) {
    *cell = match &*cell {
        Cow::Borrowed(text) => text.trim().into(),
        Cow::Owned(text) => text.trim().to_owned().into(),
    };
}
