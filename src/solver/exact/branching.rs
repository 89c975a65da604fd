//! The edges of the search tree: single steps, or whole pushes.

use super::pruner::{History, Pruner};
use crate::puzzle::{Board, Direction, Metric, Move, Pos};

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
    /// For each cell and direction, how many tiles can go that way towards it.
    lines: Vec<[u8; 4]>,
    /// For each direction, how far on in reading order a tile's cell is from the one that it goes to.
    strides: [i16; 4],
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
        let line = |pos: Pos| {
            Direction::ALL.map(|direction| match direction {
                Direction::Left => size.cols() - pos.col,
                Direction::Right => pos.col - 1,
                Direction::Up => size.rows() - pos.row,
                Direction::Down => pos.row - 1,
            } as u8)
        };
        let cols = size.cols() as i16;
        Self {
            pruner,
            lines: match metric {
                Metric::Steps => Vec::new(),
                Metric::Moves => size.positions().map(line).collect(),
            },
            strides: [1, -1, cols, -cols],
            sources: match metric {
                Metric::Steps => sources.collect(),
                Metric::Moves => Vec::new(),
            },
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
        match parent {
            0 => {
                let across = self.pushes_along(1, parent, last.blank, edges);
                across + self.pushes_along(0, parent, last.blank, &mut edges[across..])
            }
            _ => self.pushes_along(1 - last.axis(), parent, last.blank, edges),
        }
    }

    #[inline]
    fn pushes_along(&self, axis: usize, parent: u32, blank: u16, edges: &mut [Edge]) -> usize {
        let (first, lines) = (2 - 2 * axis, self.lines[usize::from(blank)]);
        // A line has as many pushes wherever the blank is, so the processor can predict this loop.
        let (ahead, count) = (lines[first], lines[first] + lines[first + 1]);
        for (at, edge) in (0..count).zip(edges) {
            let way = first + usize::from(at >= ahead);
            let steps = at + 1 - ahead * u8::from(at >= ahead);
            *edge = Edge {
                parent,
                blank: blank.wrapping_add_signed(self.strides[way] * i16::from(steps)),
                history: History::EMPTY,
                mv: Move::new(Direction::ALL[way], steps.into()).expect("it fits the board"),
            };
        }
        count.into()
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
