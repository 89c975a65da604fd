//! Move pruning: a finite state machine that rejects redundant runs of steps.
//!
//! `LR` does nothing, and `ULDRUL` does the same as `LURDLU`. A depth-first search does not
//! remember the boards that it has seen, so without this it would explore what follows both.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::puzzle::{Board, Direction, Goal, Pos, Size};
use crate::solver::watch::Watch;

/// The longest runs that are checked. Each two steps more save about a twelfth of the nodes, but
/// make the automaton seven times as large and as slow to build.
const LONGEST: usize = 8;
/// The longest runs that the deep pruner checks, for searches of seconds or more.
const LONGEST_DEEP: usize = 12;
/// The deep pruner ignores runs that cover more rows or columns than this, since no size with
/// tables has room for many of those.
const WIDEST_DEEP: usize = 5;
/// The enumeration checks whether to stop whenever a run has this many steps to go.
const STEPS_PER_CHECK: usize = 6;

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
    pub fn new() -> Self {
        Self::enumerating(LONGEST, usize::MAX, Watch::NEVER).expect("nothing stops it")
    }

    /// One that rejects more, but takes a tenth of a second to build. `None` if it is stopped.
    pub fn deep(watch: Watch) -> Option<Self> {
        Self::enumerating(LONGEST_DEEP, WIDEST_DEEP, watch)
    }

    fn enumerating(longest: usize, widest: usize, watch: Watch) -> Option<Self> {
        let mut enumerator = RunEnumerator::new(longest, widest);
        let mut pruner = Self::rejecting(&[]);
        let start = Run::at(enumerator.board.blank());
        for length in 0..=longest {
            enumerator.extend(start, length, &pruner, watch)?;
            pruner = Self::rejecting(&enumerator.redundant);
        }
        Some(pruner)
    }

    /// Rejects only a step that undoes the one before, so every optimal path passes.
    pub fn for_all_paths() -> Self {
        Self::rejecting(&Direction::ALL.map(|step| vec![step, step.opposite()]))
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
    fn rejecting(runs: &[Vec<Direction>]) -> Self {
        // First a trie of the runs, in which `EMPTY` marks a missing branch.
        let mut next = vec![[PrunerState::EMPTY; 4]];
        for (&last, lead) in runs.iter().filter_map(|run| run.split_last()) {
            let mut at = 0;
            for &direction in lead {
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

/// Tries every run of steps from the middle of a board so large that none meets an edge.
struct RunEnumerator {
    board: Board,
    /// Runs that cover more rows or columns than this are left out.
    widest: usize,
    steps: Vec<Direction>,
    /// For each effect, the room that the first run to have it needs.
    first: HashMap<u64, Area>,
    redundant: Vec<Vec<Direction>>,
}

#[derive(Clone, Copy)]
struct Run {
    history: PrunerState,
    /// A hash of where the tiles have gone.
    effect: u64,
    /// Where the blank has been.
    room: Area,
}

impl Run {
    fn at(blank: Pos) -> Self {
        Self {
            history: PrunerState::EMPTY,
            effect: 0,
            room: Area::at(blank),
        }
    }
}

impl RunEnumerator {
    fn new(longest: usize, widest: usize) -> Self {
        let side = 2 * longest + 1;
        let size = Size::new(side, side).expect("runs are far shorter than 50 steps");
        Self {
            board: Goal::Snail.board(size).expect("it fits any size"),
            widest,
            steps: Vec::new(),
            first: HashMap::new(),
            redundant: Vec::new(),
        }
    }

    /// Judges, in order, each way to add `more` steps that `pruner` lets through, unless it is
    /// stopped.
    fn extend(&mut self, run: Run, more: usize, pruner: &Pruner, watch: Watch) -> Option<()> {
        if more == STEPS_PER_CHECK && watch.should_stop() {
            return None;
        }
        if (0..2).any(|axis| run.room.span(axis).len() > self.widest) {
            return Some(());
        }
        if more == 0 {
            self.judge(run);
            return Some(());
        }
        for (direction, history) in Direction::ALL.into_iter().zip(pruner.after(run.history)) {
            if history.is_useful() {
                let tile = self.board.step(direction);
                let key = |cell: usize| xxh3_64(&(cell << 16 | usize::from(tile)).to_le_bytes());
                let longer = Run {
                    history,
                    effect: run.effect ^ key(self.board.place(0)) ^ key(self.board.place(tile)),
                    room: run.room.with(self.board.blank()),
                };
                self.steps.push(direction);
                self.extend(longer, more - 1, pruner, watch)?;
                self.steps.pop();
                self.board.step(direction.opposite());
            }
        }
        Some(())
    }

    fn judge(&mut self, run: Run) {
        match self.first.entry(run.effect) {
            Entry::Vacant(entry) => _ = entry.insert(run.room),
            Entry::Occupied(first) if run.room.contains(*first.get()) => {
                self.redundant.push(self.steps.clone());
            }
            Entry::Occupied(_) => {}
        }
    }
}

/// The bounding box of some cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Area {
    least: [u8; 2],
    most: [u8; 2],
}

impl Area {
    pub fn at(pos: Pos) -> Self {
        let cell = [pos.row as u8, pos.col as u8];
        Self {
            least: cell,
            most: cell,
        }
    }

    /// Grown to take in one more cell.
    pub fn with(self, pos: Pos) -> Self {
        self.join(Self::at(pos))
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            least: [0, 1].map(|axis| self.least[axis].min(other.least[axis])),
            most: [0, 1].map(|axis| self.most[axis].max(other.most[axis])),
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.join(other) == self
    }

    /// Its rows (axis 0) or its columns (axis 1), counted from 0.
    pub fn span(self, axis: usize) -> Range<usize> {
        usize::from(self.least[axis]) - 1..usize::from(self.most[axis])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn deep() -> Pruner {
        Pruner::deep(Watch::NEVER).unwrap()
    }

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
        for (pruner, longest) in [(Pruner::new(), LONGEST), (deep(), LONGEST_DEEP)] {
            let goal = Goal::Last.board(Size::default()).unwrap();
            let (paths, boards): (Vec<_>, Vec<_>) =
                explore(&pruner, goal, known.len()).into_iter().unzip();
            assert_eq!(boards, known);
            assert_eq!(paths[..=LONGEST], known[..=LONGEST]);
            assert!(paths[longest] * 100 <= known[longest] * 101, "{paths:?}");
        }
    }

    #[test]
    fn thin_boards_lose_no_shortest_path_to_a_run_that_has_no_room_there() {
        for (rows, cols) in [(2, 2), (2, 3), (2, 9), (9, 2), (3, 3)] {
            let goal = Goal::Snail.board(Size::new(rows, cols).unwrap()).unwrap();
            let [all, deep] = [Pruner::for_all_paths(), deep()].map(|pruner| {
                let counts = explore(&pruner, goal.clone(), 19).into_iter();
                counts.map(|(_, boards)| boards).collect::<Vec<_>>()
            });
            assert_eq!(deep, all, "{rows}x{cols}");
        }
    }
}
