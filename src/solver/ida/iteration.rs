//! One iteration of IDA*: is there a path of exactly this length?
//!
//! A large iteration is split into tasks, the same way on any number of threads. Their nodes are
//! charged to the budget in task order and the first task's path wins, so the outcome is that of
//! one thread doing them in turn. After a deadline or a cancel, any task's path is accepted.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::tree::{DepthFirst, Event, Heuristic, Subtree};
use crate::puzzle::Move;
use crate::solver::threads::{Threads, lock};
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
    /// The tasks from this one on can no longer change the outcome.
    end: AtomicUsize,
    nodes: AtomicU64,
    estimator: Option<ProgressEstimator<'a>>,
}

impl Iteration<'_> {
    /// Runs the iteration on this thread. Returns the outcome and the nodes to charge.
    pub fn run_whole<H: Heuristic>(self, search: &mut DepthFirst<H>) -> (Outcome, u64) {
        let mut tasks = [Task::default()];
        Queue::new(self, &tasks, None).work(&mut (0..1), search);
        self.combine(&mut tasks)
    }

    /// Runs the iteration as about `count` tasks, and replaces `history` with its own. It reports
    /// how far it has come, if there is `progress` to add that to. Returns the outcome and the
    /// nodes to charge.
    pub fn run_split<H: Heuristic>(
        self,
        search: &mut DepthFirst<H>,
        count: usize,
        history: &mut TaskHistory,
        threads: &Threads,
        progress: Option<Progress>,
    ) -> (Outcome, u64) {
        let Some(prefixes) = self.split(search, count, history.depth) else {
            return (Outcome::Interrupted, 0);
        };
        let mut tasks = history.tasks(prefixes);
        let queue = Queue::new(self, &tasks, progress);
        threads.share(0..tasks.len(), |turns| {
            queue.work(turns, &mut search.clone())
        });
        let combined = self.combine(&mut tasks);
        *history = TaskHistory::of(tasks);
        combined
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

    fn combine(self, tasks: &mut [Task]) -> (Outcome, u64) {
        let mut nodes = 0;
        let mut tasks = tasks.iter_mut();
        while let Some(task) = tasks.next() {
            nodes += *task.nodes.get_mut();
            match task.outcome.take() {
                _ if nodes > self.budget => return (Outcome::Stopped, self.budget),
                Some(Outcome::Exhausted) => {}
                Some(Outcome::Interrupted) => {
                    let mut later = tasks.filter_map(|task| task.outcome.take());
                    let found = later.find(|outcome| matches!(outcome, Outcome::Found(_)));
                    return (found.unwrap_or(Outcome::Interrupted), nodes);
                }
                outcome => return (outcome.unwrap_or(Outcome::Stopped), nodes),
            }
        }
        (Outcome::Exhausted, nodes)
    }
}

impl<'a> Queue<'a> {
    fn new(iteration: Iteration<'a>, tasks: &'a [Task], progress: Option<Progress>) -> Self {
        let total = tasks.iter().map(|task| task.weight).sum();
        Self {
            estimator: progress.map(|it| ProgressEstimator::new(it, total, iteration.watch)),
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
                Event::Reached(path) => self.finish(index, Outcome::Found(path)),
                Event::Generated(nodes) => self.charge(index, nodes),
            });
            task.reach.store(reach, Relaxed);
            if let Outcome::Exhausted = task.outcome.get_or_init(|| Outcome::Exhausted)
                && let Some(estimator) = &self.estimator
            {
                estimator.advance(task.weight);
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
            self.finish(index, Outcome::Stopped)
        } else if self.iteration.watch.should_stop() {
            self.finish(index, Outcome::Interrupted)
        } else {
            Continue(())
        }
    }

    /// Ends a task, unless it has ended already, and with it all the later ones.
    fn finish(&self, index: usize, outcome: Outcome) -> ControlFlow<()> {
        self.tasks[index].outcome.get_or_init(|| outcome);
        self.end.fetch_min(index + 1, Relaxed);
        Break(())
    }
}

/// How an iteration, or one task of it, ended.
pub enum Outcome {
    Found(Vec<Move>),
    /// There is no path of this length.
    Exhausted,
    /// The budget ended the iteration, or an earlier task did.
    Stopped,
    /// The deadline or the watcher did.
    Interrupted,
}

/// How each task of the previous iteration went. The path that an iteration finds was usually
/// pruned only a little short of the goal in the previous one, so the branches that got deepest go
/// first.
#[derive(Default)]
pub struct TaskHistory {
    /// The length of the prefixes.
    depth: usize,
    by_prefix: HashMap<Vec<Move>, TaskStats>,
}

#[derive(Clone, Copy)]
struct TaskStats {
    reach: usize,
    nodes: u64,
}

