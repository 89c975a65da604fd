//! A board as the steps that led to it.

use std::array::from_fn;

use super::square::Way;
use super::workboard::Workboard;

const WORDS: usize = 6;
const STEPS_PER_WORD: usize = u64::BITS as usize / 2;

/// The latest steps, two bits each, the newest lowest in the first word.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail([u64; WORDS]);

impl Trail {
    pub const STEPS: usize = WORDS * STEPS_PER_WORD;

    #[inline(always)]
    pub fn then(self, way: Way) -> Self {
        Self(from_fn(|word| {
            let carry = word.checked_sub(1).map(|newer| self.0[newer] >> 62);
            self.0[word] << 2 | carry.unwrap_or(way.bits().into())
        }))
    }

    /// The parent's trail, given the step that has since fallen off.
    pub fn before(self, oldest: Way) -> Self {
        Self(from_fn(|word| {
            let carry = self.0.get(word + 1).copied();
            self.0[word] >> 2 | carry.unwrap_or(oldest.bits().into()) << 62
        }))
    }

    /// The step that `age` others have followed.
    #[inline(always)]
    pub fn way(&self, age: usize) -> Way {
        let word = self.0[age / STEPS_PER_WORD % WORDS];
        Way::from_bits((word >> (age % STEPS_PER_WORD * 2)) as u8)
    }

    pub fn oldest(&self) -> Way {
        self.way(Self::STEPS - 1)
    }

    /// Takes a board from the end of this trail to the end of another that is as long.
    #[inline(always)]
    pub fn switch(&mut self, to: &Self, board: &mut Workboard) {
        let word = (1..WORDS)
            .rfind(|&word| self.0[word] != to.0[word])
            .unwrap_or(0);
        let bits = u64::BITS - (self.0[word] ^ to.0[word]).leading_zeros();
        let apart = word * STEPS_PER_WORD + bits.div_ceil(2) as usize;
        board.slide((0..apart).map(|age| self.way(age).opposite()));
        board.slide((0..apart).rev().map(|age| to.way(age)));
        *self = *to;
    }
}
