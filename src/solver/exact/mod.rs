//! The search for a shortest path: iterative deepening A*, or IDA* (Korf, 1985).
//!
//! Each iteration looks for a path of exactly the lowest length that is still possible. A
//! [`Heuristic`] cuts off each branch that cannot arrive in the length that is left. Which of the
//! shortest paths it finds never depends on the threads. Until an iteration is large enough to be
//! split, it does not depend on the heuristic either: it is the first in the order `LRUD`.

mod area;
mod branching;
mod census;
mod colours;
mod conflicts;
mod crossings;
mod depth_first;
mod gauge;
mod homes;
mod iteration;
mod journey;
pub mod patterns;
mod pruner;
mod search;
mod tableless;
mod tasks;
mod views;

pub use census::Census;
pub use colours::Colours;
pub use pruner::Pruner;
pub use search::{Exact, Proof, Purpose, UNSPLIT_NODES};
pub use tableless::Tableless;
