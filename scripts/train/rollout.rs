//! The loss: how well the network picks out a good path's boards from all that are as deep.
//!
//! At each depth from some board of a lesson, let each board's chance fall exponentially with its
//! evaluation. The loss is minus the logarithm of the chance of the lesson's own board. There are
//! far too many rivals to list, so a few are followed, by priority sampling: one that is kept by
//! luck stands for those like it that were dropped.

use std::ops::Range;

use fearless_simd::Simd;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;

use crate::evaluation::Evaluation;
use crate::expansion::Ranking;
use crate::gradient::Gradient;
use crate::lesson::Lesson;
use crate::network::{Network, UNIT};
use crate::square::Way;
use crate::trail::Trail;
use crate::workboard::Workboard;

/// How many rivals are followed.
const RIVALS: usize = 6;
/// How many steps they are followed for. A wide beam compares boards that parted this long ago.
const HORIZON: usize = 120;
/// Rivals are kept in proportion to this power of their chances. Below 1 it keeps more of those
/// that look poor now and may look better later.
const TEMPER: f32 = 0.8;
/// A step with a smaller slope is learned from only now and then, to the same effect on average.
const SMALL_SLOPE: f32 = 2.0;
/// The share of rollouts that go from a lesson's goal to its start.
const BACKWARD: f64 = 0.3;

/// A board of the tree.
#[derive(Clone, Copy, Default)]
struct Twig {
    parent: usize,
    trail: Trail,
    hash: u64,
    /// The evaluation, less the logarithm of how many boards this one stands for.
    energy: f32,
    /// The derivative of the loss by its evaluation.
    slope: f32,
}

struct Tree {
    twigs: Vec<Twig>,
    /// The twigs of each depth.
    depths: Vec<Range<usize>>,
    board: Workboard,
    shown: Trail,
}

/// Adds the gradient of one rollout from a random board of a lesson. Returns its mean loss.
#[inline(always)]
pub fn learn(
    simd: impl Simd,
    network: &Network,
    lesson: &Lesson,
    gradient: &mut Gradient,
    random: &mut Random,
) -> f32 {
    let lesson = lesson.varied(random.random_bool(BACKWARD), random);
    // Only the rollouts that begin there pass the first boards, so those get some extra.
    let start = random
        .random_range(0..lesson.ways.len() + 8)
        .saturating_sub(12);
    let mut tree = Tree {
        twigs: vec![Twig::default()],
        depths: Vec::new(),
        board: lesson.board_after(start),
        shown: Trail::default(),
    };
    let mut evaluation = Evaluation::new(network, lesson.size(), 1000);
    evaluation.aim(&tree.board);
    let (mut own, mut kept, mut loss) = (0, vec![0], 0.0);
    for &way in lesson.ways[start..].iter().take(HORIZON) {
        own = tree.grow(simd, &evaluation, &kept, own, way);
        loss += tree.judge(own, &mut kept, random);
    }
    let loss = loss / tree.depths.len() as f32;
    tree.unwind(network, gradient, random);
    loss
}

impl Tree {
    /// Adds the children of the twigs that were kept. Returns the child of `own` by `own_way`.
    #[inline(always)]
    fn grow(
        &mut self,
        simd: impl Simd,
        evaluation: &Evaluation,
        kept: &[usize],
        own: usize,
        own_way: Way,
    ) -> usize {
        let (first, mut own_child) = (self.twigs.len(), 0);
        for &parent in kept {
            let twig = self.twigs[parent];
            self.shown.switch(&twig.trail, &mut self.board);
            let mut ways = self.board.legal();
            if parent > 0 {
                ways = ways.without(twig.trail.way(0).opposite());
            }
            for way in ways {
                if (parent, way) == (own, own_way) {
                    own_child = self.twigs.len();
                }
                let change = evaluation.change(simd, &self.board, way);
                self.twigs.push(Twig {
                    parent,
                    trail: twig.trail.then(way),
                    hash: twig.hash ^ self.board.hash_change(way),
                    energy: twig.energy + change as f32 / UNIT as f32,
                    slope: 0.0,
                });
            }
        }
        self.depths.push(first..self.twigs.len());
        self.shown.switch(&self.twigs[own].trail, &mut self.board);
        self.board.slide([own_way]);
        self.shown = self.shown.then(own_way);
        own_child
    }

    /// Gives the newest twigs their slopes, and chooses which to keep. Returns their loss.
    #[inline(always)]
    fn judge(&mut self, own: usize, kept: &mut Vec<usize>, random: &mut Random) -> f32 {
        let twigs = &mut self.twigs;
        let newest = self.depths[self.depths.len() - 1].clone();
        kept.clear();
        kept.extend(newest.filter(|&it| it == own || twigs[it].hash != twigs[own].hash));
        let least = kept
            .iter()
            .map(|&it| twigs[it].energy)
            .fold(f32::MAX, f32::min);
        let chances: Vec<f32> = kept
            .iter()
            .map(|&it| (least - twigs[it].energy).exp())
            .collect();
        let total: f32 = chances.iter().sum();
        for (&index, chance) in kept.iter().zip(chances) {
            twigs[index].slope = f32::from(index == own) - chance / total;
        }
        if kept.len() > RIVALS {
            let merit = |twig: &Twig| -TEMPER * twig.energy;
            let draw = |&it: &usize| merit(&twigs[it]) - (1.0 - random.random::<f32>()).ln();
            let priorities: Vec<f32> = kept.iter().map(draw).collect();
            let mut sorted = priorities.clone();
            let bar = *sorted
                .select_nth_unstable_by(RIVALS, |a, b| b.total_cmp(a))
                .1;
            let mut priorities = priorities.into_iter();
            kept.retain(|&it| priorities.next() > Some(bar) || it == own);
            for &index in kept.iter().filter(|&&it| it != own) {
                twigs[index].energy -= (bar - merit(&twigs[index])).max(0.0);
            }
        }
        total.ln() + twigs[own].energy - least
    }

    /// An evaluation is the sum of the changes on the way to it, so each step gets the slopes of
    /// all the boards beyond it.
    #[inline(always)]
    fn unwind(mut self, network: &Network, gradient: &mut Gradient, random: &mut Random) {
        let none = Way::from_bits(0);
        for depth in self.depths.into_iter().rev() {
            self.board.slide([self.shown.way(0).opposite()]);
            self.shown = self.shown.before(none);
            for index in depth {
                let twig = self.twigs[index];
                self.twigs[twig.parent].slope += twig.slope;
                if twig.slope.abs() > SMALL_SLOPE * random.random::<f32>() {
                    let slope = twig.slope.abs().max(SMALL_SLOPE).copysign(twig.slope);
                    self.shown.switch(&twig.trail.before(none), &mut self.board);
                    gradient.add_step(network, &mut self.board, twig.trail.way(0), slope);
                }
            }
        }
    }
}
