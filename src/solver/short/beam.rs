//! Beam search: take every step from every board, keep the boards that score best, and repeat.
//!
//! Boards are never copied, so a node costs the same on any size. A node is only its latest
//! steps. The nodes stay in the order of the search tree, so neighbours share most of those
//! steps, and one [`Workboard`] goes from each to the next by taking back a few and making a few.

use std::ops::Range;

use super::budget::CHECK_EVERY;
use super::carry::Journey;
use super::evaluation::Evaluation;
use super::subgoal::Subgoal;
use super::workboard::{Square, SquareMap, Way, Workboard, cell};
use crate::puzzle::Direction;
use crate::solver::watch::Watch;

/// How many scores are sampled to find the cut. More would keep closer to the width asked for.
const SAMPLE: usize = 512;
/// Slots in the table of boards seen, for each board of the width. More would catch more
/// repeats, and miss the processor's cache more often.
const SEEN_SLOTS: usize = 8;

/// A node's latest steps, two bits each, the newest lowest.
#[derive(Clone, Copy, Default)]
struct Trail(u128);

impl Trail {
    const STEPS: usize = u128::BITS as usize / 2;

    fn then(self, way: Way) -> Self {
        Self(self.0 << 2 | u128::from(way.bits()))
    }

    /// The parent's trail, given the step that has since fallen off.
    fn before(self, oldest: Way) -> Self {
        Self(self.0 >> 2 | u128::from(oldest.bits()) << (u128::BITS - 2))
    }

    /// The step that `age` others have followed.
    fn way(self, age: usize) -> Way {
        Way::from_bits((self.0 >> (2 * age)) as u8)
    }

    fn oldest(self) -> Way {
        self.way(Self::STEPS - 1)
    }

    /// Takes a grid from the end of this trail to the end of another.
    #[inline(always)]
    fn switch(&mut self, to: Self, grid: &mut Workboard) {
        let apart = (u128::BITS - (self.0 ^ to.0).leading_zeros()).div_ceil(2) as usize;
        grid.slide((0..apart).map(|age| self.way(age).opposite()));
        grid.slide((0..apart).rev().map(|age| to.way(age)));
        *self = to;
    }
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    trail: Trail,
    /// Zero for the goal.
    hash: u64,
    /// Counted from the best score of the step before, to keep it small.
    score: i32,
    /// The score and the cost of the subgoal, if there is one. Lower is better.
    rank: i32,
}

/// The best node at some time, whose path can be read later.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    depth: usize,
    trail: Trail,
    /// How much the score has changed since the beam's start.
    pub score: i64,
}

/// Boards that are equally many steps from a start. Between calls, the grid shows the best.
pub(super) struct Beam {
    grid: Workboard,
    /// The trail of the node that the grid shows.
    shown: Trail,
    /// For each cell, a bit for each way that the blank may leave it.
    exits: SquareMap<u8>,
    nodes: Vec<Candidate>,
    best: Candidate,
    /// The sum of the best scores of all earlier steps.
    floor: i64,
    depth: usize,
    /// The steps that are too old for a trail. Every node shares them.
    settled: Vec<Way>,
    /// Hashes of recent boards. A newer one takes the slot of an older.
    seen: Vec<u32>,
    children: Vec<Candidate>,
    sample: Vec<i32>,
}

impl Beam {
    /// A beam of one board, whose blank stays in the journey's region.
    pub fn new(journey: &Journey) -> Self {
        let grid = Workboard::new(&journey.board, journey.goal);
        let mut exits = SquareMap::new();
        let mut root = Candidate::default();
        for at in journey.region.positions().map(cell) {
            for way in Way::ALL {
                exits[way.opposite().from(at)] |= way.flag();
            }
            if at != grid.blank() {
                root.hash ^= hash_change(grid.tile(at), at, grid.tile(at));
            }
        }
        Self {
            grid,
            shown: root.trail,
            exits,
            nodes: vec![root],
            best: root,
            floor: 0,
            depth: 0,
            settled: Vec::new(),
            seen: Vec::new(),
            children: Vec::new(),
            sample: Vec::new(),
        }
    }

    /// The best board.
    pub fn grid(&self) -> &Workboard {
        &self.grid
    }

