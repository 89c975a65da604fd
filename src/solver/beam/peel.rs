//! Solves one edge of a region that is too large for one beam, so that the steps also help the
//! tiles on the way. The network knows nothing of the edge, so an [`EdgeBias`] and a [`Subgoal`]
//! steer it.

use fearless_simd::Simd;

use super::board::{BeamBoard, Dir, Square, SquareMap, col, distance, offset, row, square};
use super::budget::WidthSchedule;
use super::network::{Evaluation, UNIT};
use super::ply::Ply;
use super::search::{Beam, Checkpoint, Ranker};
use crate::puzzle::Metric;
use crate::solver::construct::{self, BoardEdge, EdgeCoord, PartialSolution, Region};

/// In moves, the network alone guides well in a region up to this wide, however long it is.
pub const NARROW: usize = 12;

/// The bias is levelled again after one ply for every this many cells. It goes stale as the tiles
/// move, but levelling reads them all.
const fn cells_per_levelling(metric: Metric) -> usize {
    match metric {
        Metric::Steps => 8,
        Metric::Moves => 24,
    }
}

/// If the tiles are further than this from home on average, a beam does better to leave the windows
/// out, and be wider. The plain terms drown them, and along a long push their errors add up.
fn max_window_distance(metric: Metric, region: Region) -> usize {
    match metric {
        Metric::Moves if region.breadth() > NARROW => 3,
        _ => 25,
    }
}

/// How many times as fast a beam is without the windows.
const fn plain_speed(metric: Metric) -> usize {
    match metric {
        Metric::Steps => 2,
        Metric::Moves => 3,
    }
}

impl PartialSolution<'_> {
    /// The unsolved region, for a beam to search.
    pub fn beam_board(&self) -> BeamBoard {
        BeamBoard::new(
            &self.board,
            self.goal,
            (self.region.first, self.region.last),
        )
    }

    /// Makes the steps that a beam found.
    pub fn follow(&mut self, dirs: impl Iterator<Item = Dir>) {
        dirs.for_each(|dir| self.step(dir.direction()));
    }
}

/// Solves an edge. Any tile that the beam does not bring home is placed by the constructive method.
/// `None` if the attempt is given up.
pub fn peel<P: Ply>(
    partial: &mut PartialSolution,
    edge: BoardEdge,
    evaluation: &mut Evaluation,
    schedule: &mut WidthSchedule,
) -> Option<()> {
    let (region, manhattan) = (partial.region, partial.manhattan());
    let has_windows = manhattan < max_window_distance(P::METRIC, region) * region.cells();
    let mut placed = 0;
    while placed < edge.length - 1 {
        if let Some(width) = schedule.width(partial.length(P::METRIC)) {
            let beam = Beam::<P>::new(partial.beam_board());
            if has_windows {
                evaluation.windows.aim(beam.board());
            }
            let mut peeler = Peeler {
                beam,
                start: partial.length(P::METRIC),
                evaluation,
                has_windows,
                bias: EdgeBias::new(region, edge),
                control: PullControl::new(P::METRIC, region, manhattan, width),
                schedule,
            };
            let end = peeler.run(edge, &mut placed);
            partial.follow(peeler.beam.path(end));
        }
        if schedule.is_lost(partial.length(P::METRIC)) {
            return None;
        }
        construct::place(partial, edge, placed);
        placed += 1;
    }
    Some(())
}

/// One beam, which goes from subgoal to subgoal.
struct Peeler<'a, 'b, P: Ply> {
    beam: Beam<P>,
    /// How many plies came before the beam's.
    start: usize,
    evaluation: &'a Evaluation<'a>,
    has_windows: bool,
    bias: EdgeBias,
    /// The state in which each subgoal begins.
    control: PullControl,
    schedule: &'a mut WidthSchedule<'b>,
}

