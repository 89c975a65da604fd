//! A board that is written a row a line.

use std::collections::HashSet;
use std::io::{self, Read};
use std::iter::once;

use super::grouping::{Outcome, adds_to};
use super::source::{ScannedLine, Source};
use super::{gap, title};
use crate::notation::ParseBoardError;
use crate::notation::scan::Scan;
use crate::puzzle::{Size, Tile};

/// Reads the grid that begins with `first`. `height` is that of the grid before.
pub fn read<R: Read>(
    first: &ScannedLine,
    source: &mut Source<R>,
    height: Option<usize>,
    size: Option<Size>,
) -> io::Result<Outcome> {
    let count = rows_below(first, source, height)?;
    let outcome = board(once(first).chain(source.peeked(count)), size);
    source.consume(count);
    // The first rows of a list that was cut off may well make a smaller board.
    let is_cut_off = source.peek(0)?.is_none() && std::mem::take(&mut source.depth) > 0;
    Ok(if is_cut_off {
        Err(ParseBoardError::Brackets)
    } else {
        outcome
    })
}

/// The board with these rows.
pub fn board<'a>(
    rows: impl Iterator<Item = &'a ScannedLine> + Clone,
    size: Option<Size>,
) -> Outcome {
    let mut grid = Scan::default();
    rows.clone().for_each(|row| grid.append(row.scan.clone()));
    match grid.board(size) {
        Err(ParseBoardError::Uneven { .. }) if is_one_list(rows.clone()) => {
            grid.rows = vec![grid.rows.concat()];
            grid.board(size)
        }
        Err(uneven @ ParseBoardError::Uneven { .. }) => gap::fill(rows.map(|row| &*row.text))
            .ok_or(uneven)?
            .board(size),
        outcome => outcome,
    }
}

/// Whether the lines are one flat list, which NumPy has wrapped because it is long.
fn is_one_list<'a>(rows: impl Iterator<Item = &'a ScannedLine>) -> bool {
    let text: String = rows.map(|row| row.text.trim()).collect();
    let inside = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    inside.is_some_and(|inside| inside.len() > 60 && !inside.contains(['[', ']', ';']))
}

/// Whether `first` is a grid's first row, and short only because its blank is a gap.
pub fn has_gap_in<R: Read>(first: &ScannedLine, source: &mut Source<R>) -> io::Result<bool> {
    let wider = first.words().count() + 1;
    if source
        .peek(0)?
        .is_none_or(|next| next.words().count() != wider || next.scan.rows.len() > 1)
    {
        return Ok(false);
    }
    let count = rows_below(first, source, None)?;
    let rows = once(first).chain(source.peeked(count));
    Ok(gap::fill(rows.map(|row| &*row.text)).is_some_and(|grid| grid.board(None).is_ok()))
}

/// How many of the next lines belong to the grid that begins with `first`.
fn rows_below<R: Read>(
    first: &ScannedLine,
    source: &mut Source<R>,
    height: Option<usize>,
) -> io::Result<usize> {
    let width = |line: &ScannedLine| line.scan.rows.first().map(Vec::len);
    let is_row =
        |next: &&ScannedLine| !title::is_title(&next.text) || title::is_row_like(next, first);
    let mut seen: HashSet<Tile> = first.scan.numbers().collect();
    let (mut count, mut rows) = (0, first.scan.rows.len());
    while count < Size::MAX_SIDE
        && let Some(next) = source.peek(count)?.filter(is_row)
    {
        let (is_new, more) = (adds_to(&seen, &next.scan), next.scan.rows.len());
        seen.extend(next.scan.numbers());
        let ends = if next.after_gap {
            // Spreadsheets leave empty rows inside a grid too, but keep its width.
            !is_new || width(first) != width(next)
        } else {
            // A repeated last row must not cut a grid short, so a whole grid has to follow.
            !is_new && rows > 1 && (height == Some(rows) || unbroken(source, count, rows)?)
        };
        if ends {
            break;
        }
        (count, rows) = (count + 1, rows + more);
    }
    Ok(count)
}

/// Whether `count` lines are there after the next `skip`, with no gap between them.
fn unbroken<R: Read>(source: &mut Source<R>, skip: usize, count: usize) -> io::Result<bool> {
    for skip in skip..skip + count.min(Size::MAX_SIDE) {
        if source.peek(skip)?.is_none_or(|next| next.after_gap) {
            return Ok(false);
        }
    }
    Ok(true)
}
