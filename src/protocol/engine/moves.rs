//! The commands that slide tiles.

use std::time::Duration;

use super::Engine;
use crate::notation::PathStyle;
use crate::notation::message::counted;
use crate::protocol::{Code, Failure, Letters, Reply};
use crate::puzzle::{Move, Path};

impl Engine {
    pub(super) fn apply(&mut self, path: Path, letters: Letters) -> Result<Reply, Failure> {
        let path = PathStyle::from(letters).turn(path);
        self.play(path.moves()).map_err(|mut failure| {
            if self.game.check(path.opposite().moves()).is_ok() {
                failure.message += match letters {
                    Letters::Tiles => "; the path fits as the blank's motion (add: by=blank)",
                    Letters::Blank => "; the path fits as the tiles' motion (leave out by=blank)",
                };
            }
            failure
        })
    }

    pub(super) fn play(&mut self, moves: &[Move]) -> Result<Reply, Failure> {
        let can_win = !self.game.is_solved();
        let moved = self.game.play(moves)?;
        moves.iter().for_each(|&mv| self.findings.follow(mv));
        Ok(self.arrive(moved, can_win))
    }

    /// The same for one move that is known to be legal.
    #[inline(always)]
    pub(super) fn push(&mut self, mv: Move) -> Result<Reply, Failure> {
        let can_win = !self.game.is_solved();
        let moved = self.game.push(mv)?;
        self.findings.follow(mv);
        Ok(self.arrive(moved, can_win))
    }

    pub(super) fn undo(&mut self, count: usize) -> Result<Reply, Failure> {
        let was_solved = self.game.is_solved();
        let Some(moved) = self.game.undo(count) else {
            return Err(too_few(self.game.moves().len(), "undo"));
        };
        for mv in self.game.undone()[..count].iter().rev() {
            self.findings.follow(mv.opposite());
        }
        // Going back to a start that was solved is no win.
        let can_win = !was_solved && self.game.is_solved() && self.game.start() != self.game.goal();
        Ok(self.arrive(moved, can_win))
    }

    pub(super) fn redo(&mut self, count: usize) -> Result<Reply, Failure> {
        let (can_win, made) = (!self.game.is_solved(), self.game.moves().len());
        let Some(moved) = self.game.redo(count) else {
            return Err(too_few(self.game.undone().len(), "redo"));
        };
        for &mv in &self.game.moves()[made..] {
            self.findings.follow(mv);
        }
        Ok(self.arrive(moved, can_win))
    }

    #[inline(always)]
    fn arrive(&mut self, moved: usize, can_win: bool) -> Reply {
        let won_after = (can_win && self.game.is_solved()).then(|| self.stopwatch.win());
        self.moved(moved, won_after)
    }

    #[inline(always)]
    pub(super) fn moved(&self, moved: usize, won_after: Option<Duration>) -> Reply {
        Reply::Moved {
            moved,
            blank: self.game.board().blank(),
            moves: self.game.moves().len(),
            steps: self.game.steps(),
            solved: self.game.is_solved(),
            won_after,
            board: self.tells_boards.then(|| self.game.board().clone().into()),
        }
    }
}

fn too_few(available: usize, verb: &str) -> Failure {
    Code::NothingToDo.because(match available {
        0 => format!("there is no move to {verb}"),
        _ => format!(
            "only {} to {verb} (try: {verb} {available})",
            counted(available, "move")
        ),
    })
}
