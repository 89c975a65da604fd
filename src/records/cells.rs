//! A record's cells: the columns that they stand under, and which of them are like boards.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use super::error::RecordError;
use super::grid;
use super::lines::{LONGEST_BOARD, is_mistyped_run};
use super::names::{Name, Role};
use super::options::Column;
use crate::notation::message::{list, quote};
use crate::notation::scan::{Cell, Scan, cell};
use crate::notation::words::{count_up, is_opener, is_space, without_slashes};
use crate::puzzle::Size;

/// Several times what the largest board needs.
pub const MOST_COLUMNS: usize = 100_000;

/// The text of each column of one record.
pub type Cells<'a> = [Cow<'a, str>];
/// One column or a run of them, from 0.
pub type Span = Range<usize>;

/// The names of a record's cells. Without a header they are empty.
#[derive(Clone, Default)]
pub struct Columns {
    pub names: Vec<Name>,
    /// Neighbours that are named alike, as `c0` to `c15` are, in the order that their names count
    /// in: sorted as text, `c10` comes before `c2`. Any other column is a family of one.
    pub families: Vec<Vec<usize>>,
    /// The order of the columns means something, as that of an object's keys does not.
    pub is_table: bool,
}

impl Columns {
    pub fn new(names: &[impl AsRef<str>], is_table: bool) -> Self {
        let names: Vec<_> = names.iter().map(|it| Name::new(it.as_ref())).collect();
        let stems: Vec<_> = names.iter().map(Name::stem).collect();
        let ordinal = |index: &usize| names[*index].ordinal().map(u64::from);
        let in_order = |family: &[usize]| {
            let mut sorted = family.to_vec();
            sorted.sort_by_key(ordinal);
            let counts = sorted.is_sorted_by(|a, b| ordinal(a).map(|n| n + 1) == ordinal(b));
            if counts { sorted } else { family.to_vec() }
        };
        let all: Vec<_> = (0..names.len()).collect();
        let families = all.chunk_by(|&a, &b| stems[a].is_some() && stems[a] == stems[b]);
        Self {
            families: families.map(in_order).collect(),
            names,
            is_table,
        }
    }

    pub fn has_names(&self) -> bool {
        self.names.iter().any(|name| !name.text.is_empty())
    }

    /// The first column of this very name.
    pub fn position(&self, text: &str) -> Option<usize> {
        self.names.iter().position(|name| name.text == text)
    }

    pub fn with_role(&self, role: Role) -> Option<usize> {
        self.names.iter().position(|name| name.role == Some(role))
    }

    /// Where the user's column is.
    pub fn find(&self, column: &Column) -> Option<Span> {
        match column {
            Column::Name(name) => (self.position(&name.trim().to_lowercase())).map(|at| at..at + 1),
            Column::Numbers(run) => Some(run.start().checked_sub(1)?..*run.end())
                .filter(|span| !span.is_empty() && span.end <= self.names.len()),
        }
    }

    /// The error for a column that is asked for and not there.
    pub fn lack(&self, column: &Column) -> RecordError {
        let (wanted, found) = (quote(&column.to_string()), self.describe_all());
        RecordError::NoSuchColumn { wanted, found }
    }

    pub fn describe_all(&self) -> String {
        self.describe((0..self.names.len()).map(|index| index..index + 1))
    }

    /// Some spans, for a message.
    pub fn describe(&self, spans: impl IntoIterator<Item = Span>) -> String {
        let describe = |span: Span| match &self.names[span.clone()] {
            [name] if !name.text.is_empty() => quote(&name.text),
            [_] => format!("column {}", span.end),
            _ => format!("columns {}-{}", span.start + 1, span.end),
        };
        list(spans.into_iter().map(describe))
    }
}

/// One cell, or several that hold one board between them.
pub struct Part<'a> {
    pub name: &'a Name,
    pub span: Span,
    pub text: Cow<'a, str>,
    /// Its tiles, if it is like a board.
    pub scan: Option<Scan>,
}

impl<'a> Part<'a> {
    pub fn new(name: &'a Name, span: Span, text: Cow<'a, str>, likely: Option<Size>) -> Self {
        let is_count = |scan: &Scan| {
            let is_measure = matches!(name.role, Some(Role::Measure | Role::Cols));
            is_measure && (is_number(&text) || count_up(scan.numbers()))
        };
        // Under such a name, `1203` is a 2x2. Under `puzzle` it is as likely a number.
        let is_named = matches!(name.role, Some(Role::Board | Role::Goal | Role::Target))
            && name.words.last().is_some_and(|it| it != "puzzle");
        let likely = likely.or(Size::new(2, 2).ok().filter(|_| is_named));
        let is_id = name.role == Some(Role::Id);
        let scan = (!is_id).then(|| like_a_board(&text, likely)).flatten();
        Self {
            scan: scan.filter(|scan| !is_count(scan)),
            name,
            span,
            text,
        }
    }

