//! Python's values as boards, and `slide.Board`.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use slide::picture::{self, Palette};
use slide::protocol::{Code, Command, CommandError, GameSetup, PathStyle, WrittenPath};
use slide::records::RecordOptions;
use slide::{Board, Engine, Game, Goal, RecordReader, Size, Tile};

use crate::error::{bad_argument, choose, refused};

/// The `goal=` and `size=` of a call, which say how its boards are read.
#[derive(Clone, Default)]
pub struct Reader {
    pub goal: Option<Goal>,
    pub size: Option<Size>,
}

impl Reader {
    pub fn new(goal: Option<&Bound<PyAny>>, size: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let read_size = |size: &Bound<PyAny>| {
            let text = convert("size_text", size)?;
            text.parse().map_err(|it| bad_argument("size", &text, it))
        };
        let size = size.map(read_size).transpose()?;
        let read_goal = |goal: &Bound<PyAny>| {
            let text = text_of(goal)?;
            let board = || Self { goal: None, size }.read(goal);
            match text.parse() {
                Ok(Goal::Board(_)) | Err(_) => match board()? {
                    Ok(found) => Ok(Goal::Board(found.board)),
                    Err(cause) => {
                        let cause =
                            format!("it is not last, first or snail, and as a board, {cause}");
                        Err(bad_argument("goal", &text, cause))
                    }
                },
                Ok(named) => Ok(named),
            }
        };
        let goal = goal.map(read_goal).transpose()?;
        Ok(Self { goal, size })
    }

    /// The size that every board must have.
    pub fn stated_size(&self) -> Option<Size> {
        self.size.or(self.goal.as_ref().and_then(Goal::size))
    }

    /// A board in any form. The outer error is of a value that could be none.
    pub fn read(&self, value: &Bound<PyAny>) -> PyResult<Result<PyBoard, CommandError>> {
        let Ok(own) = value.cast::<PyBoard>().map(Bound::get) else {
            return Ok(self.read_json(&convert("to_json", value)?));
        };
        Ok(match &self.goal {
            _ if self.size.is_some_and(|it| it != own.board.size()) => {
                self.read_json(&format!("\"{}\"", own.board))
            }
            Some(_) => self.with_goal(own.board.clone()),
            None => Ok(own.clone()),
        })
    }

    /// Reads a board as a batch does, and so as `solve_each` does.
    pub fn read_json(&self, json: &str) -> Result<PyBoard, CommandError> {
        let record = format!("{{\"board\":{json}}}");
        let options = RecordOptions::new().with_size(self.stated_size());
        let records = RecordReader::new(record.as_bytes(), options);
        let records: Vec<_> = records.into_iter().flatten().flatten().take(2).collect();
        let Ok([record]) = <[_; 1]>::try_from(records) else {
            return Err(Code::BadBoard.because("there are several boards, where one is wanted"));
        };
        let goal = record.goal.or(self.goal.clone());
        Self { goal, size: None }.with_goal(record.board?)
    }

    pub fn with_goal(&self, board: Board) -> Result<PyBoard, CommandError> {
        let goal = self.goal.as_ref().unwrap_or(&Goal::Last);
        let goal = goal.board(board.size())?;
        Ok(PyBoard { board, goal })
    }
}

/// Calls one of the package's functions that make text of a value.
fn convert(function: &str, value: &Bound<PyAny>) -> PyResult<String> {
    let values = value.py().import("slide.values")?;
    values.call_method1(function, (value,))?.extract()
}

/// A string as it is, and any other value as JSON.
pub fn text_of(value: &Bound<PyAny>) -> PyResult<String> {
    match value.cast::<PyString>() {
        Ok(text) => Ok(text.to_string_lossy().into_owned()),
        Err(_) => convert("to_json", value),
    }
}

/// The `by=` of a call that judges a path.
pub fn answer_style(by: &str) -> PyResult<PathStyle> {
    use PathStyle::{Blank, Cell, Either, Number, Tiles};
    choose(
        "by",
        by,
        &[Tiles, Blank, Number, Cell, Either].map(|it| (it.word(), it)),
    )
}

/// The `by=` of any other call.
pub fn path_style(by: &str) -> PyResult<PathStyle> {
    match answer_style(by)? {
        PathStyle::Either => Err(bad_argument("by", by, "that is only for a review")),
        style => Ok(style),
    }
}

/// A board and its goal, as a value that never changes.
///
/// `board` is its rows, a flat list, an array or text. A flat one that is not square needs a `size`.
#[pyclass(name = "Board", module = "slide", frozen, eq, hash)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PyBoard {
    pub board: Board,
    pub goal: Board,
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (board, goal=None, size=None))]
    fn new(
        board: &Bound<PyAny>,
        goal: Option<&Bound<PyAny>>,
        size: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        Reader::new(goal, size)?.read(board)?.map_err(refused)
    }

    /// Its rows and columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.board.size().rows(), self.board.size().cols())
    }

    /// The board that counts as solved.
    #[getter]
    fn goal(&self) -> Self {
        self.with_board(self.goal.clone())
    }

    /// The directions in which a tile can slide, as letters in the order LRUD.
    #[getter]
    fn legal_moves(&self) -> Vec<char> {
        self.board.legal().map(|it| it.letter()).collect()
    }

    /// Whether it is its goal.
    #[getter]
    fn solved(&self) -> bool {
        self.board == self.goal
    }

    /// Whether any path leads to its goal.
    #[getter]
    fn solvable(&self) -> bool {
        self.board.can_reach(&self.goal)
    }

    /// The board after a path, which may be written in any way that the command `apply` reads.
    #[pyo3(signature = (path, by="tiles"))]
    fn apply(&self, path: &Bound<PyAny>, by: &str) -> PyResult<Self> {
        let (text, style) = (text_of(path)?, path_style(by)?);
        let play = || -> Result<Board, CommandError> {
            let mut engine = Engine::new(self.board.size(), 0, Goal::Last)?;
            engine.execute(GameSetup::new(self.board.clone()).into())?;
            engine.execute(Command::Apply(
                WrittenPath::parse(&text, style)?.into(),
                style,
            ))?;
            Ok(engine.game().board().clone())
        };
        Ok(self.with_board(play().map_err(refused)?))
    }

    /// Its rows, with 0 for the blank.
    fn tolist(&self) -> Vec<&[Tile]> {
        self.board.rows().collect()
    }

    /// It is drawn as the command `show` draws it.
    fn picture(&self) -> String {
        self.board.picture()
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a board's array is always a copy"));
        }
        let cells = self.board.cells().iter().map(|&it| i64::from(it));
        let array = PyArray1::from_iter(py, cells).reshape(self.size())?;
        match dtype {
            Some(dtype) => array.call_method1("astype", (dtype,)),
            None => Ok(array.into_any()),
        }
    }

    fn _repr_svg_(&self) -> Option<String> {
        let game = Game::new(self.board.clone(), &self.goal).ok()?;
        picture::svg(&game, &Palette::plain()).ok()
    }

    fn __str__(&self) -> String {
        self.board.to_string()
    }

    fn __repr__(&self) -> String {
        match Goal::Last.board(self.goal.size()).as_ref() == Ok(&self.goal) {
            true => format!("Board('{}')", self.board),
            false => format!("Board('{}', goal='{}')", self.board, self.goal),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (
            py.get_type::<Self>(),
            (self.board.to_string(), self.goal.to_string()),
        )
    }
}

impl PyBoard {
    fn with_board(&self, board: Board) -> Self {
        let goal = self.goal.clone();
        Self { board, goal }
    }
}
