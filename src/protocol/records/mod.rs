//! The replies of a batch: each a command's reply, with what its record had beside the board.

mod row;

use std::convert::Infallible;
use std::io::{self, Write};

pub use self::row::RecordFormat;
use self::row::{Field, Row};
use super::reply::Value;
use super::{Code, CommandError, Question, Reply, Topic};
use crate::notation::Record;
use crate::puzzle::{Board, Goal};
use crate::solver::{Dealt, Effort, Solver};

/// The keys that a failure has in some format, which no kept column may take.
const FRAME_KEYS: [&str; 5] = ["ok", "err", "code", "line", "message"];
/// The fields of `solve all` that come last, after the record's.
const TRAILING_KEYS: [&str; 3] = ["count", "complete", "paths"];

/// Writes the replies of `slide solve`, `hint`, `review` and `deal`, which a
/// [`RecordReader`](crate::RecordReader) reads again. Nothing here flushes.
///
/// ```
/// use slide::{Board, Dealer, RecordFormat, RecordWriter, Solver};
///
/// let goal: Board = "0 1/2 3".parse()?;
/// let dealt = Dealer::new(Solver::new(), goal.clone(), 7).at_depths(6..=6)?.next();
/// let mut out = Vec::new();
/// RecordWriter::for_deals(RecordFormat::Line, true).write_dealt(&mut out, 1, &dealt.unwrap(), &goal)?;
/// assert_eq!(out, b"ok id=1 seed=7 board=3,2/1,0 goal=first depth=6\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RecordWriter {
    format: RecordFormat,
    /// Every field that a reply can have, in order.
    keys: Vec<String>,
    /// The keys of the kept columns.
    kept: Vec<String>,
}

impl RecordWriter {
    /// A writer of the replies to a question, with the columns named by `keep`.
    /// Where a reply has such a field already, the column's key gets `kept_` before it.
    pub fn new(format: RecordFormat, question: &Question, keep: &[String]) -> Self {
        let own = reply_keys(question);
        let (last, first): (Vec<_>, Vec<_>) =
            own.iter().partition(|key| TRAILING_KEYS.contains(key));
        let mut keys: Vec<String> = (first.into_iter().chain(["board", "id", "goal"]))
            .map(Into::into)
            .collect();
        let mut kept = Vec::new();
        for name in keep {
            let mut key = name.clone();
            let taken = || {
                keys.iter()
                    .map(String::as_str)
                    .chain(FRAME_KEYS)
                    .chain(last.clone())
            };
            while taken().any(|taken| taken.eq_ignore_ascii_case(&key)) {
                key.insert_str(0, "kept_");
            }
            keys.push(key.clone());
            kept.push(key);
        }
        keys.extend(last.into_iter().map(Into::into));
        Self { format, keys, kept }
    }

    /// A writer of dealt boards, with their depths or without.
    pub fn for_deals(format: RecordFormat, has_depth: bool) -> Self {
        let keys = ["id", "seed", "board", "goal"].into_iter();
        let keys = keys
            .chain(has_depth.then_some("depth"))
            .map(Into::into)
            .collect();
        let kept = Vec::new();
        Self { format, keys, kept }
    }

    /// Writes what comes before the first reply, if the format has anything.
    pub fn write_header(&self, out: &mut impl Write) -> io::Result<()> {
        match self.format {
            RecordFormat::Csv => row::write_header(out, &self.keys),
            RecordFormat::Line | RecordFormat::Json => Ok(()),
        }
    }

    /// Writes the reply to a record, whose board was to reach `goal`.
    pub fn write_reply(
        &self,
        out: &mut impl Write,
        record: &Record,
        goal: &Board,
        reply: &Reply,
    ) -> io::Result<()> {
        let mut row = Row::begin(out, self.format, &self.keys, None)?;
        let own = |row: &mut Row<_>, are_trailing| {
            reply.visit(
                |key, value| match TRAILING_KEYS.contains(&key) == are_trailing {
                    true => row.field(key, Field::Ours(value)),
                    false => Ok(()),
                },
            )
        };
        own(&mut row, false)?;
        if let Ok(board) = &record.board {
            row.field("board", Field::Ours(Value::Board(board)))?;
        }
        row.text("id", record.id.as_deref())?;
        write_goal(&mut row, goal)?;
        self.write_kept(&mut row, record)?;
        own(&mut row, true)?;
        row.end()
    }

    /// Writes the failure of a record, with its line, its id and its kept columns.
    pub fn write_error(
        &self,
        out: &mut impl Write,
        record: &Record,
        failure: &CommandError,
    ) -> io::Result<()> {
        let mut row = Row::begin(out, self.format, &self.keys, Some((failure, record.line)))?;
        row.text("id", record.id.as_deref())?;
        self.write_kept(&mut row, record)?;
        row.end()
    }

    /// Writes a dealt board, which is number `id` of its run.
    pub fn write_dealt(
        &self,
        out: &mut impl Write,
        id: u64,
        dealt: &Dealt,
        goal: &Board,
    ) -> io::Result<()> {
        let mut row = Row::begin(out, self.format, &self.keys, None)?;
        row.text("id", Some(&id.to_string()))?;
        row.field("seed", Field::Ours(Value::Number(dealt.seed)))?;
        row.field("board", Field::Ours(Value::Board(&dealt.board)))?;
        write_goal(&mut row, goal)?;
        if let Some(depth) = dealt.depth {
            row.field("depth", Field::Ours(Value::Number(depth as u64)))?;
        }
        row.end()
    }

    /// Writes that a run has no more boards than the `count` that it dealt.
    pub fn write_shortfall(&self, out: &mut impl Write, count: u64) -> io::Result<()> {
        let failure =
            Code::Limit.because(format_args!("the boards have run out: there were {count}"));
        Row::begin(out, self.format, &self.keys, Some((&failure, count + 1)))?.end()
    }

    fn write_kept(&self, row: &mut Row<impl Write>, record: &Record) -> io::Result<()> {
        let mut kept = self.kept.iter().zip(&record.kept);
        kept.try_for_each(|(key, text)| row.text(key, text.as_deref()))
    }
}

/// The keys of a question's reply. Only a reply lists them, so it is asked about the smallest board.
fn reply_keys(question: &Question) -> Vec<&'static str> {
    let mut easy = Question::new(match &question.topic {
        Topic::Review(_) => Topic::Review(None),
        topic => topic.clone(),
    });
    easy.search.effort = Effort::Fast;
    let board = "1 2/0 3".parse().expect("it is a board");
    let reply = easy.answer(&Solver::new(), board, &Goal::Last, &());
    let mut keys = Vec::new();
    let Ok(()) = reply
        .expect("it is one step from the goal")
        .visit(|key, _| {
            keys.push(key);
            Ok::<_, Infallible>(())
        });
    keys
}

/// A goal goes by its name if it has one, and `last` goes without saying.
fn write_goal(row: &mut Row<impl Write>, goal: &Board) -> io::Result<()> {
    let mut named = Goal::NAMED.into_iter();
    match named.find(|(_, named)| named.board(goal.size()).as_ref() == Ok(goal)) {
        Some((_, Goal::Last)) => Ok(()),
        Some((name, _)) => row.field("goal", Field::Ours(Value::Word(name))),
        None => row.field("goal", Field::Ours(Value::Board(goal))),
    }
}
