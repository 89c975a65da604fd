//! Uniformly random boards at an exact distance from the goal.
//!
//! | Boards | Method |
//! | --- | --- |
//! | Up to 10 cells | List them all by breadth-first search ([`Layers`]) |
//! | Nearly as deep as random ones | Deal random boards until one has the depth |
//! | All others | Rejection sampling of walks from the goal ([`Walks`]) |
//!
//! The protocol fixes every draw here, so that a seed and a depth keep their board. The methods use
//! only true distances, and do not depend on how those are found.

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use xxhash_rust::xxh3::xxh3_128;

use super::bounds::{BestSoFar, Cost, Lengths};
use super::ida::Pruner;
use super::layers::{Layers, MAX_LISTED_CELLS};
use super::resources::Resources;
use super::search::BoardSearch;
use super::threads::lock;
use super::watch::{Watch, Watcher};
use crate::puzzle::{Board, Direction, Metric, Pos, Scrambler, Size};

/// Where the boards cannot be counted, this many repeats in a row show that there are no more.
const MAX_REPEATS: usize = 1_000;
/// The most tries that each thread makes ahead, in the hope that none is a repeat.
const MAX_AHEAD: usize = 32;

/// Deals different boards until there are no more. Each try takes the next seed, and gives the
/// board that `new` deals from it. The boards are the same on any number of threads.
///
/// ```
/// use slide::{Dealer, Solver};
///
/// let goal: slide::Board = "1 2 3/4 5 6/7 8 0".parse()?;
/// let dealer = Dealer::new(Solver::new(), goal, 1).at_depths(1..=2)?;
/// let depths: Vec<_> = dealer.map(|dealt| dealt.depth.unwrap()).collect();
/// assert_eq!(depths, [1, 2, 1, 2, 2, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Dealer {
    resources: Resources,
    deal_cache: Arc<DealCache>,
    goal: Board,
    /// The seed of the next try.
    seed: u64,
    /// The depths that have boards left, starting with the one whose turn it is.
    quotas: VecDeque<DepthQuota>,
    /// The boards of the next tries. They stay valid until one is a repeat, which shifts the turn.
    ahead: VecDeque<Board>,
    /// The hashes of the boards that are dealt.
    seen: HashSet<u128>,
    /// The tries since the last repeat, and the repeats since the last new board.
    streak: usize,
    repeats: usize,
}

/// One board from a [`Dealer`].
///
/// ```
/// use slide::{Board, Dealer, Scrambler, Solver};
///
/// let goal: Board = "1 2 3/4 5 6/7 8 0".parse()?;
/// let dealt = Dealer::new(Solver::new(), goal.clone(), 7).next().unwrap();
/// assert_eq!(dealt.board, Scrambler::new(dealt.seed).deal(&goal));
/// # Ok::<(), slide::error::ParseBoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dealt {
    /// The seed that deals it again.
    pub seed: u64,
    /// The board.
    pub board: Board,
    /// Its distance from the goal, if it was dealt at one.
    pub depth: Option<usize>,
}

/// One depth to deal at, or any depth, and the boards that it has left.
#[derive(Clone, Copy)]
struct DepthQuota {
    depth: Option<usize>,
    /// How many are left, if they can be counted.
    left: Option<usize>,
}

impl Dealer {
    pub(super) fn sharing(
        resources: Resources,
        deal_cache: Arc<DealCache>,
        goal: Board,
        seed: u64,
    ) -> Self {
        let cells = goal.size().cells();
        // Half of all the arrangements can be solved, and one of those is the goal.
        let left = (cells <= MAX_LISTED_CELLS).then(|| (3..=cells).product::<usize>() - 1);
        Self {
            resources,
            deal_cache,
            goal,
            seed: seed & Scrambler::MAX_SEED,
            quotas: [DepthQuota { depth: None, left }].into(),
            ahead: VecDeque::new(),
            seen: HashSet::new(),
            streak: 0,
            repeats: 0,
        }
    }

