//! A board that is written a row a line: where it ends, and what it is.

use std::collections::HashSet;
use std::ops::Range;

use super::error::RecordError;
use super::input::{AnyInput, Input};
use super::lines::{Line, Lines, adds_to, is_marked_run, split_id, split_label};
use crate::notation::ParseBoardError;
use crate::notation::scan::{Cell, Scan, tile};
use crate::notation::words::{count_up, words_of};
use crate::puzzle::{Board, Size, Tile};

/// After damage, this many rows with no gap between them are counted to find the next grid.
const MOST_COUNTED: usize = 100_000;

/// The board of a text that is one grid, drawn in any way that a file may draw it.
pub fn only_board(text: &str) -> Option<Board> {
    let mut input = Input::with_chunk(text.as_bytes(), text.len());
    let mut grids = Grids {
        lines: &mut Lines::default(),
        input: &mut input,
        size: None,
        usual: None,
    };
    grids.line(0)?;
    let board = grids.take().ok()?;
    grids.line(0).is_none().then_some(board)
}

/// The next lines, seen as grids. Rows are counted from the next line.
pub struct Grids<'a, 'b> {
    pub lines: &'a mut Lines,
    pub input: &'a mut AnyInput<'b>,
    /// The size that every board must have.
    pub size: Option<Size>,
    /// The size of the file's first good grid.
    pub usual: Option<Size>,
}

impl Grids<'_, '_> {
    /// Whether the next line is the first of several rows.
    pub fn begins(&mut self) -> bool {
        self.labelled().is_some() || self.end_of_grid(0) > 1 || self.is_under_numbers()
    }

    /// Whether a good grid starts at a row.
    pub fn is_board_at(&mut self, first: usize) -> bool {
        self.line(first).is_some() && {
            let end = self.end_of_grid(first);
            self.board(first..end).is_ok()
        }
    }

    fn is_whole_grid_at(&mut self, first: usize) -> bool {
        let has_numbers = self
            .line(first)
            .is_some_and(|it| it.scan.numbers().next().is_some());
        has_numbers && {
            let end = self.end_of_grid(first);
            self.board(first..end)
                .is_ok_and(|it| self.is_usual(it.size()))
        }
    }

    /// Consumes the grid that begins with the next line, which must be there.
    pub fn take(&mut self) -> Result<Board, RecordError> {
        let first = self.lines.peeked()[0].number;
        let (count, mut board) = self.labelled().unwrap_or_else(|| self.unlabelled());
        let mut last = first;
        for _ in 0..count {
            last = self.lines.next(self.input).map_or(last, |it| it.last);
        }
        while count == MOST_COUNTED && self.is_in_block(0) {
            last = self.lines.next(self.input).map_or(last, |it| it.last);
        }
        // The first rows of a list that was cut off may well make a smaller board.
        let is_new = self.usual.is_none() || board.as_ref().ok().map(Board::size) != self.usual;
        if is_new && self.line(0).is_none() && std::mem::take(&mut self.lines.depth) > 0 {
            board = Err(ParseBoardError::Brackets.into());
        }
        board.map_err(|cause| cause.spanning(first..=last))
    }

    /// How many lines the next grid has, and its board.
    fn unlabelled(&mut self) -> (usize, Result<Board, RecordError>) {
        let end = self.end_of_grid(0);
        let board = self.board(0..end);
        let starts_at_zero = self.lines.peeked()[0].scan.numbers().next() == Some(0);
        if (board.is_err() || starts_at_zero) && self.is_under_numbers() {
            let below = self.end_of_grid(1);
            if board.is_err() {
                return (below, self.board(1..below));
            } else if below > end && !self.is_in_block(below) {
                return (below, Err(RecordError::HeaderOrBoard("A-B".into())));
            }
        }
        if !self.is_in_block(end) {
            return (end, board);
        }
        // More rows follow with no gap. They may be the next grid, or show that this is not whole.
        match &board {
            Ok(found) if self.is_usual(found.size()) => return (end, board),
            // Among grids as wide as itself, a shorter one has lost a row.
            Ok(found) if self.usual.map(Size::cols) == Some(found.size().cols()) => {}
            Ok(_) if end > 1 && (end..2 * end).all(|row| self.is_in_block(row)) => {
                return (end, board);
            }
            _ => {}
        }
        // Only the count of the rows tells where the next grid starts. To look for one that is
        // good might join the rows of two.
        let counted = &self.lines.block;
        let from = if counted.contains(&end) {
            counted.end
        } else {
            end
        };
        let rows = (from..MOST_COUNTED).find(|&row| !self.is_in_block(row));
        let rows = rows.unwrap_or(MOST_COUNTED);
        self.lines.block = end..rows;
        let known = self.size.or(self.usual).map(Size::rows);
        let height = known.unwrap_or(self.lines.peeked()[0].width().max(2));
        let is_aligned = rows % height == 0 && (known.is_some() || self.is_board_at(height));
        let count = if is_aligned && rows < MOST_COUNTED {
            height
        } else {
            rows
        };
        let cause = self.board(0..count.min(end + 1)).err();
        (count, Err(cause.unwrap_or(RecordError::TitleOrRow)))
    }

