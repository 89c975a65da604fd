mod extras;
mod learning;
mod saving;

use std::path::Path;
use std::time::Duration;

use clap::Parser;
use insta::assert_snapshot;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::style::{Color, Modifier};
use slide::{Engine, Goal, Metric, Pos, Size, Solver};
use tempfile::TempDir;

use super::app::App;
use super::controller::{Action, Controller};
use super::input::Request;
use super::layout::{Button, Hotspot};
use super::palette::Palette;
use super::storage::{Folder, GameState};
use super::{open, view};
use crate::cli::flags::{Flags, Mode};
use crate::cli::setup;

const TWO_STEPS: &str = "load 1 2 3/4 5 6/0 7 8";

/// The screen and the controller on one thread, under a clock that stands at 1:01:05.
struct Rig {
    app: App,
    controller: Controller,
    terminal: Terminal<TestBackend>,
    exited: bool,
    _data: Option<TempDir>,
}

impl Rig {
    fn new(line: &str) -> Self {
        Self::with(line, None, None)
    }

    /// The game is ranked unless Start deals at a `depth`.
    fn with(line: &str, depth: Option<usize>, data: Option<&Path>) -> Self {
        Self::counting(Metric::Steps, line, depth, data)
    }

    fn counting(metric: Metric, line: &str, depth: Option<usize>, data: Option<&Path>) -> Self {
        let engine = Engine::new(Size::default(), 1, Goal::Last).unwrap();
        let mut engine = engine.with_clock(|| Duration::from_secs(3665));
        engine.run(line).unwrap();
        let state = GameState {
            is_ranked: depth.is_none(),
            depth,
            metric,
            ..GameState::new(engine.game().clone())
        };
        let controller = Controller::new(engine, state.clone(), false).unwrap();
        let own = TempDir::new().unwrap();
        let folder = Folder::new(Some(data.unwrap_or(own.path()).to_owned()));
        let mut rig = Self::of(App::new(state, Palette::Indexed, folder), controller);
        rig._data = Some(own);
        rig
    }

    /// As `slide play` opens with these flags.
    fn launch(flags: &str, data: &TempDir) -> Self {
        let words = ["slide", "play"]
            .into_iter()
            .chain(flags.split_whitespace());
        let Some(Mode::Play(flags)) = Flags::try_parse_from(words).unwrap().mode else {
            unreachable!()
        };
        let engine = setup::engine(flags.size, &flags.game, Solver::new()).unwrap();
        let engine = engine.with_clock(|| Duration::ZERO);
        let folder = Folder::new(Some(data.path().to_owned()));
        let (app, controller) = open(&flags, engine, folder, Palette::Indexed).unwrap();
        Self::of(app, controller)
    }

    fn of(app: App, controller: Controller) -> Self {
        let mut rig = Self {
            app,
            controller,
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            exited: false,
            _data: None,
        };
        rig.screen();
        rig
    }

    fn screen(&mut self) -> String {
        self.terminal
            .draw(|frame| view::draw(frame, &mut self.app))
            .unwrap();
        self.terminal.backend().to_string()
    }

    fn board(&self) -> String {
        self.app.board().to_string()
    }

    fn act(&mut self, action: Action) {
        self.controller
            .act(action, &(), |update| self.app.update(update));
    }

    fn event(&mut self, event: Event) {
        match self.app.handle(&event) {
            Some(Request::Do(action)) => self.act(action),
            request => self.exited |= request == Some(Request::Exit),
        }
    }

    fn keys(&mut self, codes: &[KeyCode]) {
        codes
            .iter()
            .for_each(|&code| self.event(Event::Key(code.into())));
    }

    /// A line end is Enter.
    fn letters(&mut self, letters: &str) {
        for letter in letters.chars() {
            self.keys(&[if letter == '\n' {
                KeyCode::Enter
            } else {
                KeyCode::Char(letter)
            }]);
        }
    }

    fn drag(&mut self, from: Hotspot, to: Hotspot) {
        use MouseEventKind::{Down, Drag, Up};
        let left = MouseButton::Left;
        for (kind, spot) in [(Down(left), from), (Drag(left), to), (Up(left), to)] {
            let rect = self.app.layout.unwrap().rect(spot);
            let (column, row, modifiers) = (rect.x, rect.y, KeyModifiers::NONE);
            self.event(Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers,
            }));
        }
    }

    /// Clicks where some text is, the last time that it stands in its first line.
    fn click_text(&mut self, line: &str, text: &str) {
        let screen = self.screen();
        let (row, shown) = (0..)
            .zip(screen.lines())
            .find(|(_, it)| it.contains(line))
            .unwrap();
        // The line starts with a quotation mark.
        let column = shown[..shown.rfind(text).unwrap()].chars().count() as u16 - 1;
        for kind in [
            MouseEventKind::Down(MouseButton::Left),
            MouseEventKind::Up(MouseButton::Left),
        ] {
            let modifiers = KeyModifiers::NONE;
            self.event(Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers,
            }));
        }
    }

    fn click(&mut self, spot: Hotspot) {
        self.drag(spot, spot);
    }
}

