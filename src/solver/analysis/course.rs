//! The distances of the boards along a path.

use super::purse::Purse;
use crate::puzzle::{Board, Move};
use crate::solver::known::{Known, is_optimal};
use crate::solver::notebook::Notebook;

/// What is known about the board between two moves, in little memory.
#[derive(Clone, Copy)]
struct Post {
    least: u32,
    most: u32,
    best: Option<Move>,
}

impl Post {
    const UNKNOWN: Self = Self {
        least: 0,
        most: u32::MAX,
        best: None,
    };

    fn learn(&mut self, known: &Known) {
        self.least = self.least.max(known.bound().count() as u32);
        if known.distance() < self.most as usize {
            (self.most, self.best) = (known.distance() as u32, known.path().first());
        }
    }
}

/// A path's boards, and what is known about each.
pub struct Course<'a> {
    moves: &'a [Move],
    /// The first board and the last.
    ends: [(&'a Board, &'a mut Known); 2],
    posts: Vec<Post>,
    notebook: &'a mut Notebook,
}

impl<'a> Course<'a> {
    /// The moves must be legal, and lead from the first of the boards to the second.
    pub fn new(
        moves: &'a [Move],
        ends: [(&'a Board, &'a mut Known); 2],
        notebook: &'a mut Notebook,
    ) -> Self {
        let posts = vec![Post::UNKNOWN; moves.len() + 1];
        Self {
            moves,
            ends,
            posts,
            notebook,
        }
    }

    /// What is known about the first board and the last.
    pub fn ends(&self) -> [&Known; 2] {
        self.ends.each_ref().map(|(_, known)| &**known)
    }

    /// The last board goes first, since the moves and its path together are a path from the first.
    pub fn search(&mut self, purse: &mut Purse) {
        let [(start, first), (end, last)] = &mut self.ends;
        if start == end {
            first.merge(last);
        } else {
            purse.refine_aside(end, last, 25);
            self.sweep(Bearing::Back, purse, &mut 0);
        }
        let (start, first) = &mut self.ends[0];
        purse.refine(start, first, purse.left() - 25);
        // Forwards, only mistakes and new short cuts need a search. Backwards, every good move
        // does, but that way starts from the easy end.
        let mut nodes = purse.nodes(purse.left());
        self.sweep(Bearing::On, purse, &mut nodes);
        if !self.is_exact() {
            self.sweep(Bearing::Back, purse, &mut nodes);
        }
        for (board, known) in &self.ends {
            self.notebook.note(board, known);
        }
    }

    /// Carries what is known from one end to the other. From a proved end it proves each board in
    /// turn, for as long as the nodes last.
    fn sweep(&mut self, bearing: Bearing, purse: &Purse, nodes: &mut u64) {
        let (count, from) = (self.moves.len(), bearing as usize);
        let (mut board, mut known) = (self.ends[from].0.clone(), self.ends[from].1.clone());
        self.posts[from * count].learn(&known);
        for done in 0..count {
            let (mv, post) = match bearing {
                Bearing::On => (self.moves[done], done + 1),
                Bearing::Back => (self.moves[count - 1 - done].opposite(), count - 1 - done),
            };
            for unit in known.metric().units(mv) {
                let strays = known.next_unit() != Some(unit);
                let must_prove = strays && known.is_optimal() && *nodes > 0;
                if must_prove {
                    // A detour often comes back here.
                    self.notebook.note(&board, &known);
                }
                board.slide(unit).expect("the moves are legal");
                known.follow(unit);
                if must_prove {
                    self.notebook.recall(&board, &mut known);
                    purse.settle(&board, &mut known, nodes);
                    self.notebook.note(&board, &known);
                }
            }
            self.posts[post].learn(&known);
        }
        let (_, other) = &mut self.ends[1 - from];
        other.merge(&known);
        self.posts[(1 - from) * count].learn(other);
    }

    pub fn is_exact(&self) -> bool {
        self.posts
            .iter()
            .all(|it| is_optimal(it.most as usize, it.least as usize))
    }

    /// The index of each move that is proved to have lost ground, and the best move there.
    pub fn losses(&self) -> impl Iterator<Item = (usize, Option<Move>)> {
        let moves = self.moves.iter().zip(self.posts.windows(2)).enumerate();
        let cost = |mv| self.ends[0].1.metric().units(mv).len() as u32;
        let lost =
            moves.filter(move |&(_, (&mv, posts))| posts[1].least + cost(mv) > posts[0].most);
        lost.map(|(index, (_, posts))| (index, posts[0].best))
    }
}

/// Each is the index of the end that it starts from.
#[derive(Clone, Copy)]
enum Bearing {
    On,
    Back,
}
