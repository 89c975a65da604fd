//! The way that people solve the puzzle: carry one tile home at a time, edge by edge.
//!
//! Nothing here searches, so it always ends, in time proportional to the path.

use super::draft::Draft;
use super::edge::{BoardEdge, Spot};
use crate::puzzle::{Direction, Path, Tile};

/// Carries every tile home.
pub(super) fn finish(mut draft: Draft) -> Path {
    take_free_steps(&mut draft);
    while let Some(edge) = draft.unsolved_edge() {
        (0..edge.length - 1).for_each(|along| place(&mut draft, edge, along));
    }
    turn_last_square(&mut draft);
    draft.path
}

/// Brings home the tile that belongs `along` cells into an edge whose earlier tiles are home.
/// The last two tiles can only go in together, so the last but one stands for both.
pub(super) fn place(draft: &mut Draft, edge: BoardEdge, along: i32) {
    take_free_steps(draft);
    let mut carrier = Carrier {
        blank: edge.spot(draft.board.blank()),
        draft,
        edge,
        placed: along,
        parked: None,
    };
    if along < edge.length - 2 {
        let home = Spot::new(along, 0);
        carrier.carry(carrier.owner(home), home);
    } else {
        carrier.place_last_two();
    }
}

/// Solves a 2x2 region, whose twelve arrangements lie on one circle.
fn turn_last_square(draft: &mut Draft) {
    let mut turned = 0;
    while draft.board != *draft.goal {
        turn(draft, true);
        turned += 1;
    }
    // A full circle backwards cancels those steps, and leaves the shorter way round.
    if turned > 6 {
        (0..12).for_each(|_| turn(draft, false));
    }
}

fn turn(draft: &mut Draft, clockwise: bool) {
    let (blank, first) = (draft.board.blank(), draft.region.first);
    let (top, left) = (blank.row == first.row, blank.col == first.col);
    draft.step(match ((top == left) == clockwise, top, left) {
        (true, true, _) => Direction::Up,
        (true, false, _) => Direction::Down,
        (false, _, true) => Direction::Left,
        (false, _, false) => Direction::Right,
    });
}

/// Slides tiles homeward while one next to the blank can go so. Such steps are seldom wasted,
/// never disturb a placed tile, and alone undo most short shuffles.
fn take_free_steps(draft: &mut Draft) {
    while let Some(direction) = draft.board.legal().find(|direction| {
        let blank = draft.board.blank();
        draft.is_homeward(blank.step(direction.opposite()), blank)
    }) {
        draft.step(direction);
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

/// The blank's shortest walk that exchanges the last two tiles of an edge, from below the first.
const EXCHANGE: [Spot; 17] = {
    let (on, back, down, up) = (Spot::ON, Spot::BACK, Spot::IN, Spot::OUT);
    [
        up, on, down, back, down, on, up, up, back, down, on, down, back, up, up, on, down,
    ]
};

/// Steers the blank in an edge's coordinates, round the tiles that must stay where they are.
struct Carrier<'a, 'b> {
    draft: &'a mut Draft<'b>,
    edge: BoardEdge,
    blank: Spot,
    /// How many tiles at the start of the edge are home.
    placed: i32,
    /// Where a tile waits for its neighbour.
    parked: Option<Spot>,
}

impl Carrier<'_, '_> {
    fn owner(&self, home: Spot) -> Tile {
        self.draft.goal[self.edge.pos(home)]
    }

    fn find(&self, tile: Tile) -> Spot {
        let board = &self.draft.board;
        self.edge.spot(board.size().pos(board.place(tile)))
    }

    fn is_free(&self, spot: Spot) -> bool {
        let placed = spot.depth == 0 && spot.along < self.placed;
        self.edge.covers(spot) && !placed && self.parked != Some(spot)
    }

    fn walk(&mut self, offset: Spot) {
        self.blank = self.blank + offset;
        self.draft.step(self.edge.direction(offset).opposite());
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
            .draft
            .is_homeward(self.edge.pos(to), self.edge.pos(from))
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
        for (from, to) in steps(turn, length) {
            self.walk(to - from);
        }
    }
}
