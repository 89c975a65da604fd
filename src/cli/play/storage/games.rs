//! Saved games. A game with a move in it has a file of its own until it is won or deleted.

use std::cmp::Reverse;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use slide::{Game, Goal, Metric};

use super::folder::{Folder, LockedFile, seconds};

const PREFIX: &str = "game-";

pub const NAMED_GOALS: [Goal; 3] = [Goal::Last, Goal::First, Goal::Snail];

/// A game at some moment: all that the screen shows of it, and all that is saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameState {
    /// It tells the game from every other in this process, even a copy that another window saved.
    #[serde(skip, default = "new_file_name")]
    pub id: String,
    /// The file that it is saved in, unless another window has taken that.
    #[serde(skip)]
    pub file_name: String,
    #[serde(flatten)]
    pub game: Game,
    #[serde(rename = "seconds", with = "seconds")]
    pub elapsed: Duration,
    /// Whether a win would set a score: it is the first, from a random board and with no hint.
    #[serde(rename = "ranked")]
    pub is_ranked: bool,
    /// How far from the goal Start deals, unless it mixes fully.
    pub depth: Option<usize>,
    /// The picture's absolute path.
    pub picture: Option<String>,
    /// What hints, reviews and scores count. Format 1 has none, and resumed every game in steps.
    #[serde(default)]
    pub metric: Metric,
}

impl GameState {
    /// An unranked game with no time on its clock.
    pub fn new(game: Game) -> Self {
        Self {
            id: new_file_name(),
            file_name: new_file_name(),
            game,
            elapsed: Duration::ZERO,
            is_ranked: false,
            depth: None,
            picture: None,
            metric: Metric::default(),
        }
    }

    /// The goal, by its name if it has one.
    pub fn goal(&self) -> Goal {
        let board = self.game.goal();
        let mut named = NAMED_GOALS.into_iter();
        let named = named.find(|goal| goal.board(board.size()).as_ref() == Ok(board));
        named.unwrap_or_else(|| Goal::Board(board.clone()))
    }

    /// Undone moves count, since they can be made again.
    pub fn has_moves(&self) -> bool {
        !self.game.moves().is_empty() || !self.game.undone().is_empty()
    }

    pub fn is_won(&self) -> bool {
        self.game.is_solved() && !self.game.moves().is_empty()
    }
}

fn new_file_name() -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    format!("{PREFIX}{}-{}.json", now.as_nanos(), std::process::id())
}

/// A game in the data folder.
pub struct SavedGame {
    pub state: GameState,
    /// Whether some running `slide play` has it on its screen.
    pub is_in_use: bool,
}

impl SavedGame {
    /// Every saved game, the latest first. Those with no move, which only format 1 saved, come last.
    pub fn all(folder: &mut Folder) -> Vec<Self> {
        let mut files = Vec::from_iter(folder.list(PREFIX).into_iter().rev());
        files.sort_by_key(|&(_, modified)| Reverse(modified));
        let games = files
            .iter()
            .filter_map(|(name, _)| Self::read(folder, name));
        let mut games: Vec<_> = games.collect();
        games.sort_by_key(|it| !it.state.has_moves());
        games
    }

    pub fn read(folder: &mut Folder, file_name: &str) -> Option<Self> {
        let is_in_use = folder.is_locked(file_name);
        let mut state: GameState = folder.read_or_notify(file_name)?;
        state.file_name = file_name.to_owned();
        Some(Self { state, is_in_use })
    }

    /// Fails with `WouldBlock` if the game is in use.
    pub fn delete(&self, folder: &mut Folder) -> io::Result<()> {
        let (file, _) = folder.lock::<GameState>(&self.state.file_name, false)?;
        file.delete()
    }
}

/// Saves the game on the screen, and keeps its file locked until another game takes its place.
#[derive(Default)]
pub struct Autosave {
    /// The game's `id`, and the file that it is saved in.
    open: Option<(String, Arc<LockedFile>)>,
}

impl Autosave {
    /// Returns whether the game is now saved. One that is won, or has no move, is not.
    pub fn save(&mut self, folder: &mut Folder, state: &GameState) -> bool {
        self.open.take_if(|(id, _)| *id != state.id);
        let result = if state.is_won() {
            self.open.take().map_or(Ok(()), |(_, file)| file.delete())
        } else if state.has_moves() {
            self.write(folder, state)
        } else {
            Ok(())
        };
        folder.check_saved(result) && self.open.is_some()
    }

    /// Whether that is the game on the screen.
    pub fn has_open(&self, game: &SavedGame) -> bool {
        (self.open.iter()).any(|(_, file)| file.is_named(&game.state.file_name))
    }

    fn write(&mut self, folder: &mut Folder, state: &GameState) -> io::Result<()> {
        let (_, file) = match &self.open {
            Some(open) => open,
            None => (self.open).insert((state.id.clone(), claim(folder, state)?)),
        };
        folder.write(file, state)
    }
}

/// Locks the game's file. Another window may have resumed the game since it was read or replaced
/// here. Then it gets a new file, so that neither window overwrites the other's moves.
fn claim(folder: &mut Folder, state: &GameState) -> io::Result<Arc<LockedFile>> {
    let is_ours = |saved: &GameState| saved.game == state.game || !saved.has_moves();
    match folder.lock(&state.file_name, false) {
        Ok((file, saved)) if saved.as_ref().is_none_or(is_ours) => Ok(file),
        Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error),
        _ => Ok(folder.lock::<GameState>(&new_file_name(), false)?.0),
    }
}
