//! Partitions for any size and goal, by a rule.
//!
//! A *sweep* reads the board in bands, from one of its corners. A candidate takes its first group
//! from the start of any sweep, its next from what any sweep finds left, and so on. Its groups must
//! each be in one piece, since it is neighbours that get in each other's way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::group::{Pattern, TileGroup};
use super::partition::Partition;
use crate::puzzle::Size;
use crate::solver::tables::grade::Grade;
use crate::solver::tables::grid::{CellSet, Grid, MAX_CELLS};

/// Up to this many cells, a size has standard tables and needs no others.
const MAX_STANDARD_CELLS: usize = 16;
/// Up to this many cells, a table of seven tiles stays under 200 MB.
const MAX_CELLS_FOR_SEVEN: usize = 21;
/// The tables in a collection. Each takes at most 35 MB.
const COLLECTION_TABLES: usize = 24;

/// Whether the rule gives a size tables of a grade.
pub fn serves(size: Size, grade: Grade) -> bool {
    let above = match grade {
        Grade::Standard => return false,
        Grade::Large => MAX_STANDARD_CELLS,
        Grade::Collection => MAX_CELLS_FOR_SEVEN,
    };
    (above + 1..=MAX_CELLS).contains(&size.cells())
}

/// The partitions of a grade that the rule serves, for a goal with its blank in a cell. A
/// collection starts with the two of the large tables, which are the `tuned` ones if there are any.
pub fn partitions(
    size: Size,
    blank: usize,
    grade: Grade,
    tuned: Option<Vec<Partition>>,
) -> Vec<Partition> {
    let candidates = candidates(size, blank);
    let mut patterns = BTreeMap::new();
    for &cells in candidates.iter().chain(tuned.iter().flatten()).flatten() {
        let pattern = || TileGroup::new(cells, size, blank).pattern;
        patterns.entry(cells).or_insert_with(pattern);
    }
    let pair = tuned.unwrap_or_else(|| pair(&candidates, &patterns, Grid::new(size)));
    match grade {
        Grade::Collection => collection(pair, candidates, &patterns),
        _ => pair,
    }
}

/// The candidate that parts the fewest neighbours, and one that makes up for it with few new tables.
fn pair(
    candidates: &[Partition],
    patterns: &BTreeMap<CellSet, Pattern>,
    grid: Grid,
) -> Vec<Partition> {
    let kept =
        |partition: &Partition| -> u32 { partition.iter().map(|&it| grid.neighbours(it)).sum() };
    let first = candidates.iter().max_by_key(|it| kept(it));
    let first = first.expect("every goal has candidates");
    let merit = |second: &&Partition| {
        let overlaps = first.iter().flat_map(|a| second.iter().map(move |b| a & b));
        let kept_by_both = kept(&overlaps.collect());
        let tables: BTreeSet<_> = first.iter().chain(*second).map(|it| patterns[it]).collect();
        i64::from(2 * kept(second) - kept_by_both) - tables.len() as i64
    };
    let second = candidates
        .iter()
        .filter(|&it| it != first)
        .max_by_key(merit);
    [first].into_iter().chain(second).cloned().collect()
}

/// A pair, and all the candidates that so many tables serve. Those whose rarest pattern is common come first.
fn collection(
    mut pair: Vec<Partition>,
    mut candidates: Vec<Partition>,
    patterns: &BTreeMap<CellSet, Pattern>,
) -> Vec<Partition> {
    let mut uses = BTreeMap::<Pattern, usize>::new();
    for cells in candidates.iter().flatten() {
        *uses.entry(patterns[cells]).or_default() += 1;
    }
    candidates
        .sort_by_cached_key(|groups| Reverse(groups.iter().map(|it| uses[&patterns[it]]).min()));
    pair.iter_mut().for_each(|groups| groups.sort_unstable());
    candidates.retain(|it| !pair.contains(it));
    candidates.splice(..0, pair);
    let mut tables = BTreeSet::new();
    candidates.retain(|groups| {
        let mut more = tables.clone();
        more.extend(groups.iter().map(|it| patterns[it]));
        let fits = more.len() <= COLLECTION_TABLES;
        if fits {
            tables = more;
        }
        fits
    });
    candidates
}

fn candidates(size: Size, blank: usize) -> Vec<Partition> {
    let (grid, sweeps) = (Grid::new(size), sweeps(size));
    let most = if size.cells() <= MAX_CELLS_FOR_SEVEN {
        7
    } else {
        6
    };
    let tiles = most.min(size.cells() / 2);
    let mut candidates = BTreeSet::from([Partition::new()]);
    for _ in 0..(size.cells() - 1).div_ceil(tiles) {
        for groups in std::mem::take(&mut candidates) {
            let taken = groups.iter().sum::<CellSet>() | 1 << blank;
            for sweep in &sweeps {
                let left = sweep.iter().filter(|&cell| taken & cell == 0);
                let group = left.take(tiles).sum();
                if grid.is_one_piece(group) || grid.is_one_piece(group | 1 << blank) {
                    let mut longer = [&groups[..], &[group]].concat();
                    longer.sort_unstable();
                    candidates.insert(longer);
                }
            }
        }
    }
    candidates.into_iter().collect()
}

/// Each is all the cells in some order. Its bands are as wide as the board, or half as wide.
fn sweeps(size: Size) -> BTreeSet<Vec<CellSet>> {
    let (rows, cols) = (size.rows(), size.cols());
    let mut sweeps = BTreeSet::new();
    for [upwards, leftwards, by_column] in (0..8).map(|it| [1, 2, 4].map(|bit| it & bit != 0)) {
        let line = if by_column { rows } else { cols };
        for band in [line / 2, line.div_ceil(2), line] {
            let mut cells: Vec<usize> = (0..size.cells()).collect();
            cells.sort_by_cached_key(|cell| {
                let row = if upwards {
                    rows - 1 - cell / cols
                } else {
                    cell / cols
                };
                let col = if leftwards {
                    cols - 1 - cell % cols
                } else {
                    cell % cols
                };
                let (along, across) = if by_column { (col, row) } else { (row, col) };
                (across / band, along, across)
            });
            sweeps.insert(cells.into_iter().map(|cell| 1 << cell).collect());
        }
    }
    sweeps
}
