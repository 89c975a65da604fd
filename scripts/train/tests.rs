use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;

use crate::board::Dir;
use crate::curriculum::{Stage, batch, find_examples, fit, run};
use crate::model::Model;
use crate::network::Network;
use crate::ply::{Ply, Push};
use crate::solver::threads::Threads;

const STAGE: Stage = Stage {
    sizes: "4 3x5",
    boards: 40,
    width: 300,
    recall: 0,
    steps: 30,
    rate: 0.006,
};

fn assert_learns<P: Ply>() {
    let (threads, random) = (&Threads::default(), &mut Random::seed_from_u64(1));
    let mut model = Model::new(random);
    let [taught, held_out] =
        [(); 2].map(|()| find_examples::<P>(&model.network(), &STAGE, threads, random));
    let loss = |model: &Model| -> f32 {
        let (network, examples) = (model.network(), Vec::from_iter(&held_out));
        (0..20)
            .map(|seed| batch::<P>(&network, &examples, seed).1)
            .sum()
    };
    let (before, taught) = (loss(&model), Vec::from_iter(&taught));
    fit::<P>(&mut model, &taught, &STAGE, threads, random);
    let after = loss(&model);
    assert!(after < 0.9 * before, "from {before} to {after}");
}

#[test]
fn a_few_steps_lower_the_loss_on_other_boards() {
    assert_learns::<Dir>();
    assert_learns::<Push>();
}

#[test]
fn training_repeats_exactly() {
    for run in [run::<Dir>, run::<Push>] {
        let weights = |network: Network| Vec::from_iter(network.0.iter().map(|vector| vector.0));
        let [once, again] = [(); 2].map(|()| weights(run(&[Stage { steps: 5, ..STAGE }])));
        assert!(once == again);
    }
}
