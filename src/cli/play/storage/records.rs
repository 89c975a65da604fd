//! The best and the latest wins on each size.

use std::fs::File;
use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use slide::Size;

use super::folder::{Folder, seconds};

const NAME: &str = "records.json";
/// The file is replaced, so the lock that keeps two games from losing a win is on another.
const LOCK: &str = "records.lock";
/// The mean is over so many wins.
const LATEST: usize = 10;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Records {
    /// The smallest first.
    pub sizes: Vec<Bests>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Bests {
    pub size: Size,
    #[serde(rename = "best_seconds", with = "seconds")]
    pub best_time: Duration,
    pub fewest_moves: u32,
    /// The oldest first.
    pub latest: Vec<Win>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    #[serde(rename = "seconds", with = "seconds")]
    pub time: Duration,
    pub moves: u32,
}

impl Records {
    /// Takes up what the file holds, which another game may have changed.
    pub fn refresh(&mut self, folder: &mut Folder) {
        if let Ok(Some(records)) = folder.read(NAME) {
            *self = records;
        }
    }

    /// Adds a win to the file, or else at least to these. Returns the bests before it.
    pub fn add(&mut self, folder: &mut Folder, size: Size, win: Win) -> Option<Bests> {
        let locked = self.lock(folder);
        let before = self.of(size).cloned();
        self.insert(size, win);
        let written = locked.and_then(|_lock| folder.write(NAME, self)?.sync_all());
        folder.or_notice(written);
        before
    }

    pub fn of(&self, size: Size) -> Option<&Bests> {
        self.sizes.iter().find(|bests| bests.size == size)
    }

    fn lock(&mut self, folder: &mut Folder) -> io::Result<File> {
        let lock = File::create(folder.make_path(LOCK)?)?;
        // Where there are no locks, a win is still worth writing.
        let _ = lock.lock();
        if let Some(records) = folder.read(NAME)? {
            *self = records;
        }
        Ok(lock)
    }

    fn insert(&mut self, size: Size, win: Win) {
        let Some(bests) = self.sizes.iter_mut().find(|bests| bests.size == size) else {
            self.sizes.push(Bests {
                size,
                best_time: win.time,
                fewest_moves: win.moves,
                latest: vec![win],
            });
            return self
                .sizes
                .sort_by_key(|bests| (bests.size.cells(), bests.size.rows()));
        };
        bests.best_time = bests.best_time.min(win.time);
        bests.fewest_moves = bests.fewest_moves.min(win.moves);
        bests.latest.push(win);
        bests
            .latest
            .drain(..bests.latest.len().saturating_sub(LATEST));
    }
}

impl Bests {
    /// The mean seconds and moves of the latest wins.
    pub fn means(&self) -> (Duration, f64) {
        let count = self.latest.len().max(1) as u32;
        let time: Duration = self.latest.iter().map(|win| win.time).sum();
        let moves: f64 = self.latest.iter().map(|win| f64::from(win.moves)).sum();
        (time / count, moves / f64::from(count))
    }
}
