//! The heuristic for moves that reads tables: for each axis, the highest of what its views say.

use super::branching::{Edge, alternating_from_either};
use super::depth_first::{Heuristic, Node};
use super::views::{Sight, VIEWS, Views};
use crate::puzzle::{Board, Metric};
use crate::solver::tables::{Colourings, Entry, Rows, Sequence, prefetch};

#[derive(Clone)]
pub struct Colours<'a> {
    colourings: &'a Colourings,
    /// The table of each view that has one.
    tables: Vec<&'a [u8]>,
    /// For each axis, how its views see each cell. It is empty if the tables do not serve the axis.
    sights: [Vec<Sight>; 2],
    /// The blank's goal cell.
    home: usize,
    start: [Seen; 2],
    is_start_home: bool,
    /// The fans in hand, and those of them that the present view is asked about.
    fans: Vec<Fan>,
    asked: Vec<u16>,
}

/// A board in each view of one axis.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    colours: [Sequence; VIEWS],
    /// The view's distance, or more if it was not read.
    most: [u8; VIEWS],
}

/// The pushes of one board along one axis.
#[derive(Clone, Copy)]
struct Fan {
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

impl<'a> Colours<'a> {
    /// `colourings` must be those of the goal's family, and `words` their entries.
    pub fn new(board: &Board, goal: &Board, colourings: &'a Colourings, words: &'a [u64]) -> Self {
        let tables: Vec<_> = colourings.tables(words).flat_map(|it| [it; 2]).collect();
        let (mut sights, mut start) = ([const { Vec::new() }; 2], [Seen::default(); 2]);
        for axis in 0..2 {
            let Some(views) = Views::new(colourings, goal, axis) else {
                continue;
            };
            (sights[axis], start[axis].colours) = (views.sights(), views.colours(board));
            let Sight { lift, row, cols } = sights[axis][board.place(0)];
            let lifted = lift.make(start[axis].colours);
            for (view, table) in tables.iter().enumerate() {
                let place = colourings.place(lifted[view], cols[view % 2].into());
                start[axis].most[view] = colourings.entries.read(table, place).distance(row);
            }
        }
        Self {
            colourings,
            tables,
            sights,
            home: goal.place(0),
            start,
            is_start_home: board.place(0) == goal.place(0),
            fans: Vec::new(),
            asked: Vec::new(),
        }
    }

    /// The least pushes along each axis that the first board needs.
    fn start_pushes(&self) -> [usize; 2] {
        self.start
            .map(|seen| seen.most.into_iter().fold(0, u8::max).into())
    }

    /// Takes in hand the fans of some edges along an axis.
    fn list_fans(&mut self, axis: usize, nodes: &[Node<[Seen; 2]>], edges: &[Edge]) {
        let (all, mut end) = (Rows::MAX >> (8 - self.colourings.size.rows()), 0);
        let fan = |edges: &[Edge]| {
            let Node { state, edge } = &nodes[edges[0].parent as usize];
            let Sight { lift, row, cols } = &self.sights[axis][usize::from(edge.blank)];
            end += edges.len() as u16;
            Fan {
                lifted: lift.make(state[axis].colours),
                entries: state[axis].most.map(|least| Entry { least, nearest: 0 }),
                place: 0,
                rows: all ^ 1 << row,
                cols: *cols,
                edges: [end - edges.len() as u16, end],
            }
        };
        self.fans.clear();
        self.fans
            .extend(edges.chunk_by(|a, b| a.parent == b.parent).map(fan));
        self.asked.resize(self.fans.len(), 0);
    }

    /// Drops the pushes after which a view needs more than so many along the same axis.
    fn sift(&mut self, view: usize, pushes: u8) {
        let (table, fans, asked) = (self.tables[view], &mut self.fans[..], &mut self.asked[..]);
        // A push adds at most one, so a view with room to spare need not be read.
        let mut count = 0;
        for (number, fan) in (0..).zip(&*fans) {
            asked[count] = number;
            count += usize::from((fan.rows != 0) & (fan.entries[view].least >= pushes));
        }
        for &number in &asked[..count] {
            let fan = &mut fans[usize::from(number)];
            let place = self
                .colourings
                .place(fan.lifted[view], fan.cols[view % 2].into());
            prefetch(table, place);
            fan.place = place as u32;
        }
        // By now the first entries have arrived from memory, and the rest are on their way.
        let entries = self.colourings.entries;
        for &number in &asked[..count] {
            let fan = &mut fans[usize::from(number)];
            fan.entries[view] = entries.read(table, fan.place as usize);
            fan.rows &= fan.entries[view].within(pushes);
        }
    }

    /// Expands edges that all go along one axis.
    fn expand_along(
        &mut self,
        axis: usize,
        nodes: &mut Vec<Node<[Seen; 2]>>,
        edges: &[Edge],
        allowance: usize,
    ) {
        // The tables do not see where in its row the blank is.
        let home = self.home;
        let may_arrive = |edge: &&Edge| allowance > 0 || usize::from(edge.blank) == home;
        if self.sights[axis].is_empty() {
            for &edge in edges.iter().filter(may_arrive) {
                let state = nodes[edge.parent as usize].state;
                nodes.push(Node { state, edge });
            }
            return;
        }
        self.list_fans(axis, nodes, edges);
        // The next move goes along the other axis, so at most half of those left go along this one.
        let pushes = u8::try_from(allowance / 2).unwrap_or(u8::MAX);
        (0..self.tables.len()).for_each(|view| self.sift(view, pushes));
        for fan in self.fans.iter().filter(|fan| fan.rows != 0) {
            let [first, end] = fan.edges.map(usize::from);
            for &edge in edges[first..end].iter().filter(may_arrive) {
                let Sight { lift, row, .. } = &self.sights[axis][usize::from(edge.blank)];
                if fan.rows >> row & 1 == 1 {
                    let mut state = nodes[edge.parent as usize].state;
                    state[axis] = Seen {
                        colours: lift.undo(fan.lifted),
                        most: fan.entries.map(|entry| entry.distance(*row)),
                    };
                    nodes.push(Node { state, edge });
                }
            }
        }
    }
}

impl Heuristic for Colours<'_> {
    type State = [Seen; 2];

    const METRIC: Metric = Metric::Moves;
    const WIDTH: usize = 128;

    fn start(&self) -> (Self::State, usize) {
        let least = alternating_from_either(self.start_pushes());
        (self.start, least.max(usize::from(!self.is_start_home)))
    }

    fn expand(&mut self, nodes: &mut Vec<Node<Self::State>>, edges: &[Edge], allowance: usize) {
        for edges in edges.chunk_by(|a, b| a.axis() == b.axis()) {
            // A push changes nothing for the other axis, and the move before judged that, if there was one.
            let axis = edges[0].axis();
            if edges[0].parent > 0 || 2 * self.start_pushes()[1 - axis] <= allowance + 1 {
                self.expand_along(axis, nodes, edges, allowance);
            }
        }
    }
}
