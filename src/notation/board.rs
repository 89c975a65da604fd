//! A board from its scanned rows (margins off, the shape found, the tiles checked), and its picture.

use std::str::FromStr;

use super::message::quote;
use super::scan::{Cell, ParseBoardError, Scan};
use crate::puzzle::{Board, Goal, Pos, Size, Tile};

/// Reads a board in any form that `load` takes.
///
/// ```
/// use slide::Board;
///
/// let board: Board = "1 2 3/4 0 5/6 7 8".parse()?;
/// assert_eq!(board, "[[1, 2, 3], [4, None, 5], [6, 7, 8]]".parse()?);
/// assert_eq!(board, "1234_5678".parse()?);
/// assert!("1 2 3 4".parse::<Board>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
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

impl Board {
    /// The picture that `show` prints. Every line ends in LF.
    ///
    /// ```
    /// let board: slide::Board = "1 2/0 3".parse()?;
    /// assert_eq!(board.picture().lines().nth(3), Some("*   * 3 *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn picture(&self) -> String {
        self.picture_with(|_, cell| cell)
    }

    /// The same picture, with each cell's padded text passed through `paint`.
    pub fn picture_with(&self, mut paint: impl FnMut(Pos, String) -> String) -> String {
        let size = self.size();
        let width = (size.cells() - 1).to_string().len() + 2;
        let rule = "*".repeat((width + 1) * size.cols() + 1);
        let mut picture = format!("{rule}\n");
        for pos in size.positions() {
            let label = match self[pos] {
                0 => String::new(),
                tile => tile.to_string(),
            };
            // `format!` would put an odd space on the right, so the left is padded first.
            let left = (width + label.len()).div_ceil(2);
            picture.push('*');
            picture += &paint(pos, format!("{:width$}", format!("{label:>left$}")));
            if pos.col == size.cols() {
                picture += &format!("*\n{rule}\n");
            }
        }
        picture
    }
}

impl Scan {
    /// The board, which must be of the `stated` size if there is one.
    pub fn board(&self, stated: Option<Size>) -> Result<Board, ParseBoardError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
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
