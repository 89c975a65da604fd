//! A path to a goal or a target whose every step depends on the board alone. So it gives the rest
//! of itself from each board on it, and hints that follow it arrive even if nothing is remembered.
//!
//! It brings home one edge after another, a *group* of tiles at a time, and never moves those of an
//! earlier group. Within a group, each step lowers the first of these that applies:
//!
//! 1. The group's distance by a table, once it and the blank are in a *window* round its homes.
//!    Neither then leaves the window.
//! 2. The distance of the tile that is being carried, and else the blank's way to it.
//!
//! `construct.rs` is quicker, but its steps depend on those before them, so it cannot serve.

use std::alloc::{self, Layout};
use std::ops::Range;

use super::construct::{BoardEdge, Carrier, EdgeCoord, PartialSolution, Region};
use super::pdb::{MAX_CELLS, TargetPattern};
use super::resources::Resources;
use super::watch::Watch;
use crate::puzzle::{Board, Direction, GoalSet, Metric, Path, Pos, Size, Tile};

/// Groups of more than two tiles save a dozen steps in all, and their tables take ten milliseconds.
/// That is a poor trade on a larger board.
const MAX_CELLS_FOR_LARGE_GROUPS: usize = 36;

/// A path, and what each part of it is for.
pub struct Plan {
    pub path: Path,
    /// Each group's tiles, and the steps up to its end.
    pub groups: Vec<(Vec<Tile>, usize)>,
}

impl Plan {
    /// Cut off where it first reaches a target.
    pub fn until(mut self, board: &Board, target: &GoalSet) -> Self {
        self.path = target.shorten(board, self.path);
        self
    }
}

/// The edges in the order in which they are solved, and then the last 2x2 square as an edge that is
/// two deep. Where both a row and a column could go next, `is_row_next` is told what is left, and
/// the rows and columns of the whole.
pub fn edges(goal: &Board, is_row_next: impl Fn(Region, usize, usize) -> bool) -> Vec<BoardEdge> {
    let (size, home) = (goal.size(), goal.blank());
    let (mut region, mut edges) = (Region::whole(size), Vec::new());
    loop {
        let Region { first, last } = region;
        let far = Pos::new(
            first.row + last.row - home.row,
            first.col + last.col - home.col,
        );
        let is_row = region.cols() == 2
            || region.rows() > 2 && is_row_next(region, size.rows(), size.cols());
        let inward = match is_row {
            true if far.row <= home.row => Direction::Down,
            true => Direction::Up,
            false if far.col <= home.col => Direction::Right,
            false => Direction::Left,
        };
        let edge = *edges.push_mut(region.edge(inward, far));
        if edge.depth == 2 {
            return edges;
        }
        region = region.without(edge);
    }
}

/// The order that keeps the tiles' journeys shortest, by keeping what is left square.
pub fn shortest_edges(goal: &Board) -> Vec<BoardEdge> {
    edges(goal, |region, _, _| region.cols() <= region.rows())
}

/// The cells that are filled with one of those edges.
pub fn homes(edge: BoardEdge, goal: &Board) -> impl Iterator<Item = EdgeCoord> {
    let depth = if edge.depth == 2 { 2 } else { 1 };
    let mut cells = Vec::from_iter(cells(0..edge.length, depth));
    cells.retain(|&cell| goal[edge.pos(cell)] != 0);
    cells.into_iter()
}

fn cells(along: Range<i32>, depth: i32) -> impl Iterator<Item = EdgeCoord> + Clone {
    (0..depth).flat_map(move |depth| along.clone().map(move |it| EdgeCoord::new(it, depth)))
}

/// The path that solves some first edges of a goal, or ends sooner at a target. The board must be
/// able to reach the goal, if need be with two tiles of one of the target's colours exchanged.
pub fn plan(
    resources: &Resources,
    board: &Board,
    goal: &Board,
    target: Option<&GoalSet>,
    edges: &[BoardEdge],
) -> Plan {
    let (mut partial, mut groups) = (PartialSolution::new(board, goal), Vec::new());
    let mut colours = Colours::new(goal, target);
    let last_choice = target.and_then(|_| colours.last_choice(goal, edges));
    let goal_cells = (0..goal.cells().len()).map(|tile| goal.size().pos(goal.place(tile as Tile)));
    let goal_cells = Vec::from_iter(goal_cells);
    for (number, &edge) in edges.iter().enumerate() {
        if Some(number) == last_choice {
            colours = colours.settled(&partial.board, goal, &edges[number..]);
        }
        for (homes, window) in colours.groups(edge, goal) {
            let mut placer = Placer {
                carrier: Carrier::new(
                    &mut partial,
                    edge,
                    homes[0].along * i32::from(edge.depth > 2),
                ),
                colours: &colours,
                goal_cells: &goal_cells,
                homes: &homes,
                window,
            };
            placer.place(resources);
            let tiles = homes.iter().map(|&home| partial.board[edge.pos(home)]);
            let mut tiles =
                Vec::from_iter(tiles.filter(|&it| target.is_none_or(|set| set.colour(it) != 0)));
            tiles.sort_unstable();
            if !tiles.is_empty() {
                groups.push((tiles, partial.steps()));
            }
        }
    }
    let path = partial.path;
    let plan = Plan { path, groups };
    match target {
        Some(target) => plan.until(board, target),
        None => plan,
    }
}

