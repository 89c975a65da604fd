//! A length of time from text.

use std::time::Duration;

/// Reads a number of seconds, as `time=` and `--time` do. One too large to hold is just long.
///
/// ```
/// use std::time::Duration;
/// use slide::parse_seconds;
///
/// assert_eq!(parse_seconds("1e-1"), Some(Duration::from_millis(100)));
/// assert_eq!(parse_seconds("1e999"), Some(Duration::MAX));
/// assert_eq!(parse_seconds("-1").or(parse_seconds("inf")), None);
/// ```
pub fn parse_seconds(text: &str) -> Option<Duration> {
    let is_number = text.contains(|c: char| c.is_ascii_digit());
    let seconds = (text.parse::<f64>().ok()).filter(|&seconds| is_number && seconds >= 0.0)?;
    Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
