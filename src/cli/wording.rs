//! Counts, times and progress in words.

use std::time::Duration;

use slide::solver::Stage;
use slide::{Metric, Move, Progress, Tile};

/// A message with a capital letter.
pub fn sentence(message: &str) -> String {
    let (first, rest) = message.split_at_checked(1).unwrap_or(("", message));
    first.to_uppercase() + rest
}

/// `3 moves`, or `3 moves (5 steps)` if some pushed several tiles.
pub fn moves_and_steps(moves: usize, steps: usize) -> String {
    match counted(moves, "move") {
        text if moves == steps => text,
        text => format!("{text} ({steps} steps)"),
    }
}

/// `left`, or `left with 2 tiles`.
pub fn push(mv: Move) -> String {
    match mv.steps() {
        1 => mv.direction().to_string(),
        steps => format!("{} with {steps} tiles", mv.direction()),
    }
}

/// `1-4`, or `5, 9, 13`. A long list loses its middle.
pub fn tiles(tiles: &[Tile]) -> String {
    const MAX_PARTS: usize = 6;
    let mut tiles = tiles.to_vec();
    tiles.sort_unstable();
    let mut parts = Vec::new();
    for run in tiles.chunk_by(|a, b| a + 1 == *b) {
        match run {
            [first, _, .., last] => parts.push(format!("{first}-{last}")),
            _ => parts.extend(run.iter().map(Tile::to_string)),
        }
    }
    if parts.len() > MAX_PARTS {
        parts.splice(3..parts.len() - 1, ["...".to_owned()]);
    }
    parts.join(", ")
}

/// `, to place 1-4`, or nothing if a hint is placing no tiles.
pub fn purpose(placing: &[Tile]) -> String {
    match placing {
        [] => String::new(),
        _ => format!(", to place {}", tiles(placing)),
    }
}

/// A stage's par, after `~` if it is not proved.
pub fn par(stage: &Stage) -> String {
    format!("{}{}", if stage.is_proved() { "" } else { "~" }, stage.par)
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `step` or `move`.
pub fn unit(metric: Metric) -> &'static str {
    match metric {
        Metric::Moves => "move",
        _ => "step",
    }
}

/// Of a path's steps and its moves, those that the metric counts.
pub fn length(metric: Metric, steps: usize, moves: usize) -> usize {
    match metric {
        Metric::Moves => moves,
        _ => steps,
    }
}

/// `3 moves`, or `at most 3 moves` if that is not proved.
pub fn distance(length: usize, metric: Metric, is_proved: bool) -> String {
    let limit = if is_proved { "" } else { "at most " };
    format!("{limit}{}", counted(length, unit(metric)))
}

fn hours_minutes_seconds(time: Duration) -> [usize; 3] {
    let seconds = time.as_secs() as usize;
    [seconds / 3600, seconds / 60 % 60, seconds % 60]
}

/// `1:02:03`.
pub fn on_the_clock(time: Duration) -> String {
    let [hours, minutes, seconds] = hours_minutes_seconds(time);
    format!("{hours}:{minutes:02}:{seconds:02}")
}

pub fn in_words(time: Duration) -> String {
    let [hours, minutes, seconds] = hours_minutes_seconds(time);
    let (hours, minutes) = (counted(hours, "hour"), counted(minutes, "minute"));
    format!("{hours}, {minutes} and {}", counted(seconds, "second"))
}

/// What a search or a build is doing, in less than a line.
pub fn progress(progress: Progress) -> String {
    match progress {
        // The searches that follow a build may all be too short to report anything.
        Progress::Building { percent: 100, .. } => "searching".to_owned(),
        Progress::Building { size, percent, .. } => {
            format!("building the {size} tables: {percent}%")
        }
        Progress::Searching {
            bound,
            length,
            metric,
            wanted_tables,
            percent,
            time_left,
            ..
        } => {
            let range = format!("shortest is {bound} to {length} {metric}");
            let left = time_left.map_or_else(String::new, |it| format!(", ~{} left", roughly(it)));
            let attempt = percent.map(|percent| format!("trying {bound}: {percent}%{left}"));
            let advice = wanted_tables.map(|size| match metric {
                Metric::Steps => format!("`slide tables build {size}` is faster"),
                _ => format!("`slide tables build {size} --metric {metric}` is faster"),
            });
            // All three would not fit the line.
            let range = (attempt.is_none() || advice.is_none()).then_some(range);
            let parts: Vec<_> = [range, attempt, advice].into_iter().flatten().collect();
            parts.join("; ")
        }
        _ => "working".to_owned(),
    }
}

/// `1.45 GB`.
pub fn bytes(count: u64) -> String {
    const UNITS: [(u64, &str); 3] = [(1_000_000_000, "GB"), (1_000_000, "MB"), (1_000, "kB")];
    match UNITS.into_iter().find(|&(unit, _)| count >= unit) {
        Some((unit, name)) => format!("{:.2} {name}", count as f64 / unit as f64),
        None => format!("{count} B"),
    }
}

/// A time in one unit.
pub fn roughly(time: Duration) -> String {
    const UNITS: [(u64, &str); 4] = [
        (365 * 86400, "years"),
        (86400, "days"),
        (3600, "hours"),
        (60, "min"),
    ];
    let seconds = time.as_secs();
    match UNITS.into_iter().find(|&(unit, _)| seconds >= 2 * unit) {
        Some((unit, name)) => format!("{} {name}", seconds.saturating_add(unit / 2) / unit),
        None => format!("{} s", seconds.max(1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_take_the_largest_unit_that_they_fill() {
        let texts = [999, 1_000, 45_262_104, 1_448_386_584].map(bytes);
        assert_eq!(texts, ["999 B", "1.00 kB", "45.26 MB", "1.45 GB"]);
    }

    #[test]
    fn tiles_are_listed_in_short() {
        let lists: [&[Tile]; 4] = [
            &[7],
            &[4, 3, 2, 1],
            &[15, 11, 12],
            &[2, 4, 6, 8, 10, 12, 14],
        ];
        assert_eq!(
            lists.map(tiles),
            ["7", "1-4", "11, 12, 15", "2, 4, 6, ..., 14"]
        );
    }

    #[test]
    fn a_guess_has_one_unit() {
        let guesses = [0, 119, 150, 7200, 900_000].map(|it| roughly(Duration::from_secs(it)));
        assert_eq!(guesses, ["1 s", "119 s", "3 min", "2 hours", "10 days"]);
        assert!(roughly(Duration::MAX).ends_with(" years"));
    }
}
