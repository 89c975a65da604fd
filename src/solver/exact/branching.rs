//! The edges of the search tree: single steps, or whole pushes.

use super::pruner::{History, Pruner};
use crate::puzzle::{Board, Direction, Metric, Move};

/// A move that costs one.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The index of the node that it starts from.
    pub parent: u32,
    /// The cell that the last of its tiles leaves, where the blank is afterwards.
    pub blank: u16,
    history: History,
    pub mv: Move,
}

impl Edge {
    /// What stands for the edge that led to the first board.
    pub fn root(board: &Board) -> Self {
        Self {
            parent: 0,
            blank: board.place(0) as u16,
            history: History::EMPTY,
            mv: Direction::Left.into(),
        }
    }

    #[inline]
    pub fn axis(&self) -> usize {
        self.mv.direction().axis()
    }
}

/// Lists the edges that are worth taking from a board, in the order `LRUD` and shorter first.
#[derive(Clone)]
pub struct Branching<'a> {
    pruner: &'a Pruner,
    /// For each cell and direction, the cell whose tile can go that way into it.
    sources: Vec<[Option<u16>; 4]>,
    /// Room for this many edges is enough for any board.
    pub most: usize,
}

impl<'a> Branching<'a> {
    pub fn new(board: &Board, metric: Metric, pruner: &'a Pruner) -> Self {
        let size = board.size();
        let sources = size.positions().map(|pos| {
            let source = |direction: Direction| size.neighbour(pos, direction.opposite());
            Direction::ALL.map(|direction| Some(size.index(source(direction)?) as u16))
        });
        Self {
            pruner,
            sources: sources.collect(),
            most: match metric {
                Metric::Steps => Direction::ALL.len(),
                Metric::Moves => size.rows() + size.cols(),
            },
        }
    }

    /// Writes the steps that the pruner lets follow `last`, and returns their number.
    #[inline]
    pub fn steps(&self, parent: u32, last: &Edge, edges: &mut [Edge]) -> usize {
        let sources = self.sources[usize::from(last.blank)];
        let (histories, mut count) = (self.pruner.after(last.history), 0);
        for (index, direction) in Direction::ALL.into_iter().enumerate() {
            // Writing every step and counting only the good ones spares a branch that the
            // processor could not predict.
            let (source, history) = (sources[index], histories[index]);
            edges[count] = Edge {
                parent,
                blank: source.unwrap_or_default(),
                history,
                mv: direction.into(),
            };
            count += usize::from(source.is_some() & history.is_useful());
        }
        count
    }

    /// Writes the pushes at right angles to `last`, and returns their number. Two pushes along one
    /// line could be one or none, so a shortest path turns at every move.
    #[inline]
    pub fn pushes(&self, parent: u32, last: &Edge, edges: &mut [Edge]) -> usize {
        let mut count = 0;
        for direction in Direction::ALL {
            if parent > 0 && direction.axis() == last.axis() {
                continue;
            }
            let source = |&cell: &u16| self.sources[usize::from(cell)][direction as usize];
            for (blank, steps) in std::iter::successors(source(&last.blank), source).zip(1..) {
                edges[count] = Edge {
                    parent,
                    blank,
                    history: History::EMPTY,
                    mv: Move::new(direction, steps).expect("it fits the board"),
                };
                count += 1;
            }
        }
        count
    }
}

/// The least moves that hold so many pushes along each axis, after one along `last`.
#[inline]
pub fn alternating(pushes: [usize; 2], last: usize) -> usize {
    (2 * pushes[last]).max((2 * pushes[1 - last]).saturating_sub(1))
}

/// The same, if the first may be along either.
pub fn alternating_from_either(pushes: [usize; 2]) -> usize {
    alternating(pushes, 0).min(alternating(pushes, 1))
}
