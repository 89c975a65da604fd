//! What all calls in one process share, and how they leave Python free while they work.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, mem, process, thread};

use etcetera::BaseStrategy;
use pyo3::prelude::*;
use slide::solver::{DistanceTable, GoalSet};
use slide::{Metric, Solver, Watcher};

use crate::error::bad_argument;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

// Both are locked only while the GIL is held, so no fork finds them locked.
static SOLVER: Mutex<Option<(u32, Solver)>> = Mutex::new(None);
static TABLE: Mutex<Option<(GoalSet, Metric, Arc<DistanceTable>)>> = Mutex::new(None);

/// The solver of this process, which shares its cache folder with the `slide` command.
pub fn solver(_: Python) -> PyResult<Solver> {
    let mut slot = SOLVER.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, solver)) = slot.as_ref().filter(|it| it.0 == process::id()) {
        return Ok(solver.clone());
    }
    let variable = |name| env::var_os(name).filter(|it| !it.is_empty());
    let usual = || {
        Some(
            etcetera::choose_base_strategy()
                .ok()?
                .cache_dir()
                .join("slide"),
        )
    };
    let mut solver = Solver::new();
    if let Some(folder) = variable("SLIDE_CACHE_DIR")
        .map(PathBuf::from)
        .or_else(usual)
    {
        solver = solver.with_cache(folder);
    }
    if let Some(text) = variable("SLIDE_THREADS") {
        let text = text.to_string_lossy();
        let threads = text
            .parse()
            .map_err(|it| bad_argument("SLIDE_THREADS", &text, it))?;
        solver = solver.with_threads(threads);
    }
    // After a fork, the parent's solver may be locked by threads that are not here.
    mem::forget(slot.replace((process::id(), solver.clone())));
    Ok(solver)
}

/// The distances of all boards, if there are few enough. The latest table is kept.
pub fn table(py: Python, goals: &GoalSet, metric: Metric) -> Option<Arc<DistanceTable>> {
    let slot = || TABLE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((.., table)) = slot()
        .as_ref()
        .filter(|it| (&it.0, it.1) == (goals, metric))
    {
        return Some(table.clone());
    }
    let table = Arc::new(py.detach(|| DistanceTable::new(goals, metric))?);
    *slot() = Some((goals.clone(), metric, table.clone()));
    Some(table)
}

#[derive(Default)]
struct Interrupt(AtomicBool);

impl Watcher for Interrupt {
    fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Does work without the GIL, and cancels it if a signal's handler raises, as that of Ctrl-C does.
///
/// Only the calling thread can run those handlers, and inside a search it might wait for others for
/// hours. So the work has a thread of its own.
pub fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(&dyn Watcher) -> PyResult<T> + Send,
) -> PyResult<T> {
    let interrupt = &Interrupt::default();
    py.detach(|| {
        thread::scope(|scope| {
            let (until_done, done) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _until_done = until_done;
                work(interrupt)
            })?;
            while done.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| interrupt.0.store(true, Relaxed))?;
            }
            worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}
