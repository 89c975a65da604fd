//! The parts that arguments are made of: words, numbers, keywords and `key=value` options.

use std::borrow::Cow;
use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while1};
use nom::character::complete::{char, satisfy};
use nom::combinator::{consumed, eof, fail, not, opt, recognize, value, verify};
use nom::error::{ContextError, ErrorKind, ParseError, context};
use nom::multi::many0_count;
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{Finish, IResult, Parser};

use crate::notation::scan::Scan;
use crate::notation::words::{self, is_space};
use crate::notation::{ParseNameError, ParsePathError, PathStyle, parse_seconds};
use crate::protocol::CommandError;
use crate::protocol::expect::BoardText;
use crate::puzzle::{Direction, Goal, Metric, Size, SizeError, Target};
use crate::solver::Method;

/// Where parsing stopped, and what would have been right there.
pub struct SyntaxError<'a> {
    /// A slice of the line, which starts at the mistake.
    pub at: &'a str,
    pub expected: Cow<'static, str>,
}

impl<'a> SyntaxError<'a> {
    pub fn new(at: &'a str, expected: impl Into<Cow<'static, str>>) -> Self {
        let expected = expected.into();
        Self { at, expected }
    }
}

impl<'a> ParseError<&'a str> for SyntaxError<'a> {
    fn from_error_kind(at: &'a str, _: ErrorKind) -> Self {
        Self::new(at, "")
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// The text given to [`context`] says what was expected.
impl<'a> ContextError<&'a str> for SyntaxError<'a> {
    fn add_context(at: &'a str, expected: &'static str, _: Self) -> Self {
        Self::new(at, expected)
    }
}

/// Why a command's arguments are refused.
pub enum ArgumentError<'a> {
    /// They are malformed.
    Syntax(SyntaxError<'a>),
    /// They are well formed, but a value is out of range or is not a board.
    Value(CommandError),
}

impl<'a> From<SyntaxError<'a>> for ArgumentError<'a> {
    fn from(error: SyntaxError<'a>) -> Self {
        Self::Syntax(error)
    }
}

impl<E: Into<CommandError>> From<E> for ArgumentError<'_> {
    fn from(error: E) -> Self {
        Self::Value(error.into())
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, SyntaxError<'a>>;

/// A parser of some part of a line.
pub trait Rule<'a, T>: Parser<&'a str, Output = T, Error = SyntaxError<'a>> {}

impl<'a, T, P: Parser<&'a str, Output = T, Error = SyntaxError<'a>>> Rule<'a, T> for P {}

// Words and what separates them.

#[inline]
pub fn is_separator(c: char) -> bool {
    c == ',' || is_space(c)
}

/// The input after any separators.
#[inline]
pub fn skip_separators(input: &str) -> &str {
    // Most arguments have just one space before them.
    let input = input.strip_prefix(' ').unwrap_or(input);
    match input.as_bytes() {
        [] | [b'0'..=b'z', ..] => input,
        _ => input.trim_start_matches(is_separator),
    }
}

#[inline]
pub fn separators(input: &str) -> Parsed<'_, ()> {
    Ok((skip_separators(input), ()))
}

#[inline]
pub fn word(input: &str) -> Parsed<'_, &str> {
    take_till1(is_separator).parse(input)
}

/// This word, in any case.
pub fn keyword<'a>(name: &'static str) -> impl Rule<'a, &'a str> {
    verify(word, move |word: &str| word.eq_ignore_ascii_case(name))
}

/// The same, singular or plural.
fn noun<'a>(singular: &'static str) -> impl Rule<'a, &'a str> {
    verify(word, move |word: &str| {
        let word = word.strip_suffix(['s', 'S']).unwrap_or(word);
        word.eq_ignore_ascii_case(singular)
    })
}

#[inline]
fn end_of_word(input: &str) -> Parsed<'_, ()> {
    not(satisfy(|c| !is_separator(c))).parse(input)
}

#[inline]
pub fn end(input: &str) -> Parsed<'_, &str> {
    preceded(separators, context("nothing more", eof)).parse(input)
}

/// The next argument, which `rule` must take whole.
#[inline]
pub fn argument<'a, T>(expected: &'static str, rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    preceded(separators, context(expected, terminated(rule, end_of_word)))
}

/// The next argument, unless the line ends here.
#[inline]
pub fn optional<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, Option<T>> {
    alt((end.map(|_| None), rule.map(Some)))
}

/// Runs `rule`, which must take all of `input`.
#[inline]
pub fn parse_all<'a, T>(input: &'a str, rule: impl Rule<'a, T>) -> Result<T, SyntaxError<'a>> {
    let (_, value) = terminated(rule, end).parse(input).finish()?;
    Ok(value)
}

// Values.

#[inline]
pub fn direction(input: &str) -> Parsed<'_, Direction> {
    argument("left, right, up or down", words::direction).parse(input)
}

pub fn size(input: &str) -> Parsed<'_, Result<Size, SizeError>> {
    argument("a size such as 4 or 3x5", words::size).parse(input)
}

pub fn seconds(input: &str) -> Parsed<'_, Duration> {
    argument("seconds such as 2 or 0.5", word.map_opt(parse_seconds)).parse(input)
}

pub fn boolean(input: &str) -> Parsed<'_, bool> {
    let names = alt((value(true, keyword("true")), value(false, keyword("false"))));
    argument("true or false", names).parse(input)
}

pub fn metric(input: &str) -> Parsed<'_, Metric> {
    let names = alt((
        value(Metric::Steps, noun("step")),
        value(Metric::Moves, noun("move")),
    ));
    argument("steps or moves", names).parse(input)
}

