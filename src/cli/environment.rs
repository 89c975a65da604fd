//! Settings from environment variables.

use std::env;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use etcetera::base_strategy::{choose_base_strategy, choose_native_strategy};

/// An empty variable counts as one that is not set.
fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

pub fn threads() -> Result<Option<NonZeroUsize>> {
    let read = |text: OsString| {
        (text.to_str().and_then(|text| text.parse().ok()))
            .with_context(|| format!("SLIDE_THREADS is {text:?}, not a number from 1"))
    };
    variable("SLIDE_THREADS").map(read).transpose()
}

/// Where the tables are kept.
pub fn cache_dir() -> Result<PathBuf> {
    if let Some(dir) = variable("SLIDE_CACHE_DIR") {
        return Ok(dir.into());
    }
    let folders = choose_base_strategy().context("no cache folder; set SLIDE_CACHE_DIR")?;
    Ok(folders.cache_dir().join("slide"))
}

/// Where saved games and scores are kept.
pub fn data_dir() -> Option<PathBuf> {
    let native = || Some(choose_native_strategy().ok()?.data_dir().join("slide"));
    variable("SLIDE_DATA_DIR")
        .map(PathBuf::from)
        .or_else(native)
}

pub fn is_dumb_terminal() -> bool {
    variable("TERM").is_some_and(|it| it == "dumb")
}

pub fn has_true_colour() -> bool {
    variable("COLORTERM").is_some_and(|it| it == "truecolor" || it == "24bit")
}