fn cell(row: usize, col: usize) -> Hotspot {
    Hotspot::Cell(Pos::new(row, col))
}

#[test]
fn boards_fit_a_small_window() {
    for size in ["3x3", "4x4", "10x10"] {
        assert_snapshot!(size, Rig::new(&format!("new {size} 42")).screen());
    }
}

#[test]
fn a_window_too_small_says_what_it_needs_and_that_is_enough() {
    let mut rig = Rig::new("new 10 42");
    rig.terminal.backend_mut().resize(40, 5);
    assert_snapshot!(rig.screen());
    rig.terminal.backend_mut().resize(49, 14);
    assert!(rig.screen().contains("Moves 0"));
}

#[test]
fn any_window_can_be_drawn() {
    for (line, keys, word) in [
        ("new 2 1", "?", "Arrows"),
        ("new 11 1", "n", "Rows"),
        ("new 2x9 1", "b", "None yet"),
        ("new 3 1", "a", "Any key"),
        ("new 3 1", "h\nsl", "Resume (Enter)"),
    ] {
        let mut rig = Rig::new(line);
        rig.letters(keys);
        for (width, height) in (1..90)
            .step_by(7)
            .flat_map(|w| (0..30).map(move |h| (w, h)))
        {
            rig.terminal.backend_mut().resize(width, height);
            let fits = rig.screen().contains(word);
            assert_eq!(fits, rig.app.layout.is_some(), "{keys} in {width}x{height}");
        }
    }
}

#[test]
fn the_list_of_keys() {
    let mut rig = Rig::new("new 4 42");
    rig.letters("?");
    assert_snapshot!(rig.screen());
    rig.keys(&[KeyCode::Esc]);
    assert!(!rig.exited && !rig.screen().contains("Keys"));
    rig.keys(&[KeyCode::Esc]);
    assert!(rig.exited);
}

#[test]
fn a_hint_and_the_focus_without_colour() {
    let mut rig = Rig::new(TWO_STEPS);
    rig.app.palette = Palette::None;
    rig.letters("h");
    rig.keys(&[KeyCode::Tab]);
    assert_snapshot!(rig.screen());
    let cells = &rig.terminal.backend().buffer().content;
    assert!(
        cells
            .iter()
            .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
    );
    let underlined = cells
        .iter()
        .filter(|cell| cell.modifier.contains(Modifier::UNDERLINED));
    assert_eq!(
        underlined.map(|cell| cell.symbol()).collect::<String>(),
        "SRHUENaBdC"
    );
}

#[test]
fn tiles_at_home_have_another_colour() {
    let rig = Rig::new(TWO_STEPS);
    let colour =
        |spot| rig.terminal.backend().buffer()[rig.app.layout.unwrap().rect(spot).as_position()].fg;
    assert_eq!(colour(cell(1, 1)), colour(cell(2, 3)));
    assert_ne!(colour(cell(1, 1)), colour(cell(3, 3)));
}

#[test]
fn a_win() {
    let mut rig = Rig::new(TWO_STEPS);
    rig.keys(&[KeyCode::Down, KeyCode::Up]);
    rig.drag(cell(3, 3), cell(3, 2));
    rig.keys(&[KeyCode::Right]);
    assert_snapshot!(rig.screen());
    assert_eq!(rig.app.next_wake(), None, "the clock has stopped");
    rig.keys(&[KeyCode::Enter]);
    assert!(rig.screen().contains("Moves 0") && rig.app.next_wake().is_some());
}

#[test]
fn what_cannot_slide_does_nothing_and_says_nothing() {
    let mut rig = Rig::new(TWO_STEPS);
    let before = rig.screen();
    rig.click(cell(3, 3));
    rig.click(cell(3, 1));
    rig.drag(cell(3, 2), cell(3, 3));
    rig.drag(Hotspot::Button(Button::Exit), cell(1, 1));
    rig.keys(&[KeyCode::Right, KeyCode::Char(' ')]);
    assert_eq!(rig.screen(), before);
    assert!(!rig.exited);
}