pub fn method(input: &str) -> Parsed<'_, Method> {
    let names = alt((
        value(Method::Rows, noun("row")),
        value(Method::Fringe, keyword("fringe")),
    ));
    argument("rows or fringe", names).parse(input)
}

pub fn target(input: &str) -> Parsed<'_, Target> {
    match input.parse() {
        Ok(target) => Ok((end_of(input), target)),
        Err(ParseNameError(expected)) => context(expected, fail()).parse(input),
    }
}

pub fn style(input: &str) -> Parsed<'_, PathStyle> {
    let names = alt((
        value(PathStyle::Tiles, noun("tile")),
        value(PathStyle::Blank, noun("blank")),
        value(PathStyle::Number, noun("number")),
        value(PathStyle::Cell, noun("cell")),
    ));
    argument("tiles, blank, number or cell", names).parse(input)
}

/// The same for `review`, which also takes `either`.
pub fn review_style(input: &str) -> Parsed<'_, PathStyle> {
    let names = alt((value(PathStyle::Either, noun("either")), style));
    argument("tiles, blank, number, cell or either", names).parse(input)
}

/// A goal's name, or what may be a board. It is no [`argument`], as a leading comma is an empty cell.
pub fn board_text(input: &str) -> Parsed<'_, BoardText> {
    match Goal::named(input.trim_end_matches(',')) {
        Some(goal) => Ok(("", BoardText::Named(goal))),
        None if input.contains(|c: char| c.is_ascii_digit()) => {
            Ok(("", BoardText::Tiles(Scan::whole(input))))
        }
        None => context("last, first, snail or a board", fail()).parse(input),
    }
}

/// Reads a path with `read`, and shows where it is malformed. One that only pushes too many tiles
/// is well formed, so that error is left for the caller to give in its turn.
pub fn path<'a, T>(
    text: &'a str,
    read: impl FnOnce(&str) -> Result<T, ParsePathError>,
) -> Result<Result<T, ParsePathError>, SyntaxError<'a>> {
    match read(text) {
        Err(ParsePathError::NotAMove { number, offset }) => {
            let expected = format!("move {number} (L, R, U or D, with an optional count from 1)");
            Err(SyntaxError::new(&text[offset..], expected))
        }
        Err(ParsePathError::Unclear { offset, wanted }) => {
            Err(SyntaxError::new(&text[offset..], wanted))
        }
        read => Ok(read),
    }
}

// Options.

/// `KEY=VALUE`. The value may hold commas, so only white space ends it.
fn key_value(input: &str) -> Parsed<'_, (&str, &str)> {
    separated_pair(take_till(ends_key), char('='), take_till(is_space)).parse(input)
}

fn ends_key(c: char) -> bool {
    c == '=' || is_separator(c)
}

/// The text up to the next `KEY=VALUE`, with its separators.
fn positional(input: &str) -> Parsed<'_, &str> {
    let no_key = terminated(take_till1(ends_key), not(char('=')));
    recognize(many0_count(alt((no_key, take_while1(is_separator))))).parse(input)
}

/// The `key=value`s of a command.
pub struct Options<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Options<'a> {
    /// Finds the options in `input`, which may have each of `keys` once. `other` is given each
    /// stretch of arguments before, between or after them.
    pub fn among(
        mut input: &'a str,
        keys: &[&'static str],
        mut other: impl FnMut(&'a str) -> Result<(), SyntaxError<'a>>,
    ) -> Result<Self, SyntaxError<'a>> {
        let mut options = Self(Vec::new());
        loop {
            let mut next = (positional, opt(consumed(key_value)));
            let (rest, (arguments, option)) = next.parse(input).finish()?;
            if end(arguments).is_err() {
                other(arguments)?;
            }
            let Some((at, (key, value))) = option else {
                return Ok(options);
            };
            let Some(key) = keys.iter().find(|name| name.eq_ignore_ascii_case(key)) else {
                let expected = format!("a known key ({})", keys.join(", "));
                return Err(SyntaxError::new(at, expected));
            };
            if options.text(key).is_some() {
                return Err(SyntaxError::new(at, "each key only once"));
            }
            options.0.push((key, value));
            input = rest;
        }
    }

    /// Finds the options before and after one stretch of other arguments, which is returned too.
    pub fn around(
        input: &'a str,
        keys: &[&'static str],
    ) -> Result<(&'a str, Self), SyntaxError<'a>> {
        let mut arguments = end_of(input);
        let options = Self::among(input, keys, |found| set_once(&mut arguments, found))?;
        Ok((arguments, options))
    }

    /// The value of a key as it was written, if the key was given.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        let option = self.0.iter().find(|(name, _)| *name == key);
        option.map(|&(_, text)| text)
    }

    /// The same, parsed by `rule`.
    pub fn get<T>(&self, key: &str, rule: impl Rule<'a, T>) -> Result<Option<T>, SyntaxError<'a>> {
        self.text(key).map(|text| parse_all(text, rule)).transpose()
    }
}

/// Refuses a second stretch of arguments, since an option may not stand in the middle of them.
pub fn set_once<'a>(arguments: &mut &'a str, found: &'a str) -> Result<(), SyntaxError<'a>> {
    if !arguments.is_empty() {
        return Err(SyntaxError::new(skip_separators(found), "a key=value"));
    }
    *arguments = found;
    Ok(())
}

/// An empty slice that still has a column in the line.
pub fn end_of(input: &str) -> &str {
    &input[input.len()..]
}
