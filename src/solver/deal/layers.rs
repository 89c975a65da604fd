//! Every board of a small size, by its distance: a breadth-first search from the goal.

use crate::puzzle::{Board, Direction, Scrambler, Size, Tile};
use crate::solver::watch::Watch;

/// Up to this many cells, all the boards at a depth can be listed.
pub const MAX_LISTED_CELLS: usize = 10;

/// The layers of one goal, as far as they have been needed.
pub struct Layers {
    goal: Board,
    /// The boards at each distance, sorted by their cells. If the last is empty, there are no more.
    layers: Vec<Vec<Packed>>,
}

impl Layers {
    pub fn new(goal: &Board) -> Self {
        Self {
            goal: goal.clone(),
            layers: vec![vec![Packed::new(goal)]],
        }
    }

    pub fn is_for(&self, goal: &Board) -> bool {
        self.goal == *goal
    }

    /// Lists the boards up to `depth`, unless `watch` says to stop first. Returns the greatest
    /// distance that is known.
    pub fn reach(&mut self, depth: usize, watch: Watch) -> usize {
        while self.layers.len() <= depth && !watch.should_stop() {
            let further = match &self.layers[..] {
                [.., last] if last.is_empty() => break,
                [.., nearer, last] => next_layer(self.goal.size(), nearer, last),
                _ => next_layer(self.goal.size(), &[], &self.layers[0]),
            };
            self.layers.push(further);
        }
        self.layers
            .iter()
            .skip(1)
            .filter(|it| !it.is_empty())
            .count()
    }

    /// How many boards there are at a depth that has been reached.
    pub fn count(&self, depth: usize) -> usize {
        self.layers[depth].len()
    }

    /// Draws one of them.
    pub fn pick(&self, scrambler: &mut Scrambler, depth: usize) -> Board {
        let index = scrambler.below(self.count(depth) as u64) as usize;
        self.layers[depth][index].board(self.goal.size())
    }
}

/// The boards one step beyond `layer`, given those one step before it. All three are sorted.
fn next_layer(size: Size, nearer: &[Packed], layer: &[Packed]) -> Vec<Packed> {
    let neighbours = |pos| {
        let cells = Direction::ALL.map(|direction| size.neighbour(pos, direction));
        cells.into_iter().flatten().map(|pos| size.index(pos))
    };
    let neighbours: Vec<Vec<usize>> = size
        .positions()
        .map(|it| neighbours(it).collect())
        .collect();
    let mut further = Vec::new();
    for board in layer {
        let cells = &neighbours[board.blank()];
        further.extend(cells.iter().map(|&cell| board.slide(cell)));
    }
    further.sort_unstable();
    further.dedup();
    // Every board of `nearer` that is met at all is met in order.
    let mut nearer = nearer.iter().peekable();
    further.retain(|board| {
        while nearer.next_if(|&known| known < board).is_some() {}
        nearer.peek() != Some(&board)
    });
    further
}

/// A small board, four bits a cell from the top down, and the blank's cell in the lowest four.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Packed(u64);

impl Packed {
    fn new(board: &Board) -> Self {
        let tiles = board.cells().iter().enumerate();
        let bits = tiles.map(|(cell, &tile)| u64::from(tile) << Self::shift(cell));
        Self(bits.sum::<u64>() + board.place(0) as u64)
    }

    fn shift(cell: usize) -> usize {
        60 - 4 * cell
    }

    fn tile(self, cell: usize) -> u64 {
        self.0 >> Self::shift(cell) & 15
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

    fn board(self, size: Size) -> Board {
        let cells = (0..size.cells()).map(|cell| self.tile(cell) as Tile);
        Board::new(size, cells.collect()).expect("sliding keeps every tile")
    }
}
