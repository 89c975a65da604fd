//! How long work is followed and stopped from outside.

use std::time::Instant;

use crate::puzzle::Size;

/// Follows a search or a table build, and may cancel it. `()` does neither.
///
/// Both methods are called from the threads that do the work, so they should be quick.
pub trait Watcher: Sync {
    /// Hears how far the work has come.
    fn report(&self, _progress: Progress) {}

    /// Whether to stop. A cancelled search gives the best path that it has.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Watcher for () {}

/// How far a search or a table build has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Tables are being built.
    #[non_exhaustive]
    Building {
        /// The size that they serve.
        size: Size,
        /// How much is done, from 0 to 100.
        percent: u8,
    },
    /// A search is closing the gap between its bound and its path.
    #[non_exhaustive]
    Searching {
        /// No path is shorter than this.
        bound: usize,
        /// The length of the best path so far.
        steps: usize,
        /// The size whose large tables would speed this search up, if they are not built.
        wanted_tables: Option<Size>,
    },
}

/// The reasons to stop early that do not depend on the work done: a deadline and a watcher.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    pub watcher: &'a dyn Watcher,
    pub deadline: Option<Instant>,
}

impl Watch<'_> {
    /// For work that always runs to its end.
    pub const NEVER: Self = Self {
        watcher: &(),
        deadline: None,
    };

    pub fn should_stop(&self) -> bool {
        self.watcher.is_cancelled() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
