//! The lines of several scripts, one script after another.

use std::collections::VecDeque;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};
use slide::{LineReader, LineTooLong};

use crate::cli::input;

pub enum Script {
    File(PathBuf),
    /// The lines of `-c`.
    Text(Vec<u8>),
}

/// Where a line stands.
#[derive(Clone, Copy)]
pub struct Place {
    /// Which of the session's scripts, from 0.
    pub script: usize,
    pub line: u64,
}

pub type LineBytes<'a> = Result<&'a [u8], LineTooLong>;

/// Each script is opened when its turn comes.
pub struct Scripts {
    waiting: VecDeque<(usize, Script)>,
    current: Option<Open>,
}

struct Open {
    script: usize,
    lines: LineReader<Box<dyn Read + Send>>,
    cannot_read: String,
}

impl Scripts {
    /// Each script comes with its number.
    pub fn new(scripts: impl IntoIterator<Item = (usize, Script)>) -> Self {
        Self {
            waiting: scripts.into_iter().collect(),
            current: None,
        }
    }

    /// Lends the next line to `take`, unless all have been read.
    #[inline]
    pub fn next<T>(&mut self, take: impl FnOnce(Place, LineBytes) -> T) -> Result<Option<T>> {
        loop {
            if let Some(Open {
                script,
                lines,
                cannot_read,
            }) = &mut self.current
                && let Some(line) = lines.next_line().with_context(|| cannot_read.clone())?
            {
                let place = Place {
                    script: *script,
                    line: line.number,
                };
                return Ok(Some(take(place, line.bytes)));
            }
            self.current = self.waiting.pop_front().map(open).transpose()?;
            if self.current.is_none() {
                return Ok(None);
            }
        }
    }

    /// Whether the next line is there without waiting.
    pub fn has_line(&self) -> bool {
        self.current
            .as_ref()
            .is_some_and(|open| open.lines.has_line())
    }
}

fn open((script, source): (usize, Script)) -> Result<Open> {
    let (text, cannot_read): (Box<dyn Read + Send>, _) = match source {
        Script::File(path) => (input::open(&path)?, input::cannot_read(&path)),
        Script::Text(text) => (Box::new(Cursor::new(text)), String::new()),
    };
    let lines = LineReader::new(text).with_context(|| cannot_read.clone())?;
    Ok(Open {
        script,
        lines,
        cannot_read,
    })
}
