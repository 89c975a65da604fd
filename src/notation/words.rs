//! The small pieces of every notation: numbers, sizes, directions and what separates them.

use std::str::FromStr;
use std::time::Duration;

use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::combinator::{all_consuming, opt};
use nom::error::ParseError;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::puzzle::{Direction, Size, SizeError, Tile};

/// Any number of digits. It saturates, so that a huge number is out of range and not malformed.
pub fn number<'a, E: ParseError<&'a str>>(input: &'a str) -> IResult<&'a str, u64, E> {
    let append = |n: u64, digit: u8| n.saturating_mul(10).saturating_add((digit - b'0').into());
    take_while1(|c: char| c.is_ascii_digit())
        .map(|digits: &str| digits.bytes().fold(0, append))
        .parse(input)
}

/// A [`number`] to count or index with.
pub fn index<'a, E: ParseError<&'a str>>(input: &'a str) -> IResult<&'a str, usize, E> {
    number
        .map(|n| usize::try_from(n).unwrap_or(usize::MAX))
        .parse(input)
}

/// `N` or `ROWSxCOLS`, well formed but perhaps out of range.
pub fn size<'a, E: ParseError<&'a str>>(
    input: &'a str,
) -> IResult<&'a str, Result<Size, SizeError>, E> {
    (index, opt(preceded(one_of("xX×"), index)))
        .map(|(rows, cols)| Size::new(rows, cols.unwrap_or(rows)))
        .parse(input)
}

/// A direction's whole word or its first letter, in any case.
pub fn direction<'a, E: ParseError<&'a str>>(input: &'a str) -> IResult<&'a str, Direction, E> {
    let first = input.bytes().next().map(|b| b.to_ascii_uppercase().into());
    let Some(direction) = Direction::ALL
        .into_iter()
        .find(|direction| Some(direction.letter()) == first)
    else {
        return nom::combinator::fail().parse(input);
    };
    let word = direction.word();
    let is_whole = input
        .get(..word.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(word));
    Ok((&input[if is_whole { word.len() } else { 1 }..], direction))
}

/// Whether the numbers go up by one from 0 or 1, as the labels of rows or columns do.
pub fn count_up(numbers: impl IntoIterator<Item = Tile>) -> bool {
    let mut numbers = numbers.into_iter().map(usize::from);
    matches!(numbers.next(), Some(first @ 0..=1) if numbers.zip(first + 1..).all(|(a, b)| a == b))
}

/// White space, with the invisible characters that come along when text is copied.
#[inline]
pub fn is_space(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}

/// Straight and typographic quotation marks.
pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '‘' | '’' | '“' | '”')
}

pub fn is_opener(c: char) -> bool {
    matches!(c, '[' | '(' | '{')
}

pub fn is_closer(c: char) -> bool {
    matches!(c, ']' | ')' | '}')
}

/// Whether a character ends a word of a board.
#[inline]
pub fn is_separator(c: char) -> bool {
    let is_mark = matches!(c, ',' | ';' | '/' | '|' | '│' | '┃' | '║');
    is_mark || is_space(c) || is_quote(c) || is_opener(c) || is_closer(c)
}

/// The words, whatever separates them.
pub fn words_of(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The text before any `//` comment.
pub fn without_slashes(text: &str) -> &str {
    let slashes = text.as_bytes().windows(2).position(|pair| pair == b"//");
    &text[..slashes.unwrap_or(text.len())]
}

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

/// Why text is not a size.
///
/// ```
/// use slide::error::ParseSizeError;
/// use slide::Size;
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

/// Reads a number of seconds, as `time=` and `--time` do. One too large to hold is just long.
///
/// ```
/// use std::time::Duration;
/// use slide::protocol::parse_seconds;
///
/// assert_eq!(parse_seconds("1e-1"), Some(Duration::from_millis(100)));
/// assert_eq!(parse_seconds("1e999"), Some(Duration::MAX));
/// assert_eq!(parse_seconds("-1").or(parse_seconds("inf")), None);
/// ```
pub fn parse_seconds(text: &str) -> Option<Duration> {
    let is_number = text.contains(|c: char| c.is_ascii_digit());
    let seconds = (text.parse::<f64>().ok()).filter(|&seconds| is_number && seconds >= 0.0)?;
    Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
