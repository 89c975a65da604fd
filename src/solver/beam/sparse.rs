//! Boards on which few tiles are misplaced, with solved areas between them.
//!
//! A beam fails there: any step spoils something, and the gain is too far off to show. So this
//! method makes its steps on the board and on the goal alike. That spoils nothing, and only moves
//! the differences about. The steps made on the goal are undone at the end of the path.
//!
//! Three misplaced tiles are brought together in this way, and rotated on the board alone, which
//! puts one or more of them right. A patch that is full of them is solved as a small board.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use super::board::{Dir, Square, apart, col, distance, row, square};
use super::budget::WidthSchedule;
use crate::puzzle::{Board, Direction, Metric, Path, Pos, Size, Tile};
use crate::solver::construct::{self, PartialSolution, Region};

/// Misplaced tiles that are at most this far apart belong to the same patch.
const GAP: usize = 2;
/// A patch with fewer misplaced tiles is not worth a beam.
const MIN_PATCH_TILES: usize = 6;
/// Nor is one with more cells than this for each of them.
const MAX_CELLS_PER_TILE: usize = 4;

/// The rest of a partial solution's path, unless the work runs out first. `solve` searches a
/// smaller board.
pub fn repair(
    partial: &PartialSolution,
    metric: Metric,
    schedule: &mut WidthSchedule,
    solve: impl Fn(&Board, &Board, WidthSchedule) -> Option<Path>,
) -> Option<Path> {
    let (board, goal) = (&partial.board, partial.goal);
    let mut both = BothEnds {
        forth: PartialSolution::new(board, goal),
        back: PartialSolution::new(goal, board),
        metric,
        start: partial.length(metric),
    };
    both.forth.walk(goal.blank(), metric);
    let mut misplaced = both.misplaced();
    let mut tried = vec![false; board.size().cells()];
    while let Some(tile) = both.nearest(both.board().blank(), misplaced.iter().copied()) {
        if !tried[usize::from(tile)] {
            let (patch, tiles) = both.patch(tile, &misplaced);
            tiles.iter().for_each(|&it| tried[usize::from(it)] = true);
            let is_full = tiles.len() >= MIN_PATCH_TILES.max(patch.cells() / MAX_CELLS_PER_TILE);
            if is_full && patch.cells() < board.size().cells() {
                let (board, goal) = both.cut_out(patch)?;
                let first = construct::first_path(&board, &goal);
                let schedule = schedule.detour(both.length(), metric.length(&first))?;
                let paths = solve(&board, &goal, schedule).into_iter().chain([first]);
                let path = paths.min_by_key(|path| metric.length(path))?;
                path.directions().for_each(|step| both.forth.step(step));
                misplaced = both.misplaced();
                continue;
            }
        }
        both.cycle(tile, &misplaced, schedule)?;
        misplaced.retain(|&tile| !both.is_home(tile));
    }
    let back = both.back.path.reversed();
    Some(Path::from_steps(
        both.forth.path.directions().chain(back.directions()),
    ))
}

/// A board and its goal, each with the steps that have been made on it.
struct BothEnds<'a> {
    forth: PartialSolution<'a>,
    back: PartialSolution<'a>,
    metric: Metric,
    /// How long the path was before these.
    start: usize,
}

