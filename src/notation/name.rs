//! Values that are written as one of a few names.

use std::str::FromStr;

use super::words::direction;
use crate::puzzle::Direction;

/// Text is none of the names that a type has.
///
/// ```
/// let error = "north".parse::<slide::Direction>().unwrap_err();
/// assert_eq!(error.to_string(), "expected left, right, up or down");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseNameError(pub(crate) &'static str);

/// Reads a whole word or its first letter, in any case.
impl FromStr for Direction {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        match direction::<()>(text) {
            Ok(("", direction)) => Ok(direction),
            _ => Err(ParseNameError("left, right, up or down")),
        }
    }
}
