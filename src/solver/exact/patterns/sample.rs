//! A sample of a search tree, which shows about how large it is and which partitions cut it most.
//!
//! It goes down the tree level by level, and thins each to a few boards. One with more steps to
//! spare has more below it and is likelier to stay, as in stratified sampling (Chen, 1992).

use super::catalogue::Catalogue;
use crate::puzzle::Metric;
use crate::solver::exact::Pruner;
use crate::solver::exact::branching::{Branching, Edge};
use crate::solver::tables::{MAX_CELLS, PatternDatabase, Placement};
use crate::solver::watch::Watch;

/// A board is so many times as likely to be kept for each pair of steps that it has to spare.
const PROMISE: f32 = 6.0;
/// No iteration that is further above the estimate than this would end.
const MAX_GAP: usize = 24;
/// It keeps so many leaves for each board of a level.
const LEAVES_PER_WIDTH: usize = 24;

pub struct TreeSample {
    /// About how many boards no partition cuts off.
    pub boards: f32,
    /// Some of those that are cut off, each with the steps that every partition leaves it to spare.
    pub leaves: Vec<Weighted<Vec<i16>>>,
}

/// One board of the tree that stands for so many.
pub struct Weighted<T> {
    pub board: T,
    pub weight: f32,
}

#[derive(Clone)]
struct Specimen {
    placements: Vec<Placement>,
    distances: Vec<u8>,
    tiles: [u8; MAX_CELLS],
    edge: Edge,
}

impl TreeSample {
    /// Of the tree for paths of some length, with about `width` boards of each depth.
    pub fn new(
        catalogue: &Catalogue,
        pruner: &Pruner,
        length: usize,
        width: usize,
        watch: Watch,
    ) -> Self {
        let branching = Branching::new(catalogue.board, Metric::Steps, pruner);
        let (board, of_tile) = (Specimen::root(catalogue), catalogue.groups_by_tile());
        let estimate = catalogue.sums(|it| board.distances[it]).fold(0, usize::max);
        let mut level = vec![Weighted { board, weight: 1.0 }];
        let (mut boards, mut leaves) = (0.0, Vec::new());
        for left in (0..=length.min(estimate + MAX_GAP) as i16).rev() {
            let mut hopeful = Vec::new();
            for Weighted { board, weight } in level.drain(..) {
                let sums = catalogue.sums(|it| board.distances[it]);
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
                        hopeful.push((promise, Weighted { board, weight }));
                        boards += weight;
                    }
                }
            }
            for Weighted { board, weight } in thin(hopeful, width) {
                let mut edges = [board.edge; 4];
                let count = branching.steps(0, &board.edge, &mut edges);
                let children = edges[..count]
                    .iter()
                    .map(|&it| board.after(it, catalogue, &of_tile));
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

/// At most about `count` boards, each with a chance in proportion to the number that comes with it.
/// They weigh as much more as that chance is less.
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

impl Specimen {
    fn root(Catalogue { board, groups, .. }: &Catalogue) -> Self {
        Self {
            placements: groups.iter().map(|it| it.placement).collect(),
            distances: groups.iter().map(|it| it.distance).collect(),
            tiles: std::array::from_fn(|cell| cell as u8),
            edge: Edge::root(board),
        }
    }

    fn after(&self, edge: Edge, catalogue: &Catalogue, of_tile: &[Vec<usize>]) -> Self {
        let [from, to] = [edge.blank, self.edge.blank].map(usize::from);
        let (mut next, tile) = (self.clone(), self.tiles[from]);
        (next.tiles[to], next.edge) = (tile, edge);
        let entries = of_tile[usize::from(tile)].iter().map(|&number| {
            let (group, placement) = (&catalogue.groups[number], &mut next.placements[number]);
            *placement = placement.slide(group.map[from].into(), group.map[to].into());
            let entry = group.table.index.entry(*placement, group.map[from].into());
            group.table.prefetch(entry);
            (number, entry)
        });
        for (number, entry) in Vec::from_iter(entries) {
            let (bit, distance) = (
                catalogue.groups[number].table.bit(entry),
                &mut next.distances[number],
            );
            *distance = distance
                .wrapping_add_signed(2 * i8::from(PatternDatabase::rises(bit, *distance)) - 1);
        }
        next
    }
}
