//! `expect`: comparing the fields of `state` with what a script says they are.

use super::format::line_value;
use super::reply::Value;
use super::{Code, Failure, Reply};
use crate::notation::scan::Scan;
use crate::puzzle::{Game, Goal, Pos, Size};

/// The `KEY=VALUE` pairs of an `expect`. They come from [`Command::parse`](crate::Command::parse).
///
/// ```
/// use slide::{Code, Engine, Goal, Size};
///
/// let mut engine = Engine::new(Size::default(), 42, Goal::Last)?;
/// engine.run("expect size=4 goal=last")?;
/// assert_eq!(engine.run("expect moves=1").unwrap_err().code, Code::Mismatch);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectations(pub(super) Vec<Expectation>);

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
    pub fn goal(&self, likely: Option<Size>) -> Result<Goal, Failure> {
        match self {
            Self::Named(goal) => Ok(goal.clone()),
            Self::Tiles(scan) => Ok(Goal::Board(scan.board_like(likely)?)),
        }
    }
}

impl Expectations {
    pub(super) fn check(&self, game: &Game) -> Result<(), Failure> {
        let mut mismatches = Vec::new();
        Reply::state(game).visit(|key, actual| {
            if let Some(expectation) = self.0.iter().find(|pair| pair.key == key)
                && !expectation.value.matches(actual, game.board().size())?
            {
                let (actual, expected) = (brief(actual), &expectation.quoted);
                mismatches.push(format!("{key} is `{actual}`, not {expected}"));
            }
            Ok::<(), Failure>(())
        })?;
        if mismatches.is_empty() {
            Ok(())
        } else {
            Err(Code::Mismatch.because(mismatches.join("; ")))
        }
    }
}

impl Expected {
    fn matches(&self, actual: Value, size: Size) -> Result<bool, Failure> {
        Ok(match self {
            Self::Number(n) => actual == Value::Number(*n),
            Self::Bool(truth) => actual == Value::Bool(*truth),
            Self::Letters(letters) => actual == Value::Word(letters),
            Self::Size(size) => actual == Value::Size(*size),
            Self::Cell(pos) => actual == Value::Cell(*pos),
            Self::Board(text) => (text.goal(Some(size))?.board(size))
                .is_ok_and(|board| actual == Value::Board(&board)),
        })
    }
}

/// A value in the line format, cut short if it is a large board.
fn brief(value: Value) -> String {
    const LONGEST: usize = 300;
    let mut text = Vec::new();
    line_value(&mut text, value).expect("a Vec takes every write");
    if text.len() > LONGEST {
        text.splice(LONGEST.., *b"...");
    }
    String::from_utf8_lossy(&text).into_owned()
}
