//! What searches have found out about boards of one goal, so that asking again loses nothing.

use std::collections::{HashMap, VecDeque};

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::known::Known;
use crate::puzzle::Board;

/// Beyond this, the oldest entries are forgotten.
const MOST_BYTES: usize = 64 << 20;
/// What an entry costs apart from its path, with the slack of both collections.
const ENTRY_BYTES: usize = 320;

#[derive(Default)]
pub struct Notebook {
    /// Each with the number of its latest entry in `log`.
    boards: HashMap<u128, (Known, usize)>,
    /// The board and the bytes of each entry, oldest first.
    log: VecDeque<(u128, usize)>,
    forgotten: usize,
    bytes: usize,
}

impl Notebook {
    /// Adds to `known` whatever was noted about the board.
    pub fn recall(&self, board: &Board, known: &mut Known) {
        if let Some((noted, _)) = self.boards.get(&key(board, known)) {
            known.merge(noted);
        }
    }

    /// Replaces what was noted about the board.
    pub fn note(&mut self, board: &Board, known: &Known) {
        // Hints along one path all share it, so it is paid for once.
        let latest = self.log.back().and_then(|(key, _)| self.boards.get(key));
        let shared = latest.and_then(|(known, _)| known.route());
        let bytes = ENTRY_BYTES + known.route().map_or(0, |route| route.bytes_beside(shared));
        let (key, number) = (key(board, known), self.forgotten + self.log.len());
        self.boards.insert(key, (known.clone(), number));
        self.log.push_back((key, bytes));
        self.bytes += bytes;
        while self.bytes > MOST_BYTES
            && let Some((key, bytes)) = self.log.pop_front()
        {
            if self
                .boards
                .get(&key)
                .is_some_and(|&(_, number)| number == self.forgotten)
            {
                self.boards.remove(&key);
            }
            self.forgotten += 1;
            self.bytes -= bytes;
        }
    }
}

/// Wide enough that no two boards will ever share one. Each metric has its own.
fn key(board: &Board, known: &Known) -> u128 {
    xxh3_128_with_seed(bytemuck::cast_slice(board.cells()), known.metric() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Direction, Goal, Metric, Move, Scrambler, Size};
    use crate::solver::route::Route;

    #[test]
    fn the_oldest_entries_give_way() {
        let goal = Goal::Last.board(Size::default()).unwrap();
        let boards: Vec<_> = (0..10)
            .map(|seed| Scrambler::new(seed).deal(&goal))
            .collect();
        let mut notebook = Notebook::default();
        for board in &boards {
            let mut known = Known::new(Metric::Steps);
            let moves = std::iter::repeat_n(Move::from(Direction::Up), MOST_BYTES / 9);
            known.offer(Route::new(moves.collect()));
            notebook.note(board, &known);
        }
        let is_kept = |board| {
            let mut known = Known::new(Metric::Steps);
            notebook.recall(board, &mut known);
            known.route().is_some()
        };
        assert!(boards.iter().map(is_kept).eq((0..10).map(|age| age >= 6)));
    }
}
