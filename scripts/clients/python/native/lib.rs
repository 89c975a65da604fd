//! `slide._native`: the library, in Python's process. The package beside it gives these items their
//! signatures, and `_native.pyi` their types.

mod arrays;
mod board;
mod episodes;
mod error;
mod games;
mod process;
mod query;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::arrays::{best_moves, deal, distances};
    #[pymodule_export]
    use crate::board::PyBoard;
    #[pymodule_export]
    use crate::episodes::Episodes;
    #[pymodule_export]
    use crate::query::Query;
}
