//! What the heuristic remembers about a board, and about a step while it is being looked up.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use crate::solver::tables::{Address, MAX_CELLS, Placement};

/// One bit for each group.
pub type GroupSet = u32;
/// One bit for each partition.
pub type PartitionSet = u16;

/// A board, as the tables see it.
#[derive(Clone, Copy)]
pub struct Placements<const GROUPS: usize, const PARTITIONS: usize> {
    pub placements: [Placement; GROUPS],
    pub distances: [u8; GROUPS],
    pub sums: [i16; PARTITIONS],
    /// The partitions that are still kept up to date.
    pub live: PartitionSet,
    pub tiles: [u8; MAX_CELLS],
}

/// What is known about a step while it is being looked up.
#[derive(Clone, Copy, Default)]
pub struct Trial {
    /// The groups of its tile that are tight, and the others that are live.
    pub groups: [GroupSet; 2],
    /// The partitions that stay live after it.
    pub live: PartitionSet,
    pub is_cut: bool,
    /// The index of its node, once it has one.
    pub node: u32,
}

/// What one step does to one group.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    pub step: u16,
    pub group: u8,
    pub distance: u8,
    pub placement: Placement,
    pub address: Address,
    pub entry: u32,
    pub rises: bool,
}

impl<const GROUPS: usize, const PARTITIONS: usize> Placements<GROUPS, PARTITIONS> {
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
