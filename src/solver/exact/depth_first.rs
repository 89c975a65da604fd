//! The depth-first search through one subtree.
//!
//! It takes several boards of one depth at a time, so that a heuristic can wait for all of their
//! table entries at once. They stay in order, so paths still come out in the order `LRUD`.

use std::ops::{ControlFlow, Range};

use super::pruner::{History, Pruner};
use crate::puzzle::{Board, Direction};

/// The search tells its visitor of its progress after about this many nodes.
const NODES_PER_CHECK: u64 = 2_048;

/// An estimate of the steps from a board to the goal, kept up to date as tiles slide. It must be
/// admissible, which is never too high, and 0 only on the goal.
pub trait Heuristic: Clone + Sync {
    /// What the heuristic remembers about one board.
    type State: Copy + Sync;

    /// How many boards it likes to expand at once.
    const WIDTH: usize;

    /// The first board, and its estimate.
    fn start(&self) -> (Self::State, usize);

    /// Appends a node for each of the steps whose board has an estimate of at most `allowance`.
    fn expand(&mut self, nodes: &mut Vec<Node<Self::State>>, steps: &[Step], allowance: usize);
}

/// A board in the search tree.
#[derive(Clone, Copy)]
pub struct Node<S> {
    pub state: S,
    /// The step that led here.
    pub step: Step,
}

/// An edge of the search tree.
#[derive(Clone, Copy)]
pub struct Step {
    /// The index of the node that it starts from.
    pub parent: u32,
    /// The cell that the tile leaves, where the blank is afterwards.
    pub blank: u16,
    history: History,
    direction: Direction,
}

/// The part of the tree to search.
pub struct Subtree<'a> {
    /// Every path starts with these steps.
    pub prefix: &'a [Direction],
    /// The paths to report have this many steps.
    pub depth: usize,
    /// They must have a chance of reaching the goal in this many steps in all.
    pub length: usize,
}

/// What a search tells its visitor.
pub enum Event {
    /// A path of the subtree's depth.
    Reached(Vec<Direction>),
    /// So many more nodes were generated. It comes now and then, and always last.
    Generated(u64),
}

/// Searches subtrees of one board, and keeps its buffers from one to the next.
#[derive(Clone)]
pub struct DepthFirst<'a, H: Heuristic> {
    heuristic: H,
    pruner: &'a Pruner,
    /// No path starts with this step.
    not_first: Option<Direction>,
    /// For each cell and direction, the cell whose tile can go that way into it.
    sources: Vec<[Option<u16>; 4]>,
    /// The root, then the children of the batch being explored at each depth.
    nodes: Vec<Node<H::State>>,
    /// For each depth, the nodes that are yet to be expanded.
    waiting: Vec<Range<usize>>,
    steps: Vec<Step>,
}

impl<'a, H: Heuristic> DepthFirst<'a, H> {
    pub fn new(
        board: &Board,
        heuristic: H,
        pruner: &'a Pruner,
        not_first: Option<Direction>,
    ) -> Self {
        let size = board.size();
        let sources = size.positions().map(|pos| {
            let source = |direction: Direction| size.neighbour(pos, direction.opposite());
            Direction::ALL.map(|direction| Some(size.index(source(direction)?) as u16))
        });
        // Only the root's blank and history are ever read.
        let step = Step {
            parent: 0,
            blank: board.place(0) as u16,
            history: History::EMPTY,
            direction: Direction::Left,
        };
        let mut nodes = Vec::with_capacity(64);
        let state = heuristic.start().0;
        nodes.push(Node { state, step });
        Self {
            heuristic,
            pruner,
            not_first,
            sources: sources.collect(),
            nodes,
            waiting: Vec::with_capacity(64),
            steps: vec![step; 4 * H::WIDTH],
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
                let (forced, barred) = (
                    tree.prefix.get(depth),
                    self.not_first.filter(|_| depth == 0),
                );
                let wanted = Direction::ALL
                    .map(|way| forced.is_none_or(|&only| only == way) && barred != Some(way));
                let count = self.list_steps(batch, wanted);
                let (steps, allowance) = (&self.steps[..count], tree.length - depth - 1);
                self.nodes.truncate(children);
                self.heuristic.expand(&mut self.nodes, steps, allowance);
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

    /// Fills `steps` with those worth taking from a batch of nodes, and returns their number.
    fn list_steps(&mut self, batch: Range<usize>, wanted: [bool; 4]) -> usize {
        let mut count = 0;
        for (parent, node) in (batch.start as u32..).zip(&self.nodes[batch]) {
            let sources = self.sources[usize::from(node.step.blank)];
            let histories = self.pruner.after(node.step.history);
            for (index, direction) in Direction::ALL.into_iter().enumerate() {
                // Writing every step and counting only the good ones spares a branch that the
                // processor could not predict.
                let (source, history) = (sources[index], histories[index]);
                self.steps[count] = Step {
                    parent,
                    blank: source.unwrap_or_default(),
                    history,
                    direction,
                };
                count += usize::from(wanted[index] & source.is_some() & history.is_useful());
            }
        }
        count
    }

    fn path_to(&self, mut index: usize) -> Vec<Direction> {
        let mut path = Vec::with_capacity(self.waiting.len());
        while index != 0 {
            let step = self.nodes[index].step;
            path.push(step.direction);
            index = step.parent as usize;
        }
        path.reverse();
        path
    }
}
