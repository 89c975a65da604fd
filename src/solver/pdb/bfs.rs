//! The breadth-first search that fills a pattern database, 64 entries at a time.
//!
//! An entry has a *block*, which stands for the cells that the pattern's tiles fill and for where
//! the blank is, and a *rank*, which stands for the order of the tiles. The search keeps each
//! block's entries together. Most slides keep the tiles' order, and so carry whole words from block
//! to block. A vertical one shuffles a block's bits, but a block is small enough to stay in the
//! processor's L1 cache meanwhile.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::{array, iter};

use super::memory::{Memory, OutOfMemoryError};
use crate::solver::threads::Threads;
use crate::solver::watch::Watch;

/// The most tiles whose order a rank stands for.
pub const MAX_PLACES: usize = 16;

/// For a tile's place in the order before and after a slide, the rank that each rank came from.
pub type Shuffles = [[Vec<u16>; MAX_PLACES]; MAX_PLACES];

/// Which entries are one unit apart.
pub struct Graph {
    /// The slides from each block, and where each block's start.
    pub links: Vec<Link>,
    pub starts: Vec<u32>,
    pub shuffles: Shuffles,
    /// How many words the ranks of one block take.
    pub block_words: usize,
    pub encoding: Encoding,
}

/// What the slide of one tile leads to.
#[derive(Clone, Copy)]
pub struct Link {
    pub block: u32,
    /// The tile's place in the order, before and after.
    pub places: [u8; 2],
    /// Which of that block's links makes the same push longer, if pushes are the unit.
    pub onward: Option<u8>,
}

/// What an entry holds of its distance. A search knows the distance of a neighbour, so it only has
/// to tell the few that are possible apart.
#[derive(Clone, Copy)]
pub enum Encoding {
    /// Bit 1, where each slide changes the distance by one. Every link joins one of the first
    /// `even` blocks to one of the others.
    OneBit { even: usize },
    /// One more than the distance modulo 3, where a neighbour may also be as far. A block has the
    /// words of its low bits, and then those of its high bits.
    TwoBits,
}

impl Encoding {
    /// The word for each bit of an entry at a distance.
    fn marks(self, distance: usize) -> [u64; 2] {
        let code = match self {
            Self::OneBit { .. } => distance >> 1 & 1,
            Self::TwoBits => distance % 3 + 1,
        };
        array::from_fn(|bit| (code as u64 >> bit & 1).wrapping_neg())
    }

    fn bits(self) -> usize {
        match self {
            Self::OneBit { .. } => 1,
            Self::TwoBits => 2,
        }
    }
}

/// Threads take about this many words at a time: well under a millisecond's work.
const CHUNK_WORDS: usize = 2_048;
/// A table of fewer chunks is built sooner than threads can be started.
const MIN_SHARED_CHUNKS: usize = 16;

/// The same blocks of the new frontier, of what was seen and of the entries, and the first's
/// number in its layer.
type Chunk<'a> = (((&'a mut [u64], &'a mut [u64]), &'a mut [u64]), usize);

/// The search for one table. It can be stopped after any chunk, and resumed.
pub struct PatternBfs {
    graph: Graph,
    seen: Memory<u64>,
    /// The entries at `distance`, and the next.
    layers: [Layer; 2],
    distance: usize,
    /// How many chunks of the next distance are done.
    chunks_done: usize,
    /// How many entries have been reached.
    reached: AtomicUsize,
}

/// The entries at one distance.
struct Layer {
    /// The blocks that they can be in.
    blocks: Range<usize>,
    words: Memory<u64>,
    /// Whether a block has any. If not, its words mean nothing.
    active: Vec<AtomicBool>,
    /// Whether a block is one unit from an active one of the other layer.
    awaited: Vec<AtomicBool>,
}

impl PatternBfs {
    /// A search from the entries of rank `rank` in the blocks `goals`, which it enters.
    pub fn new(
        graph: Graph,
        (goals, rank): (&[usize], usize),
        entries: &mut [u64],
    ) -> Result<Self, OutOfMemoryError> {
        let (blocks, words) = (graph.starts.len() - 1, graph.block_words);
        let sides = match graph.encoding {
            Encoding::OneBit { even } if goals[0] < even => [0..even, even..blocks],
            Encoding::OneBit { even } => [even..blocks, 0..even],
            Encoding::TwoBits => [0..blocks, 0..blocks],
        };
        let [first, second] = sides.map(|blocks| {
            let flags = || blocks.clone().map(|_| false.into()).collect();
            Ok::<_, OutOfMemoryError>(Layer {
                words: Memory::zeroed(blocks.len() * words)?,
                active: flags(),
                awaited: flags(),
                blocks,
            })
        });
        let (mut layers, mut seen) = ([first?, second?], Memory::zeroed(blocks * words)?);
        let (bits, marks) = (graph.encoding.bits(), graph.encoding.marks(0));
        for &goal in goals {
            let ([old, new], at) = (&mut layers, rank / 64);
            let own = goal - old.blocks.start;
            old.words[own * words + at] = 1 << (rank % 64);
            old.active[own] = true.into();
            admit(
                &mut old.words[own * words..][..words],
                &mut seen[goal * words..][..words],
                &mut entries[goal * words * bits..][..words * bits],
                marks,
            );
            graph.announce(goal, new);
        }
        Ok(Self {
            graph,
            seen,
            layers,
            distance: 0,
            chunks_done: 0,
            reached: goals.len().into(),
        })
    }

    pub fn is_done(&self) -> bool {
        !self.layers[0].active.iter().any(|it| it.load(Relaxed))
    }

    pub fn reached(&self) -> usize {
        self.reached.load(Relaxed)
    }

