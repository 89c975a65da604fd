//! The partitions of some tables as they apply to one board, and the choice among them.
//!
//! The highest sum of many partitions prunes far more than that of two (Clausecker and Reinefeld,
//! 2019), but each group costs lookups. Tiles that are in each other's way stay so for many steps,
//! so a few partitions do most of the pruning in one tree. A [`TreeSample`] shows which.

use crate::puzzle::{Board, Metric};
use crate::solver::ida::{Branching, Edge, Pruner};
use crate::solver::pdb::{
    CellSet, Family, MAX_CELLS, Order, Partitions, PatternDatabase, Placement, Relabelling,
    TileGroup, members,
};
use crate::solver::watch::Watch;

/// The groups and partitions of some tables, applied to one board. Cells are those of the board as
/// it is, and a tile is identified by its cell on that board.
pub struct BoardPatterns<'a> {
    pub board: &'a Board,
    /// Each group once, however many partitions have it.
    pub groups: Vec<GroupView<'a>>,
    /// The numbers of each partition's groups.
    pub partitions: Vec<Vec<usize>>,
}

/// One group's table, and where its tiles are on the board.
#[derive(Clone, Copy)]
pub struct GroupView<'a> {
    pub table: PatternDatabase<'a>,
    /// Where the table has each of the board's cells.
    pub map: Relabelling,
    pub tiles: CellSet,
    pub placement: Placement,
    pub distance: u8,
}

impl<'a> BoardPatterns<'a> {
    /// `tables` must serve the goal's family.
    pub fn new(board: &'a Board, goal: &Board, tables: &'a Partitions, words: &'a [u64]) -> Self {
        let (family, upright) = Family::of(goal, Metric::Steps).expect("the goal has tables");
        let upright = upright.map();
        let (mut homes, mut groups) = (Vec::new(), Vec::new());
        let mut number = |group: &TileGroup| {
            let known = homes.iter().position(|&cells| cells == group.cells);
            known.unwrap_or_else(|| {
                let table = tables.table(group, words);
                homes.push(group.cells);
                groups.push(GroupView::new(board, goal, upright, group, table));
                groups.len() - 1
            })
        };
        let partitions = tables.groups(family.blank).iter();
        let partitions = partitions.map(|it| it.iter().map(&mut number).collect());
        let partitions = partitions.collect();
        Self {
            board,
            groups,
            partitions,
        }
    }

    /// With only some of the partitions, and the groups that those have.
    pub fn only(&self, chosen: &[usize]) -> Self {
        let mut kept = Vec::new();
        let mut number = |&group: &usize| {
            kept.iter().position(|&it| it == group).unwrap_or_else(|| {
                kept.push(group);
                kept.len() - 1
            })
        };
        let partitions = chosen.iter().map(|&it| &self.partitions[it]);
        let partitions = partitions.map(|it| it.iter().map(&mut number).collect());
        let partitions = partitions.collect();
        let groups = kept.into_iter().map(|it| self.groups[it]).collect();
        Self {
            board: self.board,
            groups,
            partitions,
        }
    }

    /// The numbers of each tile's groups.
    fn groups_by_tile(&self) -> [Vec<usize>; MAX_CELLS] {
        let mut by_tile: [Vec<usize>; MAX_CELLS] = Default::default();
        for (number, group) in self.groups.iter().enumerate() {
            members(group.tiles).for_each(|tile| by_tile[tile].push(number));
        }
        by_tile
    }

    /// Each partition's estimate, given each group's distance.
    pub fn sums(&self, distance: impl Fn(usize) -> u8) -> impl Iterator<Item = usize> {
        let sum =
            move |groups: &Vec<usize>| groups.iter().map(|&it| usize::from(distance(it))).sum();
        self.partitions.iter().map(sum)
    }
}

