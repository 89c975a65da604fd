//! The search tree, and the depth-first search through one subtree of it.
//!
//! The search expands several boards of one depth at a time, so that a heuristic can prefetch all
//! of their table entries at once. They stay in order, so paths still come out in the order `LRUD`.

use std::ops::{ControlFlow, Range};

use super::pruner::{Pruner, PrunerState};
use crate::puzzle::{Board, Direction, Metric, Move, Pos};
use crate::solver::bounds::Cost;

/// The search tells its visitor of its progress after about this many nodes.
const NODES_PER_CHECK: u64 = 2_048;

/// An estimate of the distance from a board to the goal, updated as tiles slide. It must be
/// admissible (never too high), and 0 only on the goal.
pub trait Heuristic: Clone + Sync {
    /// What the heuristic remembers about one board.
    type State: Copy + Sync;

    /// What it counts, and so what an edge is.
    const METRIC: Metric;
    /// How many boards it expands at once.
    const WIDTH: usize;
    /// A fixed number of tasks for each iteration, in place of one that follows from the previous
    /// iteration's size.
    const TASKS: Option<u64> = None;

    /// The first board, and its estimate.
    fn start(&self) -> (Self::State, usize);

    /// No path from the first board is shorter than this.
    fn bound(&self) -> Cost {
        Cost::new(Self::METRIC, self.start().1)
    }

    /// Appends a node for each of the edges whose board has an estimate of at most `allowance`.
    fn expand(&mut self, nodes: &mut Vec<Node<Self::State>>, edges: &[Edge], allowance: usize);
}

/// A board in the search tree.
#[derive(Clone, Copy)]
pub struct Node<S> {
    pub state: S,
    /// The edge that led here.
    pub edge: Edge,
}

/// The part of the tree to search.
pub struct Subtree<'a> {
    /// Every path starts with these edges.
    pub prefix: &'a [Move],
    /// The paths to report have this many edges.
    pub depth: usize,
    /// They must have a chance of reaching the goal in this many in all.
    pub length: usize,
}

/// What a search tells its visitor.
pub enum Event {
    /// A path of the subtree's depth.
    Reached(Vec<Move>),
    /// This many more nodes were generated. It is sent now and then, and always at the end.
    Generated(u64),
}

/// Searches subtrees of one board, and keeps its buffers from one to the next.
#[derive(Clone)]
pub struct DepthFirst<'a, H: Heuristic> {
    heuristic: H,
    branching: Branching<'a>,
    /// No path starts with this step.
    not_first: Option<Direction>,
    /// The root, then the children of the batch being explored at each depth.
    nodes: Vec<Node<H::State>>,
    /// For each depth, the nodes that are yet to be expanded.
    waiting: Vec<Range<usize>>,
    edges: Vec<Edge>,
}

impl<'a, H: Heuristic> DepthFirst<'a, H> {
    pub fn new(
        board: &Board,
        heuristic: H,
        pruner: &'a Pruner,
        not_first: Option<Direction>,
    ) -> Self {
        let (branching, edge) = (Branching::new(board, H::METRIC, pruner), Edge::root(board));
        let mut nodes = Vec::with_capacity(64);
        let state = heuristic.start().0;
        nodes.push(Node { state, edge });
        Self {
            heuristic,
            not_first,
            nodes,
            waiting: Vec::with_capacity(64),
            edges: vec![edge; branching.most * H::WIDTH],
            branching,
        }
    }

