//! The one list of each reply's fields, which serves every format.

use super::Reply;
use super::value::Value;
use crate::puzzle::{Direction, Path};
use crate::solver::Choice;

/// The version of the protocol, which `version` reports.
const PROTOCOL: u64 = 1;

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
                board,
                named,
                pictures: _,
                metric: _,
            } => {
                field("steps", count(&path.steps()))?;
                field("moves", count(&path.moves().len()))?;
                field("optimal", Bool(*optimal))?;
                field("bound", count(bound))?;
                field("path", named.as_deref().map_or(Value::Path(path), Word))?;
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
                metric: _,
                push: _,
            } => {
                field("row", count(&cell.row))?;
                field("col", count(&cell.col))?;
                field("dir", Word(dir.word()))?;
                field("tile", Number((*tile).into()))?;
                field("steps", count(steps))?;
                field("optimal", Bool(*optimal))?;
                field("moves", count(moves))
            }
            Self::Applied {
                solution, blank, ..
            } => {
                solution.visit_within(&mut field)?;
                field("blank", Cell(*blank))?;
                field("solved", Bool(true))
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
                hint.visit_within(&mut field)?;
                field("options", Paths(&options))?;
                field("distances", Numbers(&distances))?;
                field("best", Paths(&best.map(path).collect::<Vec<_>>()))?;
                field("exact", Bool(choices.iter().all(|it| it.exact)))
            }
            Self::Reviewed { review, path, .. } => {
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
                field("path", Word(path))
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
    #[inline(never)]
    fn visit_within<E>(
        &self,
        field: &mut dyn FnMut(&'static str, Value) -> Result<(), E>,
    ) -> Result<(), E> {
        self.visit(field)
    }
}
