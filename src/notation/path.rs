//! Paths as people and programs write them. What could mean two things is refused.

use std::collections::HashSet;
use std::fmt::Write;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_while, take_while1};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{all_consuming, not, opt, peek, value};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Offset, Parser};

use super::scan::{Cell, run, tile};
use super::words::{self, index, is_quote, is_space, number, without_slashes, words_of};
use crate::puzzle::{Board, Direction, Metric, Move, Path, Tile};

/// How a path is written: the values of `by=`.
///
/// ```
/// use slide::protocol::PathStyle::{Blank, Cell, Number, Tiles};
///
/// let (board, path) = ("1 2 3/0 4 5".parse()?, "L2".parse()?);
/// let texts = [Tiles, Blank, Number, Cell].map(|style| style.write(&path, &board).unwrap());
/// assert_eq!(texts, ["L2", "R2", "4,5", "2,2/2,3"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStyle {
    /// Letters that say where the tiles go.
    #[default]
    Tiles,
    /// Letters that say where the blank goes.
    Blank,
    /// The numbers of the tiles that are pushed.
    Number,
    /// Their rows and columns.
    Cell,
    /// For a review: the tiles' letters or the blank's, whichever get further. Elsewhere, the tiles'.
    Either,
}

impl PathStyle {
    /// The text of a path from `board`. Tiles and cells are named step by step, and so there is no
    /// such text if the path cannot be made.
    pub fn write(self, path: &Path, board: &Board) -> Option<String> {
        self.write_in(Metric::Steps, path, board)
    }

    /// The same, but under [`Metric::Moves`] only the far end of each push is named.
    pub(crate) fn write_in(self, metric: Metric, path: &Path, board: &Board) -> Option<String> {
        if !matches!(self, Self::Number | Self::Cell) {
            return Some(self.turn(path.clone()).to_string());
        }
        let (mut board, mut text) = (board.clone(), String::new());
        for mv in path.moves().iter().flat_map(|&mv| metric.units(mv)) {
            board.check(board.blank(), mv).ok()?;
            let tile = board.push(mv);
            let cell = board.blank();
            match self {
                Self::Cell => write!(text, "{},{}/", cell.row, cell.col).ok()?,
                _ => write!(text, "{tile},").ok()?,
            }
        }
        text.pop();
        Some(text)
    }

    /// Turns the tiles' motion into this style's letters, or back.
    pub(crate) fn turn(self, path: Path) -> Path {
        match self {
            Self::Blank => path.opposite(),
            _ => path,
        }
    }

    /// Its word after `by=`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::Blank => "blank",
            Self::Number => "number",
            Self::Cell => "cell",
            Self::Either => "either",
        }
    }
}

/// Why text is not a path.
///
/// ```
/// use slide::Path;
/// use slide::error::ParsePathError;
///
/// let error = "L2 X".parse::<Path>().unwrap_err();
/// assert!(matches!(error, ParsePathError::NotAMove { number: 2, offset: 3, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePathError {
    /// Something is not a move.
    #[error("move {number} is not L, R, U or D with an optional count from 1")]
    #[non_exhaustive]
    NotAMove {
        /// Which move, from 1.
        number: usize,
        /// Where it starts, in bytes from 0.
        offset: usize,
    },
    /// A move pushes more tiles than any board has in a line.
    #[error("move {number} pushes more than 99 tiles, which no board has room for")]
    #[non_exhaustive]
    TooFar {
        /// Which move, from 1.
        number: usize,
        /// Its count, or `u64::MAX` if that is less.
        steps: u64,
    },
    /// The text could mean more than one path.
    #[error("expected {wanted}")]
    #[non_exhaustive]
    Unclear {
        /// Where the doubt arises, in bytes from 0.
        offset: usize,
        /// What would have left none, in words.
        wanted: &'static str,
    },
    /// The text is prose, and marks no answer.
    #[error(
        "the text is no path and marks none by <answer>, \\boxed, a line Answer: or a code fence"
    )]
    Unmarked,
}

/// A path in any notation that `apply` reads. One that names tiles, cells or boards only becomes
/// moves once there is a board.
///
/// ```
/// use slide::protocol::PathStyle;
/// use slide::protocol::WrittenPath;
///
/// let cells: WrittenPath = "[(2, 1), (1, 1)]".parse()?;
/// assert_eq!(cells, WrittenPath::parse("2,1/1,1", PathStyle::Cell)?);
/// assert!("L'".parse::<WrittenPath>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenPath(pub(crate) Pushes);

