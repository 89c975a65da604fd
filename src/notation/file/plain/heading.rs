//! A first line that gives the size or the number of the boards.

use std::io::{self, Read};

use nom::bytes::complete::{tag_no_case, take_while, take_while1};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::grid;
use super::source::{ScannedLine, Source};
use crate::notation::scan::Scan;
use crate::notation::words::{index, is_separator};
use crate::puzzle::{Size, SizeError};

#[derive(Clone, Copy)]
pub enum Heading {
    /// `3 4`, `3x4` or `size: 3`.
    Size(Result<Size, SizeError>),
    /// One bare number. The first board shows which it is.
    SizeOrCount(usize),
}

impl Heading {
    /// What a line says, if it is a heading at all.
    pub fn of(text: &str) -> Option<Self> {
        let (_, numbers) = numbers(text).ok()?;
        Some(Self::from(numbers))
    }
}

impl From<Numbers<'_>> for Heading {
    fn from((label, rows, cols): Numbers) -> Self {
        match (label, cols) {
            (None, None) => Self::SizeOrCount(rows),
            _ => Self::Size(Size::new(rows, cols.unwrap_or(rows))),
        }
    }
}

/// Reads `first` as a heading, unless it is the first board or a part of it.
pub fn detect<R: Read>(first: &ScannedLine, source: &mut Source<R>) -> io::Result<Option<Heading>> {
    let Ok((_, (label, rows, cols))) = numbers(&first.text) else {
        return Ok(None);
    };
    let size = Size::new(rows, cols.unwrap_or(rows));
    let words: Vec<_> = first.words().collect();
    let is_heading = match words[..] {
        _ if label.is_some() => true,
        // No file has that many boards: it is one, run together.
        [word] if word.len() > 7 => false,
        // Beside an empty cell, one number may be a row too.
        [word]
            if first.text.trim_matches(' ') != word && begins_narrow_grid(first, source, size)? =>
        {
            false
        }
        [word] => source.peek(0)?.is_some_and(|next| {
            let mut words = next.words();
            let next = words.next().filter(|_| words.next().is_none());
            // Words of one length are rows that are run together, and so is a list of boards.
            let is_alike = |next: &str| next.len() == word.len() || first.scan.board(None).is_ok();
            cols == Some(rows) || !next.is_some_and(is_alike)
        }),
        _ => size.is_ok() && !begins_narrow_grid(first, source, size)?,
    };
    let is_heading = is_heading && (label.is_some() || !grid::has_gap_in(first, source)?);
    Ok(is_heading.then(|| Heading::from((label, rows, cols))))
}

/// Whether a line is the first row of a narrow grid, and not the size of the grid below it.
fn begins_narrow_grid<R: Read>(
    first: &ScannedLine,
    source: &mut Source<R>,
    size: Result<Size, SizeError>,
) -> io::Result<bool> {
    // An empty cell may be the blank, and so widen the row.
    let has_empty = first
        .scan
        .rows
        .iter()
        .flatten()
        .any(|cell| cell.number().is_none());
    let widest = 2.max(first.words().count() + usize::from(has_empty));
    let is_narrow =
        |next: &ScannedLine| next.scan.rows.len() == 1 && next.scan.numbers().count() <= widest;
    if !source.peek(0)?.is_none_or(is_narrow) {
        return Ok(false);
    }
    let mut below = Scan::default();
    for skip in 0..size.map_or(0, Size::rows) {
        if let Some(next) = source.peek(skip)?.filter(|next| is_narrow(next)) {
            below.append(next.scan.clone());
        }
    }
    Ok(below.board(size.ok()).is_err())
}

type Numbers<'a> = (Option<&'a str>, usize, Option<usize>);

fn numbers(text: &str) -> IResult<&str, Numbers<'_>, ()> {
    let is_padding = |c| is_separator(c) && !"[({/".contains(c);
    let label = terminated(
        tag_no_case("size"),
        take_while(|c| is_padding(c) || ":=".contains(c)),
    );
    let by = take_while1(|c| is_padding(c) || "xX×".contains(c));
    let whole = || terminated(index, opt(tag_no_case(".0")));
    let numbers = (opt(label), whole(), opt(preceded(by, whole())));
    all_consuming(delimited(
        take_while(is_padding),
        numbers,
        take_while(is_padding),
    ))
    .parse(text)
}
