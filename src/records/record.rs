//! From named cells to a record. Every kind of file ends here, and nothing is remembered from one
//! record to the next, so a record means the same wherever it stands.

use std::borrow::Cow;

use super::cells::{self, Cells, Columns, Part, Span};
use super::error::RecordError;
use super::input::NOT_TEXT;
use super::lines::is_missing;
use super::names::{Name, Role};
use super::options::{Column, Field, RecordOptions};
use crate::notation::escape::is_control;
use crate::notation::message::quote;
use crate::notation::path::WrittenPath;
use crate::notation::scan::{Scan, tile};
use crate::notation::words::is_space;
use crate::puzzle::{Board, Goal, Size};

/// An earlier error's message is passed on up to this many characters.
const LONGEST_MESSAGE: usize = 300;
/// Our own fields that list numbers or directions, and are neither a board nor its path.
const OUR_LISTS: &str = "mistakes distances movable options best paths legal redo stages splits pars bounds placing stage";

/// One record of a file. Even a bad one has its line, and its id if that could be read.
///
/// ```
/// use slide::records::RecordOptions;
/// use slide::RecordReader;
///
/// let file = r#"{"id": 7, "board": [1, 2, 2, 0]}"#;
/// let record = RecordReader::new(file.as_bytes(), RecordOptions::new())?.next().unwrap()?;
/// assert_eq!((record.line, record.id.as_deref()), (1, Some("7")));
/// assert!(record.board.is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its name or number, as text.
    pub id: Option<String>,
    /// The board, or what is wrong with the record.
    pub board: Result<Board, RecordError>,
    /// Its own goal.
    pub goal: Option<Goal>,
    /// The text of its path, if [`RecordOptions::with_paths`] asks for one.
    pub path: Option<String>,
    /// The text of each column that is [kept](RecordOptions::with_kept), where it has that column.
    pub kept: Vec<Option<String>>,
    /// It holds something like a board, good or bad.
    pub(super) has_tiles: bool,
    /// It has a place for its goal, and so needs no partner.
    pub(super) is_pair: bool,
}

impl Record {
    /// A record with nothing but its board.
    pub fn new(line: u64, board: Result<Board, RecordError>) -> Self {
        Self {
            line,
            id: None,
            has_tiles: board.is_ok(),
            board,
            goal: None,
            path: None,
            kept: Vec::new(),
            is_pair: false,
        }
    }

    /// The record of some cells, one for each column.
    pub(super) fn of(line: u64, columns: &Columns, cells: &Cells, options: &RecordOptions) -> Self {
        let row = Row::new(columns, cells, options);
        let boards = row.boards();
        let kept = |column| Some(cells[columns.find(column)?].join(","));
        let mut record = Self {
            id: row.id(&boards),
            kept: options.keep.iter().map(kept).collect(),
            has_tiles: boards.iter().any(|it| it.scan.is_some()) || options.board.is_some(),
            is_pair: boards.len() > 1
                || options.field(Field::Goal).is_some()
                || columns.with_role(Role::Goal).is_some(),
            ..Self::new(line, Err(RecordError::NoPath))
        };
        record.board = row.read(&boards, &mut record);
        record.has_tiles |= record.board.is_ok();
        record.labelled(None)
    }

    /// The same record, with a label for its id if it has none. What it hands on must be text.
    pub(super) fn labelled(mut self, label: Option<String>) -> Self {
        self.id = self.id.or(label).filter(|id| !id.is_empty());
        for text in self.kept.iter_mut().chain([&mut self.id]).flatten() {
            if let Err(error) = check_text("id or kept column", text) {
                *text = text.replace(NOT_TEXT, "\u{fffd}");
                self.board = self.board.and(Err(error));
            }
        }
        self
    }

    /// The same record, but bad, if the splitting of its cells found it damaged.
    pub(super) fn unless(self, damage: Option<RecordError>) -> Self {
        let board = damage.map_or(self.board, Err);
        Self { board, ..self }
    }
}

/// A key and the text of its value.
pub type Member<'a> = (Cow<'a, str>, Cow<'a, str>);