impl<P: Ply> Peeler<'_, '_, P> {
    /// Brings an edge's tiles home in order, until a subgoal fails or is the last. `placed` counts
    /// the tiles before that subgoal.
    fn run(&mut self, edge: BoardEdge, placed: &mut i32) -> Checkpoint<P> {
        let home = |along| square(edge.pos(EdgeCoord::new(along, 0)));
        let cells = (edge.length * edge.depth) as usize;
        (0..*placed).for_each(|along| self.beam.lock(home(along)));
        let mut next_levelling = 0;
        loop {
            if self.beam.depth() >= next_levelling {
                self.bias.level(self.evaluation, self.beam.board());
                next_levelling = self.beam.depth() + cells / cells_per_levelling(P::METRIC);
            }
            if let Err(nearest) = self.fetch(&[home(*placed)]) {
                return nearest;
            }
            if *placed == edge.length - 2 {
                // The last tile cannot get in unless this one steps aside, so it is not locked.
                let fetched = self.fetch(&[home(*placed + 1), home(*placed)]);
                return fetched.err().unwrap_or(self.beam.checkpoint());
            }
            self.beam.lock(home(*placed));
            *placed += 1;
        }
    }

    /// Advances until the best board has `tiles` home, or fails with the nearest that it came.
    fn fetch(&mut self, tiles: &[Square]) -> Result<(), Checkpoint<P>> {
        let (beam, mut control) = (&mut self.beam, self.control);
        let speed = if self.has_windows {
            1
        } else {
            plain_speed(P::METRIC)
        };
        let mut nearest = beam.checkpoint();
        while let Some(&tile) = tiles.iter().find(|&&tile| beam.board().place(tile) != tile) {
            if control.observe(beam.board(), beam.last_ply(), tiles) {
                nearest = beam.checkpoint();
            }
            let ranker = EdgeRanker {
                evaluation: self.evaluation,
                bias: &self.bias,
                subgoal: control
                    .subgoal(beam.board(), beam.last_ply(), tile)
                    .ok_or(nearest)?,
                has_windows: self.has_windows,
            };
            let advanced = self.schedule.advance(beam, &ranker, speed, self.start);
            advanced.ok_or(nearest)?;
        }
        Ok(())
    }
}

/// The reward for each homeward step of a tile of the edge. More finishes the edge sooner, and does
/// less for the other tiles.
const URGENCY: f64 = 0.8;
/// How much of that is left one line further in.
const FADE: f64 = 0.6;
/// More for each border of the region that a tile's home lies on, where the blank seldom passes.
const BORDER: f64 = 0.15;
/// How much of the slope [`EdgeBias::level`] takes out. What is left favours the edges, which are
/// solved first.
const LEVELLING: f64 = 0.95;

/// The evaluation, biased towards an edge and one tile of it.
struct EdgeRanker<'a> {
    evaluation: &'a Evaluation<'a>,
    bias: &'a EdgeBias,
    subgoal: Subgoal,
    /// Whether the network's windows count, or only its plain term.
    has_windows: bool,
}

impl Ranker for EdgeRanker<'_> {
    #[inline(always)]
    fn change(&self, simd: impl Simd, board: &BeamBoard, ply: impl Ply) -> i32 {
        let dir = ply.dir();
        let (from, to) = (dir.from(board.blank()), board.blank());
        let windows = match self.has_windows {
            true => self
                .evaluation
                .windows
                .change(simd, board, dir, ply.blank()),
            false => 0,
        };
        let levels = &self.bias.levels;
        self.bias
            .change(self.evaluation, board.tile(from), from, to)
            + (levels[from] - levels[to])
            + windows
    }

    #[inline(always)]
    fn penalty(&self, board: &BeamBoard, ply: impl Ply) -> i32 {
        self.subgoal.cost_after(board, ply)
    }
}

/// The terms that are added to the evaluation to favour an edge.
struct EdgeBias {
    region: Region,
    /// By tile, for each row and column between it and its home.
    urgencies: SquareMap<i32>,
    /// By the blank's square.
    levels: SquareMap<i32>,
}

