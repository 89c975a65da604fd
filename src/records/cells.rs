//! Which cells of a record hold boards.

use std::borrow::Cow;
use std::collections::HashSet;

use super::grid;
use super::lines::{LONGEST_BOARD, is_mistyped_run, without_slashes};
use super::names::{Columns, Role, Span, runs};
use crate::notation::scan::Scan;
use crate::notation::scan::{Cell, cell, tile};
use crate::notation::words::{OPENERS, count_up, is_space, words_of};
use crate::puzzle::{Board, Size};

/// A run of tiles is looked for among at most so many other numbers.
const MOST_EXTRA: usize = 32;
/// One more board than this in a row tells no more.
const MOST_FOUND: usize = 9;

/// The text of each column of one record.
pub type Cells<'a> = [Cow<'a, str>];

pub fn is_empty(text: &str) -> bool {
    text.chars().all(is_space)
}

/// Whether a cell could be one of a board's: a tile, a letter or nothing.
pub fn is_tile(text: &str) -> bool {
    let text = text.trim();
    text.is_empty() || cell(text).is_some() || text.strip_suffix('.').and_then(cell).is_some()
}

/// Scans a whole board in one cell, a row in each, or a tile in each.
pub fn scan(cells: &Cells) -> Scan {
    let mut filled = cells.iter().filter(|text| !is_empty(text));
    match (filled.next(), filled.next()) {
        (Some(text), None) => scan_text(text),
        _ if cells.iter().any(|text| is_tile(text)) => Scan::whole(&cells.join(",")),
        _ => Scan::whole(&cells.join("/")),
    }
}

pub fn scan_text(text: &str) -> Scan {
    if !text.contains(['\n', '\r']) {
        return Scan::whole(without_slashes(text).trim_matches(' '));
    }
    let lines: Vec<_> = text.split(['\n', '\r']).map(without_slashes).collect();
    // Where brackets mark the rows, a line may end anywhere.
    if text.contains(|c| OPENERS.contains(c)) {
        return Scan::whole(&lines.join(" "));
    }
    let rows = Scan::whole(&lines.join("\n"));
    let drawn = (rows.board(None).is_err()).then(|| grid::only_board(text));
    (drawn.flatten()).map_or(rows, |board| Scan::whole(&board.to_string()))
}

/// How many cells of a scan are filled, and how many different tiles of such a board they hold.
fn count_tiles(scan: &Scan) -> (usize, usize) {
    let is_filled = |cell: &&Cell| !matches!(cell, Cell::Empty | Cell::Indent);
    let cells = scan.rows.iter().flatten().filter(is_filled).count();
    let tiles = scan.numbers().filter(|&it| usize::from(it) <= cells + 1);
    (cells, tiles.collect::<HashSet<_>>().len())
}

/// Whether the cells are mostly different small numbers: a board, maybe with slips in it.
pub fn is_like_a_board(scan: &Scan) -> bool {
    let (cells, tiles) = count_tiles(scan);
    tiles >= 3 && 3 * tiles >= 2 * cells
}

/// A cell or a family of cells that holds a board, or something like one.
pub struct Candidate {
    pub span: Span,
    pub scan: Scan,
    /// Its board, if it is a good one.
    pub board: Option<Board>,
    /// It is one number, and so might be a seed or a count.
    pub is_number: bool,
}

impl Candidate {
    /// A flat list takes the `likely` size if it has as many cells.
    pub fn new(cells: &Cells, span: Span, likely: Option<Size>) -> Option<Self> {
        let cells = &cells[span.clone()];
        let count = |is: fn(&u8) -> bool| cells.iter().flat_map(|it| it.bytes()).filter(is).count();
        let digits = count(u8::is_ascii_digit);
        // This spares prose the scan. NumPy's `np.int64(3)` has the most letters to a digit.
        if !(3..LONGEST_BOARD).contains(&digits) || count(u8::is_ascii_alphabetic) > 3 * digits + 16
        {
            return None;
        }
        let text = cells[0].trim();
        if text.starts_with('{') && text.contains(':') {
            return None;
        }
        let scan = scan(cells);
        let board = scan.board_like(likely).ok();
        let is_number = cells.len() == 1 && text.bytes().all(|it| it.is_ascii_digit());
        let is_likely = match (&board, is_number) {
            // `2013` is a 2x2, and much more often a year.
            (Some(board), true) => digits >= 9 || likely == Some(board.size()),
            (Some(_), false) => true,
            (None, true) => matches!(digits, 8 | 9) && count_tiles(&scan).1 >= 8,
            (None, false) => {
                is_like_a_board(&scan) || (words_of(text).count() == 1 && is_mistyped_run(text))
            }
        };
        is_likely.then_some(Self {
            span,
            scan,
            board,
            is_number,
        })
    }

