//! How a file's lines group into boards.
//!
//! One fact does most of the work: the rows of a grid share no number, while two boards share most
//! of theirs. It still holds when a board has a slip in it, so a bad board costs only itself.

use std::collections::HashSet;
use std::io::{self, Read};

use super::id;
use super::source::{ScannedLine, Source};
use crate::notation::ParseBoardError;
use crate::notation::scan::Scan;
use crate::notation::tiles::Cell;
use crate::puzzle::{Board, BoardError, Size, Tile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    /// A board a line.
    Lines,
    /// An id and a board a line.
    Numbered,
    /// A row a line.
    Grids,
}

pub type Outcome = Result<Board, ParseBoardError>;

/// The grouping that begins with `first`. It looks one line ahead, unless `first` settles it.
pub fn detect<R: Read>(
    first: &ScannedLine,
    source: &mut Source<R>,
    size: Option<Size>,
) -> io::Result<Grouping> {
    let (grouping, board) = read_alone(&first.text, size);
    // A label may stand before a grid's first row: `start = [[1, 2, 3],`.
    let labelled = id::split_at_colon(&first.text).map(|(_, rest)| Scan::part(rest));
    let row = labelled.as_ref().unwrap_or(&first.scan);
    if row.rows.len() == 1
        && (board.is_err() || could_be_a_row(first, size))
        && let Some(second) = source.peek(0)?
        && second.scan.rows.len() == 1
        && adds_to(&row.numbers().collect(), &second.scan)
    {
        // A row of four or more can look like a whole board: `1 2 3 0` may begin a 4x4.
        let (above, below) = (row.rows[0].len(), second.scan.rows[0].len());
        let lined_up = above >= 4 && above.abs_diff(below) <= 1;
        if lined_up || (board.is_err() && read_alone(&second.text, size).1.is_err()) {
            return Ok(Grouping::Grids);
        }
    }
    Ok(grouping)
}

pub fn could_be_a_row(line: &ScannedLine, size: Option<Size>) -> bool {
    line.scan.rows.len() == 1 && !(size.is_some() && read_alone(&line.text, size).1.is_ok())
}

/// Reads a line as a whole board, after an id if that makes more sense of it.
pub fn read_alone(line: &str, size: Option<Size>) -> (Grouping, Outcome) {
    let scan = Scan::part(line);
    let plain = scan.board(size);
    let numbered = || Scan::part(id::split(line).1).board(size);
    // A first letter is the blank only if the rest of the line needs one.
    let has_id = match scan.rows.iter().flatten().next() {
        _ if !has_shape(&plain) => has_shape(&numbered()),
        Some(Cell::Letter(_)) => numbered().is_ok(),
        _ => false,
    };
    match has_id {
        true => (Grouping::Numbered, numbered()),
        false => (Grouping::Lines, plain),
    }
}

/// Whether there were as many tiles as a board has, right or wrong.
pub fn has_shape(outcome: &Outcome) -> bool {
    match outcome {
        Err(ParseBoardError::Tiles(fault)) => !matches!(fault, BoardError::Count { .. }),
        _ => outcome.is_ok(),
    }
}

/// Whether a flat list is a board of some size that is not square, as `9 1 2 3 4 5 6 7 8 0` is.
pub fn is_rectangle(scan: &Scan) -> bool {
    let cells = scan.numbers().count();
    (2..=cells.isqrt())
        .filter_map(|rows| Size::new(rows, cells / rows).ok())
        .any(|size| scan.board(Some(size)).is_ok())
}

/// Whether at least half of a line's numbers are new, as those of a grid's next row are.
pub fn adds_to(seen: &HashSet<Tile>, next: &Scan) -> bool {
    let numbers = next.numbers();
    let new = numbers.clone().filter(|tile| !seen.contains(tile)).count();
    new > 0 && 2 * new >= numbers.count()
}
