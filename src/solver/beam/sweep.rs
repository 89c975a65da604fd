//! Brings all the tiles of a large region nearer home, on many threads.
//!
//! A *sweep* cuts the region into strips, and leads the blank through each in turn. Where it enters
//! and leaves each is fixed in advance, so their beams need not wait for each other.

use std::cmp::Reverse;

use fearless_simd::Simd;

use super::board::{BeamBoard, Dir, Square, apart, square};
use super::budget::WidthSchedule;
use super::levels::Levelled;
use super::network::{Evaluation, UNIT};
use super::ply::Ply;
use super::search::{Beam, Ranker};
use crate::puzzle::{Direction, Metric, Pos};
use crate::solver::construct::{BoardEdge, EdgeCoord, PartialSolution, Region};

/// How the sweeps of a metric are made.
struct Settings {
    /// About how many lines a strip has.
    breadth: i32,
    /// Along a long push, the errors of the network's windows add up.
    has_windows: bool,
    /// The percent of a strip's slope that is levelled.
    levelling: i32,
    /// The blank stays in a strip for at least this percent of its cells in plies.
    stay: usize,
    /// How much the pull towards the exit grows with each ply that leads no nearer.
    tightening: i32,
}

const fn settings(metric: Metric) -> Settings {
    match metric {
        Metric::Steps => Settings {
            breadth: 9,
            has_windows: true,
            levelling: 100,
            stay: 0,
            tightening: UNIT / 12,
        },
        Metric::Moves => Settings {
            breadth: 25,
            has_windows: false,
            levelling: 80,
            stay: 8,
            tightening: UNIT / 7,
        },
    }
}

/// A ply that does lead nearer undoes the tightening of this many.
const RELAXING: i32 = 8;
/// The beam is given up at this pull, and the blank walks to the exit.
const MAX_PULL: i32 = 100 * UNIT;
/// The rounds of relaxation for a strip's levels. More find little.
const LEVELLING_ROUNDS: usize = 12;
/// What is left of a region makes no strip of its own if it has fewer lines than this.
const MIN_BREADTH: i32 = 4;

/// Sweeps the unsolved region once, with beams of some width. Each `turn` cuts it in other places.
pub fn sweep<P: Ply>(
    partial: &mut PartialSolution,
    evaluation: &Evaluation,
    schedule: &mut WidthSchedule,
    (width, turn): (usize, usize),
) {
    let strips = route(partial, settings(P::METRIC).breadth, turn);
    partial.walk(strips[0].entry(), P::METRIC);
    let (whole, length) = (beam_board(partial), partial.length(P::METRIC));
    let crossings = schedule.threads.map(&strips, |strip| {
        let (mut schedule, region) = (schedule.branch(0, length), strip.region());
        let board = whole.confined((region.first, region.last), square(strip.entry()));
        let steps = strip.cross::<P>(board, evaluation, &mut schedule, width);
        (steps, schedule.spent())
    });
    for (strip, (steps, work)) in strips.iter().zip(crossings) {
        partial.walk(strip.entry(), P::METRIC);
        follow(partial, steps.into_iter());
        partial.walk(strip.exit(), P::METRIC);
        schedule.spend(work);
    }
}

/// Strips that cover the region, each with its entry beside the exit of the one before.
///
/// They are taken off the region one by one, each along one of the two edges that meet where the
/// blank is. A fixed route would turn the tiles round the middle, which no strip is broad enough to
/// undo. So it is the edge along which the blank does the tiles more good.
fn route(partial: &PartialSolution, breadth: i32, turn: usize) -> Vec<Strip> {
    let (flow, mut strips) = (Flow::new(partial), Vec::new());
    let (mut rest, mut blank) = (partial.region, partial.board.blank());
    loop {
        let breadth = breadth - 2 + ((2 * turn + (3 + turn) * strips.len()) % 5) as i32;
        let along = |inward| {
            let edge = rest.edge(inward, blank);
            let is_last = edge.depth < breadth + MIN_BREADTH;
            let breadth = if is_last { edge.depth } else { breadth };
            Strip { edge, breadth }
        };
        let merit = |it: &Strip| (Reverse(it.entry().distance(blank)), flow.gain(it));
        let strip = Direction::ALL.map(along).into_iter().max_by_key(merit);
        let strip = strip.expect("a region has edges");
        strips.push(strip);
        if strip.breadth == strip.edge.depth {
            return strips;
        }
        rest = (0..strip.breadth).fold(rest, |rest, _| rest.without(strip.edge));
        blank = strip.exit();
    }
}

