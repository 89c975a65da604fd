//! The entries of a text file: boards that are one a line or grids, and goals and paths in words,
//! each with its label or title.

use std::borrow::Cow;

use super::cells::{has_tiles, is_empty, is_number};
use super::error::RecordError;
use super::grid::Grids;
use super::input::{AnyInput, NOT_TEXT};
use super::lines::{
    self, Line, Lines, Side, are_alike, is_marked_run, is_mistyped_run, split_id, split_label,
};
use super::names::{Name, Role};
use crate::notation::ParseBoardError;
use crate::notation::path::WrittenPath;
use crate::notation::scan::Scan;
use crate::notation::words::words_of;
use crate::puzzle::{Board, Goal, Size};

const MOST_PATH_LINES: usize = 1_000_000;

/// A board, a goal or a path, with what the file calls it.
#[derive(Default)]
pub struct Entry {
    pub line: u64,
    pub id: Option<String>,
    /// Its own label, or the title above it.
    pub label: Name,
    pub side: Option<Side>,
    pub board: Option<Board>,
    /// The text as it stands.
    pub text: String,
    pub damage: Option<RecordError>,
    pub has_tiles: bool,
}

impl Entry {
    /// Its board in our own form, or else its text.
    pub fn cell(&self) -> Cow<'_, str> {
        (self.board.as_ref()).map_or(Cow::from(&self.text), |it| it.to_string().into())
    }
}

#[derive(Default)]
pub struct Entries {
    pub lines: Lines,
    has_ids: bool,
    /// The size that every board must have.
    pub size: Option<Size>,
    /// The size of the first good board, and whether it is a grid. That holds for the others.
    pub first: Option<(Size, bool)>,
    /// The line and the number of a first line that gives no size, so far as is known.
    pub count: Option<(u64, usize)>,
    /// How many entries there have been.
    pub seen: u64,
    /// The first line gives a size that no board can have, which ends the file.
    is_refused: bool,
}

impl Entries {
    pub fn new(has_ids: bool, size: Option<Size>) -> Self {
        Self {
            has_ids,
            size,
            ..Self::default()
        }
    }

    /// Reads past any titles, and then one entry.
    pub fn next(&mut self, input: &mut AnyInput) -> Option<Entry> {
        // The title that labels it, and whether the words straight above it could be a row.
        let (mut title, mut is_under_words) = (Name::default(), false);
        let mut is_at_head = self.seen == 0;
        while !self.is_refused {
            let line = self.lines.peek(input, 0)?.number;
            let entry = if let Some(entry) = self.words(input, &title) {
                entry
            } else if is_at_head && let Some(heading) = self.heading(input) {
                is_at_head = false;
                let Err(error) = heading else { continue };
                self.is_refused = true;
                Entry {
                    damage: Some(error.into()),
                    has_tiles: true,
                    ..Entry::default()
                }
            } else if self.is_title(input) {
                let words = self.lines.next(input)?;
                let is_near = self.lines.peek(input, 0).is_some_and(|it| !it.is_after_gap);
                is_under_words = self.seen > 0 && is_near && !is_surely_title(&words);
                let name = Name::new(&words.text);
                // `Puzzle` is as likely a title as the header of a lone column, and `start` a label.
                let header = words.text.trim().trim_matches('"');
                if self.seen == 0 && ["board", "state", "puzzle", "tiles"].contains(&header) {
                    self.lines.has_header = true;
                } else if Side::of(&name).is_some() || Side::of(&title).is_none() {
                    title = name;
                }
                continue;
            } else {
                self.board(input, title, is_under_words)
            };
            self.seen += 1;
            let side = Side::of(&entry.label);
            return Some(Entry {
                line,
                side,
                ..entry
            });
        }
        None
    }

    /// Reads a path, or a goal that is no board, if the next line has such a label or `title`.
    fn words(&mut self, input: &mut AnyInput, title: &Name) -> Option<Entry> {
        let line = &self.lines.peeked()[0];
        let own = split_label(&line.text).map(|(label, rest)| (Name::new(label), rest));
        let (label, text) = match own.filter(|(label, _)| Side::of(label).is_some()) {
            Some(own) => own,
            None if title.text.is_empty() || Side::of(&Name::new(&line.text)).is_some() => {
                return None;
            }
            None => (title.clone(), &*line.text),
        };
        let side = Side::of(&label).filter(|_| !is_empty(text))?;
        let is_words = match side {
            Side::Start => false,
            Side::Path => Scan::part(text).board(None).is_err(),
            _ if Goal::named(text.trim()).is_some() => true,
            _ => {
                label.role == Some(Role::Goal)
                    && side == Side::Goal
                    && Scan::part(text).numbers().count() < 2
            }
        };
        let mut text = is_words.then(|| text.trim().to_owned())?;
        self.lines.next(input);
        for _ in 0..MOST_PATH_LINES {
            if side != Side::Path || !self.path_goes_on(input, &text) {
                break;
            }
            text += &format!("\n{}", self.lines.next(input)?.text);
        }
        Some(Entry {
            label,
            text,
            ..Entry::default()
        })
    }

