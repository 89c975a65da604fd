//! What the searches of one game have found, kept true as the game goes on.

use super::way_back::WayBack;
use crate::puzzle::{Board, Game, GoalSet, Metric, Move};
use crate::solver::{BestSoFar, BoundsCache, Cost, Effort, Guide, Method, Route, SearchContext};

/// A hint only repairs its path if the player has left it by no more steps than this, or than a
/// tenth of its length. Beyond that, a full search is likely to do much better.
const NEAR: usize = 8;
/// A guide with more steps than this takes too long to make again for so small a deviation.
const MAX_REPLANNED_STEPS: usize = 50_000;

#[derive(Default)]
pub struct Findings {
    /// The target of the present question, unless that is about the goal.
    target: Option<GoalSet>,
    /// About the game's board, for each metric that it has been searched in: the way to the goal,
    /// and to the latest target.
    tracks: Vec<TrackedPath>,
    /// The latest path by stages.
    guide: Option<TrackedGuide>,
    /// About the boards that were searched before.
    pub cache: BoundsCache,
    pub way_back: WayBack,
}

struct TrackedGuide {
    target: Option<GoalSet>,
    guide: Guide,
    /// Whether no proof was tried in its place, or only one that was stopped.
    is_rough: bool,
}

/// What a hint follows.
pub enum Lead<'a> {
    Guide(&'a Guide),
    /// The best path known, on which a later hint may or may not rely.
    BestPath {
        is_reliable: bool,
    },
}

struct TrackedPath {
    target: Option<GoalSet>,
    known: BestSoFar,
    quality: PathQuality,
}

/// How much a new search could add to the path.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PathQuality {
    /// It is from a search that was fast or was stopped, and the player has not taken it up.
    Rough,
    /// Since it was last searched, the player has made this many steps off it.
    Deviated(usize),
}

impl Findings {
    /// Records a move that was made or taken back.
    #[inline]
    pub fn follow(&mut self, mv: Move) {
        self.way_back.follow(mv);
        if !self.tracks.is_empty() {
            self.tracks.retain_mut(|track| track.follow(mv));
        }
        if let Some(TrackedGuide { guide, .. }) = &mut self.guide {
            guide.follow(mv);
            self.guide
                .take_if(|it| it.guide.deviated() > Game::MAX_MOVES);
        }
    }

    /// Makes all that follows be about a target, or else about the goal.
    pub fn aim_at(&mut self, target: Option<&GoalSet>) {
        self.target = target.cloned();
        self.cache.aim_at(target);
    }

    /// What is known about the game's board without a search.
    pub fn recall(&mut self, game: &Game, metric: Metric) -> BestSoFar {
        let track = self.track(metric);
        let mut known = track.map_or_else(|| BestSoFar::new(metric), |it| it.known.clone());
        self.cache.load_into(game.board(), &mut known);
        if metric == Metric::Steps && self.target.is_none() {
            known.raise(Cost::steps(game.manhattan()));
        }
        // The way back cannot gain on a path that the player keeps to.
        if self.quality(metric) != Some(PathQuality::Deviated(0))
            && let Some(route) = self.way_back.at_present(game)
        {
            known.offer_copy(route);
        }
        // A path serves every metric, though a bound does not.
        for route in self
            .present_tracks()
            .filter_map(|track| track.known.route())
        {
            known.offer_copy(route);
        }
        known
    }

