//! The heuristic for steps that reads tables: additive pattern databases (Korf and Felner, 2002).
//! It is the highest sum of several partitions, updated incrementally as tiles slide.
//!
//! A step changes the distance of each group that has its tile. It can only be pruned by a *tight*
//! group: one in a partition that has no step to spare. So those are looked up first, and most
//! steps are dropped after a lookup or two, however many partitions there are.

use std::hint::select_unpredictable;
use std::sync::Arc;
use std::{array, iter};

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, i16x16};

use super::partitions::{BoardPatterns, GroupView};
use crate::puzzle::{Direction, Metric, Pos, Size};
use crate::solver::ida::{Edge, Heuristic, Node};
use crate::solver::pdb::{CellSet, MAX_CELLS, Order, members};

/// The heuristic, for at most `GROUPS` groups and `PARTITIONS` partitions.
#[derive(Clone)]
pub struct AdditivePdb<'a, const GROUPS: usize, const PARTITIONS: usize> {
    groups: [GroupView<'a>; GROUPS],
    slides: Arc<Slides<GROUPS>>,
    /// The groups of each tile, of each partition, and of each value of each byte of a set of
    /// those.
    of_tile: [GroupSet; 256],
    of_partition: [GroupSet; PARTITIONS],
    of_bytes: [[GroupSet; 256]; 2],
    partitions: PartitionSet,
    /// The boards of the nodes, in their order. They are too large to move, so those that were
    /// pruned stay between the others.
    states: Vec<PatternState<GROUPS, PARTITIONS>>,
    /// The steps being expanded, the numbers of those not yet pruned, and their lookups.
    steps: Vec<PendingStep>,
    survivors: Vec<u16>,
    lookups: Lookups,
    level: Level,
}

impl<'a, const GROUPS: usize, const PARTITIONS: usize> AdditivePdb<'a, GROUPS, PARTITIONS> {
    pub fn new(patterns: &BoardPatterns<'a>) -> Self {
        let BoardPatterns {
            groups, partitions, ..
        } = patterns;
        // No tile is in the groups that only pad the array.
        let padded: [GroupView; GROUPS] = array::from_fn(|it| groups[it % groups.len()]);
        let (mut of_tile, mut distances) = ([0; 256], LowBits::default());
        for (number, group) in groups.iter().enumerate() {
            members(group.tiles).for_each(|tile| of_tile[tile] |= 1 << number);
            distances.ones |= GroupSet::from(group.distance & 1) << number;
            distances.twos |= GroupSet::from(group.distance >> 1 & 1) << number;
        }
        let (mut of_partition, mut of_bytes) = ([0; PARTITIONS], [[0; 256]; 2]);
        let mut sums = [0; PARTITIONS];
        for (partition, sum) in patterns.sums(|it| groups[it].distance).enumerate() {
            let set = partitions[partition].iter().map(|it| 1 << it).sum();
            (of_partition[partition], sums[partition]) = (set, sum as i16);
            // The bytes whose highest bit is this partition's are those before them, with it added.
            let (without, with) = of_bytes[partition / 8].split_at_mut(1 << (partition % 8));
            iter::zip(with, without).for_each(|(with, without)| *with = *without | set);
        }
        Self {
            states: vec![PatternState {
                placements: Placements::new(&padded),
                sums,
                distances,
                live: 0,
                groups: [0; 2],
                tiles: array::from_fn(|cell| cell as u8),
            }],
            partitions: PartitionSet::MAX >> (PartitionSet::BITS as usize - partitions.len()),
            groups: padded,
            slides: Slides::new(patterns),
            of_tile,
            of_partition,
            of_bytes,
            lookups: Lookups::default(),
            steps: Vec::new(),
            survivors: Vec::new(),
            level: Level::new(),
        }
    }