    pub fn is_board(&self, likely: Option<Size>) -> bool {
        (self.scan.as_ref()).is_some_and(|scan| scan.board_like(likely).is_ok())
    }

    /// Whether it could be meant as a goal of this size. Lists of tiles and of distances are not.
    pub fn could_be_goal(&self, size: Size) -> bool {
        let Some(scan) = &self.scan else { return false };
        let (wanted, (cells, tiles)) = (size.cells(), count_tiles(scan));
        let has_rows = scan.rows.len() > 1;
        if self.is_board(Some(size)) {
            return cells == wanted || (!is_number(&self.text) && (cells > 4 || has_rows));
        }
        let has_shape = has_rows || is_number(&self.text) || scan.numbers().any(|it| it == 0);
        wanted > 4 && has_shape && cells.abs_diff(wanted) <= 1 && tiles + 2 >= wanted
    }
}

/// The text of a family's cells as one, if they hold a board with a tile or a row in each.
pub fn as_one_board(family: &Cells, likely: Option<Size>) -> Option<String> {
    let tiles = family.iter().filter(|text| is_tile(text)).count();
    let text = join(family);
    let is_board = match tiles {
        0 => scan(&text).board(None).is_ok(),
        _ if family.len() < 4 || 2 * tiles <= family.len() => false,
        _ => family.iter().all(|it| like_a_board(it, likely).is_none()),
    };
    is_board.then_some(text)
}

/// The text of a board that has a tile or a row in each cell.
pub fn join(cells: &Cells) -> String {
    let has_tiles = cells.iter().any(|text| is_tile(text));
    cells.join(if has_tiles { "," } else { "/" })
}

/// Scans the board in a cell, which may be drawn on several lines.
pub fn scan(text: &str) -> Scan {
    if !text.contains(['\n', '\r']) {
        return Scan::whole(without_slashes(text).trim_matches(' '));
    }
    let lines: Vec<_> = text.split(['\n', '\r']).map(without_slashes).collect();
    // Where brackets mark the rows, a line may end anywhere.
    if text.contains(is_opener) {
        return Scan::whole(&lines.join(" "));
    }
    let drawn = grid::only_board(text).map(|board| board.to_string());
    Scan::whole(&drawn.unwrap_or_else(|| lines.join("\n")))
}

/// The scan of a text that is a board, maybe with slips in it.
pub fn like_a_board(text: &str, likely: Option<Size>) -> Option<Scan> {
    let text = text.trim_matches(' ');
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    // This spares prose the scan. NumPy's `np.int64(3)` has the most letters to a digit.
    let is_prose = text.bytes().filter(u8::is_ascii_alphabetic).count() > 3 * digits + 16;
    let has_object = text.contains('{') && text.contains(':');
    // `2013` is a 2x2, and much more often a year.
    let is_short = is_number(text) && digits < 8 && likely.is_none_or(|it| it.cells() != digits);
    if !(3..LONGEST_BOARD).contains(&digits) || is_prose || has_object || is_short {
        return None;
    }
    let scan = scan(text);
    let is_like = match is_number(text) {
        true => count_tiles(&scan).1 >= digits.min(8),
        false => has_tiles(&scan) || is_mistyped_run(text),
    };
    is_like.then_some(scan)
}

/// Whether the cells are mostly different small numbers.
pub fn has_tiles(scan: &Scan) -> bool {
    let (cells, tiles) = count_tiles(scan);
    tiles >= 3 && 3 * tiles >= 2 * cells
}

/// How many cells of a scan are filled, and how many different tiles of such a board they hold.
fn count_tiles(scan: &Scan) -> (usize, usize) {
    let is_filled = |cell: &&Cell| !matches!(cell, Cell::Empty | Cell::Indent);
    let cells = scan.rows.iter().flatten().filter(is_filled).count();
    let mut tiles: Vec<_> = scan.numbers().map(usize::from).collect();
    tiles.sort_unstable();
    tiles.dedup();
    (cells, tiles.partition_point(|&tile| tile <= cells + 1))
}

/// Whether other numbers carry on from a board's `tiles`, as the rest of a larger board would.
pub fn carry_on(others: &[usize], tiles: usize, has_zero: bool) -> bool {
    let further = tiles..tiles + others.len() + usize::from(others.len() > 1);
    let carrying: HashSet<_> = others.iter().filter(|it| further.contains(it)).collect();
    // With no 0, its blank is its highest number.
    let next_two = [if has_zero { tiles } else { 0 }, tiles + 1];
    2 * carrying.len() > others.len() || next_two.iter().all(|it| others.contains(it))
}

pub fn is_empty(text: &str) -> bool {
    text.chars().all(is_space)
}

pub fn is_number(text: &str) -> bool {
    text.trim().bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a cell could be one of a board's: a tile, a letter or nothing.
pub fn is_tile(text: &str) -> bool {
    let text = text.trim();
    text.is_empty() || cell(text).is_some() || text.strip_suffix('.').and_then(cell).is_some()
}
