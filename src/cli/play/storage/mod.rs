//! What `slide play` keeps from one run to the next: saved games and records.

mod folder;
mod games;
mod records;

pub use self::folder::Folder;
pub use self::games::{GameFile, Saved};
pub use self::records::{Bests, Records, Win};
