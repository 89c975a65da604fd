//! What the head of a file fixes for all its records: the kind of file, and where their boards are.
//!
//! It reads on to the first line that fits only one layout, and no further.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::{self, Cells, Columns, Span, is_empty, is_tile};
use super::error::RecordError;
use super::frame::next_mark;
use super::input::{AnyInput, LONGEST_RECORD};
use super::lines::{self, Side, adds_to, says_something, split_id, split_label, without_comment};
use super::names::{Name, Role};
use super::options::{Column, Field, RecordOptions};
use super::record::Row;
use super::table::{self, Layout, SEPARATORS, Splitter};
use super::{foreign, json, replies};
use crate::notation::scan::{Scan, tile};
use crate::notation::words::{count_up, words_of};
use crate::puzzle::Size;

/// The head of a file is at most so many lines that say something, in so many bytes.
const MOST_LINES: usize = 1000;
const MOST_BYTES: usize = 4 * LONGEST_RECORD;
/// At most so many lines are kept as possible headers.
const MOST_HEADERS: usize = 8;
/// A run of tiles is looked for among at most so many other numbers.
const MOST_EXTRA: usize = 32;

pub enum Kind {
    Json,
    Replies,
    /// With any error of its first row.
    Table(Layout, Option<RecordError>),
    Text {
        has_ids: bool,
    },
    /// The whole file gets this error.
    Refused(RecordError),
}

const PLAIN: Kind = Kind::Text { has_ids: false };

/// A line of the head that may be the header.
#[derive(Clone)]
struct Header {
    layout: Layout,
    /// Where the line after it starts.
    rows: usize,
    /// How many of its names have a role.
    roles: usize,
    /// How many lines below it fit it as rows.
    below: usize,
}

impl Header {
    fn has_table(&self) -> bool {
        self.below > 0 && !self.layout.is_spaced()
    }
}

pub struct Head<'a, 'b> {
    input: &'a mut AnyInput<'b>,
    /// The flags, with what the head adds to them: a size, a goal, the columns of the board.
    pub options: RecordOptions,
    splitters: [Option<Splitter>; SEPARATORS.len()],
    /// Those with the most roles come first.
    headers: Vec<Header>,
    /// Where the first line that is no title starts, and where the text starts under `--header`.
    first_row: Option<usize>,
    after_header: Option<usize>,
    /// Why the table that is found cannot be read.
    refusal: Option<RecordError>,
    /// The first line that says something.
    pub first_line: String,
}

impl<'a, 'b> Head<'a, 'b> {
    pub fn new(input: &'a mut AnyInput<'b>, options: &RecordOptions) -> Self {
        Self {
            input,
            options: options.clone(),
            splitters: Default::default(),
            headers: Vec::new(),
            first_row: None,
            after_header: None,
            refusal: None,
            first_line: String::new(),
        }
    }

    /// Tells the kind of file. It consumes all before the first row of a table, and a goal above JSON.
    pub fn detect(&mut self) -> Kind {
        let flags = self.options.clone();
        let kind = self.read().unwrap_or_else(|| self.without_a_board());
        // Plain text has no columns, though its goals and paths may have labels.
        let labels = [Field::Goal, Field::Path].map(|field| flags.field(field));
        let is_label = |it: &&Column| labels.contains(&Some(it)) && matches!(it, Column::Name(_));
        let mut asked = flags.columns();
        let error = match &kind {
            Kind::Table(Layout { columns, .. }, _) => {
                (asked.find(|it| columns.find(it).is_none())).map(|it| columns.lack(it))
            }
            Kind::Text { .. } => {
                let start = self.after_header.unwrap_or_default();
                self.input.consume(start.min(self.input.ahead().len()));
                (asked.find(|it| !is_label(it))).map(|it| Columns::default().lack(it))
            }
            _ => None,
        };
        error.or(self.refusal.take()).map_or(kind, Kind::Refused)
    }

