//! The rules. Nothing here does I/O, reads a clock or starts a thread.

mod board;
mod direction;
mod game;
mod goal;
mod metric;
mod path;
mod scramble;
mod size;
mod tile;

pub use board::Board;
pub use direction::Direction;
pub use game::{Game, PlayError};
pub use goal::{AsGoal, Goal, GoalSizeError};
pub use metric::Metric;
pub use path::{IllegalMove, Move, Path};
pub use scramble::Scrambler;
pub use size::{Pos, Size, SizeError};
pub use tile::{BoardError, Tile};
