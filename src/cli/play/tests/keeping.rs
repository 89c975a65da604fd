//! Saved games and records.

use std::fs;

use super::*;
use crate::cli::play::app::Dialog;
use crate::cli::play::storage::{GameFile, Records, Win};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/1");

fn folder(dir: &Path) -> Folder {
    Folder::new(Some(dir.to_owned()))
}

fn names(dir: &Path) -> Vec<String> {
    let names = fs::read_dir(dir)
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

fn samples() -> TempDir {
    let dir = TempDir::new().unwrap();
    for name in names(SAMPLES.as_ref()) {
        fs::copy(Path::new(SAMPLES).join(&name), dir.path().join(name)).unwrap();
    }
    dir
}

#[test]
fn the_files_of_format_1_open_whole() {
    let dir = samples();
    let (name, saved) = GameFile::latest(&mut folder(dir.path())).unwrap();
    let (game, redo) = (
        &saved.game,
        slide::Path::from_iter(saved.game.undone().to_vec()),
    );
    assert_eq!(
        format!("{} {} {} {redo}", game.start(), game.goal(), game.path()),
        "4,1,3/7,2,6/0,5,8 1,2,3/4,5,6/7,8,0 D2L U2L"
    );
    assert_eq!(
        (saved.elapsed.as_millis(), saved.ranked, saved.depth),
        (83_250, false, Some(6))
    );
    assert_eq!(saved.picture.as_deref(), Some("/pictures/harbour.jpg"));

    let mut rig = Rig::with("new 4 1", None, Some(dir.path()));
    rig.app.dialog = Some(Dialog::Offer((name, saved).into()));
    assert_snapshot!("the_offer", rig.screen());
    rig.keys(&[KeyCode::Enter]);
    assert!(
        rig.screen().contains("Moves 2   Steps 3   Time 0:01:23")
            && rig.screen().contains("picture cannot be read")
    );
    rig.letters("db");
    assert_snapshot!("the_records", rig.screen());
    assert_eq!(rig.app.scene.game.moves().len(), 3);
}

#[test]
fn a_game_is_saved_from_its_first_move_until_its_win() {
    let dir = TempDir::new().unwrap();
    let mut rig = Rig::with(TWO_STEPS, None, Some(dir.path()));
    rig.app.save();
    assert!(names(dir.path()).is_empty());
    rig.keys(&[KeyCode::Left]);
    assert!(
        GameFile::latest(&mut folder(dir.path())).is_none(),
        "it is being played"
    );
    let saved = || fs::read_to_string(dir.path().join(&names(dir.path())[0])).unwrap();
    rig.app.tick(Duration::from_secs(7));
    assert!(
        saved().contains(r#""path":"L","redo":"","seconds":7.0,"ranked":true"#),
        "{}",
        saved()
    );
    rig.keys(&[KeyCode::Left]);
    assert_eq!(names(dir.path()), ["records.json", "records.lock"]);
}

#[test]
fn hints_an_easy_start_and_a_second_win_set_no_record() {
    let wins = |depth, keys: &[KeyCode]| {
        let mut rig = Rig::with(TWO_STEPS, depth, None);
        rig.keys(keys);
        assert!(rig.screen().contains("Congratulations"));
        rig.app
            .keeper
            .records
            .sizes
            .first()
            .map_or(0, |bests| bests.latest.len())
    };
    use KeyCode::{Char, Left, Right};
    assert_eq!(wins(None, &[Left, Left]), 1);
    assert_eq!(wins(None, &[Left, Left, Char('u'), Char('d')]), 1);
    assert_eq!(wins(None, &[Char('h'), Left, Left]), 0);
    assert_eq!(
        wins(None, &[Char('h'), Char('s'), Char('u'), Left, Left]),
        0
    );
    assert_eq!(wins(None, &[Char('r'), Right, Left]), 0);
    assert_eq!(wins(Some(2), &[Left, Left]), 0);
}

#[test]
fn games_at_once_lose_no_record() {
    let dir = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for side in 2..8 {
            let (mut folder, mut records) = (folder(dir.path()), Records::default());
            scope.spawn(move || {
                for moves in (1..=12).rev() {
                    let time = Duration::from_secs(100 - u64::from(moves));
                    records.add(
                        &mut folder,
                        Size::new(side, side).unwrap(),
                        Win { time, moves },
                    );
                }
            });
        }
    });
    let mut records = Records::default();
    records.refresh(&mut folder(dir.path()));
    let all = records
        .sizes
        .iter()
        .map(|it| (it.best_time.as_secs(), it.fewest_moves, it.means()));
    assert!(all.eq([(88, 1, (Duration::from_millis(94_500), 5.5)); 6]));
}

#[test]
fn a_file_that_is_no_use_is_set_aside_and_reported() {
    let sound = |name| fs::read_to_string(Path::new(SAMPLES).join(name)).unwrap();
    for name in ["game-1.json", "records.json"] {
        let (dir, sound) = (TempDir::new().unwrap(), sound(name));
        let damages = [
            (
                sound.replace(r#""version":1"#, r#""version":2"#),
                "later slide",
            ),
            (sound[..sound.len() / 2].to_owned(), "damaged"),
            (sound.replace(r#"seconds":"#, r#"seconds":-"#), "damaged"),
            (sound.replace("[4,", "[400,"), "damaged"),
            (String::new(), "damaged"),
        ];
        for (number, (text, cause)) in (1..).zip(&damages) {
            fs::write(dir.path().join(name), text).unwrap();
            let mut rig = Rig::with(TWO_STEPS, None, Some(dir.path()));
            assert!(GameFile::latest(&mut rig.app.keeper.folder).is_none());
            let (screen, aside) = (rig.screen(), format!("{name}.aside-{number}"));
            assert!(
                screen.contains(cause) && screen.contains(&aside),
                "{screen}"
            );
            rig.keys(&[KeyCode::Left, KeyCode::Left]);
            assert_eq!(&fs::read_to_string(dir.path().join(aside)).unwrap(), text);
        }
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_named_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut rig = Rig::with(TWO_STEPS, None, Some(&file.path().join("data")));
    rig.keys(&[KeyCode::Left]);
    assert!(rig.screen().contains("Cannot save"));
    [1, 20]
        .into_iter()
        .for_each(|second| rig.app.tick(Duration::from_secs(second)));
    rig.keys(&[KeyCode::Left]);
    assert!(!rig.screen().contains("Cannot save") && rig.screen().contains("Your first record"));
}
