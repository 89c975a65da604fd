//! The path that hints follow.

use crate::protocol::Reply;
use crate::puzzle::{Direction, Game, Move, Path};
use crate::solver::Solution;

/// A way to the goal that is kept true as the game goes on.
pub struct Plan {
    /// From the goal to the board. Each step that the player makes is added to it, so one that
    /// follows a hint cancels its end, and any other can be taken back.
    from_goal: Path,
    steps: usize,
    /// No path is shorter than this.
    bound: usize,
    /// The player left the path, or its search was cut short, so a new search might beat it.
    stale: bool,
}

impl Plan {
    /// The plan of a new search, unless the old one is shorter.
    pub fn better_of(old: Option<Self>, solution: &Solution, cut_short: bool) -> Self {
        let steps = solution.path.steps();
        let bound = old.as_ref().map_or(0, |old| old.bound).max(solution.bound);
        let (from_goal, steps) = match old {
            Some(old) if old.steps < steps => (old.from_goal, old.steps),
            _ => (solution.path.reversed(), steps),
        };
        Self {
            from_goal,
            steps,
            bound,
            stale: cut_short,
        }
    }

    /// Whether the next hint needs no search.
    pub fn is_current(&self) -> bool {
        !self.stale
    }

    /// Takes note of moves that were made.
    pub fn follow(&mut self, moves: impl Iterator<Item = Move>) {
        for step in moves.flat_map(Move::directions) {
            if self.next() == Some(step) {
                self.steps -= 1;
            } else {
                self.steps += 1;
                self.stale = true;
            }
            self.bound = self.bound.saturating_sub(1);
            self.from_goal.push_step(step);
        }
    }

    /// The hint for a game that is not solved.
    pub fn hint(&self, game: &Game) -> Reply {
        let dir = self.next().expect("only the goal is no step from the goal");
        let cell = game.board().blank().step(dir.opposite());
        Reply::Hint {
            cell,
            dir,
            tile: game.board()[cell],
            steps: self.steps,
            optimal: self.steps == self.bound.max(game.manhattan()),
        }
    }

    fn next(&self) -> Option<Direction> {
        Some(self.from_goal.moves().last()?.direction().opposite())
    }
}