    fn read(&mut self) -> Option<Kind> {
        let mut at = 0;
        for _ in 0..MOST_LINES {
            // A list of records may be one line of any length, so this does not wait for its end.
            let (mark, _) = next_mark(self.input, at);
            let is_cell = mark > at && self.input.ahead()[mark - 1] == b',';
            if !is_cell && json::begins(self.input, mark, self.options.stated_size()) {
                if self.options.goal.is_some() && self.first_row.is_none() {
                    self.input.consume(at.min(self.input.ahead().len()));
                }
                return Some(Kind::Json);
            }
            let line = self.line_at(at)?;
            at = line.end + 1;
            let what = foreign::binary(&self.input.ahead()[..line.end]);
            if let Some(what) = what.filter(|_| self.first_line.is_empty()) {
                return Some(Kind::Refused(RecordError::Foreign(what)));
            } else if line.len() > LONGEST_RECORD {
                return None;
            } else if let Some(kind) = self.look_at(&line) {
                return Some(kind);
            }
        }
        None
    }

    /// The kind of file, if this line settles it.
    fn look_at(&mut self, line: &Range<usize>) -> Option<Kind> {
        let whole = self.input.text(line.clone()).into_owned();
        let text = without_comment(&whole);
        if self.first_line.is_empty() && says_something(text) {
            self.first_line = text.chars().take(1 << 10).collect();
        }
        let is_title = (lines::is_title(text) && !self.is_answer(text)) || !says_something(text);
        let is_header_due = self.options.header && self.after_header.is_none();
        if replies::is_reply(&whole) {
            return Some(Kind::Replies);
        } else if is_header_due && (!is_title || self.is_as_wide_as_next(line, text)) {
            self.after_header = Some(line.end + 1);
            self.headers.clear();
            self.add_header(line);
            return None;
        } else if let Some(kind) = self.under_header(line) {
            return Some(kind);
        } else if let Some(goal) = lines::stated_goal(text) {
            self.options.goal = Some(goal.to_owned());
        } else if is_title && !self.is_short_board(line, text) || self.is_numbered_header(line) {
            self.add_header(line);
        } else if !self.is_under_sure_header(line) {
            return self.without_header(line, text);
        }
        let header = self
            .is_under_sure_header(line)
            .then(|| self.headers.remove(0))?;
        Some(self.table(header.layout, header.rows, None))
    }

    /// Keeps a line as a possible header, once for each separator that makes names of it.
    fn add_header(&mut self, line: &Range<usize>) {
        let is_comment = is_empty(without_comment(&self.input.text(line.clone())));
        // Among answers, no board will come to show that `bob,no answer` is a row.
        let is_among_rows = self.headers.iter().any(|it| it.has_table() && it.below > 1);
        if is_among_rows && self.options.board.is_some() {
            return;
        }
        let is_asked = self.options.field(Field::Board).is_some() || self.options.board.is_some();
        let mut separators = self.separators(line);
        separators.extend((is_asked && !separators.contains(&b',')).then_some(b','));
        for separator in separators {
            let (cells, rows) = self.split(separator, line, usize::MAX);
            let layout = Layout::new(separator, cells.iter().map(|it| it.to_string()).collect());
            let is_field = |name: &&Name| name.role.is_some() && name.words.len() <= 2;
            let roles = layout.columns.names.iter().filter(is_field).count();
            let has_family = layout.columns.families.len() < cells.len();
            // A spreadsheet pads a title with empty cells.
            let filled = cells.iter().filter(|it| !is_empty(it)).count();
            let is_padded = cells.len() > 1 && (filled < 2 || 2 * filled < cells.len());
            let is_remark = is_comment && (separator == b' ' || (roles == 0 && !has_family));
            let has_board = cells
                .iter()
                .any(|it| cells::like_a_board(it, None).is_some());
            if !is_padded && !is_remark && (has_family || !has_board) {
                let place = self.headers.partition_point(|it| it.roles >= roles);
                let header = Header {
                    layout,
                    rows,
                    roles,
                    below: 0,
                };
                self.headers.insert(place, header);
                self.headers.truncate(MOST_HEADERS);
            }
        }
    }

