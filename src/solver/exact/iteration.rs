//! One iteration of the search: is there a path of exactly this length?
//!
//! A large iteration is split into tasks, the same on any number of threads. Their nodes are charged
//! to the budget in task order and the first task's path wins, so the verdict is that of one
//! thread doing them in turn. A deadline or a cancel spoils that anyway, so then any task's path does.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::depth_first::{DepthFirst, Event, Heuristic, Subtree};
use super::gauge::Gauge;
use super::tasks::{Leads, Task, Verdict};
use crate::puzzle::Move;
use crate::solver::threads::Threads;
use crate::solver::watch::{Progress, Watch};

#[derive(Clone, Copy)]
pub struct Iteration<'a> {
    pub length: usize,
    pub budget: u64,
    pub watch: Watch<'a>,
}

/// An iteration's tasks, as its threads share them.
struct Queue<'a> {
    iteration: Iteration<'a>,
    tasks: &'a [Task],
    /// The tasks from this one on can no longer change the verdict.
    end: AtomicUsize,
    nodes: AtomicU64,
    gauge: Option<Gauge<'a>>,
}

impl Iteration<'_> {
    /// Runs the iteration on this thread. Returns the verdict and the nodes to charge.
    pub fn run_whole<H: Heuristic>(self, search: &mut DepthFirst<H>) -> (Verdict, u64) {
        let mut tasks = [Task::default()];
        Queue::new(self, &tasks, None).work(&mut (0..1), search);
        self.settle(&mut tasks)
    }

    /// Runs the iteration as about `count` tasks, and replaces the leads with its own. It reports
    /// how far it has come, if there is `progress` to add that to. Returns the verdict and the nodes to charge.
    pub fn run_split<H: Heuristic>(
        self,
        search: &mut DepthFirst<H>,
        count: usize,
        leads: &mut Leads,
        threads: &Threads,
        progress: Option<Progress>,
    ) -> (Verdict, u64) {
        let Some(prefixes) = self.split(search, count, leads.depth) else {
            return (Verdict::Interrupted, 0);
        };
        let mut tasks = leads.tasks(prefixes);
        let queue = Queue::new(self, &tasks, progress);
        threads.share(0..tasks.len(), |turns| {
            queue.work(turns, &mut search.clone())
        });
        let settled = self.settle(&mut tasks);
        *leads = Leads::of(tasks);
        settled
    }

    /// The branches at the first depth from `least` that has `count` of them, unless the watch ends
    /// the iteration first. Their nodes are charged when the tasks search down to them again.
    pub fn split<H: Heuristic>(
        self,
        search: &mut DepthFirst<H>,
        count: usize,
        least: usize,
    ) -> Option<Vec<Vec<Move>>> {
        let (mut tasks, mut stopped) = (Vec::new(), false);
        for depth in least..=self.length {
            let tree = Subtree {
                prefix: &[],
                depth,
                length: self.length,
            };
            tasks.clear();
            search.run(&tree, |event| {
                match event {
                    Event::Reached(prefix) => tasks.push(prefix),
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

    fn settle(self, tasks: &mut [Task]) -> (Verdict, u64) {
        let mut nodes = 0;
        let mut tasks = tasks.iter_mut();
        while let Some(task) = tasks.next() {
            nodes += *task.nodes.get_mut();
            match task.verdict.take() {
                _ if nodes > self.budget => return (Verdict::Stopped, self.budget),
                Some(Verdict::Exhausted) => {}
                Some(Verdict::Interrupted) => {
                    let mut later = tasks.filter_map(|task| task.verdict.take());
                    let found = later.find(|verdict| matches!(verdict, Verdict::Found(_)));
                    return (found.unwrap_or(Verdict::Interrupted), nodes);
                }
                verdict => return (verdict.unwrap_or(Verdict::Stopped), nodes),
            }
        }
        (Verdict::Exhausted, nodes)
    }
}

impl<'a> Queue<'a> {
    fn new(iteration: Iteration<'a>, tasks: &'a [Task], progress: Option<Progress>) -> Self {
        let total = tasks.iter().map(|task| task.weight).sum();
        Self {
            gauge: progress.map(|it| Gauge::new(it, total, iteration.watch)),
            iteration,
            tasks,
            end: AtomicUsize::new(tasks.len()),
            nodes: AtomicU64::new(0),
        }
    }

    /// Does tasks until none is left that matters.
    fn work<H: Heuristic>(
        &self,
        turns: &mut dyn Iterator<Item = usize>,
        search: &mut DepthFirst<H>,
    ) {
        for index in turns.take_while(|&index| index < self.end.load(Relaxed)) {
            let task = &self.tasks[index];
            let tree = Subtree {
                prefix: &task.prefix,
                depth: self.iteration.length,
                length: self.iteration.length,
            };
            let reach = search.run(&tree, |event| match event {
                Event::Reached(path) => self.finish(index, Verdict::Found(path)),
                Event::Generated(nodes) => self.charge(index, nodes),
            });
            task.reach.store(reach, Relaxed);
            if let Verdict::Exhausted = task.verdict.get_or_init(|| Verdict::Exhausted)
                && let Some(gauge) = &self.gauge
            {
                gauge.advance(task.weight);
            }
        }
    }

    /// Adds nodes to a task's account, and says whether it may go on.
    fn charge(&self, index: usize, nodes: u64) -> ControlFlow<()> {
        self.tasks[index].nodes.fetch_add(nodes, Relaxed);
        let by_all = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        // Later tasks' nodes must not count against this one: one thread would not have met them.
        let so_far = self.tasks[..=index].iter().map(|it| it.nodes.load(Relaxed));
        let budget = self.iteration.budget;
        if by_all > budget && so_far.sum::<u64>() > budget || index >= self.end.load(Relaxed) {
            self.finish(index, Verdict::Stopped)
        } else if self.iteration.watch.should_stop() {
            self.finish(index, Verdict::Interrupted)
        } else {
            Continue(())
        }
    }

    /// Ends a task, unless it has ended already, and with it all the later ones.
    fn finish(&self, index: usize, verdict: Verdict) -> ControlFlow<()> {
        self.tasks[index].verdict.get_or_init(|| verdict);
        self.end.fetch_min(index + 1, Relaxed);
        Break(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_budget_throws_away_the_path_of_a_later_task() {
        let settle = |first: Verdict, budget| {
            let mut tasks = [
                first,
                Verdict::Found(vec![crate::puzzle::Direction::Up.into()]),
            ]
            .map(|verdict| Task {
                nodes: 10.into(),
                verdict: verdict.into(),
                ..Task::default()
            });
            let (length, watch) = (1, Watch::NEVER);
            Iteration {
                length,
                budget,
                watch,
            }
            .settle(&mut tasks)
            .0
        };
        assert!(matches!(
            settle(Verdict::Interrupted, 100),
            Verdict::Found(_)
        ));
        assert!(matches!(settle(Verdict::Stopped, 9), Verdict::Stopped));
        assert!(matches!(settle(Verdict::Exhausted, 19), Verdict::Stopped));
    }
}
