//! `expect`: comparing the fields of `state`, or of the latest reply, with what a script says they are.

use std::convert::Infallible;

use super::error::{Code, CommandError};
use super::format::line_value;
use super::reply::{Reply, Value};
use crate::notation::message::quote;
use crate::notation::scan::Scan;
use crate::puzzle::{Game, Goal, Pos, Size};

/// The `KEY=VALUE` pairs of an `expect`. They come from [`Command::parse`](super::Command::parse).
///
/// ```
/// use slide::protocol::Code;
/// use slide::Engine;
///
/// let mut engine = Engine::default();
/// engine.run("expect size=4 goal=last")?;
/// assert_eq!(engine.run("expect moves=1").unwrap_err().code, Code::Mismatch);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectations(pub(super) Subject);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    State(Vec<Expectation>),
    /// Keys and values as they were written.
    Reply(Vec<(String, String)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Expectation {
    pub key: &'static str,
    pub value: Expected,
    /// The value as it was written, quoted for a message.
    pub quoted: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expected {
    Number(u64),
    Bool(bool),
    /// In the order `LRUD`.
    Letters(String),
    /// In any order.
    Tiles(Vec<usize>),
    Size(Size),
    Cell(Pos),
    Board(BoardText),
}

/// A board or a goal as it was written. A name or a flat list needs a size to mean anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum BoardText {
    Named(Goal),
    Tiles(Scan),
}

impl BoardText {
    pub fn goal(&self, likely: Option<Size>) -> Result<Goal, CommandError> {
        match self {
            Self::Named(goal) => Ok(goal.clone()),
            Self::Tiles(scan) => Ok(Goal::Board(scan.board_like(likely)?)),
        }
    }
}

impl Expectations {
    /// `latest` is the latest reply, unless that was an `err`.
    pub(super) fn check(&self, game: &Game, latest: Option<&Reply>) -> Result<(), CommandError> {
        let mismatches = match (&self.0, latest) {
            (Subject::State(pairs), _) => in_state(pairs, game)?,
            (Subject::Reply(pairs), Some(reply)) => in_reply(pairs, reply),
            (Subject::Reply(_), None) => {
                vec!["the latest reply was no `ok`; `try` before a command makes it one".into()]
            }
        };
        if mismatches.is_empty() {
            Ok(())
        } else {
            Err(Code::Mismatch.because(mismatches.join("; ")))
        }
    }
}

fn in_state(pairs: &[Expectation], game: &Game) -> Result<Vec<String>, CommandError> {
    let mut mismatches = Vec::new();
    Reply::state(game).visit(|key, actual| {
        if let Some(expectation) = pairs.iter().find(|pair| pair.key == key)
            && !expectation.value.matches(actual, game.board().size())?
        {
            mismatches.push(mismatch(key, &text(actual), &expectation.quoted));
        }
        Ok::<(), CommandError>(())
    })?;
    Ok(mismatches)
}

fn in_reply(pairs: &[(String, String)], reply: &Reply) -> Vec<String> {
    let mut fields = Vec::new();
    let Ok(()) = reply.visit(|key, value| {
        fields.push((key, text(value)));
        Ok::<(), Infallible>(())
    });
    let judge = |(key, expected): &(String, String)| match fields
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(key))
    {
        Some((_, actual)) if actual.eq_ignore_ascii_case(expected) => None,
        Some((key, actual)) => Some(mismatch(key, actual, &quote(expected))),
        None => Some(format!("the reply has no {}", quote(key))),
    };
    pairs.iter().filter_map(judge).collect()
}

impl Expected {
    fn matches(&self, actual: Value, size: Size) -> Result<bool, CommandError> {
        Ok(match self {
            Self::Number(n) => actual == Value::Number(*n),
            Self::Bool(truth) => actual == Value::Bool(*truth),
            Self::Letters(letters) => actual == Value::Word(letters),
            Self::Tiles(tiles) => matches!(actual, Value::Numbers(actual)
                if actual.len() == tiles.len() && actual.iter().all(|tile| tiles.contains(tile))),
            Self::Size(size) => actual == Value::Size(*size),
            Self::Cell(pos) => actual == Value::Cell(*pos),
            Self::Board(text) => (text.goal(Some(size))?.board(size))
                .is_ok_and(|board| actual == Value::Board(&board)),
        })
    }
}

/// A value in the line format.
fn text(value: Value) -> String {
    let mut text = Vec::new();
    line_value(&mut text, value).expect("a Vec takes every write");
    String::from_utf8_lossy(&text).into_owned()
}

/// A large board or a long path is cut short.
fn mismatch(key: &str, actual: &str, quoted: &str) -> String {
    const LONGEST: usize = 300;
    let more = if actual.len() > LONGEST { "..." } else { "" };
    format!("{key} is `{actual:.LONGEST$}{more}`, not {quoted}")
}
