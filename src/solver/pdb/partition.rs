//! How the tiles are partitioned into groups, each of which is looked up in one table.
//!
//! The sizes up to 16 cells, 4x5 and 5x5 have tuned partitions. The others get theirs by a rule. A
//! *sweep* reads the board in bands, from one of its corners. A candidate takes its first group
//! from the start of any sweep, its next from what any sweep finds left, and so on. Each group must
//! be connected, since it is neighbours that get in each other's way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::grid::{CellSet, Grid, MAX_CELLS, Symmetry, members};
use super::index::{Order, Placement};
use crate::puzzle::Size;

/// How much a file of tables holds, and so when it is built and used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum TableKind {
    /// Built when a search first needs it.
    Standard,
    /// Built only on request.
    Large,
    /// Many partitions for long searches to choose from, for every goal. Built with the large
    /// tables.
    Collection,
}

/// The goal of one table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    pub cells: CellSet,
    /// The first cell of the blank's region.
    pub blank: usize,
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

/// Some tiles that are looked up together.
pub struct TileGroup {
    /// Their goal cells.
    pub cells: CellSet,
    /// The symmetry that makes them `pattern`.
    pub turn: Symmetry,
    pub pattern: Pattern,
}

impl TileGroup {
    /// The tiles of some cells, in a goal that has its blank in another.
    pub fn new(cells: CellSet, size: Size, blank: usize) -> Self {
        let grid = Grid::new(size);
        let turned = Symmetry::upright(size).map(|turn| {
            let turned = members(cells).map(|cell| 1 << turn.apply(cell)).sum();
            let region = grid.region(turned, turn.apply(blank));
            let pattern = Pattern {
                cells: turned,
                blank: region.trailing_zeros() as usize,
            };
            Self {
                cells,
                turn,
                pattern,
            }
        });
        let least = turned.min_by_key(|group| group.pattern);
        least.expect("every board can stand upright")
    }
}

/// The goal cells of each group. Together they are all but the blank's.
pub type Partition = Vec<CellSet>;

/// The ways to group the tiles of a size. Each is a picture of the goal with the blank first and
/// a letter for each of up to four patterns. A search takes the highest estimate of any.
///
/// No board here is wider than it is tall; the others are turned to fit. Where a picture is a
/// mirror image of another, it needs no tables of its own.
pub fn pictures(size: Size, kind: TableKind) -> Option<&'static [&'static str]> {
    use TableKind::{Large, Standard};
    Some(match (size.rows(), size.cols(), kind) {
        (2, 2, Standard) => &[".a aa"],
        (3, 2, Standard) => &[".a aa aa"],
        (4, 2, Standard) => &[".a aa aa aa"],
        (5, 2, Standard) => &[".a aa aa aa bb", ".b ba aa aa aa"],
        (6, 2, Standard) => &[".a aa aa aa bb bb", ".b bb ba aa aa aa"],
        (7, 2, Standard) => &[".a aa aa aa bb bb bb", ".b ab ab ab ab ab ab"],
        (8, 2, Standard) => &[".a aa aa aa bb bb bb bc", ".c ab ab ab ab ab ab ab"],
        (3, 3, Standard) => &[".aa aaa aaa"],
        (4, 3, Standard) => &[".aa aaa bbb bbb", ".bb abb aab aab"],
        (5, 3, Standard) => &[".aa aaa aab bbb bbb", ".bb abb aab aab aab"],
        (4, 4, Standard) => &[
            ".aaa aaaa bbbb cbbb",
            ".abc aabb aabb aabb",
            ".aaa aaaa bbbb bbbc",
            ".abb aabb aabb aabc",
        ],
        (4, 4, Large) => &[".aaa aaaa bbbb bbbb", ".abb aabb aabb aabb"],
        (5, 4, Large) => &[".aaa aaaa bbcc bbcc bbcc", ".abb aabb aabb accc cccc"],
        (5, 5, Large) => &[
            ".aabb aaabb ccabb ccddd ccddd",
            ".accc aaccc aaadd bbbdd bbbdd",
        ],
        _ => return None,
    })
}

