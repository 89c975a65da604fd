//! The questions that take several searches: `review`, `hint all` and `solve all`.
//!
//! Neighbouring boards are one unit apart, so what is proved about one bounds the next. In steps
//! its distance is one more or one less, and one iteration of IDA* tells which. In moves it may
//! also be the same, which takes two.

use super::bounds::{BestSoFar, BoundsCache, is_optimal};
use super::ida::PathCounter;
use super::search::SearchContext;
use super::solution::{Effort, Solution};
use super::strategy;
use super::watch::{SideWatcher, Watch};
use crate::puzzle::{Board, Direction, Metric, Move, Path};

/// The analysis of a path. It covers the moves before the first illegal one.
///
/// ```
/// use slide::{Board, Goal, Search, Solver};
///
/// let board: Board = "4 1 3/7 2 6/0 5 8".parse()?;
/// let goal = Goal::Last.board(board.size())?;
/// let review = Solver::new().review(&board, &goal, &"DDLRLUU".parse()?, Search::new(), &())?;
/// assert_eq!((review.distance, review.left, review.wasted()), (6, 1, 2));
/// assert_eq!(review.mistakes[0].number, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// How many tiles slid.
    pub steps: usize,
    /// How many moves were made.
    pub moves: usize,
    /// The number of the first move that cannot be made, from 1.
    pub illegal: Option<usize>,
    /// Whether they end on the goal.
    pub solved: bool,
    /// The distance to the goal before the moves. If that is not proved, the length of the best
    /// path found.
    pub distance: usize,
    /// The distance to the goal after the moves, in the same way.
    pub left: usize,
    /// The moves that are proved not to lie on any optimal path.
    pub mistakes: Vec<Mistake>,
    /// Whether every distance on the way is proved, so that there are no other mistakes.
    pub exact: bool,
    /// The best path known from the first board to the goal.
    pub path: Path,
    /// What the distances count.
    pub metric: Metric,
}

impl Review {
    /// Whether the whole path is legal and ends on the goal.
    pub fn is_correct(&self) -> bool {
        self.solved && self.illegal.is_none()
    }

    /// How much the moves wasted: their length plus the distance left, minus the distance before
    /// them.
    pub fn wasted(&self) -> usize {
        let length = match self.metric {
            Metric::Steps => self.steps,
            Metric::Moves => self.moves,
        };
        (length + self.left).saturating_sub(self.distance)
    }
}

/// A move that lies on no optimal path.
///
/// ```
/// use slide::{Board, Search, Solver};
///
/// let (board, goal): (Board, Board) = ("1 2/0 3".parse()?, "1 2/3 0".parse()?);
/// let review = Solver::new().review(&board, &goal, &"D".parse()?, Search::new(), &())?;
/// assert_eq!(review.mistakes[0].best, Some("L".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Which move, from 1.
    pub number: usize,
    /// The move.
    pub made: Move,
    /// The first move of the best path known from there, unless the board was solved.
    pub best: Option<Move>,
}

impl SearchContext<'_> {
    /// Analyses the legal part of a path, and improves what is known about its `first` and `last`
    /// board.
    pub(crate) fn review(
        &self,
        start: &Board,
        moves: &[Move],
        [first, last]: [&mut BestSoFar; 2],
        cache: &mut BoundsCache,
    ) -> Review {
        let mut end = start.clone();
        let legal = end.slide_while_legal(moves);
        let (moves, illegal) = (&moves[..legal], (legal < moves.len()).then_some(legal + 1));
        cache.load_into(start, first);
        cache.load_into(&end, last);
        let mut analysis = PathAnalysis::new(moves, [(start, first), (&end, last)], cache);
        analysis.search(&mut WorkBudget::new(self));
        let [first, last] = analysis.ends();
        Review {
            steps: moves.iter().map(|mv| mv.steps()).sum(),
            moves: legal,
            illegal,
            solved: self.is_reached(&end),
            distance: first.distance(),
            left: last.distance(),
            mistakes: analysis
                .losses()
                .map(|(index, best)| Mistake {
                    number: index + 1,
                    made: moves[index],
                    best,
                })
                .collect(),
            exact: analysis.is_exact(),
            path: first.path().to_path(),
            metric: first.metric(),
        }
    }
}

