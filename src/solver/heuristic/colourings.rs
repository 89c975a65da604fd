//! The heuristic for moves that reads tables: for each axis, the highest distance in any view.
//!
//! A *view* is one table, applied to the board as it is or to its mirror image. The tables count
//! pushes along columns. Those along rows are read from the transposed board.

use std::array;

use crate::puzzle::{Board, Metric};
use crate::solver::ida::{Edge, Heuristic, Node, alternating_from_either};
use crate::solver::pdb::{Colourings, Entry, Lift, MAX_COLOURINGS, Rows, Sequence, prefetch};

#[derive(Clone)]
pub struct ColouringPdb<'a> {
    colourings: &'a Colourings,
    /// The table of each view that has one.
    tables: Vec<&'a [u8]>,
    /// For each axis, how its views see each cell. It is empty if the tables do not serve the axis.
    blank_views: [Vec<BlankView>; 2],
    /// The blank's goal cell.
    home: usize,
    start: [AxisState; 2],
    is_start_home: bool,
    /// The push sets being expanded, and the numbers of those that the present view must look up.
    push_sets: Vec<PushSet>,
    asked: Vec<u16>,
}

/// A board in each view of one axis.
#[derive(Clone, Copy, Default)]
pub struct AxisState {
    colours: [Sequence; VIEWS],
    /// The view's distance, or more if it was not read.
    most: [u8; VIEWS],
}

/// The pushes of one board along one axis.
#[derive(Clone, Copy)]
struct PushSet {
    lifted: [Sequence; VIEWS],
    /// Each view's entry. Until that is read, it is the worst that it could be.
    entries: [Entry; VIEWS],
    /// Where the entry is in the table that is being read.
    place: u32,
    /// The rows that the blank may go to.
    rows: Rows,
    cols: [u8; 2],
    /// Its first edge, and the one after its last.
    edges: [u16; 2],
}

impl<'a> ColouringPdb<'a> {
    /// `colourings` must be those of the goal's family, and `words` their entries.
    pub fn new(board: &Board, goal: &Board, colourings: &'a Colourings, words: &'a [u64]) -> Self {
        let tables: Vec<_> = colourings.tables(words).flat_map(|it| [it; 2]).collect();
        let (mut blank_views, mut start) = ([const { Vec::new() }; 2], [AxisState::default(); 2]);
        for axis in 0..2 {
            let Some(views) = Views::new(colourings, goal, axis) else {
                continue;
            };
            (blank_views[axis], start[axis].colours) = (views.blank_views(), views.colours(board));
            let BlankView { lift, row, cols } = blank_views[axis][board.place(0)];
            let lifted = lift.make(start[axis].colours);
            for (view, table) in tables.iter().enumerate() {
                let place = colourings.place(lifted[view], cols[view % 2].into());
                start[axis].most[view] = colourings.entries.read(table, place).distance(row);
            }
        }
        Self {
            colourings,
            tables,
            blank_views,
            home: goal.place(0),
            start,
            is_start_home: board.place(0) == goal.place(0),
            push_sets: Vec::new(),
            asked: Vec::new(),
        }
    }

    /// The least pushes along each axis that the first board needs.
    fn start_pushes(&self) -> [usize; 2] {
        self.start
            .map(|seen| seen.most.into_iter().fold(0, u8::max).into())
    }

    /// Groups edges along one axis by their parent.
    fn list_push_sets(&mut self, axis: usize, nodes: &[Node<[AxisState; 2]>], edges: &[Edge]) {
        let (all, mut end) = (Rows::MAX >> (8 - self.colourings.size.rows()), 0);
        let set = |edges: &[Edge]| {
            let Node { state, edge } = &nodes[edges[0].parent as usize];
            let BlankView { lift, row, cols } = &self.blank_views[axis][usize::from(edge.blank)];
            end += edges.len() as u16;
            PushSet {
                lifted: lift.make(state[axis].colours),
                entries: state[axis].most.map(|least| Entry { least, nearest: 0 }),
                place: 0,
                rows: all ^ 1 << row,
                cols: *cols,
                edges: [end - edges.len() as u16, end],
            }
        };
        self.push_sets.clear();
        self.push_sets
            .extend(edges.chunk_by(|a, b| a.parent == b.parent).map(set));
        self.asked.resize(self.push_sets.len(), 0);
    }

    /// Drops the pushes after which a view needs more than `pushes` along the same axis.
    fn prune(&mut self, view: usize, pushes: u8) {
        let (table, push_sets, asked) = (
            self.tables[view],
            &mut self.push_sets[..],
            &mut self.asked[..],
        );
        // A push adds at most one, so a view with room to spare need not be read.
        let mut count = 0;
        for (number, set) in (0..).zip(&*push_sets) {
            asked[count] = number;
            count += usize::from((set.rows != 0) & (set.entries[view].least >= pushes));
        }
        for &number in &asked[..count] {
            let set = &mut push_sets[usize::from(number)];
            let place = self
                .colourings
                .place(set.lifted[view], set.cols[view % 2].into());
            prefetch(table, place);
            set.place = place as u32;
        }
        // By now the first entries have arrived from memory, and the rest are on their way.
        let entries = self.colourings.entries;
        for &number in &asked[..count] {
            let set = &mut push_sets[usize::from(number)];
            set.entries[view] = entries.read(table, set.place as usize);
            set.rows &= set.entries[view].within(pushes);
        }
    }

