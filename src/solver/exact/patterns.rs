//! The guide that adds up pattern tables, and takes the higher sum of two views.

use super::walk::{Guide, Node, Step};
use crate::puzzle::Board;
use crate::solver::tables::{CellMap, Family, MAX_CELLS, Order, Placement, Table, Tables, members};

const MAX_VIEWS: usize = 2;
/// In all the views together.
const MAX_GROUPS: usize = 8;
/// A cell's byte names its tile's group in each view, in this many bits.
const GROUP_BITS: usize = 4;

#[derive(Clone)]
pub struct Patterns<'a> {
    views: usize,
    /// For each group, its table and where that has each of the board's cells.
    lookups: Vec<(Table<'a>, CellMap)>,
    start: Layout,
    /// For each view, what it says about each of the steps in hand.
    probes: [Vec<Probe>; MAX_VIEWS],
    /// The steps in hand that no view has ruled out yet.
    hopeful: Vec<u16>,
}

/// A board, as the tables see it.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    placements: [Placement; MAX_GROUPS],
    distances: [u8; MAX_GROUPS],
    sums: [u8; MAX_VIEWS],
    groups: [u8; MAX_CELLS],
}

/// What one step does to the one group of a view whose tile it slides.
#[derive(Clone, Copy, Default)]
struct Probe {
    placement: Placement,
    entry: usize,
    group: u8,
    distance: u8,
    sum: u8,
}

impl<'a> Patterns<'a> {
    /// `tables` must be those of the goal's family.
    pub fn new(board: &Board, goal: &Board, tables: &'a Tables) -> Self {
        let (_, upright) = Family::of(goal).expect("the goal has tables");
        let (upright, cells) = (upright.map(), board.size().cells());
        let mut start = Layout::default();
        let mut lookups = Vec::with_capacity(MAX_GROUPS);
        for (view, groups) in tables.views.iter().enumerate() {
            for group in groups {
                let (number, table) = (lookups.len(), tables.table(group));
                let map = upright.map(|cell| group.turn[usize::from(cell)]);
                let (mut filled, mut tiles) = (0, [0; MAX_CELLS]);
                for home in (0..cells).filter(|&home| group.cells >> upright[home] & 1 == 1) {
                    let cell = board.place(goal.cells()[home]);
                    start.groups[cell] |= (number << (GROUP_BITS * view)) as u8;
                    filled |= 1 << map[cell];
                    let earlier = group.pattern.cells & ((1 << map[home]) - 1);
                    tiles[usize::from(map[cell])] = earlier.count_ones() as usize;
                }
                let placement = Placement {
                    cells: filled,
                    order: Order::new(members(filled).map(|cell| tiles[cell])),
                };
                let distance = table.distance(placement, map[board.place(0)].into());
                start.placements[number] = placement;
                start.distances[number] = distance;
                start.sums[view] = start.sums[view].saturating_add(distance);
                lookups.push((table, map));
            }
        }
        Self {
            views: tables.views.len(),
            lookups,
            start,
            probes: Default::default(),
            hopeful: Vec::new(),
        }
    }

    /// Drops the hopeful steps that one view puts beyond the allowance.
    fn sift(&mut self, view: usize, nodes: &[Node<Layout>], steps: &[Step], allowance: usize) {
        let (probes, hopeful) = (&mut self.probes[view][..], &mut self.hopeful[..]);
        for number in hopeful.iter().map(|&it| usize::from(it)) {
            let step = steps[number];
            let Node { state, step: last } = &nodes[step.parent as usize];
            let (from, to) = (usize::from(step.blank), usize::from(last.blank));
            let group = usize::from(state.groups[from] >> (GROUP_BITS * view)) % MAX_GROUPS;
            let (table, map) = &self.lookups[group];
            let before = state.placements[group];
            let (placement, entry) = table.index.slide(before, map[from].into(), map[to].into());
            table.prefetch(entry);
            probes[number] = Probe {
                placement,
                entry,
                group: group as u8,
                distance: state.distances[group],
                sum: state.sums[view],
            };
        }
        // The entries are read in a loop of their own, short and free of branches, so that the
        // processor has many reads from memory under way at once.
        let mut kept = 0;
        for at in 0..hopeful.len() {
            let probe = &mut probes[usize::from(hopeful[at])];
            let (table, _) = &self.lookups[usize::from(probe.group)];
            let change = 2 * i8::from(table.rises(probe.entry, probe.distance)) - 1;
            probe.distance = probe.distance.wrapping_add_signed(change);
            probe.sum = probe.sum.wrapping_add_signed(change);
            hopeful[kept] = hopeful[at];
            kept += usize::from(usize::from(probe.sum) <= allowance);
        }
        self.hopeful.truncate(kept);
    }
}

impl Guide for Patterns<'_> {
    type State = Layout;

    const WIDTH: usize = 48;

    fn start(&self) -> (Layout, usize) {
        let [first, second] = self.start.sums;
        (self.start, first.max(second).into())
    }

    fn expand(&mut self, nodes: &mut Vec<Node<Layout>>, steps: &[Step], allowance: usize) {
        self.hopeful.clear();
        self.hopeful.extend(0..steps.len() as u16);
        for view in 0..self.views {
            if self.probes[view].len() < steps.len() {
                self.probes[view].resize(steps.len(), Probe::default());
            }
            self.sift(view, nodes, steps, allowance);
        }
        for number in self.hopeful.iter().map(|&it| usize::from(it)) {
            let (step, child) = (steps[number], nodes.len());
            nodes.push(nodes[step.parent as usize]);
            let Node { state, step: last } = &mut nodes[child];
            state.groups[usize::from(last.blank)] = state.groups[usize::from(step.blank)];
            *last = step;
            for view in 0..self.views {
                let probe = &self.probes[view][number];
                let group = usize::from(probe.group) % MAX_GROUPS;
                state.placements[group] = probe.placement;
                state.distances[group] = probe.distance;
                state.sums[view] = probe.sum;
            }
        }
    }
}
