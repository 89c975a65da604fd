//! The constructive method, which solves as people do: it carries one tile home at a time, and
//! finishes one row or column at the edge before the next.
//!
//! Nothing here searches, so it always ends, in time proportional to the path.

use crate::puzzle::{Board, Direction, Metric, Path, Pos, Size, Tile};

/// A path to a goal that the board can reach, in time and memory proportional to its length.
pub fn first_path(board: &Board, goal: &Board) -> Path {
    finish(PartialSolution::new(board, goal))
}

/// Carries every tile home.
pub fn finish(mut partial: PartialSolution) -> Path {
    take_free_steps(&mut partial);
    while let Some(edge) = partial.unsolved_edge() {
        solve_edge(&mut partial, edge);
    }
    turn_last_square(&mut partial);
    partial.path
}

/// Brings the tiles of an edge home in order.
pub fn solve_edge(partial: &mut PartialSolution, edge: BoardEdge) {
    (0..edge.length - 1).for_each(|along| place(partial, edge, along));
}

/// Brings home the tile that belongs `along` cells into an edge whose earlier tiles are home.
/// The last two tiles can only go in together, so the last but one stands for both.
fn place(partial: &mut PartialSolution, edge: BoardEdge, along: i32) {
    take_free_steps(partial);
    let mut carrier = Carrier::new(partial, edge, along);
    if along < edge.length - 2 {
        let home = EdgeCoord::new(along, 0);
        carrier.carry(carrier.owner(home), home);
    } else {
        carrier.place_last_two();
    }
}

/// Solves a 2x2 region, whose twelve arrangements form one cycle.
fn turn_last_square(partial: &mut PartialSolution) {
    let mut turned = 0;
    while partial.board != *partial.goal {
        turn(partial, true);
        turned += 1;
    }
    // A full cycle backwards cancels those steps, and leaves the shorter way round.
    if turned > 6 {
        (0..12).for_each(|_| turn(partial, false));
    }
}

fn turn(partial: &mut PartialSolution, clockwise: bool) {
    let (blank, first) = (partial.board.blank(), partial.region.first);
    let (top, left) = (blank.row == first.row, blank.col == first.col);
    partial.step(match ((top == left) == clockwise, top, left) {
        (true, true, _) => Direction::Up,
        (true, false, _) => Direction::Down,
        (false, _, true) => Direction::Left,
        (false, _, false) => Direction::Right,
    });
}

/// Slides tiles homeward while one next to the blank can go so. Such steps are seldom wasted,
/// never disturb a placed tile, and alone undo most short shuffles.
fn take_free_steps(partial: &mut PartialSolution) {
    while let Some(direction) = partial.board.legal().find(|direction| {
        let blank = partial.board.blank();
        partial.is_homeward(blank.step(direction.opposite()), blank)
    }) {
        partial.step(direction);
    }
}

/// The eight cells around a tile, in order.
const RING: [EdgeCoord; 8] = [
    EdgeCoord::ON,
    EdgeCoord::new(1, 1),
    EdgeCoord::IN,
    EdgeCoord::new(-1, 1),
    EdgeCoord::BACK,
    EdgeCoord::new(-1, -1),
    EdgeCoord::OUT,
    EdgeCoord::new(1, -1),
];

/// The blank's shortest walk that exchanges the last two tiles of an edge, from below the first.
const EXCHANGE: [EdgeCoord; 17] = {
    let (on, back, down, up) = (
        EdgeCoord::ON,
        EdgeCoord::BACK,
        EdgeCoord::IN,
        EdgeCoord::OUT,
    );
    [
        up, on, down, back, down, on, up, up, back, down, on, down, back, up, up, on, down,
    ]
};

/// Steers the blank in an edge's coordinates, around the tiles that must stay where they are.
pub struct Carrier<'a, 'b> {
    pub partial: &'a mut PartialSolution<'b>,
    pub edge: BoardEdge,
    pub blank: EdgeCoord,
    /// How many tiles at the start of the edge are home.
    pub placed: i32,
    /// Where a tile waits for its neighbour.
    pub parked: Option<EdgeCoord>,
}

