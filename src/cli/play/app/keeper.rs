//! What the screen holds of the data folder.

use std::time::Duration;

use crate::cli::play::storage::{Folder, GameFile, Records};

pub struct Keeper {
    pub folder: Folder,
    pub records: Records,
    pub(super) file: GameFile,
    /// A game that nobody has touched must not push aside one that was played.
    pub is_saving: bool,
    /// The game's clock as it was last saved.
    pub(super) saved_at: Duration,
}

impl Keeper {
    pub fn new(mut folder: Folder) -> Self {
        let mut records = Records::default();
        records.refresh(&mut folder);
        Self {
            folder,
            records,
            file: GameFile::new(),
            is_saving: false,
            saved_at: Duration::ZERO,
        }
    }
}
