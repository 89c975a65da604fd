//! Which of a collection's partitions to read for one tree.
//!
//! The highest sum of many partitions cuts off far more than that of two (Clausecker and Reinefeld,
//! 2019), but each group costs lookups. Tiles that are in each other's way stay so for many steps,
//! so a few partitions do most of the cutting in one tree.

use super::catalogue::Catalogue;
use super::sample::{TreeSample, Weighted};

/// The most that are chosen.
pub const GROUPS: usize = 24;
pub const PARTITIONS: usize = 16;

/// What a board costs if it is cut off, if it seems to have no step to spare, two, and so on.
const GROWTH: [f32; 7] = [0.0, 1.0, 2.5, 6.0, 15.0, 40.0, 100.0];

/// The numbers of the partitions that leave the least below the sample's leaves. Each round adds the
/// one that saves most for the groups that it brings.
pub fn choose(catalogue: &Catalogue, sample: &TreeSample) -> Vec<usize> {
    let cost = |leaf: &Weighted<Vec<i16>>, partition: usize| {
        let pairs = (leaf.board[partition] / 2 + 1).clamp(0, GROWTH.len() as i16 - 1);
        leaf.weight * GROWTH[pairs as usize]
    };
    let costs = |partition| sample.leaves.iter().map(|it| cost(it, partition)).collect();
    let costs: Vec<Vec<f32>> = (0..catalogue.partitions.len()).map(costs).collect();
    // For each leaf, its cost with all that are chosen.
    let mut least = vec![f32::MAX; sample.leaves.len()];
    let (mut chosen, mut groups, mut total) = (Vec::new(), Vec::new(), None);
    while chosen.len() < PARTITIONS {
        let options = (0..costs.len()).filter_map(|number| {
            let its = &catalogue.partitions[number];
            let new = its.iter().filter(|it| !groups.contains(*it)).count();
            (groups.len() + new <= GROUPS && !chosen.contains(&number)).then(|| {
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
        groups.extend(&catalogue.partitions[best]);
        groups.sort_unstable();
        groups.dedup();
        chosen.push(best);
        total = Some(after);
    }
    chosen
}
