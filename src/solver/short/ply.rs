//! What takes a beam one layer deeper: a step, or a move. Either costs one in its metric.

use std::iter::repeat_n;

use super::feature::{BLANK, Feature, TURNED_BLANK};
use super::square::{Way, Ways};
use super::workboard::Workboard;
use crate::puzzle::Metric;

/// One or more steps that go the same way. Plies are ordered as [`Ply::each`] comes to them.
pub(super) trait Ply: Copy + Default + Ord + Send + Sync + From<Way> {
    /// The metric in which it costs one.
    const METRIC: Metric;
    /// How many bits it is packed in.
    const BITS: usize;
    /// The room for a trail of them. It holds about as long a stretch of a path in either metric.
    type Words: Copy + Default + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;

    /// The ply in the lowest bits.
    fn unpack(bits: u64) -> Self;

    fn pack(self) -> u64;

    fn way(self) -> Way;

    fn steps(self) -> usize;

    /// With one more step, if that costs no more.
    fn longer(self) -> Option<Self>;

    /// Those of some ways in which a shortest path may go on after this ply.
    fn sequels(self, ways: Ways) -> Ways;

    /// What the network sees of the blank after this ply.
    fn blank(self) -> Feature;

    /// The work of expanding a board, in sixths of what it is with steps.
    fn sixths_of_work(board: &Workboard) -> usize;

    #[inline(always)]
    fn ways(self) -> impl Iterator<Item = Way> {
        repeat_n(self.way(), self.steps())
    }

    /// The steps that take it back.
    #[inline(always)]
    fn ways_back(self) -> impl Iterator<Item = Way> {
        repeat_n(self.way().opposite(), self.steps())
    }

    /// Visits the plies that go one way after `self`, from the shortest on. `visit` is shown the
    /// board before the last step of each. The board ends as it began.
    #[inline(always)]
    fn each(self, board: &mut Workboard, way: Way, mut visit: impl FnMut(&Workboard, Self)) {
        let mut ply = Self::from(way);
        loop {
            visit(board, ply);
            let Some(longer) = ply.longer().filter(|_| board.can_repeat(way)) else {
                break;
            };
            board.slide([way], ply.blank());
            ply = longer;
        }
        if ply.steps() > 1 {
            board.slide(ply.ways_back().skip(1), self.blank());
        }
    }
}

impl Ply for Way {
    const METRIC: Metric = Metric::Steps;
    const BITS: usize = 2;
    type Words = [u64; 6];

    fn unpack(bits: u64) -> Self {
        Self::from_bits(bits as u8)
    }

    fn pack(self) -> u64 {
        self.bits().into()
    }

    fn way(self) -> Way {
        self
    }

    fn steps(self) -> usize {
        1
    }

    fn longer(self) -> Option<Self> {
        None
    }

    fn sequels(self, ways: Ways) -> Ways {
        ways.without(self.opposite())
    }

    fn blank(self) -> Feature {
        BLANK
    }

    fn sixths_of_work(_: &Workboard) -> usize {
        6
    }
}

/// A [`Move`](crate::puzzle::Move), packed for the beam's inner loop.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Push {
    way: Way,
    steps: u8,
}

impl From<Way> for Push {
    fn from(way: Way) -> Self {
        Self { way, steps: 1 }
    }
}

impl Ply for Push {
    const METRIC: Metric = Metric::Moves;
    /// No line has room for 128 steps.
    const BITS: usize = Way::BITS + 7;
    type Words = [u64; 12];

    fn unpack(bits: u64) -> Self {
        Self {
            way: Way::unpack(bits),
            steps: ((bits % (1 << Self::BITS)) >> Way::BITS) as u8,
        }
    }

    fn pack(self) -> u64 {
        u64::from(self.steps) << Way::BITS | self.way.pack()
    }

    fn way(self) -> Way {
        self.way
    }

    fn steps(self) -> usize {
        self.steps.into()
    }

    fn longer(self) -> Option<Self> {
        let steps = self.steps + 1;
        Some(Self { steps, ..self })
    }

    /// Two moves along one line could be one, so rows and columns take turns.
    fn sequels(self, ways: Ways) -> Ways {
        ways.without(self.way).without(self.way.opposite())
    }

    /// So it matters whose turn it is.
    fn blank(self) -> Feature {
        match self.way.is_horizontal() {
            true => BLANK,
            false => TURNED_BLANK,
        }
    }

    /// A board has a child for each other cell of the blank's row or column.
    fn sixths_of_work(board: &Workboard) -> usize {
        let (first, last) = board.corners();
        (last.row - first.row + 1) + (last.col - first.col + 1)
    }
}
