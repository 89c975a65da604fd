//! A set of tables in memory.

use super::memory::OutOfMemory;
use super::moves::Colourings;
use super::plan::{Family, Plan};
use super::steps::Partitions;
use super::words::TableWords;
use crate::puzzle::Metric;

/// The tables of one plan.
pub struct Tables {
    pub plan: Plan,
    pub blueprint: Blueprint,
    /// Every table's entries, as in the file.
    pub words: TableWords,
}

/// Which tables there are, and where their entries are among the words.
pub enum Blueprint {
    Steps(Partitions),
    Moves(Colourings),
}

impl Blueprint {
    pub fn new(plan: Plan) -> Result<Self, OutOfMemory> {
        let Family { size, blank, .. } = plan.family;
        Ok(match plan.family.metric {
            Metric::Steps => Self::Steps(Partitions::new(size, blank, plan.kind)?),
            Metric::Moves => Self::Moves(Colourings::new(size, blank / size.cols())),
        })
    }

    /// The room that all the tables take.
    pub fn words(&self) -> usize {
        match self {
            Self::Steps(partitions) => partitions.words(),
            Self::Moves(colourings) => colourings.words(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.words() * size_of::<u64>()
    }
}
