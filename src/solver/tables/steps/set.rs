//! Some partitions, and the tables that they read.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use super::database::PatternDatabase;
use super::group::{Pattern, TileGroup};
use super::index::Index;
use super::partition::{self, Partition};
use super::rule;
use crate::puzzle::Size;
use crate::solver::tables::grade::TableKind;
use crate::solver::tables::memory::OutOfMemory;
use crate::solver::tables::symmetry::Symmetry;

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
        partition::pictures(size, kind).is_some() || rule::serves(size, kind)
    }

    /// Those of an upright size, for a goal with its blank in a cell. A collection serves every cell.
    pub fn new(size: Size, blank: usize, kind: TableKind) -> Result<Self, OutOfMemory> {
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

    /// The room that all the tables take.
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

fn groups(size: Size, blank: usize, kind: TableKind) -> Groups {
    let (blanks, partitions) = match partition::pictures(size, kind) {
        Some(pictures) => (vec![blank], vec![partition::read(pictures, size, blank)]),
        None if kind == TableKind::Large => (vec![blank], vec![rule::pair(size, blank)]),
        None => {
            let least = |cell| Symmetry::least(size, cell).apply(cell);
            let blanks = Vec::from_iter((0..size.cells()).map(least).collect::<BTreeSet<_>>());
            let partitions = rule::collection(size, &blanks);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Metric;
    use crate::solver::tables::plan::Family;
    use crate::solver::tables::steps::order::MAX_TILES;

    #[test]
    fn every_partition_splits_the_tiles_as_the_search_expects() {
        let families = Family::all().filter(|it| it.metric == Metric::Steps);
        let mut made = BTreeMap::new();
        for (family, plan) in families.flat_map(|family| family.plans().map(move |it| (family, it)))
        {
            let (Family { size, blank, .. }, name) = (family, plan.file_name());
            let all = made
                .entry(name.clone())
                .or_insert_with(|| groups(size, plan.family.blank, plan.kind));
            let partitions = &all[&blank];
            let expected = match plan.kind {
                TableKind::Standard => 1..3,
                TableKind::Large => 2..3,
                TableKind::Collection => 3..500,
            };
            assert!(expected.contains(&partitions.len()), "{name} {blank}");
            for groups in partitions {
                let mut covered = 1 << blank;
                for group in groups {
                    assert_eq!(covered & group.cells, 0, "{name}");
                    covered |= group.cells;
                }
                assert_eq!(covered, (1 << size.cells()) - 1, "{name}");
                let largest = groups.iter().map(|it| it.cells.count_ones() as usize).max();
                assert!(groups.len() <= 4 && largest <= Some(MAX_TILES), "{name}");
            }
        }
    }
}