/// Which tiles may go in which cells.
struct Colours {
    of_tile: Vec<usize>,
    of_cell: Vec<usize>,
    /// The tiles in the order of their colours, and where those of each colour start.
    tiles: Vec<Tile>,
    starts: Vec<usize>,
}

impl Colours {
    fn new(goal: &Board, target: Option<&GoalSet>) -> Self {
        let colour = |tile: Tile| target.map_or(tile.into(), |it| it.colour(tile));
        let count = goal.cells().len();
        let mut tiles = Vec::from_iter(1..count as Tile);
        tiles.sort_by_key(|&tile| colour(tile));
        let mut starts = vec![0; count + 1];
        tiles.iter().for_each(|&tile| starts[colour(tile) + 1] += 1);
        (1..=count).for_each(|it| starts[it] += starts[it - 1]);
        Self {
            of_tile: (0..count as Tile).map(colour).collect(),
            of_cell: goal.cells().iter().map(|&tile| colour(tile)).collect(),
            tiles,
            starts,
        }
    }

    /// The tiles that may go in a cell, lowest first.
    fn tiles_for(&self, cell: usize) -> &[Tile] {
        let colour = self.of_cell[cell];
        &self.tiles[self.starts[colour]..self.starts[colour + 1]]
    }

    /// The last edge at which two tiles of one colour are still to be placed.
    fn last_choice(&self, goal: &Board, edges: &[BoardEdge]) -> Option<usize> {
        let mut is_met = vec![false; self.of_tile.len()];
        edges.iter().rposition(|&edge| {
            let mut cells = homes(edge, goal).map(|it| goal.size().index(edge.pos(it)));
            cells.any(|cell| std::mem::replace(&mut is_met[self.of_cell[cell]], true))
        })
    }

    /// With one tile for each cell of the edges that are left. Half of all the ways to choose them
    /// cannot be reached, so this is the last chance to take one that can. No move among those
    /// cells changes the choice.
    fn settled(&self, board: &Board, goal: &Board, edges: &[BoardEdge]) -> Self {
        let size = goal.size();
        let cells_of =
            |&edge: &BoardEdge| homes(edge, goal).map(move |it| size.index(edge.pos(it)));
        let mut cells = Vec::from_iter(edges.iter().flat_map(cells_of));
        let held = cells
            .iter()
            .copied()
            .chain([goal.place(0)])
            .map(|cell| board.cells()[cell]);
        let mut tiles = Vec::from_iter(held.filter(|&tile| tile != 0));
        cells.sort_by_key(|&cell| (self.of_cell[cell], goal.cells()[cell]));
        tiles.sort_by_key(|&tile| (self.of_tile[usize::from(tile)], tile));
        let mut end = board.clone();
        for (&cell, &tile) in cells.iter().zip(&tiles) {
            end.swap(cell, end.place(tile));
        }
        let mut pairs = cells.array_windows();
        if !board.can_reach(&end)
            && let Some(&[one, other]) = pairs.rfind(|&&[a, b]| self.of_cell[a] == self.of_cell[b])
        {
            end.swap(one, other);
        }
        Self::new(&end, None)
    }

    /// The homes of each group of an edge, with its window if it has one.
    fn groups(&self, edge: BoardEdge, goal: &Board) -> Vec<(Vec<EdgeCoord>, Option<Window>)> {
        let (homes, window) = (Vec::from_iter(homes(edge, goal)), Window::at_end(edge));
        let is_unique =
            |&it: &EdgeCoord| self.tiles_for(goal.size().index(edge.pos(it))).len() == 1;
        let is_whole =
            (window.first, window.depth) == (0, edge.depth) && homes.iter().all(is_unique);
        let (first_count, last_count) = match homes.len() {
            count @ (2 | 3) if is_whole => (1, count),
            _ if is_whole && goal.size().cells() > MAX_CELLS_FOR_LARGE_GROUPS => (2, 2),
            4 if is_whole && edge.depth <= 4 => (1, 4),
            count if is_whole => (2, count - 2),
            _ => (1, 2),
        };
        let (first, last) = homes.split_at(homes.len() - last_count);
        let first = first
            .chunks(first_count)
            .map(|it| (it.to_vec(), is_whole.then_some(window)));
        first.chain([(last.to_vec(), Some(window))]).collect()
    }
}

