//! The state of the screen, and what the table's news does to it.

mod input;

use std::time::Duration;

use slide::{Code, Direction, Pos, Tile};

pub use self::input::Wish;
use super::layout::{Arrangement, Button, Hotspot};
use super::table::{Action, News, Scene};
use crate::cli::monitor;
use crate::cli::wording::{counted, sentence};

/// The focus stays with a tile as it slides.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Tile(Tile),
    Button(Button),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Keys,
    Won {
        after: Duration,
        shortest: Option<usize>,
    },
}

/// What is being done for the player, which any key stops.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Errand {
    Hinting,
    /// Playing the solution: waiting for a move to be made, or until the next is due.
    Playing {
        due: Option<Duration>,
    },
}

pub struct App {
    pub scene: Scene,
    pub colour: bool,
    pub dialog: Option<Dialog>,
    pub hint: Option<(Pos, Direction)>,
    pub message: Option<String>,
    /// As last drawn. There is none while the window is too small.
    pub layout: Option<Arrangement>,
    focus: Option<Focus>,
    /// Where the mouse button went down.
    held: Option<Hotspot>,
    errand: Option<Errand>,
    /// The time between moves when the solution plays.
    pace: Duration,
    now: Duration,
    /// When the scene came.
    seen: Duration,
}

impl App {
    pub fn new(scene: Scene, colour: bool) -> Self {
        Self {
            scene,
            colour,
            dialog: None,
            hint: None,
            message: None,
            layout: None,
            focus: None,
            held: None,
            errand: None,
            pace: Duration::ZERO,
            now: Duration::ZERO,
            seen: Duration::ZERO,
        }
    }

    pub fn tick(&mut self, now: Duration) {
        self.now = now;
    }

    fn is_solved(&self) -> bool {
        self.scene.board == self.scene.goal
    }

    /// The game's time, which stands still on a solved board.
    pub fn clock(&self) -> Duration {
        let running = if self.is_solved() {
            Duration::ZERO
        } else {
            self.now - self.seen
        };
        self.scene.elapsed + running
    }

    /// How long the screen can sleep, if there is anything to wake for.
    pub fn next_wake(&self) -> Option<Duration> {
        let second = Duration::from_secs(self.clock().as_secs() + 1) - self.clock();
        match self.errand {
            Some(Errand::Playing { due: Some(due) }) => Some(due.saturating_sub(self.now)),
            _ => (!self.is_solved()).then_some(second),
        }
    }

    /// The solution's next move, once it is due.
    pub fn due(&mut self) -> Option<Action> {
        let Some(Errand::Playing { due }) = &mut self.errand else {
            return None;
        };
        due.take_if(|due| *due <= self.now)
            .map(|_| Action::FollowHint)
    }

    pub fn focused(&self) -> Option<Hotspot> {
        match self.focus? {
            Focus::Tile(tile) => self.scene.board.find(tile).map(Hotspot::Cell),
            Focus::Button(button) => Some(Hotspot::Button(button)),
        }
    }

    pub fn hear(&mut self, news: News) {
        let is_playing = matches!(self.errand, Some(Errand::Playing { .. }));
        match news {
            News::Scene(scene) => self.show(scene),
            News::Hint { steps, .. } if is_playing => {
                // A long solution plays faster, to be over in a minute or so.
                let pace = Duration::from_secs(30) / steps.max(1) as u32;
                self.pace = pace.clamp(Duration::from_millis(10), Duration::from_millis(200));
                let left = counted(steps - 1, "step");
                self.message = Some(format!("Playing: {left} to go. Any key stops."));
            }
            News::Hint {
                cell,
                dir,
                steps,
                optimal,
            } if self.errand.is_some() => {
                self.hint = Some((cell, dir));
                let (tile, steps) = (self.scene.board[cell], counted(steps, "step"));
                let limit = if optimal { "" } else { "at most " };
                self.message = Some(format!("Slide {tile} {dir}: {limit}{steps} to go."));
            }
            News::Won(after) => {
                self.dialog = Some(Dialog::Won {
                    after,
                    shortest: None,
                });
                (self.errand, self.message) = (None, None);
            }
            News::Shortest(steps) => {
                if let Some(Dialog::Won { shortest, .. }) = &mut self.dialog {
                    *shortest = Some(steps);
                }
            }
            News::Progress(progress) if self.errand.is_some() => {
                self.message = Some(format!("Thinking: {}", monitor::describe(progress)));
            }
            News::Refused(failure) => {
                self.message = Some(match failure.code {
                    Code::NothingToDo if self.errand.is_some() => {
                        "Solved. Start deals another.".into()
                    }
                    _ => sentence(&failure.message),
                });
                self.errand = None;
            }
            News::Hint { .. } | News::Progress(_) => {}
        }
    }

    fn show(&mut self, scene: Scene) {
        if scene.board != self.scene.board {
            self.hint = None;
            if self.errand.is_none() {
                self.message = None;
            }
        } else if self.is_solved() && scene.moves == self.scene.moves {
            // Nothing happened, and the stopped clock must not catch up.
            return;
        }
        (self.scene, self.seen) = (scene, self.now);
        match &mut self.errand {
            Some(Errand::Playing { due }) => *due = Some(self.now + self.pace),
            Some(Errand::Hinting) if self.hint.is_some() => self.errand = None,
            _ => {}
        }
    }
}
