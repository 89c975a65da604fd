//! Reading a path in one pass. What could mean two things is refused.

use nom::Offset;

use super::gaps::{Filler, filler, is_all_gap, unboxed, without_comment};
use super::{ParsePathError, PathStyle};
use crate::notation::words::{self, is_space};
use crate::puzzle::{Direction, Move, Path, Tile};

/// Directions here are the tiles' motion. A number too large to hold names nothing on any board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pushes {
    /// The moves up to the first that no board has room for, and the fault of that one.
    Moves(Path, Option<ParsePathError>),
    /// Each with the way that it is said to go.
    Tiles(Vec<(Tile, Option<Direction>)>),
    /// Rows and columns.
    Cells(Vec<[u16; 2]>),
}

/// With no style, only directions are read.
pub fn read(text: &str, style: Option<PathStyle>) -> Result<Pushes, ParsePathError> {
    let mut reader = PathReader {
        text,
        rest: unboxed(without_comment(text)),
        style,
        ..PathReader::default()
    };
    let start = reader.rest;
    while reader.skip_gap()? {
        if !reader.take_label()? {
            reader.take_item()?;
        }
    }
    reader.finish(start.trim_start_matches(is_space))
}

#[derive(Default)]
struct PathReader<'a> {
    text: &'a str,
    rest: &'a str,
    style: Option<PathStyle>,
    /// How many directions or numbers were read. A path has only one of the two.
    items: usize,
    moves: Path,
    too_far: Option<ParsePathError>,
    numbers: Vec<(u16, Option<Direction>)>,
    /// Whether its directions are arrows, once there is one.
    has_arrows: Option<bool>,
    /// How many of the `1.`, `2.`, … there were, and the items under each.
    labels: usize,
    items_per_label: usize,
    /// How many brackets hold just two numbers.
    pairs: usize,
    /// How many items came before the latest bracket, if that one opened.
    group: Option<usize>,
    depth: usize,
    is_quoted: bool,
}

impl<'a> PathReader<'a> {
    /// Passes over all that is no move. Returns whether anything is left.
    fn skip_gap(&mut self) -> Result<bool, ParsePathError> {
        let (mut is_after_move, mut has_stopped) = (self.items > 0, self.items == 0);
        let is_cell = self.style == Some(PathStyle::Cell);
        while let Some((piece, rest)) = filler(self.rest) {
            match piece {
                Filler::Apostrophe if is_after_move && !self.is_quoted => {
                    return self.unclear("no apostrophe (write the opposite move, if you mean it)");
                }
                Filler::FullStop if has_stopped || starts_with_digit(rest) => break,
                Filler::Slash if !is_cell => return self.unclear("no / (cells need by=cell)"),
                Filler::Close | Filler::Break | Filler::Slash if is_cell && self.items % 2 == 1 => {
                    return self.unclear("a column after the row");
                }
                Filler::Apostrophe => self.is_quoted = !self.is_quoted,
                Filler::FullStop => has_stopped = true,
                Filler::Open => (self.group, self.depth) = (Some(self.items), self.depth + 1),
                Filler::Close => self.close(),
                Filler::Break | Filler::Slash | Filler::Padding => {}
            }
            is_after_move &= piece == Filler::Close;
            self.rest = rest;
        }
        Ok(!self.rest.is_empty())
    }

    fn close(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        let inside = self
            .group
            .take()
            .and_then(|first| self.numbers.get(first..));
        self.pairs += usize::from(matches!(inside, Some([(_, None), (_, None)])));
    }

    /// Takes the `2.`, `2:` or `2)` before a move, if there is one.
    fn take_label(&mut self) -> Result<bool, ParsePathError> {
        let Ok((rest, number)) = words::index::<()>(self.rest) else {
            return Ok(false);
        };
        let is_mark = |c| c == '.' || c == ':' || (c == ')' && self.depth == 0);
        let rest = rest.strip_prefix(is_mark);
        let Some(rest) = rest.filter(|rest| !starts_with_digit(rest) && !is_all_gap(rest)) else {
            return Ok(false);
        };
        if self.labels == 1 {
            self.items_per_label = self.items;
        }
        if number != self.labels + 1 || self.items != self.labels * self.items_per_label {
            return self.unclear("each move numbered in turn from 1, or none");
        }
        (self.labels, self.rest) = (number, rest);
        Ok(true)
    }

    fn take_item(&mut self) -> Result<(), ParsePathError> {
        let takes_numbers = self.style.is_some() && self.numbers.len() == self.items;
        let wants_numbers = !self.numbers.is_empty()
            || matches!(self.style, Some(PathStyle::Number | PathStyle::Cell));
        match words::number::<()>(self.rest) {
            Ok((rest, number)) if takes_numbers => self.take_number(number, rest),
            _ if self.style == Some(PathStyle::Cell) => self.unclear("a row and a column"),
            _ if wants_numbers => self.unclear("a tile's number"),
            _ => self.take_move(),
        }?;
        self.items += 1;
        Ok(())
    }

