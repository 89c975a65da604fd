//! Paths as people and programs write them.

mod error;
mod gaps;
mod reader;
mod style;

use std::str::FromStr;

pub use self::error::ParsePathError;
pub(crate) use self::gaps::without_comment;
pub(crate) use self::reader::Pushes;
pub use self::style::PathStyle;
use crate::puzzle::{Move, Path};

/// A path in any notation that `apply` reads. One that names tiles or cells only becomes moves
/// once there is a board.
///
/// ```
/// use slide::{PathStyle, WrittenPath};
///
/// let cells: WrittenPath = "[(2, 1), (1, 1)]".parse()?;
/// assert_eq!(cells, WrittenPath::parse("2,1/1,1", PathStyle::Cell)?);
/// assert!("L'".parse::<WrittenPath>().is_err());
/// # Ok::<(), slide::ParsePathError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenPath(pub(crate) Pushes);

impl WrittenPath {
    /// Reads a path as under `by=`. In the two styles of letters it takes tiles and cells too, where
    /// there is no doubt which they are.
    pub fn parse(text: &str, style: PathStyle) -> Result<Self, ParsePathError> {
        reader::read(text, Some(style)).map(Self)
    }
}

impl FromStr for WrittenPath {
    type Err = ParsePathError;

    fn from_str(text: &str) -> Result<Self, ParsePathError> {
        Self::parse(text, PathStyle::default())
    }
}

impl From<Path> for WrittenPath {
    fn from(path: Path) -> Self {
        Self(Pushes::Moves(path, None))
    }
}

/// Reads `R2ULD3` in any case, and all other ways of writing directions that `apply` reads.
///
/// ```
/// let path: slide::Path = r#"["right", "up"] -> d2."#.parse()?;
/// assert_eq!(path.to_string(), "RUD2");
/// # Ok::<(), slide::ParsePathError>(())
/// ```
impl FromStr for Path {
    type Err = ParsePathError;

    fn from_str(text: &str) -> Result<Self, ParsePathError> {
        match reader::read(text, None)? {
            Pushes::Moves(path, too_far) => too_far.map_or(Ok(path), Err),
            Pushes::Tiles(_) | Pushes::Cells(_) => Err(NO_MOVE),
        }
    }
}

/// Reads a path of exactly one move.
impl FromStr for Move {
    type Err = ParsePathError;

    fn from_str(text: &str) -> Result<Self, ParsePathError> {
        match text.parse::<Path>()?.moves() {
            &[only] => Ok(only),
            _ => Err(NO_MOVE),
        }
    }
}

const NO_MOVE: ParsePathError = ParsePathError::NotAMove {
    number: 1,
    offset: 0,
};
