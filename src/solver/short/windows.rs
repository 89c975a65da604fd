//! The network's windows, as a step changes them: 16 of them on any size.
//!
//! All is in integers, so each kind of vector instructions gives the same values.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};

use super::feature::{Feature, feature};
use super::network::{LANES, Network, Vector, View};
use super::square::{STRIDE, Square, SquareMap, Way, between, col, offset, row};
use super::workboard::Workboard;

const PLACE_SIDE: usize = View::BY_PLACE.side;
const HOME_SIDE: usize = View::BY_HOME.side;

/// The windows of both views, with what no step changes worked out ahead.
pub(super) struct Windows<'a> {
    network: &'a Network,
    by_place: Biases,
    by_home: Biases,
}

impl<'a> Windows<'a> {
    /// They must be aimed before they are used.
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            by_place: Biases::default(),
            by_home: Biases::default(),
        }
    }

    /// Makes ready for boards with the same walls and goal as this one.
    pub fn aim(&mut self, board: &Workboard) {
        self.by_place = Biases::new(self.network, View::BY_PLACE, board);
        self.by_home = Biases::new(self.network, View::BY_HOME, board);
    }

    /// How a step changes the sum of the windows, if it gives the blank a feature. A copy in each
    /// caller would gain little, and take minutes to compile.
    #[inline(never)]
    pub fn change(&self, simd: impl Simd, board: &Workboard, way: Way, blank: Feature) -> i32 {
        if simd.level().is_fallback() {
            let [by_place, by_home] = self.patches(board, way, blank);
            return by_place.plain_change(way.from(board.blank()).max(board.blank()))
                + by_home.plain_change(by_home.at);
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let [by_place, by_home] = self.patches(board, way, blank);
                let lanes = match way.is_horizontal() {
                    true => by_place.change::<_, PLACE_SIDE, 0, 1>(simd),
                    false => by_place.change::<_, PLACE_SIDE, 1, 0>(simd),
                };
                let (plus, minus) = (lanes + by_home.change::<_, HOME_SIDE, 0, 0>(simd)).split();
                (plus - minus).reduce_sum()
            },
        )
    }

    #[inline(always)]
    fn patches<'b>(&'b self, board: &'b Workboard, way: Way, blank: Feature) -> [Patch<'b>; 2] {
        let (from, to) = (way.from(board.blank()), board.blank());
        let tile = board.tile(from);
        let moved = feature(to, tile);
        let by_place = Patch {
            network: self.network,
            view: View::BY_PLACE,
            biases: &self.by_place,
            features: board.by_place(),
            at: from.min(to),
            new: if to < from {
                [moved, blank]
            } else {
                [blank, moved]
            },
        };
        let by_home = Patch {
            network: self.network,
            view: View::BY_HOME,
            biases: &self.by_home,
            features: board.by_home(),
            at: tile,
            new: [moved; 2],
        };
        [by_place, by_home]
    }
}

/// For each window of a view, the sum of the vectors for its position.
#[derive(Default)]
struct Biases {
    vectors: Vec<Vector>,
    first: Square,
    cols: usize,
}

impl Biases {
    fn new(network: &Network, view: View, board: &Workboard) -> Self {
        let (first, last) = view.windows(board);
        let bias = |window| {
            let [a, b, c] = view
                .position_vectors(board, window)
                .map(|it| network.0[it].0);
            Vector(from_fn(|lane| a[lane] + b[lane] + c[lane]))
        };
        Self {
            vectors: between(first, last).map(bias).collect(),
            first,
            cols: col(last) - col(first) + 1,
        }
    }

    /// Those of some windows in a row.
    #[inline(always)]
    fn row(&self, window: Square, count: usize) -> &[Vector] {
        let from_first = window - self.first;
        &self.vectors[row(from_first) * self.cols + col(from_first)..][..count]
    }
}

/// Runs a block for each number below a constant of at most four, with no loop. The compiler would
/// keep a loop this long, and would then have to ask at each cell whether it is one that changes.
macro_rules! unrolled {
    ($index:ident in 0..$end:expr => $body:block) => {
        unrolled!($index, $end, $body, 0 1 2 3)
    };
    ($index:ident, $end:expr, $body:block, $($value:literal)*) => {
        $({
            let $index: usize = $value;
            if const { $value < $end } $body
        })*
    };
}

/// One or two cells of a view that get new features, and the windows over them.
struct Patch<'a> {
    network: &'a Network,
    view: View,
    biases: &'a Biases,
    features: &'a SquareMap<Feature>,
    /// The first of the cells.
    at: Square,
    new: [Feature; 2],
}

impl Patch<'_> {
    /// The change in the windows, with no vector instructions. `last` is the second cell.
    fn plain_change(&self, last: Square) -> i32 {
        let (side, mut sum) = (self.view.side, 0);
        for window in between(self.view.first_window(self.at), last) {
            let mut sums = [self.biases.row(window, 1)[0].0; 2];
            for (cell, at) in
                between(window, window + offset(1, 1) * (side as Square - 1)).enumerate()
            {
                let new = match at {
                    _ if at == self.at => self.new[0],
                    _ if at == last => self.new[1],
                    _ => self.features[at],
                };
                for (sums, feature) in sums.iter_mut().zip([self.features[at], new]) {
                    let weights = self.network.0[self.view.vector(feature, cell)].0;
                    *sums = from_fn(|lane| sums[lane] + weights[lane]);
                }
            }
            for lane in 0..LANES {
                let [old, new] = sums.map(|sums| i32::from(sums[lane].max(0)).pow(2));
                sum += if lane < LANES / 2 {
                    new - old
                } else {
                    old - new
                };
            }
        }
        sum
    }

    /// The same with them, for each pair of lanes and without its sign. The second cell is `DOWN`
    /// rows and `RIGHT` columns from the first.
    #[inline(always)]
    fn change<S: Simd, const SIDE: usize, const DOWN: usize, const RIGHT: usize>(
        &self,
        simd: S,
    ) -> i32x8<S> {
        let first = self.view.first_window(self.at);
        let features = self.features.onward(first);
        let zero = i16x16::splat(simd, 0);
        let mut sum = i32x8::splat(simd, 0);
        unrolled!(top in 0..SIDE + DOWN => {
            let biases = self.biases.row(first + offset(top as i32, 0), SIDE + RIGHT);
            unrolled!(left in 0..SIDE + RIGHT => {
                let mut kept = i16x16::simd_from(simd, biases[left].0);
                let (mut old, mut new) = (zero, zero);
                for cell in 0..SIDE * SIDE {
                    let (row, col) = (top + cell / SIDE, left + cell % SIDE);
                    let now = self.vector(simd, features[row * STRIDE + col], cell);
                    let is_first = (row + 1, col + 1) == (SIDE, SIDE);
                    if is_first || (row + 1, col + 1) == (SIDE + DOWN, SIDE + RIGHT) {
                        old += now;
                        new += self.vector(simd, self.new[usize::from(!is_first)], cell);
                    } else {
                        kept += now;
                    }
                }
                let (old, new) = ((kept + old).max(zero), (kept + new).max(zero));
                sum += (new - old).pairwise_dot_product(new + old);
            });
        });
        sum
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, feature: Feature, cell: usize) -> i16x16<S> {
        i16x16::simd_from(simd, self.network.0[self.view.vector(feature, cell)].0)
    }
}
