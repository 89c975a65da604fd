//! Beam search: make every ply from every board, keep the boards that rank best, and repeat.
//!
//! Boards are never copied, so a candidate costs the same on any size: it is only its latest plies.
//! The candidates stay in the order of the search tree, so neighbours share most of those plies,
//! and one [`BeamBoard`] goes from each to the next by undoing a few and making a few.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::{Level, Simd, dispatch};

use super::board::{BeamBoard, Dir};
use super::ply::{Ply, Trail};
use crate::solver::threads::{Threads, lock};

/// How many ranks are sampled to find the cutoff. More would keep closer to the width asked for.
const SAMPLE: usize = 512;
/// Slots in the set of seen boards, for each board of the width. More would catch more duplicates,
/// and miss the processor's cache more often.
const SEEN_SLOTS: usize = 8;
/// A narrower beam goes a layer deeper in less time than it takes to start a thread.
const MIN_SHARED_WIDTH: usize = 768;

/// The best candidate at some time, whose path can be read later.
#[derive(Clone, Copy)]
pub struct Checkpoint<P: Ply> {
    depth: usize,
    trail: Trail<P>,
    /// How much the evaluation has changed since the beam's start.
    pub value: i64,
}

/// Boards that are equally many plies from a start.
pub struct Beam<P: Ply> {
    /// The board of the best candidate.
    board: BeamBoard,
    /// Copies of it for the threads to work on.
    spares: Mutex<Vec<BeamBoard>>,
    candidates: Vec<Candidate<P>>,
    best: Candidate<P>,
    /// The sum of the best values of all earlier layers.
    floor: i64,
    depth: usize,
    /// The plies that are too old for a trail. Every candidate shares them.
    settled: Vec<P>,
    /// Hashes of recent boards. A newer one takes the slot of an older.
    seen: Vec<u32>,
    /// The children of each batch of candidates.
    child_batches: Vec<Vec<Child<P>>>,
    /// The candidates of the layer before, whose memory the next layer uses again.
    parents: Vec<Candidate<P>>,
    sample: Vec<i32>,
}

impl<P: Ply> Beam<P> {
    /// A beam of one board.
    pub fn new(board: BeamBoard) -> Self {
        let root = Candidate {
            hash: board.hash(),
            ..Candidate::default()
        };
        Self {
            board,
            spares: Mutex::default(),
            candidates: vec![root],
            best: root,
            floor: 0,
            depth: 0,
            settled: Vec::new(),
            seen: Vec::new(),
            child_batches: Vec::new(),
            parents: Vec::new(),
            sample: Vec::new(),
        }
    }

    /// The best board.
    pub fn board(&self) -> &BeamBoard {
        &self.board
    }