/// Directions here are the tiles' motion. A number too large to hold names nothing on any board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pushes {
    /// The moves up to the first that no board has room for, and the error of that one.
    Moves(Path, Option<ParsePathError>),
    /// Each with the way that it is said to go.
    Tiles(Vec<(Tile, Option<Direction>)>),
    /// One number of several digits: a tile, or on a small board a tile for each digit.
    Digits(String),
    /// Rows and columns.
    Cells(Vec<[u16; 2]>),
    /// The cells of the boards on the way, end to end.
    Boards(Vec<Tile>),
}

impl WrittenPath {
    /// Reads a path as under `by=`. In the styles of letters it takes tiles, cells and boards too,
    /// where there is no doubt which they are.
    pub fn parse(text: &str, style: PathStyle) -> Result<Self, ParsePathError> {
        let boards = (style != PathStyle::Cell).then(|| boards(text)).flatten();
        // In `; 1. →23`, the arrow and the full stop are no parts of boards.
        let boards = boards.filter(|_| Reader::read(text, None).is_err());
        let pushes = boards.map_or_else(|| Reader::read(text, Some(style)), Ok);
        pushes.map(Self)
    }

    /// How many directions it names.
    pub(crate) fn directions(&self) -> usize {
        match &self.0 {
            Pushes::Moves(path, _) => path.moves().len(),
            Pushes::Tiles(tiles) => tiles.iter().filter(|it| it.1.is_some()).count(),
            Pushes::Digits(_) | Pushes::Cells(_) | Pushes::Boards(_) => 0,
        }
    }

    /// The same letters as the other party's motion, if it is only letters.
    pub(crate) fn opposite(&self) -> Option<Self> {
        match &self.0 {
            Pushes::Moves(path, too_far) => Some(Self(Pushes::Moves(path.opposite(), *too_far))),
            _ => None,
        }
    }
}

impl FromStr for WrittenPath {
    type Err = ParsePathError;

    fn from_str(text: &str) -> Result<Self, ParsePathError> {
        Self::parse(text, PathStyle::default())
    }
}

impl From<Path> for WrittenPath {
    fn from(path: Path) -> Self {
        Self(Pushes::Moves(path, None))
    }
}

/// Reads `R2ULD3` in any case, and all other ways of writing directions that `apply` reads.
///
/// ```
/// let path: slide::Path = r#"["right", "up"] -> d2."#.parse()?;
/// assert_eq!(path.to_string(), "RUD2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Path {
    type Err = ParsePathError;

    fn from_str(text: &str) -> Result<Self, ParsePathError> {
        match Reader::read(text, None)? {
            Pushes::Moves(path, too_far) => too_far.map_or(Ok(path), Err),
            _ => Err(NO_MOVE),
        }
    }
}

/// Reads a path of exactly one move.
impl FromStr for Move {
    type Err = ParsePathError;

    fn from_str(text: &str) -> Result<Self, ParsePathError> {
        match text.parse::<Path>()?.moves() {
            &[only] => Ok(only),
            _ => Err(NO_MOVE),
        }
    }
}

const NO_MOVE: ParsePathError = ParsePathError::NotAMove {
    number: 1,
    offset: 0,
};
const ARROWS: &str = "an arrow for every move, or for none (-> separates moves)";
const IN_TURN: &str = "each move numbered in turn from 1, or none";

// The pieces of a path.

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// One piece of what stands round the moves and between them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    Open,
    Close,
    /// `'`, which is a quotation mark or means an inverse.
    Apostrophe,
    FullStop,
    /// `;` or `->`, which never stand inside a cell.
    Break,
    Slash,
    Bullet,
    Padding,
}

fn gap(input: &str) -> Parsed<'_, Gap> {
    // The last makes an emoji of an arrow.
    let is_padding = |c| c == ',' || is_space(c) || is_quote(c) || c == '\u{fe0f}';
    let comment = (tag("//"), take_till(|c| c == '\n' || c == '\r'));
    let gaps = alt((
        value(Gap::Apostrophe, one_of("'‘’")),
        value(Gap::Padding, satisfy(is_padding)),
        value(Gap::Padding, comment),
        value(Gap::Open, one_of("([{")),
        value(Gap::Close, one_of(")]}")),
        value(Gap::FullStop, char('.')),
        value(Gap::Slash, char('/')),
        value(Gap::Break, alt((tag(";"), tag("->")))),
        value(Gap::Bullet, bullet),
    ));
    // Most of a long path is letters, which this spares the trying of each.
    preceded(not(satisfy(|c| c.is_ascii_alphanumeric())), gaps).parse(input)
}