    /// The table, if a line is a row with a good board under one of the possible headers.
    fn under_header(&mut self, line: &Range<usize>) -> Option<Kind> {
        for index in 0..self.headers.len() {
            let Header {
                layout,
                rows,
                roles,
                ..
            } = self.headers[index].clone();
            let (separator, width) = (layout.separator, layout.header.len());
            let (mut cells, _) = self.split(separator, line, width + 1);
            // pandas prints no name above its index, nor does R write one.
            let has_index = cells.len() == width + 1 && tile(&cells[0]).is_some();
            let indexed = [&[String::new()], &layout.header[..]].concat();
            let indexed = has_index.then(|| Layout::new(separator, indexed));
            let is_grid_row =
                cells.len() > 1 && cells.iter().all(|it| is_tile(it) && it.trim().len() < 4);
            let has_board = cells
                .iter()
                .any(|it| cells::like_a_board(it, None).is_some());
            let is_uneven_row = has_board && cells.len() > 1 && roles > 1;
            let may_be_grid = is_grid_row && width < 5 && roles < 2;
            let is_row = is_uneven_row || (cells.len() == width && !may_be_grid);
            self.headers[index].below += usize::from(is_row);
            for layout in indexed
                .into_iter()
                .chain([layout])
                .filter(|_| rows <= line.start)
            {
                cells = self.split(separator, line, layout.header.len()).0;
                let is_row = match separator {
                    b' ' => cells.len() == layout.header.len(),
                    _ => cells.len() >= table::width(&layout.header),
                };
                let is_sound = is_row && layout.fit(&mut cells, &self.options).is_none();
                if is_sound && self.locate_board(line, &layout.columns, &cells).is_some() {
                    return Some(self.table(layout, rows, None));
                }
            }
        }
        None
    }

    /// Whether the names of the best header show by themselves that a line is a row of its table.
    fn is_under_sure_header(&self, line: &Range<usize>) -> bool {
        self.headers.first().is_some_and(|header| {
            let (columns, options) = (&header.layout.columns, &self.options);
            let is_there = |column: &Column| columns.find(column).is_some();
            let is_named = |column: &Column| matches!(column, Column::Name(_)) && is_there(column);
            let has_board = columns.names.len() > 1 && columns.position("board").is_some();
            let has_path = columns.with_role(Role::Path).is_some()
                || options.field(Field::Path).is_some_and(is_there);
            let is_sure = has_board
                || options.field(Field::Board).is_some_and(is_named)
                || (options.board.is_some() && has_path);
            is_sure && header.has_table() && header.rows <= line.start
        })
    }

    /// Whether a line numbers the columns of the rows below it, beside a name or an index.
    fn is_numbered_header(&mut self, line: &Range<usize>) -> bool {
        self.separators(line).into_iter().any(|separator| {
            let (cells, _) = self.split(separator, line, usize::MAX);
            let Some(run) = numbered(&cells, self.options.stated_size()) else {
                return false;
            };
            // Before the numbers, `board` or `goal` is their label.
            let is_name = |(at, text): (usize, &Cow<str>)| match Name::new(text).role {
                Some(role) if role.is_goal() => at >= run.end,
                role => role.is_some_and(|it| it != Role::Board),
            };
            if cells.iter().enumerate().any(is_name) || (run.start == 1 && is_empty(&cells[0])) {
                return true;
            } else if self.options.stated_size().is_some() && run.len() == cells.len() {
                return false;
            }
            let next = self.line_at(line.end + 1).unwrap_or_default();
            let (below, _) = self.split(separator, &next, usize::MAX);
            let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
            let names_number = |(text, under): (&Cow<str>, &Cow<str>)| {
                !is_number(text) && !is_empty(text) && is_number(under)
            };
            let has_index = below.len() == cells.len() + 1 && below[0] == "0";
            has_index || cells.iter().zip(&below).any(names_number)
        })
    }

