//! The rounds of beam searches, and how wide each beam may be. Work is counted in boards expanded.
//!
//! The rounds and their work never depend on the clock. A deadline only says how many of them there
//! are, so more time runs the same rounds and then some more, and cannot give a longer path.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use fearless_simd::Level;

use super::ply::Ply;
use super::search::{Beam, Executor, Ranker};
use crate::solver::threads::Threads;
use crate::solver::watch::Watch;

/// What the usual last round may spend: a little under a second on two cores. Longer paths mean
/// narrower beams, which take longer for each board, so beyond this many steps to beat, each step
/// takes some off.
const USUAL_WORK: RangeInclusive<usize> = 3_700_000..=5_200_000;
const FULL_WORK_STEPS: usize = 3_000;
const LESS_PER_STEP: usize = 40;
/// The longest paths get this much for each step instead, or their beams would be too narrow.
const USUAL_WORK_PER_STEP: usize = 5;
/// But no more than this, which keeps 100x100 within three seconds.
const MAX_USUAL_WORK: usize = 10_000_000;
/// Each round up to the usual one has this many times the work of the one before. Narrow rounds
/// cost little, solve easy boards at once, and tell the next round how long a path to plan for.
const WIDENING: usize = 8;
/// A round before the usual one needs this much work for each step to beat.
const MIN_EARLY_WIDTH: usize = 16;
/// Each round after the usual one has this many thirds of the work of the one before.
const LATE_WIDENING: usize = 7;

/// Hands out the rounds of searches.
pub struct RoundSchedule<'a> {
    watch: Watch<'a>,
    /// The work of the last round, unless there is a deadline.
    usual: usize,
    /// The work of the next round.
    next: usize,
    /// How many rounds have followed the usual one.
    late: usize,
    /// Whether any may, while there is time.
    is_open_ended: bool,
}

/// What the searches of one round may spend.
#[derive(Clone, Copy)]
pub struct Round<'a> {
    pub watch: Watch<'a>,
    /// The weight of the evaluation's plain term. Late rounds vary it, so that they find other
    /// paths even when they can grow no wider.
    pub thousandths: i32,
    pub work: usize,
}

impl Round<'_> {
    /// The part of one of `count` searches. Each pair of them weighs the plain term differently.
    pub fn share(self, number: usize, count: usize) -> Self {
        Self {
            thousandths: self.thousandths + 20 * (number / 2) as i32,
            work: self.work / count,
            ..self
        }
    }
}

impl<'a> RoundSchedule<'a> {
    /// For `percent` of the usual work on a board whose best path has `steps`, in either metric.
    pub fn new(steps: usize, percent: u32, watch: Watch<'a>) -> Self {
        let (least, most) = USUAL_WORK.into_inner();
        let usual = match steps {
            ..=FULL_WORK_STEPS => most,
            _ => least.max(most.saturating_sub(steps.saturating_mul(LESS_PER_STEP))),
        };
        let work = steps
            .saturating_mul(USUAL_WORK_PER_STEP)
            .clamp(usual, MAX_USUAL_WORK);
        Self::with_work(steps, work / 100 * percent as usize, watch)
    }

    pub fn with_work(steps: usize, usual: usize, watch: Watch<'a>) -> Self {
        let (mut next, mut growth) = (usual.max(1), 1);
        while next / WIDENING >= MIN_EARLY_WIDTH * steps.max(1) {
            (next, growth) = (next / WIDENING, growth * WIDENING);
        }
        Self {
            watch,
            usual: next * growth,
            next,
            late: 0,
            is_open_ended: watch.time_left().is_some(),
        }
    }

    /// One round, however much time there is.
    pub fn once(work: usize, watch: Watch<'a>) -> Self {
        Self {
            is_open_ended: false,
            ..Self::with_work(work, work, watch)
        }
    }

    pub fn next_round(&mut self) -> Option<Round<'a>> {
        let (work, is_late) = (self.next, self.next > self.usual);
        if self.watch.should_stop() || is_late && !self.is_open_ended {
            return None;
        }
        self.late += usize::from(is_late);
        self.next = match work < self.usual {
            true => work * WIDENING,
            false => (work / 3 + 1).saturating_mul(LATE_WIDENING),
        };
        Some(Round {
            watch: self.watch,
            thousandths: 950 + ((self.late * 37 + 50) % 101) as i32,
            work,
        })
    }
}

/// What a layer of a beam costs apart from its boards.
const LAYER_OVERHEAD: usize = 1;
/// How many times as fast a beam is without the network's windows.
const PLAIN_SPEED: usize = 5;
/// A narrower beam does no better than carrying the tiles.
const MIN_WIDTH: usize = 2;
/// Bounds the memory, at about 250 bytes for each board of a beam.
const MAX_WIDTH: usize = 1 << 19;
/// How much work passes between checks of the clock and the watcher.
const CHECK_EVERY: usize = 2048;

