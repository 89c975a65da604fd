//! How a file's lines group into boards.
//!
//! One fact does most of the work: the rows of a grid share no number, while two boards share most
//! of theirs. It still holds when a board has a slip in it, so a bad board costs only itself.

use std::collections::HashSet;
use std::io::{self, Read};

use super::source::{Record, Source};
use crate::notation::ParseBoardError;
use crate::notation::scan::{OPENERS, Scan, is_separator};
use crate::notation::words::{is_quote, is_space};
use crate::puzzle::{Board, BoardError, Size, Tile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A board a line.
    Lines,
    /// An id and a board a line.
    Numbered,
    /// A row a line.
    Grids,
}

pub type Outcome = Result<Board, ParseBoardError>;

/// The layout that begins with `first`. It looks one line ahead, unless `first` settles it.
pub fn detect<R: Read>(
    first: &Record,
    source: &mut Source<R>,
    size: Option<Size>,
) -> io::Result<Layout> {
    let (layout, board) = read_alone(first, size);
    let could_be_a_row = first.scan.rows.len() == 1 && !(size.is_some() && board.is_ok());
    if could_be_a_row
        && let Some(second) = source.peek(0)?
        && second.scan.rows.len() == 1
        && adds_to(&first.scan.numbers().collect(), second)
    {
        // A row of four or more can look like a whole board: `1 2 3 0` may begin a 4x4.
        let (above, below) = (first.scan.rows[0].len(), second.scan.rows[0].len());
        let lined_up = above >= 4 && above.abs_diff(below) <= 1;
        if lined_up || (board.is_err() && read_alone(second, size).1.is_err()) {
            return Ok(Layout::Grids);
        }
    }
    Ok(layout)
}

/// Reads a line as a whole board, after an id if that makes more sense of it.
fn read_alone(record: &Record, size: Option<Size>) -> (Layout, Outcome) {
    let has_shape = |outcome: &Outcome| match outcome {
        Err(ParseBoardError::Tiles(fault)) => !matches!(fault, BoardError::Count { .. }),
        _ => outcome.is_ok(),
    };
    let plain = record.scan.board(size);
    if !has_shape(&plain) {
        let numbered = after_id(record).board(size);
        if has_shape(&numbered) {
            return (Layout::Numbered, numbered);
        }
    }
    (Layout::Lines, plain)
}

/// Whether a numbered line would be a board with its id too, as `9 1 2 3 4 5 6 7 8 0` is a 2x5.
pub fn id_could_be_a_tile(record: &Record) -> bool {
    let cells = record.scan.numbers().count();
    (2..=cells.isqrt())
        .filter_map(|rows| Size::new(rows, cells / rows).ok())
        .any(|size| record.scan.board(Some(size)).is_ok())
}

/// The line without its first word and the one separator after that.
pub fn after_id(record: &Record) -> Scan {
    let is_padding = |c| (is_space(c) && c != '\t') || is_quote(c);
    let rest = record
        .text
        .trim_start_matches(|c| is_space(c) || is_quote(c))
        .trim_start_matches(|c| !is_separator(c) && c != ':' && c != '=')
        .trim_start_matches(is_padding);
    let ends_id = |c| c == ':' || c == '=' || (is_separator(c) && !OPENERS.contains(c));
    Scan::part(rest.strip_prefix(ends_id).unwrap_or(rest))
}

/// Gathers the rows of the grid that begins with `first`. `height` is that of the grid before.
pub fn gather<R: Read>(
    first: Record,
    source: &mut Source<R>,
    height: Option<usize>,
) -> io::Result<Scan> {
    let mut grid = first.scan;
    let mut seen: HashSet<Tile> = grid.numbers().collect();
    for _ in 0..Size::MAX_SIDE {
        let rows = grid.rows.len();
        let Some(next) = source.peek(0)?.filter(|next| !next.is_title()) else {
            break;
        };
        let is_new = adds_to(&seen, next);
        let ends = if next.after_gap {
            // Spreadsheets leave empty rows inside a grid too, but keep its width.
            let width = |scan: &Scan| scan.rows.first().map(Vec::len);
            !is_new || width(&grid) != width(&next.scan)
        } else {
            // A repeated last row must not cut a grid short, so a whole grid has to follow.
            !is_new && rows > 1 && (height == Some(rows) || unbroken(source, rows)?)
        };
        if ends {
            break;
        }
        if let Some(next) = source.next()? {
            seen.extend(next.scan.numbers());
            grid.append(next.scan);
        }
    }
    // The first rows of a list that was cut off may well make a smaller board.
    if source.peek(0)?.is_none() && std::mem::take(&mut source.depth) > 0 {
        grid.fault.get_or_insert(ParseBoardError::Brackets);
    }
    Ok(grid)
}

/// Whether at least half of a line's numbers are new, as those of a grid's next row are.
fn adds_to(seen: &HashSet<Tile>, next: &Record) -> bool {
    let numbers = next.scan.numbers();
    let new = numbers.clone().filter(|tile| !seen.contains(tile)).count();
    new > 0 && 2 * new >= numbers.count()
}

/// Whether the next `count` lines are there, with no gap between them.
fn unbroken<R: Read>(source: &mut Source<R>, count: usize) -> io::Result<bool> {
    for skip in 0..count.min(Size::MAX_SIDE) {
        if source.peek(skip)?.is_none_or(|next| next.after_gap) {
            return Ok(false);
        }
    }
    Ok(true)
}
