//! Which methods run on a board, in which order, and with how much work or time.
//!
//! IDA* has nothing to show until it ends. So it goes first with a share of the work, and if that
//! fails it leaves the rest to the beam, which improves the path bit by bit.

use std::time::Duration;

use super::bounds::Cost;
use super::ida::UNSPLIT_NODES;
use super::pdb::MAX_CELLS;
use super::solution::Effort;
use crate::puzzle::Metric;

/// Up to this many cells, IDA* is expected to succeed.
pub const MAX_EXACT_CELLS: usize = 16;
/// Up to this many, it takes less time than the narrowest beam.
const MAX_TINY_CELLS: usize = 9;
/// A search this short costs less than opening tables does, and finds the path that they would.
pub const QUICK_IDA_NODES: u64 = UNSPLIT_NODES;
/// The budget of IDA* on a board where it is expected to succeed: about a second.
const FULL_NODES: u64 = 30_000_000;
/// Its budget on a larger board, which it only solves if that is an easy one.
const LARGE_BOARD_NODES: u64 = 1_000_000;
/// Its budget for all the boards along a path on such a size, of which only the last are easy.
const PATH_NODES: u64 = 8_000_000;
/// Its budget for a hint on such a board: about ten milliseconds.
const HINT_NODES: u64 = 200_000;
/// A target with up to this many boards is found sooner by a search for each.
const MAX_ENDS: usize = 200;
/// Its budget without tables for a stage, and for the bound beside a path by stages: about a
/// millisecond.
pub const BRIEF_NODES: u64 = 20_000;
/// Its budget for all the stages of a path, and for one of them.
const STAGES_NODES: u64 = 12_000_000;
const STAGE_NODES: u64 = 4_000_000;
/// A node of a search for a target takes about this many times as long as one for a goal.
pub const TARGET_NODE_COST: u64 = 4;
/// The budgets for solving stretches again: of a given path, and of the beam's, which has less to
/// gain.
const GIVEN_PATH_NODES: u64 = 2_000_000;
const BEAM_PATH_NODES: u64 = 300_000;
/// Looking for loops takes 50 bytes and a microsecond a step, so a longer path is left as it is. A
/// search with a share of the work gets that share of this limit.
const MAX_SHORTENED_STEPS: usize = 2_500_000;
/// The same limit for a fast search, and for a repair.
const MAX_FAST_STEPS: usize = 250_000;
const MAX_REPAIR_STEPS: usize = 20_000;
/// On more cells than this, the budget would cover next to nothing of the beam's path.
const MAX_POLISHED_CELLS: usize = 1_000;
/// Beyond this bound, not even the quick IDA* is worth its time.
const MAX_QUICK_IDA_BOUND: usize = 2_000;
/// On more cells than this, even the constructive method and the narrowest beam take too long for a
/// repair.
const MAX_REPAIR_CELLS: usize = 400;
/// On more cells than this, a beam that took no longer than the constructive method would save
/// next to no steps. So a fast search has one only for moves.
const MAX_FAST_BEAM_CELLS: usize = 400;
/// A proof's nodes grow about as much with a path's length as with its excess over the estimate.
/// From this sum of the two on, they run into millions.
const LONG_PROOF: usize = 96;
/// From these gaps on, a proof takes some ten times as long as half the usual beam, and as a wide
/// one.
const WIDENING_GAPS: [usize; 2] = [8, 10];
/// How long a timed search for a proof on a larger board may first spend on a good path.
const MAX_HEAD_START: Duration = Duration::from_secs(5);

/// All that the choice depends on.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    pub cells: usize,
    /// Whether IDA* is expected to succeed.
    pub expects_proof: bool,
    pub effort: Effort,
    /// The time to spend in place of a fixed amount of work.
    pub time: Option<Duration>,
    /// How much of that fixed amount is this search's.
    pub percent: u32,
    /// No path is shorter than this.
    pub bound: Cost,
    /// The steps of the best path, if any is known.
    pub steps: Option<usize>,
    /// Whether so much has been spent on doing without the tables that they are worth opening.
    pub tables_pay: bool,
}

