//! What is known about a board's distance: the best path so far, and a proved lower bound.
//!
//! Every search takes a [`BestSoFar`] and improves it. It stays true as the board moves, and a
//! [`BoundsCache`] keeps it for boards that may come up again.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::sync::Arc;

use lru::LruCache;
use xxhash_rust::xxh3::{Xxh3DefaultBuilder, xxh3_128_with_seed};

use crate::puzzle::{Board, Direction, GoalSet, Metric, Move, Path};

/// A number of steps or of moves. Comparing one with the other is a bug, which the tests catch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    metric: Metric,
    count: usize,
}

impl Cost {
    pub fn new(metric: Metric, count: usize) -> Self {
        Self { metric, count }
    }

    pub fn steps(count: usize) -> Self {
        Self::new(Metric::Steps, count)
    }

    pub fn of(path: &Path, metric: Metric) -> Self {
        Self::new(metric, metric.length(path))
    }

    pub fn metric(self) -> Metric {
        self.metric
    }

    pub fn count(self) -> usize {
        self.count
    }

    /// One unit less, but never below 0.
    fn less_one(self) -> Self {
        Self::new(self.metric, self.count.saturating_sub(1))
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        debug_assert_eq!(self.metric, other.metric);
        self.count.cmp(&other.count)
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The lengths that an optimal path may still have, lowest first.
///
/// Each step takes the blank to a cell of the other colour, as on a chessboard. So in steps a
/// board's paths are all odd or all even, and ruling out one length rules out the next as well.
/// Moves have no such parity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lengths {
    least: Cost,
    stride: usize,
    end: Option<Cost>,
}

impl Lengths {
    /// The possible lengths from `bound` up to but not including `end`.
    pub fn new(board: &Board, goal: &Board, bound: Cost, end: Option<Cost>) -> Self {
        let (least, stride) = match bound.metric {
            Metric::Steps => (board.blank().distance(goal.blank()) % 2, 2),
            Metric::Moves => (0, 1),
        };
        let least = Cost::new(bound.metric, least);
        let mut lengths = Self { least, stride, end };
        lengths.raise(bound);
        lengths
    }

    /// The same for paths that may leave the blank anywhere, and so have no parity.
    pub fn of_any_parity(least: Cost, end: Option<Cost>) -> Self {
        let stride = 1;
        Self { least, stride, end }
    }

    /// No path is shorter than this.
    pub fn bound(&self) -> Cost {
        self.least
    }

    /// The next length to try, if any is left.
    pub fn first(&self) -> Option<Cost> {
        Some(self.least).filter(|&least| self.end.is_none_or(|end| least < end))
    }

    /// Rules out the first length.
    pub fn pass(&mut self) {
        self.least.count += self.stride;
    }

    /// Rules out every length below `bound`.
    pub fn raise(&mut self, bound: Cost) {
        let gain = bound.max(self.least).count - self.least.count;
        self.least.count += gain.next_multiple_of(self.stride);
    }
}

/// A path to the goal that stays valid as its board moves. Following a step and cloning cost the
/// same however long the path is that a search found.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// A search's path, of which the first `passed` moves no longer count.
    found: Arc<Path>,
    passed: usize,
    /// From the start of the rest to the board. Each step that is made is added to it, so one along
    /// the route cancels its end, and any other can be taken back.
    lead: Path,
    steps: usize,
}

impl Route {
    /// The path must have its runs of one direction merged.
    pub fn new(path: Path) -> Self {
        Self {
            steps: path.steps(),
            found: path.into(),
            ..Self::default()
        }
    }

    /// Makes it the empty route, for a board that is the goal.
    pub fn clear(&mut self) {
        (self.passed, self.lead, self.steps) = (self.found.moves().len(), Path::default(), 0);
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    pub fn moves(&self) -> usize {
        self.lead.moves().len() + self.rest().len()
    }

    pub fn length(&self, metric: Metric) -> Cost {
        let count = match metric {
            Metric::Steps => self.steps(),
            Metric::Moves => self.moves(),
        };
        Cost::new(metric, count)
    }

    /// The memory that it takes, less what it shares with another.
    fn bytes_beside(&self, other: Option<&Self>) -> usize {
        let is_shared = other.is_some_and(|other| Arc::ptr_eq(&self.found, &other.found));
        let found = if is_shared { &[] } else { self.found.moves() };
        size_of_val(found) + size_of_val(self.lead.moves())
    }

    /// The move to make next, unless the board is the goal.
    pub fn first(&self) -> Option<Move> {
        let back = self.lead.moves().last().map(|mv| mv.opposite());
        back.or(self.rest().first().copied())
    }

    /// Records a step that was made, and returns whether it was the route's next.
    pub fn follow(&mut self, step: Direction) -> bool {
        if self.lead.moves().is_empty()
            && let Some(&next) = self.rest().first()
        {
            self.lead.extend([next.opposite()]);
            self.passed += 1;
        }
        let is_own = self.first().is_some_and(|mv| mv.direction() == step);
        self.steps = if is_own {
            self.steps - 1
        } else {
            self.steps + 1
        };
        self.lead.push_step(step);
        is_own
    }

    pub fn to_path(&self) -> Path {
        let mut path = self.lead.reversed();
        path.extend(self.rest().iter().copied());
        path
    }

    /// The same as [`Route::to_path`], but avoids a copy where it can.
    pub fn into_path(self) -> Path {
        match (self.passed, self.lead.moves()) {
            (0, []) => Arc::unwrap_or_clone(self.found),
            _ => self.to_path(),
        }
    }

    fn rest(&self) -> &[Move] {
        &self.found.moves()[self.passed..]
    }
}

const SEARCHED: &str = "a search finishes its first path";

/// The best path from one board to one goal, if any is known, and a proved lower bound.
#[derive(Clone, Debug)]
pub struct BestSoFar {
    route: Option<Route>,
    bound: Cost,
    /// In steps: a direction that no shorter path starts with.
    dead_end: Option<Direction>,
    /// In moves: an axis along which the bound holds for every place of the blank.
    free_axis: Option<usize>,
}

impl BestSoFar {
    /// No path, and a bound of 0.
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

