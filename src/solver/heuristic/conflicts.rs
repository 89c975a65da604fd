//! The heuristic for steps that needs no tables: Manhattan distance plus linear conflicts.
//!
//! Tiles that are in their goal row but in the wrong order cannot pass each other there. All but a
//! longest increasing subsequence must leave the row and come back: two more steps each. The same
//! holds for columns. Where the blank has far to go, [`BlankDetours`] adds more.

use std::ops::Range;

use super::trail::Trail;
use crate::puzzle::{Board, Metric, Pos};
use crate::solver::ida::{Edge, Heuristic, Node};

#[derive(Clone)]
pub struct LinearConflicts {
    homes: Homes,
    blank_detours: Option<Box<BlankDetours>>,
    /// The cells that the blank has been in, from the start to the present board.
    trail: Vec<usize>,
    start: Estimate,
    /// What the blank's detours add to the start's estimate.
    start_detours: u32,
}

#[derive(Clone, Copy)]
pub struct Estimate {
    /// The Manhattan distance and the conflicts.
    steps: u32,
    depth: u32,
    /// Every tile outside it is at home, and so in conflict with none.
    disturbed: Area,
}

impl LinearConflicts {
    pub fn new(board: &Board, goal: &Board) -> Self {
        let homes = Homes::new(board, goal);
        let (mut disturbed, mut manhattan) = (Area::at(board.blank()), 0);
        for (at, home) in homes.misplaced() {
            disturbed = disturbed.with(pos(at));
            manhattan += u32::from(at[0].abs_diff(home[0]) + at[1].abs_diff(home[1]));
        }
        let mut heuristic = Self {
            blank_detours: BlankDetours::new(&homes, board, goal).map(Box::new),
            start_detours: 0,
            homes,
            trail: vec![board.place(0)],
            start: Estimate {
                steps: manhattan,
                depth: 0,
                disturbed,
            },
        };
        for axis in 0..2 {
            for line in disturbed.span(axis) {
                heuristic.start.steps += 2 * heuristic.conflicts(axis, line, disturbed);
            }
        }
        heuristic.start_detours = heuristic.blank_detours(board.place(0), disturbed);
        heuristic
    }

    /// How many tiles must leave a row (axis 0) or a column (axis 1) to let the others pass.
    fn conflicts(&self, axis: usize, line: usize, disturbed: Area) -> u32 {
        let along = 1 - axis;
        // Patience sorting, with the top card of each pile as a bit.
        let (mut tops, mut covered) = (0_u128, 0);
        for offset in disturbed.span(along) {
            let home =
                self.homes.of[line * self.homes.strides[axis] + offset * self.homes.strides[along]];
            let card = u128::from(usize::from(home[axis]) == line) << (home[along] % 128);
            let higher = tops & card.wrapping_neg();
            tops ^= card | higher & higher.wrapping_neg();
            covered += u32::from(higher != 0);
        }
        covered
    }

    /// The steps that the blank's detours add, from a cell.
    fn blank_detours(&self, blank: usize, disturbed: Area) -> u32 {
        let Some(blank_detours) = &self.blank_detours else {
            return 0;
        };
        let detours = |axis| {
            blank_detours.detours(axis, self.homes.cells[blank], |line| {
                self.conflicts(axis, line, disturbed)
            })
        };
        2 * (detours(0) + detours(1))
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
        let disturbed = was.disturbed.with(pos(self.homes.cells[from]));
        let mut steps = was.steps + u32::from(entered.abs_diff(line));
        steps -= u32::from(left.abs_diff(line));
        // The tile keeps its place in the line that it moves along, and of the two lines that
        // it moves between, it only counts in its own.
        if line == left || line == entered {
            let before = self.conflicts(axis, line.into(), disturbed);
            self.homes.of.swap(from, to);
            steps = steps + 2 * self.conflicts(axis, line.into(), disturbed) - 2 * before;
            self.homes.of.swap(from, to);
        }
        let mut least = steps;
        if self.blank_detours.is_some() && steps <= allowance {
            self.push(to, from);
            least += self.blank_detours(from, disturbed);
            self.push(from, to);
        }
        (least <= allowance).then_some(Estimate {
            steps,
            depth: was.depth + 1,
            disturbed,
        })
    }
}

