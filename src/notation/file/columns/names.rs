//! What the name of a column says about it.

use std::ops::Range;

use crate::notation::file::{Column, RecordOptions, Refusal};
use crate::notation::message::{list, quote};

/// One column or a run of them, from 0.
pub type Span = Range<usize>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Board,
    Id,
    Goal,
    Path,
    /// Numbers that are kept beside a board, and so are no part of it.
    Measure,
}

const BOARD: [&str; 6] = ["board", "state", "start", "puzzle", "tiles", "scramble"];
const GOAL: [&str; 2] = ["goal", "target"];
const PATH: [&str; 3] = ["path", "solution", "answer"];
const MEASURE: [&str; 9] = [
    "index", "columns", "distance", "depth", "length", "steps", "moves", "cost", "label",
];

impl Role {
    /// The role of a [`normal`] name. A nested key goes by its last part.
    pub fn of(name: &str) -> Option<Self> {
        let last = name.rsplit('.').next().unwrap_or(name);
        // To pass over `goal_state` would be to answer another question.
        let mut words = name.split(|c: char| !c.is_alphabetic());
        match name {
            "id" | "name" => Some(Self::Id),
            _ if words.any(|word| GOAL.contains(&word)) => Some(Self::Goal),
            _ if BOARD.contains(&last) => Some(Self::Board),
            _ if PATH.contains(&last) => Some(Self::Path),
            _ => MEASURE.contains(&last).then_some(Self::Measure),
        }
    }
}

/// A name as it is compared.
pub fn normal(name: &str) -> String {
    name.trim().to_lowercase()
}

/// The [`normal`] names of a record's columns. Without a header they are empty.
pub struct Names(pub Vec<String>);

impl Names {
    pub fn new<T: AsRef<str>>(names: &[T]) -> Self {
        Self(names.iter().map(|name| normal(name.as_ref())).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_header(&self) -> bool {
        self.0.iter().any(|name| !name.is_empty())
    }

    pub fn role(&self, index: usize) -> Option<Role> {
        Role::of(self.0.get(index)?)
    }

    /// Each column with this role.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = Span> {
        let indices = (0..self.len()).filter(move |&index| self.role(index) == Some(role));
        indices.map(|index| index..index + 1)
    }

    /// The first column with any of these names, the earlier name first.
    pub fn position(&self, names: &[&str]) -> Option<usize> {
        (names.iter()).find_map(|wanted| self.0.iter().position(|name| name == wanted))
    }

    /// The columns that would hold the code and the message of an `err` reply.
    pub fn failure(&self) -> Option<(usize, usize)> {
        (self.position(&["err", "code"])).zip(self.position(&["message"]))
    }

    /// Where the user's column is.
    pub fn find(&self, column: &Column) -> Result<Span, Refusal> {
        let span = match column {
            Column::Name(name) => self.position(&[&normal(name)]).map(|at| at..at + 1),
            Column::Numbers(run) => (run.start().checked_sub(1))
                .map(|start| start..*run.end())
                .filter(|span| !span.is_empty() && span.end <= self.len()),
        };
        span.ok_or_else(|| Refusal::no_such_column(column, &self.0))
    }

    /// Where the user says that the id, the goal and the path are.
    pub fn chosen(&self, options: &RecordOptions) -> impl Iterator<Item = Span> {
        let columns = [&options.id, &options.goal, &options.path].into_iter();
        columns.filter_map(|column| self.find(column.as_ref()?).ok())
    }

    /// The runs of columns that are named alike: `c0` to `c15`, or `a` to `i`.
    pub fn families(&self) -> Vec<Span> {
        let stem = |name: &String| match name.as_bytes() {
            [b'a'..=b'z'] => Some("a letter".to_owned()),
            _ if !name.contains(|c: char| c.is_ascii_digit()) => None,
            _ => Some(name.replace(|c: char| c.is_ascii_digit(), "")),
        };
        let stems: Vec<_> = self.0.iter().map(stem).collect();
        let mut families = runs(&stems, |a, b| a.is_some() && a == b);
        families.retain(|family| family.len() > 1);
        families
    }

    /// The columns of a family in the order that their names count in, if that is another order. Sorted
    /// as text, `c10` comes before `c2`.
    pub fn order(&self, span: &Span) -> Option<Vec<usize>> {
        let count = |index: usize| match self.0[index].as_bytes() {
            &[letter @ b'a'..=b'z'] => Some(letter.into()),
            _ => self.0[index]
                .trim_matches(|c: char| !c.is_ascii_digit())
                .parse()
                .ok(),
        };
        let counts = span.clone().map(|index| Some((count(index)?, index)));
        let mut counts: Vec<(u32, usize)> = counts.collect::<Option<_>>()?;
        let is_sorted = counts.is_sorted();
        counts.sort_unstable();
        let counts_up = counts.is_sorted_by(|a, b| a.0.checked_add(1) == Some(b.0));
        (counts_up && !is_sorted).then(|| counts.into_iter().map(|it| it.1).collect())
    }

    /// Some spans, for a message.
    pub fn describe(&self, spans: &[Span]) -> String {
        let describe = |span: &Span| match &self.0[span.clone()] {
            [name] if !name.is_empty() => quote(name),
            [_] => format!("column {}", span.end),
            _ => format!("columns {}-{}", span.start + 1, span.end),
        };
        list(spans.iter().map(describe))
    }
}

/// The spans into which items fall, where each is `alike` to the one before.
pub fn runs<T>(items: &[T], alike: impl FnMut(&T, &T) -> bool) -> Vec<Span> {
    let mut end = 0;
    let span = |run: &[T]| {
        end += run.len();
        end - run.len()..end
    };
    items.chunk_by(alike).map(span).collect()
}
