//! Solving as people do, one row or column after another, and judging a solve stage by stage.
//!
//! A stage is a search for a target: its own tiles at home, and those of all earlier stages.

use std::iter;

use super::bounds::{BestSoFar, Route, is_optimal};
use super::construct::BoardEdge;
use super::pdb::TargetPattern;
use super::placing::{self, Plan};
use super::search::{BoardSearch, SearchContext, TargetSearch};
use super::solution::Solution;
use super::strategy;
use super::watch::{SideWatcher, Watch};
use crate::puzzle::{Board, GoalSet, Metric, Move, Path, Tile};

/// An order in which to bring the tiles home. Its last stage is a 2x2 square, and its edges are
/// those away from the blank's home.
///
/// ```
/// use slide::solver::Method;
///
/// let goal = "1 2 3/4 5 6/7 8 0".parse()?;
/// assert_eq!(Method::Rows.stages(&goal), [vec![1, 2, 3], vec![4, 7], vec![5, 6, 8]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// One row after another, and the last two rows column by column.
    Rows,
    /// The top row and the left column in turn.
    Fringe,
}

impl Method {
    /// The tiles of each stage, lowest first.
    pub fn stages(self, goal: &Board) -> Vec<Vec<Tile>> {
        Stages::new(goal, self).tiles
    }

    /// The tiles of the first stage that a board has not finished.
    pub(crate) fn stage_of(self, board: &Board, goal: &Board) -> Vec<Tile> {
        let is_away = |&tile: &Tile| board.place(tile) != goal.place(tile);
        let mut stages = self.stages(goal).into_iter();
        stages.find(|it| it.iter().any(is_away)).unwrap_or_default()
    }

    /// For each stage that a path finishes, the path's length up to there. A stage ends when its
    /// tiles, and those of all earlier stages, are first home together. The path ends at any move
    /// that cannot be made.
    ///
    /// ```
    /// use slide::Metric;
    /// use slide::solver::Method;
    ///
    /// let (board, goal) = ("4 1 3/7 2 6/0 5 8".parse()?, "1 2 3/4 5 6/7 8 0".parse()?);
    /// let path: slide::Path = "D2LU2".parse()?;
    /// assert_eq!(Method::Rows.ends(&board, &goal, path.moves(), Metric::Steps), [4, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ends(self, board: &Board, goal: &Board, moves: &[Move], metric: Metric) -> Vec<usize> {
        if board.size() != goal.size() {
            return Vec::new();
        }
        let stages = Stages::new(goal, self);
        let (mut board, mut ends) = (board.clone(), Vec::new());
        let is_away = |board: &Board, tile| usize::from(board.place(tile) != goal.place(tile));
        let away = |tiles: &Vec<Tile>| tiles.iter().map(|&tile| is_away(&board, tile)).sum();
        let mut away: Vec<usize> = stages.tiles.iter().map(away).collect();
        let mut units = moves.iter().flat_map(|&mv| metric.units(mv));
        // How many tiles are away, of the present stage and the earlier ones.
        let mut missing = away[0];
        for length in 0.. {
            while missing == 0 {
                ends.push(length);
                let Some(&next) = away.get(ends.len()) else {
                    return ends;
                };
                missing = next;
            }
            let Some(unit) = units
                .next()
                .filter(|&it| board.check(board.blank(), it).is_ok())
            else {
                break;
            };
            for step in unit.directions() {
                let tile = board.step(step);
                let (was, is) = (
                    usize::from(goal.place(tile) != board.place(0)),
                    is_away(&board, tile),
                );
                let stage = stages.of_tile[usize::from(tile)];
                let count = if stage <= ends.len() {
                    &mut missing
                } else {
                    &mut away[stage]
                };
                *count = *count + is - was;
            }
        }
        ends
    }
}

