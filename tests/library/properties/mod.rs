//! What must hold for any input. The fuzzers and the ordinary tests both call these.

mod boards;
mod commands;
mod paths;
mod records;

pub use self::boards::boards;
pub use self::commands::commands;
pub use self::paths::paths;
pub use self::records::{options, records};