    /// Makes each step, puts its placements from `first` on, and asks for its tight groups.
    #[inline(always)]
    fn begin(&mut self, nodes: &[Node<u32>], edges: &[Edge], first: usize) {
        let (parents, children) = self.states.split_at_mut(first);
        let (slides, mut wanted) = (&*self.slides, self.lookups.list());
        let steps = iter::zip(&mut self.steps, children);
        for (number, (edge, (step, child))) in iter::zip(edges, steps).enumerate() {
            let Node { state, edge: last } = &nodes[edge.parent as usize];
            let state = &parents[*state as usize];
            slides.slide(
                (&state.placements, &state.tiles),
                ([edge.blank.into(), last.blank.into()], edge.mv.direction()),
                &mut child.placements,
            );
            let groups = self.of_tile[usize::from(state.tiles[usize::from(edge.blank)])];
            *step = PendingStep {
                groups: state.groups.map(|it| it & groups),
                // Adding one flips bit 1 of a number exactly when it is odd.
                rises: !(state.distances.twos ^ state.distances.ones),
                blank: edge.blank as u8,
            };
            wanted.add::<GROUPS>(number, step.groups[TIGHT]);
        }
        self.lookups.count = wanted.count;
    }

    /// Drops the steps that raise a tight group's distance, and asks for the others' slack groups.
    #[inline(always)]
    fn prune(&mut self, count: usize) {
        self.survivors.resize(count, 0);
        let (survivors, mut kept) = (&mut self.survivors[..], 0);
        for (number, step) in (0..).zip(&self.steps[..count]) {
            survivors[kept] = number;
            kept += usize::from(step.rises & step.groups[TIGHT] == 0);
        }
        self.survivors.truncate(kept);
        let mut wanted = self.lookups.list();
        for number in self.survivors.iter().map(|&it| usize::from(it)) {
            wanted.add::<GROUPS>(number, self.steps[number].groups[SLACK]);
        }
        self.lookups.count = wanted.count;
    }

    /// Completes the board of each step that was not pruned, and appends its node.
    #[inline(always)]
    fn finish(
        &mut self,
        simd: impl Simd,
        nodes: &mut Vec<Node<u32>>,
        edges: &[Edge],
        (first, allowance): (usize, i16),
    ) {
        let (parents, children) = self.states.split_at_mut(first);
        for number in self.survivors.iter().map(|&it| usize::from(it)) {
            let (edge, step, child) = (edges[number], &self.steps[number], &mut children[number]);
            let Node { state, edge: last } = nodes[edge.parent as usize];
            let parent = &parents[state as usize];
            // The tile is in just one group of each partition.
            let rises = step.rises & step.groups[SLACK];
            let change = |it: usize| 2 * i16::from(rises & self.of_partition[it] != 0) - 1;
            child.sums = array::from_fn(|it| parent.sums[it].wrapping_add(change(it)));
            let (groups, before) = (step.groups[TIGHT] | step.groups[SLACK], parent.distances);
            child.distances = LowBits {
                ones: before.ones ^ groups,
                twos: before.twos ^ groups & !(before.ones ^ rises),
            };
            child.tiles = parent.tiles;
            child.tiles[usize::from(last.blank)] = parent.tiles[usize::from(edge.blank)];
            child.watch(simd, parent.live, allowance - 1, &self.of_bytes);
            let state = (first + number) as u32;
            nodes.push(Node { state, edge });
        }
    }
}

impl<const GROUPS: usize, const PARTITIONS: usize> Heuristic
    for AdditivePdb<'_, GROUPS, PARTITIONS>
{
    /// Where in `states` the board is.
    type State = u32;

    const METRIC: Metric = Metric::Steps;
    const WIDTH: usize = 96;
    // Many partitions serve only long searches. Their entries stay cached best in large tasks.
    const TASKS: Option<u64> = if PARTITIONS > 4 { Some(512) } else { None };

    fn start(&self) -> (u32, usize) {
        (
            0,
            self.states[0].sums.into_iter().fold(0, i16::max) as usize,
        )
    }

    fn expand(&mut self, nodes: &mut Vec<Node<u32>>, edges: &[Edge], allowance: usize) {
        let (first, count) = (
            nodes.last().map_or(0, |it| it.state as usize) + 1,
            edges.len(),
        );
        if self.states.len() < first + count {
            self.states.resize(first + count, self.states[0]);
        }
        if self.steps.len() < count {
            self.steps.resize(count, PendingStep::default());
            self.lookups.make_room(count * GROUPS);
        }
        let (allowance, level) = (i16::try_from(allowance).unwrap_or(i16::MAX), self.level);
        dispatch!(level, simd => {
            if first == 1 {
                self.states[0].watch(simd, self.partitions, allowance, &self.of_bytes);
            }
            self.begin(nodes, edges, first);
            self.lookups.run(&self.groups, &self.states[first..], &mut self.steps[..count]);
            self.prune(count);
            self.lookups.run(&self.groups, &self.states[first..], &mut self.steps[..count]);
            self.finish(simd, nodes, edges, (first, allowance));
        });
    }
}

