//! What `slide play` keeps from one run to the next: saved games and scores.

mod folder;
mod games;
mod scores;

pub use self::folder::Folder;
pub use self::games::{Autosave, GameState, NAMED_GOALS, SavedGame};
pub use self::scores::{Category, Score, Scores, Win};
