//! Puts a table's entries, which were found block by block, in their places rank by rank.

use std::array;

use super::index::Index;
use crate::solver::tables::memory::Memory;
use crate::solver::watch::Watch;

/// It can be left after any 64 ranks, and taken up again.
pub struct Transposition {
    entries: Memory<u64>,
    block_words: usize,
    /// How many words of each block are in their places.
    done: usize,
}

impl Transposition {
    pub fn new(entries: Memory<u64>, block_words: usize) -> Self {
        Self {
            entries,
            block_words,
            done: 0,
        }
    }

    /// Goes on until `watch` says to stop, and returns whether the table is whole.
    pub fn run(&mut self, index: &Index, table: &mut [u64], watch: Watch) -> bool {
        let (block_words, rank_words) = (self.block_words, index.rank_words());
        for ranks in table.chunks_mut(64 * rank_words).skip(self.done) {
            if watch.should_stop() {
                return false;
            }
            for (at, blocks) in self.entries.chunks(64 * block_words).enumerate() {
                let word = |block| blocks.get(block * block_words + self.done);
                let square = transpose(array::from_fn(|it| word(it).copied().unwrap_or(0)));
                let places = ranks[at..].iter_mut().step_by(rank_words);
                places.zip(square).for_each(|(place, word)| *place = word);
            }
            self.done += 1;
        }
        true
    }
}

/// Mirrors a square of bits in its diagonal, by swapping two quarters of ever smaller squares.
fn transpose(mut rows: [u64; 64]) -> [u64; 64] {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for square in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let unlike = (*upper >> side ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ unlike << side, *lower ^ unlike);
            }
        }
    }
    rows
}
