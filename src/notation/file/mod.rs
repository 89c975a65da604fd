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
mod kind;
mod options;
mod pairs;
mod plain;
mod queue;
mod record;
mod replies;
mod table;

use std::fmt;
use std::io::{self, Read};

pub use self::boards::{BoardEntry, BoardReader};
use self::bytes::ByteQueue;
use self::kind::KindReader;
pub use self::options::{Column, RecordOptions};
use self::pairs::Pairs;
pub use self::record::Record;
use super::Refusal;

/// Reads any number of records in constant memory: from JSON, CSV and other tables, the replies of
/// `slide`, or boards that are one a line or grids.
///
/// A bad record is one bad entry, and reading goes on. An I/O error ends it.
///
/// ```
/// use slide::{Goal, RecordOptions, RecordReader};
///
/// let file = "id,state,goal\nwarm up,\"[1, 0, 2, 3]\",first\n";
/// let record = RecordReader::new(file.as_bytes(), RecordOptions::default())?.next().unwrap()?;
/// assert_eq!(record.board, "1 0/2 3".parse());
/// assert_eq!((record.id.as_deref(), record.goal), (Some("warm up"), Some(Goal::First)));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct RecordReader<R> {
    /// The input, until its first record is wanted.
    unread: Option<ByteQueue<R>>,
    reader: KindReader<R>,
    pairs: Pairs,
    options: RecordOptions,
}

impl<R: Read> RecordReader<R> {
    /// Starts to read. It waits for the first byte, which tells the encoding.
    pub fn new(input: R, options: RecordOptions) -> io::Result<Self> {
        Ok(Self {
            unread: Some(ByteQueue::new(input)?),
            reader: KindReader::Spent(None),
            pairs: Pairs::new(options.pairs),
            options,
        })
    }

    fn read(&mut self) -> io::Result<Option<Record>> {
        if let Some(input) = self.unread.take() {
            self.reader = kind::decide(input, &self.options)?;
        }
        self.pairs.next(|| self.reader.next(&self.options))
    }
}

impl<R: Read> Iterator for RecordReader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.read();
        if !matches!(record, Ok(Some(_))) {
            self.reader = KindReader::Spent(None);
        }
        record.transpose()
    }
}

impl<R> fmt::Debug for RecordReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("RecordReader"))
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
