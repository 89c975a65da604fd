//! What the engine answers, and the one list of each answer's fields.

use std::time::Duration;

use super::{Letters, Verb, help};
use crate::puzzle::{Board, Direction, Game, Path, Pos, Size, Tile};
use crate::solver::Solution;

/// The version of the protocol, which `version` reports.
const PROTOCOL: u64 = 1;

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
    },
    /// To an `expect` that holds.
    AsExpected,
    /// To `solve`, and with its board in a batch.
    #[non_exhaustive]
    Solution {
        optimal: bool,
        bound: usize,
        path: Path,
        board: Option<Board>,
    },
    /// To `hint`.
    #[non_exhaustive]
    Hint {
        cell: Pos,
        dir: Direction,
        tile: Tile,
        steps: usize,
        optimal: bool,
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
}

/// The value of one field, which each format writes in its own way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Value<'a> {
    Number(u64),
    Bool(bool),
    Seconds(Duration),
    /// Text that needs no escaping.
    Word(&'a str),
    Size(Size),
    Cell(Pos),
    Board(&'a Board),
    Path(&'a Path),
    /// One command's name, or all of them.
    Commands(Option<Verb>),
}

impl Reply {
    /// The reply to `solve`. `slide solve` gives the board too, as a last field.
    pub fn solution(solution: Solution, letters: Letters, board: Option<Board>) -> Self {
        Self::Solution {
            optimal: solution.is_optimal(),
            bound: solution.bound,
            path: letters.translate(solution.path),
            board,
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

    /// The lines that come before `ok`: the picture of `show`, or the text of `help`.
    #[inline]
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Picture { board } => Some(board.picture()),
            Self::Help { topic } => Some(help::text(*topic)),
            _ => None,
        }
    }

    /// Shows `field` each key and value, in the protocol's order.
    pub(super) fn visit<E>(
        &self,
        mut field: impl FnMut(&'static str, Value) -> Result<(), E>,
    ) -> Result<(), E> {
        use Value::{Bool, Cell, Commands, Number, Seconds, Word};
        let count = |n: &usize| Number(*n as u64);
        match self {
            Self::Dealt { seed, board } => {
                field("size", Value::Size(board.size()))?;
                field("seed", Number(*seed))?;
                field("board", Value::Board(board))
            }
            Self::Started { board } => field("board", Value::Board(board)),
            Self::Loaded { solvable, board } => {
                field("size", Value::Size(board.size()))?;
                field("solvable", Bool(*solvable))?;
                field("board", Value::Board(board))
            }
            Self::Moved {
                moved,
                blank,
                moves,
                steps,
                solved,
                won_after: _,
            } => {
                field("moved", count(moved))?;
                field("blank", Cell(*blank))?;
                field("moves", count(moves))?;
                field("steps", count(steps))?;
                field("solved", Bool(*solved))
            }
            Self::Solved { solved } => field("solved", Bool(*solved)),
            Self::State {
                moves,
                steps,
                solvable,
                manhattan,
                misplaced,
                board,
                goal,
            } => {
                let legal: String = board.legal().map(Direction::letter).collect();
                field("size", Value::Size(board.size()))?;
                field("blank", Cell(board.blank()))?;
                field("moves", count(moves))?;
                field("steps", count(steps))?;
                field("solved", Bool(board == goal))?;
                field("solvable", Bool(*solvable))?;
                field("legal", Word(&legal))?;
                field("manhattan", count(manhattan))?;
                field("misplaced", count(misplaced))?;
                field("board", Value::Board(board))?;
                field("goal", Value::Board(goal))
            }
            Self::History { start, goal, path } => {
                field("start", Value::Board(start))?;
                field("goal", Value::Board(goal))?;
                field("path", Value::Path(path))
            }
            Self::Solution {
                optimal,
                bound,
                path,
                board,
            } => {
                field("steps", count(&path.steps()))?;
                field("moves", count(&path.moves().len()))?;
                field("optimal", Bool(*optimal))?;
                field("bound", count(bound))?;
                field("path", Value::Path(path))?;
                board
                    .iter()
                    .try_for_each(|board| field("board", Value::Board(board)))
            }
            Self::Hint {
                cell,
                dir,
                tile,
                steps,
                optimal,
            } => {
                field("row", count(&cell.row))?;
                field("col", count(&cell.col))?;
                field("dir", Word(dir.word()))?;
                field("tile", Number((*tile).into()))?;
                field("steps", count(steps))?;
                field("optimal", Bool(*optimal))
            }
            Self::Time { game, since_solve } => {
                field("game", Seconds(*game))?;
                field("since_solve", Seconds(*since_solve))
            }
            Self::Help { topic } => field("commands", Commands(*topic)),
            Self::Version => {
                field("name", Word(env!("CARGO_PKG_NAME")))?;
                field("version", Word(env!("CARGO_PKG_VERSION")))?;
                field("protocol", Number(PROTOCOL))
            }
            Self::Picture { .. } | Self::AsExpected | Self::Goodbye => Ok(()),
        }
    }
}
