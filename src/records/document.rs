//! An object of JSON that holds many records: `{"puzzles": […]}`, or a table in any of pandas' shapes.
//!
//! A goal may follow the list that it is for, and a table's columns follow one another. So the
//! object is stored whole, on disk if it is large, and then read from several places at once.

use std::borrow::Cow;
use std::collections::{HashSet, VecDeque};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::SpooledTempFile;

use super::cells::{self, MOST_COLUMNS};
use super::error::RecordError;
use super::frame::{self, Value, without_constants};
use super::input::Input;
use super::lines::LONGEST_BOARD;
use super::names::{Name, Role};
use super::object::{self, cell, inherit};
use super::options::{Field, RecordOptions};
use super::record::{Keyed, Member, Record};
use crate::notation::message::quote;
use crate::notation::scan::Scan;

/// So many items are enough to tell what a list holds.
const SAMPLE: usize = 20;
/// A list of records is looked for inside at most so many objects.
const DEEPEST: usize = 3;

/// A value in the stored object.
#[derive(Clone)]
struct Node {
    store: Arc<Mutex<SpooledTempFile>>,
    place: Range<u64>,
    line: u64,
    kind: u8,
}

impl Read for Node {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut store = self.store.lock().unwrap_or_else(PoisonError::into_inner);
        store.seek(SeekFrom::Start(self.place.start))?;
        let length = (&mut *store)
            .take(self.place.end - self.place.start)
            .read(buffer)?;
        self.place.start += length as u64;
        Ok(length)
    }
}

impl Node {
    /// Its items or members, if it has any.
    fn items(&self) -> Items {
        let mut inside = self.clone();
        inside.place.start += 1;
        let length = (inside.place.end - inside.place.start).min(4 << 10);
        let mut input = Input::with_chunk(inside, length as usize);
        (input.line, input.position) = (self.line, self.place.start + 1);
        Items {
            node: self.clone(),
            input,
        }
    }
}

struct Items {
    node: Node,
    input: Input<Node>,
}

struct Item {
    /// Its key, if it is in an object.
    key: Option<String>,
    value: Value,
    node: Node,
}

impl Iterator for Items {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        let kind = self.node.kind;
        let take = |input: &mut Input<Node>| {
            let (_, indent) = frame::skip_to_mark(input).filter(|it| !b"]}".contains(&it.0))?;
            b"[{"
                .contains(&kind)
                .then(|| frame::take(input, true, indent, &mut io::sink()))
        };
        let (mut key, mut value) = (None, take(&mut self.input)?);
        if kind == b'{' && frame::skip_to_mark(&mut self.input).is_some_and(|it| it.0 == b':') {
            self.input.consume(1);
            key = Some(cell(&value.text).into_owned());
            value = take(&mut self.input)?;
        }
        let (place, line, kind) = (value.place.clone(), value.line, value.kind);
        let node = Node {
            place,
            line,
            kind,
            ..self.node.clone()
        };
        Some(Item { key, value, node })
    }
}

impl Item {
    /// Its key. A column may be named in the plural, as `goals` is.
    fn key(&self) -> &str {
        let key = self.key.as_deref().unwrap_or_default();
        let has_role = |key: &&str| Name::new(key).role.is_some();
        let singular = key.strip_suffix('s').filter(has_role);
        singular.filter(|_| !has_role(&key)).unwrap_or(key)
    }

    fn role(&self) -> Option<Role> {
        Name::new(self.key()).role
    }

    /// Whether its key says what it holds, and does not merely tell it from others like it.
    fn is_named(&self) -> bool {
        let name = Name::new(self.key());
        name.role.is_some() && !name.is_numbered()
    }

    /// Whether it is named as a part of a record other than the board.
    fn is_field(&self) -> bool {
        (self.role()).is_some_and(|role| role.is_goal() || [Role::Id, Role::Path].contains(&role))
    }

    /// Whether a member has lost its colon, or its comma, and so may hide a goal.
    fn is_broken(&self) -> bool {
        let is_bare = !b"[{\"".contains(&self.value.kind);
        self.key.is_none() || (is_bare && self.value.text.contains('"'))
    }

    fn text(&self) -> Cow<'_, str> {
        cell(&self.value.text)
    }

    fn is_like_a_board(&self) -> bool {
        cells::like_a_board(&self.text(), None).is_some()
    }

    /// Whether it has items that may each belong to another record, as a board's and a size's do not.
    fn is_column(&self) -> bool {
        let is_index = matches!(self.role(), Some(Role::Id | Role::Measure));
        let is_one_board = || {
            let first = self.node.items().next().map(|it| it.text().len());
            let is_whole =
                |scan: Scan| scan.numbers().any(|it| it == 0) && scan.numbers().count() > 3;
            let is_list_of_one = first.is_some_and(|it| it + 2 >= self.text().len());
            cells::like_a_board(&self.text(), None).is_some_and(is_whole) && !is_list_of_one
        };
        b"[{".contains(&self.value.kind)
            && self.role() != Some(Role::Size)
            && (is_index || Name::new(self.key()).is_numbered() || !is_one_board())
    }
}

