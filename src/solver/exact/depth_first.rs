//! The depth-first search through one subtree.
//!
//! It takes several boards of one depth at a time, so that a heuristic can wait for all of their
//! table entries at once. They stay in order, so paths still come out in the order `LRUD`.

use std::ops::{ControlFlow, Range};

use super::branching::{Branching, Edge};
use super::pruner::Pruner;
use crate::puzzle::{Board, Direction, Metric, Move};
use crate::solver::cost::Cost;

/// The search tells its visitor of its progress after about this many nodes.
const NODES_PER_CHECK: u64 = 2_048;

/// An estimate of the distance from a board to the goal, kept up to date as tiles slide. It must be
/// admissible, which is never too high, and 0 only on the goal.
pub trait Heuristic: Clone + Sync {
    /// What the heuristic remembers about one board.
    type State: Copy + Sync;

    /// What it counts, and so what an edge is.
    const METRIC: Metric;
    /// How many boards it likes to expand at once.
    const WIDTH: usize;
    /// The tasks of each iteration, if they are not to follow from the size of the one before.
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
    /// So many more nodes were generated. It comes now and then, and always last.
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

    /// Searches a subtree until its end, or until the visitor breaks off. Returns the greatest depth
    /// that it got to.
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
                let batch = waiting.start..waiting.end.min(waiting.start + H::WIDTH);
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
