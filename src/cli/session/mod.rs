//! `slide [SCRIPT]...`: lines in from files, a pipe or the prompt, and replies out.

mod human;
mod prompt;
mod scripts;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use slide::protocol::{Command, CommandError, ProgressLines, Reply};
use slide::{Engine, Format, Progress, Watcher};

use self::human::{Human, Window};
use self::prompt::Prompt;
use self::scripts::{LineBytes, Location, Lookahead, Script, Scripts};
use super::flags::{SessionFlags, SessionFormat};
use super::monitor::Monitor;
use super::output::CANNOT_WRITE;
use super::{input, setup};

const MAX_UNFLUSHED: usize = 64 << 10;

pub fn run(mut flags: SessionFlags) -> Result<ExitCode> {
    if flags.game.depth.is_some() && flags.game.board.is_some() {
        bail!("--depth and --board both give the first board; leave one out");
    }
    let is_word = |name: &str| name.chars().all(char::is_alphanumeric);
    if let Some(first) = flags.scripts.first()
        && first.to_str().is_some_and(is_word)
        && !first.exists()
    {
        bail!("{first:?} is neither a file nor a subcommand (try: slide --help)");
    }
    let scripts = take_scripts(&mut flags);
    let script_info: Vec<_> = scripts
        .iter()
        .map(|it| ScriptInfo::of(it, scripts.len()))
        .collect();
    let typed: Vec<_> = script_info.iter().map(|it| it.is_typed).collect();
    let on_screen = io::stdout().is_terminal();
    let format = reply_format(&flags, on_screen && typed.contains(&true))?;
    let has_prompt = on_screen && matches!(format, ReplyFormat::Human(_));
    let engine = setup::engine(flags.size, &flags.game, setup::solver(None)?)?;
    let mut session = Session::new(
        engine.with_boards(flags.with_board),
        format,
        script_info,
        flags,
    );
    session.has_prompt = has_prompt && typed.contains(&true);
    session.greet().context(CANNOT_WRITE)?;

    let is_prompt = |script: usize| has_prompt && typed[script];
    let mut scripts = scripts.into_iter().enumerate().peekable();
    let mut flow = Continue(());
    while flow.is_continue()
        && let Some(first) = scripts.next()
    {
        flow = if is_prompt(first.0) {
            session.read_prompt(first.0)?
        } else {
            // They are read as one, so that a `stop` is found in a later script too.
            let later = std::iter::from_fn(|| scripts.next_if(|&(script, _)| !is_prompt(script)));
            session.read_scripts(Scripts::new([first].into_iter().chain(later)))?
        };
    }
    session.finish(flow.break_value()).context(CANNOT_WRITE)
}

fn take_scripts(flags: &mut SessionFlags) -> Vec<Script> {
    if flags.lines.is_empty() {
        let paths = input::or_standard_input(std::mem::take(&mut flags.scripts));
        return paths.into_iter().map(Script::File).collect();
    }
    let lines: Vec<_> = flags
        .lines
        .iter()
        .map(|line| line.as_encoded_bytes())
        .collect();
    vec![Script::Text(lines.join(&b'\n'))]
}

fn reply_format(flags: &SessionFlags, is_at_terminal: bool) -> Result<ReplyFormat> {
    let for_person = flags.until_solved || (is_at_terminal && !flags.echo);
    Ok(match flags.format {
        Some(SessionFormat::Json) if flags.echo => bail!("--echo would break --format json"),
        Some(SessionFormat::Json) => ReplyFormat::Machine(Format::Json),
        Some(SessionFormat::Line) => ReplyFormat::Machine(Format::Line),
        None if !for_person => ReplyFormat::Machine(Format::Line),
        None | Some(SessionFormat::Human) => ReplyFormat::Human(Human::new(Window::of_output())),
    })
}

/// Why a session is over before its input is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    /// `quit`.
    Quit,
    /// `--bail` met an `err`.
    Bailed,
    /// `--until-solved` saw the board solved.
    Won,
}

enum ReplyFormat {
    Machine(Format),
    Human(Human),
}

/// What the replies need to know about a script.
#[derive(Default)]
struct ScriptInfo {
    /// Its lines are typed at a terminal, where a mistake is no failure of the run.
    is_typed: bool,
    /// For messages, if there are several.
    name: Option<String>,
}

