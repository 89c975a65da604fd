//! The reply to each line.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use slide::protocol::{Command, LineReader, Reply};
use slide::{Engine, Format, Game, Path};

use crate::host;
use crate::reporter::Reporter;

pub struct Session {
    engine: Engine,
    format: Format,
    /// The number of the latest line. It runs on from one script to the next, as in a pipe.
    line: u64,
}

impl Session {
    pub fn new(engine: Engine, format: Format) -> Self {
        Self {
            engine,
            format,
            line: 0,
        }
    }

    /// Writes the reply to each line, up to any `quit`.
    pub fn answer(&mut self, script: &[u8]) -> io::Result<ControlFlow<()>> {
        let last_stop = last_stop(script)?;
        let mut lines = LineReader::new(script);
        while let Some(line) = lines.next_line()? {
            self.line += 1;
            let Some(parsed) = self.engine.parse(line.bytes).transpose() else {
                continue;
            };
            let outcome = parsed.and_then(|command| {
                if command.may_search() && host::is_deaf() {
                    host::save(&restoring(self.engine.game()));
                }
                let is_stopped = line.number < last_stop;
                let reporter = Reporter::new(self.format, command.progress(), is_stopped);
                self.engine.execute_watched(command, &reporter)
            });
            let mut out = Vec::new();
            match &outcome {
                Ok(reply) => self.format.write_reply(&mut out, reply),
                Err(error) => self.format.write_error(&mut out, error, self.line),
            }?;
            host::write(&out);
            if outcome.is_ok_and(|reply| matches!(reply.untried(), Reply::Goodbye)) {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }
}

/// The lines that give a new engine this game, and a generator that will not repeat the old one.
fn restoring(game: &Game) -> String {
    let (seed, start, goal, path) = (host::seed(), game.start(), game.goal(), game.path());
    let redo: Path = game.undone().iter().copied().collect();
    format!("shuffle 0 {seed}\nload start={start} goal={goal} path={path} redo={redo}")
}

/// The number of the last line that is a `stop`, or 0.
fn last_stop(script: &[u8]) -> io::Result<u64> {
    let (mut lines, mut last) = (LineReader::new(script), 0);
    while let Some(line) = lines.next_line()? {
        if matches!(line.bytes.map(Command::parse), Ok(Ok(Some(it))) if it.is_stop()) {
            last = line.number;
        }
    }
    Ok(last)
}
