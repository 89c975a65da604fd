//! Boards, paths and sizes as people write them, and the bordered picture.
//!
//! Text becomes an unchecked value first and a checked one second. What cannot be read for certain
//! is refused, never guessed.

mod board;
mod encoding;
mod error;
pub(crate) mod escape;
mod file;
mod lines;
pub(crate) mod message;
mod name;
mod numpy;
pub(crate) mod path;
mod picture;
pub(crate) mod scan;
mod seconds;
mod size;
mod tiles;
pub(crate) mod words;

pub use encoding::TextFile;
pub(crate) use error::Refusal;
pub use error::{ParseBoardError, RecordError};
pub use file::{BoardEntry, BoardReader, Column, Record, RecordOptions, RecordReader};
pub use lines::{Line, LineReader, LineTooLong};
pub use name::ParseNameError;
pub use path::{ParsePathError, PathStyle, WrittenPath};
pub use seconds::parse_seconds;
pub use size::ParseSizeError;
