//! Hints that never lead in a circle, even if each comes from a new engine.
//!
//! A board's hint is either a step of a proved shortest path, or else one of a [`Plan`]. Each kind
//! arrives by itself, so all that is needed is that a proved hint is never followed by the other
//! kind, which could lead back.

use super::bounds::{BestSoFar, Route};
use super::placing::Plan;
use super::search::SearchContext;
use super::solution::{Effort, Solution};
use super::stages::{Method, Stage};
use super::strategy;
use crate::puzzle::{Board, Move, Path, Tile};

impl SearchContext<'_> {
    /// Gives `known`, which has no path, a shortest one, but only if every later board on the way
    /// would get one too. It depends on nothing but the board.
    pub(crate) fn prove_hint(&self, board: &Board, known: &mut BestSoFar) {
        if self.always_proves() {
            self.search(board, known)
                .refine(Effort::Optimal, 100, self.watch);
            return;
        }
        let attempt = |board: &Board| {
            let mut known = BestSoFar::new(known.metric());
            if strategy::is_hopeful(self.search(board, &mut known).bound()) {
                self.search(board, &mut known).prove_briefly(self.watch);
            }
            Some(known).filter(BestSoFar::is_optimal)
        };
        let Some(first) = attempt(board) else { return };
        let (mut board, mut next) = (board.clone(), first.next_unit());
        while let Some(unit) = next {
            board.push(unit);
            let Some(later) = attempt(&board) else { return };
            next = later.next_unit();
        }
        known.merge(&first);
    }

    /// A new guide from a board. It takes the shorter edge first, unless it has a method.
    pub(crate) fn guide(&self, board: &Board, method: Option<Method>) -> Guide {
        Guide::new(self.plan(board, method), method)
    }
}

/// A path by stages that hints follow. It stays valid as its board moves.
pub struct Guide {
    pub method: Option<Method>,
    route: Route,
    /// Each group's tiles, and the steps that are left at its end.
    groups: Vec<(Vec<Tile>, usize)>,
    /// The fewest steps that have been left.
    nearest: usize,
    /// How many steps were made off the path.
    deviated: usize,
}

impl Guide {
    fn new(Plan { path, mut groups }: Plan, method: Option<Method>) -> Self {
        let steps = path.steps();
        groups
            .iter_mut()
            .for_each(|(_, end)| *end = steps.saturating_sub(*end));
        Self {
            method,
            route: Route::new(path),
            groups,
            nearest: steps,
            deviated: 0,
        }
    }

    /// Along a solution by stages.
    pub fn along(solution: &Solution, stages: &[Stage], method: Method) -> Self {
        let (path, mut steps) = (solution.path.clone(), 0);
        let mut units = solution
            .path
            .moves()
            .iter()
            .flat_map(|&mv| solution.metric.units(mv));
        let group = |stage: &Stage| {
            steps += units
                .by_ref()
                .take(stage.length)
                .map(Move::steps)
                .sum::<usize>();
            (stage.tiles.clone(), steps)
        };
        let groups = stages.iter().map(group).collect();
        Self::new(Plan { path, groups }, Some(method))
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The same with its runs of one direction merged, and without steps that cancel.
    pub fn merged_route(&self) -> Route {
        Route::new(Path::from_steps(self.route.to_path().directions()))
    }

    pub fn deviated(&self) -> usize {
        self.deviated
    }

    /// The tiles that it is bringing home.
    pub fn placing(&self) -> &[Tile] {
        let done = self
            .groups
            .partition_point(|&(_, left)| left >= self.nearest);
        let present = self.groups.get(done).or(self.groups.last());
        present.map_or(&[], |(tiles, _)| tiles)
    }

    /// Records a move that was made.
    pub fn follow(&mut self, mv: Move) {
        self.deviated += mv.directions().filter(|&it| !self.route.follow(it)).count();
        self.nearest = self.nearest.min(self.route.steps());
    }

    /// Makes it count as kept to, once nothing better has been found.
    pub fn confirm(&mut self) {
        self.deviated = 0;
    }
}
