//! From named cells to a record. Every kind of file ends here, and nothing is remembered from one
//! record to the next, so a record means the same wherever it stands.

use std::borrow::Cow;

use super::cells::{self, Candidate, Cells, is_empty};
use super::error::RecordError;
use super::input::NOT_TEXT;
use super::lines::is_missing;
use super::names::{Columns, Name, Role, Span};
use super::options::{Column, Field, RecordOptions};
use crate::notation::escape::is_control;
use crate::notation::message::quote;
use crate::notation::path::WrittenPath;
use crate::notation::scan::Scan;
use crate::notation::scan::tile;
use crate::puzzle::{Board, Goal, Size};

/// An earlier error's message is passed on up to this many characters.
const LONGEST_MESSAGE: usize = 300;
/// Our own fields that list numbers or directions, and are neither a board nor its path.
const OUR_LISTS: [&str; 8] = [
    "mistakes",
    "distances",
    "movable",
    "options",
    "best",
    "paths",
    "legal",
    "redo",
];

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
        let ordered = in_order(columns, cells, options);
        let row = Row::new(columns, &ordered, options);
        let mut record = Self::new(line, Err(RecordError::NoPath));
        let spans = row.boards();
        let id = row.id(&spans).map(|span| row.text(&span));
        let id = id.filter(|id| !id.is_empty());
        let kept = |column| Some(cells[columns.find(column).ok()?].join(","));
        let kept: Vec<_> = options.keep.iter().map(kept).collect();

        record.has_tiles = spans.iter().any(|it| it.is_like_a_board) || options.board.is_some();
        record.is_pair = spans.len() > 1 || row.has_place_for_goal();
        record.board = row.read(spans, &mut record).and_then(|board| {
            check_text("id", id.as_deref().unwrap_or_default())?;
            (kept.iter().flatten()).try_for_each(|text| check_text("kept column", text))?;
            Ok(board)
        });
        record.has_tiles |= record.board.is_ok();
        let legible = |text: String| match text.contains(NOT_TEXT) {
            true => text.replace(NOT_TEXT, "\u{fffd}"),
            false => text,
        };
        record.id = id.map(legible);
        record.kept = kept.into_iter().map(|text| text.map(legible)).collect();
        record
    }

    /// The same record, but bad, if the splitting of its cells found it damaged.
    pub(super) fn unless(self, damage: Option<RecordError>) -> Self {
        let board = damage.map_or(self.board, Err);
        Self { board, ..self }
    }
}

/// Makes records of cells that each come with their key.
#[derive(Default)]
pub struct Keyed {
    /// The latest keys, which spares working their names out again.
    pub keys: Vec<String>,
    columns: Columns,
}

/// A key and the text of its value.
pub type Member<'a> = (Cow<'a, str>, Cow<'a, str>);

impl Keyed {
    pub fn record(&mut self, line: u64, members: Vec<Member>, options: &RecordOptions) -> Record {
        let (keys, cells): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        if keys != self.keys {
            self.columns = Columns::of_keys(&keys);
            self.keys = keys.into_iter().map(Cow::into_owned).collect();
        }
        Record::of(line, &self.columns, &cells, options)
    }
}

/// The cells, with each family in the order that its names count in. The user's own range is read
/// as it stands.
pub fn in_order<'a, 'b>(
    columns: &Columns,
    cells: &'a Cells<'b>,
    options: &RecordOptions,
) -> Cow<'a, Cells<'b>> {
    let is_by_number = options.columns().any(|it| matches!(it, Column::Numbers(_)));
    match &columns.order {
        Some(order) if !is_by_number => order.iter().map(|&it| cells[it].clone()).collect(),
        _ => cells.into(),
    }
}

/// Where a record's board is, or one of several places where it could be.
pub struct Place {
    pub span: Span,
    scan: Scan,
    /// It was not chosen for its name alone.
    pub is_like_a_board: bool,
    pub is_good: bool,
}

impl From<Candidate> for Place {
    fn from(it: Candidate) -> Self {
        Self {
            span: it.span,
            scan: it.scan,
            is_like_a_board: true,
            is_good: it.board.is_some(),
        }
    }
}

/// One record's cells, with their names and the flags.
pub struct Row<'a> {
    columns: &'a Columns,
    cells: &'a Cells<'a>,
    options: &'a RecordOptions,
    /// The columns that `--field` names for the id, the goal and the path.
    taken: Vec<Span>,
    /// It is one of our own replies.
    is_ours: bool,
}

