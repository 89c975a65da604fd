//! What each key and click does, in the game and in each dialog.

use std::io::ErrorKind;
use std::ops::ControlFlow::{self, Break, Continue};

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use slide::solver::Method;
use slide::{Direction, Pos};

use super::app::{App, Focus, Task};
use super::controller::Action;
use super::dialog::{Control, Dialog, GameList, Lesson, Menu};
use super::layout::{Button, Hotspot, Layout};
use super::storage::SavedGame;

/// Forwards and back, with Shift or without.
const STEP_KEYS: [char; 4] = ['.', '>', ',', '<'];
const IN_USE: &str = "That game is open in another window.";

/// What some input asks of the event loop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Do(Action),
    Cancel,
    Suspend,
    Exit,
}

impl App {
    pub fn handle(&mut self, event: &Event) -> Option<Request> {
        let is_press = match event {
            Event::Key(key) if is_control(key, 'c') => return Some(Request::Exit),
            Event::Key(key) if is_control(key, 'z') => return Some(Request::Suspend),
            Event::Key(key) => key.is_press() || key.is_repeat(),
            Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
            _ => false,
        };
        let is_key = |code| matches!(event, Event::Key(key) if key.code == code);
        if is_press
            && is_key(KeyCode::Enter)
            && let Some(Task::Hint { then_move }) = &mut self.task
        {
            *then_move = true;
            return None;
        }
        let is_step = STEP_KEYS.map(KeyCode::Char).into_iter().any(is_key);
        if is_press
            && !(is_step && self.task == Some(Task::Step))
            && let Some(task) = self.task.take()
        {
            self.message = Some("Stopped.".into());
            // A move made while a hint is sought is still meant as a move.
            let stops_only = matches!(task, Task::Autoplay { .. }) || is_key(KeyCode::Esc);
            let request = if stops_only { None } else { self.handle(event) };
            return request.or(Some(Request::Cancel));
        }
        match event {
            Event::Key(key) if is_press => self.key(key),
            Event::Mouse(mouse) => self.mouse(*mouse),
            _ => None,
        }
    }

    fn key(&mut self, key: &KeyEvent) -> Option<Request> {
        let arrow = match key.code {
            KeyCode::Left => Some(Direction::Left),
            KeyCode::Right => Some(Direction::Right),
            KeyCode::Up => Some(Direction::Up),
            KeyCode::Down => Some(Direction::Down),
            _ => None,
        };
        if let Break(request) = self.dialog_key(key.code) {
            return request;
        }
        match key.code {
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => return Some(Request::Exit),
            // What cannot be seen is not played.
            _ if self.layout.is_none() || key.modifiers.contains(KeyModifiers::CONTROL) => {}
            KeyCode::Enter => return self.enter(),
            KeyCode::Char(' ') => return self.focused().and_then(|spot| self.activate(spot)),
            KeyCode::Tab => self.move_focus(false),
            KeyCode::BackTab => self.move_focus(true),
            KeyCode::Char('?') => self.dialog = Some(Dialog::Keys),
            KeyCode::Char('l' | 'L') => self.list_saved_games(),
            KeyCode::Char('p' | 'P') => {
                self.begin(Task::Autoplay { due: None });
                return Some(Request::Do(Action::PlayBestMove));
            }
            KeyCode::Char('.' | '>') => {
                self.begin(Task::Step);
                return Some(Request::Do(Action::Step));
            }
            KeyCode::Char(',' | '<') => return Some(Request::Do(Action::StepBack)),
            KeyCode::Char('t' | 'T') => return Some(self.next_method()),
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
            _ => return arrow.map(|direction| Request::Do(Action::Arrow(direction))),
        }
        None
    }

