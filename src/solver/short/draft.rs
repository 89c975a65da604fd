//! A path in the making, which the methods take on from each other.

use super::edge::BoardEdge;
use super::region::Region;
use super::square::Way;
use super::workboard::Workboard;
use crate::puzzle::{Board, Direction, Metric, Path, Pos};

/// A board on its way to a goal that it can reach, and the path so far.
pub(super) struct Draft<'a> {
    pub board: Board,
    pub goal: &'a Board,
    pub region: Region,
    pub path: Path,
    /// How many steps were made. The path is shorter by any that cancel.
    steps: usize,
}

impl<'a> Draft<'a> {
    pub fn new(board: &Board, goal: &'a Board) -> Self {
        Self {
            board: board.clone(),
            goal,
            region: Region::whole(board.size()),
            path: Path::default(),
            steps: 0,
        }
    }

    /// How long the draft has been so far.
    pub fn length(&self, metric: Metric) -> usize {
        match metric {
            Metric::Steps => self.steps,
            Metric::Moves => self.path.moves().len(),
        }
    }

    pub fn step(&mut self, direction: Direction) {
        self.board.step(direction);
        self.path.push_step(direction);
        self.steps += 1;
    }

    pub fn follow(&mut self, ways: impl Iterator<Item = Way>) {
        ways.for_each(|way| self.step(way.direction()));
    }

    pub fn manhattan(&self) -> usize {
        self.board.manhattan(self.goal)
    }

    /// The region, for a beam to search.
    pub fn workboard(&self) -> Workboard {
        Workboard::new(
            &self.board,
            self.goal,
            (self.region.first, self.region.last),
        )
    }

    /// Whether the tile at `from` would be nearer its home at `to`.
    pub fn is_homeward(&self, from: Pos, to: Pos) -> bool {
        let home = self.goal.size().pos(self.goal.place(self.board[from]));
        to.distance(home) < from.distance(home)
    }

    /// Drops the solved edges from the region, and gives the one to solve next.
    pub fn unsolved_edge(&mut self) -> Option<BoardEdge> {
        loop {
            let edge = self.region.next_edge(&self.board, self.goal)?;
            if !edge.is_solved(&self.board, self.goal) {
                return Some(edge);
            }
            self.region = self.region.without(edge);
        }
    }
}