    /// The kind of file, if a line with no header fits only one.
    fn without_header(&mut self, line: &Range<usize>, text: &str) -> Option<Kind> {
        let (is_first, size) = (self.first_row.is_none(), self.options.stated_size());
        if let Some((rows, cols)) = lines::heading(text).filter(|_| is_first) {
            let stated = cols.and_then(|cols| Size::new(rows, cols).ok());
            self.options.size = self.options.size.or(stated);
            return self.begins_grid(line).then_some(PLAIN);
        }
        let first_row = *self.first_row.get_or_insert(line.start);
        let (id, rest) = split_id(text);
        let scan = Scan::part(split_label(text).map_or(text, |(_, rest)| rest));
        let is_board = scan.board(size).is_ok() && text.matches('"').count().is_multiple_of(2);
        let is_id_and_board = Scan::part(rest).board(size).is_ok();
        let has_ids = is_id_and_board && Side::of(&Name::new(id)).is_none();

        for separator in self.separators(line) {
            let (mut cells, _) = self.split(separator, line, 0);
            if separator == b' ' {
                let comment = cells.iter().position(|it| without_comment(it).is_empty());
                cells.truncate(comment.unwrap_or(cells.len()));
            }
            let mut layout = Layout::new(separator, vec![String::new(); cells.len()]);
            layout.fit(&mut cells, &self.options);
            let is_by_number = |it: &Column| matches!(it, Column::Numbers(_));
            let has_board =
                self.options.field(Field::Board).is_some() || self.options.board.is_some();
            if has_board && self.options.columns().any(is_by_number) {
                if self
                    .options
                    .columns()
                    .all(|it| layout.columns.find(it).is_some())
                {
                    return Some(self.table(layout, first_row, None));
                }
            } else if let Some(run) = numbered(&cells, size)
                && is_first
                && separator != b' '
                && !text.contains(", ")
                && self.is_above_whole_row(line)
            {
                let error = RecordError::HeaderOrBoard(format!("{}-{}", run.start + 1, run.end));
                self.fix(Field::Board, run);
                return Some(self.table(layout, first_row, Some(error)));
            } else if (!is_board || (separator != b' ' && is_empty(&cells[0]) && cells.len() > 9))
                && !(self.options.pairs && separator == b' ')
                && let Some(span) = self.locate_board(line, &layout.columns, &cells)
            {
                if is_id_and_board && (separator == b' ' || !has_ids) {
                    return Some(Kind::Text { has_ids });
                } else if span == (1..cells.len()) {
                    // The board runs to the end of each row, however long that is.
                    layout = Layout::new(separator, vec![String::new(); 2]);
                    self.fix(Field::Board, 1..2);
                }
                return Some(self.table(layout, first_row, None));
            }
        }

        // A bare number before a flat board is an id only where the search for a run says so.
        let count = scan.numbers().count();
        let is_flat = scan.rows.len() == 1 && scan.error.is_none() && scan.depth == 0;
        let is_bare = cells::is_number(id) && is_flat && split_label(text).is_none();
        let has_id = is_id_and_board && !is_bare && (!is_board || id.len() == 1);
        if has_id && (count > 5 || cells::is_number(rest) || !self.begins_grid(line)) {
            return Some(Kind::Text { has_ids });
        }
        // A bad board is answered at once too, if its rows are marked or its size is known.
        let is_marked = (scan.rows.len() > 1 || size.is_some())
            && (3..=size.map_or(usize::MAX, Size::cells)).contains(&count)
            && scan.error.is_none()
            && !text.contains('\t')
            && !self.headers.iter().any(|it| it.below > 0);
        let is_pair = self.options.pairs && text.matches(char::is_numeric).count() >= 6;
        let is_row = self.headers.iter().any(|it| it.has_table() && it.roles > 0);
        (is_board || is_pair || is_marked || (!is_row && self.begins_grid(line))).then_some(PLAIN)
    }

    /// The kind of a file whose head has no good board.
    fn without_a_board(&mut self) -> Kind {
        match self.headers.iter().find(|it| it.has_table()).cloned() {
            Some(header) if self.first_row.is_none_or(|row| header.rows <= row) => {
                self.table(header.layout, header.rows, None)
            }
            // Each line is an answer for the board of the flag.
            _ if self.options.board.is_some() && self.options.goal.is_none() => {
                self.table(Layout::new(b'\t', vec!["path".to_owned()]), 0, None)
            }
            _ => PLAIN,
        }
    }

