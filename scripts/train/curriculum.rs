//! The curriculum. The network learns from the paths that it finds itself: a beam finds
//! better paths than the network's first choices would, so each stage teaches it a little more.

use std::time::Instant;

use fearless_simd::{Level, dispatch};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use slide::{Metric, Size};

use crate::example::{Example, plies};
use crate::gradient::{Gradient, add};
use crate::model::Model;
use crate::network::Network;
use crate::ply::Ply;
use crate::rollout;
use crate::solver::threads::Threads;

/// A step of training learns from this many batches, which threads share, of this many rollouts.
const BATCHES: usize = 2;
const ROLLOUTS: usize = 16;

/// Boards are solved with the network so far, and then it is trained on their paths.
pub struct Stage {
    /// The sizes of the boards, in turn.
    pub sizes: &'static str,
    pub boards: usize,
    pub width: usize,
    /// How many earlier stages' paths are used again.
    pub recall: usize,
    pub steps: usize,
    /// The learning rate, which falls to nothing over the stage.
    pub rate: f32,
}

const SMALL: &str = "5 6 7 3x8 4x8 2x8";
const MIDDLE: &str = "5 6 6 7 7 8 9 3x12 4x10 2x12";
const LARGE: &str = "5 5 5 5 6 6 6 6 7 7 7 7 7 8 8 9 10 10 12 3x16 4x12 5x10 2x16 6x8";
const LARGEST: &str =
    "5 5 5 5 5 5 6 6 6 6 6 6 7 7 7 7 7 7 8 8 9 10 10 12 14 3x22 4x16 2x20 6x12 4x6";

#[rustfmt::skip]
pub const STEPS: &[Stage] = &[
    Stage { sizes: "4 3x5", boards: 400, width: 1000, recall: 0, steps: 300, rate: 0.006 },
    Stage { sizes: "4 5 4x6", boards: 300, width: 1000, recall: 0, steps: 300, rate: 0.006 },
    Stage { sizes: "5 6 4x6 3x8", boards: 300, width: 1000, recall: 0, steps: 400, rate: 0.005 },
    Stage { sizes: SMALL, boards: 400, width: 1000, recall: 0, steps: 600, rate: 0.004 },
    Stage { sizes: MIDDLE, boards: 500, width: 1000, recall: 0, steps: 1200, rate: 0.004 },
    Stage { sizes: LARGE, boards: 960, width: 1000, recall: 0, steps: 2500, rate: 0.003 },
    Stage { sizes: LARGEST, boards: 1800, width: 1200, recall: 1, steps: 5000, rate: 0.0025 },
];

const MIXED: &str = "5 6 7 8 9 10 3x12 4x10 2x12";
const BROAD: &str = "5 5 6 6 7 7 8 9 10 10 12 14 3x16 4x12 2x16 5x10";
const BROADER: &str = "5 5 5 6 6 6 7 7 7 8 8 9 10 10 12 15 3x16 4x12 2x16 5x10";
const BROADEST: &str = "5 5 5 5 5 6 6 6 6 6 7 7 7 7 7 8 8 9 10 10 12 14 17 3x22 4x16 2x20 6x12 4x6";

#[rustfmt::skip]
pub const MOVES: &[Stage] = &[
    Stage { sizes: "4 5 3x6 4x6 2x8", boards: 200, width: 400, recall: 0, steps: 200, rate: 0.004 },
    Stage { sizes: "5 6 7 3x8 4x8 2x8", boards: 180, width: 400, recall: 0, steps: 300, rate: 0.004 },
    Stage { sizes: MIXED, boards: 180, width: 400, recall: 0, steps: 400, rate: 0.004 },
    Stage { sizes: BROAD, boards: 192, width: 400, recall: 0, steps: 600, rate: 0.0035 },
    Stage { sizes: BROADER, boards: 400, width: 600, recall: 0, steps: 1500, rate: 0.003 },
    Stage { sizes: BROADEST, boards: 784, width: 900, recall: 1, steps: 4000, rate: 0.0025 },
];

