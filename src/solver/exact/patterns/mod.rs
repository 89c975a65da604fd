//! The heuristic that adds up pattern tables, and takes the highest sum of its partitions.

mod catalogue;
mod choice;
mod heuristic;
mod state;
#[cfg(test)]
mod tests;

use super::{Exact, Purpose};
pub use catalogue::Catalogue;
use heuristic::Patterns;

/// The most groups in two partitions.
const PAIR_GROUPS: usize = 8;

impl Catalogue<'_> {
    /// Runs a search with these partitions. If there are more than two, it takes those that promise
    /// most for ruling out paths of `length`.
    pub fn pursue<P: Purpose>(self, purpose: P, exact: &Exact, length: usize) -> P::Finding {
        if self.partitions.len() <= 2 {
            return purpose.pursue(exact, Patterns::<PAIR_GROUPS, 2>::new(self));
        }
        let chosen = self.only(&choice::choose(&self, exact, length));
        let heuristic = Patterns::<{ choice::GROUPS }, { choice::PARTITIONS }>::new(chosen);
        purpose.pursue(exact, heuristic)
    }
}
