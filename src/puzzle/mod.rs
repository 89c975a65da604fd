//! The rules. Nothing here does I/O, reads a clock or starts a thread.

mod board;
mod direction;
mod game;
mod goal;
mod path;
mod scramble;
mod size;
mod target;

pub use board::{Board, BoardError, Tile};
pub use direction::Direction;
pub use game::{Game, PlayError};
pub use goal::{AsGoal, Goal, GoalSizeError};
pub use path::{IllegalMoveError, Metric, Move, Path};
pub use scramble::Scrambler;
pub use size::{Pos, Size, SizeError};
pub use target::{Destination, GoalSet, Target, TargetError};
