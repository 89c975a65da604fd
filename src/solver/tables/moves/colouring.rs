//! Which colours each table gives to the tiles.

use super::sequence::{COLOURS, Sequence};
use crate::puzzle::Size;

/// The most cells whose tiles fit in a [`Sequence`].
pub const MAX_COLOURED_CELLS: usize = 16;
/// The most tables of one size.
pub const MAX_COLOURINGS: usize = 4;

/// Of some dozens of colourings, the four that together left the fewest nodes on random boards.
/// They win less by their own strength than by differing from each other, and from their mirror images.
const FOUR_BY_FOUR: [&str; MAX_COLOURINGS] = [
    ".abc aabc bbdc cddd",
    ".bbc bbcc adad acdd",
    ".bbc bcca bcda ddda",
    ".bab cdcd abab cdcd",
];

/// The goal of each table. All have as many tiles of each colour, and together they tell any two
/// tiles apart.
pub fn goals(size: Size) -> Vec<Sequence> {
    if (size.rows(), size.cols()) == (4, 4) {
        let letters = |picture: &'static str| picture.bytes().filter(u8::is_ascii_lowercase);
        let read = |picture| Sequence::new(letters(picture).map(|it| usize::from(it - b'a')));
        return FOUR_BY_FOUR.map(read).into();
    }
    // Four bands know roughly where a tile belongs, and colours in turn know the rest.
    let in_turn: Vec<_> = (0..size.cells() - 1).map(|tile| tile % COLOURS).collect();
    let mut bands = in_turn.clone();
    bands.sort_unstable();
    [bands, in_turn].map(Sequence::new).into()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::puzzle::Metric;
    use crate::solver::tables::Family;

    #[test]
    fn a_sizes_colourings_have_the_same_tiles_and_tell_them_all_apart() {
        for Family { size, .. } in Family::all().filter(|it| it.metric == Metric::Moves) {
            let (goals, tiles) = (goals(size), 0..size.cells() - 1);
            let colours = |tile| goals.iter().map(|it| it.colour(tile)).collect::<Vec<_>>();
            let distinct: HashSet<_> = tiles.clone().map(colours).collect();
            assert_eq!(distinct.len(), tiles.len(), "{size}");
            let counts: HashSet<_> = goals.iter().map(|it| it.counts(tiles.len())).collect();
            assert_eq!(counts.len(), 1, "{size}");
        }
    }
}
