//! Plain text: boards that are one a line or grids, among titles and labels, perhaps under a first
//! line that gives their size or number.

use std::collections::HashSet;

use nom::bytes::complete::{tag_no_case, take_while, take_while1};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::cells::{is_empty, is_like_a_board};
use super::error::RecordError;
use super::grid::Grids;
use super::input::{AnyInput, NOT_TEXT};
use super::lines::{
    Line, Lines, adds_to, is_marked_run, is_mistyped_run, label_of, split_id, split_label,
};
use super::names::{Name, Role};
use super::options::{Column, Field, RecordOptions};
use super::record::{Keyed, Record};
use crate::notation::ParseBoardError;
use crate::notation::path::WrittenPath;
use crate::notation::scan::Scan;
use crate::notation::scan::{Cell, cell, run};
use crate::notation::words::{index, is_separator, words_of};
use crate::puzzle::{Board, BoardError, Goal, Size, SizeError};

/// A record has at most so many labelled parts, and a path so many lines.
const MOST_PARTS: usize = 100;
const MOST_PATH_LINES: usize = 1_000_000;

/// How a file's boards are written. Its first good board fixes that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Lines,
    /// An id and a board a line.
    IdsAndLines,
    Grids,
}

/// What a label or a title makes of the board or the text that it stands over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Start,
    Goal,
    /// Words such as `Boards near the goal`, which label a goal only beside a start.
    LooseGoal,
    Path,
}

impl Side {
    pub fn of(label: &Name) -> Option<Self> {
        let has_word = |words: &[&str]| label.words.iter().any(|it| words.contains(&it.as_str()));
        let is_start = has_word(&["start", "initial", "current", "scramble"]);
        let is_short = label.words.len() <= 2;
        let is_goal = label.role.is_some_and(Role::is_goal)
            || (label.text.ends_with(':') && label.words.first().is_some_and(|it| it == "goal"));
        match label.role {
            Some(Role::Path) if is_short => Some(Self::Path),
            _ if is_start && label.mentions(Role::is_goal) => None,
            _ if is_goal && is_short => Some(Self::Goal),
            _ if label.mentions(Role::is_goal) => Some(Self::LooseGoal),
            Some(Role::Board) if !label.is_numbered() => Some(Self::Start),
            _ => is_start.then_some(Self::Start),
        }
    }
}

/// A board, a goal or a path, with what the file calls it.
struct Entry {
    line: u64,
    id: Option<String>,
    /// Its own label, or the title above it.
    label: Name,
    side: Option<Side>,
    /// A board in our own form, or else the text as it stands.
    text: String,
    damage: Option<RecordError>,
    has_tiles: bool,
}

/// What the goals so far have shown of a file.
enum Goals {
    Unknown,
    None {
        last: Option<Side>,
    },
    /// Each follows its start.
    After,
    /// Each is for all boards below it, and is used once it has had one.
    Before {
        goal: Entry,
        is_used: bool,
    },
}

pub struct TextReader {
    lines: Lines,
    keyed: Keyed,
    layout: Option<Layout>,
    /// The size that every board must have, and that of the first good one.
    size: Option<Size>,
    first_size: Option<Size>,
    /// The line and the number of a first line that gives no size, so far as is known.
    count: Option<(u64, usize)>,
    has_heading: bool,
    goals: Goals,
    entries: u64,
    boards: u64,
    /// An entry that was read as part of a record, and was none.
    held: Option<Entry>,
    last_line: u64,
    has_ended: bool,
}

impl TextReader {
    pub fn new(layout: Option<Layout>, options: &RecordOptions) -> Self {
        Self {
            lines: Lines::default(),
            keyed: Keyed::default(),
            layout,
            size: options.stated_size(),
            first_size: None,
            count: None,
            has_heading: false,
            goals: Goals::Unknown,
            entries: 0,
            boards: 0,
            held: None,
            last_line: 0,
            has_ended: false,
        }
    }

