//! The admissible heuristics for IDA*.
//!
//! | Metric | On any size | With tables |
//! | --- | --- | --- |
//! | Steps (STM) | [`conflicts`] | [`additive`], over the partitions that [`partitions`] picks |
//! | Moves (MTM) | [`crossings`] | [`colourings`] |
//!
//! A target short of the goal has its own, in [`target`].

mod additive;
mod colourings;
mod conflicts;
mod crossings;
mod partitions;
mod target;
mod trail;

use std::ops::RangeInclusive;

use self::additive::AdditivePdb;
pub use self::colourings::ColouringPdb;
use self::conflicts::LinearConflicts;
use self::crossings::Crossings;
use self::partitions::{BoardPatterns, TreeSample};
pub use self::target::TargetBounds;
use self::target::TargetHeuristic;
use crate::puzzle::{Board, Metric};
use crate::solver::bounds::Cost;
use crate::solver::ida::{Heuristic, Ida, Query};
use crate::solver::pdb::{Partitions, TargetTable};

/// The heuristic of a metric that needs no tables, set up for one board.
#[derive(Clone)]
pub enum Tableless {
    Steps(LinearConflicts),
    Moves(Box<Crossings>),
    Target(TargetBounds, Metric),
}

impl Tableless {
    pub fn new(board: &Board, goal: &Board, metric: Metric) -> Self {
        match metric {
            Metric::Steps => Self::Steps(LinearConflicts::new(board, goal)),
            Metric::Moves => Self::Moves(Crossings::new(board, goal).into()),
        }
    }

    /// No path is shorter than this.
    pub fn bound(&self) -> Cost {
        match self {
            Self::Steps(heuristic) => heuristic.bound(),
            Self::Moves(heuristic) => heuristic.bound(),
            Self::Target(bounds, metric) => Cost::new(*metric, bounds.estimate(*metric)),
        }
    }

    pub fn search_with<P: Query>(self, query: P, ida: &Ida) -> P::Answer {
        match self {
            Self::Steps(heuristic) => query.search_with(ida, heuristic),
            Self::Moves(heuristic) => query.search_with(ida, *heuristic),
            Self::Target(bounds, metric) => search_target(query, ida, (bounds, metric), &[]),
        }
    }
}

/// Runs a query for a target, with any tables of its patterns.
pub fn search_target<P: Query>(
    query: P,
    ida: &Ida,
    (bounds, metric): (TargetBounds, Metric),
    tables: &[TargetTable],
) -> P::Answer {
    match metric {
        Metric::Steps => query.search_with(ida, TargetHeuristic::<false>::new(bounds, tables)),
        Metric::Moves => query.search_with(ida, TargetHeuristic::<true>::new(bounds, tables)),
    }
}

/// The width of a first sample. If the tree seems large a second is taken, whose width is one for
/// every so many of its boards.
const SAMPLE_WIDTHS: RangeInclusive<usize> = 64..=4096;
const BOARDS_PER_WIDTH: f32 = 100_000.0;

