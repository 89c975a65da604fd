//! A sliding-tile puzzle engine. One command a line goes in, and one reply comes out:
//!
//! ```
//! let mut engine = slide::Engine::default();
//! engine.run("load 1 2 3/4 0 5")?;
//! let reply = engine.run("move 5 left")?;
//! assert_eq!(reply.to_string(), "ok moved=1 blank=2,3 moves=1 steps=1 solved=true");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Its rules, notation and solver can be used without it:
//!
//! ```
//! let board = "8 6 7/2 5 4/3 0 1".parse()?;
//! let solution = slide::solve(&board)?;
//! assert_eq!(solution.path.steps(), 31);
//! assert!(solution.is_optimal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A whole game, from a seeded scramble to the win:
//!
//! ```
//! use slide::{Game, Goal, Scrambler, Size};
//!
//! let goal = Goal::Last.board(Size::new(3, 3)?)?;
//! let mut game = Game::new(Scrambler::new(42).deal(&goal), &Goal::Last)?;
//! println!("{}", game.board().picture());
//!
//! let solution = slide::solve(game.board())?;
//! game.play(solution.path.moves())?;
//! assert!(game.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Play | [`Game`], on a [`Board`] from a [`Scrambler`] or from [`str::parse`] |
//! | Solve many boards, or choose the goal, [`Metric`] and [`Effort`] | [`Solver`] |
//! | Judge a path, or weigh each move | [`Solver::review`], [`Solver::choices`], [`Solver::all_paths`] |
//! | Read a file of boards | [`BoardReader`], or [`RecordReader`] for options and paths |
//! | Mark a file of answers | [`Solver::mark`] |
//! | Deal a data set | [`Dealer`] |
//! | Draw a board | The module `picture`, with the feature of that name |
//! | Speak the protocol of the `slide` command | [`Engine`] and [`Format`] |
//!
//! A [`Direction`] says where the tiles go, not the blank. With `default-features = false` the
//! library builds no terminal crate. The feature `serde` gives boards, paths, games and solutions
//! `Serialize` and `Deserialize`, in the shapes of the protocol's JSON.

#![deny(missing_debug_implementations)]

mod notation;
#[cfg(feature = "picture")]
pub mod picture;
pub mod protocol;
mod puzzle;
pub mod records;
#[cfg(feature = "serde")]
mod serial;
pub mod solver;

pub use protocol::{Engine, Format};
pub use puzzle::{
    AsGoal, Board, Direction, Game, Goal, Metric, Move, Path, Pos, Scrambler, Size, Tile,
};
pub use records::{BoardReader, RecordReader};
pub use solver::{Dealer, Effort, Progress, Review, Search, Solution, Solver, Watcher, solve};

/// Why a board, a size or a path could not be read, made or played.
pub mod error {
    pub use crate::notation::{ParseBoardError, ParseNameError, ParsePathError, ParseSizeError};
    pub use crate::puzzle::{BoardError, GoalSizeError, IllegalMoveError, PlayError, SizeError};
}
