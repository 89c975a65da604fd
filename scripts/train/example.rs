//! The training data: paths that a beam has found with the network so far.

use fearless_simd::Level;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;
use slide::{Board, Goal, Pos, Scrambler, Size};

use crate::board::{BeamBoard, Dir};
use crate::network::{Evaluation, Network};
use crate::ply::Ply;
use crate::search::{Beam, Executor};
use crate::solver::threads::Threads;

/// How many plies a beam may take without a better evaluation before its board is given up.
const PATIENCE: usize = 80;

/// A good path. Tiles are known by their homes, so the steps and where they end say it all.
#[derive(Clone)]
pub struct Example {
    size: Size,
    blank_home: Pos,
    pub dirs: Vec<Dir>,
}

impl Example {
    /// Solves a random board, unless the beam gets stuck. Half the goals have the blank in a
    /// corner, as most people's have.
    pub fn find<P: Ply>(
        network: &Network,
        size: Size,
        width: usize,
        random: &mut Random,
    ) -> Option<Self> {
        // Seeds beyond the protocol's, so that no benchmark or user can name a board of the data.
        let mut scrambler = Scrambler::new(random.random_range(Scrambler::MAX_SEED + 1..=u64::MAX));
        let mut goal = Goal::Last.board(size).expect("it fits any size");
        if random.random() {
            goal = scrambler.deal(&goal);
        }
        let (dirs, _) = solve::<P>(network, &scrambler.deal(&goal), &goal, width, Level::new());
        Some(Self {
            size,
            blank_home: goal.blank(),
            dirs: dirs?,
        })
    }

    /// The same path in one of the eight symmetries, and perhaps from its other end.
    pub fn varied(&self, backward: bool, random: &mut Random) -> Self {
        let mut example = self.clone();
        let Self {
            size,
            blank_home: home,
            dirs,
        } = &mut example;
        if backward {
            dirs.reverse();
            for dir in &mut *dirs {
                // Tiles go left, right, up and down, and so does a blank that takes them back.
                let line = if dir.is_horizontal() {
                    &mut home.col
                } else {
                    &mut home.row
                };
                *line = if dir.bits() % 2 == 0 {
                    *line - 1
                } else {
                    *line + 1
                };
                *dir = dir.opposite();
            }
        }
        for _ in 0..random.random_range(0..4) {
            // A quarter turn is a transposition and a mirror.
            transpose(size, home, dirs);
            home.col = size.cols() + 1 - home.col;
            let across = dirs.iter_mut().filter(|dir| dir.is_horizontal());
            across.for_each(|dir| *dir = dir.opposite());
        }
        if random.random() {
            transpose(size, home, dirs);
        }
        example
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The board from which some plies lead to the goal.
    pub fn board_before<P: Ply>(&self, plies: &[P]) -> BeamBoard {
        let cells = self.size.cells();
        let blank = (self.blank_home.row - 1) * self.size.cols() + self.blank_home.col - 1;
        let tiles = (0..cells).map(|index| ((index + cells - blank) % cells) as u16);
        let goal = Board::new(self.size, tiles.collect()).expect("each tile is there once");
        let mut board = whole(&goal, &goal);
        let back = plies.iter().rev().flat_map(|ply| ply.dirs_back());
        board.slide(back, P::default().blank());
        board
    }
}

/// Steps, joined into as few plies as can be.
pub fn plies<P: Ply>(dirs: &[Dir]) -> Vec<P> {
    let mut plies: Vec<P> = Vec::new();
    for &dir in dirs {
        if let Some(last) = plies.last_mut().filter(|last| last.dir() == dir)
            && let Some(longer) = last.longer()
        {
            *last = longer;
        } else {
            plies.push(dir.into());
        }
    }
    plies
}

fn transpose(size: &mut Size, home: &mut Pos, dirs: &mut [Dir]) {
    *size = Size::new(size.cols(), size.rows()).expect("the sides are the same");
    *home = Pos::new(home.col, home.row);
    dirs.iter_mut()
        .for_each(|dir| *dir = Dir::from_bits(dir.bits() ^ 2));
}

fn whole(board: &Board, goal: &Board) -> BeamBoard {
    let last = Pos::new(goal.size().rows(), goal.size().cols());
    BeamBoard::new(board, goal, (Pos::new(1, 1), last))
}

/// The path of one beam on one thread, unless it gets stuck, and how many boards it expanded.
pub fn solve<P: Ply>(
    network: &Network,
    board: &Board,
    goal: &Board,
    width: usize,
    level: Level,
) -> (Option<Vec<Dir>>, usize) {
    let executor = Executor {
        threads: &Threads::new(std::num::NonZero::<usize>::MIN),
        level,
        should_stop: &|| false,
    };
    let mut beam = Beam::<P>::new(whole(board, goal));
    let mut evaluation = Evaluation::new(network, goal.size(), 1000);
    evaluation.windows.aim(beam.board());
    let mut work = 0;
    let end = beam.descend(PATIENCE, |beam| {
        work += beam.width();
        beam.advance(width, &evaluation, executor)
    });
    (beam.is_solved().then(|| beam.path(end).collect()), work)
}
