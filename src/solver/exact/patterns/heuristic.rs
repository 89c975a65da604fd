//! The highest sum of some partitions, kept up to date as tiles slide.
//!
//! A step changes the distance of each group that has its tile. It can only be cut off by a *tight*
//! group: one in a partition that has no step to spare. So those are looked up first, and most steps
//! are dropped after a lookup or two however many partitions there are.

use std::hint::select_unpredictable;
use std::sync::Arc;
use std::{array, iter};

use fearless_simd::{Level, Simd, dispatch};

use super::catalogue::{Catalogue, GroupView};
use super::lookups::Lookups;
use super::slides::{Placements, Slides};
use super::state::{Appraisal, GroupSet, LowBits, PartitionSet, SLACK, TIGHT, Trial};
use crate::puzzle::Metric;
use crate::solver::exact::branching::Edge;
use crate::solver::exact::depth_first::{Heuristic, Node};
use crate::solver::tables::{MAX_CELLS, members};

/// The heuristic for at most so many groups and partitions.
#[derive(Clone)]
pub struct Patterns<'a, const GROUPS: usize, const PARTITIONS: usize> {
    groups: [GroupView<'a>; GROUPS],
    slides: Arc<Slides<GROUPS>>,
    /// The groups of each tile, of each partition, and of each value of each byte of a set of those.
    of_tile: [GroupSet; MAX_CELLS],
    of_partition: [GroupSet; PARTITIONS],
    of_bytes: [[GroupSet; 256]; 2],
    start: Appraisal<GROUPS, PARTITIONS>,
    /// For the steps in hand: their trials, the numbers of those that are not cut, and their lookups.
    trials: Vec<Trial<GROUPS>>,
    hopeful: Vec<u16>,
    lookups: Lookups,
    level: Level,
}

impl<'a, const GROUPS: usize, const PARTITIONS: usize> Patterns<'a, GROUPS, PARTITIONS> {
    pub fn new(catalogue: &Catalogue<'a>) -> Self {
        let Catalogue {
            groups, partitions, ..
        } = catalogue;
        // No tile is in the groups that only fill up the array.
        let padded: [GroupView; GROUPS] = array::from_fn(|it| groups[it % groups.len()]);
        let (mut of_tile, mut distances) = ([0; MAX_CELLS], LowBits::default());
        for (number, group) in groups.iter().enumerate() {
            members(group.tiles).for_each(|tile| of_tile[tile] |= 1 << number);
            distances.ones |= GroupSet::from(group.distance & 1) << number;
            distances.twos |= GroupSet::from(group.distance >> 1 & 1) << number;
        }
        let (mut of_partition, mut of_bytes) = ([0; PARTITIONS], [[0; 256]; 2]);
        let mut sums = [0; PARTITIONS];
        for (partition, sum) in catalogue.sums(|it| groups[it].distance).enumerate() {
            let set = partitions[partition].iter().map(|it| 1 << it).sum();
            (of_partition[partition], sums[partition]) = (set, sum as i16);
            // The bytes whose highest bit is this partition's are those before them, with it added.
            let (without, with) = of_bytes[partition / 8].split_at_mut(1 << (partition % 8));
            iter::zip(with, without).for_each(|(with, without)| *with = *without | set);
        }
        Self {
            start: Appraisal {
                placements: Placements::new(&padded),
                sums,
                distances,
                live: PartitionSet::MAX >> (PartitionSet::BITS as usize - partitions.len()),
                tiles: array::from_fn(|cell| cell as u8),
            },
            groups: padded,
            slides: Slides::new(catalogue),
            of_tile,
            of_partition,
            of_bytes,
            lookups: Lookups::default(),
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
        nodes: &[Node<Appraisal<GROUPS, PARTITIONS>>],
        steps: &[Edge],
        allowance: i16,
    ) {
        let (slides, [low, high]) = (&*self.slides, &self.of_bytes);
        let groups_of =
            |set: PartitionSet| low[usize::from(set % 256)] | high[usize::from(set / 256)];
        for (step, trial) in steps.iter().zip(&mut self.trials) {
            let Node { state, edge: last } = &nodes[step.parent as usize];
            let (tight, mut live) = (state.at_least(simd, allowance), state.live);
            let mut groups = self.of_tile[usize::from(state.tiles[usize::from(step.blank)])];
            if PARTITIONS > 2 {
                // Once a partition is tight, the tree below is so small that one with more than two
                // steps to spare will hardly cut any of it.
                live = select_unpredictable(tight == 0, live, state.at_least(simd, allowance - 2));
                groups &= groups_of(live);
            }
            let slide = ([step.blank.into(), last.blank.into()], step.mv.direction());
            slides.slide(
                (&state.placements, &state.tiles),
                slide,
                &mut trial.placements,
            );
            trial.groups = [groups & groups_of(tight), groups & !groups_of(tight)];
            (trial.before, trial.entries) = (state.distances, 0);
            (trial.live, trial.blank) = (live, step.blank as u8);
        }
        self.hopeful.clear();
        self.hopeful.extend(0..steps.len() as u16);
    }

    /// Drops the steps that raise a tight group, with no branch on which they are.
    #[inline(always)]
    fn sift(&mut self, steps: usize) {
        let (hopeful, mut kept) = (&mut self.hopeful[..], 0);
        for (step, trial) in (0..).zip(&self.trials[..steps]) {
            hopeful[kept] = step;
            kept += usize::from(trial.rises(trial.groups[TIGHT]) == 0);
        }
        self.hopeful.truncate(kept);
    }

    /// Appends a node for each hopeful step.
    #[inline(always)]
    fn finish(&self, nodes: &mut Vec<Node<Appraisal<GROUPS, PARTITIONS>>>, steps: &[Edge]) {
        for number in self.hopeful.iter().map(|&it| usize::from(it)) {
            let (edge, trial) = (steps[number], &self.trials[number]);
            let Node { state, edge: last } = &nodes[edge.parent as usize];
            // The tile is in just one group of each partition.
            let rises = trial.rises(trial.groups[SLACK]);
            let change = |it: usize| {
                if rises & self.of_partition[it] == 0 {
                    -1
                } else {
                    1
                }
            };
            let (to, tile) = (
                usize::from(last.blank),
                state.tiles[usize::from(edge.blank)],
            );
            let state = Appraisal {
                placements: trial.placements,
                sums: array::from_fn(|it| state.sums[it].wrapping_add(change(it))),
                distances: trial.after(),
                live: trial.live,
                tiles: state.tiles,
            };
            nodes.push_mut(Node { state, edge }).state.tiles[to] = tile;
        }
    }
}

impl<const GROUPS: usize, const PARTITIONS: usize> Heuristic for Patterns<'_, GROUPS, PARTITIONS> {
    type State = Appraisal<GROUPS, PARTITIONS>;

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
            self.trials.resize(steps.len(), Trial::EMPTY);
            self.lookups.make_room(steps.len() * GROUPS);
        }
        let (allowance, level) = (i16::try_from(allowance).unwrap_or(i16::MAX), self.level);
        dispatch!(level, simd => {
            self.begin(simd, nodes, steps, allowance);
            self.lookups.run(&self.groups, &mut self.trials, &self.hopeful, TIGHT);
            self.sift(steps.len());
            self.lookups.run(&self.groups, &mut self.trials, &self.hopeful, SLACK);
            self.finish(nodes, steps);
        });
    }
}
