//! The pattern databases for targets short of the goal, in either metric.
//!
//! On the way to a target most steps are those of tiles that it ignores, so a table that counted
//! only its own tiles' steps would say little. These count every unit, and know the blank's very
//! cell. So they cannot be added up, but one that has all of a target's colours is exact.

use std::cmp::Reverse;
use std::fmt;

use super::bfs::{Encoding, Graph, Link, MAX_PLACES, PatternBfs, Shuffles};
use super::grid::{CellSet, MAX_CELLS, members, sets};
use super::index::{SetNumbers, place, slide};
use super::memory::OutOfMemoryError;
use crate::puzzle::{Direction, GoalSet, Metric, Move, Size, Tile};

/// The most blocks and entries of a table.
#[derive(Clone, Copy)]
struct Limits {
    blocks: u64,
    entries: u64,
}

/// For a table that is exact, which takes up to a second or two to build.
const EXACT: Limits = Limits {
    blocks: 1_100_000,
    entries: 260_000_000,
};
/// For each of several that share a target's colours.
const PARTIAL: Limits = Limits {
    blocks: 270_000,
    entries: 60_000_000,
};
/// The most tables that one search reads.
pub const MAX_TARGET_TABLES: usize = 4;

/// The goal of one table: the colours of some cells, and where the blank may end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TargetPattern {
    pub size: Size,
    pub metric: Metric,
    /// The colour of each cell, from 1. The tiles of all other cells are alike, and have 0.
    pub colours: [u8; MAX_CELLS],
    pub ends: CellSet,
    /// The first so many cells hold tiles that may not move.
    pub walls: usize,
}

impl TargetPattern {
    /// Whether a size can have any.
    pub fn serves(size: Size) -> bool {
        size.cells() <= MAX_CELLS
    }

    /// The patterns that serve a target best. There are none if its board or its colours are too
    /// large.
    pub fn for_target(target: &GoalSet, metric: Metric) -> Vec<Self> {
        if !Self::serves(target.goal().size()) {
            return Vec::new();
        }
        // One colour goes without saying. It must be the blank's, if any tile has that.
        let mut classes = target.classes();
        classes.retain(|class| !class.is_empty());
        let is_free = |class: &[Tile]| target.colour(class[0]) == 0;
        let key = |&at: &usize| (!is_free(&classes[at]), Reverse(classes[at].len()));
        let unsaid = (0..classes.len()).min_by_key(key);
        let unsaid = classes.remove(unsaid.expect("a board has tiles"));
        let whole = Self::showing(target, metric, &classes);
        if whole.is_within(EXACT) {
            return vec![whole];
        } else if !is_free(&unsaid) {
            classes.push(unsaid);
        }
        let fits =
            |classes: &[Vec<Tile>]| Self::showing(target, metric, classes).is_within(PARTIAL);
        classes.retain(|class| fits(std::slice::from_ref(class)));
        // Each table goes on from the last, and the final one fills up from the start.
        let (mut patterns, mut shown) = (Vec::new(), 0);
        while shown < classes.len() && patterns.len() < MAX_TARGET_TABLES {
            let count = (1..=classes.len())
                .take_while(|&it| fits(&classes[..it]))
                .count();
            patterns.push(Self::showing(target, metric, &classes[..count]));
            classes.rotate_left(count);
            shown += count;
        }
        patterns
    }

    /// The pattern with some of a target's colours, each given by its tiles.
    pub fn showing(target: &GoalSet, metric: Metric, classes: &[Vec<Tile>]) -> Self {
        let goal = target.goal();
        let mut homes: Vec<Vec<_>> = (classes.iter())
            .map(|class| class.iter().map(|&tile| goal.place(tile)).collect())
            .collect();
        homes.sort_by_key(|cells| cells.iter().min().copied());
        let mut colours = [0; MAX_CELLS];
        for (colour, cells) in (1..).zip(homes) {
            cells.into_iter().for_each(|cell| colours[cell] = colour);
        }
        let ends = (0..goal.size().cells()).filter(|&cell| target.wanted(cell) == 0);
        Self {
            size: goal.size(),
            metric,
            colours,
            ends: ends.map(|cell| 1 << cell).sum(),
            walls: 0,
        }
    }

