//! Many boards at once, to and from NumPy's arrays.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use numpy::{
    PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use slide::protocol::{Code, CommandError};
use slide::solver::DistanceTable;
use slide::{Board, Dealer, Direction, Goal, Metric, Size, Solver, Tile, Watcher};

use crate::board::{PyBoard, Reader};
use crate::error::{refused, refused_at, with_code};
use crate::process::{self, interruptible};
use crate::query::Query;

/// A search of a small board takes about as long as listing this many for a table.
const ARRANGEMENTS_PER_SEARCH: usize = 200;
/// So many boards are looked up between two looks at what other threads do.
const LOOKUPS_AT_ONCE: usize = 4096;

/// The boards of a call.
enum Boards<'a> {
    /// An array of whole numbers, whose shape is `count`, and then the rows and columns or the cells.
    Array {
        cells: &'a [i64],
        shape: &'a [usize],
    },
    Read(Vec<PyBoard>),
}

impl Boards<'_> {
    fn read(values: &Bound<PyAny>, reader: &Reader) -> PyResult<Self> {
        let read = |(index, value): (usize, PyResult<Bound<PyAny>>)| {
            let py = values.py();
            py.check_signals()?;
            let at_index = |error: PyErr| {
                PyErr::from_type(
                    error.get_type(py),
                    format!("at index {index}: {}", error.value(py)),
                )
            };
            (reader.read(&value?).map_err(at_index)?).map_err(|it| refused_at(index, it))
        };
        let boards = values.try_iter()?.enumerate().map(read);
        boards.collect::<PyResult<_>>().map(Self::Read)
    }

    fn len(&self) -> usize {
        match self {
            Self::Array { shape, .. } => shape[0],
            Self::Read(boards) => boards.len(),
        }
    }

    fn get(&self, index: usize, reader: &Reader) -> Result<PyBoard, CommandError> {
        let (all, shape) = match *self {
            Self::Array { cells, shape } => (cells, &shape[1..]),
            Self::Read(ref boards) => return Ok(boards[index].clone()),
        };
        let length: usize = shape.iter().product();
        let cells = &all[index * length..][..length];
        let size = match *shape {
            [rows, cols] => Size::new(rows, cols).ok(),
            _ => (reader.stated_size()).or(Size::new(length.isqrt(), length.isqrt()).ok()),
        };
        let tiles = cells
            .iter()
            .map(|&it| Tile::try_from(it).unwrap_or(Tile::MAX));
        let size = size.filter(|&size| reader.stated_size().is_none_or(|it| it == size));
        match size.map(|size| Board::new(size, tiles.collect())) {
            Some(Ok(board)) => reader.with_goal(board),
            // The reader knows other ways to write a blank, and has the words for what is wrong.
            _ if shape.len() == 1 || length == 0 => reader.read_json(&format!("{cells:?}")),
            _ => reader.read_json(&format!("{:?}", Vec::from_iter(cells.chunks(shape[1])))),
        }
    }
}

/// One call's work on one board.
struct Job<'a> {
    query: &'a Query,
    solver: &'a Solver,
    watcher: &'a dyn Watcher,
    task: PyBoard,
    /// A table that has the board, and its distance there.
    listed: Option<(&'a DistanceTable, usize)>,
}

impl Job<'_> {
    fn distance(self) -> Result<i64, CommandError> {
        if let Some((_, distance)) = self.listed {
            return Ok(distance as i64);
        }
        let (goals, search) = (self.query.goals(&self.task.goal)?, self.query.search);
        let found = self
            .solver
            .solve(&self.task.board, &goals, search, self.watcher)?;
        Ok(if found.is_optimal() {
            found.length() as i64
        } else {
            -1
        })
    }

    fn best_moves(self) -> Result<[bool; 4], CommandError> {
        let (board, search) = (&self.task.board, self.query.search);
        if let Some((table, distance)) = self.listed {
            let longest = if search.metric == Metric::Steps {
                1
            } else {
                usize::MAX
            };
            return Ok(Direction::ALL.map(|direction| {
                let mut next = board.clone();
                let push = |_| {
                    next.slide(direction.into())
                        .ok()
                        .and_then(|()| table.get(&next))
                };
                (0..longest).map_while(push).any(|after| after < distance)
            }));
        }
        let goals = self.query.goals(&self.task.goal)?;
        if goals.contains(board) {
            return Ok([false; 4]);
        }
        let choices = self.solver.choices(board, &goals, search, self.watcher)?;
        let least = choices.iter().map(|it| it.distance).min();
        let least = least.filter(|_| choices.iter().all(|it| it.exact));
        Ok(Direction::ALL.map(|direction| {
            (choices.iter())
                .any(|it| it.push.direction() == direction && Some(it.distance) == least)
        }))
    }
}

