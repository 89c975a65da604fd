//! The two styles of path that are letters.

use crate::notation::PathStyle;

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
    /// Those of a style, unless it names tiles or cells.
    pub(super) fn of(style: PathStyle) -> Option<Self> {
        [Self::Tiles, Self::Blank]
            .into_iter()
            .find(|&it| style == it.into())
    }
}

impl From<Letters> for PathStyle {
    fn from(letters: Letters) -> Self {
        match letters {
            Letters::Tiles => Self::Tiles,
            Letters::Blank => Self::Blank,
        }
    }
}
