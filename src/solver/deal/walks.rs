//! The fair way to a depth, by rejection sampling.
//!
//! Every walk from the goal that never turns back is drawn with the same chance. A walk is kept
//! only if, played backwards, it is its board's first shortest path in the order `LRUD`. Each board
//! at that distance has exactly one such walk, so each has the same chance too.

use super::distances::Distances;
use crate::puzzle::{Board, Direction, Pos, Scrambler, Size};

/// The walks of one length from a goal.
pub struct Walks {
    size: Size,
    /// For each number of steps after it, each cell of the blank and each direction: how many walks
    /// begin with that step. With 40 steps there are at most 4 * 3^39 in all, which is below 2^64.
    counts: Vec<Vec<[u64; 4]>>,
}

impl Walks {
    pub fn new(goal: &Board, depth: usize) -> Self {
        let size = goal.size();
        let mut counts: Vec<Vec<[u64; 4]>> = Vec::new();
        for _ in 0..depth {
            let count = |blank: Pos, direction: Direction| {
                let next = size.neighbour(blank, direction.opposite())?;
                let after = |counts: &Vec<[u64; 4]>| {
                    onward(counts[size.index(next)], direction).iter().sum()
                };
                Some(counts.last().map_or(1, after))
            };
            let cell = |blank| Direction::ALL.map(|it| count(blank, it).unwrap_or(0));
            counts.push(size.positions().map(cell).collect());
        }
        Self { size, counts }
    }

    /// Draws a walk, and gives its board if the walk is to be kept.
    pub fn try_one(&self, distances: &Distances, scrambler: &mut Scrambler) -> Option<Board> {
        let walk = self.draw(distances.goal.blank(), scrambler);
        let way_back = walk.iter().rev().map(|step| step.opposite());
        if distances.resources.pruner().refuses(way_back) {
            return None;
        }
        // The end of a first shortest path is one too, so most walks fail early, where it is cheap.
        let mut board = distances.goal.clone();
        for (distance, &direction) in walk.iter().enumerate() {
            board.step(direction);
            if distance > 0 && distances.is_as_low_as(&board, distance - 1) {
                return None;
            }
            for earlier in board.legal().take_while(|&it| it != direction.opposite()) {
                board.step(earlier);
                if distances.is_as_low_as(&board, distance) {
                    return None;
                }
                board.step(earlier.opposite());
            }
        }
        Some(board)
    }

    /// One draw picks a walk by its place among them all, in the order `LRUD`.
    fn draw(&self, mut blank: Pos, scrambler: &mut Scrambler) -> Vec<Direction> {
        let (mut walk, mut place) = (Vec::new(), 0);
        for counts in self.counts.iter().rev() {
            let mut counts = counts[self.size.index(blank)];
            match walk.last() {
                Some(&last) => counts = onward(counts, last),
                None => place = scrambler.below(counts.iter().sum()),
            }
            for (direction, count) in Direction::ALL.into_iter().zip(counts) {
                if place < count {
                    walk.push(direction);
                    blank = blank.step(direction.opposite());
                    break;
                }
                place -= count;
            }
        }
        walk
    }
}

/// The counts of the steps that do not take the `last` one back.
fn onward(mut counts: [u64; 4], last: Direction) -> [u64; 4] {
    counts[last.opposite() as usize] = 0;
    counts
}