/// One method's turn. The search ends at the first phase after which its path is proved optimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase {
    pub method: Algorithm,
    /// When it must end, counted from the start of the search.
    pub until: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// A brief IDA* without tables, so that an easy board does not wait for them.
    QuickIda,
    /// IDA* with the best heuristic there is, for at most this many nodes.
    Ida(u64),
    /// Cutting the loops out of the best path, and solving stretches of it in this many nodes.
    Shorten(u64),
    /// The constructive method, which gives a path at once.
    Construct,
    /// The beam, with this percent of its usual work unless the phase has a time.
    Beam(u32),
    /// One round of the beam, with this percent of [`fast_work`].
    NarrowBeam(u32),
    /// The beam again, with this percent, if the best path is still at least this far above the
    /// bound.
    Widen(u32, usize),
}

/// The percent of the usual work that a *repair* gets: a few milliseconds to improve a path that
/// the player has left. Most IDA* searches need far less than their budget, so small boards get
/// more.
pub fn repair_percent(cells: usize) -> u32 {
    if cells <= MAX_EXACT_CELLS { 4 } else { 1 }
}

/// The nodes for proving boards that lie next to proved ones, out of `percent` of the work.
pub fn neighbour_nodes(cells: usize, effort: Effort, is_timed: bool, percent: u32) -> u64 {
    match effort {
        Effort::Fast => 0,
        _ if is_timed || effort == Effort::Optimal => u64::MAX,
        _ if cells <= MAX_EXACT_CELLS => share(FULL_NODES, percent),
        _ => share(PATH_NODES, percent),
    }
}

/// The budget of IDA* for a hint that it is not sure to prove. On a small board, that is one for a
/// target of several tables.
pub fn hint_nodes(cells: usize) -> u64 {
    if cells <= MAX_EXACT_CELLS {
        LARGE_BOARD_NODES
    } else {
        HINT_NODES
    }
}

/// The most boards of a target that are searched for one by one. A goal's tables for moves take too
/// long to build, and those of larger sizes are only built on request.
pub fn most_ends(cells: usize, metric: Metric) -> usize {
    if cells <= MAX_EXACT_CELLS && metric == Metric::Steps {
        MAX_ENDS
    } else {
        0
    }
}

/// Whether the beam is worth running on the way to a target. On a larger board it needs more than
/// its usual work to beat the first path.
pub fn beam_pays_for_target(cells: usize, is_timed: bool) -> bool {
    is_timed || cells <= MAX_POLISHED_CELLS
}

/// The work of a fast search's beam, where the best path so far has `steps`. Up to 20x20 it is a few
/// milliseconds' worth.
pub fn fast_work(cells: usize, steps: usize) -> usize {
    match cells {
        ..=MAX_FAST_BEAM_CELLS => (24 * steps).min(4 * steps + 10_000),
        _ => 2 * steps / 3,
    }
}

/// The nodes for proving all the stages of a path.
pub fn stages_nodes(effort: Effort, is_timed: bool) -> u64 {
    match effort {
        Effort::Fast => 0,
        Effort::Normal if !is_timed => STAGES_NODES,
        _ => u64::MAX,
    }
}

/// The tiles in a stage's table. More would take longer to build than they save.
pub fn stage_table_tiles(cells: usize, metric: Metric) -> usize {
    match metric {
        Metric::Moves if cells <= MAX_EXACT_CELLS => 3,
        _ => 4,
    }
}

/// How many of those that are `left` go to a stage whose best path has a length.
pub fn stage_nodes(cells: usize, length: Cost, left: u64) -> u64 {
    // Beyond these lengths, with tables and without, a proof is almost never found.
    let longest = match (length.metric(), cells <= MAX_CELLS) {
        (_, true) => 72,
        (Metric::Steps, false) => 36,
        (Metric::Moves, false) => 20,
    };
    match left {
        u64::MAX => left,
        _ if length.count() > longest && cells > MAX_EXACT_CELLS => 0,
        _ => left.min(if cells <= MAX_CELLS {
            STAGE_NODES
        } else {
            LARGE_BOARD_NODES
        }),
    }
}