/// One stage of a path.
///
/// ```
/// use slide::solver::Method;
/// use slide::{Goal, Search, Solver};
///
/// let board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let (solution, stages) =
///     Solver::new().solve_by_stages(&board, &Goal::Last, Method::Rows, Search::new(), &())?;
/// assert_eq!(stages.iter().map(|it| it.length).sum::<usize>(), solution.length());
/// assert!(stages.iter().all(|it| it.is_proved()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The tiles that it brings home.
    pub tiles: Vec<Tile>,
    /// The length that the path spends in it: its split.
    pub length: usize,
    /// The least that it needs, from the board that it begins with. If that is not proved, the
    /// least length found.
    pub par: usize,
    /// No way through it is shorter than this.
    pub bound: usize,
    /// Whether the path gets to its end.
    pub is_finished: bool,
}

impl Stage {
    /// Whether nothing beats its par.
    pub fn is_proved(&self) -> bool {
        is_optimal(self.par, self.bound)
    }
}

/// The stages of one goal.
struct Stages<'a> {
    goal: &'a Board,
    edges: Vec<BoardEdge>,
    tiles: Vec<Vec<Tile>>,
    /// The number of each tile's stage. The blank has none.
    of_tile: Vec<usize>,
}

impl<'a> Stages<'a> {
    fn new(goal: &'a Board, method: Method) -> Self {
        let edges = placing::edges(goal, |region, rows, cols| match method {
            Method::Rows => true,
            Method::Fringe => rows - region.rows() <= cols - region.cols(),
        });
        let tiles = |&edge| {
            placing::homes(edge, goal)
                .map(|it| goal[edge.pos(it)])
                .collect()
        };
        let mut tiles: Vec<Vec<Tile>> = edges.iter().map(tiles).collect();
        tiles.iter_mut().for_each(|it| it.sort_unstable());
        let mut of_tile = vec![usize::MAX; goal.cells().len()];
        for (number, tiles) in tiles.iter().enumerate() {
            tiles
                .iter()
                .for_each(|&tile| of_tile[usize::from(tile)] = number);
        }
        Self {
            goal,
            edges,
            tiles,
            of_tile,
        }
    }

    /// The boards on which a stage is over.
    fn target(&self, number: usize) -> GoalSet {
        GoalSet::listing(self.goal, |tile| self.of_tile[usize::from(tile)] <= number)
    }

    /// The patterns for a stage: its own tiles, and as many of the nearest earlier ones as fit.
    /// Those hardly move, but they are what is in the way.
    fn patterns(&self, number: usize, target: &GoalSet, metric: Metric) -> Vec<TargetPattern> {
        let (goal, own) = (self.goal, &self.tiles[number]);
        if !TargetPattern::serves(goal.size()) || number + 1 == self.tiles.len() {
            return Vec::new();
        }
        let count = strategy::stage_table_tiles(goal.size().cells(), metric);
        let home = |tile| goal.size().pos(goal.place(tile));
        let mut earlier = self.tiles[..number].concat();
        earlier.sort_by_key(|&it| {
            own.iter()
                .map(|&tile| home(tile).distance(home(it)))
                .sum::<usize>()
        });
        let tiles = own.iter().chain(&earlier).take(own.len().max(count));
        let classes = Vec::from_iter(tiles.map(|&tile| vec![tile]));
        let mut ends = vec![0, classes.len().saturating_sub(count)];
        ends.dedup();
        let shown = |first| &classes[first..classes.len().min(first + count)];
        Vec::from_iter(
            ends.into_iter()
                .map(|it| TargetPattern::showing(target, metric, shown(it))),
        )
    }
}

