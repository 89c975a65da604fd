//! The tables that a goal needs.
//!
//! Tiles are known by their goal cells, so their numbers do not matter, and the board is turned to
//! bring the blank's goal cell near the top left. What is left of a goal is a [`Family`].

use std::fmt;

use super::grade::TableKind;
use super::grid::MAX_CELLS;
use super::moves::MAX_COLOURED_CELLS;
use super::steps::Partitions;
use super::symmetry::Symmetry;
use crate::puzzle::{Board, Metric, Size};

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

    /// The sets of tables that it can have.
    pub fn plans(self) -> impl Iterator<Item = Plan> {
        let kinds = [TableKind::Standard, TableKind::Large, TableKind::Collection];
        kinds.into_iter().filter_map(move |kind| self.plan(kind))
    }

    /// The best set for most searches, and then the one for long searches if there is one.
    pub fn best_plans(self) -> impl Iterator<Item = Plan> {
        let usual = self
            .plan(TableKind::Large)
            .or(self.plan(TableKind::Standard));
        usual.into_iter().chain(self.plan(TableKind::Collection))
    }

    fn plan(self, kind: TableKind) -> Option<Plan> {
        let exists = match self.metric {
            Metric::Steps => Partitions::exist(self.size, kind),
            Metric::Moves => kind == TableKind::Standard && self.size.cells() <= MAX_COLOURED_CELLS,
        };
        // All the families of a size share the first one's collection.
        let family = match kind {
            TableKind::Collection => Self { blank: 0, ..self },
            _ => self,
        };
        exists.then_some(Plan { family, kind })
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

/// One set of tables, which is one file in the cache.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Plan {
    pub family: Family,
    pub kind: TableKind,
}

impl Plan {
    /// What serves in its place when it has no file.
    pub fn fallback(self) -> Option<Self> {
        self.family
            .plan(TableKind::Standard)
            .filter(|_| self.kind == TableKind::Large)
    }

    pub fn file_name(self) -> String {
        let Family {
            size,
            blank,
            metric,
        } = self.family;
        match metric {
            _ if self.kind == TableKind::Collection => format!("{size}-{}.slide-tables", self.kind),
            Metric::Steps => format!("{size}-{}-{blank}.slide-tables", self.kind),
            Metric::Moves => format!("{size}-{metric}-{blank}.slide-tables"),
        }
    }
}

/// The sizes and goals that it serves.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Family {
            size,
            blank,
            metric,
        } = self.family;
        let (rows, cols) = (size.rows(), size.cols());
        write!(f, "{size}")?;
        if rows != cols {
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