    /// Deals at each of these distances from the goal in turn, counted in steps. Every board at a
    /// distance has the same chance.
    pub fn at_depths(self, depths: RangeInclusive<usize>) -> Result<Self, DepthError> {
        let (size, deal_cache) = (self.goal.size(), &self.deal_cache);
        let quota = |steps| {
            let left = match size.cells() {
                ..=MAX_LISTED_CELLS => {
                    Some(
                        deal_cache
                            .with_layers(&self.goal, steps, Watch::NEVER, |it| it.count(steps))?,
                    )
                }
                _ => check(size, steps, limits(size).1).map(|()| None)?,
            };
            let depth = Some(steps);
            Ok(DepthQuota { depth, left })
        };
        let quotas = depths.map(quota).collect::<Result<_, _>>()?;
        Ok(Self {
            quotas,
            ..Self::sharing(self.resources, self.deal_cache, self.goal, self.seed)
        })
    }

    /// Makes the next tries in parallel. The longer there has been no repeat, the more it makes.
    fn try_ahead(&mut self, watch: Watch) {
        let threads = &self.resources.threads;
        let walked = limits(self.goal.size()).0;
        let count = match self.quotas.iter().filter_map(|quota| quota.depth).max() {
            Some(_) if self.goal.size().cells() <= MAX_LISTED_CELLS => 1,
            // These take so long that no board should wait for many others.
            Some(deepest) if deepest > walked => threads.count(),
            Some(_) => self.streak.clamp(1, MAX_AHEAD * threads.count()),
            None => 1,
        };
        let quotas = self.quotas.iter().cycle().take(count);
        let tries: Vec<_> = (self.seed..).zip(quotas).collect();
        let _permit = threads.enter();
        let boards = threads.map(&tries, |&(seed, quota)| self.deal(seed, quota.depth, watch));
        self.ahead = boards.into_iter().map_while(|board| board).collect();
    }

    /// The board of one try, unless `watch` says to stop first.
    fn deal(&self, seed: u64, depth: Option<usize>, watch: Watch) -> Option<Board> {
        let (mut scrambler, goal) = (Scrambler::new(seed & Scrambler::MAX_SEED), &self.goal);
        let Some(depth) = depth else {
            return Some(scrambler.deal(goal));
        };
        let dealt = deal(
            &self.resources,
            &self.deal_cache,
            &mut scrambler,
            goal,
            depth,
            watch,
        );
        dealt.ok().flatten()
    }

    /// The next board, unless there are no more or the watcher cancels. A later call goes on with
    /// the same boards.
    pub fn next_watched(&mut self, watcher: &dyn Watcher) -> Option<Dealt> {
        loop {
            if self.ahead.is_empty() {
                self.try_ahead(Watch::new(watcher));
            }
            let (board, mut quota) = (self.ahead.pop_front()?, self.quotas.pop_front()?);
            let seed = self.seed & Scrambler::MAX_SEED;
            self.seed = seed + 1;
            if self
                .seen
                .insert(xxh3_128(bytemuck::cast_slice(board.cells())))
            {
                (self.streak, self.repeats) = (self.streak + 1, 0);
                quota.left = quota.left.map(|left| left - 1);
                self.quotas
                    .extend(Some(quota).filter(|quota| quota.left != Some(0)));
                let depth = quota.depth;
                return Some(Dealt { seed, board, depth });
            }
            self.ahead.clear();
            (self.streak, self.repeats) = (0, self.repeats + 1);
            if quota.left.is_some() || self.repeats < MAX_REPEATS {
                self.quotas.push_front(quota);
            } else {
                self.repeats = 0;
            }
        }
    }
}

impl Iterator for Dealer {
    type Item = Dealt;

    fn next(&mut self) -> Option<Dealt> {
        self.next_watched(&())
    }
}

impl fmt::Debug for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Dealer"))
            .field("goal", &self.goal)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

/// No board can be dealt at the depth asked for.
///
/// ```
/// use slide::{Board, Dealer, Solver};
///
/// let goal: Board = "1 2/3 0".parse()?;
/// let dealt = Dealer::new(Solver::new(), goal, 1).at_depths(7..=7);
/// assert_eq!(dealt.unwrap_err().max, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the depth is from 1 to {max} on {size} with this goal")]
#[non_exhaustive]
pub struct DepthError {
    /// The goal's size.
    pub size: Size,
    /// The greatest depth that can be dealt.
    pub max: usize,
}

