//! Each metric's heuristic that works on any size.

use super::conflicts::LinearConflicts;
use super::crossings::Crossings;
use super::depth_first::Heuristic;
use super::search::{Exact, Purpose};
use crate::puzzle::{Board, Metric};
use crate::solver::cost::Cost;

/// The heuristic of a metric that needs no tables, set up for one board.
#[derive(Clone)]
pub enum Tableless {
    Steps(LinearConflicts),
    Moves(Box<Crossings>),
}

impl Tableless {
    pub fn new(board: &Board, goal: &Board, metric: Metric) -> Self {
        match metric {
            Metric::Steps => Self::Steps(LinearConflicts::new(board, goal)),
            Metric::Moves => Self::Moves(Crossings::new(board, goal).into()),
        }
    }

    /// No path is shorter than this.
    pub fn bound(&self) -> Cost {
        match self {
            Self::Steps(heuristic) => heuristic.bound(),
            Self::Moves(heuristic) => heuristic.bound(),
        }
    }

    pub fn pursue<P: Purpose>(self, purpose: P, exact: &Exact) -> P::Finding {
        match self {
            Self::Steps(heuristic) => purpose.pursue(exact, heuristic),
            Self::Moves(heuristic) => purpose.pursue(exact, *heuristic),
        }
    }
}
