//! A box of centred lines, fitted into the window.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear};

use crate::cli::play::app::Control;

/// One line of a box: its pieces, and what a click on each does. It is centred.
pub type Pieces = Vec<(Span<'static>, Option<Control>)>;

/// Draws it about the middle of `over`. Returns what can be clicked in it.
pub fn boxed(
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
