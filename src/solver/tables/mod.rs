//! Pattern databases: which there are, how they are built, and where they are kept.
//!
//! A *pattern* is a few of the tiles. Its *database*, or table, holds for each way to place them how
//! many steps of those tiles it takes to bring them home. A *partition* splits all the tiles into
//! patterns, so that their distances add up to an admissible heuristic. These are the disjoint
//! pattern databases of Korf and Felner (2002), and they know the blank's region as the zero-aware
//! ones of Clausecker and Reinefeld (2019) do.

mod breadth_first;
mod build;
mod cache;
mod file;
mod grid;
mod index;
mod memory;
mod moves;
mod opening;
mod order;
mod partition;
mod plan;
mod set;
mod store;

pub use cache::{TableCache, TableInfo};
pub use grid::{MAX_CELLS, members};
pub use index::Placement;
pub use memory::prefetch;
pub use moves::{Colourings, Entry, Lift, MAX_COLOURINGS, Rows, Sequence};
pub use opening::TableError;
pub use order::Order;
pub use partition::Relabelling;
pub use plan::Family;
pub use set::{Layout, Partitions, PatternDatabase};
pub use store::{Slot, Store};
