//! Records that each name their own cells, as objects of JSON and our replies do.

use std::borrow::Cow;

use super::columns::{Columns, Evidence, Names};
use super::{Record, RecordOptions};

/// A key and the text of its value.
pub type Member<'a> = (Cow<'a, str>, Cow<'a, str>);

/// Works out the columns again only when the keys change.
#[derive(Default)]
pub struct Keyed {
    keys: Vec<String>,
    columns: Option<Columns>,
}

impl Keyed {
    /// Whether any of these members seems to be a board, good or bad.
    pub fn has_board(members: &[Member], options: &RecordOptions) -> bool {
        let (keys, cells): (Vec<_>, Vec<_>) = members.iter().cloned().unzip();
        !Evidence::new(&Names::new(&keys), &cells, options)
            .boards(false)
            .is_empty()
    }

    pub fn record(&mut self, line: u64, members: Vec<Member>, options: &RecordOptions) -> Record {
        let (keys, cells): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let columns = match &mut self.columns {
            Some(columns) if columns.board.is_ok() && keys == self.keys => columns,
            stale => {
                let names = Names::new(&keys);
                let boards = Evidence::new(&names, &cells, options).boards(false);
                self.keys = keys.into_iter().map(Cow::into_owned).collect();
                stale.insert(Columns::new(names, &boards, options))
            }
        };
        columns.record(line, &cells, options)
    }
}