/// How long it takes to carry tiles for one ply, with room for a machine that is busy.
const CARRY_TIME: Duration = Duration::from_nanos(150);
/// How many plies a search that is told to stop may still carry, so as not to lose its work. It is
/// a few milliseconds' worth.
const MAX_PLIES_AFTER_STOP: usize = 100_000;

/// Spreads one search's work evenly over the plies that it may still take.
pub struct WidthSchedule<'a> {
    pub round: Round<'a>,
    /// A path must be shorter than this to be of use.
    pub length_to_beat: usize,
    pub threads: &'a Threads,
    level: Level,
    /// The path's length when its end was last forecast, and that forecast.
    pub forecast: Range<usize>,
    spent: usize,
    next_check: usize,
    stopped: bool,
}

impl<'a> WidthSchedule<'a> {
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

    /// Advances a beam by one layer, with about this much work. `None` if it must end.
    pub fn advance<P: Ply>(
        &mut self,
        beam: &mut Beam<P>,
        ranker: &impl Ranker,
        has_windows: bool,
        work: usize,
    ) -> Option<()> {
        let sixths = P::sixths_of_work(beam.board());
        let speed = if has_windows { 1 } else { PLAIN_SPEED };
        let width = (6 * work * speed / sixths).clamp(MIN_WIDTH, MAX_WIDTH);
        self.spend(beam.width() * sixths / (6 * speed) + LAYER_OVERHEAD);
        if self.is_stopped() {
            return None;
        }
        let watch = self.round.watch;
        let executor = Executor {
            threads: self.threads,
            level: self.level,
            should_stop: &|| watch.should_stop(),
        };
        beam.advance(width, ranker, executor)
    }

    /// The schedule of a search with some work of its own, whose path will come `length` plies into
    /// this one's.
    pub fn branch(&self, work: usize, length: usize) -> Self {
        Self::new(
            Round { work, ..self.round },
            self.to_go(length),
            self.threads,
        )
    }

    pub fn spent(&self) -> usize {
        self.spent
    }

    pub fn left(&self) -> usize {
        self.round.work.saturating_sub(self.spent)
    }

    /// Whether the search is told to stop, or has only the time that it needs to carry the tiles
    /// home.
    fn is_stopped(&mut self) -> bool {
        if self.spent >= self.next_check && !self.stopped {
            self.next_check = self.spent.saturating_add(CHECK_EVERY);
            let to_go = self
                .to_go(self.forecast.start)
                .try_into()
                .unwrap_or(u32::MAX);
            let (watch, to_carry) = (self.round.watch, CARRY_TIME * to_go);
            self.stopped = watch.should_stop() || watch.time_left().is_some_and(|it| it < to_carry);
        }
        self.stopped
    }

    pub fn spend(&mut self, work: usize) {
        self.spent = self.spent.saturating_add(work);
    }

    /// The work for a layer that is `length` from the start, which with steps is its width. `None`
    /// if it is time to stop searching: what time is left is then needed to carry the tiles home.
    pub fn width(&mut self, length: usize) -> Option<usize> {
        let (to_go, left) = (self.to_go(length), self.left());
        // A forecast may fall short, so it never gets all that is left.
        let expected = self.forecast.end.saturating_sub(length);
        let per_ply = left.checked_div(to_go.min(expected.max(self.forecast.len() / 4)))?;
        // A third more than an even share, since the path will be shorter than the one to beat.
        let width = per_ply
            .saturating_add(per_ply / 3)
            .saturating_sub(LAYER_OVERHEAD);
        // To carry the last few tiles would spoil many others, so it may overspend by a fifth.
        (self.spent - self.spent / 6 < self.round.work && !self.is_stopped())
            .then(|| width.clamp(MIN_WIDTH, MAX_WIDTH))
    }

    /// The schedule of a search whose path will be a part of this one's. Its work is charged now.
    pub fn detour(&mut self, length: usize, length_to_beat: usize) -> Option<Self> {
        let work = self.width(length)?.saturating_mul(length_to_beat);
        let work = work.min(self.left() / 4);
        self.spend(work);
        let round = Round { work, ..self.round };
        Some(Self::new(round, length_to_beat, self.threads))
    }

    /// Whether a search can no longer beat the best path, or must stop too far from the goal to
    /// finish by the constructive method.
    pub fn is_lost(&self, length: usize) -> bool {
        match self.to_go(length) {
            0 => true,
            to_go => to_go > MAX_PLIES_AFTER_STOP && self.round.watch.should_stop(),
        }
    }

    fn to_go(&self, length: usize) -> usize {
        self.length_to_beat.saturating_sub(length)
    }
}
