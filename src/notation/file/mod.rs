//! A stream of boards from a file.

mod heading;
mod layout;
mod source;

use std::io::{self, Read};

use self::heading::Heading;
use self::layout::{Layout, Outcome};
use self::source::{Record, Source};
use super::ParseBoardError;
use crate::puzzle::{Board, Size};

/// Reads any number of boards in constant memory: one a line (after an id or not) or as grids,
/// among comments, a title, borders and a first line that gives their size or number.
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
pub struct BoardReader<R> {
    source: Source<R>,
    /// The size that every board must have.
    size: Option<Size>,
    /// The line and number of a heading that gives no size, so far as is known.
    promise: Option<(u64, usize)>,
    /// The layout and size of the first good board.
    first: Option<(Layout, Size)>,
    entries: u64,
    /// The last line that said anything.
    line: u64,
    ended: bool,
}

/// One board of a file, or what was wrong with it.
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
        Ok(Self {
            source: Source::new(input)?,
            size,
            promise: None,
            first: None,
            entries: 0,
            line: 0,
            ended: false,
        })
    }

    fn read(&mut self) -> io::Result<Option<BoardEntry>> {
        while let Some(record) = self.source.next()? {
            let line = record.line;
            self.line = line;
            let at_start = self.entries == 0;
            if at_start
                && self.promise.is_none()
                && let Some(heading) = heading::detect(&record, &mut self.source)?
            {
                if let Err(fault) = self.follow(heading, line) {
                    self.ended = true;
                    return Ok(Some(BoardEntry {
                        line,
                        board: Err(fault),
                    }));
                }
            } else if !(record.is_title()
                && (at_start || matches!(self.first, Some((Layout::Grids, _)))))
            {
                let board = self.board(record)?;
                self.entries += 1;
                // A lone board that does not fit its heading is refused, not served and then disowned.
                if at_start && self.broken_promise().is_some() && self.source.peek(0)?.is_none() {
                    break;
                }
                return Ok(Some(BoardEntry { line, board }));
            }
        }
        self.ended = true;
        Ok(self.last_word())
    }

    fn follow(&mut self, heading: Heading, line: u64) -> Result<(), ParseBoardError> {
        match (heading, self.size) {
            (Heading::SizeOrCount(number), _) => self.promise = Some((line, number)),
            (Heading::Size(Ok(found)), Some(stated)) if found != stated => {
                return Err(ParseBoardError::WrongSize { stated, found });
            }
            (Heading::Size(size), _) => self.size = Some(size?),
        }
        Ok(())
    }

    fn board(&mut self, record: Record) -> io::Result<Outcome> {
        let layout = match self.first {
            Some((layout, _)) => layout,
            None => layout::detect(&record, &mut self.source, self.size)?,
        };
        let is_unsure = self.first.is_none() && self.size.is_none();
        let scan = match layout {
            Layout::Lines => record.scan,
            Layout::Numbered if is_unsure && layout::id_could_be_a_tile(&record) => {
                return Ok(Err(ParseBoardError::IdOrTile));
            }
            Layout::Numbered => layout::after_id(&record),
            Layout::Grids => {
                let height = self.first.map(|(_, size)| size.rows());
                layout::gather(record, &mut self.source, height)?
            }
        };
        let outcome = scan.board(self.size);
        if let (None, Ok(board)) = (self.first, &outcome) {
            let size = board.size();
            self.first = Some((layout, size));
            if self
                .promise
                .take_if(|&mut (_, side)| Size::new(side, side) == Ok(size))
                .is_some()
            {
                self.size = Some(size);
            }
        }
        Ok(outcome)
    }

    /// The fault of a heading that counts the boards, if they do not number that many so far.
    fn broken_promise(&self) -> Option<BoardEntry> {
        let ((line, stated), (_, size)) = self.promise.zip(self.first)?;
        let (stated, boards) = (stated as u64, self.entries);
        let board = Err(ParseBoardError::WrongHeading {
            stated,
            size,
            boards,
        });
        (stated != boards).then_some(BoardEntry { line, board })
    }

    /// What only the end of the file shows to be wrong.
    fn last_word(&self) -> Option<BoardEntry> {
        let fault = match self.entries {
            0 if self.line > 0 => ParseBoardError::Empty,
            _ if self.source.depth > 0 => ParseBoardError::Brackets,
            _ => return self.broken_promise(),
        };
        Some(BoardEntry {
            line: self.line.max(1),
            board: Err(fault),
        })
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = io::Result<BoardEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        self.read().inspect_err(|_| self.ended = true).transpose()
    }
}
