//! A board's text as rows of cells, before anything is checked.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while};
use nom::character::complete::{anychar, char, space0};
use nom::combinator::{all_consuming, iterator, opt, value};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::message::{counted, quote};
use super::words::{is_closer, is_opener, is_quote, is_separator, is_space, number};
use crate::puzzle::{BoardError, Size, SizeError, Tile};

/// Why text is not a board. Any input that a variant holds is cut short and escaped.
///
/// ```
/// use slide::error::ParseBoardError;
/// use slide::Board;
///
/// assert_eq!("1 2 3 4 5 0".parse::<Board>(), Err(ParseBoardError::NotSquare(6)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// There are no tiles.
    #[error("there is no board here; write one like 1 2 3/4 5 6/7 8 0")]
    Empty,
    /// A word is no tile's number and no mark for the blank.
    #[error("{0} is neither a tile nor the blank")]
    Stray(String),
    /// The brackets do not pair up, or nest deeper than a list of boards.
    #[error("the brackets do not pair up, or are nested too deeply")]
    Brackets,
    /// The rows differ in length.
    #[error("row {row} has {}, but row {other} has {expected}", counted(*found, "cell"))]
    #[non_exhaustive]
    Uneven {
        /// The odd row, from 1.
        row: usize,
        /// Its cells.
        found: usize,
        /// A row of the usual length.
        other: usize,
        /// That length.
        expected: usize,
    },
    /// A flat list of this many cells, with no size to shape it.
    #[error("no square board has {}; check for a missing tile or blank, or mark the rows with /", counted(*.0, "cell"))]
    NotSquare(usize),
    /// The board is not of the size that was stated.
    #[error("the board is {found}, but the stated size is {stated}")]
    #[non_exhaustive]
    WrongSize {
        /// The size stated.
        stated: Size,
        /// The size found.
        found: Size,
    },
    /// The numbers are not each tile once.
    #[error(transparent)]
    Tiles(#[from] BoardError),
    /// There are too many rows or columns.
    #[error(transparent)]
    TooLarge(#[from] SizeError),
}

/// Several times what the largest board needs, and few enough to hold whatever the line's length.
const MOST_TOKENS: usize = 60_000;
/// Enough for a list of boards that are lists of rows.
const DEEPEST: isize = 3;

/// Rows of cells that may or may not be a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scan {
    pub rows: Vec<Vec<Cell>>,
    /// The first thing met that no board has.
    pub error: Option<ParseBoardError>,
    /// Brackets opened less brackets closed. A file may close them on a later line.
    pub depth: isize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Word(&'a str),
    /// A comma or a bar.
    Comma,
    Tab,
    Semicolon,
    RowEnd,
    Open,
    Close,
}

impl Scan {
    /// Scans text that holds a whole board, and so must close its brackets.
    pub fn whole(text: &str) -> Self {
        let mut scan = Self::part(text);
        if scan.depth != 0 {
            scan.error.get_or_insert(ParseBoardError::Brackets);
        }
        scan
    }

    /// Scans one line of a file.
    pub fn part(text: &str) -> Self {
        let mut scan = Self::default();
        let text = without_names(text);
        let tokens = scan.tokens(&text);
        let style = Style::of(&tokens);
        let rows = tokens.split(|&token| match token {
            Token::RowEnd | Token::Open | Token::Close => true,
            Token::Semicolon => style.semicolon_ends_row,
            Token::Word(_) | Token::Comma | Token::Tab => false,
        });
        let rows: Vec<_> = rows.filter(|row| words(row).next().is_some()).collect();
        let runs: Option<Vec<_>> = rows.iter().map(|row| run_together(row)).collect();
        let runs = runs.or_else(|| groups(&tokens).filter(|_| rows.len() == 1));
        scan.rows = runs.unwrap_or_else(|| rows.iter().map(|row| scan.row(row, style)).collect());
        scan
    }

    /// Adds the rows of a later line.
    pub fn append(&mut self, later: Self) {
        self.rows.extend(later.rows);
        self.error = self.error.take().or(later.error);
    }

    /// The numbers in reading order.
    pub fn numbers(&self) -> impl Iterator<Item = Tile> + Clone {
        self.rows.iter().flatten().filter_map(Cell::number)
    }

    fn tokens<'a>(&mut self, text: &'a str) -> Vec<Token<'a>> {
        let mut tokens = Vec::with_capacity(text.len().min(64));
        // `array(` adds a bracket, which may be closed on another line.
        let in_call = isize::from(text.trim_start().starts_with('('));
        for token in iterator(text, token) {
            self.depth += isize::from(token == Token::Open) - isize::from(token == Token::Close);
            if !(-DEEPEST - 1..=DEEPEST + in_call).contains(&self.depth) {
                self.error = Some(ParseBoardError::Brackets);
                break;
            }
            if tokens.len() == MOST_TOKENS {
                self.error = Some(SizeError.into());
                break;
            }
            tokens.push(token);
        }
        tokens
    }

    fn row(&mut self, tokens: &[Token], style: Style) -> Vec<Cell> {
        let empty = match style.tab_separates {
            true => Cell::Indent,
            false => Cell::Empty,
        };
        let fields = tokens.split(|&token| match token {
            Token::Tab => style.tab_separates,
            _ => matches!(token, Token::Comma | Token::Semicolon),
        });
        let mut row = Vec::with_capacity(tokens.len());
        for field in fields {
            let before = row.len();
            for word in words(field) {
                row.push(self.cell(word, style));
            }
            // Where spaces separate the tiles, a comma at the edge of a row is only punctuation.
            if row.len() == before && !(style.spaced && before == 0) {
                row.push(empty);
            }
        }
        while style.spaced && row.pop_if(|cell| *cell == empty).is_some() {}
        row
    }

    fn cell(&mut self, word: &str, style: Style) -> Cell {
        let digits = word.strip_suffix('.').filter(|_| style.pointed);
        let found = digits.and_then(cell).or_else(|| cell(word));
        found.unwrap_or_else(|| {
            let stray = || ParseBoardError::Stray(quote(word));
            self.error.get_or_insert_with(stray);
            Cell::Stray
        })
    }
}

