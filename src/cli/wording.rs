//! Counts, times and progress in words.

use std::time::Duration;

use slide::{Move, Progress};

/// A message with a capital letter.
pub fn sentence(message: &str) -> String {
    let (first, rest) = message.split_at_checked(1).unwrap_or(("", message));
    first.to_uppercase() + rest
}

/// `3 moves`, or `3 moves (5 steps)` if some pushed several tiles.
pub fn score(moves: usize, steps: usize) -> String {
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

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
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
            steps,
            wanted_tables,
            ..
        } => {
            let advice =
                wanted_tables.map(|size| format!("; `slide tables build {size}` is faster"));
            format!(
                "shortest is {bound} to {steps} steps{}",
                advice.unwrap_or_default()
            )
        }
        _ => "working".to_owned(),
    }
}
