//! Many games with one goal, side by side, laid out so that a step takes a few nanoseconds.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use slide::solver::{DistanceTable, GoalSet};
use slide::{Board, Direction, Effort, Goal, Scrambler, Size, Solver, Tile, Watcher};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::arrays::{Depths, dealer};
use crate::error::refused;

/// After so many boards in a row that reach the target already, the depth is too shallow for it.
const MOST_REDEALS: usize = 1000;

/// What the library says of a goal, as tables that need no branch.
pub struct Rules {
    pub goals: GoalSet,
    cells: Vec<Cell>,
    /// For each tile, its colour in the target.
    colours: Vec<usize>,
    pub distances: Distances,
}

pub enum Distances {
    Untold,
    Listed(Arc<DistanceTable>),
    Searched,
}

#[derive(Clone, Copy)]
struct Cell {
    /// Where each action takes the blank from here. An illegal one leaves it.
    next: [u16; 4],
    legal: [i8; 4],
    /// The colour that belongs here.
    wanted: usize,
    /// What its tile counts in a table's key.
    weight: u64,
}

impl Rules {
    /// `actions` has the direction of the tile that each action slides.
    pub fn new(goals: GoalSet, actions: [Direction; 4], distances: Distances) -> Self {
        let goal = goals.goal();
        let (size, count) = (goal.size(), goal.size().cells());
        // The blank of this board goes through every cell, and tries each action there.
        let mut board = Goal::First
            .board(size)
            .expect("a named goal has every size");
        let cell = |index: usize| {
            while blank(&board) != index {
                let is_above = blank(&board) / size.cols() < index / size.cols();
                let along = if blank(&board) < index {
                    Direction::Left
                } else {
                    Direction::Right
                };
                let _ = board.slide(if is_above { Direction::Up } else { along }.into());
            }
            let next = actions.map(|direction| {
                let moved = board.slide(direction.into()).map(|()| blank(&board));
                let _ = moved.map(|_| board.slide(direction.opposite().into()));
                moved.unwrap_or(index)
            });
            Cell {
                next: next.map(|it| it as u16),
                legal: next.map(|it| (it != index).into()),
                wanted: goals.colour(goal.cells()[index]),
                weight: match &distances {
                    Distances::Listed(table) => table.weights()[index],
                    _ => 0,
                },
            }
        };
        Self {
            cells: (0..count).map(cell).collect(),
            colours: (0..count as Tile).map(|it| goals.colour(it)).collect(),
            goals,
            distances,
        }
    }

    pub fn size(&self) -> Size {
        self.goals.goal().size()
    }

    /// The board of a seed, or of the first after it that does not reach the target already.
    fn deal(&self, mut seed: u64, depths: Depths, searcher: Searcher) -> PyResult<(u64, Board)> {
        for _ in 0..MOST_REDEALS {
            let pick = |(least, most): (usize, usize)| {
                let depth = least + mix(seed, 1) as usize % (most - least + 1);
                (depth, depth)
            };
            let mut dealer = dealer(searcher.0, self.goals.goal(), seed, depths.map(pick))?;
            match dealer.next_watched(searcher.1) {
                Some(dealt) if !self.goals.contains(&dealt.board) => {
                    return Ok((seed, dealt.board));
                }
                _ if searcher.1.is_cancelled() => break,
                _ => seed = next_seed(seed),
            }
        }
        Err(PyValueError::new_err(
            "the boards at this depth reach the target already",
        ))
    }
}

fn blank(board: &Board) -> usize {
    (board.blank().row - 1) * board.size().cols() + board.blank().col - 1
}

fn mix(seed: u64, purpose: u64) -> u64 {
    xxh3_64_with_seed(&seed.to_le_bytes(), purpose)
}

/// The seed of the episode after that of `seed`. Neighbouring seeds have unrelated ones.
fn next_seed(seed: u64) -> u64 {
    mix(seed, 0) & Scrambler::MAX_SEED
}

pub type Searcher<'a> = (&'a Solver, &'a dyn Watcher);

/// All about one game but its tiles.
#[derive(Clone, Copy, Default)]
pub struct Game {
    blank: u16,
    /// How many cells hold the wrong colour.
    misfits: i32,
    key: u64,
    pub distance: i64,
    /// The distance before the latest step.
    earlier_distance: i64,
    pub steps: u64,
    /// The seed that deals its next episode.
    pub seed: u64,
}

impl Game {
    pub fn is_solved(&self) -> bool {
        self.misfits == 0
    }

    /// 1 if the latest step is known to have led nearer, and else -1.
    pub fn reward(&self) -> f64 {
        f64::from(2 * i32::from(self.distance < self.earlier_distance) - 1)
    }
}

#[derive(Clone)]
pub struct Games {
    pub rules: Arc<Rules>,
    /// The tiles of one game after another, as an observation has them.
    pub tiles: Vec<i64>,
    pub games: Vec<Game>,
}