    /// Whether it could be meant as a goal of `board`. Lists of tiles and of distances are not.
    pub fn could_be_goal_of(&self, board: &Board) -> bool {
        let (wanted, (cells, tiles)) = (board.cells().len(), count_tiles(&self.scan));
        match &self.board {
            Some(it) if it.cells().len() == wanted => true,
            Some(it) => !self.is_number && (it.cells().len() > 4 || self.scan.rows.len() > 1),
            None if self.is_number => wanted == 9 && cells == 8,
            None => {
                let has_shape = self.scan.rows.len() > 1 || self.scan.numbers().any(|it| it == 0);
                wanted > 4 && has_shape && cells.abs_diff(wanted) <= 1 && tiles + 2 >= wanted
            }
        }
    }
}

/// The cells and the families of cells that are like boards, among those that are `free`.
pub fn candidates(
    columns: &Columns,
    cells: &Cells,
    free: impl Fn(usize) -> bool,
    likely: Option<Size>,
) -> Vec<Candidate> {
    let is_count = |it: &Candidate| {
        let role = columns.names[it.span.start].role;
        matches!(role, Some(Role::Measure | Role::Cols))
            && (it.is_number || count_up(it.scan.numbers()))
    };
    let singles = (0..cells.len()).filter(|&index| free(index));
    let singles = singles.filter_map(|index| Candidate::new(cells, index..index + 1, likely));
    let mut found: Vec<_> = singles.filter(|it| !is_count(it)).collect();

    for family in columns
        .families
        .iter()
        .filter(|it| (*it).clone().all(&free))
    {
        let inside = found.partition_point(|it| it.span.start < family.start)
            ..found.partition_point(|it| it.span.start < family.end);
        // A row of a grid may look like a board by itself, but not all of its rows.
        if let Some(whole) = Candidate::new(cells, family.clone(), likely)
            && (inside.len() < family.len() || whole.board.is_some())
            && found[inside.clone()]
                .iter()
                .all(|it| it.scan.rows.len() == 1)
        {
            found.splice(inside, [whole]);
        }
    }
    found
}

/// The longest runs of `free` neighbours that hold a board, a tile in each.
pub fn runs_of_tiles(
    columns: &Columns,
    cells: &Cells,
    free: impl Fn(usize) -> bool,
    size: Option<Size>,
) -> Vec<Span> {
    let is_part = |index: usize| {
        matches!(columns.names[index].role, None | Some(Role::Board))
            && free(index)
            && is_tile(&cells[index])
    };
    let families = columns.families.iter().filter(|it| it.len() >= 4).cloned();
    let mut stretches: Vec<_> = families.collect();
    if stretches.is_empty() {
        let are_parts: Vec<_> = (0..cells.len()).map(is_part).collect();
        stretches = runs(&are_parts, |a, b| *a && *b);
    }
    stretches.retain(|stretch| stretch.clone().all(is_part));

    let mut found = Vec::new();
    for stretch in stretches {
        let filled = cells[stretch.clone()].iter().filter(|it| !is_empty(it));
        let most_extra = |length| if length == 4 { 1 } else { MOST_EXTRA };
        let fits = |&length: &usize| {
            size.map_or(length.isqrt().pow(2), Size::cells) == length
                && filled.clone().count() <= length + most_extra(length)
        };
        // Where the stretch writes a blank, other than as its index 0, that is the board's.
        let is_zero = |index: usize| tile(cells[index].trim()) == Some(0);
        let has_zero = stretch.clone().skip(1).any(is_zero);
        let lengths = stretch.len().saturating_sub(MOST_EXTRA).max(4)..=stretch.len();
        for length in lengths.filter(fits) {
            let is_board = |run: &Span| {
                let board = scan(&cells[run.clone()]).board(size);
                board.is_ok_and(|board| board.cells().len() == length)
                    && (!has_zero || run.clone().any(is_zero))
            };
            let all = (stretch.start..=stretch.end - length).map(|start| start..start + length);
            found.extend(all.filter(is_board));
        }
    }
    let longest = found.iter().map(Span::len).max();
    found.retain(|run| Some(run.len()) == longest);
    found.truncate(MOST_FOUND);
    let named = |index: usize| columns.names[index].role.is_some();
    found.retain(|run| !is_part_of_more(cells, run, run.len(), named, size));
    found
}

/// Whether the numbers beside a board of so many `tiles` carry them on, as those of a larger board
/// would. Cells that are `named` are known to be something else.
pub fn is_part_of_more(
    cells: &Cells,
    board: &Span,
    tiles: usize,
    named: impl Fn(usize) -> bool,
    size: Option<Size>,
) -> bool {
    let others = (0..cells.len()).filter(|index| !board.contains(index) && !named(*index));
    let words = others.flat_map(|index| words_of(&cells[index]));
    let numbers: Vec<_> = words.filter_map(tile).map(usize::from).collect();
    let further = tiles..tiles + numbers.len() + usize::from(numbers.len() > 1);
    let carrying: HashSet<_> = numbers.iter().filter(|it| further.contains(it)).collect();
    2 * carrying.len() > numbers.len() && (size.is_none() || carrying.len() > 1)
}
