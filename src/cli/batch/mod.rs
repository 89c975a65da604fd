//! `slide solve`, `hint`, `review` and `deal`: many replies, made side by side and given in order.

mod ask;
mod deal;
mod driver;
mod files;

pub use self::ask::{ask, review};
pub use self::deal::run as deal;
pub use self::driver::{Driver, Output};
pub use self::files::{Task, count_lines, tasks};
