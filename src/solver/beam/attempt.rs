//! One search from a board to its goal, which picks a method for what is left again and again.
//!
//! | What is left | Method |
//! | --- | --- |
//! | Few misplaced tiles | [`sparse`] |
//! | A region that one beam may solve | That beam, until it is stuck |
//! | A line across it that no tile is far beyond | [`split`], and an attempt on each part |
//! | Tiles far from home | [`sweep`] |
//! | Anything else | One edge by the constructive method |

use fearless_simd::Simd;

use super::board::{BeamBoard, Square, col, distance, row, square};
use super::budget::WidthSchedule;
use super::levels::Levelled;
use super::network::{Evaluation, Network, UNIT};
use super::ply::Ply;
use super::search::{Beam, Ranker};
use super::sparse;
use super::split::{Part, split};
use super::sweep::{beam_board, follow, sweep};
use crate::puzzle::{Board, Metric, Path};
use crate::solver::construct::{self, PartialSolution, Region};

/// One beam does well on as many cells as a square with this side has. On more, sweeps do better.
pub const MAX_SIDE: usize = 26;
/// In steps they do better on a region that is longer than this too, however thin it is.
const MAX_LENGTH: usize = 32;
/// In moves one beam turns a small region up to this wide like a conveyor. In any other, the tiles
/// must be fairly near home.
const NARROW: usize = 12;
/// The tiles are near home if the squares of their distances are at most this on average.
const NEAR_SQUARES: i64 = 7;
/// A board is sparse if it has this many cells for each misplaced tile.
const SPARSE_CELLS: usize = 3;
/// Sweeps end after this many in a row that have brought the tiles no nearer than before.
const SWEEP_PATIENCE: usize = 3;
/// How many plies a beam over the whole region may take without a better evaluation before it
/// counts as stuck.
const PATIENCE: usize = 100;
/// On up to this many cells, which is about as many as it was trained on, the network needs no help.
pub const MAX_UNAIDED_CELLS: usize = 256;
/// On more, a beam's levels take out this percent of the slope. They go stale as the tiles move, so
/// they are set again after one ply for every so many cells.
const LEVELLING: i32 = 65;
const CELLS_PER_LEVELLING: usize = 8;
/// And this is the reward for a tile's step homeward, for each edge that its home lies on.
const URGENCY: i32 = 2 * UNIT / 5;

/// A path to the goal, unless the search is stopped or cannot beat the best one so far.
pub fn attempt<P: Ply>(
    board: &Board,
    goal: &Board,
    schedule: WidthSchedule,
    network: &Network,
) -> Option<Path> {
    let mut attempt = Attempt {
        partial: PartialSolution::new(board, goal),
        evaluation: Evaluation::new(network, goal.size(), schedule.round.thousandths),
        schedule,
        first_manhattan: board.manhattan(goal),
        repaired: None,
        manhattan_to_repair: usize::MAX,
        network,
    };
    let end = attempt
        .run::<P>()
        .map(|()| construct::finish(attempt.partial));
    end.into_iter()
        .chain(attempt.repaired)
        .min_by_key(|path| P::METRIC.length(path))
}

pub fn is_sparse(board: &Board, goal: &Board) -> bool {
    SPARSE_CELLS * board.misplaced(goal) <= board.size().cells()
}

/// About how many plies a region takes whose tiles are `manhattan` from home in all. In a thin one
/// they can hardly pass each other.
fn expected_plies(metric: Metric, region: Region, manhattan: usize) -> usize {
    let travel = match metric {
        Metric::Steps => 3 * manhattan / 2 + 2 * manhattan / region.breadth(),
        Metric::Moves => manhattan / 4 + manhattan / region.breadth(),
    };
    travel + 3 * region.cells()
}

struct Attempt<'a> {
    partial: PartialSolution<'a>,
    evaluation: Evaluation<'a>,
    schedule: WidthSchedule<'a>,
    /// How far from home the tiles were in all at the start.
    first_manhattan: usize,
    /// The best path so far that ends by the method for sparse boards.
    repaired: Option<Path>,
    /// That method is tried again only once the board is this near its goal.
    manhattan_to_repair: usize,
    network: &'a Network,
}

