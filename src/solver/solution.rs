//! What a search is asked, and what it answers.

use std::borrow::Cow;
use std::iter;
use std::time::Duration;

use super::bounds::{BestSoFar, is_optimal};
use crate::puzzle::{Board, Destination, Goal, GoalSizeError, Metric, Path};

/// How hard to look for a short path.
///
/// ```
/// use slide::{Effort, Search};
///
/// assert_eq!(Search::from(Effort::Fast).effort, Effort::Fast);
/// assert_eq!(Search::new().effort, Effort::Normal);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Effort {
    /// Give a fairly short path at once: in a few milliseconds on up to 20x20.
    Fast,
    /// Spend a fixed budget of about a second's work, and give the shortest path found.
    #[default]
    Normal,
    /// Go on until the path is proved optimal.
    Optimal,
}

/// The options of one search. Start from [`Search::new`] and chain the `with_` methods.
///
/// ```
/// use std::time::Duration;
/// use slide::{Effort, Search};
///
/// let search = Search::new().with_effort(Effort::Optimal).with_time(Duration::from_secs(10));
/// assert_eq!(search.time, Some(Duration::from_secs(10)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
#[non_exhaustive]
pub struct Search {
    /// How hard to look.
    pub effort: Effort,
    /// Wall time to spend in place of the effort's budget. The first path is finished even if
    /// that takes longer.
    pub time: Option<Duration>,
    /// The metric to minimise.
    pub metric: Metric,
}

impl Search {
    /// The options of a plain `solve`: normal effort, in steps, with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how hard to look.
    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Spends this time in place of the effort's budget.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        let time = Some(time);
        Self { time, ..self }
    }

    /// Sets the metric to minimise.
    ///
    /// ```
    /// use slide::{Board, Metric, Search, Solver};
    ///
    /// let (board, goal): (Board, Board) = ("4 1 3/7 2 6/0 5 8".parse()?, "1 2 3/4 5 6/7 8 0".parse()?);
    /// let search = Search::new().with_metric(Metric::Moves);
    /// let solution = Solver::new().solve(&board, &goal, search, &())?;
    /// assert_eq!((solution.length(), solution.bound, solution.path.steps()), (4, 4, 6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }
}

impl From<Effort> for Search {
    fn from(effort: Effort) -> Self {
        Self::new().with_effort(effort)
    }
}

/// A path to the goal, and a lower bound on the length of any other.
///
/// ```
/// let solution = slide::solve(&"1 2 3/0 4 5".parse()?)?;
/// assert_eq!((solution.path.to_string().as_str(), solution.bound), ("L2", 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Solution {
    /// The moves, with runs of one direction merged. In moves, a stage may end within a run, which
    /// then stays apart.
    pub path: Path,
    /// No path is shorter than this, in the metric.
    pub bound: usize,
    /// How many nodes IDA* generated. Unlike the path and the bound, this depends on which tables
    /// the solver had already opened.
    pub nodes: u64,
    /// The metric that was minimised.
    #[cfg_attr(feature = "serde", serde(default))]
    pub metric: Metric,
}

impl Solution {
    pub(crate) fn new(known: BestSoFar, nodes: u64) -> Self {
        Self {
            bound: known.bound().count(),
            metric: known.metric(),
            path: known.into_path(),
            nodes,
        }
    }

    /// The path's length in that metric.
    pub fn length(&self) -> usize {
        self.metric.length(&self.path)
    }

    /// Whether the path is proved optimal.
    pub fn is_optimal(&self) -> bool {
        is_optimal(self.length(), self.bound)
    }
}

/// No moves lead from a board to the goal. The message gives the likely cause, and then names the
/// goals that the board can reach.
///
/// ```
/// let error = slide::solve(&"2 1/3 0".parse()?).unwrap_err();
/// assert!(error.to_string().starts_with("two tiles are probably swapped"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Unsolvable(Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Size(GoalSizeError),
    #[error("two tiles are probably swapped: no moves lead from this board to the goal{0}")]
    Parity(String),
}

impl Unsolvable {
    /// The solved board of a goal or one of a target's, if `board` can reach that.
    pub(super) fn check<'a>(
        board: &Board,
        destination: &'a impl Destination,
    ) -> Result<Cow<'a, Board>, Self> {
        let goal = destination.goal_at(board.size());
        let goal = goal.map_err(|error| Self(Cause::Size(error)))?;
        if board.can_reach(&*goal) {
            return Ok(goal);
        } else if let Some(other) = destination.goal_set().and_then(|it| it.reachable(board)) {
            return Ok(other);
        }
        let reachable = Goal::NAMED
            .into_iter()
            .filter(|(_, goal)| board.can_reach(goal));
        let leads = iter::once("; as it is, it can reach").chain(iter::repeat(" or"));
        let others = leads
            .zip(reachable)
            .map(|(lead, (name, _))| format!("{lead} goal={name}"));
        Err(Self(Cause::Parity(others.collect())))
    }
}