    /// Where a row has a good board. Unless a name shows that, it is fixed for all rows.
    fn locate_board(
        &mut self,
        line: &Range<usize>,
        columns: &Columns,
        cells: &Cells,
    ) -> Option<Span> {
        let size = self.options.stated_size();
        let row = Row::new(columns, cells, &self.options);
        let good = row.boards().into_iter().filter(|it| it.is_board(size));
        let mut found: Vec<_> = good.map(|it| it.span.clone()).collect();
        let mut is_run = false;
        if self.options.field(Field::Board).is_none() && (found.is_empty() || !columns.has_names())
        {
            // Four small numbers beside a board are no second one.
            let mut runs = runs_of_tiles(columns, cells, size);
            runs.retain(|run| found.is_empty() || run.len() > 4);
            is_run = !runs.is_empty();
            found.extend(runs);
            found.sort_by_key(|it| it.start);
        }
        let span = found.first()?.clone();
        let scan = cells::scan(&cells::join(&cells[span.clone()]));
        let tiles = scan.board_like(size).map_or(0, |it| it.cells().len());

        // What is a board by itself may be part of a larger one.
        let is_other = |it: &usize| !span.contains(it) && columns.names[*it].role.is_none();
        let others = (0..cells.len())
            .filter(is_other)
            .flat_map(|it| words_of(&cells[it]));
        let others: Vec<_> = others.filter_map(tile).map(usize::from).collect();
        let is_whole = span.len() == 1 && scan.rows.len() > 1;
        let has_zero = scan.numbers().any(|it| it == 0);
        let is_cut = !is_whole
            && cells::carry_on(&others, tiles, has_zero)
            && (size.is_none() || others.len() > 1);
        let could_be_row = tiles == 4 || !has_zero || count_up(scan.numbers());
        let is_grid_row = match size {
            Some(size) => size.cols() == span.len(),
            None => span.len() > 1 && could_be_row && self.begins_grid(line),
        };
        // So many more tiles are a second board, good or bad.
        let has_second = others.iter().filter(|&&it| it < tiles).count() + 1 >= tiles.max(5);
        if (is_run && found.get(1).map_or(has_second, |it| it.start < span.end))
            || (is_cut && (is_run || !columns.has_names()))
            || is_grid_row
        {
            return None;
        } else if is_run && found.len() == 2 && self.options.pairs {
            self.fix(Field::Goal, found[1].clone());
        } else if is_run && found.len() > 1 {
            self.refusal = Some(RecordError::SeveralBoards(columns.describe(found.clone())));
        }
        let is_unnamed = span.len() == 1 && columns.with_role(Role::Board).is_none();
        if is_run || (is_unnamed && found.len() == 1) {
            self.fix(Field::Board, span.clone());
        }
        Some(span)
    }

    fn fix(&mut self, field: Field, span: Span) {
        let column = Column::Numbers(span.start + 1..=span.end);
        self.options.fields[field as usize] = Some(column);
    }

    fn table(&mut self, layout: Layout, first_row: usize, error: Option<RecordError>) -> Kind {
        self.input.consume(first_row.min(self.input.ahead().len()));
        Kind::Table(layout, error)
    }

    /// The first line at or after a place that says something.
    fn line_at(&mut self, mut at: usize) -> Option<Range<usize>> {
        while at <= MOST_BYTES {
            let line = self.input.line_at(at)?;
            let text = self.input.text(line.clone());
            if says_something(&text) || text.contains(['\0', '[', '{']) {
                return Some(line);
            }
            at = line.end + 1;
        }
        None
    }

    /// The cells of a line, less any label, if it has the look of a grid's row.
    fn row_at(&self, line: &Range<usize>) -> Option<Scan> {
        let text = self.input.text(line.clone());
        let text = without_comment(&text);
        let scan = Scan::part(split_label(text).map_or(text, |(_, rest)| rest));
        let (cells, numbers) = (scan.rows.concat().len(), scan.numbers().count());
        (scan.rows.len() == 1 && numbers >= 1 && cells >= 2 && cells <= numbers + 4).then_some(scan)
    }

    /// Whether a line and the next have different numbers, as the rows of a grid have.
    fn begins_grid(&mut self, line: &Range<usize>) -> bool {
        self.row_at(line).is_some_and(|row| {
            let next = self
                .line_at(line.end + 1)
                .and_then(|next| self.row_at(&next));
            let is_as_wide =
                |next: &Scan| row.numbers().count().abs_diff(next.numbers().count()) <= 1;
            next.is_some_and(|next| is_as_wide(&next) && adds_to(&row.numbers().collect(), &next))
        })
    }

    /// Whether the next line is flat and no row of a grid. With a size, that is taken on trust.
    fn is_above_whole_row(&mut self, line: &Range<usize>) -> bool {
        let is_whole =
            |head: &mut Self, next| head.row_at(&next).is_some() && !head.begins_grid(&next);
        self.options
            .stated_size()
            .is_some_and(|it| it.cols() < self.row_at(line).map_or(0, |it| it.numbers().count()))
            || (!self.begins_grid(line)
                && self
                    .line_at(line.end + 1)
                    .is_some_and(|it| is_whole(self, it)))
    }

    /// Whether a line is an answer for the board of the flag, in a column that is given by number.
    fn is_answer(&self, text: &str) -> bool {
        let is_name = |cell| Name::new(cell).only_word().and_then(Role::of).is_some();
        matches!(self.options.field(Field::Path), Some(Column::Numbers(_)))
            && self.options.board.is_some()
            && !text.split([',', ';', '\t']).any(is_name)
    }

