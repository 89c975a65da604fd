//! How a solver's calls share the cores.
//!
//! There is a seat for each core. A call works on its own thread and never waits for a seat, so no
//! search can starve another. The seats that are left go to helpers, which join a piece of work
//! whenever one falls free, and give theirs up between tasks if more calls arrive.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Scope};

use memmap2::MmapMut;

/// No helper starts unless this much address space is free. Under a cap on memory, threads would
/// otherwise take it all, and the next allocation would end the process.
const HEADROOM: usize = 160 << 20;

/// The seats of a solver and its clones.
#[derive(Debug, Default)]
pub struct Threads {
    /// One for each core, unless it is set before its first use.
    count: OnceLock<NonZeroUsize>,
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
            count: count.into(),
            ..Self::default()
        }
    }

    /// How many threads may work at once. No result may depend on it.
    pub fn count(&self) -> usize {
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.count.get_or_init(cores).get()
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
            let _dismissal = Dismissal(self, &crew.is_over);
            crew.recruit(scope, helpers);
            (crew.work)(&mut std::iter::from_fn(|| lock(&crew.tasks).next()));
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
        if helpers == 0 || MmapMut::map_anon(HEADROOM).is_err() {
            return;
        }
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let _seat = self.threads.enter();
            let has_room = || self.threads.wait_for_room(&self.is_over);
            if has_room() {
                self.recruit(scope, helpers - 1);
                let draw = || has_room().then(|| lock(&self.tasks).next())?;
                (self.work)(&mut std::iter::from_fn(draw));
            }
        });
    }
}

/// Sends the waiting helpers away when the caller has done its part, or has panicked.
struct Dismissal<'a>(&'a Threads, &'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.1.store(true, Relaxed);
        self.0.take(0);
    }
}

/// A panic elsewhere leaves nothing behind the solver's locks half done.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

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
}
