//! Fills the tables, each by a breadth-first search outwards from its goal and on a thread of its own.

use std::sync::Mutex;

use super::sequence::{Lift, Sequence};
use super::set::Colourings;
use crate::solver::tables::memory::{Memory, OutOfMemory, prefetch};
use crate::solver::threads::{Threads, lock};
use crate::solver::watch::Watch;

/// A search looks at its watch after this many words of its frontier: about a millisecond's work.
const CHUNK_WORDS: usize = 512;
/// It enters so many boards at a time, which stay in the processor's nearest cache.
const BATCH: usize = 1_024;

/// Tables that are partly filled. They can be left after any chunk, and taken up again.
pub struct Filling {
    /// For each table its search, until that is over.
    searches: Vec<Option<Sweep>>,
    /// How many boards have been entered in all.
    entered: Mutex<usize>,
}

/// One table's search. Its sets have a bit for each board, by the blank's row and then by rank.
struct Sweep {
    seen: Memory<u64>,
    /// The boards at `distance`.
    frontier: Memory<u64>,
    /// Those one push from them, seen or not.
    next: Memory<u64>,
    distance: u8,
    /// How many words of the frontier are done.
    done: usize,
}

impl Filling {
    pub fn new(colourings: &Colourings) -> Result<Self, OutOfMemory> {
        let start = |&goal| Sweep::new(colourings, goal).map(Some);
        Ok(Self {
            searches: colourings
                .goals
                .iter()
                .map(start)
                .collect::<Result<_, _>>()?,
            entered: Mutex::new(0),
        })
    }

    /// Goes on until `watch` says to stop, and returns whether the tables are whole.
    pub fn run(
        &mut self,
        colourings: &Colourings,
        words: &mut [u64],
        threads: &Threads,
        watch: Watch,
        report: &(dyn Fn(u8) + Sync),
    ) -> bool {
        let boards = colourings.goals.len() * colourings.size.rows() * colourings.numbering.len();
        let percent = |entered: usize| (100 * entered as u64 / boards as u64) as u8;
        report(percent(*lock(&self.entered)));
        let tables = words.chunks_mut(colourings.table_words());
        threads.share(tables.zip(&mut self.searches), |tasks| {
            for (table, search) in tasks {
                while let Some(sweep) = search.as_mut().filter(|_| !watch.should_stop()) {
                    let count = sweep.advance(colourings, bytemuck::cast_slice_mut(table));
                    search.take_if(|it| it.done == it.frontier.len() && !it.deepen());
                    let mut entered = lock(&self.entered);
                    *entered += count;
                    if percent(*entered) > percent(*entered - count) {
                        report(percent(*entered));
                    }
                }
            }
        });
        self.searches.iter().all(Option::is_none)
    }
}

impl Sweep {
    fn new(colourings: &Colourings, goal: Sequence) -> Result<Self, OutOfMemory> {
        let row_words = colourings.numbering.len().div_ceil(64);
        let set = || Memory::zeroed(colourings.size.rows() * row_words);
        let mut sweep = Self {
            seen: set()?,
            frontier: set()?,
            next: set()?,
            distance: 0,
            done: 0,
        };
        let bit = colourings.home_row * row_words * 64 + colourings.numbering.of(goal);
        sweep.seen[bit / 64] = 1 << (bit % 64);
        sweep.frontier[bit / 64] = 1 << (bit % 64);
        Ok(sweep)
    }

    /// Enters the next chunk of the frontier in `table`, and returns how many boards it had.
    fn advance(&mut self, colourings: &Colourings, table: &mut [u8]) -> usize {
        let row_words = self.frontier.len() / colourings.size.rows();
        let (row, first) = (self.done / row_words, self.done % row_words);
        let chunk = &self.frontier[self.done..][..CHUNK_WORDS.min(row_words - first)];
        self.done += chunk.len();

        let (mut read, mut boards) = (colourings.numbering.reader(first * 64), Vec::new());
        for (at, &(mut word)) in (first..).zip(chunk) {
            while word != 0 {
                boards.push([read(at * 64 + word.trailing_zeros() as usize)]);
                word &= word - 1;
            }
        }
        for boards in boards.chunks(BATCH) {
            for col in 0..colourings.size.cols() {
                self.enter(colourings, table, boards, [row, col]);
            }
        }
        boards.len()
    }

    /// Enters boards with the blank in one cell. Where one is the first of its column, the others
    /// there go into the next set.
    ///
    /// Each loop is short and has no branch, and none writes to a place that it must wait for while
    /// it has more to read. That saves a quarter of the time.
    fn enter(
        &mut self,
        colourings: &Colourings,
        table: &mut [u8],
        boards: &[[Sequence; 1]],
        [row, col]: [usize; 2],
    ) {
        let (cols, entries, distance) = (colourings.size.cols(), colourings.entries, self.distance);
        let (mut lifted, mut places, mut is_first) =
            ([[Sequence(0)]; BATCH], [0; BATCH], [false; BATCH]);
        let lift = Lift::new([row * cols + col], cols);
        for (lifted, &board) in lifted.iter_mut().zip(boards) {
            *lifted = lift.make(board);
        }
        for (place, &[lifted]) in places.iter_mut().zip(&lifted[..boards.len()]) {
            *place = colourings.place(lifted, col) as u32;
            prefetch(table, *place as usize);
        }
        for (is_first, &place) in is_first.iter_mut().zip(&places[..boards.len()]) {
            *is_first = entries.enter(table, place as usize, row, distance);
        }
        let mut count = 0;
        for at in 0..boards.len().min(BATCH) {
            lifted[count % BATCH] = lifted[at];
            count += usize::from(is_first[at]);
        }

        let (row_words, ranks) = (
            self.next.len() / colourings.size.rows(),
            &mut places[..count],
        );
        let others = self.next.chunks_mut(row_words).enumerate();
        for (other, next) in others.filter(|&(other, _)| other != row) {
            let lift = Lift::new([other * cols + col], cols);
            for (rank, &lifted) in ranks.iter_mut().zip(&lifted) {
                *rank = colourings.numbering.of(lift.undo(lifted)[0]) as u32;
            }
            for &rank in &*ranks {
                next[rank as usize / 64] |= 1 << (rank % 64);
            }
        }
    }

    /// Goes on to the next distance, and returns whether it has any board.
    fn deepen(&mut self) -> bool {
        let mut any = 0;
        let sets = self
            .frontier
            .iter_mut()
            .zip(&mut *self.seen)
            .zip(&*self.next);
        for ((frontier, seen), next) in sets {
            *frontier = next & !*seen;
            *seen |= next;
            any |= *frontier;
        }
        (self.distance, self.done) = (self.distance + 1, 0);
        any != 0
    }
}
