//! Which tables a goal has, how they are laid out in memory, and their build in either metric.
//!
//! Tiles are identified by their goal cells, so their numbers do not matter, and the board is
//! turned to bring the blank's goal cell near the top left. What is left of a goal is a [`Family`].

use std::fmt;
use std::ops::Range;

use super::bfs::PatternBfs;
use super::grid::{MAX_CELLS, Symmetry};
use super::memory::{Memory, OutOfMemoryError, TableWords};
use super::moves::{Colourings, MAX_COLOURED_CELLS, MovesBuilder};
use super::partition::TableKind;
use super::steps::{Partitions, StepsBuilder};
use super::target::{TargetIndex, TargetPattern, TargetTable};
use crate::puzzle::{Board, Metric, Size};
use crate::solver::threads::Threads;
use crate::solver::watch::{Progress, Watch};

/// The goals that share tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Family {
    /// At least as tall as it is wide.
    pub size: Size,
    /// The blank's goal cell. For moves only its row matters, and this is the row's first cell.
    pub blank: usize,
    pub metric: Metric,
}

impl Family {
    /// The family of a goal and the symmetry that leads to it, unless the goal is too large for
    /// tables.
    pub fn of(goal: &Board, metric: Metric) -> Option<(Self, Symmetry)> {
        let (size, blank) = (goal.size(), goal.place(0));
        (size.cells() <= MAX_CELLS).then(|| Self::turning(size, blank, metric))
    }

    /// Every family that has tables.
    pub fn all() -> impl Iterator<Item = Self> {
        let sides =
            (2..=MAX_CELLS).flat_map(|rows| (2..=MAX_CELLS / rows).map(move |it| (rows, it)));
        let cells = sides
            .filter_map(|(rows, cols)| Size::new(rows, cols).ok())
            .flat_map(|size| (0..size.cells()).map(move |blank| (size, blank)));
        let mut families = Vec::new();
        for ((size, blank), metric) in
            cells.flat_map(|it| [(it, Metric::Steps), (it, Metric::Moves)])
        {
            let (family, _) = Self::turning(size, blank, metric);
            if !families.contains(&family) && family.specs().next().is_some() {
                families.push(family);
            }
        }
        families.into_iter()
    }

    /// The sets of tables that it can have.
    pub fn specs(self) -> impl Iterator<Item = TableSpec> {
        let kinds = [TableKind::Standard, TableKind::Large, TableKind::Collection];
        kinds.into_iter().filter_map(move |kind| self.spec(kind))
    }

    /// The best set for most searches, and then the one for long searches if there is one.
    pub fn best_specs(self) -> impl Iterator<Item = TableSpec> {
        let usual = self
            .spec(TableKind::Large)
            .or(self.spec(TableKind::Standard));
        usual.into_iter().chain(self.spec(TableKind::Collection))
    }

    fn spec(self, kind: TableKind) -> Option<TableSpec> {
        let exists = match self.metric {
            Metric::Steps => Partitions::exist(self.size, kind),
            Metric::Moves => kind == TableKind::Standard && self.size.cells() <= MAX_COLOURED_CELLS,
        };
        // All the families of a size share the first one's collection.
        let family = match kind {
            TableKind::Collection => Self { blank: 0, ..self },
            _ => self,
        };
        exists.then_some(TableSpec {
            family,
            kind,
            pattern: None,
        })
    }

    fn turning(size: Size, blank: usize, metric: Metric) -> (Self, Symmetry) {
        let turn = Symmetry::least(size, blank);
        let (size, blank) = (turn.size(), turn.apply(blank));
        let blank = match metric {
            Metric::Steps => blank,
            Metric::Moves => blank - blank % size.cols(),
        };
        (
            Self {
                size,
                blank,
                metric,
            },
            turn,
        )
    }
}

/// Identifies one set of tables, which is one file in the cache.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TableSpec {
    pub family: Family,
    pub kind: TableKind,
    /// The pattern of a table for a target. Its family then only gives the size and the metric.
    pub pattern: Option<TargetPattern>,
}

/// Ends the name of every file of tables.
pub const EXTENSION: &str = ".slide-tables";

impl From<TargetPattern> for TableSpec {
    fn from(pattern: TargetPattern) -> Self {
        Self {
            family: Family {
                size: pattern.size,
                blank: 0,
                metric: pattern.metric,
            },
            kind: TableKind::Standard,
            pattern: Some(pattern),
        }
    }
}

