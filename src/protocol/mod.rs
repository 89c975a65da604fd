//! The line protocol: bytes become a [`Command`], the [`Engine`] answers it with a [`Reply`] or a
//! [`Failure`], and a [`Format`] makes that bytes again.

mod command;
mod engine;
mod expect;
mod failure;
mod format;
mod help;
mod parse;
mod reply;
mod verb;

pub use command::{Command, Deal, Letters, Target};
pub use engine::Engine;
pub use expect::Expectations;
pub use failure::{Code, Failure};
pub use format::Format;
pub use reply::Reply;
pub use verb::Verb;
