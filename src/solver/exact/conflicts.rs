//! The heuristic that needs no tables: Manhattan distance plus linear conflicts.
//!
//! Tiles that are in their goal row but in the wrong order cannot pass each other there. All but
//! a longest rightly ordered subsequence must leave the row and come back: two more steps each.
//! The same holds for columns. Where the blank has far to go, its [`Journey`] adds more.

use super::area::Area;
use super::branching::Edge;
use super::depth_first::{Heuristic, Node};
use super::homes::{Coords, Homes};
use super::journey::Journey;
use crate::puzzle::{Board, Metric, Pos};

#[derive(Clone)]
pub struct LinearConflicts {
    homes: Homes,
    journey: Option<Box<Journey>>,
    /// The cells that the blank has been in, from the start to the present board.
    trail: Vec<usize>,
    start: Estimate,
    /// What the journey adds to it.
    start_journey: u32,
}

#[derive(Clone, Copy)]
pub struct Estimate {
    /// The Manhattan distance and the conflicts.
    steps: u32,
    depth: u32,
    /// Every tile outside it is at home, and so in conflict with none.
    stirred: Area,
}

impl LinearConflicts {
    pub fn new(board: &Board, goal: &Board) -> Self {
        let homes = Homes::new(board, goal);
        let (mut stirred, mut manhattan) = (Area::at(board.blank()), 0);
        for (at, home) in homes.misplaced() {
            stirred = stirred.with(pos(at));
            manhattan += u32::from(at[0].abs_diff(home[0]) + at[1].abs_diff(home[1]));
        }
        let mut heuristic = Self {
            journey: Journey::new(&homes, board, goal).map(Box::new),
            start_journey: 0,
            homes,
            trail: vec![board.place(0)],
            start: Estimate {
                steps: manhattan,
                depth: 0,
                stirred,
            },
        };
        for axis in 0..2 {
            for line in stirred.span(axis) {
                heuristic.start.steps += 2 * heuristic.conflicts(axis, line, stirred);
            }
        }
        heuristic.start_journey = heuristic.journey(board.place(0), stirred);
        heuristic
    }

    /// How many tiles must leave a row (axis 0) or a column (axis 1) to let the others pass.
    fn conflicts(&self, axis: usize, line: usize, stirred: Area) -> u32 {
        let along = 1 - axis;
        // Patience sorting, with the top card of each pile as a bit.
        let (mut tops, mut covered) = (0_u128, 0);
        for offset in stirred.span(along) {
            let home =
                self.homes.of[line * self.homes.strides[axis] + offset * self.homes.strides[along]];
            let card = u128::from(usize::from(home[axis]) == line) << (home[along] % 128);
            let higher = tops & card.wrapping_neg();
            tops ^= card | higher & higher.wrapping_neg();
            covered += u32::from(higher != 0);
        }
        covered
    }

    /// The steps that the blank's journey from a cell adds.
    fn journey(&self, blank: usize, stirred: Area) -> u32 {
        let Some(journey) = &self.journey else {
            return 0;
        };
        let detours = |axis| {
            journey.detours(axis, self.homes.cells[blank], |line| {
                self.conflicts(axis, line, stirred)
            })
        };
        2 * (detours(0) + detours(1))
    }

    /// Slides the tile in `from` into the blank's cell.
    fn slide(&mut self, from: usize, to: usize) {
        let Homes { cells, of, .. } = &mut self.homes;
        if let Some(journey) = &mut self.journey {
            journey.slide(cells[from], cells[to], of[from]);
        }
        of.swap(from, to);
    }

    /// Slides the board to a node whose parent is on the trail.
    fn visit(&mut self, node: &Node<Estimate>) {
        let depth = node.state.depth as usize;
        while let [.., before, blank] = self.trail[depth.saturating_sub(1)..] {
            self.slide(before, blank);
            self.trail.pop();
        }
        if depth > 0 {
            let blank = node.edge.blank.into();
            self.slide(blank, self.trail[depth - 1]);
            self.trail.push(blank);
        }
    }

    /// The estimate once the tile in `from` has slid to `to`, unless it is above `allowance`.
    fn after(&mut self, was: Estimate, from: usize, to: usize, allowance: u32) -> Option<Estimate> {
        let (left, entered, home) = (
            self.homes.cells[from],
            self.homes.cells[to],
            self.homes.of[from],
        );
        let axis = usize::from(left[0] == entered[0]);
        let (left, entered, line) = (left[axis], entered[axis], home[axis]);
        let stirred = was.stirred.with(pos(self.homes.cells[from]));
        let mut steps = was.steps + u32::from(entered.abs_diff(line));
        steps -= u32::from(left.abs_diff(line));
        // The tile keeps its place in the line that it moves along, and of the two lines that
        // it moves between, it only counts in its own.
        if line == left || line == entered {
            let before = self.conflicts(axis, line.into(), stirred);
            self.homes.of.swap(from, to);
            steps = steps + 2 * self.conflicts(axis, line.into(), stirred) - 2 * before;
            self.homes.of.swap(from, to);
        }
        let mut least = steps;
        if self.journey.is_some() && steps <= allowance {
            self.slide(from, to);
            least += self.journey(from, stirred);
            self.slide(to, from);
        }
        (least <= allowance).then_some(Estimate {
            steps,
            depth: was.depth + 1,
            stirred,
        })
    }
}

fn pos([row, col]: Coords) -> Pos {
    Pos::new(usize::from(row) + 1, usize::from(col) + 1)
}

impl Heuristic for LinearConflicts {
    type State = Estimate;

    const METRIC: Metric = Metric::Steps;
    const WIDTH: usize = 1;

    fn start(&self) -> (Estimate, usize) {
        (self.start, (self.start.steps + self.start_journey) as usize)
    }

    fn expand(&mut self, nodes: &mut Vec<Node<Estimate>>, steps: &[Edge], allowance: usize) {
        let Some(first) = steps.first() else { return };
        let parent = nodes[first.parent as usize];
        self.visit(&parent);
        for &step in steps {
            let (from, to) = (step.blank.into(), parent.edge.blank.into());
            if let Some(state) = self.after(parent.state, from, to, allowance as u32) {
                nodes.push(Node { state, edge: step });
            }
        }
    }
}
