//! A sliding-tile puzzle engine.

mod puzzle;
mod solver;

pub use puzzle::{
    Board, BoardError, Direction, Game, Goal, GoalSizeError, IllegalMove, Move, Path, PlayError,
    Pos, Scrambler, Size, SizeError, Tile,
};
pub use solver::{
    DepthError, Effort, Progress, Search, Solution, Solver, TableCache, TableError, TableInfo,
    Unsolvable, Watcher,
};
