//! The way that people solve the puzzle: carry one tile home at a time, line by line.
//!
//! Nothing here searches, so it always ends, in time proportional to the path.

use super::region::{Edge, Region, Spot};
use super::square::Way;
use super::workboard::Workboard;
use crate::puzzle::{Board, Direction, Path, Pos, Tile};

/// A board on its way to a goal that it can reach, and the path so far.
pub(super) struct Journey<'a> {
    pub board: Board,
    pub goal: &'a Board,
    pub region: Region,
    pub path: Path,
    /// How many steps were made. The path is shorter by any that cancel.
    pub steps: usize,
}

impl<'a> Journey<'a> {
    pub fn new(board: &Board, goal: &'a Board) -> Self {
        Self {
            board: board.clone(),
            goal,
            region: Region::whole(board.size()),
            path: Path::default(),
            steps: 0,
        }
    }

    pub fn step(&mut self, direction: Direction) {
        self.board.step(direction);
        self.path.push_step(direction);
        self.steps += 1;
    }

    pub fn follow(&mut self, ways: impl Iterator<Item = Way>) {
        ways.for_each(|way| self.step(way.direction()));
    }

    pub fn manhattan(&self) -> usize {
        self.board.manhattan(self.goal)
    }

    /// The region, for a beam to search.
    pub fn workboard(&self) -> Workboard {
        Workboard::new(
            &self.board,
            self.goal,
            (self.region.first, self.region.last),
        )
    }

    /// Slides tiles homeward while one next to the blank can go so. Such steps are seldom wasted,
    /// never disturb a placed tile, and alone undo most short shuffles.
    fn take_free_steps(&mut self) {
        while let Some(direction) = self.board.legal().find(|direction| {
            let blank = self.board.blank();
            self.is_homeward(blank.step(direction.opposite()), blank)
        }) {
            self.step(direction);
        }
    }

    /// Whether the tile at `from` would be nearer its home at `to`.
    fn is_homeward(&self, from: Pos, to: Pos) -> bool {
        let home = self.goal.size().pos(self.goal.place(self.board[from]));
        to.distance(home) < from.distance(home)
    }

    /// Drops the solved edges from the region, and gives the one to solve next.
    pub fn unsolved_line(&mut self) -> Option<Edge> {
        loop {
            let line = self.region.next_line(&self.board, self.goal)?;
            if !line.is_solved(&self.board, self.goal) {
                return Some(line);
            }
            self.region = self.region.without(line);
        }
    }

    /// Carries every tile home.
    pub fn finish(mut self) -> Path {
        self.take_free_steps();
        while let Some(line) = self.unsolved_line() {
            (0..line.length - 1).for_each(|along| self.place(line, along));
        }
        self.turn_last_square();
        self.path
    }

    /// Brings home the tile that belongs `along` cells into a line whose earlier tiles are home.
    /// The last two tiles can only go in together, so the last but one stands for both.
    pub fn place(&mut self, line: Edge, along: i32) {
        self.take_free_steps();
        let mut carrier = Carrier {
            blank: line.spot(self.board.blank()),
            journey: self,
            line,
            placed: along,
            parked: None,
        };
        if along < line.length - 2 {
            let home = Spot::new(along, 0);
            carrier.carry(carrier.owner(home), home);
        } else {
            carrier.place_last_two();
        }
    }

    /// Solves a 2x2 region, whose twelve arrangements lie on one circle.
    fn turn_last_square(&mut self) {
        let mut turned = 0;
        while self.board != *self.goal {
            self.turn(true);
            turned += 1;
        }
        // A full circle backwards cancels those steps, and leaves the shorter way round.
        if turned > 6 {
            (0..12).for_each(|_| self.turn(false));
        }
    }

    fn turn(&mut self, clockwise: bool) {
        let (blank, first) = (self.board.blank(), self.region.first);
        let (top, left) = (blank.row == first.row, blank.col == first.col);
        self.step(match ((top == left) == clockwise, top, left) {
            (true, true, _) => Direction::Up,
            (true, false, _) => Direction::Down,
            (false, _, true) => Direction::Left,
            (false, _, false) => Direction::Right,
        });
    }
}

/// The eight cells round a tile, in order.
const RING: [Spot; 8] = [
    Spot::ON,
    Spot::new(1, 1),
    Spot::IN,
    Spot::new(-1, 1),
    Spot::BACK,
    Spot::new(-1, -1),
    Spot::OUT,
    Spot::new(1, -1),
];

/// The blank's shortest walk that exchanges the last two tiles of a line, from below the first.
const EXCHANGE: [Spot; 17] = {
    let (on, back, down, up) = (Spot::ON, Spot::BACK, Spot::IN, Spot::OUT);
    [
        up, on, down, back, down, on, up, up, back, down, on, down, back, up, up, on, down,
    ]
};

