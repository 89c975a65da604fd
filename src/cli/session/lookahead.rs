//! Reading ahead during a search, to find a `stop`.
//!
//! Between searches the session reads its scripts itself, at no extra cost. A search that lasts
//! lends them to a thread, which queues their lines, and hands them back after the search.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use slide::{Command, LineTooLong};

use super::scripts::{LineBytes, Place, Scripts};

const MOST_AHEAD: usize = 1 << 20;
/// How long searches may run, all told, between two looks ahead. A script of quick ones would spend
/// more on starting threads than on searching.
const BLIND_TIME: Duration = Duration::from_millis(5);

pub struct Lookahead {
    /// `None` while they are lent, or lines from them are queued.
    scripts: Option<Box<Scripts>>,
    shared: Arc<Shared>,
    blind_time_left: Duration,
}

struct Shared {
    backlog: Mutex<Backlog>,
    changed: Condvar,
    /// Set while a `stop` is queued.
    stop: Arc<AtomicBool>,
}

#[derive(Default)]
struct Backlog {
    lines: VecDeque<Result<Queued>>,
    bytes: usize,
    stops: usize,
    /// `None` while the session or the thread has them.
    scripts: Option<Box<Scripts>>,
    is_searching: bool,
}

struct Queued {
    place: Place,
    text: Result<Box<[u8]>, LineTooLong>,
    is_stop: bool,
}

impl Queued {
    fn new(place: Place, text: LineBytes) -> Self {
        let is_stop = matches!(text.map(Command::parse), Ok(Ok(Some(it))) if it.is_stop());
        let text = text.map(Box::from);
        Self {
            place,
            text,
            is_stop,
        }
    }

    /// With its line end.
    fn bytes(&self) -> usize {
        self.text.as_ref().map_or(0, |text| text.len()) + 1
    }
}

impl Lookahead {
    /// It sets `stop` for as long as one is ahead.
    pub fn new(scripts: Scripts, stop: Arc<AtomicBool>) -> Self {
        let (backlog, changed) = Default::default();
        Self {
            scripts: Some(scripts.into()),
            shared: Arc::new(Shared {
                backlog,
                changed,
                stop,
            }),
            blind_time_left: BLIND_TIME,
        }
    }

    /// Lends the next line to `take`, unless all have been read.
    #[inline]
    pub fn next<T>(&mut self, take: impl FnOnce(Place, LineBytes) -> T) -> Result<Option<T>> {
        loop {
            if let Some(scripts) = &mut self.scripts {
                return scripts.next(take);
            }
            if let Some(Queued { place, text, .. }) = self.dequeue()? {
                return Ok(Some(take(place, text.as_deref().map_err(|&error| error))));
            }
        }
    }

    /// Whether the next line is there without waiting.
    #[inline]
    pub fn has_line(&self) -> bool {
        match &self.scripts {
            Some(scripts) => scripts.has_line(),
            None => !self.shared.lock().lines.is_empty(),
        }
    }

    /// Runs a search, which must often call the function that it is given.
    pub fn during<T>(&mut self, search: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
        let mut backlog = self.shared.lock();
        backlog.scripts = backlog.scripts.take().or(self.scripts.take());
        backlog.is_searching = true;
        drop(backlog);

        let (began, looked) = (Instant::now(), Once::new());
        let (shared, blind_time) = (&self.shared, self.blind_time_left);
        let result = search(&|| {
            if !looked.is_completed() && began.elapsed() >= blind_time {
                let shared = Arc::clone(shared);
                // If the system refuses the thread, the `stop` comes late and does nothing.
                looked
                    .call_once(|| drop(thread::Builder::new().spawn(move || shared.read_ahead())));
            }
        });
        self.blind_time_left = match looked.is_completed() {
            true => BLIND_TIME,
            false => blind_time.saturating_sub(began.elapsed()),
        };
        let mut backlog = self.shared.lock();
        backlog.is_searching = false;
        if backlog.lines.is_empty() {
            self.scripts = backlog.scripts.take();
        }
        result
    }

    /// Waits for a queued line, or else for the scripts to come back.
    fn dequeue(&mut self) -> Result<Option<Queued>> {
        let is_bare = |backlog: &mut Backlog| backlog.lines.is_empty() && backlog.scripts.is_none();
        let backlog = self.shared.changed.wait_while(self.shared.lock(), is_bare);
        let mut backlog = backlog.unwrap_or_else(PoisonError::into_inner);
        let Some(line) = backlog.lines.pop_front().transpose()? else {
            self.scripts = backlog.scripts.take();
            return Ok(None);
        };
        backlog.bytes -= line.bytes();
        backlog.stops -= usize::from(line.is_stop);
        self.shared.stop.store(backlog.stops > 0, Relaxed);
        Ok(Some(line))
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues lines for as long as a search runs, unless another thread is at it already.
    fn read_ahead(&self) {
        let mut backlog = self.lock();
        let Some(mut scripts) = backlog.scripts.take() else {
            return;
        };
        while backlog.is_searching && backlog.bytes < MOST_AHEAD {
            drop(backlog);
            let read = scripts.next(Queued::new);
            backlog = self.lock();
            let Ok(Some(line)) = read else {
                backlog.lines.extend(read.transpose());
                break;
            };
            backlog.bytes += line.bytes();
            backlog.stops += usize::from(line.is_stop);
            self.stop.store(backlog.stops > 0, Relaxed);
            backlog.lines.push_back(Ok(line));
            self.changed.notify_one();
        }
        backlog.scripts = Some(scripts);
        self.changed.notify_one();
    }
}
