//! Which columns of a record are its board.

use super::cells::{self, Cells, is_tile, part, resembles_a_board};
use super::names::{Names, Role, Span, normal, runs};
use crate::notation::file::RecordOptions;
use crate::notation::file::plain::is_rectangle;
use crate::notation::scan::Scan;
use crate::notation::tiles::tile;
use crate::puzzle::Size;

/// A run of tiles is looked for among at most so many other numbers.
const MOST_EXTRA: usize = 32;
/// Each run that is a board is weighed against the whole row. With more than these, none is chosen.
const MOST_WINDOWS: usize = 64;

/// One record, as evidence of where its file keeps the boards.
pub struct Evidence<'a> {
    names: &'a Names,
    cells: &'a Cells<'a>,
    size: Option<Size>,
    /// Whether each column is free to be the board, and not the id, the goal or the like.
    free: Vec<bool>,
}

impl<'a> Evidence<'a> {
    pub fn new(names: &'a Names, cells: &'a Cells<'a>, options: &RecordOptions) -> Self {
        let taken: Vec<_> = names.chosen(options).collect();
        let is_free = |index| {
            matches!(names.role(index), None | Some(Role::Board))
                && !taken.iter().any(|span| span.contains(&index))
        };
        Self {
            names,
            cells,
            size: options.stated_size(),
            free: (0..cells.len().min(names.len())).map(is_free).collect(),
        }
    }

    /// The spans that have the best claim to be the board. Only a table has `any_run`: among the
    /// keys of JSON, neighbours belong together only if they are named alike.
    pub fn boards(&self, any_run: bool) -> Vec<Span> {
        if let Some(spans) = self.of_our_failure() {
            return spans;
        }
        let claims: [&dyn Fn() -> Vec<Span>; 6] = [
            &|| self.named(resembles_a_board),
            &|| self.sound(),
            &|| self.named(|text| self.is_board(&[text.into()])),
            &|| if any_run { self.windows() } else { Vec::new() },
            &|| self.faulty(),
            &|| self.named_in_earnest(),
        ];
        let mut found = claims.into_iter().map(|claim| claim());
        found.find(|spans| !spans.is_empty()).unwrap_or_default()
    }

