//! Why text is not a path.

/// Why text is not a path.
///
/// ```
/// use slide::{ParsePathError, Path};
///
/// let error = "L2 X".parse::<Path>().unwrap_err();
/// assert!(matches!(error, ParsePathError::NotAMove { number: 2, offset: 3, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePathError {
    /// Something is not a move.
    #[error("move {number} is not L, R, U or D with an optional count from 1")]
    #[non_exhaustive]
    NotAMove {
        /// Which move, from 1.
        number: usize,
        /// Where it starts, in bytes from 0.
        offset: usize,
    },
    /// A move pushes more tiles than any board has in a line.
    #[error("move {number} pushes more than 99 tiles, which no board has room for")]
    #[non_exhaustive]
    TooFar {
        /// Which move, from 1.
        number: usize,
        /// Its count, or `u64::MAX` if that is less.
        steps: u64,
    },
    /// The text could mean more than one path.
    #[error("expected {wanted}")]
    #[non_exhaustive]
    Unclear {
        /// Where the doubt arises, in bytes from 0.
        offset: usize,
        /// What would have left none, in words.
        wanted: &'static str,
    },
}
