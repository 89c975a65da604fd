//! What keys and clicks do in each dialog.

use std::ops::ControlFlow::{self, Break, Continue};

use ratatui::crossterm::event::KeyCode;

use super::coach::Lesson;
use super::menu::Menu;
use super::{App, Control, Dialog, Wish};
use crate::cli::play::layout::{Arrangement, Button};
use crate::cli::play::table::Action;

impl App {
    /// Gives a key to the open dialog. Continues if the game is to have the key as well.
    pub(super) fn dialog_key(&mut self, key: KeyCode) -> ControlFlow<Option<Wish>> {
        use KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
        let is_arrow = matches!(key, Left | Right | Up | Down);
        match (self.dialog.take(), key) {
            (None, _) => return Continue(()),
            // One arrow too many must not spoil the win.
            (won @ Some(Dialog::Won { .. }), _) if is_arrow => self.dialog = won,
            (won @ Some(Dialog::Won { .. }), Char('c' | 'C')) if self.review.is_none() => {
                self.dialog = won
            }
            (Some(Dialog::Won { .. }), Enter) => return Break(self.press(Button::Start)),
            (Some(Dialog::Won { .. }), Char('a'..='z' | 'A'..='Z')) => return Continue(()),
            (Some(Dialog::Offer(offer)), Enter | Char('y' | 'Y')) => {
                self.adopt(&offer.0, offer.1);
                return Break(Some(Wish::Do(Action::Resume(self.scene.clone().into()))));
            }
            (Some(Dialog::Offer(_)), key) if key != Esc => return Continue(()),
            (Some(Dialog::Paused), Char('q' | 'Q' | 'e' | 'E')) => return Continue(()),
            (Some(Dialog::Menu(menu)), Enter) => {
                return Break(Some(Wish::Do(Action::Deal(menu.deal().into()))));
            }
            (Some(Dialog::Menu(menu)), key) if key != Esc => self.menu_key(menu, key),
            (Some(Dialog::Lesson(lesson)), Left | Up) => self.teach(lesson.index.saturating_sub(1)),
            (Some(Dialog::Lesson(lesson)), Right | Down | Enter | Char('c' | 'C' | ' ')) => {
                self.teach(lesson.index + 1)
            }
            (Some(_), _) => {}
        }
        Break(None)
    }

    pub(super) fn operate(&mut self, control: Control) -> Option<Wish> {
        let key = match (control, &mut self.dialog) {
            (Control::Turn(setting, by), Some(Dialog::Menu(menu))) => {
                menu.selected = setting;
                if by < 0 {
                    KeyCode::Left
                } else {
                    KeyCode::Right
                }
            }
            (Control::Turn(..), _) => return None,
            (Control::Key(key), _) => key,
        };
        self.dialog_key(key).break_value().flatten()
    }

    fn menu_key(&mut self, mut menu: Box<Menu>, key: KeyCode) {
        let fits = |size| Arrangement::new(self.window, size, None).is_ok();
        match key {
            KeyCode::Up | KeyCode::BackTab => menu.select(-1),
            KeyCode::Down | KeyCode::Tab => menu.select(1),
            KeyCode::Left | KeyCode::Char('-') => menu.change(-1, fits),
            KeyCode::Right | KeyCode::Char('+' | ' ') => menu.change(1, fits),
            KeyCode::Char(digit @ '2'..='9') => {
                let side = usize::from(digit as u8 - b'0');
                menu.resize(side, side, fits);
            }
            _ => {}
        }
        self.dialog = Some(Dialog::Menu(menu));
    }

    /// Shows one of the mistakes, or says why there is none to show.
    pub(super) fn teach(&mut self, index: usize) {
        let Some(review) = &self.review else {
            self.message = Some("The coach speaks once a win is reviewed.".into());
            return;
        };
        let lesson = Lesson::new(&self.scene.game, review, index);
        self.dialog = lesson.map(|lesson| Dialog::Lesson(lesson.into()));
        self.message = self.dialog.is_none().then(|| {
            match (index, review.exact) {
                (0, true) => "There was no mistake.",
                (_, true) => "That was the last mistake.",
                (_, false) => "No other mistake can be proved on a board this large.",
            }
            .into()
        });
    }
}
