//! The questions that are built on several searches.
//!
//! Neighbouring boards are one unit apart, so what is proved about one bounds the next. In steps
//! its distance is one more or one less, and one iteration of the exact search tells which. In
//! moves it may also be the same, which takes two.

mod all_paths;
mod choices;
mod course;
mod purse;
mod review;

pub use all_paths::AllPaths;
pub use choices::Choice;
pub use review::{Mistake, Review};
