//! Builds a set of tables, in as many sittings as it takes.

use std::sync::atomic::Ordering::Relaxed;

use super::breadth_first::BreadthFirst;
use super::memory::OutOfMemory;
use super::moves::Filling;
use super::plan::Plan;
use super::set::{Layout, Tables};
use crate::puzzle::Size;
use crate::solver::threads::Threads;
use crate::solver::watch::{Progress, Watch};

/// Tables that are partly filled.
pub struct Build {
    pub tables: Tables,
    /// How many of them are finished.
    finished: usize,
    /// The search that is filling the next.
    search: Option<BreadthFirst>,
    /// The searches that fill tables for moves, all at once.
    filling: Option<Filling>,
}

impl Build {
    pub fn new(plan: Plan) -> Result<Self, OutOfMemory> {
        Ok(Self {
            tables: Tables::empty(plan)?,
            finished: 0,
            search: None,
            filling: None,
        })
    }

    /// Goes on until `watch` says to stop, and returns whether the tables are whole. Progress is
    /// reported for `size`, which is the tables' own size as the caller has it turned.
    pub fn run(
        &mut self,
        size: Size,
        threads: &Threads,
        watch: Watch,
    ) -> Result<bool, OutOfMemory> {
        let report = |percent| watch.watcher.report(Progress::Building { size, percent });
        let sections = match &self.tables.layout {
            Layout::Steps(partitions) => &partitions.sections,
            Layout::Moves(colourings) => {
                let filling = match &mut self.filling {
                    Some(filling) => filling,
                    none => none.insert(Filling::new(colourings)?),
                };
                return Ok(filling.run(
                    colourings,
                    &mut self.tables.words,
                    threads,
                    watch,
                    &report,
                ));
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
            report((100 * words_done as u64 / self.tables.words.len() as u64) as u8);
            let table = &mut self.tables.words[section.words.clone()];
            search.advance(&section.index, table, threads, watch);
            if search.is_done() {
                (self.finished, self.search) = (self.finished + 1, None);
            }
        }
        report(100);
        Ok(true)
    }
}
