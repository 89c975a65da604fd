//! What the searches of one game have found, kept true as the game goes on.

use super::way_back::WayBack;
use crate::puzzle::{Board, Game, Metric, Move};
use crate::solver::{Cost, Effort, Inquiry, Known, Notebook, Route};

/// A hint only mends its path if the player has left it by no more steps than this, or than a
/// tenth of its length. Beyond that, a whole search is likely to do much better.
const NEAR: usize = 8;

#[derive(Default)]
pub struct Findings {
    /// About the game's board, for each metric that it has been searched in.
    tracks: Vec<Track>,
    /// About the boards that were searched before.
    pub notebook: Notebook,
    pub way_back: WayBack,
}

struct Track {
    known: Known,
    standing: Standing,
}

/// How much a new search could add to the path.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// It is from a search that was fast or was stopped, and the player has not taken it up.
    Rough,
    /// Since it was last searched, the player has made so many steps off it.
    Strayed(usize),
}

impl Findings {
    /// Takes note of a move that was made.
    #[inline]
    pub fn follow(&mut self, mv: Move) {
        self.way_back.follow(mv);
        if !self.tracks.is_empty() {
            self.tracks.retain_mut(|track| track.follow(mv));
        }
    }

    /// What is known about the game's board without a search.
    pub fn recall(&mut self, game: &Game, metric: Metric) -> Known {
        let track = self.track(metric);
        let mut known = track.map_or_else(|| Known::new(metric), |it| it.known.clone());
        self.notebook.recall(game.board(), &mut known);
        if metric == Metric::Steps {
            known.raise(Cost::steps(game.manhattan()));
        }
        // The way back cannot gain on a path that the player keeps to.
        if self.standing(metric) != Some(Standing::Strayed(0))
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
    pub fn hint(&self, inquiry: &Inquiry, board: &Board, known: &mut Known) -> bool {
        let near = NEAR.max(known.route().map_or(0, Route::steps) / 10);
        let is_plain = !inquiry.is_timed() && inquiry.effort() != Effort::Optimal;
        match self.standing(known.metric()) {
            Some(Standing::Strayed(0))
                if is_plain && (known.is_optimal() || !inquiry.expects_proof()) =>
            {
                true
            }
            Some(Standing::Strayed(steps)) if is_plain && steps <= near => {
                inquiry.mend(board, known);
                !inquiry.is_cancelled()
            }
            _ => {
                inquiry.refine(board, known);
                inquiry.was_thorough()
            }
        }
    }

    /// Keeps what a search found about the game's board.
    pub fn keep(&mut self, board: &Board, known: Known, was_thorough: bool) {
        let metric = known.metric();
        let is_kept_to = self.standing(metric) == Some(Standing::Strayed(0));
        let standing = match is_kept_to || was_thorough || known.is_optimal() {
            true => Standing::Strayed(0),
            false => Standing::Rough,
        };
        self.notebook.note(board, &known);
        self.tracks.retain(|it| it.known.metric() != metric);
        self.tracks.push(Track { known, standing });
    }

    fn track(&self, metric: Metric) -> Option<&Track> {
        self.tracks.iter().find(|it| it.known.metric() == metric)
    }

    fn standing(&self, metric: Metric) -> Option<Standing> {
        self.track(metric).map(|it| it.standing)
    }
}

impl Track {
    /// Returns whether it is still worth keeping.
    fn follow(&mut self, mv: Move) -> bool {
        let before = match self.standing {
            Standing::Rough => 1,
            Standing::Strayed(steps) => steps,
        };
        let strayed = before + self.known.follow(mv);
        self.standing = Standing::Strayed(strayed);
        strayed <= Game::MAX_MOVES
    }
}