/// Whether a path of this length is proved as quickly without tables. On the way to a target, the
/// heuristic that needs none sees far less.
pub fn is_short(length: Cost, is_to_target: bool) -> bool {
    let longest = match length.metric() {
        Metric::Steps => 24,
        Metric::Moves => 14,
    };
    length.count() <= longest / (1 + usize::from(is_to_target))
}

/// Whether IDA* is likely to run long enough to pay for a collection of tables.
/// `estimate` is that of the heuristic without tables, and `length` the best path's.
pub fn is_long(cells: usize, estimate: Cost, length: Option<Cost>, budget: u64) -> bool {
    let is_far = |length: Cost| 2 * length.count() >= LONG_PROOF + estimate.count();
    cells > MAX_EXACT_CELLS && budget > FULL_NODES && length.is_some_and(is_far)
}

/// Whether IDA* has a chance. Beyond this bound a board is almost never easy, unless the quick IDA*
/// shows it.
pub fn is_hopeful(bound: Cost) -> bool {
    match bound.metric() {
        Metric::Steps => bound.count() <= 160,
        Metric::Moves => bound.count() <= 40,
    }
}

fn share(nodes: u64, percent: u32) -> u64 {
    nodes / 100 * u64::from(percent)
}

pub fn phases(situation: Situation) -> Vec<Phase> {
    use Algorithm::{Beam, Construct, Ida, NarrowBeam, QuickIda, Shorten, Widen};
    let Situation {
        cells,
        steps,
        effort,
        time,
        percent,
        bound,
        ..
    } = situation;
    let is_small = situation.expects_proof;
    let (is_hopeful, must_prove) = (is_hopeful(bound), effort == Effort::Optimal);
    let tenths = |count: u32| time.map(|time| time / 10 * count);
    let budget = |nodes: u64| time.map_or(share(nodes, percent), |_| u64::MAX);
    let is_repair = percent <= repair_percent(cells);
    let longest = match effort {
        _ if is_repair => MAX_REPAIR_STEPS,
        Effort::Fast => MAX_FAST_STEPS,
        _ => MAX_SHORTENED_STEPS / 100 * percent as usize,
    };
    let can_shorten = steps.is_some_and(|steps| steps <= longest);
    let is_too_large = is_repair && cells > MAX_REPAIR_CELLS && steps.is_some();

    let mut phases = Vec::with_capacity(7);
    let mut then = |method, until| phases.push(Phase { method, until });
    if effort == Effort::Fast {
        if cells <= MAX_TINY_CELLS {
            then(QuickIda, time);
        }
        if can_shorten {
            then(Shorten(0), time);
        }
        if !is_too_large {
            then(Construct, None);
        }
        let pays = cells <= MAX_FAST_BEAM_CELLS || bound.metric() == Metric::Moves;
        if cells > MAX_TINY_CELLS && pays && !is_repair {
            then(NarrowBeam(percent), time);
        }
        return phases;
    }
    if bound.count() <= MAX_QUICK_IDA_BOUND && !(is_small && situation.tables_pay) {
        then(QuickIda, time);
    }
    match (is_small, must_prove) {
        (true, true) => then(Ida(u64::MAX), tenths(8)),
        (true, false) => then(Ida(budget(FULL_NODES)), tenths(8)),
        (false, true) if is_hopeful => then(Ida(LARGE_BOARD_NODES), tenths(1)),
        (false, false) if is_hopeful => then(Ida(budget(LARGE_BOARD_NODES)), tenths(1)),
        (false, _) => {}
    }
    if can_shorten {
        let share_of_time = if is_small { tenths(9) } else { tenths(3) };
        then(Shorten(budget(GIVEN_PATH_NODES)), share_of_time);
    }
    if is_too_large {
        return phases;
    }
    then(Construct, None);
    if must_prove && is_hopeful && !is_small && time.is_none() && bound.metric() == Metric::Steps {
        // A path that is not yet optimal makes its proof several times as costly, and each two
        // steps of the gap make it eight times as costly. So the beam's work grows with the gap.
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
        // With a path known, ruling out the shorter ones proves it: the last iteration, which costs
        // the most, is never run.
        then(Ida(u64::MAX), time);
    }
    phases
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The phases in short: each method, and after `<` the second at which it ends.
    fn plan(cells: usize, bound: usize, effort: Effort, seconds: Option<u64>) -> String {
        describe(Situation {
            cells,
            expects_proof: cells <= MAX_EXACT_CELLS,
            effort,
            time: seconds.map(Duration::from_secs),
            percent: 100,
            bound: Cost::steps(bound),
            steps: None,
            tables_pay: false,
        })
    }

    fn describe(situation: Situation) -> String {
        let describe = |Phase { method, until }| match until {
            Some(until) => format!("{method:?}<{}", Duration::as_secs(&until)),
            None => format!("{method:?}"),
        };
        let phases: Vec<_> = phases(situation).into_iter().map(describe).collect();
        phases.join(" ").replace(&u64::MAX.to_string(), "all")
    }

    #[test]
    fn each_size_effort_and_time_gets_its_phases() {
        use Effort::{Fast, Normal, Optimal};
        #[rustfmt::skip]
        let cases = [
            (9, 20, Fast, None, "QuickIda Construct"),
            (16, 40, Fast, None, "Construct NarrowBeam(100)"),
            (400, 5000, Fast, Some(100), "Construct NarrowBeam(100)<100"),
            (401, 5000, Fast, None, "Construct"),
            (16, 40, Normal, None, "QuickIda Ida(30000000) Construct Beam(100) Shorten(300000)"),
            (16, 40, Normal, Some(100), "QuickIda<100 Ida(all)<80 Construct Beam(100)<98 Shorten(all)<100"),
            (16, 40, Optimal, None, "QuickIda Ida(all) Construct Beam(100) Shorten(300000) Ida(all)"),
            (18, 160, Normal, None, "QuickIda Ida(1000000) Construct Beam(100) Shorten(300000)"),
            (25, 80, Normal, Some(100), "QuickIda<100 Ida(all)<10 Construct Beam(100)<98 Shorten(all)<100"),
            (25, 80, Optimal, None, "QuickIda Ida(1000000) Construct Beam(13) Widen(50, 8) Widen(400, 10) Ida(all)"),
            (25, 80, Optimal, Some(10), "QuickIda<10 Ida(1000000)<1 Construct Beam(100)<3 Ida(all)<10"),
            (25, 80, Optimal, Some(60), "QuickIda<60 Ida(1000000)<6 Construct Beam(100)<5 Ida(all)<60"),
            (49, 161, Normal, None, "QuickIda Construct Beam(100) Shorten(300000)"),
            (1001, 2000, Optimal, Some(10), "QuickIda<10 Construct Beam(100)<10 Ida(all)<10"),
            (1001, 2001, Normal, None, "Construct Beam(100)"),
        ];
        for (cells, bound, effort, time, expected) in cases {
            let row = (cells, bound, effort, time);
            assert_eq!(plan(cells, bound, effort, time), expected, "{row:?}");
        }
    }

    #[test]
    fn a_repair_gets_a_small_budget() {
        for (cells, bound, expected) in [
            (
                16,
                40,
                "QuickIda Ida(1200000) Shorten(80000) Construct Beam(4) Shorten(12000)",
            ),
            (400, 5000, "Shorten(20000) Construct Beam(1) Shorten(3000)"),
            (10_000, 30, "QuickIda Ida(10000) Shorten(20000)"),
            (10_000, 600_000, ""),
        ] {
            let situation = Situation {
                cells,
                expects_proof: cells <= MAX_EXACT_CELLS,
                effort: Effort::Normal,
                time: None,
                percent: repair_percent(cells),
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
            expects_proof: cells <= MAX_EXACT_CELLS,
            effort: Effort::Normal,
            time: None,
            percent: 25,
            bound: Cost::steps(40),
            steps: None,
            tables_pay: true,
        };
        assert_eq!(
            describe(situation(16)),
            "Ida(7500000) Construct Beam(25) Shorten(75000)"
        );
        assert_eq!(
            describe(situation(25)),
            "QuickIda Ida(250000) Construct Beam(25) Shorten(75000)"
        );
        for (steps, expected) in [(250_000, "Shorten(0) Construct"), (250_001, "Construct")] {
            let mut fast = situation(10_000);
            (fast.effort, fast.steps) = (Effort::Fast, Some(steps));
            assert_eq!(describe(fast), expected);
        }
    }
}
