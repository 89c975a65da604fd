//! Builds a set of tables, in as many sittings as it takes.

use std::sync::atomic::Ordering::Relaxed;

use super::flood::Flood;
use super::memory::OutOfMemory;
use super::plan::Plan;
use super::set::Tables;
use crate::puzzle::Size;
use crate::solver::watch::{Progress, Watch};
use crate::solver::workers::Workers;

/// Tables that are partly filled.
pub struct Build {
    pub tables: Tables,
    /// How many of them are finished.
    finished: usize,
    /// The search that is filling the next.
    flood: Option<Flood>,
}

impl Build {
    pub fn new(plan: Plan) -> Result<Self, OutOfMemory> {
        Ok(Self {
            tables: Tables::empty(plan)?,
            finished: 0,
            flood: None,
        })
    }

    /// Goes on until `watch` says to stop, and returns whether the tables are whole. Progress is
    /// reported for `size`, which is the tables' own size as the caller has it turned.
    pub fn run(
        &mut self,
        size: Size,
        workers: &Workers,
        watch: Watch,
    ) -> Result<bool, OutOfMemory> {
        let report = |percent| watch.watcher.report(Progress::Building { size, percent });
        while let Some(part) = self.tables.parts.get(self.finished) {
            if watch.should_stop() {
                return Ok(false);
            }
            let flood = match &mut self.flood {
                Some(flood) => flood,
                none => none.insert(Flood::new(part)?),
            };
            let words_done = part.words.start + flood.reached.load(Relaxed) / 64;
            report((100 * words_done as u64 / self.tables.words.len() as u64) as u8);
            let table = &mut self.tables.words[part.words.clone()];
            flood.advance(&part.index, table, workers, watch);
            if flood.is_done() {
                (self.finished, self.flood) = (self.finished + 1, None);
            }
        }
        report(100);
        Ok(true)
    }
}
