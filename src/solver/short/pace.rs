//! How wide the beams of one search may be.

use std::time::Duration;

use fearless_simd::Level;

use super::beam::Beam;
use super::budget::Round;
use super::expansion::{Machine, Ranking};
use crate::solver::threads::Threads;

/// What a step of a beam costs apart from its boards.
const STEP_OVERHEAD: usize = 1;
/// A narrower beam does no better than carrying the tiles.
const MIN_WIDTH: usize = 2;
/// Bounds the memory, at about 250 bytes for each board in each of the two searches.
const MAX_WIDTH: usize = 1 << 19;
/// How much work passes between looks at the clock and the watcher.
const CHECK_EVERY: usize = 2048;

/// How long it takes to carry tiles for one step, with room for a machine that is busy.
const CARRY_TIME: Duration = Duration::from_nanos(150);
/// How many steps a search that is told to stop may still carry, so as not to lose its work. It is
/// a few milliseconds' worth.
const LAST_DASH: usize = 100_000;

/// Spreads one search's work evenly over the steps that it may still take.
pub(super) struct Pace<'a> {
    pub round: Round<'a>,
    pub threads: &'a Threads,
    level: Level,
    spent: usize,
    next_check: usize,
    stopped: bool,
}

impl<'a> Pace<'a> {
    pub fn new(round: Round<'a>, threads: &'a Threads) -> Self {
        Self {
            round,
            threads,
            level: Level::new(),
            spent: 0,
            next_check: 0,
            stopped: false,
        }
    }

    /// Takes a beam that began after `steps` steps one deeper, as wide as the work allows. The
    /// ranking expands `speed` boards for each unit of work.
    pub fn advance(
        &mut self,
        beam: &mut Beam,
        ranking: &impl Ranking,
        speed: usize,
        steps: usize,
    ) -> Option<()> {
        let width = (self.width(steps + beam.depth())? * speed).min(MAX_WIDTH);
        self.spend(beam.width() / speed + STEP_OVERHEAD);
        let watch = self.round.watch;
        let machine = Machine {
            threads: self.threads,
            level: self.level,
            should_stop: &|| watch.should_stop(),
        };
        beam.advance(width, ranking, machine)
    }

    pub fn spend(&mut self, work: usize) {
        self.spent = self.spent.saturating_add(work);
    }

    /// The width of a beam that is `steps` from the start, or `None` if it is time to stop
    /// searching: what time is left is then needed to carry the remaining tiles home.
    pub fn width(&mut self, steps: usize) -> Option<usize> {
        let (to_go, watch) = (self.to_go(steps), self.round.watch);
        if self.spent >= self.next_check && !self.stopped {
            self.next_check = self.spent.saturating_add(CHECK_EVERY);
            let to_carry = CARRY_TIME * to_go.try_into().unwrap_or(u32::MAX);
            self.stopped = watch.should_stop() || watch.time_left().is_some_and(|it| it < to_carry);
        }
        let left = self.round.work.saturating_sub(self.spent);
        let per_step = left.checked_div(to_go)?;
        // A third more than an even share, since the path will be shorter than the one to beat.
        let width = per_step
            .saturating_add(per_step / 3)
            .saturating_sub(STEP_OVERHEAD);
        (left > 0 && !self.stopped).then(|| width.clamp(MIN_WIDTH, MAX_WIDTH))
    }

    /// A round for another search, whose path is to be a part of this one's. It is paid for now.
    pub fn detour(&mut self, steps: usize, steps_to_beat: usize) -> Option<Round<'a>> {
        let work = self.width(steps)?.saturating_mul(steps_to_beat);
        let work = work.min(self.round.work.saturating_sub(self.spent) / 4);
        self.spend(work);
        Some(Round {
            steps_to_beat,
            work,
            ..self.round
        })
    }

    /// Whether a search can no longer win, or must stop too far from the end to carry the rest.
    pub fn is_lost(&self, steps: usize) -> bool {
        match self.to_go(steps) {
            0 => true,
            to_go => to_go > LAST_DASH && self.round.watch.should_stop(),
        }
    }

    fn to_go(&self, steps: usize) -> usize {
        self.round.steps_to_beat.saturating_sub(steps)
    }
}
