//! The tables that a solver has in use, and how it comes by them.

use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;
use std::{fs, io, thread};

use super::build::Build;
use super::file::{self, Reader};
use super::layout::Grade;
use super::memory::OutOfMemory;
use super::plan::{Family, Plan};
use super::set::Tables;
use crate::puzzle::{Board, Size};
use crate::solver::watch::Watch;
use crate::solver::workers::Workers;

/// How often a thread that waits for another's build looks at its own deadline.
const WAIT: Duration = Duration::from_millis(1);

/// Why tables were not built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The size has no tables.
    #[error("{0} has no tables: there are some for 4x5, 5x4, 5x5 and up to 16 cells")]
    NoTables(Size),
    /// The solver was given no folder.
    #[error("there is no cache folder to keep the tables in")]
    NoCache,
    /// The system refused the memory.
    #[error("there is too little free memory to build the tables")]
    OutOfMemory,
    /// The folder cannot be made or written, or the disk is full.
    #[error("cannot write the tables in {}: {cause}", dir.display())]
    #[non_exhaustive]
    Write {
        /// The cache folder.
        dir: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The watcher cancelled the build.
    #[error("the build was cancelled")]
    Cancelled,
}

impl From<OutOfMemory> for TableError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

#[derive(Default)]
pub struct Shelf {
    dir: Option<PathBuf>,
    slots: OnceLock<Vec<Slot>>,
}

/// The place of one family's tables.
pub struct Slot {
    family: Family,
    /// Settled once, so that a run keeps to what it first used. `None` if there were no tables.
    tables: OnceLock<Option<Tables>>,
    /// Locked by the thread that is opening the tables. Work that runs out of time is left here
    /// for the next search to go on with.
    unfinished: Mutex<Option<Opening>>,
    /// The nodes spent on doing without the tables.
    pub spent: AtomicU64,
}

/// Tables on their way into a slot.
enum Opening {
    Reading(Box<Reader>),
    Building(Box<Build>),
}

impl Opening {
    /// Only standard tables are built unasked.
    fn build(plan: Plan) -> Option<Self> {
        let build = (plan.grade == Grade::Standard).then(|| Build::new(plan))?;
        Some(Self::Building(build.ok()?.into()))
    }
}

impl Slot {
    /// The tables, if they are open already.
    pub fn tables(&self) -> Option<&Tables> {
        self.tables.get()?.as_ref()
    }

    /// Whether there could be better tables than those in use.
    pub fn wants_large(&self) -> bool {
        let is_large = |plan: Plan| plan.grade == Grade::Large;
        self.family.plans().any(is_large) && !self.tables().is_some_and(|it| is_large(it.plan))
    }
}

impl Shelf {
    pub fn new(dir: PathBuf) -> Self {
        Self {
            dir: Some(dir),
            ..Self::default()
        }
    }

    /// The slot for a goal, if its size can have tables.
    pub fn slot(&self, goal: &Board) -> Option<&Slot> {
        let (family, _) = Family::of(goal)?;
        let empty = |family| Slot {
            family,
            tables: OnceLock::new(),
            unfinished: Mutex::default(),
            spent: AtomicU64::default(),
        };
        let slots = self
            .slots
            .get_or_init(|| Family::all().map(empty).collect());
        slots.iter().find(|slot| slot.family == family)
    }

    /// The best tables for a goal that are cached, or else the standard ones, built now. `None` if
    /// there are none to be had before `watch` says to stop.
    pub fn open(&self, goal: &Board, workers: &Workers, watch: Watch) -> Option<&Tables> {
        let slot = self.slot(goal)?;
        while slot.tables.get().is_none() && !watch.should_stop() {
            let mut unfinished = match slot.unfinished.try_lock() {
                Ok(guard) => guard,
                Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => {
                    thread::sleep(WAIT);
                    continue;
                }
            };
            if slot.tables.get().is_none() {
                let opening = unfinished
                    .take()
                    .or_else(|| self.begin(slot.family.plans()));
                *unfinished =
                    opening.and_then(|it| self.go_on(it, slot, goal.size(), workers, watch));
                if unfinished.is_none() {
                    slot.tables.get_or_init(|| None);
                }
            }
        }
        slot.tables()
    }

    /// Starts on the first of the plans that has a file or may be built unasked.
    fn begin(&self, mut plans: impl Iterator<Item = Plan>) -> Option<Opening> {
        plans.find_map(
            |plan| match self.dir.as_ref().map(|dir| Reader::open(dir, plan)) {
                Some(Ok(reader)) => Some(Opening::Reading(reader.into())),
                _ => Opening::build(plan),
            },
        )
    }

    /// Works on an opening, and fills the slot if it ends well. Returns what is still to do.
    fn go_on(
        &self,
        opening: Opening,
        slot: &Slot,
        size: Size,
        workers: &Workers,
        watch: Watch,
    ) -> Option<Opening> {
        let tables = match opening {
            Opening::Reading(mut reader) => match (reader.run(watch), reader.tables.plan) {
                (Ok(true), _) => reader.tables,
                (Ok(false), _) => return Some(Opening::Reading(reader)),
                (Err(_), plan) if plan.grade == Grade::Standard => return Opening::build(plan),
                (Err(_), _) => return self.begin(slot.family.plans().skip(1)),
            },
            Opening::Building(mut build) => {
                if !build.run(size, workers, watch).ok()? {
                    return Some(Opening::Building(build));
                }
                // The cache only saves time. If it cannot be written, the next run builds too.
                let _ = self.dir.as_ref().map(|dir| file::write(dir, &build.tables));
                build.tables
            }
        };
        slot.tables.get_or_init(|| Some(tables));
        None
    }

    /// Builds the best tables for a goal into the cache, unless they are there and sound.
    pub fn build(&self, goal: &Board, workers: &Workers, watch: Watch) -> Result<(), TableError> {
        let plan = Family::of(goal).and_then(|(family, _)| family.plans().next());
        let plan = plan.ok_or(TableError::NoTables(goal.size()))?;
        let dir = self.dir.as_ref().ok_or(TableError::NoCache)?;
        if file::check(dir, plan, watch).unwrap_or(false) {
            return Ok(());
        }
        let unwritable = |cause| TableError::Write {
            dir: dir.clone(),
            cause,
        };
        // Better to learn this before the build than after it.
        fs::create_dir_all(dir).map_err(unwritable)?;
        tempfile::tempfile_in(dir).map_err(unwritable)?;
        let mut build = Build::new(plan)?;
        if !build.run(goal.size(), workers, watch)? {
            return Err(TableError::Cancelled);
        }
        file::write(dir, &build.tables).map_err(unwritable)
    }
}
