//! What is known about a board's distance. Every search takes this, and gives it back improved.

use super::cost::Cost;
use super::route::Route;
use crate::puzzle::{Direction, Metric, Move, Path};

const SEARCHED: &str = "a search finishes its first path";

/// The best path from one board to one goal, if any is known, and a proved lower bound.
#[derive(Clone, Debug)]
pub struct Known {
    route: Option<Route>,
    bound: Cost,
    /// In steps: one that no shorter path starts with.
    dead_end: Option<Direction>,
    /// In moves: an axis along which the bound holds for every place of the blank.
    free_axis: Option<usize>,
}

impl Known {
    /// Nothing yet.
    pub fn new(metric: Metric) -> Self {
        Self {
            route: None,
            bound: Cost::new(metric, 0),
            dead_end: None,
            free_axis: None,
        }
    }

    pub fn metric(&self) -> Metric {
        self.bound.metric()
    }

    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// The length of the best path.
    pub fn length(&self) -> Option<Cost> {
        self.route().map(|route| route.length(self.metric()))
    }

    pub fn bound(&self) -> Cost {
        self.bound
    }

    pub fn dead_end(&self) -> Option<Direction> {
        self.dead_end
    }

    pub fn is_optimal(&self) -> bool {
        self.length()
            .is_some_and(|length| is_optimal(length.count(), self.bound.count()))
    }

    /// Takes a route, unless the one in hand is as short.
    pub fn offer(&mut self, route: Route) {
        if self.is_beaten_by(&route) {
            self.route = Some(route);
        }
    }

    /// Takes a proved bound, unless the one in hand is as high.
    pub fn raise(&mut self, bound: Cost) {
        if bound > self.bound {
            (self.bound, self.free_axis) = (bound, None);
        }
    }

    /// Takes whatever is better in other knowledge of the same board.
    pub fn merge(&mut self, other: &Self) {
        self.raise(other.bound);
        if let Some(route) = other.route() {
            self.offer_copy(route);
        }
    }

    /// Like [`Known::offer`], but copies the route, and only if it is taken.
    pub fn offer_copy(&mut self, route: &Route) {
        if self.is_beaten_by(route) {
            self.route = Some(route.clone());
        }
    }

    fn is_beaten_by(&self, route: &Route) -> bool {
        self.length()
            .is_none_or(|best| route.length(self.metric()) < best)
    }

    /// Becomes what is known about the board one move on. Returns how many of its steps were off
    /// the path.
    pub fn follow(&mut self, mv: Move) -> usize {
        mv.directions().filter(|&it| !self.follow_step(it)).count()
    }

    fn follow_step(&mut self, step: Direction) -> bool {
        let costs = match self.metric() {
            Metric::Steps => {
                // Going back to a board whose distance is proved can only match the path through it.
                self.dead_end = self.is_optimal().then_some(step.opposite());
                true
            }
            // Any run of steps along one line could have been one push.
            Metric::Moves => self.free_axis.replace(step.axis()) != Some(step.axis()),
        };
        if costs {
            self.bound = self.bound.less_one();
        }
        self.route.as_mut().is_some_and(|route| route.follow(step))
    }

    /// What follows about the board one move on.
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.follow(mv);
        next
    }

    /// The best path of a board that has been searched.
    pub fn path(&self) -> &Route {
        self.route().expect(SEARCHED)
    }

    /// The length of that path, which is the distance if it is optimal.
    pub fn distance(&self) -> usize {
        self.path().length(self.metric()).count()
    }

    /// The first unit of that path, unless the board is the goal.
    pub fn next_unit(&self) -> Option<Move> {
        self.metric().units(self.path().first()?).next()
    }

    pub fn into_path(self) -> Path {
        self.route.expect(SEARCHED).into_path()
    }
}

/// What "optimal" means everywhere: the length has met a proved bound.
pub fn is_optimal(length: usize, bound: usize) -> bool {
    length == bound
}
