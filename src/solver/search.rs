//! Runs the phases that the strategy picks for a board.
//!
//! A [`SearchContext`] is one call of the solver, which may search many boards. A [`BoardSearch`]
//! is one of those searches.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::beam::RoundSchedule;
use super::bounds::{BestSoFar, Cost, Lengths, Route};
use super::heuristic::{self, ColouringPdb, Tableless, TargetBounds};
use super::homeward::homeward_path;
use super::ida::{Ida, Proof, Query};
use super::pdb::{Layout, Slot, TargetPattern};
use super::resources::Resources;
use super::shorten::shorten;
use super::solution::{Effort, Search, Unsolvable};
use super::strategy::{self, Algorithm, BRIEF_NODES, QUICK_IDA_NODES, Situation, TARGET_NODE_COST};
use super::threads::PermitGuard;
use super::watch::{Progress, Watch, Watcher};
use super::{beam, construct, matching, placing};
use crate::puzzle::{Board, Destination, GoalSet, Metric, Path};

/// One call of the solver: a goal, an effort and a deadline, for as many searches as it takes.
pub struct SearchContext<'a> {
    pub resources: &'a Resources,
    /// Beside a target, it is one of that target's boards.
    pub goal: Cow<'a, Board>,
    target: Option<TargetSearch<'a>>,
    pub effort: Effort,
    pub watch: Watch<'a>,
    _permit: PermitGuard<'a>,
}

impl<'a> SearchContext<'a> {
    /// For questions about `board` and the boards that it can reach. The time runs from now.
    pub fn new(
        resources: &'a Resources,
        board: &Board,
        destination: &'a impl Destination,
        search: Search,
        watcher: &'a dyn Watcher,
    ) -> Result<Self, Unsolvable> {
        Ok(Self {
            resources,
            goal: Unsolvable::check(board, destination)?,
            target: destination
                .goal_set()
                .map(|it| TargetSearch::new(it, board, search.metric)),
            effort: search.effort,
            watch: Watch::new(watcher).within(search.time),
            _permit: resources.threads.enter(),
        })
    }

    /// Improves what is known, with all of the work or time. Returns the nodes that IDA* generated.
    pub fn refine(&self, board: &Board, known: &mut BestSoFar) -> u64 {
        if self.target.is_none()
            && known.metric() == Metric::Steps
            && let Some(path) = homeward_path(board, &self.goal)
        {
            known.raise(Cost::steps(path.steps()));
            known.offer(Route::new(path));
            return 0;
        }
        self.search(board, known)
            .refine(self.effort, 100, self.watch)
    }

    /// Improves a known path with a few milliseconds' work.
    pub fn repair(&self, board: &Board, known: &mut BestSoFar) {
        let percent = strategy::repair_percent(board.size().cells());
        self.search(board, known)
            .refine(Effort::Normal, percent, self.watch);
    }

    pub fn is_timed(&self) -> bool {
        self.watch.time_left().is_some()
    }

    pub fn is_cancelled(&self) -> bool {
        self.watch.watcher.is_cancelled()
    }

    /// Whether its searches had a full budget and were not cancelled.
    pub fn was_thorough(&self) -> bool {
        self.effort != Effort::Fast && !self.is_cancelled()
    }

    /// Whether the boards are so small, or a target so simple, that a proof never takes long.
    pub fn always_proves(&self) -> bool {
        let is_small = self.goal.size().cells() <= strategy::MAX_EXACT_CELLS;
        self.target
            .as_ref()
            .map_or(is_small, |it| it.is_exact || !it.ends.is_empty())
    }

    /// The boards that will do, if the goal is not the only one.
    pub fn goal_set(&self) -> Option<&'a GoalSet> {
        self.target.as_ref().map(|it| it.set)
    }

    /// Whether a board is the goal, or reaches the target.
    pub fn is_reached(&self, board: &Board) -> bool {
        self.goal_set()
            .map_or_else(|| *board == *self.goal, |it| it.contains(board))
    }

    pub fn search<'b>(&'b self, board: &'b Board, known: &'b mut BestSoFar) -> BoardSearch<'b> {
        BoardSearch::for_target(
            self.resources,
            board,
            &self.goal,
            self.target.as_ref(),
            known,
        )
    }
}

