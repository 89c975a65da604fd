//! One search of one board: it runs the strategy's stages on what is known.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::cost::{Cost, Lengths};
use super::exact::{Colours, Exact, Proof, Purpose, Tableless, patterns};
use super::known::Known;
use super::resources::Resources;
use super::route::Route;
use super::short;
use super::solution::Effort;
use super::strategy::{self, GLANCE_NODES, Method, Situation};
use super::tables::{Blueprint, Slot};
use super::watch::{Progress, Watch};
use crate::puzzle::{Board, Metric};

pub struct Job<'a> {
    resources: &'a Resources,
    board: &'a Board,
    goal: &'a Board,
    slot: Option<Arc<Slot>>,
    tableless: Tableless,
    known: &'a mut Known,
    /// The constructive method's path. Most exact searches end without it.
    first: OnceCell<Route>,
    nodes: u64,
}

impl<'a> Job<'a> {
    /// The board must be able to reach the goal.
    pub fn new(
        resources: &'a Resources,
        board: &'a Board,
        goal: &'a Board,
        known: &'a mut Known,
    ) -> Self {
        let tableless = Tableless::new(board, goal, known.metric());
        let mut lengths = Lengths::new(board, goal, known.bound(), None);
        lengths.raise(tableless.bound());
        known.raise(lengths.bound());
        Self {
            resources,
            board,
            goal,
            slot: resources.store.slot(goal, known.metric()),
            tableless,
            known,
            first: OnceCell::new(),
            nodes: 0,
        }
    }

    /// Improves what is known, with the watch's time or else so many hundredths of the effort's
    /// work. It always leaves a path. Returns the nodes that the exact search generated.
    pub fn refine(mut self, effort: Effort, percent: u32, watch: Watch) -> u64 {
        let stages = strategy::stages(Situation {
            cells: self.board.size().cells(),
            effort,
            time: watch.time_left(),
            percent,
            bound: self.known.bound(),
            steps: self.known.route().map(Route::steps),
            tables_pay: self
                .slot
                .as_ref()
                .is_some_and(|it| it.spent.load(Relaxed) >= GLANCE_NODES),
        });
        let timed = stages.iter().map(|it| (it.method, watch.within(it.until)));
        for (method, watch) in timed.collect::<Vec<_>>() {
            match method {
                _ if self.known.is_optimal() => break,
                Method::Glance => self.glance(watch),
                Method::Exact(nodes) => self.learn(self.prove(None, nodes, watch)),
                Method::Shorten(nodes) => self.shorten(nodes, watch),
                Method::Construct => self.construct(),
                Method::Beam(percent) => self.beam(percent, watch),
                Method::Widen(percent, gap) if self.gap() >= gap => self.beam(percent, watch),
                Method::Widen(..) => {}
            }
        }
        self.nodes
    }

    /// Tries to prove the known path shortest or to find one that is, in at most `budget` nodes.
    /// Returns the nodes. Unlike those of [`Job::refine`], they do not depend on earlier calls.
    pub fn settle(mut self, budget: u64, watch: Watch) -> u64 {
        if !self.known.is_optimal() {
            self.learn(self.examine(self.lengths(None), budget, watch));
        }
        self.nodes
    }

    /// Runs an exact search that the known path limits, with tables only if that one is long.
    pub fn examine<P: Purpose>(&self, purpose: P, budget: u64, watch: Watch) -> P::Finding {
        match self.known.length() {
            Some(length) if strategy::is_short(length) => {
                self.search_tableless(purpose, budget, watch)
            }
            _ => self.search_best(purpose, budget, watch),
        }
    }

    /// Searches with the best heuristic there is for a path that beats the known one, or `end`.
    pub fn prove(&self, end: Option<Cost>, budget: u64, watch: Watch) -> Proof {
        self.search_best(self.lengths(end), budget, watch)
    }

    /// The same, for a board that is not far above its bound.
    pub fn prove_without_tables(&self, end: Option<Cost>, budget: u64, watch: Watch) -> Proof {
        self.search_tableless(self.lengths(end), budget, watch)
    }

    /// How far the best path is above the bound.
    fn gap(&self) -> usize {
        let length = self.known.length().map_or(0, Cost::count);
        length.saturating_sub(self.known.bound().count())
    }

    fn lengths(&self, end: Option<Cost>) -> Lengths {
        Lengths::new(
            self.board,
            self.goal,
            self.known.bound(),
            end.or(self.known.length()),
        )
    }