impl Attempt<'_> {
    /// Goes on up to the last 2x2 square, or until the work is spent. `None` if the rest is not
    /// worth carrying.
    fn run<P: Ply>(&mut self) -> Option<()> {
        self.repair::<P>();
        let mut is_stuck = false;
        while let Some(edge) = self.partial.unsolved_edge()
            && self.width::<P>().is_some()
        {
            if !std::mem::take(&mut is_stuck) && self.is_in_reach::<P>() {
                self.descend::<P>();
                self.repair::<P>();
                is_stuck = true;
                continue;
            }
            // The other methods take more than a step for each cell, which a repair may beat.
            let least = self.partial.steps() + self.partial.region.cells();
            if P::METRIC == Metric::Steps && self.is_sparse() && self.schedule.is_lost(least) {
                return None;
            }
            if !self.split::<P>()? && !self.sweep::<P>() {
                construct::solve_edge(&mut self.partial, edge);
            }
        }
        (!self.schedule.is_lost(self.partial.length(P::METRIC))).then_some(())
    }

    /// The width that would spread the work over what is left now. `None` if it is time to stop.
    fn width<P: Ply>(&mut self) -> Option<usize> {
        let (partial, start) = (&self.partial, self.partial.length(P::METRIC));
        let manhattan = partial.manhattan();
        let gain = self.first_manhattan.saturating_sub(manhattan).max(1);
        let at_this_rate = (start as u64 * manhattan as u64 / gain as u64).min(1 << 30);
        let to_go = expected_plies(P::METRIC, partial.region, manhattan).max(at_this_rate as usize);
        self.schedule.forecast = start..start + to_go;
        self.schedule.width(start)
    }

    /// The sum of the squares of the tiles' distances from home.
    fn squares(&self) -> i64 {
        let ways = self
            .partial
            .region
            .positions()
            .flat_map(|pos| self.partial.way_home(pos));
        ways.map(|it| it * it).sum()
    }

    fn near_squares(&self) -> i64 {
        NEAR_SQUARES * self.partial.region.cells() as i64
    }

    /// Whether a beam over the whole region is worth a try. It always is on a lightly shuffled
    /// board, where the other methods would lead the blank through solved areas and spoil them.
    fn is_in_reach<P: Ply>(&self) -> bool {
        let (partial, region) = (&self.partial, self.partial.region);
        let is_light = partial.steps() == 0 && 2 * partial.manhattan() <= 3 * region.cells();
        let is_small = region.cells() <= MAX_SIDE.pow(2);
        is_light
            || is_small
                && match P::METRIC {
                    Metric::Steps => region.length() <= MAX_LENGTH,
                    Metric::Moves => {
                        region.breadth() <= NARROW && region.cells() <= MAX_UNAIDED_CELLS
                            || self.squares() <= 2 * self.near_squares()
                    }
                }
    }

    /// Searches the whole region, up to the goal or to the best board before the beam is stuck.
    fn descend<P: Ply>(&mut self) {
        let (region, start) = (self.partial.region, self.partial.length(P::METRIC));
        let mut beam = Beam::<P>::new(beam_board(&self.partial));
        self.evaluation.windows.aim(beam.board());
        // A sparse board has no slope, and its edges are the blank's best roads.
        let is_aided = region.cells() > MAX_UNAIDED_CELLS && !self.is_sparse();
        let mut ranker = EdgesFirst {
            levelled: Levelled::new(&self.evaluation, true, region),
            corners: [region.first, region.last].map(square),
            urgency: if is_aided { URGENCY } else { 0 },
        };
        let schedule = &mut self.schedule;
        let record = beam.descend(PATIENCE, |beam| {
            if is_aided && beam.depth() % (region.cells() / CELLS_PER_LEVELLING) == 0 {
                ranker.levelled.level(beam.board(), LEVELLING, 0);
            }
            let width = schedule.width(start + beam.depth())?;
            schedule.advance(beam, &ranker, true, width)
        });
        follow(&mut self.partial, beam.path(record));
    }

    /// Sweeps while the tiles are far from home and come nearer. Returns whether they are now near,
    /// and were not before.
    fn sweep<P: Ply>(&mut self) -> bool {
        let (mut least, mut idle, mut turn) = (self.squares(), 0, 0);
        if least <= self.near_squares() {
            return false;
        }
        self.evaluation.windows.aim(&beam_board(&self.partial));
        while least > self.near_squares()
            && idle < SWEEP_PATIENCE
            && let Some(width) = self.width::<P>()
        {
            // Width gains less here than in the searches that follow.
            let width = 3 * width / 5;
            sweep::<P>(
                &mut self.partial,
                &self.evaluation,
                &mut self.schedule,
                (width, turn),
            );
            let squares = self.squares();
            (least, idle) = if squares < least {
                (squares, 0)
            } else {
                (least, idle + 1)
            };
            turn += 1;
        }
        least <= self.near_squares()
    }

    /// Solves the region in parts that share the work. Returns whether it could be split, or `None`
    /// if a part is given up.
    fn split<P: Ply>(&mut self) -> Option<bool> {
        let (region, length) = (self.partial.region, self.partial.length(P::METRIC));
        let (board, goal) = region.cut_out(&self.partial.board, self.partial.goal)?;
        let parts = split(board, goal, MAX_SIDE.min(region.length() - 1), P::METRIC);
        if parts.len() == 1 {
            return Some(false);
        }
        let plies = |Part { board, goal, .. }: &Part| {
            expected_plies(
                P::METRIC,
                Region::whole(board.size()),
                board.manhattan(goal),
            )
        };
        let (all, schedule) = (parts.iter().map(plies).sum::<usize>(), &self.schedule);
        let paths = schedule.threads.map(&parts, |part| {
            let work = (schedule.left() / all).saturating_mul(plies(part));
            attempt::<P>(
                &part.board,
                &part.goal,
                schedule.branch(work, length),
                self.network,
            )
        });
        for (part, path) in parts.iter().zip(paths) {
            for step in part.walk.directions().chain(path?.directions()) {
                self.partial.step(step);
            }
        }
        Some(true)
    }

    fn is_sparse(&self) -> bool {
        is_sparse(&self.partial.board, self.partial.goal)
    }

    /// Tries to finish from here by the method for sparse boards, if this is one.
    fn repair<P: Ply>(&mut self) {
        let manhattan = self.partial.manhattan();
        if !self.is_sparse() || !(1..=self.manhattan_to_repair).contains(&manhattan) {
            return;
        }
        self.manhattan_to_repair = manhattan / 2;
        let solve = |board: &Board, goal: &Board, schedule: WidthSchedule| {
            attempt::<P>(board, goal, schedule, self.network)
        };
        if let Some(rest) = sparse::repair(&self.partial, P::METRIC, &mut self.schedule, solve) {
            let path = Path::from_steps(self.partial.path.directions().chain(rest.directions()));
            if P::METRIC.length(&path) < self.schedule.length_to_beat {
                self.schedule.length_to_beat = P::METRIC.length(&path);
                self.repaired = Some(path);
            }
        }
    }
}

/// The evaluation, with more weight on the tiles that belong on the region's edges. The blank seldom
/// passes there, so they would be left to the end.
struct EdgesFirst<'a> {
    levelled: Levelled<'a>,
    corners: [Square; 2],
    urgency: i32,
}

impl Ranker for EdgesFirst<'_> {
    #[inline(always)]
    fn change(&self, simd: impl Simd, board: &BeamBoard, ply: impl Ply) -> i32 {
        let (from, to) = (ply.dir().from(board.blank()), board.blank());
        let tile = board.tile(from);
        let is_on =
            |axis: fn(Square) -> usize| i32::from(self.corners.map(axis).contains(&axis(tile)));
        let urgency = self.urgency * (is_on(row) + is_on(col));
        self.levelled.change(simd, board, ply)
            + urgency * (distance(to, tile) - distance(from, tile))
    }
}
