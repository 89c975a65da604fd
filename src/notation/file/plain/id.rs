//! The id or label at the start of a line.

use crate::notation::words::{OPENERS, is_quote, is_separator, is_space};

/// A line's id, and what follows it and its one separator. The id is the first word, or several
/// words up to a colon: `Puzzle 7:`.
pub fn split(line: &str) -> (&str, &str) {
    let is_colon = |c| c == ':' || c == '=';
    let line = line.trim_start_matches(|c| is_space(c) || is_quote(c));
    let is_phrase = |&end: &usize| {
        line.starts_with(char::is_alphabetic) && !line[..end].contains(|c| OPENERS.contains(c))
    };
    let end = (line.find(is_colon).filter(is_phrase))
        .or_else(|| line.find(|c| is_separator(c) || is_colon(c)));
    let (id, rest) = line.split_at(end.unwrap_or(line.len()));
    let rest = rest.trim_start_matches(|c| (is_space(c) && c != '\t') || is_quote(c));
    let ends_id = |c| is_colon(c) || (is_separator(c) && !OPENERS.contains(c));
    let id = id.trim_end_matches(|c| is_space(c) || is_quote(c) || c == '.');
    (id, rest.strip_prefix(ends_id).unwrap_or(rest))
}

/// The same, where a colon shows that the first word is no tile.
pub fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    let (id, rest) = split(line);
    line[..line.len() - rest.len()]
        .ends_with([':', '='])
        .then_some((id, rest))
}
