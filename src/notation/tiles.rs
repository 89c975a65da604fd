//! What one word of a board stands for.

use nom::Parser;
use nom::bytes::complete::{tag, take_while};
use nom::combinator::{all_consuming, opt};
use nom::sequence::terminated;

use super::words::number;
use crate::puzzle::Tile;

const BLANK_MARKS: &str = "_.-xX*";
const BLANK_NAMES: [&str; 5] = ["-1", "-1.0", "none", "null", "nan"];

/// What stands in one place of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// A tile's number, or 0 for any mark of the blank.
    Number(Tile),
    /// Nothing between two separators: the blank, or a spreadsheet's margin.
    Empty,
    /// Nothing between two tabs: the same, or mere alignment.
    Indent,
    /// One letter, which is the blank if nothing else is.
    Letter(char),
    /// A word that is no tile.
    Stray,
}

impl Cell {
    pub fn number(&self) -> Option<Tile> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Empty | Self::Indent | Self::Letter(_) | Self::Stray => None,
        }
    }
}

/// The tile that a word names, with 0 for the blank.
pub fn tile(word: &str) -> Option<Tile> {
    let whole_number = terminated(number::<()>, opt((tag(".0"), take_while(|c| c == '0'))));
    if let Ok((_, number)) = all_consuming(whole_number).parse(word) {
        return number.try_into().ok();
    }
    let is_mark = match word.as_bytes() {
        [mark] => BLANK_MARKS.contains(char::from(*mark)),
        [mark, again] if mark == again => BLANK_MARKS.contains(char::from(*mark)),
        [b'0'..=b'9', .., b'e' | b'E', b'+', _, _] => return scientific(word),
        _ => (BLANK_NAMES.iter()).any(|name| name.eq_ignore_ascii_case(word)),
    };
    is_mark.then_some(0)
}

/// `1.200000000000000000e+01`, as `numpy.savetxt` writes every number.
fn scientific(word: &str) -> Option<Tile> {
    let number: f64 = word.parse().ok()?;
    Some(number as Tile).filter(|&tile| f64::from(tile) == number)
}

/// The cell of a word that is a [`tile`] or one letter.
pub fn cell(word: &str) -> Option<Cell> {
    let letter = || word.parse().ok().filter(|c: &char| c.is_alphabetic());
    (tile(word).map(Cell::Number)).or_else(|| letter().map(Cell::Letter))
}

/// The cells of a word that has one character for each: up to ten digits, or 16 hex digits.
pub fn run(word: &str) -> Option<Vec<Cell>> {
    let hex = (word.strip_prefix("0x").or(word.strip_prefix("0X"))).unwrap_or(word);
    if hex.len() == 16 {
        let digit = |c: char| Some(Cell::Number(c.to_digit(16)? as Tile));
        return hex.chars().map(digit).collect();
    }
    if word.len() > 10 {
        return None;
    }
    let cells: Vec<Cell> = (word.split_inclusive(|_| true).map(cell)).collect::<Option<_>>()?;
    // With a second letter, or beside a blank, a letter makes the word a name or a slip.
    let letters = cells.iter().filter(|cell| cell.number().is_none()).count();
    let is_sound = letters == 0 || (letters == 1 && !cells.contains(&Cell::Number(0)));
    is_sound.then_some(cells)
}
