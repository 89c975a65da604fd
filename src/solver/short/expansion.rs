//! The beam's inner loop: every ply from some boards, and how each ranks.

use fearless_simd::{Level, Simd, dispatch};

use super::ply::Ply;
use super::trail::Trail;
use super::workboard::Workboard;
use crate::solver::threads::Threads;

/// How many boards a thread expands at a time, between looks at whether to stop.
pub(super) const BATCH: usize = 512;

/// What a beam orders its boards by. Lower is better.
pub(super) trait Ranker: Sync {
    /// How the last step of a ply changes the evaluation of the board before that step.
    fn change(&self, simd: impl Simd, board: &Workboard, ply: impl Ply) -> i32;

    /// What is added to the rank of the board after that step, and not handed down to its children.
    fn surcharge(&self, _board: &Workboard, _ply: impl Ply) -> i32 {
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
pub(super) struct Candidate<P: Ply> {
    pub trail: Trail<P>,
    /// Zero for the goal.
    pub hash: u64,
    /// The evaluation, counted from the best of the layer before to keep it small.
    pub value: i32,
}

/// A ply from a candidate. Most are dropped, so it has no trail yet.
#[derive(Clone, Copy)]
pub(super) struct Child<P> {
    pub hash: u64,
    pub value: i32,
    pub rank: i32,
    /// Where in its batch the parent is.
    pub parent: u16,
    pub ply: P,
}

/// One layer of a whole beam.
pub(super) struct Expansion<'a, P: Ply, R> {
    pub ranker: &'a R,
    pub machine: Machine<'a>,
    pub best: Candidate<P>,
    /// Whether this is the first ply, which may go any way.
    pub is_root: bool,
}

impl<P: Ply, R: Ranker> Expansion<'_, P, R> {
    /// Fills the brood of each batch of candidates, on a board that shows the best one. Returns
    /// the trail of the one that it shows afterwards, unless the machine says to stop.
    pub fn run(
        &self,
        board: &mut Workboard,
        batches: &mut dyn Iterator<Item = (&[Candidate<P>], &mut Vec<Child<P>>)>,
    ) -> Option<Trail<P>> {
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
        shown: &mut Trail<P>,
        parents: &[Candidate<P>],
        brood: &mut Vec<Child<P>>,
    ) {
        // Neighbouring broods share a cache line, for which threads would fight at each push.
        let mut children = std::mem::take(brood);
        children.clear();
        children.reserve(3 * parents.len());
        for (index, parent) in (0..).zip(parents) {
            shown.switch(&parent.trail, board);
            let (last, mut ways) = (parent.trail.ply(0), board.legal());
            if !self.is_root {
                ways = last.sequels(ways);
            }
            for way in ways {
                let (mut hash, mut value) = (parent.hash, parent.value - self.best.value);
                last.each(
                    board,
                    way,
                    #[inline(always)]
                    |board, ply| {
                        hash ^= board.hash_change(way);
                        value += self.ranker.change(simd, board, ply);
                        let rank = value + self.ranker.surcharge(board, ply);
                        children.push(Child {
                            hash,
                            value,
                            rank: if hash == 0 { i32::MIN } else { rank },
                            parent: index,
                            ply,
                        });
                    },
                );
            }
        }
        *brood = children;
    }
}