/// What a solver keeps from one deal to the next. It changes no board.
#[derive(Default)]
pub struct DealCache {
    /// The layers of the latest small goal.
    layers: Mutex<Option<Layers>>,
    /// The nodes that have been searched without tables.
    spent: AtomicU64,
}

impl DealCache {
    /// Calls `read` on the layers of a small goal, unless it has no boards at that depth.
    fn with_layers<T>(
        &self,
        goal: &Board,
        depth: usize,
        watch: Watch,
        read: impl FnOnce(&Layers) -> T,
    ) -> Result<T, DepthError> {
        let mut layers = lock(&self.layers);
        layers.take_if(|layers| !layers.is_for(goal));
        let layers = layers.get_or_insert_with(|| Layers::new(goal));
        // An error names the greatest depth, and so needs every layer.
        let max = layers.reach(if depth == 0 { usize::MAX } else { depth }, watch);
        check(goal.size(), depth, max).map(|()| read(layers))
    }
}

/// A board at that depth, or `None` if `watch` says to stop first.
pub fn deal(
    resources: &Resources,
    deal_cache: &DealCache,
    scrambler: &mut Scrambler,
    goal: &Board,
    steps: usize,
    watch: Watch,
) -> Result<Option<Board>, DepthError> {
    let size = goal.size();
    if size.cells() <= MAX_LISTED_CELLS {
        let picked = deal_cache.with_layers(goal, steps, watch, |layers| {
            layers.board(steps, scrambler.below(layers.count(steps) as u64) as usize)
        });
        return if watch.should_stop() {
            Ok(None)
        } else {
            picked.map(Some)
        };
    }
    let (max_walked, max) = limits(size);
    check(size, steps, max)?;
    let distances = Distances {
        resources,
        spent: &deal_cache.spent,
        goal,
        watch,
    };
    let walks = (steps <= max_walked).then(|| Walks::new(goal, steps));
    loop {
        let found = match &walks {
            Some(walks) => walks.try_one(&distances, scrambler),
            None => Some(scrambler.deal(goal)).filter(|board| distances.is(board, steps)),
        };
        // A search that was stopped may have judged a board wrongly.
        if watch.should_stop() {
            return Ok(None);
        } else if found.is_some() {
            return Ok(found);
        }
    }
}

/// For a size that is too large to list: the greatest depth that is dealt by walks, and the
/// greatest of all. Where random boards are often that near the goal, few walks are optimal.
fn limits(size: Size) -> (usize, usize) {
    match size.cells() {
        12 => (25, 40),
        16 if size.rows() == 4 => (40, 60),
        _ => (40, 40),
    }
}

fn check(size: Size, depth: usize, max: usize) -> Result<(), DepthError> {
    match (1..=max).contains(&depth) {
        true => Ok(()),
        false => Err(DepthError { size, max }),
    }
}

/// Rejection sampling of the boards at one depth.
///
/// Every walk of that length from the goal that never turns back is drawn with the same chance. It
/// is kept only if, played backwards, it is its board's first optimal path in the order `LRUD`.
/// Each board at that depth has exactly one such walk, so each has the same chance too.
struct Walks {
    size: Size,
    /// For each number of steps after it, each cell of the blank and each direction: how many walks
    /// begin with that step. With 40 steps there are at most 4 * 3^39 in all, which is below 2^64.
    counts: Vec<Vec<[u64; 4]>>,
}

impl Walks {
    fn new(goal: &Board, depth: usize) -> Self {
        let size = goal.size();
        let mut counts: Vec<Vec<[u64; 4]>> = Vec::new();
        for _ in 0..depth {
            let count = |blank: Pos, direction: Direction| {
                let next = size.neighbour(blank, direction.opposite())?;
                let after = |counts: &Vec<[u64; 4]>| {
                    onward(counts[size.index(next)], direction).iter().sum()
                };
                Some(counts.last().map_or(1, after))
            };
            let cell = |blank| Direction::ALL.map(|it| count(blank, it).unwrap_or(0));
            counts.push(size.positions().map(cell).collect());
        }
        Self { size, counts }
    }

