//! Boards on which few tiles are misplaced, with solved ground between them.
//!
//! A beam is lost there: any step spoils something, and the work is too far off to show. So this
//! method makes its steps on the board and on the goal alike. That spoils nothing, and only moves
//! the differences about. The steps made on the goal are taken back at the end of the path.
//!
//! Three misplaced tiles are brought together in this way, and turned round on the board alone,
//! which puts one or more of them right. A patch that is full of them is solved as a small board.

use super::carry;
use super::draft::Draft;
use super::gather::gather;
use super::pace::Pace;
use super::region::Region;
use crate::puzzle::{Board, Direction, Metric, Path, Pos, Size, Tile};

/// Misplaced tiles that are at most this far apart belong to the same patch.
const GAP: usize = 2;
/// A patch with fewer misplaced tiles is not worth a beam.
const MIN_PATCH_TILES: usize = 6;
/// Nor is one with more cells than this for each of them.
const MAX_CELLS_PER_TILE: usize = 4;

/// The rest of a draft's path, unless the pace ends it first. `solve` searches a smaller board.
pub(super) fn mend(
    draft: &Draft,
    metric: Metric,
    pace: &mut Pace,
    solve: impl Fn(&Board, &Board, Pace) -> Option<Path>,
) -> Option<Path> {
    let (board, goal) = (&draft.board, draft.goal);
    let mut both = BothEnds {
        forth: Draft::new(board, goal),
        back: Draft::new(goal, board),
        metric,
        start: draft.length(metric),
    };
    both.join_blanks();
    let mut misplaced = both.misplaced();
    let mut tried = vec![false; board.size().cells()];
    while let Some(tile) = both.nearest(both.board().blank(), misplaced.iter().copied()) {
        if !tried[usize::from(tile)] {
            let (patch, tiles) = both.patch(tile, &misplaced);
            tiles.iter().for_each(|&it| tried[usize::from(it)] = true);
            let is_full = tiles.len() >= MIN_PATCH_TILES.max(patch.cells() / MAX_CELLS_PER_TILE);
            if is_full && patch.cells() < board.size().cells() {
                let (board, goal) = both.cut_out(patch)?;
                let first = carry::finish(Draft::new(&board, &goal));
                let pace = pace.detour(both.length(), metric.length(&first))?;
                let paths = solve(&board, &goal, pace).into_iter().chain([first]);
                let path = paths.min_by_key(|path| metric.length(path))?;
                path.directions().for_each(|step| both.forth.step(step));
                misplaced = both.misplaced();
                continue;
            }
        }
        both.cycle(tile, &misplaced, pace)?;
        misplaced.retain(|&tile| !both.is_home(tile));
    }
    let back = both.back.path.reversed();
    Some(Path::from_steps(
        both.forth.path.directions().chain(back.directions()),
    ))
}

/// A board and its goal, each with the steps that have been made on it.
struct BothEnds<'a> {
    forth: Draft<'a>,
    back: Draft<'a>,
    metric: Metric,
    /// How long the path was before these.
    start: usize,
}

