//! What the heuristic remembers about a board, and about a step while it is being looked up.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::slides::Placements;
use crate::solver::tables::MAX_CELLS;

/// One bit for each group.
pub type GroupSet = u32;
/// One bit for each partition.
pub type PartitionSet = u16;

/// The two kinds of a step's groups, of which only the first can cut it off.
pub const TIGHT: usize = 0;
pub const SLACK: usize = 1;

/// A board, as the tables see it.
#[derive(Clone, Copy)]
pub struct Appraisal<const GROUPS: usize, const PARTITIONS: usize> {
    pub placements: Placements<GROUPS>,
    pub sums: [i16; PARTITIONS],
    pub distances: LowBits,
    /// The partitions that are still kept up to date.
    pub live: PartitionSet,
    pub tiles: [u8; MAX_CELLS],
}

/// The last two bits of each group's distance, which is all that it takes to read the next.
#[derive(Clone, Copy, Default)]
pub struct LowBits {
    pub ones: GroupSet,
    pub twos: GroupSet,
}

/// What is known about a step while it is being looked up.
#[derive(Clone, Copy)]
pub struct Trial<const GROUPS: usize> {
    pub placements: Placements<GROUPS>,
    /// The groups of its tile that are tight, and the others that are live.
    pub groups: [GroupSet; 2],
    /// The distances before it, and the entries that have been read for those after it.
    pub before: LowBits,
    pub entries: GroupSet,
    /// The partitions that stay live after it.
    pub live: PartitionSet,
    pub blank: u8,
}

impl<const GROUPS: usize, const PARTITIONS: usize> Appraisal<GROUPS, PARTITIONS> {
    /// The live partitions whose sum is at least so high.
    #[inline(always)]
    pub fn at_least(&self, simd: impl Simd, least: i16) -> PartitionSet {
        if let Some(&sums) = self.sums.first_chunk::<16>() {
            let high = i16x16::simd_from(simd, sums).simd_ge(least);
            return high.to_bitmask() as PartitionSet & self.live;
        }
        let bit = |it: usize| PartitionSet::from(self.sums[it] >= least) << it;
        (0..PARTITIONS).fold(0, |set, it| set | bit(it)) & self.live
    }
}

impl<const GROUPS: usize> Trial<GROUPS> {
    pub const EMPTY: Self = Self {
        placements: Placements {
            cells: [0; _],
            ranks: [0; _],
        },
        groups: [0; 2],
        before: LowBits { ones: 0, twos: 0 },
        entries: 0,
        live: 0,
        blank: 0,
    };

    /// Those of some groups, which have been read, whose distance it raises. Adding one changes the
    /// bit worth two just if a number is odd.
    #[inline(always)]
    pub fn rises(&self, groups: GroupSet) -> GroupSet {
        !(self.entries ^ self.before.twos ^ self.before.ones) & groups
    }

    /// The distances after it, once all its groups have been read.
    #[inline(always)]
    pub fn after(&self) -> LowBits {
        let groups = self.groups[TIGHT] | self.groups[SLACK];
        LowBits {
            ones: self.before.ones ^ groups,
            twos: self.before.twos & !groups | self.entries,
        }
    }
}
