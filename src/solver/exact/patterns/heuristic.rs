//! The highest sum of some partitions, kept up to date as tiles slide.
//!
//! A step changes the distance of each group that has its tile. It can only be cut off by a *tight*
//! group: one in a partition that has no step to spare. So those are looked up first, and most steps
//! are dropped after a lookup or two however many partitions there are.

use std::array;
use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::catalogue::{Catalogue, GroupView};
use super::state::{GroupSet, PartitionSet, Placements, Probe, Trial};
use crate::puzzle::Metric;
use crate::solver::exact::branching::Edge;
use crate::solver::exact::depth_first::{Heuristic, Node};
use crate::solver::tables::{MAX_CELLS, PatternDatabase, members};

/// The heuristic for at most so many groups and partitions.
#[derive(Clone)]
pub struct Patterns<'a, const GROUPS: usize, const PARTITIONS: usize> {
    groups: [GroupView<'a>; GROUPS],
    /// The groups of each tile, and those of each value of each byte of a set of partitions.
    of_tile: [GroupSet; MAX_CELLS],
    of_partitions: [[GroupSet; 256]; 2],
    /// For each group, what its fall and its rise add to each partition's sum.
    changes: [[[i16; PARTITIONS]; 2]; GROUPS],
    start: Placements<GROUPS, PARTITIONS>,
    /// For the steps in hand: their trials, the numbers of those that are not cut, and their lookups.
    trials: Vec<Trial>,
    hopeful: Vec<u16>,
    probes: Vec<Probe>,
    level: Level,
}

impl<'a, const GROUPS: usize, const PARTITIONS: usize> Patterns<'a, GROUPS, PARTITIONS> {
    pub fn new(catalogue: Catalogue<'a>) -> Self {
        let Catalogue { groups, partitions } = &catalogue;
        // No tile is in the groups that only fill up the array.
        let padded: [GroupView; GROUPS] = array::from_fn(|it| groups[it % groups.len()]);
        let mut of_tile = [0; MAX_CELLS];
        for (number, group) in groups.iter().enumerate() {
            members(group.tiles).for_each(|tile| of_tile[tile] |= 1 << number);
        }
        let (mut of_partitions, mut sums) = ([[0; 256]; 2], [0; PARTITIONS]);
        let mut changes = [[[0; PARTITIONS]; 2]; GROUPS];
        for (partition, numbers) in partitions.iter().enumerate() {
            for &number in numbers {
                for byte in (0..256).filter(|byte| byte >> (partition % 8) & 1 == 1) {
                    of_partitions[partition / 8][byte] |= 1 << number;
                }
                sums[partition] += i16::from(groups[number].distance);
                (changes[number][0][partition], changes[number][1][partition]) = (-1, 1);
            }
        }
        Self {
            start: Placements {
                placements: padded.map(|it| it.placement),
                distances: padded.map(|it| it.distance),
                sums,
                live: PartitionSet::MAX >> (PartitionSet::BITS as usize - partitions.len()),
                tiles: array::from_fn(|cell| cell as u8),
            },
            groups: padded,
            of_tile,
            of_partitions,
            changes,
            probes: Vec::new(),
            trials: Vec::new(),
            hopeful: Vec::new(),
            level: Level::new(),
        }
    }

    /// Starts the trial of each step.
    #[inline(always)]
    fn begin(
        &mut self,
        simd: impl Simd,
        nodes: &[Node<Placements<GROUPS, PARTITIONS>>],
        steps: &[Edge],
        allowance: i16,
    ) {
        let [low, high] = &self.of_partitions;
        let groups_of =
            |set: PartitionSet| low[usize::from(set % 256)] | high[usize::from(set / 256)];
        for (step, trial) in steps.iter().zip(&mut self.trials) {
            let state = &nodes[step.parent as usize].state;
            let (tight, mut live) = (state.at_least(simd, allowance), state.live);
            let mut groups = self.of_tile[usize::from(state.tiles[usize::from(step.blank)])];
            if PARTITIONS > 2 {
                // Once a partition is tight, the tree below is so small that one with more than two
                // steps to spare will hardly cut any of it.
                live = select_unpredictable(tight == 0, live, state.at_least(simd, allowance - 2));
                groups &= groups_of(live);
            }
            trial.groups = [groups & groups_of(tight), groups & !groups_of(tight)];
            (trial.live, trial.is_cut) = (live, false);
        }
        self.hopeful.clear();
        self.hopeful.extend(0..steps.len() as u16);
    }

    /// Lists a probe for each tight group (kind 0) or each other one (kind 1) of the hopeful steps,
    /// after so many probes. Returns how many there are then.
    #[inline(always)]
    fn list(&mut self, kind: usize, mut count: usize) -> usize {
        let (trials, probes) = (&self.trials[..], &mut self.probes[..]);
        for &step in &self.hopeful {
            let mut groups = trials[usize::from(step)].groups[kind];
            loop {
                // Writing a few too many spares a branch that the processor could not predict.
                for _ in 0..PARTITIONS.min(2 + 3 * kind) {
                    (probes[count].step, probes[count].group) =
                        (step, groups.trailing_zeros() as u8);
                    count += usize::from(groups != 0);
                    groups &= groups.wrapping_sub(1);
                }
                if groups == 0 {
                    break;
                }
            }
        }
        count
    }

