//! Boards that are one a line (after an id or not) or grids, among comments, titles, borders and a
//! first line that gives their size or number.

mod gap;
mod grid;
mod grouping;
mod halves;
mod heading;
mod id;
mod labels;
mod source;
mod title;

use std::io::{self, Read};

use self::grouping::Grouping;
pub use self::grouping::{adds_to, is_rectangle};
pub use self::heading::Heading;
use self::source::{ScannedLine, Source};
pub use self::title::is_title;
use super::bytes::ByteQueue;
use super::columns::cells::is_missing;
use super::queue::LineQueue;
use super::record::Side;
use super::{Record, RecordOptions};
use crate::notation::ParseBoardError;
use crate::notation::scan::Scan;
use crate::puzzle::{Board, Size};

/// How much of a line this reader would take for one record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// All of it is a board, or a pair of them.
    Whole,
    /// It is an id and a board.
    AfterId,
    /// It is an id and as many numbers as a board has, which are no board.
    Faulty,
    None,
}

pub fn fit(line: &str, options: &RecordOptions) -> Fit {
    let size = options.stated_size();
    match grouping::read_alone(line, size) {
        _ if options.pairs && halves::read(0, line, size).is_some() => Fit::Whole,
        (Grouping::Numbered, Ok(_)) => Fit::AfterId,
        (Grouping::Numbered, Err(_)) => Fit::Faulty,
        (_, outcome) if grouping::has_shape(&outcome) => Fit::Whole,
        _ => Fit::None,
    }
}

pub fn holds_a_board(line: &str, options: &RecordOptions) -> bool {
    matches!(fit(line, options), Fit::Whole | Fit::AfterId)
}

/// The board of a text that has one, drawn in any way that a file may draw it.
pub fn only_board(text: &str) -> Option<Board> {
    let lines = LineQueue::new(ByteQueue::new(text.as_bytes()).ok()?).ok()?;
    let mut reader = PlainReader::new(lines, &RecordOptions::default());
    let (first, second) = (reader.next().ok()??, reader.next().ok()?);
    first.board.ok().filter(|_| second.is_none())
}

pub struct PlainReader<R> {
    source: Source<R>,
    /// The size that every board must have.
    size: Option<Size>,
    /// A line may hold a start and its goal.
    pairs: bool,
    /// The line and number of a heading that gives no size, so far as is known.
    promise: Option<(u64, usize)>,
    /// The grouping and size of the first good board.
    first: Option<(Grouping, Size)>,
    /// Boards are labelled as starts and goals.
    has_sides: bool,
    /// A header has said that the lines below it are boards.
    has_header: bool,
    entries: u64,
    /// The last line that said anything.
    line: u64,
    ended: bool,
}

impl<R: Read> PlainReader<R> {
    pub fn new(lines: LineQueue<R>, options: &RecordOptions) -> Self {
        Self {
            source: Source::new(lines),
            size: options.stated_size(),
            pairs: options.pairs,
            promise: None,
            first: None,
            has_sides: false,
            has_header: false,
            entries: 0,
            line: 0,
            ended: false,
        }
    }

    pub fn next(&mut self) -> io::Result<Option<Record>> {
        if self.ended {
            return Ok(None);
        }
        // What the titles above the next board call it.
        let mut side = None;
        while let Some(line) = self.source.next()? {
            self.line = line.number;
            let at_start = self.entries == 0;
            if self.pairs
                && let Some(pair) = halves::read(line.number, &line.text, self.size)
            {
                self.entries += 1;
                return Ok(Some(pair));
            } else if at_start
                && self.promise.is_none()
                && let Some(heading) = heading::detect(&line, &mut self.source)?
            {
                if let Err(fault) = self.follow(heading, line.number) {
                    self.ended = true;
                    return Ok(Some(Record::bad(line.number, fault)));
                }
            } else if self.is_title(&line)? {
                if self.first.is_none() && self.stands_for_a_board(&line.text) {
                    self.entries += 1;
                    return Ok(Some(Record::new(line.number, line.scan.board(self.size))));
                }
                side = Side::named_in(&line.text).or(side);
                self.has_sides |= side.is_some();
                self.has_header |= at_start && title::is_header(&line.text);
            } else {
                let mut record = self.record(line)?;
                record.side = record.id.as_deref().and_then(Side::named_in).or(side);
                self.has_sides |= at_start && record.side.is_some();
                self.entries += 1;
                // A lone board that does not fit its heading is refused, not served and then disowned.
                if at_start && self.broken_promise().is_some() && self.source.peek(0)?.is_none() {
                    break;
                }
                return Ok(Some(record));
            }
        }
        self.ended = true;
        Ok(self.last_word())
    }