impl TableSpec {
    /// The tables whose file has a name, up to its extension.
    pub fn named(stem: &str) -> Option<Self> {
        let is_named = |spec: &Self| spec.file_name().strip_suffix(EXTENSION) == Some(stem);
        let [size, "target", metric, picture] = Vec::from_iter(stem.split('-'))[..] else {
            return Family::all().flat_map(Family::specs).find(is_named);
        };
        let (rows, cols) = size.split_once('x')?;
        let size = Size::new(rows.parse().ok()?, cols.parse().ok()?).ok()?;
        let mut metrics = [Metric::Steps, Metric::Moves].into_iter();
        let metric = metrics.find(|it| it.to_string() == metric)?;
        Some(TargetPattern::read(size, metric, picture)?.into()).filter(is_named)
    }

    /// What serves in its place when it has no file.
    pub fn fallback(self) -> Option<Self> {
        self.family
            .spec(TableKind::Standard)
            .filter(|_| self.kind == TableKind::Large)
    }

    pub fn file_name(self) -> String {
        let Family {
            size,
            blank,
            metric,
        } = self.family;
        match (self.pattern, metric) {
            (Some(pattern), _) => format!("{size}-target-{metric}-{pattern}{EXTENSION}"),
            _ if self.kind == TableKind::Collection => format!("{size}-{}{EXTENSION}", self.kind),
            (_, Metric::Steps) => format!("{size}-{}-{blank}{EXTENSION}", self.kind),
            (_, Metric::Moves) => format!("{size}-{metric}-{blank}{EXTENSION}"),
        }
    }
}

/// The sizes and goals that it serves.
impl fmt::Display for TableSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Family {
            size,
            blank,
            metric,
        } = self.family;
        let (rows, cols) = (size.rows(), size.cols());
        write!(f, "{size}")?;
        if self.pattern.is_some() {
            return f.write_str(", a target or a stage");
        } else if rows != cols {
            write!(f, " and {cols}x{rows}")?;
        }
        match size.pos(blank) {
            _ if self.kind == TableKind::Collection => f.write_str(", every goal"),
            pos if metric == Metric::Moves => {
                let limit = if rows == cols { "edge" } else { "end" };
                match pos.row - 1 {
                    0 => write!(f, ", goals with the blank at an {limit}"),
                    away => write!(f, ", goals with the blank {away} from the nearest {limit}"),
                }
            }
            _ if blank == 0 => f.write_str(", goals with the blank in a corner"),
            pos => write!(f, ", goals with the blank at {pos} or a mirror image of it"),
        }
    }
}

/// One set of tables in memory.
pub struct Tables {
    pub spec: TableSpec,
    pub layout: Layout,
    /// Every table's entries, as in the file.
    pub words: TableWords,
}

impl Tables {
    /// The table, if it is one for a target.
    pub fn for_target(&self) -> Option<TargetTable<'_>> {
        let Layout::Target(index) = &self.layout else {
            return None;
        };
        let words = &self.words;
        Some(TargetTable { index, words })
    }
}

/// Which tables there are, and where their entries are among the words.
pub enum Layout {
    Steps(Partitions),
    Moves(Colourings),
    Target(Box<TargetIndex>),
}

impl Layout {
    pub fn new(spec: TableSpec) -> Result<Self, OutOfMemoryError> {
        let Family { size, blank, .. } = spec.family;
        if let Some(pattern) = spec.pattern {
            return Ok(Self::Target(TargetIndex::new(pattern).into()));
        }
        Ok(match spec.family.metric {
            Metric::Steps => Self::Steps(Partitions::new(size, blank, spec.kind)?),
            Metric::Moves => Self::Moves(Colourings::new(size, blank / size.cols())),
        })
    }