    /// Expands edges that all go along one axis.
    fn expand_along(
        &mut self,
        axis: usize,
        nodes: &mut Vec<Node<[AxisState; 2]>>,
        edges: &[Edge],
        allowance: usize,
    ) {
        // The tables do not see where in its row the blank is.
        let home = self.home;
        let may_arrive = |edge: &&Edge| allowance > 0 || usize::from(edge.blank) == home;
        if self.blank_views[axis].is_empty() {
            for &edge in edges.iter().filter(may_arrive) {
                let state = nodes[edge.parent as usize].state;
                nodes.push(Node { state, edge });
            }
            return;
        }
        self.list_push_sets(axis, nodes, edges);
        // The next move goes along the other axis, so at most half of those left go along this one.
        let pushes = u8::try_from(allowance / 2).unwrap_or(u8::MAX);
        (0..self.tables.len()).for_each(|view| self.prune(view, pushes));
        for set in self.push_sets.iter().filter(|set| set.rows != 0) {
            let [first, end] = set.edges.map(usize::from);
            for &edge in edges[first..end].iter().filter(may_arrive) {
                let BlankView { lift, row, .. } = &self.blank_views[axis][usize::from(edge.blank)];
                if set.rows >> row & 1 == 1 {
                    let mut state = nodes[edge.parent as usize].state;
                    state[axis] = AxisState {
                        colours: lift.undo(set.lifted),
                        most: set.entries.map(|entry| entry.distance(*row)),
                    };
                    nodes.push(Node { state, edge });
                }
            }
        }
    }
}

impl Heuristic for ColouringPdb<'_> {
    type State = [AxisState; 2];

    const METRIC: Metric = Metric::Moves;
    const WIDTH: usize = 512;

    fn start(&self) -> (Self::State, usize) {
        let least = alternating_from_either(self.start_pushes());
        (self.start, least.max(usize::from(!self.is_start_home)))
    }

    fn expand(&mut self, nodes: &mut Vec<Node<Self::State>>, edges: &[Edge], allowance: usize) {
        for edges in edges.chunk_by(|a, b| a.axis() == b.axis()) {
            // A push changes nothing for the other axis, and the move before judged that, if there
            // was one.
            let axis = edges[0].axis();
            if edges[0].parent > 0 || 2 * self.start_pushes()[1 - axis] <= allowance + 1 {
                self.expand_along(axis, nodes, edges, allowance);
            }
        }
    }
}

/// View `v` reads table `v / 2`, mirrored if `v` is odd.
const VIEWS: usize = 2 * MAX_COLOURINGS;

/// A cell with the blank in it, in each view of an axis.
#[derive(Clone, Copy)]
struct BlankView {
    lift: Lift<VIEWS>,
    row: u8,
    /// Its column in the plain views and in the mirrored ones.
    cols: [u8; 2],
}

/// The views in which the tables count the pushes along one axis.
struct Views<'a> {
    colourings: &'a Colourings,
    goal: &'a Board,
    /// Where each cell is in the plain views and in the mirrored ones.
    turned: Vec<[usize; 2]>,
}

impl<'a> Views<'a> {
    /// `None` if no symmetry that makes the axis vertical gives the tables' own size and goal.
    fn new(colourings: &'a Colourings, goal: &'a Board, axis: usize) -> Option<Self> {
        let (size, rows, cols) = (goal.size(), colourings.size.rows(), colourings.size.cols());
        let coords = |cell: usize| [cell / size.cols(), cell % size.cols()];
        let (home, home_row) = (coords(goal.place(0))[axis], colourings.home_row);
        let turn = |cell| {
            let (row, col) = (coords(cell)[axis], coords(cell)[1 - axis]);
            let row = if home == home_row {
                row
            } else {
                rows - 1 - row
            };
            [col, cols - 1 - col].map(|col| row * cols + col)
        };
        let fits =
            [size.rows(), size.cols()][axis] == rows && home.min(rows - 1 - home) == home_row;
        fits.then(|| Self {
            colourings,
            goal,
            turned: (0..size.cells()).map(turn).collect(),
        })
    }

    fn blank_views(&self) -> Vec<BlankView> {
        let cols = self.colourings.size.cols();
        let blank_view = |cells: &[usize; 2]| BlankView {
            lift: Lift::new(array::from_fn(|view| cells[view % 2]), cols),
            row: (cells[0] / cols) as u8,
            cols: cells.map(|cell| (cell % cols) as u8),
        };
        self.turned.iter().map(blank_view).collect()
    }

    /// The colours of a board's tiles in each view that has a table.
    fn colours(&self, board: &Board) -> [Sequence; VIEWS] {
        array::from_fn(|view| {
            let Some(solved) = self.colourings.goals.get(view / 2) else {
                return Sequence::default();
            };
            let place = |it: &Board, tile| {
                let [cell, blank] = [tile, 0].map(|tile| self.turned[it.place(tile)][view % 2]);
                cell - usize::from(cell > blank)
            };
            let tiles = board.cells().iter().filter(|&&tile| tile != 0);
            Sequence::placing(
                tiles.map(|&it| (place(board, it), solved.colour(place(self.goal, it)))),
            )
        })
    }
}
