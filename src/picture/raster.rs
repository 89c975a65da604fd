//! A board as pixels. The digits are strokes of our own, so no font of the machine changes them.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use super::style::{Colour, FRAME, GAP, INK, MARGIN, Measures, PITCH, Palette, TILE_RADIUS};
use crate::puzzle::Board;

/// The middle line of each digit, in a box that is 12 wide and 20 high. Each stroke is a start, and
/// then a control point and an end for each of its quadratic curves.
#[rustfmt::skip]
const DIGITS: [&[&[(u8, u8)]]; 10] = [
    &[&[(6, 0), (12, 0), (12, 10), (12, 20), (6, 20), (0, 20), (0, 10), (0, 0), (6, 0)]],
    &[&[(2, 3), (5, 2), (7, 0), (7, 10), (7, 20)], &[(2, 20), (7, 20), (12, 20)]],
    &[&[(0, 4), (1, 0), (6, 0), (11, 0), (11, 5), (11, 8), (7, 12), (3, 16), (0, 20), (6, 20), (12, 20)]],
    &[&[(1, 2), (3, 0), (6, 0), (11, 0), (11, 4), (11, 9), (5, 9), (12, 9), (12, 14), (12, 20), (6, 20), (2, 20), (0, 18)]],
    &[&[(9, 20), (9, 10), (9, 0), (4, 7), (0, 14), (6, 14), (12, 14)]],
    &[&[(11, 0), (6, 0), (2, 0), (1, 5), (1, 9), (3, 8), (6, 8), (12, 8), (12, 14), (12, 20), (5, 20), (2, 20), (0, 18)]],
    &[&[(10, 1), (9, 0), (7, 0), (0, 0), (0, 12), (0, 20), (6, 20), (12, 20), (12, 14), (12, 8), (6, 8), (2, 8), (0, 12)]],
    &[&[(0, 0), (6, 0), (12, 0), (7, 9), (4, 20)]],
    &[&[(6, 9), (1, 8), (1, 4), (1, 0), (6, 0), (11, 0), (11, 4), (11, 8), (6, 9), (0, 10), (0, 15), (0, 20), (6, 20), (12, 20), (12, 15), (12, 10), (6, 9)]],
    &[&[(2, 19), (3, 20), (5, 20), (12, 20), (12, 8), (12, 0), (6, 0), (0, 0), (0, 6), (0, 12), (6, 12), (10, 12), (12, 8)]],
];
/// In the same units: the width of a stroke, from one digit to the next, and the font's size.
const STROKE: f32 = 3.2;
const ADVANCE: f32 = 18.0;
const FONT: f32 = 30.0;

/// A picture of a board, which is the same on every machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// How many pixels a row has.
    pub width: usize,
    /// How many rows there are.
    pub height: usize,
    /// The red, green and blue of each pixel, in reading order.
    pub rgb: Vec<u8>,
}

impl Image {
    /// Draws a board, with 36 to 80 pixels for the side of a tile.
    pub fn of(board: &Board, palette: &Palette) -> Self {
        let Measures {
            units,
            pixels: [width, height],
            font,
        } = Measures::of(board.size());
        let mut pixmap = Pixmap::new(width as u32, height as u32).expect("a board has cells");
        pixmap.fill(opaque(FRAME));
        let scale = Transform::from_scale(
            width as f32 / units[0] as f32,
            height as f32 / units[1] as f32,
        );
        let (face, digits, zoom) = (face(), DIGITS.map(digit), font as f32 / FONT);
        let stroke = Stroke {
            width: STROKE,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let tiles = board.size().positions().zip(board.cells());
        for (cell, &tile) in tiles.filter(|(_, tile)| **tile != 0) {
            let [x, y] = [cell.col, cell.row].map(|it| (MARGIN + it * PITCH - PITCH / 2) as f32);
            let centre = scale.pre_translate(x, y);
            pixmap.fill_path(
                &face,
                &paint(palette.fill(tile, cell)),
                FillRule::Winding,
                centre,
                None,
            );
            let number = tile.to_string();
            for (index, byte) in number.bytes().enumerate() {
                let offset = ADVANCE * (index as f32 - (number.len() - 1) as f32 / 2.0);
                let place = centre.pre_scale(zoom, zoom).pre_translate(offset, 0.0);
                pixmap.stroke_path(
                    &digits[usize::from(byte - b'0')],
                    &paint(INK),
                    &stroke,
                    place,
                    None,
                );
            }
        }
        let pixels = pixmap.pixels().iter();
        let rgb = pixels
            .flat_map(|it| [it.red(), it.green(), it.blue()])
            .collect();
        Self { width, height, rgb }
    }
}

/// A square with round corners, about the origin.
fn face() -> Path {
    let side = (PITCH / 2 - GAP) as f32;
    let (straight, mut path) = (side - TILE_RADIUS as f32, PathBuilder::new());
    path.move_to(-straight, -side);
    for (x, y) in [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)] {
        // `(x, y)` points at one edge, and `(-y, x)` along it.
        let at = |out: f32, along: f32| (out * x - along * y, out * y + along * x);
        let (edge, corner, next) = (at(side, straight), at(side, side), at(straight, side));
        path.line_to(edge.0, edge.1);
        path.quad_to(corner.0, corner.1, next.0, next.1);
    }
    path.finish().expect("it has edges")
}

/// A digit about the origin.
fn digit(strokes: &[&[(u8, u8)]]) -> Path {
    let mut path = PathBuilder::new();
    for stroke in strokes {
        let centred = |&(x, y): &(u8, u8)| (f32::from(x) - 6.0, f32::from(y) - 10.0);
        let points: Vec<_> = stroke.iter().map(centred).collect();
        path.move_to(points[0].0, points[0].1);
        for curve in points[1..].chunks(2) {
            path.quad_to(curve[0].0, curve[0].1, curve[1].0, curve[1].1);
        }
    }
    path.finish().expect("it has strokes")
}

fn opaque(Colour([red, green, blue]): Colour) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn paint(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(opaque(colour));
    paint
}
