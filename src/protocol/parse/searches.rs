//! The arguments of the commands that search, which share their options.

use std::time::Duration;

use super::args::{self, Unexpected, option};
use super::{Fault, Reading};
use crate::protocol::{Code, Command, Failure, Question, Topic};
use crate::solver::Effort;

/// Progress may not come more often than this.
const LEAST_INTERVAL: Duration = Duration::from_millis(50);
const EFFORTS: [(&str, Effort); 2] = [("fast", Effort::Fast), ("optimal", Effort::Optimal)];

pub(super) fn solve(input: &str) -> Reading<'_> {
    let question = question(Topic::Solve, input)?;
    Ok(match question.progress {
        None => Command::Solve(question.search, question.style),
        Some(_) => Command::Ask(question.into()),
    })
}

pub(super) fn hint(input: &str) -> Reading<'_> {
    Ok(match question(Topic::Hint, input)? {
        plain if plain == Question::new(Topic::Hint) => Command::Hint,
        question => Command::Ask(question.into()),
    })
}

fn question(topic: Topic, input: &str) -> Result<Question, Fault<'_>> {
    let (words, [time, by, progress]) = args::words_and_options(input, ["time", "by", "progress"])?;
    let mut effort = None;
    for word in words {
        let named = EFFORTS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word));
        match named {
            Some(&(_, named)) if effort.is_none() => effort = Some(named),
            Some(_) => return Err(Unexpected::new(word, "only one of fast and optimal").into()),
            None => return Err(Unexpected::new(word, "fast or optimal").into()),
        }
    }
    let mut question = Question::new(topic);
    question.search.effort = effort.unwrap_or_default();
    question.search.time = option(time, args::seconds())?;
    question.style = option(by, args::letters())?.unwrap_or_default();
    question.progress = check_interval(option(progress, args::seconds())?)?;
    Ok(question)
}

pub(super) fn check_interval(interval: Option<Duration>) -> Result<Option<Duration>, Failure> {
    match interval {
        Some(interval) if interval < LEAST_INTERVAL => {
            Err(Code::Limit.because("progress= is at least 0.05 seconds"))
        }
        _ => Ok(interval),
    }
}
