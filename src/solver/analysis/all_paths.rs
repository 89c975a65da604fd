//! Every shortest path of a board.

use crate::puzzle::{Board, Path};
use crate::solver::exact::Census;
use crate::solver::inquiry::Inquiry;
use crate::solver::known::Known;
use crate::solver::solution::{Effort, Solution};

/// The shortest paths from a board to its goal.
///
/// ```
/// use slide::{Board, Search, Solver};
///
/// let (board, goal): (Board, Board) = ("0 3/2 1".parse()?, "1 2/3 0".parse()?);
/// let all = Solver::new().all_paths(&board, &goal, 1, Search::new(), &())?;
/// assert_eq!((all.count, all.complete, all.paths), (2, true, vec!["LURDLU".parse()?]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AllPaths {
    /// The best path that was found, and the bound.
    pub solution: Solution,
    /// How many shortest paths were found. It is 0 if none was proved shortest.
    pub count: u64,
    /// Whether there are no more.
    pub complete: bool,
    /// The first of them in the order `LRUD` of their steps, as many as were asked for.
    pub paths: Vec<Path>,
}

impl Inquiry<'_> {
    pub(crate) fn all_paths(&self, board: &Board, known: &mut Known, limit: usize) -> AllPaths {
        let nodes = self
            .job(board, known)
            .refine(Effort::Optimal, 100, self.watch);
        let mut all = AllPaths {
            solution: Solution::new(known.clone(), nodes),
            count: 0,
            complete: false,
            paths: Vec::new(),
        };
        if known.is_optimal() {
            let census = Census {
                length: known.bound().count(),
                limit: limit.max(1),
            };
            let tally = self.job(board, known).examine(census, u64::MAX, self.watch);
            // A count that was stopped at once still has the path of the proof.
            (all.count, all.complete, all.paths) =
                (tally.count.max(1), tally.is_complete, tally.paths);
            match all.paths.first() {
                Some(first) => all.solution.path = first.clone(),
                None => all.paths.push(all.solution.path.clone()),
            }
            all.paths.truncate(limit);
        }
        all
    }
}
