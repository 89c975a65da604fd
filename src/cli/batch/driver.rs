//! Tasks in, replies out: done side by side, and written in order as soon as they are ready.
//!
//! The solver's threads do the tasks and append the replies to one buffer. The main thread flushes
//! it, so no reply is held up by a slow task or by input that has not arrived.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use anyhow::{Context, Result, ensure};
use slide::Solver;

use crate::cli::monitor::Monitor;
use crate::cli::output::CANNOT_WRITE;

/// A flush costs more than an easy reply does. So while replies pour in, they gather for this long.
const FLUSH_INTERVAL: Duration = Duration::from_micros(500);

/// One reply, as it is to be written.
pub struct Output {
    pub bytes: Vec<u8>,
    pub is_ok: bool,
    /// How far along the progress bar it is.
    pub position: u64,
}

/// A batch, apart from its tasks.
pub struct Driver {
    solver: Solver,
    /// What comes before the first reply.
    pub header: Vec<u8>,
    pub monitor: Arc<Monitor<'static>>,
}

/// What the main thread is woken for.
enum Event {
    /// The buffer has its first reply since it was flushed.
    Replied,
    Ended(Result<ExitCode>),
}

impl Driver {
    /// For a batch that runs on the threads of `solver`, and whose progress bar has this `length`.
    pub fn new(solver: &Solver, length: impl FnOnce() -> Option<u64>) -> Self {
        Self {
            solver: solver.clone(),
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
        let monitor = Arc::clone(&self.monitor);
        let buffer = Arc::new(Mutex::new(Buffer {
            writer: BufWriter::with_capacity(64 << 10, Screened(Arc::clone(&monitor))),
            unflushed: 0,
        }));
        lock(&buffer)
            .writer
            .write_all(&self.header)
            .context(CANNOT_WRITE)?;
        let (events, heard) = mpsc::channel();
        let shared = Arc::clone(&buffer);
        // This thread is not joined: after an error, the process ends without waiting for a search.
        thread::Builder::new()
            .spawn(move || self.serve(tasks, work, &shared, &events))
            .context("cannot start a thread")?;
        let status = flush_until_ended(&buffer, &heard);
        monitor.clear();
        status
    }

    fn serve<T>(
        &self,
        tasks: impl Iterator<Item = Result<T>> + Send,
        work: impl Fn(T) -> io::Result<Output> + Sync,
        buffer: &Mutex<Buffer>,
        events: &Sender<Event>,
    ) {
        let (mut status, mut done) = (ExitCode::SUCCESS, 0);
        let mut write = |output: Result<Output>| {
            let output = output?;
            ensure!(
                !self.solver.is_short_of_memory(),
                "there is too little free memory for the solver's tables"
            );
            let mut buffer = lock(buffer);
            buffer
                .writer
                .write_all(&output.bytes)
                .context(CANNOT_WRITE)?;
            buffer.unflushed += 1;
            let is_first = buffer.unflushed == 1;
            drop(buffer);
            if is_first {
                let _ = events.send(Event::Replied);
            }
            done += 1;
            self.monitor.count(done, output.position);
            if !output.is_ok {
                status = ExitCode::FAILURE;
            }
            Ok(())
        };
        let finished = self.solver.map_in_order(
            tasks,
            |task| Ok(work(task?)?),
            |output| write(output).map_err(|error| events.send(Event::Ended(Err(error)))),
        );
        if finished.is_ok() {
            let _ = events.send(Event::Ended(Ok(status)));
        }
    }
}

fn flush_until_ended(buffer: &Mutex<Buffer>, events: &Receiver<Event>) -> Result<ExitCode> {
    loop {
        // A program that waits for each reply never causes two at once, so it is not kept waiting.
        let flushed = lock(buffer).flush()?;
        if flushed > 1 {
            thread::sleep(FLUSH_INTERVAL);
        }
        if let Event::Ended(status) = events.recv().context("a search failed")? {
            lock(buffer).flush()?;
            return status;
        }
    }
}

struct Buffer {
    writer: BufWriter<Screened>,
    /// How many replies it has taken since it was flushed.
    unflushed: usize,
}

impl Buffer {
    /// Returns how many replies went out.
    fn flush(&mut self) -> Result<usize> {
        self.writer.flush().context(CANNOT_WRITE)?;
        Ok(mem::take(&mut self.unflushed))
    }
}

fn lock(buffer: &Mutex<Buffer>) -> MutexGuard<'_, Buffer> {
    buffer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Standard output, written without tearing the progress bar.
struct Screened(Arc<Monitor<'static>>);

impl Write for Screened {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.beside(|| io::stdout().write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
