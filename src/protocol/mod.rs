//! The line protocol: `parse` makes a [`Command`] of a line, the [`Engine`] answers it with a
//! [`Reply`] or a [`Failure`], and a [`Format`] makes that bytes again.

mod command;
mod engine;
mod error;
mod expect;
mod format;
mod help;
mod parse;
mod records;
mod reply;
mod verb;

pub use command::{Command, Deal, Question, Target, Topic};
pub use engine::Engine;
pub use error::{Code, Failure};
pub use expect::Expectations;
pub use format::Format;
pub use records::{RecordFormat, RecordWriter};
pub use reply::Reply;
pub use verb::Verb;
