//! Where a table's boards are. Its first row decides, and later ones only while that leaves doubt.

use std::io::{self, Read};

use super::header;
use super::sample::{Sample, Sampler};
use crate::notation::file::RecordOptions;
use crate::notation::file::columns::cells::{is_missing, resembles_a_board};
use crate::notation::file::columns::{Evidence, Names, Role, Span};
use crate::notation::file::plain::{self, Fit, adds_to};
use crate::notation::file::record::SAMPLE;
use crate::notation::scan::Scan;
use crate::notation::words::count_up;

/// The spans that could be the board, given how well the `first` row would `fit` as a plain line.
pub fn boards<R: Read>(
    sampler: &mut Sampler<R>,
    names: &Names,
    first: &Sample,
    fit: Fit,
    options: &RecordOptions,
) -> io::Result<Vec<Span>> {
    let evidence = |row: &Sample| Evidence::new(names, &row.cells, options).boards(true);
    let mut boards = evidence(first);
    // A line that marks its own rows must be answered without waiting for the next.
    let is_flat = names.is_header() || Scan::part(&first.line).rows.len() == 1;
    let has_tiles = is_flat && first.tiles() > 4;
    let reads_on = match fit {
        _ if !boards.is_empty() => is_flat,
        // The row may only have a slip in its board.
        Fit::None => has_tiles || first.count(resembles_a_board) == 1,
        Fit::Faulty => has_tiles,
        Fit::Whole | Fit::AfterId => false,
    };
    if boards.is_empty() && !reads_on && !sampler.splitter.is_spaced() {
        return below_bad_rows(sampler, names, first, options);
    }
    if reads_on && is_no_record(sampler, names, first, boards.first(), options)? {
        return Ok(Vec::new());
    }

    let mut end = first.end;
    for _ in 1..SAMPLE {
        let overlap = boards.windows(2).any(|pair| pair[1].start < pair[0].end);
        if !reads_on || !(boards.is_empty() || overlap) {
            break;
        }
        let is_alike = |row: &Sample| row.cells.len() == first.cells.len();
        let Some(row) = sampler.row(end, names.len())?.filter(is_alike) else {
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
    // What fits both as an id and a board, and as a board and one more column, is the first.
    if matches!(&boards[..], [a, b] if (a.start, b.start) == (0, 1) && a.len() > 1) {
        boards.remove(0);
    }
    Ok(boards)
}

/// The column of boards in a table whose first rows have none there, as in `NA,3`. Those rows are
/// bad records, and would be lost if they passed for titles. Without a header to show that, the
/// first must say that its board is missing.
fn below_bad_rows<R: Read>(
    sampler: &mut Sampler<R>,
    names: &Names,
    first: &Sample,
    options: &RecordOptions,
) -> io::Result<Vec<Span>> {
    let names_a_board = |names: &Names| names.with_role(Role::Board).next().is_some();
    let is_a_rival = |row: &Names| match names_a_board(names) {
        true => names_a_board(row),
        false => header::is_all_words(row) && !row.0.iter().any(|it| is_missing(it)),
    };
    let is_bad_record = |row: &Sample| {
        row.cells.len() == names.len()
            && row.tiles() < names.len()
            && !is_a_rival(&Names::new(&row.cells))
    };
    let is_header = names_a_board(names) || header::is_all_words(names);
    let could_lack = |column: usize| is_header || is_missing(&first.cells[column]);
    let reads_on = is_bad_record(first) && (0..names.len()).any(could_lack);
    let mut end = Some(first.end).filter(|_| reads_on);
    for _ in 1..SAMPLE {
        let Some(from) = end else { break };
        let Some(row) = sampler.row(from, names.len())? else {
            break;
        };
        match &Evidence::new(names, &row.cells, options).boards(true)[..] {
            [board] if board.len() == 1 && row.cells.len() == names.len() => {
                return Ok(Vec::from_iter(
                    could_lack(board.start).then(|| board.clone()),
                ));
            }
            found => end = (found.is_empty() && is_bad_record(&row)).then_some(row.end),
        }
    }
    Ok(Vec::new())
}

/// Whether a row of tiles is rather the top of a grid, or a plain line with a number too many.
fn is_no_record<R: Read>(
    sampler: &mut Sampler<R>,
    names: &Names,
    first: &Sample,
    board: Option<&Span>,
    options: &RecordOptions,
) -> io::Result<bool> {
    let all = 0..first.cells.len();
    if !names.is_header() && first.tiles() > 4 && count_up(first.scan(&all).numbers()) {
        return Ok(true);
    }
    let span = board.unwrap_or(&all);
    let names_more = |index: usize| {
        matches!(names.role(index), Some(Role::Id | Role::Board))
            || (index >= span.end && !names.0[index].is_empty())
    };
    let is_certain =
        span.len() == 1 || options.stated_size().is_some() || (0..names.len()).any(names_more);
    if board.is_some() && is_certain {
        return Ok(false);
    }
    Ok(sampler.row(first.end, names.len())?.is_some_and(|second| {
        let is_shorter = !names.is_header() && second.cells.len() < first.cells.len();
        adds_to(&first.scan(span).numbers().collect(), &second.scan(span))
            || (is_shorter && plain::holds_a_board(&second.line, options))
    }))
}
