//! What the engine answers.

use std::time::Duration;

use super::{Failure, Letters, Verb, help};
use crate::notation::PathStyle;
use crate::puzzle::{Board, Direction, Game, Metric, Move, Path, Pos, Tile};
use crate::solver::{Choice, Review, Solution};

/// An `ok` reply. `protocol.md` describes the fields, which have the same names here.
///
/// ```
/// use slide::{Engine, Goal, Reply, Size};
///
/// let mut engine = Engine::new(Size::default(), 42, Goal::Last)?;
/// let reply = engine.run("move right")?;
/// assert!(matches!(reply, Some(Reply::Moved { moved: 1, solved: false, .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are those of the protocol")]
pub enum Reply {
    /// To `new`.
    #[non_exhaustive]
    Dealt { seed: u64, board: Board },
    /// To `shuffle`, `reset` and `restart`.
    #[non_exhaustive]
    Started { board: Board },
    /// To `load`.
    #[non_exhaustive]
    Loaded { solvable: bool, board: Board },
    /// To `move`, `click`, `apply`, `undo` and `redo`.
    #[non_exhaustive]
    Moved {
        moved: usize,
        blank: Pos,
        moves: usize,
        steps: usize,
        solved: bool,
        /// If this very command solved the board, the time since the solve before.
        won_after: Option<Duration>,
        /// Only from an engine that was asked for boards.
        board: Option<Box<Board>>,
    },
    /// To `show`.
    #[non_exhaustive]
    Picture { board: Board },
    /// To `solved?`.
    #[non_exhaustive]
    Solved { solved: bool },
    /// To `state`.
    #[non_exhaustive]
    State {
        moves: usize,
        steps: usize,
        solvable: bool,
        manhattan: usize,
        misplaced: usize,
        board: Board,
        goal: Board,
    },
    /// To `history`.
    #[non_exhaustive]
    History {
        start: Board,
        goal: Board,
        path: Path,
        redo: Path,
    },
    /// To an `expect` that holds.
    AsExpected,
    /// To `solve`, and with its board in a batch.
    #[non_exhaustive]
    Solution {
        optimal: bool,
        bound: usize,
        /// In the blank's letters if those were asked for.
        path: Path,
        board: Option<Board>,
        /// The path as tiles or cells, if one of those styles was asked for.
        named: Option<String>,
        /// The boards of `solve show`.
        pictures: Option<String>,
        /// What `optimal` and `bound` are about.
        metric: Metric,
    },
    /// To `solve apply`.
    #[non_exhaustive]
    Applied {
        solution: Box<Reply>,
        blank: Pos,
        won_after: Option<Duration>,
    },
    /// To `solve all`.
    #[non_exhaustive]
    AllPaths {
        solution: Box<Reply>,
        count: u64,
        complete: bool,
        paths: Vec<Path>,
    },
    /// To `hint all`. The choices are the tiles' motion, whatever the style.
    #[non_exhaustive]
    Choices {
        hint: Box<Reply>,
        choices: Vec<Choice>,
        style: PathStyle,
    },
    /// To `review`.
    #[non_exhaustive]
    Reviewed {
        review: Box<Review>,
        /// Why the illegal move cannot be made.
        cause: Option<String>,
        /// The best path in the style that was asked for.
        path: String,
    },
    /// To `hint`.
    #[non_exhaustive]
    Hint {
        cell: Pos,
        dir: Direction,
        tile: Tile,
        steps: usize,
        optimal: bool,
        moves: usize,
        /// What `optimal` is about.
        metric: Metric,
        /// The move that starts from the cell. In steps it is of one tile.
        push: Move,
    },
    /// To `time`.
    #[non_exhaustive]
    Time {
        game: Duration,
        since_solve: Duration,
    },
    /// To `help`.
    #[non_exhaustive]
    Help { topic: Option<Verb> },
    /// To `version`.
    Version,
    /// To `quit`.
    Goodbye,
    /// To `stop`.
    Stopped,
    /// To `try`.
    #[non_exhaustive]
    Tried {
        outcome: Box<Result<Reply, Failure>>,
    },
}

impl Reply {
    /// The reply to `solve`. `slide solve` gives the board too, as a last field.
    pub fn solution(solution: Solution, letters: Letters, board: Option<Board>) -> Self {
        Self::Solution {
            optimal: solution.is_optimal(),
            bound: solution.bound,
            path: PathStyle::from(letters).turn(solution.path),
            board,
            named: None,
            pictures: None,
            metric: solution.metric,
        }
    }

    pub(super) fn state(game: &Game) -> Self {
        Self::State {
            moves: game.moves().len(),
            steps: game.steps(),
            solvable: game.is_solvable(),
            manhattan: game.manhattan(),
            misplaced: game.misplaced(),
            board: game.board().clone(),
            goal: game.goal().clone(),
        }
    }

    /// The reply itself, or that of the command that a `try` carried out.
    #[inline]
    pub fn untried(&self) -> &Self {
        match self {
            Self::Tried { outcome } => (**outcome).as_ref().unwrap_or(self),
            _ => self,
        }
    }

    /// If its command solved the board, the time since the solve before.
    #[inline]
    pub fn won_after(&self) -> Option<Duration> {
        match self.untried() {
            Self::Moved { won_after, .. } | Self::Applied { won_after, .. } => *won_after,
            _ => None,
        }
    }

    /// The lines that come before `ok`: the pictures of `show` and `solve show`, or the text of `help`.
    #[inline(always)]
    pub fn text(&self) -> Option<String> {
        match self.untried() {
            Self::Picture { board } => Some(board.picture()),
            Self::Solution { pictures, .. } => pictures.clone(),
            Self::Applied { solution, .. } => match &**solution {
                Self::Solution { pictures, .. } => pictures.clone(),
                _ => None,
            },
            Self::Help { topic } => Some(help::text(*topic)),
            _ => None,
        }
    }
}
