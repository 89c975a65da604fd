//! Drawing the board, and colouring text, as far as the output can show them.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use slide::Game;

use crate::cli::output;

pub const HOME: Style = AnsiColor::Green.on_default().bold();
pub const MISTAKE: Style = AnsiColor::Red.on_default();
const FAINT: Style = Style::new().dimmed();

/// The terminal, file or pipe that is written to.
#[derive(Clone, Copy)]
pub struct Window {
    pub colour: bool,
    /// Asked before each board, as the window may have been resized.
    pub width: fn() -> Option<usize>,
}

impl Window {
    pub fn of_output() -> Self {
        Self {
            colour: output::has_colour(),
            width: || {
                io::stdout()
                    .is_terminal()
                    .then(output::terminal_width)?
                    .map(usize::from)
            },
        }
    }

    /// The bordered board with row and column numbers. The `#` in its corner makes the column
    /// numbers a comment, so that the whole can be pasted into a board file.
    pub(super) fn board(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        let (board, size) = (game.board(), game.board().size());
        let picture = board.picture_with(|pos, cell| {
            let is_home = board[pos] != 0 && board[pos] == game.goal()[pos];
            if is_home {
                self.paint(HOME, &cell)
            } else {
                cell
            }
        });
        let margin = size.rows().to_string().len() + 1;
        let width = picture.find('\n').unwrap_or(0);
        if let Some(columns) = (self.width)()
            && margin + width > columns
        {
            return writeln!(
                out,
                "The board is too wide: it needs {} columns, and the window has {columns}.",
                margin + width
            );
        }
        let pitch = width / size.cols();
        let numbers: String = (1..=size.cols())
            .map(|col| format!("{col:>0$} ", pitch - 1))
            .collect();
        let heading = format!("{:margin$}{}", "#", numbers.trim_end());
        writeln!(out, "{}", self.paint(FAINT, &heading))?;
        for (index, line) in picture.lines().enumerate() {
            let row = if index % 2 == 1 {
                index.div_ceil(2).to_string()
            } else {
                String::new()
            };
            writeln!(
                out,
                "{} {line}",
                self.paint(FAINT, &format!("{row:>0$}", margin - 1))
            )?;
        }
        Ok(())
    }

    pub(super) fn paint(&self, style: Style, text: &str) -> String {
        match self.colour {
            true => format!("{style}{text}{style:#}"),
            false => text.to_owned(),
        }
    }
}
