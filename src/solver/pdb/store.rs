//! The tables that a solver has open, within a limit on their memory. They come from a file if
//! there is a sound one, and otherwise from a build.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};
use std::{fs, io, mem};

use lru::LruCache;

use super::file::{self, Access, Reader, TableCache};
use super::memory::OutOfMemoryError;
use super::partition::TableKind;
use super::spec::{Build, Family, TableSpec, Tables};
use super::target::TargetPattern;
use crate::puzzle::{Board, Metric, Size};
use crate::solver::threads::{Latch, Threads, lock};
use crate::solver::watch::Watch;

/// The most bytes that stay open beside the newest tables. The least recently used are closed.
const MAX_KEPT_BYTES: usize = 200 << 20;

/// What the smallest tables count for, with their index.
const MIN_HELD_BYTES: usize = 128 << 10;
/// The most slots that are kept although they hold nothing. There is no end to the targets.
const MAX_IDLE_SLOTS: usize = 512;
/// A target's table of fewer bytes takes a few milliseconds to build, and is not worth a file.
const MIN_CACHED_BYTES: usize = 1 << 20;

/// The open tables of a solver and its clones.
pub struct Store {
    dir: Option<PathBuf>,
    access: Access,
    slots: Mutex<Vec<Arc<Slot>>>,
    /// The slots that hold memory, and how many bytes each holds.
    held: Mutex<LruCache<TableSpec, usize>>,
    is_short_of_memory: AtomicBool,
}

impl Default for Store {
    fn default() -> Self {
        Self {
            dir: None,
            access: Access::default(),
            slots: Mutex::default(),
            held: Mutex::new(LruCache::unbounded()),
            is_short_of_memory: AtomicBool::new(false),
        }
    }
}

/// Holds one set of tables, or its fallback.
pub struct Slot {
    spec: TableSpec,
    state: Mutex<SlotState>,
    /// Held by the thread that reads or builds the tables.
    loading: Latch,
    /// The nodes that searches have spent without these tables.
    pub spent: AtomicU64,
}

#[derive(Default)]
enum SlotState {
    #[default]
    Closed,
    /// A search ran out of time, and left its work for the next to resume.
    Unfinished(Loader),
    /// They stay as they were first found. `None` if there were none.
    Open(Option<Arc<Tables>>),
}

impl Slot {
    /// What was found when the slot was filled, unless that is yet to be done or is out of date.
    fn contents(&self) -> Option<Option<Arc<Tables>>> {
        match &*lock(&self.state) {
            SlotState::Open(tables) if tables.iter().all(|it| it.words.is_intact()) => {
                Some(tables.clone())
            }
            _ => None,
        }
    }

    /// Whether tables that are only built on request would be better than those in use.
    fn wants_large(&self) -> bool {
        match (&*lock(&self.state), self.spec.kind) {
            (SlotState::Open(Some(tables)), _) => tables.spec != self.spec,
            (SlotState::Open(None), kind) => kind != TableKind::Standard,
            _ => false,
        }
    }
}

impl Store {
    pub fn new(dir: PathBuf, access: Access) -> Self {
        Self {
            access,
            dir: Some(dir),
            ..Self::default()
        }
    }

    /// Whether the system has refused the memory for some standard tables.
    pub fn is_short_of_memory(&self) -> bool {
        self.is_short_of_memory.load(Relaxed)
    }

    /// The slot of a goal's usual tables, if its size can have any.
    pub fn slot(&self, goal: &Board, metric: Metric) -> Option<Arc<Slot>> {
        self.slots_for(goal, metric).next()
    }

    /// Whether a build would give a goal better tables than those in use.
    pub fn wants_large(&self, goal: &Board, metric: Metric) -> bool {
        self.slots_for(goal, metric).any(|it| it.wants_large())
    }

    /// The best tables for a goal that are cached, or else the standard ones, built now. `None` if
    /// there are none to be had before `watch` says to stop. Only a long search gets a collection,
    /// since a short one is over sooner than that is checked.
    pub fn open(
        &self,
        goal: &Board,
        metric: Metric,
        is_long: bool,
        threads: &Threads,
        watch: Watch,
    ) -> Option<Arc<Tables>> {
        let mut slots = self.slots_for(goal, metric);
        let (usual, collection) = (slots.next(), slots.next().filter(|_| is_long));
        let mut slots = collection.into_iter().chain(usual);
        slots.find_map(|slot| self.fill(&slot, goal.size(), threads, watch))
    }