impl Games {
    /// They stand at the goal.
    pub fn new(rules: Rules, count: usize) -> Self {
        let goal = rules.goals.goal().clone();
        let mut games = Self {
            tiles: vec![0; count * goal.size().cells()],
            games: vec![Game::default(); count],
            rules: rules.into(),
        };
        (0..count).for_each(|index| games.load(index, &goal));
        games
    }

    pub fn board(&self, index: usize) -> Board {
        let size = self.rules.size();
        let tiles = self.tiles[index * size.cells()..][..size.cells()].iter();
        Board::new(size, tiles.map(|&it| it as Tile).collect()).expect("sliding keeps every tile")
    }

    pub fn masks(&self) -> Vec<i8> {
        let masks = self
            .games
            .iter()
            .map(|it| self.rules.cells[usize::from(it.blank)].legal);
        masks.collect::<Vec<_>>().into_flattened()
    }

    /// Begins an episode on a board that can reach the goal. A distance that takes a search is left
    /// to [`Games::search`].
    pub fn load(&mut self, index: usize, board: &Board) {
        let (rules, game) = (&*self.rules, &mut self.games[index]);
        *game = Game {
            blank: blank(board) as u16,
            seed: game.seed,
            ..Game::default()
        };
        let tiles = &mut self.tiles[index * rules.cells.len()..];
        for ((&tile, cell), place) in board.cells().iter().zip(&rules.cells).zip(tiles) {
            *place = tile.into();
            game.misfits += i32::from(rules.colours[usize::from(tile)] != cell.wanted);
            game.key += u64::from(tile) * cell.weight;
        }
        if let Distances::Listed(table) = &rules.distances {
            game.distance = table.get(board).unwrap_or_default() as i64;
        }
    }

    /// Deals each of these games the board of its seed. If one fails, none changes.
    pub fn deal(&mut self, indices: &[usize], depths: Depths, searcher: Searcher) -> PyResult<()> {
        let deal = |&index: &usize| self.rules.deal(self.games[index].seed, depths, searcher);
        let dealt: Vec<_> = match self.deals_slowly(depths) {
            true => in_parallel(searcher.0, indices, deal)?,
            false => indices.iter().map(deal).collect::<PyResult<_>>()?,
        };
        for (&index, (seed, board)) in indices.iter().zip(dealt) {
            self.games[index].seed = next_seed(seed);
            self.load(index, &board);
        }
        Ok(())
    }

    /// Whether a deal takes searches.
    pub fn deals_slowly(&self, depths: Depths) -> bool {
        depths.is_some() && self.rules.size().cells() > DistanceTable::MAX_CELLS
    }

    /// Makes one action, from 0 to 3, in each game.
    pub fn slide(&mut self, actions: &[i64]) {
        let Rules {
            cells,
            colours,
            distances,
            ..
        } = &*self.rules;
        let boards = self.tiles.chunks_exact_mut(cells.len());
        for ((game, tiles), &action) in self.games.iter_mut().zip(boards).zip(actions) {
            let from = usize::from(game.blank);
            game.blank = cells[from].next[action as usize % 4];
            let to = usize::from(game.blank);
            let tile = tiles[to];
            (tiles[from], tiles[to]) = (tile, 0);

            let (from, to) = (&cells[from], &cells[to]);
            let gain = |colour| i32::from(colour == from.wanted) - i32::from(colour == to.wanted);
            game.misfits += gain(colours[0]) - gain(colours[tile as usize]);
            game.key = (game.key + tile as u64 * from.weight) - tile as u64 * to.weight;
            (game.steps, game.earlier_distance) = (game.steps + 1, game.distance);
        }
        if let Distances::Listed(table) = distances {
            for game in &mut self.games {
                game.distance = table.get_by_key(game.key).unwrap_or_default() as i64;
            }
        }
    }

    /// Proves the distances of these games, where they are wanted and no table has them.
    pub fn search(&mut self, indices: &[usize], (solver, watcher): Searcher) -> PyResult<()> {
        if matches!(self.rules.distances, Distances::Searched) {
            let distances = in_parallel(solver, indices, |&index| {
                let found = solver.solve(
                    &self.board(index),
                    &self.rules.goals,
                    Effort::Optimal.into(),
                    watcher,
                );
                Ok(found.map_err(refused)?.length() as i64)
            })?;
            for (&index, distance) in indices.iter().zip(distances) {
                self.games[index].distance = distance;
            }
        }
        Ok(())
    }
}

fn in_parallel<T: Send>(
    solver: &Solver,
    indices: &[usize],
    work: impl Fn(&usize) -> PyResult<T> + Sync,
) -> PyResult<Vec<T>> {
    if let [index] = indices {
        return Ok(vec![work(index)?]);
    }
    let mut results = Vec::new();
    solver.map_in_order(indices.iter(), work, |result| {
        result.map(|it| results.push(it))
    })?;
    Ok(results)
}
