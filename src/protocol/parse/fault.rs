//! What stops a line from being a command.

use super::args::Unexpected;
use crate::protocol::{Command, Failure};

pub type Reading<'a> = Result<Command, Fault<'a>>;

pub enum Fault<'a> {
    Syntax(Unexpected<'a>),
    Refused(Failure),
}

impl<'a> From<Unexpected<'a>> for Fault<'a> {
    fn from(unexpected: Unexpected<'a>) -> Self {
        Self::Syntax(unexpected)
    }
}

impl<E: Into<Failure>> From<E> for Fault<'_> {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}
