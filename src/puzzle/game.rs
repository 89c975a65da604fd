//! A start board, a goal and the moves since.

use super::{AsGoal, Board, GoalSizeError, IllegalMoveError, Move, Path};

/// A game in progress. Moving, undoing and asking whether it is solved cost the same on any size.
///
/// ```
/// use slide::{Board, Direction, Game, Goal, Size};
///
/// let board = Board::new(Size::new(2, 2)?, vec![1, 2, 0, 3])?;
/// let mut game = Game::new(board, &Goal::Last)?;
/// game.play(&[Direction::Left.into()])?;
/// assert!(game.is_solved());
/// assert_eq!(game.undo(1), Some(1));
/// assert!(!game.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Board,
    goal: Board,
    board: Board,
    /// The first `made` of these lead from `start` to `board`; the rest wait for a redo.
    history: Vec<Move>,
    made: usize,
    steps: usize,
    manhattan: usize,
}

/// Why moves could not be made.
///
/// ```
/// use slide::error::PlayError;
/// use slide::{Game, Goal, Path};
///
/// let mut game = Game::new("1 2 3/0 4 5".parse()?, &Goal::Last)?;
/// let error = game.play("L U".parse::<Path>()?.moves()).unwrap_err();
/// assert!(matches!(error, PlayError::Illegal { number: 2, .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// One of the moves cannot slide.
    #[error("move {number} of the path fails, as {cause}")]
    Illegal {
        /// Which move, from 1.
        number: usize,
        /// What was wrong with it.
        cause: IllegalMoveError,
    },
    /// The game would hold more than 5,000,000 moves.
    #[error("a game holds at most 5,000,000 moves")]
    TooLong,
}

impl Game {
    /// So that a game's path, at three bytes a move at most, fits one line of the protocol.
    pub(crate) const MAX_MOVES: usize = 5_000_000;

    /// A game with no moves yet. The board need not be solvable.
    pub fn new(start: Board, goal: &impl AsGoal) -> Result<Self, GoalSizeError> {
        let goal = goal.solved_at(start.size())?.into_owned();
        Ok(Self::between(start, goal))
    }

    /// A game between two boards of one size.
    pub(crate) fn between(start: Board, goal: Board) -> Self {
        Self {
            manhattan: start.manhattan(&goal),
            board: start.clone(),
            start,
            goal,
            history: Vec::new(),
            made: 0,
            steps: 0,
        }
    }

    /// The board as it is now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board before the first move.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The solved board.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The moves from the start board to this one.
    pub fn moves(&self) -> &[Move] {
        &self.history[..self.made]
    }

    /// The same moves as a path.
    pub fn path(&self) -> Path {
        self.moves().iter().copied().collect()
    }

    /// How many tiles those moves slid.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Whether the board is the goal.
    pub fn is_solved(&self) -> bool {
        self.manhattan == 0
    }

    /// Whether any moves lead to the goal.
    pub fn is_solvable(&self) -> bool {
        self.board.can_reach(&self.goal)
    }

    /// How many tiles are not in their goal cell. The blank is no tile.
    pub fn misplaced(&self) -> usize {
        self.board.misplaced(&self.goal)
    }

    /// The rows and columns between each tile and its goal cell, summed.
    pub fn manhattan(&self) -> usize {
        self.manhattan
    }

    /// Makes all of the moves or none, and returns their steps. Any move empties the redo list.
    ///
    /// ```
    /// use slide::{Game, Goal, Path};
    ///
    /// let mut game = Game::new("1 2 3/0 4 5".parse()?, &Goal::Last)?;
    /// assert_eq!(game.play("L2".parse::<Path>()?.moves())?, 2);
    /// assert!(game.is_solved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, moves: &[Move]) -> Result<usize, PlayError> {
        self.check(moves)?;
        if !moves.is_empty() {
            self.history.truncate(self.made);
            self.history.extend_from_slice(moves);
        }
        Ok(self.advance(moves.len()))
    }

    /// The same for one move that is known to be legal, at a third of the cost.
    #[inline]
    pub(crate) fn push(&mut self, mv: Move) -> Result<usize, PlayError> {
        if self.made == Self::MAX_MOVES {
            return Err(PlayError::TooLong);
        }
        self.history.truncate(self.made);
        self.history.push(mv);
        self.made += 1;
        self.steps += self.slide(mv);
        Ok(mv.steps())
    }

    /// Makes these the moves that [`Game::redo`] would make, if they can all be made.
    pub(crate) fn queue(&mut self, moves: &[Move]) -> Result<(), PlayError> {
        self.check(moves)?;
        self.history.truncate(self.made);
        self.history.extend_from_slice(moves);
        Ok(())
    }

    /// Whether [`Game::play`] would take the moves.
    pub(crate) fn check(&self, moves: &[Move]) -> Result<(), PlayError> {
        if self.made + moves.len() > Self::MAX_MOVES {
            return Err(PlayError::TooLong);
        }
        let mut blank = self.board.blank();
        for (number, &mv) in (1..).zip(moves) {
            let illegal = |cause| PlayError::Illegal { number, cause };
            self.board.check(blank, mv).map_err(illegal)?;
            for _ in 0..mv.steps() {
                blank = blank.step(mv.direction().opposite());
            }
        }
        Ok(())
    }

    /// Takes back `count` moves and returns their steps, or does nothing if there are fewer.
    ///
    /// ```
    /// use slide::{Game, Goal, Path};
    ///
    /// let mut game = Game::new("1 2 3/0 4 5".parse()?, &Goal::Last)?;
    /// game.play("L2 D".parse::<Path>()?.moves())?;
    /// assert_eq!([game.undo(3), game.undo(2), game.redo(1)], [None, Some(3), Some(2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self, count: usize) -> Option<usize> {
        let kept = self.made.checked_sub(count)?;
        let steps: usize = (kept..self.made)
            .rev()
            .map(|index| self.slide(self.history[index].opposite()))
            .sum();
        self.made = kept;
        self.steps -= steps;
        Some(steps)
    }

    /// Makes `count` undone moves again and returns their steps, or does nothing if there are
    /// fewer.
    pub fn redo(&mut self, count: usize) -> Option<usize> {
        (count <= self.undone().len()).then(|| self.advance(count))
    }

    /// The moves that [`Game::redo`] would make.
    pub fn undone(&self) -> &[Move] {
        &self.history[self.made..]
    }

    fn advance(&mut self, count: usize) -> usize {
        let steps: usize = (self.made..self.made + count)
            .map(|index| self.slide(self.history[index]))
            .sum();
        self.made += count;
        self.steps += steps;
        steps
    }

    /// Makes a move that is known to be legal, and keeps `manhattan` up to date.
    #[inline]
    fn slide(&mut self, mv: Move) -> usize {
        for _ in 0..mv.steps() {
            let tile = self.board.step(mv.direction());
            let home = self.goal.size().pos(self.goal.place(tile));
            let from = self.board.blank();
            self.manhattan += from.step(mv.direction()).distance(home);
            self.manhattan -= from.distance(home);
        }
        mv.steps()
    }
}
