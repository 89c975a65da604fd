//! Targets short of the goal, and the boards that reach them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::{AsGoal, Board, GoalSizeError, Path, Pos, Size, Tile};

/// A part of a goal: some tiles at home, or every tile on a cell of its home's colour.
///
/// ```
/// use slide::solver::Target;
/// use slide::{Board, Goal, Search, Solver};
///
/// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let top_row = "1-3".parse::<Target>()?.of(&Goal::Last.board(board.size())?)?;
/// let solution = Solver::new().solve(&board, &top_row, Search::new(), &())?;
/// assert!(solution.is_optimal() && solution.length() < 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// These tiles are home. The rest and the blank may be anywhere, unless 0 is among them.
    Tiles(Vec<RangeInclusive<usize>>),
    /// The blank is home, and each tile is on a cell of its home's colour. The rows give the
    /// colour of each cell.
    Colouring(Vec<Vec<usize>>),
    /// A colouring by row.
    Rows,
    /// A colouring by column.
    Columns,
    /// A colouring by the sum of row and column.
    Diagonals,
    /// A colouring by the parity of that sum.
    Checkerboard,
    /// A colouring by the lesser of row and column.
    Fringe,
    /// The same, with each column apart from its row.
    SplitFringe,
}

/// A target does not fit a board.
///
/// ```
/// use slide::solver::Target;
///
/// let error = "1-4".parse::<Target>()?.of(&"1 2/3 0".parse()?).unwrap_err();
/// assert_eq!(error.to_string(), "the target names a tile that 2x2 lacks: its tiles are 1 to 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TargetError {
    /// A list names a tile that a board of this size does not have.
    #[error("the target names a tile that {} lacks: its tiles are 1 to {}", .0, .0.cells() - 1)]
    NoSuchTile(Size),
    /// A colouring has another size.
    #[error("the target is {rows}x{cols}, but the board is {board}")]
    #[non_exhaustive]
    Size {
        /// The colouring's rows.
        rows: usize,
        /// The length of its first row that does not fit, or else of any.
        cols: usize,
        /// The board's size.
        board: Size,
    },
}

impl Target {
    /// The targets that have a name.
    pub(crate) const NAMED: [(&str, Self); 6] = [
        ("rows", Self::Rows),
        ("columns", Self::Columns),
        ("diagonals", Self::Diagonals),
        ("checkerboard", Self::Checkerboard),
        ("fringe", Self::Fringe),
        ("split-fringe", Self::SplitFringe),
    ];

    /// The boards that reach this part of a goal.
    pub fn of(&self, goal: &Board) -> Result<GoalSet, TargetError> {
        let size = goal.size();
        let coloured = |colour: &dyn Fn(Pos) -> usize| {
            Ok(GoalSet::new(goal, |pos| {
                (goal[pos] != 0).then(|| colour(pos))
            }))
        };
        match self {
            Self::Tiles(ranges) => {
                // For each tile, how far the ranges that start there reach.
                let mut ends = vec![0; size.cells()];
                for range in ranges.iter().filter(|range| !range.is_empty()) {
                    if *range.end() >= size.cells() {
                        return Err(TargetError::NoSuchTile(size));
                    }
                    ends[*range.start()] = ends[*range.start()].max(range.end() + 1);
                }
                (1..ends.len()).for_each(|tile| ends[tile] = ends[tile].max(ends[tile - 1]));
                Ok(GoalSet::listing(goal, |tile| {
                    ends[usize::from(tile)] > tile.into()
                }))
            }
            Self::Colouring(rows) => {
                let misfit = rows.iter().map(Vec::len).find(|&it| it != size.cols());
                if rows.len() != size.rows() || misfit.is_some() {
                    return Err(TargetError::Size {
                        rows: rows.len(),
                        cols: misfit.unwrap_or(size.cols()),
                        board: size,
                    });
                }
                coloured(&|pos| rows[pos.row - 1][pos.col - 1])
            }
            Self::Rows => coloured(&|pos| pos.row),
            Self::Columns => coloured(&|pos| pos.col),
            Self::Diagonals => coloured(&|pos| pos.row + pos.col),
            Self::Checkerboard => coloured(&|pos| (pos.row + pos.col) % 2),
            Self::Fringe => coloured(&|pos| pos.row.min(pos.col)),
            Self::SplitFringe => {
                coloured(&|pos| 2 * pos.row.min(pos.col) + usize::from(pos.col < pos.row))
            }
        }
    }
}

/// The boards that reach a [`Target`]: those that look like the goal, if tiles of one colour are
/// not told apart.
///
/// ```
/// use slide::solver::Target;
///
/// let rows = Target::Rows.of(&"1 2/3 0".parse()?)?;
/// assert!(rows.contains(&"2 1/3 0".parse()?) && !rows.contains(&"3 1/2 0".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GoalSet {
    goal: Board,
    /// The colour of each tile.
    colours: Vec<u16>,
}

impl GoalSet {
    /// From the colour of each cell. Cells without one are the blank's, and may be any tile's that
    /// has none either.
    fn new(goal: &Board, colour: impl Fn(Pos) -> Option<usize>) -> Self {
        let (mut numbers, mut colours) = (HashMap::new(), vec![0; goal.cells().len()]);
        for (pos, &tile) in goal.size().positions().zip(goal.cells()) {
            if let Some(colour) = colour(pos) {
                let next = numbers.len() as u16 + 1;
                colours[usize::from(tile)] = *numbers.entry(colour).or_insert(next);
            }
        }
        let goal = goal.clone();
        Self { goal, colours }
    }

