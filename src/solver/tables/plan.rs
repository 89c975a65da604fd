//! The tables that a goal needs.
//!
//! Tiles are known by their goal cells, so their numbers do not matter, and the board is turned to
//! bring the blank's goal cell near the top left. What is left of a goal is a [`Family`].

use std::fmt;

use super::grid::{CellSet, Grid, MAX_CELLS, members};
use super::moves::MAX_COLOURED_CELLS;
use super::partition::{self, Grade, Relabelling, Symmetry};
use crate::puzzle::{Board, Metric, Size};

/// The goals that share tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    /// At least as tall as it is wide.
    pub size: Size,
    /// The blank's goal cell. For moves only its row matters, and this is the row's first cell.
    pub blank: usize,
    pub metric: Metric,
}

impl Family {
    /// The family of a goal and the turn that leads to it, unless the goal is too large for tables.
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
            if !families.contains(&family) && family.plans().next().is_some() {
                families.push(family);
            }
        }
        families.into_iter()
    }

    /// The sets of tables that it can have, best first.
    pub fn plans(self) -> impl Iterator<Item = Plan> {
        let grades = [Grade::Large, Grade::Standard].into_iter();
        let exists = move |&grade: &Grade| match self.metric {
            Metric::Steps => partition::pictures(self.size, grade).is_some(),
            Metric::Moves => grade == Grade::Standard && self.size.cells() <= MAX_COLOURED_CELLS,
        };
        grades.filter(exists).map(move |grade| Plan {
            family: self,
            grade,
        })
    }

    fn turning(size: Size, blank: usize, metric: Metric) -> (Self, Symmetry) {
        let turn = Symmetry::upright(size).min_by_key(|turn| turn.apply(blank));
        let turn = turn.expect("every board can stand upright");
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

/// One set of tables, which is one file in the cache.
#[derive(Clone, Copy)]
pub struct Plan {
    pub family: Family,
    pub grade: Grade,
}

/// The goal of one table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    pub cells: CellSet,
    /// The first cell of the blank's region.
    pub blank: usize,
}

/// Some tiles that are looked up together.
pub struct TileGroup {
    /// Their goal cells.
    pub cells: CellSet,
    /// The turn that makes them `pattern`, so that groups of one shape share a table.
    pub turn: Relabelling,
    pub pattern: Pattern,
}

impl Plan {
    /// The groups of each partition.
    pub fn groups(self) -> Vec<Vec<TileGroup>> {
        let Family { size, blank, .. } = self.family;
        let (down, across) = (
            vec![size.cols(); blank / size.cols()],
            vec![1; blank % size.cols()],
        );
        let routes = [[&across[..], &down].concat(), [down, across].concat()];
        let partitions = partition::pictures(size, self.grade)
            .unwrap_or_default()
            .iter()
            .zip(routes)
            .map(|(partition, route)| {
                // Sliding the blank to its goal cell keeps each group close together.
                let mut letters: Vec<u8> =
                    partition.bytes().filter(|&letter| letter != b' ').collect();
                route.iter().fold(0, |cell, stride| {
                    letters.swap(cell, cell + stride);
                    cell + stride
                });
                let marked = |wanted| -> CellSet {
                    let cells = letters.iter().enumerate();
                    cells
                        .map(|(cell, &letter)| CellSet::from(letter == wanted) << cell)
                        .sum()
                };
                let groups = (b'a'..).map(marked).take_while(|&cells| cells != 0);
                groups.map(|cells| self.group(cells)).collect()
            });
        partitions.collect()
    }

    fn group(self, cells: CellSet) -> TileGroup {
        let Family { size, blank, .. } = self.family;
        let turned = Symmetry::upright(size).map(|turn| {
            let turned = members(cells).map(|cell| 1 << turn.apply(cell)).sum();
            let region = Grid::new(size).region(turned, turn.apply(blank));
            TileGroup {
                cells,
                turn: turn.map(),
                pattern: Pattern {
                    cells: turned,
                    blank: region.trailing_zeros() as usize,
                },
            }
        });
        let least = turned.min_by_key(|group| group.pattern);
        least.expect("every board can stand upright")
    }

    pub fn file_name(self) -> String {
        let Family {
            size,
            blank,
            metric,
        } = self.family;
        match metric {
            Metric::Steps => format!("{size}-{}-{blank}.slide-tables", self.grade),
            Metric::Moves => format!("{size}-{metric}-{blank}.slide-tables"),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        write!(f, "{}", self.size)?;
        if rows != cols {
            write!(f, " and {cols}x{rows}")?;
        }
        match self.size.pos(self.blank) {
            pos if self.metric == Metric::Moves => {
                let line = if rows == cols {
                    "row or column"
                } else {
                    "short line"
                };
                write!(
                    f,
                    ", goals with the blank in {line} {} from an edge",
                    pos.row
                )
            }
            _ if self.blank == 0 => f.write_str(", goals with the blank in a corner"),
            pos => write!(f, ", goals with the blank at {pos} or a mirror image of it"),
        }
    }
}
