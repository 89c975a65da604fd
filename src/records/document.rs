//! An object of JSON that holds many records: `{"puzzles": […]}`, or a table in any of pandas' shapes.
//!
//! A goal may follow the list that it is for, and a table's columns follow one another. So the
//! object is stored whole, on disk if it is large, and then read from several places at once.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::SpooledTempFile;

use super::cells::{self, Candidate};
use super::error::RecordError;
use super::frame::{self, Value, without_constants};
use super::input::Input;
use super::lines::LONGEST_BOARD;
use super::names::{MOST_COLUMNS, Name, Role};
use super::object::{self, cell};
use super::options::{Column, RecordOptions};
use super::record::{Keyed, Member, Record};
use crate::notation::message::quote;
use crate::notation::path::WrittenPath;

/// So many items are enough to tell what a list holds.
const SAMPLE: usize = 20;
/// A list of records is looked for inside at most so many objects.
const DEEPEST: usize = 3;
/// What pandas writes about a table, beside its rows.
const FRAME_KEYS: [&str; 6] = [
    "index",
    "columns",
    "name",
    "index_names",
    "column_names",
    "schema",
];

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
    fn key(&self) -> &str {
        self.key.as_deref().unwrap_or_default()
    }

    /// Its name. A column may be named in the plural, as `goals` is.
    fn column_name(&self) -> &str {
        let singular = self
            .key()
            .strip_suffix('s')
            .filter(|it| Name::new(it).role.is_some());
        singular
            .filter(|_| Name::new(self.key()).role.is_none())
            .unwrap_or(self.key())
    }

    fn role(&self) -> Option<Role> {
        Name::new(self.column_name()).role
    }

    fn text(&self) -> Cow<'_, str> {
        cell(&self.value.text)
    }

    fn is_container(&self) -> bool {
        b"[{".contains(&self.value.kind)
    }

    fn board(&self, options: &RecordOptions) -> Option<Candidate> {
        Candidate::new(&[self.text()], 0..1, options.stated_size())
    }

    fn is_board(&self, options: &RecordOptions) -> bool {
        self.board(options).is_some_and(|it| it.board.is_some())
    }

    /// Whether its items are records, and not the rows or the tiles of one board.
    fn holds_records(&self, options: &RecordOptions) -> bool {
        let mut items = self.node.items().take(SAMPLE).peekable();
        let is_one = self.is_board(options)
            && !items
                .peek()
                .is_some_and(|it| it.is_board(options) && it.text().len() + 4 > self.text().len());
        let is_record = |item: Item| {
            let record = object::record(&mut Keyed::default(), &item.value, &[], options);
            (item.is_container() || item.value.kind == b'"' || item.board(options).is_some())
                && record.has_tiles
        };
        // The rows of a damaged 4x4 may hold a 2x2.
        let is_damaged = || {
            self.board(options)
                .is_some_and(|it| it.scan.numbers().count() > 8)
        };
        !is_one && !is_damaged() && items.any(is_record)
    }
}

/// Where a document's records come from.
enum Rows {
    /// Objects or boards, from one list after another.
    Lists(VecDeque<Items>),
    /// Lists of cells under the same names, each with its place in an index.
    Table {
        names: Vec<String>,
        rows: Items,
        index: Option<Items>,
    },
    /// One item from each column.
    Columns(Vec<(String, Items)>),
}

pub struct Document {
    rows: Rows,
    /// The members that hold for every record.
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

