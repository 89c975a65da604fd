//! A set of tables in memory.

use std::ops::Range;
use std::sync::Arc;

use super::index::{Index, Placement};
use super::memory::{Memory, OutOfMemory, prefetch};
use super::order::Order;
use super::plan::{Group, Pattern, Plan};

/// No pattern is this far from its goal.
const MAX_DISTANCE: u8 = 200;

/// The tables of one plan.
pub struct Tables {
    pub plan: Plan,
    pub views: Vec<Vec<Group>>,
    pub parts: Vec<Part>,
    /// Every table's entries, as in the file.
    pub words: Memory<u64>,
}

/// Where one table is in the set.
pub struct Part {
    pub pattern: Pattern,
    pub index: Arc<Index>,
    pub words: Range<usize>,
}

impl Tables {
    /// Room for the tables, to be filled by a build or from a file.
    pub fn empty(plan: Plan) -> Result<Self, OutOfMemory> {
        let views = plan.groups();
        let mut parts: Vec<Part> = Vec::new();
        let mut len = 0;
        for &Group { pattern, .. } in views.iter().flatten() {
            if parts.iter().any(|part| part.pattern == pattern) {
                continue;
            }
            let tiles = pattern.cells.count_ones() as usize;
            let index = match parts.iter().find(|part| part.index.tiles == tiles) {
                Some(part) => Arc::clone(&part.index),
                None => Arc::new(Index::new(plan.family.size, tiles)?),
            };
            let words = len..len + index.words();
            len = words.end;
            parts.push(Part {
                pattern,
                index,
                words,
            });
        }
        Ok(Self {
            plan,
            views,
            parts,
            words: Memory::zeroed(len)?,
        })
    }

    pub fn table(&self, group: &Group) -> Table<'_> {
        let part = self.parts.iter().find(|it| it.pattern == group.pattern);
        let part = part.expect("each group's pattern has a part");
        Table {
            pattern: part.pattern,
            index: &part.index,
            words: &self.words[part.words.clone()],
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
pub struct Table<'a> {
    pattern: Pattern,
    pub index: &'a Index,
    words: &'a [u64],
}

impl Table<'_> {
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