    /// The slot of a pattern's table.
    pub fn pattern_slot(&self, pattern: TargetPattern) -> Arc<Slot> {
        self.slot_of(pattern.into())
    }

    /// The table of a pattern, unless `watch` says to stop first or there is no memory for it.
    pub fn open_pattern(
        &self,
        pattern: TargetPattern,
        threads: &Threads,
        watch: Watch,
    ) -> Option<Arc<Tables>> {
        self.fill(&self.pattern_slot(pattern), pattern.size, threads, watch)
    }

    fn fill(
        &self,
        slot: &Slot,
        size: Size,
        threads: &Threads,
        watch: Watch,
    ) -> Option<Arc<Tables>> {
        let tables = slot.contents().or_else(|| {
            let _held = slot.loading.acquire(threads, || watch.should_stop())?;
            if let Some(found) = slot.contents() {
                return Some(found);
            } else if watch.should_stop() {
                return None;
            }
            let unfinished = match mem::take(&mut *lock(&slot.state)) {
                SlotState::Unfinished(loader) => Some(loader),
                _ => None,
            };
            let state = self.load(slot.spec, unfinished, size, threads, watch);
            let found = match &state {
                SlotState::Open(tables) => tables.clone(),
                _ => None,
            };
            *lock(&slot.state) = state;
            Some(found)
        })??;
        lock(&self.held).put(slot.spec, tables.layout.bytes().max(MIN_HELD_BYTES));
        Some(tables)
    }

    /// Reads or builds a set of tables, from where an earlier search left off.
    fn load(
        &self,
        spec: TableSpec,
        unfinished: Option<Loader>,
        size: Size,
        threads: &Threads,
        watch: Watch,
    ) -> SlotState {
        let cache = self.dir.as_deref().map(|dir| (dir, self.access));
        let mut next = unfinished.map_or_else(|| Loader::begin(cache, spec), Ok);
        loop {
            let loaded = next.and_then(|loader| {
                self.make_room(spec, loader.bytes());
                loader.resume(cache, size, threads, watch)
            });
            next = match loaded {
                Ok(tables) => return SlotState::Open(Some(Arc::new(tables))),
                Err(LoadError::Unfinished(rest)) if watch.should_stop() => {
                    lock(&self.held).put(spec, rest.bytes());
                    return SlotState::Unfinished(rest);
                }
                Err(LoadError::Unfinished(rest)) => Ok(rest),
                Err(LoadError::Missing) => return SlotState::Open(None),
                Err(LoadError::OutOfMemory) => {
                    self.is_short_of_memory.store(true, Relaxed);
                    return SlotState::Open(None);
                }
            };
        }
    }

    /// Builds the best tables for a goal into the cache, unless they are there and sound.
    pub fn build(
        &self,
        goal: &Board,
        metric: Metric,
        threads: &Threads,
        watch: Watch,
    ) -> Result<(), TableError> {
        let mut specs: Vec<_> = best_specs(goal, metric).collect();
        if specs.is_empty() {
            return Err(match metric {
                Metric::Steps => TableError::NoTables(goal.size()),
                Metric::Moves => TableError::NoMoveTables(goal.size()),
            });
        }
        let dir = self.dir.as_deref().ok_or(TableError::NoCache)?;
        TableCache::new(dir).sweep();
        specs.retain(|&spec| !file::check(dir, spec, watch).unwrap_or(false));
        let mut done = 0;
        for (number, &spec) in (1..).zip(&specs) {
            let end = if number < specs.len() {
                LARGE_PERCENT
            } else {
                100
            };
            build_into(dir, spec, goal.size(), done..end, threads, watch)?;
            done = end;
        }
        Ok(())
    }

    fn slots_for(&self, goal: &Board, metric: Metric) -> impl Iterator<Item = Arc<Slot>> {
        best_specs(goal, metric).map(|spec| self.slot_of(spec))
    }

    fn slot_of(&self, spec: TableSpec) -> Arc<Slot> {
        let mut slots = lock(&self.slots);
        if let Some(slot) = slots.iter().find(|it| it.spec == spec) {
            return Arc::clone(slot);
        }
        if slots.len() % MAX_IDLE_SLOTS == MAX_IDLE_SLOTS - 1 {
            let is_closed = |slot: &Slot| matches!(*lock(&slot.state), SlotState::Closed);
            slots.retain(|slot| Arc::strong_count(slot) > 1 || !is_closed(slot));
        }
        Arc::clone(slots.push_mut(Arc::new(Slot {
            spec,
            state: Mutex::default(),
            loading: Latch::default(),
            spent: AtomicU64::default(),
        })))
    }

