//! The state of the screen, and how the controller's updates and the passing time change it.

use std::time::Duration;

use ratatui::layout::Rect;
use slide::protocol::Code;
use slide::solver::{Method, Stage};
use slide::{Board, Direction, Pos, Review, Tile};

use super::controller::{Action, Hint, Update};
use super::dialog::{Control, Dialog, GameList};
use super::layout::{Button, Hotspot, Layout};
use super::palette::Palette;
use super::picture::Picture;
use super::storage::{Autosave, Category, Folder, GameState, SavedGame, Scores, Win};
use crate::cli::wording::{self, counted, sentence};

/// How long each notice stays in the message line.
const NOTICE_TIME: Duration = Duration::from_secs(8);

/// The focus stays with a tile as it slides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Tile(Tile),
    Button(Button),
}

/// What is being done for the player, which any key stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// Searching for a hint. If Enter was pressed meanwhile, its move is made too.
    Hint { then_move: bool },
    /// Searching for a hint, to make its move.
    Step,
    /// Playing the solution: waiting for a move to be made, or until the next is due.
    Autoplay { due: Option<Duration> },
}

pub struct PresentStage {
    /// From 1.
    pub number: usize,
    pub count: usize,
    pub tiles: Vec<Tile>,
}

pub struct App {
    pub state: GameState,
    pub palette: Palette,
    pub picture: Option<Picture>,
    /// Whether a picture's tiles have their numbers too.
    pub shows_numbers: bool,
    pub dialog: Option<Dialog>,
    pub hint: Option<(Pos, Direction)>,
    pub message: Option<String>,
    /// Of the game on the board, from its win until the game changes.
    pub review: Option<Box<Review>>,
    /// That game's stages, if there is a method.
    pub splits: Vec<Stage>,
    /// The method that is being learnt.
    pub method: Option<Method>,
    pub task: Option<Task>,
    pub focus: Option<Focus>,
    /// Where the mouse button went down.
    pub held: Option<Hotspot>,

    /// As last drawn. There is none while the window is too small.
    pub layout: Option<Layout>,
    pub window: Rect,
    /// What can be clicked in the dialog, as last drawn.
    pub controls: Vec<(Rect, Control)>,

    pub folder: Folder,
    pub scores: Scores,
    autosave: Autosave,
    /// The game's time when it was last saved.
    saved_at: Duration,

    /// The time played in this run. The next two are readings of it.
    now: Duration,
    state_received_at: Duration,
    notice_shown_at: Option<Duration>,
    /// The time between moves when the solution plays.
    autoplay_interval: Duration,
}

impl App {
    pub fn new(state: GameState, palette: Palette, folder: Folder) -> Self {
        let mut app = Self {
            state,
            palette,
            picture: None,
            shows_numbers: false,
            dialog: None,
            hint: None,
            message: None,
            review: None,
            splits: Vec::new(),
            method: None,
            task: None,
            focus: None,
            held: None,
            layout: None,
            window: Rect::default(),
            controls: Vec::new(),
            folder,
            scores: Scores::default(),
            autosave: Autosave::default(),
            saved_at: Duration::ZERO,
            now: Duration::ZERO,
            state_received_at: Duration::ZERO,
            notice_shown_at: None,
            autoplay_interval: Duration::ZERO,
        };
        // This locks a resumed game.
        app.save();
        app.scores.refresh(&mut app.folder);
        app
    }

    /// The board to draw: the game's, or the one that the coach is talking about.
    pub fn board(&self) -> &Board {
        match &self.dialog {
            Some(Dialog::Lesson(lesson)) => &lesson.board,
            Some(Dialog::WholePicture) => self.state.game.goal(),
            _ => self.state.game.board(),
        }
    }

    /// The first stage that is not finished on the board, if a method is being learnt.
    pub fn stage(&self) -> Option<PresentStage> {
        let (method, goal) = (self.method?, self.state.game.goal());
        let (stages, done) = (
            method.stages(goal),
            method
                .ends(self.board(), goal, &[], self.state.metric)
                .len(),
        );
        Some(PresentStage {
            number: done + 1,
            count: stages.len(),
            tiles: stages.into_iter().nth(done)?,
        })
    }

