//! The distance after each move that can be made.

use super::purse::Purse;
use crate::puzzle::{Board, Move};
use crate::solver::{Effort, Inquiry, Known, Notebook};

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
    /// The choices in the order `LRUD`. What they show about the board itself is added to `known`.
    pub(crate) fn choices(
        &self,
        board: &Board,
        known: &mut Known,
        notebook: &mut Notebook,
    ) -> Vec<Choice> {
        let mut purse = Purse::new(self);
        purse.refine(board, known, 50);
        let steps: Vec<_> = board.legal().collect();
        let (percent, mut nodes) = (purse.left() / steps.len() as u32, purse.nodes(purse.left()));
        let mut neighbours = Vec::new();
        for &step in &steps {
            let (mut next, mut there) = (board.clone(), known.after(step));
            next.step(step);
            notebook.recall(&next, &mut there);
            if known.is_optimal() && self.effort != Effort::Fast {
                purse.settle(&next, &mut there, &mut nodes);
            } else {
                purse.refine_aside(&next, &mut there, percent);
            }
            known.merge(&there.after(step.opposite()));
            neighbours.push((step, next, there));
        }
        let choice = |(step, next, mut there): (_, Board, Known)| {
            // A later neighbour may have found a better way for them all.
            there.merge(&known.after(step));
            notebook.note(&next, &there);
            Choice {
                push: Move::from(step),
                distance: there.path().steps(),
                exact: there.is_optimal(),
            }
        };
        neighbours.into_iter().map(choice).collect()
    }
}
