//! An object's members as text, with those of the objects inside it.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::notation::file::columns::MOST_COLUMNS;
use crate::notation::file::keyed::{Keyed, Member};
use crate::notation::file::{Record, RecordOptions, Refusal};
use crate::notation::scan::Scan;

const LONGEST_OUTER_KEY: usize = 100;

/// The record of one value. It has the `shared` members too, unless it has its own.
pub fn record(
    keyed: &mut Keyed,
    line: u64,
    value: &Result<String, Refusal>,
    shared: &[(String, String)],
    options: &RecordOptions,
) -> Record {
    let value = match value {
        Ok(value) => value,
        Err(refusal) => return Record::bad(line, refusal.clone()),
    };
    let mut members = Vec::new();
    let parsed = if value.starts_with('{') {
        collect(value, &mut members)
    } else {
        members.push(("board".into(), text(value)));
        Ok(())
    };
    let own = members.len();
    for (key, text) in shared {
        if !members[..own].iter().any(|member| member.0 == *key) {
            members.push((key.into(), text.into()));
        }
    }
    let mut record = keyed.record(line, members, options);
    if let Err(refusal) = parsed {
        record.board = Err(refusal.into());
    }
    record
}

/// Adds the members of `object` in their order. Those before a fault are added too.
pub fn collect<'a>(object: &'a str, members: &mut Vec<Member<'a>>) -> Result<(), Refusal> {
    let read = Collector {
        outer: None,
        members: &mut *members,
    }
    .read(object);
    read.map_err(|error| {
        // The place that serde gives counts from the record, not from the file.
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        match members.len() {
            MOST_COLUMNS => Refusal::TooWide,
            _ => Refusal::Json(cause.to_owned()),
        }
    })
}

/// A value as the text of a cell: a string's own, nothing for `null`, and else the JSON.
pub fn text(value: &str) -> Cow<'_, str> {
    let value = value.trim();
    let converted = match value.as_bytes() {
        b"null" => Some("".into()),
        [b'"', ..] => serde_json::from_str(value).ok().map(|Text(text)| text),
        [b'[', ..] if value[1..].trim_start().starts_with('"') => rows(value).map(Cow::Owned),
        _ => None,
    };
    converted.unwrap_or(value.into())
}

/// A board whose rows are strings, as `["12", "03"]`.
fn rows(list: &str) -> Option<String> {
    let rows = serde_json::from_str::<Vec<String>>(list).ok()?.join("/");
    Scan::whole(&rows).board(None).is_ok().then_some(rows)
}

/// A string that is borrowed unless it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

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
            self.members.push((key.clone(), text(value.get())));
            // A long key, repeated in each inner one, would multiply a record's size.
            if value.get().starts_with('{') && key.len() <= LONGEST_OUTER_KEY {
                let (outer, members) = (Some(&*key), &mut *self.members);
                let inner = Collector { outer, members }.read(value.get());
                inner.map_err(A::Error::custom)?;
            }
        }
        Ok(())
    }
}
