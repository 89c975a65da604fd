//! Finds the redundant runs of steps, and checks that `redundant-runs.txt` lists them.
//!
//! That takes a tenth of a second, which is longer than most searches, so the list is built in.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use xxhash_rust::xxh3::xxh3_64;

use super::pruner::{Pruner, PrunerState, REDUNDANT_RUNS};
use crate::puzzle::{Board, Direction, Goal, Pos, Size};
use crate::solver::construct::Region;

/// The longest runs that are checked. Two steps more would save a thirtieth of the nodes, and make
/// the automaton seven times as large.
pub const LONGEST: usize = 12;
/// Runs that cover more rows or columns than this are left out, since no size with tables has room
/// for many of those.
const WIDEST: usize = 5;

#[test]
fn the_list_has_every_redundant_run() {
    let mut enumerator = RunEnumerator::new();
    let start = Run::at(enumerator.board.blank());
    for length in 0..=LONGEST {
        let pruner = Pruner::rejecting(enumerator.redundant.iter().map(|it| it.iter().copied()));
        enumerator.extend(start, length, &pruner);
    }
    let word = |run: &Vec<Direction>| String::from_iter(run.iter().map(|it| it.letter()));
    let line = |runs: &[_]| Vec::from_iter(runs.iter().map(word)).join(" ") + "\n";
    let list = String::from_iter(enumerator.redundant.chunks(7).map(line));
    if !list.lines().eq(REDUNDANT_RUNS.lines()) {
        let path = std::env::temp_dir().join("redundant-runs.txt");
        std::fs::write(&path, list).unwrap();
        panic!("the right list is in {}", path.display());
    }
}

/// Tries every run of steps from the middle of a board so large that none meets an edge.
struct RunEnumerator {
    board: Board,
    steps: Vec<Direction>,
    /// For each effect, the room that the first run to have it needs.
    first: HashMap<u64, Region>,
    redundant: Vec<Vec<Direction>>,
}

#[derive(Clone, Copy)]
struct Run {
    history: PrunerState,
    /// A hash of where the tiles have gone.
    effect: u64,
    /// Where the blank has been.
    room: Region,
}

impl Run {
    fn at(blank: Pos) -> Self {
        Self {
            history: PrunerState::EMPTY,
            effect: 0,
            room: Region::cell(blank),
        }
    }
}

impl RunEnumerator {
    fn new() -> Self {
        let side = 2 * LONGEST + 1;
        let size = Size::new(side, side).expect("runs are far shorter than 50 steps");
        Self {
            board: Goal::Snail.board(size).expect("it fits any size"),
            steps: Vec::new(),
            first: HashMap::new(),
            redundant: Vec::new(),
        }
    }

    /// Judges, in order, each way to add `more` steps that `pruner` lets through.
    fn extend(&mut self, run: Run, more: usize, pruner: &Pruner) {
        if run.room.length() > WIDEST {
            return;
        }
        if more == 0 {
            return self.judge(run);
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
                self.extend(longer, more - 1, pruner);
                self.steps.pop();
                self.board.step(direction.opposite());
            }
        }
    }

    fn judge(&mut self, run: Run) {
        match self.first.entry(run.effect) {
            Entry::Vacant(entry) => _ = entry.insert(run.room),
            Entry::Occupied(it)
                if run.room.contains(it.get().first) && run.room.contains(it.get().last) =>
            {
                self.redundant.push(self.steps.clone());
            }
            Entry::Occupied(_) => {}
        }
    }
}