/// One bit for each group.
type GroupSet = u32;
/// One bit for each partition.
type PartitionSet = u16;

/// The two kinds of a board's groups. Only a tight one can prune a step.
const TIGHT: usize = 0;
const SLACK: usize = 1;

/// A board, as the tables see it.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct PatternState<const GROUPS: usize, const PARTITIONS: usize> {
    placements: Placements<GROUPS>,
    sums: [i16; PARTITIONS],
    distances: LowBits,
    /// The partitions that are still kept up to date, and their tight and slack groups.
    groups: [GroupSet; 2],
    live: PartitionSet,
    tiles: [u8; MAX_CELLS],
}

/// The last two bits of each group's distance, which is all that it takes to read the next.
#[derive(Clone, Copy, Default)]
struct LowBits {
    ones: GroupSet,
    twos: GroupSet,
}

/// What is known about a step while it is being looked up.
#[derive(Clone, Copy, Default)]
struct PendingStep {
    /// The tight and the slack groups of its tile.
    groups: [GroupSet; 2],
    /// Of the groups that have been read, those whose distance it raises.
    rises: GroupSet,
    blank: u8,
}

impl<const GROUPS: usize, const PARTITIONS: usize> PatternState<GROUPS, PARTITIONS> {
    /// Makes ready for steps after which no sum may be above `allowance`.
    #[inline(always)]
    fn watch(
        &mut self,
        simd: impl Simd,
        mut live: PartitionSet,
        allowance: i16,
        [low, high]: &[[GroupSet; 256]; 2],
    ) {
        let groups_of =
            |set: PartitionSet| low[usize::from(set % 256)] | high[usize::from(set / 256)];
        let tight = self.at_least(simd, allowance) & live;
        if PARTITIONS > 2 {
            // Once a partition is tight, the tree below is so small that one with more than two
            // steps to spare will hardly prune any of it.
            live &= select_unpredictable(tight == 0, live, self.at_least(simd, allowance - 2));
        }
        self.live = live;
        self.groups = [groups_of(tight), groups_of(live) & !groups_of(tight)];
    }

    /// The partitions whose sum is at least `least`.
    #[inline(always)]
    fn at_least(&self, simd: impl Simd, least: i16) -> PartitionSet {
        if let Some(&sums) = self.sums.first_chunk::<16>() {
            let high = i16x16::simd_from(simd, sums).simd_ge(least);
            return high.to_bitmask() as PartitionSet;
        }
        let bit = |it: usize| PartitionSet::from(self.sums[it] >= least) << it;
        (0..PARTITIONS).fold(0, |set, it| set | bit(it))
    }
}

/// For each value of a byte, the numbers of its set bits.
static SET_BITS: [[u16; 8]; 256] = {
    let (mut bits, mut at) = ([[0; 8]; 256], 0);
    while at < 8 * 256 {
        let (byte, bit): (usize, usize) = (at / 8, at % 8);
        let earlier = byte % (1 << bit);
        // A bit that is not set is overwritten by the next that is.
        bits[byte][earlier.count_ones() as usize] = bit as u16;
        at += 1;
    }
    bits
};

/// A lookup's number is its step's number times this, plus its group's.
const STRIDE: usize = GroupSet::BITS as usize;

/// Reads the tables for many steps at once. Each loop prefetches all that the next will read, so
/// that they wait for memory only once.
#[derive(Clone, Default)]
struct Lookups {
    wanted: Vec<u16>,
    count: usize,
    /// For each, first the number of its row in the directory and then that of its entry.
    places: Vec<u32>,
}

/// The lookups that are being asked for.
struct LookupList<'a> {
    wanted: &'a mut [u16],
    count: usize,
}

