//! The beam's inner loop: every step from some boards, and how each ranks.

use fearless_simd::{Level, Simd, dispatch};

use super::square::Way;
use super::trail::Trail;
use super::workboard::Workboard;
use crate::solver::threads::Threads;

/// How many boards a thread expands at a time, between looks at whether to stop.
pub(super) const BATCH: usize = 512;

/// What a beam orders its boards by. Lower is better.
pub(super) trait Ranking: Sync {
    /// How a step changes a board's evaluation.
    fn change(&self, simd: impl Simd, board: &Workboard, way: Way) -> i32;

    /// What is added to the rank of the board after a step, and not handed down to its children.
    fn surcharge(&self, _board: &Workboard, _way: Way) -> i32 {
        0
    }
}

/// What a beam runs on. None of it changes the result, unless it stops the beam.
#[derive(Clone, Copy)]
pub(super) struct Machine<'a> {
    pub threads: &'a Threads,
    /// Which vector instructions to use.
    pub level: Level,
    pub should_stop: &'a (dyn Fn() -> bool + Sync),
}

/// A board of the beam.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub trail: Trail,
    /// Zero for the goal.
    pub hash: u64,
    /// The evaluation, counted from the best of the step before to keep it small.
    pub value: i32,
}

/// A step from a candidate. Most are dropped, so it has no trail yet.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub hash: u64,
    pub value: i32,
    pub rank: i32,
    /// Where in its batch the parent is.
    pub parent: u16,
    pub way: Way,
}

/// One step of a whole beam.
pub(super) struct Expansion<'a, R> {
    pub ranking: &'a R,
    pub machine: Machine<'a>,
    pub best: Candidate,
    /// Whether this is the first step, which has none to take back.
    pub is_root: bool,
}

impl<R: Ranking> Expansion<'_, R> {
    /// Fills the brood of each batch of candidates, on a board that shows the best one. Returns
    /// the trail of the one that it shows afterwards, unless the machine says to stop.
    pub fn run(
        &self,
        board: &mut Workboard,
        batches: &mut dyn Iterator<Item = (&[Candidate], &mut Vec<Child>)>,
    ) -> Option<Trail> {
        let mut shown = self.best.trail;
        for (parents, brood) in batches {
            if parents.len() == BATCH && (self.machine.should_stop)() {
                return None;
            }
            let level = self.machine.level;
            dispatch!(level, simd => self.batch(simd, board, &mut shown, parents, brood));
        }
        Some(shown)
    }

    /// This is compiled once for each kind of vector instructions, with all that it inlines.
    #[inline(always)]
    fn batch(
        &self,
        simd: impl Simd,
        board: &mut Workboard,
        shown: &mut Trail,
        parents: &[Candidate],
        brood: &mut Vec<Child>,
    ) {
        // Neighbouring broods share a cache line, for which threads would fight at each push.
        let mut children = std::mem::take(brood);
        children.clear();
        children.reserve(3 * parents.len());
        for (index, parent) in (0..).zip(parents) {
            shown.switch(&parent.trail, board);
            let mut ways = board.legal();
            if !self.is_root {
                ways = ways.without(parent.trail.way(0).opposite());
            }
            for way in ways {
                let hash = parent.hash ^ board.hash_change(way);
                let value = parent.value - self.best.value + self.ranking.change(simd, board, way);
                let rank = value + self.ranking.surcharge(board, way);
                children.push(Child {
                    hash,
                    value,
                    rank: if hash == 0 { i32::MIN } else { rank },
                    parent: index,
                    way,
                });
            }
        }
        *brood = children;
    }
}