/// A target short of the goal, and the patterns whose tables serve it.
pub struct TargetSearch<'a> {
    set: &'a GoalSet,
    patterns: Vec<TargetPattern>,
    /// Whether there is one, and its table holds the very distances.
    is_exact: bool,
    /// Its boards, if they are so few that each is searched for as a goal. Such a target tells
    /// nearly all tiles apart, so a goal's tables serve it better than its own.
    ends: Vec<Board>,
}

impl<'a> TargetSearch<'a> {
    /// For questions about `board` and the boards that it can reach.
    fn new(set: &'a GoalSet, board: &Board, metric: Metric) -> Self {
        let mut target = Self::with_patterns(set, TargetPattern::for_target(set, metric));
        if !target.is_exact {
            let most = strategy::most_ends(board.size().cells(), metric);
            target.ends = set.boards(most).unwrap_or_default();
            target.ends.retain(|end| board.can_reach(end));
        }
        target
    }

    pub fn with_patterns(set: &'a GoalSet, patterns: Vec<TargetPattern>) -> Self {
        Self {
            is_exact: matches!(patterns[..], [only] if only.is_exact_for(set)),
            set,
            patterns,
            ends: Vec::new(),
        }
    }
}

/// One search of one board, which improves what is known about it.
pub struct BoardSearch<'a> {
    resources: &'a Resources,
    board: &'a Board,
    goal: &'a Board,
    target: Option<&'a TargetSearch<'a>>,
    slot: Option<Arc<Slot>>,
    tableless: Tableless,
    known: &'a mut BestSoFar,
    /// The constructive method's path, made only if it is needed.
    first: OnceCell<Route>,
    nodes: u64,
}

impl<'a> BoardSearch<'a> {
    /// The board must be able to reach the goal.
    pub fn new(
        resources: &'a Resources,
        board: &'a Board,
        goal: &'a Board,
        known: &'a mut BestSoFar,
    ) -> Self {
        Self::for_target(resources, board, goal, None, known)
    }

    /// The same for any board of a target, if there is one. `goal` is then the context's.
    pub fn for_target(
        resources: &'a Resources,
        board: &'a Board,
        goal: &'a Board,
        target: Option<&'a TargetSearch>,
        known: &'a mut BestSoFar,
    ) -> Self {
        let (store, metric) = (&resources.store, known.metric());
        let (tableless, slot) = match target {
            Some(target) => (
                Tableless::Target(TargetBounds::new(board, target.set), metric),
                target
                    .is_exact
                    .then(|| store.pattern_slot(target.patterns[0])),
            ),
            None => (
                Tableless::new(board, goal, metric),
                store.slot(goal, metric),
            ),
        };
        let least = tableless.bound();
        if target.is_some() && least.count() == 0 {
            known.offer(Route::default());
        }
        let search = Self {
            resources,
            board,
            goal,
            target,
            slot,
            tableless,
            known,
            first: OnceCell::new(),
            nodes: 0,
        };
        let mut lengths = search.lengths(None);
        lengths.raise(least);
        search.known.raise(lengths.bound());
        search
    }

    /// Improves what is known, with the watch's time or else `percent` of the effort's work. It
    /// always leaves a path. Returns the nodes that IDA* generated.
    pub fn refine(mut self, effort: Effort, percent: u32, watch: Watch) -> u64 {
        if let Some(route) = self.known.route().filter(|_| self.target.is_some()) {
            self.offer(route.to_path());
        }
        let cells = self.board.size().cells();
        let phases = strategy::phases(Situation {
            cells,
            expects_proof: cells <= strategy::MAX_EXACT_CELLS
                || self.target.is_some_and(|it| it.is_exact),
            effort,
            time: watch.time_left(),
            percent,
            bound: self.known.bound(),
            steps: self.known.route().map(Route::steps),
            tables_pay: self
                .slot
                .as_ref()
                .is_some_and(|it| it.spent.load(Relaxed) >= QUICK_IDA_NODES),
        });
        let timed = phases.iter().map(|it| (it.method, watch.within(it.until)));
        for (method, watch) in timed.collect::<Vec<_>>() {
            match method {
                _ if self.known.is_optimal() => break,
                Algorithm::QuickIda => self.quick_ida(watch),
                Algorithm::Ida(nodes) => {
                    self.learn(self.prove(None, nodes / self.node_cost(), watch))
                }
                Algorithm::Shorten(nodes) => self.shorten(nodes, watch),
                Algorithm::Construct => self.construct(),
                Algorithm::NarrowBeam(percent) => self.beam(watch, |steps| {
                    let work = strategy::fast_work(cells, steps);
                    RoundSchedule::once(work / 100 * percent as usize, watch)
                }),
                Algorithm::Widen(_, gap) if self.gap() < gap => {}
                Algorithm::Beam(percent) | Algorithm::Widen(percent, _) => {
                    self.beam(watch, |steps| RoundSchedule::new(steps, percent, watch));
                }
            }
        }
        self.nodes
    }