/// Some lines along an edge. The blank crosses them from the edge's start to the far corner.
#[derive(Clone, Copy)]
struct Strip {
    edge: BoardEdge,
    breadth: i32,
}

impl Strip {
    fn entry(self) -> Pos {
        self.edge.start
    }

    fn exit(self) -> Pos {
        self.edge
            .pos(EdgeCoord::new(self.edge.length - 1, self.breadth - 1))
    }

    fn region(self) -> Region {
        Region::cell(self.entry()).with(self.exit())
    }

    /// The steps of a beam that is pulled towards the exit only as hard as progress needs.
    fn cross<P: Ply>(
        self,
        board: BeamBoard,
        evaluation: &Evaluation,
        schedule: &mut WidthSchedule,
        width: usize,
    ) -> Vec<Dir> {
        let (settings, region) = (settings(P::METRIC), self.region());
        let mut ranker = Pulled {
            levelled: Levelled::new(evaluation, settings.has_windows, region),
            exit: square(self.exit()),
            pull: 0,
        };
        ranker
            .levelled
            .level(&board, settings.levelling, LEVELLING_ROUNDS);
        let mut beam = Beam::<P>::new(board);
        let (mut end, mut least) = (beam.checkpoint(), i32::MAX);
        while ranker.pull < MAX_PULL {
            match ranker.way_out(beam.board().blank()) {
                _ if 100 * beam.depth() < settings.stay * region.cells() => {}
                0 => break,
                way if way < least => {
                    least = way;
                    ranker.pull = 0.max(ranker.pull - RELAXING * settings.tightening);
                }
                _ => ranker.pull += settings.tightening,
            }
            match schedule.advance(&mut beam, &ranker, settings.has_windows, width) {
                Some(()) => end = beam.checkpoint(),
                None => break,
            }
        }
        beam.path(end).collect()
    }
}

/// How far the tiles have to go, apart from what is the same all along a line.
struct Flow<'a> {
    partial: &'a PartialSolution<'a>,
    /// For each row, the sum of its tiles' ways down. For each column, of their ways right.
    sums: [Vec<i64>; 2],
}

impl<'a> Flow<'a> {
    fn new(partial: &'a PartialSolution<'a>) -> Self {
        let last = partial.region.last;
        let mut sums = [vec![0; last.row + 1], vec![0; last.col + 1]];
        for pos in partial.region.positions() {
            let [down, right] = partial.way_home(pos);
            sums[0][pos.row] += down;
            sums[1][pos.col] += right;
        }
        Self { partial, sums }
    }

    /// In hundredths of a cell, how far a strip's tiles want to go against the blank, on average.
    fn gain(&self, strip: &Strip) -> i64 {
        let (whole, region) = (self.partial.region, strip.region());
        let (axis, sign, cells) = match strip.edge.onward {
            Direction::Down => (0, -1, whole.cols()),
            Direction::Up => (0, 1, whole.cols()),
            Direction::Right => (1, -1, whole.rows()),
            Direction::Left => (1, 1, whole.rows()),
        };
        let excess = |pos: Pos| {
            let line = [pos.row, pos.col][axis];
            self.partial.way_home(pos)[axis] * cells as i64 - self.sums[axis][line]
        };
        100 * sign * region.positions().map(excess).sum::<i64>() / (cells * region.cells()) as i64
    }
}

/// The evaluation, with a term that draws the blank to a strip's exit.
struct Pulled<'a> {
    levelled: Levelled<'a>,
    exit: Square,
    pull: i32,
}

impl Pulled<'_> {
    /// How far the blank has to go. The way across the strip counts only near the end.
    #[inline(always)]
    fn way_out(&self, blank: Square) -> i32 {
        let (rows, cols) = apart(blank, self.exit);
        rows.max(cols) as i32
    }
}

impl Ranker for Pulled<'_> {
    #[inline(always)]
    fn change(&self, simd: impl Simd, board: &BeamBoard, ply: impl Ply) -> i32 {
        self.levelled.change(simd, board, ply)
    }

    #[inline(always)]
    fn penalty(&self, board: &BeamBoard, ply: impl Ply) -> i32 {
        self.pull * self.way_out(ply.dir().from(board.blank()))
    }
}

/// The unsolved region, for a beam to search.
pub fn beam_board(partial: &PartialSolution) -> BeamBoard {
    let Region { first, last } = partial.region;
    BeamBoard::new(&partial.board, partial.goal, (first, last))
}

/// Makes the steps that a beam found.
pub fn follow(partial: &mut PartialSolution, dirs: impl Iterator<Item = Dir>) {
    dirs.for_each(|dir| partial.step(dir.direction()));
}
