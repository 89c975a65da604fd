//! Finds the entries of one table, by a breadth-first search outwards from the goal.
//!
//! Unlike the table, it keeps each block's entries together. A sideways slide keeps the tiles'
//! order, so it carries 64 entries at a time from block to block. An upward or downward one shuffles
//! a block's bits, but a block is small enough to stay in the processor's nearest cache meanwhile.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::index::{Index, Link};
use super::order::{MAX_TILES, Order, factorial};
use super::set::Section;
use super::transposition::Transposition;
use crate::solver::tables::memory::{Memory, OutOfMemory};
use crate::solver::threads::Threads;
use crate::solver::watch::Watch;

/// Threads take about this many words at a time: well under a millisecond's work.
const CHUNK_WORDS: usize = 2_048;
/// A table of fewer chunks is built sooner than threads can be started.
const MIN_SHARED_CHUNKS: usize = 16;

/// The same blocks of the new frontier, of what was seen and of the entries, and the first's number.
type Chunk<'a> = (((&'a mut [u64], &'a mut [u64]), &'a mut [u64]), usize);

/// A search in progress. It can be left after any chunk, and taken up again.
pub struct BreadthFirst {
    graph: Graph,
    /// How many words a block takes.
    block_words: usize,
    entries: Memory<u64>,
    seen: Memory<u64>,
    /// The entries at `distance`, in the blocks of their parity. The next go in the other blocks.
    frontier: Memory<u64>,
    /// Whether a block has any entry in the frontier. If not, its words there mean nothing.
    active: Vec<AtomicBool>,
    distance: usize,
    /// The parity of the blocks that hold the entries at `distance`.
    parity: usize,
    /// How many chunks of the next distance are done.
    chunks_done: usize,
    /// How many entries have been reached.
    pub reached: AtomicUsize,
}

/// Which entries are one step apart.
struct Graph {
    /// The slides from each block, and where each block's start.
    links: Vec<Link>,
    starts: Vec<u32>,
    /// For a tile's place before and after a slide, the rank that each rank came from.
    shuffles: [[Vec<u16>; MAX_TILES]; MAX_TILES],
}

impl BreadthFirst {
    pub fn new(section: &Section) -> Result<Self, OutOfMemory> {
        let Section { pattern, index, .. } = section;
        let blocks = index.blocks[0] + index.blocks[1];
        let block_words = factorial(index.tiles).div_ceil(64);
        let mut search = Self {
            graph: Graph::new(index)?,
            block_words,
            entries: Memory::zeroed(blocks * block_words)?,
            seen: Memory::zeroed(blocks * block_words)?,
            frontier: Memory::zeroed(blocks * block_words)?,
            active: (0..blocks).map(|_| false.into()).collect(),
            distance: 0,
            parity: index.grid.parity(pattern.cells),
            chunks_done: 0,
            reached: 1.into(),
        };
        // The goal's rank is 0, so its entry is the number of its block.
        let goal = index.entry(pattern.solved(), pattern.blank);
        search.seen[goal * block_words] = 1;
        search.frontier[goal * block_words] = 1;
        search.active[goal] = true.into();
        Ok(search)
    }

    pub fn is_done(&self) -> bool {
        !self.active.iter().any(|active| active.load(Relaxed))
    }

    /// The entries, block by block, once it is done.
    pub fn finish(self) -> Transposition {
        Transposition::new(self.entries, self.block_words)
    }

