//! The heuristic for a target short of the goal: the highest of its tables, and of these bounds,
//! which need none.
//!
//! - Each border between two rows or columns must be crossed by as many tiles of a colour as one
//!   side has too many. For a tile with a colour of its own, that is its Manhattan distance.
//! - The blank must walk to such a tile, and round it between any two of its steps.
//! - Each tile on a cell of another colour must move, and the blank may have to go home.

use std::sync::Arc;

use super::trail::Trail;
use crate::puzzle::{Board, Direction, GoalSet, Metric, Tile};
use crate::solver::ida::{Edge, Heuristic, Node, alternating_from_either};
use crate::solver::pdb::{MAX_TARGET_TABLES, Position, TargetTable};

/// The most tiles whose journeys are weighed one by one.
const MAX_FOLLOWED: usize = 8;

/// A row and a column from 0.
type Coords = [u8; 2];

/// What the bounds need to know of a target.
struct Rules {
    cells: Vec<Coords>,
    sides: [usize; 2],
    /// The colour that each cell must have.
    wanted: Vec<u16>,
    colours: Vec<Colour>,
    /// The home of each tile that is followed.
    homes: Vec<Coords>,
    blank_home: Option<Coords>,
}

#[derive(Clone, Copy)]
enum Colour {
    /// Its tiles may be anywhere.
    Free,
    /// It is one tile's, which may have a number among those that are followed.
    Own(Coords, Option<u8>),
    /// It is several tiles', and their surpluses start here.
    Shared(usize),
}

/// A board on its way to a target, with the bounds on its distance that need no tables.
#[derive(Clone)]
pub struct TargetBounds {
    rules: Arc<Rules>,
    /// The colour in each cell.
    colours: Vec<u16>,
    blank: usize,
    /// For each shared colour and each border, how many tiles too many come before it.
    surpluses: Vec<i16>,
    /// For each axis, how many times a tile must cross a border.
    crossings: [i32; 2],
    misplaced: i32,
    /// Where each tile is that is followed.
    places: Vec<Coords>,
}

impl TargetBounds {
    pub fn new(board: &Board, target: &GoalSet) -> Self {
        let (size, goal, classes) = (board.size(), target.goal(), target.classes());
        let cells = Vec::from_iter(
            size.positions()
                .map(|it| [it.row as u8 - 1, it.col as u8 - 1]),
        );
        let ends = |tile| [board, goal].map(|it| cells[it.place(tile)]);
        let mut followed = Vec::from_iter(
            classes[1..]
                .iter()
                .filter(|it| it.len() == 1)
                .map(|it| it[0]),
        );
        followed.sort_by_key(|&tile| std::cmp::Reverse(gaps(ends(tile)).iter().sum::<usize>()));
        followed.truncate(MAX_FOLLOWED);

        let (sides, mut borders) = ([size.rows(), size.cols()], 0);
        let mut colours = vec![Colour::Free];
        for class in &classes[1..] {
            colours.push(if let &[tile] = &class[..] {
                let number = followed.iter().position(|&it| it == tile);
                Colour::Own(ends(tile)[1], number.map(|it| it as u8))
            } else {
                borders += sides[0] + sides[1];
                Colour::Shared(borders - sides[0] - sides[1])
            });
        }
        let colour = |tile: &Tile| target.colour(*tile) as u16;
        let rules = Arc::new(Rules {
            sides,
            wanted: goal.cells().iter().map(colour).collect(),
            colours,
            homes: followed.iter().map(|&tile| ends(tile)[1]).collect(),
            blank_home: (!target.is_blank_free()).then(|| ends(0)[1]),
            cells,
        });
        let mut bounds = Self {
            colours: board.cells().iter().map(colour).collect(),
            blank: board.place(0),
            surpluses: vec![0; borders],
            crossings: [0; 2],
            misplaced: 0,
            places: rules.homes.clone(),
            rules,
        };
        for &tile in classes[1..].iter().flatten() {
            bounds.carry(colour(&tile), goal.place(tile), board.place(tile));
        }
        bounds
    }