    /// Tries to prove the known path optimal or to find one that is, in at most `budget` nodes.
    /// Returns what it spent. Unlike the nodes of [`BoardSearch::refine`], that does not depend on
    /// earlier calls.
    pub fn prove_neighbour(mut self, budget: u64, watch: Watch) -> u64 {
        if !self.known.is_optimal() {
            self.learn(self.run_query(self.lengths(None), budget / self.node_cost(), watch));
        }
        self.nodes * self.node_cost()
    }

    /// Tries to prove the known path through a stage optimal, or to find one that is. What it
    /// spends is taken from `budget`.
    pub fn prove_stage(mut self, budget: &mut u64, watch: Watch) {
        let (cells, length) = (
            self.board.size().cells(),
            self.known.path().length(self.known.metric()),
        );
        let nodes = strategy::stage_nodes(cells, length, *budget);
        if nodes > 0 && !self.known.is_optimal() {
            self.learn(self.prove_without_tables(None, BRIEF_NODES, watch));
        }
        if nodes > 0 && !self.known.is_optimal() {
            self.learn(self.prove(None, nodes, watch));
        }
        if *budget < u64::MAX {
            *budget = budget.saturating_sub(self.nodes);
        }
    }

    /// Searches briefly, in a way that depends on nothing but the board.
    pub fn prove_briefly(mut self, watch: Watch) {
        let nodes = strategy::hint_nodes(self.board.size().cells());
        self.learn(match self.target {
            Some(_) => self.prove(None, nodes, watch),
            None => self.prove_without_tables(None, nodes, watch),
        });
    }

    /// Raises the bound as far as a moment's work does, and returns the nodes.
    pub fn raise_bound(mut self, effort: Effort, watch: Watch) -> u64 {
        if effort != Effort::Fast && strategy::is_hopeful(self.bound()) && !self.known.is_optimal()
        {
            self.learn(self.prove_without_tables(None, BRIEF_NODES, watch));
        }
        self.nodes
    }

    /// No path is shorter than this.
    pub fn bound(&self) -> Cost {
        self.known.bound()
    }