    /// Enters the next distance, or as much of it as `watch` allows.
    pub fn advance(&mut self, index: &Index, threads: &Threads, watch: Watch) {
        let (words, even) = (self.block_words, index.blocks[0]);
        let (evens, odds) = self.frontier.split_at_mut(even * words);
        let (old, new, old_blocks, new_blocks) = match self.parity {
            0 => (&*evens, odds, 0..even, even..self.active.len()),
            _ => (&*odds, evens, even..self.active.len(), 0..even),
        };
        let old_block = |block: usize| {
            let is_active = self.active[block].load(Relaxed);
            is_active.then(|| &old[(block - old_blocks.start) * words..][..words])
        };
        let mark = if (self.distance + 1) & 2 == 0 { 0 } else { !0 };

        let chunk_blocks = CHUNK_WORDS.div_ceil(words);
        let (len, offset) = (chunk_blocks * words, new_blocks.start * words);
        let chunks = (new.chunks_mut(len))
            .zip(self.seen[offset..].chunks_mut(len))
            .zip(self.entries[offset..].chunks_mut(len))
            .zip(new_blocks.step_by(chunk_blocks));
        let count = chunks.len();
        let mut chunks = chunks.skip(self.chunks_done);
        let work = |chunks: &mut dyn Iterator<Item = Chunk>| {
            while !watch.should_stop()
                && let Some((((new, seen), entries), first)) = chunks.next()
            {
                let blocks = (new.chunks_mut(words))
                    .zip(seen.chunks_mut(words))
                    .zip(entries.chunks_mut(words));
                let mut reached = 0;
                for (block, ((new, seen), entries)) in (first..).zip(blocks) {
                    if self.graph.gather(block, old_block, new) {
                        let count = admit(new, seen, entries, mark);
                        self.active[block].store(count > 0, Relaxed);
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
            self.active[old_blocks].fill_with(AtomicBool::default);
            (self.distance, self.parity) = (self.distance + 1, 1 - self.parity);
            self.chunks_done = 0;
        }
    }
}

/// Keeps only the entries of `new` that are not yet seen, enters them, and returns their number.
fn admit(new: &mut [u64], seen: &mut [u64], entries: &mut [u64], mark: u64) -> usize {
    let mut count = 0;
    for ((new, seen), entries) in new.iter_mut().zip(seen).zip(entries) {
        *new &= !*seen;
        *seen |= *new;
        *entries |= *new & mark;
        count += new.count_ones() as usize;
    }
    count
}

impl Graph {
    fn new(index: &Index) -> Result<Self, OutOfMemory> {
        let (mut links, mut starts) = (Vec::new(), vec![0]);
        let blocks = |cells| index.grid.regions(cells).map(move |region| (cells, region));
        for (cells, region) in index.each_set().flat_map(blocks) {
            links.try_reserve(4 * MAX_TILES).map_err(|_| OutOfMemory)?;
            let slides = index.grid.slides(cells, region);
            links.extend(slides.map(|(from, to)| index.link(cells, from, to)));
            starts.push(links.len() as u32);
        }
        let orders = Order::all(index.tiles);
        let ranks = Vec::from_iter(orders.iter().map(|it| it.rank(index.tiles) as u16));
        let mut shuffles: [[Vec<u16>; MAX_TILES]; MAX_TILES] = Default::default();
        for [from, to] in links.iter().map(|link| link.places) {
            let shuffle = &mut shuffles[usize::from(from)][usize::from(to)];
            if from != to && shuffle.is_empty() {
                shuffle.resize(orders.len().next_multiple_of(64), 0);
                for (&order, &rank) in orders.iter().zip(&ranks) {
                    shuffle[order.shift(from.into(), to.into()).rank(index.tiles)] = rank;
                }
            }
        }
        Ok(Self {
            links,
            starts,
            shuffles,
        })
    }

    /// Sets `new` to the entries of a block that are one step from the frontier, whose blocks
    /// `old` gives. Returns false, and leaves `new` alone, if no neighbour is in the frontier.
    fn gather<'a>(
        &self,
        block: usize,
        old: impl Fn(usize) -> Option<&'a [u64]>,
        new: &mut [u64],
    ) -> bool {
        let mut any = false;
        for link in &self.links[self.starts[block] as usize..self.starts[block + 1] as usize] {
            let Some(old) = old(link.block as usize) else {
                continue;
            };
            if !std::mem::replace(&mut any, true) {
                new.fill(0);
            }
            match link.places.map(usize::from) {
                [from, to] if from != to => scatter(old, &self.shuffles[from][to], new),
                _ => new.iter_mut().zip(old).for_each(|(new, old)| *new |= old),
            }
        }
        any
    }
}

/// Sets the bit of `new` that `shuffle` names for each bit that is set in `old`.
fn scatter(old: &[u64], shuffle: &[u16], new: &mut [u64]) {
    for (&(mut word), targets) in old.iter().zip(shuffle.as_chunks::<64>().0) {
        while word != 0 {
            let target = usize::from(targets[word.trailing_zeros() as usize]);
            new[target / 64] |= 1 << (target % 64);
            word &= word - 1;
        }
    }
}
