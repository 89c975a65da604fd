//! Saved games and scores.

use std::fs;
use std::time::SystemTime;

use KeyCode::{Char, Down, End, Enter, Esc, Left, Right, Up};

use super::*;
use crate::cli::play::storage::{Category, SavedGame, Scores, Win};

fn folder(dir: &TempDir) -> Folder {
    Folder::new(Some(dir.path().to_owned()))
}

fn names(dir: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(dir).unwrap();
    let names = entries.map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

fn sample(version: u8, name: &str) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    fs::read_to_string(format!("{root}/tests/stored/{version}/{name}")).unwrap()
}

fn samples(version: u8) -> TempDir {
    let dir = TempDir::new().unwrap();
    for name in ["game-1.json", "records.json"] {
        fs::write(dir.path().join(name), sample(version, name)).unwrap();
    }
    dir
}

fn text(dir: &TempDir, name: &str) -> String {
    fs::read_to_string(dir.path().join(name)).unwrap()
}

/// The paths of the saved games, sorted.
fn saved_paths(dir: &TempDir) -> Vec<String> {
    let games = SavedGame::all(&mut folder(dir));
    let mut paths: Vec<_> = games
        .iter()
        .map(|it| it.state.game.path().to_string())
        .collect();
    paths.sort();
    paths
}

/// Plays some keys from the solved board and leaves. The file is dated to that `second`.
fn leave_game(dir: &TempDir, flags: &str, keys: &[KeyCode], second: u64) {
    let mut rig = Rig::launch(flags, dir);
    rig.letters("r");
    rig.keys(keys);
    let path = dir.path().join(&rig.app.state.file_name);
    drop(rig);
    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second))
        .unwrap();
}

