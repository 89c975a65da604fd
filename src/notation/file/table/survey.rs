//! Finding out whether a file is a table, at which separator, and where its boards are.

use std::borrow::Cow;
use std::io::{self, Read};

use super::split::{SEPARATORS, Splitter};
use super::{TableShape, header};
use crate::notation::file::columns::cells::{self, is_tile, part, resembles_a_board};
use crate::notation::file::columns::{Evidence, Names, Role, Span};
use crate::notation::file::kind::SAMPLE;
use crate::notation::file::plain::{self, Fit, adds_to};
use crate::notation::file::queue::{LineQueue, without_comment};
use crate::notation::file::{Column, RecordOptions};
use crate::notation::scan::Scan;

/// The table whose header or first row is the line `at`, if there is one.
pub fn table_at<R: Read>(
    lines: &mut LineQueue<R>,
    at: usize,
    is_header: bool,
    options: &RecordOptions,
) -> io::Result<Option<TableShape>> {
    for separator in SEPARATORS {
        let is_used = |c: char| c == separator.into() || (separator == b' ' && c.is_whitespace());
        if !lines.get(at).as_str().trim().contains(is_used) {
            continue;
        }
        let splitter = Splitter::new(separator);
        let mut survey = Survey {
            lines,
            splitter,
            options,
        };
        if let Some(shape) = survey.table_at(at, is_header)? {
            return Ok(Some(shape));
        }
    }
    Ok(None)
}

/// A look ahead at the lines, as if one separator parted their cells.
struct Survey<'a, R> {
    lines: &'a mut LineQueue<R>,
    splitter: Splitter,
    options: &'a RecordOptions,
}

struct Sample {
    cells: Vec<Cow<'static, str>>,
    /// The places of its first line, and of the line after its last.
    at: usize,
    end: usize,
}

