//! From scanned rows to a board: margins off, the shape found, the tiles checked.

use std::str::FromStr;

use super::ParseBoardError;
use super::message::quote;
use super::scan::Scan;
use super::tiles::Cell;
use crate::puzzle::{Board, Goal, Size, Tile};

/// Reads a board in any form that `load` takes.
///
/// ```
/// use slide::Board;
///
/// let board: Board = "1 2 3/4 0 5/6 7 8".parse()?;
/// assert_eq!(board, "[[1, 2, 3], [4, None, 5], [6, 7, 8]]".parse()?);
/// assert_eq!(board, "1234_5678".parse()?);
/// assert!("1 2 3 4".parse::<Board>().is_err());
/// # Ok::<(), slide::ParseBoardError>(())
/// ```
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        Scan::whole(text).board(None)
    }
}

/// Reads `last`, `first`, `snail` or a board.
impl FromStr for Goal {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        Self::named(text).map_or_else(|| text.parse().map(Self::Board), Ok)
    }
}

impl Goal {
    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::NAMED
            .into_iter()
            .find_map(|(name, goal)| name.eq_ignore_ascii_case(word).then_some(goal))
    }
}

impl Scan {
    /// The board, which must be of the `stated` size if there is one.
    pub fn board(&self, stated: Option<Size>) -> Result<Board, ParseBoardError> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        self.check_letters()?;
        let rows = self.tiles(stated);
        let size = shape(&rows, stated)?;
        let mut cells = rows.concat();
        if numbers_its_blank(cells.iter().copied()) {
            let blank = cells.len() as Tile;
            for cell in cells.iter_mut().filter(|cell| **cell == blank) {
                *cell = 0;
            }
        }
        Ok(Board::new(size, cells)?)
    }

    /// The board, where a flat list takes the `likely` size if it has as many cells.
    pub fn board_like(&self, likely: Option<Size>) -> Result<Board, ParseBoardError> {
        let fits =
            |size: &Size| matches!(&self.tiles(likely)[..], [flat] if flat.len() == size.cells());
        self.board(likely.filter(fits))
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        self.rows.iter().flatten().filter_map(|cell| match cell {
            Cell::Letter(letter) => Some(*letter),
            _ => None,
        })
    }

    /// A letter is the blank only where there is no other. Else it is a slip, as `O` for `0` is.
    fn check_letters(&self) -> Result<(), ParseBoardError> {
        let mut letters = self.letters();
        match letters.next() {
            Some(letter) if letters.next().is_some() || self.numbers().any(|tile| tile == 0) => {
                Err(ParseBoardError::Stray(quote(&letter.to_string())))
            }
            _ => Ok(()),
        }
    }

    /// The rows without their margins, and with a letter or any other empty cell as 0.
    fn tiles(&self, stated: Option<Size>) -> Vec<Vec<Tile>> {
        let mut rows: Vec<TrimmedRow> = self.rows.iter().map(|row| TrimmedRow::trim(row)).collect();
        if self.writes_its_blank(stated) {
            for row in &mut rows {
                row.cells.retain(|&cell| cell != Cell::Indent);
            }
        } else {
            take_blank_from_margin(&mut rows);
        }
        rows.into_iter()
            .map(|row| {
                row.cells
                    .iter()
                    .map(|cell| cell.number().unwrap_or(0))
                    .collect()
            })
            .collect()
    }

    /// Whether the blank is written out, so that no empty cell is needed for it.
    fn writes_its_blank(&self, stated: Option<Size>) -> bool {
        // Fifteen tiles include a 15 too, so the numbers alone must fill a board.
        let fill_a_board = || {
            let rows = self
                .rows
                .iter()
                .map(|row| row.iter().filter_map(Cell::number).collect());
            shape(&rows.collect::<Vec<_>>(), stated)
                .is_ok_and(|size| size.cells() == self.numbers().count())
        };
        self.numbers().any(|tile| tile == 0)
            || self.letters().next().is_some()
            || (numbers_its_blank(self.numbers()) && fill_a_board())
    }
}

/// A row, and how many empty cells were cut from each end.
struct TrimmedRow {
    before: usize,
    cells: Vec<Cell>,
    after: usize,
}

impl TrimmedRow {
    fn trim(row: &[Cell]) -> Self {
        let before = row.iter().take_while(|cell| is_empty(cell)).count();
        let row = &row[before..];
        let after = row.iter().rev().take_while(|cell| is_empty(cell)).count();
        Self {
            before,
            cells: row[..row.len() - after].to_vec(),
            after,
        }
    }
}

fn is_empty(cell: &Cell) -> bool {
    matches!(cell, Cell::Empty | Cell::Indent)
}

/// Puts back the empty cell at a row's end that is the blank, where it is certain which that is.
fn take_blank_from_margin(rows: &mut [TrimmedRow]) {
    let (margin, width) = match rows {
        [flat] if flat.before + flat.after > 1 || flat.cells.iter().any(is_empty) => return,
        [flat] => (0, flat.cells.len() + 1),
        _ => (
            rows.iter().map(|row| row.before).min().unwrap_or(0),
            rows.iter().map(|row| row.cells.len()).max().unwrap_or(0),
        ),
    };
    for row in rows.iter_mut().filter(|row| row.cells.len() < width) {
        if row.before > margin {
            row.cells.insert(0, Cell::Empty);
        } else if row.after > 0 {
            row.cells.push(Cell::Empty);
        }
    }
}

/// Whether the number of cells stands for the blank. Not below nine cells: `1 2 3 4` is more
/// likely a row of a larger board.
fn numbers_its_blank(mut tiles: impl Iterator<Item = Tile> + Clone) -> bool {
    let cells = tiles.clone().count();
    cells >= 9
        && tiles.clone().all(|tile| tile != 0)
        && tiles.any(|tile| cells == usize::from(tile))
}

fn shape(rows: &[Vec<Tile>], stated: Option<Size>) -> Result<Size, ParseBoardError> {
    let found = match (rows, stated) {
        ([], _) => return Err(ParseBoardError::Empty),
        ([_], Some(stated)) => stated,
        ([flat], None) => match flat.len().isqrt() {
            side if side >= 2 && side * side == flat.len() => Size::new(side, side)?,
            _ => return Err(ParseBoardError::NotSquare(flat.len())),
        },
        _ => Size::new(rows.len(), even_width(rows)?)?,
    };
    match stated {
        Some(stated) if stated != found => Err(ParseBoardError::WrongSize { stated, found }),
        _ => Ok(found),
    }
}

/// The length of every one of two or more rows.
fn even_width(rows: &[Vec<Tile>]) -> Result<usize, ParseBoardError> {
    // If the second and third rows agree against the first, the first is the odd one.
    let other = usize::from(
        rows.len() > 2 && rows[0].len() != rows[1].len() && rows[1].len() == rows[2].len(),
    );
    let expected = rows[other].len();
    match rows.iter().position(|row| row.len() != expected) {
        None => Ok(expected),
        Some(odd) => Err(ParseBoardError::Uneven {
            row: odd + 1,
            found: rows[odd].len(),
            other: other + 1,
            expected,
        }),
    }
}
