//! What the engine answers, and the one list of each reply's fields, which serves every format.

use std::time::Duration;

use super::error::CommandError;
use super::help;
use super::verb::Verb;
use crate::notation::PathStyle;
use crate::puzzle::{Board, Direction, Game, Metric, Move, Path, Pos, Size, Tile};
use crate::solver::{Choice, Review, Stage};

/// The version of the protocol, which `version` reports.
const PROTOCOL: u64 = 1;

/// An `ok` reply. `protocol.md` describes the fields, which have the same names here.
///
/// ```
/// use slide::protocol::Reply;
/// use slide::Engine;
///
/// let mut engine = Engine::default();
/// engine.run("reset")?;
/// let reply = engine.run("move right")?;
/// assert!(matches!(reply, Reply::Moved { moved: 1, solved: false, .. }));
/// assert_eq!(reply.to_string(), "ok moved=1 blank=4,3 moves=1 steps=1 solved=false");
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
    /// To `solve`.
    #[non_exhaustive]
    Solution {
        optimal: bool,
        bound: usize,
        /// In the blank's letters if those were asked for.
        path: Path,
        /// The path as tiles or cells, if one of those styles was asked for.
        named: Option<String>,
        /// The boards of `solve show`.
        pictures: Option<String>,
        /// What `optimal` and `bound` are about.
        metric: Metric,
        /// There are none unless a method was asked for.
        stages: Vec<Stage>,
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
        /// The other way round to read the path, if it would be correct only that way.
        fits: Option<PathStyle>,
        /// The way that it was read, under [`PathStyle::Either`].
        by: Option<PathStyle>,
        /// Those that the path begins. There are none unless a method was asked for.
        stages: Vec<Stage>,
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
        placing: Vec<Tile>,
        /// All the tiles of the board's stage. There are none unless a method was asked for.
        stage: Vec<Tile>,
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
    /// To an empty line or a comment. It is written as nothing at all.
    Empty,
    /// To `try`.
    #[non_exhaustive]
    Tried {
        outcome: Box<Result<Reply, CommandError>>,
    },
}