impl<'a, 'b> Carrier<'a, 'b> {
    pub fn new(partial: &'a mut PartialSolution<'b>, edge: BoardEdge, placed: i32) -> Self {
        Self {
            blank: edge.coord(partial.board.blank()),
            partial,
            edge,
            placed,
            parked: None,
        }
    }

    fn owner(&self, home: EdgeCoord) -> Tile {
        self.partial.goal[self.edge.pos(home)]
    }

    pub fn find(&self, tile: Tile) -> EdgeCoord {
        let board = &self.partial.board;
        self.edge.coord(board.size().pos(board.place(tile)))
    }

    pub fn is_free(&self, coord: EdgeCoord) -> bool {
        let placed = coord.depth == 0 && coord.along < self.placed;
        self.edge.covers(coord) && !placed && self.parked != Some(coord)
    }

    pub fn walk(&mut self, offset: EdgeCoord) {
        self.blank = self.blank + offset;
        self.partial.step(self.edge.direction(offset).opposite());
    }

    /// Parks the last tile but one in the corner and the last tile below it, then turns both in.
    fn place_last_two(&mut self) {
        let nook = EdgeCoord::new(self.placed, 0);
        let corner = nook + EdgeCoord::ON;
        let (first, second) = (self.owner(nook), self.owner(corner));
        if self.find(first) == nook && self.find(second) == corner {
            return;
        }
        self.carry(first, corner);
        self.parked = Some(corner);
        if self.blank == nook {
            self.walk(EdgeCoord::IN);
        }
        if self.find(second) == nook {
            // The nook is a dead end, so nothing can be carried out of it.
            self.go_beside(nook, EdgeCoord::IN);
            EXCHANGE.into_iter().for_each(|offset| self.walk(offset));
        } else {
            self.carry(second, corner + EdgeCoord::IN);
            self.go_beside(corner + EdgeCoord::IN, EdgeCoord::BACK + EdgeCoord::OUT);
            self.walk(EdgeCoord::ON);
            self.walk(EdgeCoord::IN);
        }
    }

    fn carry(&mut self, tile: Tile, target: EdgeCoord) {
        let mut at = self.find(tile);
        while let Some(heading) = self.heading(at, target) {
            self.go_beside(at, heading);
            self.walk(at - self.blank);
            at = at + heading;
        }
    }

    /// The direction to push a tile next. Turning costs three steps and going straight on five, so
    /// this zigzags while it can.
    pub fn heading(&self, at: EdgeCoord, target: EdgeCoord) -> Option<EdgeCoord> {
        at.towards(target)
            .filter(|&heading| self.is_free(at + heading))
            .min_by_key(|&heading| {
                let way = at + heading - self.blank;
                let tile_in_the_way = self.blank + heading == at;
                way.along.abs() + way.depth.abs() + 2 * i32::from(tile_in_the_way)
            })
    }

    /// Whether the blank, walking between two cells, would push a tile away from its home.
    fn hinders(&self, from: EdgeCoord, to: EdgeCoord) -> bool {
        !self
            .partial
            .is_homeward(self.edge.pos(to), self.edge.pos(from))
    }

    /// Takes the blank to one cell of the ring round `tile`, without moving that tile.
    fn go_beside(&mut self, tile: EdgeCoord, side: EdgeCoord) {
        while !self.blank.touches(tile) {
            self.walk(self.approach(tile + side));
        }
        self.way_round(tile, side).for_each(|it| self.walk(it));
    }

    /// A step of the blank towards a cell. Of two, it is the one that does more for its tile.
    pub fn approach(&self, cell: EdgeCoord) -> EdgeCoord {
        let offsets = self.blank.towards(cell);
        let offset = offsets
            .filter(|&offset| self.is_free(self.blank + offset))
            .min_by_key(|&offset| self.hinders(self.blank, self.blank + offset));
        offset.expect("placed tiles lie in one line, so they block one way at most")
    }

