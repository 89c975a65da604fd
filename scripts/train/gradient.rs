//! The derivative of the loss by each weight.

use std::array::from_fn;

use crate::board::{BeamBoard, Feature, STRIDE, Square, SquareMap, apart, between};
use crate::network::{LANES, Network, SCALE, UNIT, VECTORS, View, plain_inputs};
use crate::ply::Ply;

pub type Floats = [f32; LANES];

/// Laid out like the [`Network`].
pub struct Gradient(pub Vec<Floats>);

impl Gradient {
    pub fn new() -> Self {
        Self(vec![[0.0; LANES]; VECTORS])
    }

    /// Adds `slope` times the derivative of the change that a ply would make.
    #[inline(always)]
    pub fn add_ply(&mut self, network: &Network, board: &mut BeamBoard, ply: impl Ply, slope: f32) {
        let (start, blank) = (board.blank(), board.by_place()[board.blank()]);
        let end = ply.dirs().fold(start, |at, dir| dir.from(at));
        let (view, line) = (View::BY_PLACE, (start.min(end), start.max(end)));
        self.add_windows(network, board, view, board.by_place(), line, -slope);
        for dir in ply.dirs() {
            let (from, to) = (dir.from(board.blank()), board.blank());
            self.add_tile(network, board, from, -slope);
            board.slide([dir], ply.blank());
            self.add_tile(network, board, to, slope);
        }
        self.add_windows(network, board, view, board.by_place(), line, slope);
        board.slide(ply.dirs_back(), blank);
    }

    /// The same for the plain term of the tile in a square, and the windows over its home.
    #[inline(always)]
    fn add_tile(&mut self, network: &Network, board: &BeamBoard, at: Square, slope: f32) {
        let tile = board.tile(at);
        let (rows, cols) = apart(at, tile);
        for (index, input) in plain_inputs(rows, cols) {
            self.0.as_flattened_mut()[index] += slope * input as f32 / (UNIT / SCALE) as f32;
        }
        let view = View::BY_HOME;
        self.add_windows(network, board, view, board.by_home(), (tile, tile), slope);
    }

    /// The same for the windows that cover any of a line of cells.
    #[inline(always)]
    fn add_windows(
        &mut self,
        network: &Network,
        board: &BeamBoard,
        view: View,
        features: &SquareMap<Feature>,
        (first, last): (Square, Square),
        slope: f32,
    ) {
        let slopes: Floats = from_fn(|lane| if lane < LANES / 2 { slope } else { -slope });
        for window in between(view.first_window(first), last) {
            let (cells, features) = (view.side * view.side, features.onward(window));
            let mut vectors = [0; 12];
            for cell in 0..cells {
                let feature = features[cell / view.side * STRIDE + cell % view.side];
                vectors[cell] = view.vector(feature, cell);
            }
            vectors[cells..][..3].copy_from_slice(&view.position_vectors(board, window));
            let mut sums = [0; LANES];
            for &index in &vectors[..cells + 3] {
                sums = from_fn(|lane| sums[lane] + network.0[index].0[lane]);
            }
            let slopes: Floats =
                from_fn(|lane| slopes[lane] * f32::from(sums[lane].max(0)) / SCALE as f32);
            for &index in &vectors[..cells + 3] {
                add(&mut self.0[index], slopes, 1.0);
            }
        }
    }
}

#[inline(always)]
pub fn add(sum: &mut Floats, other: Floats, factor: f32) {
    *sum = from_fn(|lane| sum[lane] + factor * other[lane]);
}
