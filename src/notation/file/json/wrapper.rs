//! An object that only holds lists of records, and members for them all: `{"puzzles": [...]}`.

use std::collections::VecDeque;
use std::io::{self, Cursor};

use super::values::Values;
use super::{members, sniff};
use crate::notation::file::bytes::ByteQueue;
use crate::notation::file::columns::{Role, normal};
use crate::notation::file::keyed::Keyed;
use crate::notation::file::{Record, RecordOptions};

/// It makes a record only when asked, since each may have a copy of a large goal.
pub struct Wrapper {
    lists: VecDeque<Values<Cursor<String>>>,
    shared: Vec<(String, String)>,
    keyed: Keyed,
}

impl Wrapper {
    /// The wrapper that `object` is, if it has a list with a good record in it.
    pub fn open(line: u64, object: &str, options: &RecordOptions) -> io::Result<Option<Self>> {
        let (mut members, size) = (Vec::new(), options.stated_size());
        if members::collect(object, &mut members).is_err() {
            return Ok(None);
        }
        let (mut lists, mut shared) = (Vec::new(), Vec::new());
        for (key, text) in members {
            if text.starts_with('[') && sniff::begins(&mut ByteQueue::new(text.as_bytes())?, size)?
            {
                lists.push(text);
            } else if !text.starts_with('{') && Role::of(&normal(&key)) != Some(Role::Id) {
                shared.push((key, text));
            }
        }
        // With a board of its own, it is a bad record that has a list beside it.
        if Keyed::has_board(&shared, options) {
            return Ok(None);
        }
        let shared = shared.into_iter();
        let mut wrapper = Self {
            lists: VecDeque::new(),
            shared: shared
                .map(|(key, text)| (key.into(), text.into()))
                .collect(),
            keyed: Keyed::default(),
        };
        let (mut sound, mut line, mut rest) = (VecDeque::new(), line, object);
        for list in lists {
            // One that was a string with escapes is not there as it stands.
            let (before, after) = rest.split_once(&*list).unwrap_or(("", rest));
            line += before.matches('\n').count() as u64;
            let values =
                || ByteQueue::new(Cursor::new(list.to_string())).map(|it| Values::new(it, line));
            wrapper.lists = [values()?].into();
            while let Some(record) = wrapper.next(options)? {
                if record.board.is_ok() {
                    sound.push_back(values()?);
                    break;
                }
            }
            line += rest[before.len()..rest.len() - after.len()]
                .matches('\n')
                .count() as u64;
            rest = after;
        }
        (wrapper.lists, wrapper.keyed) = (sound, Keyed::default());
        Ok((!wrapper.lists.is_empty()).then_some(wrapper))
    }

    pub fn next(&mut self, options: &RecordOptions) -> io::Result<Option<Record>> {
        while let Some(list) = self.lists.front_mut() {
            if let Some((line, value)) = list.next(options.stated_size())? {
                let record = members::record(&mut self.keyed, line, &value, &self.shared, options);
                return Ok(Some(record));
            }
            self.lists.pop_front();
        }
        Ok(None)
    }
}