fn bullet(input: &str) -> Parsed<'_, char> {
    terminated(one_of("-*+•–"), peek(satisfy(is_space))).parse(input)
}

/// The `2.`, `2:`, `2)` or `Step 2:` before a move: its number and its mark.
fn label(input: &str) -> Parsed<'_, (usize, char)> {
    let word = (
        alt((tag_no_case("step"), tag_no_case("move"))),
        take_while(is_space),
    );
    let no_digit = not(satisfy(|c| c.is_ascii_digit()));
    let no_end = not(all_consuming(many0_count(gap)));
    terminated(
        preceded(opt(word), (index, one_of(".:)"))),
        (no_digit, no_end),
    )
    .parse(input)
}

/// A word, a letter or an arrow, and whether it is an arrow.
fn direction(input: &str) -> Parsed<'_, (Direction, bool)> {
    let arrow = alt((
        value(Direction::Left, one_of("←⬅")),
        value(Direction::Right, one_of("→➡")),
        value(Direction::Up, one_of("↑⬆")),
        value(Direction::Down, one_of("↓⬇")),
    ));
    alt((
        words::direction.map(|it| (it, false)),
        arrow.map(|it| (it, true)),
    ))
    .parse(input)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// The inside of a `\boxed{…}`, with or without dollars and `\text`, or else the text as it is.
/// A box must hold the whole path: beside one, other moves are likely the same ones again.
fn unboxed(text: &str) -> &str {
    fn inside<'a>(text: &'a str, command: &str) -> Option<&'a str> {
        let is_padding = |c| c == '$' || is_space(c);
        let text = text.trim_start_matches(is_padding).strip_prefix(command)?;
        let text = without_slashes(text).trim_end_matches(|c| c == '.' || is_padding(c));
        text.strip_suffix('}')
    }
    inside(text, "\\boxed{").map_or(text, |text| inside(text, "\\text{").unwrap_or(text))
}

/// The cells of a list of boards, if the text is one: it begins with each tile once, and the blank.
fn boards(text: &str) -> Option<Pushes> {
    let lines = unboxed(text).split(['\n', '\r']).map(|line| {
        let mut before = (
            take_while(is_space),
            opt((bullet, take_while1(is_space))),
            opt(label),
        );
        let line = without_slashes(line).trim_end_matches(is_space);
        before.parse(line).map_or(line, |(rest, _)| rest)
    });
    let pieces = lines
        .flat_map(|line| line.split("->"))
        .flat_map(|it| it.split('→'));
    let words = pieces.flat_map(words_of);
    let digits = |word| -> Vec<_> {
        run(word).map_or(vec![None], |cells| cells.iter().map(Cell::number).collect())
    };
    let read = |cells: &mut dyn Iterator<Item = Option<Tile>>| {
        let (mut seen, mut all) = (HashSet::new(), Vec::new());
        for cell in &mut *cells {
            all.push(cell?);
            if !seen.insert(cell?) {
                break;
            }
        }
        let is_board = seen.len() >= 4 && seen.iter().all(|&it| usize::from(it) < seen.len());
        is_board.then(|| {
            all.into_iter()
                .map(Some)
                .chain(cells)
                .collect::<Option<_>>()
        })?
    };
    let cells = read(&mut words.clone().map(tile)).or_else(|| read(&mut words.flat_map(digits)));
    cells.map(Pushes::Boards)
}

/// Reads a path in one pass, and checks that its pieces agree.
#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    /// With none, only directions are read.
    style: Option<PathStyle>,
    /// How many directions or numbers were read. A path has only one of the two.
    items: usize,
    moves: Path,
    too_far: Option<ParsePathError>,
    numbers: Vec<(u16, Option<Direction>)>,
    /// The latest number, as it was written.
    digits: &'a str,
    /// Whether its directions are arrows, once there is one.
    has_arrows: Option<bool>,
    has_bullets: bool,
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

impl<'a> Reader<'a> {
    fn read(text: &'a str, style: Option<PathStyle>) -> Result<Pushes, ParsePathError> {
        let start = unboxed(text).trim_start_matches(is_space);
        let mut reader = Self {
            text,
            rest: start,
            style,
            has_bullets: bullet(start).is_ok(),
            ..Self::default()
        };
        while reader.skip_gap()? {
            if !reader.take_label()? {
                reader.take_item()?;
            }
        }
        reader.finish(start)
    }

