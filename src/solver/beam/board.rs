//! Boards, cells and directions, packed for the beam's inner loop.

use std::ops::{Index, IndexMut};

use crate::puzzle::{Board, Direction, Pos};

/// A rectangle of a board, surrounded by walls. Each tile is identified by its home square, so the
/// goal needs no other representation.
#[derive(Clone)]
pub struct BeamBoard {
    /// The top left and bottom right cells.
    corners: (Pos, Pos),
    blank: Square,
    blank_home: Square,
    tiles: SquareMap<Square>,
    /// The directions in which a tile may slide into each square.
    entries: SquareMap<DirSet>,
    /// Each tile's feature where it stands.
    by_place: SquareMap<Feature>,
    /// Each tile's feature where it belongs.
    by_home: SquareMap<Feature>,
}

impl BeamBoard {
    /// The blank and the tiles between the corners must have their homes there.
    pub fn new(board: &Board, goal: &Board, corners: (Pos, Pos)) -> Self {
        let mut this = Self {
            corners,
            blank: square(board.blank()),
            blank_home: square(goal.blank()),
            tiles: SquareMap::new(),
            entries: SquareMap::new(),
            by_place: SquareMap::new(),
            by_home: SquareMap::new(),
        };
        for pos in this.positions() {
            let home = goal.find(board[pos]).expect("the goal has every tile");
            let at = square(pos);
            this.put(square(home), at);
            for dir in Dir::ALL {
                let to = dir.opposite().from(at);
                this.entries[to] = this.entries[to].with(dir);
            }
        }
        this.by_place[this.blank] = BLANK;
        this.by_home[this.blank_home] = BLANK;
        this
    }

    /// Copies the state of the board from which it was cloned, more cheaply than a new clone.
    pub fn catch_up(&mut self, other: &Self) {
        let last = square(self.corners.1);
        self.blank = other.blank;
        self.tiles.copy_from(&other.tiles, last);
        self.entries.copy_from(&other.entries, last);
        self.by_place.copy_from(&other.by_place, last);
        self.by_home.copy_from(&other.by_home, last);
    }

    /// A copy in which the blank has changed places with the tile in `entry`, and cannot leave a
    /// rectangle. The network still sees the tiles around it.
    pub fn confined(&self, corners: (Pos, Pos), entry: Square) -> Self {
        let mut this = self.clone();
        let (first, last) = (square(corners.0), square(corners.1));
        for at in between(first, last) {
            let is_outside = [
                col(at) == col(last),
                col(at) == col(first),
                row(at) == row(last),
                row(at) == row(first),
            ];
            let walls = Dir::ALL
                .into_iter()
                .filter(|dir| is_outside[usize::from(dir.0)]);
            this.entries[at] = walls.fold(self.entries[at], DirSet::without);
        }
        if entry != self.blank {
            this.put(self.tiles[entry], self.blank);
        }
        (this.corners, this.blank, this.by_place[entry]) = (corners, entry, BLANK);
        this
    }

    pub fn corners(&self) -> (Pos, Pos) {
        self.corners
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let (first, last) = self.corners;
        (first.row..=last.row)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Pos::new(row, col)))
    }

    pub fn blank(&self) -> Square {
        self.blank
    }

    pub fn blank_home(&self) -> Square {
        self.blank_home
    }

    /// The tile in a square other than the blank's.
    pub fn tile(&self, at: Square) -> Square {
        self.tiles[at]
    }

    pub fn by_place(&self) -> &SquareMap<Feature> {
        &self.by_place
    }

    pub fn by_home(&self) -> &SquareMap<Feature> {
        &self.by_home
    }

    pub fn legal(&self) -> DirSet {
        self.entries[self.blank]
    }

    /// Whether a legal step could be followed by another in the same direction.
    pub fn can_repeat(&self, dir: Dir) -> bool {
        self.entries[dir.from(self.blank)].contains(dir)
    }

    /// Makes steps, which must stay within the walls, and gives the blank a feature.
    #[inline(always)]
    pub fn slide(&mut self, dirs: impl IntoIterator<Item = Dir>, feature: Feature) {
        self.blank = dirs.into_iter().fold(self.blank, |blank, dir| {
            let from = dir.from(blank);
            self.put(self.tiles[from], blank);
            from
        });
        self.by_place[self.blank] = feature;
    }

    #[inline(always)]
    fn put(&mut self, tile: Square, at: Square) {
        self.tiles[at] = tile;
        self.by_place[at] = feature(at, tile);
        self.by_home[tile] = feature(at, tile);
    }

    /// The Zobrist hash, which is zero for the goal.
    pub fn hash(&self) -> u64 {
        let squares = self.positions().map(square).filter(|&at| at != self.blank);
        squares.fold(0, |hash, at| {
            hash ^ key(self.tile(at), at) ^ key(self.tile(at), self.tile(at))
        })
    }

    /// The bits of the hash that a step would flip.
    #[inline(always)]
    pub fn hash_change(&self, dir: Dir) -> u64 {
        let from = dir.from(self.blank);
        key(self.tile(from), from) ^ key(self.tile(from), self.blank)
    }
}

