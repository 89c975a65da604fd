//! The inside of the Gymnasium environments: resets, steps, and what each of them returns.

use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use slide::picture::{Image, Palette};
use slide::{Board, Direction, Effort, Metric};

use crate::arrays::{Depths, dealer, goal_of};
use crate::board::{PyBoard, Reader};
use crate::error::{choose, refused};
use crate::games::{Distances, Game, Games, Rules, Searcher};
use crate::process::{self, interruptible};
use crate::query::Query;

/// An observation and its info.
type Seen<'py> = (Bound<'py, PyAny>, Bound<'py, PyDict>);
/// An observation, the reward, whether it is terminated and truncated, and the info.
type Step<'py, Reward, Flag> = (Bound<'py, PyAny>, Reward, Flag, Flag, Bound<'py, PyDict>);
/// One value for each game.
type Each<'py, T> = Bound<'py, PyArray1<T>>;
/// A game in a pickle: its board, distance, steps and next seed.
type Saved = (String, i64, u64, u64);

/// The episodes of one environment, or with a `count` those of a vector one.
#[pyclass(module = "slide._native")]
#[derive(Clone)]
pub struct Episodes {
    games: Games,
    count: Option<usize>,
    /// The depths of the episodes that begin by themselves.
    #[pyo3(get)]
    depths: Depths,
    most_steps: u64,
    #[pyo3(get)]
    has_begun: bool,
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        py: Python,
        query: &Query,
        actions: &str,
        reward: &str,
        count: Option<usize>,
        most_steps: Option<u64>,
    ) -> PyResult<Self> {
        let goals = query.goals(&goal_of(&query.reader)?).map_err(refused)?;
        let movers = [
            ("tiles", Direction::ALL),
            ("blank", Direction::ALL.map(Direction::opposite)),
        ];
        let actions = choose("actions", actions, &movers)?;
        let distances = match choose("reward", reward, &[("step", false), ("distance", true)])? {
            true => process::table(py, &goals, Metric::Steps)
                .map_or(Distances::Searched, Distances::Listed),
            false => Distances::Untold,
        };
        Ok(Self {
            games: Games::new(Rules::new(goals, actions, distances), count.unwrap_or(1)),
            count,
            depths: None,
            most_steps: most_steps.unwrap_or(u64::MAX),
            has_begun: false,
        })
    }

    #[getter]
    fn size(&self) -> (usize, usize) {
        let size = self.games.rules.size();
        (size.rows(), size.cols())
    }

    #[setter]
    fn set_depths(&mut self, py: Python, depths: Depths) -> PyResult<()> {
        dealer(
            &process::solver(py)?,
            self.games.rules.goals.goal(),
            0,
            depths,
        )?;
        self.depths = depths;
        Ok(())
    }

    /// Begins an episode in each game that `seeds` lists, from its new seed if it has one.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<(usize, Option<u64>)>,
        depths: Depths,
        board: Option<&Bound<PyAny>>,
    ) -> PyResult<Seen<'py>> {
        let reader = Reader {
            goal: None,
            size: Some(self.games.rules.size()),
        };
        let board = board
            .map(|it| reader.read(it)?.map_err(refused))
            .transpose()?;
        if let Some(PyBoard { goal, .. }) = &board
            && goal != self.games.rules.goals.goal()
            && *goal != goal_of(&reader)?
        {
            let message = format!("the board's goal, {goal}, is not the environment's");
            return Err(PyValueError::new_err(message));
        }
        let indices: Vec<_> = seeds.iter().map(|it| it.0).collect();
        let is_slow = board.is_some() || self.searches() || self.games.deals_slowly(depths);
        let mut games = self.games.clone();
        for (index, seed) in seeds {
            games.games[index].seed = seed.unwrap_or(games.games[index].seed);
        }
        change(
            py,
            &mut games,
            is_slow,
            |games, searcher @ (solver, watcher)| {
                dealer(solver, games.rules.goals.goal(), 0, depths)?;
                if let Some(board) = board.map(|it| it.board) {
                    let first =
                        solver.solve(&board, &games.rules.goals, Effort::Fast.into(), watcher);
                    first.map_err(|it| PyValueError::new_err(it.to_string()))?;
                    indices.iter().for_each(|&index| games.load(index, &board));
                } else {
                    games.deal(&indices, depths, searcher)?;
                }
                games.search(&indices, searcher)
            },
        )?;
        (self.games, self.has_begun) = (games, true);
        self.observe(py)
    }

    fn step<'py>(&mut self, py: Python<'py>, action: i64) -> PyResult<Step<'py, f64, bool>> {
        self.advance(py, &[action], &[])?;
        let ((observation, info), game) = (self.observe(py)?, &self.games.games[0]);
        Ok((observation, game.reward(), game.is_solved(), false, info))
    }

    /// A game that ended on the step before begins its next episode instead.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Step<'py, Each<'py, f64>, Each<'py, bool>>> {
        let is_over = |game: &Game| game.is_solved() || game.steps >= self.most_steps;
        let games = self.games.games.iter().enumerate();
        let ended: Vec<_> = games.filter(|it| is_over(it.1)).map(|it| it.0).collect();
        self.advance(py, actions.as_slice()?, &ended)?;
        let ((observation, info), games) = (self.observe(py)?, self.games.games.iter());
        let mut rewards: Vec<_> = games.clone().map(Game::reward).collect();
        ended.into_iter().for_each(|index| rewards[index] = 0.0);
        Ok((
            observation,
            PyArray1::from_vec(py, rewards),
            PyArray1::from_iter(py, games.clone().map(Game::is_solved)),
            PyArray1::from_iter(py, games.map(|it| it.steps >= self.most_steps)),
            info,
        ))
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.array(py, &self.games.masks(), &[Direction::ALL.len()])
    }

    /// Each game as text.
    fn pictures(&self) -> Vec<String> {
        self.boards().map(|it| it.picture()).collect()
    }

    /// Each game as rows of red, green and blue.
    fn images<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let draw = |board| {
            let Image {
                width, height, rgb, ..
            } = Image::of(&board, &Palette::plain());
            Ok(PyArray1::from_vec(py, rgb)
                .reshape((height, width, 3))?
                .into_any())
        };
        self.boards().map(draw).collect()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn save(&self) -> Vec<Saved> {
        let games = self
            .boards()
            .zip(&self.games.games)
            .filter(|_| self.has_begun);
        games
            .map(|(board, it)| (board.to_string(), it.distance, it.steps, it.seed))
            .collect()
    }

    fn restore(&mut self, saved: Vec<Saved>) -> PyResult<()> {
        for (index, (board, distance, steps, seed)) in (0..self.games.games.len()).zip(saved) {
            self.games.load(index, &board.parse().map_err(refused)?);
            let game = &mut self.games.games[index];
            (game.distance, game.steps, game.seed, self.has_begun) = (distance, steps, seed, true);
        }
        Ok(())
    }
}

