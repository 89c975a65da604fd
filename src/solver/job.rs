//! One call of the solver: which method gets a turn, in which order, and for how long.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::exact::{Conflicts, Exact, Guide, Patterns, Pruner, UNSPLIT_NODES};
use super::tables::Slot;
use super::watch::{Progress, Watch, Watcher};
use super::{Effort, Search, Solution, Solver, short};
use crate::puzzle::{Board, Path};

/// Up to this many cells, the exact search is expected to succeed.
const MAX_EXACT_CELLS: usize = 16;
/// The exact search's budget on such a board: about a second.
const FULL_NODES: u64 = 30_000_000;
/// Its budget on a larger board, which it only solves if that is an easy one.
const QUICK_NODES: u64 = 1_000_000;
/// Beyond this bound a board is all but never an easy one, unless a glance shows it.
const MAX_HOPEFUL_BOUND: usize = 160;
/// A search this short costs less than opening tables does, and finds the path that they would.
const GLANCE_NODES: u64 = UNSPLIT_NODES;
/// Beyond this bound not even a glance is worth its time.
const MAX_GLANCE_BOUND: usize = 2_000;
/// How long a timed search for a proof on a larger board may first spend on a good path.
const MAX_HEAD_START: Duration = Duration::from_secs(5);
/// A longer time is as good as endless, and might overflow the clock.
const MAX_TIME: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

pub struct Job<'a> {
    solver: &'a Solver,
    board: &'a Board,
    goal: &'a Board,
    watcher: &'a dyn Watcher,
    slot: Option<&'a Slot>,
    conflicts: Conflicts,
    /// The shortest path so far. The constructive method fills it in when it is first read.
    best: OnceCell<Path>,
    /// The lengths that the exact search has yet to try.
    lengths: Range<usize>,
    nodes: u64,
}

impl<'a> Job<'a> {
    /// The board must be able to reach the goal.
    pub fn new(
        solver: &'a Solver,
        board: &'a Board,
        goal: &'a Board,
        watcher: &'a dyn Watcher,
    ) -> Self {
        let conflicts = Conflicts::new(board, goal);
        Self {
            solver,
            board,
            goal,
            watcher,
            slot: solver.shelf.slot(goal),
            lengths: conflicts.start().1..usize::MAX,
            conflicts,
            best: OnceCell::new(),
            nodes: 0,
        }
    }

    pub fn solve(mut self, search: Search) -> Solution {
        if search.effort != Effort::Fast {
            let _caller = self.solver.workers.enter();
            self.shorten(search);
        }
        let path = self.best.take();
        Solution {
            path: path.unwrap_or_else(|| short::first_path(self.board, self.goal)),
            bound: self.lengths.start,
            nodes: self.nodes,
        }
    }

    /// Whether the board's distance is exactly `steps`.
    pub fn has_distance(mut self, steps: usize) -> bool {
        self.lengths.end = steps + 1;
        self.lengths.start % 2 == steps % 2
            && self.prove(u64::MAX, Watch::NEVER)
            && self.lengths.start == steps
    }

    /// Whether the board's distance is `steps`, given that it is that or more and of the same
    /// parity. It opens no tables, so it is for boards that are not far above their bound.
    pub fn has_path(mut self, steps: usize) -> bool {
        self.lengths = steps..steps + 1;
        self.search(self.conflicts.clone(), u64::MAX, Watch::NEVER);
        self.lengths.start == steps
    }