impl<R: Read> Survey<'_, R> {
    fn table_at(&mut self, at: usize, is_header: bool) -> io::Result<Option<TableShape>> {
        let Some(top) = self.sample(at, 0)? else {
            return Ok(None);
        };
        let is_named = is_header || header::is_named(&top.cells);
        let beside_numbers = header::beside_numbers(&top.cells, self.options);
        if (is_named || !beside_numbers.is_empty())
            && let Some(first) = self.sample(top.end, top.cells.len())?
            && (is_named
                || beside_numbers
                    .iter()
                    .any(|&index| header::names_a_column(&top.cells, index, &first.cells)))
        {
            return match header::over(&top.cells, &first.cells, self.splitter.is_spaced()) {
                Some(names) => self.table(names, first),
                None => Ok(None),
            };
        }
        match is_named || header::width(&top.cells) < 2 {
            true => Ok(None),
            false => self.table(vec![String::new(); top.cells.len()], top),
        }
    }

    /// The table with this `header` and `first` row, unless they are better read as plain lines.
    fn table(&mut self, header: Vec<String>, first: Sample) -> io::Result<Option<TableShape>> {
        let names = Names::new(&header);
        let line = without_comment(self.lines.get(first.at).as_str());
        let is_flat = names.is_header() || Scan::part(line).rows.len() == 1;
        // Above a plain line, words apart by spaces are as likely a title as a header.
        let is_wanted = self.options.columns().next().is_some();
        let fit = match is_wanted || (names.is_header() && !self.splitter.is_spaced()) {
            true => Fit::None,
            false => plain::fit(line, self.options),
        };
        let boards = match &self.options.board {
            _ if fit == Fit::Whole => Vec::new(),
            Some(column) => self.chosen(&names, column, &first),
            None => self.boards(&names, &first, is_flat, fit)?,
        };
        let is_plain = match &boards[..] {
            [] => true,
            [board] => fit != Fit::None && board.end >= header::width(&first.cells),
            _ => false,
        };
        Ok((!is_plain).then(|| TableShape {
            separator: self.splitter.separator,
            first_row: first.at,
            header,
            boards,
        }))
    }

    /// The user's column, if this is the table that has it. A name that it lacks is for the
    /// reader to refuse, once it is certain that the table has boards.
    fn chosen(&self, names: &Names, column: &Column, first: &Sample) -> Vec<Span> {
        let holds_a_board = |span: &Span| {
            let scan = cells::scan(part(&first.cells, span));
            scan.resembles_a_board() || scan.board_like(self.options.size).is_ok()
        };
        match names.find(column) {
            Ok(span) if matches!(column, Column::Name(_)) || holds_a_board(&span) => vec![span],
            Ok(_) => Vec::new(),
            Err(_) if !names.is_header() => Vec::new(),
            Err(_) => Evidence::new(names, &first.cells, self.options).boards(true),
        }
    }

    /// Where the boards are. Later rows are read while the `first` leaves doubt, if it `is_flat`.
    fn boards(
        &mut self,
        names: &Names,
        first: &Sample,
        is_flat: bool,
        fit: Fit,
    ) -> io::Result<Vec<Span>> {
        let options = self.options;
        let evidence = |row: &Sample| Evidence::new(names, &row.cells, options).boards(true);
        let mut boards = evidence(first);
        let has_tiles = is_flat && first.cells.iter().filter(|text| is_tile(text)).count() > 4;
        let could_be_a_slip = match fit {
            Fit::Whole | Fit::AfterId => false,
            Fit::Faulty => has_tiles,
            Fit::None => {
                has_tiles
                    || first
                        .cells
                        .iter()
                        .filter(|text| resembles_a_board(text))
                        .count()
                        == 1
            }
        };
        if !(if boards.is_empty() {
            could_be_a_slip
        } else {
            is_flat
        }) {
            return Ok(first_reading(boards));
        }
        if self.begins_a_grid(names, first, boards.first())? {
            return Ok(Vec::new());
        }
        let mut end = first.end;
        for _ in 1..SAMPLE {
            if !boards.is_empty() && !overlap(&boards) {
                break;
            }
            let is_alike = |row: &Sample| row.cells.len() == first.cells.len();
            let Some(row) = self.sample(end, names.len())?.filter(is_alike) else {
                break;
            };
            let found = evidence(&row);
            if boards.is_empty() {
                boards = found;
            } else if boards.iter().any(|span| found.contains(span)) {
                boards.retain(|span| found.contains(span));
            }
            end = row.end;
        }
        Ok(first_reading(boards))
    }

    /// Whether a row's run of tiles goes on in the next row, or was a plain board with a slip.
    fn begins_a_grid(
        &mut self,
        names: &Names,
        first: &Sample,
        board: Option<&Span>,
    ) -> io::Result<bool> {
        let span = board.cloned().unwrap_or(0..first.cells.len());
        let is_record = (0..names.len()).any(|index| {
            matches!(names.role(index), Some(Role::Id | Role::Board))
                || (index >= span.end && !names.0[index].is_empty())
        });
        if board.is_some() && (span.len() == 1 || is_record || self.options.stated_size().is_some())
        {
            return Ok(false);
        }
        let Some(second) = self.sample(first.end, names.len())? else {
            return Ok(false);
        };
        let tiles = |row: &Sample| cells::scan(part(&row.cells, &span));
        let line = without_comment(self.lines.get(second.at).as_str());
        let is_shorter = !names.is_header() && second.cells.len() < first.cells.len();
        Ok(adds_to(&tiles(first).numbers().collect(), &tiles(&second))
            || (is_shorter && plain::holds_a_board(line, self.options)))
    }

    /// The first row from the line `from` on, of a table that is `width` wide.
    fn sample(&mut self, from: usize, width: usize) -> io::Result<Option<Sample>> {
        let Some(at) = self.lines.find(from)? else {
            return Ok(None);
        };
        let end = self.splitter.split(self.lines, at)?.unwrap_or(at + 1);
        let cells = self.splitter.cells(width).into_iter();
        let cells = cells.map(|text| text.into_owned().into()).collect();
        Ok(Some(Sample { cells, at, end }))
    }
}

fn overlap(spans: &[Span]) -> bool {
    spans.windows(2).any(|pair| pair[1].start < pair[0].end)
}

/// A row that fits both as an id and a board, and as a board and one more column, is the first.
fn first_reading(mut boards: Vec<Span>) -> Vec<Span> {
    if matches!(&boards[..], [a, b] if (a.start, b.start) == (0, 1) && a.len() > 1) {
        boards.remove(0);
    }
    boards
}