    pub fn next(&mut self, input: &mut AnyInput, options: &RecordOptions) -> Option<Record> {
        while !self.has_ended {
            if options.pairs
                && self.held.is_none()
                && let Some(record) = self.pair_on_a_line(input, options)
            {
                return Some(record);
            }
            let Some(entry) = self.held.take().or_else(|| self.entry(input)) else {
                self.has_ended = true;
                return self.unused_goal(options).or_else(|| self.last_error());
            };
            let is_at_head = matches!(self.goals, Goals::Unknown | Goals::Before { .. });
            let is_plain_goal =
                entry.side == Some(Side::Goal) && entry.label.role != Some(Role::End);
            let leads = entry.side == Some(Side::Goal)
                || (entry.side == Some(Side::LooseGoal)
                    && self.next_side(input) == Some(Side::Start));
            if leads && is_at_head {
                let unused = self.unused_goal(options);
                self.goals = Goals::Before {
                    goal: entry,
                    is_used: false,
                };
                if unused.is_some() {
                    return unused;
                }
            } else if is_plain_goal {
                let error = match self.goals {
                    Goals::After => RecordError::Unpaired,
                    _ => RecordError::LateGoal,
                };
                return Some(Record::new(entry.line, Err(error)));
            } else if entry.side != Some(Side::Path) || options.paths {
                let record = self.record(entry, input, options);
                // A lone board that does not fit the first line is refused, not served and disowned.
                let is_lone = self.boards == 1 && self.wrong_count().is_some();
                if !(is_lone && self.lines.peek(input, 0).is_none()) {
                    return Some(record);
                }
            }
        }
        None
    }

    /// The record of a board and the labelled entries that follow it.
    fn record(&mut self, start: Entry, input: &mut AnyInput, options: &RecordOptions) -> Record {
        let is_start = start.side == Some(Side::Start);
        // What follows `Start` under any other label is about that board.
        let is_vague = start.id.is_none()
            && matches!(
                start.label.only_word(),
                Some("board" | "state" | "puzzle" | "tiles")
            );
        let is_explicit = is_start && start.label.only_word().is_some() && !is_vague;
        let takes_goal = !matches!(self.goals, Goals::Before { .. });
        let (mut parts, mut has_goal) = (Vec::new(), false);
        while parts.len() < MOST_PARTS {
            // A board that could be whole is not kept waiting for the next line.
            let wants_goal =
                takes_goal && !has_goal && (is_start || matches!(self.goals, Goals::After));
            if !(wants_goal || options.paths || !self.lines.peeked().is_empty()) {
                break;
            }
            let Some(label) = self.next_label(input) else {
                break;
            };
            let is_part = match Side::of(&label) {
                Some(Side::Goal) if label.role == Some(Role::End) => wants_goal,
                Some(Side::Goal) => takes_goal && !has_goal,
                Some(Side::LooseGoal) => wants_goal,
                Some(Side::Path) => true,
                Some(Side::Start) => false,
                None => {
                    is_explicit
                        && takes_goal
                        && label.role != Some(Role::Board)
                        && !label.is_numbered()
                }
            };
            let Some(part) = is_part.then(|| self.entry(input)).flatten() else {
                break;
            };
            if part.side == Some(Side::Start) {
                self.held = Some(part);
                break;
            }
            has_goal |= matches!(part.side, Some(Side::Goal | Side::LooseGoal));
            parts.push(part);
        }

        let mut damage = None;
        match &mut self.goals {
            Goals::Before { is_used, .. } => *is_used = true,
            Goals::After if !has_goal => damage = Some(RecordError::Unpaired),
            Goals::None { last } if has_goal && (!is_start || *last == start.side) => {
                damage = Some(RecordError::LateGoal);
                self.goals = Goals::None { last: None };
            }
            _ if has_goal => self.goals = Goals::After,
            _ => self.goals = Goals::None { last: start.side },
        }
        self.boards += 1;
        let shared = match &self.goals {
            Goals::Before { goal, .. } => Some(goal),
            _ => None,
        };
        let parts: Vec<_> = parts.iter().chain(shared).collect();
        let record = make_record(&mut self.keyed, &start, &parts, options);
        if record.board.is_ok() {
            record.unless(damage)
        } else {
            record
        }
    }

