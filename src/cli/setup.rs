//! From flags and the environment to an engine and a solver.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::TryRng;
use rand::rngs::SysRng;
use slide::protocol::{Command, Deal, GameSetup};
use slide::{Engine, Scrambler, Size, Solver};

use super::flags::GameFlags;
use super::{board_file, environment, memory};

/// The engine with its first game.
pub fn engine(size: Option<Size>, flags: &GameFlags, solver: Solver) -> Result<Engine> {
    let goal = &flags.goal.value;
    let read = |path: &PathBuf| board_file::board(path, size, goal.size());
    let board = flags.board.as_ref().map(read).transpose()?;
    // A board that brings its own goal need not fit the default one.
    let size = match &board {
        Some((board, Some(_))) => goal.size().or(Some(board.size())),
        Some((board, None)) => Some(board.size()),
        None => size.or(goal.size()),
    };
    let (size, seed) = (size.unwrap_or_default(), seed(flags.seed)?);
    let mut engine = Engine::new(size, seed, goal.clone())?.with_solver(solver);
    if let Some((board, goal)) = board {
        engine.execute(GameSetup::new(board).with_goal(goal).into())?;
    } else if flags.depth.is_some() {
        let deal = Deal::new().with_seed(seed).with_depth(flags.depth);
        engine.execute(Command::New(deal))?;
    }
    Ok(engine)
}

/// The seed that is `given`, or one from the system.
pub fn seed(given: Option<u64>) -> Result<u64> {
    let draw = || SysRng.try_next_u64().map(|bits| bits & Scrambler::MAX_SEED);
    (given.map_or_else(draw, Ok)).context("cannot draw a seed; give --seed")
}

/// A solver with the user's cache folder and, unless they are `given`, thread count.
pub fn solver(given: Option<NonZeroUsize>) -> Result<Solver> {
    let mut solver = Solver::new();
    if let Some(threads) = given.map_or_else(environment::threads, |it| Ok(Some(it)))? {
        solver = solver.with_threads(threads);
    }
    Ok(match environment::cache_dir() {
        Ok(dir) if memory::is_safe_to_map(&dir) => solver.with_mapped_cache(dir),
        Ok(dir) => solver.with_cache(dir),
        Err(_) => solver,
    })
}
