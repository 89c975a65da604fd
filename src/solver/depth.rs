//! Boards at an exact distance from the goal.
//!
//! The protocol fixes every draw here: a seed and a depth mean the same board in every release.
//! The methods use true distances only, so they do not depend on how those are found.

use super::job::Job;
use super::known::Known;
use super::resources::Resources;
use super::steps::Lengths;
use super::watch::Watch;
use crate::puzzle::{Board, Direction, Scrambler, Size, Tile};

/// Up to this many cells, all the boards at a depth can be listed.
const MAX_LISTED_CELLS: usize = 10;
/// A climb keeps the distance within this of the Manhattan distance. Now and then a free one ties
/// a knot whose distance takes many seconds to prove.
const MAX_DETOUR: usize = 10;

/// No board can be dealt at the depth asked for.
///
/// ```
/// use slide::{Scrambler, Solver};
///
/// let dealt = Solver::new().deal(&mut Scrambler::new(1), &"1 2/3 0".parse()?, 7);
/// assert_eq!(dealt.unwrap_err().max, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the depth is from 1 to {max} on {size} with this goal")]
#[non_exhaustive]
pub struct DepthError {
    /// The goal's size.
    pub size: Size,
    /// The greatest depth that can be dealt.
    pub max: usize,
}

/// A board at that depth, or `None` if `watch` says to stop first.
pub(super) fn deal(
    resources: &Resources,
    scrambler: &mut Scrambler,
    goal: &Board,
    depth: usize,
    watch: Watch,
) -> Result<Option<Board>, DepthError> {
    let size = goal.size();
    // Where random boards are often as near as `depth`, a climb would keep meeting dead ends.
    let (max_climbed, max) = match size.cells() {
        ..=MAX_LISTED_CELLS => return pick(scrambler, goal, depth, watch),
        12 => (25, 40),
        16 if size.rows() == 4 => (40, 60),
        _ => (40, 40),
    };
    if !(1..=max).contains(&depth) {
        return Err(DepthError { size, max });
    }
    loop {
        let found = if depth <= max_climbed {
            climb(resources, scrambler, goal, depth, watch)
        } else {
            Some(scrambler.deal(goal)).filter(|it| has_distance(resources, it, goal, depth, watch))
        };
        // A search that was stopped may have judged a board wrongly.
        if watch.should_stop() {
            return Ok(None);
        } else if found.is_some() {
            return Ok(found);
        }
    }
}

fn has_distance(
    resources: &Resources,
    board: &Board,
    goal: &Board,
    steps: usize,
    watch: Watch,
) -> bool {
    Lengths::new(board, goal, steps, None).bound() == steps && {
        let mut known = Known::default();
        let job = Job::new(resources, board, goal, &mut known);
        job.prove(Some(steps + 1), u64::MAX, watch).bound == steps
    }
}

/// Whether a board's distance is `steps`, given that it is no less. It opens no tables.
fn has_path(
    resources: &Resources,
    board: &Board,
    goal: &Board,
    steps: usize,
    watch: Watch,
) -> bool {
    let mut known = Known::default();
    known.raise(steps);
    let job = Job::new(resources, board, goal, &mut known);
    job.prove_without_tables(Some(steps + 1), u64::MAX, watch)
        .bound
        == steps
}

/// Walks from the goal by random steps that each lead further from it, unless it meets a dead end.
fn climb(
    resources: &Resources,
    scrambler: &mut Scrambler,
    goal: &Board,
    depth: usize,
    watch: Watch,
) -> Option<Board> {
    let mut board = goal.clone();
    for distance in 0..depth {
        let mut untried: Vec<Direction> = board.legal().collect();
        loop {
            if untried.is_empty() {
                return None;
            }
            let direction = untried.remove(scrambler.below(untried.len() as u64) as usize);
            board.step(direction);
            // A step changes the distance by one, so it has risen unless it has fallen.
            let has_path = |steps| has_path(resources, &board, goal, steps, watch);
            if distance < board.manhattan(goal) + MAX_DETOUR
                && !distance.checked_sub(1).is_some_and(has_path)
            {
                break;
            }
            board.step(direction.opposite());
        }
    }
    Some(board)
}

/// Draws from all the boards at a depth, sorted by their cells.
fn pick(
    scrambler: &mut Scrambler,
    goal: &Board,
    depth: usize,
    watch: Watch,
) -> Result<Option<Board>, DepthError> {
    let size = goal.size();
    let (mut nearer, mut layer) = (Vec::new(), vec![Packed::new(goal)]);
    for max in 0.. {
        if watch.should_stop() {
            return Ok(None);
        }
        let further = next_layer(size, &nearer, &layer);
        if further.is_empty() {
            return Err(DepthError { size, max });
        }
        (nearer, layer) = (layer, further);
        if max + 1 == depth {
            break;
        }
    }
    Ok(Some(
        layer[scrambler.below(layer.len() as u64) as usize].board(size),
    ))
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
