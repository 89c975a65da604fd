//! The parts of an iteration, and the order in which they are tried.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::puzzle::Move;

pub enum Verdict {
    Found(Vec<Move>),
    /// There is no path of this length.
    Exhausted,
    /// The budget ended the iteration, or an earlier task did.
    Stopped,
    /// The deadline or the watcher did.
    Interrupted,
}

/// How each task of the iteration before went. The path that an iteration finds has mostly been cut off
/// only a little short of the goal in the iteration before, so the deepest tasks' branches go first.
#[derive(Default)]
pub struct Leads {
    /// The length of the prefixes.
    pub depth: usize,
    by_prefix: HashMap<Vec<Move>, Lead>,
}

#[derive(Clone, Copy)]
struct Lead {
    reach: usize,
    nodes: u64,
}

impl Leads {
    /// A task for each of the prefixes, which are in order, with the most promising first.
    pub fn tasks(&self, prefixes: Vec<Vec<Move>>) -> Vec<Task> {
        let mut tasks: Vec<_> = prefixes.into_iter().map(Task::new).collect();
        let lead = |task: &Task| self.by_prefix.get(&task.prefix[..self.depth]);
        for heirs in tasks.chunk_by_mut(|a, b| a.prefix[..self.depth] == b.prefix[..self.depth]) {
            let share = lead(&heirs[0]).map_or(0, |it| it.nodes) / heirs.len() as u64;
            heirs.iter_mut().for_each(|task| task.weight = share + 1);
        }
        tasks.sort_by_cached_key(|task| Reverse(lead(task).map(|it| it.reach)));
        tasks
    }

    pub fn of(tasks: Vec<Task>) -> Self {
        let lead = |task: Task| {
            let (reach, nodes) = (task.reach.into_inner(), task.nodes.into_inner());
            (task.prefix, Lead { reach, nodes })
        };
        Self {
            depth: tasks.first().map_or(0, |task| task.prefix.len()),
            by_prefix: tasks.into_iter().map(lead).collect(),
        }
    }
}

/// The paths that start with some edges, and how the search among them went.
#[derive(Default)]
pub struct Task {
    pub prefix: Vec<Move>,
    /// Its expected part of the iteration's work.
    pub weight: u64,
    pub nodes: AtomicU64,
    /// The greatest depth that it got to.
    pub reach: AtomicUsize,
    pub verdict: OnceLock<Verdict>,
}

impl Task {
    fn new(prefix: Vec<Move>) -> Self {
        Self {
            prefix,
            ..Self::default()
        }
    }
}
