//! Finding out whether a file is a table, and at which separator.

use std::io::{self, Read};

use super::sample::{Sample, Sampler};
use super::split::{SEPARATORS, Splitter};
use super::{header, vote};
use crate::notation::file::columns::cells::is_missing;
use crate::notation::file::columns::{Evidence, Names, Span};
use crate::notation::file::plain::{self, Fit};
use crate::notation::file::queue::LineQueue;
use crate::notation::file::{Column, RecordOptions};

/// What a survey found a table to be.
pub struct TableShape {
    pub separator: u8,
    /// The place of its first row among the lines that were looked at.
    pub first_row: usize,
    /// The columns' names as they are written, or empty ones.
    pub header: Vec<String>,
    /// The spans that could be its board.
    pub boards: Vec<Span>,
}

/// The table whose header or first row is the line `at`, if there is one.
pub fn table_at<R: Read>(
    lines: &mut LineQueue<R>,
    at: usize,
    is_header: bool,
    options: &RecordOptions,
) -> io::Result<Option<TableShape>> {
    for separator in SEPARATORS {
        let is_used = |c: char| c == separator.into() || (separator == b' ' && c.is_whitespace());
        if lines.get(at).as_str().trim().contains(is_used) {
            let splitter = Splitter::new(separator);
            if let Some(shape) =
                try_table(&mut Sampler { lines, splitter }, at, is_header, options)?
            {
                return Ok(Some(shape));
            }
        }
    }
    Ok(None)
}

fn try_table<R: Read>(
    sampler: &mut Sampler<R>,
    at: usize,
    is_header: bool,
    options: &RecordOptions,
) -> io::Result<Option<TableShape>> {
    let is_spaced = sampler.splitter.is_spaced();
    // Spaces after commas are only for looks.
    let is_split = |top: &Sample| {
        top.cells.len() > 1 && !(is_spaced && top.count(|text| text.ends_with([',', ';', '|'])) > 0)
    };
    let Some(top) = sampler.row(at, 0)?.filter(is_split) else {
        return Ok(None);
    };
    let is_named = header::is_named(&top.cells);
    let may_be_header = is_header || is_named || header::is_numbered(&top.cells, options);
    let below = match may_be_header {
        true => sampler.row(top.end, top.cells.len())?,
        false => None,
    };
    let below = below
        .filter(|below| is_header || is_named || header::is_shown_by(&top.cells, &below.cells));

    let (mut header, first) = match below {
        Some(below) => match header::over(&top.cells, &below.cells, is_spaced) {
            Some(header) => (header, below),
            None => return Ok(None),
        },
        None if is_header || is_named || header::width(&top.cells) < 2 => return Ok(None),
        None => (vec![String::new(); top.cells.len()], top),
    };
    let names = Names::new(&header);
    // Words that are apart by spaces, or too many for the row, are as likely a title.
    let could_be_a_title = is_named && (is_spaced || header.len() > first.cells.len());
    let could_be_plain = (could_be_a_title || !names.is_header())
        && first.end == first.at + 1
        && options.columns().next().is_none();
    let fit = match could_be_plain {
        true => plain::fit(&first.line, options),
        false => Fit::None,
    };

    let boards = match &options.board {
        _ if fit == Fit::Whole => Vec::new(),
        Some(column) => chosen(column, &names, &first, options),
        None => vote::boards(sampler, &names, &first, fit, options)?,
    };
    let is_plain = match &boards[..] {
        [] => true,
        [board]
            if fit == Fit::AfterId && first.scan(board).board(options.stated_size()).is_err() =>
        {
            true
        }
        [board] => fit != Fit::None && board.end >= header::width(&first.cells),
        _ => false,
    };
    let mut first_row = first.at;
    // `p1,NA` has only words, but no column of boards is so named.
    let is_nameless = |board: &Span| header.get(board.start).is_some_and(|it| is_missing(it));
    if !is_header && matches!(&boards[..], [board] if board.len() == 1 && is_nameless(board)) {
        header.fill(String::new());
        first_row = at;
    }
    Ok((!is_plain).then_some(TableShape {
        separator: sampler.splitter.separator,
        first_row,
        header,
        boards,
    }))
}

/// The user's column, if this is the table that has it. A name that a table of boards lacks is for
/// the reader to refuse.
fn chosen(column: &Column, names: &Names, first: &Sample, options: &RecordOptions) -> Vec<Span> {
    let holds_a_board = |span: &Span| {
        let scan = first.scan(span);
        scan.resembles_a_board() || scan.board_like(options.stated_size()).is_ok()
    };
    match names.find(column) {
        Ok(span) if matches!(column, Column::Name(_)) || holds_a_board(&span) => vec![span],
        Err(_) if names.is_header() => Evidence::new(names, &first.cells, options).boards(true),
        _ => Vec::new(),
    }
}
