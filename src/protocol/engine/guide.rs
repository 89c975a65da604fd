//! The path that hints follow.

use crate::protocol::Reply;
use crate::puzzle::{Game, Move};
use crate::solver::{Known, Search, Solver, Unsolvable, Watcher};

/// What is known about the game's board, kept true as the game goes on.
#[derive(Default)]
pub struct Guide {
    known: Known,
    /// A whole search found the path and the player has kept to it, so no new one is needed.
    is_current: bool,
}

impl Guide {
    /// Takes note of moves that were made.
    pub fn follow(&mut self, moves: impl Iterator<Item = Move>) {
        for step in moves.flat_map(Move::directions) {
            self.is_current &= self.known.follow(step);
        }
    }

    /// The hint for a game that is not solved.
    pub fn hint(
        &mut self,
        game: &Game,
        solver: &Solver,
        watcher: &dyn Watcher,
    ) -> Result<Reply, Unsolvable> {
        let (board, known) = (game.board(), &mut self.known);
        if !self.is_current {
            solver.refine(board, game.goal(), known, Search::default(), watcher)?;
            self.is_current = !watcher.is_cancelled();
        }
        known.raise(game.manhattan());
        let route = known.route().expect("a search finishes its first path");
        let dir = route
            .first()
            .expect("the board is not the goal")
            .direction();
        let cell = board.blank().step(dir.opposite());
        Ok(Reply::Hint {
            cell,
            dir,
            tile: board[cell],
            steps: route.steps(),
            optimal: known.is_optimal(),
        })
    }
}
