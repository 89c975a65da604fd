//! Paths from a board to its goal. `docs/solver.md` explains the methods.

mod analysis;
mod beam;
mod bounds;
mod construct;
mod deal;
mod heuristic;
mod hints;
mod homeward;
mod ida;
mod layers;
mod matching;
mod pdb;
mod placing;
mod resources;
mod search;
mod shorten;
mod solution;
mod stages;
mod strategy;
mod threads;
mod watch;

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

pub use analysis::{AllPaths, Choice, Mistake, Review};
pub(crate) use bounds::{BestSoFar, BoundsCache, Cost, Route};
pub use deal::{Dealer, Dealt, DepthError};
pub(crate) use hints::Guide;
pub use layers::DistanceTable;
pub use pdb::{TableCache, TableError, TableInfo, TableKind};
pub(crate) use search::SearchContext;
pub use solution::{Effort, Search, Solution, Unsolvable};
pub use stages::{Method, Stage};
pub use watch::{Progress, Watcher};

pub use crate::puzzle::{Destination, GoalSet, Target, TargetError};

use crate::puzzle::{AsGoal, Board, Goal, Metric, Path, Scrambler};
use deal::DealCache;
use pdb::{Access, Store};
use resources::Resources;
use threads::Threads;
use watch::Watch;

/// A path from a board to [`Goal::Last`], from at most about a second's work. On up to 16 cells it
/// is nearly always optimal.
///
/// ```
/// let solution = slide::solve(&"4 1 3/7 2 6/0 5 8".parse()?)?;
/// assert_eq!(solution.path.to_string(), "D2LU2L");
/// assert!(solution.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Each call starts afresh. For many boards use one [`Solver`], which keeps its tables, and also
/// takes any goal, either metric and a time limit.
pub fn solve(board: &Board) -> Result<Solution, Unsolvable> {
    Solver::new().solve(board, &Goal::Last, Search::new(), &())
}

/// Finds paths on every size and for every goal, and optimal ones on up to 16 cells.
///
/// It opens its tables (pattern databases) when it first needs them, and its clones share those and
/// the cores. Any number of threads may call it at once. Each search takes a [`Watcher`] for
/// progress and cancelling, and `&()` stands for none.
///
/// ```
/// use slide::{Effort, Goal, Solver};
///
/// let board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let solution = Solver::new().solve(&board, &Goal::Last, Effort::Optimal.into(), &())?;
/// assert_eq!(solution.path.steps(), 31);
/// assert!(solution.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    resources: Resources,
    deal_cache: Arc<DealCache>,
}

impl Solver {
    /// A solver that uses every core, and keeps its tables in memory only.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps tables in a folder from one run to the next. The folder is made when it is needed. If
    /// it cannot be written, the solver works from memory.
    #[must_use]
    pub fn with_cache(mut self, dir: impl Into<PathBuf>) -> Self {
        self.resources.store = Arc::new(Store::new(dir.into(), Access::Copy));
        self
    }

    /// Like [`Solver::with_cache`], but large files are memory-mapped instead of read, so that they
    /// open sooner and all processes share one copy.
    ///
    /// The system raises `SIGBUS` if a mapped file is cut short, or on a network file system if
    /// another host replaces it. So use this only for a local folder, in a program that handles
    /// that signal or that alone writes there.
    #[must_use]
    pub fn with_mapped_cache(mut self, dir: impl Into<PathBuf>) -> Self {
        self.resources.store = Arc::new(Store::new(dir.into(), Access::Map));
        self
    }