/// Steers the blank in a line's coordinates, round the tiles that must stay where they are.
struct Carrier<'a, 'b> {
    journey: &'a mut Journey<'b>,
    line: Edge,
    blank: Spot,
    /// How many tiles at the start of the line are home.
    placed: i32,
    /// Where a tile waits for its neighbour.
    parked: Option<Spot>,
}

impl Carrier<'_, '_> {
    fn owner(&self, home: Spot) -> Tile {
        self.journey.goal[self.line.pos(home)]
    }

    fn find(&self, tile: Tile) -> Spot {
        let board = &self.journey.board;
        self.line.spot(board.size().pos(board.place(tile)))
    }

    fn is_free(&self, spot: Spot) -> bool {
        let placed = spot.depth == 0 && spot.along < self.placed;
        self.line.covers(spot) && !placed && self.parked != Some(spot)
    }

    fn walk(&mut self, offset: Spot) {
        self.blank = self.blank + offset;
        self.journey.step(self.line.direction(offset).opposite());
    }

    /// Parks the last tile but one in the corner and the last tile below it, then turns both in.
    fn place_last_two(&mut self) {
        let nook = Spot::new(self.placed, 0);
        let corner = nook + Spot::ON;
        let (first, second) = (self.owner(nook), self.owner(corner));
        if self.find(first) == nook && self.find(second) == corner {
            return;
        }
        self.carry(first, corner);
        self.parked = Some(corner);
        if self.blank == nook {
            self.walk(Spot::IN);
        }
        if self.find(second) == nook {
            // The nook is a dead end, so nothing can be carried out of it.
            self.go_beside(nook, Spot::IN);
            EXCHANGE.into_iter().for_each(|offset| self.walk(offset));
        } else {
            self.carry(second, corner + Spot::IN);
            self.go_beside(corner + Spot::IN, Spot::BACK + Spot::OUT);
            self.walk(Spot::ON);
            self.walk(Spot::IN);
        }
    }

    fn carry(&mut self, tile: Tile, target: Spot) {
        let mut at = self.find(tile);
        while let Some(heading) = self.heading(at, target) {
            self.go_beside(at, heading);
            self.walk(at - self.blank);
            at = at + heading;
        }
    }

    /// The way to push a tile next. Turning costs three steps and going straight on five, so this
    /// zigzags while it can.
    fn heading(&self, at: Spot, target: Spot) -> Option<Spot> {
        at.towards(target)
            .filter(|&heading| self.is_free(at + heading))
            .min_by_key(|&heading| {
                let way = at + heading - self.blank;
                let tile_in_the_way = self.blank + heading == at;
                way.along.abs() + way.depth.abs() + 2 * i32::from(tile_in_the_way)
            })
    }

    /// Whether the blank, walking between two cells, would push a tile away from its home.
    fn hinders(&self, from: Spot, to: Spot) -> bool {
        !self
            .journey
            .is_homeward(self.line.pos(to), self.line.pos(from))
    }

    /// Takes the blank to one cell of the ring round `tile`, without moving that tile. Of two
    /// equal routes, it takes the one that does more for the tiles on the way.
    fn go_beside(&mut self, tile: Spot, side: Spot) {
        let ring_index = |offset| RING.iter().position(|&cell| cell == offset);
        let from = loop {
            if let Some(index) = ring_index(self.blank - tile) {
                break index;
            }
            let offsets = self.blank.towards(tile + side);
            let offset = offsets
                .filter(|&offset| self.is_free(self.blank + offset))
                .min_by_key(|&offset| self.hinders(self.blank, self.blank + offset));
            self.walk(offset.expect("placed tiles lie in one line, so they block one way at most"));
        };
        let to = ring_index(side).expect("a side is on the ring");
        // The cells from the blank's onward, going round by one place forwards or by seven.
        let arc = |turn: usize| (0..).map(move |count| tile + RING[(from + turn * count) % 8]);
        let steps = |turn, length| arc(turn).zip(arc(turn).skip(1)).take(length);
        let (turn, length) = [(1, (to + 8 - from) % 8), (7, (from + 8 - to) % 8)]
            .into_iter()
            .filter(|&(turn, length)| steps(turn, length).all(|(_, to)| self.is_free(to)))
            .min_by_key(|&(turn, length)| {
                let tied = steps(turn, if length == 4 { length } else { 0 });
                (
                    length,
                    tied.filter(|&(from, to)| self.hinders(from, to)).count(),
                )
            })
            .expect("a region three lines deep leaves one way round open");
        for (from, to) in steps(turn, length) {
            self.walk(to - from);
        }
    }
}