    /// Whether a line is such as `easy 1203`. Above anything else it is a title with a year in it.
    fn is_short_board(&mut self, line: &Range<usize>, text: &str) -> bool {
        Scan::part(split_id(text).1).board(None).is_ok()
            && (self.line_at(line.end + 1))
                .is_none_or(|next| lines::are_alike(text, &self.input.text(next)))
    }

    fn is_as_wide_as_next(&mut self, line: &Range<usize>, text: &str) -> bool {
        let next = self.line_at(line.end + 1).unwrap_or_default();
        words_of(text).count() >= words_of(&self.input.text(next)).count().max(2)
    }

    /// The separators that a line has.
    fn separators(&self, line: &Range<usize>) -> Vec<u8> {
        let bytes = &self.input.ahead()[line.clone()];
        SEPARATORS
            .into_iter()
            .filter(|it| bytes.contains(it))
            .collect()
    }

    /// The cells of the row that begins with a line, and where the next starts.
    fn split(
        &mut self,
        separator: u8,
        line: &Range<usize>,
        width: usize,
    ) -> (Vec<Cow<'static, str>>, usize) {
        let index = SEPARATORS.iter().position(|&it| it == separator);
        let splitter = &mut self.splitters[index.unwrap_or_default()];
        let splitter = splitter.get_or_insert_with(|| Splitter::new(separator));
        let row = splitter
            .extent(self.input, line.clone(), usize::MAX)
            .unwrap_or(line.clone());
        let cells = splitter.split(&self.input.ahead()[row.clone()], width);
        let cells = cells.into_iter().map(|it| it.into_owned().into());
        (cells.collect(), row.end + 1)
    }
}

/// The cells of a row that number a board's columns, as pandas does, if any do.
fn numbered(cells: &Cells, size: Option<Size>) -> Option<Span> {
    let number = |text: &Cow<str>| tile(text.trim()).filter(|_| text.contains(char::is_numeric));
    let start = cells.iter().position(|it| number(it).is_some())?;
    let numbers: Vec<_> = cells[start..].iter().map_while(number).collect();
    let (run, side) = (start..start + numbers.len(), numbers.len().isqrt().max(2));
    let is_board = numbers.len() == size.map_or(side * side, Size::cells);
    // In `1 2 3 4 _ 5 6 7 8` they go on.
    let is_all = cells[run.end..].iter().all(|it| number(it).is_none());
    (is_board && is_all && count_up(numbers)).then_some(run)
}

/// The longest runs of neighbours that hold a board, a tile in each.
fn runs_of_tiles(columns: &Columns, cells: &Cells, size: Option<Size>) -> Vec<Span> {
    let is_part = |it: usize| {
        matches!(columns.names[it].role, None | Some(Role::Board)) && is_tile(&cells[it])
    };
    let all: Vec<_> = (0..cells.len()).collect();
    let is_in_order = columns.families.iter().all(|it| it.is_sorted());
    let mut found = Vec::new();
    for stretch in all
        .chunk_by(|&a, &b| is_part(a) && is_part(b))
        .filter(|_| is_in_order)
    {
        let filled = stretch.iter().filter(|&&it| !is_empty(&cells[it])).count();
        let fits = |&length: &usize| {
            let most_extra = if length == 4 { 1 } else { MOST_EXTRA };
            size.map_or(length.isqrt().pow(2), Size::cells) == length
                && filled <= length + most_extra
        };
        // Where the stretch writes a blank, other than as its index 0, that is the board's.
        let has_zero = |run: &[usize]| run.iter().any(|&it| tile(cells[it].trim()) == Some(0));
        for length in (stretch.len().saturating_sub(MOST_EXTRA).max(4)..=stretch.len()).filter(fits)
        {
            let runs = stretch
                .windows(length)
                .filter(|run| has_zero(run) || !has_zero(&stretch[1..]));
            found.extend(runs.map(|run| run[0]..run[0] + length).filter(|run| {
                let board = cells::scan(&cells::join(&cells[run.clone()])).board(size);
                board.is_ok_and(|board| board.cells().len() == length)
            }));
        }
    }
    let longest = found.iter().map(Span::len).max();
    found.retain(|run| Some(run.len()) == longest);
    found
}