/// The network after some stages.
pub fn run<P: Ply>(stages: &[Stage]) -> Network {
    let (started, threads) = (Instant::now(), Threads::default());
    let _seat = threads.enter();
    let mut random = Random::seed_from_u64(0);
    let mut model = match P::METRIC {
        Metric::Steps => Model::new(&mut random),
        _ => Model::resume(&Network::trained(Metric::Steps), &mut random),
    };
    let mut examples: Vec<Vec<Example>> = Vec::new();
    for (number, stage) in stages.iter().enumerate() {
        examples.push(find_examples::<P>(
            &model.network(),
            stage,
            &threads,
            &mut random,
        ));
        let recalled: Vec<_> = examples[number - stage.recall..].iter().flatten().collect();
        let losses = fit::<P>(&mut model, &recalled, stage, &threads, &mut random);
        let last = &losses[losses.len() * 4 / 5..];
        eprintln!(
            "stage {number}: {} of {} boards solved in {} {}, loss {:.3}, {:.0?}",
            examples[number].len(),
            stage.boards,
            examples[number]
                .iter()
                .map(|it| plies::<P>(&it.dirs).len())
                .sum::<usize>(),
            P::METRIC,
            last.iter().sum::<f32>() / last.len() as f32,
            started.elapsed(),
        );
    }
    model.network()
}

pub fn find_examples<P: Ply>(
    network: &Network,
    stage: &Stage,
    threads: &Threads,
    random: &mut Random,
) -> Vec<Example> {
    let sizes = stage.sizes.split(' ').cycle().take(stage.boards);
    let boards: Vec<(Size, u64)> = sizes
        .map(|size| (size.parse().expect("a size"), random.random()))
        .collect();
    let examples = threads.map(&boards, |&(size, seed)| {
        Example::find::<P>(network, size, stage.width, &mut Random::seed_from_u64(seed))
    });
    examples.into_iter().flatten().collect()
}

/// Trains on examples, and returns the loss at each step.
pub fn fit<P: Ply>(
    model: &mut Model,
    examples: &[&Example],
    stage: &Stage,
    threads: &Threads,
    random: &mut Random,
) -> Vec<f32> {
    let level = Level::new();
    let step = |number: usize| {
        let network = dispatch!(level, _ => model.network());
        let seeds: [u64; BATCHES] = std::array::from_fn(|_| random.random());
        let batches = threads.map(&seeds, |&seed| batch::<P>(&network, examples, seed));
        let (mut sum, mut loss) = (Gradient::new(), 0.0);
        for (gradient, batch_loss) in batches {
            sum.0
                .iter_mut()
                .zip(gradient.0)
                .for_each(|(sum, it)| add(sum, it, 1.0));
            loss += batch_loss / BATCHES as f32;
        }
        let rate = stage.rate * (1.0 - number as f32 / stage.steps as f32);
        dispatch!(level, _ => model.step(sum, rate));
        loss
    };
    (0..stage.steps).map(step).collect()
}

/// The gradient and the mean loss of some rollouts.
pub fn batch<P: Ply>(network: &Network, examples: &[&Example], seed: u64) -> (Gradient, f32) {
    /// An example is drawn in proportion to its steps, up to this many.
    const LONG: usize = 400;
    let random = &mut Random::seed_from_u64(seed);
    let (mut gradient, mut loss) = (Gradient::new(), 0.0);
    for _ in 0..ROLLOUTS {
        let example = loop {
            let example = examples[random.random_range(0..examples.len())];
            if random.random_range(0..LONG) < example.dirs.len() {
                break example;
            }
        };
        loss += dispatch!(Level::new(), simd => {
            rollout::learn::<P>(simd, network, example, &mut gradient, random)
        });
    }
    (gradient, loss / ROLLOUTS as f32)
}