    fn within(
        node: &Node,
        outer: &[Member<'static>],
        options: &RecordOptions,
        depth: usize,
    ) -> Option<Self> {
        let new = |rows, shared| {
            Some(Self {
                rows,
                shared,
                keyed: Keyed::default(),
            })
        };
        if is_indexed(node) {
            return new(Rows::Lists([node.items()].into()), outer.to_vec());
        }
        let mut members: Vec<_> = node.items().take(MOST_COLUMNS + 1).collect();
        let mut shared = outer.to_vec();
        let mut share = |rest: &[Item]| {
            let rest = rest.iter().filter(|it| matters(it, options));
            shared
                .extend(rest.map(|it| (it.key().to_owned().into(), it.text().into_owned().into())));
            shared.clone()
        };
        // With a board of its own, it is a record that has a list beside it.
        let is_own_board = |it: &Item| {
            let is_named = Name::new(it.key()).only_word() == Some("board");
            let is_like = it.role() == Some(Role::Board) && it.board(options).is_some();
            (is_named || is_like) && !it.holds_records(options)
        };
        if members.len() > MOST_COLUMNS || members.iter().any(is_own_board) {
            return None;
        } else if let Some(rows) = table(&members, options) {
            members.retain(|it| it.key() != "data" && !FRAME_KEYS.contains(&it.key()));
            return new(rows, share(&members));
        }

        let is_list = |it: &mut Item| {
            let is_else = it
                .role()
                .is_some_and(|role| role == Role::Path || role.is_goal());
            !is_else && it.holds_records(options)
        };
        let mut rest = members;
        let lists: Vec<_> = rest.extract_if(.., is_list).collect();
        let has_objects = |it: &Item| it.node.items().take(SAMPLE).any(|it| it.value.kind == b'{');
        let count = |it: &Item| it.node.items().count();
        let Some(length) = lists.first().or(tile_column(&rest)).map(count) else {
            let (objects, rest): (Vec<_>, Vec<_>) =
                rest.into_iter().partition(|it| it.value.kind == b'{');
            let (shared, objects) = (share(&rest), objects.iter().filter(|_| depth < DEEPEST));
            return objects
                .take(SAMPLE)
                .find_map(|it| Self::within(&it.node, &shared, options, depth + 1));
        };
        let is_column = |it: &mut Item| {
            let is_field = it
                .role()
                .is_some_and(|role| role.is_goal() || [Role::Id, Role::Path].contains(&role));
            let is_goal = it.role().is_some_and(Role::is_goal);
            let is_nested = it.node.items().next().is_some_and(|it| it.is_container());
            let is_shared =
                (is_goal || is_nested) && it.is_board(options) && !it.holds_records(options);
            it.is_container()
                && !is_shared
                && (is_field || count(it) == length)
                && it.key() != "size"
        };
        let has_names = lists.iter().any(|it| it.role() == Some(Role::Board));
        let is_bad_board =
            |it: &Item| it.role().is_none() && it.board(options).is_some() && count(it) != length;
        if !has_names && !lists.iter().any(|it| it.key() == "data") && rest.iter().any(is_bad_board)
        {
            return None;
        } else if lists.iter().any(has_objects)
            || (!has_names && lists.iter().any(|it| count(it) != length))
        {
            return new(
                Rows::Lists(lists.iter().map(|it| it.node.items()).collect()),
                share(&rest),
            );
        }
        let mut columns: Vec<_> = rest.extract_if(.., is_column).collect();
        columns.extend(lists);
        columns.sort_by_key(|it| it.value.place.start);
        let rows = || {
            let columns = columns
                .iter()
                .map(|it| (it.column_name().to_owned(), it.node.items()));
            Rows::Columns(columns.collect())
        };
        let mut trial = new(rows(), Vec::new())?;
        let has_tiles = (0..SAMPLE)
            .map_while(|_| trial.next(options).ok()?)
            .any(|it| it.has_tiles);
        new(rows(), share(&rest)).filter(|_| has_tiles)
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
                        let names: Vec<_> = names.iter().map(String::as_str).collect();
                        let row = row.into_iter().map(cell).collect();
                        object::record_of_row(value.line, &names, row, &self.shared, options)
                    }
                    None => object::record(&mut self.keyed, &value, &self.shared, options),
                };
                let label = index.as_mut().and_then(Items::next);
                (label.map(|it| it.text().into_owned()), record)
            }
            Rows::Columns(columns) => {
                let items = columns.iter_mut().map(|(_, items)| items.try_next());
                let items = items.collect::<io::Result<Vec<_>>>()?;
                let Some(first) = items.iter().flatten().next() else {
                    return Ok(None);
                };
                let names: Vec<_> = columns.iter().map(|(name, _)| name.as_str()).collect();
                let row = items
                    .iter()
                    .map(|it| it.as_ref().map_or("".into(), Item::text))
                    .collect();
                let is_odd = |it: &Option<Item>| {
                    it.as_ref()
                        .is_none_or(|it| it.key != first.key || it.value.error.is_some())
                };
                let odd = items.iter().position(is_odd);
                let damage = odd.map(|index| RecordError::UnevenColumns(quote(names[index])));
                let record =
                    object::record_of_row(first.value.line, &names, row, &self.shared, options);
                (first.key.clone(), record.unless(damage))
            }
        };
        let id = record.id.or(label.filter(|it| !it.is_empty()));
        Ok(Some(Record { id, ..record }))
    }
}

