//! The library's errors as Python's exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use slide::protocol::{Code, CommandError};

pyo3::import_exception!(slide.client, SlideError);

/// The exception for what the protocol would answer with an `err`.
pub fn refused(error: impl Into<CommandError>) -> PyErr {
    let error = error.into();
    with_code(error.code, error.message)
}

/// The same, for one of many boards.
pub fn refused_at(index: usize, error: CommandError) -> PyErr {
    with_code(error.code, format!("at index {index}: {error}"))
}

pub fn with_code(code: Code, message: String) -> PyErr {
    SlideError::new_err((code.to_string(), message))
}

/// The exception for an argument whose value makes no sense.
pub fn bad_argument(name: &str, value: &str, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name}={value:?}: {cause}"))
}

/// The value that goes with an argument's word.
pub fn choose<T: Copy>(name: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let chosen = choices.iter().find(|it| it.0 == word).map(|it| it.1);
    chosen.ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|it| format!("'{}'", it.0)).collect();
        PyValueError::new_err(format!("{name} is {}, not '{word}'", words.join(" or ")))
    })
}