/// The partitions of some pictures, for a goal with its blank in any cell. Any after the second
/// are left out if they would need tables of their own, which are not worth their memory.
pub fn read(pictures: &[&str], size: Size, blank: usize) -> Vec<Partition> {
    let down = vec![size.cols(); blank / size.cols()];
    let across = vec![1; blank % size.cols()];
    let routes = [[&across[..], &down].concat(), [down, across].concat()];
    let read = |(picture, route): (&&str, Vec<usize>)| {
        // Sliding the blank to its goal cell keeps each group close together.
        let mut letters: Vec<u8> = picture.bytes().filter(|&it| it != b' ').collect();
        route.iter().fold(0, |cell, stride| {
            letters.swap(cell, cell + stride);
            cell + stride
        });
        let marked = |wanted| -> CellSet {
            let cells = letters.iter().enumerate();
            cells
                .map(|(cell, &it)| CellSet::from(it == wanted) << cell)
                .sum()
        };
        (b'a'..).map(marked).take_while(|&it| it != 0).collect()
    };
    let mut partitions = Vec::from_iter(pictures.iter().zip(routes.into_iter().cycle()).map(read));
    let pattern = |&cells: &CellSet| TileGroup::new(cells, size, blank).pattern;
    let tables = Vec::from_iter(partitions.iter().take(2).flatten().map(pattern));
    partitions.retain(|it: &Partition| it.iter().all(|cells| tables.contains(&pattern(cells))));
    partitions
}

/// Up to this many cells, a size has standard tables and needs no others.
const MAX_STANDARD_CELLS: usize = 16;
/// Up to this many cells, a table of seven tiles stays under 200 MB.
const MAX_CELLS_FOR_SEVEN: usize = 21;
/// The most tables in a collection. On 5x5 each takes 23 MB.
const COLLECTION_TABLES: usize = 64;

/// Whether the rule gives a size tables of a kind.
pub fn serves(size: Size, kind: TableKind) -> bool {
    let above = match kind {
        TableKind::Standard => return false,
        TableKind::Large => MAX_STANDARD_CELLS,
        TableKind::Collection => MAX_CELLS_FOR_SEVEN,
    };
    (above + 1..=MAX_CELLS).contains(&size.cells())
}

/// The candidates for a goal with its blank in one cell, and the pattern of each of their groups.
struct Candidates {
    partitions: Vec<Partition>,
    patterns: BTreeMap<CellSet, Pattern>,
}

/// The candidate that separates the fewest neighbours, and one that complements it with few new
/// tables.
pub fn pair(size: Size, blank: usize) -> Vec<Partition> {
    let (grid, all) = (Grid::new(size), Candidates::new(size, blank));
    let (candidates, patterns) = (&all.partitions, &all.patterns);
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

/// For the blank in each of some cells, all the candidates that one set of tables serves. The
/// cells take turns at adding tables, each with its candidate whose rarest pattern is most common.
pub fn collection(size: Size, blanks: &[usize]) -> Vec<Vec<Partition>> {
    let mut all: Vec<_> = blanks.iter().map(|&it| Candidates::new(size, it)).collect();
    // How common each pattern is, with the same weight for each cell.
    let mut shares = BTreeMap::<Pattern, usize>::new();
    for its in &all {
        for cells in its.partitions.iter().flatten() {
            *shares.entry(its.patterns[cells]).or_default() += (1 << 20) / its.partitions.len();
        }
    }
    for its in &mut all {
        let rarest = |groups: &Partition| groups.iter().map(|it| shares[&its.patterns[it]]).min();
        its.partitions
            .sort_by_cached_key(|groups| Reverse(rarest(groups)));
    }
    let mut tables = BTreeSet::new();
    let mut chosen = vec![Vec::new(); all.len()];
    let mut rests: Vec<_> = all.iter().map(|it| it.partitions.iter()).collect();
    while rests.iter().any(|rest| rest.len() > 0) {
        for ((rest, its), chosen) in rests.iter_mut().zip(&all).zip(&mut chosen) {
            for groups in rest {
                let patterns = groups.iter().map(|it| its.patterns[it]);
                let new: BTreeSet<_> = patterns.filter(|it| !tables.contains(it)).collect();
                if tables.len() + new.len() <= COLLECTION_TABLES {
                    chosen.push(groups.clone());
                    if !new.is_empty() {
                        tables.extend(new);
                        break;
                    }
                }
            }
        }
    }
    chosen
}

impl Candidates {
    fn new(size: Size, blank: usize) -> Self {
        let (partitions, mut patterns) = (candidates(size, blank), BTreeMap::new());
        for &cells in partitions.iter().flatten() {
            let pattern = || TileGroup::new(cells, size, blank).pattern;
            patterns.entry(cells).or_insert_with(pattern);
        }
        Self {
            partitions,
            patterns,
        }
    }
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

/// Each sweep is all the cells in some order. Its bands are as wide as the board, or half as wide.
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
