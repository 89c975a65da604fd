//! What the blank's own journey adds to the Manhattan distance.
//!
//! The blank must come to every misplaced tile, and end in its own goal cell. If a *border* between
//! two rows lies on its way, and no tile needs to cross that border, it is *idle*: the blank still
//! goes over and back, which takes some tile two steps out of its way. So too between columns.

use super::homes::{Coords, Homes, NOWHERE};
use crate::puzzle::Board;

/// A set of rows or of columns, one bit each. A border goes by the line before it.
pub type Lines = u128;

#[derive(Clone)]
pub struct Journey {
    /// For each axis, how many tiles must cross each border.
    crossing: [Tallies; 2],
    /// For each axis, how many misplaced tiles are in each line.
    astray: [Tallies; 2],
    /// The blank's goal cell.
    end: Coords,
}

/// A count for each line, and the set of those above 0.
#[derive(Clone)]
struct Tallies {
    counts: Vec<i16>,
    some: Lines,
}

impl Tallies {
    fn add(&mut self, line: u8, change: i16) {
        let count = &mut self.counts[usize::from(line)];
        *count += change;
        self.some = self.some & !(1 << line) | Lines::from(*count > 0) << line;
    }
}

impl Journey {
    /// `None` if no border is idle. Then few are on the way to the goal, and looking is a waste.
    pub fn new(homes: &Homes, board: &Board, goal: &Board) -> Option<Self> {
        let none = homes.sides().map(|side| Tallies {
            counts: vec![0; side],
            some: 0,
        });
        let mut journey = Self {
            crossing: none.clone(),
            astray: none,
            end: homes.cells[goal.place(0)],
        };
        for (at, home) in homes.misplaced() {
            for axis in 0..2 {
                journey.astray[axis].add(at[axis], 1);
                let borders = at[axis].min(home[axis])..at[axis].max(home[axis]);
                borders.for_each(|border| journey.crossing[axis].add(border, 1));
            }
        }
        let blank = homes.cells[board.place(0)];
        (0..2)
            .any(|axis| journey.idle(axis, blank) != 0)
            .then_some(journey)
    }

    /// Follows one step of the tile that belongs in `home`.
    pub fn slide(&mut self, from: Coords, to: Coords, home: Coords) {
        debug_assert_ne!(home, NOWHERE);
        for axis in 0..2 {
            self.astray[axis].add(from[axis], -i16::from(from != home));
            self.astray[axis].add(to[axis], i16::from(to != home));
            let distance = |at: Coords| i16::from(at[axis].abs_diff(home[axis]));
            self.crossing[axis].add(from[axis].min(to[axis]), distance(to) - distance(from));
        }
    }

    /// How many times a tile must step out and back along an axis, beyond the `conflicts` of each line.
    ///
    /// A tile that leaves its line to let others pass may do so across an idle border. So each
    /// such border beside a line is taken to resolve one of its conflicts.
    pub fn detours(&self, axis: usize, blank: Coords, conflicts: impl Fn(usize) -> u32) -> u32 {
        let idle = self.idle(axis, blank);
        let (mut lines, mut shared) = (self.astray[axis].some & (idle | idle << 1), 0);
        while lines != 0 {
            let line = lines.trailing_zeros();
            let beside = (idle << 1 >> line & 3).count_ones();
            shared += conflicts(line as usize).min(beside);
            lines &= lines - 1;
        }
        idle.count_ones().saturating_sub(shared)
    }

    fn idle(&self, axis: usize, blank: Coords) -> Lines {
        let visited = self.astray[axis].some | 1 << blank[axis] | 1 << self.end[axis];
        let between = (1 << visited.ilog2()) - (1 << visited.trailing_zeros());
        between & !self.crossing[axis].some
    }
}
