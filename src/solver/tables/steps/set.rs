//! The partitions of one goal, and the tables that they read.

use std::ops::Range;
use std::sync::Arc;

use super::database::PatternDatabase;
use super::group::{Pattern, TileGroup};
use super::index::Index;
use super::partition::{self, Partition};
use super::rule;
use crate::puzzle::Size;
use crate::solver::tables::grade::Grade;
use crate::solver::tables::memory::OutOfMemory;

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

impl Partitions {
    /// Whether a size has tables of a grade.
    pub fn exist(size: Size, grade: Grade) -> bool {
        partition::pictures(size, grade).is_some() || rule::serves(size, grade)
    }

    /// Those of an upright size, for a goal with its blank in a cell.
    pub fn new(size: Size, blank: usize, grade: Grade) -> Result<Self, OutOfMemory> {
        let groups = groups(size, blank, grade);
        let mut sections: Vec<Section> = Vec::new();
        let mut len = 0;
        for &TileGroup { pattern, .. } in groups.iter().flatten() {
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
        Ok(Self { groups, sections })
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

fn groups(size: Size, blank: usize, grade: Grade) -> Vec<Vec<TileGroup>> {
    let tuned = |grade| {
        Some(partition::read(
            partition::pictures(size, grade)?,
            size,
            blank,
        ))
    };
    let by_rule = || rule::partitions(size, blank, grade, tuned(Grade::Large));
    let partitions = tuned(grade).unwrap_or_else(by_rule);
    let group = |cells| TileGroup::new(cells, size, blank);
    let groups = |partition: Partition| partition.into_iter().map(group).collect();
    partitions.into_iter().map(groups).collect()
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
        for plan in families.flat_map(Family::plans) {
            let Family { size, blank, .. } = plan.family;
            let (partitions, name) = (groups(size, blank, plan.grade), plan.file_name());
            let expected = match plan.grade {
                Grade::Standard => 1..3,
                Grade::Large => 2..3,
                Grade::Collection => 3..500,
            };
            assert!(expected.contains(&partitions.len()), "{name}");
            for groups in partitions {
                let mut covered = 1 << blank;
                for group in &groups {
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