    /// Skips all that is no move. Returns whether anything is left.
    fn skip_gap(&mut self) -> Result<bool, ParsePathError> {
        let (mut is_after_move, mut has_stopped) = (self.items > 0, self.items == 0);
        let is_cell = self.style == Some(PathStyle::Cell);
        while let Ok((rest, piece)) = gap(self.rest) {
            match piece {
                Gap::Apostrophe if is_after_move && !self.is_quoted => {
                    return self.unclear("no apostrophe (write the opposite move, if you mean it)");
                }
                Gap::FullStop if has_stopped || starts_with_digit(rest) => break,
                Gap::Bullet if !self.has_bullets => break,
                Gap::Slash if !is_cell => return self.unclear("no / (cells need by=cell)"),
                Gap::Close | Gap::Break | Gap::Slash if is_cell && self.items % 2 == 1 => {
                    return self.unclear("a column after the row");
                }
                Gap::Apostrophe => self.is_quoted = !self.is_quoted,
                Gap::FullStop => has_stopped = true,
                Gap::Open => (self.group, self.depth) = (Some(self.items), self.depth + 1),
                Gap::Close => self.close(),
                Gap::Break | Gap::Slash | Gap::Bullet | Gap::Padding => {}
            }
            is_after_move &= piece == Gap::Close;
            self.rest = rest;
        }
        Ok(!self.rest.is_empty())
    }

    fn close(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        let inside = (self.group.take()).and_then(|first| self.numbers.get(first..));
        self.pairs += usize::from(matches!(inside, Some([(_, None), (_, None)])));
    }

    /// Takes the number before a move, if there is one.
    fn take_label(&mut self) -> Result<bool, ParsePathError> {
        let is_bracket = |mark| mark == ')' && self.depth > 0;
        let label = label(self.rest)
            .ok()
            .filter(|(_, (_, mark))| !is_bracket(*mark));
        let Some((rest, (number, _))) = label else {
            return Ok(false);
        };
        if self.labels == 1 {
            self.items_per_label = self.items;
        }
        if number != self.labels + 1 || self.items != self.labels * self.items_per_label {
            return self.unclear(IN_TURN);
        }
        (self.labels, self.rest) = (number, rest);
        Ok(true)
    }

    fn take_item(&mut self) -> Result<(), ParsePathError> {
        let takes_numbers = self.style.is_some() && self.numbers.len() == self.items;
        let wants_numbers = !self.numbers.is_empty()
            || matches!(self.style, Some(PathStyle::Number | PathStyle::Cell));
        match number::<()>(self.rest) {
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
        self.digits = &self.rest[..self.rest.offset(rest)];
        self.rest = rest.trim_start_matches(is_space);
        let may_go = self.rest.len() < rest.len() && self.style != Some(PathStyle::Cell);
        let direction = if may_go { self.take_direction()? } else { None };
        if direction.is_none() {
            self.rest = rest;
        } else if starts_with_digit(self.rest) {
            return self.unclear("no count, since the tile says how many slide");
        }
        let number = number.try_into().unwrap_or(u16::MAX);
        self.numbers.push((number, direction));
        Ok(())
    }

    /// Takes a direction, and gives the tiles' motion.
    fn take_direction(&mut self) -> Result<Option<Direction>, ParsePathError> {
        let Ok((rest, (direction, is_arrow))) = direction(self.rest) else {
            return Ok(None);
        };
        // Between words, `→` may only mean "then".
        if *self.has_arrows.get_or_insert(is_arrow) != is_arrow {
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

    /// Decides what the numbers are. Errors of the whole path are shown at its `start`.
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
        let is_pairs = self.pairs >= 2 && self.items == 2 * self.pairs;
        if self.labels > 0 && !(is_even && self.items == self.labels * per_move) {
            return self.unclear(IN_TURN);
        } else if is_cells && self.style != Some(PathStyle::Cell) && !is_pairs {
            return self.unclear("by=cell or by=number, as this pair could be a cell or two tiles");
        } else if self.has_arrows == Some(true) && self.numbers.iter().any(|it| it.1.is_none()) {
            return self.unclear(ARROWS);
        }
        Ok(match &self.numbers[..] {
            numbers if is_cells => {
                let pairs = numbers.as_chunks::<2>().0.iter();
                Pushes::Cells(pairs.map(|pair| pair.map(|it| it.0)).collect())
            }
            [] => Pushes::Moves(self.moves, self.too_far),
            [(10.., None)] if self.labels == 0 => Pushes::Digits(self.digits.to_owned()),
            _ => Pushes::Tiles(self.numbers),
        })
    }

    fn unclear<T>(&self, wanted: &'static str) -> Result<T, ParsePathError> {
        let offset = self.text.offset(self.rest);
        Err(ParsePathError::Unclear { offset, wanted })
    }
}
