//! Users' text in our replies, and back again. It must stay text: it can add no line, field,
//! escape sequence or spreadsheet formula.

use std::borrow::Cow;
use std::fmt::Write;

use percent_encoding::{percent_decode_str, percent_encode_byte};

use super::words::is_space;

/// How CSV begins a character that it cannot hold.
const ESCAPE: &str = "\\u{";

/// Whether a character can end a line or steer a terminal.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// The text with each character that is `special` written by `escape`.
pub fn replace(
    text: &str,
    special: impl Fn(char) -> bool,
    escape: impl Fn(char, &mut String) -> std::fmt::Result,
) -> Cow<'_, str> {
    if !text.contains(&special) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        match special(c) {
            true => escape(c, &mut escaped).expect("a String takes any text"),
            false => escaped.push(c),
        }
    }
    escaped.into()
}

/// Text as one word of the line format, with `also` encoded too. Other letters than ASCII's stay.
pub fn percent_encode(text: &str, also: Option<char>) -> Cow<'_, str> {
    let special = |c| c == '%' || is_space(c) || is_control(c) || Some(c) == also;
    replace(text, special, |c, out| {
        out.extend(c.encode_utf8(&mut [0; 4]).bytes().map(percent_encode_byte));
        Ok(())
    })
}

/// Undoes [`percent_encode`].
pub fn percent_decode(word: &str) -> Cow<'_, str> {
    percent_decode_str(word).decode_utf8_lossy()
}

/// Text as a cell of CSV, before it is quoted.
pub fn guard_cell(text: &str) -> Cow<'_, str> {
    let escape = |c: char, out: &mut String| write!(out, "{}", c.escape_unicode());
    let text = match text.contains(ESCAPE) {
        // What only looks like an escape must not be read back as one.
        true => replace(text, |c| c == '\\' || is_beyond_quoting(c), escape),
        false => replace(text, is_beyond_quoting, escape),
    };
    match is_formula(&text) && !is_number(&text) {
        true => format!("'{text}").into(),
        false => text,
    }
}

/// Undoes [`guard_cell`].
pub fn unguard_cell(cell: &str) -> Cow<'_, str> {
    let formula = cell.strip_prefix('\'').filter(|rest| is_formula(rest));
    let cell = formula.unwrap_or(cell);
    let Some((head, rest)) = cell
        .contains('\\')
        .then(|| cell.split_once(ESCAPE))
        .flatten()
    else {
        return cell.into();
    };
    let unescape = |piece: &str| {
        let (digits, rest) = piece.split_once('}')?;
        let c = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
        (c == '\\' || is_beyond_quoting(c)).then(|| format!("{c}{rest}"))
    };
    let pieces = rest.split(ESCAPE);
    let pieces = pieces.map(|piece| unescape(piece).unwrap_or_else(|| ESCAPE.to_owned() + piece));
    (head.to_owned() + &pieces.collect::<String>()).into()
}

/// Quotes keep a line end or a tab inside its cell, but do nothing about other controls.
fn is_beyond_quoting(c: char) -> bool {
    is_control(c) && !matches!(c, '\t' | '\r' | '\n')
}

/// Whether a spreadsheet might compute the text. Apostrophes before it count too, so that the one
/// which is added can be told from the user's own.
fn is_formula(text: &str) -> bool {
    let start = text.trim_start_matches('\'').trim_start();
    start.starts_with(['=', '+', '-', '@'])
}

/// Whether it is a plain number, such as `-0.5`, which no spreadsheet computes.
fn is_number(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok()
}
