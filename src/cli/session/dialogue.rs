//! The reply to each line, wherever it came from, and how it all ends.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use slide::{Command, Engine, Failure, Format, Reply};

use super::human::Human;
use super::lookahead::Lookahead;
use super::reporter::{Reporter, Ticker};
use super::scripts::{LineBytes, Place, Scripts};
use crate::cli::flags::SessionFlags;
use crate::cli::monitor::Monitor;
use crate::cli::output::CANNOT_WRITE;

const MOST_UNFLUSHED: usize = 64 << 10;

/// Why a session is over before its input is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// `quit`.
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

/// What the replies need to know about a script.
#[derive(Default)]
pub struct Origin {
    /// Its lines are typed at a terminal, where a mistake is no failure of the run.
    pub is_typed: bool,
    /// For messages, if there are several.
    pub name: Option<String>,
}

pub struct Session {
    engine: Engine,
    /// Replies not yet flushed.
    out: Vec<u8>,
    voice: Voice,
    origins: Vec<Origin>,
    flags: SessionFlags,
    failed: bool,
    /// Set by `stop` and by Ctrl-C, to cancel searches.
    pub stop: Arc<AtomicBool>,
    /// Whether some script is typed at the prompt, which has its own use for Ctrl-C.
    pub has_prompt: bool,
}

/// What became of a line.
enum Heard {
    Answered(ControlFlow<Ending>),
    /// It is a search, which must wait until the reader has its line back and can look ahead.
    Search(Place, Box<Command>),
}

impl Session {
    pub fn new(engine: Engine, voice: Voice, origins: Vec<Origin>, flags: SessionFlags) -> Self {
        Self {
            engine,
            out: Vec::new(),
            voice,
            origins,
            flags,
            failed: false,
            stop: Arc::default(),
            has_prompt: false,
        }
    }

    pub fn greet(&mut self) -> io::Result<()> {
        if let Voice::Human(human) = &self.voice {
            human.greet(&mut self.out, self.engine.game())?;
        }
        self.flush()
    }

    pub fn read(&mut self, scripts: Scripts) -> Result<ControlFlow<Ending>> {
        let mut lines = Lookahead::new(scripts, Arc::clone(&self.stop));
        // A script that cannot be read must not cost the replies before it.
        while let Some(heard) = (lines.next(|place, text| self.hear(place, text)))
            .inspect_err(|_| drop(self.flush()))?
        {
            let flow = match heard.context(CANNOT_WRITE)? {
                Heard::Answered(flow) => flow,
                Heard::Search(place, command) => {
                    let search =
                        |look_ahead: &(dyn Fn() + Sync)| self.search(place, *command, look_ahead);
                    lines.during(search).context(CANNOT_WRITE)?
                }
            };
            if flow.is_break() {
                return Ok(flow);
            }
            if !lines.has_line() || self.out.len() > MOST_UNFLUSHED {
                self.flush().context(CANNOT_WRITE)?;
            }
        }
        Ok(Continue(()))
    }

    /// Carries out a line that nothing can be read ahead of, and writes its reply if it gets one.
    pub fn answer(&mut self, place: Place, line: &str) -> io::Result<ControlFlow<Ending>> {
        match self.hear(place, Ok(line.as_bytes()))? {
            Heard::Answered(flow) => Ok(flow),
            Heard::Search(place, command) => self.search(place, *command, &|| ()),
        }
    }

    fn hear(&mut self, place: Place, text: LineBytes) -> io::Result<Heard> {
        if self.flags.echo {
            self.echo(text.unwrap_or(b"..."));
        }
        let outcome = match self.engine.parse(text) {
            Ok(None) => return Ok(Heard::Answered(Continue(()))),
            Ok(Some(command)) if command.may_search() => {
                return Ok(Heard::Search(place, command.into()));
            }
            Ok(Some(command)) => self.engine.execute(command, &()),
            Err(failure) => Err(failure),
        };
        self.tell(place, &outcome).map(Heard::Answered)
    }

    #[inline(always)]
    fn tell(
        &mut self,
        place: Place,
        outcome: &Result<Reply, Failure>,
    ) -> io::Result<ControlFlow<Ending>> {
        let reply = match outcome {
            Ok(reply) => reply,
            Err(failure) => return self.refuse(place, failure.clone()),
        };
        match &self.voice {
            Voice::Machine(format) => format.write_reply(&mut self.out, reply),
            Voice::Human(human) => human.reply(&mut self.out, reply, self.engine.game()),
        }?;
        Ok(match reply.untried() {
            Reply::Goodbye => Break(Ending::Left),
            reply if self.flags.until_solved && reply.won_after().is_some() => Break(Ending::Won),
            _ => Continue(()),
        })
    }

    fn search(
        &mut self,
        place: Place,
        command: Command,
        look_ahead: &(dyn Fn() + Sync),
    ) -> io::Result<ControlFlow<Ending>> {
        self.flush()?;
        let format = match self.voice {
            Voice::Machine(format) => format,
            Voice::Human(_) => Format::Line,
        };
        let ticker = command
            .progress()
            .map(|interval| Ticker::new(format, interval));
        let monitor = Monitor::new(self.has_prompt.then_some(&self.stop));
        let reporter = Reporter::new(monitor, &self.stop, look_ahead, ticker);
        let outcome = self.engine.execute(command, &reporter);
        // The spinner goes before the reply comes.
        drop(reporter);
        self.tell(place, &outcome)
    }

    fn refuse(&mut self, place: Place, mut failure: Failure) -> io::Result<ControlFlow<Ending>> {
        let Origin { is_typed, name } = &self.origins[place.script];
        if let Some(name) = name {
            failure.message += &format!(" (in {name})");
        }
        match &self.voice {
            Voice::Machine(format) => format.write_failure(&mut self.out, &failure, place.line),
            Voice::Human(human) => {
                human.failure(&mut self.out, &failure, (!is_typed).then_some(place.line))
            }
        }?;
        self.failed |= !is_typed;
        Ok(if self.flags.bail {
            Break(Ending::Bailed)
        } else {
            Continue(())
        })
    }

    /// Repeats a line, with nothing in it that could pass for a line end or steer a terminal.
    fn echo(&mut self, line: &[u8]) {
        let text = String::from_utf8_lossy(line);
        let mut shown = String::from("> ");
        for c in text.chars() {
            if (c.is_control() && c != '\t') || matches!(c, '\u{2028}' | '\u{2029}') {
                shown.extend(c.escape_debug());
            } else {
                shown.push(c);
            }
        }
        self.out.extend(shown.trim_end().bytes().chain(*b"\n"));
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let mut stdout = io::stdout();
        stdout.write_all(&self.out)?;
        self.out.clear();
        stdout.flush()
    }

    pub fn finish(&mut self, ending: Option<Ending>) -> io::Result<ExitCode> {
        let succeeded = if self.flags.until_solved {
            let message = match ending {
                Some(Ending::Won) => "The puzzle is solved. Thanks for playing!",
                _ => "The game ends without a win. Better luck next time!",
            };
            match self.voice {
                Voice::Human(_) => writeln!(self.out, "{message}"),
                Voice::Machine(Format::Json) => writeln!(self.out, r#"{{"text":"{message}"}}"#),
                Voice::Machine(_) => writeln!(self.out, "# {message}"),
            }?;
            ending == Some(Ending::Won)
        } else {
            !self.failed && ending != Some(Ending::Bailed)
        };
        self.flush()?;
        Ok(if succeeded {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}
