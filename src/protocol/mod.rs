//! The line protocol: bytes become a [`Command`], the [`Engine`] answers it with a [`Reply`] or a
//! [`Failure`], and a [`Format`] makes that bytes again.

mod command;
mod engine;
mod expect;
mod failure;
mod fields;
mod format;
mod help;
mod letters;
mod parse;
mod question;
mod records;
mod reply;
mod value;
mod verb;

pub use command::{Command, Deal, Target};
pub use engine::Engine;
pub use expect::Expectations;
pub use failure::{Code, Failure};
pub use format::Format;
pub use letters::Letters;
pub use question::{Question, Topic};
pub use records::{RecordFormat, RecordWriter};
pub use reply::Reply;
pub use verb::Verb;
