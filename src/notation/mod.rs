//! One board, path or size, to and from text. Files of many are in [`records`](crate::records).
//!
//! Text becomes an unchecked value first and a checked one second. What could mean two things is
//! refused.

mod answer;
mod board;
pub(crate) mod escape;
mod lines;
pub(crate) mod message;
pub(crate) mod path;
pub(crate) mod scan;
mod target;
pub(crate) mod words;

pub(crate) use lines::{BYTE_ORDER_MARK, Decoder, LONGEST_LINE};
pub use lines::{Encoding, Line, LineReader, LineTooLong};
pub use path::{ParsePathError, PathStyle, WrittenPath};
pub use scan::ParseBoardError;
pub use words::{ParseNameError, ParseSizeError, parse_seconds};
