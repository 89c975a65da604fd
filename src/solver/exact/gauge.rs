//! Tells the watcher how far a long iteration has come, and about how long it has left.

use std::sync::Mutex;
use std::time::Duration;

use crate::solver::threads::lock;
use crate::solver::watch::{Progress, Watch};

/// It reports at most so many times.
const TICKS: u64 = 1_000;
/// Less than this says too little about the time that the rest will take.
const LEAST_TICKS: u64 = 10;

/// Work is measured by the nodes that the same branches took in the iteration before.
pub struct Gauge<'a> {
    /// The report at the iteration's start, which later ones add to.
    opening: Progress,
    watch: Watch<'a>,
    began: Option<Duration>,
    total: u64,
    done: Mutex<u64>,
}

impl<'a> Gauge<'a> {
    pub fn new(opening: Progress, total: u64, watch: Watch<'a>) -> Self {
        Self {
            opening,
            watch,
            began: watch.now(),
            total: total.max(1),
            done: Mutex::new(0),
        }
    }

    /// Notes that some of the work is done.
    pub fn advance(&self, work: u64) {
        // Reporting under the lock keeps the reports in order.
        let mut done = lock(&self.done);
        let [before, ticks] = [*done, *done + work].map(|it| TICKS * it / self.total);
        *done += work;
        let mut progress = self.opening;
        if ticks > before
            && let Progress::Searching {
                percent, time_left, ..
            } = &mut progress
        {
            let spent = self
                .watch
                .now()
                .zip(self.began)
                .map(|(now, began)| now.saturating_sub(began));
            let rest =
                |spent: Duration| (spent / ticks as u32).saturating_mul((TICKS - ticks) as u32);
            *percent = Some((100 * ticks / TICKS) as u8);
            *time_left = spent.filter(|_| ticks >= LEAST_TICKS).map(rest);
            self.watch.watcher.report(progress);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::cost::Cost;
    use crate::solver::watch::Watcher;

    /// Its clock goes on by a minute whenever it is read.
    #[derive(Default)]
    struct Listener(Mutex<(u64, Vec<[Option<u64>; 2]>)>);

    impl Watcher for Listener {
        fn report(&self, progress: Progress) {
            if let Progress::Searching {
                percent, time_left, ..
            } = progress
            {
                lock(&self.0)
                    .1
                    .push([percent.map(u64::from), time_left.map(|it| it.as_secs())]);
            }
        }

        fn now(&self) -> Option<Duration> {
            let seconds = &mut lock(&self.0).0;
            *seconds += 60;
            Some(Duration::from_secs(*seconds))
        }
    }

    #[test]
    fn the_time_left_follows_from_the_share_that_is_done() {
        let listener = Listener::default();
        let opening = Progress::searching(Cost::steps(80), Cost::steps(90));
        let gauge = Gauge::new(opening, 10_000, Watch::new(&listener));
        [1, 9, 2_490, 7_500]
            .into_iter()
            .for_each(|work| gauge.advance(work));
        let expected = [[Some(0), None], [Some(25), Some(360)], [Some(100), Some(0)]];
        assert_eq!(lock(&listener.0).1, expected);
    }
}