    /// A goal that no board follows. Where there is nothing else, as in the file of `--goal`, it
    /// is the board.
    fn unused_goal(&mut self, options: &RecordOptions) -> Option<Record> {
        let Goals::Before {
            goal,
            is_used: false,
        } = &self.goals
        else {
            return None;
        };
        let record = make_record(&mut self.keyed, goal, &[], options);
        Some(record.unless((self.boards > 0).then_some(RecordError::Unpaired)))
    }

    /// What only the end of the file shows to be wrong.
    fn last_error(&self) -> Option<Record> {
        let is_open = self.lines.depth > 0 && self.first_size.is_some();
        let cut_off = || Record::new(self.last_line, Err(ParseBoardError::Brackets.into()));
        is_open.then(cut_off).or_else(|| self.wrong_count())
    }

    fn wrong_count(&self) -> Option<Record> {
        let ((line, stated), size) = self.count.zip(self.first_size)?;
        let (stated, boards) = (stated as u64, self.boards);
        let error = RecordError::WrongCount {
            stated,
            size,
            boards,
        };
        (stated != boards && stated != self.entries).then(|| Record::new(line, Err(error)))
    }

    /// The label or the title on the next line.
    fn next_label(&mut self, input: &mut AnyInput) -> Option<Name> {
        let line = self.lines.peek(input, 0)?;
        match label_of(&line.text) {
            Some((label, rest)) if !is_empty(rest) && split_label(&line.text).is_some() => {
                Some(label)
            }
            _ if line.is_title() => Some(Name::new(&line.text)),
            label => label.map(|(label, _)| label),
        }
    }

    fn next_side(&mut self, input: &mut AnyInput) -> Option<Side> {
        Side::of(&self.next_label(input)?)
    }

    /// Reads past any titles, and then one entry.
    fn entry(&mut self, input: &mut AnyInput) -> Option<Entry> {
        // The title that labels it, and whether the words straight above it could be a row.
        let (mut title, mut is_under_words) = (Name::default(), false);
        loop {
            let line = self.lines.peek(input, 0)?;
            self.last_line = line.number;
            let side = Side::of(&title);
            if let Some(entry) = self.words_entry(input, &title) {
                return Some(entry);
            } else if self.entries == 0 && !self.has_heading && side.is_none() {
                match self.heading(input) {
                    Ok(true) => continue,
                    Ok(false) => {}
                    Err(error) => {
                        self.has_ended = true;
                        return Some(self.new_entry(
                            title,
                            None,
                            String::new(),
                            Some(error.into()),
                        ));
                    }
                }
            }
            if !self.is_title(input) {
                return Some(self.board_entry(input, title, is_under_words));
            }
            let line = self.lines.next(input)?;
            let name = Name::new(&line.text);
            let is_next_near = self
                .lines
                .peeked()
                .first()
                .is_none_or(|it| !it.is_after_gap);
            is_under_words = self.entries > 0 && !is_surely_title(&line) && is_next_near;
            if self.entries == 0 && is_header(&line.text) {
                self.lines.has_header = true;
            } else if Side::of(&name).is_some() || side.is_none() {
                title = name;
            }
        }
    }