impl<'a> GroupView<'a> {
    fn new(
        board: &Board,
        goal: &Board,
        upright: Relabelling,
        group: &TileGroup,
        table: PatternDatabase<'a>,
    ) -> Self {
        let map = upright.map(|cell| group.turn.apply(cell.into()) as u8);
        let (mut tiles, mut filled, mut places) = (0, 0, [0; MAX_CELLS]);
        for home in (0..board.size().cells()).filter(|&it| group.cells >> upright[it] & 1 == 1) {
            let cell = board.place(goal.cells()[home]);
            tiles |= 1 << cell;
            filled |= 1 << map[cell];
            let earlier = group.pattern.cells & ((1 << map[home]) - 1);
            places[usize::from(map[cell])] = earlier.count_ones() as usize;
        }
        let placement = Placement {
            cells: filled,
            order: Order::new(members(filled).map(|cell| places[cell])),
        };
        Self {
            table,
            map,
            tiles,
            placement,
            distance: table.distance(placement, map[board.place(0)].into()),
        }
    }

    /// A tile's number within its pattern, in the goal's reading order.
    pub fn number(&self, tile: usize) -> usize {
        self.placement.tile_in(self.map[tile].into())
    }
}

/// The most groups and partitions that are chosen.
pub const MAX_GROUPS: usize = 24;
pub const MAX_PARTITIONS: usize = 16;

/// The estimated size of a board's subtree if it is pruned, if it has no step to spare, two, and so
/// on.
const GROWTH: [f32; 7] = [0.0, 1.0, 2.5, 6.0, 15.0, 40.0, 100.0];

/// Greedily picks the partitions that leave the fewest nodes below the sample's leaves. Each round
/// adds the one that saves most for each new group.
pub fn choose(patterns: &BoardPatterns, sample: &TreeSample) -> Vec<usize> {
    let cost = |leaf: &Weighted<Vec<i16>>, partition: usize| {
        let pairs = (leaf.board[partition] / 2 + 1).clamp(0, GROWTH.len() as i16 - 1);
        leaf.weight * GROWTH[pairs as usize]
    };
    let costs = |partition| sample.leaves.iter().map(|it| cost(it, partition)).collect();
    let costs: Vec<Vec<f32>> = (0..patterns.partitions.len()).map(costs).collect();
    // For each leaf, its cost with all that are chosen.
    let mut least = vec![f32::MAX; sample.leaves.len()];
    let (mut chosen, mut groups, mut total) = (Vec::new(), Vec::new(), None);
    while chosen.len() < MAX_PARTITIONS {
        let options = (0..costs.len()).filter_map(|number| {
            let its = &patterns.partitions[number];
            let new = its.iter().filter(|it| !groups.contains(*it)).count();
            (groups.len() + new <= MAX_GROUPS && !chosen.contains(&number)).then(|| {
                let after: f32 = costs[number]
                    .iter()
                    .zip(&least)
                    .map(|(a, b)| a.min(*b))
                    .sum();
                let merit = total.map_or(-after, |total: f32| (total - after) / (new as f32 + 0.5));
                (merit, number, after)
            })
        });
        let Some((_, best, after)) = options.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        for (least, &cost) in least.iter_mut().zip(&costs[best]) {
            *least = least.min(cost);
        }
        groups.extend(&patterns.partitions[best]);
        groups.sort_unstable();
        groups.dedup();
        chosen.push(best);
        total = Some(after);
    }
    chosen
}

/// A board is this many times as likely to be kept for each pair of steps that it has to spare.
const PROMISE: f32 = 6.0;
/// No iteration that is further above the estimate than this would end.
const MAX_GAP: usize = 24;
/// It keeps this many leaves for each board of a level.
const LEAVES_PER_WIDTH: usize = 24;

/// A sample of a search tree, which shows about how large it is and which partitions prune it most.
///
/// It goes down the tree level by level, and thins each to a few boards. One with more steps to
/// spare has more below it and is likelier to stay, as in stratified sampling (Chen, 1992).
pub struct TreeSample {
    /// About how many boards no partition prunes.
    pub boards: f32,
    /// Some of the pruned boards, each with the steps that every partition leaves it to spare.
    pub leaves: Vec<Weighted<Vec<i16>>>,
}

/// One board of the tree that stands for `weight` of them.
pub struct Weighted<T> {
    pub board: T,
    pub weight: f32,
}

