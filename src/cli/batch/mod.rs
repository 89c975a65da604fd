//! `slide solve`, `hint`, `review` and `deal`: many replies, made side by side and given in order.

mod ask;
mod deal;
mod driver;
mod files;
pub mod flags;

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use slide::{Solver, Topic};

pub use self::deal::run as deal;
use self::driver::Driver;
use self::flags::{BatchFlags, HintFlags, ReviewFlags, SolveFlags};
use super::monitor::Monitor;
use super::setup;

pub fn solve(flags: SolveFlags) -> Result<ExitCode> {
    let limit = flags
        .limit
        .map_or(Topic::DEFAULT_LIMIT, |limit| limit as usize);
    ask::run(
        flags.ask,
        if flags.all {
            Topic::SolveAll { limit }
        } else {
            Topic::Solve
        },
    )
}

pub fn hint(flags: HintFlags) -> Result<ExitCode> {
    ask::run(
        flags.ask,
        if flags.all {
            Topic::HintAll
        } else {
            Topic::Hint
        },
    )
}

pub fn review(flags: ReviewFlags) -> Result<ExitCode> {
    ask::run(flags.ask, Topic::Review(None))
}

/// The driver and the solver of a batch whose progress bar has this `length`.
fn prepare(flags: &BatchFlags, length: impl FnOnce() -> Option<u64>) -> Result<(Driver, Solver)> {
    /// Ctrl-C ends the whole process here, so nothing cancels a single search.
    static NEVER: AtomicBool = AtomicBool::new(false);

    let threads = setup::threads(flags.threads)?;
    let driver = Driver {
        threads: threads.get(),
        header: Vec::new(),
        monitor: Arc::new(Monitor::new(&NEVER).with_bar(length)),
    };
    Ok((driver, setup::solver(Some(threads))?))
}