impl<'a> Row<'a> {
    pub fn new(columns: &'a Columns, cells: &'a Cells<'a>, options: &'a RecordOptions) -> Self {
        let taken = [Field::Id, Field::Goal, Field::Path].into_iter();
        let taken = taken.filter_map(|field| columns.find(options.field(field)?).ok());
        let is_ours = match &columns.names[..] {
            [.., code, message] if code.text == "err" && message.text == "message" => true,
            [first, ..] => first.text == "ok" || first.text == "err",
            [] => false,
        };
        Self {
            columns,
            cells,
            options,
            taken: taken.collect(),
            is_ours,
        }
    }

    /// The places with the best claim to hold the board.
    pub fn boards(&self) -> Vec<Place> {
        let (columns, size) = (self.columns, self.options.stated_size());
        let place = |span: Span| {
            let scan = cells::scan(&self.cells[span.clone()]);
            let is_good = scan.board_like(size).is_ok();
            Place {
                is_like_a_board: is_good || cells::is_like_a_board(&scan),
                span,
                scan,
                is_good,
            }
        };
        if let Some(column) = self.options.field(Field::Board) {
            return columns.find(column).into_iter().map(place).collect();
        } else if let Some(span) = &columns.board {
            return vec![place(span.clone())];
        }
        let named = || {
            let named = columns.with_role(Role::Board);
            named.filter(|&index| self.is_free(index) && !self.has_inner_keys(index))
        };
        let plain = named().filter(|&index| self.name(index).only_word() == Some("board"));
        let plain: Vec<_> = plain.map(|index| place(index..index + 1)).collect();
        if !plain.is_empty() {
            return plain;
        }

        let may_be_board = |index| {
            let role = self.name(index).role;
            let is_other =
                role.is_some_and(|it| it.is_goal() || [Role::Id, Role::Path].contains(&it));
            self.is_free(index) && !is_other
        };
        let likely = size.or_else(|| self.shape());
        let mut found = cells::candidates(columns, self.cells, may_be_board, likely);
        let is_named = |it: &Candidate| self.name(it.span.start).role == Some(Role::Board);
        let mut take = |has_claim: &dyn Fn(&Candidate) -> bool| -> Vec<Place> {
            found
                .extract_if(.., |it| has_claim(it))
                .map(Into::into)
                .collect()
        };
        let mut places = take(&|it| is_named(it) && (it.span.len() == 1 || it.board.is_some()));
        // A board that is missing from its column is not to be sought in another.
        let missing =
            named().find(|&it| !self.name(it).is_numbered() && is_missing(&self.cells[it]));
        if let Some(index) = missing.filter(|_| places.is_empty()) {
            places.push(place(index..index + 1));
        }
        if places.is_empty() {
            places = take(&|it| {
                let is_whole = |board: &Board| {
                    let tiles = board.cells().len();
                    !cells::is_part_of_more(self.cells, &it.span, tiles, |_| false, size)
                };
                (it.board.as_ref()).is_some_and(|board| columns.has_names() || is_whole(board))
            });
        }
        if places.is_empty() && columns.is_table {
            let runs = cells::runs_of_tiles(columns, self.cells, |it| self.is_free(it), likely);
            places = runs.into_iter().map(place).collect();
        }
        if places.is_empty() {
            places = take(&|it| !it.is_number && it.board.is_none());
        }
        if places.is_empty() {
            // A number there is more likely the puzzle's than a bad board.
            let is_number = |it: &Place| !it.is_good && cells::is_tile(&self.cells[it.span.start]);
            let by_name = named().map(|index| place(index..index + 1));
            places.extend(
                by_name
                    .filter(|it| self.cells.len() == 1 || !is_number(it))
                    .take(1),
            );
        }
        places
    }

