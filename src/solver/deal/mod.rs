//! Boards at an exact distance from the goal.
//!
//! The protocol fixes every draw here: a seed and a depth mean the same board in every release.
//! The methods use true distances only, so they do not depend on how those are found.

mod dealer;
mod distances;
mod layers;
mod method;
mod walks;

pub use dealer::{Dealer, Dealt};
pub use method::{DepthError, Stock, deal};
