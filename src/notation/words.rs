//! The small pieces of every notation: numbers, sizes, directions and what separates them.

use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::combinator::opt;
use nom::error::ParseError;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::puzzle::{Direction, Size, SizeError, Tile};

/// What separates the cells of a row.
pub const PARTS: &str = ",|│┃║";
pub const OPENERS: &str = "[({";
pub const CLOSERS: &str = "])}";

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

/// Whether a character ends a word of a board.
pub fn is_separator(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (is_space(c)
            || is_quote(c)
            || [";/", PARTS, OPENERS, CLOSERS]
                .iter()
                .any(|set| set.contains(c)))
}

/// The words, whatever separates them.
pub fn words_of(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}