    /// The size of all the tables, in words.
    pub fn words(&self) -> usize {
        match self {
            Self::Steps(partitions) => partitions.words(),
            Self::Moves(colourings) => colourings.words(),
            Self::Target(index) => index.words(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.words() * size_of::<u64>()
    }
}

/// A set of tables that is being built. The build can be stopped and resumed.
pub struct Build {
    pub spec: TableSpec,
    pub layout: Layout,
    words: Memory<u64>,
    /// Its part of the progress, where other builds come before or after it.
    pub percents: Range<u8>,
    work: Work,
}

/// What fills the tables of each layout.
enum Work {
    Steps(StepsBuilder),
    Moves(MovesBuilder),
    Target(Box<PatternBfs>),
}

impl Build {
    pub fn new(spec: TableSpec) -> Result<Self, OutOfMemoryError> {
        let layout = Layout::new(spec)?;
        let mut words = Memory::zeroed(layout.words())?;
        Ok(Self {
            spec,
            work: match &layout {
                Layout::Steps(_) => Work::Steps(StepsBuilder::default()),
                Layout::Moves(colourings) => Work::Moves(MovesBuilder::new(colourings)?),
                Layout::Target(index) => Work::Target(index.search(&mut words)?.into()),
            },
            words,
            layout,
            percents: 0..100,
        })
    }

    /// The tables, once [`Build::run`] has returned true.
    pub fn finish(self) -> Tables {
        Tables {
            spec: self.spec,
            layout: self.layout,
            words: TableWords::Own(self.words),
        }
    }

    /// Works until `watch` says to stop, and returns whether the tables are complete. Progress is
    /// reported for `size`, which is the tables' own size as the caller has it turned.
    pub fn run(
        &mut self,
        size: Size,
        threads: &Threads,
        watch: Watch,
    ) -> Result<bool, OutOfMemoryError> {
        let report = |own: u8| {
            let percent =
                self.percents.start + (usize::from(own) * self.percents.len() / 100) as u8;
            watch.watcher.report(Progress::Building { size, percent });
        };
        let words = &mut self.words;
        match (&mut self.work, &self.layout) {
            (Work::Steps(work), Layout::Steps(it)) => work.run(it, words, threads, watch, &report),
            (Work::Moves(work), Layout::Moves(it)) => {
                Ok(work.run(it, words, threads, watch, &report))
            }
            (Work::Target(bfs), Layout::Target(index)) => {
                while !bfs.is_done() && !watch.should_stop() {
                    report((100 * bfs.reached() as u64 / index.entries() as u64) as u8);
                    bfs.advance(words, threads, watch);
                }
                if bfs.is_done() {
                    report(100);
                }
                Ok(bfs.is_done())
            }
            _ => unreachable!("the work was made for the layout"),
        }
    }
}

/// A collection by the rule for a size that is too small to need one, and so quick to build.
#[cfg(test)]
pub fn small_collection(goal: &crate::puzzle::Board) -> Tables {
    let (family, _) = Family::of(goal, crate::puzzle::Metric::Steps).unwrap();
    let kind = TableKind::Collection;
    let mut build = Build::new(TableSpec {
        family,
        kind,
        pattern: None,
    })
    .unwrap();
    assert!(
        build
            .run(goal.size(), &Threads::default(), Watch::NEVER)
            .unwrap()
    );
    build.finish()
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashSet};

    use super::*;
    use crate::solver::pdb::index::MAX_TILES;
    use crate::solver::pdb::moves::goals;
    use crate::solver::pdb::steps::groups;

    #[test]
    fn every_partition_splits_the_tiles_as_the_search_expects() {
        let families = Family::all().filter(|it| it.metric == Metric::Steps);
        let mut made = BTreeMap::new();
        for (family, spec) in families.flat_map(|family| family.specs().map(move |it| (family, it)))
        {
            let (Family { size, blank, .. }, name) = (family, spec.file_name());
            let all = made
                .entry(name.clone())
                .or_insert_with(|| groups(size, spec.family.blank, spec.kind));
            let partitions = &all[&blank];
            let expected = match spec.kind {
                TableKind::Standard => 1..5,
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

    #[test]
    fn a_sizes_colourings_have_the_same_tiles_and_tell_them_all_apart() {
        for Family { size, .. } in Family::all().filter(|it| it.metric == Metric::Moves) {
            let (goals, tiles) = (goals(size), 0..size.cells() - 1);
            let colours = |tile| goals.iter().map(|it| it.colour(tile)).collect::<Vec<_>>();
            let distinct: HashSet<_> = tiles.clone().map(colours).collect();
            assert_eq!(distinct.len(), tiles.len(), "{size}");
            let counts: HashSet<_> = goals.iter().map(|it| it.counts(tiles.len())).collect();
            assert_eq!(counts.len(), 1, "{size}");
        }
    }
}