    /// Whether the next line carries a path on, as in a list with a move on each line. The next
    /// board could pass for a list of tiles.
    fn path_goes_on(&mut self, input: &mut AnyInput, path: &str) -> bool {
        let Some(line) = self.lines.peek(input, 0).filter(|it| !it.is_after_gap) else {
            return false;
        };
        let (id, rest) = split_id(&line.text);
        let after_id = Scan::part(rest);
        let is_board = |scan: &Scan| scan.board(self.size).is_ok();
        if Side::of(&Name::new(id)).is_some() || is_board(&line.scan) || is_board(&after_id) {
            return false;
        }
        let is_words = line.is_title();
        let is_path = |text: &str| text.parse::<WrittenPath>().is_ok();
        let is_numbered_move = is_number(id) && after_id.numbers().count() < 2 && is_path(rest);
        let is_moves = is_words || is_numbered_move || is_path(&line.text);
        let is_numbers = line.scan.error.is_none() && line.scan.numbers().count() > 1;
        let is_of_tiles = path
            .trim_end_matches([',', ')'])
            .ends_with(char::is_numeric);
        is_moves && (!is_numbers || is_of_tiles) && (is_words || !self.grids(input).is_board_at(0))
    }

    /// Consumes the next line if it gives the size or the number of the boards, and is no part of one.
    fn heading(&mut self, input: &mut AnyInput) -> Option<Result<(), ParseBoardError>> {
        let line = self.lines.peeked()[0].clone();
        let (rows, cols) = lines::heading(&line.text)?;
        let (word, next) = (line.text.trim(), self.lines.peek(input, 1)?.text.trim());
        let size = cols.map(|cols| Size::new(rows, cols));
        // Words of one length are rows that are run together.
        let is_run = cols.is_none() && word.len() > 1 && next.len() == word.len();
        let mut grids = self.grids(input);
        grids.size = None;
        if is_run || grids.is_board_at(0) {
            return None;
        }
        self.lines.next(input);
        match (size, self.size) {
            (None, _) => self.count = Some((line.number, rows)),
            (Some(Err(error)), _) => return Some(Err(error.into())),
            (Some(Ok(found)), Some(stated)) if found != stated => {
                return Some(Err(ParseBoardError::WrongSize { stated, found }));
            }
            (Some(Ok(size)), _) => self.size = Some(size),
        }
        Some(Ok(()))
    }

    /// Whether the next line is a title. Among boards that are one a line, other words are a bad board.
    fn is_title(&mut self, input: &mut AnyInput) -> bool {
        let has_header = self.lines.has_header;
        if !self.lines.peeked()[0].is_title() || self.is_id_and_board(input) {
            return false;
        }
        let line = &self.lines.peeked()[0];
        // Under a header, `#2` and `no answer` stand where a board should.
        let is_cell =
            line.text.starts_with('#') || Side::of(&Name::new(&line.text)) == Some(Side::Path);
        let is_label = is_surely_title(line) && !(has_header && is_cell);
        let are_titles_usual = self.first.map_or(!has_header, |(_, is_grid)| is_grid);
        let (is_run, length) = (is_marked_run(&line.text), line.text.trim().len());
        let is_row = is_run
            && self
                .lines
                .peek(input, 1)
                .is_some_and(|it| it.text.trim().len() == length);
        !is_row && (is_label || are_titles_usual)
    }

    /// Whether the next line is such as `easy 1203`, in a file of those.
    fn is_id_and_board(&mut self, input: &mut AnyInput) -> bool {
        let text = self.lines.peeked()[0].text.clone();
        let rest = split_id(&text).1;
        self.has_ids
            && Scan::part(rest).board(self.size).is_ok()
            && (self.first.is_some()
                || rest.trim().len() > 4
                || (self.lines.peek(input, 1)).is_none_or(|next| are_alike(&text, &next.text)))
    }

    fn grids<'a, 'b>(&'a mut self, input: &'a mut AnyInput<'b>) -> Grids<'a, 'b> {
        Grids {
            usual: self
                .first
                .and_then(|(size, is_grid)| is_grid.then_some(size)),
            size: self.size,
            lines: &mut self.lines,
            input,
        }
    }

