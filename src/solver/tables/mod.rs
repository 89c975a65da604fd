//! Pattern databases: which there are, how they are built, and where they are kept.
//!
//! A *pattern* is a few of the tiles. Its *table* holds, for each way to place them, how many steps
//! of those tiles it takes to bring them home. A *view* splits all the tiles into patterns, so that
//! their distances add up to a lower limit for the board.

mod build;
mod cache;
mod file;
mod flood;
mod grid;
mod index;
mod layout;
mod memory;
mod order;
mod plan;
mod set;
mod shelf;

pub use cache::{TableCache, TableInfo};
pub use grid::{MAX_CELLS, members};
pub use index::Placement;
pub use layout::CellMap;
pub use order::Order;
pub use plan::Family;
pub use set::{Table, Tables};
pub use shelf::{Shelf, Slot, TableError};
