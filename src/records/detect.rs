//! What the head of a file fixes for all its records: the kind of file, and where their boards are.
//!
//! It reads on to the first line that fits only one layout, and no further.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::{self, Candidate, Cells, is_empty};
use super::error::RecordError;
use super::frame::next_mark;
use super::input::{AnyInput, LONGEST_RECORD};
use super::lines::{
    adds_to, is_missing, is_mistyped_run, is_title, label_of, says_something, split_id,
    split_label, without_comment,
};
use super::names::{Columns, Name, Role, Span};
use super::options::{Column, Field, RecordOptions};
use super::record::{Place, Row, in_order};
use super::table::{self, Layout, SEPARATORS, Splitter};
use super::text::{self, Heading, Side};
use super::{json, replies};
use crate::notation::scan::Scan;
use crate::notation::scan::tile;
use crate::notation::words::{count_up, words_of};
use crate::puzzle::{Goal, Size};

/// The head of a file is at most so many lines that say something, in so many bytes.
const MOST_LINES: usize = 1000;
const MOST_BYTES: usize = 4 * LONGEST_RECORD;
/// At most so many lines are kept as possible headers.
const MOST_HEADERS: usize = 8;

pub enum Kind {
    Json,
    Replies,
    /// With any error of its first row.
    Table(Layout, Option<RecordError>),
    Text(Option<text::Layout>),
    /// The whole file gets this error.
    Refused(RecordError),
}

/// A line of the head that may be the header.
#[derive(Clone)]
struct Header {
    layout: Layout,
    /// Where the line after it starts.
    rows: usize,
    /// How many of its names have a role.
    roles: usize,
    /// It numbers the columns, and so is a board too.
    is_numbered: bool,
}

impl Header {
    /// Whether its names alone show that a table follows.
    fn is_sure(&self, options: &RecordOptions) -> bool {
        let columns = &self.layout.columns;
        let is_asked = |column| matches!(column, &Column::Name(_)) && columns.find(column).is_ok();
        self.layout.separator != b' '
            && (columns
                .names
                .iter()
                .any(|name| name.only_word() == Some("board"))
                || options.field(Field::Board).is_some_and(is_asked)
                || (options.board.is_some() && columns.with_role(Role::Path).count() > 0)
                || (options.board.is_some() && options.field(Field::Path).is_some_and(is_asked)))
    }
}

pub struct Head<'a, 'b> {
    input: &'a mut AnyInput<'b>,
    /// The flags, with any size that the head states.
    options: &'a mut RecordOptions,
    splitters: [Option<Splitter>; SEPARATORS.len()],
    /// Those with the most roles come first.
    headers: Vec<Header>,
    /// The header of a table that has shown no good board yet.
    fallback: Option<Header>,
    /// Where the first line that is no title starts.
    first_row: Option<usize>,
    goal: Option<String>,
    /// The first line that says something.
    pub first_line: String,
}

impl<'a, 'b> Head<'a, 'b> {
    pub fn new(input: &'a mut AnyInput<'b>, options: &'a mut RecordOptions) -> Self {
        Self {
            input,
            options,
            splitters: Default::default(),
            headers: Vec::new(),
            fallback: None,
            first_row: None,
            goal: None,
            first_line: String::new(),
        }
    }

    /// Tells the kind of file. For a table, it consumes all before the first row.
    pub fn detect(&mut self) -> Kind {
        let flags = self.options.clone();
        let kind = self.read().unwrap_or_else(|| self.without_a_board());
        if !matches!(kind, Kind::Table(..)) {
            // Text has its own way with a first line of numbers.
            *self.options = flags;
        }
        let columns = match &kind {
            Kind::Table(layout, _) => layout.columns.clone(),
            Kind::Text(_) => return self.check_for_text().map_or(kind, Kind::Refused),
            _ => return kind,
        };
        let missing = self.options.columns().find_map(|it| columns.find(it).err());
        missing.map_or(kind, Kind::Refused)
    }