fn pos([row, col]: Coords) -> Pos {
    Pos::new(usize::from(row) + 1, usize::from(col) + 1)
}

impl Trail for LinearConflicts {
    fn stops(&mut self) -> &mut Vec<usize> {
        &mut self.trail
    }

    fn push(&mut self, blank: usize, end: usize) {
        let Homes { cells, of, .. } = &mut self.homes;
        if let Some(blank_detours) = &mut self.blank_detours {
            blank_detours.slide(cells[end], cells[blank], of[end]);
        }
        of.swap(end, blank);
    }
}

impl Heuristic for LinearConflicts {
    type State = Estimate;

    const METRIC: Metric = Metric::Steps;
    const WIDTH: usize = 1;

    fn start(&self) -> (Estimate, usize) {
        (self.start, (self.start.steps + self.start_detours) as usize)
    }

    fn expand(&mut self, nodes: &mut Vec<Node<Estimate>>, steps: &[Edge], allowance: usize) {
        let Some(first) = steps.first() else { return };
        let parent = nodes[first.parent as usize];
        self.visit(parent.state.depth as usize, parent.edge.blank.into());
        for &step in steps {
            let (from, to) = (step.blank.into(), parent.edge.blank.into());
            if let Some(state) = self.after(parent.state, from, to, allowance as u32) {
                nodes.push(Node { state, edge: step });
            }
        }
    }
}

/// A set of rows or of columns, one bit each. A border has the number of the line before it.
type Lines = u128;

/// What the blank's own travel adds to the Manhattan distance.
///
/// The blank must come to every misplaced tile, and end in its own goal cell. If a *border* between
/// two rows lies on its way, and no tile needs to cross that border, it is *idle*: the blank still
/// goes over and back, which takes some tile two steps out of its way. The same holds for columns.
#[derive(Clone)]
struct BlankDetours {
    /// For each axis, how many tiles must cross each border.
    crossing: [LineCounts; 2],
    /// For each axis, how many misplaced tiles are in each line.
    misplaced: [LineCounts; 2],
    /// The blank's goal cell.
    end: Coords,
}

/// A count for each line, and the set of those above 0.
#[derive(Clone)]
struct LineCounts {
    counts: Vec<i16>,
    some: Lines,
}

impl LineCounts {
    fn add(&mut self, line: u8, change: i16) {
        let count = &mut self.counts[usize::from(line)];
        *count += change;
        self.some = self.some & !(1 << line) | Lines::from(*count > 0) << line;
    }
}

impl BlankDetours {
    /// `None` if no border is idle. Then few will be on the way to the goal, and checking wastes
    /// time.
    fn new(homes: &Homes, board: &Board, goal: &Board) -> Option<Self> {
        let none = homes.sides().map(|side| LineCounts {
            counts: vec![0; side],
            some: 0,
        });
        let mut blank_detours = Self {
            crossing: none.clone(),
            misplaced: none,
            end: homes.cells[goal.place(0)],
        };
        for (at, home) in homes.misplaced() {
            for axis in 0..2 {
                blank_detours.misplaced[axis].add(at[axis], 1);
                let borders = at[axis].min(home[axis])..at[axis].max(home[axis]);
                borders.for_each(|border| blank_detours.crossing[axis].add(border, 1));
            }
        }
        let blank = homes.cells[board.place(0)];
        (0..2)
            .any(|axis| blank_detours.idle(axis, blank) != 0)
            .then_some(blank_detours)
    }

    /// Follows one step of the tile that belongs in `home`.
    fn slide(&mut self, from: Coords, to: Coords, home: Coords) {
        debug_assert_ne!(home, NOWHERE);
        for axis in 0..2 {
            self.misplaced[axis].add(from[axis], -i16::from(from != home));
            self.misplaced[axis].add(to[axis], i16::from(to != home));
            let distance = |at: Coords| i16::from(at[axis].abs_diff(home[axis]));
            self.crossing[axis].add(from[axis].min(to[axis]), distance(to) - distance(from));
        }
    }

