//! Boards at an exact distance from the goal.
//!
//! The protocol fixes every draw here: a seed and a depth mean the same board in every release.
//! The methods use true distances only, so they do not depend on how those are found.

use std::ops::Range;

use crate::puzzle::{Board, Direction, Scrambler, Size, Tile};

/// Up to this many cells, all the boards at a depth can be listed.
const MAX_LISTED_CELLS: usize = 10;
const MAX_CLIMB: usize = 40;
/// Beyond a climb's reach on 4x4, where random boards are often that far.
const MAX_DRAWN: usize = 60;

/// No board can be dealt at the depth asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the depth is from 1 to {max} on {size} with this goal")]
#[non_exhaustive]
pub struct DepthError {
    /// The goal's size.
    pub size: Size,
    /// The greatest depth that can be dealt.
    pub max: usize,
}

/// Deals a board `depth` steps from `goal`. `distance` gives a board's distance if that is in the
/// range, which starts at a proved bound.
pub(super) fn deal(
    scrambler: &mut Scrambler,
    goal: &Board,
    depth: usize,
    distance: impl Fn(&Board, Range<usize>) -> Option<usize>,
) -> Result<Board, DepthError> {
    let size = goal.size();
    if size.cells() <= MAX_LISTED_CELLS {
        return pick(scrambler, goal, depth);
    }
    let max = match (size.rows(), size.cols()) {
        (4, 4) => MAX_DRAWN,
        _ => MAX_CLIMB,
    };
    if !(1..=max).contains(&depth) {
        return Err(DepthError { size, max });
    }
    if depth <= MAX_CLIMB {
        let mut board = goal.clone();
        // A step changes the distance by one, so it rises unless a shorter path appears.
        let rose =
            |board: &Board, from: usize| from == 0 || distance(board, from - 1..from).is_none();
        climb(scrambler, &mut board, 0..depth, &rose);
        return Ok(board);
    }
    loop {
        let board = scrambler.deal(goal);
        let parity = board.blank().distance(goal.blank()) % 2;
        if parity == depth % 2 && distance(&board, parity..depth + 1) == Some(depth) {
            return Ok(board);
        }
    }
}

/// Takes `board` from the first distance to the last by random steps that each lead further from
/// the goal, backing out of dead ends. Returns whether it got there.
fn climb(
    scrambler: &mut Scrambler,
    board: &mut Board,
    distances: Range<usize>,
    rose: &impl Fn(&Board, usize) -> bool,
) -> bool {
    if distances.is_empty() {
        return true;
    }
    let mut untried: Vec<Direction> = board.legal().collect();
    while !untried.is_empty() {
        let direction = untried.remove(scrambler.below(untried.len() as u64) as usize);
        board.step(direction);
        let rest = distances.start + 1..distances.end;
        if rose(board, distances.start) && climb(scrambler, board, rest, rose) {
            return true;
        }
        board.step(direction.opposite());
    }
    false
}

/// Draws from all the boards at a depth, sorted by their cells.
fn pick(scrambler: &mut Scrambler, goal: &Board, depth: usize) -> Result<Board, DepthError> {
    let size = goal.size();
    let (mut nearer, mut layer) = (Vec::new(), vec![Packed::new(goal)]);
    for max in 0.. {
        let further = next_layer(size, &nearer, &layer);
        if further.is_empty() {
            return Err(DepthError { size, max });
        }
        (nearer, layer) = (layer, further);
        if max + 1 == depth {
            break;
        }
    }
    Ok(layer[scrambler.below(layer.len() as u64) as usize].board(size))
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
