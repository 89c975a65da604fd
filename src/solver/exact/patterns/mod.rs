//! The heuristic that adds up pattern tables, and takes the highest sum of its partitions.

mod catalogue;
mod choice;
mod heuristic;
mod lookups;
mod sample;
mod slides;
mod state;
#[cfg(test)]
mod tests;

use super::{Exact, Purpose};
use crate::puzzle::Board;
use crate::solver::tables::Partitions;
use catalogue::Catalogue;
use heuristic::Patterns;
use sample::TreeSample;

/// The most groups in two partitions.
const PAIR_GROUPS: usize = 8;
/// The width of a first sample, and of a second that pays if the tree seems to have so many boards.
const WIDTHS: [usize; 2] = [64, 384];
const MANY_BOARDS: f32 = 20e6;

/// Runs a search with some tables and their words. With a collection, it starts from the end and
/// reads the partitions that promise the least work on an iteration of `length`.
pub fn pursue<P: Purpose>(
    purpose: P,
    exact: &Exact,
    goal: &Board,
    (tables, words): (&Partitions, &[u64]),
    length: usize,
) -> P::Finding {
    let &Exact {
        board,
        pruner,
        watch,
        ..
    } = exact;
    if !tables.is_collection() {
        let catalogue = Catalogue::new(board, goal, tables, words);
        return purpose.pursue(exact, Patterns::<PAIR_GROUPS, 2>::new(&catalogue));
    }
    let back = P::REVERSAL.map(|reverse| (goal, board, Some(reverse)));
    let ends = [(board, goal, None)].into_iter().chain(back);
    let ends = Vec::from_iter(
        ends.map(|(from, to, reverse)| (Catalogue::new(from, to, tables, words), reverse)),
    );
    let cheapest = |width| {
        let sample = |(catalogue, _): &_| TreeSample::new(catalogue, pruner, length, width, watch);
        let samples = exact.threads.map(&ends, sample).into_iter().zip(&ends);
        let least = samples.min_by(|a, b| a.0.boards.total_cmp(&b.0.boards));
        least.expect("the board is always one end")
    };
    let first = Some(cheapest(WIDTHS[0])).filter(|(sample, _)| sample.boards < MANY_BOARDS);
    let (sample, (catalogue, reverse)) = first.unwrap_or_else(|| cheapest(WIDTHS[1]));
    let chosen = catalogue.only(&choice::choose(catalogue, &sample));
    let heuristic = Patterns::<{ choice::GROUPS }, { choice::PARTITIONS }>::new(&chosen);
    let Some(reverse) = reverse else {
        return purpose.pursue(exact, heuristic);
    };
    let backwards = Exact {
        board: goal,
        not_first: None,
        ..*exact
    };
    reverse(purpose.pursue(&backwards, heuristic))
}
