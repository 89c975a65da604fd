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
pub enum Hotspot {
    Cell(Pos),
    Button(Button),
}

/// The title, the score, the buttons and the message.
const TEXT_LINES: u16 = 4;
const BUTTONS_WIDTH: u16 = (Button::WIDTH + 1) * Button::ALL.len() as u16 - 1;

#[derive(Clone, Copy)]
pub struct Arrangement {
    size: Size,
    pub title: Rect,
    pub score: Rect,
    pub grid: Rect,
    buttons: Rect,
    pub message: Rect,
    tile: Shape,
}

/// The room that one tile takes.
#[derive(Clone, Copy)]
struct Shape {
    width: u16,
    /// The columns before the next tile.
    gap: u16,
    /// It includes the line before the next tile, if there is one.
    height: u16,
}

impl Arrangement {
    /// The roomiest layout that fits, or the columns and rows that the smallest needs.
    pub fn new(window: Rect, size: Size) -> Result<Self, (u16, u16)> {
        let (rows, cols) = (size.rows() as u16, size.cols() as u16);
        let digits = (size.cells() - 1).ilog10() as u16 + 1;
        // Each has room for a mark on both sides of the number.
        let shapes = [
            (5, 2, 6),
            (4, 2, 5),
            (3, 2, 4),
            (2, 2, 3),
            (1, 2, 2),
            (1, 1, 2),
            (1, 1, 1),
        ]
        .map(|(padding, gap, height)| Shape {
            width: digits + 2 * padding,
            gap,
            height,
        });
        let grid_width = |tile: Shape| (tile.width + tile.gap) * cols - tile.gap;
        let need = |tile: Shape| {
            (
                grid_width(tile).max(BUTTONS_WIDTH),
                tile.height * rows + TEXT_LINES,
            )
        };
        let fits = |&tile: &Shape| {
            // Large tiles are taken only where they leave some air.
            let ((width, height), air) = (need(tile), if tile.height > 3 { 3 } else { 0 });
            width <= window.width && height + air <= window.height
        };
        let [.., smallest] = shapes;
        let tile = shapes.into_iter().find(fits).ok_or(need(smallest))?;

        let spare = window.height - need(tile).1;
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
            grid: band(
                grid_width(tile),
                tile.height * rows,
                gap * (tile.height % 2),
            ),
            buttons: band(BUTTONS_WIDTH, 1, gap),
            message: band(window.width, 1, 0),
            tile,
        })
    }

    pub fn rect(&self, spot: Hotspot) -> Rect {
        match spot {
            Hotspot::Cell(Pos { row, col }) => {
                let Shape { width, gap, height } = self.tile;
                let (x, y) = ((col as u16 - 1) * (width + gap), (row as u16 - 1) * height);
                Rect::new(self.grid.x + x, self.grid.y + y, width, height)
            }
            Hotspot::Button(button) => {
                let x = self.buttons.x + button as u16 * (Button::WIDTH + 1);
                Rect::new(x, self.buttons.y, Button::WIDTH, 1)
            }
        }
    }

    /// Every spot, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Hotspot> + use<> {
        let cells = self.size.positions().map(Hotspot::Cell);
        cells.chain(Button::ALL.map(Hotspot::Button))
    }

    pub fn spot_at(&self, position: Position) -> Option<Hotspot> {
        self.spots()
            .find(|&spot| self.rect(spot).contains(position))
    }
}