    /// The blank's steps from one cell of the ring round `tile` to another. Of two equal ways, it
    /// is the one that does more for the tiles there.
    pub fn way_round(
        &self,
        tile: EdgeCoord,
        side: EdgeCoord,
    ) -> impl Iterator<Item = EdgeCoord> + use<> {
        let [from, to] = [self.blank - tile, side].map(|offset| {
            let index = RING.iter().position(|&cell| cell == offset);
            index.expect("both are on the ring")
        });
        // The cells from the blank's onward, going round by one place forwards or by seven.
        let arc = move |turn: usize| (0..).map(move |it| tile + RING[(from + turn * it) % 8]);
        let steps = move |turn, length| arc(turn).zip(arc(turn).skip(1)).take(length);
        let mut ways = [(1, (to + 8 - from) % 8), (7, (from + 8 - to) % 8)];
        let is_open = |&(turn, length): &_| steps(turn, length).all(|(_, to)| self.is_free(to));
        let harm = |(turn, length)| {
            let harmful = steps(turn, length).filter(|&(from, to)| self.hinders(from, to));
            harmful.count()
        };
        let is_tied = ways[0].1 == 4 && ways.iter().all(is_open);
        if ways[1].1 < ways[0].1 || is_tied && harm(ways[1]) < harm(ways[0]) {
            ways.reverse();
        }
        let (turn, length) = (ways.into_iter().find(is_open))
            .expect("a region three lines deep leaves one way round open");
        steps(turn, length).map(|(from, to)| to - from)
    }
}

/// A board on its way to a goal that it can reach, and the path so far.
pub struct PartialSolution<'a> {
    pub board: Board,
    pub goal: &'a Board,
    pub region: Region,
    pub path: Path,
    /// How many steps were made. The path is shorter by any that cancel.
    steps: usize,
}

impl<'a> PartialSolution<'a> {
    pub fn new(board: &Board, goal: &'a Board) -> Self {
        Self {
            board: board.clone(),
            goal,
            region: Region::whole(board.size()),
            path: Path::default(),
            steps: 0,
        }
    }

    /// The steps made so far, with any that cancel.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The length of the steps made so far.
    pub fn length(&self, metric: Metric) -> usize {
        match metric {
            Metric::Steps => self.steps,
            Metric::Moves => self.path.moves().len(),
        }
    }

    pub fn step(&mut self, direction: Direction) {
        self.board.step(direction);
        self.path.push_step(direction);
        self.steps += 1;
    }

    pub fn manhattan(&self) -> usize {
        self.board.manhattan(self.goal)
    }

    /// Whether the tile at `from` would be nearer its home at `to`.
    pub fn is_homeward(&self, from: Pos, to: Pos) -> bool {
        self.board.is_homeward(self.goal, from, to)
    }

    /// How many rows down and columns right the tile in a cell has to go. The blank has no way.
    pub fn way_home(&self, pos: Pos) -> [i64; 2] {
        let home = match self.board[pos] {
            0 => pos,
            tile => self.goal.size().pos(self.goal.place(tile)),
        };
        [
            home.row as i64 - pos.row as i64,
            home.col as i64 - pos.col as i64,
        ]
    }

    /// The next step of the blank's walk to a cell. Where steps count, it takes a tile homeward if
    /// it can. Where moves do, the walk is two straight lines.
    pub fn towards(&self, target: Pos, metric: Metric) -> Option<Direction> {
        let blank = self.board.blank();
        let from = |direction: Direction| blank.step(direction.opposite());
        let nearer = |&it: &Direction| from(it).distance(target) < blank.distance(target);
        let is_wasted =
            |&it: &Direction| metric == Metric::Steps && !self.is_homeward(from(it), blank);
        self.board.legal().filter(nearer).min_by_key(is_wasted)
    }

    pub fn walk(&mut self, target: Pos, metric: Metric) {
        while let Some(direction) = self.towards(target, metric) {
            self.step(direction);
        }
    }

    /// Drops the solved edges from the region, and gives the one to solve next.
    pub fn unsolved_edge(&mut self) -> Option<BoardEdge> {
        loop {
            let edge = self.region.next_edge(&self.board, self.goal)?;
            if !edge.is_solved(&self.board, self.goal) {
                return Some(edge);
            }
            self.region = self.region.without(edge);
        }
    }
}

