//! A board as the plies that led to it.

use super::ply::Ply;
use super::workboard::Workboard;

/// The latest plies, packed, the newest lowest in the first word.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail<P: Ply>(P::Words);

impl<P: Ply> Trail<P> {
    pub const PLIES: usize = Self::WORDS * Self::PER_WORD;
    const WORDS: usize = size_of::<P::Words>() / size_of::<u64>();
    const PER_WORD: usize = u64::BITS as usize / P::BITS;
    /// Where in a word its oldest ply begins.
    const TOP: usize = (Self::PER_WORD - 1) * P::BITS;

    #[inline(always)]
    pub fn then(self, ply: P) -> Self {
        let (mut words, mut carry) = (self.0, ply.pack());
        for word in words.as_mut() {
            (*word, carry) = (
                (*word % (1 << Self::TOP)) << P::BITS | carry,
                *word >> Self::TOP,
            );
        }
        Self(words)
    }

    /// The parent's trail, given the ply that has since fallen off.
    pub fn before(self, oldest: P) -> Self {
        let (mut words, mut carry) = (self.0, oldest.pack());
        for word in words.as_mut().iter_mut().rev() {
            (*word, carry) = (
                *word >> P::BITS | carry << Self::TOP,
                *word % (1 << P::BITS),
            );
        }
        Self(words)
    }

    /// The ply that `age` others have followed.
    #[inline(always)]
    pub fn ply(&self, age: usize) -> P {
        let word = self.0.as_ref()[age / Self::PER_WORD % Self::WORDS];
        P::unpack(word >> (age % Self::PER_WORD * P::BITS))
    }

    pub fn oldest(&self) -> P {
        self.ply(Self::PLIES - 1)
    }

    /// Takes a board from the end of this trail to the end of another that is as long.
    #[inline(always)]
    pub fn switch(&mut self, to: &Self, board: &mut Workboard) {
        let difference = |word: usize| self.0.as_ref()[word] ^ to.0.as_ref()[word];
        let word = (1..Self::WORDS)
            .rfind(|&word| difference(word) != 0)
            .unwrap_or(0);
        let bits = u64::BITS - difference(word).leading_zeros();
        let apart = word * Self::PER_WORD + (bits as usize).div_ceil(P::BITS);
        let (back, forth) = (0..apart, (0..apart).rev());
        let blank = to.ply(0).blank();
        board.slide(back.flat_map(|age| self.ply(age).ways_back()), blank);
        board.slide(forth.flat_map(|age| to.ply(age).ways()), blank);
        *self = *to;
    }
}
