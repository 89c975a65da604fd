//! From a record's named cells to its board, id, goal and path.

pub mod cells;
mod extras;
mod locate;
mod names;

use std::borrow::Cow;

use self::cells::{Cells, is_empty, part};
use self::extras::Candidates;
pub use self::locate::Evidence;
pub use self::names::{Names, Role, Span, normal};
use super::record::Side;
use super::{Column, Record, RecordOptions, Refusal};
use crate::notation::ParseBoardError;
use crate::notation::escape::is_control;
use crate::notation::message::{list, quote};
use crate::notation::tiles::tile;
use crate::puzzle::{Board, Goal, Size};

/// Several times what the largest board needs, and few enough to hold whatever their length.
pub const MOST_COLUMNS: usize = 100_000;
/// An earlier error's message is passed on up to this many characters.
const LONGEST_MESSAGE: usize = 300;

/// Where the records of a file keep what.
pub struct Columns {
    names: Names,
    pub board: Result<Span, Refusal>,
    pub id: Option<Span>,
    goal: Candidates,
    path: Candidates,
    kept: Vec<Option<Span>>,
    /// The columns that give the rows and columns of a flat board.
    shape: Vec<usize>,
    /// The families whose columns are out of order, each with the right one.
    shuffled: Vec<(Span, Vec<usize>)>,
    /// The code and the message of one of our own `err` replies.
    failure: Option<(usize, usize)>,
}

impl Columns {
    /// `boards` are the spans that look like boards. The options outrank them.
    pub fn new(names: Names, boards: &[Span], options: &RecordOptions) -> Self {
        let (board, partner) = match (&options.board, boards) {
            (Some(column), _) => (names.find(column), None),
            (None, [board]) => (Ok(board.clone()), None),
            (None, [start, goal]) if options.pairs => (Ok(start.clone()), Some(goal.clone())),
            (None, []) => {
                let keys = list(names.0.iter().map(|name| quote(name)));
                (Err(Refusal::NoBoard(keys)), None)
            }
            (None, _) => (Err(Refusal::SeveralBoards(names.describe(boards))), None),
        };
        let taken: Vec<_> = names.chosen(options).chain(board.clone()).collect();
        // The user's own range is read as it stands.
        let families = names
            .families()
            .into_iter()
            .filter(|_| !matches!(options.board, Some(Column::Numbers(_))));
        let rows_and_cols = [["rows", "height"], ["cols", "width"]].map(|it| names.position(&it));
        Self {
            id: match &options.id {
                Some(column) => names.find(column).ok(),
                None => names.position(&["id", "name"]).map(|at| at..at + 1),
            },
            goal: match partner {
                Some(_) => Candidates::certain(partner),
                None => Candidates::new(&names, Role::Goal, options.goal.as_ref(), &taken),
            },
            path: Candidates::new(&names, Role::Path, options.path.as_ref(), &taken),
            kept: options.keep.iter().map(|it| names.find(it).ok()).collect(),
            shape: match rows_and_cols {
                [Some(rows), Some(cols)] => vec![rows, cols],
                _ => names.position(&["size", "shape"]).into_iter().collect(),
            },
            shuffled: families
                .filter_map(|it| Some((it.clone(), names.order(&it)?)))
                .collect(),
            failure: names.failure(),
            board,
            names,
        }
    }

    pub fn record(&mut self, line: u64, cells: &Cells, options: &RecordOptions) -> Record {
        let text = |span: &Span| part(cells, span).join(",");
        let mut record = Record::bad(line, ParseBoardError::Empty);
        record.id = self.id.as_ref().map(text).filter(|id| !id.is_empty());
        record.kept = self
            .kept
            .iter()
            .map(|span| span.as_ref().map(text))
            .collect();
        record.board = self.read(cells, &mut record, options);
        record.side = self.goal.is_certain().then_some(Side::Both);
        record
    }

    /// Gives the board, and fills in the goal and the path.
    fn read(
        &mut self,
        cells: &Cells,
        record: &mut Record,
        options: &RecordOptions,
    ) -> Result<Board, ParseBoardError> {
        self.check_for_failure(cells)?;
        let cells = &*self.in_order(cells);
        let scan = cells::scan(part(cells, &self.board.clone()?));
        let goal = self.goal.goal(&self.names, cells, scan.numbers().count())?;
        let named = goal.and_then(|goal| Goal::named(goal[0].trim()));
        let drawn = goal.filter(|_| named.is_none()).map(cells::scan);

        let board = match options
            .size
            .or(options.goal_size.filter(|_| goal.is_none()))
        {
            Some(size) => scan.board(Some(size))?,
            None => {
                let goal_size = || Some(drawn.as_ref()?.board(None).ok()?.size());
                scan.board_like(self.shape(cells).or_else(goal_size))?
            }
        };
        let drawn = drawn.map(|goal| goal.board_like(Some(board.size())).map(Goal::Board));
        record.goal = named.or(drawn.transpose().map_err(Refusal::in_goal)?);
        if options.paths {
            record.path = self.path.path(&self.names, cells)?;
        }
        Ok(board)
    }

    fn in_order<'a, 'b>(&self, cells: &'a Cells<'b>) -> Cow<'a, Cells<'b>> {
        let mut ordered = Cow::Borrowed(cells);
        for (family, order) in self.shuffled.iter().filter(|it| it.0.end <= cells.len()) {
            for (to, &from) in family.clone().zip(order) {
                ordered.to_mut()[to] = cells[from].clone();
            }
        }
        ordered
    }

    /// The size that the record states, as `3x4`, `[3, 4]` or in two columns.
    fn shape(&self, cells: &Cells) -> Option<Size> {
        let texts = self.shape.iter().filter_map(|&index| cells.get(index));
        let mut sides =
            texts.flat_map(|text| text.split(|c: char| !c.is_ascii_digit() && c != '.'));
        let mut side = || sides.find_map(tile).map(usize::from);
        Size::new(side()?, side()?).ok()
    }

    /// Passes one of our own `err` replies on, so that every record keeps its place.
    fn check_for_failure(&self, cells: &Cells) -> Result<(), Refusal> {
        let Some((code, message)) = self.failure else {
            return Ok(());
        };
        let has_board = |span: &Span| !part(cells, span).iter().all(|text| is_empty(text));
        match (cells.get(code), cells.get(message)) {
            (Some(code), Some(message))
                if !is_empty(code) && !self.board.as_ref().is_ok_and(has_board) =>
            {
                let message = message.chars().filter(|&c| !is_control(c));
                Err(Refusal::Failed {
                    code: code.to_string(),
                    message: message.take(LONGEST_MESSAGE).collect(),
                })
            }
            _ => Ok(()),
        }
    }
}
