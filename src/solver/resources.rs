//! What all of a solver's calls share.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::ida::Pruner;
use super::pdb::Store;
use super::threads::{Latch, Threads};
use super::watch::Watch;

/// In less time than this, the deep pruner saves less than it takes to build.
const DEEP_PRUNER_PAYS: Duration = Duration::from_secs(1);

/// What a solver keeps from one call to the next. Each part is made when it is first needed, and
/// shared by the solver's clones.
#[derive(Clone, Default)]
pub struct Resources {
    pub store: Arc<Store>,
    pub threads: Arc<Threads>,
    pruner: Arc<OnceLock<Pruner>>,
    deep_pruner: Arc<OnceLock<Pruner>>,
    building_deep_pruner: Arc<Latch>,
}

impl Resources {
    pub fn pruner(&self) -> &Pruner {
        self.pruner.get_or_init(Pruner::new)
    }

    /// The pruner for a long search. That is the usual one if `watch` leaves no time to build it.
    pub fn deep_pruner(&self, watch: Watch) -> &Pruner {
        if self.deep_pruner.get().is_none()
            && watch.time_left().is_none_or(|it| it >= DEEP_PRUNER_PAYS)
            && let Some(_held) = self
                .building_deep_pruner
                .acquire(&self.threads, || watch.should_stop())
            && self.deep_pruner.get().is_none()
            && let Some(pruner) = Pruner::deep(watch)
        {
            return self.deep_pruner.get_or_init(|| pruner);
        }
        self.deep_pruner.get().unwrap_or_else(|| self.pruner())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::Relaxed;
    use std::thread;

    use super::*;
    use crate::solver::Watcher;

    /// It cancels once it has been asked a hundred times.
    #[derive(Default)]
    struct CancelLater(AtomicUsize);

    impl Watcher for CancelLater {
        fn is_cancelled(&self) -> bool {
            self.0.fetch_add(1, Relaxed) >= 100
        }
    }

    #[test]
    fn neither_a_stop_nor_a_short_time_waits_for_the_deep_pruner() {
        let (resources, watcher) = (Resources::default(), CancelLater::default());
        let is_deep = |watch| !std::ptr::eq(resources.deep_pruner(watch), resources.pruner());
        let brief = Watch::NEVER.within(Some(DEEP_PRUNER_PAYS / 2));
        let watches = [Watch::new(&watcher), brief, Watch::NEVER, brief];
        assert_eq!(watches.map(is_deep), [false, false, true, true]);
        assert_eq!(watcher.0.load(Relaxed), 101);
    }

    /// Never cancels, and counts how often it is asked.
    #[derive(Default)]
    struct Counter(AtomicUsize);

    impl Watcher for Counter {
        fn is_cancelled(&self) -> bool {
            self.0.fetch_add(1, Relaxed);
            false
        }
    }

    #[test]
    fn searches_that_start_together_build_the_deep_pruner_once() {
        let (resources, counters) = (Resources::default(), <[Counter; 4]>::default());
        let [alone, together @ ..] = &counters;
        Pruner::deep(Watch::new(alone));
        thread::scope(|scope| {
            for counter in together {
                scope.spawn(|| resources.deep_pruner(Watch::new(counter)));
            }
        });
        // A thread that only waits asks too, but far less often than one that builds.
        let builds = |counter: &&Counter| counter.0.load(Relaxed) >= alone.0.load(Relaxed);
        assert_eq!(together.iter().filter(builds).count(), 1);
    }
}
