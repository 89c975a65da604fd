//! Paths from a board to its goal.

mod short;
mod watch;

pub use watch::{Progress, Watcher};