    pub fn focused(&self) -> Option<Hotspot> {
        match self.focus? {
            Focus::Tile(tile) => self.board().find(tile).map(Hotspot::Cell),
            Focus::Button(button) => Some(Hotspot::Button(button)),
        }
    }

    /// Shows a picture that is open already, or else the one that the game names, if any.
    pub fn set_picture(&mut self, picture: Option<Picture>) {
        let named = self.state.picture.as_ref();
        self.picture = picture.or_else(|| Picture::open(named?.as_ref()).ok());
        let problem = match self.picture {
            None if named.is_some() => "The game's picture cannot be read",
            Some(_) if !self.palette.has_colour() => "A picture needs colour",
            _ => return,
        };
        (self.folder).notify(format!("{problem}, so the tiles show numbers."));
    }

    /// The picture that the tiles are cut from. Without colour it is kept, but not shown.
    pub fn visible_picture(&self) -> Option<&Picture> {
        self.picture.as_ref().filter(|_| self.palette.has_colour())
    }

    /// Whether the clock is stopped, and the board is hidden.
    pub fn is_paused(&self) -> bool {
        matches!(
            self.dialog,
            Some(Dialog::Paused | Dialog::Menu(_) | Dialog::SavedGames(_))
        )
    }

    /// The game's time, which stands still on a solved board.
    pub fn clock(&self) -> Duration {
        match self.state.game.is_solved() {
            true => self.state.elapsed,
            false => self.state.elapsed + (self.now - self.state_received_at),
        }
    }

    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        // A kill then loses no second that was on the screen.
        if self.clock().as_secs() != self.saved_at.as_secs() {
            self.save();
        }
        let is_over = |shown_at: &mut Duration| now >= *shown_at + NOTICE_TIME;
        if self.notice_shown_at.take_if(is_over).is_some() {
            self.folder.notices.pop_front();
        }
        if !self.folder.notices.is_empty() && self.message.is_none() {
            self.notice_shown_at.get_or_insert(now);
        }
    }

    /// The notices that never came into view.
    pub fn unseen_notices(&self) -> impl Iterator<Item = &String> {
        let seen = usize::from(self.notice_shown_at.is_some());
        self.folder.notices.iter().skip(seen)
    }

    /// How long the screen can sleep, if there is anything to wake for.
    pub fn next_wake(&self) -> Option<Duration> {
        match self.task {
            Some(Task::Autoplay { due: Some(due) }) => Some(due.saturating_sub(self.now)),
            _ if self.is_paused() => None,
            _ if self.state.game.is_solved() => self.notice_shown_at.map(|_| NOTICE_TIME),
            _ => Some(Duration::from_secs(self.clock().as_secs() + 1) - self.clock()),
        }
    }

    /// The task's next move, once it is due.
    pub fn due(&mut self) -> Option<Action> {
        match (&mut self.task, self.hint) {
            (Some(Task::Autoplay { due }), _) => {
                due.take_if(|due| *due <= self.now)?;
                Some(Action::PlayBestMove)
            }
            (Some(Task::Hint { then_move: true }), Some((cell, _))) => {
                self.task = None;
                Some(Action::Push(cell))
            }
            _ => None,
        }
    }

    pub fn update(&mut self, update: Update) {
        match update {
            Update::State(state) => self.show_state(*state),
            Update::Hint(hint) => self.show_hint(hint),
            Update::Won(after, state) => {
                let remark = self.add_score(&state);
                self.dialog = Some(Dialog::Won { after, remark });
                (self.task, self.message) = (None, None);
            }
            Update::Stepped(hint) => {
                let left = counted(hint.length - 1, wording::unit(self.state.metric));
                self.message = Some(format!("Slid {}: {left} to go.", self.describe(&hint)));
                self.task.get_or_insert(Task::Step);
            }
            Update::Reviewed(review, stages) => (self.review, self.splits) = (Some(review), stages),
            Update::Progress(progress) if self.task.is_some() => {
                self.message = Some(format!("Thinking: {}", wording::progress(progress)));
            }
            Update::Progress(_) => {}
            Update::Refused(error) => {
                self.message = Some(match (self.task.take(), error.code) {
                    (Some(_), Code::NothingToDo) if self.state.game.is_solved() => {
                        "Solved. Start deals another.".into()
                    }
                    _ => sentence(&error.message),
                });
            }
        }
    }

    fn show_state(&mut self, state: GameState) {
        let is_another_game = state.id != self.state.id;
        let has_changed = is_another_game || state.game != self.state.game;
        if !has_changed && state.game.is_solved() {
            // The stopped clock must not catch up.
            return;
        }
        if is_another_game || state.game.board() != self.state.game.board() {
            self.hint = None;
            self.message.take_if(|_| self.task.is_none());
        }
        if is_another_game && self.save() {
            self.message = Some("Your other game is saved. L lists saved games.".into());
        }
        self.review.take_if(|_| has_changed);
        let has_another_picture = state.picture != self.state.picture;
        (self.state, self.state_received_at) = (state, self.now);
        self.save();
        if has_another_picture {
            self.set_picture(None);
        }
        match &mut self.task {
            Some(Task::Autoplay { due }) => *due = Some(self.now + self.autoplay_interval),
            Some(Task::Step) => self.task = None,
            Some(Task::Hint { then_move: false }) if self.hint.is_some() => self.task = None,
            _ => {}
        }
    }

    fn show_hint(&mut self, hint: Hint) {
        let (length, metric) = (hint.length, self.state.metric);
        match self.task {
            Some(Task::Autoplay { .. }) => {
                // A long solution plays faster, to be over in a minute or so.
                let interval = Duration::from_secs(30) / length.max(1) as u32;
                self.autoplay_interval =
                    interval.clamp(Duration::from_millis(10), Duration::from_millis(200));
                let left = counted(length - 1, wording::unit(metric));
                self.message = Some(format!("Playing: {left} to go. Any key stops."));
            }
            Some(Task::Hint { .. }) => {
                self.hint = Some((hint.cell, hint.push.direction()));
                let left = wording::distance(length, metric, hint.optimal);
                self.message = Some(format!("Slide {}: {left} to go.", self.describe(&hint)));
            }
            Some(Task::Step) | None => {}
        }
    }

    /// `7 left, to place 1-4`
    fn describe(&self, hint: &Hint) -> String {
        let (tile, way) = (self.state.game.board()[hint.cell], wording::push(hint.push));
        format!("{tile} {way}{}", wording::purpose(&hint.placing))
    }

    /// Adds a win to the scores, and says which it beat.
    fn add_score(&mut self, state: &GameState) -> String {
        if !state.is_ranked {
            self.scores.refresh(&mut self.folder);
            return "Hints, seeds and easy starts set no score.".into();
        }
        let win = Win {
            time: state.elapsed,
            length: state.metric.length(&state.game.path()) as u32,
        };
        let Some(before) = self.scores.add(&mut self.folder, Category::of(state), win) else {
            return "Your first score in this kind of game!".into();
        };
        match (win.time < before.best_time, win.length < before.best_length) {
            (true, true) => format!("A new best time, and the fewest {}!", state.metric),
            (true, false) => "A new best time!".into(),
            (false, true) => format!("The fewest {} yet!", state.metric),
            (false, false) => String::new(),
        }
    }

    /// Returns whether the game is now saved.
    fn save(&mut self) -> bool {
        self.saved_at = self.clock();
        let state = GameState {
            elapsed: self.saved_at,
            ..self.state.clone()
        };
        self.autosave.save(&mut self.folder, &state)
    }

    /// Saves the game, and waits until it is on the disk.
    pub fn save_and_sync(&mut self) {
        self.save();
        self.folder.finish_writes();
    }

    /// The saved games, without the one on the screen. `None` if there is none.
    pub fn other_saved_games(&mut self) -> Option<GameList> {
        let mut games = SavedGame::all(&mut self.folder);
        games.retain(|it| !self.autosave.has_open(it));
        GameList::new(games)
    }

    /// Opens the list of saved games, if one is worth resuming.
    pub fn offer_saved_games(&mut self) {
        let is_worth_it = |it: &SavedGame| !it.is_in_use && it.state.has_moves();
        let list = self.other_saved_games();
        self.dialog = (list.filter(|it| it.games.iter().any(is_worth_it))).map(Dialog::SavedGames);
    }
}
