//! The pattern databases for moves (MTM), and the breadth-first search that builds them.
//!
//! A push slides tiles of several patterns, so the tables for steps do not carry over. Here each
//! table keeps every tile, but knows only which of four colours it has, and counts only vertical
//! pushes. Horizontal ones change nothing that it sees. `docs/fewest-moves.md` explains more.

use std::collections::HashMap;
use std::sync::Mutex;

use super::memory::{Memory, OutOfMemoryError, prefetch};
use crate::puzzle::Size;
use crate::solver::threads::{Threads, lock};
use crate::solver::watch::Watch;

/// The tables for moves of one family: their goals, and where their entries are.
pub struct Colourings {
    /// At least as tall as it is wide.
    pub size: Size,
    /// The row of the blank's goal cell, from 0.
    pub home_row: usize,
    /// For each table, the colours of the goal's tiles.
    pub goals: Vec<Sequence>,
    pub entries: Entries,
    pub numbering: Numbering,
}

impl Colourings {
    pub fn new(size: Size, home_row: usize) -> Self {
        let goals = goals(size);
        Self {
            size,
            home_row,
            entries: Entries::new(size.rows()),
            numbering: Numbering::new(goals[0], size.cells() - 1),
            goals,
        }
    }

    /// The size of all the tables, in words.
    pub fn words(&self) -> usize {
        self.goals.len() * self.table_words()
    }

    /// Each table, out of the words of all.
    pub fn tables<'a>(&self, words: &'a [u64]) -> impl Iterator<Item = &'a [u8]> {
        words.chunks(self.table_words()).map(bytemuck::cast_slice)
    }

    /// Where a table has the entry for a column, given the tiles once its blank is at the top.
    #[inline]
    pub fn place(&self, lifted: Sequence, col: usize) -> usize {
        (self.numbering.of(lifted) * self.size.cols() + col) * self.entries.bytes()
    }

    pub fn table_words(&self) -> usize {
        (self.numbering.len() * self.size.cols() * self.entries.bytes()).div_ceil(size_of::<u64>())
    }
}

/// The most cells whose tiles fit in a [`Sequence`].
pub const MAX_COLOURED_CELLS: usize = 16;
/// The most tables of one size.
pub const MAX_COLOURINGS: usize = 4;

/// Four colourings that together leave few nodes on random boards. They gain less from their own
/// strength than by differing from each other, and from their mirror images.
const FOUR_BY_FOUR: [&str; MAX_COLOURINGS] = [
    ".abc aabc bbdc cddd",
    ".bbc bbcc adad acdd",
    ".bbc bcca bcda ddda",
    ".bab cdcd abab cdcd",
];

/// The goal of each table. All have as many tiles of each colour, and together they tell any two
/// tiles apart.
pub fn goals(size: Size) -> Vec<Sequence> {
    if (size.rows(), size.cols()) == (4, 4) {
        let letters = |picture: &'static str| picture.bytes().filter(u8::is_ascii_lowercase);
        let read = |picture| Sequence::new(letters(picture).map(|it| usize::from(it - b'a')));
        return FOUR_BY_FOUR.map(read).into();
    }
    // Four bands know roughly where a tile belongs, and colours in turn know the rest.
    let in_turn: Vec<_> = (0..size.cells() - 1).map(|tile| tile % COLOURS).collect();
    let mut bands = in_turn.clone();
    bands.sort_unstable();
    [bands, in_turn].map(Sequence::new).into()
}

const COLOURS: usize = 4;
const BITS: usize = 2;

/// The colours of a board's tiles in reading order, two bits each. The blank is left out, so a
/// sideways push changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sequence(pub u32);

impl Sequence {
    pub fn new(colours: impl IntoIterator<Item = usize>) -> Self {
        Self::placing(colours.into_iter().enumerate())
    }

    /// From the place and the colour of each tile.
    pub fn placing(tiles: impl Iterator<Item = (usize, usize)>) -> Self {
        Self(
            tiles
                .map(|(at, colour)| (colour as u32) << (BITS * at))
                .sum(),
        )
    }

    pub fn colour(self, at: usize) -> usize {
        (self.0 >> (BITS * at)) as usize % COLOURS
    }

    /// How many of the first `len` have each colour.
    pub fn counts(self, len: usize) -> [u8; COLOURS] {
        let mut counts = [0; COLOURS];
        (0..len).for_each(|at| counts[self.colour(at)] += 1);
        counts
    }
}

/// The pushes that take the blank from a cell to the top of its column, one for each of `N`
/// sequences. Arrays let the compiler do them all in a few vector instructions.
#[derive(Clone, Copy)]
pub struct Lift<const N: usize> {
    /// The tiles above the blank. Each goes a row down, and so past the rest of a row.
    pushed: [u32; N],
    /// The tiles that they pass, which come one place earlier afterwards.
    passed: [u32; N],
    /// How many bits a pushed tile goes on.
    leap: u32,
}