    fn take_move(&mut self) -> Result<(), ParsePathError> {
        let (number, offset) = (self.items + 1, self.text.offset(self.rest));
        let no_move = ParsePathError::NotAMove { number, offset };
        let direction = self.take_direction()?.ok_or(no_move)?;
        let (rest, steps) = words::number::<()>(self.rest).unwrap_or((self.rest, 1));
        self.rest = rest;
        // A malformed move outranks an overlong one, even if it comes later.
        match Move::new(direction, steps.try_into().unwrap_or(usize::MAX)) {
            _ if steps == 0 => return Err(no_move),
            _ if self.too_far.is_some() => {}
            Some(mv) => self.moves.extend([mv]),
            None => self.too_far = Some(ParsePathError::TooFar { number, steps }),
        }
        Ok(())
    }

    /// Takes a tile with its direction if it has one, or a row or a column.
    fn take_number(&mut self, number: u64, rest: &'a str) -> Result<(), ParsePathError> {
        self.rest = rest.trim_start_matches(is_space);
        let may_go = self.rest.len() < rest.len() && self.style != Some(PathStyle::Cell);
        let direction = if may_go { self.take_direction()? } else { None };
        if direction.is_none() {
            self.rest = rest;
        } else if starts_with_digit(self.rest) {
            return self.unclear("no count, since the tile says how many slide");
        }
        self.numbers
            .push((number.try_into().unwrap_or(u16::MAX), direction));
        Ok(())
    }

    /// Takes a word, a letter or an arrow, and gives the tiles' motion.
    fn take_direction(&mut self) -> Result<Option<Direction>, ParsePathError> {
        let arrow = arrow(self.rest);
        let Some((rest, direction)) = arrow.or_else(|| words::direction::<()>(self.rest).ok())
        else {
            return Ok(None);
        };
        // Between words, `→` may only mean "then".
        if *self.has_arrows.get_or_insert(arrow.is_some()) != arrow.is_some() {
            return self.unclear(ARROWS);
        }
        self.rest = rest;
        let is_blank = self.style == Some(PathStyle::Blank);
        Ok(Some(if is_blank {
            direction.opposite()
        } else {
            direction
        }))
    }

    /// Decides what the numbers are. Faults of the whole path are shown at its `start`.
    fn finish(mut self, start: &'a str) -> Result<Pushes, ParsePathError> {
        let is_cells = match self.style {
            Some(PathStyle::Cell) if self.items % 2 == 1 => {
                return self.unclear("a column after the row");
            }
            Some(PathStyle::Cell) => true,
            Some(PathStyle::Number) => false,
            _ => self.pairs > 0,
        };
        self.rest = start;
        let per_move = 1 + usize::from(is_cells);
        let is_even = self.labels < 2 || self.items_per_label == per_move;
        if self.labels > 0 && !(is_even && self.items == self.labels * per_move) {
            self.unclear("each move numbered in turn from 1, or none")
        } else if is_cells
            && self.style != Some(PathStyle::Cell)
            && (self.pairs < 2 || self.items != 2 * self.pairs)
        {
            self.unclear("by=cell or by=number, as this pair could be a cell or two tiles")
        } else if self.has_arrows == Some(true) && self.numbers.iter().any(|it| it.1.is_none()) {
            self.unclear(ARROWS)
        } else if is_cells {
            let pairs = self.numbers.as_chunks::<2>().0.iter();
            Ok(Pushes::Cells(
                pairs.map(|pair| pair.map(|it| it.0)).collect(),
            ))
        } else if self.numbers.is_empty() {
            Ok(Pushes::Moves(self.moves, self.too_far))
        } else {
            Ok(Pushes::Tiles(self.numbers))
        }
    }

    fn unclear<T>(&self, wanted: &'static str) -> Result<T, ParsePathError> {
        let offset = self.text.offset(self.rest);
        Err(ParsePathError::Unclear { offset, wanted })
    }
}

const ARROWS: &str = "an arrow for every move, or for none (-> parts moves)";

fn arrow(text: &str) -> Option<(&str, Direction)> {
    let mut chars = text.chars();
    let direction = match chars.next()? {
        '←' | '⬅' => Direction::Left,
        '→' | '➡' => Direction::Right,
        '↑' | '⬆' => Direction::Up,
        '↓' | '⬇' => Direction::Down,
        _ => return None,
    };
    Some((chars.as_str(), direction))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