    pub fn is_solved(&self) -> bool {
        self.best.hash == 0
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn width(&self) -> usize {
        self.nodes.len()
    }

    pub fn mark(&self) -> Mark {
        Mark {
            depth: self.depth,
            trail: self.best.trail,
            score: self.floor + i64::from(self.best.score),
        }
    }

    /// The steps from the start to a mark.
    pub fn path(&self, mark: Mark) -> impl Iterator<Item = Direction> {
        let recent = mark.depth.min(Trail::STEPS - 1);
        let settled = self.settled[..mark.depth - recent].iter().copied();
        let recent = (0..recent).rev().map(move |age| mark.trail.way(age));
        settled.chain(recent).map(Way::direction)
    }

    /// Keeps a tile at home, where the best board has it, and drops the boards that do not.
    pub fn lock(&mut self, tile: Square) {
        self.nodes.retain(|node| {
            self.shown.switch(node.trail, &mut self.grid);
            self.grid.place(tile) == tile
        });
        self.shown.switch(self.best.trail, &mut self.grid);
        for way in Way::ALL {
            self.exits[way.opposite().from(tile)] &= !way.flag();
        }
    }

    /// Goes one step deeper, with about `width` boards. After `None`, which means that no new
    /// board was found or that `watch` said to stop, only marks and paths are of use.
    pub fn advance(
        &mut self,
        width: usize,
        evaluation: &Evaluation,
        subgoal: Option<Subgoal>,
        watch: Watch,
    ) -> Option<()> {
        self.children.clear();
        for chunk in chunks(self.nodes.len(), watch) {
            self.expand(chunk?, evaluation, subgoal);
        }
        let cut = self.cut(width);
        let slots = (width * SEEN_SLOTS).next_power_of_two().max(4096);
        if self.seen.len() < slots {
            self.seen = vec![0; slots];
        }
        self.nodes.clear();
        for chunk in chunks(self.children.len(), watch) {
            self.select(chunk?, cut);
        }
        let best = *self.nodes.iter().min_by_key(|node| node.rank)?;
        self.follow(best);
        // Ties at the cut could otherwise widen the beam without limit.
        self.nodes.truncate(2 * width);
        Some(())
    }

    fn expand(&mut self, parents: Range<usize>, evaluation: &Evaluation, subgoal: Option<Subgoal>) {
        let grid = &mut self.grid;
        for parent in &self.nodes[parents] {
            self.shown.switch(parent.trail, grid);
            let mut exits = self.exits[grid.blank()];
            if self.depth > 0 {
                exits &= !parent.trail.way(0).opposite().flag();
            }
            while exits != 0 {
                let way = Way::from_bits(exits.trailing_zeros() as u8);
                exits &= exits - 1;
                let from = way.from(grid.blank());
                let hash = parent.hash ^ hash_change(grid.tile(from), from, grid.blank());
                let score = parent.score - self.best.score + evaluation.change(grid, from);
                let rank = match subgoal {
                    _ if hash == 0 => i32::MIN,
                    Some(subgoal) => score + subgoal.cost_after(grid, from),
                    None => score,
                };
                self.children.push(Candidate {
                    trail: parent.trail.then(way),
                    hash,
                    score,
                    rank,
                });
            }
        }
    }

    /// The rank that about `width` children reach. Sorting them would lose the tree's order.
    fn cut(&mut self, width: usize) -> i32 {
        if self.children.len() <= width {
            return i32::MAX;
        }
        let stride = self.children.len().div_ceil(SAMPLE);
        self.sample.clear();
        let children = self.children.iter().step_by(stride);
        self.sample.extend(children.map(|child| child.rank));
        *self.sample.select_nth_unstable(width / stride).1
    }

    /// Makes nodes of the children that reach the cut and have not been seen before.
    fn select(&mut self, children: Range<usize>, cut: i32) {
        let good = sift(&mut self.children[children], |child| child.rank <= cut);
        let mask = self.seen.len() - 1;
        let new = sift(good, |child| {
            let slot = &mut self.seen[(child.hash >> 32) as usize & mask];
            let check = child.hash as u32 | 1;
            std::mem::replace(slot, check) != check
        });
        self.nodes.extend_from_slice(new);
    }

    /// Shows the new best node. Its oldest step is about to fall off the trail, so that step is
    /// settled, and the few nodes that began otherwise are dropped.
    fn follow(&mut self, best: Candidate) {
        let newest = best.trail.way(0);
        self.shown
            .switch(best.trail.before(self.shown.oldest()), &mut self.grid);
        self.grid.slide([newest].into_iter());
        self.shown = best.trail;

        self.floor += i64::from(self.best.score);
        self.best = best;
        self.depth += 1;
        if self.depth >= Trail::STEPS {
            let way = best.trail.oldest();
            self.settled.push(way);
            let start = self.nodes.partition_point(|node| node.trail.oldest() < way);
            let end = self
                .nodes
                .partition_point(|node| node.trail.oldest() <= way);
            self.nodes.truncate(end);
            self.nodes.drain(..start);
        }
    }
}

/// Splits `0..length`, with a `None` where `watch` says to stop.
fn chunks(length: usize, watch: Watch) -> impl Iterator<Item = Option<Range<usize>>> {
    (0..length).step_by(CHECK_EVERY).map(move |start| {
        (start == 0 || !watch.should_stop()).then(|| start..length.min(start + CHECK_EVERY))
    })
}

/// Like `Vec::retain`, but with no branch: which nodes pass is too random to predict.
fn sift(nodes: &mut [Candidate], mut keep: impl FnMut(&Candidate) -> bool) -> &mut [Candidate] {
    let mut kept = 0;
    for index in 0..nodes.len() {
        let node = nodes[index];
        nodes[kept] = node;
        kept += usize::from(keep(&node));
    }
    &mut nodes[..kept]
}

/// A board's hash is the exclusive or of this for each tile, from its home to its place.
fn hash_change(tile: Square, from: Square, to: Square) -> u64 {
    let key = |at: Square| {
        let bits = (u64::from(tile) << 16 | u64::from(at)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
    };
    key(from) ^ key(to)
}
