//! The pattern databases that a solver has open, within a limit on their memory.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::time::Duration;

use super::opening::{self, Opening, TableError};
use super::partition::Grade;
use super::plan::{Family, Plan};
use super::set::Tables;
use crate::puzzle::{Board, Metric};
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
    slots: OnceLock<Vec<Slot>>,
    /// The families that hold memory and its bytes, the least recently used first.
    held: Mutex<VecDeque<(Family, usize)>>,
}

/// The place of one family's tables.
pub struct Slot {
    family: Family,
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
    /// Whether there could be better tables than those in use.
    pub fn wants_large(&self) -> bool {
        let is_large = |plan: Plan| plan.grade == Grade::Large;
        self.family.plans().any(is_large)
            && !matches!(&*lock(&self.holding), Holding::Open(Some(it)) if is_large(it.plan))
    }
}

impl Store {
    pub fn new(dir: PathBuf) -> Self {
        Self {
            dir: Some(dir),
            ..Self::default()
        }
    }

    /// The slot for a goal, if its size can have tables.
    pub fn slot(&self, goal: &Board, metric: Metric) -> Option<&Slot> {
        self.slot_of(Family::of(goal, metric)?.0)
    }

    /// The best tables for a goal that are cached, or else the standard ones, built now. `None` if
    /// there are none to be had before `watch` says to stop.
    pub fn open(
        &self,
        goal: &Board,
        metric: Metric,
        threads: &Threads,
        watch: Watch,
    ) -> Option<Arc<Tables>> {
        let (slot, dir) = (self.slot(goal, metric)?, self.dir.as_deref());
        let found = loop {
            let mut holding = lock(&slot.holding);
            match &*holding {
                Holding::Open(tables) => {
                    let tables = tables.clone();
                    drop(holding);
                    return tables.inspect(|it| self.touch(slot.family, it.bytes()));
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
            _ => Opening::begin(dir, slot.family.plans()),
        };
        while let Some(opening) = step {
            self.make_room(slot.family, opening.bytes());
            step = match opening.go_on(dir, goal.size(), threads, watch) {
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

    fn slot_of(&self, family: Family) -> Option<&Slot> {
        let empty = |family| Slot {
            family,
            holding: Mutex::default(),
            changed: Condvar::new(),
            spent: AtomicU64::default(),
        };
        let slots = self
            .slots
            .get_or_init(|| Family::all().map(empty).collect());
        slots.iter().find(|slot| slot.family == family)
    }

    /// Notes that a family's tables are the most recently used.
    fn touch(&self, family: Family, bytes: usize) {
        let mut held = lock(&self.held);
        held.retain(|&(other, _)| other != family);
        held.push_back((family, bytes));
    }

    /// Closes other tables to stay within the limit. A search that has them keeps them to its end.
    fn make_room(&self, family: Family, bytes: usize) {
        self.touch(family, bytes);
        let mut held = lock(&self.held);
        let mut others = held.iter().map(|&(_, bytes)| bytes).sum::<usize>() - bytes;
        held.retain(|&(other, bytes)| {
            let Some(slot) = self.slot_of(other).filter(|_| others > MOST_KEPT) else {
                return true;
            };
            let mut holding = lock(&slot.holding);
            let is_in_hand = matches!(*holding, Holding::InHand);
            if !is_in_hand {
                (*holding, others) = (Holding::Closed, others - bytes);
            }
            is_in_hand
        });
    }
}
