//! Paths from a board to its goal.

mod watch;

pub use watch::{Progress, Watcher};
