//! The pattern databases for steps (STM).
//!
//! A *pattern* is a few of the tiles. Its database, or table, holds for each placement of them how
//! many steps of those tiles it takes to bring them home. A *partition* splits all the tiles into
//! patterns, so that their distances add up to an admissible heuristic. These are the disjoint
//! pattern databases of Korf and Felner (2002). They know the blank's region, as the zero-aware
//! ones of Clausecker and Reinefeld (2019) do.

use std::array;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::bfs::{Encoding, Graph, PatternBfs, Shuffles};
use super::grid::Symmetry;
use super::index::{Directory, Index, MAX_TILES, Order, Placement, factorial};
use super::memory::{Memory, OutOfMemoryError, prefetch};
use super::partition::{self, Partition, Pattern, TableKind, TileGroup};
use crate::puzzle::Size;
use crate::solver::threads::Threads;
use crate::solver::watch::Watch;

/// No pattern is this far from its goal.
const MAX_DISTANCE: u8 = 200;

/// How many steps of its own tiles each placement of a pattern is from the goal.
///
/// A step changes that distance by exactly one, so an entry only has to tell one more from one
/// less. They differ in bit 1, and that bit is all that it holds.
#[derive(Clone, Copy)]
pub struct PatternDatabase<'a> {
    pub pattern: Pattern,
    pub index: &'a Index,
    pub directory: Directory<'a>,
    pub words: &'a [u64],
}

impl PatternDatabase<'_> {
    /// Starts to bring an entry into the processor's cache.
    #[inline(always)]
    pub fn prefetch(&self, entry: usize) {
        prefetch(self.words, entry / 64);
    }

    /// Bit 1 of an entry's distance.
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

type Groups = BTreeMap<usize, Vec<Vec<TileGroup>>>;

/// The tables for steps.
pub struct Partitions {
    /// For each cell that the goal's blank may be in, the groups of each partition.
    by_blank: Groups,
    pub sections: Vec<Section>,
}

/// Where one table is in the set.
pub struct Section {
    pub pattern: Pattern,
    pub index: Arc<Index>,
    pub words: Range<usize>,
}

impl Partitions {
    /// Whether a size has tables of a kind.
    pub fn exist(size: Size, kind: TableKind) -> bool {
        partition::pictures(size, kind).is_some() || partition::serves(size, kind)
    }

    /// Those of an upright size, for a goal with its blank in a cell. A collection serves every
    /// cell.
    pub fn new(size: Size, blank: usize, kind: TableKind) -> Result<Self, OutOfMemoryError> {
        let by_blank = groups(size, blank, kind);
        let mut sections: Vec<Section> = Vec::new();
        let mut len = 0;
        for &TileGroup { pattern, .. } in by_blank.values().flatten().flatten() {
            if sections.iter().any(|section| section.pattern == pattern) {
                continue;
            }
            let tiles = pattern.cells.count_ones() as usize;
            let index = match sections.iter().find(|section| section.index.tiles == tiles) {
                Some(section) => Arc::clone(&section.index),
                None => Arc::new(Index::new(size, tiles)?),
            };
            let words = len..len + index.words();
            len = words.end;
            sections.push(Section {
                pattern,
                index,
                words,
            });
        }
        Ok(Self { by_blank, sections })
    }

    /// The groups of each partition for the blank of a family that the tables serve.
    pub fn groups(&self, blank: usize) -> &[Vec<TileGroup>] {
        &self.by_blank[&blank]
    }

    pub fn is_collection(&self) -> bool {
        self.by_blank.len() > 1
    }

    /// The size of all the tables, in words.
    pub fn words(&self) -> usize {
        self.sections.last().map_or(0, |it| it.words.end)
    }

    /// A group's table, out of the words of all.
    pub fn table<'a>(&'a self, group: &TileGroup, words: &'a [u64]) -> PatternDatabase<'a> {
        let section = self.sections.iter().find(|it| it.pattern == group.pattern);
        let section = section.expect("each group's pattern has a section");
        PatternDatabase {
            pattern: section.pattern,
            index: &section.index,
            directory: section.index.directory(),
            words: &words[section.words.clone()],
        }
    }
}

/// For each cell that the goal's blank may be in, the groups of each partition.
pub fn groups(size: Size, blank: usize, kind: TableKind) -> Groups {
    let (blanks, partitions) = match partition::pictures(size, kind) {
        Some(pictures) => (vec![blank], vec![partition::read(pictures, size, blank)]),
        None if kind == TableKind::Large => (vec![blank], vec![partition::pair(size, blank)]),
        None => {
            let least = |cell| Symmetry::least(size, cell).apply(cell);
            let blanks = Vec::from_iter((0..size.cells()).map(least).collect::<BTreeSet<_>>());
            let partitions = partition::collection(size, &blanks);
            (blanks, partitions)
        }
    };
    let entry = |(blank, partitions): (usize, Vec<Partition>)| {
        let group = |cells| TileGroup::new(cells, size, blank);
        let groups = |partition: Partition| partition.into_iter().map(group).collect();
        (blank, partitions.into_iter().map(groups).collect())
    };
    blanks.into_iter().zip(partitions).map(entry).collect()
}

/// Fills the tables of a set, one after the other.
#[derive(Default)]
pub struct StepsBuilder {
    /// How many tables are whole.
    finished: usize,
    next: Progress,
}