impl EdgeBias {
    fn new(region: Region, edge: BoardEdge) -> Self {
        let fading = std::iter::successors(Some(URGENCY), |urgency| Some(urgency * FADE));
        let by_depth: Vec<f64> = fading.take(region.length()).collect();
        let mut urgencies = SquareMap::new();
        for pos in region.positions() {
            let urgency =
                by_depth[edge.coord(pos).depth as usize] + BORDER * f64::from(region.edges_at(pos));
            urgencies[square(pos)] = (f64::from(UNIT) * urgency) as i32;
        }
        let levels = SquareMap::new();
        Self {
            region,
            urgencies,
            levels,
        }
    }

    /// Cancels the slope on which the blank would drift into a corner.
    ///
    /// On a mixed board most tiles want to go inward, so a blank that goes outward lowers the
    /// evaluation. It gains nothing, as it must come back, but it would stay there. So each cell
    /// gets a level that repays the mean change of crossing the rows and columns on the way to it.
    fn level(&mut self, evaluation: &Evaluation, board: &BeamBoard) {
        let region = self.region;
        // Entry `n` is about the border before row or column `n`.
        let mut row_slopes = vec![0; region.last.row + 2];
        let mut col_slopes = vec![0; region.last.col + 2];
        for pos in region
            .positions()
            .filter(|&pos| square(pos) != board.blank())
        {
            let (from, tile) = (square(pos), board.tile(square(pos)));
            let change = |down, right| {
                let to = from.wrapping_add(offset(down, right));
                i64::from(self.change(evaluation, tile, from, to))
            };
            if pos.row > region.first.row {
                row_slopes[pos.row] -= change(-1, 0);
            }
            if pos.row < region.last.row {
                row_slopes[pos.row + 1] += change(1, 0);
            }
            if pos.col > region.first.col {
                col_slopes[pos.col] -= change(0, -1);
            }
            if pos.col < region.last.col {
                col_slopes[pos.col + 1] += change(0, 1);
            }
        }
        let levels = |slopes: Vec<i64>, cells: usize| -> Vec<i32> {
            let sums = slopes.into_iter().scan(0, |sum, slope| {
                *sum += slope;
                Some(*sum)
            });
            sums.map(|sum| (LEVELLING * sum as f64 / (2 * cells) as f64) as i32)
                .collect()
        };
        let rows = levels(row_slopes, region.cols());
        let cols = levels(col_slopes, region.rows());
        for pos in region.positions() {
            self.levels[square(pos)] = rows[pos.row] + cols[pos.col];
        }
    }

    #[inline(always)]
    fn change(&self, evaluation: &Evaluation, tile: Square, from: Square, to: Square) -> i32 {
        evaluation.plain_change(tile, from, to)
            + self.urgencies[tile] * (distance(to, tile) - distance(from, tile))
    }
}

/// How much more a cell of the tile's way home counts than one of the blank's way to the tile.
/// It is less than the steps that it takes, since the evaluation rewards that cell too.
const STEPS_PER_CELL: i32 = 2;
/// With moves it is more than the three that it takes, since a push has much else to gain.
const MOVES_PER_CELL: i32 = 5;

/// The weight of what is left of a subgoal. More ends subgoals sooner, and leaves the
/// beam less freedom to help the tiles on its way.
const fn pull(metric: Metric) -> f64 {
    match metric {
        Metric::Steps => 0.25,
        Metric::Moves => 0.6,
    }
}

/// More for each cell of the tiles' mean distance from home, which their evaluations grow with.
const PULL_PER_DISTANCE: f64 = 0.006;
/// More again, divided by the root of the width: a narrow beam finds few ways to use its freedom.
const NARROW_PULL: f64 = 0.22;
/// How much the pull grows with each ply that makes no progress.
const TIGHTEN: f64 = 0.06;
/// A limit that keeps ranks within their integers.
const MAX_PULL: f64 = 100.0;
/// How much the pull falls with each ply that makes progress.
const RELAX: f64 = 0.5;
/// How many plies in a row may make no progress before the subgoal is given up.
const SUBGOAL_PATIENCE: usize = 35;

/// A term of the rank that draws the blank to a tile, and the tile home, from further away than a
/// beam can see.
#[derive(Clone, Copy)]
pub struct Subgoal {
    tile: Square,
    pull: i32,
    /// What the best board has left. Costs count from there, to keep within their integers.
    base: i32,
}

