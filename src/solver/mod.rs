//! Paths from a board to its goal. `docs/solver.md` explains the methods.

mod depth;
mod exact;
mod job;
mod short;
mod solution;
mod tables;
mod watch;
mod workers;

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

pub use depth::DepthError;
pub use solution::{Effort, Search, Solution, Unsolvable};
pub use tables::{TableCache, TableError, TableInfo};
pub use watch::{Progress, Watcher};

use crate::puzzle::{Board, Scrambler};
use exact::Pruner;
use job::Job;
use tables::Shelf;
use watch::Watch;
use workers::Workers;

/// Finds paths on every size and for every goal, and the shortest on up to 16 cells.
///
/// It opens its tables and starts its threads when it first needs them, and its clones share both.
/// Any number of threads may call it at once.
///
/// ```
/// use slide::{Board, Effort, Goal, Size, Solver};
///
/// let size = Size::new(3, 3)?;
/// let board = Board::new(size, vec![8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// let goal = Goal::Last.board(size)?;
/// let solution = Solver::new().solve(&board, &goal, Effort::Optimal.into(), &())?;
/// assert_eq!(solution.path.steps(), 31);
/// assert!(solution.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    shelf: Arc<Shelf>,
    pruner: Arc<OnceLock<Pruner>>,
    workers: Arc<Workers>,
}

impl Solver {
    /// A solver that uses every core, and keeps its tables in memory only.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps tables in a folder from one run to the next. The folder is made when it is needed. If
    /// it cannot be written, the solver works from memory.
    #[must_use]
    pub fn with_cache(self, dir: impl Into<PathBuf>) -> Self {
        let shelf = Arc::new(Shelf::new(dir.into()));
        Self { shelf, ..self }
    }

    /// Searches and builds on this many threads. The paths are the same for any number.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        let workers = Arc::new(Workers::new(threads));
        Self { workers, ..self }
    }

    /// A path from `board` to `goal`. If the time runs out or the watcher cancels, it is the best
    /// so far. Otherwise the same question and the same tables always give the same path and bound.
    pub fn solve(
        &self,
        board: &Board,
        goal: &Board,
        search: Search,
        watcher: &dyn Watcher,
    ) -> Result<Solution, Unsolvable> {
        if !board.can_reach(goal) {
            return Err(Unsolvable::new(board));
        }
        Ok(Job::new(self, board, goal, watcher).solve(search))
    }

    /// A random board whose shortest path to `goal` has exactly `depth` steps. An error leaves the
    /// scrambler as it was.
    ///
    /// ```
    /// use slide::{Effort, Goal, Scrambler, Size, Solver};
    ///
    /// let (solver, goal) = (Solver::new(), Goal::Last.board(Size::new(5, 5)?)?);
    /// let board = solver.deal(&mut Scrambler::new(1), &goal, 20)?;
    /// assert_eq!(solver.solve(&board, &goal, Effort::Optimal.into(), &())?.bound, 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn deal(
        &self,
        scrambler: &mut Scrambler,
        goal: &Board,
        depth: usize,
    ) -> Result<Board, DepthError> {
        depth::deal(self, scrambler, goal, depth)
    }

    /// Builds the best tables for a goal into the cache, unless they are there and sound. For 4x4,
    /// 4x5, 5x4 and 5x5 these are large ones, which nothing else builds.
    ///
    /// A solver keeps to the tables that it first used for a size and goal, so one that has already
    /// searched for this goal may not take up the new ones.
    pub fn build_tables(&self, goal: &Board, watcher: &dyn Watcher) -> Result<(), TableError> {
        let deadline = None;
        self.shelf
            .build(goal, &self.workers, Watch { watcher, deadline })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