#[test]
fn the_focus_walks_tiles_then_buttons() {
    let mut rig = Rig::new("load 1 2/0 3");
    rig.keys(&[KeyCode::Tab, KeyCode::Char(' ')]);
    assert_eq!(rig.board(), "0,2/1,3");
    rig.keys(&[KeyCode::Enter]);
    assert_eq!(rig.board(), "1,2/0,3");
    rig.keys(&[KeyCode::Tab, KeyCode::Tab, KeyCode::Tab]);
    assert_eq!(rig.app.focused(), Some(Hotspot::Button(Button::Start)));
    rig.keys(&[KeyCode::BackTab; 4]);
    assert_eq!(rig.app.focused(), Some(Hotspot::Button(Button::Coach)));
    rig.keys(&[KeyCode::BackTab; 3]);
    rig.keys(&[KeyCode::Enter]);
    assert!(rig.app.is_paused());
    rig.keys(&[KeyCode::Enter, KeyCode::BackTab, KeyCode::BackTab]);
    rig.keys(&[KeyCode::Enter]);
    assert!(rig.exited);
}

#[test]
fn undo_brings_back_the_game_that_start_or_reset_replaced() {
    let mut rig = Rig::new(TWO_STEPS);
    rig.keys(&[KeyCode::Down]);
    let played = rig.board();
    rig.letters("s");
    let first = rig.board();
    rig.keys(&[KeyCode::Enter]);
    assert_ne!(rig.board(), first);
    rig.click(Hotspot::Button(Button::Reset));
    assert_eq!(rig.board(), "1,2,3/4,5,6/7,8,0");
    rig.letters("uuu");
    assert_eq!((rig.board(), rig.app.state.game.moves().len()), (played, 1));

    rig.letters("r");
    rig.keys(&[KeyCode::Down]);
    rig.letters("uu");
    assert_eq!(
        rig.board(),
        "1,2,3/4,5,6/7,8,0",
        "after a move, only the list has the old game"
    );
}

#[test]
fn enter_makes_the_hinted_move_and_never_puts_a_game_away() {
    let mut rig = Rig::new(TWO_STEPS);
    rig.keys(&[KeyCode::Down]);
    rig.letters("h\n\n");
    assert!(rig.screen().contains("Moves 2") && rig.screen().contains("H then Enter"));
    rig.letters("h\n");
    assert_eq!(rig.board(), "1,2,3/4,5,6/7,0,8");

    let mut rig = Rig::counting(Metric::Moves, TWO_STEPS, None, None);
    rig.keys(&[KeyCode::Tab]);
    rig.letters("h\n");
    assert!(rig.screen().contains("Solved in 1 move (2 steps)"));
}

#[test]
fn enter_during_the_search_for_a_hint_waits_for_it() {
    let mut rig = Rig::new(TWO_STEPS);
    let requests =
        [KeyCode::Char('h'), KeyCode::Enter].map(|it| rig.app.handle(&Event::Key(it.into())));
    assert_eq!(
        (requests, rig.app.due()),
        ([Some(Request::Do(Action::Hint)), None], None)
    );
    rig.act(Action::Hint);
    assert_eq!(
        [rig.app.due(), rig.app.due()],
        [Some(Action::Push(Pos::new(3, 2))), None]
    );
}

#[test]
fn start_keeps_the_depth_and_the_solution_plays_until_a_key() {
    let mut rig = Rig::with("load 2 1 3/4 5 6/7 8 0", Some(5), None);
    rig.letters("sp");
    assert_eq!(rig.app.due(), None, "it waits between moves");
    rig.letters("r");
    rig.app.tick(Duration::from_secs(1));
    assert_eq!((rig.app.due(), rig.app.state.game.steps()), (None, 1));

    rig.letters("p");
    for second in 2..10 {
        rig.app.tick(Duration::from_secs(second));
        rig.app.due().into_iter().for_each(|action| rig.act(action));
    }
    assert!(rig.screen().contains("Solved in 5 moves"));
}

#[test]
fn under_moves_hints_clicks_the_solution_and_the_coach_go_by_whole_pushes() {
    let mut rig = Rig::counting(Metric::Moves, TWO_STEPS, None, None);
    rig.letters("h");
    let screen = rig.screen();
    assert!(screen.contains("8←") && screen.contains("Slide 8 left with 2 tiles: 1 move to go."));
    rig.click(cell(1, 1));
    assert!(rig.screen().contains("Moves 1   Steps 2"));
    rig.letters("p");
    assert!(rig.screen().contains("Moves 2   Steps 4") && rig.screen().contains("1 move to go"));
    rig.letters("x");
    rig.keys(&[KeyCode::Left, KeyCode::Left]);
    assert!(rig.screen().contains("4 moves; 1 would do."));
    rig.letters("cc");
    let screen = rig.screen();
    assert!(
        screen.contains("move 3, 7 left; better: 8 left with 2 tiles"),
        "{screen}"
    );
}