    /// Whether it tells apart all the tiles that a target does.
    pub fn is_exact_for(&self, target: &GoalSet) -> bool {
        let unsaid = (0..self.size.cells()).filter(|&cell| self.colours[cell] == 0);
        let tiles = unsaid.filter(|&cell| cell != target.goal().place(0));
        let mut colours = tiles.map(|cell| target.wanted(cell));
        colours
            .next()
            .is_none_or(|first| colours.all(|it| it == first))
    }

    fn is_within(&self, limits: Limits) -> bool {
        let choose = |all: usize, some: usize| {
            (0..some).fold(1, |ways, taken| {
                ways * (all - taken) as u64 / (taken as u64 + 1)
            })
        };
        let (cells, tiles) = (self.size.cells() - self.walls, self.order().count());
        let blocks = choose(cells, tiles) * (cells - tiles) as u64;
        let (mut ranks, mut left) = (1_u64, tiles);
        for colour in 1..=MAX_CELLS as u8 {
            let count = self.order().filter(|&it| it == colour).count();
            (ranks, left) = (ranks.saturating_mul(choose(left, count)), left - count);
        }
        tiles < MAX_PLACES
            && ranks <= u16::MAX.into()
            && blocks <= limits.blocks
            && blocks * ranks <= limits.entries
    }

    /// The colours of its tiles in reading order.
    fn order(&self) -> impl Iterator<Item = u8> + use<> {
        self.colours.into_iter().filter(|&colour| colour != 0)
    }

    /// The inverse of its `Display`.
    pub fn read(size: Size, metric: Metric, picture: &str) -> Option<Self> {
        let mut pattern = Self {
            size,
            metric,
            colours: [0; MAX_CELLS],
            ends: 0,
            walls: 0,
        };
        for (cell, letter) in picture.bytes().enumerate().take(MAX_CELLS) {
            match letter {
                b'0' => pattern.ends |= 1 << cell,
                b'x' => pattern.walls += 1,
                b'a'..=b'o' => pattern.colours[cell] = letter - b'a' + 1,
                _ => {}
            }
        }
        let is_same =
            Self::serves(size) && picture.len() == size.cells() && pattern.to_string() == picture;
        (is_same && pattern.ends != 0 && pattern.is_within(EXACT)).then_some(pattern)
    }
}

/// A letter for each cell: its colour, `0` where the blank may end, `x` for a wall, or else `_`.
impl fmt::Display for TargetPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |cell: usize| match self.colours[cell] {
            _ if cell < self.walls => 'x',
            0 if self.ends >> cell & 1 == 1 => '0',
            0 => '_',
            colour => char::from(b'a' + colour - 1),
        };
        f.write_str(&String::from_iter((0..self.size.cells()).map(letter)))
    }
}

/// The colours of a pattern's tiles in reading order, four bits each with the first highest.
type Order = u64;

/// Where the entries of a pattern's table are.
pub struct TargetIndex {
    pub pattern: TargetPattern,
    tiles: usize,
    /// How many cells are neither walls nor the pattern's.
    gaps: usize,
    sets: SetNumbers,
    /// The order of each rank.
    orders: Vec<Order>,
    shuffles: Shuffles,
    block_words: usize,
    /// For each cell and direction, the cell whose tile can go that way into it.
    sources: [[Option<u8>; 4]; MAX_CELLS],
}

/// Where a pattern's tiles and the blank are.
#[derive(Clone, Copy, Default)]
pub struct Position {
    cells: CellSet,
    rank: u16,
    blank: u8,
}

