//! What may stand round the moves of a path and between them.

use crate::notation::words::{is_quote, is_space};

/// One piece of a gap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filler {
    Open,
    Close,
    /// `'`, which is a quotation mark or means an inverse.
    Apostrophe,
    FullStop,
    /// `;` or `->`, which never stand inside a cell.
    Break,
    Slash,
    Padding,
}

/// The first piece of `text` and what follows it, if it starts with one.
pub fn filler(text: &str) -> Option<(Filler, &str)> {
    let mut chars = text.chars();
    let filler = match chars.next()? {
        '(' | '[' | '{' => Filler::Open,
        ')' | ']' | '}' => Filler::Close,
        '\'' | '‘' | '’' => Filler::Apostrophe,
        '.' => Filler::FullStop,
        '/' => Filler::Slash,
        ';' => Filler::Break,
        '-' if chars.next() == Some('>') => Filler::Break,
        // The last makes an emoji of an arrow.
        c if c == ',' || is_space(c) || is_quote(c) || c == '\u{fe0f}' => Filler::Padding,
        _ => return None,
    };
    Some((filler, chars.as_str()))
}

/// Whether no move is left in `text`.
pub fn is_all_gap(mut text: &str) -> bool {
    while let Some((_, rest)) = filler(text) {
        text = rest;
    }
    text.is_empty()
}

/// The inside of a `\boxed{…}`, with or without dollars and `\text`, or else the text as it is.
/// A box must hold the whole path: beside one, other moves are likely the same ones again.
pub fn unboxed(text: &str) -> &str {
    fn inside<'a>(text: &'a str, command: &str) -> Option<&'a str> {
        let is_padding = |c| c == '$' || is_space(c);
        let text = text.trim_start_matches(is_padding).strip_prefix(command)?;
        text.trim_end_matches(|c| c == '.' || is_padding(c))
            .strip_suffix('}')
    }
    inside(text, "\\boxed{").map_or(text, |text| inside(text, "\\text{").unwrap_or(text))
}

/// The text before any `//` comment.
pub fn without_comment(text: &str) -> &str {
    text.split_once("//").map_or(text, |(before, _)| before)
}
