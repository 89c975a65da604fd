//! Sharing one question's work or time between its searches.

use crate::puzzle::Board;
use crate::solver::inquiry::Inquiry;
use crate::solver::known::Known;
use crate::solver::strategy;
use crate::solver::watch::{Progress, Watch, Watcher};

/// What is left to spend. A search that ends in a proof has seldom used much, and is not charged.
pub struct Purse<'a> {
    inquiry: &'a Inquiry<'a>,
    /// In hundredths of the whole.
    left: u32,
    aside: Aside<'a>,
}

/// Keeps the lengths and bounds of other boards out of a question's progress.
struct Aside<'a>(&'a dyn Watcher);

impl Watcher for Aside<'_> {
    fn report(&self, progress: Progress) {
        if matches!(progress, Progress::Building { .. }) {
            self.0.report(progress);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl<'a> Purse<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>) -> Self {
        let aside = Aside(inquiry.watch.watcher);
        Self {
            inquiry,
            left: 100,
            aside,
        }
    }

    pub fn left(&self) -> u32 {
        self.left
    }

    /// Searches the board that the question is about.
    pub fn refine(&mut self, board: &Board, known: &mut Known, percent: u32) {
        self.left -= self.spend(board, known, percent, self.inquiry.watch);
    }

    /// Searches another board.
    pub fn refine_aside(&mut self, board: &Board, known: &mut Known, percent: u32) {
        self.left -= self.spend(board, known, percent, self.watch_aside());
    }

    /// The nodes that so many hundredths buy for [`Purse::settle`].
    pub fn nodes(&self, percent: u32) -> u64 {
        let Inquiry { goal, effort, .. } = self.inquiry;
        strategy::neighbour_nodes(
            goal.size().cells(),
            *effort,
            self.inquiry.is_timed(),
            percent,
        )
    }

    /// Proves the distance of a board next to a proved one, if `nodes` and the time allow it.
    pub fn settle(&self, board: &Board, known: &mut Known, nodes: &mut u64) {
        // Setting a search up takes time too, the more on a large board.
        *nodes = nodes.saturating_sub(200 + 4 * board.size().cells() as u64);
        if *nodes > 0 && !self.inquiry.watch.should_stop() {
            *nodes -= self
                .inquiry
                .job(board, known)
                .settle(*nodes, self.watch_aside());
        }
    }

    /// Returns the charge.
    fn spend(&self, board: &Board, known: &mut Known, percent: u32, watch: Watch) -> u32 {
        let job = self.inquiry.job(board, known);
        job.refine(
            self.inquiry.effort,
            percent,
            watch.share(percent, self.left),
        );
        if known.is_optimal() { 0 } else { percent }
    }

    fn watch_aside(&self) -> Watch<'_> {
        self.inquiry.watch.with(&self.aside)
    }
}
