//! What the searches of one game have found, kept true as the game goes on.

use super::way_back::WayBack;
use crate::puzzle::{Board, Game, Metric, Move};
use crate::solver::{BestSoFar, BoundsCache, Cost, Effort, Route, SearchContext};

/// A hint only repairs its path if the player has left it by no more steps than this, or than a
/// tenth of its length. Beyond that, a full search is likely to do much better.
const NEAR: usize = 8;

#[derive(Default)]
pub struct Findings {
    /// About the game's board, for each metric that it has been searched in.
    tracks: Vec<TrackedPath>,
    /// About the boards that were searched before.
    pub cache: BoundsCache,
    pub way_back: WayBack,
}

struct TrackedPath {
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
    }

    /// What is known about the game's board without a search.
    pub fn recall(&mut self, game: &Game, metric: Metric) -> BestSoFar {
        let track = self.track(metric);
        let mut known = track.map_or_else(|| BestSoFar::new(metric), |it| it.known.clone());
        self.cache.load_into(game.board(), &mut known);
        if metric == Metric::Steps {
            known.raise(Cost::steps(game.manhattan()));
        }
        // The way back cannot gain on a path that the player keeps to.
        if self.quality(metric) != Some(PathQuality::Deviated(0))
            && let Some(route) = self.way_back.at_present(game)
        {
            known.offer_copy(route);
        }
        // A path serves every metric, though a bound does not.
        for route in self.tracks.iter().filter_map(|track| track.known.route()) {
            known.offer_copy(route);
        }
        known
    }

    /// Searches as little as will give a good next move. Returns whether a later hint can rely on it.
    pub fn hint(&self, context: &SearchContext, board: &Board, known: &mut BestSoFar) -> bool {
        let near = NEAR.max(known.route().map_or(0, Route::steps) / 10);
        let is_plain = !context.is_timed() && context.effort() != Effort::Optimal;
        match self.quality(known.metric()) {
            Some(PathQuality::Deviated(0))
                if is_plain && (known.is_optimal() || !context.expects_proof()) =>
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
        self.tracks.retain(|it| it.known.metric() != metric);
        self.tracks.push(TrackedPath { known, quality });
    }

    fn track(&self, metric: Metric) -> Option<&TrackedPath> {
        self.tracks.iter().find(|it| it.known.metric() == metric)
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
