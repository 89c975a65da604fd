//! The beam's evaluation: a small neural network, updated incrementally. `scripts/train` makes its
//! weights. It need not be a lower bound, only a good guess at which of two boards is nearer.
//!
//! A square window is laid over the board in every position. Each cell under it picks a vector by
//! its [`Feature`], and the window's own position picks three more. The vectors are added up. Each
//! lane that is then above zero is squared, and the first half of the lanes count for the
//! evaluation and the second half against it. A plain term for each tile's distance is added.
//!
//! A step changes 16 windows on any size. All is in integers, so every SIMD level gives the same
//! values.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, i16x16, i32x8};

use super::board::{
    BeamBoard, Dir, Feature, STRIDE, Square, SquareMap, between, col, feature, offset, row, square,
};
use super::ply::Ply;
use super::search::Ranker;
use crate::puzzle::{Metric, Size};

/// The hidden units of a window. They fill one AVX2 register.
pub const LANES: usize = 16;
/// A weight of 1 is stored as this.
pub const SCALE: i32 = 128;
/// An evaluation of 1, which makes a board `e` times less likely to lie on a good path.
pub const UNIT: i32 = 2 * SCALE * SCALE;

const FEATURES: usize = 1 << Feature::BITS;
/// A window knows how far it is from each wall, up to one less than this.
const WALL_RANGE: usize = 5;
/// Offsets of fewer rows and columns than this have a plain weight of their own.
const NEAR: usize = 8;

/// The first vector of the plain term's weights.
const PLAIN: usize = View::BY_HOME.end();
/// How many vectors there are.
pub const VECTORS: usize = PLAIN + (NEAR * NEAR + 3).div_ceil(LANES);

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Vector(pub [i16; LANES]);

pub struct Network(pub Box<[Vector; VECTORS]>);

impl Network {
    /// The weights for a metric, which are built into the binary.
    pub fn trained(metric: Metric) -> Self {
        Self::from_bytes(match metric {
            Metric::Moves => include_bytes!("moves.bin"),
            _ => include_bytes!("steps.bin"),
        })
    }

    /// Each weight is two bytes, the low one first.
    pub fn from_bytes(bytes: &[u8; 2 * LANES * VECTORS]) -> Self {
        let weights = bytes.as_chunks().0.as_chunks().0.iter();
        let vectors: Vec<_> = weights
            .map(|it: &[_; LANES]| Vector(it.map(i16::from_le_bytes)))
            .collect();
        Self(
            vectors
                .try_into()
                .unwrap_or_else(|_| unreachable!("the lengths are equal")),
        )
    }

    /// The plain term of a tile that is `rows` and `cols` from home.
    pub fn plain(&self, rows: usize, cols: usize) -> i32 {
        let term = |(index, input): (usize, i32)| {
            i32::from(self.0[index / LANES].0[index % LANES]) * input
        };
        plain_inputs(rows, cols).map(term).iter().sum()
    }
}

/// The weights of the plain term, counted in lanes, and what each is multiplied by: the offset
/// itself if it is near, its Manhattan length, its straight length, and the square of that.
pub fn plain_inputs(rows: usize, cols: usize) -> [(usize, i32); 4] {
    const ONE: usize = (UNIT / SCALE) as usize;
    let (long, short) = (rows.max(cols), rows.min(cols));
    let squared = rows * rows + cols * cols;
    let inputs = [
        if long < NEAR {
            (long * NEAR + short, 2 * ONE)
        } else {
            (0, 0)
        },
        (NEAR * NEAR, ONE * (rows + cols)),
        (NEAR * NEAR + 1, (ONE * ONE * squared).isqrt()),
        (NEAR * NEAR + 2, ONE * squared / 8),
    ];
    inputs.map(|(index, input)| (PLAIN * LANES + index, input as i32))
}

/// One of the two ways in which the network looks at a board, each with weights of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    /// The rows and columns of a window.
    pub side: usize,
    /// The first of its vectors.
    start: usize,
}

impl View {
    /// Tiles that stand together: they get in each other's way now.
    pub const BY_PLACE: Self = Self { side: 3, start: 0 };
    /// Tiles that belong together: they will get in each other's way in the end.
    pub const BY_HOME: Self = Self {
        side: 2,
        start: Self::BY_PLACE.end(),
    };

    /// The vector for a feature in one cell of a window, the cells counted in reading order.
    #[inline(always)]
    pub const fn vector(self, feature: Feature, cell: usize) -> usize {
        self.start + feature as usize * self.slots() + cell
    }

    /// The vectors that each feature has: one for each cell, and one for the window's offset from
    /// the blank's home.
    pub const fn slots(self) -> usize {
        self.side * self.side + 1
    }

    const fn walls(self) -> usize {
        self.start + FEATURES * self.slots()
    }

    const fn end(self) -> usize {
        self.walls() + 2 * WALL_RANGE * WALL_RANGE
    }

