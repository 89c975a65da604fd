//! The `key=value`s of a line, and what stands between them.

use super::args::{Part, Unexpected, all, is_separator, skip};
use crate::notation::words::is_space;

/// The value of each of some keys, if it was there.
pub type Given<'a, const N: usize> = [Option<&'a str>; N];

/// Takes the `key=value`s off both ends of `input`. Returns the rest, and the value of each of
/// `keys`.
pub fn options<'a, const N: usize>(
    input: &'a str,
    keys: [&'static str; N],
) -> Result<(&'a str, Given<'a, N>), Unexpected<'a>> {
    let mut body = &input[input.len()..];
    let values = split_options(input, keys, |between| take_body(&mut body, between))?;
    Ok((body, values))
}

/// The same, and whether the word `flag` stands last, or after any `key=value`.
pub fn options_and_flag<'a, const N: usize>(
    input: &'a str,
    keys: [&'static str; N],
    flag: &str,
) -> Result<(&'a str, Given<'a, N>, bool), Unexpected<'a>> {
    let (mut body, mut has_flag) = (&input[input.len()..], false);
    let values = split_options(input, keys, |between| {
        let words = between.trim_end_matches(is_separator);
        let rest = words.trim_end_matches(|c| !is_separator(c));
        if has_flag || !words[rest.len()..].eq_ignore_ascii_case(flag) {
            return take_body(&mut body, between);
        }
        has_flag = true;
        match skip(rest) {
            "" => Ok(()),
            _ => take_body(&mut body, rest),
        }
    })?;
    Ok((body, values, has_flag))
}

fn take_body<'a>(body: &mut &'a str, stretch: &'a str) -> Result<(), Unexpected<'a>> {
    if !body.is_empty() {
        return Err(Unexpected::new(skip(stretch), "a key=value"));
    }
    *body = stretch;
    Ok(())
}

/// The words of `input` that are no `key=value`, wherever they stand, and the value of each of
/// `keys`.
pub fn words_and_options<'a, const N: usize>(
    input: &'a str,
    keys: [&'static str; N],
) -> Result<(impl Iterator<Item = &'a str>, Given<'a, N>), Unexpected<'a>> {
    let mut stretches = Vec::new();
    let values = split_options(input, keys, |between| {
        stretches.push(between);
        Ok(())
    })?;
    let words = stretches.into_iter().flat_map(|it| it.split(is_separator));
    Ok((words.filter(|word| !word.is_empty()), values))
}

/// Gives `other` each stretch of `input` that is no `key=value`.
fn split_options<'a, const N: usize>(
    mut input: &'a str,
    keys: [&'static str; N],
    mut other: impl FnMut(&'a str) -> Result<(), Unexpected<'a>>,
) -> Result<Given<'a, N>, Unexpected<'a>> {
    let mut values = [None; N];
    while !input.is_empty() {
        let (between, pair) = match input.split_once('=') {
            Some((before, _)) => {
                input.split_at(before.trim_end_matches(|c| !is_separator(c)).len())
            }
            None => input.split_at(input.len()),
        };
        if !skip(between).is_empty() {
            other(between)?;
        }
        let Some((key, rest)) = pair.split_once('=') else {
            break;
        };
        let slot = (keys.iter().zip(&mut values))
            .find_map(|(name, slot)| name.eq_ignore_ascii_case(key).then_some(slot))
            .ok_or_else(|| Unexpected::new(pair, format!("a known key ({})", keys.join(", "))))?;
        let (value, rest) = rest.split_at(rest.find(is_space).unwrap_or(rest.len()));
        if slot.replace(value).is_some() {
            return Err(Unexpected::new(pair, "each key only once"));
        }
        input = rest;
    }
    Ok(values)
}

/// Parses the value of a key, if the key was there.
pub fn option<'a, T>(
    text: Option<&'a str>,
    parser: impl Part<'a, T>,
) -> Result<Option<T>, Unexpected<'a>> {
    text.map(|text| all(text, parser)).transpose()
}