impl TaskHistory {
    /// A task for each of the prefixes, which are in order, with the most promising first.
    fn tasks(&self, prefixes: Vec<Vec<Move>>) -> Vec<Task> {
        let mut tasks: Vec<_> = prefixes.into_iter().map(Task::new).collect();
        let stats = |task: &Task| self.by_prefix.get(&task.prefix[..self.depth]);
        for siblings in tasks.chunk_by_mut(|a, b| a.prefix[..self.depth] == b.prefix[..self.depth])
        {
            let share = stats(&siblings[0]).map_or(0, |it| it.nodes) / siblings.len() as u64;
            siblings.iter_mut().for_each(|task| task.weight = share + 1);
        }
        tasks.sort_by_cached_key(|task| Reverse(stats(task).map(|it| it.reach)));
        tasks
    }

    fn of(tasks: Vec<Task>) -> Self {
        let stats = |task: Task| {
            let (reach, nodes) = (task.reach.into_inner(), task.nodes.into_inner());
            (task.prefix, TaskStats { reach, nodes })
        };
        Self {
            depth: tasks.first().map_or(0, |task| task.prefix.len()),
            by_prefix: tasks.into_iter().map(stats).collect(),
        }
    }
}

/// The paths that start with some edges, and how the search among them went.
#[derive(Default)]
struct Task {
    prefix: Vec<Move>,
    /// Its expected part of the iteration's work.
    weight: u64,
    nodes: AtomicU64,
    /// The greatest depth that it got to.
    reach: AtomicUsize,
    outcome: OnceLock<Outcome>,
}

impl Task {
    fn new(prefix: Vec<Move>) -> Self {
        Self {
            prefix,
            ..Self::default()
        }
    }
}

/// The estimator reports at most this many times.
const TICKS: u64 = 1_000;
/// Less than this says too little about the time that the rest will take.
const MIN_TICKS: u64 = 10;

/// Tells the watcher how far a long iteration has come, and about how long it has left. Work is
/// measured by the nodes that the same branches took in the previous iteration.
struct ProgressEstimator<'a> {
    /// The report at the iteration's start, which later ones add to.
    initial: Progress,
    watch: Watch<'a>,
    began: Option<Duration>,
    total: u64,
    done: Mutex<u64>,
}

impl<'a> ProgressEstimator<'a> {
    fn new(initial: Progress, total: u64, watch: Watch<'a>) -> Self {
        Self {
            initial,
            watch,
            began: watch.now(),
            total: total.max(1),
            done: Mutex::new(0),
        }
    }

    /// Records that some of the work is done.
    fn advance(&self, work: u64) {
        // Reporting under the lock keeps the reports in order.
        let mut done = lock(&self.done);
        let [before, ticks] = [*done, *done + work].map(|it| TICKS * it / self.total);
        *done += work;
        let mut progress = self.initial;
        if ticks > before
            && let Progress::Searching {
                percent, time_left, ..
            } = &mut progress
        {
            let spent = self
                .watch
                .now()
                .zip(self.began)
                .map(|(now, began)| now.saturating_sub(began));
            let rest =
                |spent: Duration| (spent / ticks as u32).saturating_mul((TICKS - ticks) as u32);
            *percent = Some((100 * ticks / TICKS) as u8);
            *time_left = spent.filter(|_| ticks >= MIN_TICKS).map(rest);
            self.watch.watcher.report(progress);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::bounds::Cost;
    use crate::solver::watch::Watcher;

    #[test]
    fn only_a_budget_throws_away_the_path_of_a_later_task() {
        let combine = |first: Outcome, budget| {
            let mut tasks = [
                first,
                Outcome::Found(vec![crate::puzzle::Direction::Up.into()]),
            ]
            .map(|outcome| Task {
                nodes: 10.into(),
                outcome: outcome.into(),
                ..Task::default()
            });
            let (length, watch) = (1, Watch::NEVER);
            Iteration {
                length,
                budget,
                watch,
            }
            .combine(&mut tasks)
            .0
        };
        assert!(matches!(
            combine(Outcome::Interrupted, 100),
            Outcome::Found(_)
        ));
        assert!(matches!(combine(Outcome::Stopped, 9), Outcome::Stopped));
        assert!(matches!(combine(Outcome::Exhausted, 19), Outcome::Stopped));
    }

    /// Its clock goes on by a minute whenever it is read.
    #[derive(Default)]
    struct Listener(Mutex<(u64, Vec<[Option<u64>; 2]>)>);

    impl Watcher for Listener {
        fn report(&self, progress: Progress) {
            if let Progress::Searching {
                percent, time_left, ..
            } = progress
            {
                lock(&self.0)
                    .1
                    .push([percent.map(u64::from), time_left.map(|it| it.as_secs())]);
            }
        }

        fn now(&self) -> Option<Duration> {
            let seconds = &mut lock(&self.0).0;
            *seconds += 60;
            Some(Duration::from_secs(*seconds))
        }
    }

    #[test]
    fn the_time_left_follows_from_the_share_that_is_done() {
        let listener = Listener::default();
        let initial = Progress::searching(Cost::steps(80), Cost::steps(90));
        let estimator = ProgressEstimator::new(initial, 10_000, Watch::new(&listener));
        [1, 9, 2_490, 7_500]
            .into_iter()
            .for_each(|work| estimator.advance(work));
        let expected = [[Some(0), None], [Some(25), Some(360)], [Some(100), Some(0)]];
        assert_eq!(lock(&listener.0).1, expected);
    }
}