impl BothEnds<'_> {
    fn board(&self) -> &Board {
        &self.forth.board
    }

    fn goal(&self) -> &Board {
        &self.back.board
    }

    fn length(&self) -> usize {
        self.start + self.forth.length(self.metric) + self.back.length(self.metric)
    }

    fn step_both(&mut self, direction: Direction) {
        self.forth.step(direction);
        self.back.step(direction);
    }

    fn place(&self, tile: Tile) -> Pos {
        self.board().size().pos(self.board().place(tile))
    }

    fn home(&self, tile: Tile) -> Pos {
        self.goal().size().pos(self.goal().place(tile))
    }

    fn is_home(&self, tile: Tile) -> bool {
        self.board().place(tile) == self.goal().place(tile)
    }

    fn misplaced(&self) -> Vec<Tile> {
        let tiles = self.board().cells().iter().copied();
        tiles.filter(|&tile| !self.is_home(tile)).collect()
    }

    fn nearest(&self, to: Pos, tiles: impl Iterator<Item = Tile>) -> Option<Tile> {
        tiles.min_by_key(|&tile| self.place(tile).distance(to))
    }

    /// Takes both blanks to a cell.
    fn walk(&mut self, target: Pos) {
        while let Some(direction) = self.forth.towards(target, self.metric) {
            self.step_both(direction);
        }
    }

    /// Puts a tile right, and the one in its home too unless those two have only changed places.
    fn cycle(
        &mut self,
        first: Tile,
        misplaced: &[Tile],
        schedule: &mut WidthSchedule,
    ) -> Option<()> {
        let second = self.board()[self.home(first)];
        let mut third = self.board()[self.home(second)];
        if third == first {
            // No board is a single swap from its goal, so there are others.
            let others = misplaced.iter().filter(|&&it| it != first && it != second);
            third = self.nearest(self.place(second), others.copied())?;
        }
        let (group, length) = (
            [0, first, second, third].map(|it| self.place(it)),
            self.length(),
        );
        let may_continue = || {
            schedule.spend(1);
            schedule.width(length).is_some()
        };
        for direction in gather(self.board().size(), group, may_continue)? {
            self.step_both(direction);
        }
        let (blank, tiles) = (self.board().blank(), [first, second, third]);
        let beside = |&it: &Direction| tiles.contains(&self.board()[blank.step(it.opposite())]);
        let sides: Vec<Direction> = self.board().legal().filter(beside).collect();
        // Going round the square takes the tile that goes first to the blank's other side, the one
        // there to the far corner, and the one in that corner to where the first was.
        let [a, b] = [sides[0], sides[1]].map(|it| blank.step(it.opposite()));
        let (place, home) = (self.place(first), self.home(first));
        let a_goes_first = match place {
            _ if place == a => home == b,
            _ if place == b => home != a,
            _ => home == a,
        };
        let [a, b] = [!a_goes_first, a_goes_first].map(|it| sides[usize::from(it)]);
        for direction in [a, b, a.opposite(), b.opposite()] {
            self.forth.step(direction);
        }
        Some(())
    }

    /// The smallest rectangle around a tile that holds the homes of all its tiles, plus a solved
    /// margin. Also returns the misplaced tiles in it.
    fn patch(&self, tile: Tile, misplaced: &[Tile]) -> (Region, Vec<Tile>) {
        let size = self.board().size();
        let (mut patch, mut tiles) = (Region::cell(self.place(tile)), Vec::new());
        let mut outside = misplaced.to_vec();
        loop {
            let (near, known) = (patch.widened(GAP, size), tiles.len());
            tiles.extend(outside.extract_if(.., |&mut it| near.contains(self.place(it))));
            if tiles.len() == known {
                return (patch.widened(1, size), tiles);
            }
            for &tile in &tiles[known..] {
                patch = patch.with(self.place(tile)).with(self.home(tile));
            }
        }
    }

    /// Walks to a patch, and gives it as a board and a goal of its own. If it is an odd number of
    /// swaps from solved, that goal leaves two tiles for later.
    fn cut_out(&mut self, patch: Region) -> Option<(Board, Board)> {
        self.walk(patch.nearest(self.board().blank()));
        let (board, mut goal) = patch.cut_out(self.board(), self.goal())?;
        if !board.can_reach(&goal) {
            let (blank, size) = (goal.blank(), goal.size());
            let row = if blank.row == 1 { 2 } else { blank.row - 1 };
            let first = size.index(Pos::new(row, blank.col.min(size.cols() - 1)));
            goal.swap(first, first + 1);
        }
        Some((board, goal))
    }
}

/// The weight of the estimate in weighted A*, in quarters. More is quicker, but gives longer walks.
const GREED: i32 = 5;

/// Bounds the memory, whatever the time allows.
const MAX_NODES: usize = 500_000;

/// Where the blank and the three tiles are.
type Group = [Square; 4];

/// Steps after which the blank and the tiles, in that order in `start`, fill a 2x2 square. The
/// first tile is carried to the second, and both to the third. This is weighted A*, which gives up
/// when `may_continue`, called for each node, returns false.
fn gather(
    size: Size,
    start: [Pos; 4],
    mut may_continue: impl FnMut() -> bool,
) -> Option<Vec<Direction>> {
    let start = start.map(square);
    let (first, last) = (Pos::new(1, 1), Pos::new(size.rows(), size.cols()));
    let covers = |axis: fn(Square) -> usize, at| {
        (axis(square(first))..=axis(square(last))).contains(&axis(at))
    };
    let mut came_by = HashMap::new();
    let mut open = BinaryHeap::from([(Reverse(0), 0, start, None)]);
    let mut group = loop {
        let (_, steps, group, dir) = open
            .pop()
            .filter(|_| came_by.len() < MAX_NODES && may_continue())?;
        let Entry::Vacant(entry) = came_by.entry(group) else {
            continue;
        };
        entry.insert(dir);
        if is_gathered(group) {
            break group;
        }
        for dir in Dir::ALL {
            let next = after(group, dir);
            if covers(row, next[0]) && covers(col, next[0]) && !came_by.contains_key(&next) {
                let promise = 4 * (steps + 1) + GREED * estimate(next);
                open.push((Reverse(promise), steps + 1, next, Some(dir)));
            }
        }
    };
    let mut steps = Vec::new();
    while let Some(dir) = came_by[&group] {
        steps.push(dir.direction());
        group = after(group, dir.opposite());
    }
    steps.reverse();
    Some(steps)
}

fn after(group: Group, dir: Dir) -> Group {
    let (to, from) = (group[0], dir.from(group[0]));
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
