//! What a search found, as a reply.

use crate::notation::PathStyle;
use crate::protocol::{Code, CommandError, Reply};
use crate::puzzle::{Board, Tile};
use crate::solver::{BestSoFar, Guide, Solution, Stage};

/// The most text that `solve show` draws.
const MAX_SHOWN_BYTES: usize = 1 << 20;

pub fn solution(
    (found, stages): (Solution, Vec<Stage>),
    board: &Board,
    style: PathStyle,
    pictures: Option<String>,
) -> Reply {
    let is_named = matches!(style, PathStyle::Number | PathStyle::Cell);
    let name = || style.write_in(found.metric, &found.path, board);
    Reply::Solution {
        optimal: found.is_optimal(),
        bound: found.bound,
        named: is_named.then(name).flatten(),
        path: style.turn(found.path),
        pictures,
        metric: found.metric,
        stages,
    }
}

/// The first unit of a guide's path, or else of the best one, from a board that is not the goal.
pub fn hint(board: &Board, known: &BestSoFar, guide: Option<&Guide>, stage: Vec<Tile>) -> Reply {
    let (route, metric) = (
        guide.map_or_else(|| known.path(), Guide::route),
        known.metric(),
    );
    let push = route.first().and_then(|mv| metric.units(mv).next());
    let push = push.expect("the board is not the goal");
    let back = push.direction().opposite();
    let cell = (0..push.steps()).fold(board.blank(), |cell, _| cell.step(back));
    Reply::Hint {
        cell,
        dir: push.direction(),
        tile: board[cell],
        steps: route.steps(),
        optimal: route.length(metric) == known.bound(),
        moves: route.moves(),
        metric,
        push,
        placing: guide.map_or(Vec::new(), |it| it.placing().to_vec()),
        stage,
    }
}

/// The board after each unit of the path, below a line that names the tile which was pushed.
pub fn pictures(board: &Board, found: &Solution) -> Result<String, CommandError> {
    let (mut board, mut text) = (board.clone(), String::new());
    let units = (found.path.moves().iter()).flat_map(|&mv| found.metric.units(mv));
    for (number, mv) in (1_usize..).zip(units) {
        let tile = board.push(mv);
        text += &format!("# {number}. {tile} {}\n", mv.direction());
        text += &board.picture();
        check_shown(text.len())?;
    }
    Ok(text)
}

pub fn check_shown(bytes: usize) -> Result<(), CommandError> {
    match bytes {
        0..=MAX_SHOWN_BYTES => Ok(()),
        _ => {
            Err(Code::Limit
                .because("the boards of this path would take more than 1 MiB (try: solve)"))
        }
    }
}
