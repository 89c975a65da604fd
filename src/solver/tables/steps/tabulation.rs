//! Fills the tables of a set, one after the other.

use std::sync::atomic::Ordering::Relaxed;

use super::breadth_first::BreadthFirst;
use super::set::Partitions;
use super::transposition::Transposition;
use crate::solver::tables::memory::OutOfMemory;
use crate::solver::threads::Threads;
use crate::solver::watch::Watch;

#[derive(Default)]
pub struct Tabulation {
    /// How many tables are whole.
    finished: usize,
    next: Phase,
}

/// How far one table has come.
#[derive(Default)]
enum Phase {
    #[default]
    Untouched,
    Searching(Box<BreadthFirst>),
    Placing(Transposition),
}

impl Tabulation {
    /// Goes on until `watch` says to stop, and returns whether the tables are whole. It reports
    /// the percent that is done.
    pub fn run(
        &mut self,
        partitions: &Partitions,
        words: &mut [u64],
        threads: &Threads,
        watch: Watch,
        report: &dyn Fn(u8),
    ) -> Result<bool, OutOfMemory> {
        while let Some(section) = partitions.sections.get(self.finished) {
            if watch.should_stop() {
                return Ok(false);
            }
            self.next = match std::mem::take(&mut self.next) {
                Phase::Untouched => Phase::Searching(BreadthFirst::new(section)?.into()),
                Phase::Searching(search) if search.is_done() => Phase::Placing(search.finish()),
                Phase::Searching(mut search) => {
                    let done = section.words.start + search.reached.load(Relaxed) / 64;
                    report((100 * done as u64 / words.len() as u64) as u8);
                    search.advance(&section.index, threads, watch);
                    Phase::Searching(search)
                }
                Phase::Placing(mut rest) => {
                    if rest.run(&section.index, &mut words[section.words.clone()], watch) {
                        self.finished += 1;
                        Phase::Untouched
                    } else {
                        Phase::Placing(rest)
                    }
                }
            };
        }
        report(100);
        Ok(true)
    }
}