    /// Keeps a route if it is shorter than the best one.
    pub fn offer(&mut self, route: Route) {
        if self.is_beaten_by(&route) {
            self.route = Some(route);
        }
    }

    /// Keeps a proved bound if it is higher than the present one.
    pub fn raise(&mut self, bound: Cost) {
        if bound > self.bound {
            (self.bound, self.free_axis) = (bound, None);
        }
    }

    /// Keeps the shorter path and the higher bound of two results for the same board.
    pub fn merge(&mut self, other: &Self) {
        self.raise(other.bound);
        if let Some(route) = other.route() {
            self.offer_copy(route);
        }
    }

    /// Like [`BestSoFar::offer`], but copies the route, and only if it is taken.
    pub fn offer_copy(&mut self, route: &Route) {
        if self.is_beaten_by(route) {
            self.route = Some(route.clone());
        }
    }

    fn is_beaten_by(&self, route: &Route) -> bool {
        self.length()
            .is_none_or(|best| route.length(self.metric()) < best)
    }

    /// Updates it for the board after a move. Returns how many of the move's steps were off the
    /// path.
    pub fn follow(&mut self, mv: Move) -> usize {
        mv.directions().filter(|&it| !self.follow_step(it)).count()
    }

    fn follow_step(&mut self, step: Direction) -> bool {
        let costs = match self.metric() {
            Metric::Steps => {
                // Going back to a board whose distance is proved can only match the path through
                // it.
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

    /// What this implies about the board after a move.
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

/// Beyond this, the oldest entries are forgotten.
const MAX_BYTES: usize = 64 << 20;
/// What an entry costs apart from its path.
const ENTRY_BYTES: usize = 320;

/// The paths and bounds that earlier searches found for boards of one goal, or its targets.
#[derive(Default)]
pub struct BoundsCache {
    /// Tells the present target from the others.
    target: u64,
    /// Each with the bytes that it is charged. It is made on first use, as most games never search.
    boards: Option<LruCache<u128, (BestSoFar, usize)>>,
    bytes: usize,
}

impl BoundsCache {
    /// Makes it store and load what is known about a target, or else about the goal.
    pub fn aim_at(&mut self, target: Option<&GoalSet>) {
        self.target = target.map_or(0, |it| Xxh3DefaultBuilder.hash_one(it));
    }

    /// Adds to `known` whatever is stored for the board.
    pub fn load_into(&self, board: &Board, known: &mut BestSoFar) {
        if let Some((stored, _)) = self
            .boards
            .as_ref()
            .and_then(|it| it.peek(&key(board, known, self.target)))
        {
            known.merge(stored);
        }
    }

    /// Replaces what is stored for the board.
    pub fn store(&mut self, board: &Board, known: &BestSoFar) {
        let (boards, key) = (
            self.boards.get_or_insert_with(LruCache::unbounded),
            key(board, known, self.target),
        );
        // A replaced entry's charge stays, since other entries may still share its path.
        let earlier = boards.peek(&key).map_or(0, |&(_, bytes)| bytes);
        // Hints along one path all share it, so it is charged once.
        let shared = boards.peek_mru().and_then(|(_, (known, _))| known.route());
        let bytes = ENTRY_BYTES + known.route().map_or(0, |route| route.bytes_beside(shared));
        let bytes = bytes.max(earlier);
        let replaced = boards.put(key, (known.clone(), bytes));
        self.bytes += bytes - replaced.map_or(0, |(_, bytes)| bytes);
        while self.bytes > MAX_BYTES
            && let Some((_, (_, bytes))) = boards.pop_lru()
        {
            self.bytes -= bytes;
        }
    }
}

/// A hash so wide that no two boards will share one. Each metric and target has its own.
fn key(board: &Board, known: &BestSoFar, target: u64) -> u128 {
    xxh3_128_with_seed(
        bytemuck::cast_slice(board.cells()),
        target ^ known.metric() as u64,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, Scrambler, Size};

    #[test]
    fn the_oldest_entries_give_way() {
        let goal = Goal::Last.board(Size::default()).unwrap();
        let boards: Vec<_> = (0..10)
            .map(|seed| Scrambler::new(seed).deal(&goal))
            .collect();
        let mut cache = BoundsCache::default();
        for board in &boards {
            let mut known = BestSoFar::new(Metric::Steps);
            let moves = std::iter::repeat_n(Move::from(Direction::Up), MAX_BYTES / 9);
            known.offer(Route::new(moves.collect()));
            cache.store(board, &known);
        }
        let is_kept = |board| {
            let mut known = BestSoFar::new(Metric::Steps);
            cache.load_into(board, &mut known);
            known.route().is_some()
        };
        assert!(boards.iter().map(is_kept).eq((0..10).map(|age| age >= 6)));
    }
}
