use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;

use crate::course::{Stage, batch, find_lessons, fit, run};
use crate::model::Model;
use crate::network::Network;
use crate::solver::threads::Threads;

const STAGE: Stage = Stage {
    sizes: "4 3x5",
    boards: 40,
    width: 300,
    recall: 0,
    steps: 30,
    rate: 0.006,
};

#[test]
fn a_few_steps_lower_the_loss_on_other_boards() {
    let (threads, random) = (&Threads::default(), &mut Random::seed_from_u64(1));
    let mut model = Model::new(random);
    let [taught, held_out] =
        [(); 2].map(|()| find_lessons(&model.network(), &STAGE, threads, random));
    let loss = |model: &Model| -> f32 {
        let (network, lessons) = (model.network(), Vec::from_iter(&held_out));
        (0..20).map(|seed| batch(&network, &lessons, seed).1).sum()
    };
    let before = loss(&model);
    fit(
        &mut model,
        &Vec::from_iter(&taught),
        &STAGE,
        threads,
        random,
    );
    let after = loss(&model);
    assert!(after < 0.9 * before, "from {before} to {after}");
}

#[test]
fn training_repeats_exactly() {
    let mut runs = Vec::new();
    for _ in 0..2 {
        let keep = |network: Network| {
            runs.push(Vec::from_iter(network.0.iter().map(|vector| vector.0)));
            Ok(())
        };
        run(&[Stage { steps: 5, ..STAGE }], keep).unwrap();
    }
    assert!(runs[0] == runs[1]);
}
