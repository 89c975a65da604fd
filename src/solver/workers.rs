//! The threads that a solver's calls share.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// A pool that starts when it is first needed, and a count of the calls that compete for it.
#[derive(Debug, Default)]
pub struct Workers {
    /// One for each core, unless it is set before its first use.
    threads: OnceLock<NonZeroUsize>,
    /// `None` if the system refused the threads.
    pool: OnceLock<Option<ThreadPool>>,
    callers: AtomicUsize,
}

/// Counts a call as being at work until it is dropped.
pub struct Caller<'a>(&'a AtomicUsize);

impl Drop for Caller<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Workers {
    pub fn new(threads: NonZeroUsize) -> Self {
        Self {
            threads: threads.into(),
            ..Self::default()
        }
    }

    pub fn enter(&self) -> Caller<'_> {
        self.callers.fetch_add(1, Relaxed);
        Caller(&self.callers)
    }

    /// Runs `work` on this thread, and at the same time on those that no other call keeps busy.
    /// So a batch runs one board to a thread, and its last board gets them all.
    pub fn on_idle_threads(&self, work: impl Fn() + Sync) {
        let busy = self.callers.load(Relaxed).max(1);
        self.with_helpers(self.threads().saturating_sub(busy), work);
    }

    /// Runs `work` on every thread, this one included: for work that other calls wait for.
    pub fn on_all_threads(&self, work: impl Fn() + Sync) {
        self.with_helpers(self.threads() - 1, work);
    }

    /// Runs `work`, which uses rayon, on this call's share of the threads. Gives `None` if the
    /// system refuses them.
    pub fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Option<T> {
        match self.callers.load(Relaxed) {
            0 | 1 => Some(self.pool()?.install(work)),
            // In one pool, long jobs would wait for each other and miss their deadlines.
            callers => Some(start((self.threads() / callers).max(1))?.install(work)),
        }
    }

    fn with_helpers(&self, helpers: usize, work: impl Fn() + Sync) {
        if helpers > 0
            && let Some(pool) = self.pool()
        {
            pool.in_place_scope(|scope| {
                (0..helpers).for_each(|_| scope.spawn(|_| work()));
                work();
            });
        } else {
            work();
        }
    }

    fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.threads.get_or_init(cores).get()
    }

    fn pool(&self) -> Option<&ThreadPool> {
        self.pool.get_or_init(|| start(self.threads())).as_ref()
    }
}

fn start(threads: usize) -> Option<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).build().ok()
}
