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
    of_tile: [GroupSet; MAX_CELLS],
    of_partition: [GroupSet; PARTITIONS],
    of_bytes: [[GroupSet; 256]; 2],
    start: PatternState<GROUPS, PARTITIONS>,
    /// For the steps being expanded: their state, the numbers of those not yet pruned, and their
    /// lookups.
    pending_steps: Vec<PendingStep<GROUPS>>,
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
        let (mut of_tile, mut distances) = ([0; MAX_CELLS], LowBits::default());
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
            start: PatternState {
                placements: Placements::new(&padded),
                sums,
                distances,
                live: PartitionSet::MAX >> (PartitionSet::BITS as usize - partitions.len()),
                tiles: array::from_fn(|cell| cell as u8),
            },
            groups: padded,
            slides: Slides::new(patterns),
            of_tile,
            of_partition,
            of_bytes,
            lookups: Lookups::default(),
            pending_steps: Vec::new(),
            survivors: Vec::new(),
            level: Level::new(),
        }
    }

    /// Sets up each step for its lookups.
    #[inline(always)]
    fn begin(
        &mut self,
        simd: impl Simd,
        nodes: &[Node<PatternState<GROUPS, PARTITIONS>>],
        steps: &[Edge],
        allowance: i16,
    ) {
        let (slides, [low, high]) = (&*self.slides, &self.of_bytes);
        let groups_of =
            |set: PartitionSet| low[usize::from(set % 256)] | high[usize::from(set / 256)];
        for (step, pending) in steps.iter().zip(&mut self.pending_steps) {
            let Node { state, edge: last } = &nodes[step.parent as usize];
            let (tight, mut live) = (state.at_least(simd, allowance), state.live);
            let mut groups = self.of_tile[usize::from(state.tiles[usize::from(step.blank)])];
            if PARTITIONS > 2 {
                // Once a partition is tight, the tree below is so small that one with more than two
                // steps to spare will hardly prune any of it.
                live = select_unpredictable(tight == 0, live, state.at_least(simd, allowance - 2));
                groups &= groups_of(live);
            }
            let slide = ([step.blank.into(), last.blank.into()], step.mv.direction());
            slides.slide(
                (&state.placements, &state.tiles),
                slide,
                &mut pending.placements,
            );
            pending.groups = [groups & groups_of(tight), groups & !groups_of(tight)];
            (pending.before, pending.entries) = (state.distances, 0);
            (pending.live, pending.blank) = (live, step.blank as u8);
        }
        self.survivors.clear();
        self.survivors.extend(0..steps.len() as u16);
    }

    /// Drops the steps that raise a tight group's distance, without branching.
    #[inline(always)]
    fn prune(&mut self, steps: usize) {
        let (survivors, mut kept) = (&mut self.survivors[..], 0);
        for (step, pending) in (0..).zip(&self.pending_steps[..steps]) {
            survivors[kept] = step;
            kept += usize::from(pending.rises(pending.groups[TIGHT]) == 0);
        }
        self.survivors.truncate(kept);
    }

    /// Appends a node for each step that was not pruned.
    #[inline(always)]
    fn finish(&self, nodes: &mut Vec<Node<PatternState<GROUPS, PARTITIONS>>>, steps: &[Edge]) {
        for number in self.survivors.iter().map(|&it| usize::from(it)) {
            let (edge, pending) = (steps[number], &self.pending_steps[number]);
            let Node { state, edge: last } = &nodes[edge.parent as usize];
            // The tile is in just one group of each partition.
            let rises = pending.rises(pending.groups[SLACK]);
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
            let state = PatternState {
                placements: pending.placements,
                sums: array::from_fn(|it| state.sums[it].wrapping_add(change(it))),
                distances: pending.after(),
                live: pending.live,
                tiles: state.tiles,
            };
            nodes.push_mut(Node { state, edge }).state.tiles[to] = tile;
        }
    }
}

impl<const GROUPS: usize, const PARTITIONS: usize> Heuristic
    for AdditivePdb<'_, GROUPS, PARTITIONS>
{
    type State = PatternState<GROUPS, PARTITIONS>;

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
        if self.pending_steps.len() < steps.len() {
            self.pending_steps.resize(steps.len(), PendingStep::EMPTY);
            self.lookups.make_room(steps.len() * GROUPS);
        }
        let (allowance, level) = (i16::try_from(allowance).unwrap_or(i16::MAX), self.level);
        dispatch!(level, simd => {
            self.begin(simd, nodes, steps, allowance);
            self.lookups.run(&self.groups, &mut self.pending_steps, &self.survivors, TIGHT);
            self.prune(steps.len());
            self.lookups.run(&self.groups, &mut self.pending_steps, &self.survivors, SLACK);
            self.finish(nodes, steps);
        });
    }
}

/// One bit for each group.
type GroupSet = u32;
/// One bit for each partition.
type PartitionSet = u16;

/// The two kinds of a step's groups. Only a tight one can prune it.
const TIGHT: usize = 0;
const SLACK: usize = 1;