impl Items {
    fn try_next(&mut self) -> io::Result<Option<Item>> {
        let item = self.next();
        self.input.error.take().map_or(Ok(item), Err)
    }
}

/// Whether an object has a record under each key: `{"0": {"board": …}, "1": …}`, or `{"0": […], …}`.
fn is_indexed(node: &Node) -> bool {
    let members: Vec<_> = node.items().take(SAMPLE).collect();
    let is_field = |it: &Item| {
        let name = Name::new(it.key());
        !name.is_numbered()
            && name
                .role
                .is_some_and(|role| role != Role::Board || name.words.len() == 1)
    };
    let keys = |it: &Item| -> Vec<Name> {
        let keys = it.node.items().take(MOST_COLUMNS).filter_map(|it| it.key);
        keys.map(|key| Name::new(&key)).collect()
    };
    let is_number = |it: &Item| it.key().parse::<u64>().is_ok();
    let is_record = |it: &&Item| match it.value.kind {
        b'{' => {
            let has_words = keys(it).iter().any(|key| !key.words.is_empty());
            let record =
                object::record(&mut Keyed::default(), &it.value, &[], &RecordOptions::new());
            let is_named = keys(it)
                .iter()
                .any(|key| key.role == Some(Role::Board) && !key.is_numbered());
            is_named || (record.board.is_ok() && (has_words || is_number(it)))
        }
        _ => is_number(it) && cells::is_like_a_board(&cells::scan_text(&it.text())),
    };
    !members.iter().any(is_field) && 2 * members.iter().filter(is_record).count() > members.len()
}

/// The rows of `{"columns": […], "index": […], "data": […]}`.
fn table(members: &[Item], options: &RecordOptions) -> Option<Rows> {
    let list = |key| {
        members
            .iter()
            .find(|it| it.key() == key && it.value.kind == b'[')
    };
    let (data, columns, index) = (list("data")?, list("columns"), list("index"));
    let names = columns
        .into_iter()
        .flat_map(|it| it.node.items().take(MOST_COLUMNS));
    let is_grid = data.is_board(options) && data.node.items().nth(1).is_some();
    let has_objects = data
        .node
        .items()
        .next()
        .is_some_and(|it| it.value.kind == b'{');
    (columns.or(index).is_some() && !is_grid && !has_objects).then(|| Rows::Table {
        names: names.map(|it| it.text().into_owned()).collect(),
        rows: data.node.items(),
        index: index.map(|it| it.node.items()),
    })
}

/// One of four or more columns of numbers, which may have a tile each.
fn tile_column(members: &[Item]) -> Option<&Item> {
    let has_tiles = |it: &&Item| {
        it.node
            .items()
            .next()
            .is_some_and(|it| cells::is_tile(&it.text()))
    };
    members.iter().filter(has_tiles).nth(3)
}

/// Whether a member that is shared could change a record or be asked for.
fn matters(member: &Item, options: &RecordOptions) -> bool {
    let (name, text) = (Name::new(member.key()), member.text());
    let is_asked = options.columns().any(|it| {
        *it == Column::Name(member.key().into()) || it.to_string().to_lowercase() == name.text
    });
    let is_field = name
        .role
        .is_some_and(|role| ![Role::Id, Role::Board].contains(&role))
        || name.mentions(Role::is_goal);
    let is_path = || options.paths && text.parse::<WrittenPath>().is_ok();
    let is_short = text.len() <= LONGEST_BOARD;
    is_asked || (is_short && (is_field || member.board(options).is_some() || is_path()))
}
