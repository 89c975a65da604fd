//! Drawing the dialogs: what each says, and the box that it stands in.

use std::ops::Range;
use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear};
use slide::solver::Stage;
use slide::{Goal, Metric, Review};

use super::app::App;
use super::dialog::{Control, Dialog, GameList, Menu, Setting};
use super::palette::BUTTON;
use super::storage::{Category, SavedGame, Score};
use crate::cli::wording::{self, counted, in_words, length, moves_and_steps, on_the_clock, unit};

/// One line of a box: its pieces, and what a click on each does. It is centred.
type Pieces = Vec<(Span<'static>, Option<Control>)>;

const KEYS: [(&str, &str); 17] = [
    ("Arrows", "slide a tile that way"),
    ("Click", "slide a tile beside the blank"),
    ("Drag", "push a line of tiles"),
    ("S R H U E", "Start, Reset, Hint, Undo, Exit"),
    ("N A D", "new-game menu, pause, redo"),
    ("L", "resume or delete a saved game"),
    ("B", "best times and other scores"),
    ("C", "after a win, the next mistake"),
    ("M V", "a picture's numbers, all of it"),
    ("P", "play the solution; any key stops"),
    (". ,", "make its next step, take it back"),
    ("T", "learn by rows, by fringe, or not"),
    ("Tab", "next tile or button"),
    ("Shift-Tab", "previous tile or button"),
    ("Space", "press the one with the focus"),
    ("Enter", "the same, or make a hint's move"),
    ("Esc", "Exit"),
];

/// Draws the open dialog, if it has a box. Returns what can be clicked in it.
pub fn draw(frame: &mut Frame, app: &App, over: Rect) -> Vec<(Rect, Control)> {
    let (title, lines) = match &app.dialog {
        None | Some(Dialog::WholePicture | Dialog::Lesson(_)) => return Vec::new(),
        Some(Dialog::Keys) => {
            let line = |(key, meaning)| {
                let meaning = match (key, app.state.metric) {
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
        Some(Dialog::Won { after, remark }) => (" Congratulations! ", won(app, *after, remark)),
        Some(Dialog::Paused) => (" Paused ", vec![text("Any key goes on.")]),
        Some(Dialog::Menu(choices)) => (" New game ", menu(app, choices)),
        Some(Dialog::SavedGames(list)) => (" Resume your saved game? ", saved_games(app, list)),
        Some(Dialog::Scores) => (" Scores, and means of the latest ten ", scores(app)),
    };
    boxed(frame, title, lines, over)
}

fn text(words: impl Into<Span<'static>>) -> Pieces {
    vec![(words.into(), None)]
}

/// Text that does what a key does when it is clicked.
fn link(words: &'static str, key: char) -> Pieces {
    vec![(words.into(), Some(Control::Key(KeyCode::Char(key))))]
}

/// A line of buttons, each with its key.
fn buttons(app: &App, labels: &[(&str, KeyCode)]) -> Pieces {
    let button = |&(label, key): &(&str, KeyCode)| {
        // A Mac would call it Return.
        let name = match key {
            KeyCode::Enter => "Enter".to_owned(),
            _ => key.to_string(),
        };
        let face = Span::styled(format!(" {label} ({name}) "), app.palette.style(BUTTON));
        [(" ".into(), None), (face, Some(Control::Key(key)))]
    };
    labels.iter().flat_map(button).skip(1).collect()
}

fn won(app: &App, after: Duration, remark: &str) -> Vec<Pieces> {
    let game = &app.state.game;
    let mut lines = vec![
        text(format!(
            "Solved in {},",
            moves_and_steps(game.moves().len(), game.steps())
        )),
        text(format!("after {}.", in_words(after))),
        text(
            app.review
                .as_deref()
                .map_or("Reviewing...".into(), verdict)
                .bold(),
        ),
        Vec::new(),
    ];
    if app.review.is_some() {
        lines.extend(splits(&app.splits, app.window.width));
    }
    lines.extend((!remark.is_empty()).then(|| text(remark.to_owned())));
    if let Some(score) = app.scores.get(&Category::of(&app.state)) {
        lines.extend([score_heading(), score_row(score)]);
    }
    lines.push(Vec::new());
    if app
        .review
        .as_ref()
        .is_some_and(|review| !review.mistakes.is_empty())
    {
        lines.push(link("C walks through your mistakes.", 'c'));
    }
    lines.push(text("Enter deals another. Esc closes this."));
    lines
}

/// Each stage's split above its par, with as many stages to a line as the window has room for.
fn splits(stages: &[Stage], columns: u16) -> Vec<Pieces> {
    const NAMES: [&str; 3] = ["Stage", "Split", "Par"];
    let column = |(number, stage): (usize, &Stage)| {
        [
            number.to_string(),
            stage.length.to_string(),
            wording::par(stage),
        ]
    };
    let cells = Vec::from_iter((1..).zip(stages).map(column));
    let width = 1 + cells.iter().flatten().map(String::len).fold(3, usize::max);
    // The names, the border and its margins take 11 columns.
    let room = (usize::from(columns).saturating_sub(11) / width).clamp(1, cells.len().max(1));
    let mut lines = Vec::new();
    for cells in cells.chunks(room) {
        for (row, name) in NAMES.into_iter().enumerate() {
            let numbers = String::from_iter(cells.iter().map(|it| format!("{:>width$}", it[row])));
            let line = format!("{name:5}{numbers:0$}", room * width);
            lines.push(if row == 0 {
                text(line.bold())
            } else {
                text(line)
            });
        }
        lines.push(Vec::new());
    }
    lines
}

/// How good the play was, in one line.
fn verdict(review: &Review) -> String {
    let made = length(review.metric, review.steps, review.moves);
    match (review.wasted(), review.exact) {
        (0, true) => "No solution is shorter.".into(),
        (0, false) => "No shorter solution was found.".into(),
        _ => format!(
            "{}; {} would do.",
            counted(made, unit(review.metric)),
            review.distance
        ),
    }
}

fn menu(app: &App, menu: &Menu) -> Vec<Pieces> {
    let line = |setting| {
        let (name, value) = menu.describe(setting);
        let value = match setting == menu.selected {
            true => format!("{:^15}", format!("[{value}]")).bold(),
            false => format!("{value:^15}").into(),
        };
        let press = |key| Some(Control::Setting(setting, key));
        vec![
            (format!("{name:12}").into(), None),
            (" < ".bold(), press(KeyCode::Left)),
            (value, press(KeyCode::Right)),
            (" > ".bold(), press(KeyCode::Right)),
        ]
    };
    let mut lines: Vec<_> = Setting::ALL.map(line).into();
    lines.extend([
        Vec::new(),
        buttons(app, &[("Deal", KeyCode::Enter), ("Cancel", KeyCode::Esc)]),
        Vec::new(),
        text("Arrows choose. 2 to 9 make a square."),
        link("L lists your saved games.", 'l'),
    ]);
    lines
}

fn saved_games(app: &App, list: &GameList) -> Vec<Pieces> {
    let columns = |[mark, size, goal, metric, moves, time]: [&str; 6]| {
        format!("{mark:2}{size:6} {goal:6} {metric:6} {moves:>6} {time:>9}")
    };
    let row = |index: usize| {
        let SavedGame { state, is_in_use } = &list.games[index];
        let line = Span::from(columns([
            if index == list.selected { ">" } else { "" },
            &state.game.board().size().to_string(),
            &goal_name(Some(&state.goal())),
            &state.metric.to_string(),
            &state.game.moves().len().to_string(),
            &if *is_in_use {
                "in use".into()
            } else {
                on_the_clock(state.elapsed)
            },
        ]));
        let line = if index == list.selected {
            line.bold()
        } else {
            line
        };
        vec![(line, Some(Control::Game(index)))]
    };
    // The rest of the box, and the message below it, take 12 lines.
    let (count, room) = (list.games.len(), app.window.height.saturating_sub(12));
    let mut lines = vec![text(
        columns(["", "Size", "Goal", "Metric", "Moves", "Time"]).bold(),
    )];
    let shown = page(list.selected, count, room);
    lines.extend(shown.clone().map(row));
    if list.is_confirming {
        lines.extend([
            // The empty lines also move the buttons, so that a double click deletes nothing.
            Vec::new(),
            text("Delete this game for good?".bold()),
            Vec::new(),
            buttons(
                app,
                &[("Delete", KeyCode::Char('Y')), ("Keep", KeyCode::Esc)],
            ),
        ]);
        return lines;
    }
    let turn = |label: &'static str, to: usize| (label.bold(), Some(Control::Game(to)));
    let position = vec![
        turn(" < ", shown.start.saturating_sub(1)),
        (format!("{} of {count}", list.selected + 1).into(), None),
        turn(" > ", shown.end),
    ];
    lines.extend([
        if shown.len() < count {
            position
        } else {
            Vec::new()
        },
        buttons(
            app,
            &[
                ("Resume", KeyCode::Enter),
                ("Delete", KeyCode::Char('D')),
                ("Close", KeyCode::Esc),
            ],
        ),
    ]);
    lines
}

/// As many scores as the window has room for, with this game's among them.
fn scores(app: &App) -> Vec<Pieces> {
    let (all, own) = (&app.scores.all, Category::of(&app.state));
    if all.is_empty() {
        return vec![
            text("None yet. Win a fully mixed game"),
            text("without hints to set one."),
        ];
    }
    let own = all.iter().position(|it| it.category == own).unwrap_or(0);
    let shown = &all[page(own, all.len(), app.window.height.saturating_sub(3))];
    let rows = shown.iter().map(score_row);
    [score_heading()].into_iter().chain(rows).collect()
}

/// Of `count` rows in pages of `room`, those on the page that has the `wanted` one.
fn page(wanted: usize, count: usize, room: u16) -> Range<usize> {
    let room = usize::from(room.max(1));
    let start = wanted - wanted % room;
    start..count.min(start + room)
}

fn score_heading() -> Pieces {
    text("Size  Goal      Best    Mean     Fewest   Mean".bold())
}

fn score_row(score: &Score) -> Pieces {
    let tenths = |time: Duration| {
        let (seconds, tenths) = (time.as_secs(), time.subsec_millis() / 100);
        format!("{}:{:02}.{tenths}", seconds / 60, seconds % 60)
    };
    let Category { size, goal, metric } = &score.category;
    let (size, goal) = (size.to_string(), goal_name(goal.as_ref()));
    let (mean_time, mean_length) = score.means();
    let [best_time, mean_time] = [score.best_time, mean_time].map(tenths);
    let fewest = counted(score.best_length as usize, unit(*metric));
    text(format!(
        "{size:5} {goal:6} {best_time:>7} {mean_time:>7} {fewest:>10} {mean_length:>6.1}"
    ))
}

fn goal_name(goal: Option<&Goal>) -> String {
    match goal {
        Some(Goal::Board(_)) => "custom".into(),
        Some(named) => named.to_string(),
        None => "any".into(),
    }
}

/// Draws a box of lines at the middle of `over`. Returns what can be clicked in it.
fn boxed(
    frame: &mut Frame,
    title: &str,
    mut lines: Vec<Pieces>,
    over: Rect,
) -> Vec<(Rect, Control)> {
    let window = frame.area();
    let width = |line: &Pieces| {
        line.iter()
            .map(|(span, _)| span.width() as u16)
            .sum::<u16>()
    };
    lines.insert(0, Vec::new());
    lines.push(Vec::new());
    // In a low window the empty lines go, and then the border.
    if lines.len() as u16 + 2 > window.height {
        lines.retain(|line| width(line) > 0);
    }
    let height = lines.len() as u16 + 2;
    let widest = lines.iter().map(width).fold(title.len() as u16, u16::max);
    let column = window.centered_horizontally(Constraint::Length(widest + 6));
    let y = (over.y + over.height / 2).saturating_sub(height / 2);
    let rect = Rect {
        y,
        height,
        ..column
    }
    .clamp(window);
    let block = Block::bordered()
        .border_type(BorderType::Double)
        .title(Line::from(title).bold().centered());
    frame.render_widget(Clear, rect);
    let inside = if height > window.height {
        rect
    } else {
        block.inner(rect)
    };
    if inside != rect {
        frame.render_widget(block, rect);
    }

    let mut controls = Vec::new();
    for (line, row) in lines.into_iter().zip(inside.rows()) {
        let mut x = row.x + row.width.saturating_sub(width(&line)) / 2;
        for (span, control) in line {
            let place = Rect {
                x,
                width: span.width() as u16,
                ..row
            }
            .intersection(row);
            x += span.width() as u16;
            controls.extend(control.map(|control| (place, control)));
            frame.render_widget(span, place);
        }
    }
    controls
}
