//! Every board of a small size, by breadth-first search from the goal. That serves deals at a depth,
//! and tables of exact distances. Unlike `pdb/bfs.rs` it lists the boards in order, which the draws
//! of a deal depend on.

use std::fmt;

use super::watch::Watch;
use crate::puzzle::{Board, Direction, GoalSet, Metric, Size, Tile};

/// Up to this many cells, all boards can be listed.
pub const MAX_LISTED_CELLS: usize = 10;

/// The boards by their distance, as far as that has been needed.
pub struct Layers {
    size: Size,
    /// For each cell of the blank, the cells that one unit of a path takes it through.
    units: Vec<Vec<Vec<usize>>>,
    /// The boards at each distance, sorted by their cells. If the last is empty, there are no more.
    layers: Vec<Vec<Packed>>,
}

impl Layers {
    /// Counts steps from a goal.
    pub fn new(goal: &Board) -> Self {
        Self::around(goal.size(), vec![Packed::new(goal.cells())], Metric::Steps)
    }

    fn around(size: Size, goals: Vec<Packed>, metric: Metric) -> Self {
        let units = |blank| {
            let lines = Direction::ALL.into_iter().flat_map(|direction| {
                let cells = std::iter::successors(Some(blank), |&it| size.neighbour(it, direction));
                let line: Vec<_> = cells.skip(1).map(|it| size.index(it)).collect();
                let longest = line.len().min(metric.longest_unit());
                (1..=longest).map(move |length| line[..length].to_vec())
            });
            lines.collect()
        };
        Self {
            size,
            units: size.positions().map(units).collect(),
            layers: vec![goals],
        }
    }

    pub fn is_for(&self, goal: &Board) -> bool {
        self.size == goal.size() && self.layers[0] == [Packed::new(goal.cells())]
    }

    /// Lists the boards up to `depth`, unless `watch` says to stop first. Returns the greatest
    /// distance that is known.
    pub fn reach(&mut self, depth: usize, watch: Watch) -> usize {
        let is_open = |layers: &[Vec<Packed>]| layers.last().is_some_and(|it| !it.is_empty());
        while self.layers.len() <= depth && is_open(&self.layers) && !watch.should_stop() {
            self.layers.push(self.next_layer());
        }
        self.layers.len() - 1 - usize::from(!is_open(&self.layers))
    }

    /// How many boards there are at a depth that has been reached.
    pub fn count(&self, depth: usize) -> usize {
        self.layers[depth].len()
    }

    /// One of them, by its place in the order of their cells.
    pub fn board(&self, depth: usize, index: usize) -> Board {
        let cells = self.layers[depth][index].tiles(self.size).collect();
        Board::new(self.size, cells).expect("sliding keeps every tile")
    }

    /// The neighbours of the last layer that are neither in it nor in the one before.
    fn next_layer(&self) -> Vec<Packed> {
        let mut further = Vec::new();
        for &board in self.layers.last().into_iter().flatten() {
            let after = |unit: &Vec<usize>| unit.iter().copied().fold(board, Packed::slide);
            further.extend(self.units[board.blank()].iter().map(after));
        }
        further.sort_unstable();
        further.dedup();
        for layer in self.layers.iter().rev().take(2) {
            // Every board of the layer that is met at all is met in order.
            let mut known = layer.iter().peekable();
            further.retain(|board| {
                while known.next_if(|&it| it < board).is_some() {}
                known.peek() != Some(&board)
            });
        }
        further
    }
}

/// A small board, four bits a cell from the top down, and the blank's cell in the lowest four.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Packed(u64);

impl Packed {
    fn new(cells: &[Tile]) -> Self {
        let bits = cells.iter().enumerate().map(|(cell, &tile)| match tile {
            0 => cell as u64,
            _ => u64::from(tile) << Self::shift(cell),
        });
        Self(bits.sum())
    }

    fn shift(cell: usize) -> usize {
        60 - 4 * cell
    }

    fn tile(self, cell: usize) -> u64 {
        self.0 >> Self::shift(cell) & 15
    }

    fn tiles(self, size: Size) -> impl Iterator<Item = Tile> {
        (0..size.cells()).map(move |cell| self.tile(cell) as Tile)
    }

    fn blank(self) -> usize {
        (self.0 & 15) as usize
    }

    /// The board after the tile in `cell` has slid to the blank.
    fn slide(self, cell: usize) -> Self {
        let tile = self.tile(cell);
        let moved = tile << Self::shift(cell) | tile << Self::shift(self.blank());
        Self((self.0 ^ moved) & !15 | cell as u64)
    }
}

