//! How a solver's calls, and the batches built on them, share the cores.
//!
//! There is a permit for each core. A call works on its own thread and never waits for a permit, so
//! no search can starve another. The permits that are left go to helper threads, which join a piece
//! of work whenever one falls free, and give theirs up between tasks if more calls arrive.
//!
//! A work-stealing pool would not do. A thread that waits inside a search could steal a whole other
//! search, which may take hours or need the very tables that the first is building.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;
use std::{iter, mem};

use memmap2::MmapMut;

/// More only cost memory, and the system may refuse to start them.
const MAX_THREADS: NonZeroUsize = NonZeroUsize::new(256).unwrap();
/// There is at most one thread for every this many bytes of free address space. Under a cap on
/// memory, their stacks and buffers would otherwise leave no room for the tables.
const BYTES_PER_THREAD: usize = 32 << 20;
/// How many results each thread may have waiting for an earlier one. It bounds a stream's memory.
const BACKLOG_PER_THREAD: usize = 32;
/// Nothing wakes a thread at a [`Latch`] when its own search is cancelled, so it checks this often.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The cores, as a solver and its clones share them.
#[derive(Debug, Default)]
pub struct Threads {
    /// `None` means one for each core.
    wanted: Option<NonZeroUsize>,
    count: OnceLock<usize>,
    permits: Mutex<Permits>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Permits {
    /// It exceeds the number of cores if more calls than that are at work.
    taken: isize,
    /// The helpers that wait for one.
    waiting: usize,
}

/// A permit that was taken or given up, until this is dropped.
#[must_use]
pub struct PermitGuard<'a> {
    threads: &'a Threads,
    permits: isize,
}

impl Drop for PermitGuard<'_> {
    fn drop(&mut self) {
        self.threads.take(-self.permits);
    }
}

impl Threads {
    pub fn new(count: NonZeroUsize) -> Self {
        Self {
            wanted: Some(count.min(MAX_THREADS)),
            ..Self::default()
        }
    }

    /// How many threads may work at once. No result may depend on it.
    pub fn count(&self) -> usize {
        *self.count.get_or_init(|| {
            let wanted = self.wanted.or_else(|| thread::available_parallelism().ok());
            let fits =
                |count: usize| MmapMut::map_anon(count.saturating_mul(BYTES_PER_THREAD)).is_ok();
            iter::successors(wanted.map(NonZeroUsize::get), |count| Some(count / 2))
                .find(|&count| count <= 1 || fits(count))
                .unwrap_or(1)
        })
    }

