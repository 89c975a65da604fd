//! A solution as lines of a few tiles each, to follow by hand on a real puzzle.

use std::io::{self, Write};

use slide::solver::Stage;
use slide::{Board, Metric, Path, Tile};

use crate::cli::wording::{self, counted, unit};

const TILES_PER_LINE: usize = 5;
/// Nobody follows more than this by hand.
const MAX_LINES: usize = 200;

/// Writes the tile of each step, or the far end of each push, under a heading for each stage.
pub fn write(
    out: &mut impl Write,
    (start, path): (&Board, &Path),
    metric: Metric,
    stages: &[Stage],
) -> io::Result<()> {
    let tiles = pushed_tiles(start, path, metric);
    let width = (start.size().cells() - 1).to_string().len();
    let whole = stages.is_empty().then_some((None, tiles.len()));
    let parts = (1..).zip(stages).map(|it| (Some(it), it.1.length));
    let (mut rest, mut number) = (&tiles[..], 0);
    for (stage, length) in parts.chain(whole) {
        if let Some((count, stage)) = stage {
            let (tiles, length) = (wording::tiles(&stage.tiles), counted(length, unit(metric)));
            let note = if stage.is_proved() {
                ", the fewest"
            } else {
                ""
            };
            writeln!(out, "Stage {count}, placing {tiles}: {length}{note}")?;
        }
        for line in rest[..length].chunks(TILES_PER_LINE) {
            if number == MAX_LINES {
                return writeln!(out, "... and {} more.", counted(rest.len(), unit(metric)));
            }
            (rest, number) = (&rest[line.len()..], number + 1);
            let line = String::from_iter(line.iter().map(|tile| format!("  {tile:>width$}")));
            writeln!(out, "{number:>4}.{line}")?;
        }
    }
    Ok(())
}

fn pushed_tiles(start: &Board, path: &Path, metric: Metric) -> Vec<Tile> {
    let (mut board, mut tiles) = (start.clone(), Vec::new());
    for mv in path {
        for left in (0..mv.steps()).rev() {
            let cell = board.blank();
            if board.slide(mv.direction().into()).is_ok() && (left == 0 || metric != Metric::Moves)
            {
                tiles.push(board[cell]);
            }
        }
    }
    tiles
}
