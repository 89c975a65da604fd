//! The heuristic that adds up pattern tables, and takes the higher sum of its partitions.

use super::branching::Edge;
use super::depth_first::{Heuristic, Node};
use crate::puzzle::{Board, Metric};
use crate::solver::tables::{
    Family, MAX_CELLS, Order, Partitions, PatternDatabase, Placement, Relabelling, members,
};

/// The most groups in a partition. A cell's byte names its group in each partition by two bits.
const GROUPS: usize = 4;

#[derive(Clone)]
pub struct Patterns<'a, const PARTITIONS: usize> {
    /// For each partition and group, its table and where that has each of the board's cells.
    lookups: [Vec<(PatternDatabase<'a>, Relabelling)>; PARTITIONS],
    start: Placements<PARTITIONS>,
    /// For each of the steps in hand, what each partition says about it.
    probes: Vec<[Probe; PARTITIONS]>,
    /// The steps in hand that no partition has ruled out yet.
    hopeful: Vec<u16>,
}

/// A board, as the tables see it.
#[derive(Clone, Copy)]
pub struct Placements<const PARTITIONS: usize> {
    placements: [[Placement; GROUPS]; PARTITIONS],
    distances: [[u8; GROUPS]; PARTITIONS],
    sums: [u8; PARTITIONS],
    /// For each cell, its tile's group in each partition.
    groups: [u8; MAX_CELLS],
}

/// What one step does to the one group of a partition whose tile it slides.
#[derive(Clone, Copy, Default)]
struct Probe {
    placement: Placement,
    entry: usize,
    group: u8,
    distance: u8,
    sum: u8,
}

impl<'a, const PARTITIONS: usize> Patterns<'a, PARTITIONS> {
    /// `tables` must be those of the goal's family, and have `PARTITIONS` partitions.
    pub fn new(board: &Board, goal: &Board, tables: &'a Partitions, words: &'a [u64]) -> Self {
        let (_, upright) = Family::of(goal, Metric::Steps).expect("the goal has tables");
        let (upright, cells) = (upright.map(), board.size().cells());
        let mut start = Placements {
            placements: [Default::default(); PARTITIONS],
            distances: [Default::default(); PARTITIONS],
            sums: [0; PARTITIONS],
            groups: Default::default(),
        };
        let mut lookups = [const { Vec::new() }; PARTITIONS];
        for (partition, groups) in tables.groups.iter().enumerate() {
            for (number, group) in groups.iter().enumerate() {
                let table = tables.table(group, words);
                let map = upright.map(|cell| group.turn[usize::from(cell)]);
                let (mut filled, mut tiles) = (0, [0; MAX_CELLS]);
                for home in (0..cells).filter(|&home| group.cells >> upright[home] & 1 == 1) {
                    let cell = board.place(goal.cells()[home]);
                    start.groups[cell] |= (number << (2 * partition)) as u8;
                    filled |= 1 << map[cell];
                    let earlier = group.pattern.cells & ((1 << map[home]) - 1);
                    tiles[usize::from(map[cell])] = earlier.count_ones() as usize;
                }
                let placement = Placement {
                    cells: filled,
                    order: Order::new(members(filled).map(|cell| tiles[cell])),
                };
                let distance = table.distance(placement, map[board.place(0)].into());
                start.placements[partition][number] = placement;
                start.distances[partition][number] = distance;
                start.sums[partition] = start.sums[partition].saturating_add(distance);
                lookups[partition].push((table, map));
            }
        }
        Self {
            lookups,
            start,
            probes: Vec::new(),
            hopeful: Vec::new(),
        }
    }

    /// Drops the hopeful steps that one partition puts beyond the allowance.
    fn sift(
        &mut self,
        partition: usize,
        nodes: &[Node<Placements<PARTITIONS>>],
        steps: &[Edge],
        allowance: usize,
    ) {
        let (probes, hopeful) = (&mut self.probes[..], &mut self.hopeful[..]);
        let lookups = &self.lookups[partition][..];
        for number in hopeful.iter().map(|&it| usize::from(it)) {
            let step = steps[number];
            let Node { state, edge: last } = &nodes[step.parent as usize];
            let (from, to) = (usize::from(step.blank), usize::from(last.blank));
            let group = usize::from(state.groups[from] >> (2 * partition)) % GROUPS;
            let (table, map) = &lookups[group];
            let before = state.placements[partition][group];
            let (placement, entry) = table.index.slide(before, map[from].into(), map[to].into());
            table.prefetch(entry);
            probes[number][partition] = Probe {
                placement,
                entry,
                group: group as u8,
                distance: state.distances[partition][group],
                sum: state.sums[partition],
            };
        }
        // By now the first entries have arrived from memory, and the rest are on their way.
        let mut kept = 0;
        for at in 0..hopeful.len() {
            let probe = &mut probes[usize::from(hopeful[at])][partition];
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

impl<const PARTITIONS: usize> Heuristic for Patterns<'_, PARTITIONS> {
    type State = Placements<PARTITIONS>;

    const METRIC: Metric = Metric::Steps;
    const WIDTH: usize = 48;

    fn start(&self) -> (Self::State, usize) {
        (
            self.start,
            self.start.sums.into_iter().fold(0, u8::max).into(),
        )
    }

    fn expand(
        &mut self,
        nodes: &mut Vec<Node<Placements<PARTITIONS>>>,
        steps: &[Edge],
        allowance: usize,
    ) {
        self.hopeful.clear();
        self.hopeful.extend(0..steps.len() as u16);
        if self.probes.len() < steps.len() {
            self.probes
                .resize(steps.len(), [Probe::default(); PARTITIONS]);
        }
        for partition in 0..PARTITIONS {
            self.sift(partition, nodes, steps, allowance);
        }
        for number in self.hopeful.iter().map(|&it| usize::from(it)) {
            let (step, child) = (steps[number], nodes.len());
            nodes.push(nodes[step.parent as usize]);
            let Node { state, edge: last } = &mut nodes[child];
            state.groups[usize::from(last.blank)] = state.groups[usize::from(step.blank)];
            *last = step;
            for (partition, probe) in self.probes[number].iter().enumerate() {
                let group = usize::from(probe.group) % GROUPS;
                state.placements[partition][group] = probe.placement;
                state.distances[partition][group] = probe.distance;
                state.sums[partition] = probe.sum;
            }
        }
    }
}
