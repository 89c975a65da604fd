//! What is known about a board's distance. Every search takes this, and gives it back improved.

use super::route::Route;
use crate::puzzle::{Direction, Path};

const SEARCHED: &str = "a search finishes its first path";

/// The best path from one board to one goal, if any is known, and a proved lower bound.
#[derive(Clone, Debug, Default)]
pub struct Known {
    route: Option<Route>,
    bound: usize,
    /// A step that no shorter path starts with.
    dead_end: Option<Direction>,
}

impl Known {
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// The length of the best path.
    pub fn steps(&self) -> Option<usize> {
        self.route().map(Route::steps)
    }

    pub fn bound(&self) -> usize {
        self.bound
    }

    pub fn dead_end(&self) -> Option<Direction> {
        self.dead_end
    }

    pub fn is_optimal(&self) -> bool {
        self.steps()
            .is_some_and(|steps| is_optimal(steps, self.bound))
    }

    /// Takes a route, unless the one in hand is as short.
    pub fn offer(&mut self, route: Route) {
        if self.is_beaten_by(route.steps()) {
            self.route = Some(route);
        }
    }

    /// Takes a proved bound, unless the one in hand is as high.
    pub fn raise(&mut self, bound: usize) {
        self.bound = self.bound.max(bound);
    }

    /// Takes whatever is better in other knowledge of the same board.
    pub fn merge(&mut self, other: &Self) {
        self.raise(other.bound);
        if let Some(route) = other.route().filter(|it| self.is_beaten_by(it.steps())) {
            self.offer(route.clone());
        }
    }

    /// Whether a path of so many steps would be the best.
    pub fn is_beaten_by(&self, steps: usize) -> bool {
        self.steps().is_none_or(|best| steps < best)
    }

    /// Becomes what is known about the board one step on. Returns whether that is on the path.
    pub fn follow(&mut self, step: Direction) -> bool {
        // Going back to a board whose distance is proved can only match the path through it.
        self.dead_end = self.is_optimal().then_some(step.opposite());
        self.bound = self.bound.saturating_sub(1);
        self.route.as_mut().is_some_and(|route| route.follow(step))
    }

    /// What follows about the board one step on.
    pub fn after(&self, step: Direction) -> Self {
        let mut next = self.clone();
        next.follow(step);
        next
    }

    /// The best path of a board that has been searched.
    pub fn path(&self) -> &Route {
        self.route().expect(SEARCHED)
    }

    pub fn into_path(self) -> Path {
        self.route.expect(SEARCHED).into_path()
    }
}

/// What "optimal" means everywhere: the length has met a proved bound.
pub fn is_optimal(length: usize, bound: usize) -> bool {
    length == bound
}
