//! Fuzzes the files of `slide play`: one is either used, and can be saved again as it was, or is set
//! aside whole. `tests/stored/1` has files to start from.

#![no_main]

#[path = "../../src/cli/play/storage/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the screen uses the rest")]
mod storage;

use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use slide::Size;
use storage::{Folder, Records, Saved, Win};
use tempfile::TempDir;

static DIR: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut folder = Folder::new(Some(DIR.path().to_owned()));
    if let Some(saved) = open::<Saved>(&mut folder, "game-1.json", input) {
        check_game(saved);
    }
    if let Some(records) = open::<Records>(&mut folder, "records.json", input) {
        check_records(&mut folder, records);
    }
});

fn open<T: Serialize + DeserializeOwned>(
    folder: &mut Folder,
    name: &str,
    bytes: &[u8],
) -> Option<T> {
    let path = DIR.path().join(name);
    fs::write(&path, bytes).unwrap();
    let contents = folder.read::<T>(name).unwrap();
    assert_eq!(folder.notices.pop_front().is_some(), contents.is_none());
    let Some(contents) = contents else {
        let aside = path.with_added_extension("aside-1");
        assert!(!path.exists() && fs::read(&aside).unwrap() == bytes);
        fs::remove_file(aside).unwrap();
        return None;
    };
    folder.write(name, &contents).unwrap();
    let again = folder.read::<T>(name).unwrap().unwrap();
    let json = |it: &T| serde_json::to_string(it).unwrap();
    assert_eq!(json(&again), json(&contents));
    Some(contents)
}

/// Its moves can all be taken back and made again, and those that it had taken back too.
fn check_game(Saved { mut game, .. }: Saved) {
    let (before, made, undone) = (game.clone(), game.moves().len(), game.undone().len());
    assert_eq!(game.undo(made), Some(before.steps()));
    assert_eq!(game.board(), game.start());
    game.redo(made + undone).unwrap();
    assert_eq!(game.is_solved(), game.board() == game.goal());
    game.undo(undone).unwrap();
    assert_eq!(game, before);
}

/// They can be shown, and a win is entered in them.
fn check_records(folder: &mut Folder, mut records: Records) {
    assert!(records.sizes.iter().all(|it| it.means().1.is_finite()));
    let (size, time) = (Size::default(), Duration::from_secs(30));
    let win = Win { time, moves: 80 };
    records.add(folder, size, win);
    let mut entered = Records::default();
    entered.refresh(folder);
    let bests = entered.of(size).unwrap();
    assert!(bests.best_time <= win.time && bests.fewest_moves <= win.moves);
    assert!(bests.latest.last() == Some(&win) && folder.notices.is_empty());
}
