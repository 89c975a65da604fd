//! The arguments of the commands that search, which share their options.

use std::time::Duration;

use super::args::{self, Unexpected, arg, is_separator};
use super::fault::{Fault, Reading};
use super::options::{Given, option, words_and_options};
use crate::notation::WrittenPath;
use crate::notation::words::index;
use crate::protocol::{Code, Command, Failure, Letters, Question, Topic, help};
use crate::solver::Effort;

/// Progress may not come more often than this.
const LEAST_INTERVAL: Duration = Duration::from_millis(50);
const KEYS: [&str; 4] = ["time", "by", "progress", "metric"];
const EFFORTS: [&str; 2] = ["fast", "optimal"];
/// The words of `solve` that do not go together.
const SOLVE_RIVALS: [[&str; 2]; 4] = [EFFORTS, ["all", "fast"], ["all", "show"], ["all", "apply"]];

pub(super) fn solve(input: &str) -> Reading<'_> {
    let (words, [time, by, progress, metric, limit]) =
        words_and_options(input, ["time", "by", "progress", "metric", "limit"])?;
    let words = known(
        words,
        &["fast", "optimal", "all", "show", "apply"],
        &SOLVE_RIVALS,
    )?;
    let has = |word| words.contains(&word);
    if let Some(at) = limit.filter(|_| !has("all")) {
        return Err(Unexpected::new(at, "limit= only beside all").into());
    }
    let limit = option(limit, arg("a number of paths", index))?.unwrap_or(Topic::DEFAULT_LIMIT);
    let topic = match (has("all"), has("apply"), has("show")) {
        (true, ..) => Topic::SolveAll { limit },
        (_, true, show) => Topic::SolveApply { show },
        (.., true) => Topic::SolveShow,
        _ => Topic::Solve,
    };
    let question = check(question(topic, &words, [time, by, progress, metric])?)?;
    if limit > Topic::MAX_LIMIT {
        return Err(Code::Limit
            .because(format_args!("limit= is at most {}", Topic::MAX_LIMIT))
            .into());
    }
    Ok(
        match (
            &question.topic,
            question.progress,
            Letters::of(question.style),
        ) {
            (Topic::Solve, None, Some(letters)) => Command::Solve(question.search, letters),
            _ => Command::Ask(question.into()),
        },
    )
}

pub(super) fn hint(input: &str) -> Reading<'_> {
    let (words, options) = words_and_options(input, KEYS)?;
    let words = known(words, &["fast", "optimal", "all"], &[EFFORTS])?;
    let topic = if words.contains(&"all") {
        Topic::HintAll
    } else {
        Topic::Hint
    };
    Ok(match check(question(topic, &words, options)?)? {
        plain if plain == Question::new(Topic::Hint) => Command::Hint,
        question => Command::Ask(question.into()),
    })
}

pub(super) fn review(input: &str) -> Reading<'_> {
    let (input, path) = split_off_path(input);
    let (words, options) = words_and_options(input, KEYS)?;
    let mut question = question(
        Topic::Review(None),
        &known(words, &EFFORTS, &[EFFORTS])?,
        options,
    )?;
    if let Some(text) = path {
        let path = args::path(text, WrittenPath::parse(text, question.style))??;
        question.topic = Topic::Review(Some(path));
    }
    Ok(Command::Ask(check(question)?.into()))
}

/// `path=` takes the rest of the line, so that an untrusted answer cannot set an option.
fn split_off_path(input: &str) -> (&str, Option<&str>) {
    const KEY: &str = "path=";
    let mut starts = input
        .match_indices(is_separator)
        .map(|(at, it)| at + it.len());
    match starts.find(|&at| {
        input[at..]
            .get(..KEY.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(KEY))
    }) {
        Some(at) => (&input[..at], Some(&input[at + KEY.len()..])),
        None => (input, None),
    }
}

/// The names of the words, each of which must be known and go with those before it.
fn known<'a>(
    words: impl Iterator<Item = &'a str>,
    names: &[&'static str],
    rivals: &[[&str; 2]],
) -> Result<Vec<&'static str>, Unexpected<'a>> {
    let mut given = Vec::new();
    for word in words {
        let Some(&name) = names.iter().find(|name| name.eq_ignore_ascii_case(word)) else {
            let wanted = match help::metric_meant(word) {
                Some(metric) => format!("metric={metric}"),
                None => format!("an option ({})", names.join(", ")),
            };
            return Err(Unexpected::new(word, wanted));
        };
        let clashes = |&&earlier: &&&str| {
            earlier == name
                || rivals
                    .iter()
                    .any(|it| it.contains(&name) && it.contains(&earlier))
        };
        if let Some(earlier) = given.iter().find(clashes) {
            return Err(Unexpected::new(
                word,
                format!("an option that goes with {earlier}"),
            ));
        }
        given.push(name);
    }
    Ok(given)
}

fn question<'a>(
    topic: Topic,
    words: &[&str],
    [time, by, progress, metric]: Given<'a, 4>,
) -> Result<Question, Fault<'a>> {
    let mut question = Question::new(topic);
    if words.contains(&"fast") {
        question.search.effort = Effort::Fast;
    } else if words.contains(&"optimal") {
        question.search.effort = Effort::Optimal;
    }
    question.search.time = option(time, args::seconds())?;
    question.search.metric = option(metric, args::metric())?.unwrap_or_default();
    question.style = option(by, args::style())?.unwrap_or_default();
    question.progress = option(progress, args::seconds())?;
    Ok(question)
}

fn check(question: Question) -> Result<Question, Failure> {
    check_interval(question.progress).map(|_| question)
}

pub(super) fn check_interval(interval: Option<Duration>) -> Result<Option<Duration>, Failure> {
    match interval {
        Some(interval) if interval < LEAST_INTERVAL => {
            Err(Code::Limit.because("progress= is at least 0.05 seconds"))
        }
        _ => Ok(interval),
    }
}
