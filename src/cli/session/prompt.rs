//! Typing at a terminal: line editing, history, completion and Ctrl-C.

use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Editor, Helper};
use signal_hook::consts::SIGINT;
use slide::protocol::Verb;

use crate::cli::signals;

pub struct Prompt {
    editor: Editor<Words, MemHistory>,
    interrupt: Arc<AtomicBool>,
}

impl Prompt {
    /// From now on, Ctrl-C sets `interrupt` and does not end the process.
    pub fn open(interrupt: Arc<AtomicBool>) -> Result<Self> {
        #[cfg(unix)]
        signals::restore_terminal_on_signals().context("cannot use the terminal")?;
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .build();
        let history = MemHistory::with_config(&config);
        let mut editor =
            Editor::with_history(config, history).context("cannot use the terminal")?;
        editor.set_helper(Some(Words));
        // While a line is edited Ctrl-C is a key. At any other time it is this signal.
        for signal in signals::not_ignored([SIGINT]) {
            signal_hook::flag::register(signal, Arc::clone(&interrupt))?;
        }
        Ok(Self { editor, interrupt })
    }

    /// What was typed or pasted, which may be several lines. `None` after Ctrl-D.
    pub fn read(&mut self) -> Result<Option<String>> {
        let typed = self.editor.readline("slide> ");
        // An earlier Ctrl-C must not stop this line's search.
        self.interrupt.store(false, Ordering::Relaxed);
        match typed {
            Ok(typed) => Ok(Some(typed)),
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Eof) => Ok(None),
            // A key that is not UTF-8 spoils only its line, as it does in a pipe.
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.to_string()))
            }
            Err(error) => Err(error).context("cannot read the terminal"),
        }
    }
}

/// Completes the words of commands.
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
