//! The distance after each move that can be made.

use super::purse::Purse;
use crate::puzzle::{Board, Direction, Metric, Move};
use crate::solver::inquiry::Inquiry;
use crate::solver::known::Known;
use crate::solver::notebook::Notebook;
use crate::solver::solution::Effort;

/// A move, and how far from the goal it leaves the board.
///
/// ```
/// use slide::{Board, Search, Solver};
///
/// let (board, goal): (Board, Board) = ("1 2/0 3".parse()?, "1 2/3 0".parse()?);
/// let choices = Solver::new().choices(&board, &goal, Search::new(), &())?;
/// let best = choices.iter().min_by_key(|choice| choice.distance).unwrap();
/// assert_eq!((best.push, best.distance, best.exact), ("L".parse()?, 0, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub push: Move,
    /// The length of the best path that was found from there.
    pub distance: usize,
    /// Whether that is proved shortest.
    pub exact: bool,
}

impl Inquiry<'_> {
    /// The choices in the order `LRUD`, and shorter first. What they show about the board itself
    /// is added to `known`.
    pub(crate) fn choices(
        &self,
        board: &Board,
        known: &mut Known,
        notebook: &mut Notebook,
    ) -> Vec<Choice> {
        let mut purse = Purse::new(self);
        purse.refine(board, known, 50);
        let longest = match known.metric() {
            Metric::Steps => 1,
            Metric::Moves => usize::MAX,
        };
        let pushes = Direction::ALL.into_iter().flat_map(|direction| {
            let room = board.size().room(board.blank(), direction.opposite());
            (1..=room.min(longest)).filter_map(move |steps| Move::new(direction, steps))
        });
        let pushes: Vec<_> = pushes.collect();
        let (percent, mut nodes) = (
            purse.left() / pushes.len() as u32,
            purse.nodes(purse.left()),
        );
        let mut neighbours = Vec::new();
        for &push in &pushes {
            let (mut next, mut there) = (board.clone(), known.after(push));
            next.slide(push).expect("there is room for it");
            notebook.recall(&next, &mut there);
            if known.is_optimal() && self.effort != Effort::Fast {
                purse.settle(&next, &mut there, &mut nodes);
            } else {
                purse.refine_aside(&next, &mut there, percent);
            }
            known.merge(&there.after(push.opposite()));
            neighbours.push((push, next, there));
        }
        let choice = |(push, next, mut there): (_, Board, Known)| {
            // A later neighbour may have found a better way for them all.
            there.merge(&known.after(push));
            notebook.note(&next, &there);
            Choice {
                push,
                distance: there.distance(),
                exact: there.is_optimal(),
            }
        };
        neighbours.into_iter().map(choice).collect()
    }
}