    /// Reads a path, or a goal that is no board, if the next line has such a label or `title`.
    fn words_entry(&mut self, input: &mut AnyInput, title: &Name) -> Option<Entry> {
        let line = &self.lines.peeked()[0];
        let own = split_label(&line.text).map(|(label, rest)| (Name::new(label), rest));
        let (label, text) = match own.filter(|(label, _)| Side::of(label).is_some()) {
            Some(own) => own,
            None if title.text.is_empty() || Side::of(&Name::new(&line.text)).is_some() => {
                return None;
            }
            None => (title.clone(), &*line.text),
        };
        let is_words = match Side::of(&label)? {
            _ if is_empty(text) => false,
            Side::Path => Scan::part(text).board(None).is_err() && label.role == Some(Role::Path),
            Side::Goal | Side::LooseGoal if Goal::named(text.trim()).is_some() => true,
            Side::Goal => label.role == Some(Role::Goal) && Scan::part(text).numbers().count() < 2,
            Side::Start | Side::LooseGoal => false,
        };
        let mut text = is_words.then(|| text.trim().to_owned())?;
        self.lines.next(input);
        // A path may be a list, with a move on each line.
        let goes_on = |line: &Line| {
            let is_moves = line.text.parse::<WrittenPath>().is_ok() || line.is_title();
            let is_label = Side::of(&Name::new(split_id(&line.text).0)).is_some();
            !line.is_after_gap && !is_label && is_moves && line.scan.board(None).is_err()
        };
        for _ in 0..MOST_PATH_LINES {
            if label.role != Some(Role::Path) || !self.lines.peek(input, 0).is_some_and(goes_on) {
                break;
            }
            text += &format!("\n{}", self.lines.next(input)?.text);
        }
        Some(self.new_entry(label, None, text, None))
    }

    /// Whether the next line is a title. Among boards that are one a line, other words are a bad board.
    fn is_title(&mut self, input: &mut AnyInput) -> bool {
        let has_header = self.lines.has_header;
        let line = &self.lines.peeked()[0];
        if !line.is_title() {
            return false;
        }
        let is_label = is_surely_title(line) && !(has_header && line.text.starts_with('#'));
        let (id, rest) = split_id(&line.text);
        let (is_run, length) = (is_marked_run(&line.text), line.text.trim().len());
        let is_board = self.layout == Some(Layout::IdsAndLines)
            && !id.is_empty()
            && run(rest.trim()).is_some_and(|cells| cells.len() >= 4);
        let are_titles_usual = match self.layout {
            Some(Layout::Grids) => true,
            _ => self.entries == 0 || (self.layout.is_none() && self.boards == 0),
        };
        let is_row = is_run
            && self
                .lines
                .peek(input, 1)
                .is_some_and(|it| it.text.trim().len() == length);
        let is_under_header = has_header && self.layout != Some(Layout::Grids);
        !is_row && !is_board && (is_label || (are_titles_usual && !is_under_header))
    }

    /// Consumes the next line if it gives the size or the number of the boards, and is no part of one.
    fn heading(&mut self, input: &mut AnyInput) -> Result<bool, ParseBoardError> {
        let line = self.lines.peeked()[0].clone();
        let Some(heading) = Heading::of(&line.text) else {
            return Ok(false);
        };
        let word = line.text.trim();
        let mut grids = self.grids(input);
        grids.size = None;
        let is_one_word = words_of(word).count() == 1;
        let Some(next) = grids.lines.peek(grids.input, 1) else {
            return Ok(false);
        };
        // No file has that many boards, and words of one length are rows that are run together.
        let is_run = word.len() > 7 || (word.len() > 1 && next.text.trim().len() == word.len());
        let is_row = match is_one_word {
            true => heading.cols.is_none() && is_run,
            false => matches!(heading.size(), Some(Err(_))),
        };
        if !heading.is_labelled && (is_row || grids.is_board_at(0)) {
            return Ok(false);
        }
        self.lines.next(input);
        self.has_heading = true;
        match (heading.size(), self.size) {
            (None, _) => self.count = Some((line.number, heading.rows)),
            (Some(Ok(found)), Some(stated)) if found != stated => {
                return Err(ParseBoardError::WrongSize { stated, found });
            }
            (Some(size), _) => self.size = Some(size?),
        }
        Ok(true)
    }

