//! The time that has been played, which stands still in a pause.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Its clones are one clock, so the screen and the engine agree.
#[derive(Clone)]
pub struct Clock(Arc<Mutex<Hands>>);

struct Hands {
    /// The time up to the latest pause.
    before: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    /// A clock that stands at `time`.
    pub fn at(time: Duration) -> Self {
        let hands = Hands {
            before: time,
            running_since: None,
        };
        Self(Arc::new(hands.into()))
    }

    pub fn now(&self) -> Duration {
        let hands = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        hands.before
            + hands
                .running_since
                .map_or(Duration::ZERO, |since| since.elapsed())
    }

    pub fn set_running(&self, is_running: bool) {
        let mut hands = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let since = std::mem::replace(&mut hands.running_since, is_running.then_some(now));
        hands.before += now - since.unwrap_or(now);
    }
}
