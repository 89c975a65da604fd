//! The goal and the path of a record. A column that is named for one counts from the first value
//! of that kind on: a `target` may as well be a distance, and a `solution` its length.

use super::cells::{self, Cells, is_empty, part, resembles_a_board};
use super::names::{Names, Role, Span};
use crate::notation::file::{Column, Refusal};
use crate::notation::path::{WrittenPath, without_comment};
use crate::notation::scan::Scan;
use crate::puzzle::Goal;

/// The columns that may hold a goal, or a path.
pub struct Candidates {
    spans: Vec<Span>,
    /// There is one, and it holds this whatever its values look like.
    is_settled: bool,
}

impl Candidates {
    /// The column that the user `chose`, or else those named for the role that are not `taken`.
    pub fn new(names: &Names, role: Role, chosen: Option<&Column>, taken: &[Span]) -> Self {
        if let Some(column) = chosen {
            return Self::certain(names.find(column).ok());
        }
        let mut spans: Vec<_> = names.with_role(role).collect();
        spans.extend(
            (names.families().into_iter()).filter(|span| names.role(span.start) == Some(role)),
        );
        spans.retain(|span| !taken.iter().any(|taken| taken.contains(&span.start)));
        Self {
            spans,
            is_settled: false,
        }
    }

    pub fn certain(span: Option<Span>) -> Self {
        Self {
            spans: span.into_iter().collect(),
            is_settled: true,
        }
    }

    pub fn is_certain(&self) -> bool {
        self.is_settled && !self.spans.is_empty()
    }

    /// The cells of this record's goal, if it has one. `tiles` is how many its board has.
    pub fn goal<'a>(
        &mut self,
        names: &Names,
        cells: &'a Cells<'a>,
        tiles: usize,
    ) -> Result<Option<&'a Cells<'a>>, Refusal> {
        if !self.is_settled {
            let is_plainly_named = |span: &Span| names.0[span.start] == "goal";
            let is_goal = |span: &&Span| {
                let scan = cells::scan(part(cells, span));
                let fits = scan.numbers().count().abs_diff(tiles) <= 1;
                match part(cells, span) {
                    [text] if Goal::named(text.trim()).is_some() => true,
                    [text] if !resembles_a_board(text) => fits && scan.board(None).is_ok(),
                    [_] if is_plainly_named(span) => true,
                    _ => scan.board(None).is_ok() || (fits && scan.resembles_a_board()),
                }
            };
            let mut found: Vec<_> = self.spans.iter().filter(is_goal).cloned().collect();
            if found.iter().any(is_plainly_named) {
                found.retain(is_plainly_named);
            }
            match one_of(found, "goal", names)? {
                Some(span) => *self = Self::certain(Some(span)),
                None => return Ok(None),
            }
        }
        let goal = self.spans.first().map(|span| part(cells, span));
        Ok(goal.filter(|goal| !goal.iter().all(|text| is_empty(text))))
    }

    /// The text of this record's path, if it has one.
    pub fn path(&mut self, names: &Names, cells: &Cells) -> Result<Option<String>, Refusal> {
        // A comment ends with its line.
        let text = |span: &Span| {
            let lines = part(cells, span).iter().flat_map(|text| text.lines());
            lines.map(without_comment).collect::<Vec<_>>().join(" ")
        };
        if self.is_settled {
            return Ok(self.spans.first().map(text));
        }
        let mut found = self.spans.clone();
        // One tile's number is a path too, but only the plainest name vouches for that.
        let is_plainly_named = |span: &Span| self.spans.len() == 1 && names.0[span.start] == "path";
        found.retain(|span| {
            span.len() == 1 && (is_plainly_named(span) || could_be_a_path(&text(span)))
        });
        // Prose is a bad answer where it is the only one, and beside a path it is a remark.
        let is_moves = |span: &Span| {
            let text = text(span);
            !text.contains(char::is_alphabetic) || text.parse::<WrittenPath>().is_ok()
        };
        if found.iter().any(is_moves) {
            found.retain(is_moves);
        }
        let path = one_of(found, "path", names)?.as_ref().map(text);
        self.is_settled =
            self.spans.len() == 1 && path.as_deref().is_some_and(|path| !is_empty(path));
        Ok(path)
    }
}

fn could_be_a_path(text: &str) -> bool {
    let text = text.trim();
    let is_verdict = ["true", "false"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    !is_verdict && text.parse::<f64>().is_err() && Scan::whole(text).board(None).is_err()
}

fn one_of(
    mut spans: Vec<Span>,
    field: &'static str,
    names: &Names,
) -> Result<Option<Span>, Refusal> {
    if spans.len() > 1 {
        let columns = names.describe(&spans);
        return Err(Refusal::Several { field, columns });
    }
    Ok(spans.pop())
}
