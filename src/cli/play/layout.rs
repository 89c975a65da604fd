//! Where everything is in the window.

use ratatui::layout::{Position, Rect};
use slide::{Pos, Size};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Button {
    Start,
    Reset,
    Hint,
    Undo,
    Exit,
    New,
    Pause,
    Best,
    Redo,
    Coach,
}

impl Button {
    const PER_ROW: usize = 5;
    const WIDTH: u16 = 9;

    /// In reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// Its label in three parts, of which the second is its key.
    pub fn label(self) -> [&'static str; 3] {
        match self {
            Self::Start => ["", "S", "tart"],
            Self::Reset => ["", "R", "eset"],
            Self::Hint => ["", "H", "int"],
            Self::Undo => ["", "U", "ndo"],
            Self::Exit => ["", "E", "xit"],
            Self::New => ["", "N", "ew..."],
            Self::Pause => ["P", "a", "use"],
            Self::Best => ["", "B", "est"],
            Self::Redo => ["Re", "d", "o"],
            Self::Coach => ["", "C", "oach"],
        }
    }
}

/// Something that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotspot {
    Cell(Pos),
    Button(Button),
}

/// The counters, two rows of buttons and the message. The title needs a line to spare.
const TEXT_LINES: u16 = 4;
const BUTTONS_WIDTH: u16 = (Button::WIDTH + 1) * Button::PER_ROW as u16 - 1;

#[derive(Clone, Copy)]
pub struct Layout {
    size: Size,
    pub title: Rect,
    pub counters: Rect,
    pub grid: Rect,
    buttons: [Rect; 2],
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

impl Shape {
    /// The largest tile within `room` that is `ratio` times as many columns wide as it is rows high,
    /// but no narrower than its number needs.
    fn for_picture([columns, rows]: [u16; 2], least_width: u16, ratio: f64) -> Self {
        let height = ((f64::from(columns) / ratio).round() as u16).clamp(1, rows);
        let width = ((f64::from(height) * ratio).round() as u16).clamp(least_width, columns);
        Self {
            width,
            gap: 0,
            height,
        }
    }
}

impl Layout {
    /// The roomiest layout that fits, or the columns and rows that the smallest needs. With
    /// the `aspect` of a picture, the tiles touch and together have that shape.
    pub fn new(window: Rect, size: Size, aspect: Option<f64>) -> Result<Self, (u16, u16)> {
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
            // Large tiles are taken only where they leave a margin.
            let ((width, height), margin) = (need(tile), if tile.height > 3 { 3 } else { 0 });
            width <= window.width && height + margin <= window.height
        };
        let [.., smallest] = shapes;
        let mut tile = shapes.into_iter().find(fits).ok_or(need(smallest))?;
        if let Some(aspect) = aspect {
            let room = [window.width / cols, (window.height - TEXT_LINES) / rows];
            // A half block is about square, and a cell is two of them.
            tile = Shape::for_picture(
                room,
                smallest.width,
                2.0 * aspect * f64::from(rows) / f64::from(cols),
            );
        }

        // Spare lines go to the title, then to gaps, the most needed first.
        let mut spare = window.height - need(tile).1;
        let mut take = |is_wanted: bool| {
            let lines = u16::from(is_wanted).min(spare);
            spare -= lines;
            lines
        };
        let (title, below_grid) = (take(true), take(tile.height % 2 == 1 || aspect.is_some()));
        let (between_buttons, below_counters, below_buttons) = (take(true), take(true), take(true));
        let mut top = window.y + spare / 2;
        let mut band = |width: u16, height: u16, below: u16| {
            let rect = Rect::new(window.x + (window.width - width) / 2, top, width, height);
            top += height + below;
            rect
        };
        Ok(Self {
            size,
            title: band(window.width, title, 0),
            counters: band(window.width, 1, below_counters),
            grid: band(grid_width(tile), tile.height * rows, below_grid),
            buttons: [between_buttons, below_buttons].map(|below| band(BUTTONS_WIDTH, 1, below)),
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
                let per_row = Button::PER_ROW;
                let row = self.buttons[button as usize / per_row];
                let x = row.x + (button as usize % per_row) as u16 * (Button::WIDTH + 1);
                Rect::new(x, row.y, Button::WIDTH, 1)
            }
        }
    }

    /// Every spot, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Hotspot> + use<> {
        let cells = self.size.positions().map(Hotspot::Cell);
        cells.chain(Button::all().map(Hotspot::Button))
    }

    pub fn spot_at(&self, position: Position) -> Option<Hotspot> {
        self.spots()
            .find(|&spot| self.rect(spot).contains(position))
    }
}
