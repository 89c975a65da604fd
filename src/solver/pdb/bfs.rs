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
use std::{array, iter, mem};

use super::grid::MAX_CELLS;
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
const MIN_SHARED_CHUNKS: usize = 24;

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
        let filler = LayerFiller {
            graph,
            old,
            first_block: new.blocks.start,
            active: &new.active,
            awaited: &new.awaited,
            marks: graph.encoding.marks(self.distance + 1),
        };

        let chunk_blocks = CHUNK_WORDS.div_ceil(words);
        let (len, offset) = (chunk_blocks * words, new.blocks.start * words);
        let chunks = (new.words.chunks_mut(len))
            .zip(self.seen[offset..].chunks_mut(len))
            .zip(entries[offset * bits..].chunks_mut(len * bits))
            .zip((0..new.blocks.len()).step_by(chunk_blocks));
        let count = chunks.len();
        let mut chunks = chunks.skip(self.chunks_done);
        let work = |chunks: &mut dyn Iterator<Item = Chunk>| {
            let mut scratch = vec![0; 2 * words];
            while !watch.should_stop()
                && let Some(chunk) = chunks.next()
            {
                // Where the compiler knows that a block is so short, it needs half the time.
                let reached = match words {
                    1 => filler.fill(chunk, 1, &mut scratch),
                    2 => filler.fill(chunk, 2, &mut scratch),
                    _ => filler.fill(chunk, words, &mut scratch),
                };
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

/// What the threads share while they find the new layer.
struct LayerFiller<'a> {
    graph: &'a Graph,
    old: &'a Layer,
    first_block: usize,
    active: &'a [AtomicBool],
    awaited: &'a [AtomicBool],
    marks: [u64; 2],
}

impl LayerFiller<'_> {
    /// Finds a chunk's new entries, in blocks of so many words, and returns their number.
    #[inline(always)]
    fn fill(&self, chunk: Chunk, words: usize, scratch: &mut [u64]) -> usize {
        let (((found, seen), entries), first) = chunk;
        let (graph, bits, mut reached) = (self.graph, self.graph.encoding.bits(), 0);
        for (at, awaited) in self.awaited[first..][..found.len() / words]
            .iter()
            .enumerate()
        {
            if !awaited.load(Relaxed) {
                continue;
            }
            let (block, found) = (
                self.first_block + first + at,
                &mut found[at * words..][..words],
            );
            found.fill(0);
            for link in graph.links(block) {
                graph.gather(link, self.old, found, scratch);
            }
            let entries = &mut entries[at * words * bits..][..words * bits];
            let count = admit(found, &mut seen[at * words..][..words], entries, self.marks);
            if count > 0 {
                self.active[first + at].store(true, Relaxed);
                graph.announce(block, self.old);
                reached += count;
            }
        }
        reached
    }
}

/// Keeps only the entries of `found` that are not yet seen, enters them, and returns their number.
#[inline(always)]
fn admit(found: &mut [u64], seen: &mut [u64], entries: &mut [u64], marks: [u64; 2]) -> usize {
    let mut count = 0;
    for (found, seen) in found.iter_mut().zip(seen) {
        *found &= !*seen;
        *seen |= *found;
        count += found.count_ones() as usize;
    }
    let (low, high) = entries.split_at_mut(found.len());
    let mark = |entries: &mut [u64], mark: u64| {
        (entries.iter_mut().zip(&*found)).for_each(|(entries, found)| *entries |= found & mark);
    };
    mark(low, marks[0]);
    mark(high, marks[1]);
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

    /// A link, and those that make its push longer and longer.
    #[inline(always)]
    fn line<'a>(&'a self, link: &'a Link) -> impl Iterator<Item = &'a Link> {
        iter::successors(Some(link), |link| {
            let number = usize::from(link.onward?);
            Some(&self.links[self.starts[link.block as usize] as usize + number])
        })
    }

    /// Tells a layer which of its blocks are one unit from a block.
    #[inline]
    fn announce(&self, block: usize, layer: &Layer) {
        for link in self.links(block) {
            for link in self.line(link) {
                layer.awaited[link.block as usize - layer.blocks.start].store(true, Relaxed);
            }
        }
    }

    /// Adds to `found` the entries from which one unit, beginning with `link`, leads into `old`.
    /// `scratch` has room for two blocks.
    #[inline(always)]
    fn gather(&self, link: &Link, old: &Layer, found: &mut [u64], scratch: &mut [u64]) {
        let words = found.len();
        if link.onward.is_none() {
            if let Some(there) = old.block(link.block, words) {
                self.carry(link, there, found);
            }
            return;
        }
        let (mut line, mut len) = ([link; MAX_CELLS / 2], 0);
        for link in self.line(link) {
            (line[len], len) = (link, len + 1);
        }
        // From the far end, each cell passes on what it has and what it got.
        let (mut there, mut nearer) = scratch[..2 * words].split_at_mut(words);
        there.fill(0);
        for link in line[..len].iter().rev() {
            if let Some(own) = old.block(link.block, words) {
                unite(own, there);
            }
            nearer.fill(0);
            self.carry(link, there, nearer);
            mem::swap(&mut there, &mut nearer);
        }
        unite(there, found);
    }

    /// Adds to `found` the entries that a link leads from, given those that it leads to.
    #[inline(always)]
    fn carry(&self, link: &Link, there: &[u64], found: &mut [u64]) {
        match link.places.map(usize::from) {
            [from, to] if from != to => scatter(there, &self.shuffles[from][to], found),
            _ => unite(there, found),
        }
    }
}

#[inline(always)]
fn unite(old: &[u64], new: &mut [u64]) {
    new.iter_mut().zip(old).for_each(|(new, old)| *new |= old);
}

/// Sets the bit of `new` that `shuffle` names for each bit that is set in `old`.
#[inline(always)]
fn scatter(old: &[u64], shuffle: &[u16], new: &mut [u64]) {
    for (&(mut word), targets) in old.iter().zip(shuffle.as_chunks::<64>().0) {
        while word != 0 {
            let target = usize::from(targets[word.trailing_zeros() as usize]);
            new[target / 64] |= 1 << (target % 64);
            word &= word - 1;
        }
    }
}
