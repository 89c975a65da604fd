//! The state of the boxes and views that cover the game.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;
use slide::protocol::Deal;
use slide::solver::Mistake;
use slide::{Board, Direction, Game, Goal, Pos, Review, Size};

use super::storage::{GameState, NAMED_GOALS, SavedGame};
use crate::cli::wording::push;

pub enum Dialog {
    Keys,
    Won {
        after: Duration,
        /// What the win did to the scores.
        remark: String,
    },
    Paused,
    Menu(Box<Menu>),
    SavedGames(GameList),
    Scores,
    WholePicture,
    Lesson(Box<Lesson>),
}

/// Something to click in a dialog.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Control {
    /// It does what that key does.
    Key(KeyCode),
    /// It selects a line of the menu, and then does what that key does.
    Setting(Setting, KeyCode),
    /// It selects one of the saved games.
    Game(usize),
}

/// Saved games to resume or delete.
pub struct GameList {
    /// The latest first. There is at least one.
    pub games: Vec<SavedGame>,
    pub selected: usize,
    /// Whether the player is being asked to confirm that the selected game is to be deleted.
    pub is_confirming: bool,
}

impl GameList {
    /// It starts on the first game that can be resumed. `None` if there are no games.
    pub fn new(games: Vec<SavedGame>) -> Option<Self> {
        (!games.is_empty()).then(|| Self {
            selected: games.iter().position(|it| !it.is_in_use).unwrap_or(0),
            games,
            is_confirming: false,
        })
    }

    pub fn selected_game(&self) -> &SavedGame {
        &self.games[self.selected]
    }

    /// Selects a game, or the last if there are not so many.
    pub fn select(&mut self, index: usize) {
        (self.selected, self.is_confirming) = (index.min(self.games.len() - 1), false);
    }

    /// The list without the selected game, unless that was the only one.
    pub fn without_selected(mut self) -> Option<Self> {
        self.games.remove(self.selected);
        let mut rest = Self::new(self.games)?;
        rest.select(self.selected);
        Some(rest)
    }
}

/// One line of the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Rows,
    Columns,
    Difficulty,
    Goal,
}

impl Setting {
    pub const ALL: [Self; 4] = [Self::Rows, Self::Columns, Self::Difficulty, Self::Goal];
}

/// The choices for a new game.
pub struct Menu {
    pub selected: Setting,
    size: Size,
    depth: Option<usize>,
    goal: Goal,
    /// The game's own goal, if it has no name. It is on offer while the size fits it.
    custom: Option<Goal>,
}

impl Menu {
    /// It starts from the settings of the current game.
    pub fn new(state: &GameState) -> Self {
        let goal = state.goal();
        Self {
            selected: Setting::Rows,
            size: state.game.board().size(),
            depth: state.depth,
            custom: goal.size().map(|_| goal.clone()),
            goal,
        }
    }

    /// A line's name and value.
    pub fn describe(&self, setting: Setting) -> (&'static str, String) {
        match setting {
            Setting::Rows => ("Rows", self.size.rows().to_string()),
            Setting::Columns => ("Columns", self.size.cols().to_string()),
            Setting::Difficulty => (
                "Difficulty",
                self.depth.map_or("fully mixed", |_| "near the goal").into(),
            ),
            Setting::Goal => {
                let name = match self.goal {
                    Goal::Last => "blank last",
                    Goal::First => "blank first",
                    Goal::Snail => "snail",
                    _ => "this game's",
                };
                ("Goal", name.into())
            }
        }
    }

    /// Selects the next line or the one before.
    pub fn select(&mut self, by: isize) {
        self.selected = cycle(&Setting::ALL, &self.selected, by);
    }

    /// Gives the selected line its next value or the one before. A board grows only while it `fits`.
    pub fn change(&mut self, by: isize, fits: impl Fn(Size) -> bool) {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        match self.selected {
            Setting::Rows => self.resize(rows.saturating_add_signed(by), cols, fits),
            Setting::Columns => self.resize(rows, cols.saturating_add_signed(by), fits),
            Setting::Difficulty => self.depth = self.depth.xor(Some(near(self.size))),
            Setting::Goal => {
                let custom = self
                    .custom
                    .iter()
                    .filter(|goal| goal.size() == Some(self.size));
                let goals: Vec<_> = NAMED_GOALS.into_iter().chain(custom.cloned()).collect();
                self.goal = cycle(&goals, &self.goal, by);
            }
        }
    }

    pub fn resize(&mut self, rows: usize, cols: usize, fits: impl Fn(Size) -> bool) {
        let is_new = |&size: &Size| size != self.size && (fits(size) || !fits(self.size));
        if let Some(size) = Size::new(rows, cols).ok().filter(is_new) {
            (self.size, self.depth) = (size, self.depth.map(|_| near(size)));
            if self.goal.size().is_some() {
                self.goal = Goal::Last;
            }
        }
    }

    pub fn deal(&self) -> Deal {
        let mut deal = Deal::default();
        (deal.size, deal.goal, deal.depth) = (Some(self.size), Some(self.goal.clone()), self.depth);
        deal
    }
}

/// How many steps from the goal count as near it. A 2x2 has no board beyond six.
fn near(size: Size) -> usize {
    size.cells().min(size.rows() + size.cols() + 4).min(30)
}

/// The item so many places on from `current`, wrapping round.
fn cycle<T: Clone + PartialEq>(items: &[T], current: &T, by: isize) -> T {
    let at = items.iter().position(|item| item == current).unwrap_or(0);
    items[(at as isize + by).rem_euclid(items.len() as isize) as usize].clone()
}

/// One mistake of a game that was won, on the board where it was made.
pub struct Lesson {
    /// Which of the mistakes, from 0.
    pub index: usize,
    pub board: Board,
    /// The tile that the better move starts from, and its direction.
    pub better: Option<(Pos, Direction)>,
    pub text: String,
}

impl Lesson {
    /// `None` beyond the last mistake.
    pub fn new(game: &Game, review: &Review, index: usize) -> Option<Self> {
        let Mistake {
            number, made, best, ..
        } = *review.mistakes.get(index)?;
        let mut board = game.start().clone();
        for &mv in game.moves().get(..number - 1)? {
            board.slide(mv).ok()?;
        }
        let start = |mv| {
            board
                .size()
                .positions()
                .find(|&cell| board.move_from(cell) == Some(mv))
        };
        let name = |mv| Some(format!("{} {}", board[start(mv)?], push(mv)));
        let advice = best
            .and_then(name)
            .map_or("it was solved".into(), |it| format!("better: {it}"));
        let count = review.mistakes.len();
        Some(Self {
            index,
            better: best.and_then(|best| Some((start(best)?, best.direction()))),
            text: format!(
                "Mistake {} of {count}: move {number}, {}; {advice}. C goes on.",
                index + 1,
                name(made)?
            ),
            board,
        })
    }
}
