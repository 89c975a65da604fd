//! The measures and colours that every picture of a board has.

use std::fmt;

use crate::puzzle::{Board, GoalSet, Pos, Size, Tile};

/// In the picture's own units: from one tile to the next, round them all, and round each.
pub const PITCH: usize = 100;
pub const MARGIN: usize = 8;
pub const GAP: usize = 4;
pub const TILE_RADIUS: usize = 10;

pub const INK: Colour = Colour([0x14, 0x20, 0x2b]);
pub const FRAME: Colour = Colour([0x37, 0x47, 0x4f]);
/// They differ in lightness too, so a print in grey tells them apart.
const PLAIN: Colour = Colour([0xfd, 0xf6, 0xe3]);
const HOME: Colour = Colour([0x5f, 0xbf, 0x85]);

/// Red, green and blue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// How large the picture of a board is.
pub struct Measures {
    /// Its width and height, in its own units and in pixels.
    pub units: [usize; 2],
    pub pixels: [usize; 2],
    /// The size of the numbers' font, in units. Digits are about 0.72 of that high.
    pub font: usize,
}

impl Measures {
    pub fn of(size: Size) -> Self {
        let units = [size.cols(), size.rows()].map(|cells| cells * PITCH + 2 * MARGIN);
        // Small boards are not blown up, and large ones keep their numbers legible.
        let per_tile = (400 / size.cols().max(size.rows())).clamp(36, 80);
        Self {
            units,
            pixels: units.map(|units| units * per_tile / PITCH),
            font: (112 / (size.cells() - 1).to_string().len()).min(47),
        }
    }
}

/// How the tiles are coloured.
#[derive(Clone, Debug)]
pub struct Palette(Scheme);

#[derive(Clone, Debug)]
enum Scheme {
    Plain,
    Home(Board),
    /// With the number of its colours.
    Colouring(GoalSet, usize),
}

impl Palette {
    /// All tiles alike, which gives nothing of a solution away.
    pub fn plain() -> Self {
        Self(Scheme::Plain)
    }

    /// The tiles that stand where they do in `goal` stand out.
    pub fn home(goal: &Board) -> Self {
        Self(Scheme::Home(goal.clone()))
    }

    /// Each tile has its colour in a target.
    pub fn colouring(target: GoalSet) -> Self {
        let colours = target.goal().cells().iter().map(|&it| target.colour(it));
        let count = colours.max().unwrap_or(0);
        Self(Scheme::Colouring(target, count))
    }

    pub(super) fn fill(&self, tile: Tile, cell: Pos) -> Colour {
        match &self.0 {
            Scheme::Home(goal) if goal.find(tile) == Some(cell) => HOME,
            Scheme::Colouring(target, count) if target.goal().find(tile).is_some() => {
                tint(target.colour(tile), *count)
            }
            _ => PLAIN,
        }
    }
}

/// One of `count` colours from 1, spread round the colour wheel. Each is light enough for dark
/// digits, and differs in lightness from the next. 0 is for a tile that may be anywhere.
fn tint(colour: usize, count: usize) -> Colour {
    let Some(number) = colour.checked_sub(1) else {
        return PLAIN;
    };
    let (hue, least) = (360 * number / count, [120, 180][number % 2]);
    Colour([0, 240, 120].map(|offset| {
        let nearness = ((hue + offset) % 360).abs_diff(180).clamp(60, 120) - 60;
        (least + (250 - least) * nearness / 60) as u8
    }))
}
