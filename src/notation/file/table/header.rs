//! Whether a row is a header.

use std::borrow::Cow;

use crate::notation::file::RecordOptions;
use crate::notation::file::columns::cells::{Cells, is_empty, resembles_a_board};
use crate::notation::file::columns::{Names, Role, normal};
use crate::notation::file::plain::is_title;
use crate::notation::scan::Scan;
use crate::notation::tiles::tile;
use crate::notation::words::count_up;
use crate::puzzle::{Size, Tile};

/// How many cells a row has, less the empty ones at its end.
pub fn width(cells: &Cells) -> usize {
    cells
        .iter()
        .rposition(|text| !is_empty(text))
        .map_or(0, |last| last + 1)
}

/// Whether the cells are names.
pub fn is_named(cells: &Cells) -> bool {
    let mut names = cells.iter().filter(|text| !is_empty(text));
    let are_words = names.all(|name| name.contains(char::is_alphabetic));
    let is_board =
        |text: &Cow<str>| resembles_a_board(text) || Scan::whole(text).board(None).is_ok();
    let mut boards: Vec<_> = cells.iter().map(is_board).collect();
    // Among `c0` to `c143`, `c123` is a name, and not a board with a letter for its blank.
    for family in Names::new(cells).families() {
        let family = &mut boards[family];
        if 4 * family.iter().filter(|is_board| **is_board).count() < family.len() {
            family.fill(false);
        }
    }
    (are_words || is_title(&cells.join(","))) && !boards.contains(&true)
}

/// Whether every column has a word for its name.
pub fn is_all_words(names: &Names) -> bool {
    (names.0.iter()).all(|name| name.contains(char::is_alphabetic))
}

/// Whether a row numbers the columns of a board, as pandas does, and may have names beside:
/// `,0,1,2,3` or `0,1,2,3,label`. It could still be a solved board.
pub fn is_numbered(cells: &Cells, options: &RecordOptions) -> bool {
    let numbers: Vec<_> = cells.iter().filter_map(|text| number(text)).collect();
    let size = options.stated_size();
    // With a size, a board or an id and a board must be answered at once.
    let is_plain = size.is_some()
        && cells[1..].iter().all(|text| number(text).is_some())
        && !(is_empty(&cells[0]) || has_role(&cells[0]));
    let board = size.map_or(numbers.len().isqrt().max(2).pow(2), Size::cells);
    numbers.len() == board && count_up(numbers) && !is_plain
}

/// Whether the row `below` shows that a numbered row is its header: it has a number under a name,
/// or one more column for its index.
pub fn is_shown_by(cells: &Cells, below: &Cells) -> bool {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    let is_name = |(text, under): (&Cow<str>, &Cow<str>)| {
        number(text).is_none() && (has_role(text) || is_number(under))
    };
    cells.iter().zip(below).any(is_name) || (below.len() == cells.len() + 1 && below[0] == "0")
}

fn number(text: &str) -> Option<Tile> {
    tile(text.trim()).filter(|_| text.contains(char::is_numeric))
}

/// `Start` and `Goal` label boards too.
fn has_role(name: &str) -> bool {
    matches!(role(name), Some(Role::Id | Role::Path | Role::Measure))
}

/// The names above each cell of a `row`, if the header is as wide. A padded title is not.
pub fn over(header: &Cells, row: &Cells, is_spaced: bool) -> Option<Vec<String>> {
    let mut names: Vec<_> = header.iter().map(|name| name.to_string()).collect();
    let filled = names.iter().filter(|name| !is_empty(name)).count();
    // A last cell with no quotes, such as a path, may have been cut in pieces.
    let is_board = |(name, text): (&String, &Cow<str>)| {
        role(name) == Some(Role::Board) && resembles_a_board(text)
    };
    let is_cut = names.len() < row.len() && names.iter().zip(row).rev().skip(1).any(is_board);
    // pandas prints no name above its index, nor does R write one.
    let has_index = names.len() + 1 == width(row) && row[0].trim().parse::<u32>().is_ok();
    if has_index && !is_cut {
        names.insert(0, String::new());
    }
    let covers = match is_spaced {
        true => names.len() == row.len(),
        false => names.len() >= width(row) && 2 * filled >= width(row),
    };
    ((covers || is_cut) && row.len() > 1 && width(header) > 1).then_some(names)
}

fn role(name: &str) -> Option<Role> {
    Role::of(&normal(name))
}
