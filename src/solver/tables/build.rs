//! Builds a set of tables, in as many sittings as it takes.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::memory::{Memory, OutOfMemory};
use super::moves::Filling;
use super::plan::Plan;
use super::set::{Blueprint, Tables};
use super::steps::BreadthFirst;
use super::words::TableWords;
use crate::puzzle::Size;
use crate::solver::threads::Threads;
use crate::solver::watch::{Progress, Watch};

/// Tables that are partly filled.
pub struct Build {
    plan: Plan,
    pub blueprint: Blueprint,
    words: Memory<u64>,
    /// Its part of the progress, where other builds come before or after it.
    pub percents: Range<u8>,
    /// How many of them are finished.
    finished: usize,
    /// The search that is filling the next.
    search: Option<BreadthFirst>,
    /// The searches that fill tables for moves, all at once.
    filling: Option<Filling>,
}

impl Build {
    pub fn new(plan: Plan) -> Result<Self, OutOfMemory> {
        let blueprint = Blueprint::new(plan)?;
        Ok(Self {
            plan,
            words: Memory::zeroed(blueprint.words())?,
            blueprint,
            percents: 0..100,
            finished: 0,
            search: None,
            filling: None,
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
        let sections = match &self.blueprint {
            Blueprint::Steps(partitions) => &partitions.sections,
            Blueprint::Moves(colourings) => {
                let filling = match &mut self.filling {
                    Some(filling) => filling,
                    none => none.insert(Filling::new(colourings)?),
                };
                return Ok(filling.run(colourings, &mut self.words, threads, watch, &report));
            }
        };
        while let Some(section) = sections.get(self.finished) {
            if watch.should_stop() {
                return Ok(false);
            }
            let search = match &mut self.search {
                Some(search) => search,
                none => none.insert(BreadthFirst::new(section)?),
            };
            let words_done = section.words.start + search.reached.load(Relaxed) / 64;
            report((100 * words_done as u64 / self.words.len() as u64) as u8);
            let table = &mut self.words[section.words.clone()];
            search.advance(&section.index, table, threads, watch);
            if search.is_done() {
                (self.finished, self.search) = (self.finished + 1, None);
            }
        }
        report(100);
        Ok(true)
    }
}

/// A collection by the rule for a size that is too small to need one, and so quick to build.
#[cfg(test)]
pub fn small_collection(goal: &crate::puzzle::Board) -> Tables {
    let (family, _) = super::Family::of(goal, crate::puzzle::Metric::Steps).unwrap();
    let grade = super::grade::Grade::Collection;
    let mut build = Build::new(Plan { family, grade }).unwrap();
    assert!(
        build
            .run(goal.size(), &Threads::default(), Watch::NEVER)
            .unwrap()
    );
    build.finish()
}
