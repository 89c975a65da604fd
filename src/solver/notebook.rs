//! What searches have found out about boards of one goal, so that asking again loses nothing.

use lru::LruCache;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::known::Known;
use crate::puzzle::Board;

/// Beyond this, the oldest entries are forgotten.
const MOST_BYTES: usize = 64 << 20;
/// What an entry costs apart from its path.
const ENTRY_BYTES: usize = 320;

/// The paths and bounds that earlier searches found for boards of one goal.
#[derive(Default)]
pub struct Notebook {
    /// Each with the bytes that it is charged. It is made on first use, as most games never search.
    boards: Option<LruCache<u128, (Known, usize)>>,
    bytes: usize,
}

impl Notebook {
    /// Adds to `known` whatever is stored for the board.
    pub fn recall(&self, board: &Board, known: &mut Known) {
        if let Some((stored, _)) = self
            .boards
            .as_ref()
            .and_then(|it| it.peek(&key(board, known)))
        {
            known.merge(stored);
        }
    }

    /// Replaces what is stored for the board.
    pub fn note(&mut self, board: &Board, known: &Known) {
        let (boards, key) = (
            self.boards.get_or_insert_with(LruCache::unbounded),
            key(board, known),
        );
        // A replaced entry's charge stays, since other entries may still share its path.
        let earlier = boards.peek(&key).map_or(0, |&(_, bytes)| bytes);
        // Hints along one path all share it, so it is charged once.
        let shared = boards.peek_mru().and_then(|(_, (known, _))| known.route());
        let bytes = ENTRY_BYTES + known.route().map_or(0, |route| route.bytes_beside(shared));
        let bytes = bytes.max(earlier);
        let replaced = boards.put(key, (known.clone(), bytes));
        self.bytes += bytes - replaced.map_or(0, |(_, bytes)| bytes);
        while self.bytes > MOST_BYTES
            && let Some((_, (_, bytes))) = boards.pop_lru()
        {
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
