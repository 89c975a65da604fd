//! A sliding-tile puzzle engine: the rules, the notation, a solver and the line protocol.
//!
//! A whole game, with no process:
//!
//! ```
//! use slide::{Effort, Game, Goal, Scrambler, Size, Solver};
//!
//! let goal = Goal::Last.board(Size::new(3, 3)?)?;
//! let mut game = Game::new(Scrambler::new(42).deal(&goal), &Goal::Last)?;
//! println!("{}", game.board().picture());
//!
//! let solution = Solver::new().solve(game.board(), game.goal(), Effort::Optimal.into(), &())?;
//! game.play(solution.path.moves())?;
//! assert!(game.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Play | [`Game`], on a [`Board`] from a [`Scrambler`] or from [`str::parse`] |
//! | Solve | [`Solver`] |
//! | Judge a path, or weigh each move | [`Solver::review`], [`Solver::choices`], [`Solver::all_paths`] |
//! | Read a file of boards | [`BoardReader`], or [`RecordReader`] for their ids, goals and paths too |
//! | Deal a data set | [`Dealer`] |
//! | Speak the protocol of the `slide` command | [`Engine`] and [`Format`] |
//!
//! A [`Direction`] says where the tiles go, not the blank. With `default-features = false` the
//! library builds no terminal crate. The feature `serde` gives boards, paths, games and solutions
//! `Serialize` and `Deserialize`, in the shapes of the protocol's JSON.

#![deny(missing_debug_implementations)]

mod notation;
pub mod protocol;
mod puzzle;
pub mod records;
#[cfg(feature = "serde")]
mod serial;
mod solver;

pub use notation::{ParseBoardError, ParseSizeError, PathStyle};
pub use protocol::{
    Code, Command, CommandError, Deal, Engine, Expectations, Format, GameSetup, Question, Reply,
    TileRef, Topic, Verb, WrittenMove,
};
pub use puzzle::{
    AsGoal, Board, BoardError, Direction, Game, Goal, GoalSizeError, IllegalMoveError, Metric,
    Move, Path, PlayError, Pos, Scrambler, Size, SizeError, Tile,
};
pub use records::{BoardReader, Record, RecordOptions, RecordReader};
pub use solver::{
    AllPaths, Choice, Dealer, Dealt, DepthError, Effort, Mistake, Progress, Review, Search,
    Solution, Solver, TableCache, TableError, TableInfo, TableKind, Unsolvable, Watcher, solve,
};