/// The result of `work` for each board, from every core.
fn each<T: Send>(
    query: &Query,
    values: &Bound<PyAny>,
    work: impl Fn(Job) -> Result<T, CommandError> + Sync,
) -> PyResult<Vec<T>> {
    let (py, reader) = (values.py(), &query.reader);
    let array = values.extract::<PyReadonlyArrayDyn<i64>>().ok();
    let boards = match array
        .as_ref()
        .filter(|it| (2..=3).contains(&it.ndim()) && it.is_c_contiguous())
    {
        Some(array) => Boards::Array {
            cells: array.as_slice()?,
            shape: array.shape(),
        },
        None => Boards::read(values, reader)?,
    };
    let (solver, table) = (process::solver(py)?, worthwhile_table(py, query, &boards));
    let at_once = if table.is_some() { LOOKUPS_AT_ONCE } else { 1 };
    interruptible(py, |watcher| {
        let one = |index| {
            let task = boards.get(index, reader)?;
            let table = table.as_ref().filter(|it| it.0 == task.goal);
            let listed = table.and_then(|(_, table)| Some((&**table, table.get(&task.board)?)));
            work(Job {
                query,
                solver: &solver,
                watcher,
                task,
                listed,
            })
        };
        let some = |indices: Range<usize>| -> PyResult<Vec<T>> {
            let indices = indices.take_while(|_| !watcher.is_cancelled());
            indices
                .map(|index| one(index).map_err(|it| refused_at(index, it)))
                .collect()
        };
        let starts = (0..boards.len())
            .step_by(at_once)
            .take_while(|_| !watcher.is_cancelled());
        let parts = starts.map(|start| start..boards.len().min(start + at_once));
        let mut results = Vec::with_capacity(boards.len());
        solver.map_in_order(parts, some, |part| part.map(|it| results.extend(it)))?;
        Ok(results)
    })
}

/// The first board's goal and its table, if there are so many boards that this saves time.
fn worthwhile_table(
    py: Python,
    query: &Query,
    boards: &Boards,
) -> Option<(Board, Arc<DistanceTable>)> {
    let goal = boards
        .get(boards.len().checked_sub(1).and(Some(0))?, &query.reader)
        .ok()?
        .goal;
    let arrangements = (1..=goal.size().cells()).try_fold(1, usize::checked_mul)?;
    let goals = query.goals(&goal).ok();
    let goals = goals.filter(|_| boards.len() >= arrangements / ARRANGEMENTS_PER_SEARCH)?;
    Some((goal, process::table(py, &goals, query.search.metric)?))
}

#[pyfunction]
pub fn distances<'py>(
    query: &Query,
    boards: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    Ok(PyArray1::from_vec(
        boards.py(),
        each(query, boards, |job| job.distance())?,
    ))
}

#[pyfunction]
pub fn best_moves<'py>(
    query: &Query,
    boards: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyArray2<bool>>> {
    let masks = each(query, boards, |job| job.best_moves())?;
    let shape = (masks.len(), Direction::ALL.len());
    PyArray1::from_vec(boards.py(), masks.into_flattened()).reshape(shape)
}

/// The least and the greatest depth, or none for any.
pub type Depths = Option<(usize, usize)>;

/// The goal of a call that deals its own boards.
pub fn goal_of(reader: &Reader) -> PyResult<Board> {
    let goal = reader.goal.as_ref().unwrap_or(&Goal::Last);
    goal.board(reader.stated_size().unwrap_or_default())
        .map_err(refused)
}

pub fn dealer(solver: &Solver, goal: &Board, seed: u64, depths: Depths) -> PyResult<Dealer> {
    let dealer = Dealer::new(solver.clone(), goal, seed);
    match depths.map(|(least, most)| RangeInclusive::new(least, most)) {
        Some(depths) if depths.is_empty() => {
            Err(PyValueError::new_err("the lesser depth comes first"))
        }
        Some(depths) => dealer.at_depths(depths).map_err(refused),
        None => Ok(dealer),
    }
}

#[pyfunction]
pub fn deal<'py>(
    py: Python<'py>,
    query: &Query,
    count: usize,
    depths: Depths,
    seed: u64,
) -> PyResult<Bound<'py, PyArray3<i64>>> {
    let (goal, solver) = (goal_of(&query.reader)?, process::solver(py)?);
    let (size, mut cells) = (goal.size(), Vec::new());
    let too_many = |_| PyMemoryError::new_err(format!("{count} boards do not fit in memory"));
    cells
        .try_reserve_exact(count.saturating_mul(size.cells()))
        .map_err(too_many)?;
    interruptible(py, |watcher| {
        let mut dealer = dealer(&solver, &goal, seed, depths)?;
        for dealt in (0..count).take_while(|_| !watcher.is_cancelled()) {
            let too_few = || with_code(Code::Limit, format!("there are only {dealt} such boards"));
            let board = dealer.next_watched(watcher).ok_or_else(too_few)?.board;
            cells.extend(board.cells().iter().map(|&it| i64::from(it)));
        }
        Ok(())
    })?;
    PyArray1::from_vec(py, cells).reshape((count, size.rows(), size.cols()))
}
