//! The line protocol: `parse` makes a [`Command`] of a line, the [`Engine`] answers it with a
//! [`Reply`] or a [`CommandError`], and a [`Format`] makes that bytes again.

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

pub use command::{Command, Deal, GameSetup, Question, TileRef, Topic, WrittenMove};
pub use engine::Engine;
pub use error::{Code, CommandError};
pub use expect::Expectations;
pub use format::Format;
pub use records::{RecordFormat, RecordWriter};
pub use reply::Reply;
pub use verb::Verb;
