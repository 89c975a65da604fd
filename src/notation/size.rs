//! A size from text.

use std::str::FromStr;

use nom::Parser;
use nom::combinator::all_consuming;

use super::words::size;
use crate::puzzle::{Size, SizeError};

/// Why text is not a size.
///
/// ```
/// use slide::{ParseSizeError, Size};
///
/// assert_eq!("3x".parse::<Size>(), Err(ParseSizeError::Malformed));
/// assert!(matches!("1x9".parse::<Size>(), Err(ParseSizeError::OutOfRange(_))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseSizeError {
    /// It is neither `N` nor `ROWSxCOLS`.
    #[error("a size is N or ROWSxCOLS, such as 4 or 3x5")]
    Malformed,
    /// A side is too short or too long.
    #[error(transparent)]
    OutOfRange(#[from] SizeError),
}

/// Reads `4` or `3x5`.
impl FromStr for Size {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Self, ParseSizeError> {
        let (_, size) = all_consuming(size::<()>)
            .parse(text)
            .map_err(|_| ParseSizeError::Malformed)?;
        Ok(size?)
    }
}
