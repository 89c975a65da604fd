//! The ways of writing a path.

use crate::puzzle::Path;

/// Whose motion the letters of a path describe.
///
/// ```
/// use slide::{Command, Letters};
///
/// let command = Command::Apply("R2".parse()?, Letters::Blank);
/// assert_eq!(Command::parse("apply R2 by=blank")?, Some(command));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    /// The tiles', as everywhere else.
    #[default]
    Tiles,
    /// The blank's, as in most textbooks.
    Blank,
}

impl Letters {
    /// Turns a path in these letters into the tiles' motion, or back.
    pub(super) fn translate(self, path: Path) -> Path {
        match self {
            Self::Tiles => path,
            Self::Blank => path.opposite(),
        }
    }
}
