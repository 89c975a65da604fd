//! Paths from text.

use std::str::FromStr;

use nom::Parser;
use nom::combinator::opt;

use super::ParsePathError;
use super::words::{direction, is_quote, is_space, number};
use crate::puzzle::{Move, Path};

/// Reads `R2ULD3`, in any case. Whole words, white space, commas, brackets and quotes are allowed.
///
/// ```
/// let path: slide::Path = r#"["right", "up"], d2"#.parse()?;
/// assert_eq!(path.to_string(), "RUD2");
/// # Ok::<(), slide::ParsePathError>(())
/// ```
impl FromStr for Path {
    type Err = ParsePathError;

    fn from_str(text: &str) -> Result<Self, ParsePathError> {
        let mut moves = Vec::new();
        // A malformed move outranks an overlong one, even if it comes later.
        let mut too_far = None;
        let mut rest = text.trim_start_matches(is_padding);
        for nth in 1.. {
            if rest.is_empty() {
                break;
            }
            let (after, direction, steps) = match (direction::<()>, opt(number)).parse(rest) {
                Ok((after, (direction, steps @ (None | Some(1..))))) => {
                    (after, direction, steps.unwrap_or(1))
                }
                _ => {
                    return Err(ParsePathError::NotAMove {
                        number: nth,
                        offset: text.len() - rest.len(),
                    });
                }
            };
            match Move::new(direction, steps.try_into().unwrap_or(usize::MAX)) {
                Some(mv) => moves.push(mv),
                None => too_far = too_far.or(Some(ParsePathError::TooFar { number: nth, steps })),
            }
            rest = after.trim_start_matches(is_padding);
        }
        too_far.map_or_else(|| Ok(moves.into_iter().collect()), Err)
    }
}

/// Reads a path of exactly one move.
impl FromStr for Move {
    type Err = ParsePathError;

    fn from_str(text: &str) -> Result<Self, ParsePathError> {
        match text.parse::<Path>()?.moves() {
            &[only] => Ok(only),
            _ => Err(ParsePathError::NotAMove {
                number: 1,
                offset: 0,
            }),
        }
    }
}

fn is_padding(c: char) -> bool {
    matches!(c, ',' | '[' | ']' | '(' | ')' | '{' | '}') || is_space(c) || is_quote(c)
}
