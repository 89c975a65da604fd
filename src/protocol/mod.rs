//! The line protocol: `parse` makes a [`Command`] of a line, the [`Engine`] answers it with a
//! [`Reply`] or a [`CommandError`], and a [`Format`] makes that bytes again.

mod batch;
mod command;
mod engine;
mod error;
mod expect;
mod format;
mod help;
mod marking;
mod parse;
mod progress;
mod reply;
mod verb;

pub use batch::{RecordFormat, RecordWriter};
pub use command::{Command, Deal, GameSetup, Question, TileRef, Topic, WrittenMove};
pub use engine::Engine;
pub use error::{Code, CommandError};
pub use expect::Expectations;
pub use format::Format;
pub use marking::Score;
pub use progress::ProgressLines;
pub use reply::Reply;
pub use verb::Verb;

pub use crate::notation::{Line, LineReader, LineTooLong, PathStyle, WrittenPath, parse_seconds};
