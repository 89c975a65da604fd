//! The path that the engine knows for free: back along a game's moves and the shuffles before it.

use crate::puzzle::{Direction, Game};
use crate::solver::Route;

/// The way from a game's start board to the last solved board, if there was one and the way has no
/// more moves than a game may have.
#[derive(Clone, Default)]
pub struct WayBack(Option<Route>);

impl WayBack {
    /// Carries it on from the start board of a game to its present one.
    pub fn along(mut self, game: &Game) -> Self {
        let (mut board, goal) = (game.start().clone(), game.goal());
        let mut misplaced = board.misplaced(goal);
        let mut steps = game.moves().iter().flat_map(|mv| mv.directions());
        loop {
            if misplaced == 0 {
                self.0.get_or_insert_default().clear();
            }
            let Some(step) = steps.next() else {
                return self;
            };
            let tile = board.step(step);
            misplaced += usize::from(goal.place(tile) == board.place(0));
            misplaced -= usize::from(goal.place(tile) == board.place(tile));
            self.follow(step);
        }
    }

    pub fn follow(&mut self, step: Direction) {
        if let Some(route) = &mut self.0 {
            route.follow(step);
            if route.moves() > Game::MAX_MOVES {
                self.0 = None;
            }
        }
    }

    pub fn into_route(self) -> Option<Route> {
        self.0
    }
}
