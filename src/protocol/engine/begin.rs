//! The commands that begin a game.

use super::way_back::{self, WayBack};
use super::{Engine, Findings};
use crate::protocol::{Code, Deal, Failure, Reply};
use crate::puzzle::{Board, Game, Goal, Scrambler};
use crate::solver::Watcher;

impl Engine {
    pub(super) fn deal(&mut self, deal: Deal, watcher: &dyn Watcher) -> Result<Reply, Failure> {
        let current = self.game.goal();
        let goal = match (deal.size, &deal.goal) {
            (Some(size), goal) => goal.as_ref().unwrap_or(&self.default_goal).board(size)?,
            (None, Some(goal)) => goal.board(goal.size().unwrap_or(current.size()))?,
            (None, None) => current.clone(),
        };
        // The generator is replaced only once nothing can fail.
        let seed = (deal.seed).unwrap_or_else(|| self.scrambler.clone().next_seed());
        let mut scrambler = Scrambler::new(seed);
        let board = match deal.depth {
            Some(depth) => self.solver.deal(&mut scrambler, &goal, depth, watcher)?,
            None => Some(scrambler.deal(&goal)),
        };
        let stopped = || Code::Stopped.because("stopped before a board was found; the game stays");
        let board = board.ok_or_else(stopped)?;
        self.scrambler = scrambler;
        self.begin(Game::between(board.clone(), goal));
        Ok(Reply::Dealt { seed, board })
    }

    pub(super) fn shuffle(&mut self, steps: Option<usize>, seed: Option<u64>) -> Reply {
        if let Some(seed) = seed {
            self.scrambler = Scrambler::new(seed);
        }
        let (board, goal) = (self.game.board(), self.game.goal());
        let mut route = self.findings.way_back.at_present(&self.game).cloned();
        let board = self.scrambler.shuffle_telling(board, goal, steps, |step| {
            way_back::extend(&mut route, step)
        });
        let reply = self.begin_again(board);
        self.findings.way_back = WayBack::new(route);
        reply
    }

    pub(super) fn load(&mut self, board: Board, goal: Option<Goal>) -> Result<Reply, Failure> {
        let game = Game::new(board, goal.as_ref().unwrap_or(&self.default_goal))?;
        Ok(self.restore(game))
    }

    pub(super) fn restore(&mut self, game: Game) -> Reply {
        let (solvable, board) = (game.is_solvable(), game.board().clone());
        self.begin(game);
        Reply::Loaded { solvable, board }
    }

    /// It is still the same game, so its clock and its search results stay.
    pub(super) fn restart(&mut self) -> Reply {
        self.findings.way_back.restart();
        for mv in self.game.moves().iter().rev() {
            self.findings.follow(mv.opposite());
        }
        let board = self.game.start().clone();
        self.game = Game::between(board.clone(), self.game.goal().clone());
        Reply::Started { board }
    }

    /// Begins a game with the same goal.
    pub(super) fn begin_again(&mut self, board: Board) -> Reply {
        self.begin(Game::between(board.clone(), self.game.goal().clone()));
        Reply::Started { board }
    }

    fn begin(&mut self, game: Game) {
        self.game = game;
        self.findings = Findings::default();
        self.stopwatch.begin_game();
    }
}
