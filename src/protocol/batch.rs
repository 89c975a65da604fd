//! The replies of a batch: each a command's reply, with what its record had beside the board.

use std::convert::Infallible;
use std::io::{self, Write};

use super::command::{Question, Topic};
use super::error::{Code, CommandError};
use super::format::{Format, json_field, json_text, line_field, line_value};
use super::marking::{Score, is_unreadable};
use super::reply::{Reply, Value};
use crate::notation::escape::{guard_cell, percent_encode};
use crate::puzzle::{Board, Goal};
use crate::records::{Column, Record};
use crate::solver::{Dealt, Effort, Solver};

/// How the replies of a batch are written.
///
/// ```
/// use slide::protocol::{RecordFormat, RecordWriter};
///
/// let mut out = Vec::new();
/// RecordWriter::for_deals(RecordFormat::Csv, false).write_header(&mut out)?;
/// assert_eq!(out, b"id,seed,board,goal,err,message\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordFormat {
    /// As [`Format::Line`].
    #[default]
    Line,
    /// As [`Format::Json`].
    Json,
    /// A header, and a row for each reply.
    Csv,
}

/// The keys that an error has in some format, which no kept column may take.
const FRAME_KEYS: [&str; 5] = ["ok", "err", "code", "line", "message"];

/// Writes the replies of `slide solve`, `hint`, `review` and `deal`, which a
/// [`RecordReader`](crate::RecordReader) reads again. Nothing here flushes.
///
/// ```
/// use slide::protocol::{RecordFormat, RecordWriter};
/// use slide::{Board, Dealer, Solver};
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
        let own = reply_keys(question).into_iter();
        Self::with_keys(format, own.chain(["board", "id", "goal"]), keep)
    }

    /// A writer of the scores of a review: one in all, or one for each value of a column.
    pub fn for_scores(format: RecordFormat, column: Option<String>) -> Self {
        let keys = Score::default().fields().map(|(key, _)| key);
        let mut writer = Self::with_keys(format, keys, column.as_slice());
        writer.keys.rotate_right(writer.kept.len());
        writer
    }

    /// A writer of lines that give each record's file, as one more kept column after those of `keep`.
    pub fn for_files(keep: &[Column]) -> Self {
        let keep: Vec<_> = keep.iter().map(ToString::to_string).collect();
        let mut writer =
            Self::with_keys(RecordFormat::Line, ["board", "id", "goal", "file"], &keep);
        writer.kept.push("file".to_owned());
        writer
    }

    fn with_keys(
        format: RecordFormat,
        own: impl IntoIterator<Item = &'static str>,
        keep: &[String],
    ) -> Self {
        let mut keys: Vec<String> = own.into_iter().map(Into::into).collect();
        let first_kept = keys.len();
        for name in keep {
            let mut key = name.clone();
            let taken = || keys.iter().map(String::as_str).chain(FRAME_KEYS);
            while taken().any(|taken| taken.eq_ignore_ascii_case(&key)) {
                key.insert_str(0, "kept_");
            }
            keys.push(key);
        }
        let kept = keys[first_kept..].to_vec();
        Self { format, keys, kept }
    }

    /// A writer of dealt boards, with their depths or without.
    pub fn for_deals(format: RecordFormat, has_depth: bool) -> Self {
        let keys = ["id", "seed", "board", "goal"].into_iter();
        Self::with_keys(format, keys.chain(has_depth.then_some("depth")), &[])
    }

    /// Writes what comes before the first reply, if the format has anything.
    pub fn write_header(&self, out: &mut impl Write) -> io::Result<()> {
        match self.format {
            RecordFormat::Csv => write_header(out, &self.keys),
            RecordFormat::Line | RecordFormat::Json => Ok(()),
        }
    }

    /// Writes the reply to a record, whose board was to reach `goal`.
    pub fn write_reply(
        &self,
        out: &mut impl Write,
        record: &Record,
        goal: &Goal,
        reply: &Reply,
    ) -> io::Result<()> {
        let mut row = Row::begin(out, self.format, &self.keys, None)?;
        reply.visit(|key, value| row.field(key, Field::Ours(value)))?;
        let board = record.board.as_ref().ok();
        (board.iter())
            .try_for_each(|board| row.field("board", Field::Ours(Value::Board(board))))?;
        row.text("id", record.id.as_deref())?;
        let goal = board
            .filter(|_| *goal != Goal::Last)
            .and_then(|it| goal.board(it.size()).ok());
        goal.iter()
            .try_for_each(|goal| write_goal(&mut row, goal))?;
        self.write_kept(&mut row, record)?;
        row.end()
    }

    /// Writes the error of a record, with its line, its id and its kept columns.
    pub fn write_error(
        &self,
        out: &mut impl Write,
        record: &Record,
        error: &CommandError,
    ) -> io::Result<()> {
        let mut row = Row::begin(out, self.format, &self.keys, Some((error, record.line)))?;
        let has = |key: &str| {
            self.keys
                .iter()
                .any(|it| it == key && !self.kept.contains(it))
        };
        // So that a mean over the column is the score. In the line format it would pass for the message.
        if has("illegal") && self.format != RecordFormat::Line && is_unreadable(record, error) {
            row.field("correct", Field::Ours(Value::Bool(false)))?;
        }
        if has("id") {
            row.text("id", record.id.as_deref())?;
        }
        self.write_kept(&mut row, record)?;
        row.end()
    }

    /// Writes the score of the records that have a `value` in the column, or of all.
    pub fn write_score(&self, out: &mut impl Write, value: &str, score: &Score) -> io::Result<()> {
        let mut row = Row::begin(out, self.format, &self.keys, None)?;
        (self.kept.iter()).try_for_each(|key| row.field(key, Field::Text(value)))?;
        for (key, count) in score.fields() {
            row.field(key, Field::Ours(Value::Number(count)))?;
        }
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
        let error =
            Code::Limit.because(format_args!("the boards have run out: there were {count}"));
        Row::begin(out, self.format, &self.keys, Some((&error, count + 1)))?.end()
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
    })
    .with_style(question.style)
    .with_method(question.method.filter(|_| question.check().is_ok()));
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

