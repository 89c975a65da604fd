//! The rounds of searches, and how much work each gets. Work is counted in boards expanded.
//!
//! The rounds and their work never depend on the clock. A deadline only says how many of them
//! there are, so more time runs the same rounds and then some more, and cannot give a longer path.

use crate::solver::watch::Watch;

/// What each search of the usual last round may spend: a little under a second.
const USUAL_WORK: usize = 2_600_000;
/// The longest paths get this much for each step instead, or their beams would be too narrow.
const USUAL_WORK_PER_STEP: usize = 5;
/// But no more than this, which keeps 100x100 within three seconds.
const MAX_USUAL_WORK: usize = 9_600_000;
/// Each round up to the usual one has so many times the work of the one before. Narrow rounds cost
/// little, settle easy boards at once, and tell the next round how long a path to plan for.
const WIDENING: usize = 8;
/// A round before the usual one needs this much work for each step to beat.
const MIN_EARLY_WIDTH: usize = 8;
/// Each round after the usual one has so many thirds of the work of the one before.
const LATE_WIDENING: usize = 7;

/// Hands out the rounds of searches.
pub(crate) struct Budget<'a> {
    watch: Watch<'a>,
    /// The work of the last round, unless there is a deadline.
    usual: usize,
    /// The work of the next round.
    next: usize,
    /// How many rounds have followed the usual one.
    late: usize,
}

/// What each search of one round may spend.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub watch: Watch<'a>,
    /// How much the evaluation's plain term counts. Late rounds vary it, so that they find other
    /// paths even when they can grow no wider.
    pub thousandths: i32,
    pub work: usize,
}

impl<'a> Budget<'a> {
    /// So many hundredths of the usual budget for shortening a path of `steps`, in either metric.
    pub fn new(steps: usize, percent: u32, watch: Watch<'a>) -> Self {
        let work = steps.saturating_mul(USUAL_WORK_PER_STEP);
        let work = work.clamp(USUAL_WORK, MAX_USUAL_WORK);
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
        }
    }

    pub(super) fn next_round(&mut self) -> Option<Round<'a>> {
        let (work, is_late) = (self.next, self.next > self.usual);
        if self.watch.should_stop() || is_late && self.watch.time_left().is_none() {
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