    fn read(&mut self) -> Option<Kind> {
        let (mut at, mut is_header_due) = (0, self.options.header);
        for _ in 0..MOST_LINES {
            if self.begins_json(at) {
                return Some(Kind::Json);
            }
            let line = self.line_at(at)?;
            at = line.end + 1;
            if self.first_line.is_empty()
                && let Some(what) = binary(&self.input.ahead()[..line.end])
            {
                return Some(Kind::Refused(RecordError::Foreign(what)));
            } else if line.len() > LONGEST_RECORD {
                return None;
            }
            let whole = self.input.text(line.clone()).into_owned();
            let text = without_comment(&whole);
            if self.first_line.is_empty() && says_something(text) {
                self.first_line = text.chars().take(1 << 10).collect();
            }
            if replies::is_reply(&whole) {
                return Some(Kind::Replies);
            }

            let is_title = is_title(text) || !says_something(text);
            if is_header_due
                && says_something(text)
                && (!is_title || self.is_as_wide_as_next(&line))
            {
                is_header_due = false;
                self.add_header(&line, true);
                if !is_title {
                    self.first_row = None;
                    self.drop_line(&line, &mut at);
                }
            } else if let Some(kind) = self.under_header(&line) {
                return Some(kind);
            } else if let Some((label, rest)) =
                label_of(text).filter(|(it, rest)| is_goal(it, rest))
            {
                self.goal = (label.role == Some(Role::Goal) || !is_title).then(|| rest.to_owned());
            } else if is_title || self.has_numbered_header(&line) {
                self.add_header(&line, false);
                if let Some(kind) = is_title.then(|| self.short_id_line(&line, text)).flatten() {
                    return Some(kind);
                }
            } else if let Some(kind) = self.without_header(&line, text) {
                return Some(kind);
            }
        }
        None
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

    /// Whether JSON begins after any white space and comments. A list of records may be one line of
    /// any length, so this does not wait for the line's end.
    fn begins_json(&mut self, at: usize) -> bool {
        let (place, _) = next_mark(self.input, at);
        let before = self.input.ahead().get(at..place).unwrap_or_default();
        let is_cell =
            before.ends_with(b",") || self.headers.iter().any(|it| it.is_sure(self.options));
        !is_cell && json::begins(self.input, place, self.options.stated_size())
    }

    /// The numbers of the line below one.
    fn next_row(&mut self, line: &Range<usize>) -> Option<Scan> {
        let next = self
            .line_at(line.end + 1)
            .filter(|it| it.len() <= LONGEST_RECORD)?;
        let text = self.input.text(next);
        let text = without_comment(&text);
        Some(Scan::part(split_label(text).map_or(text, |(_, rest)| rest)))
    }

    /// Whether the line below has other numbers, as the rows of a grid have.
    fn is_row_of_grid(&mut self, line: &Range<usize>, scan: &Scan) -> bool {
        let words = |it: &Scan| it.rows.concat().len() - it.numbers().count();
        let is_row = |it: &Scan| it.numbers().count() >= 2 && words(it) <= 3 && it.rows.len() == 1;
        is_row(scan)
            && self.next_row(line).is_some_and(|next| {
                is_row(&next)
                    && scan.numbers().count().abs_diff(next.numbers().count()) <= 1
                    && adds_to(&scan.numbers().collect(), &next)
            })
    }

    fn is_as_wide_as_next(&mut self, line: &Range<usize>) -> bool {
        let next = self.line_at(line.end + 1).unwrap_or_default();
        let [own, next] = [line.clone(), next].map(|it| words_of(&self.input.text(it)).count());
        own >= next && own > 1
    }

    /// Consumes a line and all above it, and moves the places that are kept.
    fn drop_line(&mut self, line: &Range<usize>, at: &mut usize) {
        self.input.consume_line(line.end);
        self.headers.retain(|header| header.rows > line.end);
        self.headers.iter_mut().for_each(|header| header.rows = 0);
        *at = 0;
    }

    /// The cells of the row that begins with a line, and where the next starts.
    fn split(
        &mut self,
        separator: u8,
        line: &Range<usize>,
        width: usize,
    ) -> (Vec<Cow<'static, str>>, usize) {
        let index = SEPARATORS
            .iter()
            .position(|&it| it == separator)
            .unwrap_or_default();
        let splitter = self.splitters[index].get_or_insert_with(|| Splitter::new(separator));
        let row = splitter
            .extent(self.input, line.clone(), width.saturating_add(1))
            .unwrap_or(line.clone());
        let cells = splitter.split(&self.input.ahead()[row.clone()], width);
        (
            cells.into_iter().map(|it| it.into_owned().into()).collect(),
            row.end + 1,
        )
    }

    /// The separators that a line has.
    fn separators(&self, line: &Range<usize>) -> Vec<u8> {
        let bytes = &self.input.ahead()[line.clone()];
        SEPARATORS
            .into_iter()
            .filter(|it| bytes.contains(it))
            .collect()
    }

    /// Keeps a line as a possible header, once for each separator that makes names of it.
    fn add_header(&mut self, line: &Range<usize>, is_stated: bool) {
        let is_comment = is_empty(without_comment(&self.input.text(line.clone())));
        let mut separators = self.separators(line);
        if self.options.columns().next().is_some() || self.options.board.is_some() {
            separators.extend((!separators.contains(&b',')).then_some(b','));
        }
        for separator in separators {
            let (cells, rows) = self.split(separator, line, usize::MAX);
            let layout = Layout::new(separator, cells.iter().map(|it| it.to_string()).collect());
            let names = &layout.columns.names;
            let is_board = |&index: &usize| {
                let is_alike = layout
                    .columns
                    .families
                    .iter()
                    .any(|it| it.contains(&index) && it.len() > 3);
                !is_alike
                    && (Candidate::new(&cells, index..index + 1, None).is_some()
                        || is_mistyped_run(&cells[index]))
            };
            let header = Header {
                roles: names
                    .iter()
                    .filter(|it| it.role.is_some() && it.words.len() <= 2)
                    .count(),
                is_numbered: !is_stated && numbered(&cells, self.options).is_some(),
                rows,
                layout: layout.clone(),
            };
            let filled = cells.iter().filter(|it| !is_empty(it)).count();
            let is_padded = filled < 2 || 2 * filled < cells.len();
            let is_fit = (!is_padded || (cells.len() == 1 && header.is_sure(self.options)))
                && !(0..cells.len()).any(|index| is_board(&index))
                && !(is_comment
                    && (separator == b' ' || header.roles + layout.columns.families.len() == 0));
            if is_stated || is_fit {
                let place = self
                    .headers
                    .partition_point(|it| !is_stated && it.roles >= header.roles);
                self.headers.insert(place, header);
                self.headers.truncate(MOST_HEADERS);
            }
        }
    }

    /// Whether a line numbers the columns of the rows below it, and has a name or an index beside them.
    fn has_numbered_header(&mut self, line: &Range<usize>) -> bool {
        self.separators(line).into_iter().any(|separator| {
            let (cells, _) = self.split(separator, line, usize::MAX);
            let Some(run) = numbered(&cells, self.options) else {
                return false;
            };
            let is_name = |text: &Cow<str>| {
                Name::new(text)
                    .role
                    .is_some_and(|it| it != Role::Board && !it.is_goal())
            };
            if cells.iter().any(is_name) || (run.start == 1 && is_empty(&cells[0])) {
                return true;
            } else if self.options.stated_size().is_some() && run.len() == cells.len() {
                return false;
            }
            let Some(next) = self.line_at(line.end + 1) else {
                return false;
            };
            let (below, _) = self.split(separator, &next, usize::MAX);
            let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
            let is_shown = |(text, under): (&Cow<str>, &Cow<str>)| {
                !is_number(text) && !is_empty(text) && is_number(under)
            };
            cells.iter().zip(&below).any(is_shown)
                || (below.len() == cells.len() + 1 && below[0] == "0")
        })
    }

    /// The table, if a line is a row with a board under one of the possible headers.
    fn under_header(&mut self, line: &Range<usize>) -> Option<Kind> {
        for header in self
            .headers
            .clone()
            .into_iter()
            .filter(|it| it.rows <= line.start)
        {
            let (separator, width) = (header.layout.separator, header.layout.header.len());
            let (cells, _) = self.split(separator, line, width);
            let is_comment = without_comment(&self.input.text(line.clone())).is_empty();
            // pandas prints no name above its index, nor does R write one.
            let (with_index, _) = self.split(separator, line, width + 1);
            let has_index = table::width(&with_index) == width + 1
                && with_index[0].trim().parse::<u32>().is_ok();
            let indexed = has_index.then(|| {
                let names = [&[String::new()], &header.layout.header[..]].concat();
                (Layout::new(separator, names), with_index)
            });
            let is_as_wide = cells.len()
                >= table::width(
                    &header
                        .layout
                        .header
                        .iter()
                        .map(Into::into)
                        .collect::<Vec<_>>(),
                );
            for (mut layout, mut cells) in indexed
                .into_iter()
                .chain([(header.layout.clone(), cells.clone())])
            {
                let is_exact = cells.len() == layout.header.len();
                let is_sound = layout.fit(&mut cells, self.options).is_none();
                let places = places(&layout.columns, &cells, self.options);
                let is_named = |it: &Place| {
                    it.span.len() == 1
                        && layout.columns.names[it.span.start].role == Some(Role::Board)
                };
                let is_table = match &places[..] {
                    _ if !is_as_wide
                        || (separator == b' ' && !is_exact)
                        || (is_comment && header.roles == 0) =>
                    {
                        false
                    }
                    [place] if place.span.len() > 1 => {
                        place.is_good
                            && is_sound
                            && !self.begins_grid(line, &cells[place.span.clone()])
                    }
                    [place] => {
                        (place.is_good || (place.is_like_a_board && is_named(place)))
                            && (is_exact || is_named(place))
                    }
                    several => {
                        several.iter().any(|it| it.span.len() == 1)
                            || several
                                .windows(2)
                                .any(|it| it[0].span.end <= it[1].span.start)
                    }
                };
                if is_table {
                    if let [place] = &places[..]
                        && (place.span.len() > 1
                            || layout.columns.with_role(Role::Board).count() == 0)
                    {
                        layout.columns.board = Some(place.span.clone());
                    }
                    return Some(self.table(layout, header.rows, None));
                }
            }
            let is_next = self.line_at(header.rows).is_some_and(|it| it == *line);
            if is_next && separator != b' ' && (cells.len() == width || header.roles > 1) {
                let roles = cells
                    .iter()
                    .filter(|it| Name::new(it).role.is_some())
                    .count();
                let is_grid = header.roles < 2
                    && cells.len() > 1
                    && cells.iter().all(|it| cells::is_tile(it));
                let is_lone_title = width == 1
                    && self.options.board.is_none()
                    && self.options.columns().next().is_none();
                if header.is_sure(self.options)
                    && roles <= header.roles
                    && !is_grid
                    && !is_lone_title
                {
                    return Some(self.table(header.layout, header.rows, None));
                } else if !header.is_numbered
                    && self
                        .fallback
                        .as_ref()
                        .is_none_or(|it| it.roles < header.roles)
                {
                    self.fallback = Some(header);
                }
            }
        }
        None
    }

    /// Whether a run of cells that is a board is only the first row of a larger one.
    fn begins_grid(&mut self, line: &Range<usize>, run: &Cells) -> bool {
        let scan = cells::scan(run);
        let could_be_row =
            run.len() == 4 || !scan.numbers().any(|it| it == 0) || count_up(scan.numbers());
        let is_stated = self
            .options
            .stated_size()
            .is_some_and(|it| it.cells() == run.len());
        let whole = Scan::part(&self.input.text(line.clone()));
        could_be_row && !is_stated && self.is_row_of_grid(line, &whole)
    }

    /// Lines such as `easy 1203`, which would be a title with a year in it above anything else.
    fn short_id_line(&mut self, line: &Range<usize>, text: &str) -> Option<Kind> {
        let is_short = |text: &str| Scan::part(split_id(text).1).board(None).is_ok();
        let next = is_short(text).then(|| self.line_at(line.end + 1))?;
        let is_next_alike = next.is_none_or(|it| {
            let next = self.input.text(it);
            split_id(&next).1.trim().len() == split_id(text).1.trim().len()
        });
        let by_number = is_next_alike.then(|| self.by_number(line))?;
        by_number.or(Some(Kind::Text(Some(text::Layout::IdsAndLines))))
    }

    /// The kind of file, if a line with no header fits only one.
    fn without_header(&mut self, line: &Range<usize>, text: &str) -> Option<Kind> {
        let is_first = self.first_row.is_none();
        let first_row = *self.first_row.get_or_insert(line.start);
        let size = self.options.stated_size();
        let scan = Scan::part(split_label(text).map_or(text, |(_, rest)| rest));
        let (id, rest) = split_id(text);
        let (whole, after_id) = (scan.board(size), Scan::part(rest).board(size));
        if let Some(kind) = self.by_number(line) {
            return Some(kind);
        }

        let mut is_ambiguous = false;
        for separator in self.separators(line) {
            let content = line.start..if separator == b' ' && text.is_ascii() {
                line.start + text.len()
            } else {
                line.end
            };
            let (mut cells, _) = self.split(
                separator,
                &content,
                if separator == b' ' { 0 } else { usize::MAX },
            );
            if cells
                .iter()
                .any(|it| it.trim_start().starts_with(['[', '(']))
            {
                cells = self.split(separator, &content, 1).0;
            }
            let mut layout = Layout::new(separator, vec![String::new(); cells.len()]);
            let is_numbered = is_first
                && separator != b' '
                && !text.contains(", ")
                && self.headers.iter().all(|it| it.roles == 0);
            if let Some(run) = numbered(&cells, self.options).filter(|_| is_numbered)
                && (size.is_some() || self.line_at(line.end + 1).is_some())
                && !self.begins_grid(line, &cells[run.clone()])
                && (size.is_some()
                    || self.next_row(line).is_some_and(|it| {
                        !adds_to(&scan.numbers().collect(), &it) && it.rows.len() == 1
                    }))
            {
                let error = RecordError::HeaderOrBoard(format!("{}-{}", run.start + 1, run.end));
                layout.columns.board = Some(run);
                return Some(self.table(layout, first_row, Some(error)));
            }
            if whole.is_ok() || cells.len() < 2 || (self.options.pairs && separator == b' ') {
                continue;
            }
            layout.fit(&mut cells, self.options);
            let places = places(&layout.columns, &cells, self.options);
            let span = match &places[..] {
                [place] if place.is_good => place.span.clone(),
                [first, _, ..] if places.iter().all(|it| it.span.len() == 1 && it.is_good) => {
                    match self.options.pairs {
                        true => return Some(self.table(layout, first_row, None)),
                        false => first.span.clone(),
                    }
                }
                several => {
                    is_ambiguous |= several.len() > 1;
                    continue;
                }
            };
            let is_after_id = span.start == 1 && span.end == cells.len();
            let has_side = Side::of(&Name::new(id)).is_some();
            if span.len() == 4 && size.is_none() && self.is_row_of_grid(line, &scan) {
                return Some(Kind::Text(None));
            } else if after_id.is_ok()
                && (has_side || separator == b' ')
                && self.options.keep.is_empty()
            {
                return Some(Kind::Text((!has_side).then_some(text::Layout::IdsAndLines)));
            } else if is_after_id {
                // The board runs to the end of each row, however long that is.
                layout = Layout::new(separator, vec![String::new(); 2]);
            }
            layout.columns.board = Some(if is_after_id { 1..2 } else { span });
            return Some(self.table(layout, first_row, None));
        }

        let is_bare = id.bytes().all(|it| it.is_ascii_digit())
            && scan.rows.len() == 1
            && scan.error.is_none();
        let has_id = after_id.is_ok()
            && !is_ambiguous
            && (!is_bare || scan.depth != 0)
            && split_label(text).is_none();
        // A bad board is answered at once too, if its rows are marked or its size is known.
        let count = scan.numbers().count();
        let is_marked = (scan.rows.len() > 1 || size.is_some())
            && (3..=size.map_or(usize::MAX, Size::cells)).contains(&count)
            && scan.error.is_none()
            && !(is_ambiguous || text.contains('\t') || self.fallback.is_some());
        let is_pair = self.options.pairs && text.matches(char::is_numeric).count() >= 6;
        if has_id
            && (id.len() == 1 || whole.is_err())
            && !(count <= 5 && self.is_row_of_grid(line, &scan))
        {
            let has_ids = Side::of(&Name::new(id)).is_none();
            Some(Kind::Text(has_ids.then_some(text::Layout::IdsAndLines)))
        } else if whole.is_ok() || is_pair || is_marked || self.is_row_of_grid(line, &scan) {
            Some(Kind::Text(None))
        } else {
            if let Some(heading) = Heading::of(text).filter(|_| is_first) {
                self.options.size = self.options.size.or(heading.size().and_then(Result::ok));
                self.first_row = None;
            }
            None
        }
    }

    /// The table that the flags describe, if they name columns by number and a line has so many.
    fn by_number(&mut self, line: &Range<usize>) -> Option<Kind> {
        let last = |column: &Column| match column {
            Column::Numbers(run) => Some(*run.end()),
            Column::Name(_) => None,
        };
        let is_located = self.options.field(Field::Board).is_some() || self.options.board.is_some();
        let needed = self
            .options
            .columns()
            .filter_map(last)
            .max()
            .filter(|_| is_located)?;
        let first_row = self.first_row.unwrap_or(line.start);
        self.separators(line)
            .into_iter()
            .chain([b'\t'])
            .find_map(|separator| {
                let (cells, _) = self.split(separator, line, needed);
                let layout = Layout::new(separator, vec![String::new(); cells.len()]);
                (cells.len() >= needed).then(|| self.table(layout, first_row, None))
            })
    }

    /// The kind of a file whose head has no good board.
    fn without_a_board(&mut self) -> Kind {
        match self.fallback.take() {
            Some(header) if self.first_row.is_none_or(|row| header.rows <= row) => {
                self.table(header.layout, header.rows, None)
            }
            // Each line is an answer for the board of the flag.
            _ if self.options.board.is_some() && self.goal.is_none() => {
                self.table(Layout::new(b'\t', vec!["path".to_owned()]), 0, None)
            }
            _ => Kind::Text(None),
        }
    }

    fn table(&mut self, layout: Layout, first_row: usize, error: Option<RecordError>) -> Kind {
        self.input.consume(first_row.min(self.input.ahead().len()));
        let goal = self.goal.take();
        Kind::Table(Layout { goal, ..layout }, error)
    }

    /// Plain text has no columns, though its goals and paths may have labels.
    fn check_for_text(&self) -> Option<RecordError> {
        let labels = [Field::Goal, Field::Path].map(|field| self.options.field(field));
        let is_label = |it: &&Column| labels.contains(&Some(it)) && matches!(it, Column::Name(_));
        let column = self.options.columns().find(|it| !is_label(it))?;
        Columns::default().find(column).err()
    }
}

fn places(columns: &Columns, cells: &Cells, options: &RecordOptions) -> Vec<Place> {
    Row::new(columns, &in_order(columns, cells, options), options).boards()
}

/// Whether a line gives a goal on its own.
fn is_goal(label: &Name, rest: &str) -> bool {
    let is_value = rest.parse::<Goal>().is_ok()
        || (words_of(rest).count() == 1 && Name::new(rest).role.is_none());
    Side::of(label) == Some(Side::Goal) && is_value && !is_missing(rest)
}

/// The cells of a row that number a board's columns, as pandas does, if any do.
fn numbered(cells: &Cells, options: &RecordOptions) -> Option<Span> {
    let number = |text: &Cow<str>| tile(text.trim()).filter(|_| text.contains(char::is_numeric));
    let start = cells.iter().position(|it| number(it).is_some())?;
    let numbers: Vec<_> = cells.iter().filter_map(number).collect();
    let side = numbers.len().isqrt().max(2);
    let is_board = numbers.len() == options.stated_size().map_or(side * side, |it| it.cells());
    let run = start..start + numbers.len();
    (is_board && cells[run.clone()].iter().all(|it| number(it).is_some()) && count_up(numbers))
        .then_some(run)
}

/// How some files begin once they are read as text, and what they are.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a zip archive or a workbook; save it as CSV"),
    (b"\xff\xff\x11", "an Excel workbook; save it as CSV"),
    (b"\x1f\xff", "compressed by gzip; unpack it"),
    (b"PAR1\x15", "Parquet; save it as CSV or JSON Lines"),
    (b"\xffNUMPY", "a NumPy array; save it with savetxt"),
    (b"\xff\x04\xff", "a Python pickle; save it as CSV or JSON"),
    (b"\xff\x05\xff", "a Python pickle; save it as CSV or JSON"),
    (b"%PDF-", "a PDF document, not text"),
    (b"\xffPNG", "a PNG picture, not text"),
];
const BINARY: &str = "binary data, not text";