    /// How many times a tile must step out and back along an axis, beyond the `conflicts` of each
    /// line.
    ///
    /// A tile that leaves its line to let others pass may do so across an idle border. So each
    /// such border beside a line is taken to resolve one of its conflicts.
    fn detours(&self, axis: usize, blank: Coords, conflicts: impl Fn(usize) -> u32) -> u32 {
        let idle = self.idle(axis, blank);
        let (mut lines, mut shared) = (self.misplaced[axis].some & (idle | idle << 1), 0);
        while lines != 0 {
            let line = lines.trailing_zeros();
            let beside = (idle << 1 >> line & 3).count_ones();
            shared += conflicts(line as usize).min(beside);
            lines &= lines - 1;
        }
        idle.count_ones().saturating_sub(shared)
    }

    fn idle(&self, axis: usize, blank: Coords) -> Lines {
        let visited = self.misplaced[axis].some | 1 << blank[axis] | 1 << self.end[axis];
        let between = (1 << visited.ilog2()) - (1 << visited.trailing_zeros());
        between & !self.crossing[axis].some
    }
}

/// A row and a column from 0, indexed by axis so that one piece of code serves both.
type Coords = [u8; 2];

/// The blank's home, which is in no line.
const NOWHERE: Coords = [u8::MAX; 2];

/// The board as the heuristics without tables see it: where each cell's tile belongs.
///
/// A board may have 10,000 cells, too many to copy into each node. So such a heuristic keeps a
/// single one, and slides it to the node that it is asked about.
#[derive(Clone)]
pub struct Homes {
    pub cells: Vec<Coords>,
    /// How far apart two neighbours are, along each axis.
    pub strides: [usize; 2],
    /// Where the tile in each cell belongs.
    pub of: Vec<Coords>,
}

impl Homes {
    pub fn new(board: &Board, goal: &Board) -> Self {
        let size = board.size();
        let cell = |pos: Pos| [pos.row as u8 - 1, pos.col as u8 - 1];
        let cells: Vec<Coords> = size.positions().map(cell).collect();
        let home = |&tile| match tile {
            0 => NOWHERE,
            _ => cells[goal.place(tile)],
        };
        Self {
            of: board.cells().iter().map(home).collect(),
            strides: [size.cols(), 1],
            cells,
        }
    }

    /// The place and the home of each tile that is not there.
    pub fn misplaced(&self) -> impl Iterator<Item = (Coords, Coords)> {
        let tiles = self.cells.iter().copied().zip(self.of.iter().copied());
        tiles.filter(|&(at, home)| at != home && home != NOWHERE)
    }

    /// The axis of a slide between two cells of one line.
    #[inline]
    pub fn axis(&self, from: usize, to: usize) -> usize {
        usize::from(self.cells[from][0] == self.cells[to][0])
    }

    /// How many rows and columns there are.
    pub fn sides(&self) -> [usize; 2] {
        [self.cells.len() / self.strides[0], self.strides[0]]
    }
}

/// The bounding box of some cells, small enough for each node to hold one.
#[derive(Clone, Copy)]
struct Area {
    least: [u8; 2],
    most: [u8; 2],
}

impl Area {
    fn at(pos: Pos) -> Self {
        let cell = [pos.row as u8, pos.col as u8];
        Self {
            least: cell,
            most: cell,
        }
    }

    /// Grown to take in one more cell.
    fn with(self, pos: Pos) -> Self {
        let cell = Self::at(pos).least;
        Self {
            least: [0, 1].map(|axis| self.least[axis].min(cell[axis])),
            most: [0, 1].map(|axis| self.most[axis].max(cell[axis])),
        }
    }

    /// Its rows (axis 0) or its columns (axis 1), counted from 0.
    fn span(self, axis: usize) -> Range<usize> {
        usize::from(self.least[axis]) - 1..usize::from(self.most[axis])
    }
}