/// How far one table has come.
#[derive(Default)]
enum Progress {
    #[default]
    Untouched,
    Searching(Box<TableSearch>),
    Placing(Transposition),
}

impl StepsBuilder {
    /// Goes on until `watch` says to stop, and returns whether the tables are whole. It reports
    /// the percent that is done.
    pub fn run(
        &mut self,
        partitions: &Partitions,
        words: &mut [u64],
        threads: &Threads,
        watch: Watch,
        report: &dyn Fn(u8),
    ) -> Result<bool, OutOfMemoryError> {
        while let Some(section) = partitions.sections.get(self.finished) {
            if watch.should_stop() {
                return Ok(false);
            }
            self.next = match std::mem::take(&mut self.next) {
                Progress::Untouched => Progress::Searching(TableSearch::new(section)?.into()),
                Progress::Searching(search) if search.bfs.is_done() => Progress::Placing(
                    Transposition::new(search.entries, block_words(&section.index)),
                ),
                Progress::Searching(mut search) => {
                    let done = section.words.start + search.bfs.reached() / 64;
                    report((100 * done as u64 / words.len() as u64) as u8);
                    search.bfs.advance(&mut search.entries, threads, watch);
                    Progress::Searching(search)
                }
                Progress::Placing(mut rest) => {
                    if rest.run(&section.index, &mut words[section.words.clone()], watch) {
                        self.finished += 1;
                        Progress::Untouched
                    } else {
                        Progress::Placing(rest)
                    }
                }
            };
        }
        report(100);
        Ok(true)
    }
}

/// The search for one table, and its entries so far, block by block.
struct TableSearch {
    bfs: PatternBfs,
    entries: Memory<u64>,
}

impl TableSearch {
    fn new(Section { pattern, index, .. }: &Section) -> Result<Self, OutOfMemoryError> {
        let mut entries = Memory::zeroed((index.blocks[0] + index.blocks[1]) * block_words(index))?;
        // The goal's rank is 0, so its entry is the number of its block.
        let goal = index.entry(pattern.solved(), pattern.blank);
        let bfs = PatternBfs::new(graph(index)?, (&[goal], 0), &mut entries)?;
        Ok(Self { bfs, entries })
    }
}

/// How many words the entries of one block take.
fn block_words(index: &Index) -> usize {
    factorial(index.tiles).div_ceil(64)
}

fn graph(index: &Index) -> Result<Graph, OutOfMemoryError> {
    let (mut links, mut starts) = (Vec::new(), vec![0]);
    let blocks = |cells| index.grid.regions(cells).map(move |region| (cells, region));
    for (cells, region) in index.each_set().flat_map(blocks) {
        links
            .try_reserve(4 * MAX_TILES)
            .map_err(|_| OutOfMemoryError)?;
        let slides = index.grid.slides(cells, region);
        links.extend(slides.map(|(from, to)| index.link(cells, from, to)));
        starts.push(links.len() as u32);
    }
    let orders = Order::all(index.tiles);
    let ranks = Vec::from_iter(orders.iter().map(|it| it.rank(index.tiles) as u16));
    let mut shuffles = Shuffles::default();
    for [from, to] in links.iter().map(|link| link.places) {
        let shuffle = &mut shuffles[usize::from(from)][usize::from(to)];
        if from != to && shuffle.is_empty() {
            shuffle.resize(orders.len().next_multiple_of(64), 0);
            for (&order, &rank) in orders.iter().zip(&ranks) {
                shuffle[order.shift(from.into(), to.into()).rank(index.tiles)] = rank;
            }
        }
    }
    Ok(Graph {
        links,
        starts,
        shuffles,
        block_words: block_words(index),
        encoding: Encoding::OneBit {
            even: index.blocks[0],
        },
    })
}

/// Rearranges a table's entries from block by block to rank by rank. It can be stopped after any 64
/// ranks, and resumed.
struct Transposition {
    entries: Memory<u64>,
    block_words: usize,
    /// How many words of each block are in their places.
    done: usize,
}

impl Transposition {
    fn new(entries: Memory<u64>, block_words: usize) -> Self {
        Self {
            entries,
            block_words,
            done: 0,
        }
    }

    /// Goes on until `watch` says to stop, and returns whether the table is whole.
    fn run(&mut self, index: &Index, table: &mut [u64], watch: Watch) -> bool {
        let (block_words, rank_words) = (self.block_words, index.rank_words());
        for ranks in table.chunks_mut(64 * rank_words).skip(self.done) {
            if watch.should_stop() {
                return false;
            }
            for (at, blocks) in self.entries.chunks(64 * block_words).enumerate() {
                let word = |block| blocks.get(block * block_words + self.done);
                let square = transpose(array::from_fn(|it| word(it).copied().unwrap_or(0)));
                let places = ranks[at..].iter_mut().step_by(rank_words);
                places.zip(square).for_each(|(place, word)| *place = word);
            }
            self.done += 1;
        }
        true
    }
}

/// Transposes a square of bits, by swapping two quarters of ever smaller squares.
fn transpose(mut rows: [u64; 64]) -> [u64; 64] {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for square in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let unlike = (*upper >> side ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ unlike << side, *lower ^ unlike);
            }
        }
    }
    rows
}
