//! What NumPy and PyTorch print around their numbers.

use std::borrow::Cow;

use super::words::is_separator;

const MODULES: [&str; 4] = ["np.", "numpy.", "torch.", ""];
const ARRAYS: [&str; 3] = ["array", "matrix", "tensor"];
const SCALARS: [&str; 3] = ["int", "uint", "float"];

/// The text less the name in `array(…)`, any `dtype=int8`, and all but the 3 of `np.int64(3)`.
pub fn without_names(text: &str) -> Cow<'_, str> {
    if !text.contains('(') && !text.contains('=') {
        return text.into();
    }
    let mut bare = String::new();
    let mut in_scalar = false;
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let end = &piece[word.len()..];
        let name = MODULES.iter().find_map(|module| word.strip_prefix(module));
        let name = name.unwrap_or(word).trim_end_matches(char::is_numeric);
        bare += match end {
            "(" if ARRAYS.contains(&name) => end,
            "(" if SCALARS.contains(&name) => {
                in_scalar = true;
                ""
            }
            ")" if std::mem::take(&mut in_scalar) => word,
            _ if word.starts_with("dtype=") => end,
            _ => piece,
        };
    }
    bare.into()
}
