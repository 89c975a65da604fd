//! Collections by the rule, on sizes that are small enough for breadth-first search.

use std::collections::{HashMap, VecDeque};

use super::{Catalogue, pursue};
use crate::puzzle::{Board, Goal, Metric, Size};
use crate::solver::cost::{Cost, Lengths};
use crate::solver::exact::{Census, Exact, Pruner};
use crate::solver::tables::{self, Blueprint};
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
    let (pruner, threads) = (Pruner::deep(Watch::NEVER).unwrap(), Threads::default());
    let mut from_the_goal = 0;
    for (rows, cols, blank) in [(3, 3, 8), (3, 3, 4), (3, 3, 5), (2, 4, 0), (4, 2, 5)] {
        let last = Goal::Last.board(Size::new(rows, cols).unwrap()).unwrap();
        let mut cells = last.cells().to_vec();
        cells.swap(blank, rows * cols - 1);
        let goal = Board::new(last.size(), cells).unwrap();
        let tables = tables::small_collection(&goal);
        let Blueprint::Steps(partitions) = &tables.blueprint else {
            unreachable!()
        };
        let boards = breadth_first(&goal);
        let sample = boards.iter().rev().step_by(boards.len() / 2_000);
        for (number, (board, distance, paths)) in sample.enumerate() {
            let all = Catalogue::new(board, &goal, partitions, &tables.words);
            let sums: Vec<_> = all.sums(|group| all.groups[group].distance).collect();
            assert!(
                sums.len() > 2 && sums.iter().all(|it| it <= distance),
                "{board}"
            );
            if number % 50 != 0 {
                continue;
            }
            let exact = Exact {
                board,
                pruner: &pruner,
                threads: &threads,
                watch: Watch::NEVER,
                not_first: None,
                budget: u64::MAX,
                progress: &|_| None,
            };
            let length = *distance;
            let lengths = Lengths::new(board, &goal, Cost::new(Metric::Steps, 0), None);
            let tables = (partitions, &*tables.words);
            let path = pursue(lengths, &exact, &goal, tables, length).path.unwrap();
            let tally = pursue(Census { length, limit: 1 }, &exact, &goal, tables, length);
            let mut end = board.clone();
            path.directions().for_each(|step| _ = end.step(step));
            assert_eq!(
                (&end, path.steps(), tally.count),
                (&goal, length, *paths),
                "{board}"
            );
            // A search from the board finds the first path.
            from_the_goal += usize::from(path != tally.paths[0]);
        }
    }
    assert!(from_the_goal > 0);
}
