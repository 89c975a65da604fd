//! How wide the beams may be. Work is counted in boards expanded.

use std::time::Duration;

use crate::solver::watch::Watch;

/// What each of the two searches may spend when there is no deadline: a little under a second.
const DEFAULT_WORK: usize = 5_500_000;
/// The longest paths get this much for each step instead, or their beams would be too narrow.
const DEFAULT_WORK_PER_STEP: usize = 7;
/// But no more than this, which keeps 100x100 within three seconds.
const MAX_DEFAULT_WORK: usize = 15_000_000;
/// Turns time into work until a search has measured its own speed.
const USUAL_WORK_PER_SECOND: f64 = 7e6;
/// What a step of a beam costs apart from its boards.
const STEP_OVERHEAD: usize = 2;
/// How many steps of carrying take as long as one board of a beam, with a margin for safety.
const CARRIED_PER_WORK: usize = 2;
/// How much work passes between looks at the clock and the watcher.
pub(super) const CHECK_EVERY: usize = 4096;

/// A narrower beam does no better than carrying the tiles.
const MIN_WIDTH: usize = 4;
/// Bounds the memory, at about 150 bytes for each board in each of the two searches.
const MAX_WIDTH: usize = 1 << 19;
/// How much wider each round is than the last. Narrow rounds cost little, settle easy boards at
/// once, and tell the last round how long a path to plan for.
const WIDENING: usize = 16;

/// Shares the work or the time between rounds of searches.
pub(crate) struct Budget<'a> {
    watch: Watch<'a>,
    /// Not used when there is a deadline.
    work: usize,
    width: usize,
    rounds: u64,
}

/// What each search of one round may spend.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub watch: Watch<'a>,
    /// How many rounds came before.
    pub number: u64,
    /// A path must be shorter than this to be of use.
    pub steps_to_beat: usize,
    work: usize,
    max_width: usize,
}

impl<'a> Budget<'a> {
    /// So many hundredths of the usual budget for shortening a path of `steps`.
    pub fn new(steps: usize, percent: u32, watch: Watch<'a>) -> Self {
        let work = steps.saturating_mul(DEFAULT_WORK_PER_STEP);
        let work = work.clamp(DEFAULT_WORK, MAX_DEFAULT_WORK);
        Self::with_work(work * percent as usize / 100, watch)
    }

    pub fn with_work(work: usize, watch: Watch<'a>) -> Self {
        Self {
            watch,
            work,
            width: 1,
            rounds: 0,
        }
    }

    /// A wider round than the last if it is cheap, or else one that gets all that is left.
    pub(super) fn next_round(&mut self, steps_to_beat: usize) -> Option<Round<'a>> {
        let time = self.watch.time_left();
        let left = time.map_or(self.work, |time| work_in(time, USUAL_WORK_PER_SECOND));
        if left == 0 || self.watch.should_stop() {
            return None;
        }
        self.width = (self.width * WIDENING).min(MAX_WIDTH);
        let mut work = self.width.saturating_mul(steps_to_beat);
        if work > left / (WIDENING / 2) {
            (work, self.width) = (left, MAX_WIDTH);
        }
        self.work = left - work;
        self.rounds += 1;
        Some(Round {
            watch: self.watch,
            number: self.rounds - 1,
            steps_to_beat,
            work,
            max_width: self.width,
        })
    }
}

fn work_in(time: Duration, per_second: f64) -> usize {
    (time.as_secs_f64() * per_second) as usize
}

/// Spreads one search's share of a round evenly over the steps that it may still take.
pub(super) struct Pace<'a> {
    round: Round<'a>,
    /// The time that was left at the start, if there is a deadline.
    time: Option<Duration>,
    spent: usize,
    /// All that may be spent. With a deadline, it follows the speed so far.
    allowed: usize,
    next_check: usize,
    stopped: bool,
}

impl<'a> Pace<'a> {
    pub fn new(round: Round<'a>) -> Self {
        Self {
            round,
            time: round.watch.time_left(),
            spent: 0,
            allowed: round.work,
            next_check: 0,
            stopped: false,
        }
    }

    /// Charges for a step of a beam.
    pub fn spend(&mut self, boards: usize) {
        self.spent += boards + STEP_OVERHEAD;
    }

    /// The width of a beam that is `steps` from the start, or `None` if it is time to stop
    /// searching: what is left is then needed to carry the remaining tiles home.
    pub fn width(&mut self, steps: usize) -> Option<usize> {
        if self.spent >= self.next_check {
            self.check();
        }
        let to_go = self.round.steps_to_beat.saturating_sub(steps);
        let left = self.allowed.saturating_sub(self.spent);
        let per_step = left.checked_div(to_go)?;
        // A third more than an even share, since the path will be shorter than the one to beat.
        let width = per_step
            .saturating_add(per_step / 3)
            .saturating_sub(STEP_OVERHEAD);
        let can_search = !self.stopped && left > to_go / CARRIED_PER_WORK;
        can_search.then(|| width.clamp(MIN_WIDTH, self.round.max_width))
    }

    fn check(&mut self) {
        /// How long the usual speed outweighs the measured one.
        const WARM_UP: Duration = Duration::from_millis(2);
        self.next_check = self.spent + CHECK_EVERY;
        self.stopped = self.round.watch.should_stop();
        if let Some((time, left)) = self.time.zip(self.round.watch.time_left()) {
            let work = self.spent as f64 + WARM_UP.as_secs_f64() * USUAL_WORK_PER_SECOND;
            let speed = work / (time - left + WARM_UP).as_secs_f64();
            self.allowed = self.spent.saturating_add(work_in(left, speed));
        }
    }
}
