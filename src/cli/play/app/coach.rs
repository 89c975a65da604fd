//! A walk through the mistakes of a game that was won.

use slide::{Board, Direction, Game, Mistake, Pos, Review};

use crate::cli::wording::{counted, length, push, unit};

/// One mistake, on the board where it was made.
#[derive(Clone, PartialEq, Eq)]
pub struct Lesson {
    /// Which of the mistakes, from 0.
    pub index: usize,
    pub board: Board,
    /// The tile that the better move starts from, and its way.
    pub better: Option<(Pos, Direction)>,
    pub text: String,
}

impl Lesson {
    /// `None` beyond the last mistake.
    pub fn new(game: &Game, review: &Review, index: usize) -> Option<Self> {
        let Mistake {
            number, made, best, ..
        } = *review.mistakes.get(index)?;
        let mut board = game.start().clone();
        for &mv in game.moves().get(..number - 1)? {
            board.slide(mv).ok()?;
        }
        let start = |mv| {
            board
                .size()
                .positions()
                .find(|&cell| board.move_from(cell) == Some(mv))
        };
        let name = |mv| Some(format!("{} {}", board[start(mv)?], push(mv)));
        let advice = best
            .and_then(name)
            .map_or("it was solved".into(), |it| format!("better: {it}"));
        let count = review.mistakes.len();
        Some(Self {
            index,
            better: best.and_then(|best| Some((start(best)?, best.direction()))),
            text: format!(
                "Mistake {} of {count}: move {number}, {}; {advice}. C goes on.",
                index + 1,
                name(made)?
            ),
            board,
        })
    }
}

/// How good the play was, in one line.
pub fn verdict(review: &Review) -> String {
    let made = length(review.metric, review.steps, review.moves);
    match (review.wasted(), review.exact) {
        (0, true) => "No solution is shorter.".into(),
        (0, false) => "No shorter solution was found.".into(),
        _ => format!(
            "{}; {} would do.",
            counted(made, unit(review.metric)),
            review.distance
        ),
    }
}
