//! A stream of records from a file. `docs/board-files.md` describes the forms.
//!
//! The first lines decide, once, what [`kind`] of file it is. One reader for that kind alone then
//! reads it: [`json`], [`table`], [`replies`], or [`plain`] for grids and lines. The first three
//! only split a record into named cells, and leave their meaning to [`columns`].

mod boards;
mod bytes;
mod columns;
mod foreign;
mod json;
mod keyed;
mod kind;
mod options;
mod pairs;
mod plain;
mod queue;
mod reader;
mod record;
mod replies;
mod table;

pub use self::boards::{BoardEntry, BoardReader};
pub use self::options::{Column, RecordOptions};
pub use self::reader::RecordReader;
pub use self::record::Record;
use super::Refusal;
