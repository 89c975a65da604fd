//! What each dialog says.

use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;
use slide::Metric;

use super::boxes::{Pieces, boxed};
use super::tiles::{BUTTON, face};
use crate::cli::play::app::menu::{Menu, Setting};
use crate::cli::play::app::{App, Control, Dialog, coach};
use crate::cli::play::storage::{Bests, Saved};
use crate::cli::wording::{in_words, moves_and_steps, on_the_clock};

const KEYS: [(&str, &str); 14] = [
    ("Arrows", "slide a tile that way"),
    ("Click", "slide a tile beside the blank"),
    ("Drag", "push a line of tiles"),
    ("S R H U E", "Start, Reset, Hint, Undo, Exit"),
    ("N A D", "new-game menu, pause, redo"),
    ("B", "best times and fewest moves"),
    ("C", "after a win, the next mistake"),
    ("M V", "a picture's numbers, all of it"),
    ("P", "play the solution; any key stops"),
    ("Tab", "next tile or button"),
    ("Shift-Tab", "previous tile or button"),
    ("Space", "press the one with the focus"),
    ("Enter", "the same, or else Start"),
    ("Esc", "Exit"),
];

/// Draws the open dialog, if it has a box. Returns what can be clicked in it.
pub fn draw(frame: &mut Frame, app: &App, over: Rect) -> Vec<(Rect, Control)> {
    let (title, lines) = match &app.dialog {
        None | Some(Dialog::WholePicture | Dialog::Lesson(_)) => return Vec::new(),
        Some(Dialog::Keys) => {
            let line = |(key, meaning)| {
                let meaning = match (key, app.metric) {
                    ("Click", Metric::Moves) => "push a tile towards the blank",
                    _ => meaning,
                };
                vec![
                    (format!("{key:11}").bold(), None),
                    (format!("{meaning:32}").into(), None),
                ]
            };
            (" Keys ", KEYS.map(line).into())
        }
        Some(Dialog::Won { after, record }) => (" Congratulations! ", won(app, *after, record)),
        Some(Dialog::Paused) => (" Paused ", vec![text("Any key goes on.")]),
        Some(Dialog::Menu(choices)) => (" New game ", menu(app, choices)),
        Some(Dialog::Offer(offered)) => (" Resume your saved game? ", offer(app, &offered.1)),
        Some(Dialog::Records) => (
            " Records, and means of the latest ten ",
            records(app, frame.area().height),
        ),
    };
    boxed(frame, title, lines, over)
}

fn text(words: impl Into<Span<'static>>) -> Pieces {
    vec![(words.into(), None)]
}

/// Two buttons, for Enter and for Esc.
fn yes_or_no(app: &App, yes: &str, no: &str) -> Pieces {
    let button = |label: String, key| {
        (
            Span::styled(label, face(app, BUTTON)),
            Some(Control::Key(key)),
        )
    };
    vec![
        button(format!(" {yes} (Enter) "), KeyCode::Enter),
        ("  ".into(), None),
        button(format!(" {no} (Esc) "), KeyCode::Esc),
    ]
}

fn won(app: &App, after: Duration, record: &'static str) -> Vec<Pieces> {
    let game = &app.scene.game;
    let mut lines = vec![
        text(format!(
            "Solved in {},",
            moves_and_steps(game.moves().len(), game.steps())
        )),
        text(format!("after {}.", in_words(after))),
        text(
            app.review
                .as_deref()
                .map_or("Reviewing...".into(), coach::verdict)
                .bold(),
        ),
        Vec::new(),
    ];
    lines.extend((!record.is_empty()).then(|| text(record)));
    if let Some(bests) = app.keeper.records.of(game.board().size()) {
        lines.extend([heading(), row(bests)]);
    }
    lines.push(Vec::new());
    if app
        .review
        .as_ref()
        .is_some_and(|review| !review.mistakes.is_empty())
    {
        lines.push(vec![(
            "C walks through your mistakes.".into(),
            Some(Control::Key(KeyCode::Char('c'))),
        )]);
    }
    lines.push(text("Enter deals another. Esc closes this."));
    lines
}

fn menu(app: &App, menu: &Menu) -> Vec<Pieces> {
    let line = |setting| {
        let (name, value) = menu.describe(setting);
        let value = match setting == menu.selected {
            true => format!("{:^15}", format!("[{value}]")).bold(),
            false => format!("{value:^15}").into(),
        };
        let turn = |by| Some(Control::Turn(setting, by));
        vec![
            (format!("{name:12}").into(), None),
            (" < ".bold(), turn(-1)),
            (value, turn(1)),
            (" > ".bold(), turn(1)),
        ]
    };
    let mut lines: Vec<_> = Setting::ALL.map(line).into();
    lines.extend([
        Vec::new(),
        yes_or_no(app, "Deal", "Cancel"),
        Vec::new(),
        text("Arrows choose. 2 to 9 make a square."),
    ]);
    lines
}

fn offer(app: &App, Saved { game, elapsed, .. }: &Saved) -> Vec<Pieces> {
    let made = moves_and_steps(game.moves().len(), game.steps());
    let summary = format!(
        "{}, {made}, {}",
        game.board().size(),
        on_the_clock(*elapsed)
    );
    vec![
        text(summary),
        Vec::new(),
        yes_or_no(app, "Resume", "Not now"),
    ]
}

/// As many sizes as the window has room for, this game's among them.
fn records(app: &App, height: u16) -> Vec<Pieces> {
    let sizes = &app.keeper.records.sizes;
    if sizes.is_empty() {
        return vec![
            text("None yet. Win a fully mixed game"),
            text("without hints to set one."),
        ];
    }
    let room = usize::from(height.saturating_sub(3)).max(1);
    let own = sizes
        .iter()
        .position(|bests| bests.size == app.board().size());
    let shown = sizes
        .iter()
        .skip((own.unwrap_or(0) + 1).saturating_sub(room))
        .take(room);
    [heading()].into_iter().chain(shown.map(row)).collect()
}

fn heading() -> Pieces {
    text("Size  Best time Fewest Mean time Mean moves".bold())
}

fn row(bests: &Bests) -> Pieces {
    let tenths = |time: Duration| {
        let seconds = time.as_secs();
        format!(
            "{}:{:02}.{}",
            seconds / 60,
            seconds % 60,
            time.subsec_millis() / 100
        )
    };
    let (size, (time, moves)) = (bests.size.to_string(), bests.means());
    let (best, fewest, time) = (tenths(bests.best_time), bests.fewest_moves, tenths(time));
    text(format!(
        "{size:5} {best:>9} {fewest:>6} {time:>9} {moves:>10.1}"
    ))
}