/// A board, as the tables see it.
#[derive(Clone, Copy)]
pub struct PatternState<const GROUPS: usize, const PARTITIONS: usize> {
    placements: Placements<GROUPS>,
    sums: [i16; PARTITIONS],
    distances: LowBits,
    /// The partitions that are still kept up to date.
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
#[derive(Clone, Copy)]
struct PendingStep<const GROUPS: usize> {
    placements: Placements<GROUPS>,
    /// The groups of its tile that are tight, and the others that are live.
    groups: [GroupSet; 2],
    /// The distances before it, and the entries that have been read for those after it.
    before: LowBits,
    entries: GroupSet,
    /// The partitions that stay live after it.
    live: PartitionSet,
    blank: u8,
}

impl<const GROUPS: usize, const PARTITIONS: usize> PatternState<GROUPS, PARTITIONS> {
    /// The live partitions whose sum is at least `least`.
    #[inline(always)]
    fn at_least(&self, simd: impl Simd, least: i16) -> PartitionSet {
        if let Some(&sums) = self.sums.first_chunk::<16>() {
            let high = i16x16::simd_from(simd, sums).simd_ge(least);
            return high.to_bitmask() as PartitionSet & self.live;
        }
        let bit = |it: usize| PartitionSet::from(self.sums[it] >= least) << it;
        (0..PARTITIONS).fold(0, |set, it| set | bit(it)) & self.live
    }
}

impl<const GROUPS: usize> PendingStep<GROUPS> {
    const EMPTY: Self = Self {
        placements: Placements {
            cells: [0; _],
            ranks: [0; _],
        },
        groups: [0; 2],
        before: LowBits { ones: 0, twos: 0 },
        entries: 0,
        live: 0,
        blank: 0,
    };

    /// Those of `groups`, which have been read, whose distance the step raises. Adding one flips
    /// bit 1 of a number exactly when it is odd.
    #[inline(always)]
    fn rises(&self, groups: GroupSet) -> GroupSet {
        !(self.entries ^ self.before.twos ^ self.before.ones) & groups
    }

    /// The distances after it, once all its groups have been read.
    #[inline(always)]
    fn after(&self) -> LowBits {
        let groups = self.groups[TIGHT] | self.groups[SLACK];
        LowBits {
            ones: self.before.ones ^ groups,
            twos: self.before.twos & !groups | self.entries,
        }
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
    /// For each, first the number of its row in the directory and then that of its entry.
    places: Vec<u32>,
}

impl Lookups {
    fn make_room(&mut self, count: usize) {
        self.wanted.resize(count, 0);
        self.places.resize(count, 0);
    }

    /// Looks up one kind of group, tight or slack, for each of `steps`.
    #[inline(always)]
    fn run<const GROUPS: usize>(
        &mut self,
        groups: &[GroupView; GROUPS],
        pending_steps: &mut [PendingStep<GROUPS>],
        steps: &[u16],
        kind: usize,
    ) {
        let (wanted, mut count) = (&mut self.wanted[..], 0);
        for &step in steps {
            let bytes = pending_steps[usize::from(step)].groups[kind].to_le_bytes();
            for (at, &byte) in bytes[..GROUPS / 8].iter().enumerate() {
                // Writing all eight avoids a branch that the processor could not predict.
                let (first, bits) = (
                    step * STRIDE as u16 + 8 * at as u16,
                    SET_BITS[usize::from(byte)],
                );
                for (slot, bit) in wanted[count..count + 8].iter_mut().zip(bits) {
                    *slot = first + bit;
                }
                count += byte.count_ones() as usize;
            }
        }
        let split = |&it: &u16| (usize::from(it) / STRIDE, usize::from(it) % STRIDE);
        let (wanted, places) = (wanted[..count].iter().map(split), &mut self.places[..count]);
        for ((step, group), place) in wanted.clone().zip(&mut *places) {
            let directory = &groups[group].table.directory;
            let row = directory.row(pending_steps[step].placements.cells[group]);
            directory.prefetch(row);
            *place = row as u32;
        }
        for ((step, group), place) in wanted.clone().zip(&mut *places) {
            let (GroupView { table, map, .. }, pending) = (&groups[group], &pending_steps[step]);
            let (blank, rank) = (
                map[usize::from(pending.blank)],
                pending.placements.ranks[group],
            );
            let entry = table
                .directory
                .entry(*place as usize, blank.into(), rank.into());
            table.prefetch(entry);
            *place = entry as u32;
        }
        for ((step, group), &mut entry) in wanted.zip(places) {
            pending_steps[step].entries |=
                GroupSet::from(groups[group].table.bit(entry as usize)) << group;
        }
    }
}

/// No table has more than five columns.
const MAX_PASSED: usize = 4;

/// Where the tiles of each group are.
#[derive(Clone, Copy)]
struct Placements<const GROUPS: usize> {
    cells: [CellSet; GROUPS],
    ranks: [u16; GROUPS],
}

/// What a step does to the placements of all groups at once, in a few vector instructions.
///
/// A slide changes two bits of a group's cells. It changes the rank too if, as the table has the
/// board turned, it is vertical: the tile then passes the cells between in reading order. A table
/// reads those lines either forwards or backwards, so there are two such sets of cells.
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
