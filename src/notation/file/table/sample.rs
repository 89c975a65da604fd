//! A look ahead at a file's lines, as if one separator parted their cells.

use std::borrow::Cow;
use std::io::{self, Read};

use super::split::Splitter;
use crate::notation::file::columns::Span;
use crate::notation::file::columns::cells::{self, is_empty, is_tile, part};
use crate::notation::file::queue::{LineQueue, without_comment};
use crate::notation::scan::Scan;

pub struct Sampler<'a, R> {
    pub lines: &'a mut LineQueue<R>,
    pub splitter: Splitter,
}

/// One row, which is still to be read.
pub struct Sample {
    pub cells: Vec<Cow<'static, str>>,
    /// Its first line, as the plain reader would see that.
    pub line: String,
    /// The places of its first line, and of the line after its last.
    pub at: usize,
    pub end: usize,
}

impl<R: Read> Sampler<'_, R> {
    /// The first row from the line `from` on, of a table that is `width` wide.
    pub fn row(&mut self, from: usize, width: usize) -> io::Result<Option<Sample>> {
        let Some(at) = self.lines.find(from)? else {
            return Ok(None);
        };
        let end = self.splitter.split(self.lines, at)?.unwrap_or(at + 1);
        let cells = self.splitter.cells(width).into_iter();
        Ok(Some(Sample {
            cells: cells.map(|text| text.into_owned().into()).collect(),
            line: without_comment(self.lines.get(at).as_str()).to_owned(),
            at,
            end,
        }))
    }
}

impl Sample {
    pub fn scan(&self, span: &Span) -> Scan {
        cells::scan(part(&self.cells, span))
    }

    /// How many of its cells are like this.
    pub fn count(&self, is_like: impl Fn(&str) -> bool) -> usize {
        self.cells.iter().filter(|text| is_like(text)).count()
    }

    /// How many of its cells hold one tile.
    pub fn tiles(&self) -> usize {
        self.count(|text| is_tile(text) && !is_empty(text))
    }
}
