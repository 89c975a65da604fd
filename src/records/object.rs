//! One value of JSON as the cells of a record.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::cells::{self, Columns, MOST_COLUMNS};
use super::error::RecordError;
use super::frame::{Value, without_constants};
use super::lines::is_missing;
use super::options::{Field, RecordOptions};
use super::record::{Keyed, Member, Record};
use crate::notation::scan::{Scan, tile};

/// A long key, repeated in each inner one, would multiply a record's size.
const LONGEST_OUTER_KEY: usize = 100;

/// The record of an object, a board or a row. It has the `shared` members too, unless it has its own.
pub fn record(
    keyed: &mut Keyed,
    value: &Value,
    shared: &[Member],
    options: &RecordOptions,
) -> Record {
    let text = match &value.text {
        text if text.contains("NaN") || text.contains("Infinity") => without_constants(text).into(),
        text => Cow::from(text),
    };
    // A stray bracket makes one list of the records after it, so a list's error names its lines.
    let spanned = |mut record: Record| {
        record.board = record.board.map_err(|cause| value.lost_to(cause));
        record
    };
    let mut members = Vec::new();
    let mut damage = value.error.clone();
    if value.kind == b'{' && damage != Some(RecordError::TooDeep) {
        // Even an object that is broken may have its id.
        damage = damage.or(collect(&text, &mut members).err());
    } else if let Some(row) = row(&text, options).filter(|_| damage.is_none()) {
        // Numbers side by side are named alike, and so may be the tiles of a board.
        let name = |(index, text): (usize, &Cow<str>)| match tile(text).is_some() || text.is_empty()
        {
            true => format!("item {index}"),
            false => String::new(),
        };
        let names: Vec<_> = row.iter().enumerate().map(name).collect();
        return spanned(record_of_row(value.line, &names, row, shared, options));
    } else {
        members.push(("board".into(), cell(&text)));
    }
    inherit(&mut members, shared.iter().map(borrowed));
    let record = keyed.record(value.line, members, options);
    match damage {
        None if value.kind != b'[' => record,
        _ => spanned(record.unless(damage)),
    }
}

/// Adds the members of an outer object, except where there is a value of that name already.
pub fn inherit<'a>(members: &mut Vec<Member<'a>>, outer: impl Iterator<Item = Member<'a>>) {
    let count = members.len();
    for (key, text) in outer {
        match (members[..count].iter_mut()).find(|own| own.0.eq_ignore_ascii_case(&key)) {
            Some((_, own)) if is_missing(own) => *own = text,
            Some(_) => {}
            None => members.push((key, text)),
        }
    }
}

/// The record of cells that stand side by side, as those of a table do.
pub fn record_of_row<'a>(
    line: u64,
    names: &[String],
    mut row: Vec<Cow<'a, str>>,
    shared: &'a [Member],
    options: &RecordOptions,
) -> Record {
    let (found, expected) = (row.len(), names.len());
    row.resize(expected, "".into());
    let mut members = Vec::from_iter(names.iter().map(Cow::from).zip(row));
    inherit(&mut members, shared.iter().map(borrowed));
    let (names, row): (Vec<_>, Vec<_>) = members.into_iter().unzip();
    let damage = (found != expected).then_some(RecordError::Width { found, expected });
    Record::of(line, &Columns::new(&names, true), &row, options).unless(damage)
}

fn borrowed<'a>((key, text): &'a Member) -> Member<'a> {
    (Cow::from(&**key), Cow::from(&**text))
}

/// The cells of a list that is no board itself, and has more than tiles or rows: `["a", [1, 2, 0, 3]]`.
fn row<'a>(list: &'a str, options: &RecordOptions) -> Option<Vec<Cow<'a, str>>> {
    let is_flat = !list.strip_prefix('[')?.contains(['"', '[']);
    if is_flat && options.field(Field::Board).is_none() {
        return None;
    }
    let items = items(list)?;
    let whole = cells::scan(&cell(list));
    let are_rows = items.iter().all(|it| it.starts_with('['))
        || (items.iter().all(|it| it.starts_with('"'))
            && whole.error.is_none()
            && cells::has_tiles(&whole)
            && whole.rows.len() == items.len());
    let is_board = are_rows || whole.board(options.stated_size()).is_ok();
    (!is_board).then(|| items.into_iter().map(cell).collect())
}

/// The text of each item of a list.
pub fn items(list: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(list).ok()?;
    (items.len() <= MOST_COLUMNS).then(|| items.into_iter().map(RawValue::get).collect())
}

/// A value as the text of a cell: a string's own, nothing for `null`, and else the JSON.
pub fn cell(value: &str) -> Cow<'_, str> {
    let value = value.trim();
    let converted = match value.as_bytes() {
        b"null" | b"NaN" => Some("".into()),
        [b'"', ..] => serde_json::from_str(value).ok().map(|Text(text)| text),
        [b'[', ..] if value[1..].trim_start().starts_with('"') => rows(value).map(Cow::Owned),
        _ => None,
    };
    converted.unwrap_or(value.into())
}

/// A board whose rows are strings, as `["12", "03"]`.
fn rows(list: &str) -> Option<String> {
    let rows = serde_json::from_str::<Vec<String>>(list).ok()?.join("/");
    let is_board = rows.contains(|c: char| !c.is_ascii_digit() || c == '0')
        && Scan::whole(&rows).board(None).is_ok();
    is_board.then_some(rows)
}

/// Adds the members of an object in their order, each followed by those inside it. Those before an
/// error are added too.
fn collect<'a>(object: &'a str, members: &mut Vec<Member<'a>>) -> Result<(), RecordError> {
    let collector = Collector {
        outer: None,
        members: &mut *members,
    };
    collector.read(object).map_err(|error| {
        // The place that serde gives counts from the record, not from the file.
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        match members.len() {
            MOST_COLUMNS => RecordError::TooWide,
            _ => RecordError::Json(cause.to_owned()),
        }
    })
}

/// A string that is borrowed unless it has escapes. Half of a surrogate pair, which a model's
/// answer may well hold, becomes U+FFFD.
struct Text<'a>(Cow<'a, str>);

impl<'a> Deserialize<'a> for Text<'a> {
    fn deserialize<D: Deserializer<'a>>(parser: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Bytes<'a>(#[serde(borrow)] Cow<'a, [u8]>);
        Ok(Self(match Bytes::deserialize(parser)?.0 {
            Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
            Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
        }))
    }
}

struct Collector<'a, 'b> {
    /// The key of the object itself, if it is inside another.
    outer: Option<&'b str>,
    members: &'b mut Vec<Member<'a>>,
}

impl<'a> Collector<'a, '_> {
    fn read(self, object: &'a str) -> serde_json::Result<()> {
        let mut parser = serde_json::Deserializer::from_str(object);
        parser.deserialize_map(self)?;
        parser.end()
    }
}

impl<'a> Visitor<'a> for Collector<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((Text(key), value)) = map.next_entry::<Text, &RawValue>()? {
            if self.members.len() == MOST_COLUMNS {
                return Err(A::Error::custom("too many keys"));
            }
            let key = match self.outer {
                Some(outer) => format!("{outer}.{key}").into(),
                None => key,
            };
            self.members.push((key.clone(), cell(value.get())));
            if value.get().starts_with('{') && key.len() <= LONGEST_OUTER_KEY {
                let (outer, members) = (Some(&*key), &mut *self.members);
                let inner = Collector { outer, members }.read(value.get());
                inner.map_err(A::Error::custom)?;
            }
        }
        Ok(())
    }
}