    /// Where one of our own `err` replies would have its board. Any that it has is a kept column.
    fn of_our_failure(&self) -> Option<Vec<Span>> {
        let (code, _) = self.names.failure()?;
        let board = self.names.position(&["board"]);
        let is_ours = match self.names.0.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [.., "err", "message"] if board.is_some() => true,
            ["err", .., "message"] | ["ok", "code", "line", "message", ..] => true,
            _ => false,
        };
        let has_failed = is_ours && !cells::is_empty(self.cells.get(code)?);
        has_failed.then(|| board.map(|at| at..at + 1).into_iter().collect())
    }

    /// The columns with a board's name and such a value. `board` itself outranks the other names.
    fn named(&self, holds: impl Fn(&str) -> bool) -> Vec<Span> {
        let named = self.names.with_role(Role::Board);
        let mut spans: Vec<_> = named
            .filter(|span| self.is_free(span) && holds(&self.cells[span.start]))
            .collect();
        let is_plainly_named = |span: &Span| self.names.0[span.start] == "board";
        if spans.iter().any(is_plainly_named) {
            spans.retain(is_plainly_named);
        }
        spans
    }

    /// The cells and the families of columns that are good boards.
    fn sound(&self) -> Vec<Span> {
        let is_board = |span: &Span| self.is_board(part(self.cells, span));
        // Four columns of a larger grid may look like a board.
        let fits = |span: &Span| {
            self.size
                .is_none_or(|size| span.len() != 4 || size.cells() == 4)
        };
        let mut spans: Vec<_> = self.families().filter(is_board).filter(fits).collect();
        let mut singles: Vec<_> = self.singles().filter(is_board).collect();
        let is_vouched_for = self.names.is_header() || singles.len() > 2;
        singles.retain(|single| {
            !spans.iter().any(|family| family.contains(&single.start))
                && (is_vouched_for || !self.is_part_of_more(single, &(0..self.cells.len())))
        });
        spans.extend(singles);
        spans.sort_by_key(|span| span.start);
        spans
    }

    /// The largest runs of tiles that are good boards.
    fn windows(&self) -> Vec<Span> {
        let mut stretches: Vec<_> = self.tile_families().collect();
        if stretches.is_empty() {
            let is_tile: Vec<_> = (self.free.iter().zip(self.cells))
                .map(|(free, text)| *free && is_tile(text))
                .collect();
            stretches = runs(&is_tile, |a, b| *a && *b);
        }
        let mut windows = Vec::new();
        for stretch in stretches {
            let most = stretch.len();
            let around = match self.names.is_header() {
                true => stretch.clone(),
                false => 0..self.cells.len(),
            };
            let fits = |length: &usize| {
                self.size.map_or(length.isqrt().pow(2) == *length, |size| {
                    size.cells() == *length
                })
            };
            for length in (most.saturating_sub(MOST_EXTRA).max(4)..=most).filter(fits) {
                let all = (stretch.start..=stretch.end - length).map(|start| start..start + length);
                let boards = all.filter(|window| self.is_window(window, &stretch));
                windows.extend(boards.map(|window| (window, around.clone())));
            }
        }
        if windows.len() <= MOST_WINDOWS {
            windows.retain(|(window, around)| !self.is_part_of_more(window, around));
            let longest = windows.iter().map(|it| it.0.len()).max();
            windows.retain(|it| Some(it.0.len()) == longest);
        }
        windows.into_iter().map(|it| it.0).collect()
    }

    fn is_window(&self, window: &Span, stretch: &Span) -> bool {
        let board = cells::scan(&self.cells[window.clone()]).board(self.size);
        // Where the stretch writes a blank, other than as its index 0, that is the board's.
        let is_zero = |index: usize| tile(self.cells[index].trim()) == Some(0);
        let has_its_zero = window.clone().any(is_zero) || !stretch.clone().skip(1).any(is_zero);
        board.is_ok_and(|board| board.cells().len() == window.len()) && has_its_zero
    }

    /// Whether the numbers `around` a board carry its tiles on, as those of a larger board would.
    fn is_part_of_more(&self, board: &Span, around: &Span) -> bool {
        let count = |span: &Span| cells::scan(&self.cells[span.clone()]).numbers().count();
        let all = Scan::part(&self.cells[around.clone()].join(","));
        let beyond = count(board)..=all.numbers().count();
        let mut more: Vec<_> = all
            .numbers()
            .filter(|&tile| beyond.contains(&tile.into()))
            .collect();
        more.sort_unstable();
        more.dedup();
        let grown = [
            board.start.saturating_sub(1)..board.end,
            board.start..board.end + 1,
        ];
        let is_flat = |span: &Span| {
            span.len() > board.len() && is_rectangle(&cells::scan(part(self.cells, span)))
        };
        more.len() >= 2
            || (!more.is_empty()
                && self.size.is_none()
                && (is_rectangle(&all) || grown.iter().any(is_flat)))
    }

    /// The one board with a slip in it, or flat one that needs a size, where names vouch for it.
    fn faulty(&self) -> Vec<Span> {
        let scan = |span: &Span| cells::scan(part(self.cells, span));
        let has_shape = |span: &Span| {
            let cells = self.size.map_or(span.len().isqrt().pow(2), Size::cells);
            span.len() == cells || (self.size.is_none() && is_rectangle(&scan(span)))
        };
        let families = self
            .families()
            .filter(|span| has_shape(span) && scan(span).resembles_a_board());
        let spans: Vec<_> = families.chain(self.singles()).collect();
        match spans.len() {
            1 if self.names.is_header() => spans,
            _ => Vec::new(),
        }
    }

    /// The column with a board's name, whatever it holds, if the names are plainly those of records.
    fn named_in_earnest(&self) -> Vec<Span> {
        let has_roles = (0..self.names.len())
            .filter_map(|index| self.names.role(index))
            .count()
            > 1;
        let is_header_too = self
            .cells
            .iter()
            .any(|text| Role::of(&normal(text)) == Some(Role::Board));
        let is_earnest = has_roles || self.names.position(&["board"]).is_some();
        // A number there is more likely the puzzle's than a bad board, unless there is nothing else.
        let is_number =
            |text: &str| !cells::is_empty(text) && is_tile(text) && self.cells.len() > 1;
        self.named(|text| is_earnest && !is_header_too && !is_number(text))
    }

    fn singles(&self) -> impl Iterator<Item = Span> {
        let singles = (0..self.free.len()).map(|index| index..index + 1);
        singles.filter(|span| self.free[span.start] && resembles_a_board(&self.cells[span.start]))
    }

    fn families(&self) -> impl Iterator<Item = Span> {
        self.names
            .families()
            .into_iter()
            .filter(|span| self.is_free(span))
    }

    fn tile_families(&self) -> impl Iterator<Item = Span> {
        let has_tiles = |span: &Span| part(self.cells, span).iter().all(|text| is_tile(text));
        self.families()
            .filter(move |span| span.len() >= 4 && span.end <= self.cells.len() && has_tiles(span))
    }

    fn is_free(&self, span: &Span) -> bool {
        self.free.get(span.start) == Some(&true)
    }

    fn is_board(&self, cells: &Cells) -> bool {
        cells::scan(cells).board_like(self.size).is_ok()
    }
}
