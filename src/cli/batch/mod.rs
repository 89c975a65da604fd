//! `slide solve`: many boards, solved side by side and answered in order.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};
use slide::{BoardEntry, Effort, Failure, Format, Goal, Letters, Reply, Search, Solver};

use super::flags::BatchFlags;
use super::monitor::Monitor;
use super::{CANNOT_WRITE, setup};

/// How far each worker may run ahead of the output. It bounds the memory on any input.
const LEAD: usize = 32;

/// The reply to the board on some line, or a file that failed.
type Answer = Result<(u64, Result<Reply, Failure>)>;

struct Batch<'a> {
    solver: Solver,
    goal: Goal,
    search: Search,
    letters: Letters,
    monitor: Monitor<'a>,
}

/// The input, and the queue in which each board's answer takes its turn.
struct Feed {
    entries: setup::Boards,
    turns: SyncSender<Receiver<Answer>>,
}

pub fn run(flags: BatchFlags) -> Result<ExitCode> {
    /// Ctrl-C ends the whole process here, so nothing cancels a single search.
    static NEVER: AtomicBool = AtomicBool::new(false);

    if let Some(size) = flags.size {
        flags.goal.board(size)?;
    }
    let size = flags.size.or(flags.goal.size());
    let threads = setup::threads(flags.threads)?;
    let mut search = Search::from(match (flags.fast, flags.optimal) {
        (true, _) => Effort::Fast,
        (_, true) => Effort::Optimal,
        _ => Effort::Normal,
    });
    search.time = flags.time;
    let batch = Arc::new(Batch {
        solver: setup::solver(Some(threads))?,
        goal: flags.goal,
        search,
        letters: flags.by.into(),
        monitor: Monitor::new(&NEVER),
    });

    let (turns, in_order) = mpsc::sync_channel(LEAD * threads.get());
    let files = setup::or_standard_input(flags.files).into_iter();
    let entries = Box::new(files.flat_map(move |path| setup::boards(&path, size)));
    let feed = Arc::new(Mutex::new(Feed { entries, turns }));
    // The workers are not joined: if the output fails, the process ends without waiting for them.
    for (started, feed) in std::iter::repeat_n(feed, threads.get()).enumerate() {
        let batch = Arc::clone(&batch);
        match thread::Builder::new().spawn(move || batch.work(&feed)) {
            Err(refusal) if started == 0 => return Err(refusal).context("cannot start a thread"),
            // Fewer threads give the same answers.
            Err(_) => break,
            Ok(_) => {}
        }
    }
    let status = batch.write(&in_order, flags.format.into());
    batch.monitor.clear();
    status
}

impl Batch<'_> {
    fn work(&self, feed: &Mutex<Feed>) {
        while let Some((entry, answer)) = feed.lock().ok().and_then(|mut feed| feed.take()) {
            let solved = entry.map(|entry| (entry.line, self.solve(entry)));
            if answer.send(solved).is_err() {
                break;
            }
        }
    }

    fn solve(&self, entry: BoardEntry) -> Result<Reply, Failure> {
        let board = entry.board?;
        let goal = self.goal.board(board.size())?;
        let solution = self
            .solver
            .solve(&board, &goal, self.search, &self.monitor)?;
        Ok(Reply::solution(solution, self.letters, Some(board)))
    }

    fn write(&self, in_order: &Receiver<Receiver<Answer>>, format: Format) -> Result<ExitCode> {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut status = ExitCode::SUCCESS;
        for (done, turn) in (1..).zip(in_order) {
            let (line, outcome) = turn.recv().context("a search failed")??;
            let write = || {
                match &outcome {
                    Ok(reply) => format.write_reply(&mut out, reply)?,
                    Err(failure) => format.write_failure(&mut out, failure, line)?,
                }
                out.flush()
            };
            self.monitor.reply(done, write).context(CANNOT_WRITE)?;
            if outcome.is_err() {
                status = ExitCode::FAILURE;
            }
        }
        Ok(status)
    }
}

impl Feed {
    /// The next board, and where to send its answer.
    fn take(&mut self) -> Option<(Result<BoardEntry>, SyncSender<Answer>)> {
        let entry = self.entries.next()?;
        let (answer, turn) = mpsc::sync_channel(1);
        self.turns.send(turn).ok()?;
        Some((entry, answer))
    }
}
