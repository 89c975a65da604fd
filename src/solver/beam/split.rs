//! Splits a board whose tiles are near home into smaller boards, which can be solved side by side.
//!
//! The first of two parts has one half of the board, and as many more lines as hold tiles of that
//! half. Its goal is a *waypoint*: that half solved, and the other tiles in the extra lines. The
//! second part is the other half, from the waypoint to the goal.

use crate::puzzle::{Board, Direction, Metric, Path, Tile};
use crate::solver::construct::{BoardEdge, EdgeCoord, PartialSolution, Region};

/// No shorter side is cut.
const MIN_LINES: i32 = 8;

/// A stretch of a path: the blank's walk, and then from a small board to its goal.
pub struct Part {
    pub walk: Path,
    pub board: Board,
    pub goal: Board,
}

/// The parts of a path in order, each no longer than `side` unless it cannot be cut.
pub fn split(board: Board, goal: Board, side: usize, metric: Metric) -> Vec<Part> {
    let (region, mut partial) = (
        Region::whole(board.size()),
        PartialSolution::new(&board, &goal),
    );
    let Some(cut) = (region.length() > side)
        .then(|| Cut::best(&board, &goal))
        .flatten()
    else {
        let walk = Path::default();
        return vec![Part { walk, board, goal }];
    };
    let [first, second] = cut.regions();
    partial.walk(first.nearest(board.blank()), metric);
    let waypoint = cut.waypoint(&partial.board, &goal);
    let halves = [
        (first, &partial.board, &waypoint),
        (second, &waypoint, &goal),
    ];
    let mut parts = Vec::from_iter(halves.into_iter().flat_map(|(region, from, to)| {
        let (from, to) = region
            .cut_out(from, to)
            .expect("both have the same tiles there");
        split(from, to, side, metric)
    }));
    parts[0].walk = Path::from_steps(partial.path.directions().chain(parts[0].walk.directions()));
    parts
}

/// A line across a board, counted from an edge.
#[derive(Clone, Copy)]
struct Cut {
    edge: BoardEdge,
    /// The lines of the first half, and those that hold its tiles now.
    lines: i32,
    reach: i32,
}

impl Cut {
    /// The cut near the middle with the fewest extra lines, across the longer side if there is one.
    /// The blank's home is always in the second half.
    fn best(board: &Board, goal: &Board) -> Option<Self> {
        let (size, mut cuts) = (board.size(), Vec::new());
        for inward in Direction::ALL {
            let edge = Region::whole(size).edge(inward, goal.blank());
            let depth = |it: &Board, tile| edge.coord(size.pos(it.place(tile))).depth;
            if edge.depth < MIN_LINES || 2 * depth(goal, 0) < edge.depth - 1 {
                continue;
            }
            let mut reach = 0;
            for line in 0..edge.depth / 2 {
                let owners = (0..edge.length).map(|it| goal[edge.pos(EdgeCoord::new(it, line))]);
                // The extra lines need room for the blank, and for a swap that sets the parity.
                reach = owners
                    .map(|it| depth(board, it) + 1)
                    .fold(reach.max(line + 2 + i32::from(edge.length < 3)), i32::max);
                // A blank that walks in pushes a tile out, which must be one of the second half.
                let reach = reach + i32::from(depth(board, 0) >= reach);
                if 8 * (line + 1) >= 3 * edge.depth && 4 * reach <= 3 * edge.depth {
                    let lines = line + 1;
                    cuts.push(Self { edge, lines, reach });
                }
            }
        }
        cuts.into_iter().min_by_key(|&Self { edge, lines, reach }| {
            (
                edge.length,
                4 * (reach - lines) + (lines + reach - edge.depth).abs(),
            )
        })
    }

    /// The cells of the two parts.
    fn regions(self) -> [Region; 2] {
        let pos = |along, depth| self.edge.pos(EdgeCoord::new(along, depth));
        [(0, self.reach), (self.lines, self.edge.depth)].map(|(start, end)| {
            Region::cell(pos(0, start)).with(pos(self.edge.length - 1, end - 1))
        })
    }

    /// Each tile in the extra lines is put about halfway between where it is and its home.
    fn waypoint(self, board: &Board, goal: &Board) -> Board {
        let (size, [first, second], edge) = (board.size(), self.regions(), self.edge);
        let coord = |it: &Board, tile| edge.coord(size.pos(it.place(tile)));
        // Twice the coordinates that a tile should have.
        let aim = |tile: Tile| match tile {
            0 => [2 * coord(goal, 0).along, 2 * self.reach],
            _ => {
                let sum = coord(board, tile) + coord(goal, tile);
                [sum.along, sum.depth]
            }
        };
        let tiles = first.positions().map(|pos| board[pos]);
        let others = tiles.filter(|&tile| coord(goal, tile).depth >= self.lines);
        let mut others = Vec::from_iter(others.map(|tile| (aim(tile), tile)));
        others.sort_unstable();
        let extra = self.reach - self.lines;
        let cell =
            |index: usize| EdgeCoord::new(index as i32 / extra, self.lines + index as i32 % extra);
        let cells = Vec::from_iter((0..others.len()).map(cell));
        let mut has_gained = true;
        while std::mem::take(&mut has_gained) {
            for one in 0..others.len() {
                for other in one + 1..others.len().min(one + 4 * extra as usize) {
                    // Whether a swap lowers the squares of their distances from their aims.
                    let ([a, b], [c, d], way) =
                        (others[one].0, others[other].0, cells[other] - cells[one]);
                    if (c - a) * way.along + (d - b) * way.depth < 0 {
                        others.swap(one, other);
                        has_gained = true;
                    }
                }
            }
        }
        let mut waypoint = board.clone();
        let solved = first.positions().filter(|&pos| !second.contains(pos));
        let placed = others
            .iter()
            .zip(&cells)
            .map(|(it, &cell)| (edge.pos(cell), it.1));
        for (pos, tile) in solved.map(|pos| (pos, goal[pos])).chain(placed) {
            waypoint.swap(size.index(pos), waypoint.place(tile));
        }
        if !board.can_reach(&waypoint) {
            let tiles = Vec::from_iter(others.iter().map(|it| it.1).filter(|&it| it != 0));
            waypoint.swap(waypoint.place(tiles[0]), waypoint.place(tiles[1]));
        }
        waypoint
    }
}
