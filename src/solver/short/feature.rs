//! What the network sees of one cell.

use super::square::{Square, offset};

/// The wall, the blank, or a tile's offset from its home.
pub(super) type Feature = u8;

/// Offsets of up to so many rows and columns are told apart exactly.
pub(super) const RADIUS: i32 = 7;
const SIDE: i32 = 2 * RADIUS + 1;

/// Anything outside the part of the board that is searched.
pub(super) const WALL: Feature = 0;
pub(super) const BLANK: Feature = 1;
const FIRST_OFFSET: i32 = 2;
/// The blank after a move along a column, when the next must go along a row.
pub(super) const TURNED_BLANK: Feature = (FIRST_OFFSET + SIDE * SIDE) as Feature;

/// The feature of a tile that stands `at` a square.
#[inline(always)]
pub(super) fn feature(at: Square, home: Square) -> Feature {
    static BY_OFFSET: [Feature; 1 << Square::BITS] = {
        let mut features = [WALL; 1 << Square::BITS];
        let mut index = 0;
        while index < 255 * 255 {
            let (down, right) = (index / 255 - 127, index % 255 - 127);
            features[offset(down, right) as usize] = of_offset(down, right);
            index += 1;
        }
        features
    };
    BY_OFFSET[usize::from(at.wrapping_sub(home))]
}

/// A longer offset is shrunk to the radius. That keeps its direction, which is what decides
/// whether two neighbours get in each other's way.
pub(super) const fn of_offset(mut down: i32, mut right: i32) -> Feature {
    let (rows, cols) = (down.abs(), right.abs());
    let longer = if rows > cols { rows } else { cols };
    if longer > RADIUS {
        down = down.signum() * ((rows * RADIUS + longer / 2) / longer);
        right = right.signum() * ((cols * RADIUS + longer / 2) / longer);
    }
    (FIRST_OFFSET + (down + RADIUS) * SIDE + right + RADIUS) as Feature
}
