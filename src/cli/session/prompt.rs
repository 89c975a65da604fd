//! Typing at a terminal: line editing, history, completion and Ctrl-C.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Editor, Helper};
use slide::Verb;

use super::dialogue::{Ending, Session};
use super::scripts::Place;
use crate::cli::output::CANNOT_WRITE;

/// `script` is the number that standard input has among the scripts.
pub fn run(session: &mut Session, script: usize) -> Result<ControlFlow<Ending>> {
    #[cfg(unix)]
    crate::cli::signals::restore_terminal_on_signals().context("cannot use the terminal")?;
    let config = Config::builder()
        .auto_add_history(true)
        .completion_type(CompletionType::List)
        .build();
    let history = MemHistory::with_config(&config);
    let mut editor = Editor::with_history(config, history).context("cannot use the terminal")?;
    editor.set_helper(Some(Words));
    // While a line is edited Ctrl-C is a key. At any other time it is this signal.
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&session.stop))?;

    let mut place = Place { script, line: 0 };
    loop {
        let typed = editor.readline("slide> ");
        // A Ctrl-C is for the line before it.
        session.stop.store(false, Ordering::Relaxed);
        let typed = match typed {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(Continue(())),
            // A key that is not UTF-8 costs the line, as it does in a pipe, and not the game.
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                char::REPLACEMENT_CHARACTER.to_string()
            }
            Err(error) => return Err(error).context("cannot read the terminal"),
        };
        // A paste may hold several lines.
        for line in typed.lines() {
            place.line += 1;
            let flow = session.answer(place, line);
            if let flow @ ControlFlow::Break(_) = flow.context(CANNOT_WRITE)? {
                return Ok(flow);
            }
            session.flush().context(CANNOT_WRITE)?;
        }
    }
}

struct Words;

impl Helper for Words {}
impl Highlighter for Words {}
impl Validator for Words {}
impl Hinter for Words {
    type Hint = String;
}

impl Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let before = line[..cursor].to_ascii_lowercase();
        let start = before.rfind(' ').map_or(0, |space| space + 1);
        let mut words = Verb::next_words(&before[..start]);
        words.retain(|word| word.starts_with(&before[start..]));
        Ok((start, words))
    }
}
