//! Pattern databases for moves. `docs/fewest-moves.md` explains them.
//!
//! A push slides tiles of several patterns, so tables for steps do not carry over. Here each table
//! keeps every tile, but knows only which of four colours it has, and counts only upward and
//! downward pushes. Sideways ones change nothing that it sees.

mod colouring;
mod entry;
mod fill;
mod sequence;

pub use colouring::{MAX_COLOURED_CELLS, MAX_COLOURINGS};
pub use entry::{Entry, Rows};
pub use fill::Filling;
pub use sequence::{Lift, Sequence};

use crate::puzzle::Size;
use entry::Entries;
use sequence::Ranking;

/// The tables of one family: what they are for, and where their entries are.
pub struct Colourings {
    /// At least as tall as it is wide.
    pub size: Size,
    /// The row of the blank's goal cell, from 0.
    pub home_row: usize,
    /// For each table, the colours of the goal's tiles.
    pub goals: Vec<Sequence>,
    pub entries: Entries,
    ranking: Ranking,
}

impl Colourings {
    pub fn new(size: Size, home_row: usize) -> Self {
        let goals = colouring::goals(size);
        Self {
            size,
            home_row,
            entries: Entries::new(size.rows()),
            ranking: Ranking::new(goals[0], size.cells() - 1),
            goals,
        }
    }

    /// The room that all the tables take.
    pub fn words(&self) -> usize {
        self.goals.len() * self.table_words()
    }

    /// Each table, out of the words of all.
    pub fn tables<'a>(&self, words: &'a [u64]) -> impl Iterator<Item = &'a [u8]> {
        words.chunks(self.table_words()).map(bytemuck::cast_slice)
    }

    /// Where a table has the entry for a column, given the tiles once its blank is at the top.
    #[inline]
    pub fn place(&self, lifted: Sequence, col: usize) -> usize {
        (self.ranking.of(lifted) * self.size.cols() + col) * self.entries.bytes()
    }

    fn table_words(&self) -> usize {
        (self.ranking.len() * self.size.cols() * self.entries.bytes()).div_ceil(size_of::<u64>())
    }
}