    /// The set whose one board is the goal itself.
    pub fn only(goal: &Board) -> Self {
        Self::listing(goal, |_| true)
    }

    /// The boards on which some tiles are home, and perhaps the blank.
    pub(crate) fn listing(goal: &Board, is_listed: impl Fn(Tile) -> bool) -> Self {
        Self::new(goal, |pos| match goal[pos] {
            0 => None,
            tile if is_listed(tile) => Some(tile.into()),
            _ => is_listed(0).then_some(0),
        })
    }

    /// The goal that it is a part of.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Whether a board reaches the target.
    pub fn contains(&self, board: &Board) -> bool {
        board.size() == self.goal.size() && self.misfits(board) == 0
    }

    /// A tile's colour. They count from 1, in the reading order of the goal. The blank's is 0, which
    /// it shares with the tiles that may be anywhere if it may be too. It panics if there is no such
    /// tile.
    pub fn colour(&self, tile: Tile) -> usize {
        self.colours[usize::from(tile)].into()
    }

    /// The colour that a cell must have.
    pub(crate) fn wanted(&self, cell: usize) -> usize {
        self.colour(self.goal.cells()[cell])
    }

    /// The tiles of each colour, without the blank.
    pub(crate) fn classes(&self) -> Vec<Vec<Tile>> {
        let mut classes =
            vec![Vec::new(); usize::from(*self.colours.iter().max().unwrap_or(&0)) + 1];
        (1..self.colours.len() as Tile).for_each(|tile| classes[self.colour(tile)].push(tile));
        classes
    }

    /// Whether the blank may end in more cells than one.
    pub(crate) fn is_blank_free(&self) -> bool {
        self.colours[1..].contains(&0)
    }

    /// Whether it holds no board but the goal.
    pub(crate) fn is_only_goal(&self) -> bool {
        self.colours.contains(&(self.colours.len() as u16 - 1))
    }

    /// All of its boards, unless there are more than `most`.
    pub(crate) fn boards(&self, most: usize) -> Option<Vec<Board>> {
        let (mut classes, mut boards) = (self.classes(), vec![self.goal.clone()]);
        classes[0].push(0);
        for class in classes {
            let cells = Vec::from_iter(class.iter().map(|&tile| self.goal.place(tile)));
            for (earlier, &cell) in cells.iter().enumerate() {
                if boards.len() * (earlier + 1) > most {
                    return None;
                }
                for at in 0..boards.len() {
                    for &other in &cells[..earlier] {
                        boards.push_mut(boards[at].clone()).swap(cell, other);
                    }
                }
            }
        }
        Some(boards)
    }

    /// One of its boards that `board` can reach, up to an exchange of two tiles of one colour.
    pub(crate) fn reachable(&self, board: &Board) -> Option<Cow<'_, Board>> {
        let classes = self.classes();
        // Such an exchange turns a board that cannot be reached into one that can.
        if board.can_reach(&self.goal) || classes.iter().any(|it| it.len() > 1) {
            return Some(Cow::Borrowed(&self.goal));
        }
        let mut other = self.goal.clone();
        other.swap(other.place(0), other.place(*classes[0].first()?));
        board.can_reach(&other).then_some(Cow::Owned(other))
    }

    /// A legal path from a board, up to where it first reaches the target if it does.
    pub(crate) fn shorten(&self, board: &Board, path: Path) -> Path {
        let (mut board, mut misfits) = (board.clone(), self.misfits(board));
        let is_misfit = |tile, cell| usize::from(self.colour(tile) != self.wanted(cell));
        let later = path.directions().map(|step| {
            let tile = board.step(step);
            let (from, to) = (board.place(0), board.place(tile));
            (
                is_misfit(0, from) + is_misfit(tile, to),
                is_misfit(0, to) + is_misfit(tile, from),
            )
        });
        let arrival = [(0, 0)].into_iter().chain(later).position(|(new, gone)| {
            misfits = misfits + new - gone;
            misfits == 0
        });
        match arrival {
            Some(steps) => Path::from_steps(path.directions().take(steps)),
            None => path,
        }
    }

    /// How many cells have the wrong colour.
    fn misfits(&self, board: &Board) -> usize {
        let pairs = board.cells().iter().zip(self.goal.cells());
        pairs
            .filter(|&(&tile, &owner)| self.colour(tile) != self.colour(owner))
            .count()
    }
}

/// Where a search is to end: at a [`Goal`](crate::Goal), a [`Board`] or any board of a [`GoalSet`].
pub trait Destination {
    /// The solved board of a size, unless the goal is a board of another.
    fn goal_at(&self, size: Size) -> Result<Cow<'_, Board>, GoalSizeError>;

    /// The boards that will do, if the goal is not the only one.
    fn goal_set(&self) -> Option<&GoalSet> {
        None
    }
}

impl<G: AsGoal> Destination for G {
    fn goal_at(&self, size: Size) -> Result<Cow<'_, Board>, GoalSizeError> {
        self.solved_at(size)
    }
}

impl Destination for GoalSet {
    fn goal_at(&self, size: Size) -> Result<Cow<'_, Board>, GoalSizeError> {
        self.goal.solved_at(size)
    }

    fn goal_set(&self) -> Option<&GoalSet> {
        (!self.is_only_goal()).then_some(self)
    }
}
