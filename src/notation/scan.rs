//! A board's text as rows of cells, before anything is checked.

use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{char, one_of, space0};
use nom::combinator::{iterator, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::ParseBoardError;
use super::message::quote;
use super::numpy;
use super::tiles::{self, Cell};
use super::words::{CLOSERS, OPENERS, PARTS, is_quote, is_separator, is_space};
use crate::puzzle::{SizeError, Tile};

/// Several times what the largest board needs, and few enough to hold whatever the line's length.
const MOST_TOKENS: usize = 60_000;
/// Enough for a list of boards that are lists of rows.
const DEEPEST: isize = 3;

/// Rows of cells that may or may not be a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scan {
    pub rows: Vec<Vec<Cell>>,
    /// The first thing met that no board has.
    pub fault: Option<ParseBoardError>,
    /// Brackets opened less brackets closed. A file may close them on a later line.
    pub depth: isize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Word(&'a str),
    Part,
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
            scan.fault.get_or_insert(ParseBoardError::Brackets);
        }
        scan
    }

    /// Scans one line of a file.
    pub fn part(text: &str) -> Self {
        let mut scan = Self::default();
        let text = numpy::without_names(text);
        let tokens = scan.tokens(&text);
        let style = Style::of(&tokens);
        let rows = tokens.split(|&token| match token {
            Token::RowEnd | Token::Open | Token::Close => true,
            Token::Semicolon => style.semicolon_ends_row,
            Token::Word(_) | Token::Part | Token::Tab => false,
        });
        let rows: Vec<_> = rows.filter(|row| words(row).next().is_some()).collect();
        let runs: Option<Vec<_>> = rows.iter().map(|row| run_together(row)).collect();
        scan.rows = runs.unwrap_or_else(|| rows.iter().map(|row| scan.row(row, style)).collect());
        scan
    }

    /// Stands for text that could not even be scanned.
    pub fn faulty(fault: ParseBoardError) -> Self {
        Self {
            fault: Some(fault),
            ..Self::default()
        }
    }

    /// Adds the rows of a later line.
    pub fn append(&mut self, later: Self) {
        self.rows.extend(later.rows);
        self.fault = self.fault.take().or(later.fault);
    }

    /// The numbers in reading order.
    pub fn numbers(&self) -> impl Iterator<Item = Tile> + Clone {
        self.rows.iter().flatten().filter_map(Cell::number)
    }

    /// Whether it has four numbers or more, and little else: a board, maybe with a slip in it.
    pub fn resembles_a_board(&self) -> bool {
        let cells = self.rows.iter().flatten();
        let words = cells.filter(|cell| matches!(cell, Cell::Letter(_) | Cell::Stray));
        self.numbers().count() >= 4.max(2 * words.count())
    }

    fn tokens<'a>(&mut self, text: &'a str) -> Vec<Token<'a>> {
        let mut tokens = Vec::with_capacity(text.len().min(64));
        // `array(` adds a bracket, which may be closed on another line.
        let in_call = isize::from(text.trim_start().starts_with('('));
        for token in iterator(text, token) {
            self.depth += isize::from(token == Token::Open) - isize::from(token == Token::Close);
            if !(-DEEPEST - 1..=DEEPEST + in_call).contains(&self.depth) {
                self.fault = Some(ParseBoardError::Brackets);
                break;
            }
            if tokens.len() == MOST_TOKENS {
                self.fault = Some(SizeError.into());
                break;
            }
            tokens.push(token);
        }
        tokens
    }

    fn row(&mut self, tokens: &[Token], style: Style) -> Vec<Cell> {
        let empty = match style.tab_parts_cells {
            true => Cell::Indent,
            false => Cell::Empty,
        };
        let fields = tokens.split(|&token| match token {
            Token::Tab => style.tab_parts_cells,
            _ => matches!(token, Token::Part | Token::Semicolon),
        });
        let mut row = Vec::with_capacity(tokens.len());
        for field in fields {
            let before = row.len();
            for word in words(field) {
                row.push(self.cell(word, style));
            }
            // Where spaces part the tiles, a comma at the edge of a row is only punctuation.
            if row.len() == before && !(style.spaced && before == 0) {
                row.push(empty);
            }
        }
        while style.spaced && row.pop_if(|cell| *cell == empty).is_some() {}
        row
    }

    fn cell(&mut self, word: &str, style: Style) -> Cell {
        let digits = word.strip_suffix('.').filter(|_| style.pointed);
        let cell = digits.and_then(tiles::cell).or_else(|| tiles::cell(word));
        cell.unwrap_or_else(|| {
            let stray = || ParseBoardError::Stray(quote(word));
            self.fault.get_or_insert_with(stray);
            Cell::Stray
        })
    }
}

/// What the separators of one text mean, which depends on which others it uses.
#[derive(Clone, Copy)]
struct Style {
    /// Some tiles have only spaces between them.
    spaced: bool,
    tab_parts_cells: bool,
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
            .split(|token| !matches!(token, Token::Word(_) | Token::Part | Token::Tab))
            .any(|field| words(field).nth(1).is_some());
        let punctuated = tokens.contains(&Token::Part)
            || (tokens.contains(&Token::Semicolon) && !semicolon_ends_row);
        Self {
            spaced,
            tab_parts_cells: !spaced && !punctuated,
            semicolon_ends_row,
            pointed: words(tokens)
                .all(|word| word.ends_with('.') || !word.starts_with(|c: char| c.is_ascii_digit())),
        }
    }
}

fn token(input: &str) -> IResult<&str, Token<'_>, ()> {
    let padding = take_while(|c| (is_space(c) && !"\t\r\n".contains(c)) || is_quote(c));
    let token = alt((
        take_till1(is_separator).map(Token::Word),
        value(Token::Part, one_of(PARTS)),
        value(Token::Tab, char('\t')),
        value(Token::Semicolon, char(';')),
        value(Token::RowEnd, one_of("/\r\n")),
        value(Token::Word("0"), (char('['), space0, char(']'))),
        value(Token::Open, one_of(OPENERS)),
        value(Token::Close, one_of(CLOSERS)),
    ));
    preceded(padding, token).parse(input)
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
    if words.next().is_some() || (row.len() > 1 && tiles::tile(word).is_some()) {
        return None;
    }
    tiles::run(word)
}