/// The exact distance of every board of at most ten cells, for callers that ask millions of times.
/// It takes a byte for each arrangement of the tiles.
///
/// ```
/// use slide::solver::{DistanceTable, GoalSet};
/// use slide::{Board, Metric};
///
/// let goal = GoalSet::only(&"1 2 3/4 5 0".parse()?);
/// let table = DistanceTable::new(&goal, Metric::Steps).unwrap();
/// assert_eq!(table.get(&"1 2 3/0 4 5".parse()?), Some(2));
/// assert_eq!(table.get(&"2 1 3/4 5 0".parse()?), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DistanceTable {
    size: Size,
    /// By each board's rank among all arrangements.
    distances: Vec<u8>,
    /// A rank is the sum of one entry for each half of the cells, read as digits.
    head_ranks: Vec<u32>,
    tail_ranks: Vec<u8>,
    /// What each cell's tile is multiplied by. The head's digits have the upper 32 bits.
    weights: Vec<u64>,
}

impl DistanceTable {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = MAX_LISTED_CELLS;
    const UNSOLVABLE: u8 = u8::MAX;

    /// Searches every board, unless the goal has more than ten cells.
    pub fn new(goals: &GoalSet, metric: Metric) -> Option<Self> {
        let size = goals.goal().size();
        if size.cells() > MAX_LISTED_CELLS {
            return None;
        }
        let mut starts = Vec::new();
        let fits = |cell, tile| goals.colour(tile) == goals.wanted(cell);
        arrange(size.cells(), size.cells(), &fits, &mut |it| {
            starts.push(Packed::new(it))
        });
        let mut layers = Layers::around(size, starts, metric);
        layers.reach(usize::MAX, Watch::NEVER);

        let mut table = Self::empty(size);
        for (distance, layer) in (0..).zip(layers.layers) {
            for board in layer {
                let weighted = board.tiles(size).zip(&table.weights);
                let rank = table.rank(weighted.map(|(tile, it)| u64::from(tile) * it).sum());
                table.distances[rank] = distance;
            }
        }
        Some(table)
    }

    fn empty(size: Size) -> Self {
        let (cells, head) = (size.cells(), size.cells() / 2);
        let (tail, any) = (cells - head, |_, _| true);
        let digits = |tiles: &[Tile]| {
            tiles
                .iter()
                .rfold(0, |sum, &it| sum * cells + usize::from(it))
        };
        // How many arrangements of the same tiles come before this one.
        let order = |tiles: &[Tile]| {
            let smaller = |at: usize| tiles[at..].iter().filter(|&&it| it < tiles[at]).count();
            (0..tiles.len()).fold(0, |rank, at| rank * (tiles.len() - at) + smaller(at))
        };
        let mut head_ranks = vec![0; cells.pow(head as u32)];
        let mut tail_ranks = vec![0; cells.pow(tail as u32)];
        let (mut count, tails) = (0, (1..=tail as u32).product::<u32>());
        arrange(cells, head, &any, &mut |it| {
            head_ranks[digits(it)] = count;
            count += tails;
        });
        arrange(cells, tail, &any, &mut |it| {
            tail_ranks[digits(it)] = order(it) as u8
        });
        let powers = |count| (0..count as u32).map(|it| (cells as u64).pow(it));
        Self {
            size,
            distances: vec![Self::UNSOLVABLE; count as usize],
            head_ranks,
            tail_ranks,
            weights: powers(head)
                .map(|it| it << 32)
                .chain(powers(tail))
                .collect(),
        }
    }

    /// A board's distance, unless it is of another size or cannot reach the goal.
    pub fn get(&self, board: &Board) -> Option<usize> {
        let weighted = board.cells().iter().zip(&self.weights);
        let key = || weighted.map(|(&tile, it)| u64::from(tile) * it).sum();
        self.get_by_key((board.size() == self.size).then(key)?)
    }

    /// For each cell in reading order, a weight. A board's *key* is the sum of its tiles, each times
    /// its cell's weight, so a caller that slides tiles can keep it up to date.
    pub fn weights(&self) -> &[u64] {
        &self.weights
    }

    /// The distance of the board with this key. It may panic if no board has it.
    #[inline]
    pub fn get_by_key(&self, key: u64) -> Option<usize> {
        let distance = self.distances[self.rank(key)];
        (distance != Self::UNSOLVABLE).then_some(distance.into())
    }

    #[inline]
    fn rank(&self, key: u64) -> usize {
        let (head, tail) = ((key >> 32) as usize, key as u32 as usize);
        self.head_ranks[head] as usize + usize::from(self.tail_ranks[tail])
    }
}

impl fmt::Debug for DistanceTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("DistanceTable");
        table.field("size", &self.size).finish_non_exhaustive()
    }
}

/// Visits, in order, each way to fill `length` cells with different tiles below `tiles` that fit them.
fn arrange(
    tiles: usize,
    length: usize,
    fits: &dyn Fn(usize, Tile) -> bool,
    visit: &mut dyn FnMut(&[Tile]),
) {
    let (mut cells, mut from) = (Vec::new(), 0);
    loop {
        let is_free = |tile: &Tile| !cells.contains(tile) && fits(cells.len(), *tile);
        if cells.len() == length {
            visit(&cells);
        } else if let Some(tile) = (from..tiles as Tile).find(is_free) {
            cells.push(tile);
            from = 0;
            continue;
        }
        let Some(last) = cells.pop() else { return };
        from = last + 1;
    }
}
