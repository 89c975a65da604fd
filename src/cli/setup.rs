//! From flags and the environment to an engine, a solver and open files.

use std::env;

use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, anyhow};
use etcetera::BaseStrategy;
use rand::TryRng;
use rand::rngs::SysRng;
use slide::{Command, Deal, Engine, Scrambler, Size, Solver, TextFile};

use super::board_file;
use super::flags::GameFlags;

/// More threads than this only cost memory, and the system may refuse to start them.
const MOST_THREADS: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// The engine with its first game.
pub fn engine(size: Option<Size>, flags: &GameFlags, solver: Solver) -> Result<Engine> {
    let read = |path: &PathBuf| board_file::only_board(path, size, flags.goal.size());
    let board = flags.board.as_ref().map(read).transpose()?;
    // A board that brings its own goal need not fit the default one.
    let size = match &board {
        Some((board, Some(_))) => flags.goal.size().or(Some(board.size())),
        Some((board, None)) => Some(board.size()),
        None => size.or(flags.goal.size()),
    };
    let (size, seed) = (size.unwrap_or_default(), seed(flags.seed)?);
    let mut engine = Engine::new(size, seed, flags.goal.clone())?.with_solver(solver);
    if let Some((board, goal)) = board {
        engine.execute(Command::Load(board, goal), &())?;
    } else if flags.depth.is_some() {
        let mut deal = Deal::default();
        (deal.seed, deal.depth) = (Some(seed), flags.depth);
        engine.execute(Command::New(deal), &())?;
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
    if let Some(threads) = chosen_threads(given)? {
        solver = solver.with_threads(threads);
    }
    Ok(match cache_dir() {
        Ok(dir) => solver.with_cache(dir),
        Err(_) => solver,
    })
}

/// How many threads the [`solver`] searches with.
pub fn threads(given: Option<NonZeroUsize>) -> Result<NonZeroUsize> {
    let every_core = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    Ok(chosen_threads(given)?.unwrap_or_else(every_core))
}

fn chosen_threads(given: Option<NonZeroUsize>) -> Result<Option<NonZeroUsize>> {
    let from_env = env::var_os("SLIDE_THREADS").filter(|text| !text.is_empty());
    let threads = match (given, from_env) {
        (None, Some(text)) => Some(
            (text.to_str().and_then(|text| text.parse().ok()))
                .ok_or_else(|| anyhow!("SLIDE_THREADS is {text:?}, not a number from 1"))?,
        ),
        _ => given,
    };
    Ok(threads.map(|threads| threads.min(MOST_THREADS)))
}

pub fn cache_dir() -> Result<PathBuf> {
    if let Some(dir) = env::var_os("SLIDE_CACHE_DIR").filter(|dir| !dir.is_empty()) {
        return Ok(dir.into());
    }
    let folders =
        etcetera::choose_base_strategy().context("no cache folder; set SLIDE_CACHE_DIR")?;
    Ok(folders.cache_dir().join("slide"))
}

/// The files named, or standard input if none is.
pub fn or_standard_input(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    if paths.is_empty() {
        vec!["-".into()]
    } else {
        paths
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(
        TextFile::open(path).with_context(|| cannot_read(path))?,
    ))
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", name(path))
}

pub fn name(path: &Path) -> String {
    if is_standard_input(path) {
        "standard input".to_owned()
    } else {
        format!("{path:?}")
    }
}

/// Whether the output gets colour, by the same rules as `--help`.
pub fn has_colour() -> bool {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty());
    match (set("NO_COLOR"), set("CLICOLOR_FORCE"), set("CLICOLOR")) {
        (Some(_), ..) => false,
        (_, Some(force), _) if force != "0" => true,
        (.., Some(wish)) => wish != "0" && io::stdout().is_terminal(),
        _ => !is_dumb_terminal() && io::stdout().is_terminal(),
    }
}

pub fn is_dumb_terminal() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}
