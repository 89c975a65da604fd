//! Tasks in, replies out: done side by side, and written in order as soon as they are ready.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, thread};

use anyhow::{Context, Result};
use memmap2::MmapMut;

use crate::cli::monitor::Monitor;
use crate::cli::output::CANNOT_WRITE;

/// How far each worker may run ahead of the output. It bounds the memory on any input.
const LEAD: usize = 32;
/// Waking the writer costs more than an easy reply does. So while replies pour in, it lets them
/// gather for this long.
const NAP: Duration = Duration::from_micros(50);
/// No further worker starts unless this much address space is free. Under a cap on memory, threads
/// would otherwise leave none for the work.
const HEADROOM: usize = 200 << 20;

/// One reply, as it is to be written.
pub struct Output {
    pub bytes: Vec<u8>,
    pub is_ok: bool,
    /// How far along the progress bar it is.
    pub position: u64,
}

/// A batch, apart from its tasks.
pub struct Driver {
    threads: usize,
    /// What comes before the first reply.
    pub header: Vec<u8>,
    pub monitor: Arc<Monitor<'static>>,
}

/// Where a task's output will arrive. An error ends the batch in its turn.
type Turn = Receiver<Result<Output>>;

impl Driver {
    /// For a batch whose progress bar has this `length`.
    pub fn new(threads: NonZeroUsize, length: impl FnOnce() -> Option<u64>) -> Self {
        Self {
            threads: threads.get(),
            header: Vec::new(),
            monitor: Monitor::new(None).with_bar(length).into(),
        }
    }

    /// Writes the output of `work` on each task. The status is 1 if any is not ok.
    pub fn run<T>(
        self,
        tasks: impl Iterator<Item = Result<T>> + Send + 'static,
        work: impl Fn(T) -> io::Result<Output> + Send + Sync + 'static,
    ) -> Result<ExitCode> {
        let (turns, in_order) = mpsc::sync_channel(LEAD * self.threads);
        let workers = Arc::new(Workers {
            feed: Mutex::new((tasks.fuse(), turns)),
            work,
            idle: AtomicUsize::new(0),
            unstarted: AtomicUsize::new(self.threads - 1),
        });
        // The workers are not joined: if the output fails, the process ends without them.
        workers.start().context("cannot start a thread")?;
        let status = self.write(&in_order);
        self.monitor.clear();
        status
    }

    fn write(&self, in_order: &Receiver<Turn>) -> Result<ExitCode> {
        let mut out = Outlet {
            buffer: BufWriter::with_capacity(64 << 10, Screened(&self.monitor)),
            unflushed: 0,
        };
        out.buffer.write_all(&self.header).context(CANNOT_WRITE)?;
        let (mut status, mut done) = (ExitCode::SUCCESS, 0);
        while let Some(turn) = out.receive(in_order)? {
            let output = out.receive(&turn)?.context("a search failed")??;
            out.put(&output.bytes)?;
            done += 1;
            self.monitor.count(done, output.position);
            if !output.is_ok {
                status = ExitCode::FAILURE;
            }
        }
        Ok(status)
    }
}

/// The output, which is flushed before any wait.
struct Outlet<'a> {
    buffer: BufWriter<Screened<'a>>,
    /// The replies since the last wait.
    unflushed: usize,
}

impl Outlet<'_> {
    fn put(&mut self, reply: &[u8]) -> Result<()> {
        self.unflushed += 1;
        self.buffer.write_all(reply).context(CANNOT_WRITE)
    }

    /// The next message, or `None` after the last.
    fn receive<T>(&mut self, channel: &Receiver<T>) -> Result<Option<T>> {
        if let Ok(message) = channel.try_recv() {
            return Ok(Some(message));
        }
        self.buffer.flush().context(CANNOT_WRITE)?;
        // A program that waits for each reply never causes two in a row, so it is not kept waiting.
        if mem::take(&mut self.unflushed) > 1 {
            thread::sleep(NAP);
        }
        Ok(channel.recv().ok())
    }
}

/// Standard output, written without tearing the progress bar.
struct Screened<'a>(&'a Monitor<'a>);

impl Write for Screened<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.beside(|| io::stdout().write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

struct Workers<I, W> {
    /// The tasks, and the queue in which each takes its turn.
    feed: Mutex<(I, SyncSender<Turn>)>,
    work: W,
    /// The workers that wait for a task, and those that may yet be started.
    idle: AtomicUsize,
    unstarted: AtomicUsize,
}

impl<T, I, W> Workers<I, W>
where
    I: Iterator<Item = Result<T>> + Send + 'static,
    W: Fn(T) -> io::Result<Output> + Send + Sync + 'static,
{
    fn start(self: Arc<Self>) -> io::Result<()> {
        self.idle.fetch_add(1, Relaxed);
        thread::Builder::new().spawn(move || self.serve()).map(drop)
    }

    fn serve(self: Arc<Self>) {
        while let Some((task, answer)) = self.take() {
            if self.idle.fetch_sub(1, Relaxed) == 1 {
                self.recruit();
            }
            let output = task.and_then(|task| Ok((self.work)(task)?));
            self.idle.fetch_add(1, Relaxed);
            if answer.send(output).is_err() {
                break;
            }
        }
    }

    /// The next task, and where to send its output.
    fn take(&self) -> Option<(Result<T>, SyncSender<Result<Output>>)> {
        let (tasks, turns) = &mut *self.feed.lock().ok()?;
        let task = tasks.next()?;
        let (answer, turn) = mpsc::sync_channel(1);
        turns.send(turn).ok()?;
        Some((task, answer))
    }

    /// Starts one more worker, if it may. Fewer give the same answers, so a refusal is no error.
    fn recruit(self: &Arc<Self>) {
        let take_one = |count: usize| count.checked_sub(1);
        if self
            .unstarted
            .fetch_update(Relaxed, Relaxed, take_one)
            .is_ok()
            && (MmapMut::map_anon(HEADROOM).is_err() || Arc::clone(self).start().is_err())
        {
            self.unstarted.store(0, Relaxed);
        }
    }
}
