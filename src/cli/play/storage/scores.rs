//! The best time, the shortest win and the latest wins, for each kind of game.
//!
//! Format 1 had one score for each size, over all goals, and counted moves. The aliases and defaults
//! below read it as a category with no goal, which no new win is added to.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use slide::{Goal, Metric, Size};

use super::folder::{Folder, seconds};
use super::games::GameState;

const FILE_NAME: &str = "records.json";
/// The means are over this many wins.
const LATEST: usize = 10;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scores {
    /// The smallest size first.
    #[serde(rename = "scores", alias = "sizes")]
    pub all: Vec<Score>,
}

/// Wins are only compared within one of these.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Category {
    pub size: Size,
    pub goal: Option<Goal>,
    #[serde(default = "metric_of_format_1")]
    pub metric: Metric,
}

fn metric_of_format_1() -> Metric {
    Metric::Moves
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Score {
    #[serde(flatten)]
    pub category: Category,
    #[serde(rename = "best_seconds", with = "seconds")]
    pub best_time: Duration,
    #[serde(alias = "fewest_moves")]
    pub best_length: u32,
    /// The oldest first.
    pub latest: Vec<Win>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    #[serde(rename = "seconds", with = "seconds")]
    pub time: Duration,
    /// In the category's metric.
    #[serde(alias = "moves")]
    pub length: u32,
}

impl Category {
    pub fn of(state: &GameState) -> Self {
        Self {
            size: state.game.board().size(),
            goal: Some(state.goal()),
            metric: state.metric,
        }
    }
}

impl Scores {
    /// Reads the file again, since another window may have changed it.
    pub fn refresh(&mut self, folder: &mut Folder) {
        if let Some(scores) = folder.read_or_notify(FILE_NAME) {
            *self = scores;
        }
    }

    /// Adds a win, even if it cannot be saved. Returns the category's score before it.
    pub fn add(&mut self, folder: &mut Folder, category: Category, win: Win) -> Option<Score> {
        let file = folder.lock(FILE_NAME, true).map(|(file, saved)| {
            if let Some(scores) = saved {
                *self = scores;
            }
            file
        });
        let before = self.get(&category).cloned();
        self.insert(category, win);
        let written = file.and_then(|file| folder.write(&file, self));
        folder.check_saved(written);
        before
    }

    pub fn get(&self, category: &Category) -> Option<&Score> {
        self.all.iter().find(|it| it.category == *category)
    }

    fn insert(&mut self, category: Category, win: Win) {
        if let Some(score) = self.all.iter_mut().find(|it| it.category == category) {
            return score.add(win);
        }
        self.all.push(Score {
            category,
            best_time: win.time,
            best_length: win.length,
            latest: vec![win],
        });
        let order = |it: &Score| (it.category.size.cells(), it.category.size.rows());
        self.all.sort_by_key(order);
    }
}

impl Score {
    /// The mean time and length of the latest wins.
    pub fn means(&self) -> (Duration, f64) {
        let count = self.latest.len().max(1) as u32;
        let time: Duration = self.latest.iter().map(|win| win.time).sum();
        let length: f64 = self.latest.iter().map(|win| f64::from(win.length)).sum();
        (time / count, length / f64::from(count))
    }

    fn add(&mut self, win: Win) {
        self.best_time = self.best_time.min(win.time);
        self.best_length = self.best_length.min(win.length);
        self.latest.push(win);
        self.latest
            .drain(..self.latest.len().saturating_sub(LATEST));
    }
}