    /// Updates the bounds for a tile that goes from one cell to another.
    #[inline]
    fn carry(&mut self, colour: u16, from: usize, to: usize) {
        let rules = &*self.rules;
        let (left, entered) = (rules.cells[from], rules.cells[to]);
        match rules.colours[usize::from(colour)] {
            Colour::Free => return,
            Colour::Own(home, number) => {
                for axis in 0..2 {
                    let gap = |at: Coords| i32::from(at[axis].abs_diff(home[axis]));
                    self.crossings[axis] += gap(entered) - gap(left);
                }
                if let Some(number) = number {
                    self.places[usize::from(number)] = entered;
                }
            }
            Colour::Shared(first) => {
                for axis in 0..2 {
                    let [left, entered] = [left, entered].map(|at| usize::from(at[axis]));
                    let surpluses = &mut self.surpluses[first + axis * rules.sides[0]..];
                    for surplus in &mut surpluses[left.min(entered)..left.max(entered)] {
                        let before = surplus.abs();
                        *surplus += if entered < left { 1 } else { -1 };
                        self.crossings[axis] += i32::from(surplus.abs() - before);
                    }
                }
            }
        }
        self.misplaced +=
            i32::from(rules.wanted[from] == colour) - i32::from(rules.wanted[to] == colour);
    }

    /// Takes the blank along a line.
    #[inline]
    fn push(&mut self, end: usize) {
        let is_in_row = self.rules.cells[self.blank][0] == self.rules.cells[end][0];
        let stride = if is_in_row { 1 } else { self.rules.sides[1] };
        while self.blank != end {
            let to = self.blank;
            self.blank = if end < to { to - stride } else { to + stride };
            self.carry(self.colours[self.blank], self.blank, to);
            self.colours.swap(self.blank, to);
        }
    }

    /// No path is shorter than this.
    #[inline]
    pub fn estimate(&self, metric: Metric) -> usize {
        let (rules, blank) = (&*self.rules, self.rules.cells[self.blank]);
        let walk = rules.blank_home.map_or([0; 2], |home| gaps([blank, home]));
        let crossings = self.crossings.map(|it| it as usize);
        let journeys = (self.places.iter().zip(&rules.homes)).filter(|(at, home)| at != home);
        match metric {
            Metric::Steps => {
                // After its first step, a tile takes three for each turn and five to go straight.
                let steps = |(&at, &home)| {
                    let ([rows, cols], way) = (gaps([at, home]), gaps([at, blank]));
                    way[0]
                        + way[1]
                        + 3 * (rows + cols - 1)
                        + 2 * rows.abs_diff(cols).saturating_sub(1)
                };
                let least = (crossings[0] + crossings[1]).max(walk[0] + walk[1]);
                journeys
                    .map(steps)
                    .fold(least.max(self.misplaced as usize), usize::max)
            }
            Metric::Moves => {
                let mut pushes = [0, 1].map(|it| {
                    crossings[it]
                        .div_ceil(rules.sides[it] - 1)
                        .max(walk[it].min(1))
                });
                // Between two pushes of a tile in one direction, the blank must go back.
                for gaps in journeys.map(|(&at, &home)| gaps([at, home])) {
                    pushes = [0, 1].map(|it| pushes[it].max((2 * gaps[it]).saturating_sub(1)));
                }
                let longest = rules.sides[0].max(rules.sides[1]) - 1;
                alternating_from_either(pushes).max((self.misplaced as usize).div_ceil(longest))
            }
        }
    }
}

/// The rows and the columns between two cells.
#[inline]
fn gaps([one, other]: [Coords; 2]) -> [usize; 2] {
    [0, 1].map(|axis| one[axis].abs_diff(other[axis]).into())
}

/// The heuristic in moves if `MOVES`, and else in steps.
#[derive(Clone)]
pub struct TargetHeuristic<'a, const MOVES: bool> {
    bounds: TargetBounds,
    tables: &'a [TargetTable<'a>],
    /// The cells that the blank has stopped in, from the start to the board of the bounds.
    trail: Vec<usize>,
    start: (Readings, usize),
}

/// A board as each table sees it.
#[derive(Clone, Copy, Default)]
pub struct Readings {
    depth: u32,
    positions: [Position; MAX_TARGET_TABLES],
    distances: [u8; MAX_TARGET_TABLES],
}

