//! The ways of writing a path out.

use std::fmt::Write;

use crate::puzzle::{Board, Metric, Path};

/// How a path is written: the values of `by=`.
///
/// ```
/// use slide::PathStyle::{Blank, Cell, Number, Tiles};
///
/// let (board, path) = ("1 2 3/0 4 5".parse()?, "L2".parse()?);
/// let texts = [Tiles, Blank, Number, Cell].map(|style| style.write(&path, &board).unwrap());
/// assert_eq!(texts, ["L2", "R2", "4,5", "2,2/2,3"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStyle {
    /// Letters that say where the tiles go.
    #[default]
    Tiles,
    /// Letters that say where the blank goes.
    Blank,
    /// The numbers of the tiles that are pushed.
    Number,
    /// Their rows and columns.
    Cell,
}

impl PathStyle {
    /// The text of a path from `board`. Tiles and cells are named step by step, and so there is no
    /// such text if the path cannot be made.
    pub fn write(self, path: &Path, board: &Board) -> Option<String> {
        self.write_in(Metric::Steps, path, board)
    }

    /// The same, but under [`Metric::Moves`] only the far end of each push is named.
    pub(crate) fn write_in(self, metric: Metric, path: &Path, board: &Board) -> Option<String> {
        if matches!(self, Self::Tiles | Self::Blank) {
            return Some(self.turn(path.clone()).to_string());
        }
        let (mut board, mut text) = (board.clone(), String::new());
        for mv in path.moves().iter().flat_map(|&mv| metric.units(mv)) {
            board.check(board.blank(), mv).ok()?;
            let tile = board.push(mv);
            let cell = board.blank();
            match self {
                Self::Cell => write!(text, "{},{}/", cell.row, cell.col).ok()?,
                _ => write!(text, "{tile},").ok()?,
            }
        }
        text.pop();
        Some(text)
    }

    /// Turns the tiles' motion into this style's letters, or back.
    pub(crate) fn turn(self, path: Path) -> Path {
        match self {
            Self::Blank => path.opposite(),
            _ => path,
        }
    }
}