/// Where a document's records come from.
enum Rows {
    /// Objects or boards, from one list after another.
    Lists(VecDeque<Items>),
    /// Lists of cells under the same names, each with its place in an index.
    Table {
        names: Vec<String>,
        rows: Box<Items>,
        index: Option<Box<Items>>,
    },
    /// One item from each column.
    Columns(Vec<(String, Items)>),
}

pub struct Document {
    rows: Rows,
    /// Where the members that give the rows start. The others hold for every record.
    used: HashSet<u64>,
    shared: Vec<Member<'static>>,
    keyed: Keyed,
}

impl Document {
    /// The document that a stored object is, if it is one.
    pub fn open(store: SpooledTempFile, object: &Value, options: &RecordOptions) -> Option<Self> {
        let node = Node {
            store: Arc::new(Mutex::new(store)),
            place: 0..object.place.end - object.place.start,
            line: object.line,
            kind: object.kind,
        };
        Self::within(&node, &[], options, 0)
    }

    /// Tries each shape, and takes the first in which the most records of a sample have a board.
    fn within(
        node: &Node,
        outer: &[Member<'static>],
        options: &RecordOptions,
        depth: usize,
    ) -> Option<Self> {
        let members: Vec<_> = node.items().take(MOST_COLUMNS).collect();
        if members.iter().any(Item::is_broken) {
            return None;
        }
        let is_board =
            |it: &Item| it.role() == Some(Role::Board) && it.is_like_a_board() && !it.is_column();
        let shapes = [Self::table, Self::lists, Self::columns, Self::index];
        let shapes = shapes.iter().filter(|_| !members.iter().any(is_board));
        let scored =
            shapes.filter_map(|shape| Some((shape(node, &members)?.score(options)?, shape)));
        let Some((_, shape)) = scored.rev().max_by_key(|it| it.0) else {
            let mut shared = shared(members.iter().filter(|it| it.value.kind != b'{'), options);
            inherit(&mut shared, outer.iter().cloned());
            let objects = members
                .iter()
                .filter(|it| it.value.kind == b'{' && depth < DEEPEST);
            let inner = |it: &Item| Self::within(&it.node, &shared, options, depth + 1);
            return objects
                .filter(|it| !it.is_field())
                .take(SAMPLE)
                .find_map(inner);
        };
        let mut document = shape(node, &members)?;
        let is_unused = |it: &&Item| !document.used.contains(&it.value.place.start);
        document.shared = shared(members.iter().filter(is_unused), options);
        inherit(&mut document.shared, outer.iter().cloned());
        Some(document)
    }

    fn new<'a>(rows: Rows, used: impl IntoIterator<Item = &'a Item>) -> Option<Self> {
        Some(Self {
            rows,
            used: used.into_iter().map(|it| it.value.place.start).collect(),
            shared: Vec::new(),
            keyed: Keyed::default(),
        })
    }

    /// `{"columns": […], "index": […], "data": […]}`
    fn table(_: &Node, members: &[Item]) -> Option<Self> {
        let list = |key| {
            members
                .iter()
                .find(|it| it.key() == key && it.value.kind == b'[')
        };
        let (data, columns, index) = (
            list("data").filter(|it| it.is_column())?,
            list("columns"),
            list("index"),
        );
        columns.or(index)?;
        let names = columns
            .into_iter()
            .flat_map(|it| it.node.items().take(MOST_COLUMNS));
        let rows = Rows::Table {
            names: names.map(|it| it.text().into_owned()).collect(),
            rows: data.node.items().into(),
            index: index.map(|it| it.node.items().into()),
        };
        Self::new(rows, [Some(data), columns, index].into_iter().flatten())
    }

    /// `{"puzzles": [{…}, …]}`, or lists of boards that are no columns, since their lengths differ.
    fn lists(_: &Node, members: &[Item]) -> Option<Self> {
        let has_boards = |it: &&Item| {
            let list = Self::new(Rows::Lists([it.node.items()].into()), None);
            let has_score = || {
                list.and_then(|it| it.score(&RecordOptions::new()))
                    .is_some()
            };
            it.value.kind == b'[' && it.is_column() && !it.is_field() && has_score()
        };
        let lists: Vec<_> = members.iter().filter(has_boards).collect();
        let has_objects = |it: &&Item| it.node.items().take(SAMPLE).any(|it| it.value.kind == b'{');
        let are_columns =
            || lists.is_sorted_by(|a, b| a.node.items().count() == b.node.items().count());
        if !lists.iter().any(has_objects) && are_columns() {
            return None;
        }
        Self::new(
            Rows::Lists(lists.iter().map(|it| it.node.items()).collect()),
            lists,
        )
    }