    /// Whether a grid of this size is whole, whatever stands beside it.
    pub fn is_usual(&self, size: Size) -> bool {
        size.rows() >= size.cols() || [self.size, self.usual].contains(&Some(size))
    }

    fn line(&mut self, row: usize) -> Option<&Line> {
        self.lines.peek(self.input, row)
    }

    /// Whether a line is a row, straight under the line before it.
    fn is_in_block(&mut self, row: usize) -> bool {
        (self.line(row)).is_some_and(|line| !line.is_after_gap && is_row(line))
    }

    /// Where the grid that starts at a row ends: where the numbers begin again.
    fn end_of_grid(&mut self, first: usize) -> usize {
        let top = &self.lines.peeked()[first];
        let (mut seen, width): (HashSet<_>, _) = (top.scan.numbers().collect(), top.width());
        let is_whole = top.scan.board(None).is_ok();
        let mut end = first + 1;
        // Words above a whole grid are none of its rows.
        if seen.is_empty() && self.is_whole_grid_at(end) {
            return end;
        }
        while end - first <= Size::MAX_SIDE {
            let Some(next) = self.line(end) else { break };
            let is_wide_row = next.width() >= 4 && next.width().abs_diff(width) <= 1;
            let is_board = !is_wide_row && (is_whole || next.scan.board(None).is_ok());
            let more = if next.is_after_gap {
                self.rows_beyond_gap(end, &seen, width)
            } else if is_row(next) && next.scan.numbers().next().is_some() {
                usize::from(!is_board && adds_to(&seen, &next.scan))
            } else {
                // Words with the rest of the grid below them are a row that is damaged.
                let goes_on = self.is_in_block(end + 1) && {
                    let below = &self.lines.peeked()[end + 1];
                    below.width() == width && below.scan.numbers().all(|it| !seen.contains(&it))
                };
                2 * usize::from(goes_on)
            };
            if more == 0 {
                break;
            }
            let rows = self.lines.peeked()[end..end + more].iter();
            seen.extend(rows.flat_map(|row| row.scan.numbers()));
            end += more;
        }
        end
    }

    /// How many rows after a gap carry a grid on, as in a spreadsheet with empty rows. They are
    /// taken all or none, so that no grid is made of parts of two.
    fn rows_beyond_gap(&mut self, first: usize, seen: &HashSet<Tile>, width: usize) -> usize {
        let (mut end, mut numbers, mut repeats) = (first, 0, 0);
        while end == first || self.is_in_block(end) {
            let row = &self.lines.peeked()[end];
            numbers += row.scan.numbers().count();
            repeats += row.scan.numbers().filter(|it| seen.contains(it)).count();
            if repeats > 1 || !is_row(row) || row.width() != width || end - first > Size::MAX_SIDE {
                return 0;
            }
            end += 1;
        }
        if 2 * repeats < numbers {
            end - first
        } else {
            0
        }
    }

    fn board(&mut self, rows: Range<usize>) -> Result<Board, RecordError> {
        board(&self.lines.peeked()[rows], self.size)
    }

    /// Whether the next line numbers the columns of a grid below it.
    fn is_under_numbers(&mut self) -> bool {
        let top = &self.lines.peeked()[0];
        let (width, first) = (top.width(), top.scan.numbers().next());
        let is_at_top = top.is_after_gap || self.usual.is_none();
        if !count_up(top.scan.numbers()) || self.line(1).is_none_or(|it| it.width() != width) {
            return false;
        }
        let end = self.end_of_grid(1);
        // `1 2 3` is so often a grid's first row that only a square vouches for it as a header.
        let is_likely = end > 2 && (first == Some(0) || (end - 1 == width && is_at_top));
        is_likely && self.board(1..end).is_ok()
    }

