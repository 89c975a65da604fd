//! The options of a search, and the questions about one board.

use std::time::Duration;

use pyo3::prelude::*;
use slide::protocol::{CommandError, Question, Topic, WrittenPath};
use slide::solver::{GoalSet, Target};
use slide::{Board, Effort, Format, Metric, Search};

use crate::board::{Reader, answer_style, path_style, text_of};
use crate::error::{bad_argument, choose, refused};
use crate::process::{interruptible, solver};

/// How boards are read, where they are to go, and how hard to search.
#[pyclass(module = "slide._native", frozen)]
pub struct Query {
    pub reader: Reader,
    pub search: Search,
    target: Option<Target>,
}

#[pymethods]
impl Query {
    #[new]
    #[pyo3(signature = (goal, size, to, metric="steps", effort=None, time=None))]
    fn new(
        goal: Option<&Bound<PyAny>>,
        size: Option<&Bound<PyAny>>,
        to: Option<&str>,
        metric: &str,
        effort: Option<&str>,
        time: Option<f64>,
    ) -> PyResult<Self> {
        let metrics = [("steps", Metric::Steps), ("moves", Metric::Moves)];
        let mut search = Search::new().with_metric(choose("metric", metric, &metrics)?);
        if let Some(effort) = effort {
            let efforts = [("fast", Effort::Fast), ("optimal", Effort::Optimal)];
            search = search.with_effort(choose("effort", effort, &efforts)?);
        }
        if let Some(time) = time {
            let bad = |_| bad_argument("time", &time.to_string(), "it is not a number of seconds");
            search = search.with_time(Duration::try_from_secs_f64(time).map_err(bad)?);
        }
        let target = to.map(|to| to.parse().map_err(|it| bad_argument("to", to, it)));
        Ok(Self {
            reader: Reader::new(goal, size)?,
            search,
            target: target.transpose()?,
        })
    }

    fn solve(&self, board: &Bound<PyAny>, by: &str) -> PyResult<Vec<u8>> {
        self.ask(
            board,
            Question::new(Topic::Solve).with_style(path_style(by)?),
        )
    }

    fn hint(&self, board: &Bound<PyAny>) -> PyResult<Vec<u8>> {
        self.ask(board, Question::new(Topic::Hint))
    }

    fn review(&self, board: &Bound<PyAny>, answer: &Bound<PyAny>, by: &str) -> PyResult<Vec<u8>> {
        let style = answer_style(by)?;
        let path = WrittenPath::find(&text_of(answer)?, style).map_err(refused)?;
        self.ask(
            board,
            Question::new(Topic::Review(Some(path))).with_style(style),
        )
    }
}

impl Query {
    /// The reply, in JSON.
    fn ask(&self, board: &Bound<PyAny>, question: Question) -> PyResult<Vec<u8>> {
        let (task, solver) = (
            self.reader.read(board)?.map_err(refused)?,
            solver(board.py())?,
        );
        let question = question
            .with_search(self.search)
            .with_target(self.target.clone());
        interruptible(board.py(), |watcher| {
            let reply = question.answer(&solver, task.board, &task.goal, watcher);
            let mut json = Vec::new();
            Format::Json.write_reply(&mut json, &reply.map_err(refused)?)?;
            Ok(json)
        })
    }

    /// The boards that will do in place of a goal.
    pub fn goals(&self, goal: &Board) -> Result<GoalSet, CommandError> {
        let of_target = self.target.as_ref().map(|it| it.of(goal)).transpose()?;
        Ok(of_target.unwrap_or_else(|| GoalSet::only(goal)))
    }
}
