//! How a solver's calls share the cores.
//!
//! There is a seat for each core. A call works on its own thread and never waits for a seat, so no
//! search can starve another. The seats that are left go to helpers, which join a piece of work
//! whenever one falls free, and give theirs up between tasks if more calls arrive.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;
use std::{iter, mem};

use memmap2::MmapMut;

/// There is at most one thread for each so many bytes of free address space. Under a cap on memory,
/// their stacks and buffers would otherwise leave no room for the tables.
const BYTES_PER_THREAD: usize = 32 << 20;
/// How many results each thread may have waiting for an earlier one. It bounds a stream's memory.
const BACKLOG_PER_THREAD: usize = 32;
/// Nothing wakes a thread at a [`Latch`] when its own search is cancelled, so it checks this often.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The seats of a solver and its clones.
#[derive(Debug, Default)]
pub struct Threads {
    /// `None` means one for each core.
    wanted: Option<NonZeroUsize>,
    count: OnceLock<usize>,
    seats: Mutex<Seats>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Seats {
    /// More than there are, if more calls than cores are at work.
    taken: isize,
    /// The helpers that wait for one.
    waiting: usize,
}

/// A seat that was taken or given up, until this is dropped.
#[must_use]
pub struct Loan<'a> {
    threads: &'a Threads,
    seats: isize,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.threads.take(-self.seats);
    }
}

impl Threads {
    pub fn new(count: NonZeroUsize) -> Self {
        Self {
            wanted: Some(count),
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

    /// Seats a call of the solver.
    pub fn enter(&self) -> Loan<'_> {
        self.lend(1)
    }

    /// Frees this thread's seat while it waits for others.
    pub fn stand_aside(&self) -> Loan<'_> {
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
        let crew = Crew {
            threads: self,
            tasks: Mutex::new(tasks),
            work,
            is_over: AtomicBool::new(false),
        };
        let _until_the_helpers_end = thread::scope(|scope| {
            let _dismiss_waiting_helpers = OnDrop(|| {
                crew.is_over.store(true, Relaxed);
                self.take(0);
            });
            crew.recruit(scope, helpers);
            (crew.work)(&mut iter::from_fn(|| lock(&crew.tasks).next()));
            self.stand_aside()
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

    /// Gives `consume` the result of `work` on each item, in order and as soon as it is ready, until
    /// the items end or `consume` fails. Reading an item may block: results still go out meanwhile.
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
        let _seat = self.enter();
        self.share(0..self.count(), |_| {
            // The searches in `work` take their own seats. A thread that waits for input has none,
            // so a single hard board still gets every core.
            let _free = self.stand_aside();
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

    fn lend(&self, seats: isize) -> Loan<'_> {
        self.take(seats);
        let threads = self;
        Loan { threads, seats }
    }

    fn take(&self, count: isize) {
        let mut seats = lock(&self.seats);
        seats.taken += count;
        if seats.waiting > 0 {
            self.changed.notify_all();
        }
    }

    /// Waits until a helper's seat is no longer one too many. Returns false if the work ends first.
    fn wait_for_room(&self, is_over: &AtomicBool) -> bool {
        let (mut seats, count) = (lock(&self.seats), self.count() as isize);
        seats.taken -= 1;
        seats.waiting += 1;
        let is_full = |seats: &mut Seats| seats.taken >= count && !is_over.load(Relaxed);
        let waited = self.changed.wait_while(seats, is_full);
        seats = waited.unwrap_or_else(PoisonError::into_inner);
        seats.taken += 1;
        seats.waiting -= 1;
        !is_over.load(Relaxed)
    }
}

/// One piece of shared work.
struct Crew<'a, I, W> {
    threads: &'a Threads,
    tasks: Mutex<I>,
    work: W,
    is_over: AtomicBool,
}

impl<I, W> Crew<'_, I, W>
where
    I: Iterator + Send,
    W: Fn(&mut dyn Iterator<Item = I::Item>) + Sync,
{
    /// Starts a helper. It starts the next once it has a seat, so at most one waits in vain.
    fn recruit<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, helpers: usize) {
        if helpers == 0 {
            return;
        }
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let _seat = self.threads.enter();
            let has_room = || self.threads.wait_for_room(&self.is_over);
            if has_room() {
                self.recruit(scope, helpers - 1);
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
            let _free = threads.stand_aside();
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

/// A panic elsewhere leaves nothing behind the solver's locks half done.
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
        assert_eq!(lock(&threads.seats).taken, 1);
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
