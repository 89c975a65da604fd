//! The blank's walk that brings three tiles together, whatever it does to the others.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use super::square::{Square, Way, apart, col, distance, row, square};
use crate::puzzle::{Direction, Pos, Size};

/// How much the estimate outweighs the steps taken, in quarters. More is quicker, but walks more.
const GREED: i32 = 5;

/// Bounds the memory, whatever the time allows.
const MAX_NODES: usize = 500_000;

/// Where the blank and the three tiles are.
type Group = [Square; 4];

/// Steps after which the blank and the tiles, in that order in `start`, fill a 2x2 square. The
/// first tile is carried to the second, and both to the third. This is weighted A*, which calls
/// `go_on` for each node and gives up if that says no.
pub(super) fn gather(
    size: Size,
    start: [Pos; 4],
    mut go_on: impl FnMut() -> bool,
) -> Option<Vec<Direction>> {
    let start = start.map(square);
    let (first, last) = (Pos::new(1, 1), Pos::new(size.rows(), size.cols()));
    let covers = |axis: fn(Square) -> usize, at| {
        (axis(square(first))..=axis(square(last))).contains(&axis(at))
    };
    let mut came_by = HashMap::new();
    let mut open = BinaryHeap::from([(Reverse(0), 0, start, None)]);
    let mut group = loop {
        let (_, steps, group, way) = open
            .pop()
            .filter(|_| came_by.len() < MAX_NODES && go_on())?;
        let Entry::Vacant(entry) = came_by.entry(group) else {
            continue;
        };
        entry.insert(way);
        if is_gathered(group) {
            break group;
        }
        for way in Way::ALL {
            let next = after(group, way);
            if covers(row, next[0]) && covers(col, next[0]) && !came_by.contains_key(&next) {
                let promise = 4 * (steps + 1) + GREED * estimate(next);
                open.push((Reverse(promise), steps + 1, next, Some(way)));
            }
        }
    };
    let mut steps = Vec::new();
    while let Some(way) = came_by[&group] {
        steps.push(way.direction());
        group = after(group, way.opposite());
    }
    steps.reverse();
    Some(steps)
}

fn after(group: Group, way: Way) -> Group {
    let (to, from) = (group[0], way.from(group[0]));
    group.map(|at| match at {
        _ if at == to => from,
        _ if at == from => to,
        _ => at,
    })
}

fn is_gathered(mut group: Group) -> bool {
    group.sort_unstable();
    let [first, right, below, last] = group;
    right == first + 1 && last == below + 1 && apart(first, below) == (1, 0)
}

/// One tile costs three steps a cell on a zigzag, and two tiles five. Straight on, it is two more.
fn estimate([blank, a, b, c]: Group) -> i32 {
    let carry = |from, to, per_cell| {
        let (rows, cols) = apart(from, to);
        let (rows, cols) = (rows.saturating_sub(1), cols.saturating_sub(1));
        (per_cell * (rows + cols) + 2 * rows.abs_diff(cols)) as i32
    };
    // Once the first tile has joined the second, the pair has come only as far as its rear one.
    let pair = carry(a, c, 5).clamp(carry(b, c, 5), carry(b, c, 5) + 7);
    distance(blank, a) + carry(a, b, 3) + pair
}
