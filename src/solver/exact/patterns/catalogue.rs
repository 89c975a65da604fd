//! The groups and partitions of some tables, as they see one board.

use crate::puzzle::{Board, Metric};
use crate::solver::tables::{
    CellSet, Family, MAX_CELLS, Order, Partitions, PatternDatabase, Placement, Relabelling,
    TileGroup, members,
};

/// Cells are those of the board as it is, and a tile is known by its cell on that board.
pub struct Catalogue<'a> {
    pub board: &'a Board,
    /// Each group once, however many partitions have it.
    pub groups: Vec<GroupView<'a>>,
    /// The numbers of each partition's groups.
    pub partitions: Vec<Vec<usize>>,
}

#[derive(Clone, Copy)]
pub struct GroupView<'a> {
    pub table: PatternDatabase<'a>,
    /// Where the table has each of the board's cells.
    pub map: Relabelling,
    pub tiles: CellSet,
    pub placement: Placement,
    pub distance: u8,
}

impl<'a> Catalogue<'a> {
    /// `tables` must serve the goal's family.
    pub fn new(board: &'a Board, goal: &Board, tables: &'a Partitions, words: &'a [u64]) -> Self {
        let (family, upright) = Family::of(goal, Metric::Steps).expect("the goal has tables");
        let upright = upright.map();
        let (mut homes, mut groups) = (Vec::new(), Vec::new());
        let mut number = |group: &TileGroup| {
            let known = homes.iter().position(|&cells| cells == group.cells);
            known.unwrap_or_else(|| {
                let table = tables.table(group, words);
                homes.push(group.cells);
                groups.push(GroupView::new(board, goal, upright, group, table));
                groups.len() - 1
            })
        };
        let partitions = tables.groups(family.blank).iter();
        let partitions = partitions.map(|it| it.iter().map(&mut number).collect());
        let partitions = partitions.collect();
        Self {
            board,
            groups,
            partitions,
        }
    }

    /// With only some of the partitions, and the groups that those have.
    pub fn only(&self, chosen: &[usize]) -> Self {
        let mut kept = Vec::new();
        let mut number = |&group: &usize| {
            kept.iter().position(|&it| it == group).unwrap_or_else(|| {
                kept.push(group);
                kept.len() - 1
            })
        };
        let partitions = chosen.iter().map(|&it| &self.partitions[it]);
        let partitions = partitions.map(|it| it.iter().map(&mut number).collect());
        let partitions = partitions.collect();
        let groups = kept.into_iter().map(|it| self.groups[it]).collect();
        Self {
            board: self.board,
            groups,
            partitions,
        }
    }

    /// The numbers of each tile's groups.
    pub fn groups_by_tile(&self) -> [Vec<usize>; MAX_CELLS] {
        let mut by_tile: [Vec<usize>; MAX_CELLS] = Default::default();
        for (number, group) in self.groups.iter().enumerate() {
            members(group.tiles).for_each(|tile| by_tile[tile].push(number));
        }
        by_tile
    }

    /// Each partition's estimate, given each group's distance.
    pub fn sums(&self, distance: impl Fn(usize) -> u8) -> impl Iterator<Item = usize> {
        let sum =
            move |groups: &Vec<usize>| groups.iter().map(|&it| usize::from(distance(it))).sum();
        self.partitions.iter().map(sum)
    }
}

impl<'a> GroupView<'a> {
    fn new(
        board: &Board,
        goal: &Board,
        upright: Relabelling,
        group: &TileGroup,
        table: PatternDatabase<'a>,
    ) -> Self {
        let map = upright.map(|cell| group.turn.apply(cell.into()) as u8);
        let (mut tiles, mut filled, mut places) = (0, 0, [0; MAX_CELLS]);
        for home in (0..board.size().cells()).filter(|&it| group.cells >> upright[it] & 1 == 1) {
            let cell = board.place(goal.cells()[home]);
            tiles |= 1 << cell;
            filled |= 1 << map[cell];
            let earlier = group.pattern.cells & ((1 << map[home]) - 1);
            places[usize::from(map[cell])] = earlier.count_ones() as usize;
        }
        let placement = Placement {
            cells: filled,
            order: Order::new(members(filled).map(|cell| places[cell])),
        };
        Self {
            table,
            map,
            tiles,
            placement,
            distance: table.distance(placement, map[board.place(0)].into()),
        }
    }

    /// A tile's place among the pattern's in the goal.
    pub fn number(&self, tile: usize) -> usize {
        self.placement.tile_in(self.map[tile].into())
    }
}
