//! The state of the screen, and what each key and click does to it.

use std::time::Duration;

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use slide::{Code, Direction, Pos, Tile};

use super::layout::{Button, Layout, Spot};
use super::table::{Action, News, Scene};
use crate::cli::human::counted;
use crate::cli::monitor;

/// What the screen wants done about some input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Do(Action),
    Cancel,
    Exit,
}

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
    pub layout: Option<Layout>,
    focus: Option<Focus>,
    /// Where the mouse button went down.
    held: Option<Spot>,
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

    pub fn focused(&self) -> Option<Spot> {
        match self.focus? {
            Focus::Tile(tile) => self.scene.board.find(tile).map(Spot::Cell),
            Focus::Button(button) => Some(Spot::Button(button)),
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
                    _ => crate::cli::human::sentence(&failure.message),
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

    pub fn handle(&mut self, event: &Event) -> Option<Wish> {
        let is_press = match event {
            Event::Key(key) if is_ctrl_c(key) => return Some(Wish::Exit),
            Event::Key(key) => key.is_press() || key.is_repeat(),
            Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
            _ => false,
        };
        if is_press && let Some(errand) = self.errand.take() {
            self.message = Some("Stopped.".into());
            // A move made while a hint is sought is still meant as a move.
            let stops_only = errand != Errand::Hinting
                || matches!(event, Event::Key(key) if key.code == KeyCode::Esc);
            let wish = if stops_only { None } else { self.handle(event) };
            return wish.or(Some(Wish::Cancel));
        }
        match event {
            Event::Key(key) if is_press => self.key(key),
            Event::Mouse(mouse) => self.mouse(*mouse),
            _ => None,
        }
    }

    fn key(&mut self, key: &KeyEvent) -> Option<Wish> {
        let arrow = match key.code {
            KeyCode::Left => Some(Direction::Left),
            KeyCode::Right => Some(Direction::Right),
            KeyCode::Up => Some(Direction::Up),
            KeyCode::Down => Some(Direction::Down),
            _ => None,
        };
        match (self.dialog, key.code) {
            // One arrow too many must not spoil the win.
            (Some(Dialog::Won { .. }), _) if arrow.is_some() => return None,
            (Some(Dialog::Won { .. }), KeyCode::Enter) => return Some(self.press(Button::Start)),
            (Some(Dialog::Won { .. }), KeyCode::Char('a'..='z' | 'A'..='Z')) => self.dialog = None,
            (Some(_), _) => {
                self.dialog = None;
                return None;
            }
            (None, _) => {}
        }
        match key.code {
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => return Some(Wish::Exit),
            // What cannot be seen is not played.
            _ if self.layout.is_none() || key.modifiers.contains(KeyModifiers::CONTROL) => {}
            KeyCode::Enter => {
                let spot = self.focused().unwrap_or(Spot::Button(Button::Start));
                return Some(self.activate(spot));
            }
            KeyCode::Char(' ') => return self.focused().map(|spot| self.activate(spot)),
            KeyCode::Tab => self.move_focus(false),
            KeyCode::BackTab => self.move_focus(true),
            KeyCode::Char('?') => self.dialog = Some(Dialog::Keys),
            KeyCode::Char('p' | 'P') => {
                self.begin(Errand::Playing { due: None });
                return Some(Wish::Do(Action::FollowHint));
            }
            KeyCode::Char(letter) => {
                let has_key =
                    |button: &Button| button.label().starts_with(letter.to_ascii_uppercase());
                return Button::ALL
                    .into_iter()
                    .find(has_key)
                    .map(|button| self.press(button));
            }
            _ => return arrow.map(|direction| Wish::Do(Action::Arrow(direction))),
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Option<Wish> {
        let spot = self.layout?.spot_at(Position::new(mouse.column, mouse.row));
        match (mouse.kind, self.held, spot) {
            (MouseEventKind::Down(MouseButton::Left), ..) => {
                let was_covered = self.dialog.take().is_some();
                self.held = spot.filter(|spot| !was_covered || matches!(spot, Spot::Button(_)));
                None
            }
            (
                MouseEventKind::Drag(_) | MouseEventKind::Up(_),
                Some(Spot::Cell(from)),
                Some(Spot::Cell(to)),
            ) if from != to => {
                self.held = None;
                Some(Wish::Do(Action::Drag(from, heading(from, to))))
            }
            (MouseEventKind::Up(_), ..) => {
                let clicked = self.held.take().filter(|&held| Some(held) == spot);
                clicked.map(|spot| self.activate(spot))
            }
            _ => None,
        }
    }

    fn move_focus(&mut self, backwards: bool) {
        let tiles = self.scene.board.cells().iter().filter(|&&tile| tile != 0);
        let mut order: Vec<_> = tiles.map(|&tile| Focus::Tile(tile)).collect();
        order.extend(Button::ALL.map(Focus::Button));
        if backwards {
            order.reverse();
        }
        let current = order.iter().position(|&focus| Some(focus) == self.focus);
        self.focus = Some(order[current.map_or(0, |index| (index + 1) % order.len())]);
    }

    fn activate(&mut self, spot: Spot) -> Wish {
        match spot {
            Spot::Cell(cell) => Wish::Do(Action::Click(cell)),
            Spot::Button(button) => self.press(button),
        }
    }

    fn press(&mut self, button: Button) -> Wish {
        self.dialog = None;
        Wish::Do(match button {
            Button::Start => Action::Start,
            Button::Reset => Action::Reset,
            Button::Undo => Action::Undo,
            Button::Hint => {
                self.begin(Errand::Hinting);
                Action::Hint
            }
            Button::Exit => return Wish::Exit,
        })
    }

    fn begin(&mut self, errand: Errand) {
        (self.errand, self.hint) = (Some(errand), None);
        self.message = Some("Thinking. Any key stops.".into());
    }
}

fn is_ctrl_c(key: &KeyEvent) -> bool {
    key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

/// The way that a drag mostly went.
fn heading(from: Pos, to: Pos) -> Direction {
    match from.col.abs_diff(to.col) >= from.row.abs_diff(to.row) {
        true if to.col < from.col => Direction::Left,
        true => Direction::Right,
        false if to.row < from.row => Direction::Up,
        false => Direction::Down,
    }
}