    /// Reads the board that begins on the next line.
    fn board(&mut self, input: &mut AnyInput, title: Name, is_under_words: bool) -> Entry {
        let line = self.lines.peeked()[0].clone();
        let (mut id, mut board) = self.read_alone(&line);
        let mut scan = line.scan;
        let may_be_grid = self.first.map_or(!self.has_ids, |it| it.1) || Side::of(&title).is_some();
        let is_grid = may_be_grid && self.is_grid(input, board.is_ok());
        if is_grid {
            id = id.filter(|_| self.lines.peeked()[0].text != line.text);
            let rows = self.lines.peeked().iter().skip(1).take(2);
            rows.for_each(|row| scan.append(row.scan.clone()));
            board = self.grids(input).take();
            // A grid that has lost a row to some words may be a smaller board.
            let is_words = |it: &Line| !it.is_after_gap && it.is_title() && !is_surely_title(it);
            if board
                .as_ref()
                .is_ok_and(|it| !self.grids(input).is_usual(it.size()))
                && (is_under_words || self.lines.peek(input, 0).is_some_and(is_words))
            {
                board = Err(RecordError::TitleOrRow);
            }
        } else {
            self.lines.next(input);
            board = board.map_err(|cause| cause.spanning(line.number..=line.last));
        }
        if let (Ok(size), None) = (board.as_ref().map(Board::size), self.first) {
            self.first = Some((size, is_grid));
            let side = self
                .count
                .take_if(|(_, side)| Size::new(*side, *side) == Ok(size));
            self.size = side.map(|_| size).or(self.size);
        } else if board.is_err() && line.text.contains(NOT_TEXT) {
            board = Err(RecordError::NotText("board"));
        }

        let label = id.as_deref().map(Name::new);
        let label = label.filter(|it| Side::of(it).is_some() || Side::of(&title).is_none());
        Entry {
            has_tiles: board.is_ok()
                || has_tiles(&scan)
                || words_of(&line.text).any(is_mistyped_run),
            text: line.text,
            damage: board.as_ref().err().cloned(),
            board: board.ok(),
            label: label.unwrap_or(title),
            id,
            ..Entry::default()
        }
    }

    /// Whether the next line begins a grid. If so, any label comes off it, unless each row has one.
    fn is_grid(&mut self, input: &mut AnyInput, is_board: bool) -> bool {
        let line = self.lines.peeked()[0].clone();
        let row = split_label(&line.text).map_or(line.clone(), |(_, rest)| line.with_tail(rest));
        // A row of four or more can look like a whole board: `1 2 3 0` may begin a 4x4.
        let could_be_row = row.width() >= 4 && row.scan.error.is_none() && self.size.is_none();
        if line.error.is_some() || row.scan.rows.len() != 1 || (is_board && !could_be_row) {
            return false;
        }
        let has_label = |line: &Line| split_label(&line.text).is_some();
        if has_label(&line) && self.lines.peek(input, 1).is_some_and(has_label) {
            return self.grids(input).begins();
        }
        self.lines.peeked()[0] = row;
        let is_usual = self.first.is_some_and(|it| it.1) && !(is_board && line.width() > 4);
        let is_grid = is_usual || self.grids(input).begins();
        if !is_grid {
            self.lines.peeked()[0] = line;
        }
        is_grid
    }

    /// Reads a line as a whole board, after its id or label if it has one.
    fn read_alone(&self, line: &Line) -> (Option<String>, Result<Board, RecordError>) {
        let (id, rest) = split_id(&line.text);
        let is_label = || line.scan.error.is_some() && Side::of(&Name::new(id)).is_some();
        let after_id = || Scan::part(rest).board(self.size);
        if let Some(error) = &line.error {
            return (None, Err(error.clone()));
        } else if !is_empty(rest)
            && (self.has_ids || split_label(&line.text).is_some() || is_label())
        {
            let id = Some(id.to_owned()).filter(|id| !id.is_empty());
            return (id, after_id().map_err(Into::into));
        }
        let board = line.scan.board(self.size).map_err(|error| {
            let could_be_id = self.first.is_none() && is_number(id) && after_id().is_ok();
            if could_be_id {
                RecordError::IdOrTile
            } else {
                error.into()
            }
        });
        (None, board)
    }
}

/// Whether words are a label, a numbered title or our own `ok`, and so no damaged board.
fn is_surely_title(line: &Line) -> bool {
    let (text, name) = (line.text.trim(), Name::new(&line.text));
    let has_role = name.role == Some(Role::Board) || Side::of(&name).is_some();
    let is_named = name.words.len() <= 2 && has_role && split_label(text).is_none();
    is_named || text.ends_with(':') || text == "ok" || text.starts_with("> ")
}