    /// Titles come first, between grids, and between boards that they label. Among other boards
    /// a line of words is a bad board.
    fn is_title(&mut self, line: &ScannedLine) -> io::Result<bool> {
        let at_start = self.entries == 0;
        let among_grids = matches!(self.first, Some((Grouping::Grids, _)));
        let under_header = self.has_header && self.first.is_none();
        if !(at_start || under_header || among_grids || self.has_sides) || !is_title(&line.text) {
            return Ok(false);
        }
        // `Goal: 1230` is a board, wherever `Start: 1203` was.
        let has_ids = matches!(self.first, Some((Grouping::Numbered, _)));
        if has_ids && title::is_record_like(line, None) {
            return Ok(false);
        }
        let next = self.source.peek(0)?;
        let is_record = at_start && title::is_record_like(line, next);
        Ok(!is_record && !next.is_some_and(|next| title::is_row_like(line, next)))
    }

    /// Whether words above the first board are a bad record, which would be lost as a title.
    fn stands_for_a_board(&self, text: &str) -> bool {
        let is_label = Side::named_in(text).is_some() || title::is_header(text);
        is_missing(text) || (self.has_header && !is_label)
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

    fn record(&mut self, mut line: ScannedLine) -> io::Result<Record> {
        let (number, known) = (line.number, self.first.map(|(grouping, _)| grouping));
        if known.is_none_or(|grouping| grouping == Grouping::Grids)
            && grouping::could_be_a_row(&line, self.size)
            && let Some(board) = labels::read(&line, &mut self.source, self.size)?
        {
            return Ok(self.learn(Grouping::Grids, Record::new(number, board)));
        }
        let grouping = match known {
            Some(grouping) => grouping,
            None => grouping::detect(&line, &mut self.source, self.size)?,
        };
        let (id, rest) = match grouping {
            Grouping::Lines => None,
            Grouping::Numbered => Some(id::split(&line.text)),
            Grouping::Grids => id::split_at_colon(&line.text),
        }
        .unzip();
        let id = id.filter(|id| !id.is_empty()).map(str::to_owned);
        let is_unsure = grouping == Grouping::Numbered && known.is_none() && self.size.is_none();
        if is_unsure && is_rectangle(&line.scan) {
            return Ok(Record::bad(number, ParseBoardError::IdOrTile));
        }
        if let Some(rest) = rest {
            line.scan = Scan::part(rest);
        }
        let board = match grouping {
            Grouping::Lines | Grouping::Numbered => line.scan.board(self.size),
            Grouping::Grids => {
                let height = self.first.map(|(_, size)| size.rows());
                grid::read(&line, &mut self.source, height, self.size)?
            }
        };
        Ok(self.learn(
            grouping,
            Record {
                id,
                ..Record::new(number, board)
            },
        ))
    }

    /// The first good board fixes the grouping, and shows whether a heading gave its size.
    fn learn(&mut self, grouping: Grouping, record: Record) -> Record {
        if let (None, Ok(board)) = (self.first, &record.board) {
            let size = board.size();
            self.first = Some((grouping, size));
            let is_side = |&mut (_, side): &mut _| Size::new(side, side) == Ok(size);
            if self.promise.take_if(is_side).is_some() {
                self.size = Some(size);
            }
        }
        record
    }

    /// The fault of a heading that counts the boards, if they do not number that many so far.
    fn broken_promise(&self) -> Option<Record> {
        let ((line, stated), (_, size)) = self.promise.zip(self.first)?;
        let (stated, boards) = (stated as u64, self.entries);
        let fault = ParseBoardError::WrongHeading {
            stated,
            size,
            boards,
        };
        (stated != boards).then(|| Record::bad(line, fault))
    }

    /// What only the end of the file shows to be wrong.
    fn last_word(&self) -> Option<Record> {
        let fault = match self.entries {
            0 if self.line > 0 => ParseBoardError::Empty,
            _ if self.source.depth > 0 => ParseBoardError::Brackets,
            _ => return self.broken_promise(),
        };
        Some(Record::bad(self.line.max(1), fault))
    }
}
