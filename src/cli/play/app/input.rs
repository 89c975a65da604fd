//! What each key and click does.

use std::ops::ControlFlow::Break;

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use slide::{Direction, Pos};

use super::menu::Menu;
use super::{App, Control, Dialog, Errand, Focus, Wish};
use crate::cli::play::layout::{Button, Hotspot};
use crate::cli::play::table::Action;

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
        if let Break(wish) = self.dialog_key(key.code) {
            return wish;
        }
        match key.code {
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => return Some(Wish::Exit),
            // What cannot be seen is not played.
            _ if self.layout.is_none() || key.modifiers.contains(KeyModifiers::CONTROL) => {}
            KeyCode::Enter => {
                let spot = self.focused().unwrap_or(Hotspot::Button(Button::Start));
                return self.activate(spot);
            }
            KeyCode::Char(' ') => return self.focused().and_then(|spot| self.activate(spot)),
            KeyCode::Tab => self.move_focus(false),
            KeyCode::BackTab => self.move_focus(true),
            KeyCode::Char('?') => self.dialog = Some(Dialog::Keys),
            KeyCode::Char('p' | 'P') => {
                self.begin(Errand::Playing { due: None });
                return Some(Wish::Do(Action::FollowHint));
            }
            KeyCode::Char('m' | 'M' | 'v' | 'V') if self.visible_picture().is_none() => {
                self.message = Some("That key is for a picture: slide play --image FILE".into());
            }
            KeyCode::Char('m' | 'M') => self.shows_numbers = !self.shows_numbers,
            KeyCode::Char('v' | 'V') => self.dialog = Some(Dialog::WholePicture),
            KeyCode::Char(letter) => {
                let has_key =
                    |button: &Button| button.label()[1].eq_ignore_ascii_case(&letter.to_string());
                return Button::all()
                    .find(has_key)
                    .and_then(|button| self.press(button));
            }
            _ => return arrow.map(|direction| Wish::Do(Action::Arrow(direction))),
        }
        None
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Option<Wish> {
        let position = Position::new(mouse.column, mouse.row);
        let spot = self.layout?.spot_at(position);
        match (mouse.kind, self.held, spot) {
            (MouseEventKind::Down(MouseButton::Left), ..) => {
                self.held = None;
                if let Some(&(_, control)) = self
                    .controls
                    .iter()
                    .find(|(rect, _)| rect.contains(position))
                {
                    return self.operate(control);
                }
                self.held = match (&self.dialog, spot) {
                    // A click that misses an arrow must not throw the choices away.
                    (Some(Dialog::Menu(_)), _) => return None,
                    (
                        Some(Dialog::Lesson(_)),
                        Some(Hotspot::Cell(_) | Hotspot::Button(Button::Coach)),
                    ) => {
                        return self.operate(Control::Key(KeyCode::Enter));
                    }
                    (Some(Dialog::Paused), Some(Hotspot::Button(Button::Pause))) => None,
                    (Some(_), Some(Hotspot::Cell(_))) => None,
                    _ => spot,
                };
                self.dialog = None;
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
                clicked.and_then(|spot| self.activate(spot))
            }
            _ => None,
        }
    }

    fn move_focus(&mut self, backwards: bool) {
        let tiles = self.board().cells().iter().filter(|&&tile| tile != 0);
        let mut order: Vec<_> = tiles.map(|&tile| Focus::Tile(tile)).collect();
        order.extend(Button::all().map(Focus::Button));
        if backwards {
            order.reverse();
        }
        let current = order.iter().position(|&focus| Some(focus) == self.focus);
        self.focus = Some(order[current.map_or(0, |index| (index + 1) % order.len())]);
    }

    fn activate(&mut self, spot: Hotspot) -> Option<Wish> {
        match spot {
            Hotspot::Cell(cell) => Some(Wish::Do(Action::Click(cell))),
            Hotspot::Button(button) => self.press(button),
        }
    }

    pub(super) fn press(&mut self, button: Button) -> Option<Wish> {
        self.dialog = None;
        match button {
            Button::Start => return Some(Wish::Do(Action::Start)),
            Button::Reset => return Some(Wish::Do(Action::Reset)),
            Button::Undo => return Some(Wish::Do(Action::Undo)),
            Button::Redo => return Some(Wish::Do(Action::Redo)),
            Button::Exit => return Some(Wish::Exit),
            Button::Hint => {
                self.begin(Errand::Hinting);
                return Some(Wish::Do(Action::Hint));
            }
            Button::New => self.dialog = Some(Dialog::Menu(Menu::new(&self.scene).into())),
            Button::Pause => self.dialog = Some(Dialog::Paused),
            Button::Best => {
                self.keeper.records.refresh(&mut self.keeper.folder);
                self.dialog = Some(Dialog::Records);
            }
            Button::Coach => self.teach(0),
        }
        None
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
