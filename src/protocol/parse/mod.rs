//! From a line to a [`Command`].
//!
//! A line's faults are reported in the order of their codes, so each command is parsed to its end
//! (`syntax`) before any of its values is checked (`limit`, then `bad-board`).

mod args;
mod commands;
mod expectations;
mod fault;
mod options;
pub(super) mod plain;
mod searches;

use nom::Offset;

use self::args::{Unexpected, is_separator};
use self::fault::Fault;
use super::{Code, Command, Failure, Verb, help};
use crate::notation::message::quote;
use crate::notation::words;

impl Command {
    /// Reads one line, as text or as bytes. An empty line or a comment is no command.
    ///
    /// ```
    /// use slide::{Code, Command, Direction};
    ///
    /// assert_eq!(Command::parse("LEFT")?, Some(Command::Move(None, Direction::Left)));
    /// assert_eq!(Command::parse("# a comment")?, None);
    /// assert_eq!(Command::parse("new 101").unwrap_err().code, Code::Limit);
    /// # Ok::<(), slide::Failure>(())
    /// ```
    pub fn parse(line: impl AsRef<[u8]>) -> Result<Option<Self>, Failure> {
        parse_line(text(line.as_ref())?)
    }
}

/// Whether a line is meant as an `expect`, be it a sound one or not.
pub(super) fn is_expect(line: &[u8]) -> bool {
    let text = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    Verb::named(first_word(args::skip(text)).0) == Some(Verb::Expect)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(is_separator).unwrap_or(text.len()))
}

/// The line before any comment, if that is text.
fn text(line: &[u8]) -> Result<&str, Failure> {
    // Nearly every line is plain ASCII, and this one pass tells so.
    let end = line
        .iter()
        .position(|&byte| matches!(byte, b'#' | 0 | 0x80..));
    if end.is_none_or(|end| line[end] == b'#')
        && let Ok(text) = str::from_utf8(&line[..end.unwrap_or(line.len())])
    {
        return Ok(text);
    }
    let line = line.split(|&byte| byte == b'#').next().unwrap_or(line);
    let valid = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    // NUL comes of UTF-16 with no byte order mark, and U+FFFD of UTF-16 that is broken.
    let text = valid.split(['\0', '\u{fffd}']).next().unwrap_or(valid);
    if text.len() == line.len() {
        return Ok(text);
    }
    Err(Code::Syntax.because(format_args!(
        "the bytes at column {} are not text; use UTF-8, or UTF-16 with a byte order mark",
        text.chars().count() + 1
    )))
}

fn parse_line(line: &str) -> Result<Option<Command>, Failure> {
    let start = args::skip(line);
    let (word, rest) = first_word(start);
    Ok(Some(match (Verb::named(word), args::skip(rest)) {
        (None, _) if line.chars().all(words::is_space) => return Ok(None),
        (Some(Verb::Try), tried) if !tried.is_empty() => {
            Command::Try(parse_command(line, tried).into())
        }
        _ => parse_command(line, start)?,
    }))
}

/// Parses the end of a line, from `start` on.
fn parse_command(line: &str, start: &str) -> Result<Command, Failure> {
    let (word, rest) = first_word(start);
    let (verb, arguments) = match Verb::named(word) {
        Some(verb) => (verb, rest),
        None => (implied_verb(word, rest)?, start),
    };
    match commands::parse(verb, arguments) {
        Ok(command) => Ok(command),
        Err(Fault::Refused(failure)) => Err(failure),
        Err(Fault::Syntax(Unexpected { at, wanted })) => {
            let column = line[..line.offset(at)].chars().count() + 1;
            let found = match at.split(words::is_space).next() {
                None | Some("") => String::new(),
                Some(word) => format!(", not {}", quote(word)),
            };
            let usage = verb.manual().usage;
            Err(Code::Syntax.because(format_args!(
                "expected {wanted} at column {column}{found}; usage: {usage}"
            )))
        }
    }
}

/// The words `move` and `click` may be left out.
fn implied_verb(word: &str, rest: &str) -> Result<Verb, Failure> {
    let is_numeric = |text: &str| text.chars().all(|c| c.is_ascii_digit() || is_separator(c));
    if word.is_empty() {
        Err(Code::UnknownCommand.because("there is no command before the comma (try: help)"))
    } else if is_numeric(word) {
        Ok(if is_numeric(rest) {
            Verb::Click
        } else {
            Verb::Move
        })
    } else if args::direction(word).is_ok() {
        Ok(Verb::Move)
    } else {
        Err(Code::UnknownCommand.because(format_args!(
            "{} is no command; did you mean `{}`? (or try: help)",
            quote(word),
            help::nearest(word)
        )))
    }
}
