//! Files of boards, for a batch, `--board` and `--goal`.

use std::path::Path;

use anyhow::{Context, Result, bail};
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

/// The one board of a file, and its own goal. Without that, it must fit a goal of `goal_size`.
pub fn only_board(
    path: &Path,
    size: Option<Size>,
    goal_size: Option<Size>,
) -> Result<(Board, Option<Goal>)> {
    let options = RecordOptions::new()
        .with_size(size)
        .with_goal_size(goal_size);
    only_record(path, options)
}

/// The same, for a file that is read with these options.
pub fn only_record(path: &Path, options: RecordOptions) -> Result<(Board, Option<Goal>)> {
    let mut found = Vec::new();
    for record in records(path, options).take(2) {
        let record = record?;
        let place = || format!("{} line {}", name(path), record.line);
        found.push((record.board.with_context(place)?, record.goal));
    }
    match (found.pop(), found.is_empty()) {
        (Some(board), true) => Ok(board),
        (Some(_), false) => bail!(
            "{} holds more than one board; `slide solve` and `slide render --output` take many",
            name(path)
        ),
        (None, _) => bail!("{} holds no board", name(path)),
    }
}

/// Reads `--goal`: a goal's name, a board, or else a file. If that has a start and a goal, it is
/// the goal that is meant.
pub fn goal(text: &str) -> Result<Goal, String> {
    match text.parse() {
        Ok(goal) => Ok(goal),
        Err(_) if Path::new(text).exists() => match only_board(text.as_ref(), None, None) {
            Ok((board, goal)) => Ok(goal.unwrap_or(Goal::Board(board))),
            Err(error) => Err(format!("{error:#}")),
        },
        Err(cause) => Err(format!(
            "it is not last, first, snail or a file, and as a board, {cause}"
        )),
    }
}

/// Reads the `--board` of a review: a board, or else a file that holds one and perhaps its goal.
pub fn board(text: &str, size: Option<Size>) -> Result<(Board, Option<Goal>)> {
    if Path::new(text).is_file() {
        return only_board(text.as_ref(), size, None);
    }
    let record = RecordReader::new(text.as_bytes(), RecordOptions::new().with_size(size))?.next();
    let record = record.context("--board is empty")??;
    Ok((
        record
            .board
            .context("--board is neither a file nor a board")?,
        record.goal,
    ))
}
