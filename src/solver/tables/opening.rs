//! How tables are come by: from a file if there is a sound one, or else by a build.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::build::Build;
use super::cache::TableCache;
use super::file::{self, Reader};
use super::memory::OutOfMemory;
use super::partition::Grade;
use super::plan::{Family, Plan};
use super::set::Tables;
use crate::puzzle::{Board, Metric, Size};
use crate::solver::threads::Threads;
use crate::solver::watch::Watch;

/// Why tables were not built.
///
/// ```
/// let built = slide::Solver::new().build_tables(&"1 2/3 0".parse()?, &());
/// assert!(matches!(built, Err(slide::TableError::NoCache)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// The size has no tables for moves.
    #[error("{0} has no tables for moves: there are some for up to 16 cells")]
    NoMoveTables(Size),
}

impl From<OutOfMemory> for TableError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

/// Tables on their way into memory.
pub enum Opening {
    Reading(Box<Reader>),
    Building(Box<Build>),
}

impl Opening {
    /// Starts on the first of the plans that has a file or may be built unasked.
    pub fn begin(dir: Option<&Path>, mut plans: impl Iterator<Item = Plan>) -> Option<Self> {
        plans.find_map(|plan| match dir.map(|dir| Reader::open(dir, plan)) {
            Some(Ok(reader)) => Some(Self::Reading(reader.into())),
            _ => Self::build(plan),
        })
    }

    /// Only standard tables are built unasked.
    fn build(plan: Plan) -> Option<Self> {
        let build = (plan.grade == Grade::Standard).then(|| Build::new(plan))?;
        Some(Self::Building(build.ok()?.into()))
    }

    /// The memory that the tables will take.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Reading(reader) => reader.tables.bytes(),
            Self::Building(build) => build.tables.bytes(),
        }
    }

    /// Works until `watch` says to stop. Gives the tables, or else what is still worth trying.
    pub fn go_on(
        self,
        dir: Option<&Path>,
        size: Size,
        threads: &Threads,
        watch: Watch,
    ) -> Result<Tables, Option<Self>> {
        match self {
            Self::Reading(mut reader) => match (reader.run(watch), reader.tables.plan) {
                (Ok(true), _) => Ok(reader.tables),
                (Ok(false), _) => Err(Some(Self::Reading(reader))),
                (Err(_), plan) if plan.grade == Grade::Standard => Err(Self::build(plan)),
                (Err(_), plan) => Err(Self::begin(dir, plan.family.plans().skip(1))),
            },
            Self::Building(mut build) => match build.run(size, threads, watch) {
                Ok(true) => {
                    // The cache only saves time. If it cannot be written, the next run builds too.
                    if let Some(dir) = dir {
                        TableCache::new(dir).sweep();
                        let _ = file::write(dir, &build.tables);
                    }
                    Ok(build.tables)
                }
                Ok(false) => Err(Some(Self::Building(build))),
                Err(OutOfMemory) => Err(None),
            },
        }
    }
}

/// Builds the best tables for a goal into a folder, unless they are there and sound.
pub fn build_best(
    dir: Option<&Path>,
    goal: &Board,
    metric: Metric,
    threads: &Threads,
    watch: Watch,
) -> Result<(), TableError> {
    let plan = Family::of(goal, metric).and_then(|(family, _)| family.plans().next());
    let plan = plan.ok_or(match metric {
        Metric::Steps => TableError::NoTables(goal.size()),
        Metric::Moves => TableError::NoMoveTables(goal.size()),
    })?;
    let dir = dir.ok_or(TableError::NoCache)?;
    TableCache::new(dir).sweep();
    if file::check(dir, plan, watch).unwrap_or(false) {
        return Ok(());
    }
    let unwritable = |cause| TableError::Write {
        dir: dir.to_owned(),
        cause,
    };
    // Better to learn this before the build than after it.
    fs::create_dir_all(dir).map_err(unwritable)?;
    tempfile::tempfile_in(dir).map_err(unwritable)?;
    let mut build = Build::new(plan)?;
    if !build.run(goal.size(), threads, watch)? {
        return Err(TableError::Cancelled);
    }
    file::write(dir, &build.tables).map_err(unwritable)
}
