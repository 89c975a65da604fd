//! Which method deals a size at a depth, and up to which depth there is one.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use super::distances::Distances;
use super::layers::{Layers, MAX_LISTED_CELLS};
use super::walks::Walks;
use crate::puzzle::{Board, Scrambler, Size};
use crate::solver::resources::Resources;
use crate::solver::threads::lock;
use crate::solver::watch::Watch;

/// No board can be dealt at the depth asked for.
///
/// ```
/// use slide::{Board, Dealer, Solver};
///
/// let goal: Board = "1 2/3 0".parse()?;
/// let dealt = Dealer::new(Solver::new(), goal, 1).at_depths(7..=7);
/// assert_eq!(dealt.unwrap_err().max, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the depth is from 1 to {max} on {size} with this goal")]
#[non_exhaustive]
pub struct DepthError {
    /// The goal's size.
    pub size: Size,
    /// The greatest depth that can be dealt.
    pub max: usize,
}

/// What a solver keeps from one deal to the next. It changes no board.
#[derive(Default)]
pub struct Stock {
    /// Those of the latest small goal.
    layers: Mutex<Option<Layers>>,
    /// The nodes that have been searched without tables.
    spent: AtomicU64,
}

impl Stock {
    /// Shows `read` the layers of a small goal, unless it has no boards at that depth.
    pub(super) fn with_layers<T>(
        &self,
        goal: &Board,
        depth: usize,
        watch: Watch,
        read: impl FnOnce(&Layers) -> T,
    ) -> Result<T, DepthError> {
        let mut layers = lock(&self.layers);
        layers.take_if(|layers| !layers.is_for(goal));
        let layers = layers.get_or_insert_with(|| Layers::new(goal));
        // An error names the greatest depth, and so needs every layer.
        let max = layers.reach(if depth == 0 { usize::MAX } else { depth }, watch);
        check(goal.size(), depth, max).map(|()| read(layers))
    }
}

/// A board at that depth, or `None` if `watch` says to stop first.
pub fn deal(
    resources: &Resources,
    stock: &Stock,
    scrambler: &mut Scrambler,
    goal: &Board,
    steps: usize,
    watch: Watch,
) -> Result<Option<Board>, DepthError> {
    let size = goal.size();
    if size.cells() <= MAX_LISTED_CELLS {
        let picked = stock.with_layers(goal, steps, watch, |it| it.pick(scrambler, steps));
        return if watch.should_stop() {
            Ok(None)
        } else {
            picked.map(Some)
        };
    }
    let (max_walked, max) = limits(size);
    check(size, steps, max)?;
    let distances = Distances {
        resources,
        spent: &stock.spent,
        goal,
        watch,
    };
    let walks = (steps <= max_walked).then(|| Walks::new(goal, steps));
    loop {
        let found = match &walks {
            Some(walks) => walks.try_one(&distances, scrambler),
            None => Some(scrambler.deal(goal)).filter(|board| distances.is(board, steps)),
        };
        // A search that was stopped may have judged a board wrongly.
        if watch.should_stop() {
            return Ok(None);
        } else if found.is_some() {
            return Ok(found);
        }
    }
}

/// For a size that is too large to list, the greatest depth that is walked to from the goal, and
/// the greatest of all. Where random boards are often that near, walks keep meeting dead ends.
pub(super) fn limits(size: Size) -> (usize, usize) {
    match size.cells() {
        12 => (25, 40),
        16 if size.rows() == 4 => (40, 60),
        _ => (40, 40),
    }
}

pub(super) fn check(size: Size, depth: usize, max: usize) -> Result<(), DepthError> {
    match (1..=max).contains(&depth) {
        true => Ok(()),
        false => Err(DepthError { size, max }),
    }
}
