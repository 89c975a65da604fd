//! The path that the engine knows without a search: back along a game's moves and the shuffles
//! before it, to the last solved board.

use crate::puzzle::{Board, Direction, Game, Move};
use crate::solver::Route;

/// The way back of one game. There is none if no board was solved, or if it has more moves than a
/// game may have.
#[derive(Default)]
pub struct WayBack {
    from_start: Option<Route>,
    /// Made from the game's moves at the first question, and then kept up to date move by move.
    /// So a game without questions pays nothing, and no later question reads the moves again.
    present: Option<Tracker>,
}

/// A board in play, and the way back from it.
struct Tracker {
    board: Board,
    goal: Board,
    misplaced: usize,
    route: Option<Route>,
}

impl WayBack {
    /// For a game whose start board has this way back.
    pub fn new(from_start: Option<Route>) -> Self {
        let present = None;
        Self {
            from_start,
            present,
        }
    }

    /// The way back from the game's start board.
    pub fn at_start(&self) -> Option<&Route> {
        self.from_start.as_ref()
    }

    /// The way back from the game's present board.
    pub fn at_present(&mut self, game: &Game) -> Option<&Route> {
        let replay = || {
            let mut tracker = Tracker {
                board: game.start().clone(),
                goal: game.goal().clone(),
                misplaced: game.start().misplaced(game.goal()),
                route: self.from_start.clone(),
            };
            tracker.clear_if_solved();
            game.moves().iter().for_each(|&mv| tracker.follow(mv));
            tracker
        };
        self.present.get_or_insert_with(replay).route.as_ref()
    }

    /// Records a move that was made or taken back.
    #[inline]
    pub fn follow(&mut self, mv: Move) {
        if let Some(tracker) = &mut self.present {
            tracker.follow(mv);
        }
    }

    /// Records that the game is at its start board again.
    pub fn restart(&mut self) {
        self.present = None;
    }
}

impl Tracker {
    fn follow(&mut self, mv: Move) {
        for step in mv.directions() {
            let tile = self.board.step(step);
            let home = self.goal.place(tile);
            self.misplaced += usize::from(home == self.board.place(0));
            self.misplaced -= usize::from(home == self.board.place(tile));
            extend(&mut self.route, step);
            self.clear_if_solved();
            #[cfg(test)]
            tests::STEPS_FOLLOWED.set(tests::STEPS_FOLLOWED.get() + 1);
        }
    }

    fn clear_if_solved(&mut self) {
        if self.misplaced == 0 {
            self.route.get_or_insert_default().clear();
        }
    }
}

/// Makes a way back that of the board one step on, or drops it if it gets too long.
pub fn extend(route: &mut Option<Route>, step: Direction) {
    route.take_if(|route| {
        route.follow(step);
        route.moves() > Game::MAX_MOVES
    });
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use crate::protocol::Engine;
    use crate::puzzle::{Goal, Size};

    thread_local! {
        pub static STEPS_FOLLOWED: Cell<usize> = const { Cell::new(0) };
    }

    #[test]
    fn hints_read_each_step_of_a_long_game_once() {
        let mut engine = Engine::new(Size::new(6, 6).unwrap(), 1, Goal::Last).unwrap();
        let mut run = |line| engine.run(line).map(drop).unwrap();
        run("reset");
        run("apply RRDD");
        for _ in 0..500 {
            let lines = ["apply RDLU", "hint fast", "undo", "hint fast", "redo"];
            lines.into_iter().for_each(&mut run);
        }
        assert_eq!(STEPS_FOLLOWED.get(), 4 + 500 * 6);
    }
}
