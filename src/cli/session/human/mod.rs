//! The format for people: sentences, and the board after every change.

mod answers;
#[cfg(test)]
mod tests;
mod window;

use std::io::{self, Write};

use slide::{Board, Direction, Failure, Format, Game, Pos, Reply};

pub use self::window::Window;
use self::window::{HOME, MISTAKE};
use crate::cli::wording::{counted, in_words, score, sentence};

pub struct Human {
    window: Window,
}

impl Human {
    pub fn new(window: Window) -> Self {
        Self { window }
    }

    pub fn greet(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        writeln!(out, "Slide the tiles until they are in order.\n")?;
        self.new_game(out, game)?;
        let (cell, direction) = example_move(game.board());
        let (Pos { row, col }, tile) = (cell, game.board()[cell]);
        writeln!(
            out,
            "\nTo push a tile, type its row, its column and a direction: {row} {col} {direction}\n\
             Beside the blank, its number ({tile}) or the direction ({direction}) is enough.\n\
             Try also: hint, undo, new 3, help, quit"
        )
    }

    pub fn reply(&self, out: &mut impl Write, reply: &Reply, game: &Game) -> io::Result<()> {
        match reply {
            Reply::Dealt { seed, board, .. } => {
                writeln!(out, "A new {} game, from seed {seed}.", board.size())?;
                self.new_game(out, game)
            }
            Reply::Started { .. } | Reply::Loaded { .. } => self.new_game(out, game),
            Reply::Moved { moved: 0, .. } => Ok(()),
            Reply::Moved { won_after, .. } => {
                self.window.board(out, game)?;
                let score = score(game.moves().len(), game.steps());
                match won_after {
                    Some(time) => {
                        let cheer = self.window.paint(HOME, "Congratulations!");
                        writeln!(out, "{cheer} Solved in {score}, after {}.", in_words(*time))
                    }
                    None => writeln!(out, "{score} so far."),
                }
            }
            Reply::Picture { .. } => self.window.board(out, game),
            Reply::Solved { solved: true, .. } => writeln!(out, "Yes, the board is solved."),
            Reply::Solved { .. } => writeln!(out, "Not yet: {}.", distance(game)),
            Reply::State { .. } => state(out, game),
            Reply::History {
                start,
                goal,
                path,
                redo,
                ..
            } => writeln!(
                out,
                "This line brings the game back:\nload start={start} goal={goal} path={path} redo={redo}"
            ),
            Reply::Stopped => writeln!(out, "No search is running. To leave, type quit."),
            Reply::Tried { outcome, .. } => match &**outcome {
                Ok(reply) => self.reply(out, reply, game),
                Err(failure) => writeln!(out, "That fails as {}: {failure}", failure.code),
            },
            Reply::AsExpected => writeln!(out, "As expected."),
            Reply::Solution { .. } | Reply::Hint { .. } => answers::write(out, reply),
            Reply::AllPaths { .. } | Reply::Choices { .. } | Reply::Reviewed { .. } => {
                answers::write(out, reply)
            }
            Reply::Applied { solution, .. } => {
                answers::write(out, solution)?;
                self.window.board(out, game)
            }
            Reply::Time {
                game, since_solve, ..
            } => writeln!(
                out,
                "This game began {} ago.\nThe last solve, or the start, was {} ago.",
                in_words(*game),
                in_words(*since_solve)
            ),
            Reply::Help { .. } => write!(out, "{}", reply.text().unwrap_or_default()),
            Reply::Version => writeln!(out, "slide {}", env!("CARGO_PKG_VERSION")),
            Reply::Goodbye => Ok(()),
            _ => Format::Line.write_reply(out, reply),
        }
    }

    /// `line` is where the command stands, unless it was just typed.
    pub fn failure(
        &self,
        out: &mut impl Write,
        failure: &Failure,
        line: Option<u64>,
    ) -> io::Result<()> {
        let sentence = match line {
            Some(line) => format!("Line {line}: {failure}"),
            None => sentence(&failure.message),
        };
        writeln!(out, "{}", self.window.paint(MISTAKE, &sentence))
    }

    fn new_game(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        self.window.board(out, game)?;
        if !game.is_solvable() {
            writeln!(
                out,
                "No moves lead from this board to the goal. `new` deals one that has a way."
            )?;
        }
        Ok(())
    }
}

fn example_move(board: &Board) -> (Pos, Direction) {
    (board.size().positions())
        .find_map(|cell| {
            Some((
                cell,
                board
                    .move_from(cell)
                    .filter(|mv| mv.steps() == 1)?
                    .direction(),
            ))
        })
        .expect("some tile touches the blank")
}

fn state(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let board = game.board();
    let legal: Vec<_> = board.legal().map(|way| way.to_string()).collect();
    let score = score(game.moves().len(), game.steps());
    writeln!(out, "A {} game, {score} so far.", board.size())?;
    writeln!(
        out,
        "The blank is at {}, and tiles can go {}.",
        board.blank(),
        legal.join(", ")
    )?;
    match (game.is_solved(), game.is_solvable()) {
        (true, _) => writeln!(out, "It is solved."),
        (_, true) => writeln!(out, "It can be solved: {}.", distance(game)),
        (_, false) => writeln!(out, "It cannot be solved."),
    }?;
    writeln!(out, "Board: {board}\nGoal:  {}", game.goal())
}

fn distance(game: &Game) -> String {
    let (tiles, steps) = (
        counted(game.misplaced(), "tile"),
        counted(game.manhattan(), "step"),
    );
    format!("{tiles} out of place, by {steps} in all")
}
