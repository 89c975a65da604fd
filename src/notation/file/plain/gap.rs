//! A grid whose blank is only a gap, which the columns show where they line up.

use std::ops::Range;

use crate::notation::scan::Scan;
use crate::notation::tiles::{Cell, tile};
use crate::puzzle::Tile;

/// A tile, and the characters of its line that it covers.
type Placed = (Tile, Range<usize>);

/// The rows with a blank in their one gap, if it is certain where that is.
pub fn fill<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Scan> {
    let rows: Vec<Vec<Placed>> = lines.map(place).collect::<Option<_>>()?;
    let width = rows.iter().map(Vec::len).max()?;
    let (full, short): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.len() == width);
    let [short] = short[..] else { return None };
    let column = |index: usize| {
        let places = full.iter().map(|row| row[index].1.clone());
        places.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    };
    let columns: Vec<_> = (0..width).map(column).collect::<Option<_>>()?;
    if short.len() + 1 != width || !columns.is_sorted_by(|left, right| left.end < right.start) {
        return None;
    }

    let stands_in = |(_, place): &Placed, column: &Range<usize>| {
        place.start < column.end && column.start < place.end
    };
    let in_place = short.iter().zip(&columns);
    let gap = in_place
        .take_while(|(tile, column)| stands_in(tile, column))
        .count();
    let mut moved_on = short[gap..].iter().zip(&columns[gap + 1..]);
    let is_clear = !short.iter().any(|tile| stands_in(tile, &columns[gap]));
    if !is_clear || !moved_on.all(|(tile, column)| stands_in(tile, column)) {
        return None;
    }

    let cells = |row: &Vec<Placed>| {
        let mut cells: Vec<_> = row.iter().map(|(tile, _)| Cell::Number(*tile)).collect();
        if row.len() < width {
            cells.insert(gap, Cell::Number(0));
        }
        cells
    };
    Some(Scan {
        rows: rows.iter().map(cells).collect(),
        ..Scan::default()
    })
}

/// The tiles of a line that has nothing else but spaces and borders, and no blank.
fn place(line: &str) -> Option<Vec<Placed>> {
    let (mut placed, mut at) = (Vec::new(), 0);
    for word in line.trim_end().split([' ', '\u{a0}', '|', '│']) {
        if !word.is_empty() {
            placed.push((tile(word).filter(|&tile| tile != 0)?, at..at + word.len()));
        }
        at += word.len() + 1;
    }
    Some(placed)
}