#[derive(Clone)]
struct SampledNode {
    placements: Vec<Placement>,
    distances: Vec<u8>,
    tiles: [u8; MAX_CELLS],
    edge: Edge,
}

impl TreeSample {
    /// Samples the tree for paths of `length`, with about `width` boards at each depth.
    pub fn new(patterns: &BoardPatterns, length: usize, width: usize, watch: Watch) -> Self {
        let branching = Branching::new(patterns.board, Metric::Steps, Pruner::for_first_path());
        let (board, of_tile) = (SampledNode::root(patterns), patterns.groups_by_tile());
        let estimate = patterns.sums(|it| board.distances[it]).fold(0, usize::max);
        let mut level = vec![Weighted { board, weight: 1.0 }];
        let (mut boards, mut leaves) = (0.0, Vec::new());
        for left in (0..=length.min(estimate + MAX_GAP) as i16).rev() {
            let mut survivors = Vec::new();
            for Weighted { board, weight } in level.drain(..) {
                let sums = patterns.sums(|it| board.distances[it]);
                let spare = Vec::from_iter(sums.map(|sum| left - sum as i16));
                match spare.iter().copied().fold(left, i16::min) {
                    ..0 => leaves.push((
                        weight,
                        Weighted {
                            board: spare,
                            weight,
                        },
                    )),
                    least => {
                        let promise = (0..least / 2).fold(weight, |it, _| it * PROMISE);
                        survivors.push((promise, Weighted { board, weight }));
                        boards += weight;
                    }
                }
            }
            for Weighted { board, weight } in thin(survivors, width) {
                let mut edges = [board.edge; 4];
                let count = branching.steps(0, &board.edge, &mut edges);
                let children = edges[..count]
                    .iter()
                    .map(|&it| board.after(it, patterns, &of_tile));
                level.extend(children.map(|board| Weighted { board, weight }));
            }
            if level.is_empty() || watch.should_stop() {
                break;
            }
        }
        let leaves = thin(leaves, LEAVES_PER_WIDTH * width).collect();
        Self { boards, leaves }
    }
}

/// Keeps about `count` boards, each with a chance in proportion to the number that comes with it.
/// Each weight is divided by that chance.
fn thin<T>(boards: Vec<(f32, Weighted<T>)>, count: usize) -> impl Iterator<Item = Weighted<T>> {
    let each = boards.iter().map(|it| it.0).sum::<f32>() / count as f32;
    let mut due = 0.5;
    boards.into_iter().filter_map(move |(share, mut board)| {
        let chance = (share / each).min(1.0);
        due += chance;
        (due >= 1.0).then(|| {
            due -= 1.0;
            board.weight /= chance;
            board
        })
    })
}

impl SampledNode {
    fn root(BoardPatterns { board, groups, .. }: &BoardPatterns) -> Self {
        Self {
            placements: groups.iter().map(|it| it.placement).collect(),
            distances: groups.iter().map(|it| it.distance).collect(),
            tiles: std::array::from_fn(|cell| cell as u8),
            edge: Edge::root(board),
        }
    }

    fn after(&self, edge: Edge, patterns: &BoardPatterns, of_tile: &[Vec<usize>]) -> Self {
        let [from, to] = [edge.blank, self.edge.blank].map(usize::from);
        let (mut next, tile) = (self.clone(), self.tiles[from]);
        (next.tiles[to], next.edge) = (tile, edge);
        let entries = of_tile[usize::from(tile)].iter().map(|&number| {
            let (group, placement) = (&patterns.groups[number], &mut next.placements[number]);
            *placement = placement.slide(group.map[from].into(), group.map[to].into());
            let entry = group.table.index.entry(*placement, group.map[from].into());
            group.table.prefetch(entry);
            (number, entry)
        });
        for (number, entry) in Vec::from_iter(entries) {
            let (bit, distance) = (
                patterns.groups[number].table.bit(entry),
                &mut next.distances[number],
            );
            *distance = distance
                .wrapping_add_signed(2 * i8::from(PatternDatabase::rises(bit, *distance)) - 1);
        }
        next
    }
}
