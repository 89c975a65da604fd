//! Lengths that know their metric, and those that a shortest path may still have.

use std::cmp::Ordering;

use crate::puzzle::{Board, Metric, Path};

/// A number of steps or of moves. Comparing one with the other is a bug, which the tests catch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    metric: Metric,
    count: usize,
}

impl Cost {
    pub fn new(metric: Metric, count: usize) -> Self {
        Self { metric, count }
    }

    pub fn steps(count: usize) -> Self {
        Self::new(Metric::Steps, count)
    }

    pub fn of(path: &Path, metric: Metric) -> Self {
        Self::new(metric, metric.length(path))
    }

    pub fn metric(self) -> Metric {
        self.metric
    }

    pub fn count(self) -> usize {
        self.count
    }

    /// One unit less, but never below nothing.
    pub fn less_one(self) -> Self {
        Self::new(self.metric, self.count.saturating_sub(1))
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        debug_assert_eq!(self.metric, other.metric);
        self.count.cmp(&other.count)
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The lengths that a shortest path may still have, lowest first.
///
/// Each step takes the blank to a cell of the other colour, as on a chessboard. So in steps a
/// board's paths are all odd or all even, and ruling out one length rules out the next as well.
/// Moves have no such parity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lengths {
    least: Cost,
    stride: usize,
    end: Option<Cost>,
}

impl Lengths {
    /// Those from `bound`, and below `end` if there is one.
    pub fn new(board: &Board, goal: &Board, bound: Cost, end: Option<Cost>) -> Self {
        let (least, stride) = match bound.metric {
            Metric::Steps => (board.blank().distance(goal.blank()) % 2, 2),
            Metric::Moves => (0, 1),
        };
        let least = Cost::new(bound.metric, least);
        let mut lengths = Self { least, stride, end };
        lengths.raise(bound);
        lengths
    }

    /// No path is shorter than this.
    pub fn bound(&self) -> Cost {
        self.least
    }

    /// The next length to try, if any is left.
    pub fn first(&self) -> Option<Cost> {
        Some(self.least).filter(|&least| self.end.is_none_or(|end| least < end))
    }

    /// Rules out the first length.
    pub fn pass(&mut self) {
        self.least.count += self.stride;
    }

    /// Rules out every length below `bound`.
    pub fn raise(&mut self, bound: Cost) {
        let gain = bound.max(self.least).count - self.least.count;
        self.least.count += gain.next_multiple_of(self.stride);
    }
}
