//! What the searches of one game have found, kept true as the game goes on.

use super::way_back::WayBack;
use crate::puzzle::{Board, Game, Move};
use crate::solver::{Effort, Inquiry, Known, Notebook};

/// A hint only mends its path if the player has left it by no more steps than this, or than a
/// tenth of its length. Beyond that, a whole search is likely to do much better.
const NEAR: usize = 8;

#[derive(Default)]
pub struct Findings {
    /// About the game's board.
    known: Known,
    standing: Standing,
    /// About the boards that were searched before.
    pub notebook: Notebook,
    pub way_back: WayBack,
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

impl Findings {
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

    /// What is known about the game's board without a search.
    pub fn recall(&self, game: &Game) -> Known {
        let mut known = self.known.clone();
        self.notebook.recall(game.board(), &mut known);
        known.raise(game.manhattan());
        // The way back cannot gain on a path that the player keeps to.
        if !matches!(self.standing, Standing::Strayed(0))
            && let Some(route) = self.way_back.clone().along(game).into_route()
        {
            known.offer(route);
        }
        known
    }

    /// Searches as little as will give a good next move. Returns whether a later hint can rely on it.
    pub fn hint(&self, inquiry: &Inquiry, board: &Board, known: &mut Known) -> bool {
        let near = NEAR.max(known.steps().unwrap_or(0) / 10);
        let is_plain = !inquiry.is_timed() && inquiry.effort() != Effort::Optimal;
        match self.standing {
            Standing::Strayed(0)
                if is_plain && (known.is_optimal() || !inquiry.expects_proof()) =>
            {
                true
            }
            Standing::Strayed(steps) if is_plain && steps <= near => {
                inquiry.mend(board, known);
                !inquiry.is_cancelled()
            }
            _ => {
                inquiry.refine(board, known);
                inquiry.was_thorough()
            }
        }
    }

    /// Keeps what a search found about the game's board.
    pub fn keep(&mut self, board: &Board, known: Known, was_thorough: bool) {
        self.standing = match self.standing {
            Standing::Strayed(0) => Standing::Strayed(0),
            _ if was_thorough || known.is_optimal() => Standing::Strayed(0),
            _ => Standing::Rough,
        };
        self.notebook.note(board, &known);
        self.known = known;
    }
}