    /// Enters the next distance, or as much of it as `watch` allows.
    pub fn advance(&mut self, entries: &mut [u64], threads: &Threads, watch: Watch) {
        let (graph, [old, new]) = (&self.graph, &mut self.layers);
        let (words, bits) = (graph.block_words, graph.encoding.bits());
        let marks = graph.encoding.marks(self.distance + 1);

        let chunk_blocks = CHUNK_WORDS.div_ceil(words);
        let (len, offset) = (chunk_blocks * words, new.blocks.start * words);
        let chunks = (new.words.chunks_mut(len))
            .zip(self.seen[offset..].chunks_mut(len))
            .zip(entries[offset * bits..].chunks_mut(len * bits))
            .zip((0..new.blocks.len()).step_by(chunk_blocks));
        let count = chunks.len();
        let mut chunks = chunks.skip(self.chunks_done);
        let work = |chunks: &mut dyn Iterator<Item = Chunk>| {
            let mut scratch = vec![0; MAX_PLACES * words];
            while !watch.should_stop()
                && let Some((((found, seen), entries), first)) = chunks.next()
            {
                let mut reached = 0;
                let awaited = &new.awaited[first..][..found.len() / words];
                for (at, _) in (0..).zip(awaited).filter(|(_, it)| it.load(Relaxed)) {
                    let (block, found) = (
                        new.blocks.start + first + at,
                        &mut found[at * words..][..words],
                    );
                    found.fill(0);
                    for link in graph.links(block) {
                        graph.gather(link, old, found, &mut scratch);
                    }
                    let entries = &mut entries[at * words * bits..][..words * bits];
                    let count = admit(found, &mut seen[at * words..][..words], entries, marks);
                    if count > 0 {
                        new.active[first + at].store(true, Relaxed);
                        graph.announce(block, old);
                        reached += count;
                    }
                }
                self.reached.fetch_add(reached, Relaxed);
            }
        };
        if count < MIN_SHARED_CHUNKS {
            work(&mut chunks);
        } else {
            threads.share(&mut chunks, work);
        }

        self.chunks_done = count - chunks.len();
        if self.chunks_done == count {
            old.active.fill_with(AtomicBool::default);
            new.awaited.fill_with(AtomicBool::default);
            self.layers.reverse();
            (self.distance, self.chunks_done) = (self.distance + 1, 0);
        }
    }
}

/// Keeps only the entries of `found` that are not yet seen, enters them, and returns their number.
#[inline]
fn admit(found: &mut [u64], seen: &mut [u64], entries: &mut [u64], marks: [u64; 2]) -> usize {
    let mut count = 0;
    for (found, seen) in found.iter_mut().zip(seen) {
        *found &= !*seen;
        *seen |= *found;
        count += found.count_ones() as usize;
    }
    let (low, high) = entries.split_at_mut(found.len());
    for (entries, mark) in [low, high].into_iter().zip(marks) {
        (entries.iter_mut().zip(&*found)).for_each(|(entries, found)| *entries |= found & mark);
    }
    count
}

impl Layer {
    /// A block's entries, if it has any.
    #[inline]
    fn block(&self, block: u32, words: usize) -> Option<&[u64]> {
        let own = block as usize - self.blocks.start;
        let is_active = self.active[own].load(Relaxed);
        is_active.then(|| &self.words[own * words..][..words])
    }
}

impl Graph {
    #[inline]
    fn links(&self, block: usize) -> &[Link] {
        &self.links[self.starts[block] as usize..self.starts[block + 1] as usize]
    }

    /// The link that makes a push one tile longer.
    #[inline]
    fn onward(&self, link: &Link) -> Option<&Link> {
        let number = usize::from(link.onward?);
        Some(&self.links[self.starts[link.block as usize] as usize + number])
    }

    /// Tells a layer which of its blocks are one unit from a block.
    #[inline]
    fn announce(&self, block: usize, layer: &Layer) {
        for link in self.links(block) {
            for link in iter::successors(Some(link), |link| self.onward(link)) {
                layer.awaited[link.block as usize - layer.blocks.start].store(true, Relaxed);
            }
        }
    }

    /// Adds to `found` the entries from which one unit, beginning with `link`, leads into `old`.
    #[inline(always)]
    fn gather(&self, link: &Link, old: &Layer, found: &mut [u64], scratch: &mut [u64]) {
        let there = match self.onward(link) {
            None => old.block(link.block, found.len()),
            Some(onward) => Some(self.gather_push(link, onward, old, scratch)),
        };
        match (there, link.places.map(usize::from)) {
            (None, _) => {}
            (Some(there), [from, to]) if from != to => {
                scatter(there, &self.shuffles[from][to], found)
            }
            (Some(there), _) => (found.iter_mut().zip(there)).for_each(|(found, it)| *found |= it),
        }
    }

    /// The entries behind `link` that are in `old`, or from which the push can go on into it.
    fn gather_push<'a>(
        &self,
        link: &Link,
        onward: &Link,
        old: &Layer,
        scratch: &'a mut [u64],
    ) -> &'a [u64] {
        let (there, scratch) = scratch.split_at_mut(self.block_words);
        match old.block(link.block, self.block_words) {
            Some(words) => there.copy_from_slice(words),
            None => there.fill(0),
        }
        self.gather(onward, old, there, scratch);
        there
    }
}

/// Sets the bit of `new` that `shuffle` names for each bit that is set in `old`.
#[inline]
fn scatter(old: &[u64], shuffle: &[u16], new: &mut [u64]) {
    for (&(mut word), targets) in old.iter().zip(shuffle.as_chunks::<64>().0) {
        while word != 0 {
            let target = usize::from(targets[word.trailing_zeros() as usize]);
            new[target / 64] |= 1 << (target % 64);
            word &= word - 1;
        }
    }
}