impl Subgoal {
    /// The subgoal's part of the rank after the last step of a ply.
    #[inline(always)]
    pub fn cost_after(self, board: &BeamBoard, ply: impl Ply) -> i32 {
        let (place, from) = (board.place(self.tile), ply.dir().from(board.blank()));
        let place = if place == from { board.blank() } else { place };
        self.pull * (work_left(self.tile, place, from, ply) - self.base)
    }
}

/// What is left to do after a ply, to fetch a tile from `place` and carry it home.
#[inline(always)]
fn work_left<P: Ply>(tile: Square, place: Square, blank: Square, last: P) -> i32 {
    match (distance(place, tile), P::METRIC) {
        (0, _) => 0,
        (cells, Metric::Steps) => distance(blank, place) + STEPS_PER_CELL * cells,
        (cells, Metric::Moves) => {
            moves_to_push(tile, place, blank, last.dir()) + MOVES_PER_CELL * cells
        }
    }
}

/// About how many moves it takes, after one that went `last`, to push a tile homeward once. The
/// blank's distance does not matter, only whether it is in line with the tile and on which side.
#[inline(always)]
fn moves_to_push(tile: Square, place: Square, blank: Square, last: Dir) -> i32 {
    let moves = |along: fn(Square) -> usize, across: fn(Square) -> usize, is_next| {
        let homeward = along(tile).cmp(&along(place));
        let is_ahead = along(blank).cmp(&along(place)) == homeward;
        let is_in_line = across(blank) == across(place);
        match (is_next, is_in_line, is_ahead) {
            _ if homeward.is_eq() => 5,
            (true, true, true) => 1,
            (false, false, true) => 2,
            (true, false, _) => 3,
            (false, _, _) => 4,
            (true, true, false) => 5,
        }
    };
    moves(col, row, !last.is_horizontal()).min(moves(row, col, last.is_horizontal()))
}

/// Adapts a subgoal's weight, its *pull*, so that it is only as high as progress needs.
#[derive(Clone, Copy)]
struct PullControl {
    slack_pull: f64,
    pull: f64,
    fewest_left: i32,
    /// The plies since the last progress.
    idle: usize,
}

impl PullControl {
    /// For a beam of some width, in a region whose tiles are `manhattan` from home in all.
    fn new(metric: Metric, region: Region, manhattan: usize, width: usize) -> Self {
        let mean_distance = manhattan as f64 / region.cells() as f64;
        // A thin region has too few routes to fill a wide beam with boards that really differ.
        let width = width.min(region.breadth().pow(3));
        let pull = pull(metric)
            + mean_distance * (PULL_PER_DISTANCE + NARROW_PULL / (width as f64).sqrt());
        Self {
            slack_pull: pull,
            pull,
            fewest_left: i32::MAX,
            idle: 0,
        }
    }

    /// Looks at a beam's best board, and says whether `tiles` are nearer home than ever.
    fn observe(&mut self, board: &BeamBoard, last: impl Ply, tiles: &[Square]) -> bool {
        let left = tiles
            .iter()
            .map(|&tile| work_left(tile, board.place(tile), board.blank(), last));
        let left = left.sum();
        let nearer = left < self.fewest_left;
        if nearer {
            (self.fewest_left, self.idle) = (left, 0);
            self.pull = self.slack_pull.max(self.pull / (1.0 + RELAX));
        } else {
            self.idle += 1;
            self.pull = (self.pull * (1.0 + TIGHTEN)).min(MAX_PULL);
        }
        nearer
    }

    /// The subgoal for the next ply, unless it is time to give up.
    fn subgoal(&self, board: &BeamBoard, last: impl Ply, tile: Square) -> Option<Subgoal> {
        let pull = (f64::from(UNIT) * self.pull) as i32;
        let base = work_left(tile, board.place(tile), board.blank(), last);
        (self.idle <= SUBGOAL_PATIENCE).then_some(Subgoal { tile, pull, base })
    }
}
