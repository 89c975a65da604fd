//! A *ply* takes a beam one layer deeper. It is a step or a move, and costs one in its metric.

use std::iter::repeat_n;

use super::board::{BLANK, BeamBoard, Dir, DirSet, Feature, TURNED_BLANK};
use crate::puzzle::Metric;

/// One or more steps in one direction. Plies are ordered as [`Ply::each`] visits them.
pub trait Ply: Copy + Default + Ord + Send + Sync + From<Dir> {
    /// The metric in which it costs one.
    const METRIC: Metric;
    /// How many bits it is packed in.
    const BITS: usize;
    /// The storage of a [`Trail`]. It holds about as long a stretch of a path in either metric.
    type Words: Copy + Default + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;

    /// The ply in the lowest bits.
    fn unpack(bits: u64) -> Self;

    fn pack(self) -> u64;

    fn dir(self) -> Dir;

    fn steps(self) -> usize;

    /// With one more step, if that costs no more.
    fn longer(self) -> Option<Self>;

    /// Those of `dirs` in which an optimal path may continue after this ply.
    fn successors(self, dirs: DirSet) -> DirSet;

    /// What the network sees of the blank after this ply.
    fn blank(self) -> Feature;

    /// The work of expanding a board, in sixths of what it is with steps.
    fn sixths_of_work(board: &BeamBoard) -> usize;

    #[inline(always)]
    fn dirs(self) -> impl Iterator<Item = Dir> {
        repeat_n(self.dir(), self.steps())
    }

    /// The steps that take it back.
    #[inline(always)]
    fn dirs_back(self) -> impl Iterator<Item = Dir> {
        repeat_n(self.dir().opposite(), self.steps())
    }

    /// Visits the plies in one direction after `self`, shortest first. `visit` sees the board
    /// before the last step of each. The board ends as it began.
    #[inline(always)]
    fn each(self, board: &mut BeamBoard, dir: Dir, mut visit: impl FnMut(&BeamBoard, Self)) {
        let mut ply = Self::from(dir);
        loop {
            visit(board, ply);
            let Some(longer) = ply.longer().filter(|_| board.can_repeat(dir)) else {
                break;
            };
            board.slide([dir], ply.blank());
            ply = longer;
        }
        if ply.steps() > 1 {
            board.slide(ply.dirs_back().skip(1), self.blank());
        }
    }
}

impl Ply for Dir {
    const METRIC: Metric = Metric::Steps;
    const BITS: usize = 2;
    type Words = [u64; 6];

    fn unpack(bits: u64) -> Self {
        Self::from_bits(bits as u8)
    }

    fn pack(self) -> u64 {
        self.bits().into()
    }

    fn dir(self) -> Dir {
        self
    }

    fn steps(self) -> usize {
        1
    }

    fn longer(self) -> Option<Self> {
        None
    }

    fn successors(self, dirs: DirSet) -> DirSet {
        dirs.without(self.opposite())
    }

    fn blank(self) -> Feature {
        BLANK
    }

    fn sixths_of_work(_: &BeamBoard) -> usize {
        6
    }
}

/// A [`Move`](crate::puzzle::Move), packed for the beam's inner loop.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Push {
    dir: Dir,
    steps: u8,
}

impl From<Dir> for Push {
    fn from(dir: Dir) -> Self {
        Self { dir, steps: 1 }
    }
}

impl Ply for Push {
    const METRIC: Metric = Metric::Moves;
    /// No line has room for 128 steps.
    const BITS: usize = Dir::BITS + 7;
    type Words = [u64; 12];

    fn unpack(bits: u64) -> Self {
        Self {
            dir: Dir::unpack(bits),
            steps: ((bits % (1 << Self::BITS)) >> Dir::BITS) as u8,
        }
    }

    fn pack(self) -> u64 {
        u64::from(self.steps) << Dir::BITS | self.dir.pack()
    }

    fn dir(self) -> Dir {
        self.dir
    }

    fn steps(self) -> usize {
        self.steps.into()
    }

    fn longer(self) -> Option<Self> {
        let steps = self.steps + 1;
        Some(Self { steps, ..self })
    }

    /// Two moves along one line could be one, so rows and columns take turns.
    fn successors(self, dirs: DirSet) -> DirSet {
        dirs.without(self.dir).without(self.dir.opposite())
    }

    /// The network is told whether a row or a column is next.
    fn blank(self) -> Feature {
        match self.dir.is_horizontal() {
            true => BLANK,
            false => TURNED_BLANK,
        }
    }

    /// A board has a child for each other cell of the blank's row or column.
    fn sixths_of_work(board: &BeamBoard) -> usize {
        let (first, last) = board.corners();
        (last.row - first.row + 1) + (last.col - first.col + 1)
    }
}

/// A board, represented by the latest plies that led to it. The newest is lowest in the first word.
#[derive(Clone, Copy, Default)]
pub struct Trail<P: Ply>(P::Words);

impl<P: Ply> Trail<P> {
    pub const PLIES: usize = Self::WORDS * Self::PER_WORD;
    const WORDS: usize = size_of::<P::Words>() / size_of::<u64>();
    const PER_WORD: usize = u64::BITS as usize / P::BITS;
    /// Where in a word its oldest ply begins.
    const TOP: usize = (Self::PER_WORD - 1) * P::BITS;

    #[inline(always)]
    pub fn then(self, ply: P) -> Self {
        let (mut words, mut carry) = (self.0, ply.pack());
        for word in words.as_mut() {
            (*word, carry) = (
                (*word % (1 << Self::TOP)) << P::BITS | carry,
                *word >> Self::TOP,
            );
        }
        Self(words)
    }

    /// The parent's trail, given the ply that has since fallen off.
    pub fn before(self, oldest: P) -> Self {
        let (mut words, mut carry) = (self.0, oldest.pack());
        for word in words.as_mut().iter_mut().rev() {
            (*word, carry) = (
                *word >> P::BITS | carry << Self::TOP,
                *word % (1 << P::BITS),
            );
        }
        Self(words)
    }

    /// The ply that was made `age` plies before the newest.
    #[inline(always)]
    pub fn ply(&self, age: usize) -> P {
        let word = self.0.as_ref()[age / Self::PER_WORD % Self::WORDS];
        P::unpack(word >> (age % Self::PER_WORD * P::BITS))
    }

    pub fn oldest(&self) -> P {
        self.ply(Self::PLIES - 1)
    }

    /// Takes a board from the end of this trail to the end of another that is as long.
    #[inline(always)]
    pub fn switch(&mut self, to: &Self, board: &mut BeamBoard) {
        let difference = |word: usize| self.0.as_ref()[word] ^ to.0.as_ref()[word];
        let word = (1..Self::WORDS)
            .rfind(|&word| difference(word) != 0)
            .unwrap_or(0);
        let bits = u64::BITS - difference(word).leading_zeros();
        let apart = word * Self::PER_WORD + (bits as usize).div_ceil(P::BITS);
        let (back, forth) = (0..apart, (0..apart).rev());
        let blank = to.ply(0).blank();
        board.slide(back.flat_map(|age| self.ply(age).dirs_back()), blank);
        board.slide(forth.flat_map(|age| to.ply(age).dirs()), blank);
        *self = *to;
    }
}
