//! One table, as a search reads it.

use super::group::Pattern;
use super::index::{Directory, Index, Placement};
use crate::solver::tables::memory::prefetch;

/// No pattern is this far from its goal.
const MAX_DISTANCE: u8 = 200;

/// How many steps of its own tiles each placement of a pattern is from the goal.
///
/// A step changes that distance by exactly one, so an entry only has to tell one more from one
/// less. They differ in the bit worth two, and that bit is all that it holds.
#[derive(Clone, Copy)]
pub struct PatternDatabase<'a> {
    pub(super) pattern: Pattern,
    pub index: &'a Index,
    pub directory: Directory<'a>,
    pub(super) words: &'a [u64],
}

impl PatternDatabase<'_> {
    /// Starts to bring an entry into the processor's cache.
    #[inline(always)]
    pub fn prefetch(&self, entry: usize) {
        prefetch(self.words, entry / 64);
    }

    /// The distance's bit that is worth two.
    #[inline(always)]
    pub fn bit(&self, entry: usize) -> u8 {
        (self.words[entry / 64] >> (entry % 64) & 1) as u8
    }

    /// Whether an entry's bit, one step from a placement at `distance`, is that of a further one.
    #[inline(always)]
    pub fn rises(bit: u8, distance: u8) -> bool {
        2 * bit == distance.wrapping_add(1) & 2
    }

    /// The bit of a placement, with the blank in a cell.
    #[inline]
    pub fn read(&self, placement: Placement, blank: usize) -> u8 {
        self.bit(self.index.entry(placement, blank))
    }

    /// The distance of a placement, found by walking downhill to the goal.
    pub fn distance(&self, mut placement: Placement, mut blank: usize) -> u8 {
        let (index, grid) = (self.index, self.index.grid);
        let goal = index.entry(self.pattern.solved(), self.pattern.blank);
        let parity = grid.parity(placement.cells ^ self.pattern.cells) as u8;
        let low_bits = 2 * self.read(placement, blank) + parity;
        let mut steps = 0;
        let is_goal =
            |it: Placement, blank| it.cells == self.pattern.cells && index.entry(it, blank) == goal;
        while !is_goal(placement, blank) && steps < MAX_DISTANCE {
            let slides = grid.slides(placement.cells, grid.region(placement.cells, blank));
            let downhill = slides
                .map(|(from, to)| (placement.slide(from, to), from))
                .find(|&(next, blank)| {
                    !Self::rises(self.read(next, blank), low_bits.wrapping_sub(steps))
                });
            let Some(next) = downhill else { break };
            (placement, blank) = next;
            steps += 1;
        }
        steps
    }
}