#[derive(Clone, Copy)]
enum Field<'a> {
    Ours(Value<'a>),
    /// A user's text, which is escaped.
    Text(&'a str),
}

/// One reply as bytes, a field at a time.
struct Row<'a, W> {
    out: W,
    format: RecordFormat,
    /// The columns that CSV has yet to fill. Fields come in their order, and may skip some.
    columns: &'a [String],
    /// What went wrong, and on which line of the input.
    error: Option<(&'a CommandError, u64)>,
}

impl<'a, W: Write> Row<'a, W> {
    fn begin(
        mut out: W,
        format: RecordFormat,
        columns: &'a [String],
        error: Option<(&'a CommandError, u64)>,
    ) -> io::Result<Self> {
        match (format, error) {
            (RecordFormat::Line, None) => out.write_all(b"ok")?,
            (RecordFormat::Json, None) => out.write_all(br#"{"ok":true"#)?,
            (RecordFormat::Line, Some((it, line))) => {
                Format::Line.begin_error(&mut out, it, line)?
            }
            (RecordFormat::Json, Some((it, line))) => {
                Format::Json.begin_error(&mut out, it, line)?
            }
            (RecordFormat::Csv, _) => {}
        }
        Ok(Self {
            out,
            format,
            columns,
            error,
        })
    }

    fn text(&mut self, key: &str, text: Option<&str>) -> io::Result<()> {
        text.map_or(Ok(()), |text| self.field(key, Field::Text(text)))
    }

    fn field(&mut self, key: &str, field: Field) -> io::Result<()> {
        let out = &mut self.out;
        match (self.format, field) {
            (RecordFormat::Line, Field::Ours(value)) => line_field(out, key, value),
            (RecordFormat::Line, Field::Text(text)) => {
                write!(
                    out,
                    " {}={}",
                    percent_encode(key, Some('=')),
                    percent_encode(text, None)
                )
            }
            (RecordFormat::Json, Field::Ours(value)) => json_field(out, key, value),
            (RecordFormat::Json, Field::Text(text)) => {
                out.write_all(b",")?;
                json_text(out, key)?;
                out.write_all(b":")?;
                json_text(out, text)
            }
            (RecordFormat::Csv, _) => {
                let skipped = self.columns.iter().take_while(|it| *it != key).count();
                self.columns = self.columns.get(skipped + 1..).unwrap_or_default();
                out.write_all(&b",".repeat(skipped))?;
                csv_cell(out, field)?;
                out.write_all(b",")
            }
        }
    }

    fn end(mut self) -> io::Result<()> {
        let out = &mut self.out;
        match (self.format, self.error) {
            (RecordFormat::Line, None) => {}
            (RecordFormat::Line, Some((error, _))) => write!(out, " {error}")?,
            (RecordFormat::Json, _) => out.write_all(b"}")?,
            (RecordFormat::Csv, error) => {
                out.write_all(&b",".repeat(self.columns.len()))?;
                let code = error.map(|(error, _)| error.code.to_string());
                write!(out, "{},", code.unwrap_or_default())?;
                if let Some((error, line)) = error {
                    csv_cell(out, Field::Text(&format!("line {line}: {error}")))?;
                }
            }
        }
        out.write_all(b"\n")
    }
}

fn write_header(out: &mut impl Write, columns: &[String]) -> io::Result<()> {
    for name in columns {
        csv_cell(out, Field::Text(name))?;
        out.write_all(b",")?;
    }
    out.write_all(b"err,message\n")
}

fn csv_cell(out: &mut impl Write, field: Field) -> io::Result<()> {
    let mut cell = Vec::new();
    match field {
        Field::Ours(value) => line_value(&mut cell, value)?,
        Field::Text(text) => cell.extend(guard_cell(text).as_bytes()),
    }
    // Some spreadsheets separate cells at semicolons or tabs, whatever the file does.
    if !cell.iter().any(|byte| b",\"\r\n;\t".contains(byte)) {
        return out.write_all(&cell);
    }
    write!(
        out,
        "\"{}\"",
        String::from_utf8_lossy(&cell).replace('"', "\"\"")
    )
}
