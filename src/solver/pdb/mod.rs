//! Pattern databases: which there are, how they are built, and where they are kept.
//!
//! The command line calls them tables.

mod bfs;
mod file;
mod grid;
mod index;
mod memory;
mod moves;
mod partition;
mod spec;
mod steps;
mod store;
mod target;

pub use self::file::{Access, TableCache, TableInfo};
pub use self::grid::{CellSet, MAX_CELLS, Relabelling, members};
pub use self::index::{Order, Placement};
pub use self::memory::prefetch;
pub use self::moves::{Colourings, Entry, Lift, MAX_COLOURINGS, Rows, Sequence};
pub use self::partition::{TableKind, TileGroup};
#[cfg(test)]
pub use self::spec::small_collection;
pub use self::spec::{Family, Layout};
pub use self::steps::{Partitions, PatternDatabase};
pub use self::store::{Slot, Store, TableError};
pub use self::target::{MAX_TARGET_TABLES, Position, TargetPattern, TargetTable};
