//! Time limits, progress and cancelling.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once, mpsc};
use std::thread;
use std::time::Duration;

use slide::{Effort, Goal, Progress, Scrambler, Search, Size, Solver, Watcher};

use crate::{board, check, named, on_threads, solve};

/// Without tables its proof takes some seconds, and the beam before it only a moment.
const SECONDS_AWAY: &str = "12,9,17,14,3/1,7,13,4,8/22,2,24,0,5/21,6,10,18,15/11,16,23,20,19";

#[test]
fn any_time_gives_a_path() {
    let timed = |effort: Effort, time| {
        let mut search = Search::from(effort);
        search.time = Some(time);
        search
    };
    for (rows, cols) in [(3, 3), (4, 4), (5, 5), (20, 3)] {
        let goal = named(Goal::Last, rows, cols);
        let board = Scrambler::new(6).deal(&goal);
        for effort in [Effort::Fast, Effort::Normal, Effort::Optimal] {
            solve(&Solver::new(), &board, &goal, timed(effort, Duration::ZERO));
        }
        let near = Scrambler::new(6).shuffle(&goal, &goal, Some(9));
        let endless = timed(Effort::Normal, Duration::MAX);
        assert!(solve(&Solver::new(), &near, &goal, endless).is_optimal());
    }
}

/// Cancels a search once it has heard of so many different bounds.
struct Impatient {
    patience: usize,
    heard: Mutex<Vec<(usize, Option<Size>)>>,
}

impl Watcher for Impatient {
    fn report(&self, progress: Progress) {
        let mut heard = self.heard.lock().unwrap();
        if let Progress::Searching {
            bound,
            length: steps,
            wanted_tables,
            ..
        } = progress
            && heard.last().is_none_or(|last| last.0 != bound)
        {
            assert!(bound <= steps);
            heard.push((bound, wanted_tables));
        }
    }

    fn is_cancelled(&self) -> bool {
        self.heard.lock().unwrap().len() >= self.patience
    }
}

#[test]
fn a_long_search_reports_its_bound_and_can_be_cancelled() {
    let goal = named(Goal::Last, 5, 5);
    let board = board(SECONDS_AWAY);
    let (patience, heard) = (2, Mutex::default());
    let watcher = Impatient { patience, heard };
    let solution = Solver::new().solve(&board, &goal, Effort::Optimal.into(), &watcher);
    let (solution, heard) = (solution.unwrap(), watcher.heard.into_inner().unwrap());
    check(&board, &goal, &solution);
    assert!(!solution.is_optimal());
    assert_eq!(
        heard,
        [2, 0].map(|less| (solution.bound - less, Some(goal.size())))
    );
}

/// Runs `then` at its first report, and cancels once `done` is set.
struct Holds<'a, F> {
    first: Once,
    then: F,
    done: &'a AtomicBool,
}

impl<F: Fn() + Sync> Watcher for Holds<'_, F> {
    fn report(&self, _: Progress) {
        self.first.call_once(&self.then);
    }

    fn is_cancelled(&self) -> bool {
        self.done.load(Relaxed)
    }
}

#[test]
fn an_endless_beam_does_not_starve_a_build() {
    let solver = on_threads(&Solver::new(), 2);
    let (large, small) = (named(Goal::Last, 20, 20), named(Goal::Last, 2, 7));
    let (done, (began, has_begun)) = (AtomicBool::new(false), mpsc::channel());
    thread::scope(|scope| {
        scope.spawn(|| {
            let (first, then, done) = (Once::new(), || began.send(()).unwrap(), &done);
            let mut endless = Search::default();
            endless.time = Some(Duration::from_secs(600));
            let board = Scrambler::new(1).deal(&large);
            solver.solve(&board, &large, endless, &Holds { first, then, done })
        });
        has_begun.recv().unwrap();
        let mut patient = Search::default();
        patient.time = Some(Duration::from_secs(120));
        let solution = solver.solve(&Scrambler::new(1).deal(&small), &small, patient, &());
        done.store(true, Relaxed);
        assert!(solution.unwrap().is_optimal());
    });
}

/// Keeps how far each report says that an iteration has come, and cancels at the end of one.
#[derive(Default)]
struct Percents(Mutex<Vec<(u8, bool)>>);

impl Watcher for Percents {
    fn report(&self, progress: Progress) {
        if let Progress::Searching {
            percent: Some(percent),
            time_left,
            ..
        } = progress
        {
            self.0.lock().unwrap().push((percent, time_left.is_some()));
        }
    }

    fn is_cancelled(&self) -> bool {
        matches!(self.0.lock().unwrap().last(), Some((100, _)))
    }
}

#[test]
fn a_long_iteration_says_how_far_it_has_come() {
    let (goal, watcher) = (named(Goal::Last, 5, 5), Percents::default());
    let board = board(SECONDS_AWAY);
    let solver = on_threads(&Solver::new(), 2);
    solver
        .solve(&board, &goal, Effort::Optimal.into(), &watcher)
        .unwrap();
    let heard = watcher.0.into_inner().unwrap();
    assert!(heard.len() > 100 && heard.is_sorted(), "{heard:?}");
    assert!(
        heard
            .iter()
            .all(|&(percent, has_time)| has_time == (percent > 0))
    );
}
