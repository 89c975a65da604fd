//! A start and its goal, read as two boards, joined into one record.

use std::io;

use super::record::{Record, Side};
use crate::notation::Refusal;

/// How a file's boards pair up. Unless it is told, its first two boards decide.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pairing {
    Unknown,
    Never,
    InTurn,
    /// By their labels, with this one first.
    Labelled(Option<Side>),
}

pub struct Pairs {
    pairing: Pairing,
    /// A record that was read as a partner, and was none.
    held: Option<Record>,
}

impl Pairs {
    pub fn new(in_turn: bool) -> Self {
        Self {
            pairing: if in_turn {
                Pairing::InTurn
            } else {
                Pairing::Unknown
            },
            held: None,
        }
    }

    /// The next record, made of one or two from `read`.
    pub fn next(
        &mut self,
        mut read: impl FnMut() -> io::Result<Option<Record>>,
    ) -> io::Result<Option<Record>> {
        let Some(first) = self
            .held
            .take()
            .map_or_else(&mut read, |held| Ok(Some(held)))?
        else {
            return Ok(None);
        };
        if self.pairing == Pairing::Unknown {
            if matches!(first.side, Some(Side::Start | Side::Goal)) {
                self.held = read()?;
            }
            self.pairing = match &self.held {
                Some(second) if is_opposite(&first, second) => Pairing::Labelled(first.side),
                _ => Pairing::Never,
            };
        }
        let second = match self.pairing {
            Pairing::Unknown | Pairing::Never => return Ok(Some(first)),
            _ if first.side == Some(Side::Both) => return Ok(Some(first)),
            Pairing::InTurn => read()?,
            Pairing::Labelled(lead) if first.side != lead => None,
            Pairing::Labelled(_) => {
                if self.held.is_none() {
                    self.held = read()?;
                }
                self.held.take_if(|second| is_opposite(&first, second))
            }
        };
        Ok(Some(join(first, second)))
    }
}

fn is_opposite(first: &Record, second: &Record) -> bool {
    matches!(
        (first.side, second.side),
        (Some(Side::Start), Some(Side::Goal)) | (Some(Side::Goal), Some(Side::Start))
    )
}

fn join(first: Record, second: Option<Record>) -> Record {
    let line = first.line;
    let (mut start, goal) = match second {
        Some(second) if first.side == Some(Side::Goal) && second.side == Some(Side::Start) => {
            (second, first.board)
        }
        Some(second) => (first, second.board),
        None => {
            let board = first.board.and(Err(Refusal::Unpaired.into()));
            return Record { board, ..first };
        }
    };
    start.aim_at(goal);
    // An id that only says which side it is would be the same for every pair.
    let is_bare_label =
        |id: &mut String| Side::named_in(id).is_some() && !id.contains(char::is_numeric);
    start.id.take_if(is_bare_label);
    Record { line, ..start }
}