    /// The top left square of the first window that covers a square.
    #[inline(always)]
    pub fn first_window(self, at: Square) -> Square {
        at.wrapping_add(offset(1 - self.side as i32, 1 - self.side as i32))
    }

    /// The top left squares of the first and last windows that cover any of a board.
    pub fn windows(self, board: &BeamBoard) -> (Square, Square) {
        let (first, last) = board.corners();
        (self.first_window(square(first)), square(last))
    }

    /// The vectors for a window's position, which no step changes.
    pub fn position_vectors(self, board: &BeamBoard, window: Square) -> [usize; 3] {
        let (first, last) = self.windows(board);
        let walls = |axis: fn(Square) -> usize| {
            let clip = |cells: usize| cells.min(WALL_RANGE - 1);
            clip(axis(window) - axis(first)) * WALL_RANGE + clip(axis(last) - axis(window))
        };
        let middle = (self.side as i32 - 1) / 2;
        let from_home = feature(window + offset(middle, middle), board.blank_home());
        [
            self.vector(from_home, self.slots() - 1),
            self.walls() + walls(row),
            self.walls() + WALL_RANGE * WALL_RANGE + walls(col),
        ]
    }
}

/// The network, made ready for one size.
pub struct Evaluation<'a> {
    /// The plain term, by a tile's offset from its home.
    plain: SquareMap<i32>,
    pub windows: Windows<'a>,
}

impl<'a> Evaluation<'a> {
    /// The plain term is weighted by `thousandths`.
    pub fn new(network: &'a Network, size: Size, thousandths: i32) -> Self {
        let mut plain = SquareMap::new();
        for pos in size.positions() {
            let (rows, cols) = (pos.row - 1, pos.col - 1);
            let term = i64::from(network.plain(rows, cols)) * i64::from(thousandths) / 1000;
            for (down, right) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
                plain[offset(down * rows as i32, right * cols as i32)] = term as i32;
            }
        }
        Self {
            plain,
            windows: Windows::new(network),
        }
    }

    /// How the plain term changes when a tile goes from one square to another.
    #[inline(always)]
    pub fn plain_change(&self, tile: Square, from: Square, to: Square) -> i32 {
        self.plain[to.wrapping_sub(tile)] - self.plain[from.wrapping_sub(tile)]
    }
}

impl Ranker for Evaluation<'_> {
    #[inline(always)]
    fn change(&self, simd: impl Simd, board: &BeamBoard, ply: impl Ply) -> i32 {
        let from = ply.dir().from(board.blank());
        self.plain_change(board.tile(from), from, board.blank())
            + self.windows.change(simd, board, ply.dir(), ply.blank())
    }
}

const PLACE_SIDE: usize = View::BY_PLACE.side;
const HOME_SIDE: usize = View::BY_HOME.side;

/// The windows of both views, with the terms that no step changes computed in advance.
pub struct Windows<'a> {
    network: &'a Network,
    by_place: Biases,
    by_home: Biases,
}

impl<'a> Windows<'a> {
    /// [`Windows::aim`] must be called before they are used.
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            by_place: Biases::default(),
            by_home: Biases::default(),
        }
    }

    /// Makes ready for boards with the same walls and goal as this one.
    pub fn aim(&mut self, board: &BeamBoard) {
        self.by_place = Biases::new(self.network, View::BY_PLACE, board);
        self.by_home = Biases::new(self.network, View::BY_HOME, board);
    }

    /// How a step changes the sum of the windows, where `blank` is the blank's new feature.
    /// Inlining it would gain little, and take minutes to compile.
    #[inline(never)]
    pub fn change(&self, simd: impl Simd, board: &BeamBoard, dir: Dir, blank: Feature) -> i32 {
        if simd.level().is_fallback() {
            let [by_place, by_home] = self.patches(board, dir, blank);
            return by_place.plain_change(dir.from(board.blank()).max(board.blank()))
                + by_home.plain_change(by_home.at);
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let [by_place, by_home] = self.patches(board, dir, blank);
                let lanes = match dir.is_horizontal() {
                    true => by_place.change::<_, PLACE_SIDE, 0, 1>(simd),
                    false => by_place.change::<_, PLACE_SIDE, 1, 0>(simd),
                };
                let (plus, minus) = (lanes + by_home.change::<_, HOME_SIDE, 0, 0>(simd)).split();
                (plus - minus).reduce_sum()
            },
        )
    }

    #[inline(always)]
    fn patches<'b>(&'b self, board: &'b BeamBoard, dir: Dir, blank: Feature) -> [Patch<'b>; 2] {
        let (from, to) = (dir.from(board.blank()), board.blank());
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
    fn new(network: &Network, view: View, board: &BeamBoard) -> Self {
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
    /// The change in the windows, without SIMD. `last` is the second cell.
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

    /// The change in the windows with SIMD, for each pair of lanes and without its sign. The second
    /// cell is `DOWN` rows and `RIGHT` columns from the first.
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