    /// Gives the board, and fills in the goal and the path.
    fn read(&self, places: Vec<Place>, record: &mut Record) -> Result<Board, RecordError> {
        let options = self.options;
        self.check_for_earlier_error(&places)?;
        let (place, partner) = self.one_of(places)?;
        let own = place.as_ref().map_or(0..0, |it| it.span.clone());
        self.cells[own.clone()]
            .iter()
            .try_for_each(|text| check_text("board", text))?;
        let scan = match (place, &options.board) {
            (Some(place), None) => place.scan,
            (Some(place), _) if !self.is_missing(&own) => place.scan,
            (_, Some(board)) => Scan::whole(&board.to_string()),
            (None, None) => {
                options
                    .field(Field::Board)
                    .map(|it| self.columns.find(it))
                    .transpose()?;
                return Err(RecordError::NoBoard(self.columns.describe_all()));
            }
        };

        // The goal may give the shape of a flat board, and the board that of a flat goal.
        let shaped = scan.board_like(options.size.or(self.shape()).or(options.goal_size));
        let likely = shaped.as_ref().ok().map(Board::size);
        let is_other = |index| self.is_free(index) && !own.contains(&index);
        let mut others = match options.field(Field::Goal) {
            None => cells::candidates(self.columns, self.cells, is_other, likely),
            Some(_) => Vec::new(),
        };
        let goal_span = match partner {
            Some(span) => Some(span),
            None => self.goal_span(&own, &mut others)?,
        };
        let goal_cells = goal_span.as_ref().map(|span| &self.cells[span.clone()]);
        let named = goal_cells.and_then(|cells| Goal::named(cells[0].trim_matches(is_padding)));
        let drawn = goal_cells.filter(|_| named.is_none()).map(cells::scan);
        let goal_size = drawn
            .as_ref()
            .and_then(|it| Some(it.board(None).ok()?.size()));
        let board = match (options.size).or(options.goal_size.filter(|_| goal_span.is_none())) {
            Some(size) => scan.board(Some(size))?,
            None if goal_span.is_none() => shaped?,
            None => scan.board_like(self.shape().or(goal_size))?,
        };
        record.goal = match (drawn, &goal_span) {
            (Some(drawn), Some(span)) => Some(goal(&self.text(span), &drawn, board.size())?),
            _ => named,
        };

        let path = options.paths.then(|| self.path_span(&own)).transpose()?;
        others.retain(|it| Some(&it.span) != path.as_ref() && Some(&it.span) != goal_span.as_ref());
        if options.field(Field::Goal).is_none() {
            self.check_for_other_goals(&board, record.goal.as_ref(), &own, &others)?;
        }
        record.path = path.map(|span| self.cells[span].join(" "));
        check_text("path", record.path.as_deref().unwrap_or_default())?;
        Ok(board)
    }

    /// The board's place among those that claim it, and under `--pairs` that of its goal.
    fn one_of(&self, mut places: Vec<Place>) -> Result<(Option<Place>, Option<Span>), RecordError> {
        if self.options.pairs && places.len() == 2 {
            let goal = places.pop().map(|it| it.span);
            return Ok((places.pop(), goal));
        }
        // One board may well be there in two forms.
        let tiles = |it: &Place| it.scan.numbers().filter(|&it| it != 0).collect::<Vec<_>>();
        let is_same = |a: &Place, b: &Place| {
            let boards = [a, b].map(|it| it.scan.board(self.options.stated_size()).ok());
            a.span.end <= b.span.start && boards[0] == boards[1] && tiles(a) == tiles(b)
        };
        if !places.is_sorted_by(is_same) {
            let spans = places.into_iter().map(|it| it.span);
            return Err(RecordError::SeveralBoards(self.columns.describe(spans)));
        }
        Ok((places.into_iter().next(), None))
    }

    fn has_place_for_goal(&self) -> bool {
        self.options.field(Field::Goal).is_some() || self.columns.with_role(Role::Goal).count() > 0
    }

    /// Where the goal is, if the record has one. `others` are the cells that are like boards.
    fn goal_span(&self, own: &Span, others: &mut [Candidate]) -> Result<Option<Span>, RecordError> {
        if let Some(column) = self.options.field(Field::Goal) {
            // Our replies leave out the goal `last`.
            let may_lack = column.is_none() || *column == Column::from("goal");
            return match self.columns.find(column) {
                Ok(span) if !column.is_none() && !self.is_missing(&span) => Ok(Some(span)),
                Err(error) if !may_lack => Err(error),
                _ => Ok(None),
            };
        }
        let family_of = |index| self.columns.families.iter().find(|it| it.contains(&index));
        let holds_goal = |index: usize| {
            let candidate = others.iter().find(|it| it.span.contains(&index));
            let is_name = Goal::named(self.cells[index].trim_matches(is_padding)).is_some();
            (candidate.map(|it| it.span.clone())).or(is_name.then_some(index..index + 1))
        };
        let is_usable = |&index: &usize| self.is_free(index) && !own.contains(&index);
        let with_role = |role| self.columns.with_role(role).filter(is_usable);
        let certain = with_role(Role::Goal).filter(|&it| !self.has_inner_keys(it));
        let certain = certain.filter_map(|index| {
            let span = holds_goal(index).or(family_of(index).filter(|it| it.len() >= 4).cloned());
            // `reached_goal` and `steps_to_goal` tell of the goal, and do not hold it.
            let text = self.cells[index].trim();
            let is_about = self.name(index).only_word().is_none() && is_verdict_or_count(text);
            let span = span.or((!is_about).then_some(index..index + 1))?;
            (!self.is_missing(&span)).then_some(span)
        });
        let ends = with_role(Role::End).filter(|_| !self.options.paths);
        let likely = with_role(Role::Target).chain(ends).filter_map(holds_goal);
        let objects = with_role(Role::Goal).filter(|&it| self.has_inner_keys(it));
        Ok((certain.chain(likely).chain(objects.map(|it| it..it + 1))).next())
    }

