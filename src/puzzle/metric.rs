//! The two ways to count the length of a path.

use super::{Move, Path};

/// What a length counts. Papers call these the single-tile and the multi-tile metric.
///
/// ```
/// use slide::{Metric, Path};
///
/// let path: Path = "R3UL2".parse()?;
/// assert_eq!((Metric::Steps.length(&path), Metric::Moves.length(&path)), (6, 3));
/// assert_eq!(Metric::Moves.to_string(), "moves");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Metric {
    /// Each tile that slides by one cell.
    #[default]
    Steps,
    /// Each push, of however many tiles.
    Moves,
}

impl Metric {
    /// The length of a path as it is written, so `RR` is two moves.
    pub fn length(self, path: &Path) -> usize {
        match self {
            Self::Steps => path.steps(),
            Self::Moves => path.moves().len(),
        }
    }

    /// A move as the moves that cost one each.
    pub(crate) fn units(self, mv: Move) -> std::iter::RepeatN<Move> {
        match self {
            Self::Steps => std::iter::repeat_n(mv.direction().into(), mv.steps()),
            Self::Moves => std::iter::repeat_n(mv, 1),
        }
    }
}
