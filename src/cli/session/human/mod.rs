//! The format for people: sentences, and the board after every change.

mod answers;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use slide::{Board, Direction, Failure, Format, Game, Pos, Reply};

use crate::cli::output;
use crate::cli::wording::{counted, in_words, score, sentence};

const HOME: Style = AnsiColor::Green.on_default().bold();
const MISTAKE: Style = AnsiColor::Red.on_default();
const FAINT: Style = Style::new().dimmed();

/// The terminal, file or pipe that is written to.
#[derive(Clone, Copy)]
pub struct Window {
    pub colour: bool,
    /// Asked before each board, as the window may have been resized.
    pub width: fn() -> Option<usize>,
}

impl Window {
    pub fn of_output() -> Self {
        Self {
            colour: output::has_colour(),
            width: || {
                io::stdout()
                    .is_terminal()
                    .then(output::terminal_width)?
                    .map(usize::from)
            },
        }
    }
}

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
                self.board(out, game)?;
                let score = score(game.moves().len(), game.steps());
                match won_after {
                    Some(time) => {
                        let cheer = self.paint(HOME, "Congratulations!");
                        writeln!(out, "{cheer} Solved in {score}, after {}.", in_words(*time))
                    }
                    None => writeln!(out, "{score} so far."),
                }
            }
            Reply::Picture { .. } => self.board(out, game),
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
                self.board(out, game)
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
        writeln!(out, "{}", self.paint(MISTAKE, &sentence))
    }

    fn new_game(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        self.board(out, game)?;
        if !game.is_solvable() {
            writeln!(
                out,
                "No moves lead from this board to the goal. `new` deals one that has a way."
            )?;
        }
        Ok(())
    }

    /// The bordered board with row and column numbers. The `#` in its corner makes the column
    /// numbers a comment, so that the whole can be pasted into a board file.
    fn board(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        let (board, size) = (game.board(), game.board().size());
        let picture = board.picture_with(|pos, cell| {
            let is_home = board[pos] != 0 && board[pos] == game.goal()[pos];
            if is_home {
                self.paint(HOME, &cell)
            } else {
                cell
            }
        });
        let margin = size.rows().to_string().len() + 1;
        let width = picture.find('\n').unwrap_or(0);
        if let Some(columns) = (self.window.width)()
            && margin + width > columns
        {
            return writeln!(
                out,
                "The board is too wide: it needs {} columns, and the window has {columns}.",
                margin + width
            );
        }
        let pitch = width / size.cols();
        let numbers: String = (1..=size.cols())
            .map(|col| format!("{col:>0$} ", pitch - 1))
            .collect();
        let heading = format!("{:margin$}{}", "#", numbers.trim_end());
        writeln!(out, "{}", self.paint(FAINT, &heading))?;
        for (index, line) in picture.lines().enumerate() {
            let row = if index % 2 == 1 {
                index.div_ceil(2).to_string()
            } else {
                String::new()
            };
            writeln!(
                out,
                "{} {line}",
                self.paint(FAINT, &format!("{row:>0$}", margin - 1))
            )?;
        }
        Ok(())
    }

    fn paint(&self, style: Style, text: &str) -> String {
        match self.window.colour {
            true => format!("{style}{text}{style:#}"),
            false => text.to_owned(),
        }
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
