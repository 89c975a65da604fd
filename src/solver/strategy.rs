//! Which methods get a turn, in which order, and with how much work or time.
//!
//! The exact search has nothing to show until it ends. So it goes first with a share of the work,
//! and if that fails leaves the rest to the beam, which improves the path bit by bit.

use std::time::Duration;

use super::cost::Cost;
use super::exact::UNSPLIT_NODES;
use super::solution::Effort;
use crate::puzzle::Metric;

/// Up to this many cells, the exact search is expected to succeed.
pub const MAX_EXACT_CELLS: usize = 16;
/// A search this short costs less than opening tables does, and finds the path that they would.
pub const GLANCE_NODES: u64 = UNSPLIT_NODES;
/// The exact search's budget on a board where it is expected to succeed: about a second.
const FULL_NODES: u64 = 30_000_000;
/// Its budget on a larger board, which it only solves if that is an easy one.
const QUICK_NODES: u64 = 1_000_000;
/// Its budget for all the boards along a path on such a size, of which only the last are easy.
const COURSE_NODES: u64 = 8_000_000;
/// The budgets for solving stretches again: of a given path, and of the beam's, which has less to gain.
const GIVEN_PATH_NODES: u64 = 2_000_000;
const BEAM_PATH_NODES: u64 = 300_000;
/// Looking for loops takes 50 bytes and a microsecond a step, so a longer path is left as it is.
/// A search with a share of the work has that share of this.
const MAX_SHORTENED_STEPS: usize = 2_500_000;
/// The same for a fast search, and for one that has only a moment.
const MAX_FAST_STEPS: usize = 250_000;
const MAX_MOMENT_STEPS: usize = 20_000;
/// On more cells than this, the budget would cover next to nothing of the beam's path.
const MAX_POLISHED_CELLS: usize = 1_000;
/// Beyond this bound not even a glance is worth its time.
const MAX_GLANCE_BOUND: usize = 2_000;
/// On more cells than this, even the constructive method and the narrowest beam outlast a moment.
const MAX_MOMENT_CELLS: usize = 400;
/// A proof's nodes grow about as much with a path's length as with its excess over the estimate.
/// From this sum of the two on, they run into millions.
const LONG_PROOF: usize = 96;
/// From these gaps on, a proof takes some ten times as long as half the usual beam, and as a wide one.
const WIDENING_GAPS: [usize; 2] = [8, 10];
/// How long a timed search for a proof on a larger board may first spend on a good path.
const MAX_HEAD_START: Duration = Duration::from_secs(5);

/// All that the choice depends on.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub cells: usize,
    pub effort: Effort,
    /// The time to spend in place of a fixed amount of work.
    pub time: Option<Duration>,
    /// How much of that fixed amount is this search's, in hundredths.
    pub percent: u32,
    /// No path is shorter than this.
    pub bound: Cost,
    /// The steps of the best path, if any is known.
    pub steps: Option<usize>,
    /// Whether so much has been spent on doing without the tables that they are worth opening.
    pub tables_pay: bool,
}

/// One method's turn. The search ends at the first stage after which its path is proved shortest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub method: Method,
    /// When it must end, counted from the start of the search.
    pub until: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The exact search for a moment and without tables, so that an easy board waits for none.
    Glance,
    /// The exact search with the best heuristic there is, for at most so many nodes.
    Exact(u64),
    /// Cutting the loops out of the best path, and solving stretches of it in so many nodes.
    Shorten(u64),
    /// The constructive method, which gives a path at once.
    Construct,
    /// The beam, with so many hundredths of its usual work unless the stage has a time.
    Beam(u32),
    /// The beam again, if the best path is still at least so far above the bound.
    Widen(u32, usize),
}

/// The hundredths of the usual work that take a few milliseconds. Most exact searches need far less
/// than their budget, so they get more.
pub fn moment(cells: usize) -> u32 {
    if cells <= MAX_EXACT_CELLS { 4 } else { 1 }
}

/// The nodes for proving boards that lie next to proved ones, out of so many hundredths of the work.
pub fn neighbour_nodes(cells: usize, effort: Effort, is_timed: bool, percent: u32) -> u64 {
    match effort {
        Effort::Fast => 0,
        _ if is_timed || effort == Effort::Optimal => u64::MAX,
        _ if cells <= MAX_EXACT_CELLS => share(FULL_NODES, percent),
        _ => share(COURSE_NODES, percent),
    }
}

