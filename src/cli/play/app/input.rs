//! What each key and click does.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use slide::{Direction, Pos};

use super::{App, Dialog, Errand, Focus};
use crate::cli::play::layout::{Button, Hotspot};
use crate::cli::play::table::Action;

/// What the screen wants done about some input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Do(Action),
    Cancel,
    Suspend,
    Exit,
}

impl App {
    pub fn handle(&mut self, event: &Event) -> Option<Wish> {
        let is_press = match event {
            Event::Key(key) if is_control(key, 'c') => return Some(Wish::Exit),
            Event::Key(key) if is_control(key, 'z') => return Some(Wish::Suspend),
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
                let spot = self.focused().unwrap_or(Hotspot::Button(Button::Start));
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
                self.held = spot.filter(|spot| !was_covered || matches!(spot, Hotspot::Button(_)));
                None
            }
            (
                MouseEventKind::Drag(_) | MouseEventKind::Up(_),
                Some(Hotspot::Cell(from)),
                Some(Hotspot::Cell(to)),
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

    fn activate(&mut self, spot: Hotspot) -> Wish {
        match spot {
            Hotspot::Cell(cell) => Wish::Do(Action::Click(cell)),
            Hotspot::Button(button) => self.press(button),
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

fn is_control(key: &KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter) && key.modifiers.contains(KeyModifiers::CONTROL)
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