    /// Refuses a record with a further board or goal, since to ignore it might answer another question.
    fn check_for_other_goals(
        &self,
        board: &Board,
        goal: Option<&Goal>,
        own: &Span,
        others: &[Candidate],
    ) -> Result<(), RecordError> {
        let goal = goal.and_then(|goal| goal.board(board.size()).ok());
        let is_second = |it: &&Candidate| {
            let name = self.name(it.span.start);
            let is_known =
                it.board.is_some() && (it.board.as_ref() == Some(board) || it.board == goal);
            let is_text = name.role == Some(Role::Id)
                || (name.role == Some(Role::Path) && it.board.is_none());
            !is_known && !is_text && it.could_be_goal_of(board)
        };
        let is_goal_name = |&index: &usize| {
            let (name, text) = (self.name(index), self.cells[index].trim_matches(is_padding));
            let Some(named) = Goal::named(text).filter(|_| self.is_free(index)) else {
                return false;
            };
            let is_id = name.role == Some(Role::Id) || (index == 0 && own.start == 1);
            let is_unnamed = name.text.is_empty() && named != Goal::Last;
            let is_likely = name.mentions(Role::is_goal) || (is_unnamed && !is_id);
            is_likely && named.board(board.size()).ok() != goal
        };
        let boards = others.iter().filter(is_second).map(|it| it.span.clone());
        let names = (0..self.cells.len())
            .filter(is_goal_name)
            .map(|it| it..it + 1);
        match boards.chain(names).next() {
            Some(span) => Err(RecordError::PossibleGoal(self.columns.describe([span]))),
            None => Ok(()),
        }
    }

    /// Where the path is. It goes by the names, whatever they hold, so that a reference solution is
    /// never marked in place of an answer that is missing.
    fn path_span(&self, own: &Span) -> Result<Span, RecordError> {
        if let Some(column) = self.options.field(Field::Path) {
            return self.columns.find(column).or(Err(RecordError::NoPath));
        }
        let is_named = |index: usize| {
            let (name, text) = (self.name(index), self.cells[index].trim());
            // `image_path` is more likely a file's, and `valid_answer` a verdict.
            let is_else = match name.words.last().map(String::as_str) {
                _ if name.words.len() == 1 => false,
                Some("path") => WrittenPath::find(text, Default::default()).is_err(),
                _ => is_verdict(text),
            };
            name.role == Some(Role::Path) && !is_else
        };
        let holds_directions = |index: usize| {
            let role = self.name(index).role;
            !matches!(role, Some(Role::Id | Role::Prompt))
                && !(index == 0 && own.start == 1 && self.columns.is_table)
                && !self.has_inner_keys(index)
                && WrittenPath::find(&self.cells[index], Default::default())
                    .is_ok_and(|path| path.directions() >= 3)
        };
        let usable = (0..self.cells.len()).filter(|it| self.is_free(*it) && !own.contains(it));
        let mut found: Vec<_> = usable
            .filter(|&it| is_named(it) || holds_directions(it))
            .collect();
        // An object stands for its inner keys, unless one of them is the path.
        let all = found.clone();
        found.retain(|&outer| {
            let next = all.get(all.partition_point(|&it| it <= outer));
            !next.is_some_and(|&inner| self.is_inside(inner, outer))
        });
        match found[..] {
            [index] if is_named(index) => Ok(index..index + 1),
            [] | [_] => Err(RecordError::NoPath),
            _ => {
                let spans = found.into_iter().map(|index| index..index + 1);
                Err(RecordError::SeveralPaths(self.columns.describe(spans)))
            }
        }
    }

