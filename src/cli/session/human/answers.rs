//! What the searches found, in sentences.

use std::io::{self, Write};

use slide::{Choice, Metric, Mistake, Move, Reply, Review};

use crate::cli::wording::{counted, distance, length, push, score, sentence, unit};

/// A longer path is cut short, as nobody could follow it by eye.
const LONGEST_PATH: usize = 2000;
/// The same for a list of mistakes.
const MOST_MISTAKES: usize = 20;

/// Writes the reply to a search, and passes over any other.
pub fn write(out: &mut impl Write, reply: &Reply) -> io::Result<()> {
    match reply {
        Reply::Solution { path, .. } if path.steps() == 0 => {
            writeln!(out, "The board is solved already.")
        }
        Reply::Solution {
            optimal,
            bound,
            path,
            named,
            pictures,
            metric,
            ..
        } => {
            write!(out, "{}", pictures.as_deref().unwrap_or_default())?;
            let length = counted(metric.length(path), unit(*metric));
            match optimal {
                true => writeln!(out, "A shortest solution, of {length}:"),
                false => writeln!(out, "A solution of {length} (none has fewer than {bound}):"),
            }?;
            writeln!(
                out,
                "{}",
                brief(named.clone().unwrap_or_else(|| path.to_string()))
            )
        }
        Reply::AllPaths {
            solution,
            count,
            complete,
            paths,
            ..
        } => {
            write(out, solution)?;
            let number = counted(*count as usize, "shortest path");
            match complete {
                true => writeln!(out, "In all: {number}."),
                false => writeln!(out, "The search ended early, with {number} found."),
            }?;
            (1..)
                .zip(paths.iter().filter(|_| *count > 1))
                .try_for_each(|(at, path)| writeln!(out, "{at:>3}. {path}"))
        }
        Reply::Hint {
            cell,
            tile,
            steps,
            optimal,
            moves,
            metric,
            push: mv,
            ..
        } => {
            let left = distance(length(*metric, *steps, *moves), *metric, *optimal);
            let way = push(*mv);
            writeln!(
                out,
                "Move tile {tile} ({cell}) {way}. The goal is {left} away."
            )
        }
        Reply::Choices { hint, choices, .. } => {
            write(out, hint)?;
            match **hint {
                Reply::Hint { metric, .. } => options(out, choices, metric),
                _ => Ok(()),
            }
        }
        Reply::Reviewed {
            review,
            cause,
            path,
            ..
        } => {
            verdict(out, review, cause.as_deref())?;
            mistakes(out, review)?;
            match (review.distance, review.exact) {
                (0, _) => Ok(()),
                (_, true) => writeln!(out, "A shortest solution: {}", brief(path.clone())),
                (_, false) => writeln!(out, "The best solution found: {}", brief(path.clone())),
            }
        }
        _ => Ok(()),
    }
}

fn options(out: &mut impl Write, choices: &[Choice], metric: Metric) -> io::Result<()> {
    let least = choices.iter().map(|it| it.distance).min();
    let width = choices
        .iter()
        .map(|it| push(it.push).len())
        .fold(5, usize::max);
    choices.iter().try_for_each(|choice| {
        let left = distance(choice.distance, metric, choice.exact);
        let mark = if Some(choice.distance) == least {
            " (best)"
        } else {
            ""
        };
        writeln!(out, "  {:width$} leaves {left}{mark}", push(choice.push))
    })
}

fn verdict(out: &mut impl Write, review: &Review, cause: Option<&str>) -> io::Result<()> {
    let (made, unit) = (score(review.moves, review.steps), unit(review.metric));
    let left = distance(review.left, review.metric, review.exact);
    let enough = counted(review.distance, unit);
    match (review.moves, review.solved) {
        (0, true) => write!(out, "The board is solved, and no move was made."),
        (0, false) => write!(out, "No move was made. The goal is {left} away."),
        (_, true) => write!(out, "Solved in {made}; {enough} would do."),
        (_, false) => write!(out, "Not solved: after {made}, the goal is {left} away."),
    }?;
    let verb = if review.wasted() == 1 { "was" } else { "were" };
    let wasted = counted(review.wasted(), unit);
    match (review.moves, review.wasted(), review.exact) {
        (0, ..) => writeln!(out),
        (_, 0, true) => writeln!(out, " No {unit} was wasted."),
        (_, 0, false) => writeln!(out, " Nothing better was found."),
        (.., true) => writeln!(out, " {wasted} {verb} wasted."),
        (.., false) => writeln!(out, " About {wasted} {verb} wasted."),
    }?;
    cause
        .iter()
        .try_for_each(|cause| writeln!(out, "{}.", sentence(cause)))
}

fn mistakes(out: &mut impl Write, review: &Review) -> io::Result<()> {
    for &Mistake {
        number, made, best, ..
    } in review.mistakes.iter().take(MOST_MISTAKES)
    {
        let better = |best: Move| format!("{} was best", push(best));
        let advice = best.map_or("the board was solved already".to_owned(), better);
        writeln!(out, "  Move {number} went {}; {advice}.", push(made))?;
    }
    if let Some(more @ 1..) = review.mistakes.len().checked_sub(MOST_MISTAKES) {
        writeln!(out, "  ... and {more} more (--format line lists them all).")?;
    }
    if !review.exact && review.moves > 0 {
        writeln!(
            out,
            "Some boards were too hard to prove, so there may be mistakes that are not named."
        )?;
    }
    Ok(())
}

fn brief(mut path: String) -> String {
    if path.len() > LONGEST_PATH {
        path.replace_range(LONGEST_PATH.., "... (--format line gives it whole)");
    }
    path
}
