//! Shortens a given path: its loops are cut out, and stretches of it are solved again optimally.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_64;

use super::bounds::{Cost, Lengths};
use super::construct::Region;
use super::heuristic::Tableless;
use super::ida::Ida;
use super::threads::Threads;
use super::watch::Watch;
use crate::puzzle::{Board, Direction, Goal, Metric, Move, Path, Pos, Size};

/// The length of the stretches in each pass. Longer ones find more, and cost much more.
const fn stretches(metric: Metric) -> [usize; 5] {
    match metric {
        Metric::Steps => [12, 20, 28, 36, 44],
        Metric::Moves => [6, 10, 14, 18, 22],
    }
}

/// One stretch may take no more nodes than this, so that a hard one does not starve the rest.
const STRETCH_NODES: u64 = 20_000;
/// What setting up the search of a stretch costs, in nodes.
const STRETCH_OVERHEAD: u64 = 60;
/// How many steps are hashed between checks of whether to stop.
const CHECK_EVERY: usize = 1 << 14;

/// A path from `board` to where `path` leads, and no longer. Its stretches get `nodes` in all.
pub fn shorten(
    board: &Board,
    path: &Path,
    metric: Metric,
    mut nodes: u64,
    threads: &Threads,
    watch: Watch,
) -> Path {
    let mut path = Path::from_steps(without_loops(board, path, watch));
    let units = |path: &Path| -> Vec<Move> {
        let moves = path.moves().iter();
        moves.flat_map(|&mv| metric.units(mv)).collect()
    };
    for length in stretches(metric) {
        if nodes <= STRETCH_OVERHEAD {
            break;
        }
        let mut ahead = units(&path);
        // The units still to do are a stack, so that replacing the next few moves no others.
        ahead.reverse();
        let (mut done, mut blank) = (Vec::with_capacity(ahead.len()), board.blank());
        while !ahead.is_empty() && nodes > STRETCH_OVERHEAD && !watch.should_stop() {
            let first = ahead.len().saturating_sub(length);
            let stretch: Vec<_> = ahead[first..].iter().rev().copied().collect();
            let (from, to) = crop(board.size(), blank, &stretch);
            let ida = Ida {
                board: &from,
                threads,
                watch,
                not_first: None,
                budget: STRETCH_NODES.min(nodes - STRETCH_OVERHEAD),
                progress: &|_| None,
            };
            let lengths = Lengths::new(
                &from,
                &to,
                Cost::new(metric, 0),
                Some(Cost::new(metric, stretch.len())),
            );
            let proof = Tableless::new(&from, &to, metric).search_with(lengths, &ida);
            nodes -= proof.nodes + STRETCH_OVERHEAD;
            if let Some(shorter) = proof.path {
                ahead.truncate(first);
                ahead.extend(units(&shorter).into_iter().rev());
                continue;
            }
            // Stretches overlap by half, so that no short cut is missed for lying across two.
            let passed = if first == 0 { 0 } else { first + length / 2 };
            for unit in ahead.drain(passed..).rev() {
                blank = blank_after(blank, unit);
                done.push(unit);
            }
        }
        done.extend(ahead.iter().rev());
        path = Path::from_steps(done.into_iter().flat_map(Move::directions));
    }
    path
}

fn blank_after(blank: Pos, mv: Move) -> Pos {
    mv.opposite().directions().fold(blank, Pos::step)
}

/// The steps of a path, without those between two visits of one board.
fn without_loops(board: &Board, path: &Path, watch: Watch) -> Vec<Direction> {
    let (mut board, mut hash) = (board.clone(), 0);
    // For each board by its Zobrist hash and its blank, the steps up to its last visit.
    let mut last_visits = HashMap::from([((hash, board.place(0) as u16), 0)]);
    let mut visits = vec![(hash, board.place(0) as u16)];
    let steps: Vec<_> = path.directions().collect();
    for (count, &step) in (1_u32..).zip(&steps) {
        if (count as usize).is_multiple_of(CHECK_EVERY) && watch.should_stop() {
            return steps;
        }
        let tile = board.step(step);
        let key = |cell: usize| xxh3_64(&(cell << 16 | usize::from(tile)).to_le_bytes());
        hash ^= key(board.place(0)) ^ key(board.place(tile));
        visits.push((hash, board.place(0) as u16));
        last_visits.insert((hash, board.place(0) as u16), count);
    }
    let leave = |visit: usize| last_visits[&visits[visit]] as usize;
    let kept = std::iter::successors(Some(leave(0)), |&at| {
        (at < steps.len()).then(|| leave(at + 1))
    });
    kept.filter_map(|at| steps.get(at).copied()).collect()
}

/// The part of a board that some moves disturb, with a margin, before and after them. Its tiles are
/// renumbered, so it costs the same on any size.
fn crop(size: Size, blank: Pos, moves: &[Move]) -> (Board, Board) {
    let trail = moves.iter().scan(blank, |blank, &mv| {
        *blank = blank_after(*blank, mv);
        Some(*blank)
    });
    let region = trail
        .fold(Region::cell(blank), Region::with)
        .widened(1, size);
    let size = Size::new(region.rows(), region.cols());
    let size = size.expect("a margin makes each side two or more");
    let mut before = Goal::First.board(size).expect("it fits any size");
    let Pos { row, col } = region.first;
    before.swap(
        0,
        size.index(Pos::new(blank.row + 1 - row, blank.col + 1 - col)),
    );
    let mut after = before.clone();
    let steps = moves.iter().flat_map(|mv| mv.directions());
    steps.for_each(|step| _ = after.step(step));
    (before, after)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Scrambler;

    fn shortened(board: &Board, path: &Path, nodes: u64) -> Path {
        let shorter = shorten(
            board,
            path,
            Metric::Steps,
            nodes,
            &Threads::default(),
            Watch::NEVER,
        );
        let [end, other_end] = [path, &shorter].map(|path| {
            let mut end = board.clone();
            path.moves().iter().for_each(|&mv| end.slide(mv).unwrap());
            end
        });
        assert_eq!(end, other_end);
        shorter
    }

    #[test]
    fn loops_cost_no_nodes_and_stretches_do() {
        let board = Goal::Last.board(Size::new(30, 30).unwrap()).unwrap();
        let text = |path: &str, nodes| shortened(&board, &path.parse().unwrap(), nodes).to_string();
        assert_eq!(text("R9 D9 RDLU RDLU RDLU R9 L3", 0), "R9D9R6");
        assert_eq!(text("RDLU RDLU RDLU", 0), "");
        assert_eq!(text("R9 D9 RDLU RDLU R9", 0), "R9D9RDLURDLUR9");
        assert_eq!(text("R9 D9 RDLU RDLU R9", 10_000), "R9D10RUR8");
    }

    #[test]
    fn random_walks_get_shorter_on_any_shape() {
        for (rows, cols) in [(2, 2), (2, 40), (3, 3), (9, 4), (50, 50)] {
            let board = Goal::Snail.board(Size::new(rows, cols).unwrap()).unwrap();
            let mut walk = Path::default();
            Scrambler::new(1)
                .shuffle_telling(&board, &board, Some(400), |it| walk.extend([it.into()]));
            assert!(
                shortened(&board, &walk, 200_000).steps() < 390,
                "{rows}x{cols}"
            );
        }
    }
}