impl Episodes {
    fn searches(&self) -> bool {
        matches!(self.games.rules.distances, Distances::Searched)
    }

    fn boards(&self) -> impl Iterator<Item = Board> {
        (0..self.games.games.len()).map(|index| self.games.board(index))
    }

    /// Makes an action in each game, and deals those that have `ended` anew.
    fn advance(&mut self, py: Python, actions: &[i64], ended: &[usize]) -> PyResult<()> {
        let count = self.games.games.len();
        if !self.has_begun {
            return Err(PyRuntimeError::new_err("call reset before step"));
        } else if actions.len() != count {
            let message = format!("there are {count} games, but {} actions", actions.len());
            return Err(PyValueError::new_err(message));
        } else if actions.iter().fold(0, |all, it| all | it) & !3 != 0 {
            let index = actions.iter().take_while(|it| (0..4).contains(*it)).count();
            let place = self
                .count
                .map_or(String::new(), |_| format!("at index {index}: "));
            let message = format!("{place}an action is 0, 1, 2 or 3, not {}", actions[index]);
            return Err(PyValueError::new_err(message));
        } else if ended.is_empty() && !self.searches() {
            self.games.slide(actions);
            return Ok(());
        }
        let (depths, searches) = (self.depths, self.searches());
        let is_slow = searches || self.games.deals_slowly(depths);
        change(py, &mut self.games, is_slow, |games, searcher| {
            games.slide(actions);
            games.deal(ended, depths, searcher)?;
            let all: Vec<_> = (0..count).filter(|_| searches).collect();
            games.search(&all, searcher)
        })
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Seen<'py>> {
        let (info, games) = (PyDict::new(py), &self.games.games);
        // A vector environment says which games have each key.
        let tell = |key: &Bound<PyString>, marks: &Bound<PyString>, value| {
            info.set_item(key, value)?;
            let all = self
                .count
                .map(|count| PyArray1::from_vec(py, vec![true; count]));
            all.map_or(Ok(()), |all| info.set_item(marks, all))
        };
        tell(
            intern!(py, "action_mask"),
            intern!(py, "_action_mask"),
            self.masks(py)?,
        )?;
        if !matches!(self.games.rules.distances, Distances::Untold) {
            let distances = match self.count {
                Some(_) => PyArray1::from_iter(py, games.iter().map(|it| it.distance)).into_any(),
                None => games[0].distance.into_pyobject(py)?.into_any(),
            };
            tell(intern!(py, "distance"), intern!(py, "_distance"), distances)?;
        }
        let (rows, cols) = self.size();
        Ok((self.array(py, &self.games.tiles, &[rows, cols])?, info))
    }

    /// An array with values of this shape for each game.
    fn array<'py, T: Element + Copy>(
        &self,
        py: Python<'py>,
        values: &[T],
        shape: &[usize],
    ) -> PyResult<Bound<'py, PyAny>> {
        let shape: Vec<_> = self.count.iter().chain(shape).copied().collect();
        Ok(PyArray1::from_slice(py, values).reshape(shape)?.into_any())
    }
}

/// Changes the games. Slow work is done on a copy, so that Ctrl-C leaves them as they were.
fn change(
    py: Python,
    games: &mut Games,
    is_slow: bool,
    work: impl FnOnce(&mut Games, Searcher) -> PyResult<()> + Send,
) -> PyResult<()> {
    let solver = process::solver(py)?;
    if !is_slow {
        return work(games, (&solver, &()));
    }
    let mut changed = games.clone();
    interruptible(py, |watcher| work(&mut changed, (&solver, watcher)))?;
    *games = changed;
    Ok(())
}
