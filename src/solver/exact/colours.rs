//! The heuristic for moves that reads tables: the highest of what they say, for each axis.
//!
//! A *view* is one table and one way to look at the board: as it is, or in a mirror. The tables
//! count pushes along columns. Turned about a diagonal, a square board shows them its rows.

use std::array;

use super::branching::{Edge, alternating_from_either};
use super::depth_first::{Heuristic, Node};
use crate::puzzle::{Board, Metric};
use crate::solver::tables::{Colourings, Lift, MAX_COLOURINGS, Sequence, prefetch};

const VIEWS: usize = 2 * MAX_COLOURINGS;

/// The board in each view of one axis.
type Views = [Sequence; VIEWS];

#[derive(Clone)]
pub struct Colours<'a> {
    colourings: &'a Colourings,
    /// The table of each view that is in use.
    tables: Vec<&'a [u8]>,
    /// For each axis, how the views see each cell. It is empty if the tables do not serve the axis.
    sights: [Vec<Sight>; 2],
    /// The blank's goal cell.
    home: usize,
    start: [Views; 2],
    /// The least pushes along each axis that the first board needs.
    start_pushes: [usize; 2],
    is_start_home: bool,
    /// The lines in hand, and those of them that have a push which no view has ruled out yet.
    lines: Vec<Line>,
    hopeful: Vec<u16>,
}

/// A cell with the blank in it.
#[derive(Clone, Copy)]
struct Sight {
    lift: Lift<VIEWS>,
    row: u8,
    /// Its column in the plain views and in the mirrored ones.
    cols: [u8; 2],
}

/// The pushes of one board along one axis.
#[derive(Clone, Copy)]
struct Line {
    lifted: Views,
    /// Where its entry is in the table that is being read.
    place: u32,
    /// The rows that the blank may go to.
    rows: u16,
    cols: [u8; 2],
    /// Its first edge, and the one after its last.
    edges: [u16; 2],
}

impl<'a> Colours<'a> {
    /// `colourings` must be those of the goal's family, and `words` their entries.
    pub fn new(board: &Board, goal: &Board, colourings: &'a Colourings, words: &'a [u64]) -> Self {
        let mut heuristic = Self {
            colourings,
            tables: colourings.tables(words).flat_map(|it| [it; 2]).collect(),
            sights: Default::default(),
            home: goal.place(0),
            start: Default::default(),
            start_pushes: [0; 2],
            is_start_home: board.place(0) == goal.place(0),
            lines: Vec::new(),
            hopeful: Vec::new(),
        };
        (0..2).for_each(|axis| heuristic.look_along(axis, board, goal));
        heuristic
    }

    /// Sets up the views of an axis, if the board can be turned so that the tables count it.
    fn look_along(&mut self, axis: usize, board: &Board, goal: &Board) {
        let (size, tall) = (board.size(), self.colourings.size);
        let (rows, cols) = (tall.rows(), tall.cols());
        let coords = |cell: usize| [cell / size.cols(), cell % size.cols()];
        let (home, home_row) = (coords(self.home)[axis], self.colourings.home_row);
        if [size.rows(), size.cols()][axis] != rows || home_row != home.min(rows - 1 - home) {
            return;
        }
        let turn = |cell: usize, view: usize| {
            let (row, col) = (coords(cell)[axis], coords(cell)[1 - axis]);
            let row = if home == home_row {
                row
            } else {
                rows - 1 - row
            };
            row * cols + [col, cols - 1 - col][view % 2]
        };
        let sight = |cell| Sight {
            lift: Lift::new(array::from_fn(|view| turn(cell, view)), cols),
            row: (turn(cell, 0) / cols) as u8,
            cols: [0, 1].map(|view| (turn(cell, view) % cols) as u8),
        };
        self.sights[axis] = (0..size.cells()).map(sight).collect();

        for view in 0..self.tables.len() {
            let place = |it: &Board, tile| {
                let [cell, blank] = [tile, 0].map(|tile| turn(it.place(tile), view));
                cell - usize::from(cell > blank)
            };
            let mut colours = vec![0; size.cells() - 1];
            for &tile in board.cells().iter().filter(|&&tile| tile != 0) {
                let colour = self.colourings.goals[view / 2].colour(place(goal, tile));
                colours[place(board, tile)] = colour;
            }
            self.start[axis][view] = Sequence::new(colours);
        }
        let Sight { lift, row, cols } = self.sights[axis][board.place(0)];
        let lifted = lift.make(self.start[axis]);
        let distances = self.tables.iter().enumerate().map(|(view, table)| {
            let place = self.colourings.place(lifted[view], cols[view % 2].into());
            self.colourings.entries.distance(table, place, row.into())
        });
        self.start_pushes[axis] = distances.fold(0, usize::max);
    }

