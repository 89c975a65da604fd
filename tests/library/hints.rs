//! How hints keep to a path.

use std::sync::atomic::{AtomicUsize, Ordering};

use slide::{Command, Direction, Engine, Reply, Watcher};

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
    match engine.execute(Command::Hint, watcher) {
        Ok(Reply::Hint {
            dir,
            steps,
            optimal,
            ..
        }) => (dir, steps, optimal),
        other => panic!("{other:?}"),
    }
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
        let astray = engine
            .game()
            .board()
            .legal()
            .find(|&way| way != dir)
            .unwrap();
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
