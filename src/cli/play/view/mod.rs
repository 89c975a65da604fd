//! Drawing the screen.

mod boxes;
mod dialogs;
mod tiles;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Wrap};

use self::tiles::{BUTTON, face};
use super::app::{App, Dialog};
use super::layout::{Arrangement, Button, Hotspot};
use super::picture::Picture;
use crate::cli::wording::on_the_clock;

pub fn draw(frame: &mut Frame, app: &mut App) {
    let size = app.board().size();
    let layout = Arrangement::new(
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

    let title = Line::from_iter(["S L I D E".bold(), format!("  {size}").into()]);
    frame.render_widget(title.centered(), layout.title);
    let (moves, steps) = (app.scene.game.moves().len(), app.scene.game.steps());
    let status = format!(
        "Moves {moves}   Steps {steps}   Time {}",
        on_the_clock(app.clock())
    );
    frame.render_widget(Line::from(status).centered(), layout.score);
    for spot in layout.spots() {
        match spot {
            Hotspot::Cell(_) if app.is_paused() => {}
            Hotspot::Cell(cell) => tiles::draw(frame, app, cell, layout.rect(spot)),
            Hotspot::Button(which) => frame.render_widget(button(app, which), layout.rect(spot)),
        }
    }
    message(frame, app, layout.message);
    app.controls = dialogs::draw(frame, app, layout.grid);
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
    label.centered().style(face(app, BUTTON))
}

/// A text too long for its line goes on below it, or else takes the place of the line above.
fn message(frame: &mut Frame, app: &App, line: Rect) {
    let text = match (&app.dialog, &app.message, app.keeper.folder.notices.front()) {
        (Some(Dialog::Lesson(lesson)), ..) => Line::from(lesson.text.as_str()),
        (Some(Dialog::WholePicture), ..) => "The whole picture. Any key goes back.".into(),
        (_, Some(message), _) => message.as_str().into(),
        (.., Some(notice)) => notice.as_str().bold().into(),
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
