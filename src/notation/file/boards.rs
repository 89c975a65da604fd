//! The boards of a file, without the rest of their records.

use std::fmt;
use std::io::{self, Read};

use super::{RecordOptions, RecordReader};
use crate::notation::ParseBoardError;
use crate::puzzle::{Board, Size};

/// Reads any number of boards in constant memory: those of the records that a [`RecordReader`]
/// finds.
///
/// A bad board is one bad entry, and reading goes on. An I/O error ends it.
///
/// ```
/// use slide::BoardReader;
///
/// let file = "Easy ones\n1: 1 2 3 4 5 6 7 0 8\n2: 1 2 3 4 5 6 7 7 0\n";
/// let entries = BoardReader::new(file.as_bytes(), None)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(entries[0].board, "1 2 3/4 5 6/7 0 8".parse());
/// assert_eq!((entries[1].line, entries[1].board.is_err()), (3, true));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct BoardReader<R>(RecordReader<R>);

/// One board of a file, or what was wrong with it.
///
/// ```
/// let entry = slide::BoardReader::new(&b"# easy\n1 2/0 3"[..], None)?.next().unwrap()?;
/// assert_eq!((entry.line, entry.board), (2, "1 2/0 3".parse()));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardEntry {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The board.
    pub board: Result<Board, ParseBoardError>,
}

impl<R: Read> BoardReader<R> {
    /// Starts to read. With a `size`, flat lists take that shape, and other sizes are refused.
    pub fn new(input: R, size: Option<Size>) -> io::Result<Self> {
        let options = RecordOptions {
            size,
            ..RecordOptions::default()
        };
        RecordReader::new(input, options).map(Self)
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = io::Result<BoardEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|record| BoardEntry {
            line: record.line,
            board: record.board,
        }))
    }
}

impl<R> fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader").finish_non_exhaustive()
    }
}