impl LookupList<'_> {
    #[inline(always)]
    fn add<const GROUPS: usize>(&mut self, step: usize, groups: GroupSet) {
        let (room, mut added) = (&mut self.wanted[self.count..][..STRIDE], 0);
        for (at, &byte) in groups.to_le_bytes()[..GROUPS / 8].iter().enumerate() {
            // Writing all eight avoids a branch that the processor could not predict.
            let first = (step * STRIDE + 8 * at) as u16;
            let numbers = SET_BITS[usize::from(byte)].map(|bit| first + bit);
            room[added..added + 8].copy_from_slice(&numbers);
            added += byte.count_ones() as usize;
        }
        self.count += added;
    }
}

impl Lookups {
    fn make_room(&mut self, count: usize) {
        self.wanted.resize(count + STRIDE, 0);
        self.places.resize(count, 0);
    }

    #[inline(always)]
    fn list(&mut self) -> LookupList<'_> {
        let wanted = &mut self.wanted[..];
        LookupList { wanted, count: 0 }
    }

    /// Reads what was asked for. `states` are the boards after the steps.
    #[inline(always)]
    fn run<const GROUPS: usize, const PARTITIONS: usize>(
        &mut self,
        groups: &[GroupView; GROUPS],
        states: &[PatternState<GROUPS, PARTITIONS>],
        steps: &mut [PendingStep],
    ) {
        let split = |&it: &u16| {
            (
                usize::from(it) / STRIDE,
                usize::from(it) % STRIDE % GROUPS.next_power_of_two(),
            )
        };
        let wanted = self.wanted[..self.count].iter().map(split);
        let (places, states) = (&mut self.places[..self.count], &states[..steps.len()]);
        for ((step, group), place) in wanted.clone().zip(&mut *places) {
            let directory = &groups[group].table.directory;
            let row = directory.row(states[step].placements.cells[group]);
            directory.prefetch(row);
            *place = row as u32;
        }
        for ((step, group), place) in wanted.clone().zip(&mut *places) {
            let GroupView { table, map, .. } = &groups[group];
            let blank = map[usize::from(steps[step].blank)];
            let rank = states[step].placements.ranks[group];
            let entry = table
                .directory
                .entry(*place as usize, blank.into(), rank.into());
            table.prefetch(entry);
            *place = entry as u32;
        }
        for ((step, group), &mut entry) in wanted.zip(places) {
            steps[step].rises ^= GroupSet::from(groups[group].table.bit(entry as usize)) << group;
        }
    }
}

/// No table has more than five columns.
const MAX_PASSED: usize = 4;

/// Where the tiles of each group are.
#[derive(Clone, Copy)]
#[repr(C)]
struct Placements<const GROUPS: usize> {
    cells: [CellSet; GROUPS],
    ranks: [u16; GROUPS],
}

/// What a step does to the placements of all groups at once, in a few vector instructions.
///
/// A slide changes two bits of a group's cells. It changes the rank too if, as the table has the
/// board turned, it is vertical: the tile then passes the cells between in reading order. A table
/// reads those lines either forwards or backwards, so there are two such sets of cells.
#[repr(C, align(64))]
struct Slides<const GROUPS: usize> {
    /// For each cell, its bit in each group's cells.
    bits: [[CellSet; GROUPS]; MAX_CELLS],
    /// For each tile, all ones in the groups that have it.
    masks: [[CellSet; GROUPS]; MAX_CELLS],
    /// For each cell and direction, the two sets of cells that a tile from there may pass.
    passed: [[[[u8; MAX_PASSED]; 2]; 4]; MAX_CELLS],
    /// For each direction and set: 1 in the groups where it passes them forwards, and -1 backwards.
    signs: [[[u16; GROUPS]; 2]; 4],
    /// For each tile and other, what each group's rank gains when it passes that one forwards.
    gains: [[[u16; GROUPS]; MAX_CELLS]; MAX_CELLS],
}

impl<const GROUPS: usize> Placements<GROUPS> {
    fn new(groups: &[GroupView; GROUPS]) -> Self {
        let rank = |it: &GroupView| it.placement.order.rank(it.table.index.tiles) as u16;
        Self {
            cells: groups.each_ref().map(|it| it.placement.cells),
            ranks: groups.each_ref().map(rank),
        }
    }
}