/// Makes records of cells that each come with their key.
#[derive(Default)]
pub struct Keyed {
    /// The latest keys, which spares working their names out again.
    pub keys: Vec<String>,
    columns: Columns,
}

impl Keyed {
    pub fn record(&mut self, line: u64, members: Vec<Member>, options: &RecordOptions) -> Record {
        let (keys, cells): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        if keys != self.keys {
            self.columns = Columns::new(&keys, false);
            self.keys = keys.into_iter().map(Cow::into_owned).collect();
        }
        Record::of(line, &self.columns, &cells, options)
    }
}

/// One record's cells, with their names and the flags.
pub struct Row<'a> {
    columns: &'a Columns,
    cells: &'a Cells<'a>,
    options: &'a RecordOptions,
    /// The size that a flat list takes if it has as many cells.
    likely: Option<Size>,
    /// The part that `--field` names for the board.
    board: Option<Part<'a>>,
    /// The parts that no flag has taken, and that we did not write ourselves.
    free: Vec<Part<'a>>,
}

impl<'a> Row<'a> {
    pub fn new(columns: &'a Columns, cells: &'a Cells<'a>, options: &'a RecordOptions) -> Self {
        let likely = options.size.or(shape(columns, cells)).or(options.goal_size);
        let part = |span: Span, text| Part::new(&columns.names[span.start], span, text, likely);
        let taken = (options.fields.each_ref()).map(|it| columns.find(it.as_ref()?));
        let is_free = |index: &&usize| {
            let name = columns.names[**index].text.as_str();
            let is_our_list = is_ours(columns) && OUR_LISTS.split(' ').any(|it| it == name);
            // The path of a review is the solver's, and must not be marked in place of the answer.
            let is_solvers =
                name == "path" && is_ours(columns) && columns.position("wasted").is_some();
            let is_taken = taken.iter().flatten().any(|span| span.contains(index));
            !is_taken && !is_our_list && !is_solvers && !name.starts_with("kept_")
        };
        let mut free = Vec::with_capacity(columns.families.len());
        for family in &columns.families {
            let members = || family.iter().filter(is_free).copied();
            let whole = members().nth(1).and_then(|_| {
                let texts: Vec<_> = members().map(|it| Cow::from(&*cells[it])).collect();
                let span = members().min()?..members().max()? + 1;
                Some(part(span, cells::as_one_board(&texts, likely)?.into()))
            });
            match whole {
                Some(whole) => free.push(whole),
                None => free.extend(members().map(|it| part(it..it + 1, Cow::from(&*cells[it])))),
            }
        }
        let board = taken[Field::Board as usize].clone();
        Self {
            board: board.map(|span| part(span.clone(), cells::join(&cells[span]).into())),
            columns,
            cells,
            options,
            likely,
            free,
        }
    }

