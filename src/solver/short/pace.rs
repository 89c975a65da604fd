//! How wide the beams of one search may be.

use std::ops::Range;
use std::time::Duration;

use fearless_simd::Level;

use super::beam::Beam;
use super::budget::Round;
use super::expansion::{Machine, Ranker};
use super::ply::Ply;
use crate::solver::threads::Threads;

/// What a layer of a beam costs apart from its boards.
const LAYER_OVERHEAD: usize = 1;
/// A narrower beam does no better than carrying the tiles.
const MIN_WIDTH: usize = 2;
/// Bounds the memory, at about 250 bytes for each board in each of the two searches.
const MAX_WIDTH: usize = 1 << 19;
/// How much work passes between looks at the clock and the watcher.
const CHECK_EVERY: usize = 2048;

/// How long it takes to carry tiles for one ply, with room for a machine that is busy.
const CARRY_TIME: Duration = Duration::from_nanos(150);
/// How many plies a search that is told to stop may still carry, so as not to lose its work. It is
/// a few milliseconds' worth.
const LAST_DASH: usize = 100_000;

/// Spreads one search's work evenly over the plies that it may still take.
pub(super) struct Pace<'a> {
    pub round: Round<'a>,
    /// A path must be shorter than this to be of use.
    pub length_to_beat: usize,
    threads: &'a Threads,
    level: Level,
    /// The path's length when its end was last forecast, and that forecast.
    pub forecast: Range<usize>,
    spent: usize,
    next_check: usize,
    stopped: bool,
}

impl<'a> Pace<'a> {
    pub fn new(round: Round<'a>, length_to_beat: usize, threads: &'a Threads) -> Self {
        Self {
            round,
            length_to_beat,
            threads,
            level: Level::new(),
            forecast: 0..usize::MAX,
            spent: 0,
            next_check: 0,
            stopped: false,
        }
    }

    /// Takes a beam that began after `start` plies one deeper, as wide as the work allows. The
    /// ranker expands `speed` boards for each unit of work.
    pub fn advance<P: Ply>(
        &mut self,
        beam: &mut Beam<P>,
        ranker: &impl Ranker,
        speed: usize,
        start: usize,
    ) -> Option<()> {
        let sixths = P::sixths_of_work(beam.board());
        let width = (self.width(start + beam.depth())? * speed).min(MAX_WIDTH);
        let width = (6 * width / sixths).max(MIN_WIDTH);
        self.spend(beam.width() * sixths / (6 * speed) + LAYER_OVERHEAD);
        let watch = self.round.watch;
        let machine = Machine {
            threads: self.threads,
            level: self.level,
            should_stop: &|| watch.should_stop(),
        };
        beam.advance(width, ranker, machine)
    }

    pub fn spend(&mut self, work: usize) {
        self.spent = self.spent.saturating_add(work);
    }

    /// The work for a layer that is `length` from the start, which with steps is its width. `None`
    /// if it is time to stop searching: what time is left is then needed to carry the tiles home.
    pub fn width(&mut self, length: usize) -> Option<usize> {
        let (to_go, watch) = (self.to_go(length), self.round.watch);
        if self.spent >= self.next_check && !self.stopped {
            self.next_check = self.spent.saturating_add(CHECK_EVERY);
            let to_carry = CARRY_TIME * to_go.try_into().unwrap_or(u32::MAX);
            self.stopped = watch.should_stop() || watch.time_left().is_some_and(|it| it < to_carry);
        }
        let left = self.round.work.saturating_sub(self.spent);
        // A forecast may fall short, so it never gets all that is left.
        let expected = self.forecast.end.saturating_sub(length);
        let per_ply = left.checked_div(to_go.min(expected.max(self.forecast.len() / 4)))?;
        // A third more than an even share, since the path will be shorter than the one to beat.
        let width = per_ply
            .saturating_add(per_ply / 3)
            .saturating_sub(LAYER_OVERHEAD);
        (left > 0 && !self.stopped).then(|| width.clamp(MIN_WIDTH, MAX_WIDTH))
    }

    /// The pace of another search, whose path is to be a part of this one's. It is paid for now.
    pub fn detour(&mut self, length: usize, length_to_beat: usize) -> Option<Self> {
        let work = self.width(length)?.saturating_mul(length_to_beat);
        let work = work.min(self.round.work.saturating_sub(self.spent) / 4);
        self.spend(work);
        let round = Round { work, ..self.round };
        Some(Self::new(round, length_to_beat, self.threads))
    }

    /// Whether a search can no longer win, or must stop too far from the end to carry the rest.
    pub fn is_lost(&self, length: usize) -> bool {
        match self.to_go(length) {
            0 => true,
            to_go => to_go > LAST_DASH && self.round.watch.should_stop(),
        }
    }

    fn to_go(&self, length: usize) -> usize {
        self.length_to_beat.saturating_sub(length)
    }
}