/// A rectangle of cells. One that is being solved is at least 2x2, and holds the blank, the blank's
/// home and every tile that is not home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The top left cell.
    pub first: Pos,
    /// The bottom right cell.
    pub last: Pos,
}

impl Region {
    pub fn whole(size: Size) -> Self {
        Self {
            first: Pos::new(1, 1),
            last: Pos::new(size.rows(), size.cols()),
        }
    }

    pub fn cell(pos: Pos) -> Self {
        let (first, last) = (pos, pos);
        Self { first, last }
    }

    /// The smallest region that has another cell too.
    pub fn with(self, pos: Pos) -> Self {
        let Self { first, last } = self;
        Self {
            first: Pos::new(first.row.min(pos.row), first.col.min(pos.col)),
            last: Pos::new(last.row.max(pos.row), last.col.max(pos.col)),
        }
    }

    /// With a margin on each side, as far as a board has room.
    pub fn widened(self, margin: usize, size: Size) -> Self {
        let (Self { first, last }, whole) = (self, Self::whole(size));
        let before = |line: usize| line.saturating_sub(margin);
        Self {
            first: whole.nearest(Pos::new(before(first.row), before(first.col))),
            last: whole.nearest(Pos::new(last.row + margin, last.col + margin)),
        }
    }

    /// The region's cell that is nearest to any other.
    pub fn nearest(self, pos: Pos) -> Pos {
        let Self { first, last } = self;
        Pos::new(
            pos.row.clamp(first.row, last.row),
            pos.col.clamp(first.col, last.col),
        )
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.nearest(pos) == pos
    }

    pub fn rows(self) -> usize {
        self.last.row - self.first.row + 1
    }

    pub fn cols(self) -> usize {
        self.last.col - self.first.col + 1
    }

    /// The shorter side.
    pub fn breadth(self) -> usize {
        self.rows().min(self.cols())
    }

    /// The longer side.
    pub fn length(self) -> usize {
        self.rows().max(self.cols())
    }

    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    pub fn positions(self) -> impl Iterator<Item = Pos> {
        let Self { first, last } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Pos::new(row, col)))
    }

    /// These cells of two boards as boards of their own, if both have the same tiles there and the
    /// blank.
    pub fn cut_out(self, board: &Board, goal: &Board) -> Option<(Board, Board)> {
        let mut numbers = vec![None; goal.size().cells()];
        for (number, pos) in (1..).zip(self.positions().filter(|&pos| goal[pos] != 0)) {
            numbers[usize::from(goal[pos])] = Some(number);
        }
        numbers[0] = Some(0);
        let cut_out = |whole: &Board| {
            let cells = self.positions().map(|pos| numbers[usize::from(whole[pos])]);
            Board::new(
                Size::new(self.rows(), self.cols()).ok()?,
                cells.collect::<Option<_>>()?,
            )
            .ok()
        };
        cut_out(board).zip(cut_out(goal))
    }

    /// The edge to solve next, or `None` once the region is 2x2.
    ///
    /// An edge that is solved already is free, and goes first. Otherwise the shortest edge keeps
    /// the region square, and so keeps the tiles' journeys short.
    fn next_edge(self, board: &Board, goal: &Board) -> Option<BoardEdge> {
        let home = goal.blank();
        let edges = Direction::ALL.map(|inward| self.edge(inward, board.blank()));
        edges
            .into_iter()
            .filter(|edge| edge.depth > 2 && edge.coord(home).depth > 0)
            .min_by_key(|edge| {
                (
                    !edge.is_solved(board, goal),
                    edge.length,
                    -edge.coord(home).depth,
                )
            })
    }

    /// The edge from which `inward` leads into the region, starting at its end nearer to `near`.
    pub fn edge(self, inward: Direction, near: Pos) -> BoardEdge {
        use Direction::{Down, Left, Right, Up};
        let Self { first, last } = self;
        let (onward, length, depth) = match inward {
            Up | Down if 2 * near.col <= first.col + last.col => (Right, self.cols(), self.rows()),
            Up | Down => (Left, self.cols(), self.rows()),
            _ if 2 * near.row <= first.row + last.row => (Down, self.rows(), self.cols()),
            _ => (Up, self.rows(), self.cols()),
        };
        let heads = |direction| inward == direction || onward == direction;
        BoardEdge {
            start: Pos::new(
                if heads(Down) { first.row } else { last.row },
                if heads(Right) { first.col } else { last.col },
            ),
            onward,
            inward,
            length: length as i32,
            depth: depth as i32,
        }
    }

    /// What is left once an edge is solved.
    pub fn without(mut self, edge: BoardEdge) -> Self {
        match edge.inward {
            Direction::Down | Direction::Right => self.first = self.first.step(edge.inward),
            Direction::Up | Direction::Left => self.last = self.last.step(edge.inward),
        }
        self
    }
}

