//! Saved games. Each running game has a file of its own, which it keeps locked.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use slide::Game;

use super::folder::{Folder, seconds};

/// Beyond so many unfinished games, the oldest is dropped.
const MOST_GAMES: usize = 50;

/// A game, and all that goes with it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Saved {
    #[serde(flatten)]
    pub game: Game,
    #[serde(rename = "seconds", with = "seconds")]
    pub elapsed: Duration,
    /// Whether a win would count for the records.
    pub ranked: bool,
    /// How far from the goal Start deals, unless it mixes fully.
    pub depth: Option<usize>,
    pub picture: Option<String>,
}

/// The file of this run's game.
pub struct GameFile {
    name: String,
    lock: Option<File>,
}

impl GameFile {
    pub fn new() -> Self {
        let now = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_millis();
        Self {
            name: format!("game-{now}-{}.json", std::process::id()),
            lock: None,
        }
    }

    /// The latest game that nobody is playing, and its file's name.
    pub fn latest(folder: &mut Folder) -> Option<(String, Saved)> {
        let mut names = idle(folder, ".json").into_iter();
        let latest = names.by_ref().find_map(|name| {
            let read = folder.read(&name);
            Some((name, folder.or_notice(read)??))
        });
        // Only a game that can be read is dropped, and any half file that a kill has left.
        let mut surplus: Vec<_> = names.skip(MOST_GAMES - 1).collect();
        surplus.retain(|name| matches!(folder.read::<Saved>(name), Ok(Some(_))));
        for name in surplus.into_iter().chain(idle(folder, ".json.tmp")) {
            let _ = folder.path(&name).and_then(fs::remove_file);
        }
        latest
    }

    /// Saves, and only then removes another game's file.
    pub fn replace(&mut self, folder: &mut Folder, name: &str, saved: &Saved) {
        if self.save(folder, saved) {
            let _ = folder.path(name).and_then(fs::remove_file);
        }
    }

    /// Returns whether it was saved. A game that is over has no file.
    pub fn save(&mut self, folder: &mut Folder, saved: &Saved) -> bool {
        let result = match (saved.game.is_solved(), self.lock.is_some()) {
            (true, false) => Ok(None),
            (true, true) => folder
                .path(&self.name)
                .and_then(fs::remove_file)
                .map(|()| None),
            (false, _) => folder.write(&self.name, saved).map(Some),
        };
        folder
            .or_notice(result)
            .map(|lock| self.lock = lock)
            .is_some()
    }
}

/// The names of the games' files with some ending that no running game has locked, the latest first.
fn idle(folder: &Folder, ending: &str) -> Vec<String> {
    let describe = |entry: io::Result<fs::DirEntry>| {
        let entry = entry.ok()?;
        let name = entry.file_name().into_string().ok();
        let name = name.filter(|name| name.starts_with("game-") && name.ends_with(ending))?;
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        let lock = File::open(entry.path()).map(|file| file.try_lock_shared());
        (!matches!(lock, Ok(Err(TryLockError::WouldBlock))))
            .then(|| Reverse((metadata.modified().ok(), name)))
    };
    let entries = folder.path("").and_then(fs::read_dir).into_iter().flatten();
    let mut files: Vec<_> = entries.filter_map(describe).collect();
    files.sort();
    files.into_iter().map(|Reverse((_, name))| name).collect()
}
