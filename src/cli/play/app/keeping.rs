//! Saving the game as it goes, and entering its win in the records.

use super::App;
use super::keeper::Keeper;
use crate::cli::play::storage::{Saved, Win};
use crate::cli::play::table::Scene;

impl App {
    pub fn save(&mut self) {
        if self.keeper.is_saving {
            let (saved, keeper) = (self.saved(), &mut self.keeper);
            keeper.file.save(&mut keeper.folder, &saved);
            keeper.saved_at = saved.elapsed;
        }
    }

    /// Saves whenever the clock shows another second, so that a kill loses none that was seen.
    pub(super) fn save_the_clock(&mut self) {
        if self.clock().as_secs() != self.keeper.saved_at.as_secs() {
            self.save();
        }
    }

    /// Shows the game of a saved file, and makes it this run's.
    pub fn adopt(&mut self, name: &str, saved: Saved) {
        if let Some(path) = saved.picture.as_ref().filter(|_| self.picture.is_none())
            && self.open_picture(path.as_ref()).is_err()
        {
            let notice = "The game's picture cannot be read, so the tiles show numbers.";
            self.keeper.folder.notices.push_back(notice.into());
        }
        (self.scene, self.seen) = (saved.into(), self.now);
        self.replace_file(name);
    }

    /// Saves the game in place of another file.
    pub fn replace_file(&mut self, name: &str) {
        let (saved, keeper) = (self.saved(), &mut self.keeper);
        keeper.is_saving = true;
        keeper.file.replace(&mut keeper.folder, name, &saved);
    }

    /// Enters a win, and says what it broke.
    pub(super) fn enter(&mut self, scene: &Scene) -> &'static str {
        let Keeper {
            folder, records, ..
        } = &mut self.keeper;
        if !scene.is_ranked {
            records.refresh(folder);
            return "Hints and easy starts set no record.";
        }
        let win = Win {
            time: scene.elapsed,
            moves: scene.game.moves().len() as u32,
        };
        let Some(before) = records.add(folder, scene.game.board().size(), win) else {
            return "Your first record on this size!";
        };
        match (win.time < before.best_time, win.moves < before.fewest_moves) {
            (true, true) => "A new best time, and the fewest moves!",
            (true, false) => "A new best time!",
            (false, true) => "The fewest moves yet!",
            (false, false) => "",
        }
    }

    fn saved(&self) -> Saved {
        Saved {
            game: self.scene.game.clone(),
            elapsed: self.clock(),
            ranked: self.scene.is_ranked,
            depth: self.scene.depth,
            picture: self
                .picture
                .as_ref()
                .and_then(|it| Some(it.path.to_str()?.to_owned())),
        }
    }
}

impl From<Saved> for Scene {
    fn from(saved: Saved) -> Self {
        Self {
            game: saved.game,
            elapsed: saved.elapsed,
            is_ranked: saved.ranked,
            depth: saved.depth,
        }
    }
}
