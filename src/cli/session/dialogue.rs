//! The reply to each line, wherever it came from, and how it all ends.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use slide::{Command, Engine, Failure, Format, LineReader, LineTooLong, Reply};

use super::human::Human;
use crate::cli::flags::SessionFlags;
use crate::cli::monitor::Monitor;
use crate::cli::{CANNOT_WRITE, setup};

const MOST_UNFLUSHED: usize = 64 << 10;

/// Why a session is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// `quit`, or the end of input.
    Left,
    /// `--bail` met an `err`.
    Bailed,
    /// `--until-solved` saw the board solved.
    Won,
}

pub enum Voice {
    Machine(Format),
    Human(Human),
}

pub struct Session {
    engine: Engine,
    /// Replies not yet flushed. Their many small pieces go into a Vec faster than a `BufWriter`.
    out: Vec<u8>,
    voice: Voice,
    flags: SessionFlags,
    /// Set while lines are typed at a terminal, where a mistake is no failure of the run.
    pub typed: bool,
    failed: bool,
    /// Set to cancel the search that is running.
    pub interrupt: Arc<AtomicBool>,
}

impl Session {
    pub fn new(engine: Engine, voice: Voice, flags: SessionFlags) -> Self {
        Self {
            engine,
            out: Vec::new(),
            voice,
            flags,
            typed: false,
            failed: false,
            interrupt: Arc::default(),
        }
    }

    pub fn greet(&mut self) -> io::Result<()> {
        if let Voice::Human(human) = &self.voice {
            human.greet(&mut self.out, self.engine.game())?;
        }
        self.flush()
    }

    pub fn read(&mut self, path: &Path) -> Result<ControlFlow<Ending>> {
        let cannot_read = || setup::cannot_read(path);
        let mut lines = LineReader::new(setup::open(path)?).with_context(cannot_read)?;
        while let Some(line) = lines.next_line().with_context(cannot_read)? {
            let flow = self.answer(line.number, line.bytes).context(CANNOT_WRITE)?;
            if flow.is_break() {
                return Ok(flow);
            }
            if !lines.has_line() || self.out.len() > MOST_UNFLUSHED {
                self.flush().context(CANNOT_WRITE)?;
            }
        }
        Ok(Continue(()))
    }

    /// Carries out one line and writes its reply, if it gets one.
    pub fn answer(
        &mut self,
        number: u64,
        line: Result<&[u8], LineTooLong>,
    ) -> io::Result<ControlFlow<Ending>> {
        if self.flags.echo {
            self.echo(line.unwrap_or(b"..."))?;
        }
        let outcome = match line.map_err(Failure::from).and_then(Command::parse) {
            Ok(None) => return Ok(Continue(())),
            Ok(Some(command)) if command.may_search() => {
                self.flush()?;
                self.engine.execute(command, &Monitor::new(&self.interrupt))
            }
            Ok(Some(command)) => self.engine.execute(command, &()),
            Err(failure) => Err(failure),
        };
        match (&outcome, &self.voice) {
            (Ok(reply), Voice::Machine(format)) => format.write_reply(&mut self.out, reply),
            (Ok(reply), Voice::Human(human)) => {
                human.reply(&mut self.out, reply, self.engine.game())
            }
            (Err(failure), Voice::Machine(format)) => {
                format.write_failure(&mut self.out, failure, number)
            }
            (Err(failure), Voice::Human(human)) => {
                human.failure(&mut self.out, failure, (!self.typed).then_some(number))
            }
        }?;
        self.failed |= outcome.is_err() && !self.typed;
        Ok(match outcome {
            Ok(Reply::Goodbye) => Break(Ending::Left),
            Ok(Reply::Moved {
                won_after: Some(_), ..
            }) if self.flags.until_solved => Break(Ending::Won),
            Err(_) if self.flags.bail => Break(Ending::Bailed),
            _ => Continue(()),
        })
    }

    /// Repeats a line, with nothing in it that could pass for a line end or steer a terminal.
    fn echo(&mut self, line: &[u8]) -> io::Result<()> {
        let text = String::from_utf8_lossy(line);
        let mut shown = String::from("> ");
        for c in text.chars() {
            if (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}') {
                shown.extend(c.escape_debug());
            } else {
                shown.push(c);
            }
        }
        writeln!(self.out, "{}", shown.trim_end())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let mut stdout = io::stdout();
        stdout.write_all(&self.out)?;
        self.out.clear();
        stdout.flush()
    }

    pub fn finish(&mut self, ending: Ending) -> io::Result<ExitCode> {
        let succeeded = if self.flags.until_solved {
            let message = match ending {
                Ending::Won => "The puzzle is solved. Thanks for playing!",
                Ending::Left | Ending::Bailed => {
                    "The game ends without a win. Better luck next time!"
                }
            };
            match self.voice {
                Voice::Human(_) => writeln!(self.out, "{message}"),
                Voice::Machine(Format::Json) => writeln!(self.out, r#"{{"text":"{message}"}}"#),
                Voice::Machine(_) => writeln!(self.out, "# {message}"),
            }?;
            ending == Ending::Won
        } else {
            !self.failed && ending != Ending::Bailed
        };
        self.flush()?;
        Ok(if succeeded {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}
