//! A run of different boards from one counter of seeds.

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

use super::layers::MAX_LISTED_CELLS;
use super::method::{self, DepthError, Stock, check, limits};
use crate::puzzle::{Board, Scrambler};
use crate::solver::resources::Resources;
use crate::solver::watch::Watch;

/// Where the boards cannot be counted, this many repeats in a row show that there are no more.
const MOST_REPEATS: usize = 1_000;
/// The most tries that each thread makes ahead, in the hope that none is a repeat.
const MOST_AHEAD: usize = 32;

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
    stock: Arc<Stock>,
    goal: Board,
    /// The seed of the next try.
    seed: u64,
    /// The piles that have boards left, the one whose turn it is first.
    piles: VecDeque<Pile>,
    /// The boards of the next tries. They hold good until one is a repeat, which shifts the turn.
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
/// # Ok::<(), slide::ParseBoardError>(())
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

/// The boards at one depth, or at any.
#[derive(Clone, Copy)]
struct Pile {
    depth: Option<usize>,
    /// How many are left, if they can be counted.
    left: Option<usize>,
}

impl Dealer {
    pub(in crate::solver) fn sharing(
        resources: Resources,
        stock: Arc<Stock>,
        goal: Board,
        seed: u64,
    ) -> Self {
        let cells = goal.size().cells();
        // Half of all the arrangements can be solved, and one of those is the goal.
        let left = (cells <= MAX_LISTED_CELLS).then(|| (3..=cells).product::<usize>() - 1);
        Self {
            resources,
            stock,
            goal,
            seed: seed & Scrambler::MAX_SEED,
            piles: [Pile { depth: None, left }].into(),
            ahead: VecDeque::new(),
            seen: HashSet::new(),
            streak: 0,
            repeats: 0,
        }
    }

    /// Deals at each of these distances from the goal in turn, counted in steps. Every board at a
    /// distance has the same chance.
    pub fn at_depths(self, depths: RangeInclusive<usize>) -> Result<Self, DepthError> {
        let (size, stock) = (self.goal.size(), &self.stock);
        let pile = |steps| {
            let left = match size.cells() {
                ..=MAX_LISTED_CELLS => {
                    Some(stock.with_layers(&self.goal, steps, Watch::NEVER, |it| it.count(steps))?)
                }
                _ => check(size, steps, limits(size).1).map(|()| None)?,
            };
            let depth = Some(steps);
            Ok(Pile { depth, left })
        };
        let piles = depths.map(pile).collect::<Result<_, _>>()?;
        Ok(Self {
            piles,
            ..Self::sharing(self.resources, self.stock, self.goal, self.seed)
        })
    }

    /// Makes the next tries side by side. The longer there has been no repeat, the more.
    fn try_ahead(&mut self) {
        let threads = &self.resources.threads;
        let walked = limits(self.goal.size()).0;
        let count = match self.piles.iter().filter_map(|pile| pile.depth).max() {
            Some(_) if self.goal.size().cells() <= MAX_LISTED_CELLS => 1,
            // These take so long that no board should wait for many others.
            Some(deepest) if deepest > walked => threads.count(),
            Some(_) => self.streak.clamp(1, MOST_AHEAD * threads.count()),
            None => 1,
        };
        let piles = self.piles.iter().cycle().take(count);
        let tries: Vec<_> = (self.seed..).zip(piles).collect();
        let _seat = threads.enter();
        self.ahead = (threads.map(&tries, |&(seed, pile)| self.deal(seed, pile.depth))).into();
    }

    fn deal(&self, seed: u64, depth: Option<usize>) -> Board {
        let (mut scrambler, goal) = (Scrambler::new(seed & Scrambler::MAX_SEED), &self.goal);
        let Some(depth) = depth else {
            return scrambler.deal(goal);
        };
        let dealt = method::deal(
            &self.resources,
            &self.stock,
            &mut scrambler,
            goal,
            depth,
            Watch::NEVER,
        );
        (dealt.ok().flatten()).expect("the depth is checked, and nothing cancels")
    }
}

impl Iterator for Dealer {
    type Item = Dealt;

    fn next(&mut self) -> Option<Dealt> {
        loop {
            if self.ahead.is_empty() {
                self.try_ahead();
            }
            let (board, mut pile) = (self.ahead.pop_front()?, self.piles.pop_front()?);
            let seed = self.seed & Scrambler::MAX_SEED;
            self.seed = seed + 1;
            if self
                .seen
                .insert(xxh3_128(bytemuck::cast_slice(board.cells())))
            {
                (self.streak, self.repeats) = (self.streak + 1, 0);
                pile.left = pile.left.map(|left| left - 1);
                self.piles
                    .extend(Some(pile).filter(|pile| pile.left != Some(0)));
                let depth = pile.depth;
                return Some(Dealt { seed, board, depth });
            }
            self.ahead.clear();
            (self.streak, self.repeats) = (0, self.repeats + 1);
            if pile.left.is_some() || self.repeats < MOST_REPEATS {
                self.piles.push_front(pile);
            } else {
                self.repeats = 0;
            }
        }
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
