//! How well and how fast one beam does with some weights.

use std::time::Instant;

use fearless_simd::Level;
use slide::{Goal, Scrambler};

use crate::example::{plies, solve};
use crate::network::Network;
use crate::ply::Ply;

/// Neither the training nor the other parts of the benchmark use seeds from here on.
const FIRST_SEED: u64 = 1_000_000;

/// Prints a table, in which the vector instructions of this processor take turns with none.
pub fn report<P: Ply>(network: &Network) {
    let metric = P::METRIC;
    println!("| One beam, 1,000 wide | Mean {metric} | Stuck | Vector path | Plain path |");
    println!("| --- | --- | --- | --- | --- |");
    for (size, boards) in [("5x5", 40), ("7x7", 15), ("10x10", 5)] {
        let goal = Goal::Last
            .board(size.parse().expect("a size"))
            .expect("it fits any size");
        let (mut lengths, mut work, mut seconds) = (Vec::new(), 0, [0.0; 2]);
        for seed in FIRST_SEED..FIRST_SEED + boards {
            let board = Scrambler::new(seed).deal(&goal);
            let [vector, plain] =
                [(0, Level::new()), (1, Level::fallback())].map(|(index, level)| {
                    let start = Instant::now();
                    let result = solve::<P>(network, &board, &goal, 1000, level);
                    seconds[index] += start.elapsed().as_secs_f64();
                    result
                });
            assert!(vector == plain, "the two paths differ");
            lengths.extend(vector.0.map(|dirs| plies::<P>(&dirs).len()));
            work += vector.1;
        }
        let mean = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
        let stuck = boards - lengths.len() as u64;
        let [vector, plain] = seconds.map(|it| format!("{:.0} ns a board", it * 1e9 / work as f64));
        println!("| {size}, {boards} boards | {mean:.1} | {stuck} | {vector} | {plain} |");
    }
}
