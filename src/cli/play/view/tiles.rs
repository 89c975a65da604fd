//! Drawing one tile: a plain face, or its piece of the picture.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType};
use slide::{Direction, Pos};

use crate::cli::play::app::{App, Dialog};
use crate::cli::play::layout::Hotspot;
use crate::cli::play::picture::Picture;

/// A face and the ink on it. Both are fixed, so they read on light and dark backgrounds alike.
#[derive(Clone, Copy)]
pub struct Paint(Color, Color);

const AWAY: Paint = Paint(Color::Indexed(25), Color::Indexed(231));
const HOME: Paint = Paint(Color::Indexed(29), Color::Indexed(231));
const HINTED: Paint = Paint(Color::Indexed(214), Color::Indexed(16));
pub const BUTTON: Paint = Paint(Color::Indexed(240), Color::Indexed(231));

pub fn face(app: &App, Paint(face, ink): Paint) -> Style {
    if app.has_colour() {
        Style::new().bg(face).fg(ink)
    } else {
        Style::new().reversed()
    }
}

pub fn draw(frame: &mut Frame, app: &App, cell: Pos, rect: Rect) {
    let (number, goal) = (app.board()[cell], app.scene.game.goal());
    let hint = match &app.dialog {
        Some(Dialog::Lesson(lesson)) => lesson.better,
        Some(Dialog::WholePicture) => None,
        _ => app.hint,
    };
    let hint = hint.filter(|&(hinted, _)| hinted == cell);
    let (is_focused, is_home) = (
        app.focused() == Some(Hotspot::Cell(cell)),
        number == goal[cell],
    );
    let paint = match hint {
        Some(_) => HINTED,
        None if is_home => HOME,
        None => AWAY,
    };
    let (rect, style) = match (app.visible_picture(), goal.find(number)) {
        (Some(picture), Some(home)) => {
            // The piece that the blank stands for completes the picture.
            let is_whole = app.board() == goal;
            if number != 0 || is_whole {
                piece(frame, picture, home, rect, !is_whole);
            }
            let has_numbers =
                app.shows_numbers && !matches!(app.dialog, Some(Dialog::WholePicture));
            if number == 0 || !(has_numbers || is_focused || hint.is_some()) {
                return;
            }
            (rect, face(app, paint))
        }
        _ if number == 0 => return,
        _ => plain(frame, app, paint, is_home, rect),
    };

    let (before, after) = match (hint, is_focused) {
        (Some((_, direction)), true) => ("[", arrow(direction)),
        (Some((_, direction)), false) => (" ", arrow(direction)),
        (None, true) => ("[", "]"),
        (None, false) => (" ", " "),
    };
    let label = Span::styled(format!("{before}{number}{after}"), style.bold());
    let width = label.width() as u16;
    let (x, y) = (
        rect.x + (rect.width - width).div_ceil(2),
        rect.y + (rect.height - 1) / 2,
    );
    frame.render_widget(label, Rect::new(x, y, width, 1));
}

/// Draws the part of the picture that lies at `home`, two pixels to a cell.
fn piece(frame: &mut Frame, picture: &Picture, home: Pos, rect: Rect, has_seams: bool) {
    let (left, top) = (
        (home.col as u16 - 1) * rect.width,
        (home.row as u16 - 1) * rect.height,
    );
    // On a small tile, a seam would be most of it.
    let has_seams = has_seams && rect.height >= 3;
    for position in rect.positions() {
        let (x, y) = (position.x - rect.x, position.y - rect.y);
        let [upper, lower] = [2 * y, 2 * y + 1].map(|y| {
            let is_last = x + 1 == rect.width || y + 1 == 2 * rect.height;
            picture.colour(left + x, 2 * top + y, has_seams && is_last)
        });
        frame.buffer_mut()[position]
            .set_symbol("▀")
            .set_fg(upper)
            .set_bg(lower);
    }
}

/// Draws a face of one colour. Returns where it is, and the style of the number on it.
fn plain(frame: &mut Frame, app: &App, paint: Paint, is_home: bool, rect: Rect) -> (Rect, Style) {
    // Without colour, a tile that is home is an outline and any other is solid.
    let is_solid = app.has_colour() || !is_home;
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
        let edge = if app.has_colour() {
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
    (rect, style)
}

fn arrow(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "←",
        Direction::Right => "→",
        Direction::Up => "↑",
        Direction::Down => "↓",
    }
}