impl Reply {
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

/// The value of a field.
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
    Numbers(&'a [usize]),
    Paths(&'a [Path]),
    /// One command's name, or all of them.
    Commands(Option<Verb>),
}

/// A field that has a number for each stage.
type StageList = (&'static str, fn(&Stage) -> usize);

const BOUNDS: StageList = ("bounds", |stage| stage.bound);

/// Shows `field` the lists, if there are any stages.
fn visit_stages<E>(
    stages: &[Stage],
    lists: &[StageList],
    field: &mut dyn FnMut(&'static str, Value) -> Result<(), E>,
) -> Result<(), E> {
    for &(key, number) in lists.iter().filter(|_| !stages.is_empty()) {
        field(
            key,
            Value::Numbers(&Vec::from_iter(stages.iter().map(number))),
        )?;
    }
    Ok(())
}

/// Whether a field of a reply within another comes after that other's own.
fn is_late(key: &str) -> bool {
    matches!(key, "stages" | "bounds" | "placing")
}

impl Reply {
    /// Shows `field` each key and value, in the protocol's order.
    #[inline(always)]
    pub(super) fn visit<E>(
        &self,
        mut field: impl FnMut(&'static str, Value) -> Result<(), E>,
    ) -> Result<(), E> {
        use Value::{Bool, Cell, Commands, Number, Numbers, Paths, Seconds, Word};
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
                board,
            } => {
                field("moved", count(moved))?;
                field("blank", Cell(*blank))?;
                field("moves", count(moves))?;
                field("steps", count(steps))?;
                field("solved", Bool(*solved))?;
                board
                    .iter()
                    .try_for_each(|board| field("board", Value::Board(board)))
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
                field("goal", Value::Board(goal))?;
                let movable: Vec<_> = board.movable().map(usize::from).collect();
                field("movable", Numbers(&movable))
            }
            Self::History {
                start,
                goal,
                path,
                redo,
            } => {
                field("start", Value::Board(start))?;
                field("goal", Value::Board(goal))?;
                field("path", Value::Path(path))?;
                field("redo", Value::Path(redo))
            }
            Self::Solution {
                optimal,
                bound,
                path,
                named,
                pictures: _,
                metric: _,
                stages,
            } => {
                field("steps", count(&path.steps()))?;
                field("moves", count(&path.moves().len()))?;
                field("optimal", Bool(*optimal))?;
                field("bound", count(bound))?;
                field("path", named.as_deref().map_or(Value::Path(path), Word))?;
                visit_stages(stages, &[("stages", |it| it.length), BOUNDS], &mut field)
            }
            Self::Hint {
                cell,
                dir,
                tile,
                steps,
                optimal,
                moves,
                metric: _,
                push: _,
                placing,
                stage,
            } => {
                field("row", count(&cell.row))?;
                field("col", count(&cell.col))?;
                field("dir", Word(dir.word()))?;
                field("tile", Number((*tile).into()))?;
                field("steps", count(steps))?;
                field("optimal", Bool(*optimal))?;
                field("moves", count(moves))?;
                let numbers = |tiles: &[Tile]| Vec::from_iter(tiles.iter().map(|&it| it.into()));
                field("placing", Numbers(&numbers(placing)))?;
                match stage.is_empty() {
                    true => Ok(()),
                    false => field("stage", Numbers(&numbers(stage))),
                }
            }
            Self::Applied {
                solution, blank, ..
            } => {
                solution.visit_within(&mut |key, it| {
                    if is_late(key) { Ok(()) } else { field(key, it) }
                })?;
                field("blank", Cell(*blank))?;
                field("solved", Bool(true))?;
                solution
                    .visit_within(&mut |key, it| if is_late(key) { field(key, it) } else { Ok(()) })
            }
            Self::AllPaths {
                solution,
                count,
                complete,
                paths,
            } => {
                solution.visit_within(&mut field)?;
                field("count", Number(*count))?;
                field("complete", Bool(*complete))?;
                field("paths", Paths(paths))
            }
            Self::Choices {
                hint,
                choices,
                style,
            } => {
                let distances: Vec<_> = choices.iter().map(|it| it.distance).collect();
                let least = distances.iter().min();
                let path = |choice: &Choice| style.turn(Path::from_iter([choice.push]));
                let options: Vec<_> = choices.iter().map(path).collect();
                let best = choices.iter().filter(|it| Some(&it.distance) == least);
                hint.visit_within(&mut |key, it| {
                    if is_late(key) { Ok(()) } else { field(key, it) }
                })?;
                field("options", Paths(&options))?;
                field("distances", Numbers(&distances))?;
                field("best", Paths(&best.map(path).collect::<Vec<_>>()))?;
                field("exact", Bool(choices.iter().all(|it| it.exact)))?;
                hint.visit_within(&mut |key, it| if is_late(key) { field(key, it) } else { Ok(()) })
            }
            Self::Reviewed {
                review,
                path,
                fits,
                by,
                stages,
                ..
            } => {
                let mistakes: Vec<_> = review.mistakes.iter().map(|it| it.number).collect();
                field("steps", count(&review.steps))?;
                field("moves", count(&review.moves))?;
                field("illegal", count(&review.illegal.unwrap_or(0)))?;
                field("solved", Bool(review.solved))?;
                field("distance", count(&review.distance))?;
                field("left", count(&review.left))?;
                field("wasted", count(&review.wasted()))?;
                field("mistakes", Numbers(&mistakes))?;
                field("exact", Bool(review.exact))?;
                field("path", Word(path))?;
                field("correct", Bool(review.is_correct()))?;
                field("fits", Word(fits.map_or("", PathStyle::word)))?;
                by.iter().try_for_each(|by| field("by", Word(by.word())))?;
                let lists: [StageList; _] =
                    [("splits", |it| it.length), ("pars", |it| it.par), BOUNDS];
                visit_stages(stages, &lists, &mut field)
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
            Self::Tried { outcome } => match &**outcome {
                Ok(reply) => {
                    reply.visit_within(&mut field)?;
                    field("err", Word(""))
                }
                Err(error) => field("err", Word(&error.code.to_string())),
            },
            Self::Picture { .. } | Self::AsExpected | Self::Goodbye | Self::Stopped => Ok(()),
            Self::Empty => Ok(()),
        }
    }

    /// The same for a reply inside another. The pointer keeps the compiler from inlining without end.
    #[inline(never)]
    fn visit_within<E>(
        &self,
        field: &mut dyn FnMut(&'static str, Value) -> Result<(), E>,
    ) -> Result<(), E> {
        self.visit(field)
    }
}
