//! The pattern databases that a solver has open, within a limit on their memory.

use std::mem;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use lru::LruCache;

use super::file::Access;
use super::grade::TableKind;
use super::opening::{self, Opening, Setback, TableError};
use super::plan::{Family, Plan};
use super::set::Tables;
use crate::puzzle::{Board, Metric, Size};
use crate::solver::threads::{Latch, Threads, lock};
use crate::solver::watch::Watch;

/// The most bytes that stay open beside the newest tables. The least recently used are closed.
const MOST_KEPT: usize = 200 << 20;

pub struct Store {
    dir: Option<PathBuf>,
    access: Access,
    slots: Mutex<Vec<Arc<Slot>>>,
    /// The plans whose slots hold memory, and how many bytes each holds.
    held: Mutex<LruCache<Plan, usize>>,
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

/// The place of one plan's tables, or of its fallback's.
pub struct Slot {
    plan: Plan,
    holding: Mutex<Holding>,
    /// Held by the thread that reads or builds the tables.
    loading: Latch,
    /// The nodes spent on doing without the tables.
    pub spent: AtomicU64,
}

#[derive(Default)]
enum Holding {
    #[default]
    Closed,
    /// A search ran out of time, and left its work for the next to go on with.
    Unfinished(Opening),
    /// They stay as they were first found. `None` if there were none.
    Open(Option<Arc<Tables>>),
}

impl Slot {
    /// What was found when the slot was filled, unless that is yet to be done or is out of date.
    fn contents(&self) -> Option<Option<Arc<Tables>>> {
        match &*lock(&self.holding) {
            Holding::Open(tables) if tables.iter().all(|it| it.words.is_intact()) => {
                Some(tables.clone())
            }
            _ => None,
        }
    }

    /// Whether tables that are only built on request would be better than those in use.
    fn wants_large(&self) -> bool {
        match (&*lock(&self.holding), self.plan.kind) {
            (Holding::Open(Some(tables)), _) => tables.plan != self.plan,
            (Holding::Open(None), TableKind::Collection) | (_, TableKind::Large) => true,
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
            let unfinished = match mem::take(&mut *lock(&slot.holding)) {
                Holding::Unfinished(opening) => Some(opening),
                _ => None,
            };
            let holding = self.load(slot.plan, unfinished, size, threads, watch);
            let found = match &holding {
                Holding::Open(tables) => tables.clone(),
                _ => None,
            };
            *lock(&slot.holding) = holding;
            Some(found)
        })??;
        lock(&self.held).put(slot.plan, tables.blueprint.bytes());
        Some(tables)
    }

    /// Reads or builds a plan's tables, from where an earlier search left off.
    fn load(
        &self,
        plan: Plan,
        unfinished: Option<Opening>,
        size: Size,
        threads: &Threads,
        watch: Watch,
    ) -> Holding {
        let cache = self.dir.as_deref().map(|dir| (dir, self.access));
        let mut next = unfinished.map_or_else(|| Opening::begin(cache, plan), Ok);
        loop {
            let loaded = next.and_then(|opening| {
                self.make_room(plan, opening.bytes());
                opening.go_on(cache, size, threads, watch)
            });
            next = match loaded {
                Ok(tables) => return Holding::Open(Some(Arc::new(tables))),
                Err(Setback::Unfinished(rest)) if watch.should_stop() => {
                    lock(&self.held).put(plan, rest.bytes());
                    return Holding::Unfinished(rest);
                }
                Err(Setback::Unfinished(rest)) => Ok(rest),
                Err(Setback::Missing) => return Holding::Open(None),
                Err(Setback::OutOfMemory) => {
                    self.is_short_of_memory.store(true, Relaxed);
                    return Holding::Open(None);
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
        opening::build_best(self.dir.as_deref(), goal, metric, threads, watch)
    }

    fn slots_for(&self, goal: &Board, metric: Metric) -> impl Iterator<Item = Arc<Slot>> {
        let family = Family::of(goal, metric).map(|(family, _)| family);
        let plans = family.into_iter().flat_map(Family::best_plans);
        plans.map(|plan| self.slot_of(plan))
    }

    fn slot_of(&self, plan: Plan) -> Arc<Slot> {
        let mut slots = lock(&self.slots);
        if let Some(slot) = slots.iter().find(|it| it.plan == plan) {
            return Arc::clone(slot);
        }
        Arc::clone(slots.push_mut(Arc::new(Slot {
            plan,
            holding: Mutex::default(),
            loading: Latch::default(),
            spent: AtomicU64::default(),
        })))
    }

    /// Closes other tables to stay within the limit. A search that has them keeps them to its end.
    fn make_room(&self, plan: Plan, bytes: usize) {
        let mut held = lock(&self.held);
        held.pop(&plan);
        while held.iter().map(|(_, bytes)| bytes).sum::<usize>() > MOST_KEPT
            && let Some((oldest, _)) = held.pop_lru()
        {
            *lock(&self.slot_of(oldest).holding) = Holding::Closed;
        }
        held.put(plan, bytes);
    }
}
