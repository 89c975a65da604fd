//! Pattern databases for moves. `docs/fewest-moves.md` explains them.
//!
//! A push slides tiles of several patterns, so tables for steps do not carry over. Here each table
//! keeps every tile, but knows only which of four colours it has, and counts only upward and
//! downward pushes. Sideways ones change nothing that it sees.

mod colouring;
mod entry;
mod fill;
mod sequence;
mod set;

pub use colouring::{MAX_COLOURED_CELLS, MAX_COLOURINGS};
pub use entry::{Entry, Rows};
pub use fill::Filling;
pub use sequence::{Lift, Sequence};
pub use set::Colourings;