    pub fn is_solved(&self) -> bool {
        self.best.hash == 0
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn width(&self) -> usize {
        self.candidates.len()
    }

    pub fn checkpoint(&self) -> Checkpoint<P> {
        Checkpoint {
            depth: self.depth,
            trail: self.best.trail,
            value: self.floor + i64::from(self.best.value),
        }
    }

    /// The steps from the start to a checkpoint.
    pub fn path(&self, checkpoint: Checkpoint<P>) -> impl Iterator<Item = Dir> {
        let recent = checkpoint.depth.min(Trail::<P>::PLIES - 1);
        let settled = self.settled[..checkpoint.depth - recent].iter().copied();
        let recent = (0..recent).rev().map(move |age| checkpoint.trail.ply(age));
        settled.chain(recent).flat_map(P::dirs)
    }

    /// Calls `advance` up to the goal, or until that fails or has found no better board for
    /// `patience` plies. Returns the best board that it came to.
    pub fn descend(
        &mut self,
        patience: usize,
        mut advance: impl FnMut(&mut Self) -> Option<()>,
    ) -> Checkpoint<P> {
        let mut record = self.checkpoint();
        while !self.is_solved() && self.depth < record.depth + patience && advance(self).is_some() {
            if self.is_solved() || self.checkpoint().value < record.value {
                record = self.checkpoint();
            }
        }
        record
    }

    /// Goes one ply deeper, with about `width` boards. `None` means that no new board was found or
    /// that it was told to stop, and then only checkpoints and paths remain valid.
    pub fn advance(
        &mut self,
        width: usize,
        ranker: &impl Ranker,
        executor: Executor,
    ) -> Option<()> {
        self.child_batches
            .resize_with(self.width().div_ceil(BATCH), Vec::new);
        let shown = self.expand(ranker, executor)?;
        let cut = self.cut(width);
        let best = self.select(width, cut, executor)?;
        self.follow(shown, best);
        // Ties at the cut could otherwise widen the beam without limit.
        self.candidates.truncate(2 * width);
        Some(())
    }

    /// Generates all the children. Returns the trail of the candidate that the board is left at.
    fn expand(&mut self, ranker: &impl Ranker, executor: Executor) -> Option<Trail<P>> {
        let expansion = Expansion {
            ranker,
            executor,
            best: self.best,
            is_root: self.depth == 0,
        };
        // A round with such wide beams has two searches, which fill two threads already.
        let is_shared = self.width() >= MIN_SHARED_WIDTH && executor.threads.count() > 2;
        let mut batches = self.candidates.chunks(BATCH).zip(&mut self.child_batches);
        if !is_shared {
            return expansion.run(&mut self.board, &mut batches);
        }
        let is_whole = AtomicBool::new(true);
        executor.threads.share(batches, |batches| {
            let spare = lock(&self.spares).pop();
            let mut board = spare.unwrap_or_else(|| self.board.clone());
            board.catch_up(&self.board);
            is_whole.fetch_and(expansion.run(&mut board, batches).is_some(), Relaxed);
            lock(&self.spares).push(board);
        });
        is_whole.into_inner().then_some(self.best.trail)
    }

    /// The rank that about `width` children reach. Sorting them would lose the tree's order.
    fn cut(&mut self, width: usize) -> i32 {
        let children: usize = self.child_batches.iter().map(Vec::len).sum();
        if children <= width {
            return i32::MAX;
        }
        let stride = children.div_ceil(SAMPLE);
        self.sample.clear();
        let mut next = 0;
        for child_batch in &self.child_batches {
            while let Some(child) = child_batch.get(next) {
                self.sample.push(child.rank);
                next += stride;
            }
            next -= child_batch.len();
        }
        *self.sample.select_nth_unstable(width / stride).1
    }

    /// Keeps the children that reach the cut and have not been seen before. Returns the best.
    fn select(&mut self, width: usize, cut: i32, executor: Executor) -> Option<Candidate<P>> {
        let slots = (width * SEEN_SLOTS).next_power_of_two().max(4096);
        if self.seen.len() < slots {
            self.seen = vec![0; slots];
        }
        let mask = self.seen.len() - 1;
        std::mem::swap(&mut self.parents, &mut self.candidates);
        self.candidates.clear();
        let mut best = (i32::MAX, 0);
        for (parents, child_batch) in self.parents.chunks(BATCH).zip(&mut self.child_batches) {
            if parents.len() == BATCH && (executor.should_stop)() {
                return None;
            }
            let new = sift(sift(child_batch, |child| child.rank <= cut), |child| {
                let slot = &mut self.seen[(child.hash >> 32) as usize & mask];
                let check = child.hash as u32 | 1;
                std::mem::replace(slot, check) != check
            });
            let ranks = new.iter().map(|child| child.rank);
            best = ranks.zip(self.candidates.len()..).fold(best, Ord::min);
            self.candidates.extend(new.iter().map(|child| Candidate {
                trail: parents[usize::from(child.parent)].trail.then(child.ply),
                hash: child.hash,
                value: child.value,
            }));
        }
        self.candidates.get(best.1).copied()
    }

    /// Moves the board to the new best candidate. Its oldest ply is about to fall off the trail, so
    /// that ply becomes final, and the few candidates that differ in it are dropped.
    fn follow(&mut self, mut shown: Trail<P>, best: Candidate<P>) {
        shown.switch(&best.trail.before(shown.oldest()), &mut self.board);
        let newest = best.trail.ply(0);
        self.board.slide(newest.dirs(), newest.blank());
        self.floor += i64::from(self.best.value);
        self.best = best;
        self.depth += 1;
        if self.depth >= Trail::<P>::PLIES {
            let (ply, all) = (best.trail.oldest(), &mut self.candidates);
            self.settled.push(ply);
            all.truncate(all.partition_point(|it| it.trail.oldest() <= ply));
            all.drain(..all.partition_point(|it| it.trail.oldest() < ply));
        }
    }
}

/// Like `Vec::retain`, but with no branch: which children pass is too random to predict.
fn sift<T: Copy>(all: &mut [T], mut keep: impl FnMut(&T) -> bool) -> &mut [T] {
    let mut kept = 0;
    for index in 0..all.len() {
        let child = all[index];
        all[kept] = child;
        kept += usize::from(keep(&child));
    }
    &mut all[..kept]
}

/// How many boards a thread expands between checks of whether to stop.
const BATCH: usize = 128;

/// What a beam orders its boards by. Lower is better.
pub trait Ranker: Sync {
    /// How the last step of a ply changes the evaluation of the board before that step.
    fn change(&self, simd: impl Simd, board: &BeamBoard, ply: impl Ply) -> i32;

