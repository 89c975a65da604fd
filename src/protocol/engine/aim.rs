//! From the tiles and cells that commands name to the moves that they mean, or to the reason why not.

use std::fmt::Display;

use crate::notation::WrittenPath;
use crate::notation::path::Pushes;
use crate::protocol::{Code, Failure, Target};
use crate::puzzle::{Board, Direction, Move, Path, Pos};

#[inline]
pub fn push(board: &Board, target: Option<Target>, direction: Direction) -> Result<Move, Failure> {
    let Some(target) = target else {
        return match board.check(board.blank(), direction.into()) {
            Ok(()) => Ok(direction.into()),
            Err(cause) => Err(illegal(
                cause,
                format_args!("move {}", direction.opposite()),
            )),
        };
    };
    let cell = locate(board, target)?;
    let aimed = board
        .move_from(cell)
        .filter(|mv| mv.direction() == direction);
    aimed.ok_or_else(|| wrong_way(board, cell, direction))
}

#[cold]
fn wrong_way(board: &Board, cell: Pos, direction: Direction) -> Failure {
    let cause = match board[cell] {
        0 => format!("{cell} is the blank, and directions say where a tile goes"),
        tile => format!(
            "tile {tile} cannot go {direction}: the blank is at {}",
            board.blank()
        ),
    };
    let (cell, direction) = match board.move_from(cell) {
        Some(mv) => (cell, mv.direction()),
        None => nearest_move(board, cell, direction),
    };
    illegal(
        cause,
        format_args!("move {} {} {direction}", cell.row, cell.col),
    )
}

/// The move that pushes a tile towards the blank, whichever way that is.
pub fn towards_blank(board: &Board, target: Target) -> Result<Move, Failure> {
    let (cell, blank) = (locate(board, target)?, board.blank());
    board.move_from(cell).ok_or_else(|| {
        Code::IllegalMove.because(match board[cell] {
            0 => format!("{cell} is the blank; name a tile in line with it"),
            tile => format!("tile {tile} is not in line with the blank, which is at {blank}"),
        })
    })
}

/// The move of a tile that touches the blank. Any other tile does nothing.
pub fn click(board: &Board, target: Target) -> Result<Option<Move>, Failure> {
    let cell = locate(board, target)?;
    Ok(board.move_from(cell).filter(|mv| mv.steps() == 1))
}

/// The moves of a path from `board` up to the first that cannot be made, and why that one cannot.
pub fn path(board: &Board, written: &WrittenPath) -> (Path, Option<Failure>) {
    let (mut board, mut path) = (board.clone(), Path::default());
    let mut make = |mv: &dyn Fn(&Board) -> Result<Move, Failure>| {
        let made = mv(&board).and_then(|mv| match board.slide(mv) {
            Ok(()) => Ok(mv),
            Err(cause) => Err(Code::IllegalMove.because(cause)),
        });
        let number = path.moves().len() + 1;
        let failed = |cause| {
            Code::IllegalMove.because(format_args!("move {number} of the path fails, as {cause}"))
        };
        made.map(|mv| path.extend([mv])).map_err(failed)
    };
    let outcome = match &written.0 {
        Pushes::Moves(moves, too_far) => (moves.into_iter().try_for_each(|&mv| make(&|_| Ok(mv))))
            .and(too_far.map_or(Ok(()), |error| Err(error.into()))),
        Pushes::Tiles(tiles) => tiles.iter().try_for_each(|&(tile, direction)| {
            let target = Target::Tile(tile.into());
            make(&|board| match direction {
                Some(direction) => push(board, Some(target), direction),
                None => towards_blank(board, target),
            })
        }),
        Pushes::Cells(cells) => cells.iter().try_for_each(|&[row, col]| {
            make(&|board| towards_blank(board, Target::Cell(Pos::new(row.into(), col.into()))))
        }),
    };
    (path, outcome.err())
}

#[inline]
fn locate(board: &Board, target: Target) -> Result<Pos, Failure> {
    let size = board.size();
    let found = match target {
        Target::Cell(cell) => size.contains(cell).then_some(cell),
        Target::Tile(0) => None,
        Target::Tile(tile) => tile.try_into().ok().and_then(|tile| board.find(tile)),
    };
    found.ok_or_else(|| {
        Code::IllegalMove.because(match target {
            Target::Cell(_) => format!(
                "there is no such cell: rows are 1 to {}, and columns 1 to {}",
                size.rows(),
                size.cols()
            ),
            Target::Tile(_) => format!("there is no such tile: they are 1 to {}", size.cells() - 1),
        })
    })
}

/// A legal move for someone whose cell is not in line with the blank. One who named the blank
/// itself meant the blank to go that way.
fn nearest_move(board: &Board, named: Pos, direction: Direction) -> (Pos, Direction) {
    let blank = board.blank();
    let wanted = if named == blank {
        direction.opposite()
    } else {
        direction
    };
    let is_legal = board.legal().any(|legal| legal == wanted);
    let direction = if is_legal { wanted } else { wanted.opposite() };
    (blank.step(direction.opposite()), direction)
}

#[cold]
fn illegal(cause: impl Display, instead: impl Display) -> Failure {
    Code::IllegalMove.because(format_args!("{cause} (try: {instead})"))
}