impl BothEnds<'_> {
    fn board(&self) -> &Board {
        &self.forth.board
    }

    fn goal(&self) -> &Board {
        &self.back.board
    }

    fn length(&self) -> usize {
        self.start + self.forth.length(self.metric) + self.back.length(self.metric)
    }

    fn step_both(&mut self, direction: Direction) {
        self.forth.step(direction);
        self.back.step(direction);
    }

    fn place(&self, tile: Tile) -> Pos {
        self.board().size().pos(self.board().place(tile))
    }

    fn home(&self, tile: Tile) -> Pos {
        self.goal().size().pos(self.goal().place(tile))
    }

    fn is_home(&self, tile: Tile) -> bool {
        self.board().place(tile) == self.goal().place(tile)
    }

    fn misplaced(&self) -> Vec<Tile> {
        let tiles = self.board().cells().iter().copied();
        tiles.filter(|&tile| !self.is_home(tile)).collect()
    }

    fn nearest(&self, to: Pos, tiles: impl Iterator<Item = Tile>) -> Option<Tile> {
        tiles.min_by_key(|&tile| self.place(tile).distance(to))
    }

    /// A step that takes the blank nearer to a cell, and if it can a tile nearer its home.
    fn towards(&self, target: Pos) -> Option<Direction> {
        let blank = self.board().blank();
        let from = |direction: Direction| blank.step(direction.opposite());
        let nearer = |&it: &Direction| from(it).distance(target) < blank.distance(target);
        self.board().legal().filter(nearer).min_by_key(|&it| {
            let home = self.home(self.board()[from(it)]);
            blank.distance(home) > from(it).distance(home)
        })
    }

    fn join_blanks(&mut self) {
        while let Some(direction) = self.towards(self.goal().blank()) {
            self.forth.step(direction);
        }
    }

    /// Takes both blanks to a cell. Where moves count, it is in two straight lines.
    fn walk(&mut self, target: Pos) {
        if self.metric == Metric::Moves {
            let corner = Pos::new(target.row, self.board().blank().col);
            while let Some(direction) = self.towards(corner) {
                self.step_both(direction);
            }
        }
        while let Some(direction) = self.towards(target) {
            self.step_both(direction);
        }
    }

    /// Puts a tile right, and the one in its home too unless those two have only changed places.
    fn cycle(&mut self, first: Tile, misplaced: &[Tile], pace: &mut Pace) -> Option<()> {
        let second = self.board()[self.home(first)];
        let mut third = self.board()[self.home(second)];
        if third == first {
            // No board is a single swap from its goal, so there are others.
            let others = misplaced.iter().filter(|&&it| it != first && it != second);
            third = self.nearest(self.place(second), others.copied())?;
        }
        let (group, length) = (
            [0, first, second, third].map(|it| self.place(it)),
            self.length(),
        );
        let go_on = || {
            pace.spend(1);
            pace.width(length).is_some()
        };
        for direction in gather(self.board().size(), group, go_on)? {
            self.step_both(direction);
        }
        let (blank, tiles) = (self.board().blank(), [first, second, third]);
        let beside = |&it: &Direction| tiles.contains(&self.board()[blank.step(it.opposite())]);
        let sides: Vec<Direction> = self.board().legal().filter(beside).collect();
        // Going round the square takes the tile that goes first to the blank's other side, the one
        // there to the far corner, and the one in that corner to where the first was.
        let [a, b] = [sides[0], sides[1]].map(|it| blank.step(it.opposite()));
        let (place, home) = (self.place(first), self.home(first));
        let a_goes_first = match place {
            _ if place == a => home == b,
            _ if place == b => home != a,
            _ => home == a,
        };
        let [a, b] = [!a_goes_first, a_goes_first].map(|it| sides[usize::from(it)]);
        for direction in [a, b, a.opposite(), b.opposite()] {
            self.forth.step(direction);
        }
        Some(())
    }

    /// The rectangle round a tile that has the homes of all its tiles, and a solved margin.
    /// Also the misplaced tiles in it.
    fn patch(&self, tile: Tile, misplaced: &[Tile]) -> (Region, Vec<Tile>) {
        let size = self.board().size();
        let (mut patch, mut tiles) = (Region::cell(self.place(tile)), Vec::new());
        let mut outside = misplaced.to_vec();
        loop {
            let (near, known) = (patch.widened(GAP, size), tiles.len());
            tiles.extend(outside.extract_if(.., |&mut it| near.contains(self.place(it))));
            if tiles.len() == known {
                return (patch.widened(1, size), tiles);
            }
            for &tile in &tiles[known..] {
                patch = patch.with(self.place(tile)).with(self.home(tile));
            }
        }
    }

    /// Walks to a patch, and gives it as a board and a goal of its own. If it is an odd number of
    /// swaps from solved, that goal leaves two tiles for later.
    fn cut_out(&mut self, patch: Region) -> Option<(Board, Board)> {
        self.walk(patch.nearest(self.board().blank()));
        let mut tiles: Vec<Tile> = patch.positions().map(|pos| self.goal()[pos]).collect();
        tiles.sort_unstable();
        let size = Size::new(patch.rows(), patch.cols()).ok()?;
        let cut_out = |whole: &Board| {
            let number = |pos| tiles.binary_search(&whole[pos]).map(|it| it as Tile).ok();
            Board::new(size, patch.positions().map(number).collect::<Option<_>>()?).ok()
        };
        let (board, mut goal) = (cut_out(self.board())?, cut_out(self.goal())?);
        if !board.can_reach(&goal) {
            let blank = goal.blank();
            let row = if blank.row == 1 { 2 } else { blank.row - 1 };
            let first = size.index(Pos::new(row, blank.col.min(size.cols() - 1)));
            goal.swap(first, first + 1);
        }
        Some((board, goal))
    }
}
