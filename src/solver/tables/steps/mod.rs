//! The tables for steps: pattern databases.
//!
//! A *pattern* is a few of the tiles. Its *database*, or table, holds for each way to place them how
//! many steps of those tiles it takes to bring them home. A *partition* splits all the tiles into
//! patterns, so that their distances add up to an admissible heuristic. These are the disjoint
//! pattern databases of Korf and Felner (2002), and they know the blank's region as the zero-aware
//! ones of Clausecker and Reinefeld (2019) do.

mod breadth_first;
mod database;
mod group;
mod index;
mod order;
mod partition;
mod rule;
mod set;
mod tabulation;
mod transposition;

pub use database::PatternDatabase;
pub use group::TileGroup;
pub use index::Placement;
pub use order::Order;
pub use set::Partitions;
pub use tabulation::Tabulation;