/// What a file is, if its first line shows that it is not text.
fn binary(line: &[u8]) -> Option<&'static str> {
    let known = SIGNATURES.iter().find(|it| line.starts_with(it.0));
    known.map(|it| it.1).or(match line {
        [1..=127, 0, 1..=127, 0, ..] => {
            Some("UTF-16 with no byte order mark; give --encoding utf-16le")
        }
        [0, 1..=127, 0, 1..=127, ..] => {
            Some("UTF-16 with no byte order mark; give --encoding utf-16be")
        }
        _ => line.contains(&0).then_some(BINARY),
    })
}

/// What a file with no board seems to be, if its first line tells.
pub fn foreign(first_line: &str) -> Option<&'static str> {
    let line = first_line.trim().to_ascii_lowercase();
    let starts_with = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
    Some(
        if line.contains(|c: char| c.is_control() && !c.is_whitespace()) {
            BINARY
        } else if starts_with(&["(define", ";"]) {
            "PDDL or Lisp"
        } else if starts_with(&["<"]) {
            "HTML or XML"
        } else if starts_with(&["new ", "load ", "move ", "shuffle", "reset", "solve"]) {
            "a script of commands, which `slide FILE` runs"
        } else if starts_with(&["import ", "from ", "def ", "fn ", "use ", "package "]) {
            "source code"
        } else {
            return None;
        },
    )
}