    fn enter(&mut self) -> Option<Request> {
        match (self.hint, self.focused()) {
            (Some((cell, _)), _) => Some(Request::Do(Action::Push(cell))),
            (None, Some(spot)) => self.activate(spot),
            // One Enter too many after a hint must not put the game away.
            _ if self.state.has_moves() && !self.state.game.is_solved() => {
                self.message = Some("H then Enter makes a good move. S deals another.".into());
                None
            }
            _ => self.press(Button::Start),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Option<Request> {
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
                    return self.click_control(control);
                }
                self.held = match (&self.dialog, spot) {
                    // A click that misses its target must not close these.
                    (Some(Dialog::Menu(_)), _)
                    | (Some(Dialog::SavedGames(_)), None | Some(Hotspot::Cell(_))) => return None,
                    (
                        Some(Dialog::Lesson(_)),
                        Some(Hotspot::Cell(_) | Hotspot::Button(Button::Coach)),
                    ) => {
                        return self.click_control(Control::Key(KeyCode::Enter));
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
                Some(Request::Do(Action::Drag(from, drag_direction(from, to))))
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

    fn activate(&mut self, spot: Hotspot) -> Option<Request> {
        match spot {
            Hotspot::Cell(cell) => Some(Request::Do(Action::Click(cell))),
            Hotspot::Button(button) => self.press(button),
        }
    }

    fn press(&mut self, button: Button) -> Option<Request> {
        self.dialog = None;
        match button {
            Button::Start => return Some(Request::Do(Action::Start)),
            Button::Reset => return Some(Request::Do(Action::Reset)),
            Button::Undo => return Some(Request::Do(Action::Undo)),
            Button::Redo => return Some(Request::Do(Action::Redo)),
            Button::Exit => return Some(Request::Exit),
            Button::Hint => {
                self.begin(Task::Hint { then_move: false });
                return Some(Request::Do(Action::Hint));
            }
            Button::New => self.dialog = Some(Dialog::Menu(Menu::new(&self.state).into())),
            Button::Pause => self.dialog = Some(Dialog::Paused),
            Button::Best => {
                self.scores.refresh(&mut self.folder);
                self.dialog = Some(Dialog::Scores);
            }
            Button::Coach => self.show_lesson(0),
        }
        None
    }

    fn next_method(&mut self) -> Request {
        self.method = match self.method {
            None => Some(Method::Rows),
            Some(Method::Rows) => Some(Method::Fringe),
            Some(_) => None,
        };
        (self.hint, self.message, self.review) = (None, None, None);
        Request::Do(Action::Learn(self.method))
    }

    fn begin(&mut self, task: Task) {
        (self.task, self.hint) = (Some(task), None);
        self.message = Some("Thinking. Any key stops.".into());
    }

    /// Gives a key to the open dialog. Continues if the game is to have the key as well.
    fn dialog_key(&mut self, key: KeyCode) -> ControlFlow<Option<Request>> {
        use KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
        let is_arrow = matches!(key, Left | Right | Up | Down);
        match (self.dialog.take(), key) {
            (None, _) => return Continue(()),
            // One arrow too many must not spoil the win.
            (won @ Some(Dialog::Won { .. }), _) if is_arrow => self.dialog = won,
            (won @ Some(Dialog::Won { .. }), Char('c' | 'C')) if self.review.is_none() => {
                self.dialog = won
            }
            (won @ Some(Dialog::Won { .. }), Char('t' | 'T')) => {
                self.dialog = won;
                return Break(Some(self.next_method()));
            }
            (Some(Dialog::Won { .. }), Enter) => return Break(self.press(Button::Start)),
            (Some(Dialog::Won { .. }), Char('a'..='z' | 'A'..='Z' | ',' | '<')) => {
                return Continue(());
            }
            // What cannot be seen is neither resumed nor deleted.
            (Some(Dialog::SavedGames(_)), _) if self.layout.is_none() => return Continue(()),
            (Some(Dialog::SavedGames(list)), key) => return self.list_key(list, key),
            (Some(Dialog::Paused), Char('q' | 'Q' | 'e' | 'E')) => return Continue(()),
            (Some(Dialog::Menu(_)), Char('l' | 'L')) => return Continue(()),
            (Some(Dialog::Menu(menu)), Enter) => {
                return Break(Some(Request::Do(Action::Deal(menu.deal().into()))));
            }
            (Some(Dialog::Menu(menu)), key) if key != Esc => self.menu_key(menu, key),
            (Some(Dialog::Lesson(lesson)), Left | Up) => {
                self.show_lesson(lesson.index.saturating_sub(1))
            }
            (Some(Dialog::Lesson(lesson)), Right | Down | Enter | Char('c' | 'C' | ' ')) => {
                self.show_lesson(lesson.index + 1)
            }
            (Some(_), _) => {}
        }
        Break(None)
    }

    fn click_control(&mut self, control: Control) -> Option<Request> {
        let key = match (control, &mut self.dialog) {
            (Control::Key(key), _) => key,
            (Control::Setting(setting, key), Some(Dialog::Menu(menu))) => {
                menu.selected = setting;
                key
            }
            (Control::Game(index), Some(Dialog::SavedGames(list))) => {
                list.select(index);
                return None;
            }
            _ => return None,
        };
        // The dialog may have closed since it was drawn.
        self.dialog.as_ref()?;
        self.key(&key.into())
    }

    fn list_saved_games(&mut self) {
        self.dialog = self.other_saved_games().map(Dialog::SavedGames);
        self.message = (self.dialog.is_none()).then(|| "There is no other saved game.".into());
    }

    fn list_key(&mut self, mut list: GameList, key: KeyCode) -> ControlFlow<Option<Request>> {
        use KeyCode::{
            Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
        };
        const PAGE: usize = 10;
        self.message = None;
        match key {
            Char('y' | 'Y') if list.is_confirming => {
                self.dialog = self.delete_selected(list).map(Dialog::SavedGames);
                return Break(None);
            }
            _ if list.is_confirming => list.is_confirming = false,
            Up => list.select(list.selected.saturating_sub(1)),
            Down => list.select(list.selected + 1),
            PageUp => list.select(list.selected.saturating_sub(PAGE)),
            PageDown => list.select(list.selected + PAGE),
            Home => list.select(0),
            End => list.select(usize::MAX),
            Left | Right => {}
            Delete | Char('d' | 'D') => list.is_confirming = true,
            Enter | Char('y' | 'Y') => return Break(self.resume_selected(list)),
            Esc => return Break(None),
            _ => return Continue(()),
        }
        self.dialog = Some(Dialog::SavedGames(list));
        Break(None)
    }

    fn resume_selected(&mut self, list: GameList) -> Option<Request> {
        // Another window may have played it since the list was made.
        let name = &list.selected_game().state.file_name;
        let (list, message) = match SavedGame::read(&mut self.folder, name) {
            Some(game) if game.is_in_use => (Some(list), IN_USE),
            Some(game) => return Some(Request::Do(Action::Resume(game.state.into()))),
            None => (list.without_selected(), "That game is no longer saved."),
        };
        (self.dialog, self.message) = (list.map(Dialog::SavedGames), Some(message.into()));
        None
    }

    /// Returns what is left of the list.
    fn delete_selected(&mut self, mut list: GameList) -> Option<GameList> {
        let Err(error) = list.selected_game().delete(&mut self.folder) else {
            return list.without_selected();
        };
        self.message = Some(match error.kind() {
            ErrorKind::WouldBlock => IN_USE.into(),
            _ => format!("Cannot delete it: {error}."),
        });
        list.is_confirming = false;
        Some(list)
    }

    fn menu_key(&mut self, mut menu: Box<Menu>, key: KeyCode) {
        let fits = |size| Layout::new(self.window, size, None).is_ok();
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
    fn show_lesson(&mut self, index: usize) {
        let Some(review) = &self.review else {
            self.message = Some("The coach speaks once a win is reviewed.".into());
            return;
        };
        let lesson = Lesson::new(&self.state.game, review, index);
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

fn is_control(key: &KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter) && key.modifiers.contains(KeyModifiers::CONTROL)
}

/// The direction that a drag mostly went.
fn drag_direction(from: Pos, to: Pos) -> Direction {
    match from.col.abs_diff(to.col) >= from.row.abs_diff(to.row) {
        true if to.col < from.col => Direction::Left,
        true => Direction::Right,
        false if to.row < from.row => Direction::Up,
        false => Direction::Down,
    }
}
