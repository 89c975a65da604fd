//! What the names of a record's cells say about them.

use std::ops::Range;

use super::error::RecordError;
use super::options::Column;
use crate::notation::message::{list, quote};
use crate::notation::words::is_space;

/// Several times what the largest board needs.
pub const MOST_COLUMNS: usize = 100_000;

/// One column or a run of them, from 0.
pub type Span = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Board,
    Id,
    Goal,
    /// The goal if it holds one. It may as well be a distance.
    Target,
    /// The same, but beside a path it may be where that ended.
    End,
    Path,
    Size,
    Rows,
    Cols,
    /// A number that is kept beside a board, and so is no part of it.
    Measure,
    /// What was asked, which may well list the directions.
    Prompt,
}

impl Role {
    /// The role of one word in lower case.
    pub fn of(word: &str) -> Option<Self> {
        Some(match word {
            "board" | "state" | "start" | "initial" | "current" | "puzzle" | "tiles"
            | "scramble" => Self::Board,
            "id" | "name" => Self::Id,
            "goal" => Self::Goal,
            "target" => Self::Target,
            "end" | "final" | "finish" => Self::End,
            "path" | "solution" | "answer" | "response" | "prediction" | "completion"
            | "output" => Self::Path,
            "size" | "shape" => Self::Size,
            "rows" | "height" => Self::Rows,
            "cols" | "columns" | "width" => Self::Cols,
            "index" | "label" | "seed" | "distance" | "depth" | "length" | "steps" | "moves"
            | "cost" | "nodes" | "count" | "time" => Self::Measure,
            "prompt" | "question" | "instruction" | "instructions" | "input" | "system" => {
                Self::Prompt
            }
            _ => return None,
        })
    }

    pub fn is_goal(self) -> bool {
        matches!(self, Self::Goal | Self::Target | Self::End)
    }
}

/// The name of a column, a key or a label.
#[derive(Clone, Debug, Default)]
pub struct Name {
    /// As it is compared: trimmed, and in lower case.
    pub text: String,
    /// Its words, less a final `state` or `board`.
    pub words: Vec<String>,
    /// That of its last word.
    pub role: Option<Role>,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let mut words = words(name);
        if words.len() > 1 {
            words.pop_if(|last| last == "state" || last == "board");
        }
        let mut role = words.last().and_then(|last| Role::of(last));
        // What is inside a goal, as `goal.tiles` is, is no second start.
        if matches!(role, None | Some(Role::Board))
            && let Some((outer, _)) = name.rsplit_once('.')
            && let Some(outer) = self::words(outer).iter().rev().find_map(|it| Role::of(it))
            && outer.is_goal()
        {
            role = Some(if outer == Role::End {
                outer
            } else {
                Role::Target
            });
        }
        let text = name.trim_matches(is_space).to_lowercase();
        role = role.filter(|_| !text.starts_with("kept_"));
        Self { text, words, role }
    }

    /// Its one word, if it has no other and no number.
    pub fn only_word(&self) -> Option<&str> {
        match &self.words[..] {
            [word] if !self.is_numbered() => Some(word),
            _ => None,
        }
    }

    pub fn is_numbered(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }

    /// Whether any of its words has such a role.
    pub fn mentions(&self, is_wanted: impl Fn(Role) -> bool) -> bool {
        self.words
            .iter()
            .filter_map(|it| Role::of(it))
            .any(is_wanted)
    }

    /// What it shares with the others of a family: `c` for `c0` to `c15`.
    fn stem(&self) -> Option<String> {
        match self.text.as_bytes() {
            [b'a'..=b'z'] => Some("a letter".to_owned()),
            _ if self.role == Some(Role::Path) || !self.is_numbered() => None,
            _ => Some(self.text.replace(|c: char| c.is_ascii_digit(), "")),
        }
    }

    /// Its place in its family.
    fn ordinal(&self) -> Option<u32> {
        match self.text.as_bytes() {
            &[letter @ b'a'..=b'z'] => Some(letter.into()),
            _ => (self
                .text
                .trim_matches(|c: char| !c.is_ascii_digit())
                .parse())
            .ok(),
        }
    }
}

