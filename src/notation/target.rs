//! A target as text: a name, a list of tiles, or a colouring.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use nom::bytes::complete::take_while1;
use nom::character::complete::char;
use nom::combinator::{all_consuming, opt, verify};
use nom::multi::separated_list1;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::words::{ParseNameError, index};
use crate::puzzle::Target;

const EXPECTED: &str = "a target (tiles as in 1-4,7, a colouring as in a,a/b,b, or rows, columns, \
    diagonals, checkerboard, fringe or split-fringe)";

/// Reads `fringe`, `1-4,5,9,13` or `a,a,b/b,c,c`, in any case. A colour is any word, and if no row
/// has a comma it is one letter, as in `aab/bcc`.
impl FromStr for Target {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        let text = text.trim().trim_end_matches(',').to_lowercase();
        if let Some((_, target)) = Self::NAMED.into_iter().find(|(name, _)| *name == text) {
            return Ok(target);
        }
        if !text.contains('/') {
            let list = all_consuming(separated_list1(char(','), tiles)).parse(&text);
            let (_, ranges) = list.map_err(|_| ParseNameError(EXPECTED))?;
            return Ok(Self::Tiles(ranges));
        }
        let row = separated_list1(char(','), colour);
        let rows = all_consuming(separated_list1(char('/'), row)).parse(&text);
        let (_, mut rows) = rows.map_err(|_| ParseNameError(EXPECTED))?;
        if !text.contains(',') {
            for row in &mut rows {
                *row = row[0].split_inclusive(|_| true).collect();
            }
        }
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(ParseNameError("a colouring whose rows are all as long"));
        }
        let mut numbers = HashMap::new();
        let mut number = |colour| {
            let next = numbers.len();
            *numbers.entry(colour).or_insert(next)
        };
        let numbered = |row: Vec<_>| row.into_iter().map(&mut number).collect();
        Ok(Self::Colouring(rows.into_iter().map(numbered).collect()))
    }
}

/// `N`, or a rising `A-B`
fn tiles(input: &str) -> IResult<&str, RangeInclusive<usize>, ()> {
    let range = (index, opt(preceded(char('-'), index)));
    let range = range.map(|(first, last)| first..=last.unwrap_or(first));
    verify(range, |range: &RangeInclusive<_>| !range.is_empty()).parse(input)
}

fn colour(input: &str) -> IResult<&str, &str, ()> {
    take_while1(|c: char| c.is_alphanumeric() || matches!(c, '_' | '.')).parse(input)
}