    /// Takes a permit for a call of the solver, without waiting.
    pub fn enter(&self) -> PermitGuard<'_> {
        self.lend(1)
    }

    /// Gives up this thread's permit while it waits for others.
    fn yield_permit(&self) -> PermitGuard<'_> {
        self.lend(-1)
    }

    /// Runs `work` on this thread and on any helpers that come, each drawing from the same tasks in
    /// order. It costs the start of a thread, so the tasks together should take a millisecond or
    /// more. If the system refuses threads, the tasks are done on those that there are.
    pub fn share<I>(&self, tasks: I, work: impl Fn(&mut dyn Iterator<Item = I::Item>) + Sync)
    where
        I: ExactSizeIterator + Send,
    {
        let helpers = tasks.len().min(self.count()).saturating_sub(1);
        let shared = SharedWork {
            threads: self,
            tasks: Mutex::new(tasks),
            work,
            is_over: AtomicBool::new(false),
        };
        let _until_the_helpers_end = thread::scope(|scope| {
            let _dismiss_waiting_helpers = OnDrop(|| {
                shared.is_over.store(true, Relaxed);
                self.take(0);
            });
            shared.spawn_helper(scope, helpers);
            (shared.work)(&mut iter::from_fn(|| lock(&shared.tasks).next()));
            self.yield_permit()
        });
    }

    /// The result of each task, in order.
    pub fn map<T: Sync, R: Send>(&self, tasks: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let mut results: Vec<Option<R>> = tasks.iter().map(|_| None).collect();
        self.share(tasks.iter().zip(&mut results), |tasks| {
            tasks.for_each(|(task, result)| *result = Some(work(task)));
        });
        results.into_iter().flatten().collect()
    }

    /// Gives `consume` the result of `work` on each item, in order and as soon as it is ready,
    /// until the items end or `consume` fails. Reading an item may block: results still go out
    /// meanwhile.
    pub fn map_in_order<T, R: Send, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
        consume: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (items, backlog) = (
            Mutex::new(items.fuse().enumerate()),
            BACKLOG_PER_THREAD * self.count(),
        );
        let (queue, advanced) = (Mutex::new(ReorderQueue::new(consume)), Condvar::new());
        let _permit = self.enter();
        self.share(0..self.count(), |_| {
            // The searches in `work` take their own permits. A thread that waits for input has
            // none, so a single hard board still gets every core.
            let _free = self.yield_permit();
            let _wake_others = OnDrop(|| {
                lock(&queue).is_aborted |= thread::panicking();
                advanced.notify_all();
            });
            let next = || lock(&items).next();
            while let Some((number, item)) = next() {
                let result = work(item);
                let mut queue = lock(&queue);
                let was_full = queue.waiting.len() >= backlog;
                queue.put(number, result);
                if was_full {
                    advanced.notify_all();
                }
                let is_full = |it: &mut ReorderQueue<_, _, _>| {
                    it.waiting.len() >= backlog && number >= it.consumed && !it.is_aborted
                };
                let queue = advanced.wait_while(queue, is_full);
                if queue.map_or(true, |it| it.is_aborted) {
                    break;
                }
            }
        });
        lock(&queue).error.take().map_or(Ok(()), Err)
    }

    fn lend(&self, permits: isize) -> PermitGuard<'_> {
        self.take(permits);
        let threads = self;
        PermitGuard { threads, permits }
    }

    fn take(&self, count: isize) {
        let mut permits = lock(&self.permits);
        permits.taken += count;
        if permits.waiting > 0 {
            self.changed.notify_all();
        }
    }

    /// Waits until there is a core for this helper's permit. Returns false if the work ends first.
    fn wait_for_room(&self, is_over: &AtomicBool) -> bool {
        let (mut permits, count) = (lock(&self.permits), self.count() as isize);
        permits.taken -= 1;
        permits.waiting += 1;
        let is_full = |permits: &mut Permits| permits.taken >= count && !is_over.load(Relaxed);
        let waited = self.changed.wait_while(permits, is_full);
        permits = waited.unwrap_or_else(PoisonError::into_inner);
        permits.taken += 1;
        permits.waiting -= 1;
        !is_over.load(Relaxed)
    }
}

/// One piece of shared work.
struct SharedWork<'a, I, W> {
    threads: &'a Threads,
    tasks: Mutex<I>,
    work: W,
    is_over: AtomicBool,
}

impl<I, W> SharedWork<'_, I, W>
where
    I: Iterator + Send,
    W: Fn(&mut dyn Iterator<Item = I::Item>) + Sync,
{
    /// Starts a helper. It starts the next once it has a permit, so at most one waits in vain.
    fn spawn_helper<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, helpers: usize) {
        if helpers == 0 {
            return;
        }
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let _permit = self.threads.enter();
            let has_room = || self.threads.wait_for_room(&self.is_over);
            if has_room() {
                self.spawn_helper(scope, helpers - 1);
                let draw = || has_room().then(|| lock(&self.tasks).next())?;
                (self.work)(&mut iter::from_fn(draw));
            }
        });
    }
}

/// Takes results in any order, and passes them on in the order of their numbers.
struct ReorderQueue<R, E, C> {
    consume: C,
    consumed: usize,
    /// The results from number `consumed` on, with gaps for those that are not ready.
    waiting: VecDeque<Option<R>>,
    error: Option<E>,
    is_aborted: bool,
}

