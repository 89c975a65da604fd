//! Trains the beam's networks. `docs/short-paths.md` describes the method.
//!
//! - `train fit METRIC FILE` writes the weights, which are the same on any number of threads. Those
//!   for steps start from nothing, and those for moves from the ones for steps that are built in.
//! - `train measure METRIC FILE` shows how well and how fast a beam does with them.
//!
//! The network and the beam are private to the library, so their source is compiled in here again.

mod curriculum;
mod example;
mod gradient;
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
#[path = "../../src/solver/beam/board.rs"]
mod board;
#[allow(dead_code, reason = "the library uses more of it")]
#[path = "../../src/solver/beam/network.rs"]
mod network;
#[allow(dead_code, reason = "the library uses more of it")]
#[path = "../../src/solver/beam/ply.rs"]
mod ply;
#[allow(dead_code, reason = "the library uses more of it")]
#[path = "../../src/solver/beam/search.rs"]
mod search;

use std::error::Error;
use std::{env, fs};

use board::Dir;
use network::Network;
use ply::Push;
use slide as puzzle;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["fit", "steps", file] => write(file, &curriculum::run::<Dir>(curriculum::STEPS))?,
        ["fit", "moves", file] => write(file, &curriculum::run::<Push>(curriculum::MOVES))?,
        ["measure", "steps", file] => measure::report::<Dir>(&read(file)?),
        ["measure", "moves", file] => measure::report::<Push>(&read(file)?),
        _ => return Err("usage: train fit|measure steps|moves FILE".into()),
    }
    Ok(())
}

fn write(file: &str, network: &Network) -> std::io::Result<()> {
    let weights = network.0.iter().flat_map(|vector| vector.0);
    fs::write(file, Vec::from_iter(weights.flat_map(i16::to_le_bytes)))
}

fn read(file: &str) -> Result<Network, Box<dyn Error>> {
    let bytes = fs::read(file)?;
    let bytes = bytes[..]
        .try_into()
        .or(Err("not weights of this network"))?;
    Ok(Network::from_bytes(bytes))
}