impl<const N: usize> Lift<N> {
    pub fn new(blanks: [usize; N], cols: usize) -> Self {
        let those = |is_pushed: bool| {
            blanks.map(|blank| {
                let places =
                    (blank % cols..blank).filter(|at| (at % cols == blank % cols) == is_pushed);
                places.map(|at| 3 << (BITS * at)).sum()
            })
        };
        Self {
            pushed: those(true),
            passed: those(false),
            leap: (BITS * (cols - 1)) as u32,
        }
    }

    /// The tiles once the blank is at the top.
    #[inline]
    pub fn make(&self, mut tiles: [Sequence; N]) -> [Sequence; N] {
        for (at, Sequence(bits)) in tiles.iter_mut().enumerate() {
            let (pushed, passed) = (*bits & self.pushed[at], *bits & self.passed[at]);
            *bits = *bits ^ pushed ^ passed | pushed << self.leap | passed >> BITS;
        }
        tiles
    }

    /// The tiles once the blank has come from the top to the cell.
    #[inline]
    pub fn undo(&self, mut tiles: [Sequence; N]) -> [Sequence; N] {
        for (at, Sequence(bits)) in tiles.iter_mut().enumerate() {
            let (pushed, passed) = (self.pushed[at], self.passed[at]);
            *bits =
                *bits & !(pushed | passed) | *bits >> self.leap & pushed | *bits << BITS & passed;
        }
        tiles
    }
}

/// Numbers the sequences that have given counts of each colour, from 0 and in numerical order.
///
/// A sequence is a *head* of high bits and a *tail* of low ones. Those with one head are numbered
/// together, and a tail's place among them depends on the tail alone. So two lookups give a number.
pub struct Numbering {
    tail_bits: usize,
    /// For each head, the number of its first sequence.
    firsts: Vec<u32>,
    /// For each tail, its place among those with the same tiles.
    places: Vec<u16>,
    /// The heads that can occur, each with its list in `tails`.
    heads: Vec<(u32, usize)>,
    tails: Vec<Vec<u16>>,
    len: usize,
}

impl Numbering {
    /// For the orders of the first `tiles` of `sample`.
    pub fn new(sample: Sequence, tiles: usize) -> Self {
        let (tail_len, head_len) = (tiles / 2, tiles.div_ceil(2));
        let (mut lists, mut tails) = (HashMap::new(), Vec::<Vec<u16>>::new());
        let place = |tail: u16| {
            let counts = Sequence(tail.into()).counts(tail_len);
            let list = *lists.entry(counts).or_insert(tails.len());
            tails.resize(lists.len(), Vec::new());
            tails[list].push(tail);
            tails[list].len() as u16 - 1
        };
        let places = (0..1 << (BITS * tail_len)).map(place).collect();

        let (all, mut heads, mut len) = (sample.counts(tiles), Vec::new(), 0);
        let first = |head: u32| {
            let (first, counts) = (len as u32, Sequence(head).counts(head_len));
            let rest = std::array::from_fn(|colour| all[colour].wrapping_sub(counts[colour]));
            if let Some(&list) = lists.get(&rest) {
                heads.push((head, list));
                len += tails[list].len();
            }
            first
        };
        Self {
            tail_bits: BITS * tail_len,
            firsts: (0..1 << (BITS * head_len)).map(first).collect(),
            places,
            heads,
            tails,
            len,
        }
    }

    /// How many sequences there are.
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn of(&self, Sequence(bits): Sequence) -> usize {
        let (head, tail) = (bits >> self.tail_bits, bits & ((1 << self.tail_bits) - 1));
        self.firsts[head as usize] as usize + usize::from(self.places[tail as usize])
    }

    /// The inverse of [`Numbering::of`], for calls with numbers from `least` that never decrease.
    pub fn reader(&self, least: usize) -> impl FnMut(usize) -> Sequence {
        let first = |head: u32| self.firsts[head as usize] as usize;
        let mut at = self
            .heads
            .partition_point(|&(head, _)| first(head) <= least)
            - 1;
        move |rank| loop {
            let (head, list) = self.heads[at];
            match self.tails[list].get(rank - first(head)) {
                Some(&tail) => break Sequence(head << self.tail_bits | u32::from(tail)),
                None => at += 1,
            }
        }
    }
}

/// A set of rows, one bit each.
pub type Rows = u8;

/// The distances of the boards that the blank reaches by going up and down one column. They are one
/// push apart, so they differ by at most one, and one read judges all of a board's pushes.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub least: u8,
    /// The rows that have it. The others are one further.
    pub nearest: Rows,
}

impl Entry {
    /// The rows from which the goal may be within `pushes`.
    #[inline]
    pub fn within(self, pushes: u8) -> Rows {
        // Arithmetic in place of a branch that the processor could not predict.
        let all_if = |holds: bool| Rows::from(holds).wrapping_neg();
        all_if(self.least < pushes) | all_if(self.least == pushes) & self.nearest
    }

    #[inline]
    pub fn distance(self, row: u8) -> u8 {
        self.least
            .saturating_add(u8::from(self.nearest & 1 << row == 0))
    }
}

/// How entries are stored: in half a byte for each field if four rows are enough, else in a whole
/// one.
#[derive(Clone, Copy)]
pub struct Entries {
    is_wide: bool,
}