/// The lower and upper bounds on one board's distance, and the best move from it.
#[derive(Clone, Copy)]
struct DistanceBounds {
    least: u32,
    most: u32,
    best: Option<Move>,
}

impl DistanceBounds {
    const UNKNOWN: Self = Self {
        least: 0,
        most: u32::MAX,
        best: None,
    };

    fn learn(&mut self, known: &BestSoFar) {
        self.least = self.least.max(known.bound().count() as u32);
        if known.distance() < self.most as usize {
            (self.most, self.best) = (known.distance() as u32, known.path().first());
        }
    }
}

/// Finds the distances of all the boards along a path.
struct PathAnalysis<'a> {
    moves: &'a [Move],
    /// The first board and the last.
    ends: [(&'a Board, &'a mut BestSoFar); 2],
    distances: Vec<DistanceBounds>,
    cache: &'a mut BoundsCache,
}

impl<'a> PathAnalysis<'a> {
    /// The moves must be legal, and lead from the first of the boards to the second.
    fn new(
        moves: &'a [Move],
        ends: [(&'a Board, &'a mut BestSoFar); 2],
        cache: &'a mut BoundsCache,
    ) -> Self {
        let distances = vec![DistanceBounds::UNKNOWN; moves.len() + 1];
        Self {
            moves,
            ends,
            distances,
            cache,
        }
    }

    /// What is known about the first board and the last.
    fn ends(&self) -> [&BestSoFar; 2] {
        self.ends.each_ref().map(|(_, known)| &**known)
    }

    /// Searches the last board first, since the moves followed by its solution solve the first
    /// board.
    fn search(&mut self, budget: &mut WorkBudget) {
        let [(start, first), (end, last)] = &mut self.ends;
        if start == end {
            first.merge(last);
        } else {
            budget.refine_other(end, last, 25);
            self.sweep(Heading::Backward, budget, &mut 0);
        }
        let (start, first) = &mut self.ends[0];
        budget.refine(start, first, budget.left() - 25);
        // Forwards, only mistakes and new short cuts need a search. Backwards, every good move
        // does, but that way starts from the easy end.
        let mut nodes = budget.nodes(budget.left());
        self.sweep(Heading::Forward, budget, &mut nodes);
        if !self.is_exact() {
            self.sweep(Heading::Backward, budget, &mut nodes);
        }
        for (board, known) in &self.ends {
            self.cache.store(board, known);
        }
    }

    /// Propagates the bounds from one end to the other. From a proved end it proves each board in
    /// turn, for as long as the nodes last.
    fn sweep(&mut self, heading: Heading, budget: &WorkBudget, nodes: &mut u64) {
        let (count, from) = (self.moves.len(), heading as usize);
        let (mut board, mut known) = (self.ends[from].0.clone(), self.ends[from].1.clone());
        self.distances[from * count].learn(&known);
        for done in 0..count {
            let (mv, index) = match heading {
                Heading::Forward => (self.moves[done], done + 1),
                Heading::Backward => (self.moves[count - 1 - done].opposite(), count - 1 - done),
            };
            for unit in known.metric().units(mv) {
                let deviates = known.next_unit() != Some(unit);
                let must_prove = deviates && known.is_optimal() && *nodes > 0;
                if must_prove {
                    // A detour often comes back here.
                    self.cache.store(&board, &known);
                }
                board.slide(unit).expect("the moves are legal");
                known.follow(unit);
                if must_prove {
                    self.cache.load_into(&board, &mut known);
                    budget.prove_neighbour(&board, &mut known, nodes);
                    self.cache.store(&board, &known);
                }
            }
            self.distances[index].learn(&known);
        }
        let (_, other) = &mut self.ends[1 - from];
        other.merge(&known);
        self.distances[(1 - from) * count].learn(other);
    }

