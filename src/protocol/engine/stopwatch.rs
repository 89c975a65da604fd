//! When the game began, and when a board was last solved.

use std::time::Duration;

use crate::protocol::Reply;

pub struct Stopwatch {
    /// The time since the program began.
    clock: Box<dyn Fn() -> Duration + Send>,
    game_began: Duration,
    last_solve: Duration,
}

impl Stopwatch {
    pub fn new(clock: impl Fn() -> Duration + Send + 'static) -> Self {
        Self {
            clock: Box::new(clock),
            game_began: Duration::ZERO,
            last_solve: Duration::ZERO,
        }
    }

    pub fn begin_game(&mut self) {
        self.game_began = (self.clock)();
    }

    /// Notes a solve, and returns the time since the one before.
    pub fn win(&mut self) -> Duration {
        let now = (self.clock)();
        now.saturating_sub(std::mem::replace(&mut self.last_solve, now))
    }

    pub fn read(&self) -> Reply {
        let now = (self.clock)();
        Reply::Time {
            game: now.saturating_sub(self.game_began),
            since_solve: now.saturating_sub(self.last_solve),
        }
    }
}
