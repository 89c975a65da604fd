//! Trains the beam's network from nothing. `docs/short-paths.md` describes the method.
//!
//! - `train fit FILE` writes the weights. They are the same on any number of threads.
//! - `train measure FILE` shows how well and how fast a beam does with them.
//!
//! The network and the beam are private to the library, so their source is compiled in here again.

mod course;
mod gradient;
mod lesson;
mod measure;
mod model;
mod rollout;
#[cfg(test)]
mod tests;

#[allow(dead_code, reason = "the library uses more of it")]
#[path = "../../src/solver"]
mod solver {
    pub mod threads;
}
#[allow(dead_code, reason = "the library uses more of it")]
#[path = "../../src/solver/short/beam.rs"]
mod beam;
#[path = "../../src/solver/short/evaluation.rs"]
mod evaluation;
#[path = "../../src/solver/short/expansion.rs"]
mod expansion;
#[path = "../../src/solver/short/feature.rs"]
mod feature;
#[allow(dead_code, reason = "the library uses more of it")]
#[path = "../../src/solver/short/network.rs"]
mod network;
#[allow(dead_code, reason = "the library uses more of it")]
#[path = "../../src/solver/short/square.rs"]
mod square;
#[path = "../../src/solver/short/trail.rs"]
mod trail;
#[path = "../../src/solver/short/workboard.rs"]
mod workboard;

use std::error::Error;
use std::{env, fs};

use slide as puzzle;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["fit", file] => course::run(course::STAGES, |network| {
            let weights = network.0.iter().flat_map(|vector| vector.0);
            fs::write(file, weights.flat_map(i16::to_le_bytes).collect::<Vec<_>>())
        })?,
        ["measure", file] => {
            let bytes = fs::read(file)?;
            let bytes = bytes[..]
                .try_into()
                .or(Err("not weights of this network"))?;
            measure::report(&network::Network::from_bytes(bytes));
        }
        _ => return Err("usage: train fit FILE, or train measure FILE".into()),
    }
    Ok(())
}
