//! Fuzzes the files of `slide play`: one is either used, and can be saved again as it was, or is kept
//! whole. `tests/stored` has files to start from.

#![no_main]

#[path = "../../src/cli/play/storage/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the screen uses the rest")]
mod storage;

use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use slide::{Goal, Metric, Size};
use storage::{Category, Folder, GameState, Scores, Win};
use tempfile::TempDir;

static DIR: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut folder = Folder::new(Some(DIR.path().to_owned()));
    if let Some(saved) = open::<GameState>(&mut folder, "game-1.json", input) {
        check_game(saved);
    }
    if let Some(scores) = open::<Scores>(&mut folder, "records.json", input) {
        check_scores(&mut folder, scores);
    }
});

fn open<T: Serialize + DeserializeOwned>(
    folder: &mut Folder,
    name: &str,
    bytes: &[u8],
) -> Option<T> {
    let path = DIR.path().join(name);
    fs::write(&path, bytes).unwrap();
    let Some(contents) = folder.read_or_notify::<T>(name) else {
        let is_damaged = folder.notices.pop_front().unwrap().contains("damaged");
        assert_eq!(path.exists(), !is_damaged);
        let kept = path.with_added_extension(if is_damaged { "aside-1" } else { "" });
        assert_eq!(fs::read(&kept).unwrap(), bytes);
        fs::remove_file(kept).unwrap();
        return None;
    };
    let (file, _) = folder.lock::<T>(name, false).unwrap();
    folder.write(&file, &contents).unwrap();
    folder.finish_writes();
    let again = folder.read::<T>(name).unwrap().unwrap();
    let json = |it: &T| serde_json::to_string(it).unwrap();
    assert_eq!(json(&again), json(&contents));
    Some(contents)
}

/// Its moves can all be taken back and made again, and those that it had taken back too.
fn check_game(GameState { mut game, .. }: GameState) {
    let (before, made, undone) = (game.clone(), game.moves().len(), game.undone().len());
    assert_eq!(game.undo(made), Some(before.steps()));
    assert_eq!(game.board(), game.start());
    game.redo(made + undone).unwrap();
    assert_eq!(game.is_solved(), game.board() == game.goal());
    game.undo(undone).unwrap();
    assert_eq!(game, before);
}

/// They can be shown, and a win is added to them.
fn check_scores(folder: &mut Folder, mut scores: Scores) {
    assert!(scores.all.iter().all(|it| it.means().1.is_finite()));
    let category = Category {
        size: Size::default(),
        goal: Some(Goal::Last),
        metric: Metric::Steps,
    };
    let time = Duration::from_secs(30);
    let win = Win { time, length: 80 };
    scores.add(folder, category.clone(), win);
    let mut saved = Scores::default();
    saved.refresh(folder);
    let score = saved.get(&category).unwrap();
    assert!(score.best_time <= win.time && score.best_length <= win.length);
    assert!(score.latest.last() == Some(&win) && folder.notices.is_empty());
}