impl SearchContext<'_> {
    /// A path that takes the shortest way that is found through each stage in turn. What is proved
    /// about the board's distance is added to `known`.
    pub(crate) fn solve_by_stages(
        &self,
        board: &Board,
        method: Method,
        known: &mut BestSoFar,
    ) -> (Solution, Vec<Stage>) {
        let (stages, metric) = (Stages::new(&self.goal, method), known.metric());
        let mut budget = strategy::stages_nodes(self.effort, self.is_timed());
        let (mut at, mut moves, mut found) = (board.clone(), Vec::<Move>::new(), Vec::new());
        for number in 0..stages.tiles.len() {
            let (stage, path) = self.stage(&stages, number, (&at, metric), &mut budget, self.watch);
            found.push(stage);
            for mv in path {
                at.push(mv);
                // A stage may take back the last step of the one before, and in moves it must end
                // between two. So only steps are joined, and none cancel.
                let joined = (moves.last().filter(|_| metric == Metric::Steps))
                    .filter(|last| last.direction() == mv.direction())
                    .and_then(|last| Move::new(mv.direction(), last.steps() + mv.steps()));
                moves.truncate(moves.len() - usize::from(joined.is_some()));
                moves.push(joined.unwrap_or(mv));
            }
        }
        let nodes = self
            .search(board, known)
            .raise_bound(self.effort, self.watch);
        let solution = Solution {
            path: Path::from_iter(moves),
            bound: known.bound().count(),
            nodes,
            metric,
        };
        (solution, found)
    }

    /// Each stage that the legal part of some moves begins, with its par. They get `watch`'s time.
    pub(crate) fn splits(
        &self,
        board: &Board,
        moves: &[Move],
        (method, metric): (Method, Metric),
        watch: Watch,
    ) -> Vec<Stage> {
        let moves = &moves[..board.clone().slide_while_legal(moves)];
        let (stages, ends) = (
            Stages::new(&self.goal, method),
            method.ends(board, &self.goal, moves, metric),
        );
        let mut budget = strategy::stages_nodes(self.effort, self.is_timed());
        let (mut at, mut units) = (board.clone(), moves.iter().flat_map(|&mv| metric.units(mv)));
        let starts = iter::once(0).chain(ends.iter().copied());
        let split = |(number, start): (usize, usize)| {
            let (mut stage, _) = self.stage(&stages, number, (&at, metric), &mut budget, watch);
            let length = ends.get(number).map(|end| end - start);
            let made = units.by_ref().take(length.unwrap_or(usize::MAX));
            stage.length = made.map(|unit| at.push(unit)).count();
            stage.par = stage.par.min(length.unwrap_or(usize::MAX));
            stage.is_finished = length.is_some();
            stage
        };
        (0..stages.tiles.len()).zip(starts).map(split).collect()
    }

    /// The path by which hints go. Without a method it takes the shorter edge first.
    pub(crate) fn plan(&self, board: &Board, method: Option<Method>) -> Plan {
        let edges = match method {
            Some(method) => Stages::new(&self.goal, method).edges,
            None => placing::shortest_edges(&self.goal),
        };
        placing::plan(self.resources, board, &self.goal, self.goal_set(), &edges)
    }

    /// The shortest way through one stage that a share of the nodes or the time finds.
    fn stage(
        &self,
        stages: &Stages,
        number: usize,
        (board, metric): (&Board, Metric),
        budget: &mut u64,
        watch: Watch,
    ) -> (Stage, Path) {
        let (set, mut known) = (stages.target(number), BestSoFar::new(metric));
        let plan = placing::plan(
            self.resources,
            board,
            stages.goal,
            None,
            &stages.edges[..=number],
        );
        known.offer(Route::new(plan.until(board, &set).path));
        let target = TargetSearch::with_patterns(&set, stages.patterns(number, &set, metric));
        let side_watcher = SideWatcher(watch.watcher);
        let watch = watch
            .with(&side_watcher)
            .share(1, (stages.tiles.len() - number).min(3) as u32);
        let search = BoardSearch::for_target(
            self.resources,
            board,
            stages.goal,
            Some(&target),
            &mut known,
        );
        search.prove_stage(budget, watch);
        let stage = Stage {
            tiles: stages.tiles[number].clone(),
            length: known.distance(),
            par: known.distance(),
            bound: known.bound().count(),
            is_finished: true,
        };
        (stage, known.into_path())
    }
}