#[test]
fn the_files_of_format_1_open_whole_and_are_saved_as_format_2() {
    let dir = samples(1);
    let mut rig = Rig::launch("", &dir);
    assert_snapshot!("the_offer", rig.screen());
    rig.keys(&[Enter]);
    assert!(rig.screen().contains("Moves 2   Steps 3   Time 0:01:23"));
    rig.app.save_and_sync();
    let in_steps = sample(2, "game-1.json").replace("moves", "steps");
    assert_eq!(text(&dir, "game-1.json"), in_steps);
    rig.letters("db");
    assert_snapshot!("the_scores", rig.screen());
    drop(rig);

    Rig::with(TWO_STEPS, None, Some(dir.path())).keys(&[Left, Left]);
    let new = r#"{"size":[3,3],"goal":"last","metric":"steps","best_seconds":0.0,"best_length":2,"latest":[{"seconds":0.0,"length":2}]}"#;
    let migrated = sample(1, "records.json")
        .replace(r#"1,"sizes""#, r#"2,"scores""#)
        .replace("fewest_moves", "best_length")
        .replace("moves", "length")
        .replace(
            r#""best_seconds"#,
            r#""goal":null,"metric":"moves","best_seconds"#,
        )
        .replace(r#"{"size":[4"#, &format!(r#"{new},{{"size":[4"#));
    assert_eq!(text(&dir, "records.json"), migrated);
}

#[test]
fn the_files_of_format_2_are_written_as_they_were_read() {
    let (dir, copy) = (samples(2), TempDir::new().unwrap());
    let mut rig = Rig::launch("--resume", &dir);
    assert!(rig.screen().contains("3x3 in moves"));
    let mut copies = folder(&copy);
    let (game, _) = copies.lock::<GameState>("game-1.json", false).unwrap();
    let (scores, _) = copies.lock::<Scores>("records.json", false).unwrap();
    copies.write(&game, &rig.app.state).unwrap();
    copies.write(&scores, &rig.app.scores).unwrap();
    copies.finish_writes();
    for name in ["game-1.json", "records.json"] {
        assert_eq!(text(&copy, name), sample(2, name));
    }
}

#[test]
fn a_game_of_format_1_with_no_move_hides_no_other_and_can_be_resumed() {
    let dir = TempDir::new().unwrap();
    let untouched = sample(1, "game-1.json")
        .replace("D2L", "")
        .replace("U2L", "");
    fs::write(dir.path().join("game-1.json"), untouched).unwrap();
    assert!(Rig::launch("", &dir).app.dialog.is_none());
    leave_game(&dir, "4", &[Right], 1);
    assert!(Rig::launch("--resume", &dir).screen().contains("4x4"));
    Rig::launch("3 --resume", &dir).keys(&[Down]);
    assert_eq!(saved_paths(&dir), ["D", "R"]);
}

#[test]
fn a_game_is_saved_from_its_first_move_until_its_win() {
    let dir = TempDir::new().unwrap();
    let mut rig = Rig::with(TWO_STEPS, None, Some(dir.path()));
    rig.app.save_and_sync();
    assert!(names(&dir).is_empty());
    rig.keys(&[Left]);
    rig.app.tick(Duration::from_secs(7));
    let saved = &SavedGame::all(&mut folder(&dir))[0];
    assert!(saved.is_in_use && saved.state.is_ranked);
    assert_eq!(
        (saved.state.game.steps(), saved.state.elapsed.as_secs()),
        (1, 7)
    );
    rig.keys(&[Left]);
    drop(rig);
    assert_eq!(names(&dir), ["records.json", "records.lock"]);
}

#[test]
fn no_way_of_replacing_a_game_loses_it() {
    for keys in [
        "s",
        "r",
        "n\n",
        "n5\n",
        "srsn\n",
        "su",
        "sus",
        "sl\n",
        "sp",
        &"s".repeat(150),
    ] {
        let dir = TempDir::new().unwrap();
        let mut rig = Rig::with(TWO_STEPS, None, Some(dir.path()));
        rig.keys(&[Down, Down]);
        rig.letters(keys);
        drop(rig);
        let paths = saved_paths(&dir);
        assert_eq!(paths.len(), 1 + usize::from(keys == "sp"), "{keys}");
        assert!(paths.contains(&"DD".into()), "{keys}");
    }
}

#[test]
fn a_game_whose_moves_are_all_undone_is_kept() {
    let dir = TempDir::new().unwrap();
    leave_game(&dir, "3", &[Right, Char('u')], 1);
    let mut rig = Rig::launch("--resume", &dir);
    rig.letters("d");
    assert_eq!(rig.board(), "1,2,3/4,5,6/7,0,8");
}

#[test]
fn resume_takes_the_latest_of_its_size_in_its_own_metric() {
    let dir = TempDir::new().unwrap();
    leave_game(&dir, "4", &[Right], 1);
    leave_game(&dir, "4 --metric moves", &[Down, Down], 2);
    leave_game(&dir, "3", &[Right, Right, Down], 3);
    Rig::launch("3", &dir).letters("s");
    let mut windows = Vec::new();
    for (flags, title, text) in [
        ("4 --resume", "4x4 in moves", "Moves 2"),
        ("--resume", "3x3 in steps", "Moves 3"),
        ("3 --resume", "3x3 in steps", "open in another window"),
        ("5 --resume", "5x5 in steps", "There is no saved 5x5 game"),
        ("--resume --metric moves", "4x4 in moves", "Moves 1"),
    ] {
        let mut rig = Rig::launch(flags, &dir);
        let screen = rig.screen();
        assert!(screen.contains(title) && screen.contains(text), "{screen}");
        windows.push(rig);
    }
    assert!(Rig::launch("", &dir).app.dialog.is_none(), "all are in use");
}

#[test]
fn the_list_reaches_every_game_by_keys_and_by_mouse() {
    let dir = TempDir::new().unwrap();
    leave_game(&dir, "2x5 --goal snail --metric moves", &[Down], 1);
    for second in 2..=70 {
        leave_game(&dir, "3", &[Right, Down], second);
    }
    let mut rig = Rig::launch("", &dir);
    rig.keys(&[End, Up, Down, Down]);
    assert_snapshot!(rig.screen());
    rig.keys(&[Enter]);
    assert!(rig.screen().contains("2x5 in moves"));
    rig.letters("u");
    assert!(rig.screen().contains("2x5 in moves") && rig.screen().contains("Moves 0"));

    rig.click_text("New...", "New...");
    rig.click_text("L lists your", "lists");
    rig.click_text("1 of 69", ">");
    rig.click_text("3x3", "3x3");
    assert!(rig.screen().contains("13 of 69"));
    rig.click_text("Resume (Enter)", "Resume");
    assert!(rig.screen().contains("3x3 in steps") && rig.screen().contains("other game is saved"));
    assert_eq!(saved_paths(&dir).len(), 70);
}

#[test]
fn a_game_is_deleted_only_when_that_is_confirmed_and_it_is_not_in_use() {
    let dir = TempDir::new().unwrap();
    leave_game(&dir, "3", &[Right], 1);
    leave_game(&dir, "3", &[Down], 2);
    let mut rig = Rig::launch("", &dir);
    rig.keys(&[Char('d'), Enter, Char('d'), Esc, Down, Char('d')]);
    assert_snapshot!(rig.screen());
    assert_eq!(saved_paths(&dir), ["D", "R"]);
    rig.letters("y");
    assert_eq!(saved_paths(&dir), ["D"]);

    let other = Rig::launch("--resume", &dir);
    for keys in ["dy", "\n"] {
        rig.letters(keys);
        assert!(rig.screen().contains("open in another window"));
    }
    rig.letters("l");
    assert!(rig.screen().contains("in use"));
    drop(other);
    rig.letters("dyl");
    assert!(rig.screen().contains("no other saved game") && names(&dir).is_empty());
}

#[test]
fn two_windows_never_overwrite_each_others_moves() {
    for is_still_open in [true, false] {
        let dir = TempDir::new().unwrap();
        let mut first = Rig::with(TWO_STEPS, None, Some(dir.path()));
        first.keys(&[Down, Char('s')]);
        first.app.save_and_sync();
        let mut second = Rig::launch("--resume", &dir);
        second.keys(&[Left]);
        let _second = is_still_open.then_some(second);
        first.keys(&[Char('u'), Down]);
        drop(first);
        assert_eq!(saved_paths(&dir), ["DD", "DL"]);
    }
}

#[test]
fn resuming_another_windows_copy_of_the_game_keeps_both() {
    let dir = TempDir::new().unwrap();
    let mut first = Rig::with(TWO_STEPS, None, Some(dir.path()));
    first.keys(&[Down, Char('s')]);
    first.app.save_and_sync();
    Rig::launch("--resume", &dir).keys(&[Left]);
    first.keys(&[Char('u'), Down, Char('l'), Enter]);
    assert_eq!(first.app.state.game.path().to_string(), "DL");
    drop(first);
    assert_eq!(saved_paths(&dir), ["DD", "DL"]);
}

#[test]
fn a_draft_that_a_crash_left_is_used_only_if_it_is_complete() {
    let draft = sample(2, "game-1.json")
        .replace("D2L", "D")
        .replace("U2L", "");
    for (draft, has_file, path) in [
        (&*draft, true, "D"),
        (&draft, false, "D"),
        (&draft[..40], true, "D2L"),
        ("", true, "D2L"),
    ] {
        let dir = samples(2);
        fs::write(dir.path().join("game-1.json.tmp"), draft).unwrap();
        if !has_file {
            fs::remove_file(dir.path().join("game-1.json")).unwrap();
        }
        drop(Rig::launch("--resume", &dir));
        assert_eq!(saved_paths(&dir), [path]);
        assert_eq!(names(&dir), ["game-1.json", "game-1.lock", "records.json"]);
    }
}

#[test]
fn hints_an_easy_start_and_a_second_win_set_no_score() {
    let wins = |depth, keys: &[KeyCode]| {
        let mut rig = Rig::with(TWO_STEPS, depth, None);
        rig.keys(keys);
        assert!(rig.screen().contains("Congratulations"));
        rig.app.scores.all.first().map_or(0, |it| it.latest.len())
    };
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
fn a_chosen_seed_or_a_change_of_metric_sets_no_score() {
    let dir = TempDir::new().unwrap();
    for (flags, is_ranked) in [
        ("3", true),
        ("3 --metric moves", true),
        ("3 --seed 5", false),
    ] {
        let mut rig = Rig::launch(flags, &dir);
        for keys in ["", "s", "n\n"] {
            rig.letters(keys);
            assert_eq!(rig.app.state.is_ranked, is_ranked, "{flags} {keys}");
        }
    }
    Rig::with(TWO_STEPS, None, Some(dir.path())).keys(&[Down]);
    let is_ranked = |flags| Rig::launch(flags, &dir).app.state.is_ranked;
    assert!(is_ranked("--resume --metric steps") && !is_ranked("--resume --metric moves"));
}

#[test]
fn each_goal_and_metric_has_its_own_score() {
    let dir = TempDir::new().unwrap();
    let mut screen = String::new();
    for (metric, line) in [
        (Metric::Steps, TWO_STEPS),
        (Metric::Moves, TWO_STEPS),
        (
            Metric::Steps,
            "load 2 1 3/4 5 6/0 7 8 goal=2,1,3/4,5,6/7,8,0",
        ),
        (
            Metric::Steps,
            "load 3 2 1/4 5 6/0 7 8 goal=3,2,1/4,5,6/7,8,0",
        ),
    ] {
        let mut rig = Rig::counting(metric, line, None, Some(dir.path()));
        rig.drag(cell(3, 3), cell(3, 2));
        assert!(rig.screen().contains("Your first score"));
        rig.letters("b");
        screen = rig.screen();
    }
    assert_snapshot!(screen);
}

#[test]
fn games_at_once_lose_no_score() {
    let dir = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for side in 2..8 {
            let (mut folder, mut scores) = (folder(&dir), Scores::default());
            let category = Category {
                size: Size::new(side, side).unwrap(),
                goal: Some(Goal::Last),
                metric: Metric::Steps,
            };
            scope.spawn(move || {
                for length in (1..=12).rev() {
                    let time = Duration::from_secs(100 - u64::from(length));
                    scores.add(&mut folder, category.clone(), Win { time, length });
                }
            });
        }
    });
    let mut scores = Scores::default();
    scores.refresh(&mut folder(&dir));
    let all = scores
        .all
        .iter()
        .map(|it| (it.best_time.as_secs(), it.best_length, it.means()));
    assert!(all.eq([(88, 1, (Duration::from_millis(94_500), 5.5)); 6]));
}

#[test]
fn a_damaged_file_is_set_aside_and_reported() {
    for name in ["game-1.json", "records.json"] {
        let (dir, sound) = (TempDir::new().unwrap(), sample(2, name));
        let damaged = [
            sound[..sound.len() / 2].to_owned(),
            sound.replace(r#"seconds":"#, r#"seconds":-"#),
            sound.replace("[4,", "[400,"),
            String::new(),
        ];
        for (number, damaged) in (1..).zip(&damaged) {
            fs::write(dir.path().join(name), damaged).unwrap();
            let (screen, aside) = (
                Rig::launch("", &dir).screen(),
                format!("{name}.aside-{number}"),
            );
            assert!(
                screen.contains("damaged") && screen.contains(&aside),
                "{screen}"
            );
            Rig::with(TWO_STEPS, None, Some(dir.path())).keys(&[Left, Left]);
            assert_eq!(&text(&dir, &aside), damaged);
        }
    }
}

#[test]
fn a_file_of_a_later_format_is_reported_and_left_as_it_is() {
    for name in ["game-1.json", "records.json"] {
        let dir = TempDir::new().unwrap();
        let later = sample(2, name).replace(r#""version":2"#, r#""version":3"#);
        fs::write(dir.path().join(name), &later).unwrap();
        assert!(
            Rig::launch("", &dir)
                .screen()
                .contains("from a later slide")
        );
        Rig::with(TWO_STEPS, None, Some(dir.path())).keys(&[Left, Left]);
        assert_eq!(text(&dir, name), later);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut rig = Rig::with(TWO_STEPS, None, Some(&file.path().join("data")));
    rig.keys(&[Left, Char('s')]);
    assert!(rig.screen().contains("Cannot save"));
    rig.app.tick(Duration::from_secs(1));
    rig.app.tick(Duration::from_secs(20));
    rig.keys(&[Char('u'), Left]);
    assert!(!rig.screen().contains("Cannot save") && rig.screen().contains("Your first score"));
}
