//! `slide solve`, `hint` and `review`: one question about each record.

use std::io;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use slide::{
    Board, CommandError, Goal, ParseBoardError, Question, Record, RecordWriter, Reply, Solver,
    Topic, WrittenPath,
};

use super::driver::{Driver, Output};
use super::files::{self, Assignment};
use crate::cli::flags::AskFlags;
use crate::cli::monitor::Monitor;
use crate::cli::{input, setup};

/// What can put a flat list of the wrong length right, beyond what `load` can do about one.
const FLAT_ADVICE: &str = "; or give --size, --field board=A-B or --pairs";

struct Asker {
    question: Question,
    /// The goal of a record that has none.
    goal: Goal,
    solver: Solver,
    monitor: Arc<Monitor<'static>>,
}

pub fn run(topic: Topic, flags: AskFlags) -> Result<ExitCode> {
    let mut options = flags.record_options()?;
    options.paths = matches!(topic, Topic::Review(_));
    let question = flags.question(topic);
    let paths = input::or_standard_input(flags.files);
    let solver = setup::solver(flags.batch.threads)?;
    let mut driver = Driver::new(&solver, || files::count_lines(&paths));
    let keep: Vec<_> = options.keep.iter().map(ToString::to_string).collect();
    let writer = RecordWriter::new(flags.batch.format.into(), &question, &keep);
    writer.write_header(&mut driver.header)?;
    let asker = Asker {
        question,
        goal: flags.batch.goal.value,
        solver,
        monitor: Arc::clone(&driver.monitor),
    };
    driver.run(files::tasks(paths, options), move |task| {
        asker.output(task, &writer)
    })
}

impl Asker {
    fn output(&self, task: Assignment, writer: &RecordWriter) -> io::Result<Output> {
        let (record, mut bytes) = (&task.record, Vec::with_capacity(128));
        let answer = self.answer(record);
        let is_ok = answer.is_ok();
        match answer {
            Ok((goal, reply)) => writer.write_reply(&mut bytes, record, &goal, &reply)?,
            Err(mut failure) => {
                if matches!(record.board, Err(ParseBoardError::NotSquare(_))) {
                    failure.message += FLAT_ADVICE;
                }
                failure
                    .message
                    .extend(task.file.map(|file| format!(" (in {file})")));
                writer.write_error(&mut bytes, record, &failure)?;
            }
        }
        Ok(Output {
            bytes,
            is_ok,
            position: task.position,
        })
    }

    /// The record's goal, and the reply.
    fn answer(&self, record: &Record) -> Result<(Board, Reply), CommandError> {
        let board = record.board.as_ref().map_err(Clone::clone)?;
        let goal = record.goal.as_ref().unwrap_or(&self.goal);
        let mut question = self.question.clone();
        if let Some(path) = &record.path {
            question.topic = Topic::Review(Some(WrittenPath::parse(path, question.style)?));
        }
        let reply = question.answer(&self.solver, board.clone(), goal, &*self.monitor)?;
        Ok((goal.board(board.size())?, reply))
    }
}