    /// The parts with the best claim to hold the board.
    pub fn boards(&self) -> Vec<&Part<'a>> {
        if self.options.field(Field::Board).is_some() {
            return self.board.iter().collect();
        }
        let claim = |part: &Part| match part.name.role {
            Some(Role::Id | Role::Path | Role::Goal | Role::Target | Role::End) => None,
            _ if self.is_object(part) => None,
            Some(Role::Board) if part.name.only_word() == Some("board") => Some(0),
            Some(Role::Board) if part.scan.is_some() => Some(1),
            // A board that is missing from its column is not to be sought in another.
            Some(Role::Board) if is_missing(&part.text) && !part.name.is_numbered() => Some(2),
            _ if part.is_board(self.likely) => Some(3),
            _ if part.scan.is_some() && !cells::is_number(&part.text) => Some(4),
            // A number there is more likely the puzzle's than a bad board.
            Some(Role::Board) if !cells::is_tile(&part.text) => Some(5),
            _ => None,
        };
        let claims = self.free.iter().filter_map(|it| Some((claim(it)?, it)));
        let claims: Vec<_> = claims.collect();
        let best = claims.iter().map(|it| it.0).min();
        let parts = claims.into_iter().filter(|it| Some(it.0) == best);
        parts.map(|it| it.1).collect()
    }

    /// Gives the board, and fills in the goal and the path.
    fn read(&self, boards: &[&Part], record: &mut Record) -> Result<Board, RecordError> {
        let options = self.options;
        self.check_for_earlier_error(boards)?;
        let (own, partner) = match *boards {
            [own, partner] if options.pairs => (Some(own), Some(partner)),
            // One board may well be there in two forms.
            _ if boards.is_sorted_by(|a, b| self.board_of(a) == self.board_of(b)) => {
                (boards.first().copied(), None)
            }
            _ => return Err(RecordError::SeveralBoards(self.describe(boards))),
        };
        let is_other = |it: &&Part| own.is_none_or(|own| own.span != it.span);
        let mut others: Vec<_> = self.free.iter().filter(is_other).collect();
        let goal = match partner {
            Some(partner) => Some(partner.text.clone()),
            None => self.goal(&others)?,
        };
        let board = self.board(own, goal.as_deref())?;
        record.goal = goal.map(|it| read_goal(&it, board.size())).transpose()?;
        if options.paths {
            record.path = Some(self.path(&mut others, own)?);
            check_text("path", record.path.as_deref().unwrap_or_default())?;
        }
        if options.field(Field::Goal).is_none() {
            self.check_for_other_goals(&board, record.goal.as_ref(), &others, own)?;
        }
        Ok(board)
    }

    /// The board in a part, or else the one that the options give. A flat one may take its shape
    /// from its goal.
    fn board(&self, own: Option<&Part>, goal: Option<&str>) -> Result<Board, RecordError> {
        let options = self.options;
        let own = own.filter(|it| options.board.is_none() || !is_missing(&it.text));
        let scan = match (own, &options.board, options.field(Field::Board)) {
            (Some(own), ..) => check_text("board", &own.text).map(|()| scan_of(own))?,
            (None, Some(board), _) => Cow::Owned(Scan::whole(&board.to_string())),
            (None, None, Some(column)) => return Err(self.columns.lack(column)),
            (None, None, None) => return Err(RecordError::NoBoard(self.columns.describe_all())),
        };
        let stated = options
            .size
            .or(options.goal_size.filter(|_| goal.is_none()));
        let goal_size = || Some(cells::scan(goal?).board(None).ok()?.size());
        let likely = shape(self.columns, self.cells).or_else(goal_size);
        Ok(match stated {
            Some(_) => scan.board(stated),
            None => scan.board_like(likely),
        }?)
    }

    /// The text of the goal, if the record or the head of its file has one.
    fn goal(&self, others: &[&'a Part]) -> Result<Option<Cow<'a, str>>, RecordError> {
        let stated = self.options.goal.as_deref().map(Cow::from);
        if let Some(column) = self.options.field(Field::Goal) {
            return match self.columns.find(column) {
                _ if column.is_none() => Ok(None),
                Some(span) if self.cells[span.clone()].iter().all(|it| is_missing(it)) => {
                    Ok(stated)
                }
                Some(span) => Ok(Some(cells::join(&self.cells[span]).into())),
                // Our replies leave out the goal `last`.
                None if *column == Column::from("goal") => Ok(stated),
                None => Err(self.columns.lack(column)),
            };
        }
        let claim = |part: &&'a Part| {
            let holds_goal = part.scan.is_some() || named_goal(&part.text).is_some();
            // `reached_goal` and `steps_to_goal` tell of the goal, and do not hold it.
            let is_count = part.text.trim().parse::<f64>().is_ok_and(|it| it < 1e7);
            let is_about = part.name.only_word().is_none() && (is_count || is_verdict(&part.text));
            let rank = match part.name.role? {
                _ if part.text.split(',').all(is_missing) => None,
                Role::Goal if self.is_object(part) => Some(2),
                Role::Goal if holds_goal || !is_about => Some(0),
                Role::Target if holds_goal => Some(1),
                Role::End if holds_goal && !self.options.paths => Some(1),
                _ => None,
            };
            Some((rank?, &*part.text))
        };
        let best = others.iter().filter_map(claim).min_by_key(|it| it.0);
        Ok(best.map(|it| it.1.into()).or(stated))
    }

    /// Refuses a further board or goal, since to ignore it might answer another question.
    fn check_for_other_goals(
        &self,
        board: &Board,
        goal: Option<&Goal>,
        others: &[&Part],
        own: Option<&Part>,
    ) -> Result<(), RecordError> {
        let size = board.size();
        let is_goal = |it: &Board| goal.is_some_and(|goal| goal.board(size).as_ref() == Ok(it));
        let is_rival = |part: &&&Part| {
            let (role, is_id) = (part.name.role, self.is_lone_id(part, own));
            if let Some(named) = named_goal(&part.text) {
                let is_unnamed = part.name.text.is_empty() && named != Goal::Last && !is_id;
                // `first` and `last` may say many things, but `snail` only one.
                let is_snail = named == Goal::Snail && !is_id && role != Some(Role::Id);
                let is_other = !named.board(size).is_ok_and(|it| is_goal(&it));
                return is_other && (part.name.may_mean_goal() || is_unnamed || is_snail);
            }
            let is_other = || match scan_of(part).board_like(Some(size)) {
                Ok(other) => other != *board && !is_goal(&other),
                Err(_) => role != Some(Role::Path),
            };
            role != Some(Role::Id) && part.could_be_goal(size) && is_other()
        };
        match others.iter().find(is_rival) {
            Some(part) => Err(RecordError::PossibleGoal(self.describe(&[part]))),
            None => Ok(()),
        }
    }

    /// Takes the path from among the `others`. It goes by the names, whatever they hold, so that a
    /// reference solution is never marked in place of an answer that is missing.
    fn path(&self, others: &mut Vec<&Part>, own: Option<&Part>) -> Result<String, RecordError> {
        if let Some(column) = self.options.field(Field::Path) {
            let span = self.columns.find(column).ok_or(RecordError::NoPath)?;
            return Ok(self.cells[span].join(" "));
        }
        let path = |part: &Part| WrittenPath::find(&part.text, Default::default()).ok();
        let is_named = |part: &Part| match &part.name.words[..] {
            _ if part.name.role != Some(Role::Path) => false,
            // `image_path` is more likely a file's, and `valid_answer` a verdict.
            [_, .., last] if last == "path" => path(part).is_some(),
            [_, _, ..] => !is_verdict(&part.text),
            _ => true,
        };
        let holds_directions = |part: &Part| {
            !matches!(part.name.role, Some(Role::Id | Role::Prompt))
                && !self.is_lone_id(part, own)
                && !self.is_object(part)
                && path(part).is_some_and(|path| path.directions() >= 3)
        };
        let found = others.extract_if(.., |it| is_named(it) || holds_directions(it));
        let mut found: Vec<_> = found.collect();
        // An object stands for its inner keys, unless one of them is the path.
        found.reverse();
        found.dedup_by(|outer, inner| is_inside(inner.name, outer));
        found.reverse();
        match found[..] {
            [part] if is_named(part) => Ok(part.text.to_string()),
            [] | [_] => Err(RecordError::NoPath),
            _ => Err(RecordError::SeveralPaths(self.describe(&found))),
        }
    }

    fn id(&self, boards: &[&Part]) -> Option<String> {
        if let Some(column) = self.options.field(Field::Id) {
            return Some(self.cells[self.columns.find(column)?].join(","));
        }
        let rank = |part: &&Part| {
            let words = &part.name.words;
            (words.len() > 1, words.last().is_some_and(|it| it != "id"))
        };
        let named = self.free.iter().filter(|it| it.name.role == Some(Role::Id));
        let lone = (self.free.first()).filter(|it| self.is_lone_id(it, boards.first().copied()));
        Some(named.min_by_key(rank).or(lone)?.text.to_string())
    }

    /// A lone column before the board is the id, unless the header says otherwise.
    fn is_lone_id(&self, part: &Part, board: Option<&Part>) -> bool {
        let could_be_id = matches!(part.name.role, None | Some(Role::Board))
            || matches!(part.name.only_word(), Some("index" | "label"));
        let is_before = part.span == (0..1) && board.is_some_and(|it| it.span.start == 1);
        self.columns.is_table && is_before && could_be_id
    }

    /// Passes one of our own `err` replies on, so that every record keeps its place.
    fn check_for_earlier_error(&self, boards: &[&Part]) -> Result<(), RecordError> {
        let cell = |name| self.columns.position(name).map(|index| &self.cells[index]);
        if is_ours(self.columns)
            && let Some(code) = cell("err").or(cell("code")).filter(|it| !it.is_empty())
            && let Some(message) = cell("message")
            && !(boards.iter()).any(|it| it.name.text == "board" && it.scan.is_some())
        {
            let message = message.chars().filter(|&c| !is_control(c));
            let (code, message) = (code.to_string(), message.take(LONGEST_MESSAGE).collect());
            return Err(RecordError::Earlier { code, message });
        }
        Ok(())
    }

    /// Whether a part is an object of JSON, whose members follow it.
    fn is_object(&self, part: &Part) -> bool {
        (self.columns.names.get(part.span.end)).is_some_and(|next| is_inside(next, part))
    }

    /// A part's board, or else its numbers, so that two forms of one bad board are alike too.
    fn board_of(&self, part: &Part) -> Result<Board, Vec<u16>> {
        let scan = scan_of(part);
        let numbers = |_| scan.numbers().collect();
        scan.board_like(self.likely).map_err(numbers)
    }

    fn describe(&self, parts: &[&Part]) -> String {
        (self.columns).describe(parts.iter().map(|part| part.span.clone()))
    }
}

