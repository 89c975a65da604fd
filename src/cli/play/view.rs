//! Drawing the screen.

use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};
use slide::{Direction, Pos};

use super::app::{App, Dialog};
use super::layout::{Arrangement, Button, Hotspot};
use crate::cli::wording::{counted, hours_minutes_seconds, in_words, score};

/// A face and the ink on it. Both are fixed, so they read on light and dark backgrounds alike.
#[derive(Clone, Copy)]
struct Paint(Color, Color);

const AWAY: Paint = Paint(Color::Indexed(25), Color::Indexed(231));
const HOME: Paint = Paint(Color::Indexed(29), Color::Indexed(231));
const HINTED: Paint = Paint(Color::Indexed(214), Color::Indexed(16));
const BUTTON: Paint = Paint(Color::Indexed(240), Color::Indexed(231));

const KEYS: [(&str, &str); 10] = [
    ("Arrows", "slide a tile that way"),
    ("Click", "slide a tile beside the blank"),
    ("Drag", "push a line of tiles"),
    ("S R H U E", "Start, Reset, Hint, Undo, Exit"),
    ("P", "play the solution; any key stops"),
    ("Tab", "next tile or button"),
    ("Shift-Tab", "previous tile or button"),
    ("Space", "press the one with the focus"),
    ("Enter", "the same, or else Start"),
    ("Esc", "Exit"),
];

pub fn draw(frame: &mut Frame, app: &mut App) {
    let size = app.scene.board.size();
    let layout = Arrangement::new(frame.area(), size);
    app.layout = layout.ok();
    let layout = match layout {
        Ok(layout) => layout,
        Err((columns, rows)) => {
            let Rect { width, height, .. } = frame.area();
            let text = format!(
                "A {size} board needs a window of {columns} columns and {rows} rows. \
                 This one has {width} and {height}. Esc exits."
            );
            return frame
                .render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area());
        }
    };

    let title = Line::from_iter(["S L I D E".bold(), format!("  {size}").into()]);
    frame.render_widget(title.centered(), layout.title);
    let [hours, minutes, seconds] = hours_minutes_seconds(app.clock());
    let (moves, steps) = (app.scene.moves, app.scene.steps);
    let status = format!("Moves {moves}   Steps {steps}   Time {hours}:{minutes:02}:{seconds:02}");
    frame.render_widget(Line::from(status).centered(), layout.score);
    for spot in layout.spots() {
        let is_focused = app.focused() == Some(spot);
        match spot {
            Hotspot::Cell(cell) => tile(frame, app, cell, is_focused, layout.rect(spot)),
            Hotspot::Button(which) => {
                frame.render_widget(button(app, which, is_focused), layout.rect(spot))
            }
        }
    }
    let message = match &app.message {
        Some(message) => Line::from(message.as_str()),
        None => Line::from("Click a tile or use the arrows. ? lists the keys."),
    };
    frame.render_widget(message.centered(), layout.message);
    if let Some(dialog) = app.dialog {
        self::dialog(frame, app, dialog, layout.grid);
    }
}

fn face(app: &App, Paint(face, ink): Paint) -> Style {
    if app.colour {
        Style::new().bg(face).fg(ink)
    } else {
        Style::new().reversed()
    }
}

fn tile(frame: &mut Frame, app: &App, cell: Pos, is_focused: bool, rect: Rect) {
    let number = app.scene.board[cell];
    if number == 0 {
        return;
    }
    let hint = app.hint.filter(|&(hinted, _)| hinted == cell);
    let is_home = number == app.scene.goal[cell];
    let paint = match hint {
        Some(_) => HINTED,
        None if is_home => HOME,
        None => AWAY,
    };
    // Without colour, a tile that is home is an outline and any other is solid.
    let is_solid = app.colour || !is_home;
    let style = if is_solid {
        face(app, paint)
    } else {
        Style::new()
    };

    // A face has a middle line for its number. Where that leaves no line for the gap, half blocks
    // above and below make one.
    let is_flush = rect.height % 2 == 1;
    let rect = Rect {
        height: rect.height - u16::from(!is_flush),
        ..rect
    };
    let line = |y: u16| Rect::new(rect.x, rect.y + y, rect.width, 1);
    if rect.height > 1 && !is_solid {
        frame.render_widget(Block::bordered().border_type(BorderType::Rounded), rect);
    } else if rect.height > 1 && is_flush {
        let edge = if app.colour {
            Style::new().fg(paint.0)
        } else {
            Style::new()
        };
        let half = |block: &str| Span::styled(block.repeat(rect.width.into()), edge);
        frame.render_widget(half("▄"), line(0));
        frame.render_widget(half("▀"), line(rect.height - 1));
        frame.render_widget(Block::new().style(style), rect.inner(Margin::new(0, 1)));
    } else {
        frame.render_widget(Block::new().style(style), rect);
    }

    let (before, after) = match (hint, is_focused) {
        (Some((_, direction)), true) => ("[", arrow(direction)),
        (Some((_, direction)), false) => (" ", arrow(direction)),
        (None, true) => ("[", "]"),
        (None, false) => (" ", " "),
    };
    let label = Span::styled(format!("{before}{number}{after}"), style.bold());
    let width = label.width() as u16;
    let x = rect.x + (rect.width - width).div_ceil(2);
    frame.render_widget(
        label,
        Rect {
            x,
            width,
            ..line((rect.height - 1) / 2)
        },
    );
}

fn arrow(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "←",
        Direction::Right => "→",
        Direction::Up => "↑",
        Direction::Down => "↓",
    }
}

fn button(app: &App, button: Button, is_focused: bool) -> Line<'static> {
    let (key, rest) = button.label().split_at(1);
    let (before, after) = if is_focused { ("[", "]") } else { (" ", " ") };
    let label = Line::from_iter([before.into(), key.underlined(), rest.into(), after.into()]);
    label.centered().style(face(app, BUTTON))
}

fn dialog(frame: &mut Frame, app: &App, dialog: Dialog, over: Rect) {
    let (title, text): (_, Text) = match dialog {
        Dialog::Keys => {
            let line =
                |(key, meaning)| Line::from_iter([format!("{key:11}").bold(), Span::raw(meaning)]);
            (" Keys ", KEYS.into_iter().map(line).collect())
        }
        Dialog::Won { after, shortest } => {
            let shortest = shortest.map_or(String::new(), |steps| match steps == app.scene.steps {
                true => "No solution is shorter.".to_owned(),
                false => format!("The shortest solution is {}.", counted(steps, "step")),
            });
            let lines = [
                format!("Solved in {},", score(app.scene.moves, app.scene.steps)),
                format!("after {}.", in_words(after)),
                shortest,
                String::new(),
                "Enter deals another. Esc closes this.".to_owned(),
            ];
            (" Congratulations! ", Text::from_iter(lines).centered())
        }
    };
    let (width, height) = (text.width() as u16 + 6, text.height() as u16 + 4);
    let middle = over.y + over.height / 2;
    let column = frame
        .area()
        .centered_horizontally(Constraint::Length(width));
    let rect = Rect {
        y: middle.saturating_sub(height / 2),
        height,
        ..column
    }
    .clamp(frame.area());
    let block = Block::bordered()
        .border_type(BorderType::Double)
        .title(title.bold().into_centered_line())
        .padding(Padding::proportional(1));
    frame.render_widget(Clear, rect);
    frame.render_widget(Paragraph::new(text).block(block), rect);
}