    /// `{"id": […], "board": […]}`, or the same with an object for each column.
    fn columns(_: &Node, members: &[Item]) -> Option<Self> {
        let candidates = members.iter().filter(|it| it.is_column());
        // An object with a `board` or a `goal` in it is a record, and so are its neighbours.
        let mut inner = candidates
            .clone()
            .take(SAMPLE)
            .flat_map(|it| it.node.items().take(SAMPLE));
        if inner.any(|it| it.is_named()) {
            return None;
        }
        let has_boards = |it: &&Item| it.node.items().take(SAMPLE).any(|it| it.is_like_a_board());
        let leader = candidates
            .clone()
            .filter(|it| !it.is_field())
            .find(has_boards);
        let length = leader.or(candidates.clone().nth(3))?.node.items().count();
        let columns: Vec<_> = candidates
            .filter(|it| {
                it.is_field() || it.value.kind == b'{' || it.node.items().count() == length
            })
            .collect();
        let items = columns
            .iter()
            .map(|it| (it.key().to_owned(), it.node.items()));
        Self::new(Rows::Columns(items.collect()), columns)
    }

    /// `{"a": {"board": …}, "b": …}`, or `{"0": […], "1": …}`
    fn index(node: &Node, members: &[Item]) -> Option<Self> {
        let is_record = |it: &Item| {
            it.key().parse::<u64>().is_ok() || (it.value.kind == b'{' && !it.is_named())
        };
        let rows = Rows::Lists([node.items()].into());
        Self::new(rows, members).filter(|_| members.iter().take(SAMPLE).all(is_record))
    }

    /// The share of the first records that have a board, good or bad, if any has.
    fn score(mut self, options: &RecordOptions) -> Option<usize> {
        let mut plain = RecordOptions::new().with_size(options.stated_size());
        plain.fields[Field::Board as usize] = options.field(Field::Board).cloned();
        let points = |it: Record| usize::from(it.has_tiles) + usize::from(it.board.is_ok());
        let sample = (0..SAMPLE)
            .map_while(|_| self.next(&plain).ok()?)
            .map(points);
        let sample: Vec<_> = sample.collect();
        (100 * sample.iter().sum::<usize>())
            .checked_div(sample.len())
            .filter(|&it| it > 0)
    }

    pub fn next(&mut self, options: &RecordOptions) -> io::Result<Option<Record>> {
        let (label, record) = match &mut self.rows {
            Rows::Lists(lists) => loop {
                let Some(list) = lists.front_mut() else {
                    return Ok(None);
                };
                if let Some(item) = list.try_next()? {
                    let record =
                        object::record(&mut self.keyed, &item.value, &self.shared, options);
                    break (item.key, record);
                }
                lists.pop_front();
            },
            Rows::Table { names, rows, index } => {
                let Some(Item { value, .. }) = rows.try_next()? else {
                    return Ok(None);
                };
                let text = without_constants(&value.text);
                let record = match object::items(&text).filter(|_| !names.is_empty()) {
                    Some(row) => {
                        let row = row.into_iter().map(cell).collect();
                        object::record_of_row(value.line, names, row, &self.shared, options)
                    }
                    None => object::record(&mut self.keyed, &value, &self.shared, options),
                };
                let label = index.as_mut().and_then(Iterator::next);
                (label.map(|it| it.text().into_owned()), record)
            }
            Rows::Columns(columns) => {
                let items = columns.iter_mut().map(|(_, items)| items.try_next());
                let items = items.collect::<io::Result<Vec<_>>>()?;
                let Some(first) = items.iter().flatten().next() else {
                    return Ok(None);
                };
                let names: Vec<_> = columns.iter().map(|(name, _)| name.clone()).collect();
                let row = items
                    .iter()
                    .map(|it| it.as_ref().map_or("".into(), Item::text))
                    .collect();
                let is_odd = |it: &Option<Item>| {
                    it.as_ref()
                        .is_none_or(|it| it.key != first.key || it.value.error.is_some())
                };
                let odd = items.iter().position(is_odd);
                let damage = odd.map(|index| RecordError::UnevenColumns(quote(&names[index])));
                let record =
                    object::record_of_row(first.value.line, &names, row, &self.shared, options);
                (first.key.clone(), record.unless(damage))
            }
        };
        Ok(Some(record.labelled(label)))
    }
}

impl Items {
    fn try_next(&mut self) -> io::Result<Option<Item>> {
        let item = self.next();
        self.input.error.take().map_or(Ok(item), Err)
    }
}

/// The members that hold for every record, and could change one or be asked for.
fn shared<'a>(
    members: impl Iterator<Item = &'a Item>,
    options: &RecordOptions,
) -> Vec<Member<'static>> {
    let matters = |it: &&Item| {
        let name = Name::new(it.key());
        let is_asked = (options.columns()).any(|it| it.to_string().to_lowercase() == name.text);
        let is_field = name
            .role
            .is_some_and(|role| ![Role::Id, Role::Board].contains(&role));
        let could_count = is_field || name.may_mean_goal() || it.is_like_a_board();
        is_asked || (could_count && it.value.text.len() <= LONGEST_BOARD)
    };
    let member = |it: &Item| (it.key().to_owned().into(), it.text().into_owned().into());
    members.filter(matters).map(member).collect()
}
