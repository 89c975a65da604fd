//! Builds a set of tables, in as many sittings as it takes.

use std::ops::Range;

use super::memory::{Memory, OutOfMemory};
use super::moves::Filling;
use super::plan::Plan;
use super::set::{Blueprint, Tables};
use super::steps::Tabulation;
use super::words::TableWords;
use crate::puzzle::Size;
use crate::solver::threads::Threads;
use crate::solver::watch::{Progress, Watch};

/// Tables that are partly filled.
pub struct Build {
    pub plan: Plan,
    pub blueprint: Blueprint,
    words: Memory<u64>,
    /// Its part of the progress, where other builds come before or after it.
    pub percents: Range<u8>,
    work: Work,
}

/// What fills the tables of each metric.
enum Work {
    Steps(Tabulation),
    Moves(Filling),
}

impl Build {
    pub fn new(plan: Plan) -> Result<Self, OutOfMemory> {
        let blueprint = Blueprint::new(plan)?;
        Ok(Self {
            plan,
            words: Memory::zeroed(blueprint.words())?,
            work: match &blueprint {
                Blueprint::Steps(_) => Work::Steps(Tabulation::default()),
                Blueprint::Moves(colourings) => Work::Moves(Filling::new(colourings)?),
            },
            blueprint,
            percents: 0..100,
        })
    }

    /// The tables, once [`Build::run`] has returned true.
    pub fn finish(self) -> Tables {
        Tables {
            plan: self.plan,
            blueprint: self.blueprint,
            words: TableWords::Own(self.words),
        }
    }

    /// Goes on until `watch` says to stop, and returns whether the tables are whole. Progress is
    /// reported for `size`, which is the tables' own size as the caller has it turned.
    pub fn run(
        &mut self,
        size: Size,
        threads: &Threads,
        watch: Watch,
    ) -> Result<bool, OutOfMemory> {
        let report = |own: u8| {
            let percent =
                self.percents.start + (usize::from(own) * self.percents.len() / 100) as u8;
            watch.watcher.report(Progress::Building { size, percent });
        };
        let words = &mut self.words;
        match (&mut self.work, &self.blueprint) {
            (Work::Steps(work), Blueprint::Steps(it)) => {
                work.run(it, words, threads, watch, &report)
            }
            (Work::Moves(work), Blueprint::Moves(it)) => {
                Ok(work.run(it, words, threads, watch, &report))
            }
            _ => unreachable!("the work was made for the blueprint"),
        }
    }
}

/// A collection by the rule for a size that is too small to need one, and so quick to build.
#[cfg(test)]
pub fn small_collection(goal: &crate::puzzle::Board) -> Tables {
    let (family, _) = super::Family::of(goal, crate::puzzle::Metric::Steps).unwrap();
    let kind = super::grade::TableKind::Collection;
    let mut build = Build::new(Plan { family, kind }).unwrap();
    assert!(
        build
            .run(goal.size(), &Threads::default(), Watch::NEVER)
            .unwrap()
    );
    build.finish()
}
