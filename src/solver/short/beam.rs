//! Beam search: take every ply from every board, keep the boards that rank best, and repeat.
//!
//! Boards are never copied, so a candidate costs the same on any size. It is only its latest
//! plies. The candidates stay in the order of the search tree, so neighbours share most of those
//! plies, and one [`Workboard`] goes from each to the next by taking back a few and making a few.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::expansion::{BATCH, Candidate, Child, Expansion, Machine, Ranker};
use super::ply::Ply;
use super::square::{Square, Way};
use super::trail::Trail;
use super::workboard::Workboard;
use crate::solver::threads::lock;

/// How many ranks are sampled to find the cut. More would keep closer to the width asked for.
const SAMPLE: usize = 512;
/// Slots in the table of boards seen, for each board of the width. More would catch more
/// repeats, and miss the processor's cache more often.
const SEEN_SLOTS: usize = 8;
/// A narrower beam goes a layer deeper in less time than it takes to call for help.
const MIN_SHARED_WIDTH: usize = 4096;

/// The best candidate at some time, whose path can be read later.
#[derive(Clone, Copy)]
pub(super) struct Mark<P: Ply> {
    depth: usize,
    trail: Trail<P>,
    /// How much the evaluation has changed since the beam's start.
    pub value: i64,
}

/// Boards that are equally many plies from a start.
pub(super) struct Beam<P: Ply> {
    /// Shows the best candidate.
    board: Workboard,
    /// Copies of it for the threads to work on.
    spares: Mutex<Vec<Workboard>>,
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
    broods: Vec<Vec<Child<P>>>,
    /// The candidates of the layer before, whose memory the next layer uses again.
    parents: Vec<Candidate<P>>,
    sample: Vec<i32>,
}

impl<P: Ply> Beam<P> {
    /// A beam of one board.
    pub fn new(board: Workboard) -> Self {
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
            broods: Vec::new(),
            parents: Vec::new(),
            sample: Vec::new(),
        }
    }

    /// The best board.
    pub fn board(&self) -> &Workboard {
        &self.board
    }

    /// The ply that led to it.
    pub fn last_ply(&self) -> P {
        self.best.trail.ply(0)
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

    pub fn mark(&self) -> Mark<P> {
        Mark {
            depth: self.depth,
            trail: self.best.trail,
            value: self.floor + i64::from(self.best.value),
        }
    }

    /// The steps from the start to a mark.
    pub fn path(&self, mark: Mark<P>) -> impl Iterator<Item = Way> {
        let recent = mark.depth.min(Trail::<P>::PLIES - 1);
        let settled = self.settled[..mark.depth - recent].iter().copied();
        let recent = (0..recent).rev().map(move |age| mark.trail.ply(age));
        settled.chain(recent).flat_map(P::ways)
    }

    /// Keeps a tile at home, where the best board has it, and drops the boards that do not.
    pub fn lock(&mut self, tile: Square) {
        let mut shown = self.best.trail;
        self.candidates.retain(|candidate| {
            shown.switch(&candidate.trail, &mut self.board);
            self.board.place(tile) == tile
        });
        shown.switch(&self.best.trail, &mut self.board);
        self.board.lock(tile);
    }

    /// Calls `advance` up to the goal, or until that fails or has found no better board for
    /// `patience` plies. Returns the best board that it came to.
    pub fn descend(
        &mut self,
        patience: usize,
        mut advance: impl FnMut(&mut Self) -> Option<()>,
    ) -> Mark<P> {
        let mut record = self.mark();
        while !self.is_solved() && self.depth < record.depth + patience && advance(self).is_some() {
            if self.is_solved() || self.mark().value < record.value {
                record = self.mark();
            }
        }
        record
    }

    /// Goes one ply deeper, with about `width` boards. After `None`, which means that no new
    /// board was found or that the machine said to stop, only marks and paths are of use.
    pub fn advance(&mut self, width: usize, ranker: &impl Ranker, machine: Machine) -> Option<()> {
        self.broods
            .resize_with(self.width().div_ceil(BATCH), Vec::new);
        let shown = self.expand(ranker, machine)?;
        let cut = self.cut(width);
        let best = self.select(width, cut, machine)?;
        self.follow(shown, best);
        // Ties at the cut could otherwise widen the beam without limit.
        self.candidates.truncate(2 * width);
        Some(())
    }

    /// Fills the broods. Returns the trail of the candidate that the board then shows.
    fn expand(&mut self, ranker: &impl Ranker, machine: Machine) -> Option<Trail<P>> {
        let expansion = Expansion {
            ranker,
            machine,
            best: self.best,
            is_root: self.depth == 0,
        };
        // The two searches of a round fill two threads already.
        let is_shared = self.width() >= MIN_SHARED_WIDTH && machine.threads.count() > 2;
        let mut batches = self.candidates.chunks(BATCH).zip(&mut self.broods);
        if !is_shared {
            return expansion.run(&mut self.board, &mut batches);
        }
        let is_whole = AtomicBool::new(true);
        machine.threads.share(batches, |batches| {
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
        let children: usize = self.broods.iter().map(Vec::len).sum();
        if children <= width {
            return i32::MAX;
        }
        let stride = children.div_ceil(SAMPLE);
        self.sample.clear();
        let mut next = 0;
        for brood in &self.broods {
            while let Some(child) = brood.get(next) {
                self.sample.push(child.rank);
                next += stride;
            }
            next -= brood.len();
        }
        *self.sample.select_nth_unstable(width / stride).1
    }

    /// Keeps the children that reach the cut and have not been seen before. Returns the best.
    fn select(&mut self, width: usize, cut: i32, machine: Machine) -> Option<Candidate<P>> {
        let slots = (width * SEEN_SLOTS).next_power_of_two().max(4096);
        if self.seen.len() < slots {
            self.seen = vec![0; slots];
        }
        let mask = self.seen.len() - 1;
        std::mem::swap(&mut self.parents, &mut self.candidates);
        self.candidates.clear();
        let mut best = (i32::MAX, 0);
        for (parents, brood) in self.parents.chunks(BATCH).zip(&mut self.broods) {
            if parents.len() == BATCH && (machine.should_stop)() {
                return None;
            }
            let new = sift(sift(brood, |child| child.rank <= cut), |child| {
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

    /// Shows the new best candidate. Its oldest ply is about to fall off the trail, so that ply
    /// is settled, and the few candidates that began otherwise are dropped.
    fn follow(&mut self, mut shown: Trail<P>, best: Candidate<P>) {
        shown.switch(&best.trail.before(shown.oldest()), &mut self.board);
        let newest = best.trail.ply(0);
        self.board.slide(newest.ways(), newest.blank());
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
