//! The pieces that arguments are made of, and the error that says which one was wanted.

use std::borrow::Cow;
use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till};
use nom::combinator::{opt, value};
use nom::error::{ErrorKind, ParseError};
use nom::{Err, IResult, Parser};

use crate::notation::scan::Scan;
use crate::notation::words::{self, is_space};
use crate::notation::{ParsePathError, PathStyle, parse_seconds};
use crate::protocol::expect::BoardText;
use crate::puzzle::{Direction, Goal, Metric, Size, SizeError};

/// Where parsing stopped, and what would have been right there.
pub struct Unexpected<'a> {
    /// A slice of the line, which starts at the fault.
    pub at: &'a str,
    pub wanted: Cow<'static, str>,
}

impl<'a> Unexpected<'a> {
    pub fn new(at: &'a str, wanted: impl Into<Cow<'static, str>>) -> Self {
        let wanted = wanted.into();
        Self { at, wanted }
    }
}

impl<'a> ParseError<&'a str> for Unexpected<'a> {
    fn from_error_kind(at: &'a str, _: ErrorKind) -> Self {
        Self::new(at, "")
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, Unexpected<'a>>;

/// A parser of some part of a line.
pub trait Part<'a, T>: Parser<&'a str, Output = T, Error = Unexpected<'a>> {}

impl<'a, T, P: Parser<&'a str, Output = T, Error = Unexpected<'a>>> Part<'a, T> for P {}

#[inline]
pub fn is_separator(c: char) -> bool {
    c == ',' || is_space(c)
}

/// The input after any separators.
#[inline]
pub fn skip(input: &str) -> &str {
    // One space is all that most arguments have before them.
    let input = input.strip_prefix(' ').unwrap_or(input);
    match input.as_bytes() {
        [] | [b'0'..=b'z', ..] => input,
        _ => input.trim_start_matches(is_separator),
    }
}

/// The next argument, which `parser` must take whole.
pub fn arg<'a, T>(wanted: &'static str, mut parser: impl Part<'a, T>) -> impl Part<'a, T> {
    move |input: &'a str| {
        let at = skip(input);
        match parser.parse(at) {
            Ok((rest, value)) if rest.chars().next().is_none_or(is_separator) => Ok((rest, value)),
            _ => Err(Err::Error(Unexpected::new(at, wanted))),
        }
    }
}

/// The next argument, unless the line ends here.
pub fn optional<'a, T>(mut parser: impl Part<'a, T>) -> impl Part<'a, Option<T>> {
    move |input: &'a str| match skip(input) {
        rest @ "" => Ok((rest, None)),
        _ => parser.parse(input).map(|(rest, value)| (rest, Some(value))),
    }
}

/// Parses all of `input`.
pub fn all<'a, T>(input: &'a str, mut parser: impl Part<'a, T>) -> Result<T, Unexpected<'a>> {
    match parser.parse(input) {
        Ok((rest, value)) => match skip(rest) {
            "" => Ok(value),
            at => Err(Unexpected::new(at, "nothing more")),
        },
        Err(Err::Error(error) | Err::Failure(error)) => Err(error),
        Err(Err::Incomplete(_)) => Err(Unexpected::new(input, "more")),
    }
}

pub fn direction(input: &str) -> Parsed<'_, Direction> {
    arg("left, right, up or down", words::direction).parse(input)
}

pub fn size<'a>() -> impl Part<'a, Result<Size, SizeError>> {
    arg("a size such as 4 or 3x5", words::size)
}

/// A name that may be singular or plural.
fn named<'a, T: Clone>(meaning: T, name: &'static str) -> impl Part<'a, T> {
    value(meaning, (tag_no_case(name), opt(tag_no_case("s"))))
}

pub fn metric<'a>() -> impl Part<'a, Metric> {
    let metrics = alt((named(Metric::Steps, "step"), named(Metric::Moves, "move")));
    arg("steps or moves", metrics)
}

pub fn style<'a>() -> impl Part<'a, PathStyle> {
    let styles = alt((
        named(PathStyle::Tiles, "tile"),
        named(PathStyle::Blank, "blank"),
        named(PathStyle::Number, "number"),
        named(PathStyle::Cell, "cell"),
    ));
    arg("tiles, blank, number or cell", styles)
}

/// Shows where in `text` a path is malformed. One that only pushes too many tiles is well formed.
pub fn path<T>(
    text: &str,
    read: Result<T, ParsePathError>,
) -> Result<Result<T, ParsePathError>, Unexpected<'_>> {
    match read {
        Err(ParsePathError::NotAMove { number, offset }) => {
            let wanted = format!("move {number} (L, R, U or D, with an optional count from 1)");
            Err(Unexpected::new(&text[offset..], wanted))
        }
        Err(ParsePathError::Unclear { offset, wanted }) => {
            Err(Unexpected::new(&text[offset..], wanted))
        }
        read => Ok(read),
    }
}

pub fn seconds<'a>() -> impl Part<'a, Duration> {
    let duration = take_till(is_separator).map_opt(parse_seconds);
    arg("seconds such as 2 or 0.5", duration)
}

/// A goal's name, or what may be a board. It is no [`arg`], as a leading comma is an empty cell.
pub fn board_text(at: &str) -> Parsed<'_, BoardText> {
    let text = match Goal::named(at.trim_end_matches(',')) {
        Some(goal) => BoardText::Named(goal),
        None if at.contains(|c: char| c.is_ascii_digit()) => BoardText::Tiles(Scan::whole(at)),
        None => {
            return Err(Err::Error(Unexpected::new(
                at,
                "last, first, snail or a board",
            )));
        }
    };
    Ok(("", text))
}
