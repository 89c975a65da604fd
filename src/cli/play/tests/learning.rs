//! Learning a method, and going through a solution step by step.

use std::sync::{Mutex, mpsc};

use super::*;
use crate::cli::play::controller::{Update, Worker};

#[test]
fn the_tiles_of_the_present_stage_are_marked() {
    let mut rig = Rig::new("load 1 2 3 4/9 6 12 7/10 5 0 8/13 14 11 15");
    rig.letters("t");
    assert_snapshot!(rig.screen());
    rig.letters("t");
    let screen = rig.screen();
    assert!(screen.contains("by fringe") && screen.contains("Stage 2 of 5: place 5, 9, 13."));
    assert!(screen.contains("*9*") && !screen.contains("*6*"));
    rig.letters("t");
    assert!(!rig.screen().contains('*'));
}

#[test]
fn hints_keep_to_the_stage_and_a_win_shows_the_splits() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::launch("3 --seed 42 --method rows", &data);
    rig.letters("h");
    assert!(rig.screen().contains(", to place 1-3: at most"));
    rig.letters("\n");
    let back = rig.app.state.game.moves()[0].opposite().direction();
    rig.act(Action::Arrow(back));
    while !rig.app.state.game.is_solved() {
        let stage = rig.app.stage().unwrap().number;
        rig.letters(".");
        assert!(rig.app.stage().is_none_or(|it| it.number >= stage));
    }
    assert_snapshot!(rig.screen());
    let first = &rig.app.splits[0];
    assert_eq!(first.length, first.par + 2);
}

#[test]
fn the_splits_can_be_asked_for_after_the_win_and_fit_a_narrow_window() {
    let mut rig = Rig::new("new 2x14 1 depth=2");
    rig.letters("..");
    assert!(rig.screen().contains("Solved in") && !rig.screen().contains("Split"));
    rig.letters("t");
    assert_eq!(rig.screen().matches("Split").count(), 1);
    rig.app.window.width = 49;
    rig.app.splits = [&rig.app.splits[..]; 2].concat();
    assert_eq!(rig.screen().matches("Split").count(), 2);
}

#[test]
fn one_key_makes_the_next_step_and_another_takes_it_back() {
    let mut rig = Rig::new("load 4 1 3/7 2 6/0 5 8");
    rig.letters(",");
    assert!(rig.screen().contains("There is no move to undo"));
    rig.letters("..");
    assert!(rig.screen().contains("Slid 4 down: 4 steps to go."));
    rig.letters(",");
    assert_eq!(rig.board(), "4,1,3/0,2,6/7,5,8");
    rig.letters(">>>>>");
    assert!(rig.screen().contains("Solved in 6 moves") && !rig.app.state.is_ranked);
    rig.letters("<");
    assert_eq!(rig.board(), "1,2,3/4,5,6/7,0,8");
}

#[test]
fn steps_that_are_typed_ahead_are_all_made() {
    let (rig, (sender, updates)) = (Rig::new("new 3 1"), mpsc::channel());
    let (sender, gate) = (Mutex::new(sender), std::sync::Arc::new(Mutex::new(())));
    let (closed, shared) = (gate.lock().unwrap(), gate.clone());
    let worker = Worker::start(rig.controller, move |update| {
        drop(shared.lock().unwrap());
        sender.lock().unwrap().send(update.unwrap()).unwrap();
    });
    (0..4).for_each(|_| worker.send(Action::Step));
    worker.send(Action::StepBack);
    drop(closed);
    let steps = updates.iter().filter_map(|update| match update {
        Update::State(state) => Some(state.game.steps()),
        _ => None,
    });
    assert_eq!(Vec::from_iter(steps.take(5)), [1, 2, 3, 4, 3]);
    worker.finish();
}
