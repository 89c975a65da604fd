//! A board laid out for the beam's inner loop.

use super::feature::{BLANK, Feature, feature};
use super::square::{Square, SquareMap, Way, Ways, square};
use crate::puzzle::{Board, Pos};

/// A rectangle of a board, with a wall round it. Tiles are named for their homes, which makes
/// every goal alike.
#[derive(Clone)]
pub(super) struct Workboard {
    /// The top left and bottom right cells.
    corners: (Pos, Pos),
    blank: Square,
    blank_home: Square,
    tiles: SquareMap<Square>,
    places: SquareMap<Square>,
    /// The ways in which a tile may slide into each square.
    entries: SquareMap<Ways>,
    /// Each tile's feature where it stands.
    by_place: SquareMap<Feature>,
    /// Each tile's feature where it belongs.
    by_home: SquareMap<Feature>,
}

impl Workboard {
    /// The blank and the tiles between the corners must have their homes there.
    pub fn new(board: &Board, goal: &Board, corners: (Pos, Pos)) -> Self {
        let mut this = Self {
            corners,
            blank: square(board.blank()),
            blank_home: square(goal.blank()),
            tiles: SquareMap::new(),
            places: SquareMap::new(),
            entries: SquareMap::new(),
            by_place: SquareMap::new(),
            by_home: SquareMap::new(),
        };
        for pos in this.positions() {
            let home = goal.find(board[pos]).expect("the goal has every tile");
            let at = square(pos);
            this.put(square(home), at);
            for way in Way::ALL {
                let to = way.opposite().from(at);
                this.entries[to] = this.entries[to].with(way);
            }
        }
        this.by_place[this.blank] = BLANK;
        this.by_home[this.blank_home] = BLANK;
        this
    }

    /// Becomes the same as a workboard from which it was cloned, more cheaply than a new clone.
    pub fn catch_up(&mut self, other: &Self) {
        let last = square(self.corners.1);
        self.blank = other.blank;
        self.tiles.copy_from(&other.tiles, last);
        self.places.copy_from(&other.places, last);
        self.entries.copy_from(&other.entries, last);
        self.by_place.copy_from(&other.by_place, last);
        self.by_home.copy_from(&other.by_home, last);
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

    pub fn place(&self, tile: Square) -> Square {
        self.places[tile]
    }

    pub fn by_place(&self) -> &SquareMap<Feature> {
        &self.by_place
    }

    pub fn by_home(&self) -> &SquareMap<Feature> {
        &self.by_home
    }

    pub fn legal(&self) -> Ways {
        self.entries[self.blank]
    }

    /// Keeps whatever tile is in a square from leaving it.
    pub fn lock(&mut self, at: Square) {
        for way in Way::ALL {
            let to = way.opposite().from(at);
            self.entries[to] = self.entries[to].without(way);
        }
    }

    /// Whether a legal step could be followed by another that goes the same way.
    pub fn can_repeat(&self, way: Way) -> bool {
        self.entries[way.from(self.blank)].contains(way)
    }

    /// Makes steps, which must stay within the walls, and gives the blank a feature.
    #[inline(always)]
    pub fn slide(&mut self, ways: impl IntoIterator<Item = Way>, feature: Feature) {
        self.blank = ways.into_iter().fold(self.blank, |blank, way| {
            let from = way.from(blank);
            self.put(self.tiles[from], blank);
            from
        });
        self.by_place[self.blank] = feature;
    }

    #[inline(always)]
    fn put(&mut self, tile: Square, at: Square) {
        self.tiles[at] = tile;
        self.places[tile] = at;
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
    pub fn hash_change(&self, way: Way) -> u64 {
        let from = way.from(self.blank);
        key(self.tile(from), from) ^ key(self.tile(from), self.blank)
    }
}

/// Computed, since a table for 100x100 would have a hundred million entries.
fn key(tile: Square, at: Square) -> u64 {
    let bits = (u64::from(tile) << 16 | u64::from(at)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