    /// Carries out some probes. Each loop asks for all that the next will read, so that they wait
    /// for memory only once.
    #[inline(always)]
    fn look_up(
        &mut self,
        nodes: &[Node<Placements<GROUPS, PARTITIONS>>],
        steps: &[Edge],
        probes: Range<usize>,
    ) {
        let (groups, probes) = (&self.groups, &mut self.probes[probes]);
        for probe in &mut *probes {
            let (step, number) = (&steps[usize::from(probe.step)], usize::from(probe.group));
            let (group, Node { state, edge: last }) =
                (&groups[number], &nodes[step.parent as usize]);
            let (placement, blank) =
                group.slide(state.placements[number], step.blank as u8, last.blank as u8);
            (probe.placement, probe.distance) = (placement, state.distances[number]);
            probe.address = group.table.index.address(placement, blank);
            group.table.directory.prefetch(probe.address);
        }
        for probe in &mut *probes {
            let table = &groups[usize::from(probe.group)].table;
            probe.entry = table.directory.entry(probe.address) as u32;
            table.prefetch(probe.entry as usize);
        }
        for probe in probes {
            let bit = groups[usize::from(probe.group)]
                .table
                .bit(probe.entry as usize);
            probe.rises = PatternDatabase::rises(bit, probe.distance);
        }
    }

    /// Drops the steps that raise a tight group, and the probes of those. Returns how many of the
    /// `count` probes are left.
    #[inline(always)]
    fn sift(&mut self, count: usize) -> usize {
        let (trials, probes) = (&mut self.trials[..], &mut self.probes[..count]);
        for probe in &*probes {
            trials[usize::from(probe.step)].is_cut |= probe.rises;
        }
        let is_hopeful = |step: u16| !trials[usize::from(step)].is_cut;
        let hopeful = keep(&mut self.hopeful, |&step| is_hopeful(step));
        self.hopeful.truncate(hopeful);
        keep(probes, |probe| is_hopeful(probe.step))
    }

    /// Appends a node for each hopeful step, and enters so many probes in them.
    #[inline(always)]
    fn finish(
        &mut self,
        nodes: &mut Vec<Node<Placements<GROUPS, PARTITIONS>>>,
        steps: &[Edge],
        count: usize,
    ) {
        let (trials, changes) = (&mut self.trials[..], &self.changes);
        for number in self.hopeful.iter().map(|&it| usize::from(it)) {
            let (step, child) = (steps[number], nodes.len());
            nodes.push(nodes[step.parent as usize]);
            let Node { state, edge: last } = &mut nodes[child];
            state.tiles[usize::from(last.blank)] = state.tiles[usize::from(step.blank)];
            (state.live, *last) = (trials[number].live, step);
            trials[number].node = child as u32;
        }
        let nodes = &mut nodes[..];
        for probe in &self.probes[..count] {
            let state = &mut nodes[trials[usize::from(probe.step)].node as usize].state;
            let (group, rises) = (usize::from(probe.group), u8::from(probe.rises));
            state.placements[group] = probe.placement;
            state.distances[group] = probe.distance.wrapping_add(2 * rises).wrapping_sub(1);
            let change = changes[group][usize::from(rises)];
            state.sums = array::from_fn(|it| state.sums[it].wrapping_add(change[it]));
        }
    }
}

/// Moves the wanted items to the front, with no branch on which they are, and returns their number.
#[inline(always)]
fn keep<T: Copy>(items: &mut [T], is_wanted: impl Fn(&T) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(is_wanted(&item));
    }
    kept
}

impl<const GROUPS: usize, const PARTITIONS: usize> Heuristic for Patterns<'_, GROUPS, PARTITIONS> {
    type State = Placements<GROUPS, PARTITIONS>;

    const METRIC: Metric = Metric::Steps;
    const WIDTH: usize = if PARTITIONS > 2 { 64 } else { 48 };
    // Many partitions serve only long searches. Their entries stay cached best in large tasks.
    const TASKS: Option<u64> = if PARTITIONS > 2 { Some(512) } else { None };

    fn start(&self) -> (Self::State, usize) {
        (
            self.start,
            self.start.sums.into_iter().fold(0, i16::max) as usize,
        )
    }

    fn expand(&mut self, nodes: &mut Vec<Node<Self::State>>, steps: &[Edge], allowance: usize) {
        if self.trials.len() < steps.len() {
            self.trials.resize(steps.len(), Trial::default());
            // No tile is in more groups than there are partitions.
            self.probes
                .resize(steps.len() * PARTITIONS + 1, Probe::default());
        }
        let (allowance, level) = (i16::try_from(allowance).unwrap_or(i16::MAX), self.level);
        // This is for the instructions that count and shift bits, as much as for the vectors.
        dispatch!(level, simd => {
            self.begin(simd, nodes, steps, allowance);
            let tight = self.list(0, 0);
            self.look_up(nodes, steps, 0..tight);
            let kept = self.sift(tight);
            let all = self.list(1, kept);
            self.look_up(nodes, steps, kept..all);
            self.finish(nodes, steps, all);
        });
    }
}
