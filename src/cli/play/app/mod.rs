//! The state of the screen.

pub mod coach;
mod dialog;
mod dialog_input;
mod input;
mod keeper;
mod keeping;
pub mod menu;
mod news;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use ratatui::layout::Rect;
use slide::{Board, Direction, Metric, Pos, Review, Tile};

pub use self::dialog::{Control, Dialog};
use self::keeper::Keeper;
use super::layout::{Arrangement, Button, Hotspot};
use super::picture::Picture;
use super::storage::Folder;
use super::table::{Action, Scene};

/// How long each notice stays in the message line.
const NOTICE_TIME: Duration = Duration::from_secs(8);

/// The colours that the terminal has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    None,
    Indexed,
    True,
}

/// What the screen wants done about some input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    Do(Action),
    Cancel,
    Suspend,
    Exit,
}

/// The focus stays with a tile as it slides.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Tile(Tile),
    Button(Button),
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
    /// What hints and reviews count.
    pub metric: Metric,
    pub palette: Palette,
    pub picture: Option<Picture>,
    /// Whether a picture's tiles have their numbers too.
    pub shows_numbers: bool,
    pub dialog: Option<Dialog>,
    pub hint: Option<(Pos, Direction)>,
    pub message: Option<String>,
    /// Of the game on the board, from its win until the game changes.
    pub review: Option<Box<Review>>,
    pub keeper: Keeper,
    /// As last drawn. There is none while the window is too small.
    pub layout: Option<Arrangement>,
    pub window: Rect,
    /// What can be clicked in the dialog, as last drawn.
    pub controls: Vec<(Rect, Control)>,
    /// When the first of the notices came into view.
    noticed: Option<Duration>,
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
    pub fn new(
        scene: Scene,
        metric: Metric,
        palette: Palette,
        folder: Folder,
        now: Duration,
    ) -> Self {
        Self {
            scene,
            metric,
            palette,
            picture: None,
            shows_numbers: false,
            dialog: None,
            hint: None,
            message: None,
            review: None,
            keeper: Keeper::new(folder),
            layout: None,
            window: Rect::default(),
            controls: Vec::new(),
            noticed: None,
            focus: None,
            held: None,
            errand: None,
            pace: Duration::ZERO,
            now,
            seen: now,
        }
    }

    pub fn has_colour(&self) -> bool {
        self.palette != Palette::None
    }

    /// Without colour the picture stays with the game, but is not shown.
    pub fn open_picture(&mut self, path: &Path) -> Result<()> {
        self.picture = Some(Picture::open(path, self.palette == Palette::True)?);
        if !self.has_colour() {
            let notice = "A picture needs colour, so the tiles show numbers.";
            self.keeper.folder.notices.push_back(notice.into());
        }
        Ok(())
    }

    /// The picture that the tiles are cut from, if they are.
    pub fn visible_picture(&self) -> Option<&Picture> {
        self.picture.as_ref().filter(|_| self.has_colour())
    }

    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        self.save_the_clock();
        let notices = &mut self.keeper.folder.notices;
        if self
            .noticed
            .take_if(|since| now >= *since + NOTICE_TIME)
            .is_some()
        {
            notices.pop_front();
        }
        if !notices.is_empty() && self.message.is_none() {
            self.noticed.get_or_insert(now);
        }
    }

    /// The notices that never came into view.
    pub fn unseen_notices(&self) -> impl Iterator<Item = &String> {
        self.keeper
            .folder
            .notices
            .iter()
            .skip(self.noticed.iter().count())
    }

    /// The board to draw: the game's, or the one that the coach is talking about.
    pub fn board(&self) -> &Board {
        match &self.dialog {
            Some(Dialog::Lesson(lesson)) => &lesson.board,
            Some(Dialog::WholePicture) => self.scene.game.goal(),
            _ => self.scene.game.board(),
        }
    }

    /// Whether the clock stands, and the board is hidden.
    pub fn is_paused(&self) -> bool {
        matches!(
            self.dialog,
            Some(Dialog::Paused | Dialog::Menu(_) | Dialog::Offer(_))
        )
    }

    fn is_solved(&self) -> bool {
        self.scene.game.is_solved()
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
            _ if self.is_paused() => None,
            _ if self.is_solved() => self.noticed.map(|_| NOTICE_TIME),
            _ => Some(second),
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
            Focus::Tile(tile) => self.board().find(tile).map(Hotspot::Cell),
            Focus::Button(button) => Some(Hotspot::Button(button)),
        }
    }
}
