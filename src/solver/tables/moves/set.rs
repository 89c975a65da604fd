//! The tables for moves of one family: what they are for, and where their entries are.

use super::colouring;
use super::entry::Entries;
use super::sequence::{Numbering, Sequence};
use crate::puzzle::Size;

pub struct Colourings {
    /// At least as tall as it is wide.
    pub size: Size,
    /// The row of the blank's goal cell, from 0.
    pub home_row: usize,
    /// For each table, the colours of the goal's tiles.
    pub goals: Vec<Sequence>,
    pub entries: Entries,
    pub(super) numbering: Numbering,
}

impl Colourings {
    pub fn new(size: Size, home_row: usize) -> Self {
        let goals = colouring::goals(size);
        Self {
            size,
            home_row,
            entries: Entries::new(size.rows()),
            numbering: Numbering::new(goals[0], size.cells() - 1),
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
        (self.numbering.of(lifted) * self.size.cols() + col) * self.entries.bytes()
    }

    pub(super) fn table_words(&self) -> usize {
        (self.numbering.len() * self.size.cols() * self.entries.bytes()).div_ceil(size_of::<u64>())
    }
}