/// The words of `goal_state`, `goalState`, `Goal state:` or `GOALSTATE`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for c in name.chars() {
        let goes_on = last.is_alphabetic() && !(last.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphabetic() => {}
            Some(word) if goes_on => word.extend(c.to_lowercase()),
            _ => words.push(c.to_lowercase().collect()),
        }
        last = c;
    }
    if let Some(last) = words.last_mut()
        && let Some(stem) = last.strip_suffix("state").or(last.strip_suffix("board"))
        && Role::of(stem).is_some()
    {
        last.truncate(stem.len());
    }
    words
}

/// The names of a record's cells. Without a header they are empty.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    pub names: Vec<Name>,
    /// The runs of columns that are named alike: `c0` to `c15`, or `a` to `i`.
    pub families: Vec<Span>,
    /// Which column belongs in each place, if a family is out of order. Sorted as text, `c10`
    /// comes before `c2`.
    pub order: Option<Vec<usize>>,
    /// Neighbours belong together here, as the keys of an object do not.
    pub is_table: bool,
    /// Where the head of the file showed the board to be.
    pub board: Option<Span>,
}

impl Columns {
    pub fn of_keys(keys: &[impl AsRef<str>]) -> Self {
        let names: Vec<_> = keys.iter().map(|key| Name::new(key.as_ref())).collect();
        let stems: Vec<_> = names.iter().map(Name::stem).collect();
        let mut families = runs(&stems, |a, b| a.is_some() && a == b);
        families.retain(|family| family.len() > 1);

        let mut order: Vec<_> = (0..names.len()).collect();
        for family in &families {
            let mut sorted: Vec<_> = family.clone().collect();
            sorted.sort_by_key(|&index| names[index].ordinal());
            let follows = |&a: &usize, &b: &usize| {
                let next = names[a].ordinal().and_then(|it| it.checked_add(1));
                next.is_some() && next == names[b].ordinal()
            };
            if sorted.is_sorted_by(follows) {
                order[family.clone()].copy_from_slice(&sorted);
            }
        }
        Self {
            order: (!order.is_sorted()).then_some(order),
            names,
            families,
            ..Self::default()
        }
    }

    pub fn of_table(header: &[impl AsRef<str>]) -> Self {
        Self {
            is_table: true,
            ..Self::of_keys(header)
        }
    }

    pub fn has_names(&self) -> bool {
        self.names.iter().any(|name| !name.text.is_empty())
    }

    /// The first column of this very name.
    pub fn position(&self, text: &str) -> Option<usize> {
        self.names.iter().position(|name| name.text == text)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(move |&index| self.names[index].role == Some(role))
    }

    /// Where the user's column is.
    pub fn find(&self, column: &Column) -> Result<Span, RecordError> {
        let span = match column {
            Column::Name(name) => {
                let name = name.trim().to_lowercase();
                // A label is named without its colon.
                let is_it = |it: &Name| it.text.trim_end_matches([':', '=', ' ']) == name;
                let index = self.position(&name).or(self.names.iter().position(is_it));
                index.map(|index| index..index + 1)
            }
            Column::Numbers(run) => (run.start().checked_sub(1))
                .map(|start| start..*run.end())
                .filter(|span| !span.is_empty() && span.end <= self.names.len()),
        };
        span.ok_or_else(|| RecordError::NoSuchColumn {
            wanted: quote(&column.to_string()),
            found: self.describe_all(),
        })
    }

    pub fn describe_all(&self) -> String {
        self.describe((0..self.names.len()).map(|index| index..index + 1))
    }

    /// Some spans, for a message.
    pub fn describe(&self, spans: impl IntoIterator<Item = Span>) -> String {
        let describe = |span: Span| match &self.names[span.clone()] {
            [name] if !name.text.is_empty() => quote(&name.text),
            [_] => format!("column {}", span.end),
            _ => format!("columns {}-{}", span.start + 1, span.end),
        };
        list(spans.into_iter().map(describe))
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