impl<R, E, C: FnMut(R) -> Result<(), E>> ReorderQueue<R, E, C> {
    fn new(consume: C) -> Self {
        Self {
            consume,
            consumed: 0,
            waiting: VecDeque::new(),
            error: None,
            is_aborted: false,
        }
    }

    fn put(&mut self, number: usize, result: R) {
        let index = number - self.consumed;
        self.waiting
            .resize_with(self.waiting.len().max(index + 1), || None);
        self.waiting[index] = Some(result);
        while !self.is_aborted
            && let Some(Some(result)) = self.waiting.pop_front_if(|it| it.is_some())
        {
            self.consumed += 1;
            self.error = (self.consume)(result).err();
            self.is_aborted = self.error.is_some();
        }
    }
}

/// A lock for building something once. Unlike with a mutex, a thread that waits for it lends its
/// core to the builder, and can give up.
#[derive(Default)]
pub struct Latch {
    is_held: Mutex<bool>,
    released: Condvar,
}

impl Latch {
    /// Holds the latch until the result is dropped. `None` if `should_stop` ends the wait.
    pub fn acquire(&self, threads: &Threads, should_stop: impl Fn() -> bool) -> Option<impl Drop> {
        while mem::replace(&mut *lock(&self.is_held), true) {
            let _free = threads.yield_permit();
            let is_held = lock(&self.is_held);
            drop(
                self.released
                    .wait_timeout_while(is_held, POLL_INTERVAL, |it| *it),
            );
            if should_stop() {
                return None;
            }
        }
        Some(OnDrop(|| {
            *lock(&self.is_held) = false;
            self.released.notify_all();
        }))
    }
}

/// Runs a closure at the end of a scope, even after a panic.
struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Ignores poisoning, since a panic leaves nothing behind the solver's locks half done.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::sync::mpsc;

    use super::*;

    /// Only turns a hang into a failure.
    const PATIENCE: Duration = Duration::from_secs(60);

    fn two() -> Threads {
        Threads::new(NonZeroUsize::new(2).unwrap())
    }

    #[test]
    fn a_call_gets_on_while_others_hold_every_seat() {
        let threads = two();
        let _all = [(); 3].map(|()| threads.enter());
        let here = thread::current().id();
        let results = threads.map(&[1, 2, 3], |task| (*task, thread::current().id()));
        assert_eq!(results, [(1, here), (2, here), (3, here)]);
    }

    #[test]
    fn a_seat_that_falls_free_joins_work_that_has_begun() {
        let threads = two();
        let (_own, other) = (threads.enter(), Mutex::new(Some(threads.enter())));
        let (second_ran, heard) = mpsc::channel();
        let heard = Mutex::new(heard);
        let results = threads.map(&[true, false], |&is_first| match is_first {
            true => {
                drop(lock(&other).take());
                lock(&heard).recv_timeout(PATIENCE).is_ok()
            }
            false => second_ran.send(()).is_ok(),
        });
        assert_eq!(results, [true, true]);
        assert_eq!(lock(&threads.permits).taken, 1);
    }

    #[test]
    fn a_stream_keeps_its_order_and_runs_only_so_far_ahead_of_a_slow_item() {
        let (threads, read, backlog) = (two(), AtomicUsize::new(0), 2 * BACKLOG_PER_THREAD);
        let (is_far_ahead, heard) = mpsc::channel();
        let (heard, mut results) = (Mutex::new(heard), Vec::new());
        let work = |item| {
            match item {
                0 => lock(&heard).recv_timeout(PATIENCE).unwrap(),
                _ if item == backlog - 1 => is_far_ahead.send(()).unwrap(),
                _ => {}
            }
            item
        };
        let items = (0..).inspect(|_| _ = read.fetch_add(1, Relaxed));
        let ended = threads.map_in_order(items, work, |item| {
            assert!(read.load(Relaxed) <= item + backlog + 2);
            results.push(item);
            if item < 9_999 { Ok(()) } else { Err("enough") }
        });
        assert_eq!((ended, results), (Err("enough"), Vec::from_iter(0..10_000)));
    }
}
