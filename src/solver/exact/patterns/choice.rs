//! Which of a collection's partitions to read for one board.
//!
//! The highest sum of many partitions cuts off far more than that of two (Clausecker and Reinefeld,
//! 2019), but each group costs lookups. Tiles that are in each other's way stay so for many steps,
//! so a few partitions do most of the cutting for one board. A sample of its tree shows which.

use super::catalogue::Catalogue;
use crate::puzzle::Metric;
use crate::solver::exact::Exact;
use crate::solver::exact::branching::{Branching, Edge};
use crate::solver::tables::{MAX_CELLS, PatternDatabase, Placement};

/// The most that are chosen.
pub const GROUPS: usize = 24;
pub const PARTITIONS: usize = 16;

/// How many boards of each depth the sample has.
const WIDTH: usize = 128;
/// No iteration that is further above the estimate than this would end.
const MAX_GAP: usize = 24;
/// A depth with less than this share of the widest one's boards is left out.
const LEAST_SHARE: f32 = 0.05;
/// A board costs so many times as much for each two steps that it seems to have to spare.
const GROWTH: f32 = 2.5;

/// A board in the tree.
#[derive(Clone)]
struct Specimen {
    groups: Vec<(Placement, u8)>,
    tiles: [u8; MAX_CELLS],
    edge: Edge,
}

/// The numbers of the partitions that promise the least work on an iteration of some length.
pub fn choose(catalogue: &Catalogue, exact: &Exact, length: usize) -> Vec<usize> {
    let costs = sample(catalogue, exact, length);
    // For each board, its cost with all that are chosen. Each round adds the partition that saves
    // most for the groups that it brings.
    let mut least = vec![f32::MAX; costs[0].len()];
    let (mut chosen, mut groups, mut total) = (Vec::new(), Vec::new(), None);
    while chosen.len() < PARTITIONS {
        let options = catalogue
            .partitions
            .iter()
            .enumerate()
            .filter_map(|(number, its)| {
                let new = its.iter().filter(|it| !groups.contains(*it)).count();
                (groups.len() + new <= GROUPS && !chosen.contains(&number)).then(|| {
                    let after: f32 = costs[number]
                        .iter()
                        .zip(&least)
                        .map(|(a, b)| a.min(*b))
                        .sum();
                    let merit =
                        total.map_or(-after, |total: f32| (total - after) / (new as f32 + 0.5));
                    (merit, number, after)
                })
            });
        let Some((_, best, after)) = options.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        for (least, &cost) in least.iter_mut().zip(&costs[best]) {
            *least = least.min(cost);
        }
        groups.extend(&catalogue.partitions[best]);
        groups.sort_unstable();
        groups.dedup();
        chosen.push(best);
        total = Some(after);
    }
    chosen
}

/// For each partition, what each of a sample of the tree's boards would cost with it alone.
fn sample(catalogue: &Catalogue, exact: &Exact, length: usize) -> Vec<Vec<f32>> {
    let branching = Branching::new(exact.board, Metric::Steps, exact.pruner);
    let root = Specimen {
        groups: catalogue
            .groups
            .iter()
            .map(|it| (it.placement, it.distance))
            .collect(),
        tiles: std::array::from_fn(|cell| cell as u8),
        edge: Edge::root(exact.board),
    };
    let estimate = root.sums(catalogue).fold(0, usize::max);
    let length = length.clamp(estimate, estimate + MAX_GAP);
    let factors: Vec<f32> = std::iter::successors(Some(1.0), |it| Some(it * GROWTH))
        .take(8)
        .collect();
    // Each specimen stands for `weight` boards.
    let (mut level, mut weight, mut rows) = (vec![root], 1.0, Vec::new());
    for left in (0..=length).rev() {
        let specimens = level
            .iter()
            .map(|it| (it, it.sums(catalogue).collect::<Vec<_>>()));
        let mut hopeful: Vec<_> = specimens
            .filter(|(_, sums)| sums.iter().all(|&it| it <= left))
            .collect();
        let count = hopeful.len();
        if count > WIDTH {
            hopeful = (0..WIDTH)
                .map(|it| (2 * it + 1) * count / (2 * WIDTH))
                .map(|it| hopeful[it].clone())
                .collect();
            weight *= count as f32 / WIDTH as f32;
        }
        let mut next = Vec::new();
        for (specimen, sums) in hopeful {
            let mut edges = [specimen.edge; 4];
            let count = branching.steps(0, &specimen.edge, &mut edges);
            next.extend(
                edges[..count]
                    .iter()
                    .map(|&edge| specimen.after(edge, catalogue)),
            );
            rows.push((weight, left, sums));
        }
        level = next;
        if level.is_empty() || exact.watch.should_stop() {
            break;
        }
    }
    rows.retain(|row| row.0 >= LEAST_SHARE * weight);
    let cost = |(its, left, sums): &(f32, usize, Vec<usize>), partition: usize| {
        let spare = (left - sums[partition]) / 2;
        its / weight * factors[spare.min(factors.len() - 1)]
    };
    let costs = |partition| rows.iter().map(|row| cost(row, partition)).collect();
    (0..catalogue.partitions.len()).map(costs).collect()
}

impl Specimen {
    fn sums(&self, catalogue: &Catalogue) -> impl Iterator<Item = usize> {
        catalogue.sums(|group| self.groups[group].1)
    }

    fn after(&self, edge: Edge, catalogue: &Catalogue) -> Self {
        let (from, to) = (edge.blank as u8, self.edge.blank as u8);
        let (mut next, tile) = (self.clone(), self.tiles[usize::from(from)]);
        (next.tiles[usize::from(to)], next.edge) = (tile, edge);
        for (group, (placement, distance)) in catalogue.groups.iter().zip(&mut next.groups) {
            if group.tiles >> tile & 1 == 1 {
                let blank;
                (*placement, blank) = group.slide(*placement, from, to);
                let rises = PatternDatabase::rises(group.table.read(*placement, blank), *distance);
                *distance = distance.wrapping_add_signed(if rises { 1 } else { -1 });
            }
        }
        next
    }
}