    /// Searches and builds on this many threads, up to 256. The paths are the same for any number.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Self {
        self.resources.threads = Arc::new(Threads::new(threads));
        self
    }

    /// A path from `board` to `goal`, which may be the [`GoalSet`] of a [`Target`]. If the time runs
    /// out or the watcher cancels, it is the best so far. Otherwise the same question and the same
    /// tables always give the same path and bound.
    ///
    /// ```
    /// use std::time::Duration;
    /// use slide::{Goal, Scrambler, Search, Size, Solver};
    ///
    /// let goal = Goal::Last.board(Size::new(8, 8)?)?;
    /// let search = Search::new().with_time(Duration::from_millis(20));
    /// let solution = Solver::new().solve(&Scrambler::new(1).deal(&goal), &goal, search, &())?;
    /// assert!(solution.bound <= solution.path.steps());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(
        &self,
        board: &Board,
        goal: &impl Destination,
        search: Search,
        watcher: &dyn Watcher,
    ) -> Result<Solution, Unsolvable> {
        let mut known = BestSoFar::new(search.metric);
        let context = self.context(board, goal, search, watcher)?;
        let nodes = context.refine(board, &mut known);
        Ok(Solution::new(known, nodes))
    }

    /// A path that brings the tiles home in the stages of a method, each as quickly as it can. Its
    /// bound is about the whole path. [`Stage`] has an example.
    pub fn solve_by_stages(
        &self,
        board: &Board,
        goal: &impl AsGoal,
        method: Method,
        search: Search,
        watcher: &dyn Watcher,
    ) -> Result<(Solution, Vec<Stage>), Unsolvable> {
        let context = self.context(board, goal, search, watcher)?;
        Ok(context.solve_by_stages(board, method, &mut BestSoFar::new(search.metric)))
    }

    /// The stages that a path begins, each with its split and its par. The path ends at any move
    /// that cannot be made.
    ///
    /// ```
    /// use slide::solver::Method;
    /// use slide::{Goal, Search, Solver};
    ///
    /// let (board, path) = ("4 1 3/7 2 6/0 5 8".parse()?, "DUD2LU2L".parse()?);
    /// let stages = Solver::new().splits(&board, &Goal::Last, &path, Method::Rows, Search::new(), &())?;
    /// assert_eq!((stages[0].length, stages[0].par), (6, 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn splits(
        &self,
        board: &Board,
        goal: &impl AsGoal,
        path: &Path,
        method: Method,
        search: Search,
        watcher: &dyn Watcher,
    ) -> Result<Vec<Stage>, Unsolvable> {
        let context = self.context(board, goal, search, watcher)?;
        Ok(context.splits(board, path.moves(), (method, search.metric), context.watch))
    }

    /// Analyses a path from `board`: how far from optimal it is, and where it went wrong. An
    /// illegal move is no error: the moves before it are analysed. [`Review`] has an example.
    pub fn review(
        &self,
        board: &Board,
        goal: &impl Destination,
        path: &Path,
        search: Search,
        watcher: &dyn Watcher,
    ) -> Result<Review, Unsolvable> {
        let context = self.context(board, goal, search, watcher)?;
        let (mut ends, mut cache) = (
            [search.metric; 2].map(BestSoFar::new),
            BoundsCache::default(),
        );
        Ok(context.review(board, path.moves(), ends.each_mut(), &mut cache))
    }

    /// The distance after each move that costs one, in the order `LRUD` and shorter first.
    /// [`Choice`] has an example.
    pub fn choices(
        &self,
        board: &Board,
        goal: &impl Destination,
        search: Search,
        watcher: &dyn Watcher,
    ) -> Result<Vec<Choice>, Unsolvable> {
        let context = self.context(board, goal, search, watcher)?;
        let mut known = BestSoFar::new(search.metric);
        Ok(context.choices(board, &mut known, &mut BoundsCache::default()))
    }

    /// Counts the optimal paths, and lists up to `limit`. The effort is always [`Effort::Optimal`].
    /// [`AllPaths`] has an example.
    pub fn all_paths(
        &self,
        board: &Board,
        goal: &impl Destination,
        limit: usize,
        search: Search,
        watcher: &dyn Watcher,
    ) -> Result<AllPaths, Unsolvable> {
        let context = self.context(board, goal, search, watcher)?;
        Ok(context.all_paths(board, &mut BestSoFar::new(search.metric), limit))
    }

    /// Runs `work` on many items at once, sharing the cores with the searches that `work` starts.
    ///
    /// `consume` gets each result in the items' order as soon as it is ready, even while the next
    /// item is being waited for. Memory stays constant however many items there are. If `consume`
    /// fails, the items in progress are finished and its error is returned.
    ///
    /// ```
    /// use slide::{Dealer, Goal, Search, Solver};
    ///
    /// let (solver, goal) = (Solver::new(), Goal::Last.board("3".parse()?)?);
    /// let mut lengths = Vec::new();
    /// solver.map_in_order(
    ///     Dealer::new(solver.clone(), &goal, 1).at_depths(5..=7)?.take(3),
    ///     |dealt| solver.solve(&dealt.board, &goal, Search::new(), &()),
    ///     |solution| solution.map(|it| lengths.push(it.length())),
    /// )?;
    /// assert_eq!(lengths, [5, 6, 7]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map_in_order<T, R: Send, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> R + Sync,
        consume: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.resources.threads.map_in_order(items, work, consume)
    }

    /// Whether the system has refused the memory for some standard tables. Searches go on without
    /// them, but are then far slower and prove far less.
    pub fn is_short_of_memory(&self) -> bool {
        self.resources.store.is_short_of_memory()
    }

    /// Begins a call whose searches start from what is known already.
    pub(crate) fn context<'a>(
        &'a self,
        board: &Board,
        goal: &'a impl Destination,
        search: Search,
        watcher: &'a dyn Watcher,
    ) -> Result<SearchContext<'a>, Unsolvable> {
        SearchContext::new(&self.resources, board, goal, search, watcher)
    }

    /// A uniformly random board that is exactly `depth` steps from `goal`, or `None` if the watcher
    /// cancels.
    pub(crate) fn deal(
        &self,
        scrambler: &mut Scrambler,
        goal: &Board,
        depth: usize,
        watcher: &dyn Watcher,
    ) -> Result<Option<Board>, DepthError> {
        let _permit = self.resources.threads.enter();
        deal::deal(
            &self.resources,
            &self.deal_cache,
            scrambler,
            goal,
            depth,
            Watch::new(watcher),
        )
    }

    /// Builds the best tables (pattern databases) for a goal and a metric into the cache, unless
    /// they are there and sound. There are tables for up to 25 cells in steps, and 16 in moves.
    /// In steps, those for 4x4 and above 16 cells are large, and no search builds them by itself.
    ///
    /// A solver keeps using the tables that it has open for a size and goal, so one that has
    /// already searched for this goal may not switch to the new ones.
    pub fn build_tables(
        &self,
        goal: &impl AsGoal,
        metric: Metric,
        watcher: &dyn Watcher,
    ) -> Result<(), TableError> {
        let Resources { store, threads } = &self.resources;
        let _permit = threads.enter();
        store.build(&goal.solved(), metric, threads, Watch::new(watcher))
    }
}

// It stands here so that `deal.rs` need not import `Solver`, which deals through it.
impl Dealer {
    /// A dealer of uniformly random boards that can reach `goal`, whose first try takes `seed`.
    pub fn new(solver: Solver, goal: impl AsGoal, seed: u64) -> Self {
        let goal = goal.solved().into_owned();
        Self::sharing(solver.resources, solver.deal_cache, goal, seed)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
