//! `slide solve`, `hint` and `review`: one question about each record.

use std::collections::HashMap;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use slide::error::ParseBoardError;
use slide::protocol::{CommandError, Question, RecordWriter, Reply, Score, Topic};
use slide::records::{Column, Record, RecordError, RecordOptions};
use slide::{Goal, Solver};

use super::driver::{Driver, Output};
use super::files::{self, Task};
use crate::cli::flags::{AskFlags, ReviewFlags};
use crate::cli::monitor::Monitor;
use crate::cli::output::CANNOT_WRITE;
use crate::cli::{board_file, input, setup};

/// What can put a flat list of the wrong length right, beyond what `load` can do about one.
const FLAT_ADVICE: &str = "; or give --size, --field board=A-B or --pairs";

pub fn ask(topic: Topic, flags: AskFlags) -> Result<ExitCode> {
    run(topic, flags.record_options()?, flags, None)
}

pub fn review(mut flags: ReviewFlags) -> Result<ExitCode> {
    let summary = flags.summary();
    let mut ask = flags.ask;
    let board = flags
        .board
        .map(|it| board_file::board(&it, ask.reading.size, None));
    let (board, goal) = board.transpose()?.unzip();
    if let Some(goal) = goal.flatten() {
        ask.batch.goal.value = goal;
    }
    let options = ask.record_options()?.with_paths(true).with_board(board);
    run(Topic::Review(None), options, ask, summary)
}

/// With a `summary`, only scores are written, and the errors that are no answer's.
fn run(
    topic: Topic,
    options: RecordOptions,
    flags: AskFlags,
    summary: Option<Option<Column>>,
) -> Result<ExitCode> {
    let question = flags.question(topic)?;
    let options = summary
        .iter()
        .flatten()
        .cloned()
        .fold(options, RecordOptions::with_kept);
    let (format, paths) = (
        flags.batch.format.into(),
        input::or_standard_input(flags.files),
    );
    let mut keep: Vec<_> = options.kept().iter().map(ToString::to_string).collect();
    let writer = match summary {
        Some(_) => RecordWriter::for_scores(format, keep.pop()),
        None => RecordWriter::new(format, &question, &keep),
    };
    let solver = setup::solver(flags.batch.threads)?;
    let mut driver = Driver::new(&solver, || files::count_lines(&paths));
    writer.write_header(&mut driver.header)?;
    let batch = Arc::new(Batch {
        question,
        goal: flags.batch.goal.value,
        solver,
        monitor: Arc::clone(&driver.monitor),
        writer,
        summary: summary.map(|column| Summary::new(column).into()),
    });
    let shared = Arc::clone(&batch);
    let status = driver.run(files::tasks(paths, options), move |task| {
        shared.output(task)
    })?;
    let Some(summary) = &batch.summary else {
        return Ok(status);
    };
    let summary = summary.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(column) = summary
        .unseen
        .as_ref()
        .filter(|_| !summary.groups.is_empty())
    {
        bail!("no record has the column `{column}`, which --summary names");
    }
    let is_ok = summary.write(&batch.writer).context(CANNOT_WRITE)?;
    Ok(if is_ok { status } else { ExitCode::FAILURE })
}

struct Batch {
    question: Question,
    /// The goal of a record that has none.
    goal: Goal,
    solver: Solver,
    monitor: Arc<Monitor<'static>>,
    writer: RecordWriter,
    summary: Option<Mutex<Summary>>,
}

impl Batch {
    fn output(&self, task: Task) -> io::Result<Output> {
        let (record, mut bytes) = (&task.record, Vec::with_capacity(128));
        let reply = (self.question).answer_record(&self.solver, record, &self.goal, &*self.monitor);
        let is_counted = self.summary.as_ref().is_some_and(|summary| {
            summary
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .add(&task, &reply)
        });
        let is_ok = is_counted || reply.is_ok();
        match reply {
            _ if is_counted => {}
            Ok(reply) => {
                let goal = record.goal.as_ref().unwrap_or(&self.goal);
                self.writer.write_reply(&mut bytes, record, goal, &reply)?;
            }
            Err(mut error) => {
                if let Err(RecordError::Board(ParseBoardError::NotSquare(_))) = record.board {
                    error.message += FLAT_ADVICE;
                }
                error
                    .message
                    .extend(task.file.map(|file| format!(" (in {file})")));
                self.writer.write_error(&mut bytes, record, &error)?;
            }
        }
        Ok(Output {
            bytes,
            is_ok,
            position: task.position,
        })
    }
}

/// The scores so far.
struct Summary {
    /// Each value of the column, with the number of its first record.
    groups: HashMap<String, (usize, Score)>,
    /// How many records have no column for an answer, and the line of the first.
    unanswered: (u64, u64),
    /// The column, until some record has it.
    unseen: Option<Column>,
}

impl Summary {
    fn new(column: Option<Column>) -> Self {
        let all = column.is_none().then(Default::default);
        Self {
            groups: all.into_iter().collect(),
            unanswered: (0, u64::MAX),
            unseen: column,
        }
    }

    /// Returns whether the reply is counted.
    fn add(&mut self, task: &Task, reply: &Result<Reply, CommandError>) -> bool {
        let record = &task.record;
        let value = record.kept.first().cloned().flatten();
        self.unseen.take_if(|_| value.is_some());
        let value = value.unwrap_or_default();
        let (first, mut score) = *self
            .groups
            .get(&value)
            .unwrap_or(&(task.number, Score::default()));
        let is_counted = score.add(record, reply);
        if is_counted {
            self.groups.insert(value, (first.min(task.number), score));
        }
        if record.board == Err(RecordError::NoPath) {
            self.unanswered = (self.unanswered.0 + 1, self.unanswered.1.min(record.line));
        }
        is_counted
    }

    /// Writes the scores in the order of their first records. Returns false if it writes an error
    /// instead: where no record has an answer, the column is misnamed.
    fn write(&self, writer: &RecordWriter) -> io::Result<bool> {
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_by_key(|(_, (first, _))| first);
        let (mut out, (unanswered, line)) = (io::BufWriter::new(io::stdout()), self.unanswered);
        let is_ok = unanswered == 0 || unanswered < groups.iter().map(|(_, it)| it.1.count).sum();
        if is_ok {
            for (value, (_, score)) in groups {
                writer.write_score(&mut out, value, score)?;
            }
        } else {
            let record = Record::new(line, Err(RecordError::NoPath));
            writer.write_error(&mut out, &record, &RecordError::NoPath.into())?;
        }
        out.flush().map(|()| is_ok)
    }
}