    /// Searches as little as will give a good next move.
    pub fn hint(
        &mut self,
        context: &SearchContext,
        board: &Board,
        method: Option<Method>,
        known: &mut BestSoFar,
    ) -> Lead<'_> {
        let is_plain = !context.is_timed() && context.effort != Effort::Optimal;
        if method.is_some() || is_plain && known.route().is_none() {
            return self.hint_by_stages(context, board, method, known);
        }
        if self.quality(known.metric()) != Some(PathQuality::Deviated(0)) {
            self.offer_guide(known);
        }
        let is_reliable = self.improve(context, board, known, is_plain);
        Lead::BestPath { is_reliable }
    }

    /// A hint that depends on the board alone, unless it can keep to the guide in hand.
    fn hint_by_stages(
        &mut self,
        context: &SearchContext,
        board: &Board,
        method: Option<Method>,
        known: &mut BestSoFar,
    ) -> Lead<'_> {
        let serves = |it: &TrackedGuide| {
            let is_over = it.guide.route().steps() == 0;
            it.target == self.target && (method.is_none() || it.guide.method == method) && !is_over
        };
        let held = self.guide.take().filter(serves);
        let wants_proof = method.is_none() && context.effort != Effort::Fast;
        let is_settled = |it: &TrackedGuide| !it.is_rough && it.guide.deviated() == 0;
        if wants_proof && (context.always_proves() || !held.as_ref().is_some_and(is_settled)) {
            context.prove_hint(board, known);
            if known.is_optimal() {
                self.guide = held;
                return Lead::BestPath { is_reliable: true };
            }
        }
        // This raises the bound, by which the hint may turn out to be optimal.
        context.search(board, known);
        let mut guide = match held.map(|it| it.guide) {
            Some(held) if held.deviated() == 0 => held,
            Some(held) if held.deviated() <= NEAR && held.route().steps() > MAX_REPLANNED_STEPS => {
                held
            }
            held => {
                let method = held.as_ref().map_or(method, |it| it.method);
                let guides = [context.guide(board, method)].into_iter().chain(held);
                let shortest = guides.min_by_key(|it| it.route().length(known.metric()));
                shortest.expect("there is the new one")
            }
        };
        guide.confirm();
        let (target, is_rough) = (self.target.clone(), !context.was_thorough());
        Lead::Guide(
            &self
                .guide
                .insert(TrackedGuide {
                    target,
                    guide,
                    is_rough,
                })
                .guide,
        )
    }

    /// Improves the best path as far as a hint needs. Returns whether a later hint can rely on it.
    fn improve(
        &self,
        context: &SearchContext,
        board: &Board,
        known: &mut BestSoFar,
        is_plain: bool,
    ) -> bool {
        let near = NEAR.max(known.route().map_or(0, Route::steps) / 10);
        match self.quality(known.metric()) {
            Some(PathQuality::Deviated(0))
                if is_plain && (known.is_optimal() || !context.always_proves()) =>
            {
                true
            }
            Some(PathQuality::Deviated(steps)) if is_plain && steps <= near => {
                context.repair(board, known);
                !context.is_cancelled()
            }
            _ => {
                context.refine(board, known);
                context.was_thorough()
            }
        }
    }

    /// Keeps what a search found about the game's board.
    pub fn keep(&mut self, board: &Board, known: BestSoFar, was_thorough: bool) {
        let metric = known.metric();
        let is_kept_to = self.quality(metric) == Some(PathQuality::Deviated(0));
        let quality = match is_kept_to || was_thorough || known.is_optimal() {
            true => PathQuality::Deviated(0),
            false => PathQuality::Rough,
        };
        self.cache.store(board, &known);
        let target = self.target.clone();
        self.tracks.retain(|it| match it.target == target {
            true => it.known.metric() != metric,
            false => it.target.is_none() || target.is_none(),
        });
        self.tracks.push(TrackedPath {
            target,
            known,
            quality,
        });
    }

    /// Keeps a path by stages from the game's board for hints to follow, and the bound beside it.
    pub fn keep_guide(&mut self, board: &Board, guide: Guide, bound: Cost) {
        let mut known = BestSoFar::new(bound.metric());
        known.raise(bound);
        self.cache.load_into(board, &mut known);
        self.cache.store(board, &known);
        let (target, is_rough) = (self.target.clone(), false);
        self.guide = Some(TrackedGuide {
            target,
            guide,
            is_rough,
        });
    }

    /// Adds the guide's path to what is known, if it leads to the same place.
    pub fn offer_guide(&self, known: &mut BestSoFar) {
        if let Some(it) = self.guide.as_ref().filter(|it| it.target == self.target) {
            known.offer(it.guide.merged_route());
        }
    }

    fn present_tracks(&self) -> impl Iterator<Item = &TrackedPath> {
        self.tracks.iter().filter(|it| it.target == self.target)
    }

    fn track(&self, metric: Metric) -> Option<&TrackedPath> {
        self.present_tracks().find(|it| it.known.metric() == metric)
    }

    fn quality(&self, metric: Metric) -> Option<PathQuality> {
        self.track(metric).map(|it| it.quality)
    }
}

impl TrackedPath {
    /// Returns whether it is still worth keeping.
    fn follow(&mut self, mv: Move) -> bool {
        let before = match self.quality {
            PathQuality::Rough => 1,
            PathQuality::Deviated(steps) => steps,
        };
        let deviated = before + self.known.follow(mv);
        self.quality = PathQuality::Deviated(deviated);
        deviated <= Game::MAX_MOVES
    }
}