    /// The next grid, if its rows have labels that count (`R0`, `A`, `1`), perhaps under the
    /// columns' numbers.
    fn labelled(&mut self) -> Option<(usize, Result<Board, RecordError>)> {
        let has_numbers = count_up(self.lines.peeked()[0].scan.numbers());
        (0..=usize::from(has_numbers)).find_map(|first| {
            let (top, is_bare, row) = without_label(self.line(first)?)?;
            let mut seen: HashSet<_> = row.scan.numbers().collect();
            let mut rows = vec![row];
            while rows.len() <= Size::MAX_SIDE
                && let Some((ordinal, _, row)) =
                    self.line(first + rows.len()).and_then(without_label)
                && ordinal == top + rows.len() as u64
                && row.width().abs_diff(rows[0].width()) <= 1
                && adds_to(&seen, &row.scan)
            {
                seen.extend(row.scan.numbers());
                rows.push(row);
            }
            let board = board(&rows, self.size);
            // Numbers are labels only if the grid is a board without them, and so none with them.
            let are_labels = !is_bare || (top <= 1 && board.is_ok());
            (rows.len() > 1 && are_labels).then_some((first + rows.len(), board))
        })
    }
}

fn is_row(line: &Line) -> bool {
    (!line.is_title() || is_marked_run(&line.text)) && split_label(&line.text).is_none()
}

/// What a row's label counts (its number, or its letter's code), whether that could be a tile, and
/// the rest of the row.
fn without_label(line: &Line) -> Option<(u64, bool, Line)> {
    let start = line.text.trim_start_matches([' ', '|', '│']);
    let is_word = (start.get(..4)).is_some_and(|word| word.eq_ignore_ascii_case("row "));
    let (label, rest) = split_id(&start[if is_word { 4 } else { 0 }..]);
    let digits = label.trim_start_matches(char::is_alphabetic);
    let ordinal = (digits.parse().ok()).or(label.parse::<char>().ok().map(u32::from))?;
    let is_bare = digits == label && split_label(start).is_none() && !is_word;
    let row = line.with_tail(rest);
    let is_row = row.scan.rows.len() == 1 && words_of(rest).nth(1).is_some();
    (is_row || row.width() == 2).then_some((ordinal.into(), is_bare, row))
}

/// The board with these rows.
fn board(rows: &[Line], size: Option<Size>) -> Result<Board, RecordError> {
    check_frame(rows)?;
    let mut grid = Scan::default();
    for row in rows {
        row.error.clone().map_or(Ok(()), Err)?;
        grid.append(row.scan.clone());
    }
    let board = match grid.board(size) {
        Err(ParseBoardError::Uneven { .. }) if is_one_list(rows) => {
            grid.rows = vec![grid.rows.concat()];
            grid.board(size)
        }
        Err(uneven @ ParseBoardError::Uneven { .. }) => fill_gap(rows).ok_or(uneven)?.board(size),
        board => board,
    };
    Ok(board?)
}

/// Refuses a frame with a cell missing or a stray bracket, since a margin would pass for the blank.
fn check_frame(rows: &[Line]) -> Result<(), ParseBoardError> {
    const BARS: [char; 2] = ['|', '│'];
    let cells = |row: &Line| {
        let inside = row.text.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
        Some(inside.split(BARS).count())
    };
    if (rows.iter()).any(|row| row.scan.depth != 0 && row.text.contains(BARS)) {
        return Err(ParseBoardError::Brackets);
    }
    let widths: Vec<_> = rows
        .iter()
        .map(cells)
        .collect::<Option<_>>()
        .unwrap_or_default();
    let odd = widths.iter().position(|&it| it != widths[0]);
    odd.map_or(Ok(()), |odd| {
        Err(ParseBoardError::Uneven {
            row: odd + 1,
            found: widths[odd],
            other: 1,
            expected: widths[0],
        })
    })
}

/// Whether the lines are one flat list, which NumPy has wrapped because it is long.
fn is_one_list(rows: &[Line]) -> bool {
    let text: String = rows.iter().map(|row| row.text.trim()).collect();
    let inside = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    inside.is_some_and(|inside| inside.len() > 60 && !inside.contains(['[', ']', ';']))
}

/// A tile, and the characters of its line that it covers.
type Placed = (Tile, Range<usize>);

/// The rows with a blank in their one gap, if their columns line up and so show where that is.
fn fill_gap(lines: &[Line]) -> Option<Scan> {
    let rows: Vec<Vec<Placed>> = lines.iter().map(place).collect::<Option<_>>()?;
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
    let gap = (in_place.take_while(|(tile, column)| stands_in(tile, column))).count();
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
fn place(line: &Line) -> Option<Vec<Placed>> {
    let (mut placed, mut at) = (Vec::new(), 0);
    for word in line.text.trim_end().split([' ', '\u{a0}', '|', '│']) {
        if !word.is_empty() {
            placed.push((tile(word).filter(|&tile| tile != 0)?, at..at + word.len()));
        }
        at += word.len() + 1;
    }
    Some(placed)
}