    /// Closes other tables to stay within the limit. A search that has them keeps them to its end.
    fn make_room(&self, spec: TableSpec, bytes: usize) {
        let mut held = lock(&self.held);
        held.pop(&spec);
        while held.iter().map(|(_, bytes)| bytes).sum::<usize>() > MAX_KEPT_BYTES
            && let Some((oldest, _)) = held.pop_lru()
        {
            *lock(&self.slot_of(oldest).state) = SlotState::Closed;
        }
        held.put(spec, bytes);
    }
}

/// Why tables were not built.
///
/// ```
/// use slide::solver::TableError;
/// use slide::{Goal, Metric, Solver};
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

impl From<OutOfMemoryError> for TableError {
    fn from(_: OutOfMemoryError) -> Self {
        Self::OutOfMemory
    }
}

/// About how much of the work goes to the large tables, where a collection follows them.
const LARGE_PERCENT: u8 = 4;

/// Tables that are being read or built.
enum Loader {
    Reading(Box<Reader>),
    Building(Box<Build>),
}

/// Why there are no tables yet.
enum LoadError {
    /// The watch said to stop, or a file failed its check and this is what to try instead.
    Unfinished(Loader),
    /// There is no sound file, and these tables are built only on request.
    Missing,
    /// The system refused the memory for standard tables.
    OutOfMemory,
}

impl From<OutOfMemoryError> for LoadError {
    fn from(_: OutOfMemoryError) -> Self {
        Self::OutOfMemory
    }
}

/// A cache folder, and how its files are read.
type Cache<'a> = Option<(&'a Path, Access)>;

impl Loader {
    /// Starts to read the tables' file, or else to get what serves in its place.
    fn begin(cache: Cache, spec: TableSpec) -> Result<Self, LoadError> {
        match cache.and_then(|(dir, access)| Reader::open(dir, spec, access).ok()) {
            Some(reader) => Ok(Self::Reading(reader.into())),
            None => Self::without_file(cache, spec),
        }
    }

    fn without_file(cache: Cache, spec: TableSpec) -> Result<Self, LoadError> {
        match spec.kind {
            TableKind::Standard => Ok(Self::Building(Build::new(spec)?.into())),
            _ => Self::begin(cache, spec.fallback().ok_or(LoadError::Missing)?),
        }
    }

    /// The memory that the tables will take.
    fn bytes(&self) -> usize {
        match self {
            Self::Reading(reader) => reader.tables.layout.bytes(),
            Self::Building(build) => build.layout.bytes(),
        }
    }

    /// Works until `watch` says to stop.
    fn resume(
        self,
        cache: Cache,
        size: Size,
        threads: &Threads,
        watch: Watch,
    ) -> Result<Tables, LoadError> {
        let rest = match self {
            Self::Reading(mut reader) => match reader.run(watch) {
                Ok(true) => return Ok(reader.tables),
                Ok(false) => Self::Reading(reader),
                Err(_) => {
                    let spec = reader.tables.spec;
                    drop(reader);
                    Self::without_file(cache, spec)?
                }
            },
            Self::Building(mut build) => match build.run(size, threads, watch)? {
                true => {
                    let tables = build.finish();
                    // The cache only saves time. If it cannot be written, the next run builds too.
                    if let Some((dir, _)) = cache
                        && (tables.spec.pattern.is_none()
                            || tables.layout.bytes() >= MIN_CACHED_BYTES)
                    {
                        TableCache::new(dir).sweep();
                        let _ = file::write(dir, &tables);
                    }
                    return Ok(tables);
                }
                false => Self::Building(build),
            },
        };
        Err(LoadError::Unfinished(rest))
    }
}

fn best_specs(goal: &Board, metric: Metric) -> impl Iterator<Item = TableSpec> {
    let family = Family::of(goal, metric).map(|(family, _)| family);
    family.into_iter().flat_map(Family::best_specs)
}

fn build_into(
    dir: &Path,
    spec: TableSpec,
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
    let mut build = Build::new(spec)?;
    build.percents = percents;
    if !build.run(size, threads, watch)? {
        return Err(TableError::Cancelled);
    }
    file::write(dir, &build.finish()).map_err(unwritable)
}
