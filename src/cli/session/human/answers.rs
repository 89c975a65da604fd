//! What the searches found, in sentences.

use std::io::{self, Write};

use slide::{Choice, Mistake, Move, Reply, Review};

use crate::cli::wording::{counted, push, score, sentence};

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
            ..
        } => {
            write!(out, "{}", pictures.as_deref().unwrap_or_default())?;
            let length = counted(path.steps(), "step");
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
            dir,
            tile,
            steps,
            optimal,
            ..
        } => {
            writeln!(
                out,
                "Move tile {tile} ({cell}) {dir}. The goal is {} away.",
                at_most(*steps, *optimal)
            )
        }
        Reply::Choices { hint, choices, .. } => {
            write(out, hint)?;
            let least = choices.iter().map(|it| it.distance).min();
            choices.iter().try_for_each(
                |&Choice {
                     push: mv,
                     distance,
                     exact,
                     ..
                 }| {
                    let mark = if Some(distance) == least {
                        " (best)"
                    } else {
                        ""
                    };
                    writeln!(
                        out,
                        "  {:5} leaves {}{mark}",
                        push(mv),
                        at_most(distance, exact)
                    )
                },
            )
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

fn verdict(out: &mut impl Write, review: &Review, cause: Option<&str>) -> io::Result<()> {
    let (made, wasted) = (score(review.moves, review.steps), review.wasted());
    match (review.moves, review.solved) {
        (0, true) => write!(out, "The board is solved, and no move was made."),
        (0, false) => write!(
            out,
            "No move was made. The goal is {} away.",
            at_most(review.left, review.exact)
        ),
        (_, true) => write!(
            out,
            "Solved in {made}; {} would do.",
            counted(review.distance, "step")
        ),
        (_, false) => write!(
            out,
            "Not solved: after {made}, the goal is {} away.",
            at_most(review.left, review.exact)
        ),
    }?;
    match (review.moves, wasted, review.exact) {
        (0, ..) => writeln!(out),
        (_, 0, true) => writeln!(out, " No step was wasted."),
        (_, 0, false) => writeln!(out, " Nothing better was found."),
        (.., true) => writeln!(out, " {} were wasted.", counted(wasted, "step")),
        (.., false) => writeln!(out, " About {} were wasted.", counted(wasted, "step")),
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

fn at_most(steps: usize, is_proved: bool) -> String {
    let limit = if is_proved { "" } else { "at most " };
    format!("{limit}{}", counted(steps, "step"))
}

fn brief(mut path: String) -> String {
    if path.len() > LONGEST_PATH {
        path.replace_range(LONGEST_PATH.., "... (--format line gives it whole)");
    }
    path
}