    fn grids<'a, 'b>(&'a mut self, input: &'a mut AnyInput<'b>) -> Grids<'a, 'b> {
        Grids {
            lines: &mut self.lines,
            input,
            size: self.size,
            usual: self
                .first_size
                .filter(|_| self.layout == Some(Layout::Grids)),
        }
    }

    /// Reads the board that begins on the next line.
    fn board_entry(&mut self, input: &mut AnyInput, title: Name, is_under_words: bool) -> Entry {
        let line = self.lines.peeked()[0].clone();
        let (id, board) = self.read_alone(&line);
        let may_be_grid =
            self.layout.is_none_or(|it| it == Layout::Grids) || Side::of(&title).is_some();
        let is_grid = may_be_grid && self.is_grid(input, board.is_ok());
        let (mut layout, mut scan) = (Layout::Lines, line.scan);
        let (id, mut board) = if is_grid {
            let id = split_label(&line.text).map(|(label, _)| label.to_owned());
            let is_row_label = self.lines.peeked()[0].text == line.text;
            layout = Layout::Grids;
            let rows = self.lines.peeked().iter().skip(1).take(2);
            rows.for_each(|row| scan.append(row.scan.clone()));
            (id.filter(|_| !is_row_label), self.grids(input).take())
        } else {
            self.lines.next(input);
            if id.is_some() && split_label(&line.text).is_none() {
                layout = Layout::IdsAndLines;
            }
            (id, board)
        };

        // A grid that has lost a row to some words may be a smaller board.
        if let Ok(found) = board.as_ref().map(Board::size)
            && is_grid
            && !self.grids(input).is_usual(found)
        {
            let is_words = |it: &Line| !it.is_after_gap && it.is_title() && !is_surely_title(it);
            let is_over_words = self.lines.peek(input, 0).is_some_and(is_words)
                && (self.first_size.is_some()
                    || self.lines.peek(input, 1).is_none_or(|it| it.is_after_gap));
            if is_under_words || is_over_words {
                board = Err(RecordError::TitleOrRow);
            }
        }
        if let (Ok(board), None) = (&board, self.first_size) {
            let size = board.size();
            self.layout = self
                .layout
                .or(Some(layout).filter(|_| is_grid || id.is_none() || layout != Layout::Lines));
            self.first_size = Some(size);
            if self
                .count
                .take_if(|(_, side)| Size::new(*side, *side) == Ok(size))
                .is_some()
            {
                self.size = Some(size);
            }
        }

        if board.is_err() && line.text.contains(NOT_TEXT) {
            board = Err(RecordError::NotText("board"));
        }
        let label = id.as_deref().map(Name::new);
        let label = label.filter(|it| Side::of(it).is_some() || Side::of(&title).is_none());
        let text = board.as_ref().map_or(line.text.clone(), Board::to_string);
        let has_tiles =
            board.is_ok() || is_like_a_board(&scan) || words_of(&text).any(is_mistyped_run);
        Entry {
            has_tiles,
            ..self.new_entry(label.unwrap_or(title), id, text, board.err())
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
        let is_labelled = row.text != line.text;
        let has_row_labels = self
            .lines
            .peek(input, 1)
            .is_some_and(|it| split_label(&it.text).is_some());
        if is_labelled && has_row_labels {
            return self.grids(input).begins();
        }
        self.lines.peeked()[0] = row;
        let is_usual = self.layout == Some(Layout::Grids);
        let is_grid = self.grids(input).begins() || (is_usual && !(is_board && line.width() > 4));
        if !is_grid {
            self.lines.peeked()[0] = line;
        }
        is_grid
    }

    /// Reads a line as a whole board, after an id if it has one.
    fn read_alone(&self, line: &Line) -> (Option<String>, Result<Board, RecordError>) {
        if let Some(error) = &line.error {
            return (None, Err(error.clone()));
        }
        let (id, rest) = split_id(&line.text);
        let after_id = || Scan::part(rest).board(self.size);
        let is_number = id.bytes().all(|it| it.is_ascii_digit());
        let whole = line.scan.board(self.size);
        let has_id = match self.layout {
            _ if split_label(&line.text).is_some() => true,
            Some(Layout::IdsAndLines) => !is_empty(rest),
            _ if whole.is_err() && !is_number && Side::of(&Name::new(id)).is_some() => true,
            Some(_) => false,
            // A first letter is the blank only if the rest of the line needs one.
            None if matches!(
                line.scan.rows.iter().flatten().next(),
                Some(Cell::Letter(_))
            ) =>
            {
                after_id().is_ok() || (!has_shape(&whole) && has_shape(&after_id()))
            }
            None => !has_shape(&whole) && has_shape(&after_id()),
        };
        if !has_id {
            return (None, whole.map_err(Into::into));
        }
        let board = after_id();
        let is_bare = is_number && line.scan.rows.len() == 1 && line.scan.error.is_none();
        if self.layout.is_none() && is_bare && board.is_ok() && line.scan.depth == 0 {
            return (None, Err(RecordError::IdOrTile));
        }
        (
            Some(id.to_owned()).filter(|id| !id.is_empty()),
            board.map_err(Into::into),
        )
    }

    fn new_entry(
        &mut self,
        label: Name,
        id: Option<String>,
        text: String,
        damage: Option<RecordError>,
    ) -> Entry {
        self.entries += 1;
        Entry {
            line: self.last_line,
            id,
            side: Side::of(&label),
            label,
            text,
            has_tiles: true,
            damage,
        }
    }

    /// Reads the next line if its second half has the numbers of its first. A word or an arrow may
    /// separate them, and an id or their size may come before.
    fn pair_on_a_line(&mut self, input: &mut AnyInput, options: &RecordOptions) -> Option<Record> {
        let is_tiles =
            |word: &&str| cell(word).is_some() || (word.len() > 2 && run(word).is_some());
        let is_skipped =
            |line: &Line| line.is_title() && Side::of(&Name::new(&line.text)).is_none();
        let skip =
            (0..MOST_PARTS).find(|&it| !self.lines.peek(input, it).is_some_and(is_skipped))?;
        let line = self.lines.peek(input, skip)?.clone();
        let (whole, words): (_, Vec<_>) =
            (&line.text, words_of(&line.text).filter(is_tiles).collect());
        let start = |word: &str| word.as_ptr().addr() - whole.as_ptr().addr();
        let text = |words: &[&str]| {
            Some(&whole[start(words.first()?)..start(words.last()?) + words.last()?.len()])
        };
        // Before the boards stand no numbers, one, or a size as two.
        let leads = (words.len() % 2..=2.min(words.len())).step_by(2);
        let records = leads.filter_map(|lead| {
            let (left, right) = words[lead..].split_at((words.len() - lead) / 2);
            let (board, goal) = (text(left)?, text(right)?);
            let seen: HashSet<_> = Scan::part(board).numbers().collect();
            if seen.len() < 3 || adds_to(&seen, &Scan::part(goal)) {
                return None;
            }
            let before = &whole[..start(left[0])];
            let size = words_of(before).collect::<Vec<_>>().join("x");
            let is_size = size.parse().is_ok_and(|it: Size| it.cells() == left.len());
            let id = Some(split_id(before).0)
                .filter(|id| !is_size && Side::of(&Name::new(id)).is_none());
            let members = [
                ("id", id.unwrap_or("")),
                ("size", &size),
                ("board", board),
                ("goal", goal),
            ];
            let members = members.map(|(key, text)| (key.into(), text.into()));
            let options = options
                .clone()
                .with_size(self.size.filter(|_| options.goal_size.is_none()));
            Some(self.keyed.record(line.number, members.into(), &options))
        });
        let record = records.min_by_key(|record| record.board.is_err())?;
        (0..=skip).for_each(|_| drop(self.lines.next(input)));
        (self.entries, self.boards) = (self.entries + 1, self.boards + 1);
        Some(record)
    }
}

/// The record of a board and its labelled parts.
fn make_record(
    keyed: &mut Keyed,
    start: &Entry,
    parts: &[&Entry],
    options: &RecordOptions,
) -> Record {
    // An id that only says which side it is would be the same for every record.
    let is_label = start.side.is_some() && !start.label.is_numbered() && !parts.is_empty();
    let id = start
        .id
        .as_deref()
        .filter(|_| !is_label)
        .unwrap_or_default();
    let key = if start.side == Some(Side::Path) {
        "path"
    } else {
        "board"
    };
    let mut members = vec![
        (key.into(), start.text.as_str().into()),
        ("id".into(), id.into()),
    ];
    let is_chosen = |part: &Entry| {
        let chosen = options.field(Field::Goal).map(Column::to_string);
        chosen.is_some_and(|it| Name::new(&it).words == part.label.words)
    };
    let mut damage = start.damage.clone();
    for part in parts {
        let is_goal = matches!(part.side, Some(Side::Goal | Side::LooseGoal));
        let is_plain = part.label.role.is_some_and(Role::is_goal) || is_chosen(part);
        let key = if is_goal && !is_plain {
            "goal"
        } else {
            &part.label.text
        };
        members.push((key.into(), part.text.as_str().into()));
        let is_used = is_chosen(part) || (is_goal && options.field(Field::Goal).is_none());
        damage = damage.or(part
            .damage
            .clone()
            .filter(|_| is_used)
            .map(RecordError::in_goal));
    }
    let mut record = keyed.record(start.line, members, options).unless(damage);
    record.has_tiles = start.has_tiles;
    record
}

/// Whether there were as many tiles as a board has, right or wrong.
fn has_shape(board: &Result<Board, ParseBoardError>) -> bool {
    match board {
        Err(ParseBoardError::Tiles(error)) => !matches!(error, BoardError::Count { .. }),
        _ => board.is_ok(),
    }
}

/// Whether words are a label, a numbered title or our own `ok`, and so no damaged board.
fn is_surely_title(line: &Line) -> bool {
    let (text, name) = (line.text.trim(), Name::new(&line.text));
    let has_role = name.role == Some(Role::Board) || Side::of(&name).is_some();
    let is_named = name.words.len() <= 2 && has_role && split_label(text).is_none();
    is_named || text.ends_with(':') || text == "ok" || text.starts_with("> ")
}

/// Whether a line is the header of a lone column of boards. `Puzzle` is as likely a title, and
/// `start` a label.
fn is_header(line: &str) -> bool {
    matches!(
        line.trim().trim_matches('"'),
        "board" | "state" | "puzzle" | "tiles"
    )
}

/// A first line of one or two numbers: `3`, `3 4`, `3x4` or `size: 3`.
pub struct Heading {
    is_labelled: bool,
    rows: usize,
    cols: Option<usize>,
}

impl Heading {
    pub fn of(line: &str) -> Option<Self> {
        fn parse(text: &str) -> IResult<&str, Heading, ()> {
            let is_padding = |c| is_separator(c) && !"[({/".contains(c);
            let padding = || take_while(is_padding);
            let colon = take_while(|c| is_padding(c) || ":=".contains(c));
            let by = take_while1(|c| is_padding(c) || "xX×".contains(c));
            let whole = || terminated(index, opt(tag_no_case(".0")));
            let numbers = (
                opt((tag_no_case("size"), colon)),
                whole(),
                opt(preceded(by, whole())),
            );
            all_consuming(delimited(padding(), numbers, padding()))
                .map(|(label, rows, cols)| Heading {
                    is_labelled: label.is_some(),
                    rows,
                    cols,
                })
                .parse(text)
        }
        parse(line).ok().map(|(_, heading)| heading)
    }

    /// The size that it gives. One bare number may as well count the boards.
    pub fn size(&self) -> Option<Result<Size, SizeError>> {
        let size = Size::new(self.rows, self.cols.unwrap_or(self.rows));
        (self.is_labelled || self.cols.is_some()).then_some(size)
    }
}