    fn is_exact(&self) -> bool {
        self.distances
            .iter()
            .all(|it| is_optimal(it.most as usize, it.least as usize))
    }

    /// The index of each move that is proved to be a mistake, and the best move in its place.
    fn losses(&self) -> impl Iterator<Item = (usize, Option<Move>)> {
        let moves = self.moves.iter().zip(self.distances.windows(2)).enumerate();
        let cost = |mv| self.ends[0].1.metric().units(mv).len() as u32;
        let lost = moves.filter(move |&(_, (&mv, distances))| {
            distances[1].least + cost(mv) > distances[0].most
        });
        lost.map(|(index, (_, distances))| (index, distances[0].best))
    }
}

/// The direction of a sweep. Its value is the index of the end that it starts from.
#[derive(Clone, Copy)]
enum Heading {
    Forward,
    Backward,
}

/// A move, and how far from the goal it leaves the board.
///
/// ```
/// use slide::{Board, Search, Solver};
///
/// let (board, goal): (Board, Board) = ("1 2/0 3".parse()?, "1 2/3 0".parse()?);
/// let choices = Solver::new().choices(&board, &goal, Search::new(), &())?;
/// let best = choices.iter().min_by_key(|choice| choice.distance).unwrap();
/// assert_eq!((best.push, best.distance, best.exact), ("L".parse()?, 0, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub push: Move,
    /// The length of the best path that was found from there.
    pub distance: usize,
    /// Whether that is proved optimal.
    pub exact: bool,
}

impl SearchContext<'_> {
    /// The choices in the order `LRUD`, and shorter first. What they show about the board itself
    /// is added to `known`.
    pub(crate) fn choices(
        &self,
        board: &Board,
        known: &mut BestSoFar,
        cache: &mut BoundsCache,
    ) -> Vec<Choice> {
        let longest = known.metric().longest_unit();
        let pushes = Direction::ALL.into_iter().flat_map(|direction| {
            let room = board.size().room(board.blank(), direction.opposite());
            (1..=room.min(longest)).filter_map(move |steps| Move::new(direction, steps))
        });
        let (pushes, mut budget) = (Vec::from_iter(pushes), WorkBudget::new(self));
        // Half is kept for the neighbours, unless that would give each less than one percent.
        budget.refine(board, known, if pushes.len() > 50 { 100 } else { 50 });
        let (percent, mut nodes) = (
            budget.left() / pushes.len() as u32,
            budget.nodes(budget.left()),
        );
        let mut neighbours = Vec::new();
        for &push in &pushes {
            let (mut next, mut there) = (board.clone(), known.after(push));
            next.slide(push).expect("there is room for it");
            cache.load_into(&next, &mut there);
            if known.is_optimal() && self.effort != Effort::Fast {
                budget.prove_neighbour(&next, &mut there, &mut nodes);
            } else {
                budget.refine_other(&next, &mut there, percent);
            }
            known.merge(&there.after(push.opposite()));
            neighbours.push((push, next, there));
        }
        let choice = |(push, next, mut there): (_, Board, BestSoFar)| {
            // A later neighbour may have found a shorter path, which helps the earlier ones too.
            there.merge(&known.after(push));
            cache.store(&next, &there);
            Choice {
                push,
                distance: there.distance(),
                exact: there.is_optimal(),
            }
        };
        neighbours.into_iter().map(choice).collect()
    }
}

