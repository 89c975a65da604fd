//! Which board of a target the beam aims at, since it can only aim at one.

use super::watch::Watch;
use crate::puzzle::{Board, GoalSet, Tile};

/// Later passes find next to nothing.
const MAX_PASSES: usize = 12;

/// A board of the target that `board` can reach, as `end` is, but with its tiles nearer to where
/// they are now. Tiles of one colour exchange their cells while that lowers the squares of their
/// distances.
///
/// Tiles that may be anywhere are best left wherever some path has pushed them, so an end that has
/// any stays as it is.
pub fn nearer_end(board: &Board, mut end: Board, target: &GoalSet, watch: Watch) -> Board {
    if target.is_blank_free() {
        return end;
    }
    let (cells, classes) = (Vec::from_iter(board.size().positions()), target.classes());
    let harm = |end: &Board, [one, other]: [Tile; 2]| {
        let way = |tile, place_of| {
            let (from, to) = (cells[board.place(tile)], cells[end.place(place_of)]);
            (from.row.abs_diff(to.row).pow(2) + from.col.abs_diff(to.col).pow(2)) as isize
        };
        way(one, other) + way(other, one) - way(one, one) - way(other, other)
    };
    let pairs = || {
        let firsts = classes
            .iter()
            .flat_map(|it| (0..it.len()).map(|at| it[at..].split_at(1)));
        let firsts = firsts.take_while(|_| !watch.should_stop());
        firsts.flat_map(|(one, later)| later.iter().map(|&other| [one[0], other]))
    };
    let exchange =
        |end: &mut Board, [one, other]: [Tile; 2]| end.swap(end.place(one), end.place(other));
    let mut latest = None;
    for _ in 0..MAX_PASSES {
        let mut has_gained = false;
        for pair in pairs() {
            if harm(&end, pair) < 0 {
                exchange(&mut end, pair);
                (latest, has_gained) = (Some(pair), true);
            }
        }
        if !has_gained {
            break;
        }
    }
    // An odd number of exchanges puts it out of reach.
    if !board.can_reach(&end)
        && let Some(pair) = pairs().chain(latest).min_by_key(|&pair| harm(&end, pair))
    {
        exchange(&mut end, pair);
    }
    end
}