    /// The exact search has nothing to show until it ends. So it goes first with a share of the
    /// work, and if that fails leaves the rest to a method that improves the path bit by bit.
    fn shorten(&mut self, Search { effort, time }: Search) {
        let (watcher, start) = (self.watcher, Instant::now());
        let until = |time: Option<Duration>| Watch {
            watcher,
            deadline: time.map(|time| start + time),
        };
        let time = time.map(|time| time.min(MAX_TIME));
        let tenths = |count: u32| time.map(|time| time / 10 * count);
        if self.glance(until(time)) {
            return;
        }
        let budget = |nodes| time.map_or(nodes, |_| u64::MAX);
        let is_hopeful = self.lengths.start <= MAX_HOPEFUL_BOUND;
        let proved = match effort {
            Effort::Optimal if self.is_small() => self.prove(u64::MAX, until(tenths(8))),
            _ if self.is_small() => self.prove(budget(FULL_NODES), until(tenths(8))),
            Effort::Optimal => is_hopeful && self.prove(QUICK_NODES, until(tenths(1))),
            _ => is_hopeful && self.prove(budget(QUICK_NODES), until(tenths(1))),
        };
        if proved {
            return;
        }
        if effort == Effort::Optimal && is_hopeful && !self.is_small() {
            self.improve(until(tenths(3).map(|it| it.min(MAX_HEAD_START))));
        } else {
            self.improve(until(time));
        }
        if effort == Effort::Optimal {
            self.prove(u64::MAX, until(time));
        }
    }

    fn is_small(&self) -> bool {
        self.board.size().cells() <= MAX_EXACT_CELLS
    }

    /// Tries without tables for a moment, so that an easy board does not wait for them. Returns
    /// whether that ended the search.
    ///
    /// A glance that fails leaves no trace in the bound, so whether there is one, which depends on
    /// earlier calls, makes no difference to the answer.
    fn glance(&mut self, watch: Watch) -> bool {
        let slot = self.slot.filter(|_| self.is_small());
        // Many easy boards together are worth the tables too.
        let spent = slot.map_or(0, |slot| slot.spent.load(Relaxed));
        if spent >= GLANCE_NODES || self.lengths.start > MAX_GLANCE_BOUND {
            return false;
        }
        let lengths = self.lengths.clone();
        let ended = self.search(self.conflicts.clone(), GLANCE_NODES, watch);
        if let Some(slot) = slot {
            slot.spent.fetch_add(self.nodes, Relaxed);
        }
        if !ended {
            self.lengths = lengths;
        }
        ended
    }

    /// Searches with the best guide there is. Returns whether that ended the search.
    fn prove(&mut self, budget: u64, watch: Watch) -> bool {
        let (board, goal) = (self.board, self.goal);
        let tables = self.solver.shelf.open(goal, &self.solver.workers, watch);
        let Some(tables) = tables else {
            return self.search(self.conflicts.clone(), budget, watch);
        };
        match tables.views.len() {
            1 => self.search(Patterns::<1>::new(board, goal, tables), budget, watch),
            _ => self.search(Patterns::<2>::new(board, goal, tables), budget, watch),
        }
    }

    fn search(&mut self, guide: impl Guide, budget: u64, watch: Watch) -> bool {
        let exact = Exact {
            board: self.board,
            pruner: self.solver.pruner.get_or_init(Pruner::new),
            workers: &self.solver.workers,
            watch,
            budget,
            on_bound: &|bound| self.report(bound),
        };
        let proof = exact.run(guide, self.lengths.clone());
        self.nodes += proof.nodes;
        self.lengths.start = proof.bound;
        if let Some(path) = proof.path {
            self.best = path.into();
            return true;
        }
        self.lengths.is_empty()
    }

    fn improve(&mut self, watch: Watch) {
        if watch.should_stop() {
            return;
        }
        self.report(self.lengths.start);
        let (board, goal, bound) = (self.board, self.goal, self.lengths.start);
        let best = self.best().clone();
        let improve = move || short::improve(board, goal, best, bound, watch);
        if let Some(path) = self.solver.workers.in_pool(improve) {
            self.best = path.into();
        }
        // With this path in hand, ruling out the shorter ones proves it: the last round, which is
        // the dearest, is never run.
        self.lengths.end = self.best().steps();
    }

    fn best(&self) -> &Path {
        self.best
            .get_or_init(|| short::first_path(self.board, self.goal))
    }

    fn report(&self, bound: usize) {
        let wants_large = self.slot.is_some_and(Slot::wants_large);
        self.watcher.report(Progress::Searching {
            bound,
            steps: self.best().steps(),
            wanted_tables: wants_large.then(|| self.board.size()),
        });
    }
}
