//! The records of a batch's files, one file after another.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use slide::error::ParseBoardError;
use slide::records::{Record, RecordOptions};

use crate::cli::{board_file, input};

/// A record, and where it is from.
pub struct Task {
    pub record: Record,
    /// How many records come before it.
    pub number: usize,
    /// Its file, if a message should name that.
    pub file: Option<Arc<str>>,
    /// Its line, counted through all the files.
    pub position: u64,
}

pub fn tasks(
    paths: Vec<PathBuf>,
    options: RecordOptions,
) -> impl Iterator<Item = Result<Task>> + Send {
    let are_several = paths.len() > 1;
    let (mut earlier, mut position) = (0, 0);
    let with_position = move |(number, (is_first, task)): (_, (bool, Result<(Record, _)>))| {
        let (record, file) = task?;
        earlier = if is_first { position } else { earlier };
        position = earlier + record.line;
        Ok(Task {
            record,
            number,
            file,
            position,
        })
    };
    let of_file = move |path: PathBuf| {
        let name: Arc<str> = input::name(&path).into();
        let mut records = board_file::records(&path, options.clone());
        // Nothing on standard input may be all that an earlier command had to say.
        let first = records.next();
        let is_empty = first.is_none() && !input::is_standard_input(&path);
        let first =
            first.or(is_empty.then(|| Ok(Record::new(1, Err(ParseBoardError::Empty.into())))));
        let file = (are_several || is_empty).then_some(name);
        let all = first.into_iter().chain(records).enumerate();
        all.map(move |(index, record)| (index == 0, record.map(|it| (it, file.clone()))))
    };
    paths
        .into_iter()
        .flat_map(of_file)
        .enumerate()
        .map(with_position)
}

/// How many lines the files have, if they can be read twice and that tells anything.
pub fn count_lines(paths: &[PathBuf]) -> Option<u64> {
    let count = |path: &PathBuf| is_file(path).then(|| lines_of(path)).flatten();
    let lines = paths.iter().map(count).sum::<Option<u64>>();
    lines.filter(|&lines| lines > 1)
}

fn is_file(path: &Path) -> bool {
    // A name such as /dev/stdin may stand for a file that is open already, and share its place.
    !input::is_standard_input(path)
        && !path.starts_with("/dev")
        && fs::metadata(path).is_ok_and(|it| it.is_file())
}

fn lines_of(path: &Path) -> Option<u64> {
    let (mut text, mut lines) = (BufReader::new(input::open(path).ok()?), 0);
    while text.skip_until(b'\n').ok()? > 0 {
        lines += 1;
    }
    Some(lines)
}