    /// Searches a subtree until its end, or until the visitor breaks off. Returns the greatest
    /// depth that it got to.
    pub fn run(
        &mut self,
        tree: &Subtree,
        mut visit: impl FnMut(Event) -> ControlFlow<()>,
    ) -> usize {
        let (mut generated, mut deepest) = (0, 0);
        self.waiting.clear();
        self.waiting.push(0..1);
        while let Some(depth) = self.waiting.len().checked_sub(1) {
            let waiting = &mut self.waiting[depth];
            let flow = if waiting.start == waiting.end {
                self.waiting.pop();
                continue;
            } else if depth == tree.depth {
                let index = waiting.start;
                waiting.start += 1;
                visit(Event::Reached(self.path_to(index)))
            } else if generated >= NODES_PER_CHECK {
                visit(Event::Generated(std::mem::take(&mut generated)))
            } else {
                // A small remainder would wait for memory as long as a full batch does.
                let batches = waiting.len().div_ceil(H::WIDTH);
                let batch = waiting.start..waiting.start + waiting.len().div_ceil(batches);
                let children = waiting.end;
                waiting.start = batch.end;
                let mut count = self.list_edges(batch);
                if let Some(&only) = tree.prefix.get(depth) {
                    count = self.keep_edges(count, |mv| mv == only);
                } else if let (0, Some(barred)) = (depth, self.not_first) {
                    count = self.keep_edges(count, |mv| mv.direction() != barred);
                }
                let (edges, allowance) = (&self.edges[..count], tree.length - depth - 1);
                self.nodes.truncate(children);
                self.heuristic.expand(&mut self.nodes, edges, allowance);
                self.waiting.push(children..self.nodes.len());
                generated += count as u64;
                deepest = deepest.max(depth);
                continue;
            };
            if flow.is_break() {
                break;
            }
        }
        let _ = visit(Event::Generated(generated));
        deepest
    }

    /// Fills `edges` with those worth taking from a batch of nodes, and returns their number.
    fn list_edges(&mut self, batch: Range<usize>) -> usize {
        let mut count = 0;
        for (parent, node) in (batch.start as u32..).zip(&self.nodes[batch]) {
            let room = &mut self.edges[count..];
            count += match H::METRIC {
                Metric::Steps => self.branching.steps(parent, &node.edge, room),
                Metric::Moves => self.branching.pushes(parent, &node.edge, room),
            };
        }
        count
    }

    /// Keeps some of the first `count` edges, and returns their number.
    fn keep_edges(&mut self, count: usize, is_wanted: impl Fn(Move) -> bool) -> usize {
        let mut kept = 0;
        for index in 0..count {
            self.edges[kept] = self.edges[index];
            kept += usize::from(is_wanted(self.edges[kept].mv));
        }
        kept
    }

    fn path_to(&self, mut index: usize) -> Vec<Move> {
        let mut path = Vec::with_capacity(self.waiting.len());
        while index != 0 {
            let edge = self.nodes[index].edge;
            path.push(edge.mv);
            index = edge.parent as usize;
        }
        path.reverse();
        path
    }
}

/// A move that costs one.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The index of the node that it starts from.
    pub parent: u32,
    /// The cell that the last of its tiles leaves, where the blank is afterwards.
    pub blank: u16,
    history: PrunerState,
    pub mv: Move,
}

impl Edge {
    /// A placeholder for the edge that led to the first board.
    pub fn root(board: &Board) -> Self {
        Self {
            parent: 0,
            blank: board.place(0) as u16,
            history: PrunerState::EMPTY,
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
    /// For each direction, how far on in reading order a tile's cell is from the one that it goes
    /// to.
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
        let line = |pos: Pos| Direction::ALL.map(|it| size.room(pos, it.opposite()) as u8);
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
            // Writing every step and counting only the good ones avoids a branch that the processor
            // could not predict.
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
    /// line could be one or none, so an optimal path turns at every move.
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
                history: PrunerState::EMPTY,
                mv: Move::new(Direction::ALL[way], steps.into()).expect("it fits the board"),
            };
        }
        count.into()
    }
}

/// The fewest moves that contain `pushes` along each axis, after one along `last`.
#[inline]
pub fn alternating(pushes: [usize; 2], last: usize) -> usize {
    (2 * pushes[last]).max((2 * pushes[1 - last]).saturating_sub(1))
}

/// The same, if the first may be along either.
pub fn alternating_from_either(pushes: [usize; 2]) -> usize {
    alternating(pushes, 0).min(alternating(pushes, 1))
}