/// The optimal paths from a board to its goal.
///
/// ```
/// use slide::{Board, Search, Solver};
///
/// let (board, goal): (Board, Board) = ("0 3/2 1".parse()?, "1 2/3 0".parse()?);
/// let all = Solver::new().all_paths(&board, &goal, 1, Search::new(), &())?;
/// assert_eq!((all.count, all.complete, all.paths), (2, true, vec!["LURDLU".parse()?]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AllPaths {
    /// The best path that was found, and the bound.
    pub solution: Solution,
    /// How many optimal paths were found. It is 0 if none was proved optimal.
    pub count: u64,
    /// Whether there are no more.
    pub complete: bool,
    /// The first of them in the order `LRUD` of their steps, as many as were asked for.
    pub paths: Vec<Path>,
}

impl SearchContext<'_> {
    pub(crate) fn all_paths(&self, board: &Board, known: &mut BestSoFar, limit: usize) -> AllPaths {
        let nodes = self
            .search(board, known)
            .refine(Effort::Optimal, 100, self.watch);
        let mut all = AllPaths {
            solution: Solution::new(known.clone(), nodes),
            count: 0,
            complete: false,
            paths: Vec::new(),
        };
        if known.is_optimal() {
            let counter = PathCounter {
                length: known.bound().count(),
                limit: limit.max(1),
            };
            let counted = self
                .search(board, known)
                .run_query(counter, u64::MAX, self.watch);
            // A count that was stopped at once still has the path of the proof.
            (all.count, all.complete, all.paths) =
                (counted.count.max(1), counted.is_complete, counted.paths);
            match all.paths.first() {
                Some(first) => all.solution.path = first.clone(),
                None => all.paths.push(all.solution.path.clone()),
            }
            all.paths.truncate(limit);
        }
        all
    }
}

/// Shares one question's work or time between its searches. A search that ends in a proof has
/// seldom used much, and is not charged.
struct WorkBudget<'a> {
    context: &'a SearchContext<'a>,
    /// In percent of the whole.
    left: u32,
    side_watcher: SideWatcher<'a>,
}

impl<'a> WorkBudget<'a> {
    fn new(context: &'a SearchContext<'a>) -> Self {
        let side_watcher = SideWatcher(context.watch.watcher);
        Self {
            context,
            left: 100,
            side_watcher,
        }
    }

    fn left(&self) -> u32 {
        self.left
    }

    /// Searches the board that the question is about.
    fn refine(&mut self, board: &Board, known: &mut BestSoFar, percent: u32) {
        self.left -= self.spend(board, known, percent, self.context.watch);
    }

    /// Searches another board.
    fn refine_other(&mut self, board: &Board, known: &mut BestSoFar, percent: u32) {
        self.left -= self.spend(board, known, percent, self.side_watch());
    }

    /// The nodes that `percent` of the work allows for [`WorkBudget::prove_neighbour`].
    fn nodes(&self, percent: u32) -> u64 {
        let SearchContext { goal, effort, .. } = self.context;
        strategy::neighbour_nodes(
            goal.size().cells(),
            *effort,
            self.context.is_timed(),
            percent,
        )
    }

    /// Proves the distance of a board next to a proved one, if `nodes` and the time allow it.
    fn prove_neighbour(&self, board: &Board, known: &mut BestSoFar, nodes: &mut u64) {
        // Setting a search up takes time too, and more on a large board.
        *nodes = nodes.saturating_sub(200 + 4 * board.size().cells() as u64);
        if *nodes > 0 && !self.context.watch.should_stop() {
            *nodes -= self
                .context
                .search(board, known)
                .prove_neighbour(*nodes, self.side_watch());
        }
    }

    /// Runs a search, and returns the percent to charge for it.
    fn spend(&self, board: &Board, known: &mut BestSoFar, percent: u32, watch: Watch) -> u32 {
        let search = self.context.search(board, known);
        search.refine(
            self.context.effort,
            percent,
            watch.share(percent, self.left),
        );
        if known.is_optimal() { 0 } else { percent }
    }

    fn side_watch(&self) -> Watch<'_> {
        self.context.watch.with(&self.side_watcher)
    }
}
