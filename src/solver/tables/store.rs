//! The pattern databases that a solver has open, within a limit on their memory.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use super::grade::Grade;
use super::opening::{self, Opening, TableError};
use super::plan::{Family, Plan};
use super::set::Tables;
use crate::puzzle::{Board, Metric, Size};
use crate::solver::threads::{Threads, lock};
use crate::solver::watch::Watch;

/// The most bytes that stay open beside the newest tables. The least recently used are closed.
const MOST_KEPT: usize = 200 << 20;
/// A thread that waits for another's build is woken at its end. Nothing wakes it when its own
/// watcher cancels, so it asks this often.
const WATCH_EVERY: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Store {
    dir: Option<PathBuf>,
    slots: Mutex<Vec<Arc<Slot>>>,
    /// The slots that hold memory and its bytes, the least recently used first.
    held: Mutex<VecDeque<(Plan, usize)>>,
}

/// The place of one plan's tables, or of its fallback's.
pub struct Slot {
    plan: Plan,
    holding: Mutex<Holding>,
    changed: Condvar,
    /// The nodes spent on doing without the tables.
    pub spent: AtomicU64,
}

#[derive(Default)]
enum Holding {
    #[default]
    Closed,
    /// A thread is reading or building them.
    InHand,
    /// A search ran out of time, and left its work for the next to go on with.
    Unfinished(Opening),
    /// They stay as they were first found. `None` if there were none.
    Open(Option<Arc<Tables>>),
}

/// A slot that one thread fills. Dropping it wakes those that wait, even after a panic.
struct Claim<'a> {
    slot: &'a Slot,
    result: Holding,
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        *lock(&self.slot.holding) = std::mem::take(&mut self.result);
        self.slot.changed.notify_all();
    }
}

impl Slot {
    /// Whether tables that are only built on request would be better than those in use.
    fn wants_large(&self) -> bool {
        match (&*lock(&self.holding), self.plan.grade) {
            (Holding::Open(Some(tables)), _) => tables.plan != self.plan,
            (Holding::Open(None), Grade::Collection) | (_, Grade::Large) => true,
            _ => false,
        }
    }
}

impl Store {
    pub fn new(dir: PathBuf) -> Self {
        Self {
            dir: Some(dir),
            ..Self::default()
        }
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
        let dir = self.dir.as_deref();
        let found = loop {
            let mut holding = lock(&slot.holding);
            match &*holding {
                Holding::Open(tables) if tables.iter().all(|it| it.words.is_intact()) => {
                    let tables = tables.clone();
                    drop(holding);
                    return tables.inspect(|it| self.touch(slot.plan, it.blueprint.bytes()));
                }
                Holding::InHand => {
                    let _free = threads.stand_aside();
                    drop(slot.changed.wait_timeout(holding, WATCH_EVERY));
                    (!watch.should_stop()).then_some(())?;
                }
                _ => break std::mem::replace(&mut *holding, Holding::InHand),
            }
        };
        let result = Holding::Closed;
        let mut claim = Claim { slot, result };
        let mut step = match found {
            Holding::Unfinished(opening) => Some(opening),
            _ if watch.should_stop() => return None,
            _ => Opening::begin(dir, Some(slot.plan)),
        };
        while let Some(opening) = step {
            self.make_room(slot.plan, opening.bytes());
            step = match opening.go_on(dir, size, threads, watch) {
                Ok(tables) => {
                    let tables = Arc::new(tables);
                    claim.result = Holding::Open(Some(Arc::clone(&tables)));
                    return Some(tables);
                }
                Err(Some(rest)) if watch.should_stop() => {
                    claim.result = Holding::Unfinished(rest);
                    return None;
                }
                Err(rest) => rest,
            };
        }
        claim.result = Holding::Open(None);
        None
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
            changed: Condvar::new(),
            spent: AtomicU64::default(),
        })))
    }

    /// Notes that a slot's tables are the most recently used.
    fn touch(&self, plan: Plan, bytes: usize) {
        let mut held = lock(&self.held);
        held.retain(|&(other, _)| other != plan);
        held.push_back((plan, bytes));
    }

    /// Closes other tables to stay within the limit. A search that has them keeps them to its end.
    fn make_room(&self, plan: Plan, bytes: usize) {
        self.touch(plan, bytes);
        let mut held = lock(&self.held);
        let mut others = held.iter().map(|&(_, bytes)| bytes).sum::<usize>() - bytes;
        held.retain(|&(other, bytes)| {
            if others <= MOST_KEPT {
                return true;
            }
            let slot = self.slot_of(other);
            let mut holding = lock(&slot.holding);
            let is_in_hand = matches!(*holding, Holding::InHand);
            if !is_in_hand {
                (*holding, others) = (Holding::Closed, others - bytes);
            }
            is_in_hand
        });
    }
}
