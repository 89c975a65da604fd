//! Progress reports, cancelling and deadlines.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::bounds::Cost;
use crate::puzzle::{Metric, Size};

/// Follows a search or a table build, and may cancel it. `()` does neither.
///
/// Its methods are called from the threads that do the work, so they should be quick.
///
/// ```
/// use std::sync::atomic::{AtomicBool, Ordering};
/// use slide::{Effort, Goal, Progress, Scrambler, Size, Solver, Watcher};
///
/// /// Cancels at the first news.
/// #[derive(Default)]
/// struct Hasty(AtomicBool);
///
/// impl Watcher for Hasty {
///     fn report(&self, _: Progress) {
///         self.0.store(true, Ordering::Relaxed);
///     }
///
///     fn is_cancelled(&self) -> bool {
///         self.0.load(Ordering::Relaxed)
///     }
/// }
///
/// let goal = Goal::Last.board(Size::new(8, 8)?)?;
/// let (board, endless) = (Scrambler::new(1).deal(&goal), Effort::Optimal.into());
/// assert!(!Solver::new().solve(&board, &goal, endless, &Hasty::default())?.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Watcher: Sync {
    /// Receives a report of how far the work has come.
    fn report(&self, _progress: Progress) {}

    /// Whether to stop. A cancelled search gives the best path that it has.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// The time since any fixed moment, by which a search keeps to its time limit.
    ///
    /// By default it is the system's. Bare WebAssembly has no clock, and gives `None`: a time limit
    /// is then over at once, unless the watcher tells the host's time here.
    fn now(&self) -> Option<Duration> {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        let has_clock = !cfg!(all(target_family = "wasm", target_os = "unknown"));
        has_clock.then(|| ORIGIN.elapsed())
    }
}

impl Watcher for () {}

/// Forwards to a watcher, but drops the progress of searches on boards other than the question's.
pub(crate) struct SideWatcher<'a>(pub &'a dyn Watcher);

impl Watcher for SideWatcher<'_> {
    fn report(&self, progress: Progress) {
        if matches!(progress, Progress::Building { .. }) {
            self.0.report(progress);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// How far a search or a table build has come.
///
/// ```
/// use slide::Progress;
///
/// fn describe(progress: Progress) -> String {
///     match progress {
///         Progress::Building { percent, .. } => format!("{percent}% of the tables"),
///         Progress::Searching { bound, length, metric, .. } => format!("{bound} to {length} {metric}"),
///         _ => "working".to_owned(),
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// Tables are being built.
    #[non_exhaustive]
    Building {
        /// The size that they serve.
        size: Size,
        /// How much is done, from 0 to 100.
        percent: u8,
    },
    /// A search is closing the gap between its bound and its path.
    #[non_exhaustive]
    Searching {
        /// No path is shorter than this, in the metric.
        bound: usize,
        /// The size whose large tables would speed this search up, if they are not built.
        wanted_tables: Option<Size>,
        /// What the search counts.
        metric: Metric,
        /// The length of the best path so far, in the metric.
        length: usize,
        /// How far a long search for a path as short as the bound has come, from 0 to 100.
        percent: Option<u8>,
        /// About how long the rest of that will take, if there is no such path.
        time_left: Option<Duration>,
    },
}

impl Progress {
    /// A search whose best path has this length.
    pub(crate) fn searching(bound: Cost, length: Cost) -> Self {
        Self::Searching {
            bound: bound.count(),
            wanted_tables: None,
            metric: bound.metric(),
            length: length.count(),
            percent: None,
            time_left: None,
        }
    }
}

/// The reasons to stop early that do not depend on the work done: a deadline and a watcher.
///
/// This is the solver's only clock, and it is read only for a deadline, or to say how long a proof
/// has left.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    pub watcher: &'a dyn Watcher,
    /// The caller's watcher, which tells the time even after another has taken its place.
    clock: &'a dyn Watcher,
    deadline: Option<Duration>,
}

impl<'a> Watch<'a> {
    /// For work that always runs to its end.
    pub const NEVER: Self = Self::new(&());

    /// With no deadline.
    pub const fn new(watcher: &'a dyn Watcher) -> Self {
        Self {
            watcher,
            clock: watcher,
            deadline: None,
        }
    }

    /// The same, but over after `time` from now. A time beyond the clock's range is endless.
    pub fn within(self, time: Option<Duration>) -> Self {
        const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
        let deadline = time.map(|time| self.clock.now().unwrap_or_default() + time.min(CENTURY));
        Self { deadline, ..self }
    }

    /// The same, but with only a fraction of the time that is left.
    pub fn share(self, part: u32, whole: u32) -> Self {
        self.within(self.time_left().map(|time| time / whole.max(1) * part))
    }

    /// The same deadline with another watcher.
    pub fn with(self, watcher: &'a dyn Watcher) -> Self {
        Self { watcher, ..self }
    }

    /// The time since some fixed moment, if there is a clock.
    pub fn now(&self) -> Option<Duration> {
        self.clock.now()
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        let deadline = self.deadline?;
        Some(deadline.saturating_sub(self.clock.now().unwrap_or(deadline)))
    }

    pub fn should_stop(&self) -> bool {
        self.watcher.is_cancelled() || self.time_left() == Some(Duration::ZERO)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    struct Clock(Mutex<Option<Duration>>);

    impl Watcher for Clock {
        fn now(&self) -> Option<Duration> {
            *self.0.lock().unwrap()
        }
    }

    #[test]
    fn a_deadline_goes_by_the_first_watchers_clock_and_is_over_without_one() {
        let seconds = |count| Some(Duration::from_secs(count));
        let clock = Clock(Mutex::new(seconds(100)));
        let watch = Watch::new(&clock).with(&()).within(seconds(60));
        *clock.0.lock().unwrap() = seconds(115);
        assert_eq!(watch.time_left(), seconds(45));
        *clock.0.lock().unwrap() = None;
        assert!(watch.should_stop());
        assert!(!Watch::new(&clock).should_stop());
    }
}