    fn search_best<P: Purpose>(&self, purpose: P, budget: u64, watch: Watch) -> P::Finding {
        let &Self {
            resources,
            board,
            goal,
            ..
        } = self;
        let Resources { store, threads, .. } = resources;
        let length = self.known.length();
        let is_long =
            strategy::is_long(board.size().cells(), self.tableless.bound(), length, budget);
        let open = || store.open(goal, self.known.metric(), is_long, threads, watch);
        if is_long && self.slot.is_some() && self.known.metric() == Metric::Steps {
            // Each of these takes a moment the first time, so they are done side by side.
            let chores: [&(dyn Fn() + Sync); 2] =
                [&|| _ = open(), &|| _ = resources.deep_pruner(watch)];
            threads.map(&chores, |chore| chore());
        }
        while let Some(tables) = open() {
            let (purpose, words) = (purpose.clone(), &*tables.words);
            let finding = self.search(budget, watch, |&(mut exact)| match &tables.blueprint {
                Blueprint::Steps(it) => {
                    if is_long {
                        exact.pruner = resources.deep_pruner(watch);
                    }
                    let last = length.map_or(0, |it| it.count().saturating_sub(2));
                    patterns::pursue(purpose, &exact, goal, (it, words), last)
                }
                Blueprint::Moves(it) => {
                    purpose.pursue(&exact, Colours::new(board, goal, it, words))
                }
            });
            if tables.words.is_intact() {
                return finding;
            }
        }
        self.search_tableless(purpose, budget, watch)
    }

    fn search_tableless<P: Purpose>(&self, purpose: P, budget: u64, watch: Watch) -> P::Finding {
        self.search(budget, watch, |exact| {
            self.tableless.clone().pursue(purpose, exact)
        })
    }

    /// A glance that fails leaves no trace in the bound. So whether there is one, which depends on
    /// earlier calls, makes no difference to the answer.
    fn glance(&mut self, watch: Watch) {
        let proof = self.prove_without_tables(None, GLANCE_NODES, watch);
        if let Some(slot) = &self.slot {
            // Many easy boards together are worth the tables too.
            slot.spent.fetch_add(proof.nodes, Relaxed);
        }
        if proof.is_finished {
            self.learn(proof);
        } else {
            self.nodes += proof.nodes;
        }
    }

    fn search<T>(&self, budget: u64, watch: Watch, run: impl FnOnce(&Exact) -> T) -> T {
        run(&Exact {
            board: self.board,
            pruner: self.resources.pruner(),
            threads: &self.resources.threads,
            watch,
            not_first: self.known.dead_end(),
            budget,
            progress: &|bound| Some(self.progress(bound)),
        })
    }

    fn learn(&mut self, proof: Proof) {
        self.nodes += proof.nodes;
        self.known.raise(proof.bound);
        if let Some(path) = proof.path {
            self.known.offer(Route::new(path));
        }
    }

    fn construct(&mut self) {
        let first = self.first.take();
        let first = first.unwrap_or_else(|| self.first_route());
        self.known.offer(first);
    }

    fn first_route(&self) -> Route {
        Route::new(short::first_path(self.board, self.goal))
    }

    fn shorten(&mut self, nodes: u64, watch: Watch) {
        if let Some(route) = self.known.route().filter(|_| !watch.should_stop()) {
            let path = short::shorten(
                self.board,
                &route.to_path(),
                self.known.metric(),
                nodes,
                self.resources,
                watch,
            );
            self.known.offer(Route::new(path));
        }
    }

    fn beam(&mut self, percent: u32, watch: Watch) {
        let Some(route) = self.known.route().filter(|_| !watch.should_stop()) else {
            return;
        };
        let (bound, threads) = (self.known.bound(), &self.resources.threads);
        watch.watcher.report(self.progress(bound));
        let (lengths, steps) = (bound..route.length(bound.metric()), route.steps());
        let budget = short::Budget::new(steps, percent, watch);
        if let Some(path) = short::improve(self.board, self.goal, lengths, steps, budget, threads) {
            self.known.offer(Route::new(path));
        }
    }

    fn progress(&self, bound: Cost) -> Progress {
        let first = || self.first.get_or_init(|| self.first_route());
        let route = self.known.route().unwrap_or_else(first);
        let mut progress = Progress::searching(bound, route.length(bound.metric()));
        if let Progress::Searching { wanted_tables, .. } = &mut progress {
            let wants_large = self.resources.store.wants_large(self.goal, bound.metric());
            *wanted_tables = wants_large.then(|| self.board.size());
        }
        progress
    }
}
