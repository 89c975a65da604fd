//! How tables are come by: from a file if there is a sound one, or else by a build.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use super::build::Build;
use super::cache::TableCache;
use super::file::{self, Flaw, Reader};
use super::grade::Grade;
use super::memory::OutOfMemory;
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

impl Opening {
    /// Starts on a plan if it has a file or may be built unasked, or else on its fallback.
    pub fn begin(dir: Option<&Path>, plan: Option<Plan>) -> Option<Self> {
        let mut plans = iter::successors(plan, |plan| plan.fallback());
        plans.find_map(|plan| match dir.map(|dir| (dir, Reader::open(dir, plan))) {
            Some((_, Ok(reader))) => Some(Self::Reading(reader.into())),
            // Whoever built them for an earlier release still wants them, but not in every run.
            Some((dir, Err(Flaw::Outdated))) if tempfile::tempfile_in(dir).is_ok() => {
                Self::build(plan)
            }
            _ if plan.grade == Grade::Standard => Self::build(plan),
            _ => None,
        })
    }

    fn build(plan: Plan) -> Option<Self> {
        Some(Self::Building(Build::new(plan).ok()?.into()))
    }

    /// The memory that the tables will take.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Reading(reader) => reader.tables.blueprint.bytes(),
            Self::Building(build) => build.blueprint.bytes(),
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
                (Err(_), plan) => Err(Self::begin(dir, plan.fallback())),
            },
            Self::Building(mut build) => match build.run(size, threads, watch) {
                Ok(true) => {
                    let tables = build.finish();
                    // The cache only saves time. If it cannot be written, the next run builds too.
                    if let Some(dir) = dir {
                        TableCache::new(dir).sweep();
                        let _ = file::write(dir, &tables);
                    }
                    Ok(tables)
                }
                Ok(false) => Err(Some(Self::Building(build))),
                Err(OutOfMemory) => Err(Self::begin(dir, build.plan.fallback())),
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