/// An edge of a region, with coordinates in which every edge looks like the top row.
#[derive(Clone, Copy, Debug)]
pub struct BoardEdge {
    pub start: Pos,
    pub onward: Direction,
    pub inward: Direction,
    /// How many cells it has.
    pub length: i32,
    /// How many such lines the region has.
    pub depth: i32,
}

impl BoardEdge {
    pub fn is_solved(self, board: &Board, goal: &Board) -> bool {
        let mut cells = (0..self.length).map(|along| self.pos(EdgeCoord::new(along, 0)));
        cells.all(|pos| board[pos] == goal[pos])
    }

    /// Whether a cell is in the region.
    pub fn covers(self, coord: EdgeCoord) -> bool {
        (0..self.length).contains(&coord.along) && (0..self.depth).contains(&coord.depth)
    }

    pub fn coord(self, pos: Pos) -> EdgeCoord {
        let down = pos.row as i32 - self.start.row as i32;
        let right = pos.col as i32 - self.start.col as i32;
        let towards = |direction| match direction {
            Direction::Left => -right,
            Direction::Right => right,
            Direction::Up => -down,
            Direction::Down => down,
        };
        EdgeCoord::new(towards(self.onward), towards(self.inward))
    }

    /// The board's position of a cell in the region.
    pub fn pos(self, coord: EdgeCoord) -> Pos {
        let go = |pos: Pos, direction, cells| match direction {
            Direction::Left => Pos::new(pos.row, pos.col - cells),
            Direction::Right => Pos::new(pos.row, pos.col + cells),
            Direction::Up => Pos::new(pos.row - cells, pos.col),
            Direction::Down => Pos::new(pos.row + cells, pos.col),
        };
        let in_line = go(self.start, self.onward, coord.along as usize);
        go(in_line, self.inward, coord.depth as usize)
    }

    /// The direction on the board of an offset of one cell.
    pub fn direction(self, offset: EdgeCoord) -> Direction {
        match offset {
            EdgeCoord::ON => self.onward,
            EdgeCoord::BACK => self.onward.opposite(),
            EdgeCoord::IN => self.inward,
            _ => self.inward.opposite(),
        }
    }
}

/// A cell as seen from the start of a [`BoardEdge`], or the offset between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeCoord {
    pub along: i32,
    pub depth: i32,
}

impl EdgeCoord {
    pub const ON: Self = Self::new(1, 0);
    pub const BACK: Self = Self::new(-1, 0);
    pub const IN: Self = Self::new(0, 1);
    pub const OUT: Self = Self::new(0, -1);

    pub const fn new(along: i32, depth: i32) -> Self {
        Self { along, depth }
    }

    /// Whether another cell is beside this one, or diagonally so.
    pub fn touches(self, other: Self) -> bool {
        let Self { along, depth } = other - self;
        along.abs().max(depth.abs()) == 1
    }

    /// The offsets of one cell that lead towards `other`, the one with further to go first.
    pub fn towards(self, other: Self) -> impl Iterator<Item = Self> {
        let Self { along, depth } = other - self;
        let mut offsets = [Self::new(along.signum(), 0), Self::new(0, depth.signum())];
        if depth.abs() > along.abs() {
            offsets.reverse();
        }
        offsets.into_iter().filter(|&to| to != Self::new(0, 0))
    }
}

impl std::ops::Add for EdgeCoord {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.along + other.along, self.depth + other.depth)
    }
}

impl std::ops::Sub for EdgeCoord {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.along - other.along, self.depth - other.depth)
    }
}
