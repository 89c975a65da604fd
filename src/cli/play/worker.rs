//! The thread that the table works on, and the cancelling of its searches.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use slide::{Progress, Watcher};

use super::message::Message;
use super::table::{Action, News, Table};

pub struct Worker {
    actions: Sender<(u64, Action)>,
    /// Counts the player's wishes. A search is cancelled by any that comes after its own.
    latest: Arc<AtomicU64>,
    thread: JoinHandle<()>,
}

impl Worker {
    pub fn start(mut table: Table, screen: Sender<Message>) -> Self {
        let (actions, queue) = mpsc::channel();
        let latest = Arc::<AtomicU64>::default();
        let shared = Arc::clone(&latest);
        let thread = thread::spawn(move || {
            let work = AssertUnwindSafe(|| {
                for (number, action) in queue {
                    let ticket = Ticket {
                        number,
                        latest: &shared,
                        screen: &screen,
                    };
                    table.act(action, &ticket, |news| ticket.tell(news));
                }
            });
            if panic::catch_unwind(work).is_err() {
                let _ = screen.send(Message::Failed(anyhow::anyhow!("the engine failed")));
            }
        });
        Self {
            actions,
            latest,
            thread,
        }
    }

    pub fn send(&self, action: Action) {
        let number = self.latest.fetch_add(1, Ordering::Relaxed) + 1;
        // If the thread is gone, its last message is on the way.
        let _ = self.actions.send((number, action));
    }

    pub fn cancel(&self) {
        self.latest.fetch_add(1, Ordering::Relaxed);
    }

    /// Cancels any search, and waits until the news of every action has been sent.
    pub fn finish(self) {
        self.cancel();
        drop(self.actions);
        let _ = self.thread.join();
    }
}

struct Ticket<'a> {
    number: u64,
    latest: &'a AtomicU64,
    screen: &'a Sender<Message>,
}

impl Ticket<'_> {
    fn tell(&self, news: News) {
        // If the screen is gone, the process is about to end.
        let _ = self.screen.send(Message::News(news));
    }
}

impl Watcher for Ticket<'_> {
    fn report(&self, progress: Progress) {
        self.tell(News::Progress(progress));
    }

    fn is_cancelled(&self) -> bool {
        self.latest.load(Ordering::Relaxed) != self.number
    }
}