    /// Draws a walk, and gives its board if the walk is to be kept.
    fn try_one(&self, distances: &Distances, scrambler: &mut Scrambler) -> Option<Board> {
        let walk = self.draw(distances.goal.blank(), scrambler);
        let way_back = walk.iter().rev().map(|step| step.opposite());
        if Pruner::for_first_path().rejects(way_back) {
            return None;
        }
        // Any suffix of a first optimal path is one too, so most walks fail early, where it is
        // cheap.
        let mut board = distances.goal.clone();
        for (distance, &direction) in walk.iter().enumerate() {
            board.step(direction);
            if distance > 0 && distances.is_as_low_as(&board, distance - 1) {
                return None;
            }
            for earlier in board.legal().take_while(|&it| it != direction.opposite()) {
                board.step(earlier);
                if distances.is_as_low_as(&board, distance) {
                    return None;
                }
                board.step(earlier.opposite());
            }
        }
        Some(board)
    }

    /// One draw picks a walk by its place among them all, in the order `LRUD`.
    fn draw(&self, mut blank: Pos, scrambler: &mut Scrambler) -> Vec<Direction> {
        let (mut walk, mut place) = (Vec::new(), 0);
        for counts in self.counts.iter().rev() {
            let mut counts = counts[self.size.index(blank)];
            match walk.last() {
                Some(&last) => counts = onward(counts, last),
                None => place = scrambler.below(counts.iter().sum()),
            }
            for (direction, count) in Direction::ALL.into_iter().zip(counts) {
                if place < count {
                    walk.push(direction);
                    blank = blank.step(direction.opposite());
                    break;
                }
                place -= count;
            }
        }
        walk
    }
}

/// The counts of the steps that do not take the `last` one back.
fn onward(mut counts: [u64; 4], last: Direction) -> [u64; 4] {
    counts[last.opposite() as usize] = 0;
    counts
}

/// One board is seldom worth opening tables for, or building them. Once deals have spent this many
/// nodes without them, they are.
const NODES_WITHOUT_TABLES: u64 = 10_000_000;

/// The two questions that dealing asks of IDA* about distances to one goal.
struct Distances<'a> {
    resources: &'a Resources,
    /// The nodes that the solver's deals have searched without tables.
    spent: &'a AtomicU64,
    goal: &'a Board,
    watch: Watch<'a>,
}

impl Distances<'_> {
    /// Whether a board's distance is `steps`.
    fn is(&self, board: &Board, steps: usize) -> bool {
        let (steps, end) = (Cost::steps(steps), Some(Cost::steps(steps + 1)));
        Lengths::new(board, self.goal, steps, None).bound() == steps && {
            let mut known = BestSoFar::new(Metric::Steps);
            let search = BoardSearch::new(self.resources, board, self.goal, &mut known);
            search.prove(end, u64::MAX, self.watch).bound == steps
        }
    }

    /// The same, given that the distance is at least `steps` and has its parity.
    fn is_as_low_as(&self, board: &Board, steps: usize) -> bool {
        if board.manhattan(self.goal) > steps {
            return false;
        }
        let mut known = BestSoFar::new(Metric::Steps);
        let (steps, end) = (Cost::steps(steps), Some(Cost::steps(steps + 1)));
        known.raise(steps);
        let search = BoardSearch::new(self.resources, board, self.goal, &mut known);
        if let Some(budget @ 1..) = NODES_WITHOUT_TABLES.checked_sub(self.spent.load(Relaxed)) {
            let proof = search.prove_without_tables(end, budget, self.watch);
            self.spent.fetch_add(proof.nodes, Relaxed);
            if proof.is_finished {
                return proof.bound == steps;
            }
        }
        search.prove(end, u64::MAX, self.watch).bound == steps
    }
}
