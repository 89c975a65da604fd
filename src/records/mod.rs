//! Files of records: boards, each with its id, goal and path if it has them.
//!
//! ```text
//! detect → table | json | replies | text → named cells → record
//! ```
//!
//! The head of a file fixes its layout. A reader of that kind only splits it into named cells, and
//! one function makes a record of those and the options. What fits two readings is an error.

mod cells;
mod detect;
mod document;
mod entries;
mod error;
mod foreign;
mod frame;
mod grid;
mod input;
mod json;
mod lines;
mod names;
mod object;
mod options;
mod reader;
mod record;
mod replies;
mod table;
mod text;

pub use self::error::RecordError;
pub use self::options::{Column, Field, RecordOptions};
pub use self::reader::{BoardReader, RecordReader};
pub use self::record::Record;
pub use crate::notation::Encoding;
