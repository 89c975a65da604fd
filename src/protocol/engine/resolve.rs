//! From the tiles and cells that commands name to the moves that they mean, or to the reason why not.

use std::cell::OnceCell;
use std::fmt::Display;

use crate::notation::WrittenPath;
use crate::notation::path::Pushes;
use crate::protocol::command::{TileRef, WrittenMove};
use crate::protocol::error::{Code, CommandError};
use crate::puzzle::{Board, Direction, Move, Path, Pos, Tile};

#[inline]
pub fn one_move(board: &Board, written: WrittenMove) -> Result<Move, CommandError> {
    match written {
        WrittenMove::Direction(direction) => match board.check(board.blank(), direction.into()) {
            Ok(()) => Ok(direction.into()),
            Err(cause) => Err(illegal(
                cause,
                format_args!("move {}", direction.opposite()),
            )),
        },
        WrittenMove::Tile(tile, Some(direction)) => {
            let cell = locate(board, tile)?;
            let mv = board.move_from(cell);
            (mv.filter(|mv| mv.direction() == direction))
                .ok_or_else(|| wrong_way(board, cell, direction))
        }
        WrittenMove::Tile(tile, None) => towards_blank(board, tile),
    }
}

#[cold]
fn wrong_way(board: &Board, cell: Pos, direction: Direction) -> CommandError {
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
fn towards_blank(board: &Board, named: TileRef) -> Result<Move, CommandError> {
    let (cell, blank) = (locate(board, named)?, board.blank());
    board.move_from(cell).ok_or_else(|| {
        Code::IllegalMove.because(match board[cell] {
            0 => format!("{cell} is the blank; name a tile in line with it"),
            tile => format!("tile {tile} is not in line with the blank, which is at {blank}"),
        })
    })
}

/// The move of a tile that touches the blank. Any other tile does nothing.
pub fn click(board: &Board, named: TileRef) -> Result<Option<Move>, CommandError> {
    let cell = locate(board, named)?;
    Ok(board.move_from(cell).filter(|mv| mv.steps() == 1))
}

/// A written path, as far as it can be made.
pub struct Resolved {
    pub path: Path,
    /// Why the next move cannot be made.
    pub error: Option<CommandError>,
    /// The board after it.
    pub end: Board,
}

/// Follows a path from `board`. A tile, cell or board that it names may be at most `reach` steps on.
pub fn path(board: &Board, written: &WrittenPath, reach: usize) -> Resolved {
    let (mut end, mut path) = (board.clone(), Path::default());
    let mut make = |mv: &dyn Fn(&Board) -> Result<Move, CommandError>| {
        let made = mv(&end).and_then(|mv| match end.slide(mv) {
            Ok(()) => Ok(mv),
            Err(cause) => Err(Code::IllegalMove.because(cause)),
        });
        let number = path.moves().len() + 1;
        let failed = |cause| {
            Code::IllegalMove.because(format_args!("move {number} of the path fails, as {cause}"))
        };
        made.map(|mv| path.extend([mv])).map_err(failed)
    };
    let push = |board: &Board, named, direction| {
        let mv = one_move(board, WrittenMove::Tile(named, direction))?;
        if mv.steps() > reach {
            let (tile, blank) = (board[locate(board, named)?], board.blank());
            let cause = format_args!("tile {tile} does not touch the blank, which is at {blank}");
            return Err(Code::IllegalMove.because(cause));
        }
        Ok(mv)
    };
    let outcome = match &written.0 {
        Pushes::Moves(moves, too_far) => (moves.into_iter().try_for_each(|&mv| make(&|_| Ok(mv))))
            .and(too_far.map_or(Ok(()), |error| Err(error.into()))),
        Pushes::Tiles(tiles) => {
            // The directions may all be the blank's. The first shows whose they are.
            let are_turned = OnceCell::new();
            tiles.iter().try_for_each(|&(tile, direction)| {
                let named = TileRef::Number(tile.into());
                make(&|board| {
                    let turn = |said: Direction| {
                        let is_turned = || push(board, named, Some(said.opposite())).is_ok();
                        if *are_turned.get_or_init(is_turned) {
                            said.opposite()
                        } else {
                            said
                        }
                    };
                    push(board, named, direction.map(turn))
                })
            })
        }
        Pushes::Digits(digits) if board.cells().len() <= 10 => {
            digits.bytes().try_for_each(|digit| {
                make(&|board| push(board, TileRef::Number((digit - b'0').into()), None))
            })
        }
        Pushes::Digits(digits) => make(&|board| {
            push(
                board,
                TileRef::Number(digits.parse().unwrap_or(usize::MAX)),
                None,
            )
        }),
        Pushes::Cells(cells) => cells.iter().try_for_each(|&[row, col]| {
            make(&|board| push(board, TileRef::Cell(Pos::new(row.into(), col.into())), None))
        }),
        Pushes::Boards(cells) => {
            let cells = cells.strip_prefix(board.cells()).unwrap_or(cells);
            cells
                .chunks(board.cells().len())
                .try_for_each(|next| make(&|board| push(board, tile_between(board, next)?, None)))
        }
    };
    let error = outcome.err();
    Resolved { path, error, end }
}

/// The tile whose push makes the `next` cells of a board.
fn tile_between(board: &Board, next: &[Tile]) -> Result<TileRef, CommandError> {
    let pushed = || {
        let tile = *board.cells().get(next.iter().position(|&it| it == 0)?)?;
        let mut after = board.clone();
        after.slide(board.move_from(board.find(tile)?)?).ok()?;
        (after.cells() == next).then_some(TileRef::Number(tile.into()))
    };
    pushed().ok_or_else(|| Code::IllegalMove.because("its board is not one move from the last"))
}

#[inline]
fn locate(board: &Board, named: TileRef) -> Result<Pos, CommandError> {
    let size = board.size();
    let found = match named {
        TileRef::Cell(cell) => size.contains(cell).then_some(cell),
        TileRef::Number(0) => None,
        TileRef::Number(tile) => tile.try_into().ok().and_then(|tile| board.find(tile)),
    };
    found.ok_or_else(|| {
        Code::IllegalMove.because(match named {
            TileRef::Cell(_) => format!(
                "there is no such cell: rows are 1 to {}, and columns 1 to {}",
                size.rows(),
                size.cols()
            ),
            TileRef::Number(_) => {
                format!("there is no such tile: they are 1 to {}", size.cells() - 1)
            }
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
fn illegal(cause: impl Display, instead: impl Display) -> CommandError {
    Code::IllegalMove.because(format_args!("{cause} (try: {instead})"))
}
