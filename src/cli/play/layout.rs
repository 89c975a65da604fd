//! Where everything is in the window.

use ratatui::layout::{Position, Rect};
use slide::{Pos, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Start,
    Reset,
    Hint,
    Undo,
    Exit,
}

impl Button {
    pub const ALL: [Self; 5] = [Self::Start, Self::Reset, Self::Hint, Self::Undo, Self::Exit];
    const WIDTH: u16 = 9;

    /// Its first letter is its access key.
    pub fn label(self) -> &'static str {
        match self {
            Self::Start => "Start",
            Self::Reset => "Reset",
            Self::Hint => "Hint",
            Self::Undo => "Undo",
            Self::Exit => "Exit",
        }
    }
}

/// Something that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Cell(Pos),
    Button(Button),
}

/// The title, the score, the buttons and the message.
const TEXT_LINES: u16 = 4;
const BUTTONS_WIDTH: u16 = (Button::WIDTH + 1) * Button::ALL.len() as u16 - 1;

#[derive(Clone, Copy)]
pub struct Layout {
    size: Size,
    pub title: Rect,
    pub score: Rect,
    pub grid: Rect,
    buttons: Rect,
    pub message: Rect,
    /// From one tile to the next, across and down.
    pitch: (u16, u16),
}

impl Layout {
    /// The roomiest layout that fits, or the columns and rows that the smallest needs.
    pub fn new(window: Rect, size: Size) -> Result<Self, (u16, u16)> {
        let (rows, cols) = (size.rows() as u16, size.cols() as u16);
        let digits = (size.cells() - 1).ilog10() as u16 + 1;
        // Each has room for a mark on both sides of the number, and for a gap.
        let pitches = [
            (11, 5),
            (9, 4),
            (7, 3),
            (6, 2),
            (digits + 3, 2),
            (digits + 3, 1),
        ]
        .map(|(across, down)| (across.max(digits + 3), down));
        let need = |(across, down): (u16, u16)| {
            (
                (across * cols - 1).max(BUTTONS_WIDTH),
                down * rows + TEXT_LINES,
            )
        };
        let fits = |&pitch: &(u16, u16)| {
            // Large tiles are taken only where they leave some air.
            let (width, height) = need(pitch);
            width <= window.width && height + if pitch.1 > 3 { 3 } else { 0 } <= window.height
        };
        let pitch = pitches
            .into_iter()
            .find(fits)
            .ok_or(need((digits + 3, 1)))?;

        let spare = window.height - need(pitch).1;
        let gap = u16::from(spare >= 3);
        let mut top = window.y + (spare - 3 * gap) / 2;
        let mut band = |width: u16, height: u16, below: u16| {
            let rect = Rect::new(window.x + (window.width - width) / 2, top, width, height);
            top += height + below;
            rect
        };
        Ok(Self {
            size,
            title: band(window.width, 1, 0),
            score: band(window.width, 1, gap),
            grid: band(pitch.0 * cols - 1, pitch.1 * rows, gap),
            buttons: band(BUTTONS_WIDTH, 1, gap),
            message: band(window.width, 1, 0),
            pitch,
        })
    }

    pub fn rect(&self, spot: Spot) -> Rect {
        match spot {
            Spot::Cell(Pos { row, col }) => {
                let (across, down) = self.pitch;
                let (x, y) = ((col as u16 - 1) * across, (row as u16 - 1) * down);
                Rect::new(self.grid.x + x, self.grid.y + y, across - 1, down)
            }
            Spot::Button(button) => {
                let x = self.buttons.x + button as u16 * (Button::WIDTH + 1);
                Rect::new(x, self.buttons.y, Button::WIDTH, 1)
            }
        }
    }

    /// Every spot, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let cells = self.size.positions().map(Spot::Cell);
        cells.chain(Button::ALL.map(Spot::Button))
    }

    pub fn spot_at(&self, position: Position) -> Option<Spot> {
        self.spots()
            .find(|&spot| self.rect(spot).contains(position))
    }
}
