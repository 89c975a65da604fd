//! Drawing the screen: the board, the buttons and the lines of text.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Wrap};
use slide::{Direction, Pos};

use super::app::{App, PresentStage};
use super::boxes;
use super::dialog::Dialog;
use super::layout::{Button, Hotspot, Layout};
use super::palette::{AWAY, BUTTON, HINTED, HOME, IN_STAGE, Paint, Palette};
use super::picture::Picture;
use crate::cli::wording::{self, on_the_clock};

pub fn draw(frame: &mut Frame, app: &mut App) {
    let size = app.board().size();
    let layout = Layout::new(
        frame.area(),
        size,
        app.visible_picture().map(Picture::aspect),
    );
    (app.layout, app.window) = (layout.ok(), frame.area());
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

    if let Some(picture) = &mut app.picture {
        picture.fit(layout.grid.width.into(), 2 * u32::from(layout.grid.height));
    }

    let method = app.method.map_or(String::new(), |it| format!(", by {it}"));
    let (metric, stage) = (format!("in {}{method}", app.state.metric), app.stage());
    let title = Line::from_iter(["S L I D E".bold(), format!("  {size} {metric}").into()]);
    frame.render_widget(title.centered(), layout.title);
    let (moves, steps) = (app.state.game.moves().len(), app.state.game.steps());
    let time = on_the_clock(app.clock());
    let mut counters = format!("Moves {moves}   Steps {steps}   Time {time}");
    if layout.title.is_empty() {
        counters += &format!("   ({metric})");
    }
    frame.render_widget(Line::from(counters).centered(), layout.counters);
    for spot in layout.spots() {
        match spot {
            Hotspot::Cell(_) if app.is_paused() => {}
            Hotspot::Cell(cell) => {
                let is_in_stage = stage.iter().any(|it| it.tiles.contains(&app.board()[cell]));
                tile(frame, app, (cell, is_in_stage), layout.rect(spot));
            }
            Hotspot::Button(which) => frame.render_widget(button(app, which), layout.rect(spot)),
        }
    }
    message(frame, app, stage, layout.message);
    app.controls = boxes::draw(frame, app, layout.grid);
}

fn button(app: &App, button: Button) -> Line<'static> {
    let [head, key, tail] = button.label();
    let is_focused = app.focused() == Some(Hotspot::Button(button));
    let (before, after) = if is_focused { ("[", "]") } else { (" ", " ") };
    let label = Line::from_iter([
        before.into(),
        head.into(),
        key.underlined(),
        tail.into(),
        after.into(),
    ]);
    label.centered().style(app.palette.style(BUTTON))
}

/// A text too long for its line goes on below it, or else takes the place of the line above.
fn message(frame: &mut Frame, app: &App, stage: Option<PresentStage>, line: Rect) {
    let text = match (&app.dialog, &app.message, app.folder.notices.front()) {
        (Some(Dialog::Lesson(lesson)), ..) => Line::from(lesson.text.as_str()),
        (Some(Dialog::WholePicture), ..) => "The whole picture. Any key goes back.".into(),
        (_, Some(message), _) => message.as_str().into(),
        (.., Some(notice)) => notice.as_str().bold().into(),
        _ if !app.state.game.is_solvable() => "No moves lead from this board to the goal.".into(),
        _ if let Some(PresentStage {
            number,
            count,
            tiles,
        }) = stage =>
        {
            let tiles = wording::tiles(&tiles);
            format!("Stage {number} of {count}: place {tiles}. H hints, . steps.").into()
        }
        _ if app.visible_picture().is_some() => {
            "M numbers, V whole picture. ? lists the keys.".into()
        }
        _ => "Click a tile or use the arrows. ? lists the keys.".into(),
    };
    let height = (text.width() as u16).div_ceil(line.width).clamp(1, 2);
    let rect = Rect { height, ..line }.clamp(frame.area());
    if height > 1 {
        frame.render_widget(Clear, rect);
    }
    frame.render_widget(
        Paragraph::new(text).centered().wrap(Wrap { trim: true }),
        rect,
    );
}

/// Draws one tile: a plain face, or its piece of the picture.
fn tile(frame: &mut Frame, app: &App, (cell, is_in_stage): (Pos, bool), rect: Rect) {
    let (number, goal) = (app.board()[cell], app.state.game.goal());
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
        None if is_in_stage => IN_STAGE,
        None => AWAY,
    };
    let (rect, style) = match (app.visible_picture(), goal.find(number)) {
        (Some(picture), Some(home)) => {
            // The piece that the blank stands for completes the picture.
            let is_whole = app.board() == goal;
            if number != 0 || is_whole {
                piece(frame, picture, app.palette, home, rect, !is_whole);
            }
            let has_numbers =
                app.shows_numbers && !matches!(app.dialog, Some(Dialog::WholePicture));
            if number == 0 || !(has_numbers || is_focused || is_in_stage || hint.is_some()) {
                return;
            }
            (rect, app.palette.style(paint))
        }
        _ if number == 0 => return,
        _ => plain(frame, app, paint, is_home, rect),
    };

    let (before, after) = match (hint, is_focused) {
        (Some((_, direction)), true) => ("[", arrow(direction)),
        (Some((_, direction)), false) => (" ", arrow(direction)),
        (None, true) => ("[", "]"),
        (None, false) if is_in_stage => ("*", "*"),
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
fn piece(
    frame: &mut Frame,
    picture: &Picture,
    palette: Palette,
    home: Pos,
    rect: Rect,
    has_seams: bool,
) {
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
            palette.nearest(picture.pixel(left + x, 2 * top + y, has_seams && is_last))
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
    let is_solid = app.palette.has_colour() || !is_home;
    let style = if is_solid {
        app.palette.style(paint)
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
        let edge = if app.palette.has_colour() {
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