impl TargetIndex {
    pub fn new(pattern: TargetPattern) -> Self {
        let TargetPattern { size, walls, .. } = pattern;
        let tiles = pattern.order().count();
        let mut sources = [[None; 4]; MAX_CELLS];
        for (sources, pos) in sources.iter_mut().zip(size.positions()) {
            *sources = Direction::ALL.map(|direction| {
                let source = size.index(size.neighbour(pos, direction.opposite())?);
                (source >= walls).then_some(source as u8)
            });
        }
        let mut orders = vec![0];
        for (len, colour) in pattern.order().enumerate() {
            let longer = |order| (0..=len).map(move |after| insert(order, after, colour.into()));
            orders = orders.into_iter().flat_map(longer).collect();
            orders.sort_unstable();
            orders.dedup();
        }
        let mut shuffles = Shuffles::default();
        // A tile that slides up or down passes less than a row of others.
        let slides = (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to)));
        for (from, to) in slides.filter(|&(from, to)| (1..size.cols()).contains(&from.abs_diff(to)))
        {
            let before = |&order: &Order| {
                let (rest, colour) = remove(order, tiles - 1 - to);
                rank_of(&orders, insert(rest, tiles - 1 - from, colour))
            };
            shuffles[from][to] = orders.iter().map(before).collect();
            shuffles[from][to].resize(orders.len().next_multiple_of(64), 0);
        }
        Self {
            pattern,
            tiles,
            gaps: size.cells() - walls - tiles,
            sets: SetNumbers::new(sets(size.cells() - walls, tiles)),
            block_words: orders.len().div_ceil(64),
            orders,
            shuffles,
            sources,
        }
    }

    /// The length of the table.
    pub fn words(&self) -> usize {
        2 * self.sets.len() * self.gaps * self.block_words
    }

    pub fn entries(&self) -> usize {
        self.sets.len() * self.gaps * self.orders.len()
    }

    /// The position in which each cell has a colour.
    pub fn position(&self, colour: impl Fn(usize) -> u8, blank: usize) -> Position {
        let (mut cells, mut order) = (0, 0);
        for cell in self.pattern.walls..self.pattern.size.cells() {
            if let colour @ 1.. = colour(cell) {
                (cells, order) = (cells | 1 << cell, insert(order, 0, colour.into()));
            }
        }
        Position {
            cells,
            rank: rank_of(&self.orders, order),
            blank: blank as u8,
        }
    }

    /// The position after a step, if that can be made.
    #[inline]
    pub fn step(&self, position: Position, direction: Direction) -> Option<Position> {
        let (blank, cells, [was, is]) = self.slide(position.cells, position.blank, direction)?;
        let rank = match was == is {
            true => position.rank,
            false => self.shuffles[usize::from(is)][usize::from(was)][usize::from(position.rank)],
        };
        Some(Position { cells, rank, blank })
    }

    /// The blank and the cells after a step, and the place of its tile before and after.
    #[inline]
    fn slide(&self, cells: CellSet, blank: u8, way: Direction) -> Option<(u8, CellSet, [u8; 2])> {
        let source = self.sources[usize::from(blank)][way as usize]?;
        let (cells, places) = match cells >> source & 1 {
            0 => (cells, [0; 2]),
            _ => slide(cells, source.into(), blank.into()),
        };
        Some((source, cells, places.map(|it| it as u8)))
    }

    #[inline]
    fn block(&self, cells: CellSet, blank: u8) -> usize {
        let (walls, blank) = (self.pattern.walls, usize::from(blank));
        self.sets.of(cells >> walls) * self.gaps + blank - walls - place(cells, blank) as usize
    }

    /// The search that fills the table `words`.
    pub fn search(&self, words: &mut [u64]) -> Result<PatternBfs, OutOfMemoryError> {
        let TargetPattern { size, walls, .. } = self.pattern;
        let (mut links, mut starts) = (Vec::new(), vec![0]);
        let blocks = self.sets.len() * self.gaps;
        (links
            .try_reserve(4 * blocks)
            .and(starts.try_reserve(blocks)))
        .map_err(|_| OutOfMemoryError)?;
        let open: CellSet = (1 << size.cells()) - (1 << walls);
        for cells in sets(size.cells() - walls, self.tiles).map(|set| set << walls) {
            for blank in members(open & !cells) {
                let link = |way| self.link(cells, blank as u8, way);
                links.extend(Direction::ALL.into_iter().filter_map(link));
                starts.push(links.len() as u32);
            }
        }
        let graph = Graph {
            links,
            starts,
            shuffles: self.shuffles.clone(),
            block_words: self.block_words,
            encoding: Encoding::TwoBits,
        };
        let solved = self.position(|cell| self.pattern.colours[cell], 0);
        let goals = members(self.pattern.ends).map(|end| self.block(solved.cells, end as u8));
        PatternBfs::new(graph, (&Vec::from_iter(goals), solved.rank.into()), words)
    }

    #[inline]
    fn link(&self, cells: CellSet, blank: u8, way: Direction) -> Option<Link> {
        let (blank, cells, places) = self.slide(cells, blank, way)?;
        let (earlier, later) = self.sources[usize::from(blank)].split_at(way as usize);
        let goes_on = self.pattern.metric == Metric::Moves && later[0].is_some();
        Some(Link {
            block: self.block(cells, blank) as u32,
            places,
            onward: goes_on.then(|| earlier.iter().flatten().count() as u8),
        })
    }
}