/// What the separators of one text mean, which depends on which others it uses.
#[derive(Clone, Copy)]
struct Style {
    /// Some tiles have only spaces between them.
    spaced: bool,
    tab_separates: bool,
    semicolon_ends_row: bool,
    /// Every number ends in a point, as NumPy's floats do. A lone `1.` is more likely an id.
    pointed: bool,
}

impl Style {
    fn of(tokens: &[Token]) -> Self {
        let spaced = tokens
            .windows(2)
            .any(|pair| matches!(pair, [Token::Word(_), Token::Word(_)]));
        let semicolon_ends_row = tokens
            .split(|token| !matches!(token, Token::Word(_) | Token::Comma | Token::Tab))
            .any(|field| words(field).nth(1).is_some());
        let punctuated = tokens.contains(&Token::Comma)
            || (tokens.contains(&Token::Semicolon) && !semicolon_ends_row);
        Self {
            spaced,
            tab_separates: !spaced && !punctuated,
            semicolon_ends_row,
            pointed: words(tokens)
                .all(|word| word.ends_with('.') || !word.starts_with(|c: char| c.is_ascii_digit())),
        }
    }
}

fn token(input: &str) -> IResult<&str, Token<'_>, ()> {
    let padding = take_while(|c| (is_space(c) && !matches!(c, '\t' | '\r' | '\n')) || is_quote(c));
    let mark = |c| match c {
        '\t' => Token::Tab,
        ';' => Token::Semicolon,
        '/' | '\r' | '\n' => Token::RowEnd,
        _ if is_opener(c) => Token::Open,
        _ if is_closer(c) => Token::Close,
        _ => Token::Comma,
    };
    let empty_list = value(Token::Word("0"), (char('['), space0, char(']')));
    preceded(
        padding,
        alt((word.map(Token::Word), empty_list, anychar.map(mark))),
    )
    .parse(input)
}

fn word(input: &str) -> IResult<&str, &str, ()> {
    // The slash in a spreadsheet's broken cell ends no row.
    let broken = alt((tag("#N/A"), tag("N/A"), tag("n/a"), tag("#DIV/0!")));
    match input.as_bytes() {
        [b'#' | b'N' | b'n', ..] => alt((broken, take_till1(is_separator))).parse(input),
        _ => take_till1(is_separator)(input),
    }
}

fn words<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter_map(|token| match token {
        Token::Word(word) => Some(*word),
        _ => None,
    })
}

/// The cells of a row that is one word, such as `405` or `1234_5678`.
fn run_together(row: &[Token]) -> Option<Vec<Cell>> {
    let mut words = words(row);
    let word = words.next()?;
    // Beside an empty cell it is one tile, of a row that is two wide.
    if words.next().is_some() || (row.len() > 1 && tile(word).is_some()) {
        return None;
    }
    run(word)
}

/// The rows of a board that has a word for each, such as `412 750 863`. No character is repeated,
/// as one would be among the tiles of a large board.
fn groups(tokens: &[Token]) -> Option<Vec<Vec<Cell>>> {
    let width = words(tokens).nth(1)?.len();
    if width < 3 || words(tokens).any(|word| word.len() != width) {
        return None;
    }
    let all: String = words(tokens).collect();
    let is_repeated = |(at, c): (usize, char)| all[..at].contains(c);
    let cells = run(&all).filter(|_| !all.char_indices().any(is_repeated))?;
    Some(cells.chunks(width).map(<[Cell]>::to_vec).collect())
}

// What one word stands for.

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
    if let [digit @ b'0'..=b'9'] = word.as_bytes() {
        return Some((digit - b'0').into());
    }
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

// What NumPy and PyTorch print around their numbers.

const MODULES: [&str; 4] = ["np.", "numpy.", "torch.", ""];
const ARRAYS: [&str; 3] = ["array", "matrix", "tensor"];
const SCALARS: [&str; 3] = ["int", "uint", "float"];

/// The text less the name in `array(…)`, any `dtype=int8`, and all but the 3 of `np.int64(3)`.
fn without_names(text: &str) -> Cow<'_, str> {
    if !text.contains('(') && !text.contains('=') {
        return text.into();
    }
    let mut bare = String::new();
    let mut in_scalar = false;
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let end = &piece[word.len()..];
        let name = MODULES.iter().find_map(|module| word.strip_prefix(module));
        let name = name.unwrap_or(word).trim_end_matches(char::is_numeric);
        bare += match end {
            "(" if ARRAYS.contains(&name) => end,
            "(" if SCALARS.contains(&name) => {
                in_scalar = true;
                ""
            }
            ")" if std::mem::take(&mut in_scalar) => word,
            _ if word.starts_with("dtype=") => end,
            _ => piece,
        };
    }
    bare.into()
}