impl Entries {
    pub fn new(rows: usize) -> Self {
        Self { is_wide: rows > 4 }
    }

    #[inline]
    pub fn bytes(self) -> usize {
        1 + usize::from(self.is_wide)
    }

    #[inline]
    pub fn read(self, table: &[u8], place: usize) -> Entry {
        let (least, nearest) = match self.is_wide {
            true => (table[place], table[place + 1]),
            false => (table[place] >> 4, table[place] & 15),
        };
        Entry { least, nearest }
    }

    /// Enters a row's distance, which is no less than any entered before. Returns whether it is
    /// the entry's first. A distance too great to store is lowered, which is still admissible.
    #[inline]
    pub fn enter(self, table: &mut [u8], place: usize, row: usize, distance: u8) -> bool {
        let Entry { least, nearest } = self.read(table, place);
        let if_least = u8::from((nearest == 0) | (least == distance)).wrapping_neg();
        if self.is_wide {
            table[place] |= if_least & distance;
            table[place + 1] |= if_least & 1 << row;
        } else {
            table[place] |= if_least & (distance.min(15) << 4 | 1 << row);
        }
        nearest == 0
    }
}

/// A build checks whether to stop after this many words of its frontier: about a millisecond's
/// work.
const CHUNK_WORDS: usize = 512;
/// It enters this many boards at a time, which stay in the processor's L1 cache.
const BATCH: usize = 1_024;

/// Fills the tables, each by a breadth-first search from its goal and on a thread of its own. It
/// can be stopped after any chunk, and resumed.
pub struct MovesBuilder {
    /// For each table its search, until that is over.
    searches: Vec<Option<ColouringBfs>>,
    /// How many boards have been entered in all.
    entered: Mutex<usize>,
}

/// One table's search. Its sets have a bit for each board, by the blank's row and then by rank.
struct ColouringBfs {
    seen: Memory<u64>,
    /// The boards at `distance`.
    frontier: Memory<u64>,
    /// Those one push from them, seen or not.
    next: Memory<u64>,
    distance: u8,
    /// How many words of the frontier are done.
    done: usize,
}

impl MovesBuilder {
    pub fn new(colourings: &Colourings) -> Result<Self, OutOfMemoryError> {
        let start = |&goal| ColouringBfs::new(colourings, goal).map(Some);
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
                while let Some(bfs) = search.as_mut().filter(|_| !watch.should_stop()) {
                    let count = bfs.advance(colourings, bytemuck::cast_slice_mut(table));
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

impl ColouringBfs {
    fn new(colourings: &Colourings, goal: Sequence) -> Result<Self, OutOfMemoryError> {
        let row_words = colourings.numbering.len().div_ceil(64);
        let set = || Memory::zeroed(colourings.size.rows() * row_words);
        let mut bfs = Self {
            seen: set()?,
            frontier: set()?,
            next: set()?,
            distance: 0,
            done: 0,
        };
        let bit = colourings.home_row * row_words * 64 + colourings.numbering.of(goal);
        bfs.seen[bit / 64] = 1 << (bit % 64);
        bfs.frontier[bit / 64] = 1 << (bit % 64);
        Ok(bfs)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lift_pushes_a_column_down() {
        // 0 1 2 / 3 0 1 / 2 . 3 becomes 0 . 2 / 3 1 1 / 2 0 3.
        let before = [Sequence::new([0, 1, 2, 3, 0, 1, 2, 3])];
        let after = [Sequence::new([0, 2, 3, 1, 1, 2, 0, 3])];
        assert_eq!(Lift::new([7], 3).make(before), after);
        assert_eq!(Lift::new([7], 3).undo(after), before);
    }

    #[test]
    fn each_order_of_the_tiles_has_its_own_number() {
        let sample = Sequence::new([0, 0, 0, 1, 1, 2, 3]);
        let numbering = Numbering::new(sample, 7);
        assert_eq!(numbering.len(), 420);
        let mut read = numbering.reader(0);
        for rank in 0..numbering.len() {
            assert_eq!(numbering.of(read(rank)), rank);
            assert_eq!(numbering.reader(rank)(rank).counts(7), sample.counts(7));
        }
    }

    #[test]
    fn an_entry_gives_back_each_rows_distance_or_less() {
        for (rows, least, expected) in [
            (4, 9, [10, 9, 10, 9]),
            (8, 40, [41, 40, 41, 40]),
            (4, 17, [16, 15, 16, 16]),
        ] {
            let (entries, mut table) = (Entries::new(rows), [0; 2]);
            let entered = [(1, least), (3, least), (0, least + 1)];
            let is_first = entered.map(|(row, it)| entries.enter(&mut table, 0, row, it));
            assert_eq!(is_first, [true, false, false]);
            let entry = entries.read(&table, 0);
            for (row, distance) in (0..).zip(expected) {
                assert_eq!(entry.distance(row), distance);
                let is_within = |pushes| entry.within(pushes) >> row & 1 == 1;
                assert!(is_within(distance) && !is_within(distance - 1));
            }
        }
    }
}
