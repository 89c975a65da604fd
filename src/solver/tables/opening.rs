//! How tables are come by: from a file if there is a sound one, or else by a build.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::build::Build;
use super::cache::TableCache;
use super::file::{self, Access, Reader};
use super::grade::TableKind;
use super::memory::OutOfMemory;
use super::plan::{Family, Plan};
use super::set::Tables;
use crate::puzzle::{Board, Metric, Size};
use crate::solver::threads::Threads;
use crate::solver::watch::Watch;

/// Why tables were not built.
///
/// ```
/// use slide::{Goal, Metric, Solver, TableError};
///
/// let built = Solver::new().build_tables(&Goal::Last, Metric::Steps, &());
/// assert!(matches!(built, Err(TableError::NoCache)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The size has no tables.
    #[error("{0} has no tables: there are some for every size up to 25 cells")]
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

/// About how much of the work goes to the large tables, where a collection follows them.
const LARGE_PERCENT: u8 = 4;

/// Tables on their way into memory.
pub enum Opening {
    Reading(Box<Reader>),
    Building(Box<Build>),
}

/// Why there are no tables yet.
pub enum Setback {
    /// The watch said to stop, or a file failed its check and this is what to try instead.
    Unfinished(Opening),
    /// The plan has no sound file, and is not built unasked.
    Missing,
    /// The system refused the memory for standard tables.
    OutOfMemory,
}

impl From<OutOfMemory> for Setback {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

/// A cache folder, and how its files are read.
pub type Cache<'a> = Option<(&'a Path, Access)>;

impl Opening {
    /// Starts to read a plan's file, or else on what serves in its place.
    pub fn begin(cache: Cache, plan: Plan) -> Result<Self, Setback> {
        match cache.and_then(|(dir, access)| Reader::open(dir, plan, access).ok()) {
            Some(reader) => Ok(Self::Reading(reader.into())),
            None => Self::without_file(cache, plan),
        }
    }

    fn without_file(cache: Cache, plan: Plan) -> Result<Self, Setback> {
        match plan.kind {
            TableKind::Standard => Ok(Self::Building(Build::new(plan)?.into())),
            _ => Self::begin(cache, plan.fallback().ok_or(Setback::Missing)?),
        }
    }

    /// The memory that the tables will take.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Reading(reader) => reader.tables.blueprint.bytes(),
            Self::Building(build) => build.blueprint.bytes(),
        }
    }

    /// Works until `watch` says to stop.
    pub fn go_on(
        self,
        cache: Cache,
        size: Size,
        threads: &Threads,
        watch: Watch,
    ) -> Result<Tables, Setback> {
        let rest = match self {
            Self::Reading(mut reader) => match reader.run(watch) {
                Ok(true) => return Ok(reader.tables),
                Ok(false) => Self::Reading(reader),
                Err(_) => {
                    let plan = reader.tables.plan;
                    drop(reader);
                    Self::without_file(cache, plan)?
                }
            },
            Self::Building(mut build) => match build.run(size, threads, watch)? {
                true => {
                    let tables = build.finish();
                    // The cache only saves time. If it cannot be written, the next run builds too.
                    if let Some((dir, _)) = cache {
                        TableCache::new(dir).sweep();
                        let _ = file::write(dir, &tables);
                    }
                    return Ok(tables);
                }
                false => Self::Building(build),
            },
        };
        Err(Setback::Unfinished(rest))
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
    let family = Family::of(goal, metric).map(|(family, _)| family);
    let mut plans: Vec<_> = family.into_iter().flat_map(Family::best_plans).collect();
    if plans.is_empty() {
        return Err(match metric {
            Metric::Steps => TableError::NoTables(goal.size()),
            Metric::Moves => TableError::NoMoveTables(goal.size()),
        });
    }
    let dir = dir.ok_or(TableError::NoCache)?;
    TableCache::new(dir).sweep();
    plans.retain(|&plan| !file::check(dir, plan, watch).unwrap_or(false));
    let mut done = 0;
    for (number, &plan) in (1..).zip(&plans) {
        let end = if number < plans.len() {
            LARGE_PERCENT
        } else {
            100
        };
        build_into(dir, plan, goal.size(), done..end, threads, watch)?;
        done = end;
    }
    Ok(())
}

fn build_into(
    dir: &Path,
    plan: Plan,
    size: Size,
    percents: Range<u8>,
    threads: &Threads,
    watch: Watch,
) -> Result<(), TableError> {
    let unwritable = |cause| TableError::Write {
        dir: dir.to_owned(),
        cause,
    };
    // Better to learn this before the build than after it.
    fs::create_dir_all(dir).map_err(unwritable)?;
    tempfile::tempfile_in(dir).map_err(unwritable)?;
    let mut build = Build::new(plan)?;
    build.percents = percents;
    if !build.run(size, threads, watch)? {
        return Err(TableError::Cancelled);
    }
    file::write(dir, &build.finish()).map_err(unwritable)
}