/// Whether these are the columns of one of our own replies.
fn is_ours(columns: &Columns) -> bool {
    match &columns.names[..] {
        [.., code, message] if columns.is_table => code.text == "err" && message.text == "message",
        [first, ..] => first.text == "ok" || first.text == "err",
        [] => false,
    }
}

fn is_inside(inner: &Name, outer: &Part) -> bool {
    let rest = inner.text.strip_prefix(&outer.name.text);
    outer.text.starts_with('{') && rest.is_some_and(|rest| rest.starts_with('.'))
}

/// The size that a record states, as `3x4`, `[3, 4]` or in two columns.
fn shape(columns: &Columns, cells: &Cells) -> Option<Size> {
    let sides = |role| {
        let text = columns.with_role(role).map_or("", |index| &cells[index]);
        let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
        numbers.filter_map(tile).map(usize::from)
    };
    let size = |rows: Option<usize>, cols: Option<usize>| Size::new(rows?, cols?).ok();
    size(sides(Role::Rows).next(), sides(Role::Cols).next())
        .or_else(|| size(sides(Role::Size).next(), sides(Role::Size).nth(1)))
}

/// The scan of a part, however unlike a board it is.
fn scan_of<'a>(part: &'a Part) -> Cow<'a, Scan> {
    (part.scan.as_ref()).map_or_else(|| Cow::Owned(cells::scan(&part.text)), Cow::Borrowed)
}

fn named_goal(text: &str) -> Option<Goal> {
    Goal::named(text.trim_matches(|c| is_space(c) || c == '"'))
}

fn read_goal(text: &str, size: Size) -> Result<Goal, RecordError> {
    check_text("goal", text)?;
    let drawn = cells::scan(text);
    match (named_goal(text), drawn.board_like(Some(size))) {
        (Some(named), _) => Ok(named),
        (_, Ok(board)) => Ok(Goal::Board(board)),
        _ if drawn.numbers().count() < 3 => Err(RecordError::UnknownGoal(quote(text.trim()))),
        (_, Err(cause)) => Err(RecordError::Goal(cause)),
    }
}

fn check_text(field: &'static str, text: &str) -> Result<(), RecordError> {
    match text.contains(NOT_TEXT) {
        true => Err(RecordError::NotText(field)),
        false => Ok(()),
    }
}

fn is_verdict(text: &str) -> bool {
    (["true", "false", "yes", "no"].iter()).any(|word| word.eq_ignore_ascii_case(text.trim()))
}
