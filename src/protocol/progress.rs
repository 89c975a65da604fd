//! The lines that a search sends before its reply, under `progress=`.

use std::time::Duration;

use super::format::Format;
use crate::solver::Progress;

/// Makes a line of progress at each interval of one search.
///
/// ```
/// use std::time::Duration;
///
/// let mut lines = slide::protocol::ProgressLines::new(slide::Format::Line, Duration::from_secs(2));
/// let mut at = |seconds| lines.line(Duration::from_secs(seconds));
/// assert_eq!(at(1), None);
/// assert_eq!(at(7).unwrap(), "# progress time=7.0\n");
/// assert_eq!(at(7), None);
/// assert!(at(8).is_some());
/// ```
#[derive(Debug)]
pub struct ProgressLines {
    format: Format,
    interval: Duration,
    /// How many intervals had passed at the last line.
    intervals: u128,
    latest: Option<Progress>,
}

impl ProgressLines {
    /// For a search that begins now.
    pub fn new(format: Format, interval: Duration) -> Self {
        Self {
            format,
            interval,
            intervals: 0,
            latest: None,
        }
    }

    /// Takes what the search's watcher has heard.
    pub fn report(&mut self, progress: Progress) {
        self.latest = Some(progress);
    }

    /// The line that is due `time` into the search, if any is. Missed ones are not made up for.
    pub fn line(&mut self, time: Duration) -> Option<String> {
        let intervals = time.as_nanos().checked_div(self.interval.as_nanos())?;
        (std::mem::replace(&mut self.intervals, intervals) < intervals).then_some(())?;
        let known = match self.latest {
            Some(Progress::Searching { length, bound, .. }) => {
                vec![("length", length), ("bound", bound)]
            }
            Some(Progress::Building {
                percent: percent @ ..100,
                ..
            }) => vec![("building", percent.into())],
            _ => Vec::new(),
        };
        let fields = known.iter().map(|(key, value)| match self.format {
            Format::Line => format!(" {key}={value}"),
            Format::Json => format!(r#","{key}":{value}"#),
        });
        let fields: String = fields.collect();
        let time = (time.as_millis() / 10) as f64 / 100.0;
        Some(match self.format {
            Format::Line => format!("# progress time={time:?}{fields}\n"),
            Format::Json => format!("{{\"progress\":{{\"time\":{time:?}{fields}}}}}\n"),
        })
    }
}