impl ScriptInfo {
    fn of(script: &Script, scripts: usize) -> Self {
        let Script::File(path) = script else {
            return Self::default();
        };
        let is_typed = input::is_standard_input(path) && io::stdin().is_terminal();
        let name = (scripts > 1 && !is_typed).then(|| input::name(path));
        Self { is_typed, name }
    }
}

/// The engine, and its replies on their way out.
struct Session {
    engine: Engine,
    /// Replies not yet flushed.
    out: Vec<u8>,
    format: ReplyFormat,
    script_info: Vec<ScriptInfo>,
    flags: SessionFlags,
    failed: bool,
    /// Set by `stop` and by Ctrl-C, to cancel searches.
    stop: Arc<AtomicBool>,
    /// Whether some script is typed at the prompt, which has its own use for Ctrl-C.
    has_prompt: bool,
}

/// What became of a line.
enum Handled {
    Answered(ControlFlow<Ending>),
    /// It is a search, which must wait until the reader has its line back and can look ahead.
    Search(Location, Box<Command>),
}

impl Session {
    fn new(
        engine: Engine,
        format: ReplyFormat,
        script_info: Vec<ScriptInfo>,
        flags: SessionFlags,
    ) -> Self {
        Self {
            engine,
            out: Vec::new(),
            format,
            script_info,
            flags,
            failed: false,
            stop: Arc::default(),
            has_prompt: false,
        }
    }

    fn greet(&mut self) -> io::Result<()> {
        if let ReplyFormat::Human(human) = &self.format {
            human.greet(&mut self.out, self.engine.game())?;
        }
        self.flush()
    }

    fn read_scripts(&mut self, scripts: Scripts) -> Result<ControlFlow<Ending>> {
        let mut lines = Lookahead::new(scripts, Arc::clone(&self.stop));
        // A script that cannot be read must not lose the replies before it.
        while let Some(handled) = (lines.next(|location, text| self.handle(location, text)))
            .inspect_err(|_| drop(self.flush()))?
        {
            let flow = match handled.context(CANNOT_WRITE)? {
                Handled::Answered(flow) => flow,
                Handled::Search(location, command) => {
                    let search = |look_ahead: &(dyn Fn() + Sync)| {
                        self.search(location, *command, look_ahead)
                    };
                    lines.during(search).context(CANNOT_WRITE)?
                }
            };
            if flow.is_break() {
                return Ok(flow);
            }
            if !lines.has_line() || self.out.len() > MAX_UNFLUSHED {
                self.flush().context(CANNOT_WRITE)?;
            }
        }
        Ok(Continue(()))
    }

    /// Answers what is typed at the prompt. `script` is standard input's number among the scripts.
    fn read_prompt(&mut self, script: usize) -> Result<ControlFlow<Ending>> {
        let mut prompt = Prompt::open(Arc::clone(&self.stop))?;
        let mut location = Location { script, line: 0 };
        while let Some(typed) = prompt.read()? {
            for line in typed.lines() {
                location.line += 1;
                let flow = self.answer(location, line).context(CANNOT_WRITE)?;
                if flow.is_break() {
                    return Ok(flow);
                }
                self.flush().context(CANNOT_WRITE)?;
            }
        }
        Ok(Continue(()))
    }

    /// Carries out one line without reading ahead, and writes its reply if it gets one.
    fn answer(&mut self, location: Location, line: &str) -> io::Result<ControlFlow<Ending>> {
        match self.handle(location, Ok(line.as_bytes()))? {
            Handled::Answered(flow) => Ok(flow),
            Handled::Search(location, command) => self.search(location, *command, &|| ()),
        }
    }

    fn handle(&mut self, location: Location, text: LineBytes) -> io::Result<Handled> {
        if self.flags.echo {
            self.echo(text.unwrap_or(b"..."));
        }
        let outcome = match self.engine.parse(text) {
            Ok(None) => return Ok(Handled::Answered(Continue(()))),
            Ok(Some(command)) if command.may_search() => {
                return Ok(Handled::Search(location, command.into()));
            }
            Ok(Some(command)) => self.engine.execute(command),
            Err(failure) => Err(failure),
        };
        self.write_reply(location, &outcome).map(Handled::Answered)
    }

