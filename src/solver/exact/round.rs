//! One round of the search: is there a path of exactly this length?
//!
//! A large round is split into tasks, the same on any number of threads. Their nodes are charged
//! to the budget in task order and the first task's path wins, so the outcome is that of one
//! thread doing them in turn.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::walk::{Event, Guide, Subtree, Walk};
use crate::puzzle::Direction;
use crate::solver::watch::Watch;
use crate::solver::workers::Workers;

#[derive(Clone, Copy)]
pub struct Round<'a> {
    pub length: usize,
    pub budget: u64,
    pub watch: Watch<'a>,
}

pub enum Outcome {
    Found(Vec<Direction>),
    /// There is no path of this length.
    Exhausted,
    /// The budget, the deadline or the watcher ended the round.
    Stopped,
}

/// How deep each task of the round before got. The path that a round finds has mostly been cut off
/// only a little short of the goal in the round before, so the deepest tasks' branches go first.
#[derive(Default)]
pub struct Leads {
    /// The length of the prefixes.
    depth: usize,
    reaches: HashMap<Vec<Direction>, usize>,
}

/// The paths that start with some steps, and how the search among them went.
#[derive(Default)]
struct Task {
    prefix: Vec<Direction>,
    nodes: AtomicU64,
    /// The greatest depth that it got to.
    reach: AtomicUsize,
    outcome: OnceLock<Outcome>,
}

/// A round's tasks, as its threads share them.
struct Queue<'a> {
    round: Round<'a>,
    tasks: &'a [Task],
    next: AtomicUsize,
    /// The tasks from this one on can no longer change the outcome.
    end: AtomicUsize,
    nodes: AtomicU64,
}

impl Round<'_> {
    /// Runs the round on this thread. Returns the outcome and the nodes to charge.
    pub fn run_whole<G: Guide>(self, walk: &mut Walk<G>) -> (Outcome, u64) {
        let mut tasks = [Task::default()];
        Queue::new(self, &tasks).work(walk);
        self.settle(&mut tasks)
    }

    /// Runs the round as about `count` tasks, and replaces the leads with its own. Returns the
    /// outcome and the nodes to charge.
    pub fn run_split<G: Guide>(
        self,
        walk: &mut Walk<G>,
        count: usize,
        leads: &mut Leads,
        workers: &Workers,
    ) -> (Outcome, u64) {
        let Some(mut tasks) = self.split(walk, count, leads.depth) else {
            return (Outcome::Stopped, 0);
        };
        tasks.sort_by_cached_key(|task| Reverse(leads.reaches.get(&task.prefix[..leads.depth])));
        let queue = Queue::new(self, &tasks);
        workers.on_idle_threads(|| queue.work(&mut walk.clone()));
        let settled = self.settle(&mut tasks);
        leads.depth = tasks.first().map_or(0, |task| task.prefix.len());
        let reach = |task: Task| (task.prefix, task.reach.into_inner());
        leads.reaches = tasks.into_iter().map(reach).collect();
        settled
    }

    /// The branches at the first depth from `least` that has `count` of them, unless the watch ends
    /// the round first. Their nodes are charged when the tasks walk down to them again.
    fn split<G: Guide>(self, walk: &mut Walk<G>, count: usize, least: usize) -> Option<Vec<Task>> {
        let (mut tasks, mut stopped) = (Vec::new(), false);
        for depth in least..=self.length {
            let tree = Subtree {
                prefix: &[],
                depth,
                length: self.length,
            };
            tasks.clear();
            walk.run(&tree, |event| {
                match event {
                    Event::Reached(prefix) => tasks.push(Task {
                        prefix,
                        ..Task::default()
                    }),
                    Event::Generated(_) => stopped |= self.watch.should_stop(),
                }
                if stopped { Break(()) } else { Continue(()) }
            });
            if stopped || tasks.len() >= count {
                break;
            }
        }
        (!stopped).then_some(tasks)
    }

    fn settle(self, tasks: &mut [Task]) -> (Outcome, u64) {
        let mut nodes = 0;
        for task in tasks {
            nodes += *task.nodes.get_mut();
            match task.outcome.take() {
                _ if nodes > self.budget => return (Outcome::Stopped, self.budget),
                Some(Outcome::Exhausted) => {}
                outcome => return (outcome.unwrap_or(Outcome::Stopped), nodes),
            }
        }
        (Outcome::Exhausted, nodes)
    }
}

impl<'a> Queue<'a> {
    fn new(round: Round<'a>, tasks: &'a [Task]) -> Self {
        Self {
            round,
            tasks,
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(tasks.len()),
            nodes: AtomicU64::new(0),
        }
    }

    /// Does tasks until none is left that matters.
    fn work<G: Guide>(&self, walk: &mut Walk<G>) {
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            if index >= self.end.load(Relaxed) {
                return;
            }
            let task = &self.tasks[index];
            let tree = Subtree {
                prefix: &task.prefix,
                depth: self.round.length,
                length: self.round.length,
            };
            let reach = walk.run(&tree, |event| match event {
                Event::Reached(path) => self.finish(index, Outcome::Found(path)),
                Event::Generated(nodes) => self.charge(index, nodes),
            });
            task.reach.store(reach, Relaxed);
            task.outcome.get_or_init(|| Outcome::Exhausted);
        }
    }

    /// Adds nodes to a task's account, and says whether it may go on.
    fn charge(&self, index: usize, nodes: u64) -> ControlFlow<()> {
        self.tasks[index].nodes.fetch_add(nodes, Relaxed);
        let by_all = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        // Later tasks' nodes must not count against this one: one thread would not have met them.
        let so_far = self.tasks[..=index].iter().map(|it| it.nodes.load(Relaxed));
        let budget = self.round.budget;
        if by_all > budget && so_far.sum::<u64>() > budget
            || index >= self.end.load(Relaxed)
            || self.round.watch.should_stop()
        {
            return self.finish(index, Outcome::Stopped);
        }
        Continue(())
    }

    /// Ends a task, unless it has ended already, and with it all the later ones.
    fn finish(&self, index: usize, outcome: Outcome) -> ControlFlow<()> {
        self.tasks[index].outcome.get_or_init(|| outcome);
        self.end.fetch_min(index + 1, Relaxed);
        Break(())
    }
}
