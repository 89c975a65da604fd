//! The one list of each reply's fields, which serves every format.

use std::time::Duration;

use super::{Reply, Verb};
use crate::puzzle::{Board, Direction, Path, Pos, Size};

/// The version of the protocol, which `version` reports.
const PROTOCOL: u64 = 1;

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
    Numbers(&'a [usize]),
    /// One command's name, or all of them.
    Commands(Option<Verb>),
}

impl Reply {
    /// Shows `field` each key and value, in the protocol's order.
    pub(super) fn visit<E>(
        &self,
        mut field: impl FnMut(&'static str, Value) -> Result<(), E>,
    ) -> Result<(), E> {
        use Value::{Bool, Cell, Commands, Number, Numbers, Seconds, Word};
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
                moves,
            } => {
                field("row", count(&cell.row))?;
                field("col", count(&cell.col))?;
                field("dir", Word(dir.word()))?;
                field("tile", Number((*tile).into()))?;
                field("steps", count(steps))?;
                field("optimal", Bool(*optimal))?;
                field("moves", count(moves))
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
                Err(failure) => field("err", Word(&failure.code.to_string())),
            },
            Self::Picture { .. } | Self::AsExpected | Self::Goodbye | Self::Stopped => Ok(()),
        }
    }

    /// The same for a reply inside another. The pointer keeps the compiler from inlining for ever.
    fn visit_within<E>(
        &self,
        field: &mut dyn FnMut(&'static str, Value) -> Result<(), E>,
    ) -> Result<(), E> {
        self.visit(field)
    }
}
