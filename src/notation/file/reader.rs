//! The records of a file of any kind.

use std::fmt;
use std::io::{self, Read};

use super::bytes::ByteQueue;
use super::kind::{self, KindReader};
use super::pairs::Pairs;
use super::{Record, RecordOptions};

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
