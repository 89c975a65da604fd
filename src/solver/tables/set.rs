//! A set of tables in memory.

use std::ops::Range;
use std::sync::Arc;

use super::index::{Index, Placement};
use super::memory::{Memory, OutOfMemory, prefetch};
use super::moves::Colourings;
use super::order::Order;
use super::plan::{Family, Pattern, Plan, TileGroup};
use crate::puzzle::Metric;

/// No pattern is this far from its goal.
const MAX_DISTANCE: u8 = 200;

/// The tables of one plan.
pub struct Tables {
    pub plan: Plan,
    pub layout: Layout,
    /// Every table's entries, as in the file.
    pub words: Memory<u64>,
}

/// Which tables there are, and where their entries are among the words.
pub enum Layout {
    Steps(Partitions),
    Moves(Colourings),
}

/// The tables for steps.
pub struct Partitions {
    /// The groups of each partition.
    pub groups: Vec<Vec<TileGroup>>,
    pub sections: Vec<Section>,
}

/// Where one table is in the set.
pub struct Section {
    pub pattern: Pattern,
    pub index: Arc<Index>,
    pub words: Range<usize>,
}

impl Tables {
    /// Room for the tables, to be filled by a build or from a file.
    pub fn empty(plan: Plan) -> Result<Self, OutOfMemory> {
        let Family {
            size,
            blank,
            metric,
        } = plan.family;
        let layout = match metric {
            Metric::Steps => Layout::Steps(Partitions::new(plan)?),
            Metric::Moves => Layout::Moves(Colourings::new(size, blank / size.cols())),
        };
        let words = Memory::zeroed(match &layout {
            Layout::Steps(partitions) => partitions.sections.last().map_or(0, |it| it.words.end),
            Layout::Moves(colourings) => colourings.words(),
        })?;
        Ok(Self {
            plan,
            layout,
            words,
        })
    }

    /// The memory of the entries.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }
}

impl Partitions {
    fn new(plan: Plan) -> Result<Self, OutOfMemory> {
        let groups = plan.groups();
        let mut sections: Vec<Section> = Vec::new();
        let mut len = 0;
        for &TileGroup { pattern, .. } in groups.iter().flatten() {
            if sections.iter().any(|section| section.pattern == pattern) {
                continue;
            }
            let tiles = pattern.cells.count_ones() as usize;
            let index = match sections.iter().find(|section| section.index.tiles == tiles) {
                Some(section) => Arc::clone(&section.index),
                None => Arc::new(Index::new(plan.family.size, tiles)?),
            };
            let words = len..len + index.words();
            len = words.end;
            sections.push(Section {
                pattern,
                index,
                words,
            });
        }
        Ok(Self { groups, sections })
    }

    /// A group's table, out of the words of all.
    pub fn table<'a>(&'a self, group: &TileGroup, words: &'a [u64]) -> PatternDatabase<'a> {
        let section = self.sections.iter().find(|it| it.pattern == group.pattern);
        let section = section.expect("each group's pattern has a section");
        PatternDatabase {
            pattern: section.pattern,
            index: &section.index,
            words: &words[section.words.clone()],
        }
    }
}

impl Pattern {
    /// The tiles at home.
    pub fn solved(self) -> Placement {
        Placement {
            cells: self.cells,
            order: Order::new(0..self.cells.count_ones() as usize),
        }
    }
}

/// How many steps of its own tiles each placement of a pattern is from the goal.
///
/// A step changes that distance by exactly one, so an entry only has to tell one more from one
/// less. They differ in the bit worth two, and that bit is all that it holds.
#[derive(Clone, Copy)]
pub struct PatternDatabase<'a> {
    pattern: Pattern,
    pub index: &'a Index,
    words: &'a [u64],
}

impl PatternDatabase<'_> {
    /// Starts to bring an entry into the processor's cache.
    #[inline]
    pub fn prefetch(&self, entry: usize) {
        prefetch(self.words, entry / 64);
    }

    /// Whether an entry that is one step from a placement at `distance` is further from the goal.
    #[inline]
    pub fn rises(&self, entry: usize, distance: u8) -> bool {
        self.bit(entry) == distance.wrapping_add(1) & 2
    }

    /// The distance of a placement, found by walking downhill to the goal.
    pub fn distance(&self, mut placement: Placement, mut blank: usize) -> u8 {
        let (index, grid) = (self.index, self.index.grid);
        let goal = index.entry(self.pattern.solved(), self.pattern.blank);
        let mut entry = index.entry(placement, blank);
        let parity = grid.parity(placement.cells ^ self.pattern.cells) as u8;
        let low_bits = self.bit(entry) | parity;
        let mut steps = 0;
        while entry != goal && steps < MAX_DISTANCE {
            let slides = grid.slides(placement.cells, grid.region(placement.cells, blank));
            let downhill = slides
                .map(|(from, to)| (index.slide(placement, from, to), from))
                .find(|&((_, entry), _)| !self.rises(entry, low_bits.wrapping_sub(steps)));
            let Some(next) = downhill else { break };
            ((placement, entry), blank) = next;
            steps += 1;
        }
        steps
    }

    /// The distance's bit that is worth two, in its place.
    #[inline]
    fn bit(&self, entry: usize) -> u8 {
        (self.words[entry / 64] >> (entry % 64) & 1) as u8 * 2
    }
}