impl<const GROUPS: usize> Slides<GROUPS> {
    /// Every search starts with this, so it is filled in the place where its threads share it.
    fn new(BoardPatterns { board, groups, .. }: &BoardPatterns) -> Arc<Self> {
        let size = board.size();
        let mut shared = Arc::new(Self {
            bits: [[0; _]; _],
            masks: [[0; _]; _],
            passed: [[[[0; _]; _]; _]; _],
            signs: [[[0; _]; _]; _],
            gains: [[[0; _]; _]; _],
        });
        let slides = Arc::get_mut(&mut shared).expect("it is new");
        for (from, ways) in size.positions().zip(&mut slides.passed) {
            for (direction, sets) in Direction::ALL.into_iter().zip(ways) {
                if let Some(to) = size.neighbour(from, direction) {
                    *sets = passed(size, from, to);
                }
            }
        }
        for (number, group) in groups.iter().enumerate() {
            for (bits, &cell) in slides.bits.iter_mut().zip(&group.map) {
                bits[number] = 1 << cell;
            }
            let mut numbers = [0; MAX_CELLS];
            members(group.tiles).for_each(|tile| numbers[tile] = group.number(tile));
            for tile in members(group.tiles) {
                slides.masks[tile][number] = CellSet::MAX;
                for other in members(group.tiles) {
                    slides.gains[tile][other][number] =
                        Order::passing(numbers[tile], numbers[other]);
                }
            }
            // One slide in each direction shows how the table has the board turned.
            let (right, below) = (1, size.cols());
            let examples = [(right, 0), (0, right), (below, 0), (0, below)];
            for (direction, (from, to)) in examples.into_iter().enumerate() {
                for (set, cells) in slides.passed[from][direction].iter().enumerate() {
                    let [from, via, to] = [from, cells[0].into(), to].map(|it| group.map[it]);
                    let sign =
                        i16::from(from < via && via < to) - i16::from(to < via && via < from);
                    slides.signs[direction][set][number] = sign as u16;
                }
            }
        }
        shared
    }

    /// Sets `after` to the placements once the tile in `from` has slid to `to`, on a board with
    /// these tiles.
    #[inline(always)]
    fn slide(
        &self,
        (before, tiles): (&Placements<GROUPS>, &[u8; MAX_CELLS]),
        ([from, to], direction): ([usize; 2], Direction),
        after: &mut Placements<GROUPS>,
    ) {
        let (tile, direction) = (usize::from(tiles[from]), direction as usize);
        let Placements {
            mut cells,
            mut ranks,
        } = *before;
        for (passed, signs) in self.passed[from][direction]
            .iter()
            .zip(&self.signs[direction])
        {
            let mut gains = [0u16; GROUPS];
            for &cell in passed {
                let more = &self.gains[tile][usize::from(tiles[usize::from(cell)])];
                for group in 0..GROUPS {
                    gains[group] = gains[group].wrapping_add(more[group]);
                }
            }
            for group in 0..GROUPS {
                ranks[group] = ranks[group].wrapping_add(gains[group].wrapping_mul(signs[group]));
            }
        }
        let (from, to, masks) = (&self.bits[from], &self.bits[to], &self.masks[tile]);
        for group in 0..GROUPS {
            cells[group] ^= (from[group] | to[group]) & masks[group];
        }
        (after.cells, after.ranks) = (cells, ranks);
    }
}

/// The cells that a tile passes if the lines across its path are read forwards, and if they are
/// read backwards. Its own cell pads the sets, since passing itself changes no rank.
fn passed(size: Size, from: Pos, to: Pos) -> [[u8; MAX_PASSED]; 2] {
    let (own, stride, length) = match from.row == to.row {
        true => (from.row - 1, size.cols(), size.rows()),
        false => (from.col - 1, 1, size.cols()),
    };
    let [from, to] = [from, to].map(|it| size.index(it));
    let [earlier, later] = [from.min(to), from.max(to)].map(|it| it - own * stride);
    let set = |before: usize, after: usize| {
        array::from_fn(|slot| match slot {
            _ if slot < own => before + slot * stride,
            _ if slot + 1 < length => after + (slot + 1) * stride,
            _ => from,
        } as u8)
    };
    [set(later, earlier), set(earlier, later)]
}