    /// Drops the hopeful pushes after which a view needs more than so many along the same axis.
    fn sift(&mut self, view: usize, pushes: usize) {
        let (table, lines, hopeful) = (
            self.tables[view],
            &mut self.lines[..],
            &mut self.hopeful[..],
        );
        for &number in &*hopeful {
            let line = &mut lines[usize::from(number)];
            let place = self
                .colourings
                .place(line.lifted[view], line.cols[view % 2].into());
            prefetch(table, place);
            line.place = place as u32;
        }
        // By now the first entries have arrived from memory, and the rest are on their way.
        let (entries, mut kept) = (self.colourings.entries, 0);
        for at in 0..hopeful.len() {
            let line = &mut lines[usize::from(hopeful[at])];
            line.rows &= entries.within(table, line.place as usize, pushes);
            hopeful[kept] = hopeful[at];
            kept += usize::from(line.rows != 0);
        }
        self.hopeful.truncate(kept);
    }

    /// Appends a node for each edge that is left, all of which go along `axis`.
    fn expand_along(
        &mut self,
        axis: usize,
        nodes: &mut Vec<Node<[Views; 2]>>,
        edges: &[Edge],
        allowance: usize,
    ) {
        // The tables do not see where in its row the blank is.
        let home = self.home;
        let is_wanted = |edge: &&Edge| allowance > 0 || usize::from(edge.blank) == home;
        if self.sights[axis].is_empty() {
            // These pushes change nothing that the other axis sees.
            for &edge in edges.iter().filter(is_wanted) {
                let state = nodes[edge.parent as usize].state;
                nodes.push(Node { state, edge });
            }
            return;
        }
        self.lines.clear();
        let mut first = 0;
        for line in edges.chunk_by(|a, b| a.parent == b.parent) {
            let Node { state, edge } = &nodes[line[0].parent as usize];
            let Sight { lift, row, cols } = &self.sights[axis][usize::from(edge.blank)];
            self.lines.push(Line {
                lifted: lift.make(state[axis]),
                place: 0,
                rows: ((1 << self.colourings.size.rows()) - 1) ^ 1 << row,
                cols: *cols,
                edges: [first, first + line.len() as u16],
            });
            first += line.len() as u16;
        }
        self.hopeful.clear();
        self.hopeful.extend(0..self.lines.len() as u16);
        // The next move goes along the other axis, so at most half of those left go along this one.
        (0..self.tables.len()).for_each(|view| self.sift(view, allowance / 2));
        for line in self.hopeful.iter().map(|&it| &self.lines[usize::from(it)]) {
            let [first, end] = line.edges.map(usize::from);
            for &edge in edges[first..end].iter().filter(is_wanted) {
                let Sight { lift, row, .. } = &self.sights[axis][usize::from(edge.blank)];
                if line.rows >> row & 1 == 1 {
                    let mut state = nodes[edge.parent as usize].state;
                    state[axis] = lift.undo(line.lifted);
                    nodes.push(Node { state, edge });
                }
            }
        }
    }
}

impl Heuristic for Colours<'_> {
    type State = [Views; 2];

    const METRIC: Metric = Metric::Moves;
    const WIDTH: usize = 128;

    fn start(&self) -> (Self::State, usize) {
        let least = alternating_from_either(self.start_pushes);
        (self.start, least.max(usize::from(!self.is_start_home)))
    }

    fn expand(&mut self, nodes: &mut Vec<Node<Self::State>>, edges: &[Edge], allowance: usize) {
        for edges in edges.chunk_by(|a, b| a.axis() == b.axis()) {
            // A push changes nothing for the other axis, which was judged a move ago: except at the root.
            let axis = edges[0].axis();
            if edges[0].parent > 0 || 2 * self.start_pushes[1 - axis] <= allowance + 1 {
                self.expand_along(axis, nodes, edges, allowance);
            }
        }
    }
}
