//! The loss: how well the network picks out a good path's boards from all that are as deep.
//!
//! At each depth from some board of an example, let each board's chance fall exponentially with its
//! evaluation. The loss is minus the logarithm of the chance of the example's own board. There are
//! far too many rivals to list, so a few are followed, by priority sampling: one that is kept by
//! luck stands for those like it that were dropped.

use std::ops::Range;

use fearless_simd::Simd;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;

use crate::board::BeamBoard;
use crate::example::{Example, plies};
use crate::gradient::Gradient;
use crate::network::{Evaluation, Network, UNIT};
use crate::ply::{Ply, Trail};
use crate::search::Ranker;

/// How many rivals are followed.
const RIVALS: usize = 6;
/// How many eighths of a trail they are followed for. A wide beam compares boards that diverged
/// this long ago.
const HORIZON: usize = 5;
/// Rivals are kept in proportion to this power of their chances. Below 1 it keeps more of those
/// that look poor now and may look better later.
const TEMPER: f32 = 0.8;
/// A ply with a smaller slope is learned from only now and then, to the same effect on average.
const SMALL_SLOPE: f32 = 2.0;
/// The share of rollouts that go from an example's goal to its start.
const BACKWARD: f64 = 0.3;

/// A board of the tree.
#[derive(Clone, Copy, Default)]
struct Node<P: Ply> {
    parent: usize,
    trail: Trail<P>,
    hash: u64,
    /// The evaluation, less the logarithm of how many boards this one stands for.
    energy: f32,
    /// The derivative of the loss by its evaluation.
    slope: f32,
}

struct Tree<P: Ply> {
    nodes: Vec<Node<P>>,
    /// The nodes of each depth.
    depths: Vec<Range<usize>>,
    board: BeamBoard,
    shown: Trail<P>,
}

/// Adds the gradient of one rollout from a random board of an example. Returns its mean loss.
#[inline(always)]
pub fn learn<P: Ply>(
    simd: impl Simd,
    network: &Network,
    example: &Example,
    gradient: &mut Gradient,
    random: &mut Random,
) -> f32 {
    let example = example.varied(random.random_bool(BACKWARD), random);
    let plies: Vec<P> = plies(&example.dirs);
    // Only the rollouts that begin there pass the first boards, so those get some extra.
    let start = random.random_range(0..plies.len() + 8).saturating_sub(12);
    let mut tree = Tree {
        nodes: vec![Node::default()],
        depths: Vec::new(),
        board: example.board_before(&plies[start..]),
        shown: Trail::default(),
    };
    let mut evaluation = Evaluation::new(network, example.size(), 1000);
    evaluation.windows.aim(&tree.board);
    let (mut own, mut kept, mut loss) = (0, vec![0], 0.0);
    for &ply in plies[start..].iter().take(Trail::<P>::PLIES * HORIZON / 8) {
        own = tree.grow(simd, &evaluation, &kept, own, ply);
        loss += tree.judge(own, &mut kept, random);
    }
    let loss = loss / tree.depths.len() as f32;
    tree.unwind(network, gradient, random);
    loss
}

impl<P: Ply> Tree<P> {
    /// Adds the children of the nodes that were kept. Returns the child of `own` by `own_ply`.
    #[inline(always)]
    fn grow(
        &mut self,
        simd: impl Simd,
        evaluation: &Evaluation,
        kept: &[usize],
        own: usize,
        own_ply: P,
    ) -> usize {
        let (first, mut own_child) = (self.nodes.len(), 0);
        for &parent in kept {
            let node = self.nodes[parent];
            self.shown.switch(&node.trail, &mut self.board);
            let (last, mut dirs) = (node.trail.ply(0), self.board.legal());
            if parent > 0 {
                dirs = last.successors(dirs);
            }
            for dir in dirs {
                let (mut hash, mut energy) = (node.hash, node.energy);
                last.each(&mut self.board, dir, |board, ply| {
                    if (parent, ply) == (own, own_ply) {
                        own_child = self.nodes.len();
                    }
                    hash ^= board.hash_change(dir);
                    energy += evaluation.change(simd, board, ply) as f32 / UNIT as f32;
                    self.nodes.push(Node {
                        parent,
                        trail: node.trail.then(ply),
                        hash,
                        energy,
                        slope: 0.0,
                    });
                });
            }
        }
        self.depths.push(first..self.nodes.len());
        self.shown.switch(&self.nodes[own].trail, &mut self.board);
        self.board.slide(own_ply.dirs(), own_ply.blank());
        self.shown = self.shown.then(own_ply);
        own_child
    }

    /// Gives the newest nodes their slopes, and chooses which to keep. Returns their loss.
    #[inline(always)]
    fn judge(&mut self, own: usize, kept: &mut Vec<usize>, random: &mut Random) -> f32 {
        let nodes = &mut self.nodes;
        let newest = self.depths[self.depths.len() - 1].clone();
        kept.clear();
        kept.extend(newest.filter(|&it| it == own || nodes[it].hash != nodes[own].hash));
        let least = kept
            .iter()
            .map(|&it| nodes[it].energy)
            .fold(f32::MAX, f32::min);
        let chances: Vec<f32> = kept
            .iter()
            .map(|&it| (least - nodes[it].energy).exp())
            .collect();
        let total: f32 = chances.iter().sum();
        for (&index, chance) in kept.iter().zip(chances) {
            nodes[index].slope = f32::from(index == own) - chance / total;
        }
        if kept.len() > RIVALS {
            let merit = |node: &Node<P>| -TEMPER * node.energy;
            let draw = |&it: &usize| merit(&nodes[it]) - (1.0 - random.random::<f32>()).ln();
            let priorities: Vec<f32> = kept.iter().map(draw).collect();
            let mut sorted = priorities.clone();
            let bar = *sorted
                .select_nth_unstable_by(RIVALS, |a, b| b.total_cmp(a))
                .1;
            let mut priorities = priorities.into_iter();
            kept.retain(|&it| priorities.next() > Some(bar) || it == own);
            for &index in kept.iter().filter(|&&it| it != own) {
                nodes[index].energy -= (bar - merit(&nodes[index])).max(0.0);
            }
        }
        total.ln() + nodes[own].energy - least
    }

    /// An evaluation is the sum of the changes on the way to it, so each ply gets the slopes of
    /// all the boards beyond it.
    #[inline(always)]
    fn unwind(mut self, network: &Network, gradient: &mut Gradient, random: &mut Random) {
        let none = P::default();
        for depth in self.depths.into_iter().rev() {
            let [last, earlier] = [0, 1].map(|age| self.shown.ply(age));
            self.board.slide(last.dirs_back(), earlier.blank());
            self.shown = self.shown.before(none);
            for index in depth {
                let node = self.nodes[index];
                self.nodes[node.parent].slope += node.slope;
                if node.slope.abs() > SMALL_SLOPE * random.random::<f32>() {
                    let slope = node.slope.abs().max(SMALL_SLOPE).copysign(node.slope);
                    self.shown.switch(&node.trail.before(none), &mut self.board);
                    gradient.add_ply(network, &mut self.board, node.trail.ply(0), slope);
                }
            }
        }
    }
}