    /// Runs IDA* up to the known path's length, with tables only if that path is long.
    pub fn run_query<P: Query>(&self, query: P, budget: u64, watch: Watch) -> P::Answer {
        match self.known.length() {
            Some(length) if strategy::is_short(length, self.target.is_some()) => {
                self.search_tableless(query, budget, watch)
            }
            _ => self.search_best(query, budget, watch),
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
        let (bound, end) = (self.known.bound(), end.or(self.known.length()));
        match self.target.is_some_and(|it| it.set.is_blank_free()) {
            true => Lengths::of_any_parity(bound, end),
            false => Lengths::new(self.board, self.goal, bound, end),
        }
    }

    /// How much of a budget each of its nodes takes.
    fn node_cost(&self) -> u64 {
        let reads_own_tables = self.target.is_some_and(|it| it.ends.is_empty());
        if reads_own_tables {
            TARGET_NODE_COST
        } else {
            1
        }
    }

    /// Keeps a path if it is the best, without whatever follows its first arrival at a target.
    fn offer(&mut self, path: Path) {
        self.known.offer(Route::new(match self.target {
            Some(target) => target.set.shorten(self.board, path),
            None => path,
        }));
    }

    fn search_best<P: Query>(&self, query: P, budget: u64, watch: Watch) -> P::Answer {
        let (Some(target), Tableless::Target(bounds, metric)) = (self.target, &self.tableless)
        else {
            return self.search_goal(query, self.goal, budget, watch);
        };
        if !target.ends.is_empty() {
            let search = |query, end: &Board, budget| self.search_goal(query, end, budget, watch);
            return query.search_each(self.board, &target.ends, budget, search);
        }
        let Resources { store, threads } = self.resources;
        let open = |&pattern| store.open_pattern(pattern, threads, watch);
        let opened = Vec::from_iter(target.patterns.iter().filter_map(open));
        let tables = Vec::from_iter(opened.iter().filter_map(|it| it.for_target()));
        self.search(budget, watch, |ida| {
            heuristic::search_target(query, ida, (bounds.clone(), *metric), &tables)
        })
    }

    /// Searches for one board, with its tables if they can be had.
    fn search_goal<P: Query>(
        &self,
        query: P,
        goal: &Board,
        budget: u64,
        watch: Watch,
    ) -> P::Answer {
        let Resources { store, threads } = self.resources;
        let (board, length) = (self.board, self.known.length());
        let is_long =
            strategy::is_long(board.size().cells(), self.tableless.bound(), length, budget);
        let open = || store.open(goal, self.known.metric(), is_long, threads, watch);
        while let Some(tables) = open() {
            let (query, words) = (query.clone(), &*tables.words);
            let answer = self.search(budget, watch, |ida| match &tables.layout {
                Layout::Steps(it) => {
                    let last = length.map_or(0, |it| it.count().saturating_sub(2));
                    heuristic::search_additive(query, ida, goal, (it, words), last)
                }
                Layout::Moves(it) => {
                    query.search_with(ida, ColouringPdb::new(board, goal, it, words))
                }
                Layout::Target(_) => unreachable!("a goal has no such tables"),
            });
            if tables.words.is_intact() {
                return answer;
            }
        }
        let tableless = Tableless::new(board, goal, self.known.metric());
        self.search(budget, watch, |ida| tableless.search_with(query, ida))
    }

    fn search_tableless<P: Query>(&self, query: P, budget: u64, watch: Watch) -> P::Answer {
        self.search(budget, watch, |ida| {
            self.tableless.clone().search_with(query, ida)
        })
    }

    /// If this fails, it leaves the bound alone. So whether it runs, which depends on earlier
    /// calls, makes no difference to the answer.
    fn quick_ida(&mut self, watch: Watch) {
        let proof = self.prove_without_tables(None, QUICK_IDA_NODES, watch);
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

    fn search<T>(&self, budget: u64, watch: Watch, run: impl FnOnce(&Ida) -> T) -> T {
        run(&Ida {
            board: self.board,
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
        let (board, goal) = (self.board, self.goal);
        Route::new(match self.target {
            Some(target) => {
                let edges = placing::shortest_edges(goal);
                placing::plan(self.resources, board, goal, Some(target.set), &edges).path
            }
            None => construct::first_path(board, goal),
        })
    }

    fn shorten(&mut self, nodes: u64, watch: Watch) {
        if let Some(route) = self.known.route().filter(|_| !watch.should_stop()) {
            let path = shorten(
                self.board,
                &route.to_path(),
                self.known.metric(),
                nodes,
                &self.resources.threads,
                watch,
            );
            self.offer(path);
        }
    }

    /// `schedule` gives the rounds for a best path of so many steps.
    fn beam<'w>(&mut self, watch: Watch<'w>, schedule: impl FnOnce(usize) -> RoundSchedule<'w>) {
        let Some(route) = self.known.route().filter(|_| !watch.should_stop()) else {
            return;
        };
        let (cells, is_timed) = (self.board.size().cells(), watch.time_left().is_some());
        if self.target.is_some() && !strategy::beam_pays_for_target(cells, is_timed) {
            return;
        }
        let (bound, threads) = (self.known.bound(), &self.resources.threads);
        watch.watcher.report(self.progress(bound));
        let (lengths, steps) = (bound..route.length(bound.metric()), route.steps());
        let budget = schedule(steps);
        let end = self.target.map(|target| {
            let mut end = self.board.clone();
            route.to_path().into_iter().for_each(|mv| _ = end.push(mv));
            matching::nearer_end(self.board, end, target.set, watch)
        });
        let goal = end.as_ref().unwrap_or(self.goal);
        if let Some(path) = beam::improve(self.board, goal, lengths, steps, budget, threads) {
            self.offer(path);
        }
    }

    fn progress(&self, bound: Cost) -> Progress {
        let first = || self.first.get_or_init(|| self.first_route());
        let route = self.known.route().unwrap_or_else(first);
        let mut progress = Progress::searching(bound, route.length(bound.metric()));
        if let Progress::Searching { wanted_tables, .. } = &mut progress {
            let wants_large = self.target.is_none()
                && self.resources.store.wants_large(self.goal, bound.metric());
            *wanted_tables = wants_large.then(|| self.board.size());
        }
        progress
    }
}