    #[inline(always)]
    fn write_reply(
        &mut self,
        location: Location,
        outcome: &Result<Reply, CommandError>,
    ) -> io::Result<ControlFlow<Ending>> {
        let reply = match outcome {
            Ok(reply) => reply,
            Err(failure) => return self.write_error(location, failure.clone()),
        };
        match &self.format {
            ReplyFormat::Machine(format) => format.write_reply(&mut self.out, reply),
            ReplyFormat::Human(human) => human.reply(&mut self.out, reply, self.engine.game()),
        }?;
        Ok(match reply.untried() {
            Reply::Goodbye => Break(Ending::Quit),
            reply if self.flags.until_solved && reply.won_after().is_some() => Break(Ending::Won),
            _ => Continue(()),
        })
    }

    fn search(
        &mut self,
        location: Location,
        command: Command,
        look_ahead: &(dyn Fn() + Sync),
    ) -> io::Result<ControlFlow<Ending>> {
        self.flush()?;
        if let ReplyFormat::Human(human) = &mut self.format {
            human.hear(&command);
        }
        let progress_format = match self.format {
            ReplyFormat::Machine(format) => format,
            ReplyFormat::Human(_) => Format::Line,
        };
        let progress_lines = command
            .progress()
            .map(|interval| Mutex::new(ProgressLines::new(progress_format, interval)));
        let monitor = Monitor::new(self.has_prompt.then_some(&self.stop));
        let watcher = SearchWatcher {
            monitor,
            stop: &self.stop,
            look_ahead,
            progress_lines,
            began: Instant::now(),
        };
        let outcome = self.engine.execute_watched(command, &watcher);
        // The status line goes before the reply comes.
        drop(watcher);
        self.write_reply(location, &outcome)
    }

    fn write_error(
        &mut self,
        location: Location,
        mut failure: CommandError,
    ) -> io::Result<ControlFlow<Ending>> {
        let ScriptInfo { is_typed, name } = &self.script_info[location.script];
        if let Some(name) = name {
            failure.message += &format!(" (in {name})");
        }
        match &self.format {
            ReplyFormat::Machine(format) => {
                format.write_error(&mut self.out, &failure, location.line)
            }
            ReplyFormat::Human(human) => human.failure(
                &mut self.out,
                &failure,
                (!is_typed).then_some(location.line),
            ),
        }?;
        self.failed |= !is_typed;
        Ok(if self.flags.bail {
            Break(Ending::Bailed)
        } else {
            Continue(())
        })
    }

    /// Repeats a line, with nothing in it that could be taken for a line end or control a terminal.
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

    fn flush(&mut self) -> io::Result<()> {
        let mut stdout = io::stdout();
        stdout.write_all(&self.out)?;
        self.out.clear();
        stdout.flush()
    }

    fn finish(&mut self, ending: Option<Ending>) -> io::Result<ExitCode> {
        let succeeded = if self.flags.until_solved {
            let message = match ending {
                Some(Ending::Won) => "The puzzle is solved. Thanks for playing!",
                _ => "The game ends without a win. Better luck next time!",
            };
            match self.format {
                ReplyFormat::Human(_) => writeln!(self.out, "{message}"),
                ReplyFormat::Machine(Format::Json) => {
                    writeln!(self.out, r#"{{"text":"{message}"}}"#)
                }
                ReplyFormat::Machine(_) => writeln!(self.out, "# {message}"),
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

/// Follows one search: its status line, its `progress=` lines, and whether it is to stop.
struct SearchWatcher<'a> {
    monitor: Monitor<'a>,
    stop: &'a AtomicBool,
    /// Called whenever the search asks whether to stop.
    look_ahead: &'a (dyn Fn() + Sync),
    progress_lines: Option<Mutex<ProgressLines>>,
    began: Instant,
}

impl Watcher for SearchWatcher<'_> {
    fn report(&self, progress: Progress) {
        self.monitor.report(progress);
        if let Some(Ok(mut progress_lines)) = self.progress_lines.as_ref().map(Mutex::lock) {
            progress_lines.report(progress);
        }
    }

    fn is_cancelled(&self) -> bool {
        (self.look_ahead)();
        if let Some(Ok(mut progress_lines)) = self.progress_lines.as_ref().map(Mutex::try_lock)
            && let Some(line) = progress_lines.line(self.began.elapsed())
            && self
                .monitor
                .beside(|| io::stdout().write_all(line.as_bytes()))
                .is_err()
        {
            // Writing the reply will fail too, and say why.
            return true;
        }
        self.monitor.is_cancelled() || self.stop.load(Ordering::Relaxed)
    }
}
