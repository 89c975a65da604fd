//! The tables that a goal needs.
//!
//! Tiles are known by their goal cells, so their numbers do not matter, and the board is turned to
//! bring the blank's goal cell near the top left. What is left of a goal is a [`Family`].

use std::fmt;

use super::grid::{CellSet, Grid, MAX_CELLS, members};
use super::partition::{self, Grade, Relabelling, Symmetry};
use crate::puzzle::{Board, Size};

/// The goals that share tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    /// At least as tall as it is wide.
    pub size: Size,
    /// The blank's goal cell.
    pub blank: usize,
}

impl Family {
    /// The family of a goal and the turn that leads to it, unless the goal is too large for tables.
    pub fn of(goal: &Board) -> Option<(Self, Symmetry)> {
        let (size, blank) = (goal.size(), goal.place(0));
        (size.cells() <= MAX_CELLS).then(|| Self::turning(size, blank))
    }

    /// Every family that has tables.
    pub fn all() -> impl Iterator<Item = Self> {
        let sides =
            (2..=MAX_CELLS).flat_map(|rows| (2..=MAX_CELLS / rows).map(move |it| (rows, it)));
        sides
            .filter_map(|(rows, cols)| Size::new(rows, cols).ok())
            .flat_map(|size| (0..size.cells()).map(move |blank| Self { size, blank }))
            .filter(|&it| it.plans().next().is_some() && Self::turning(it.size, it.blank).0 == it)
    }

    /// The sets of tables that it can have, best first.
    pub fn plans(self) -> impl Iterator<Item = Plan> {
        let grades = [Grade::Large, Grade::Standard].into_iter();
        grades.filter_map(move |grade| {
            Some(Plan {
                family: self,
                grade,
                partitions: partition::pictures(self.size, grade)?,
            })
        })
    }

    fn turning(size: Size, blank: usize) -> (Self, Symmetry) {
        let turn = Symmetry::upright(size).min_by_key(|turn| turn.apply(blank));
        let turn = turn.expect("every board can stand upright");
        let (size, blank) = (turn.size(), turn.apply(blank));
        (Self { size, blank }, turn)
    }
}

/// One set of tables, which is one file in the cache.
#[derive(Clone, Copy)]
pub struct Plan {
    pub family: Family,
    pub grade: Grade,
    partitions: &'static [&'static str],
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
        let Family { size, blank } = self.family;
        let (down, across) = (
            vec![size.cols(); blank / size.cols()],
            vec![1; blank % size.cols()],
        );
        let routes = [[&across[..], &down].concat(), [down, across].concat()];
        let partitions = self
            .partitions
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
        let Family { size, blank } = self.family;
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
        let Family { size, blank } = self.family;
        format!("{size}-{}-{blank}.slide-tables", self.grade)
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
            _ if self.blank == 0 => f.write_str(", goals with the blank in a corner"),
            pos => write!(f, ", goals with the blank at {pos} or a mirror image of it"),
        }
    }
}