/// Whether the proof of a path so long is as quick without tables.
pub fn is_short(length: Cost) -> bool {
    match length.metric() {
        Metric::Steps => length.count() <= 24,
        Metric::Moves => length.count() <= 14,
    }
}

/// Whether an exact search is likely to last long enough to pay for a collection of tables and a
/// deeper pruner. `estimate` is that of the heuristic without tables, and `length` the best path's.
pub fn is_long(cells: usize, estimate: Cost, length: Option<Cost>, budget: u64) -> bool {
    let is_far = |length: Cost| 2 * length.count() >= LONG_PROOF + estimate.count();
    cells > MAX_EXACT_CELLS && budget > FULL_NODES && length.is_some_and(is_far)
}

/// Beyond some bound a board is all but never an easy one, unless a glance shows it.
fn is_hopeful(bound: Cost) -> bool {
    match bound.metric() {
        Metric::Steps => bound.count() <= 160,
        Metric::Moves => bound.count() <= 40,
    }
}

fn share(nodes: u64, percent: u32) -> u64 {
    nodes / 100 * u64::from(percent)
}

pub fn stages(situation: Situation) -> Vec<Stage> {
    use Method::{Beam, Construct, Exact, Glance, Shorten, Widen};
    let Situation {
        cells,
        steps,
        effort,
        time,
        percent,
        bound,
        ..
    } = situation;
    let is_small = cells <= MAX_EXACT_CELLS;
    let (is_hopeful, must_prove) = (is_hopeful(bound), effort == Effort::Optimal);
    let tenths = |count: u32| time.map(|time| time / 10 * count);
    let budget = |nodes: u64| time.map_or(share(nodes, percent), |_| u64::MAX);
    let is_moment = percent <= moment(cells);
    let longest = match effort {
        _ if is_moment => MAX_MOMENT_STEPS,
        Effort::Fast => MAX_FAST_STEPS,
        _ => MAX_SHORTENED_STEPS / 100 * percent as usize,
    };
    let can_shorten = steps.is_some_and(|steps| steps <= longest);
    let is_too_large = is_moment && cells > MAX_MOMENT_CELLS && steps.is_some();

    let mut stages = Vec::with_capacity(7);
    let mut then = |method, until| stages.push(Stage { method, until });
    if effort == Effort::Fast {
        if can_shorten {
            then(Shorten(0), time);
        }
        if !is_too_large {
            then(Construct, None);
        }
        return stages;
    }
    if bound.count() <= MAX_GLANCE_BOUND && !(is_small && situation.tables_pay) {
        then(Glance, time);
    }
    match (is_small, must_prove) {
        (true, true) => then(Exact(u64::MAX), tenths(8)),
        (true, false) => then(Exact(budget(FULL_NODES)), tenths(8)),
        (false, true) if is_hopeful => then(Exact(QUICK_NODES), tenths(1)),
        (false, false) if is_hopeful => then(Exact(budget(QUICK_NODES)), tenths(1)),
        (false, _) => {}
    }
    if can_shorten {
        let share_of_time = if is_small { tenths(9) } else { tenths(3) };
        then(Shorten(budget(GIVEN_PATH_NODES)), share_of_time);
    }
    if is_too_large {
        return stages;
    }
    then(Construct, None);
    if must_prove && is_hopeful && !is_small && time.is_none() && bound.metric() == Metric::Steps {
        // A path that is not yet the shortest makes its proof several times as dear, and each two
        // steps of the gap make it eight times as dear. So the beam's work grows with the gap.
        then(Beam(percent.div_ceil(8)), None);
        then(Widen(percent / 2, WIDENING_GAPS[0]), None);
        then(Widen(percent * 4, WIDENING_GAPS[1]), None);
    } else if must_prove && is_hopeful && !is_small {
        then(Beam(percent), tenths(3).map(|it| it.min(MAX_HEAD_START)));
    } else if cells <= MAX_POLISHED_CELLS {
        then(Beam(percent), time.map(|time| time / 100 * 98));
        then(Shorten(budget(BEAM_PATH_NODES)), time);
    } else {
        then(Beam(percent), time);
    }
    if must_prove {
        // With a path in hand, ruling out the shorter ones proves it: the last iteration, which
        // is the dearest, is never run.
        then(Exact(u64::MAX), time);
    }
    stages
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stages in short: each method, and after `<` the second at which it ends.
    fn plan(cells: usize, bound: usize, effort: Effort, seconds: Option<u64>) -> String {
        describe(Situation {
            cells,
            effort,
            time: seconds.map(Duration::from_secs),
            percent: 100,
            bound: Cost::steps(bound),
            steps: None,
            tables_pay: false,
        })
    }

    fn describe(situation: Situation) -> String {
        let describe = |Stage { method, until }| match until {
            Some(until) => format!("{method:?}<{}", Duration::as_secs(&until)),
            None => format!("{method:?}"),
        };
        let stages: Vec<_> = stages(situation).into_iter().map(describe).collect();
        stages.join(" ").replace(&u64::MAX.to_string(), "all")
    }

    #[test]
    fn each_size_effort_and_time_gets_its_stages() {
        use Effort::{Fast, Normal, Optimal};
        #[rustfmt::skip]
        let table = [
            (16, 40, Fast, None, "Construct"),
            (100, 600, Fast, Some(100), "Construct"),
            (16, 40, Normal, None, "Glance Exact(30000000) Construct Beam(100) Shorten(300000)"),
            (16, 40, Normal, Some(100), "Glance<100 Exact(all)<80 Construct Beam(100)<98 Shorten(all)<100"),
            (16, 40, Optimal, None, "Glance Exact(all) Construct Beam(100) Shorten(300000) Exact(all)"),
            (18, 160, Normal, None, "Glance Exact(1000000) Construct Beam(100) Shorten(300000)"),
            (25, 80, Normal, Some(100), "Glance<100 Exact(all)<10 Construct Beam(100)<98 Shorten(all)<100"),
            (25, 80, Optimal, None, "Glance Exact(1000000) Construct Beam(13) Widen(50, 8) Widen(400, 10) Exact(all)"),
            (25, 80, Optimal, Some(10), "Glance<10 Exact(1000000)<1 Construct Beam(100)<3 Exact(all)<10"),
            (25, 80, Optimal, Some(60), "Glance<60 Exact(1000000)<6 Construct Beam(100)<5 Exact(all)<60"),
            (49, 161, Normal, None, "Glance Construct Beam(100) Shorten(300000)"),
            (1001, 2000, Optimal, Some(10), "Glance<10 Construct Beam(100)<10 Exact(all)<10"),
            (1001, 2001, Normal, None, "Construct Beam(100)"),
        ];
        for (cells, bound, effort, time, expected) in table {
            let row = (cells, bound, effort, time);
            assert_eq!(plan(cells, bound, effort, time), expected, "{row:?}");
        }
    }

    #[test]
    fn a_moment_to_mend_a_path() {
        for (cells, bound, expected) in [
            (
                16,
                40,
                "Glance Exact(1200000) Shorten(80000) Construct Beam(4) Shorten(12000)",
            ),
            (400, 5000, "Shorten(20000) Construct Beam(1) Shorten(3000)"),
            (10_000, 30, "Glance Exact(10000) Shorten(20000)"),
            (10_000, 600_000, ""),
        ] {
            let situation = Situation {
                cells,
                effort: Effort::Normal,
                time: None,
                percent: moment(cells),
                bound: Cost::steps(bound),
                steps: Some(2 * bound),
                tables_pay: false,
            };
            assert_eq!(describe(situation), expected);
        }
    }

    #[test]
    fn a_share_of_the_work_and_tables_that_pay() {
        let situation = |cells| Situation {
            cells,
            effort: Effort::Normal,
            time: None,
            percent: 25,
            bound: Cost::steps(40),
            steps: None,
            tables_pay: true,
        };
        assert_eq!(
            describe(situation(16)),
            "Exact(7500000) Construct Beam(25) Shorten(75000)"
        );
        assert_eq!(
            describe(situation(25)),
            "Glance Exact(250000) Construct Beam(25) Shorten(75000)"
        );
        for (steps, expected) in [(250_000, "Shorten(0) Construct"), (250_001, "Construct")] {
            let mut fast = situation(10_000);
            (fast.effort, fast.steps) = (Effort::Fast, Some(steps));
            assert_eq!(describe(fast), expected);
        }
    }
}
