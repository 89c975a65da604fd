//! What the searches of one game have found, kept true as the game goes on.

use crate::puzzle::{Board, Game, Move};
use crate::solver::{Effort, Inquiry, Known, Notebook};

/// A hint only mends its path if the player has left it by no more steps than this, or than a
/// tenth of its length. Beyond that, a whole search is likely to do much better.
const NEAR: usize = 8;

#[derive(Default)]
pub struct Guide {
    /// About the game's board.
    known: Known,
    standing: Standing,
    /// About the boards that were searched before.
    notebook: Notebook,
}

/// How much a new search could add to the path.
#[derive(Clone, Copy, Default)]
enum Standing {
    #[default]
    Unsearched,
    /// It is from a search that was fast or was stopped, and the player has not taken it up.
    Rough,
    /// Since it was last searched, the player has made so many steps off it.
    Strayed(usize),
}

impl Guide {
    /// Takes note of a move that was made.
    #[inline]
    pub fn follow(&mut self, mv: Move) {
        let mut strayed = match self.standing {
            Standing::Unsearched => return,
            Standing::Rough => 1,
            Standing::Strayed(steps) => steps,
        };
        for step in mv.directions() {
            strayed += usize::from(!self.known.follow(step));
        }
        self.standing = Standing::Strayed(strayed);
        if strayed > Game::MAX_MOVES {
            (self.known, self.standing) = Default::default();
        }
    }

    /// What is known about the board without a search.
    pub fn recall(&mut self, game: &Game) -> &mut Known {
        self.notebook.recall(game.board(), &mut self.known);
        self.known.raise(game.manhattan());
        &mut self.known
    }

    /// Searches the board whole.
    pub fn solve(&mut self, inquiry: &Inquiry, board: &Board) -> &Known {
        inquiry.refine(board, &mut self.known);
        self.note(
            board,
            inquiry.effort() != Effort::Fast && !inquiry.is_cancelled(),
        )
    }

    /// Searches as little as will give a good next move.
    pub fn hint(&mut self, inquiry: &Inquiry, board: &Board) -> &Known {
        let near = NEAR.max(self.known.steps().unwrap_or(0) / 10);
        match self.standing {
            _ if inquiry.is_timed() || inquiry.effort() == Effort::Optimal => {
                self.solve(inquiry, board)
            }
            Standing::Strayed(0) if self.known.is_optimal() || !inquiry.expects_proof() => {
                self.note(board, true)
            }
            Standing::Strayed(steps) if steps <= near => {
                inquiry.mend(board, &mut self.known);
                self.note(board, !inquiry.is_cancelled())
            }
            _ => self.solve(inquiry, board),
        }
    }

    fn note(&mut self, board: &Board, was_thorough: bool) -> &Known {
        self.standing = match self.standing {
            Standing::Strayed(0) => Standing::Strayed(0),
            _ if was_thorough || self.known.is_optimal() => Standing::Strayed(0),
            _ => Standing::Rough,
        };
        self.notebook.note(board, &self.known);
        &self.known
    }
}