/// The Zobrist key. It is computed, since 100x100 would need an array of a hundred million.
fn key(tile: Square, at: Square) -> u64 {
    let bits = (u64::from(tile) << 16 | u64::from(at)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// A row in the high byte and a column in the low one. The wrapping difference of two squares is
/// a `Square` too, and stands for the offset between them.
pub type Square = u16;

/// What a row down adds to a square.
pub const STRIDE: usize = 256;

/// Leaves two rows and columns before the first cell, where the network sees wall.
pub fn square(pos: Pos) -> Square {
    ((pos.row + 1) * STRIDE + pos.col + 1) as Square
}

/// What to add to a square, wrapping, to go `down` rows and `right` columns.
pub const fn offset(down: i32, right: i32) -> Square {
    (down * STRIDE as i32 + right) as Square
}

pub fn row(square: Square) -> usize {
    usize::from(square) / STRIDE
}

pub fn col(square: Square) -> usize {
    usize::from(square) % STRIDE
}

/// The rows and the columns between two squares.
pub fn apart(a: Square, b: Square) -> (usize, usize) {
    (row(a).abs_diff(row(b)), col(a).abs_diff(col(b)))
}

pub fn distance(a: Square, b: Square) -> i32 {
    let (rows, cols) = apart(a, b);
    (rows + cols) as i32
}

/// The squares of a rectangle, in reading order.
pub fn between(first: Square, last: Square) -> impl Iterator<Item = Square> {
    let starts = (first..=last).step_by(STRIDE);
    starts.flat_map(move |start| start..=start + (col(last) - col(first)) as Square)
}

/// A [`Direction`] in two bits, cheap to pack and to reverse.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dir(u8);

impl Dir {
    /// In the order of [`Direction::ALL`].
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// The direction in the lowest two bits.
    pub fn from_bits(bits: u8) -> Self {
        Self(bits & 3)
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn is_horizontal(self) -> bool {
        self.0 < 2
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[usize::from(self.0)]
    }

    /// The square from which a tile slides in this direction into `to`.
    pub fn from(self, to: Square) -> Square {
        const OFFSETS: [Square; 4] = [offset(0, 1), offset(0, -1), offset(1, 0), offset(-1, 0)];
        to.wrapping_add(OFFSETS[usize::from(self.0)])
    }
}

/// A set of directions, one bit each.
#[derive(Clone, Copy, Default)]
pub struct DirSet(u8);

impl DirSet {
    pub fn with(self, dir: Dir) -> Self {
        Self(self.0 | 1 << dir.0)
    }

    pub fn without(self, dir: Dir) -> Self {
        Self(self.0 & !(1 << dir.0))
    }

    pub fn contains(self, dir: Dir) -> bool {
        self.0 & 1 << dir.0 != 0
    }
}

impl Iterator for DirSet {
    type Item = Dir;

    fn next(&mut self) -> Option<Dir> {
        let dir = (self.0 != 0).then(|| Dir::from_bits(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(dir)
    }
}

/// Room after the last square, so that a few rows can be read from any square on.
const SLACK: usize = 6 * STRIDE;

/// A value for every possible [`Square`], so that a look-up needs no bounds check.
#[derive(Clone)]
pub struct SquareMap<T>(Box<[T; (1 << Square::BITS) + SLACK]>);

impl<T: Copy + Default> SquareMap<T> {
    pub fn new() -> Self {
        let values = vec![T::default(); (1 << Square::BITS) + SLACK].try_into();
        Self(values.unwrap_or_else(|_| unreachable!("the lengths are equal")))
    }

    /// The values from a square on, for a few rows.
    pub fn onward(&self, first: Square) -> &[T] {
        &self.0[usize::from(first)..][..SLACK]
    }

    /// Takes another map's values for the squares up to `last`.
    fn copy_from(&mut self, other: &Self, last: Square) {
        self.0[..=last.into()].copy_from_slice(&other.0[..=last.into()]);
    }
}

impl<T> Index<Square> for SquareMap<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.0[usize::from(square)]
    }
}

impl<T> IndexMut<Square> for SquareMap<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[usize::from(square)]
    }
}

/// The wall, the blank, or a tile's offset from its home.
pub type Feature = u8;

/// Offsets of up to this many rows and columns each have a feature of their own.
pub const RADIUS: i32 = 7;
const SIDE: i32 = 2 * RADIUS + 1;

/// Anything outside the part of the board that is searched.
const WALL: Feature = 0;
pub const BLANK: Feature = 1;
const FIRST_OFFSET: i32 = 2;
/// The blank after a move along a column, when the next must go along a row.
pub const TURNED_BLANK: Feature = (FIRST_OFFSET + SIDE * SIDE) as Feature;

/// The feature of a tile that stands `at` a square.
#[inline(always)]
pub fn feature(at: Square, home: Square) -> Feature {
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
pub const fn of_offset(mut down: i32, mut right: i32) -> Feature {
    let (rows, cols) = (down.abs(), right.abs());
    let longer = if rows > cols { rows } else { cols };
    if longer > RADIUS {
        down = down.signum() * ((rows * RADIUS + longer / 2) / longer);
        right = right.signum() * ((cols * RADIUS + longer / 2) / longer);
    }
    (FIRST_OFFSET + (down + RADIUS) * SIDE + right + RADIUS) as Feature
}
