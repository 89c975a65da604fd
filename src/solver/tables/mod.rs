//! Tables of distances: which there are, how they are built, and where they are kept.

mod build;
mod cache;
mod file;
mod grade;
mod grid;
mod memory;
mod moves;
mod opening;
mod plan;
mod set;
mod steps;
mod store;
mod symmetry;
mod words;

#[cfg(test)]
pub use build::small_collection;
pub use cache::{TableCache, TableInfo};
pub use file::Access;
pub use grade::TableKind;
pub use grid::{CellSet, MAX_CELLS, members};
pub use memory::prefetch;
pub use moves::{Colourings, Entry, Lift, MAX_COLOURINGS, Rows, Sequence};
pub use opening::TableError;
pub use plan::Family;
pub use set::Blueprint;
pub use steps::{Order, Partitions, PatternDatabase, Placement, TileGroup};
pub use store::{Slot, Store};
pub use symmetry::Relabelling;
