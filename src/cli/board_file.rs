//! Files of boards, for a batch, `--board` and `--goal`.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use slide::records::{Record, RecordOptions};
use slide::{Board, Goal, RecordReader, Size};

use super::input::{cannot_read, name, open};

/// The records of a file, which end with an error if it cannot be read.
pub fn records(
    path: &Path,
    options: RecordOptions,
) -> Box<dyn Iterator<Item = Result<Record>> + Send> {
    let cannot_read = cannot_read(path);
    let start = |input| RecordReader::new(input, options).context(cannot_read.clone());
    match open(path).and_then(start) {
        Ok(reader) => Box::new(reader.map(move |it| it.with_context(|| cannot_read.clone()))),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

/// The one board of a file, and its own goal.
pub fn only_record(path: &Path, options: RecordOptions) -> Result<(Board, Option<Goal>)> {
    only_one(records(path, options), &name(path))
}

fn only_one(
    records: impl Iterator<Item = Result<Record>>,
    source: &str,
) -> Result<(Board, Option<Goal>)> {
    let mut found = Vec::new();
    for record in records.take(2) {
        let record = record?;
        let place = || format!("{source} line {}", record.line);
        found.push((record.board.with_context(place)?, record.goal));
    }
    match (found.pop(), found.is_empty()) {
        (Some(board), true) => Ok(board),
        (Some(_), false) => bail!(
            "{source} holds more than one board; `slide solve` and `slide render --output` take many"
        ),
        (None, _) => bail!("{source} holds no board"),
    }
}

/// Reads `--goal`: a goal's name, a board, or else a file. If that has a start and a goal, it is
/// the goal that is meant.
pub fn goal(text: &str) -> Result<Goal, String> {
    match text.parse() {
        Ok(goal) => Ok(goal),
        Err(_) if Path::new(text).exists() => match board(text.as_ref(), None, None) {
            Ok((board, goal)) => Ok(goal.unwrap_or(Goal::Board(board))),
            Err(error) => Err(format!("{error:#}")),
        },
        Err(cause) => Err(format!(
            "it is not last, first, snail or a file, and as a board, {cause}"
        )),
    }
}

/// Reads `--board`: a file that holds a board and perhaps its goal, or else such a text. A board
/// with no goal must fit one of `goal_size`.
pub fn board(
    value: &Path,
    size: Option<Size>,
    goal_size: Option<Size>,
) -> Result<(Board, Option<Goal>)> {
    let options = RecordOptions::new()
        .with_size(size)
        .with_goal_size(goal_size);
    let text = value.as_os_str().as_encoded_bytes();
    if value.exists() || text == b"-" {
        return only_record(value, options).map_err(with_advice);
    }
    let records = RecordReader::new(text, options)?.map(|record| {
        let record = record?;
        // The path of a missing file, such as `boards/1203`, could pass for an id and a board.
        ensure!(
            record.id.is_none(),
            "a board that is given as text has no id"
        );
        Ok(record)
    });
    only_one(records, "the text")
        .with_context(|| format!("{value:?} is neither a file nor a board"))
}

/// Only a batch has the flags that a record's error may name.
fn with_advice(error: anyhow::Error) -> anyhow::Error {
    let message = format!("{error:#}");
    match ["--field", "--encoding"]
        .iter()
        .any(|it| message.contains(it))
    {
        true => anyhow!(
            "{message}. Give that flag to `slide solve --fast`, whose reply is a board file"
        ),
        false => error,
    }
}
