//! Move pruning: a finite state machine that rejects redundant runs of steps.
//!
//! `LR` does nothing, and `ULDRUL` does the same as `LURDLU`. A depth-first search does not
//! remember the boards that it has seen, so without this it would explore what follows both.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::puzzle::Direction;

/// The runs that a shorter or earlier one could replace, none of which contains another.
pub const REDUNDANT_RUNS: &str = include_str!("redundant-runs.txt");

/// What the automaton remembers of the latest steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PrunerState(u16);

impl PrunerState {
    /// Before the first step.
    pub const EMPTY: Self = Self(0);
    const REDUNDANT: Self = Self(u16::MAX);

    /// Whether the path is still worth following.
    pub fn is_useful(self) -> bool {
        self != Self::REDUNDANT
    }
}

/// Rejects a run of steps if a shorter one, or one that comes earlier in the order `LRUD`, has the
/// same effect and needs no more room. So the first optimal path always passes.
#[derive(Debug)]
pub struct Pruner {
    /// For each state, the states after a step in each direction.
    next: Vec<[PrunerState; 4]>,
}

impl Pruner {
    /// The one for searches that want a single path.
    pub fn for_first_path() -> &'static Self {
        static PRUNER: LazyLock<Pruner> = LazyLock::new(|| {
            let step = |letter| Direction::ALL.into_iter().find(|it| it.letter() == letter);
            let steps = |run: &'static str| run.chars().filter_map(step);
            Pruner::rejecting(REDUNDANT_RUNS.split_ascii_whitespace().map(steps))
        });
        &PRUNER
    }

    /// Rejects only a step that undoes the one before, so every optimal path passes.
    pub fn for_all_paths() -> Self {
        Self::rejecting(Direction::ALL.map(|step| [step, step.opposite()].into_iter()))
    }

    /// The states after one more step, in the order of [`Direction::ALL`].
    pub fn after(&self, history: PrunerState) -> [PrunerState; 4] {
        self.next[usize::from(history.0)]
    }

    /// Whether a path has a run of steps that no first optimal path has.
    pub fn rejects(&self, mut path: impl Iterator<Item = Direction>) -> bool {
        let step = |history, direction: Direction| {
            Some(self.after(history)[direction as usize]).filter(|it| it.is_useful())
        };
        path.try_fold(PrunerState::EMPTY, step).is_none()
    }

    /// The Aho-Corasick automaton for some runs, none of which contains another.
    pub fn rejecting(runs: impl IntoIterator<Item: DoubleEndedIterator<Item = Direction>>) -> Self {
        // First a trie of the runs, in which `EMPTY` marks a missing branch.
        let mut next = vec![[PrunerState::EMPTY; 4]];
        for mut lead in runs {
            let last = lead.next_back().expect("no run is empty");
            let mut at = 0;
            for direction in lead {
                if next[at][direction as usize] == PrunerState::EMPTY {
                    next[at][direction as usize] = PrunerState(next.len() as u16);
                    next.push([PrunerState::EMPTY; 4]);
                }
                at = next[at][direction as usize].0.into();
            }
            next[at][last as usize] = PrunerState::REDUNDANT;
        }
        // Then each missing branch follows the failure link: the state of the longest proper
        // suffix.
        let mut queue = VecDeque::from([(0, None::<PrunerState>)]);
        while let Some((at, shorter)) = queue.pop_front() {
            let fallbacks = shorter.map_or([PrunerState::EMPTY; 4], |it| next[usize::from(it.0)]);
            for (branch, fallback) in next[at].iter_mut().zip(fallbacks) {
                match *branch {
                    PrunerState::EMPTY => *branch = fallback,
                    PrunerState::REDUNDANT => {}
                    PrunerState(child) => queue.push_back((child.into(), Some(fallback))),
                }
            }
        }
        Self { next }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::puzzle::{Board, Goal, Size};
    use crate::solver::ida::enumerate::LONGEST;

    /// For each depth: how many paths the pruner lets through, and how many new boards they reach.
    fn explore(pruner: &Pruner, goal: Board, depths: usize) -> Vec<(usize, usize)> {
        let (mut seen, mut ends) = (HashSet::new(), vec![(goal, PrunerState::EMPTY)]);
        let mut counts = Vec::new();
        for _ in 0..depths {
            let new = ends.iter().filter(|(board, _)| seen.insert(board.clone()));
            counts.push((ends.len(), new.count()));
            for (board, history) in std::mem::take(&mut ends) {
                for direction in board.legal() {
                    let (mut next, history) =
                        (board.clone(), pruner.after(history)[direction as usize]);
                    next.step(direction);
                    ends.extend(history.is_useful().then_some((next, history)));
                }
            }
        }
        counts
    }

    #[test]
    fn every_board_is_still_reached_by_a_shortest_path_and_few_twice() {
        let known = [
            1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821, 60842,
        ];
        let goal = Goal::Last.board(Size::default()).unwrap();
        let counts = explore(Pruner::for_first_path(), goal, known.len());
        let (paths, boards): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        assert_eq!(boards, known);
        assert_eq!(paths[..=8], known[..=8]);
        assert!(paths[LONGEST] * 100 <= known[LONGEST] * 101, "{paths:?}");
    }

    #[test]
    fn thin_boards_lose_no_shortest_path_to_a_run_that_has_no_room_there() {
        for (rows, cols) in [(2, 2), (2, 3), (2, 9), (9, 2), (3, 3)] {
            let goal = Goal::Snail.board(Size::new(rows, cols).unwrap()).unwrap();
            let [all, first] = [&Pruner::for_all_paths(), Pruner::for_first_path()].map(|pruner| {
                let counts = explore(pruner, goal.clone(), 19).into_iter();
                counts.map(|(_, boards)| boards).collect::<Vec<_>>()
            });
            assert_eq!(first, all, "{rows}x{cols}");
        }
    }
}