    fn id(&self, boards: &[Place]) -> Option<Span> {
        if let Some(column) = self.options.field(Field::Id) {
            return self.columns.find(column).ok().filter(|_| !column.is_none());
        }
        let rank = |&index: &usize| {
            let words = &self.name(index).words;
            (words.len() > 1, words.last().is_some_and(|it| it != "id"))
        };
        let named = self.columns.with_role(Role::Id).min_by_key(rank);
        // A lone column before the board is the id, unless the header says otherwise.
        let is_lone = || {
            let name = self.name(0);
            let could_be_id = matches!(name.role, None | Some(Role::Board))
                || matches!(name.only_word(), Some("index" | "label"));
            self.columns.is_table && could_be_id && self.is_free(0)
        };
        let before = boards
            .first()
            .is_some_and(|it| it.span.start == 1 && is_lone());
        named.or(before.then_some(0)).map(|index| index..index + 1)
    }

    /// The size that the record states, as `3x4`, `[3, 4]` or in two columns.
    fn shape(&self) -> Option<Size> {
        let sides = |role| {
            let index = self.columns.with_role(role).next();
            let text = index.map_or("", |index| &self.cells[index]);
            let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
            numbers.filter_map(tile).map(usize::from)
        };
        let size = |rows: Option<usize>, cols: Option<usize>| Size::new(rows?, cols?).ok();
        size(sides(Role::Rows).next(), sides(Role::Cols).next())
            .or_else(|| size(sides(Role::Size).next(), sides(Role::Size).nth(1)))
    }

    /// Passes one of our own `err` replies on, so that every record keeps its place.
    fn check_for_earlier_error(&self, boards: &[Place]) -> Result<(), RecordError> {
        let cell = |name| self.columns.position(name).map(|index| &self.cells[index]);
        let has_board = boards
            .iter()
            .any(|it| self.name(it.span.start).text == "board" && it.is_good);
        if self.is_ours
            && !has_board
            && let Some(code) = cell("err").or(cell("code")).filter(|code| !is_empty(code))
            && let Some(message) = cell("message")
        {
            let message = message.chars().filter(|&c| !is_control(c));
            return Err(RecordError::Earlier {
                code: code.to_string(),
                message: message.take(LONGEST_MESSAGE).collect(),
            });
        }
        Ok(())
    }

    fn name(&self, index: usize) -> &Name {
        &self.columns.names[index]
    }

    fn text(&self, span: &Span) -> String {
        self.cells[span.clone()].join(",")
    }

    fn is_missing(&self, span: &Span) -> bool {
        self.cells[span.clone()].iter().all(|text| is_missing(text))
    }

    /// Whether a column may be read as a field: no flag has taken it, and we did not write it.
    fn is_free(&self, index: usize) -> bool {
        let name = self.name(index).text.as_str();
        !self.taken.iter().any(|span| span.contains(&index))
            && !name.starts_with("kept_")
            && !(self.is_ours && OUR_LISTS.contains(&name))
    }

    /// Whether a cell is an object of JSON, whose members follow it.
    fn has_inner_keys(&self, index: usize) -> bool {
        index + 1 < self.cells.len() && self.is_inside(index + 1, index)
    }

    fn is_inside(&self, inner: usize, outer: usize) -> bool {
        let rest = self.name(inner).text.strip_prefix(&self.name(outer).text);
        self.cells[outer].starts_with('{') && rest.is_some_and(|rest| rest.starts_with('.'))
    }
}

/// The goal that is drawn in a cell.
fn goal(text: &str, drawn: &Scan, size: Size) -> Result<Goal, RecordError> {
    check_text("goal", text)?;
    match drawn.board_like(Some(size)) {
        Ok(board) => Ok(Goal::Board(board)),
        Err(_) if drawn.numbers().count() < 3 => Err(RecordError::UnknownGoal(quote(text.trim()))),
        Err(cause) => Err(RecordError::Goal(cause)),
    }
}

fn check_text(field: &'static str, text: &str) -> Result<(), RecordError> {
    match text.contains(NOT_TEXT) {
        true => Err(RecordError::NotText(field)),
        false => Ok(()),
    }
}

fn is_padding(c: char) -> bool {
    crate::notation::words::is_space(c) || c == '"'
}

fn is_verdict(text: &str) -> bool {
    (["true", "false", "yes", "no"].iter()).any(|word| word.eq_ignore_ascii_case(text))
}

fn is_verdict_or_count(text: &str) -> bool {
    is_verdict(text) || text.parse::<f64>().is_ok_and(|number| number < 1e7)
}
