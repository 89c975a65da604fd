//! The heuristic for moves that needs no tables.
//!
//! A downward push takes at most one tile across each line between two rows, and moves no tile by
//! more than a cell. So there are at least as many of them as tiles must go down across any one
//! line, and as rows any one tile must go down. Between two that serve the same line or tile, the
//! blank must get back below it, which takes an upward push. The same holds for each direction.

use super::conflicts::Homes;
use super::trail::Trail;
use crate::puzzle::{Board, Metric};
use crate::solver::ida::{Edge, Heuristic, Node, alternating, alternating_from_either};

#[derive(Clone)]
pub struct Crossings {
    homes: Homes,
    /// For each axis, the tiles that must go towards its start, and those that must go away from
    /// it.
    traffic: [[Traffic; 2]; 2],
    /// The cells that the blank has stopped in, from the start to the present board.
    trail: Vec<usize>,
    start: usize,
}

/// The tiles that must go in one direction.
#[derive(Clone)]
struct Traffic {
    /// How many must cross the line after each row or column.
    across: Vec<u16>,
    busiest: Peak,
    farthest: Peak,
}

/// The maximum of some counts that change by one at a time.
#[derive(Clone)]
struct Peak {
    /// For each value from 1, how many of them are at least that.
    at_least: Vec<u16>,
    top: usize,
}

impl Peak {
    fn new(most: usize) -> Self {
        let at_least = vec![0; most + 1];
        Self { at_least, top: 0 }
    }

    fn raise_to(&mut self, value: usize) {
        self.at_least[value] += 1;
        self.top = self.top.max(value);
    }

    fn lower_from(&mut self, value: usize) {
        self.at_least[value] -= 1;
        self.top -= usize::from(self.at_least[value] == 0);
    }
}

impl Traffic {
    /// A tile that is now `distance` from home has one more line to cross.
    fn add(&mut self, line: usize, distance: usize) {
        self.across[line] += 1;
        self.busiest.raise_to(self.across[line].into());
        self.farthest.raise_to(distance);
    }

    /// A tile that was `distance` from home has crossed a line.
    fn remove(&mut self, line: usize, distance: usize) {
        self.busiest.lower_from(self.across[line].into());
        self.across[line] -= 1;
        self.farthest.lower_from(distance);
    }

    fn pushes(&self) -> usize {
        self.busiest.top.max(self.farthest.top)
    }
}

impl Crossings {
    pub fn new(board: &Board, goal: &Board) -> Self {
        let homes = Homes::new(board, goal);
        let mut traffic = homes.sides().map(|side| {
            [(); 2].map(|()| Traffic {
                across: vec![0; side],
                busiest: Peak::new(board.size().cells()),
                farthest: Peak::new(side),
            })
        });
        for (at, home) in homes.misplaced() {
            for (axis, traffic) in traffic.iter_mut().enumerate() {
                let (at, home) = (usize::from(at[axis]), usize::from(home[axis]));
                for (line, distance) in (at.min(home)..at.max(home)).zip(1..) {
                    traffic[usize::from(home > at)].add(line, distance);
                }
            }
        }
        let mut heuristic = Self {
            homes,
            traffic,
            trail: vec![board.place(0)],
            start: 0,
        };
        heuristic.start = alternating_from_either(heuristic.pushes());
        heuristic
    }

    /// The least pushes along each axis.
    fn pushes(&self) -> [usize; 2] {
        self.traffic.each_ref().map(|ways| {
            let [back, on] = ways.each_ref().map(Traffic::pushes);
            (back + on).max((2 * back.max(on)).saturating_sub(1))
        })
    }
}

impl Trail for Crossings {
    fn stops(&mut self) -> &mut Vec<usize> {
        &mut self.trail
    }

    fn push(&mut self, mut blank: usize, end: usize) {
        let axis = self.homes.axis(blank, end);
        let stride = self.homes.strides[axis];
        while blank != end {
            let goes_on = end < blank;
            let from = if goes_on {
                blank - stride
            } else {
                blank + stride
            };
            let at = usize::from(self.homes.cells[from][axis]);
            let home = usize::from(self.homes.of[from][axis]);
            let (line, distance) = (at - usize::from(!goes_on), at.abs_diff(home));
            if distance > 0 && goes_on == (home > at) {
                self.traffic[axis][usize::from(goes_on)].remove(line, distance);
            } else {
                self.traffic[axis][usize::from(!goes_on)].add(line, distance + 1);
            }
            self.homes.of.swap(from, blank);
            blank = from;
        }
    }
}

impl Heuristic for Crossings {
    /// The node's depth.
    type State = usize;

    const METRIC: Metric = Metric::Moves;
    const WIDTH: usize = 1;

    fn start(&self) -> (usize, usize) {
        (0, self.start)
    }

    fn expand(&mut self, nodes: &mut Vec<Node<usize>>, edges: &[Edge], allowance: usize) {
        let Some(first) = edges.first() else { return };
        let parent = nodes[first.parent as usize];
        let origin = usize::from(parent.edge.blank);
        self.visit(parent.state, origin);
        for line in edges.chunk_by(|a, b| a.axis() == b.axis()) {
            // Most edges are a step longer than the one before, so the blank only goes on from
            // there.
            let mut blank = origin;
            for &edge in line {
                self.push(std::mem::replace(&mut blank, edge.blank.into()), blank);
                if alternating(self.pushes(), edge.axis()) <= allowance {
                    let state = parent.state + 1;
                    nodes.push(Node { state, edge });
                }
            }
            self.push(blank, origin);
        }
    }
}
