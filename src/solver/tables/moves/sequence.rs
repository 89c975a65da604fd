//! The tiles' colours in reading order, how a push changes them, and a number for each order.

use std::collections::HashMap;

pub const COLOURS: usize = 4;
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

/// Numbers the sequences that have so many tiles of each colour, from 0 and in numerical order.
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

    /// The way back, for numbers from `least` that never fall.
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
}
