//! How hints keep to a path.

use std::sync::atomic::{AtomicUsize, Ordering};

use slide::protocol::{Code, Command, Question, Reply, Topic};
use slide::{Direction, Engine, Watcher};

use crate::{ask, engine, field};

/// Cancels every search, which so gives its first path, and counts how often it is asked.
#[derive(Default)]
struct Impatient(AtomicUsize);

impl Watcher for Impatient {
    fn is_cancelled(&self) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed);
        true
    }
}

fn hint(engine: &mut Engine, watcher: &dyn Watcher) -> (Direction, usize, bool) {
    match engine.execute_watched(Question::new(Topic::Hint).into(), watcher) {
        Ok(Reply::Hint {
            dir,
            steps,
            optimal,
            ..
        }) => (dir, steps, optimal),
        other => panic!("{other:?}"),
    }
}

/// A legal step that is not the hinted one.
fn other_than(hinted: Direction, engine: &Engine) -> Direction {
    let mut legal = engine.game().board().legal();
    legal.find(|&way| way != hinted).unwrap()
}

#[test]
fn following_the_hints_costs_one_search() {
    let mut engine = engine();
    ask(&mut engine, "load 8 6 7/2 5 4/3 0 1");
    hint(&mut engine, &());
    let watcher = Impatient::default();
    for left in (1..=31).rev() {
        let (dir, steps, optimal) = hint(&mut engine, &watcher);
        assert_eq!((steps, optimal), (left, true));
        ask(&mut engine, &dir.to_string());
    }
    assert!(engine.game().is_solved());
    assert_eq!(watcher.0.into_inner(), 0);
}

#[test]
fn off_the_path_a_hint_is_at_most_one_step_longer() {
    let mut engine = engine();
    ask(&mut engine, "new 8 1");
    let watcher = Impatient::default();
    let (mut dir, mut last, optimal) = hint(&mut engine, &watcher);
    assert!(!optimal);
    for turn in 0..60 {
        let astray = other_than(dir, &engine);
        let line = match turn % 6 {
            4 => "undo".to_owned(),
            5 => "redo".to_owned(),
            _ => astray.to_string(),
        };
        engine.run(&line).unwrap();
        let steps;
        (dir, steps, _) = hint(&mut engine, &watcher);
        assert!(steps <= last + 1);
        last = steps;
    }
    let mut optimal = false;
    while !engine.game().is_solved() {
        let steps;
        (dir, steps, optimal) = hint(&mut engine, &watcher);
        assert!(steps <= last);
        last = steps - 1;
        engine.run(&dir.to_string()).unwrap();
    }
    assert!(optimal, "the last step is plainly the shortest way");
}

#[test]
fn a_hint_is_the_shortest_after_any_change_of_board() {
    let mut engine = engine();
    for line in [
        "new 3 5",
        "apply LURD",
        "apply RDLU",
        "up",
        "left",
        "undo 2",
        "redo",
        "restart",
        "shuffle 9",
        "down",
    ] {
        ask(&mut engine, line);
        let (hint, solution) = (ask(&mut engine, "hint"), ask(&mut engine, "solve"));
        assert_eq!(
            field(&hint, "steps"),
            field(&solution, "steps"),
            "after {line}"
        );
        assert_eq!(field(&hint, "optimal"), "true");
    }
}

#[test]
fn a_cancelled_search_is_not_the_last_word() {
    let mut engine = engine();
    ask(&mut engine, "load 8 6 7/2 5 4/3 0 1");
    assert!(hint(&mut engine, &Impatient::default()).1 >= 31);
    assert_eq!(hint(&mut engine, &()).1, 31);
}

#[test]
fn on_a_small_board_nor_is_a_search_that_had_no_time() {
    let mut engine = engine();
    ask(&mut engine, "load 8 6 7/2 5 4/3 0 1");
    assert_eq!(solve(&mut engine, "solve time=0"), [45, 23]);
    assert_eq!(hint(&mut engine, &()).1, 31);
}

/// The length and the bound in a reply to `solve`.
fn solve(engine: &mut Engine, line: &str) -> [usize; 2] {
    let reply = ask(engine, line);
    ["steps", "bound"].map(|key| field(&reply, key).parse().unwrap())
}

#[test]
fn a_hint_goes_on_from_what_solve_found() {
    for (board, effort, is_proved) in [("7 1", "", false), ("5 1 depth=40", "optimal", true)] {
        let (mut engine, watcher) = (engine(), Impatient::default());
        ask(&mut engine, &format!("new {board}"));
        let [steps, _] = solve(&mut engine, &format!("solve {effort}"));
        let (_, hinted, optimal) = hint(&mut engine, &watcher);
        assert_eq!(
            (hinted, optimal, watcher.0.into_inner()),
            (steps, is_proved, 0)
        );
    }
}

#[test]
fn the_same_board_in_one_game_never_gets_a_worse_answer() {
    let mut engine = engine();
    ask(&mut engine, "load 8 6 7/2 5 4/3 0 1");
    assert_eq!(solve(&mut engine, "solve"), [31, 31]);
    for away_and_back in [&["apply LDRULDRULDRU"][..], &["apply LD2R2", "restart"]] {
        away_and_back
            .iter()
            .for_each(|line| drop(engine.run(line).unwrap()));
        assert_eq!(solve(&mut engine, "solve time=0"), [31, 31]);
    }
    ask(&mut engine, "load 8 6 7/2 5 4/3 0 1");
    assert_eq!(solve(&mut engine, "solve time=0"), [45, 23]);
}

#[test]
fn a_step_off_a_long_path_is_not_searched() {
    let (mut engine, watcher) = (engine(), Impatient::default());
    ask(&mut engine, "new 60 1");
    let [steps, _] = solve(&mut engine, "solve fast");
    let (dir, ..) = hint(&mut engine, &watcher);
    let astray = other_than(dir, &engine);
    ask(&mut engine, &astray.to_string());
    assert_eq!(
        hint(&mut engine, &()),
        (astray.opposite(), steps + 1, false)
    );
}

#[test]
fn a_stopped_deal_changes_nothing() {
    for line in ["new 3 depth=20", "new 4 depth=30", "new 4 depth=50"] {
        let (mut stopped, mut twin) = (engine(), engine());
        let deal = Command::parse(line).unwrap().unwrap();
        let error = stopped
            .execute_watched(deal, &Impatient::default())
            .unwrap_err();
        assert_eq!(error.code, Code::Stopped);
        assert_eq!(ask(&mut stopped, "shuffle 9"), ask(&mut twin, "shuffle 9"));
    }
}
