//! The guide that adds up pattern tables, and takes the higher sum of its views.

use super::walk::{Guide, Node, Step};
use crate::puzzle::Board;
use crate::solver::tables::{CellMap, Family, MAX_CELLS, Order, Placement, Table, Tables, members};

/// The most groups in a view. A cell's byte names its group in each view by two bits.
const GROUPS: usize = 4;

#[derive(Clone)]
pub struct Patterns<'a, const VIEWS: usize> {
    /// For each view and group, its table and where that has each of the board's cells.
    lookups: [Vec<(Table<'a>, CellMap)>; VIEWS],
    start: Layout<VIEWS>,
    /// For each of the steps in hand, what each view says about it.
    probes: Vec<[Probe; VIEWS]>,
    /// The steps in hand that no view has ruled out yet.
    hopeful: Vec<u16>,
}

/// A board, as the tables see it.
#[derive(Clone, Copy)]
pub struct Layout<const VIEWS: usize> {
    placements: [[Placement; GROUPS]; VIEWS],
    distances: [[u8; GROUPS]; VIEWS],
    sums: [u8; VIEWS],
    /// For each cell, its tile's group in each view.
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

impl<'a, const VIEWS: usize> Patterns<'a, VIEWS> {
    /// `tables` must be those of the goal's family, and have `VIEWS` views.
    pub fn new(board: &Board, goal: &Board, tables: &'a Tables) -> Self {
        let (_, upright) = Family::of(goal).expect("the goal has tables");
        let (upright, cells) = (upright.map(), board.size().cells());
        let mut start = Layout {
            placements: [Default::default(); VIEWS],
            distances: [Default::default(); VIEWS],
            sums: [0; VIEWS],
            groups: Default::default(),
        };
        let mut lookups = [const { Vec::new() }; VIEWS];
        for (view, groups) in tables.views.iter().enumerate() {
            for (number, group) in groups.iter().enumerate() {
                let table = tables.table(group);
                let map = upright.map(|cell| group.turn[usize::from(cell)]);
                let (mut filled, mut tiles) = (0, [0; MAX_CELLS]);
                for home in (0..cells).filter(|&home| group.cells >> upright[home] & 1 == 1) {
                    let cell = board.place(goal.cells()[home]);
                    start.groups[cell] |= (number << (2 * view)) as u8;
                    filled |= 1 << map[cell];
                    let earlier = group.pattern.cells & ((1 << map[home]) - 1);
                    tiles[usize::from(map[cell])] = earlier.count_ones() as usize;
                }
                let placement = Placement {
                    cells: filled,
                    order: Order::new(members(filled).map(|cell| tiles[cell])),
                };
                let distance = table.distance(placement, map[board.place(0)].into());
                start.placements[view][number] = placement;
                start.distances[view][number] = distance;
                start.sums[view] = start.sums[view].saturating_add(distance);
                lookups[view].push((table, map));
            }
        }
        Self {
            lookups,
            start,
            probes: Vec::new(),
            hopeful: Vec::new(),
        }
    }

    /// Drops the hopeful steps that one view puts beyond the allowance.
    fn sift(
        &mut self,
        view: usize,
        nodes: &[Node<Layout<VIEWS>>],
        steps: &[Step],
        allowance: usize,
    ) {
        let (probes, hopeful) = (&mut self.probes[..], &mut self.hopeful[..]);
        let lookups = &self.lookups[view][..];
        for number in hopeful.iter().map(|&it| usize::from(it)) {
            let step = steps[number];
            let Node { state, step: last } = &nodes[step.parent as usize];
            let (from, to) = (usize::from(step.blank), usize::from(last.blank));
            let group = usize::from(state.groups[from] >> (2 * view)) % GROUPS;
            let (table, map) = &lookups[group];
            let before = state.placements[view][group];
            let (placement, entry) = table.index.slide(before, map[from].into(), map[to].into());
            table.prefetch(entry);
            probes[number][view] = Probe {
                placement,
                entry,
                group: group as u8,
                distance: state.distances[view][group],
                sum: state.sums[view],
            };
        }
        // By now the first entries have arrived from memory, and the rest are on their way.
        let mut kept = 0;
        for at in 0..hopeful.len() {
            let probe = &mut probes[usize::from(hopeful[at])][view];
            let (table, _) = &lookups[usize::from(probe.group)];
            let change = 2 * i8::from(table.rises(probe.entry, probe.distance)) - 1;
            probe.distance = probe.distance.wrapping_add_signed(change);
            probe.sum = probe.sum.wrapping_add_signed(change);
            hopeful[kept] = hopeful[at];
            kept += usize::from(usize::from(probe.sum) <= allowance);
        }
        self.hopeful.truncate(kept);
    }
}

impl<const VIEWS: usize> Guide for Patterns<'_, VIEWS> {
    type State = Layout<VIEWS>;

    const WIDTH: usize = 48;

    fn start(&self) -> (Self::State, usize) {
        (
            self.start,
            self.start.sums.into_iter().fold(0, u8::max).into(),
        )
    }

    fn expand(&mut self, nodes: &mut Vec<Node<Layout<VIEWS>>>, steps: &[Step], allowance: usize) {
        self.hopeful.clear();
        self.hopeful.extend(0..steps.len() as u16);
        if self.probes.len() < steps.len() {
            self.probes.resize(steps.len(), [Probe::default(); VIEWS]);
        }
        for view in 0..VIEWS {
            self.sift(view, nodes, steps, allowance);
        }
        for number in self.hopeful.iter().map(|&it| usize::from(it)) {
            let (step, child) = (steps[number], nodes.len());
            nodes.push(nodes[step.parent as usize]);
            let Node { state, step: last } = &mut nodes[child];
            state.groups[usize::from(last.blank)] = state.groups[usize::from(step.blank)];
            *last = step;
            for (view, probe) in self.probes[number].iter().enumerate() {
                let group = usize::from(probe.group) % GROUPS;
                state.placements[view][group] = probe.placement;
                state.distances[view][group] = probe.distance;
                state.sums[view] = probe.sum;
            }
        }
    }
}