/// Runs a query with the tables for steps. With a collection, it picks the end to search from and
/// the partitions to read that promise the least work on an iteration of `length`.
pub fn search_additive<P: Query>(
    query: P,
    ida: &Ida,
    goal: &Board,
    (tables, words): (&Partitions, &[u64]),
    length: usize,
) -> P::Answer {
    let &Ida { board, watch, .. } = ida;
    if !tables.is_collection() {
        let patterns = BoardPatterns::new(board, goal, tables, words);
        return match patterns.partitions.len() {
            ..=2 => query.search_with(ida, AdditivePdb::<8, 2>::new(&patterns)),
            _ => query.search_with(ida, AdditivePdb::<16, 4>::new(&patterns)),
        };
    }
    let back = P::REVERSAL.map(|reverse| (goal, board, Some(reverse)));
    let ends = [(board, goal, None)].into_iter().chain(back);
    let ends = Vec::from_iter(
        ends.map(|(from, to, reverse)| (BoardPatterns::new(from, to, tables, words), reverse)),
    );
    let cheapest = |width| {
        let sample = |(patterns, _): &_| TreeSample::new(patterns, length, width, watch);
        let samples = ida.threads.map(&ends, sample).into_iter().zip(&ends);
        let least = samples.min_by(|a, b| a.0.boards.total_cmp(&b.0.boards));
        least.expect("the board is always one end")
    };
    let (narrowest, widest) = SAMPLE_WIDTHS.into_inner();
    let first = cheapest(narrowest);
    let width = widest.min((first.0.boards / BOARDS_PER_WIDTH) as usize);
    let is_large = width > 2 * narrowest;
    let (sample, (patterns, reverse)) = if is_large { cheapest(width) } else { first };
    let chosen = patterns.only(&partitions::choose(patterns, &sample));
    let heuristic =
        AdditivePdb::<{ partitions::MAX_GROUPS }, { partitions::MAX_PARTITIONS }>::new(&chosen);
    let Some(reverse) = reverse else {
        return query.search_with(ida, heuristic);
    };
    let backwards = Ida {
        board: goal,
        not_first: None,
        ..*ida
    };
    reverse(query.search_with(&backwards, heuristic))
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};
    use std::num::NonZeroUsize;

    use super::*;
    use crate::puzzle::Scrambler;
    use crate::puzzle::{Goal, Size};
    use crate::solver::bounds::Lengths;
    use crate::solver::ida::PathCounter;
    use crate::solver::ida::UNSPLIT_NODES;
    use crate::solver::pdb::Layout;
    use crate::solver::threads::Threads;
    use crate::solver::watch::Watch;

    /// Every board, nearest first, with its distance and the number of its shortest paths.
    fn breadth_first(goal: &Board) -> Vec<(Board, usize, u64)> {
        let mut seen = HashMap::from([(goal.clone(), (0, 1))]);
        let (mut queue, mut boards) = (VecDeque::from([goal.clone()]), Vec::new());
        while let Some(board) = queue.pop_front() {
            let (distance, paths) = seen[&board];
            for direction in board.legal() {
                let mut next = board.clone();
                next.step(direction);
                let (its_distance, its_paths) = seen.entry(next).or_insert_with_key(|next| {
                    queue.push_back(next.clone());
                    (distance + 1, 0)
                });
                *its_paths += if *its_distance > distance { paths } else { 0 };
            }
            boards.push((board, distance, paths));
        }
        boards
    }

    #[test]
    fn no_partition_overestimates_and_a_choice_of_them_and_of_an_end_loses_no_shortest_path() {
        let threads = Threads::default();
        let mut from_the_goal = 0;
        for (rows, cols, blank) in [(3, 3, 8), (3, 3, 4), (3, 3, 5), (2, 4, 0), (4, 2, 5)] {
            let last = Goal::Last.board(Size::new(rows, cols).unwrap()).unwrap();
            let mut cells = last.cells().to_vec();
            cells.swap(blank, rows * cols - 1);
            let goal = Board::new(last.size(), cells).unwrap();
            let tables = crate::solver::pdb::small_collection(&goal);
            let Layout::Steps(partitions) = &tables.layout else {
                unreachable!()
            };
            let boards = breadth_first(&goal);
            let sample = boards.iter().rev().step_by(boards.len() / 2_000);
            for (number, (board, distance, paths)) in sample.enumerate() {
                let all = BoardPatterns::new(board, &goal, partitions, &tables.words);
                let sums: Vec<_> = all.sums(|group| all.groups[group].distance).collect();
                assert!(
                    sums.len() > 2 && sums.iter().all(|it| it <= distance),
                    "{board}"
                );
                if number % 50 != 0 {
                    continue;
                }
                let ida = Ida {
                    board,
                    threads: &threads,
                    watch: Watch::NEVER,
                    not_first: None,
                    budget: u64::MAX,
                    progress: &|_| None,
                };
                let length = *distance;
                let lengths = Lengths::new(board, &goal, Cost::new(Metric::Steps, 0), None);
                let tables = (partitions, &*tables.words);
                let path = search_additive(lengths, &ida, &goal, tables, length)
                    .path
                    .unwrap();
                let counted = search_additive(
                    PathCounter { length, limit: 1 },
                    &ida,
                    &goal,
                    tables,
                    length,
                );
                let mut end = board.clone();
                path.directions().for_each(|step| _ = end.step(step));
                assert_eq!(
                    (&end, path.steps(), counted.count),
                    (&goal, length, *paths),
                    "{board}"
                );
                // A search from the board finds the first path.
                from_the_goal += usize::from(path != counted.paths[0]);
            }
        }
        assert!(from_the_goal > 0);
    }

    #[test]
    fn a_budget_ends_at_the_same_node_on_any_threads() {
        let goal = Goal::Last.board(Size::default()).unwrap();
        let board = Scrambler::new(7).deal(&goal);
        let run = |threads, budget| {
            let ida = Ida {
                board: &board,
                threads: &Threads::new(NonZeroUsize::new(threads).unwrap()),
                watch: Watch::NEVER,
                not_first: None,
                budget,
                progress: &|_| None,
            };
            let lengths = Lengths::new(&board, &goal, Cost::steps(0), None);
            let proof = lengths.search_with(&ida, LinearConflicts::new(&board, &goal));
            (proof.path, proof.bound, proof.nodes)
        };
        let (path, bound, nodes) = run(1, u64::MAX);
        assert!(nodes > 10 * UNSPLIT_NODES, "too easy to split");
        for threads in [1, 4] {
            assert_eq!(run(threads, nodes), (path.clone(), bound, nodes));
            assert_eq!(run(threads, nodes - 1), (None, bound, nodes - 1));
        }
    }
}
