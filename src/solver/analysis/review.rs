//! Judging a path, move by move.

use super::course::Course;
use super::purse::Purse;
use crate::puzzle::{Board, Metric, Move, Path};
use crate::solver::inquiry::Inquiry;
use crate::solver::known::Known;
use crate::solver::notebook::Notebook;

/// The verdict on a path. All of it is about the moves before the first illegal one.
///
/// ```
/// use slide::{Board, Goal, Search, Solver};
///
/// let board: Board = "4 1 3/7 2 6/0 5 8".parse()?;
/// let goal = Goal::Last.board(board.size())?;
/// let review = Solver::new().review(&board, &goal, &"DDLRLUU".parse()?, Search::new(), &())?;
/// assert_eq!((review.distance, review.left, review.wasted()), (6, 1, 2));
/// assert_eq!(review.mistakes[0].number, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// How many tiles slid.
    pub steps: usize,
    /// How many moves were made.
    pub moves: usize,
    /// The number of the first move that cannot be made, from 1.
    pub illegal: Option<usize>,
    /// Whether they end on the goal.
    pub solved: bool,
    /// The distance before them. Where that is not proved, the least length found.
    pub distance: usize,
    /// The same after them.
    pub left: usize,
    /// The moves that are proved to have brought the board less than their own length nearer.
    pub mistakes: Vec<Mistake>,
    /// Whether every distance on the way is proved, so that there are no other mistakes.
    pub exact: bool,
    /// The best path known from the first board to the goal.
    pub path: Path,
    /// What the distances count.
    pub metric: Metric,
}

impl Review {
    /// The length of the moves and the distance that is left, less the distance before them.
    pub fn wasted(&self) -> usize {
        let length = match self.metric {
            Metric::Steps => self.steps,
            Metric::Moves => self.moves,
        };
        (length + self.left).saturating_sub(self.distance)
    }
}

/// A move that lost ground.
///
/// ```
/// use slide::{Board, Search, Solver};
///
/// let (board, goal): (Board, Board) = ("1 2/0 3".parse()?, "1 2/3 0".parse()?);
/// let review = Solver::new().review(&board, &goal, &"D".parse()?, Search::new(), &())?;
/// assert_eq!(review.mistakes[0].best, Some("L".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Which move, from 1.
    pub number: usize,
    /// The move.
    pub made: Move,
    /// The first move of the best path known from there, unless the board was solved.
    pub best: Option<Move>,
}

impl Inquiry<'_> {
    /// Judges the legal part of a path, and improves what is known about its `first` and `last` board.
    pub(crate) fn review(
        &self,
        start: &Board,
        moves: &[Move],
        [first, last]: [&mut Known; 2],
        notebook: &mut Notebook,
    ) -> Review {
        let mut end = start.clone();
        let legal = moves
            .iter()
            .take_while(|&&mv| end.slide(mv).is_ok())
            .count();
        let (moves, illegal) = (&moves[..legal], (legal < moves.len()).then_some(legal + 1));
        notebook.recall(start, first);
        notebook.recall(&end, last);
        let mut course = Course::new(moves, [(start, first), (&end, last)], notebook);
        course.search(&mut Purse::new(self));
        let [first, last] = course.ends();
        Review {
            steps: moves.iter().map(|mv| mv.steps()).sum(),
            moves: legal,
            illegal,
            solved: end == *self.goal,
            distance: first.distance(),
            left: last.distance(),
            mistakes: course
                .losses()
                .map(|(index, best)| Mistake {
                    number: index + 1,
                    made: moves[index],
                    best,
                })
                .collect(),
            exact: course.is_exact(),
            path: first.path().to_path(),
            metric: first.metric(),
        }
    }
}