/// With one more colour, which has `after` others after it.
fn insert(order: Order, after: usize, colour: Order) -> Order {
    let low = (1 << (4 * after)) - 1;
    (order & !low) << 4 | colour << (4 * after) | order & low
}

/// The inverse of [`insert`].
fn remove(order: Order, after: usize) -> (Order, Order) {
    let low = (1 << (4 * after)) - 1;
    (order >> 4 & !low | order & low, order >> (4 * after) & 15)
}

fn rank_of(orders: &[Order], order: Order) -> u16 {
    orders.partition_point(|&it| it < order) as u16
}

/// How many units each position of a pattern is from its goal.
#[derive(Clone, Copy)]
pub struct TargetTable<'a> {
    pub index: &'a TargetIndex,
    pub words: &'a [u64],
}

impl TargetTable<'_> {
    /// The distance modulo 3.
    #[inline]
    fn read(&self, Position { cells, rank, blank }: Position) -> u8 {
        let (words, rank) = (self.index.block_words, usize::from(rank));
        let at = 2 * words * self.index.block(cells, blank) + rank / 64;
        let bit = |at: usize| (self.words[at] >> (rank % 64) & 1) as u8;
        (bit(at) + 2 * bit(at + words) + 2) % 3
    }

    /// The distance of a position that is one unit from one at `distance`.
    #[inline]
    pub fn distance_beside(&self, position: Position, distance: u8) -> u8 {
        let rise = (self.read(position) + 4 - distance % 3) % 3;
        distance.saturating_add(rise).saturating_sub(1)
    }

    /// The units that lead nearer the goal, in the order `LRUD`. There are none at the goal.
    pub fn downhill(&self, position: Position) -> impl Iterator<Item = (Move, Position)> {
        let longest = self.index.pattern.metric.longest_unit().min(MAX_CELLS);
        let along = move |way| {
            (1..=longest).scan(position, move |at, steps| {
                *at = self.index.step(*at, way)?;
                Some((Move::new(way, steps)?, *at))
            })
        };
        let lower = (self.read(position) + 2) % 3;
        let units = Direction::ALL.into_iter().flat_map(along);
        units.filter(move |&(_, next)| self.read(next) == lower)
    }

    /// The distance of a position, found by walking downhill to the goal.
    pub fn distance(&self, position: Position) -> u8 {
        let walk = std::iter::successors(Some(position), |&at| Some(self.downhill(at).next()?.1));
        (walk.take(u8::MAX.into()).count() - 1) as u8
    }
}