impl<'a, const MOVES: bool> TargetHeuristic<'a, MOVES> {
    /// The tables must be those of patterns of the target that `bounds` are for.
    pub fn new(bounds: TargetBounds, tables: &'a [TargetTable<'a>]) -> Self {
        let mut readings = Readings::default();
        for (at, table) in tables.iter().enumerate() {
            let colour = |cell: usize| {
                let home = bounds
                    .rules
                    .wanted
                    .iter()
                    .position(|&it| it == bounds.colours[cell]);
                home.map_or(0, |home| table.index.pattern.colours[home])
            };
            readings.positions[at] = table.index.position(colour, bounds.blank);
            readings.distances[at] = table.distance(readings.positions[at]);
        }
        let distances = readings.distances.into_iter().map(usize::from);
        Self {
            start: (
                readings,
                distances.fold(bounds.estimate(Self::METRIC), usize::max),
            ),
            trail: vec![bounds.blank],
            tables,
            bounds,
        }
    }

    /// What the tables say after an edge, unless that is above `allowance`.
    #[inline]
    fn read(&self, mut readings: Readings, edge: &Edge, allowance: usize) -> Option<Readings> {
        for (at, table) in self.tables.iter().enumerate() {
            let step = |position, way: Direction| table.index.step(position, way);
            let position = edge
                .mv
                .directions()
                .try_fold(readings.positions[at], step)?;
            let distance = table.distance_beside(position, readings.distances[at]);
            if usize::from(distance) > allowance {
                return None;
            }
            (readings.positions[at], readings.distances[at]) = (position, distance);
        }
        readings.depth += 1;
        Some(readings)
    }
}

impl<const MOVES: bool> Trail for TargetHeuristic<'_, MOVES> {
    fn stops(&mut self) -> &mut Vec<usize> {
        &mut self.trail
    }

    fn push(&mut self, _: usize, end: usize) {
        self.bounds.push(end);
    }
}

impl<const MOVES: bool> Heuristic for TargetHeuristic<'_, MOVES> {
    type State = Readings;

    const METRIC: Metric = if MOVES { Metric::Moves } else { Metric::Steps };
    const WIDTH: usize = 1;

    fn start(&self) -> (Readings, usize) {
        self.start
    }

    fn expand(&mut self, nodes: &mut Vec<Node<Readings>>, edges: &[Edge], allowance: usize) {
        let Some(first) = edges.first() else { return };
        let parent = nodes[first.parent as usize];
        let origin = usize::from(parent.edge.blank);
        self.visit(parent.state.depth as usize, origin);
        for line in edges.chunk_by(|a, b| a.axis() == b.axis()) {
            for &edge in line {
                if let Some(state) = self.read(parent.state, &edge, allowance) {
                    self.bounds.push(edge.blank.into());
                    if self.bounds.estimate(Self::METRIC) <= allowance {
                        nodes.push(Node { state, edge });
                    }
                }
            }
            self.bounds.push(origin);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, Scrambler, Size, Target};
    use crate::solver::bounds::{Cost, Lengths};
    use crate::solver::heuristic::search_target;
    use crate::solver::ida::Ida;
    use crate::solver::pdb::TargetPattern;
    use crate::solver::resources::Resources;
    use crate::solver::watch::Watch;

    #[test]
    fn the_exact_table_partial_ones_and_none_give_the_same_distance() {
        let (resources, goal) = (
            Resources::default(),
            Goal::Last.board(Size::new(3, 4).unwrap()).unwrap(),
        );
        let Resources { store, threads, .. } = &resources;
        for (text, metric) in [
            ("1,2,6,11", Metric::Steps),
            ("1-4", Metric::Moves),
            ("fringe", Metric::Steps),
            ("rows", Metric::Moves),
        ] {
            let target = text.parse::<Target>().unwrap().of(&goal).unwrap();
            let (classes, mut patterns) =
                (target.classes(), TargetPattern::for_target(&target, metric));
            assert!(matches!(patterns[..], [only] if only.is_exact_for(&target)));
            patterns.extend(
                [1..2, 2..4].map(|it| TargetPattern::showing(&target, metric, &classes[it])),
            );
            let open = |&it| store.open_pattern(it, threads, Watch::NEVER).unwrap();
            let opened = Vec::from_iter(patterns.iter().map(open));
            let tables = Vec::from_iter(opened.iter().filter_map(|it| it.for_target()));
            for seed in 0..40 {
                let board = Scrambler::new(seed).shuffle(&goal, &goal, Some(2 + seed as usize / 2));
                let ida = Ida {
                    board: &board,
                    threads,
                    watch: Watch::NEVER,
                    not_first: None,
                    budget: u64::MAX,
                    progress: &|_| None,
                };
                let [exact, partial, none] = [&tables[..1], &tables[1..], &[]].map(|tables| {
                    let lengths = Lengths::of_any_parity(Cost::new(metric, 0), None);
                    let bounds = TargetBounds::new(&board, &target);
                    search_target(lengths, &ida, (bounds, metric), tables).bound
                });
                assert_eq!([partial, none], [exact; 2], "{board} to {text}");
            }
        }
    }
}
