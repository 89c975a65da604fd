//! Boards, paths and sizes as people write them, and the bordered picture.
//!
//! Text becomes an unchecked value first and a checked one second. What cannot be read for certain
//! is refused, never guessed.

mod board;
mod error;
mod file;
mod lines;
mod name;
pub(crate) mod path;
mod picture;
pub(crate) mod scan;
mod seconds;
pub(crate) mod words;

pub use error::{ParseBoardError, ParsePathError, ParseSizeError};
pub use file::{BoardEntry, BoardReader};
pub use lines::{Line, LineReader, LineTooLong};
pub use name::ParseNameError;
pub use path::{PathStyle, WrittenPath};
pub use seconds::parse_seconds;
