//! Whether a row is a header.

use crate::notation::file::RecordOptions;
use crate::notation::file::columns::Role;
use crate::notation::file::columns::cells::{Cells, is_empty, resembles_a_board};
use crate::notation::file::plain::is_title;
use crate::notation::tiles::tile;
use crate::notation::words::count_up;
use crate::puzzle::Size;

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
    (are_words || is_title(&cells.join(","))) && !cells.iter().any(|text| resembles_a_board(text))
}

/// The places of a row's names, if the rest of it numbers the columns of a board, as pandas does:
/// `,0,1,2,3` or `0,1,2,3,label`. It could still be a solved board and its id.
pub fn beside_numbers(cells: &Cells, options: &RecordOptions) -> Vec<usize> {
    let number = |text: &str| tile(text.trim()).filter(|_| text.contains(char::is_numeric));
    let numbers: Vec<_> = cells.iter().filter_map(|text| number(text)).collect();
    let size = options.stated_size();
    let board = size.map_or(numbers.len().isqrt().max(2).pow(2), Size::cells);
    // With a size, a board and its id must be answered at once.
    let could_be_a_name = |&index: &usize| {
        let text = &cells[index];
        number(text).is_none() && (size.is_none() || is_empty(text) || has_role(text) || index > 0)
    };
    match numbers.len() == board && count_up(numbers) {
        true => (0..cells.len()).filter(could_be_a_name).collect(),
        false => Vec::new(),
    }
}

/// Whether the cell at `index` of a numbered row is a name, given the row `below`.
pub fn names_a_column(cells: &Cells, index: usize, below: &Cells) -> bool {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    has_role(&cells[index]) || below.get(index).is_some_and(|text| is_number(text))
}

/// `Start` and `Goal` label boards too.
fn has_role(name: &str) -> bool {
    let role = Role::of(&name.trim().to_lowercase());
    matches!(role, Some(Role::Id | Role::Path | Role::Measure))
}

/// The names above each cell of a `row`, if the header is as wide. A padded title is not.
pub fn over(header: &Cells, row: &Cells, is_spaced: bool) -> Option<Vec<String>> {
    let mut names: Vec<_> = header.iter().map(|name| name.to_string()).collect();
    let filled = names.iter().filter(|name| !is_empty(name)).count();
    // pandas prints no name above its index, nor does R write one.
    if names.len() + 1 == row.len()
        && row[0].trim().parse::<u64>().is_ok()
        && width(row) == row.len()
    {
        names.insert(0, String::new());
    }
    let covers = match is_spaced {
        true => names.len() == row.len(),
        false => names.len() >= width(row) && 2 * filled >= width(row),
    };
    (covers && row.len() > 1 && (filled > 1 || width(header) > 1)).then_some(names)
}