    /// What is added to the rank of the board after that step, but not inherited by its children.
    fn penalty(&self, _board: &BeamBoard, _ply: impl Ply) -> i32 {
        0
    }
}

/// What a beam runs on. None of it changes the result, unless it stops the beam.
#[derive(Clone, Copy)]
pub struct Executor<'a> {
    pub threads: &'a Threads,
    /// Which vector instructions to use.
    pub level: Level,
    pub should_stop: &'a (dyn Fn() -> bool + Sync),
}

/// A board of the beam.
#[derive(Clone, Copy, Default)]
struct Candidate<P: Ply> {
    trail: Trail<P>,
    /// Zero for the goal.
    hash: u64,
    /// The evaluation, counted from the best of the layer before to keep it small.
    value: i32,
}

/// A ply from a candidate. Most are dropped, so it has no trail yet.
#[derive(Clone, Copy)]
struct Child<P> {
    hash: u64,
    value: i32,
    rank: i32,
    /// Where in its batch the parent is.
    parent: u16,
    ply: P,
}

/// One layer of a whole beam.
struct Expansion<'a, P: Ply, R> {
    ranker: &'a R,
    executor: Executor<'a>,
    best: Candidate<P>,
    /// Whether this is the first ply, which may go in any direction.
    is_root: bool,
}

impl<P: Ply, R: Ranker> Expansion<'_, P, R> {
    /// Generates the children of each batch of candidates, starting with `board` at the best one.
    /// Returns the trail of the one that it is left at, or `None` if it is told to stop.
    fn run(
        &self,
        board: &mut BeamBoard,
        batches: &mut dyn Iterator<Item = (&[Candidate<P>], &mut Vec<Child<P>>)>,
    ) -> Option<Trail<P>> {
        let mut shown = self.best.trail;
        for (parents, child_batch) in batches {
            if parents.len() == BATCH && (self.executor.should_stop)() {
                return None;
            }
            let level = self.executor.level;
            dispatch!(level, simd => self.batch(simd, board, &mut shown, parents, child_batch));
        }
        Some(shown)
    }

    /// This is compiled once for each kind of vector instructions, with all that it inlines.
    #[inline(always)]
    fn batch(
        &self,
        simd: impl Simd,
        board: &mut BeamBoard,
        shown: &mut Trail<P>,
        parents: &[Candidate<P>],
        child_batch: &mut Vec<Child<P>>,
    ) {
        // Neighbouring vectors share a cache line, which threads would contend for at each push.
        let mut children = std::mem::take(child_batch);
        children.clear();
        children.reserve(3 * parents.len());
        for (index, parent) in (0..).zip(parents) {
            shown.switch(&parent.trail, board);
            let (last, mut dirs) = (parent.trail.ply(0), board.legal());
            if !self.is_root {
                dirs = last.successors(dirs);
            }
            for dir in dirs {
                let (mut hash, mut value) = (parent.hash, parent.value - self.best.value);
                last.each(
                    board,
                    dir,
                    #[inline(always)]
                    |board, ply| {
                        hash ^= board.hash_change(dir);
                        value += self.ranker.change(simd, board, ply);
                        let rank = value + self.ranker.penalty(board, ply);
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
        *child_batch = children;
    }
}