/// The cells from `first` to the end of an edge, and behind them.
#[derive(Clone, Copy)]
struct Window {
    first: i32,
    length: i32,
    depth: i32,
}

impl Window {
    const MAX_LENGTH: i32 = 5;

    /// The largest that can have a table.
    fn at_end(edge: BoardEdge) -> Self {
        let length = edge.length.min(Self::MAX_LENGTH);
        Self {
            first: edge.length - length,
            length,
            depth: edge.depth.min(MAX_CELLS as i32 / length),
        }
    }

    fn contains(self, cell: EdgeCoord) -> bool {
        cell.along >= self.first && cell.depth < self.depth
    }

    /// A cell's number in the window's table.
    fn index(self, cell: EdgeCoord) -> usize {
        (cell.depth * self.length + cell.along - self.first) as usize
    }
}

/// Brings home one group. Only the last two tiles of an edge have both a window and cells outside.
struct Placer<'a, 'b, 'c> {
    carrier: Carrier<'a, 'b>,
    colours: &'c Colours,
    goal_cells: &'c [Pos],
    homes: &'c [EdgeCoord],
    window: Option<Window>,
}

impl Placer<'_, '_, '_> {
    fn place(&mut self, resources: &Resources) {
        while !self.is_done() {
            match (self.window.zip(self.gathered()), self.homes) {
                (Some((window, cells)), _) => return self.finish(resources, window, &cells),
                (None, &[nook, corner]) => self.gather(nook, corner),
                (None, homes) => self.carry(self.nearest(homes[0], homes[0]), homes[0], homes[0]),
            }
        }
    }

    fn is_done(&self) -> bool {
        self.homes.iter().all(|&home| self.suits(home, home))
    }

    fn index(&self, cell: EdgeCoord) -> usize {
        self.carrier
            .partial
            .board
            .size()
            .index(self.carrier.edge.pos(cell))
    }

    fn tile(&self, cell: EdgeCoord) -> Tile {
        self.carrier.partial.board.cells()[self.index(cell)]
    }

    /// Whether the tile in a cell may go in `home`.
    fn suits(&self, cell: EdgeCoord, home: EdgeCoord) -> bool {
        let (tile, colours) = (self.tile(cell), self.colours);
        tile != 0 && colours.of_tile[usize::from(tile)] == colours.of_cell[self.index(home)]
    }

    /// Where the tile for `home` is that is nearest to `target`, of those that may move.
    fn nearest(&self, home: EdgeCoord, target: EdgeCoord) -> EdgeCoord {
        let tiles = self.colours.tiles_for(self.index(home)).iter();
        let free = tiles
            .map(|&it| self.carrier.find(it))
            .filter(|&it| self.carrier.is_free(it));
        let nearest = free.min_by_key(|&at| (at - target).along.abs() + (at - target).depth.abs());
        nearest.expect("each cell that is not yet filled has a tile")
    }

    /// The cells of a tile for each home, if those and the blank are in the window. Where there is
    /// a choice it takes the lowest, which no move within the window changes.
    fn gathered(&self) -> Option<Vec<EdgeCoord>> {
        let window = self.window.filter(|it| it.contains(self.carrier.blank))?;
        let all = cells(window.first..self.carrier.edge.length, window.depth);
        let open = all.filter(|it| it.depth > 0 || it.along >= self.carrier.placed);
        let mut found = Vec::new();
        for &home in self.homes {
            let suited = open
                .clone()
                .filter(|&it| self.suits(it, home) && !found.contains(&it));
            found.push(suited.min_by_key(|&it| self.tile(it))?);
        }
        Some(found)
    }

    /// Takes a shortest way within the window.
    fn finish(&mut self, resources: &Resources, window: Window, cells: &[EdgeCoord]) {
        let paint = |cells: &[EdgeCoord]| {
            let mut colours = [0; MAX_CELLS];
            (1..)
                .zip(cells)
                .for_each(|(colour, &cell)| colours[window.index(cell)] = colour);
            colours
        };
        let size = Size::new(window.depth as usize, window.length as usize);
        let size = size.expect("an edge is at least two long and two deep");
        let (colours, walls) = (
            paint(self.homes),
            (self.carrier.placed - window.first) as usize,
        );
        let ends = (walls..size.cells()).filter(|&cell| colours[cell] == 0);
        let pattern = TargetPattern {
            size,
            metric: Metric::Steps,
            colours,
            ends: ends.map(|cell| 1 << cell).sum(),
            walls,
        };
        let tables = resources
            .store
            .open_pattern(pattern, &resources.threads, Watch::NEVER);
        let Some(table) = tables.as_ref().and_then(|it| it.for_target()) else {
            // It is under a megabyte, so this is as fatal as any other allocation that fails.
            alloc::handle_alloc_error(Layout::new::<[u8; 1 << 20]>());
        };
        let colours = paint(cells);
        let mut position = table
            .index
            .position(|it| colours[it], window.index(self.carrier.blank));
        let offset = |direction| match direction {
            Direction::Left => EdgeCoord::ON,
            Direction::Right => EdgeCoord::BACK,
            Direction::Up => EdgeCoord::IN,
            Direction::Down => EdgeCoord::OUT,
        };
        while !self.is_done()
            && let Some((mv, next)) = (table.downhill(position))
                .min_by_key(|(mv, _)| self.harm(self.carrier.blank, offset(mv.direction())))
        {
            self.carrier.walk(offset(mv.direction()));
            position = next;
        }
    }

    /// Works towards having the last two tiles of an edge in the window. The first waits in the
    /// corner while the second is fetched.
    fn gather(&mut self, nook: EdgeCoord, corner: EdgeCoord) {
        self.carrier.parked = self.suits(corner, nook).then_some(corner);
        if self.carrier.parked.is_none() {
            return self.carry(self.nearest(nook, corner), corner, nook);
        }
        let below = corner + EdgeCoord::IN;
        match self.nearest(corner, below) {
            at if at == nook || at == below => {
                self.carrier.walk(self.carrier.approach(at + EdgeCoord::IN));
            }
            at => self.carry(at, below, corner),
        }
    }

    /// Carries the tile in a cell towards `target`, until a tile for `home` is there or the window
    /// can take over.
    fn carry(&mut self, mut at: EdgeCoord, target: EdgeCoord, home: EdgeCoord) {
        let mut steps = Vec::new();
        while let Some(heading) = self.carrier.heading(at, target) {
            let blank = self.carrier.blank;
            if blank == at + heading {
                steps.push(at - blank);
                at = blank;
            } else if blank.touches(at) {
                steps.extend(self.carrier.way_round(at, heading).take(1));
            } else {
                self.approach(at, at + heading, &mut steps);
            }
            for step in steps.drain(..) {
                self.carrier.walk(step);
                if self.suits(target, home) || self.gathered().is_some() {
                    return;
                }
            }
        }
    }

    /// Adds the blank's steps towards a cell beside `tile`, until it touches that. Of all the
    /// shortest ways, it takes the one that does the most for the tiles on it.
    fn approach(&self, tile: EdgeCoord, side: EdgeCoord, steps: &mut Vec<EdgeCoord>) {
        const BLOCKED: i32 = i32::MAX / 2;
        let (mut blank, way) = (self.carrier.blank, self.carrier.blank - side);
        let [columns, rows] = [way.along, way.depth].map(|it| it.abs() + 1);
        let index = |cell: EdgeCoord| {
            let EdgeCoord { along, depth } = cell - side;
            (depth.abs() * columns + along.abs()) as usize
        };
        // For each cell between the two, the least harm on a way from there.
        let mut harms = vec![BLOCKED; (columns * rows) as usize];
        let best = |harms: &[i32], cell: EdgeCoord| {
            let open = cell
                .towards(side)
                .filter(|&step| harms[index(cell + step)] < BLOCKED);
            let weighed = open.map(|it| (self.harm(cell, it) + harms[index(cell + it)], it));
            weighed.min_by_key(|&(harm, _)| harm)
        };
        harms[0] = 0;
        for EdgeCoord { along, depth } in cells(0..columns, rows).skip(1) {
            let cell =
                side + EdgeCoord::new(along * way.along.signum(), depth * way.depth.signum());
            if cell != tile && self.carrier.is_free(cell) {
                harms[index(cell)] = best(&harms, cell).map_or(BLOCKED, |(harm, _)| harm);
            }
        }
        while !blank.touches(tile) {
            let Some((_, step)) = best(&harms, blank) else {
                return steps.push(self.carrier.approach(side));
            };
            steps.push(step);
            blank = blank + step;
        }
    }

    /// What a step of the blank from a cell adds to the work on the tile that it displaces. A tile
    /// that can zigzag home is cheaper to carry than one that must go straight.
    fn harm(&self, blank: EdgeCoord, step: EdgeCoord) -> i32 {
        let Carrier { partial, edge, .. } = &self.carrier;
        let (from, to) = (edge.pos(blank + step), edge.pos(blank));
        let home = self.goal_cells[usize::from(partial.board[from])];
        let work = |at: Pos| {
            let gaps = [at.row.abs_diff(home.row), at.col.abs_diff(home.col)];
            (3 * gaps[0].max(gaps[1]) + gaps[0].min(gaps[1])) as i32
        };
        work(to) - work(from)
    }
}
