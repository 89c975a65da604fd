//! Reading the lines of several scripts, and reading ahead during a search to find a `stop`.
//!
//! Between searches the session reads its scripts itself, at no extra cost. A long search lends them
//! to a thread, which queues their lines and hands them back after the search.

use std::collections::VecDeque;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use slide::protocol::{Command, LineReader, LineTooLong};

use crate::cli::input;

const MAX_BYTES_AHEAD: usize = 1 << 20;
/// How long searches may run, in total, before the input is read ahead. A script of quick ones would spend
/// more on starting threads than on searching.
const READ_AHEAD_DELAY: Duration = Duration::from_millis(5);

pub enum Script {
    File(PathBuf),
    /// The lines of `-c`.
    Text(Vec<u8>),
}

/// Which line of which script.
#[derive(Clone, Copy)]
pub struct Location {
    /// Which of the session's scripts, from 0.
    pub script: usize,
    pub line: u64,
}

pub type LineBytes<'a> = Result<&'a [u8], LineTooLong>;

/// Each script is opened when its turn comes.
pub struct Scripts {
    waiting: VecDeque<(usize, Script)>,
    current: Option<OpenScript>,
}

struct OpenScript {
    script: usize,
    lines: LineReader<Box<dyn Read + Send>>,
    cannot_read: String,
}

impl Scripts {
    /// Each script comes with its number.
    pub fn new(scripts: impl IntoIterator<Item = (usize, Script)>) -> Self {
        Self {
            waiting: scripts.into_iter().collect(),
            current: None,
        }
    }

    /// Lends the next line to `take`, unless all have been read.
    #[inline]
    fn next<T>(&mut self, take: impl FnOnce(Location, LineBytes) -> T) -> Result<Option<T>> {
        loop {
            if let Some(OpenScript {
                script,
                lines,
                cannot_read,
            }) = &mut self.current
                && let Some(line) = lines.next_line().with_context(|| cannot_read.clone())?
            {
                let location = Location {
                    script: *script,
                    line: line.number,
                };
                return Ok(Some(take(location, line.bytes)));
            }
            self.current = self.waiting.pop_front().map(open).transpose()?;
            if self.current.is_none() {
                return Ok(None);
            }
        }
    }

    /// Whether the next line is there without waiting.
    pub fn has_line(&self) -> bool {
        self.current
            .as_ref()
            .is_some_and(|open| open.lines.has_line())
    }
}

fn open((script, source): (usize, Script)) -> Result<OpenScript> {
    let (lines, cannot_read) = match source {
        Script::File(path) if input::is_standard_input(&path) => (
            LineReader::new(input::open(&path)?),
            input::cannot_read(&path),
        ),
        Script::File(path) => (
            LineReader::of_file(input::open(&path)?),
            input::cannot_read(&path),
        ),
        Script::Text(text) => (
            LineReader::new(Box::new(Cursor::new(text)) as _),
            String::new(),
        ),
    };
    Ok(OpenScript {
        script,
        lines,
        cannot_read,
    })
}

/// [`Scripts`] that another thread reads on while a search runs.
pub struct Lookahead {
    /// `None` while they are lent, or lines from them are queued.
    scripts: Option<Box<Scripts>>,
    shared: Arc<Shared>,
    delay_left: Duration,
}

struct Shared {
    backlog: Mutex<Backlog>,
    changed: Condvar,
    /// Set while a `stop` is queued.
    stop: Arc<AtomicBool>,
}

#[derive(Default)]
struct Backlog {
    lines: VecDeque<Result<QueuedLine>>,
    bytes: usize,
    stops: usize,
    /// `None` while the session or the thread has them.
    scripts: Option<Box<Scripts>>,
    is_searching: bool,
}

struct QueuedLine {
    location: Location,
    text: Result<Box<[u8]>, LineTooLong>,
    is_stop: bool,
}

impl QueuedLine {
    fn new(location: Location, text: LineBytes) -> Self {
        let is_stop = matches!(text.map(Command::parse), Ok(Ok(Some(it))) if it.is_stop());
        let text = text.map(Box::from);
        Self {
            location,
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
            delay_left: READ_AHEAD_DELAY,
        }
    }

    /// Lends the next line to `take`, unless all have been read.
    #[inline]
    pub fn next<T>(&mut self, take: impl FnOnce(Location, LineBytes) -> T) -> Result<Option<T>> {
        loop {
            if let Some(scripts) = &mut self.scripts {
                return scripts.next(take);
            }
            if let Some(QueuedLine { location, text, .. }) = self.dequeue()? {
                return Ok(Some(take(
                    location,
                    text.as_deref().map_err(|&error| error),
                )));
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

        let (began, started) = (Instant::now(), Once::new());
        let (shared, delay) = (&self.shared, self.delay_left);
        let result = search(&|| {
            if !started.is_completed() && began.elapsed() >= delay {
                let shared = Arc::clone(shared);
                // If the system refuses the thread, the `stop` comes late and does nothing.
                started
                    .call_once(|| drop(thread::Builder::new().spawn(move || shared.read_ahead())));
            }
        });
        self.delay_left = match started.is_completed() {
            true => READ_AHEAD_DELAY,
            false => delay.saturating_sub(began.elapsed()),
        };
        let mut backlog = self.shared.lock();
        backlog.is_searching = false;
        if backlog.lines.is_empty() {
            self.scripts = backlog.scripts.take();
        }
        result
    }

    /// Waits for a queued line, or else for the scripts to come back.
    fn dequeue(&mut self) -> Result<Option<QueuedLine>> {
        let must_wait =
            |backlog: &mut Backlog| backlog.lines.is_empty() && backlog.scripts.is_none();
        let backlog = self
            .shared
            .changed
            .wait_while(self.shared.lock(), must_wait);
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

    /// Queues lines for as long as a search runs, unless another thread is doing so already.
    fn read_ahead(&self) {
        let mut backlog = self.lock();
        let Some(mut scripts) = backlog.scripts.take() else {
            return;
        };
        while backlog.is_searching && backlog.bytes < MAX_BYTES_AHEAD {
            drop(backlog);
            let read = scripts.next(QueuedLine::new);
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
